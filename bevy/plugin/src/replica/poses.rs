//! Skins and morphs casters on the GPU. Bevy does that in its vertex shaders, and only for what it sees.

use std::sync::OnceLock;

use bevy::asset::UntypedAssetId;
use bevy::ecs::entity::EntityHashMap;
use bevy::math::{Affine3A, Vec3A};
use bevy::mesh::VertexAttributeValues;
use bevy::mesh::morph::MeshMorphWeights;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::platform::collections::hash_map::Entry;
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::renderer::RenderQueue;
use bevy::shape::{Aabb3d, BoundingVolume};
use sciara::{CasterId, Pose};
use wgpu::BufferUsages;

use super::sources::{Sources, attribute, positions};
use super::{Replica, columns};
use crate::gpu::{Kernel, buffer_holding, most_bytes};
use crate::status::Reason;

const STRIDE: u32 = size_of::<Vec3>() as u32;
/// A joint or a weight with a number past this, or a NaN, counts as zero. The library takes ten times it.
const LARGEST: f32 = 1e8;

pub struct Poses {
    device: wgpu::Device,
    kernel: OnceLock<Kernel>,
    rigs: HashMap<AssetId<Mesh>, Rig>,
    /// Each one's mesh, and whether it is skinned.
    posed: EntityHashMap<(AssetId<Mesh>, bool)>,
}

/// A mesh that bends, and its casters.
struct Rig {
    vertices: u32,
    /// A mesh with no skin has one.
    joints: usize,
    has_skin: bool,
    bounds: Aabb3d,
    /// How far each morph target moves a vertex along each axis, at most.
    reaches: Vec<Vec3A>,
    casters: EntityHashMap<CasterId>,
    /// As in `poses.wgsl`.
    rest: wgpu::Buffer,
    controls: Option<wgpu::Buffer>,
    posed: Option<wgpu::Buffer>,
}

impl Poses {
    pub fn new(device: &wgpu::Device) -> Self {
        Self { device: device.clone(), kernel: default(), rigs: default(), posed: default() }
    }

    /// Returns whether it bends, by the components that it has.
    pub fn insert(
        &mut self,
        (entity, caster): (Entity, CasterId),
        (mesh, sources): (AssetId<Mesh>, &Sources),
        [has_skin, has_morphs]: [bool; 2],
    ) -> Result<bool, Reason> {
        let Some(source) = sources.mesh(mesh).filter(|_| has_skin || has_morphs) else {
            return Ok(false);
        };
        let rig = match self.rigs.entry(mesh) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Rig::new(&self.device, source)?),
        };
        rig.casters.insert(entity, caster);
        self.posed.insert(entity, (mesh, has_skin && rig.has_skin));
        Ok(true)
    }

    pub fn remove(&mut self, entity: Entity) {
        let rig = self.posed.remove(&entity).and_then(|(mesh, _)| self.rigs.get_mut(&mesh));
        rig.map(|rig| rig.casters.remove(&entity));
    }

    pub fn forget(&mut self, stale: &HashSet<UntypedAssetId>) {
        self.rigs.retain(|mesh, _| !stale.contains(&mesh.untyped()));
    }

    /// If so, its joints place it, and not its transform.
    pub fn is_skinned(&self, entity: Entity) -> bool {
        self.posed.get(&entity).is_some_and(|&(_, is_skinned)| is_skinned)
    }

    pub fn record(&self, encoder: &mut wgpu::CommandEncoder) {
        for rig in self.rigs.values().filter(|rig| !rig.casters.is_empty()) {
            let (Some(controls), Some(posed)) = (&rig.controls, &rig.posed) else { continue };
            let compile = || Kernel::new(&self.device, "sciara poses", include_str!("poses.wgsl"));
            let groups = [rig.vertices.div_ceil(64), rig.casters.len() as u32];
            let buffers = [&rig.rest, controls, posed].map(wgpu::Buffer::as_entire_binding);
            self.kernel.get_or_init(compile).run(encoder, groups, buffers);
        }
    }
}

