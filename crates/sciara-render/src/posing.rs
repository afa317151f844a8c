//! Skins and morphs instances on the GPU, into buffers that the renderer and the library share.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};
use sciara_scene::{Bounds, Instance, Mesh, Pose, Reach, Scene};
use wgpu::BufferUsages;

use crate::meshes::Shape;
use crate::{Error, Gpu, Stopwatch};

const GROUP_SIZE: u32 = 64;
const STRIDE: u32 = size_of::<Shape>() as u32;

/// `Job` in `posing.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Job {
    first_group: u32,
    vertices: u32,
    planes: u32,
    sets: u32,
    joints: u32,
    morphs: u32,
    morph_count: u32,
    first_vertex: u32,
}

/// A mesh that has a skin or morph targets.
struct Source {
    /// Its part of any job.
    job: Job,
    morphs: usize,
    reach: Reach,
}

/// A posed instance's part of a buffer.
struct Slot {
    mesh: usize,
    buffer: usize,
    first_vertex: u32,
    /// What is there, and a box around it in mesh space.
    held: Option<(Pose, Bounds)>,
}

/// The work for one buffer.
#[derive(Clone, Default)]
struct Batch {
    jobs: Vec<Job>,
    groups: u32,
}

/// The posed vertices of a scene.
pub struct Posing {
    sources: HashMap<usize, Source>,
    rest: wgpu::Buffer,
    /// Each fits one binding, unless a single mesh does not.
    posed: Vec<wgpu::Buffer>,
    /// By instance.
    slots: HashMap<usize, Slot>,
    pipeline: Option<wgpu::ComputePipeline>,
    stopwatch: Option<Stopwatch>,
    /// Whether the last update had any work.
    dispatched: bool,
}

impl Posing {
    pub fn new(gpu: &Gpu, scene: &Scene) -> Self {
        let (mut sources, mut rest) = (HashMap::new(), Vec::new());
        for (index, mesh) in scene.meshes.iter().enumerate() {
            let bends = !mesh.skin.is_empty() || !mesh.morphs.is_empty();
            let Some(reach) = bends.then(|| Reach::of(mesh)).flatten() else { continue };
            let [vertices, planes, sets] =
                [mesh.positions.len(), rest.len(), mesh.skin.len()].map(|count| count as u32);
            let job = Job { vertices, planes, sets, ..Job::default() };
            sources.insert(index, Source { job, morphs: mesh.morphs.len(), reach });
            add_planes(&mut rest, mesh);
        }
        Self {
            sources,
            rest: gpu.filled(&rest, BufferUsages::STORAGE),
            posed: Vec::new(),
            slots: HashMap::new(),
            pipeline: None,
            stopwatch: Stopwatch::new(gpu, 2),
            dispatched: false,
        }
    }

    /// Submits one pass, for the poses that differ from the last update's. Returns the instances
    /// whose old place is gone.
    pub fn update(&mut self, gpu: &Gpu, instances: &[Instance], poses: &[Pose]) -> Vec<usize> {
        let with_mesh =
            poses.iter().filter_map(|pose| Some((pose, instances.get(pose.instance)?.mesh)));
        let poses: Vec<_> = with_mesh.filter(|(_, mesh)| self.sources.contains_key(mesh)).collect();
        let released = self.lay_out(gpu, &poses);
        let (mut batches, mut controls) = (vec![Batch::default(); self.posed.len()], Vec::new());
        for (pose, mesh) in poses {
            let source = &self.sources[&mesh];
            let stale = |slot: &&mut Slot| slot.held.as_ref().is_none_or(|(held, _)| held != pose);
            let Some(slot) = self.slots.get_mut(&pose.instance).filter(stale) else { continue };
            slot.held = Some((pose.clone(), source.reach.bounds(Some(pose))));
            let job = source.job(pose, &mut controls);
            let Batch { jobs, groups } = &mut batches[slot.buffer];
            jobs.push(Job { first_group: *groups, first_vertex: slot.first_vertex, ..job });
            *groups += job.vertices.div_ceil(GROUP_SIZE);
        }
        self.dispatched = batches.iter().any(|batch| batch.groups > 0);
        if self.dispatched {
            // A binding may not be empty.
            controls.push(Vec4::ZERO);
            self.dispatch(gpu, &batches, &controls);
        }
        released
    }

    /// An instance's vertices, as [`Shape`]s, and a box around them.
    pub fn shapes(&self, instance: usize) -> Option<(wgpu::BufferSlice<'_>, Bounds)> {
        let slot = self.slots.get(&instance)?;
        let offset = u64::from(slot.first_vertex) * u64::from(STRIDE);
        Some((self.posed[slot.buffer].slice(offset..), slot.held.as_ref()?.1))
    }

