//! Keeps the casters and all that they use, and their copies on the GPU.

use glam::DVec3;

use super::effect::Effects;
use super::heap::Heap;
use super::meshes::Meshes;
use super::placement::{
    FULL_DETAIL, GpuCaster, HAS_CUSTOM, POSED, SIDE_BITS, SIDE_SHIFT, TRANSLUCENT,
    checked_transform,
};
use super::pose::Poses;
use super::prepared::Load;
use super::records::{Layer, Records};
use super::trees::{RIGID, Tracing, Trees};
use super::{
    AlphaImage, Bounds, ColorImage, Effect, Pose, PreparedMesh, REST_EDITS, SectionPlane, sections,
};
use crate::gpu::{Buffer, Recorder, Storage, most_bindable_bytes};
use crate::handle::Slots;
use crate::{CasterId, EffectId, Error, ImageId, MeshId};

/// The most casters: what one dispatch reaches, with 64 to a workgroup.
const MAX_CASTERS: u64 = 65_535 * 64;

/// Its transform is in its record, which keeps this within a cache line.
#[derive(Clone, Copy)]
struct Caster {
    mesh: MeshId,
    visible: bool,
    record: u32,
    layer: Layer,
    /// The last edit that changed it.
    changed_at: u32,
}

pub struct Casters {
    heap: Heap,
    meshes: Meshes,
    trees: Trees,
    effects: Effects,
    poses: Poses,
    casters: Slots<CasterId, Caster>,
    records: Records,
    /// Those in the moving layer, and some that have since been removed.
    movers: Vec<CasterId>,
    capacity: Load,
    edit: u32,
    /// Whether an effect's values or a section plane have changed since the last upload.
    is_stirred: bool,
    /// Whether the rasteriser has gained an effect or section planes since then.
    has_new_hooks: bool,
    most_casters: u64,
}

impl Casters {
    pub fn new(device: &wgpu::Device) -> Result<Self, Error> {
        let mut heap = Heap::new(device);
        sections::reserve(&mut heap)?;
        Ok(Self {
            trees: Trees::new(&mut heap)?,
            meshes: Meshes::new(&mut heap)?,
            heap,
            effects: Effects::default(),
            poses: Poses::new(device),
            casters: Slots::default(),
            records: Records::new(device),
            movers: Vec::new(),
            capacity: Load::default(),
            edit: 0,
            is_stirred: false,
            has_new_hooks: false,
            most_casters: MAX_CASTERS
                .min(most_bindable_bytes(device) / size_of::<GpuCaster>() as u64),
        })
    }

    pub fn add_alpha_image(&mut self, image: &AlphaImage) -> Result<ImageId, Error> {
        self.meshes.add_image(&mut self.heap, &image.pack()?)
    }

    pub fn add_color_image(&mut self, image: &ColorImage) -> Result<ImageId, Error> {
        self.meshes.add_image(&mut self.heap, &image.pack()?)
    }

    pub fn remove_image(&mut self, image: ImageId) -> Result<(), Error> {
        self.meshes.remove_image(&mut self.heap, image)
    }

    pub fn add_mesh(&mut self, mesh: &PreparedMesh) -> Result<MeshId, Error> {
        self.meshes.add(&mut self.heap, mesh)
    }

    pub fn remove_mesh(&mut self, mesh: MeshId) -> Result<(), Error> {
        let address = self.meshes.get(mesh)?.words.start;
        self.meshes.remove(&mut self.heap, mesh)?;
        self.trees.remove_mesh(&mut self.heap, address);
        Ok(())
    }

