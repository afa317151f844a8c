//! A scene's meshes on the GPU, and each frame's list of the instances in view.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DMat4, DVec3};
use sciara_scene::{Bounds, Instance, Mesh, Reach, Scene};

use crate::Gpu;
use crate::materials::Materials;
use crate::posing::Posing;

/// The part of a vertex that a pose changes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Shape {
    position: [f32; 3],
    normal: [f32; 3],
}

/// The rest of it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Paint {
    uv: [f32; 2],
    color: [f32; 4],
}

/// The rows of `shading_from_mesh`.
type Placement = [[f32; 4]; 3];

pub const VERTEX_LAYOUTS: [Option<wgpu::VertexBufferLayout>; 3] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Shape>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Paint>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![2 => Float32x2, 3 => Float32x4],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Placement>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![4 => Float32x4, 5 => Float32x4, 6 => Float32x4],
    }),
];

struct GpuMesh {
    shapes: wgpu::Buffer,
    paint: wgpu::Buffer,
    indices: wgpu::Buffer,
    material: wgpu::BindGroup,
    cutout: bool,
    bounds: Bounds,
}

/// By the scene's mesh index. An empty mesh has none.
pub struct Meshes(Vec<Option<GpuMesh>>);

/// The instances in view, grouped by mesh. A posed one is a group by itself.
pub struct DrawList<'a> {
    placements: wgpu::Buffer,
    runs: Vec<(&'a GpuMesh, wgpu::BufferSlice<'a>, Range<u32>)>,
}

impl Meshes {
    pub fn new(gpu: &Gpu, scene: &Scene, material_layout: &wgpu::BindGroupLayout) -> Self {
        let mut materials = Materials::new(gpu, scene, material_layout);
        let upload = |mesh: &Mesh| {
            let bounds = Reach::of(mesh).filter(|_| !mesh.indices.is_empty())?.bounds(None);
            let shape =
                |(at, &position)| Shape { position, normal: attribute(&mesh.normals, at, 0.0) };
            let shapes: Vec<_> = mesh.positions.iter().enumerate().map(shape).collect();
            let paint = |at| Paint {
                uv: attribute(&mesh.uvs, at, 0.0),
                color: attribute(&mesh.colors, at, 1.0),
            };
            let paint: Vec<_> = (0..shapes.len()).map(paint).collect();
            Some(GpuMesh {
                shapes: gpu.filled(&shapes, wgpu::BufferUsages::VERTEX),
                paint: gpu.filled(&paint, wgpu::BufferUsages::VERTEX),
                indices: gpu.filled(&mesh.indices, wgpu::BufferUsages::INDEX),
                material: materials.bind(mesh),
                cutout: mesh.material.alpha.cutoff().is_some(),
                bounds,
            })
        };
        Self(scene.meshes.iter().map(upload).collect())
    }

    pub fn in_view<'a>(
        &'a self,
        gpu: &Gpu,
        instances: &[Instance],
        posing: &'a Posing,
        origin: DVec3,
        clip_from_shading: DMat4,
    ) -> DrawList<'a> {
        let [x, y, _, w] = [0, 1, 2, 3].map(|row| clip_from_shading.row(row));
        let sides = [w + x, w - x, w + y, w - y];
        let mut seen: Vec<(usize, &GpuMesh, wgpu::BufferSlice, Placement)> = Vec::new();
        for (index, instance) in instances.iter().enumerate() {
            let Some(mesh) = &self.0[instance.mesh] else { continue };
            let shading_from_mesh = DMat4::from_translation(-origin) * instance.world_from_mesh;
            let (shapes, bounds) =
                posing.shapes(index).unwrap_or_else(|| (mesh.shapes.slice(..), mesh.bounds));
            let Bounds { min, max } = bounds.transformed(&shading_from_mesh);
            let innermost =
                |side: &glam::DVec4| DVec3::select(side.truncate().cmpgt(DVec3::ZERO), max, min);
            if sides.iter().all(|side| side.dot(innermost(side).extend(1.0)) >= 0.0) {
                seen.push((
                    instance.mesh,
                    mesh,
                    shapes,
                    [0, 1, 2].map(|row| shading_from_mesh.row(row).as_vec4().into()),
                ));
            }
        }
        seen.sort_by_key(|&(index, mesh, ..)| (mesh.cutout, index));

        let placements: Vec<_> = seen.iter().map(|&(.., placement)| placement).collect();
        let runs = seen.chunk_by(|a, b| a.2 == b.2).scan(0, |next, run| {
            let first = std::mem::replace(next, *next + run.len() as u32);
            Some((run[0].1, run[0].2, first..*next))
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
        for (mesh, shapes, instances) in &self.runs {
            pass.set_pipeline(pipelines[usize::from(mesh.cutout)]);
            pass.set_bind_group(1, &mesh.material, &[]);
            pass.set_vertex_buffer(0, *shapes);
            pass.set_vertex_buffer(1, mesh.paint.slice(..));
            pass.set_vertex_buffer(2, self.placements.slice(..));
            pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..(mesh.indices.size() / 4) as u32, 0, instances.clone());
        }
    }
}

fn attribute<const N: usize>(values: &[[f32; N]], at: usize, absent: f32) -> [f32; N] {
    values.get(at).copied().unwrap_or([absent; N])
}