    /// The same, for the library.
    pub fn pose(&self, instance: usize) -> Option<sciara::Pose<'_>> {
        let (shapes, Bounds { min, max }) = self.shapes(instance)?;
        let bounds = [min, max].map(|corner| corner.as_vec3().into());
        Some(sciara::Pose {
            buffer: &self.posed[self.slots[&instance].buffer],
            offset: shapes.offset(),
            stride: STRIDE,
            bounds,
        })
    }

    /// The GPU time of the last update. `None` if nothing has a pose, or the device cannot time it.
    pub fn ms(&self, gpu: &Gpu) -> Result<Option<f64>, Error> {
        match self.stopwatch.as_ref().filter(|_| !self.slots.is_empty()) {
            Some(_) if !self.dispatched => Ok(Some(0.0)),
            Some(stopwatch) => Ok(Some(stopwatch.laps_ms(gpu)?[0])),
            None => Ok(None),
        }
    }

    /// Makes new buffers if other instances or meshes are posed than before, and returns the
    /// instances that were in the old ones.
    fn lay_out(&mut self, gpu: &Gpu, poses: &[(&Pose, usize)]) -> Vec<usize> {
        let is_known = |&(pose, mesh): &(&Pose, usize)| {
            self.slots.get(&pose.instance).is_some_and(|slot| slot.mesh == mesh)
        };
        if poses.len() == self.slots.len() && poses.iter().all(is_known) {
            return Vec::new();
        }
        let released = self.slots.drain().map(|(instance, _)| instance).collect();
        let most_vertices = gpu.device.limits().max_storage_buffer_binding_size / u64::from(STRIDE);
        let mut filled: Vec<u64> = Vec::new();
        for &(pose, mesh) in poses {
            let vertices = u64::from(self.sources[&mesh].job.vertices);
            if filled.last().is_none_or(|last| last + vertices > most_vertices) {
                filled.push(0);
            }
            let buffer = filled.len() - 1;
            let first_vertex = filled[buffer] as u32;
            self.slots.insert(pose.instance, Slot { mesh, buffer, first_vertex, held: None });
            filled[buffer] += vertices;
        }
        let usage = BufferUsages::STORAGE | BufferUsages::VERTEX;
        self.posed = filled.iter().map(|it| gpu.buffer(it * u64::from(STRIDE), usage)).collect();
        released
    }

    fn dispatch(&mut self, gpu: &Gpu, batches: &[Batch], controls: &[Vec4]) {
        let pipeline = self.pipeline.get_or_insert_with(|| compile(&gpu.device));
        let controls = gpu.filled(controls, BufferUsages::STORAGE);
        let timestamp_writes = self.stopwatch.as_ref().map(|it| wgpu::ComputePassTimestampWrites {
            query_set: &it.queries,
            beginning_of_pass_write_index: Some(0),
            end_of_pass_write_index: Some(1),
        });
        let descriptor = wgpu::ComputePassDescriptor { label: Some("pose"), timestamp_writes };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&descriptor);
        pass.set_pipeline(pipeline);
        for (batch, posed) in batches.iter().zip(&self.posed).filter(|(it, _)| it.groups > 0) {
            let (jobs, groups) = (gpu.filled(&batch.jobs, BufferUsages::STORAGE), batch.groups);
            let buffers =
                [&self.rest, &jobs, &controls, posed].map(wgpu::Buffer::as_entire_binding);
            pass.set_bind_group(0, &gpu.bind(&pipeline.get_bind_group_layout(0), buffers), &[]);
            let rows = groups.div_ceil(gpu.device.limits().max_compute_workgroups_per_dimension);
            pass.dispatch_workgroups(groups.div_ceil(rows), rows, 1);
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }
}

impl Source {
    /// Adds a pose's joints and weights to `controls`.
    fn job(&self, pose: &Pose, controls: &mut Vec<Vec4>) -> Job {
        let joints = controls.len() as u32;
        let rows = |&joint| [0, 1, 2].map(|row| Mat4::row(&Mat4::from(joint), row));
        controls.extend(pose.joints.iter().flat_map(rows));
        let morphs = controls.len() as u32;
        let weights = (1 + self.job.sets..).zip(&pose.weights).take(self.morphs);
        let used = weights.filter(|&(_, &weight)| weight != 0.0);
        controls.extend(used.map(|(pair, &weight)| Vec4::new(pair as f32, weight, 0.0, 0.0)));
        let sets = if pose.joints.is_empty() { 0 } else { self.job.sets };
        Job { sets, joints, morphs, morph_count: controls.len() as u32 - morphs, ..self.job }
    }
}

/// As `rest` in `posing.wgsl` has them.
fn add_planes(rest: &mut Vec<Vec4>, mesh: &Mesh) {
    let add_vectors = |rest: &mut Vec<Vec4>, vectors: &[[f32; 3]]| {
        let end = rest.len() + mesh.positions.len();
        rest.extend(vectors.iter().map(|&vector| Vec3::from(vector).extend(0.0)));
        rest.resize(end, Vec4::ZERO);
    };
    add_vectors(rest, &mesh.positions);
    add_vectors(rest, &mesh.normals);
    for set in &mesh.skin {
        rest.extend(set.iter().map(|influence| Vec4::from(influence.joints.map(f32::from))));
        rest.extend(set.iter().map(|influence| Vec4::from(influence.weights)));
    }
    for morph in &mesh.morphs {
        add_vectors(rest, &morph.positions);
        add_vectors(rest, if mesh.normals.is_empty() { &[] } else { &morph.normals });
    }
}

fn compile(device: &wgpu::Device) -> wgpu::ComputePipeline {
    let own = [include_str!("normals.wgsl"), include_str!("posing.wgsl")].concat();
    let source =
        wgpu::ShaderSource::Wgsl(format!("const GROUP_SIZE = {GROUP_SIZE}u;\n{own}").into());
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some("pose"),
        layout: None,
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    })
}
