//! Shadows from vertices that a compute shader poses. The library follows them with no further call.
//!
//!     cargo run --release -p sciara --example posed
//!
//! It writes two frames. What `forward.rs` lacks is marked `SCIARA`.

mod host;
mod sunlit;

use host::{Covers, Host, Result, scene, wgpu};
use image::RgbaImage;
use sciara::Pose;
use sunlit::Sunlit;

fn main() -> Result<()> {
    for (picture, path) in render()?.iter().zip(["posed-0.png", "posed-1.png"]) {
        picture.save(path)?;
        println!("wrote {path}");
    }
    Ok(())
}

fn render() -> Result<Vec<RgbaImage>> {
    let host = Host::new(scene::YARD)?;
    let mut sunlit = Sunlit::new(&host)?;

    // SCIARA: say where the posed positions are. This is the buffer that the host draws from.
    let bounds = [[-10.0; 3], [10.0; 3]];
    let pose = Pose { buffer: &host.vertices[0], offset: 0, stride: 12, bounds };
    sunlit.shadows.set_pose(sunlit.caster, Some(&pose))?;

    let wgsl = sunlit.joined(include_str!("forward.wgsl"), &sunlit.shadows.wgsl(1));
    let layouts = [sunlit.shadows.bind_group_layout()];
    let forward = host.pass(Covers::SceneAgain, &wgsl, &layouts, &[&host.color]);
    let prepass = host.depth_prepass();
    let skinning = skinning_pipeline(&host.device);

    let frame = |lean: f32| {
        let mut encoder = host.device.create_command_encoder(&Default::default());
        // SCIARA: pose before `render`.
        skin(&host, &skinning, &mut encoder, lean);
        prepass.draw(&mut encoder, &[]);
        sunlit.render(&host, &mut encoder)?;
        forward.draw(&mut encoder, &[sunlit.shadows.bind_group(sunlit.view)?]);
        host.finish(encoder)
    };
    [0.0, 0.6].into_iter().map(frame).collect()
}

fn skinning_pipeline(device: &wgpu::Device) -> wgpu::ComputePipeline {
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &device.create_shader_module(wgpu::include_wgsl!("posed.wgsl")),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    })
}

/// Poses the vertices, with the bone turned by `lean` radians.
fn skin(
    host: &Host,
    pipeline: &wgpu::ComputePipeline,
    encoder: &mut wgpu::CommandEncoder,
    lean: f32,
) {
    let bone = host::buffer(
        &host.device,
        &[glam::Mat4::from_rotation_x(lean)],
        wgpu::BufferUsages::UNIFORM,
    );
    let rest = host::buffer(&host.device, &host.positions, wgpu::BufferUsages::STORAGE);
    let buffers = (0..).zip([&bone, &rest, &host.vertices[0]]);
    let entries =
        &Vec::from_iter(buffers.map(|(binding, it)| wgpu::BindGroupEntry {
            binding,
            resource: it.as_entire_binding(),
        }));
    let layout = &pipeline.get_bind_group_layout(0);
    let group =
        host.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, &group, &[]);
    pass.dispatch_workgroups(host.positions.len().div_ceil(64) as u32, 1, 1);
}

#[test]
fn the_red_boxs_shadow_follows_it_as_it_leans() {
    let reds = Vec::from_iter(
        render().unwrap().iter().map(|picture| scene::red_at(picture, [-0.8, 0.0, 1.9])),
    );
    assert!(reds[0] > 180 && reds[1] < 90, "{reds:?}");
}
