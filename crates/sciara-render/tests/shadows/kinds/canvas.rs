//! Geometry that the host draws.

use glam::DVec3;
use glam::dcamera::rh;
use sciara::Canvas;

use super::*;
use crate::host::{Host, probe};
use crate::refusals::assert_names;

/// Hills that exist only in a shader, over the middle of the canvas. The instance is their height.
const HILLS_WGSL: &str = "
    struct Corner { @builtin(position) clip: vec4f, @location(0) at: vec2f, @location(1) height: f32 }
    @vertex fn place(@builtin(vertex_index) index: u32, @builtin(instance_index) height: u32) -> Corner {
        let at = vec2f(vec2u(index, index >> 1u) & vec2u(1u)) * 6.0 - 3.0;
        return Corner(vec4f(at.x / 4.0, -at.y / 4.0, 0.0, 1.0), at, f32(height));
    }
    @fragment fn sink(corner: Corner) -> @builtin(frag_depth) f32 {
        let waves = cos(corner.at * 1.0471976);
        let y = 0.01 + corner.height * (1.0 + waves.x) * (1.0 + waves.y) / 4.0;
        return (8.0 - y) / 16.0;
    }";

fn hills(height: f32) -> Mesh {
    let mut hills = Shapes::default();
    let wave = |at: f32| 1.0 + (at * std::f32::consts::FRAC_PI_3).cos();
    let corner = |x: u32, z: u32| {
        let [x, z] = [x, z].map(|at| at as f32 / 20.0 - 3.0);
        [x, 0.01 + height * wave(x) * wave(z) / 4.0, z]
    };
    for (x, z) in (0..120 * 120).map(|at| (at % 120, at / 120)) {
        hills.polygon(&[corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z)]);
    }
    hills.finish()
}

fn from_above() -> DMat4 {
    rh::proj::directx::orthographic(-4.0, 4.0, -4.0, 4.0, 0.0, 16.0)
        * rh::view::look_to_mat4(DVec3::Y * 8.0, DVec3::NEG_Y, DVec3::NEG_Z)
}

fn pipeline() -> wgpu::RenderPipeline {
    let source = wgpu::ShaderSource::Wgsl(HILLS_WGSL.into());
    let module =
        &GPU.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let (entry_point, compilation_options) = (None, wgpu::PipelineCompilationOptions::default);
    GPU.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point,
            compilation_options: compilation_options(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point,
            compilation_options: compilation_options(),
            targets: &[],
        }),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: Canvas::DEPTH_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

#[test]
fn terrain_that_the_host_draws_matches_and_is_redrawn_only_when_it_differs() {
    let (mut double, pipeline) = (Double::new([hills(2.0), hills(3.0)]), pipeline());
    double.rig.shot.suns[0] = sciara_scene::Sun::at_degrees(20.0, -100.0);
    let mut canvas = Canvas::new(&mut double.renderer.shadows, [160, 128]).unwrap();
    let mut draw = |double: &mut Double, height: u32| {
        let mut encoder = GPU.device.create_command_encoder(&Default::default());
        let (shadows, commands) = (&mut double.renderer.shadows, (&GPU.queue, &mut encoder));
        let hills = |pass: &mut wgpu::RenderPass| {
            pass.set_pipeline(&pipeline);
            pass.draw(0..4, height..height + 1);
        };
        canvas.draw(shadows, commands, from_above().to_cols_array_2d(), hills).unwrap();
        GPU.queue.submit([encoder.finish()]);
    };
    for baked in [0, 1] {
        draw(&mut double, 2 + baked);
        double.assert_matches(baked as usize);
    }
    draw(&mut double, 3);
    assert_eq!(double.redrawn(), 0);
    double.at_night([-4.0, 4.5, -1.0]);
    double.assert_matches(1);

    let with = double.visibility(1);
    canvas.remove(&mut double.renderer.shadows).unwrap();
    assert!(mean_difference(&with, &double.visibility(1)) > 0.02);
}

#[test]
fn a_canvas_faces_its_viewer_and_casts_nothing_for_a_view_that_came_before_it() {
    let (mut host, pipeline) = (Host::new(), pipeline());
    // So that the next canvas grows no buffer.
    let spare = Canvas::new(&mut host.shadows, [8; 2]).unwrap();
    host.along_x(None, [0.0]);
    spare.remove(&mut host.shadows).unwrap();

    let (earlier, mut encoder) = (host.view, host.record(None).unwrap());
    let mut canvas = Canvas::new(&mut host.shadows, [8; 2]).unwrap();
    let flat = |pass: &mut wgpu::RenderPass| {
        pass.set_pipeline(&pipeline);
        pass.draw(0..4, 0..1);
    };
    let roof = (from_above() * moved(-4.0, -3.0, 0.0)).to_cols_array_2d();
    canvas.draw(&mut host.shadows, (&GPU.queue, &mut encoder), roof, flat).unwrap();
    host.shadows.set_settings(Settings::default().with_faces(sciara::Faces::Front)).unwrap();
    host.view = host.shadows.add_view();
    GPU.queue.submit([encoder.finish(), host.record(None).unwrap().finish()]);
    let lit = |view| probe(&host.shadows, view, 0, &[Vec3::new(5.0, 0.0, -1.0)], Vec3::ZERO);
    assert_eq!([earlier, host.view].map(lit), [[1.0], [0.0]]);
}

#[test]
fn a_bad_canvas_is_refused() {
    let shadows = &mut Host::new().shadows;
    assert_names(Canvas::new(shadows, [1, 64]), "from 2 to 1024");
    let (mut canvas, mut encoder) = (
        Canvas::new(shadows, [2; 2]).unwrap(),
        GPU.device.create_command_encoder(&Default::default()),
    );
    for matrix in [DMat4::ZERO, DMat4::NAN, rh::proj::directx::perspective(1.0, 1.0, 0.1, 9.0)] {
        let drawn =
            canvas.draw(shadows, (&GPU.queue, &mut encoder), matrix.to_cols_array_2d(), |_| ());
        assert_names(drawn, "orthographic");
    }
}
