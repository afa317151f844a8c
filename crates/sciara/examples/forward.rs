//! Adds Sciara to a plain wgpu renderer: a depth prepass, then a forward pass, into a PNG file.
//!
//!     cargo run --release -p sciara --example forward -- forward.png
//!
//! Shadows add or change 15 lines of Rust and 3 of WGSL: the paragraphs marked `SCIARA`, here and in
//! `forward.wgsl`.

mod host;

use host::{Covers, Host, Result, scene};
use image::RgbaImage;

// SCIARA: import it.
use sciara::{Camera, DepthOrder, Light, MeshData, Settings, Shadows};

fn main() -> Result<()> {
    host::save(&render()?, "forward.png")
}

fn render() -> Result<RgbaImage> {
    let host = Host::new(scene::YARD)?;
    let prepass = host.depth_prepass();

    // SCIARA 1: say what casts shadows and what shines, and add a view for the camera.
    let mut shadows = Shadows::new(&host.device, Settings::default())?;
    let mesh = shadows.add_mesh(&MeshData::new(&host.positions, &host.indices))?;
    shadows.add_caster(mesh, glam::DMat4::IDENTITY.to_cols_array_2d())?;
    let sun = shadows.add_light(Light::sun(scene::TOWARDS_SUN.as_dvec3().into()))?;
    let view = shadows.add_view();

    // SCIARA 2: join its WGSL to yours, and give it a bind group: here, group 1.
    let added = format!("const SUN = {}u;\n{}", sun.index(), shadows.wgsl(1));
    let wgsl = [include_str!("forward.wgsl"), &added].concat();
    let layouts = [shadows.bind_group_layout()];
    let forward = host.pass(Covers::SceneAgain, &wgsl, &layouts, &[&host.color]);

    // A renderer with a window does the rest every frame.
    let mut encoder = host.device.create_command_encoder(&Default::default());
    prepass.draw(&mut encoder, &[]);

    // SCIARA 3: after the depth prepass, bring the shadows up to date. The depth needs `TEXTURE_BINDING`.
    let pose = scene::view_from_world().as_dmat4().inverse().to_cols_array_2d();
    let projection = scene::clip_from_view().to_cols_array_2d();
    let camera = Camera::new(pose, projection, DepthOrder::Reversed, scene::SIZE);
    shadows.render(&host.queue, &mut encoder, view, &camera, Some(&host.depth))?;

    // SCIARA 4: bind them.
    forward.draw(&mut encoder, &[shadows.bind_group(view)?]);

    host.finish(encoder)
}

#[test]
fn the_ground_is_dark_behind_the_red_box_and_bright_beside_it() {
    scene::assert_the_red_box_shades_the_yard(&render().unwrap());
}
