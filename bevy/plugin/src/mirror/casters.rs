//! A caster for each entity that casts, or the reason that it is left to Bevy.

use bevy::asset::UntypedAssetId;
use bevy::camera::visibility::{RenderLayers, VisibilityRange, VisibleEntityRanges};
use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::light::NotShadowCaster;
use bevy::mesh::morph::MeshMorphWeights;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;
use bevy::render::Extract;
use sciara::{CasterId, Faces};

use super::look::Look;
use super::models::{Model, Models};
use super::sources::Sources;
use super::{Mirror, columns};
use crate::PlainCaster;
use crate::status::Reason;

type Material = MeshMaterial3d<StandardMaterial>;

#[derive(Default)]
pub struct Casters {
    ours: EntityHashMap<(CasterId, Model)>,
    /// What each entity has asked for, loaded or not.
    assets: EntityHashMap<Vec<UntypedAssetId>>,
    /// The visible ones that are left to Bevy.
    pub left: EntityHashMap<Reason>,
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

type Drawn = Or<(With<Mesh3d>, With<Material>)>;

/// What has happened to entities since the last frame.
#[derive(SystemParam)]
pub struct Changes<'w, 's> {
    all: Query<'w, 's, Entity, Drawn>,
    moved:
        Query<'w, 's, (Entity, &'static GlobalTransform), (Changed<GlobalTransform>, With<Mesh3d>)>,
    changed: Query<
        'w,
        's,
        Entity,
        (
            Or<(
                Changed<Mesh3d>,
                Changed<Material>,
                Changed<InheritedVisibility>,
                Changed<RenderLayers>,
                Added<NotShadowCaster>,
                Added<PlainCaster>,
                Added<SkinnedMesh>,
                Added<MeshMorphWeights>,
            )>,
            Drawn,
        ),
    >,
    removed: (
        RemovedComponents<'w, 's, Mesh3d>,
        RemovedComponents<'w, 's, Material>,
        RemovedComponents<'w, 's, RenderLayers>,
        RemovedComponents<'w, 's, NotShadowCaster>,
        RemovedComponents<'w, 's, PlainCaster>,
        RemovedComponents<'w, 's, SkinnedMesh>,
        RemovedComponents<'w, 's, MeshMorphWeights>,
        RemovedComponents<'w, 's, VisibilityRange>,
    ),
    // A disabled entity is in no other query.
    disabled: Query<'w, 's, Entity, Added<bevy::ecs::entity_disabling::Disabled>>,
    enabled: RemovedComponents<'w, 's, bevy::ecs::entity_disabling::Disabled>,
}

impl Changes<'_, '_> {
    /// Those that must be looked at afresh.
    fn entities(&mut self) -> EntityHashSet {
        let (a, b, c, d, e, f, g, h) = &mut self.removed;
        let removed = a.read().chain(b.read()).chain(c.read()).chain(d.read());
        let removed = removed.chain(e.read()).chain(f.read()).chain(g.read()).chain(h.read());
        removed.chain(self.enabled.read()).chain(&self.disabled).chain(&self.changed).collect()
    }
}

/// What an entity should be. `None` if it casts nothing, or its assets have yet to load.
type Plan = Option<Result<(Model, Faces), Reason>>;

pub fn extract(
    mut mirror: ResMut<Mirror>,
    mut changes: Extract<Changes>,
    entities: Extract<Query<Parts, (Drawn, Without<NotShadowCaster>)>>,
    sources: Extract<Sources>,
) -> Result<(), sciara::Error> {
    let Mirror { shadows, casters, models, poses, lights, is_new, .. } = &mut *mirror;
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
            Some(&(id, _)) => shadows.set_transform(id, columns(transform)).is_ok(),
            // It may have been refused for where it was.
            None => !matches!(casters.left.get(&entity), Some(Reason::Caster(_))),
        };
        if !is_placed {
            dirty.insert(entity);
        }
    }