    pub fn add(&mut self, mesh: MeshId, transform: [[f64; 4]; 4]) -> Result<CasterId, Error> {
        let world_from_mesh = checked_transform(&transform, "the caster's transform")?;
        self.meshes.hold(mesh)?;
        let Some(record) = self.records.allocate(Layer::Still, self.most_casters) else {
            self.meshes.release(mesh)?;
            let (limit, cure) = (self.casters.len() as u64, "merge or remove some");
            return Err(Error::Limit { what: "casters", needed: limit + 1, limit, cure });
        };
        // Appearing is not a move.
        let changed_at = self.edit.wrapping_sub(REST_EDITS + 1);
        let caster = Caster { mesh, visible: true, record, layer: Layer::Still, changed_at };
        let id = self.casters.insert(caster);
        self.publish(id, GpuCaster { mask: u16::MAX, ..GpuCaster::placed(&world_from_mesh) })?;
        Ok(id)
    }

    pub fn set_transform(&mut self, id: CasterId, transform: [[f64; 4]; 4]) -> Result<(), Error> {
        let caster = self.casters.get_mut(id)?;
        let old = self.records.get(caster.record);
        let GpuCaster { rows, cell, .. } =
            GpuCaster::placed(&checked_transform(&transform, "the caster's transform")?);
        let new = GpuCaster { rows, cell, ..old };
        if new == old {
            return Ok(());
        }
        if caster.layer == Layer::Still {
            return self.changed(id, new);
        }
        // Most calls end here, with no need for the mesh.
        caster.changed_at = self.edit;
        self.records.write(caster.record, new);
        Ok(())
    }

    pub fn set_visible(&mut self, id: CasterId, visible: bool) -> Result<(), Error> {
        let old = std::mem::replace(&mut self.casters.get_mut(id)?.visible, visible);
        if old == visible { Ok(()) } else { self.changed(id, self.record_of(id)?) }
    }

    pub fn set_mask(&mut self, id: CasterId, mask: u16) -> Result<(), Error> {
        let old = self.record_of(id)?;
        if old.mask == mask { Ok(()) } else { self.changed(id, GpuCaster { mask, ..old }) }
    }

    pub fn set_faces(&mut self, id: CasterId, side: Option<f32>) -> Result<(), Error> {
        let old = self.record_of(id)?;
        let bits = side.map_or(0, |side| (side + 2.0) as u16) << SIDE_SHIFT;
        let flags = (old.flags & !SIDE_BITS) | bits;
        if old.flags == flags { Ok(()) } else { self.changed(id, GpuCaster { flags, ..old }) }
    }

    pub fn set_mesh(&mut self, id: CasterId, mesh: MeshId) -> Result<(), Error> {
        let old = self.casters.get(id)?.mesh;
        if old == mesh {
            return Ok(());
        }
        self.meshes.hold(mesh)?;
        self.meshes.release(old)?;
        self.casters.get_mut(id)?.mesh = mesh;
        self.poses.remove(id);
        self.changed(id, self.record_of(id)?)
    }

    pub fn set_pose(&mut self, id: CasterId, pose: Option<&Pose>) -> Result<(), Error> {
        let mesh = self.casters.get(id)?.mesh;
        let differs = match pose {
            Some(pose) => {
                self.poses.set(&mut self.heap, id, (mesh, self.meshes.get(mesh)?), pose)?
            }
            None => self.poses.remove(id),
        };
        if differs { self.changed(id, self.record_of(id)?) } else { Ok(()) }
    }

    pub fn add_effect(&mut self, effect: &Effect) -> Result<EffectId, Error> {
        self.effects.add(&mut self.heap, effect).inspect(|_| self.has_new_hooks = true)
    }

    pub fn remove_effect(&mut self, effect: EffectId) -> Result<(), Error> {
        self.effects.remove(&mut self.heap, effect)
    }

    pub fn set_effect_values(&mut self, effect: EffectId, values: &[f32]) -> Result<(), Error> {
        self.is_stirred |= self.effects.set_values(&mut self.heap, effect, values)?;
        Ok(())
    }

