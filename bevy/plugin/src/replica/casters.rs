//! A caster for each entity that casts, or the reason that it is left to Bevy.

use bevy::asset::UntypedAssetId;
use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::{RenderLayers, VisibilityRange};
use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::ecs::query::QueryData;
use bevy::light::NotShadowCaster;
use bevy::mesh::morph::MeshMorphWeights;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;
use bevy::render::Extract;
use sciara::{CasterId, Faces};

use super::changes::{Changes, Drawn, Material};
use super::look::Look;
use super::models::Model;
use super::sources::Sources;
use super::{Replica, columns};
use crate::PlainCaster;
use crate::status::Reason;

#[derive(Default)]
pub struct Casters {
    ours: EntityHashMap<Caster>,
    /// What each entity has asked for, loaded or not.
    assets: EntityHashMap<Vec<UntypedAssetId>>,
    /// The visible ones that are left to Bevy.
    pub left: EntityHashMap<Reason>,
}

#[derive(Clone, Copy)]
struct Caster {
    id: CasterId,
    model: Model,
    is_mirrored: bool,
}

#[derive(QueryData)]
pub struct Parts {
    mesh: Option<&'static Mesh3d>,
    material: Option<&'static Material>,
    transform: &'static GlobalTransform,
    visibility: &'static InheritedVisibility,
    layers: Option<&'static RenderLayers>,
    is_plain: Has<PlainCaster>,
    has_skin: Has<SkinnedMesh>,
    has_morphs: Has<MeshMorphWeights>,
}

/// What an entity should be. `None` if it casts nothing, or its assets have yet to load.
type Plan = Option<Result<(Model, Faces), Reason>>;

pub fn extract(
    mut replica: ResMut<Replica>,
    mut changes: Extract<Changes>,
    entities: Extract<Query<Parts, (Drawn, Without<NotShadowCaster>)>>,
    sources: Extract<Sources>,
) -> Result<(), sciara::Error> {
    let replica = &mut *replica;
    let plans = Vec::from_iter(replica.move_casters(&mut changes).into_iter().map(|entity| {
        let parts = entities.get(entity).ok();
        let plan = replica.plan(entity, parts.as_ref(), &sources);
        (entity, parts.zip(plan))
    }));
    let planned = plans.iter().filter_map(|(_, plan)| plan.as_ref()?.1.as_ref().ok());
    replica.models.add(&mut replica.shadows, &sources, planned.map(|&(model, _)| model));

    let mut unused = Vec::new();
    for (entity, plan) in plans {
        replica.casters.left.remove(&entity);
        unused.extend(replica.casters.ours.get(&entity).map(|caster| caster.model));
        let Some((parts, plan)) = plan else {
            replica.remove_caster(entity)?;
            continue;
        };
        if let Err(reason) = plan.and_then(|plan| replica.place(entity, &parts, plan, &sources)) {
            replica.remove_caster(entity)?;
            replica.casters.left.extend(parts.visibility.get().then_some((entity, reason)));
        }
    }
    replica.models.sweep(&mut replica.shadows, unused);
    Ok(())
}

fn is_mirror(transform: &GlobalTransform) -> bool {
    transform.affine().matrix3.determinant() < 0.0
}

impl Replica {
    /// Returns the entities that need more than a move.
    fn move_casters(&mut self, changes: &mut Changes) -> EntityHashSet {
        let Self { shadows, casters, models, poses, lights, is_new, .. } = self;
        let mut dirty = changes.entities();
        if *is_new || lights.have_new_layers {
            dirty.extend(&changes.all);
        }
        if !models.stale.is_empty() {
            let is_stale = |assets: &[_]| assets.iter().any(|id| models.stale.contains(id));
            dirty.extend(casters.assets.iter().filter(|(_, it)| is_stale(it)).map(|(&it, _)| it));
        }
        for (entity, transform) in &changes.moved {
            let is_placed = match casters.ours.get(&entity) {
                Some(_) if poses.is_skinned(entity) => true,
                Some(caster) => {
                    caster.is_mirrored == is_mirror(transform)
                        && shadows.set_transform(caster.id, columns(transform)).is_ok()
                }
                // It may have been refused for where it was.
                None => !matches!(casters.left.get(&entity), Some(Reason::Caster(_))),
            };
            if !is_placed {
                dirty.insert(entity);
            }
        }
        dirty
    }

