//! What the library costs the CPU: `cargo bench -p sciara`.

use std::time::Instant;

use glam::dcamera::rh::proj::directx as proj;
use glam::{DMat4, DVec3};
use sciara::{Camera, DepthOrder, Light, MeshData, PreparedMesh, Settings, Shadows, wgpu};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const CASTERS: usize = 100_000;
const FRAMES: usize = 41;
const SIZE: [u32; 2] = [256, 144];

fn main() -> Result<()> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let required_limits = Shadows::wanted_limits(&adapter);
    let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
    println!("on {}", adapter.get_info().name);

    for movers in [0, 10_000] {
        let [calls, all] = frame_ms(&device, &queue, movers)?;
        println!(
            "{CASTERS} casters, {movers} moving: {all:.3} ms a frame, {calls:.3} of it in set_transform"
        );
    }

    let (positions, indices) = hills(708);
    let start = Instant::now();
    let prepared = PreparedMesh::new(&MeshData::new(&positions, &indices))?;
    let preparing = elapsed_ms(start);
    Shadows::new(&device, Settings::default())?.add_prepared_mesh(&prepared)?;
    println!(
        "a mesh of {} triangles: {:.0} ms, {preparing:.0} of it preparing",
        indices.len() / 3,
        elapsed_ms(start)
    );
    Ok(())
}

/// The medians for moving casters, and for that with recording and finishing the commands.
fn frame_ms(device: &wgpu::Device, queue: &wgpu::Queue, movers: usize) -> Result<[f64; 2]> {
    let mut shadows = Shadows::new(device, Settings::default())?;
    let (positions, indices) = hills(1);
    let mesh = shadows.add_mesh(&MeshData::new(&positions, &indices))?;
    let pose = |caster: usize, frame: usize| {
        let at =
            DVec3::new((caster % 316) as f64 + 0.01 * frame as f64, -1.0, (caster / 316) as f64);
        DMat4::from_translation(2.0 * at - DVec3::new(316.0, 0.0, 316.0)).to_cols_array_2d()
    };
    let casters = (0..CASTERS).map(|at| shadows.add_caster(mesh, pose(at, 0)));
    let casters = casters.collect::<std::result::Result<Vec<_>, _>>()?;
    shadows.add_light(Light::sun([1.0, 2.0, 1.0]))?;
    let (view, depth) = (shadows.add_view(), depth_buffer(device));
    let projection = proj::perspective_infinite_reverse(1.0, 16.0 / 9.0, 0.1).as_mat4();

    let mut times = [Vec::new(), Vec::new()];
    for frame in 0..FRAMES {
        let eye = DMat4::from_translation(DVec3::NEG_Z * 0.3 * frame as f64).to_cols_array_2d();
        let camera = Camera::new(eye, projection.to_cols_array_2d(), DepthOrder::Reversed, SIZE);
        let moves = (0..movers).map(|mover| mover * (CASTERS / movers));
        let moves: Vec<_> = moves.map(|at| (casters[at], pose(at, frame))).collect();
        let mut encoder = device.create_command_encoder(&Default::default());

        let start = Instant::now();
        for (caster, pose) in moves {
            shadows.set_transform(caster, pose)?;
        }
        times[0].push(elapsed_ms(start));
        shadows.render(queue, &mut encoder, view, &camera, Some(&depth))?;
        let commands = encoder.finish();
        times[1].push(elapsed_ms(start));

        queue.submit([commands]);
        device.poll(wgpu::PollType::wait_indefinitely())?;
    }
    Ok(times.map(|mut times| *times.select_nth_unstable_by(FRAMES / 2, f64::total_cmp).1))
}

fn depth_buffer(device: &wgpu::Device) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIZE[0], height: SIZE[1], depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Depth32Float,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        #[cfg(feature = "wgpu-31")]
        texture_binding_view_dimension: None,
    });
    texture.create_view(&Default::default())
}

/// A unit square of rolling ground, with `side` × `side` pairs of triangles.
fn hills(side: u32) -> (Vec<[f32; 3]>, Vec<u32>) {
    let row = side + 1;
    let point = |at: u32| {
        let [x, z] = [at % row, at / row].map(|step| step as f32 / side as f32);
        [x, 0.05 * (20.0 * x).sin() * (14.0 * z).cos(), z]
    };
    let corners = (0..side * side).map(|at| at / side * row + at % side);
    let halves = |at| [at, at + 1, at + row, at + 1, at + row + 1, at + row];
    ((0..row * row).map(point).collect(), corners.flat_map(halves).collect())
}

fn elapsed_ms(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}
