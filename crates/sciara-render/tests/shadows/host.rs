//! The library as a host sees it, with no renderer: world-space positions, read from compute.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use glam::dcamera::rh;
use glam::{DMat4, DVec3, Vec2, Vec3, Vec4};
use sciara::{
    Camera, CasterId, Faces, Lamp, Lamps, Light, MeshData, MeshId, Settings, Shadows, ViewId,
};
use wgpu::BufferUsages as Usages;

use crate::rig::*;

/// What `sciara_visibility` gives a compute shader at each point, with its bindings merged into
/// the shader's own group.
pub fn probe(
    shadows: &Shadows,
    view: ViewId,
    light: u32,
    points: &[Vec3],
    normal: Vec3,
) -> Vec<f32> {
    let points = Vec::from_iter(points.iter().map(|&point| (point, Vec2::ZERO)));
    probe_colors(shadows, view, light, &points, normal).iter().map(|found| found.w).collect()
}

/// `sciara_transmittance` and then that, for points that each have a pixel.
pub fn probe_colors(
    shadows: &Shadows,
    view: ViewId,
    light: u32,
    points: &[(Vec3, Vec2)],
    normal: Vec3,
) -> Vec<Vec4> {
    let lookup = (shadows.merged_wgsl(0, 2), shadows.merged_layout_entries(2));
    probe_through(lookup, shadows.merged_entries(view, 2).unwrap(), light, points, normal)
}

/// Its WGSL and its layout, from binding 2 on.
type Lookup = (String, Vec<wgpu::BindGroupLayoutEntry>);

/// The same, for any lookup and its `entries`.
pub fn probe_through(
    lookup: Lookup,
    entries: Vec<wgpu::BindGroupEntry>,
    light: u32,
    points: &[(Vec3, Vec2)],
    normal: Vec3,
) -> Vec<Vec4> {
    let pipeline = probe_pipeline(lookup);
    let pad = |(point, pixel): &(Vec3, Vec2)| [point.extend(-1.0), pixel.extend(0.0).extend(0.0)];
    let padded = Vec::from_iter(points.iter().map(pad));
    let buffer = GPU.filled(&padded, Usages::STORAGE | Usages::COPY_SRC);
    let [x, y, z] = normal.to_array().map(f32::to_bits);
    let query = GPU.filled(&[x, y, z, light], Usages::UNIFORM);
    let mut entries = entries;
    entries.push(wgpu::BindGroupEntry { binding: 0, resource: buffer.as_entire_binding() });
    entries.push(wgpu::BindGroupEntry { binding: 1, resource: query.as_entire_binding() });
    let group = GPU.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &entries,
    });
    let read = GPU.read::<[Vec4; 2]>(buffer.size(), |encoder, copy| {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(points.len().div_ceil(8) as u32, 1, 1);
        drop(pass);
        encoder.copy_buffer_to_buffer(&buffer, 0, copy, 0, None);
    });
    read.unwrap().iter().map(|point| point[0]).collect()
}

const PROBE_WGSL: &str = "
    struct Query { normal: vec3f, light: u32 }
    @group(0) @binding(0) var<storage, read_write> points: array<mat2x4f>;
    @group(0) @binding(1) var<uniform> query: Query;
    @compute @workgroup_size(8) fn main(@builtin(global_invocation_id) id: vec3u) {
        if id.x < arrayLength(&points) {
            let point = points[id.x];
            var found = vec4f(sciara_visibility(query.light, point[0].xyz, query.normal, point[1].xy));
            if TINTS {
                found = vec4f(sciara_transmittance(query.light, point[0].xyz, query.normal, point[1].xy), found.w);
            }
            points[id.x][0] = found;
        }
    }";

