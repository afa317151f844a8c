//! A deferred renderer, whose lighting pass reads the sun's shadows from the screen mask.
//!
//!     cargo run --release -p sciara --example deferred -- deferred.png
//!
//! It binds one texture of the library's, and needs neither positions nor geometric normals.

mod host;
mod sunlit;

use host::wgpu::TextureFormat;
use host::{Covers, Host, Result, scene};
use image::RgbaImage;
use sciara::Shadows;
use sunlit::Sunlit;

fn main() -> Result<()> {
    host::save(&render()?, "deferred.png")
}

fn render() -> Result<RgbaImage> {
    let host = Host::new(scene::YARD)?;
    let mut sunlit = Sunlit::new(&host)?;
    let [colors, normals] =
        [(); 2].map(|()| host::target(&host.device, TextureFormat::Rgba16Float));
    let geometry =
        host.pass(Covers::Scene, include_str!("deferred_geometry.wgsl"), &[], &[&colors, &normals]);

    let mut encoder = host.device.create_command_encoder(&Default::default());
    geometry.draw(&mut encoder, &[]);

    // SCIARA: the geometry pass has filled the depth buffer, so there is no prepass.
    sunlit.render(&host, &mut encoder)?;

    // SCIARA: bind the mask with the G-buffer. Do so again whenever `render` replaces it.
    let mask = sunlit.shadows.screen_mask(sunlit.view)?.ok_or("these settings make no mask")?;
    let inputs = host::group(&host.device, &[&colors, &normals, mask].map(host::texture));
    let wgsl = sunlit.joined(include_str!("deferred_lighting.wgsl"), Shadows::SCREEN_MASK_WGSL);

    let lighting = host.pass(Covers::Screen, &wgsl, &[&inputs.layout], &[&host.color]);
    lighting.draw(&mut encoder, &[&inputs.bindings]);
    host.finish(encoder)
}

#[test]
fn the_mask_darkens_the_ground_behind_the_red_box() {
    scene::assert_the_red_box_shades_the_yard(&render().unwrap());
}
