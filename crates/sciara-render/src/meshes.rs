//! A scene's meshes on the GPU, and each frame's list of the instances in view.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DMat4, DVec3};
use sciara_scene::{Bounds, Instance, Mesh, Scene};

use crate::Gpu;
use crate::materials::Materials;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    uv: [f32; 2],
    color: [f32; 4],
}

/// The rows of `shading_from_mesh`.
type Placement = [[f32; 4]; 3];

pub const VERTEX_LAYOUTS: [Option<wgpu::VertexBufferLayout>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x4],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Placement>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![4 => Float32x4, 5 => Float32x4, 6 => Float32x4],
    }),
];

struct GpuMesh {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    material: wgpu::BindGroup,
    cutout: bool,
    bounds: Bounds,
}

/// By the scene's mesh index. An empty mesh has none.
pub struct Meshes(Vec<Option<GpuMesh>>);

/// The instances in view, grouped by mesh.
pub struct DrawList<'a> {
    placements: wgpu::Buffer,
    runs: Vec<(&'a GpuMesh, Range<u32>)>,
}

impl Meshes {
    pub fn new(gpu: &Gpu, scene: &Scene, material_layout: &wgpu::BindGroupLayout) -> Self {
        let mut materials = Materials::new(gpu, scene, material_layout);
        let upload = |mesh: &Mesh| {
            let bounds = mesh.bounds().filter(|_| !mesh.indices.is_empty())?;
            let vertex = |(at, &position)| Vertex {
                position,
                normal: attribute(&mesh.normals, at, 0.0),
                uv: attribute(&mesh.uvs, at, 0.0),
                color: attribute(&mesh.colors, at, 1.0),
            };
            let vertices: Vec<_> = mesh.positions.iter().enumerate().map(vertex).collect();
            Some(GpuMesh {
                vertices: gpu.filled(&vertices, wgpu::BufferUsages::VERTEX),
                indices: gpu.filled(&mesh.indices, wgpu::BufferUsages::INDEX),
                material: materials.bind(&mesh.material),
                cutout: mesh.material.alpha.cutoff().is_some(),
                bounds,
            })
        };
        Self(scene.meshes.iter().map(upload).collect())
    }

    pub fn in_view(
        &self,
        gpu: &Gpu,
        instances: &[Instance],
        origin: DVec3,
        clip_from_shading: DMat4,
    ) -> DrawList<'_> {
        let [x, y, _, w] = [0, 1, 2, 3].map(|row| clip_from_shading.row(row));
        let sides = [w + x, w - x, w + y, w - y];
        let mut seen: Vec<(usize, &GpuMesh, Placement)> = Vec::new();
        for instance in instances {
            let Some(mesh) = &self.0[instance.mesh] else { continue };
            let shading_from_mesh = DMat4::from_translation(-origin) * instance.world_from_mesh;
            let Bounds { min, max } = mesh.bounds.transformed(&shading_from_mesh);
            let innermost =
                |side: &glam::DVec4| DVec3::select(side.truncate().cmpgt(DVec3::ZERO), max, min);
            if sides.iter().all(|side| side.dot(innermost(side).extend(1.0)) >= 0.0) {
                seen.push((
                    instance.mesh,
                    mesh,
                    [0, 1, 2].map(|row| shading_from_mesh.row(row).as_vec4().into()),
                ));
            }
        }
        seen.sort_by_key(|&(index, mesh, _)| (mesh.cutout, index));

        let placements: Vec<_> = seen.iter().map(|&(.., placement)| placement).collect();
        let runs = seen.chunk_by(|a, b| a.0 == b.0).scan(0, |next, run| {
            let first = std::mem::replace(next, *next + run.len() as u32);
            Some((run[0].1, first..*next))
        });
        DrawList {
            placements: gpu.filled(&placements, wgpu::BufferUsages::VERTEX),
            runs: runs.collect(),
        }
    }
}

impl DrawList<'_> {
    /// Draws with one of two pipelines: for opaque meshes, and for cutouts.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, pipelines: [&wgpu::RenderPipeline; 2]) {
        for (mesh, instances) in &self.runs {
            pass.set_pipeline(pipelines[usize::from(mesh.cutout)]);
            pass.set_bind_group(1, &mesh.material, &[]);
            pass.set_vertex_buffer(0, mesh.vertices.slice(..));
            pass.set_vertex_buffer(1, self.placements.slice(..));
            pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..(mesh.indices.size() / 4) as u32, 0, instances.clone());
        }
    }
}

fn attribute<const N: usize>(values: &[[f32; N]], at: usize, absent: f32) -> [f32; N] {
    values.get(at).copied().unwrap_or([absent; N])
}