    /// It also notes the assets that the plan depends on.
    fn plan(&mut self, entity: Entity, parts: Option<&PartsItem>, sources: &Sources) -> Plan {
        self.casters.assets.remove(&entity);
        let Some(mesh) = parts?.mesh.map(|mesh| mesh.id()) else {
            return Some(Err(Reason::NoMesh));
        };
        let material = parts?.material.map(|material| material.id());
        let look = match material {
            Some(material) => sources.materials.get(material).map(Look::of),
            None if parts?.is_plain => Some(Look::default()),
            None => return Some(Err(Reason::Material)),
        };
        let image = look.and_then(|look| Some(look.cut?.image));
        let assets =
            [Some(mesh.untyped()), material.map(AssetId::untyped), image.map(AssetId::untyped)];
        let assets = Vec::from_iter(assets.into_iter().flatten());
        self.models.watched.extend(&assets);
        self.casters.assets.insert(entity, assets);

        let is_loaded =
            sources.mesh(mesh).is_some() && image.is_none_or(|it| sources.images.contains(it));
        let Look { faces, cut, .. } = look.filter(|look| is_loaded && !look.is_clear)?;
        Some(Ok((
            Model { mesh, cut: cut.filter(|cut| self.models.has_holes(sources, cut)) },
            faces,
        )))
    }

    fn place(
        &mut self,
        entity: Entity,
        parts: &PartsItem,
        (model, faces): (Model, Faces),
        sources: &Sources,
    ) -> Result<(), Reason> {
        let Self { shadows, casters, models, poses, lights, .. } = self;
        let (mesh, transform) = (models.get(&model)?, columns(parts.transform));
        let id = match casters.ours.get(&entity) {
            Some(caster) => caster.id,
            None => shadows.add_caster(mesh, transform).map_err(Reason::Caster)?,
        };
        let is_mirrored = is_mirror(parts.transform);
        casters.ours.insert(entity, Caster { id, model, is_mirrored });
        poses.remove(entity);
        let bends = [parts.has_skin, parts.has_morphs];
        let is_posed = poses.insert((entity, id), (model.mesh, sources), bends)?;
        // In a mirror the library keeps a triangle's front, and Bevy goes by its new winding.
        let faces = match (faces, is_mirrored && !poses.is_skinned(entity)) {
            (Faces::Front, true) => Faces::Back,
            (Faces::Back, true) => Faces::Front,
            _ => faces,
        };
        let mut set = || {
            shadows.set_mesh(id, mesh)?;
            shadows.set_transform(id, transform)?;
            shadows.set_faces(id, Some(faces))?;
            shadows.set_mask(id, lights.mask_for(parts.layers.unwrap_or_default()))?;
            shadows.set_visible(id, parts.visibility.get())?;
            if is_posed { Ok(()) } else { shadows.set_pose(id, None) }
        };
        set().map_err(Reason::Caster)
    }

    fn remove_caster(&mut self, entity: Entity) -> Result<(), sciara::Error> {
        self.poses.remove(entity);
        self.casters
            .ours
            .remove(&entity)
            .map_or(Ok(()), |caster| self.shadows.remove_caster(caster.id))
    }
}

type Ranged =
    (Entity, &'static VisibilityRange, &'static InheritedVisibility, Option<&'static Aabb>);

/// An entity with a `VisibilityRange` casts while it is in range of some camera.
pub fn extract_ranges(
    mut replica: ResMut<Replica>,
    ranged: Extract<Query<(Ranged, &GlobalTransform)>>,
    cameras: Extract<Query<(&Camera, &GlobalTransform), With<Camera3d>>>,
) -> Result<(), sciara::Error> {
    let Replica { shadows, casters, .. } = &mut *replica;
    let eyes = cameras.iter().filter(|(camera, _)| camera.is_active);
    let eyes = Vec::from_iter(eyes.map(|(_, pose)| pose.translation()));
    for ((entity, range, visibility, bounds), transform) in &ranged {
        let Some(caster) = casters.ours.get(&entity) else { continue };
        let centre = bounds.filter(|_| range.use_aabb).map_or(Vec3::ZERO, |it| it.center.into());
        let centre = transform.transform_point(centre);
        let is_in_range = eyes.iter().any(|eye| range.is_visible_at_all(eye.distance(centre)));
        shadows.set_visible(caster.id, visibility.get() && is_in_range)?;
    }
    Ok(())
}