    pub fn set_section_planes(&mut self, planes: &[SectionPlane]) -> Result<(), Error> {
        let are_first = !planes.is_empty() && !sections::exist(&self.heap);
        self.is_stirred |= sections::set(&mut self.heap, planes)?;
        if are_first {
            self.has_new_hooks = true;
            self.heap.mark_incompatible();
        }
        Ok(())
    }

    pub fn set_effect(
        &mut self,
        id: CasterId,
        effect: Option<(EffectId, [f32; 4])>,
    ) -> Result<(), Error> {
        let record = self.record_of(id)?;
        let differs = match effect {
            Some((effect, values)) => self.effects.attach(&mut self.heap, id, effect, values)?,
            None => self.effects.detach(&mut self.heap, id),
        };
        if differs { self.changed(id, record) } else { Ok(()) }
    }

    pub fn remove(&mut self, id: CasterId) -> Result<(), Error> {
        let Caster { mesh, record, layer, .. } = self.casters.remove(id)?;
        self.records.free(record, layer);
        self.poses.remove(id);
        self.effects.detach(&mut self.heap, id);
        self.meshes.release(mesh)
    }

    /// Brings the GPU's copies, and [`Self::bounds`], up to date for one of this many `views`.
    pub fn upload(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        views: usize,
        tracing: Tracing,
    ) -> Result<(), Error> {
        if self.trees.set_tracing(&mut self.heap, tracing) {
            self.poses.drop_trees();
        }
        self.poses.upload((device, queue), (&mut self.heap, &mut self.trees), views)?;
        // Only the GPU knows whether a pose has changed.
        let is_stirred = std::mem::take(&mut self.is_stirred) || !self.poses.is_empty();
        if is_stirred || self.records.have_changed() {
            // Only in a frame with an edit, so that a frame without one never draws.
            if self.edit.is_multiple_of(REST_EDITS / 4) {
                self.settle_movers()?;
            }
            self.edit = self.edit.wrapping_add(1);
        }
        self.records.measure();
        self.trees.update((device, &mut self.heap), &mut self.records, &self.poses.trees)?;
        // A view recorded earlier for the same submission will see these writes. If they would not
        // fit its buffers, its lists or its rasteriser, it keeps the old ones untouched instead.
        let renew = self.capacity.grow_to(self.meshes.load)
            | (std::mem::take(&mut self.has_new_hooks) && views > 1)
            | self.heap.words.has_outgrown_storage()
            | self.records.have_outgrown_buffer();
        self.heap.upload(device, queue, renew);
        self.records.upload(device, queue, renew);
        Ok(())
    }

    /// Reads the poses, and builds any new trees of the device's.
    pub fn record(&mut self, recorder: &mut Recorder) {
        self.poses.record(recorder, &self.heap.words.storage.view);
        self.trees.on_device.record(recorder);
    }

    /// Those that the device's ray queries serve, around `origin`, with their records.
    pub fn instances(
        &self,
        origin: DVec3,
    ) -> impl Iterator<Item = (wgpu::TlasInstance, GpuCaster)> {
        let rigid = RIGID.into_iter().flat_map(|set| self.records.in_set(set));
        rigid.filter_map(move |(_, it)| Some((self.trees.on_device.instance(&it, origin)?, it)))
    }

    /// Changes when a tree of those must be built again, even with no edit.
    pub fn builds(&self) -> u64 {
        self.trees.on_device.builds
    }

    /// Whether any that is translucent casts, as of the last upload.
    pub fn has_tints(&self) -> bool {
        self.trees.has_tints()
    }

    /// The box around every visible caster, as of the last upload.
    pub fn bounds(&self) -> Bounds {
        self.records.bounds()
    }

    /// Counts the uploads in which a caster changed.
    pub fn edit(&self) -> u32 {
        self.edit
    }

    /// The work that a view's lists must have room for.
    pub fn capacity(&self) -> Load {
        self.capacity
    }

    pub fn geometry(&self) -> &wgpu::TextureView {
        &self.heap.words.storage.view
    }

