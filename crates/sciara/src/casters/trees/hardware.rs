//! The device's own tree for each rigid opaque mesh, for its ray queries.

use std::collections::HashMap;

use bytemuck::cast_slice;
use glam::DVec3;
use wgpu::util::DeviceExt;

use crate::casters::heap::Word;
use crate::casters::placement::GpuCaster;
use crate::casters::prepared::triangles_in;
use crate::gpu::{Readback, Recorder};
use crate::wgpu_version::tree_instance;

/// A tree that is not yet known to have been built. It is recorded again until it is.
struct Unbuilt {
    tree: wgpu::Blas,
    size: wgpu::BlasTriangleGeometrySizeDescriptor,
    /// Its vertices, and its indices.
    buffers: [wgpu::Buffer; 2],
    /// The first recording that had it.
    since: u64,
}

#[derive(Default)]
pub struct DeviceTrees {
    /// By the address of their mesh.
    trees: HashMap<u32, wgpu::Blas>,
    unbuilt: Vec<Unbuilt>,
    /// Counts the recordings. Each makes every tree of instances stale.
    pub builds: u64,
    submitted: Readback<()>,
}

impl DeviceTrees {
    /// Gives a caster's mesh a tree, if it has none. `mesh` starts with its words.
    pub fn add(&mut self, device: &wgpu::Device, caster: &GpuCaster, mesh: &[Word]) {
        if self.trees.contains_key(&caster.mesh) {
            return;
        }
        // In the order of their clusters, which is how `hardware.wgsl` finds them again.
        let indices = Vec::from_iter(triangles_in(mesh, caster.vertex_words()).flatten());
        let vertex_count = indices.iter().max().map_or(0, |last| last + 1);
        let buffers =
            [cast_slice(&mesh[..vertex_count as usize]), cast_slice(&indices)].map(|contents| {
                let (label, usage) = (Some("sciara mesh"), wgpu::BufferUsages::BLAS_INPUT);
                device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                    label,
                    contents,
                    usage,
                })
            });
        let size = wgpu::BlasTriangleGeometrySizeDescriptor {
            vertex_format: wgpu::VertexFormat::Float32x3,
            vertex_count,
            index_format: Some(wgpu::IndexFormat::Uint32),
            index_count: Some(indices.len() as u32),
            // Not opaque: the shader decides what each triangle does, as it does in the store's trees.
            flags: wgpu::AccelerationStructureGeometryFlags::empty(),
        };
        let tree = device.create_blas(
            &wgpu::CreateBlasDescriptor {
                label: Some("sciara mesh"),
                flags: wgpu::AccelerationStructureFlags::PREFER_FAST_TRACE,
                update_mode: wgpu::AccelerationStructureUpdateMode::Build,
            },
            wgpu::BlasGeometrySizeDescriptors::Triangles { descriptors: vec![size.clone()] },
        );
        self.trees.insert(caster.mesh, tree.clone());
        self.unbuilt.push(Unbuilt { tree, size, buffers, since: self.builds + 1 });
    }

    pub fn remove(&mut self, mesh: u32) {
        self.trees.remove(&mesh);
    }

    pub fn record(&mut self, recorder: &mut Recorder) {
        let submitted = self.submitted.newest().map_or(0, |(build, ())| build);
        self.unbuilt.retain(|unbuilt| unbuilt.since > submitted);
        if self.unbuilt.is_empty() {
            return;
        }
        self.builds += 1;
        let entries = Vec::from_iter(self.unbuilt.iter().map(Unbuilt::entry));
        recorder.encoder().build_acceleration_structures(&entries, []);
        self.submitted.request(recorder.device, recorder.encoder(), self.builds, &[], |_| ());
    }

    /// The caster with this record, around `origin`. `None` if it has no area.
    pub fn instance(&self, record: &GpuCaster, origin: DVec3) -> Option<wgpu::TlasInstance> {
        let (axes, translation) = (record.thickened()?, record.translation() - origin);
        let rows = [0, 1, 2].map(|row| axes.row(row).extend(translation[row]).as_vec4().to_array());
        Some(tree_instance(self.trees.get(&record.mesh)?, bytemuck::cast(rows)))
    }
}

impl Unbuilt {
    fn entry(&self) -> wgpu::BlasBuildEntry<'_> {
        let triangles = wgpu::BlasTriangleGeometry {
            size: &self.size,
            vertex_buffer: &self.buffers[0],
            first_vertex: 0,
            vertex_stride: size_of::<Word>() as u64,
            index_buffer: Some(&self.buffers[1]),
            first_index: Some(0),
            transform_buffer: None,
            transform_buffer_offset: None,
        };
        let geometry = wgpu::BlasGeometries::TriangleGeometries(vec![triangles]);
        wgpu::BlasBuildEntry { blas: &self.tree, geometry }
    }
}
