//! Adds Sciara to a plain wgpu renderer: a depth prepass, then a forward pass, into a PNG file.
//!
//!     cargo run --release -p sciara --example forward -- forward.png
//!
//! The five steps that add shadows are marked `SCIARA`, here and in `forward.wgsl`.

mod host;

use glam::DMat4;
use host::{Host, Result, SIZE, TOWARDS_SUN};
use image::RgbaImage;
use sciara::{Camera, DepthOrder, Light, MeshData, Settings, Shadows};

fn main() -> Result<()> {
    let path = std::env::args().nth(1).unwrap_or("forward.png".into());
    render()?.save(&path)?;
    println!("wrote {path}");
    Ok(())
}

fn render() -> Result<RgbaImage> {
    let host = Host::new()?;

    // SCIARA 1: say what casts shadows and what shines, and add a view for the camera.
    let mut shadows = Shadows::new(&host.device, Settings::default())?;
    let mesh = shadows.add_mesh(&MeshData::new(&host.positions, &host.indices))?;
    shadows.add_caster(mesh, DMat4::IDENTITY.to_cols_array_2d())?;
    let sun = shadows.add_light(Light::sun(TOWARDS_SUN.as_dvec3().into()))?;
    let view = shadows.add_view();

    // SCIARA 2: join its WGSL to yours, and give it a bind group: here, group 1.
    let passes = host.passes(&shadows.wgsl(1), shadows.bind_group_layout(), sun.index());

    // A renderer with a window does the rest every frame.
    let mut encoder = host.device.create_command_encoder(&Default::default());
    passes.depth(&mut encoder);

    // SCIARA 3: after the depth prepass, bring the shadows up to date. The depth needs `TEXTURE_BINDING`.
    let (view_from_world, clip_from_view) = host::matrices();
    let pose = view_from_world.as_dmat4().inverse().to_cols_array_2d();
    let camera = Camera::new(pose, clip_from_view.to_cols_array_2d(), DepthOrder::Standard, SIZE);
    shadows.render(&host.queue, &mut encoder, view, &camera, Some(&host.depth))?;

    // SCIARA 4: bind them.
    passes.forward(&mut encoder, shadows.bind_group(view)?);
    host.finish(encoder)
}

#[test]
fn the_ground_is_dark_behind_the_red_box_and_bright_beside_it() {
    let picture = render().unwrap();
    // From the first point, the sun's ray meets the box at (−2, 1.2, 0.55).
    let [behind, beside] = [1.0, 2.8].map(|z| host::red_at(&picture, -0.5, z));
    assert!(behind < 90 && beside > 180, "{behind} behind, {beside} beside");
}