/// Compiled once for each lookup, for all the tests.
fn probe_pipeline((wgsl, mut entries): Lookup) -> wgpu::ComputePipeline {
    static COMPILED: LazyLock<Mutex<HashMap<Lookup, Arc<OnceLock<wgpu::ComputePipeline>>>>> =
        LazyLock::new(Mutex::default);
    let slot = COMPILED.lock().unwrap().entry((wgsl.clone(), entries.clone())).or_default().clone();
    let compile = || {
        let (device, visibility) = (&GPU.device, wgpu::ShaderStages::COMPUTE);
        let points = wgpu::BufferBindingType::Storage { read_only: false };
        for (binding, ty) in [(0, points), (1, wgpu::BufferBindingType::Uniform)] {
            let ty =
                wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
            entries.push(wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None });
        }
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &entries,
        });
        let layouts = wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&layout)],
            ..Default::default()
        };
        // A second lookup would double the time to compile.
        let tints = wgsl.contains("SCIARA_TINTS = true");
        let source =
            wgpu::ShaderSource::Wgsl(format!("{wgsl}{PROBE_WGSL} const TINTS = {tints};").into());
        device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&device.create_pipeline_layout(&layouts)),
            module: &device
                .create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        })
    };
    slot.get_or_init(compile).clone()
}

/// A 4 m slab floating 3 m above the origin, under a sun straight overhead.
pub struct Host {
    pub shadows: Shadows,
    pub mesh: MeshId,
    pub slab: CasterId,
    pub view: ViewId,
    pub camera: Camera,
}

impl Host {
    pub fn new() -> Self {
        let mut shadows = Shadows::new(&GPU.device, Settings::default()).unwrap();
        let slab = block([-2.0, 3.0, -2.0], [2.0, 3.1, 2.0]);
        let mesh = shadows.add_mesh(&MeshData::new(&slab.positions, &slab.indices)).unwrap();
        let slab = shadows.add_caster(mesh, DMat4::IDENTITY.to_cols_array_2d()).unwrap();
        shadows.add_light(Light::sun([0.0, 1.0, 0.0])).unwrap();
        Self {
            view: shadows.add_view(),
            shadows,
            mesh,
            slab,
            camera: camera_at(DVec3::new(0.0, 4.0, 8.0)),
        }
    }

    pub fn record(
        &mut self,
        depth: Option<&wgpu::TextureView>,
    ) -> Result<wgpu::CommandEncoder, sciara::Error> {
        let mut encoder = GPU.device.create_command_encoder(&Default::default());
        self.shadows.render(&GPU.queue, &mut encoder, self.view, &self.camera, depth)?;
        Ok(encoder)
    }

    /// Renders a frame, and reads mid-air points at these x.
    pub fn along_x<const N: usize>(
        &mut self,
        depth: Option<&wgpu::TextureView>,
        xs: [f32; N],
    ) -> Vec<f32> {
        GPU.queue.submit([self.record(depth).unwrap().finish()]);
        probe(&self.shadows, self.view, 0, &xs.map(|x| Vec3::X * x), Vec3::ZERO)
    }

    pub fn move_slab(&mut self, x: f64) {
        self.shadows.set_transform(self.slab, moved(x, 0.0, 0.0).to_cols_array_2d()).unwrap();
    }
}

fn camera_at(eye: DVec3) -> Camera {
    let pose =
        rh::view::look_to_mat4(eye, DVec3::new(0.0, -4.0, -8.0).normalize(), DVec3::Y).inverse();
    let projection = rh::proj::directx::perspective(1.0, 16.0 / 9.0, 0.1, 500.0).as_mat4();
    Camera::new(
        pose.to_cols_array_2d(),
        projection.to_cols_array_2d(),
        sciara::DepthOrder::Standard,
        SIZE,
    )
}

pub fn texture(
    size: [u32; 2],
    sample_count: u32,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureView {
    let size = wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 };
    let dimension = wgpu::TextureDimension::D2;
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count,
        dimension,
        format,
        usage,
        view_formats: &[],
    };
    GPU.device.create_texture(&descriptor).create_view(&Default::default())
}