    /// What the rasteriser's kernels need before them.
    pub fn hooks_wgsl(&self) -> [&str; 2] {
        [self.effects.wgsl(), sections::wgsl(&self.heap)]
    }

    pub fn bytes(&self) -> u64 {
        self.heap.words.storage.bytes() + self.records().size() + self.poses.bytes()
    }

    pub fn records(&self) -> &Buffer {
        self.records.buffer()
    }

    pub fn record_count(&self) -> u32 {
        self.records.count()
    }

    /// A caster that changes twice within a few edits is a mover, and so is a lively one.
    fn changed(&mut self, id: CasterId, placed: GpuCaster) -> Result<(), Error> {
        let is_lively = self.is_lively(id);
        let caster = self.casters.get_mut(id)?;
        let since = self.edit.wrapping_sub(std::mem::replace(&mut caster.changed_at, self.edit));
        if caster.layer == Layer::Still
            && (is_lively || (1..=REST_EDITS).contains(&since))
            && self.move_to(id, Layer::Moving)?
        {
            self.movers.push(id);
        }
        self.publish(id, placed)
    }

    /// Whether it can change with no edit of its own.
    fn is_lively(&self, id: CasterId) -> bool {
        self.poses.get(id).is_some() || self.effects.of(id).is_some()
    }

    fn record_of(&self, id: CasterId) -> Result<GpuCaster, Error> {
        Ok(self.records.get(self.casters.get(id)?.record))
    }

    fn settle_movers(&mut self) -> Result<(), Error> {
        for id in std::mem::take(&mut self.movers) {
            let Ok(caster) = self.casters.get(id) else { continue };
            let placed = self.records.get(caster.record);
            if self.edit.wrapping_sub(caster.changed_at) > REST_EDITS
                && !self.is_lively(id)
                && self.move_to(id, Layer::Still)?
            {
                self.publish(id, placed)?;
            } else {
                self.movers.push(id);
            }
        }
        Ok(())
    }

    /// Returns whether there was room. A caster is drawn rightly in either layer.
    fn move_to(&mut self, id: CasterId, layer: Layer) -> Result<bool, Error> {
        let caster = self.casters.get_mut(id)?;
        let Some(record) = self.records.allocate(layer, self.most_casters) else {
            return Ok(false);
        };
        self.records.free(caster.record, caster.layer);
        (caster.record, caster.layer) = (record, layer);
        Ok(true)
    }

    /// Writes its record, with the transform and the mask of `placed`.
    fn publish(&mut self, id: CasterId, placed: GpuCaster) -> Result<(), Error> {
        let Caster { mesh, visible, record, layer, .. } = *self.casters.get(id)?;
        let mesh = self.meshes.get(mesh)?;
        let (facts, posed, effect) = (&mesh.facts, self.poses.get(id), self.effects.of(id));
        let (address, bounds) = posed.unwrap_or((mesh.words.start, facts.bounds));
        let (effect_address, reach) = effect.unwrap_or_default();
        // A level of detail that we made may have lost the vertices that an effect moves.
        let full_detail = posed.is_some() || (reach > 0.0 && !facts.has_own_details);
        let flags = [
            (facts.has_custom, HAS_CUSTOM),
            (full_detail, FULL_DETAIL),
            (posed.is_some(), POSED),
            (facts.is_translucent, TRANSLUCENT),
        ];
        let kept = layer as u16 | (placed.flags & SIDE_BITS);
        let placed = GpuCaster {
            mesh: if visible && facts.clusters > 0 { address } else { 0 },
            alpha_image: mesh.image_address,
            effect: effect_address,
            flags: flags.iter().fold(kept, |all, &(is_set, flag)| all | (u16::from(is_set) * flag)),
            ..placed
        };
        self.records.set_box(record, Bounds { min: bounds.min - reach, max: bounds.max + reach });
        self.records.write(record, placed);
        Ok(())
    }
}
