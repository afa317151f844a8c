//! A view's rigid opaque casters, as the device's ray queries take them.

use glam::DVec3;
use wgpu::{AccelerationStructureFlags as Flags, AccelerationStructureUpdateMode as Mode};

use crate::casters::Casters;
use crate::gpu::Recorder;

/// Builds the tree of instances around `origin`, in `tree` if that has room.
pub fn build(
    recorder: &mut Recorder,
    casters: &Casters,
    origin: DVec3,
    tree: Option<wgpu::Tlas>,
) -> wgpu::Tlas {
    let needed = casters.record_count().max(1);
    let mut tree = tree.filter(|tree| tree.get().len() >= needed as usize).unwrap_or_else(|| {
        recorder.device.create_tlas(&wgpu::CreateTlasDescriptor {
            label: Some("sciara casters"),
            max_instances: needed.next_power_of_two(),
            flags: Flags::PREFER_FAST_TRACE,
            update_mode: Mode::Build,
        })
    });
    let (mut instances, room) = (casters.instances(origin), tree.get().len());
    tree[0..room].fill_with(|| instances.next());
    recorder.encoder().build_acceleration_structures([], [&tree]);
    tree
}