pub const DEPTH_USAGE: wgpu::TextureUsages =
    wgpu::TextureUsages::TEXTURE_BINDING.union(wgpu::TextureUsages::RENDER_ATTACHMENT);

#[test]
fn points_in_mid_air_are_right_though_the_depth_buffer_holds_only_sky() {
    let mut host = Host::new();
    let random = &mut fastrand::Rng::with_seed(3);
    let points: Vec<_> = (0..1000)
        .map(|_| (Vec3::new(random.f32(), random.f32(), random.f32()) - 0.5) * 12.0)
        .collect();
    for samples in [1, 4] {
        let sky = texture(SIZE, samples, wgpu::TextureFormat::Depth32Float, DEPTH_USAGE);
        host.along_x(Some(&sky), [0.0]);
        for (point, lit) in
            points.iter().zip(probe(&host.shadows, host.view, 0, &points, Vec3::ZERO))
        {
            let outside = (point.x.abs().max(point.z.abs()) - 2.0).max(point.y - 3.05);
            assert!(
                outside.abs() < 0.25 || (lit - f32::from(outside > 0.0)).abs() < 1e-3,
                "{lit} at {point}"
            );
        }
    }
}

#[test]
fn a_hidden_caster_casts_again_when_shown() {
    let mut host = Host::new();
    // It keeps the casters' bounds the same.
    host.shadows.add_caster(host.mesh, moved(9.0, 0.0, 0.0).to_cols_array_2d()).unwrap();
    host.shadows.add_caster(host.mesh, moved(-9.0, 0.0, 0.0).to_cols_array_2d()).unwrap();
    for visible in [true, false, true] {
        host.shadows.set_visible(host.slab, visible).unwrap();
        assert_eq!(host.along_x(None, [0.0]), [f32::from(!visible)]);
    }
}

#[test]
fn a_dropped_encoder_leaves_the_cache_right() {
    let mut host = Host::new();
    assert_eq!(host.along_x(None, [-1.5, 2.5]), [0.0, 1.0]);
    host.move_slab(1.0);
    for _ in 0..20 {
        drop(host.record(None));
    }
    assert_eq!(host.along_x(None, [-1.5, 2.5]), [1.0, 0.0]);
    assert_eq!(host.shadows.stats(host.view).unwrap().unwrap().frame, 21);
}

#[test]
fn a_view_that_skips_frames_misses_no_change() {
    let mut host = Host::new();
    let views = [host.view, host.shadows.add_view()];
    assert_eq!(host.along_x(None, [-1.5, 2.5]), [0.0, 1.0]);
    host.view = views[1];
    for x in [-3.0, 1.0] {
        host.move_slab(x);
        host.along_x(None, [0.0]);
    }
    host.view = views[0];
    assert_eq!(host.along_x(None, [-1.5, 2.5]), [1.0, 0.0]);
}

#[test]
fn a_minimised_window_and_a_missing_light_are_harmless() {
    let mut host = Host::new();
    host.camera.size = [0, 0];
    assert_eq!(host.along_x(None, [0.0]).len(), 1);
    host.camera.size = SIZE;
    assert_eq!(host.along_x(None, [0.0]), [0.0]);
    for light in [1, 99] {
        assert_eq!(probe(&host.shadows, host.view, light, &[Vec3::ZERO], Vec3::Y), [1.0]);
    }
}

#[test]
fn freed_meshes_give_their_memory_to_new_ones() {
    let mut host = Host::new();
    let ball = sciara_scene::Shapes::default().ball([0.0; 3], [1.0; 3], 64).finish();
    let bytes = [(); 20].map(|()| {
        let mesh = host.shadows.add_mesh(&MeshData::new(&ball.positions, &ball.indices)).unwrap();
        drop(host.record(None));
        host.shadows.remove_mesh(mesh).unwrap();
        host.shadows.geometry_bytes()
    });
    assert_eq!(bytes, [bytes[0]; 20]);
}

