//! A view's rigid opaque casters, as the device's ray queries take them.

use bytemuck::cast_slice;
use glam::DVec3;
use wgpu::{AccelerationStructureFlags as Flags, AccelerationStructureUpdateMode as Mode};

use crate::casters::Casters;
use crate::gpu::{Buffer, Recorder};

pub struct RigidCasters {
    pub tree: wgpu::Tlas,
    /// Its instances' records. The store's may change for a later view of the same submission.
    pub records: Buffer,
}

impl RigidCasters {
    /// Builds them around `origin`, in `old` if that has room.
    pub fn build(
        recorder: &mut Recorder,
        casters: &Casters,
        origin: DVec3,
        old: Option<Self>,
    ) -> Self {
        let (instances, records): (Vec<_>, Vec<_>) = casters.instances(origin).unzip();
        let new = || {
            let tree = recorder.device.create_tlas(&wgpu::CreateTlasDescriptor {
                label: Some("sciara casters"),
                max_instances: casters.record_count().max(1),
                flags: Flags::PREFER_FAST_TRACE,
                update_mode: Mode::Build,
            });
            let bytes = casters.records().size().max(256);
            Self { tree, records: Buffer::new(recorder.device, "sciara rigid casters", bytes) }
        };
        let mut built =
            old.filter(|old| old.tree.get().len() >= instances.len()).unwrap_or_else(new);
        let (mut instances, room) = (instances.into_iter(), built.tree.get().len());
        built.tree[0..room].fill_with(|| instances.next());
        recorder.queue.write_buffer(&built.records, 0, cast_slice(&records));
        recorder.encoder().build_acceleration_structures([], [&built.tree]);
        built
    }
}