impl Rig {
    fn new(device: &wgpu::Device, mesh: &Mesh) -> Result<Self, Reason> {
        let positions = positions(mesh)?;
        let count = positions.len();
        let mut rest = Vec::from_iter(positions.iter().map(|&it| Vec3::from(it).extend(1.0)));
        let skin = [Mesh::ATTRIBUTE_JOINT_INDEX, Mesh::ATTRIBUTE_JOINT_WEIGHT]
            .map(|it| attribute(mesh, it));
        match skin {
            [
                Some(VertexAttributeValues::Uint16x4(joints)),
                Some(VertexAttributeValues::Float32x4(weights)),
            ] if joints.len() == count && weights.len() == count => {
                rest.extend(joints.iter().map(|joints| Vec4::from(joints.map(f32::from))));
                let shares = |weights: Vec4| weights / weights.element_sum().max(1e-9);
                rest.extend(weights.iter().map(|&weights| shares(weights.into())));
            }
            [Some(_), Some(_)] => return Err(Reason::Attribute("skin")),
            _ => rest.extend([Vec4::ZERO, Vec4::X].iter().flat_map(|&it| vec![it; count])),
        }
        let joints = rest[count..2 * count].iter().fold(0.0, |most, it| it.max_element().max(most));
        let morphs = mesh.try_morph_targets().map_or(&[][..], Vec::as_slice);
        rest.extend(morphs.iter().map(|morph| morph.position.extend(0.0)));
        let reach = |target: &[Vec4]| target.iter().fold(Vec4::ZERO, |most, it| most.max(it.abs()));
        let limits = device.limits();
        let most_vertices = 64 * u64::from(limits.max_compute_workgroups_per_dimension);
        if count == 0
            || count as u64 > most_vertices
            || size_of_val(&*rest) as u64 > most_bytes(device)
        {
            return Err(Reason::Bending);
        }
        Ok(Self {
            vertices: count as u32,
            joints: joints as usize + 1,
            has_skin: skin.iter().all(Option::is_some),
            bounds: Aabb3d::from_point_cloud(Isometry3d::IDENTITY, positions.iter().copied()),
            reaches: rest[3 * count..]
                .chunks_exact(count)
                .map(reach)
                .map(Vec3A::from_vec4)
                .collect(),
            casters: default(),
            rest: buffer_holding(device, &rest),
            controls: None,
            posed: None,
        })
    }

    /// Adds a caster's controls, and returns a box around it.
    fn control(&self, joints: &[Affine3A], weights: &[f32], controls: &mut Vec<Vec4>) -> Aabb3d {
        let joint = |at| joints.get(at).copied().unwrap_or_default();
        let joints =
            (0..self.joints).map(joint).map(|it| if is_sane(&it) { it } else { Affine3A::ZERO });
        let weight = |at| weights.get(at).copied().filter(|it: &f32| it.abs() < LARGEST);
        let weights = (0..self.reaches.len()).map(|at| weight(at).unwrap_or(0.0));
        controls.extend(joints.clone().flat_map(|it| [0, 1, 2].map(|row| Mat4::from(it).row(row))));
        controls.extend(weights.clone().map(Vec4::splat));
        let reach: Vec3A =
            weights.zip(&self.reaches).map(|(weight, reach)| weight.abs() * reach).sum();
        let (centre, half) = (self.bounds.center(), 1.001 * (self.bounds.half_size() + reach));
        let boxes = joints.map(|it| {
            let (centre, half) = (it.transform_point3a(centre), it.matrix3.abs() * half);
            let [min, max] = [centre - half, centre + half]
                .map(|it| it.clamp(Vec3A::splat(-LARGEST), Vec3A::splat(LARGEST)));
            Aabb3d { min, max }
        });
        boxes.reduce(|all, it| all.merge(&it)).unwrap_or(self.bounds)
    }
}