#[test]
fn edits_between_the_views_of_one_submission_reach_both() {
    let ball = sciara_scene::Shapes::default().ball([2.5, 3.0, 0.0], [1.0; 3], 200).finish();
    let mut host = Host::new();
    let views = [host.view, host.shadows.add_view()];
    assert_eq!(host.along_x(None, [-1.5, 2.5]), [0.0, 1.0]);

    let first = host.record(None).unwrap();
    let mesh = host.shadows.add_mesh(&MeshData::new(&ball.positions, &ball.indices)).unwrap();
    host.shadows.set_mesh(host.slab, mesh).unwrap();
    host.view = views[1];
    GPU.queue.submit([first.finish(), host.record(None).unwrap().finish()]);
    for view in views {
        host.view = view;
        assert_eq!(host.along_x(None, [-1.5, 2.5]), [1.0, 0.0]);
    }
}

#[test]
fn the_default_view_of_a_depth_buffer_with_stencil_works() {
    let depth = texture(SIZE, 1, wgpu::TextureFormat::Depth24PlusStencil8, DEPTH_USAGE);
    assert_eq!(Host::new().along_x(Some(&depth), [0.0, 3.0]), [0.0, 1.0]);
}

#[test]
fn a_casters_own_faces_outrank_the_settings_and_outlast_its_edits() {
    let mut host = Host::new();
    let up = sciara_scene::Shapes::default().sheet([-2.0; 2], [2.0; 2], 3.0).finish();
    let mesh = host.shadows.add_mesh(&MeshData::new(&up.positions, &up.indices)).unwrap();
    host.shadows.set_faces(host.slab, Some(Faces::Back)).unwrap();
    host.shadows.set_mesh(host.slab, mesh).unwrap();
    for preset in ["auto", "rays"] {
        host.shadows
            .set_settings(Settings::preset(preset).unwrap().with_faces(Faces::Back))
            .unwrap();
        assert_eq!(host.along_x(None, [0.0]), [1.0]);
        let cases = [
            (Some(Faces::Front), 0.0),
            (None, 1.0),
            (Some(Faces::Both), 0.0),
            (Some(Faces::Back), 1.0),
        ];
        for (faces, lit) in cases {
            host.shadows.set_faces(host.slab, faces).unwrap();
            host.move_slab(lit.into());
            assert_eq!(host.along_x(None, [0.0]), [lit], "{faces:?} under {preset}");
        }
    }
}

#[test]
fn nothing_within_a_lamps_clearance_casts() {
    let mut host = Host::new();
    let bulb = block([-0.1, 4.9, -0.1], [0.1, 5.1, 0.1]);
    let bulb = host.shadows.add_mesh(&MeshData::new(&bulb.positions, &bulb.indices)).unwrap();
    host.shadows.add_caster(bulb, DMat4::IDENTITY.to_cols_array_2d()).unwrap();
    host.move_slab(2.5);
    let lamp = Lamp::point([0.0, 5.0, 0.0]);
    let id = host.shadows.add_light(lamp).unwrap();
    for preset in ["auto", "rays"] {
        let small = Lamps { budget_mib: 8, ..Lamps::default() };
        host.shadows.set_settings(Settings::preset(preset).unwrap().with_lamps(small)).unwrap();
        for (clearance, expected) in [(0.05, [0.0, 0.0]), (0.2, [1.0, 0.0])] {
            host.shadows.set_light(id, lamp.with_clearance(clearance)).unwrap();
            GPU.queue.submit([host.record(None).unwrap().finish()]);
            let points = [-Vec3::X, 3.0 * Vec3::X];
            let lit = probe(&host.shadows, host.view, id.index(), &points, Vec3::ZERO);
            assert_eq!(lit, expected, "{clearance} under {preset}");
        }
    }
}