    let plans = Vec::from_iter(dirty.into_iter().map(|entity| {
        let (parts, mut assets) = (entities.get(entity).ok(), Vec::new());
        let plan = parts.as_ref().and_then(|parts| plan(parts, models, &sources, &mut assets));
        models.watched.extend(&assets);
        match assets.is_empty() {
            true => casters.assets.remove(&entity),
            false => casters.assets.insert(entity, assets),
        };
        (entity, parts.zip(plan))
    }));
    let planned = plans.iter().filter_map(|(_, plan)| plan.as_ref()?.1.as_ref().ok());
    models.add(shadows, &sources, planned.map(|&(model, _)| model));

    let mut unused = Vec::new();
    for (entity, plan) in plans {
        casters.left.remove(&entity);
        poses.remove(entity);
        let mut old = casters.ours.remove(&entity);
        unused.extend(old.map(|(_, model)| model));
        if let Some((parts, plan)) = plan {
            let placed = plan.and_then(|(model, faces)| {
                let (mesh, transform) = (models.get(&model)?, columns(parts.transform));
                let id = match old {
                    Some((id, _)) => id,
                    None => shadows.add_caster(mesh, transform).map_err(Reason::Caster)?,
                };
                old = Some((id, model));
                let bends = [parts.has_skin, parts.has_morphs];
                let is_posed = poses.insert((entity, id), (model.mesh, &sources), bends)?;
                let mut set = || {
                    shadows.set_mesh(id, mesh)?;
                    shadows.set_transform(id, transform)?;
                    shadows.set_faces(id, Some(faces))?;
                    shadows.set_mask(id, lights.mask_for(parts.layers.unwrap_or_default()))?;
                    shadows.set_visible(id, parts.visibility.get())?;
                    if is_posed { Ok(()) } else { shadows.set_pose(id, None) }
                };
                set().map_err(Reason::Caster)
            });
            match placed {
                Ok(()) => casters.ours.extend(old.take().map(|caster| (entity, caster))),
                Err(reason) => {
                    poses.remove(entity);
                    casters.left.extend(parts.visibility.get().then_some((entity, reason)));
                }
            }
        }
        old.map(|(id, _)| shadows.remove_caster(id)).transpose()?;
    }
    models.sweep(shadows, unused);
    Ok(())
}

/// Adds the `assets` that it depends on.
fn plan(
    parts: &PartsItem,
    models: &mut Models,
    sources: &Sources,
    assets: &mut Vec<UntypedAssetId>,
) -> Plan {
    let Some(mesh) = parts.mesh.map(|mesh| mesh.id()) else { return Some(Err(Reason::NoMesh)) };
    let look = match parts.material {
        Some(material) => {
            assets.push(material.id().untyped());
            models.look(sources, material.id()).filter(|look| !look.is_clear)?
        }
        None if parts.is_plain => Look::default(),
        None => return Some(Err(Reason::Material)),
    };
    assets.push(mesh.untyped());
    assets.extend(look.cut.map(|cut| cut.image.untyped()));
    let has_image = look.cut.is_none_or(|cut| sources.images.contains(cut.image));
    sources
        .mesh(mesh)
        .filter(|_| has_image)
        .map(|_| Ok((Model { mesh, cut: look.cut }, look.faces)))
}

/// An entity with a `VisibilityRange` casts while it is in range of some camera.
pub fn extract_ranges(
    mut mirror: ResMut<Mirror>,
    ranged: Extract<Query<(Entity, &InheritedVisibility), With<VisibilityRange>>>,
    cameras: Extract<Query<(Entity, &Camera), With<Camera3d>>>,
    ranges: Extract<Option<Res<VisibleEntityRanges>>>,
) -> Result<(), sciara::Error> {
    let (Mirror { shadows, casters, .. }, Some(ranges)) = (&mut *mirror, &*ranges) else {
        return Ok(());
    };
    for (entity, visibility) in &ranged {
        let Some(&(id, _)) = casters.ours.get(&entity) else { continue };
        let is_in_range = cameras.iter().any(|(view, camera)| {
            camera.is_active && ranges.entity_is_in_range_of_view(entity, view)
        });
        shadows.set_visible(id, visibility.get() && is_in_range)?;
    }
    Ok(())
}