fn is_sane(joint: &Affine3A) -> bool {
    joint.to_cols_array().iter().all(|number| number.abs() < LARGEST)
}

/// Makes sure that it holds at least `bytes`.
fn reserve<'a>(
    device: &wgpu::Device,
    buffer: &'a mut Option<wgpu::Buffer>,
    bytes: u64,
) -> Result<&'a wgpu::Buffer, sciara::Error> {
    let limit = most_bytes(device);
    if bytes > limit {
        let (what, cure) = ("bytes of one mesh's posed casters", "spawn fewer, or simplify it");
        return Err(sciara::Error::Limit { what, needed: bytes, limit, cure });
    }
    buffer.take_if(|buffer| buffer.size() < bytes);
    Ok(buffer.get_or_insert_with(|| {
        device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("sciara poses"),
            size: bytes.next_power_of_two().min(limit),
            usage: BufferUsages::STORAGE | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }))
}

pub fn extract(
    mut replica: ResMut<Replica>,
    benders: Extract<Query<(Option<&SkinnedMesh>, Option<&MeshMorphWeights>)>>,
    transforms: Extract<Query<&GlobalTransform>>,
    shared_weights: Extract<Query<&MorphWeights>>,
    bindposes: Extract<Res<Assets<SkinnedMeshInverseBindposes>>>,
    queue: Res<RenderQueue>,
) -> Result<(), sciara::Error> {
    let Replica { shadows, poses: Poses { device, rigs, .. }, .. } = &mut *replica;
    for rig in rigs.values_mut().filter(|rig| !rig.casters.is_empty()) {
        let counts = [rig.vertices as usize, rig.joints, rig.reaches.len(), 0];
        let (mut controls, mut joints) = (vec![Vec4::from(counts.map(|it| it as f32))], Vec::new());
        let caster_bytes = u64::from(rig.vertices * STRIDE);
        let buffer =
            &reserve(device, &mut rig.posed, caster_bytes * rig.casters.len() as u64)?.clone();
        for (place, (&entity, &caster)) in (0..).zip(&rig.casters) {
            let (skin, weights) = benders.get(entity).unwrap_or_default();
            let weights = match weights {
                Some(MeshMorphWeights::Value { weights }) => weights,
                Some(&MeshMorphWeights::Reference(owner)) => {
                    shared_weights.get(owner).map_or(&[][..], MorphWeights::weights)
                }
                None => &[],
            };
            joints.clear();
            if let Some(skin) = skin.filter(|_| rig.has_skin)
                && let Some(bindposes) = bindposes.get(&skin.inverse_bindposes)
            {
                let placed = |&joint| transforms.get(joint).ok().filter(|it| is_sane(&it.affine()));
                // Measured from the first joint, so that they keep their precision far from the origin.
                let origin =
                    skin.joints.first().and_then(placed).map_or(Vec3::ZERO, |it| it.translation());
                joints.extend(skin.joints.iter().zip(bindposes.iter()).map(
                    |(joint, &bindpose)| {
                        let world = placed(joint).map_or(Affine3A::ZERO, GlobalTransform::affine);
                        Affine3A::from_translation(-origin) * world * Affine3A::from_mat4(bindpose)
                    },
                ));
                shadows
                    .set_transform(caster, columns(&GlobalTransform::from_translation(origin)))?;
            }
            let Aabb3d { min, max } = rig.control(&joints, weights, &mut controls);
            let (offset, bounds) = (place * caster_bytes, [min.into(), max.into()]);
            shadows.set_pose(caster, Some(&Pose { buffer, offset, stride: STRIDE, bounds }))?;
        }
        let bytes = bytemuck::cast_slice(&controls);
        queue.write_buffer(reserve(device, &mut rig.controls, bytes.len() as u64)?, 0, bytes);
    }
    Ok(())
}
