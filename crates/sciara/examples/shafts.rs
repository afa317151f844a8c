//! Light shafts in a dusty hall: the shader asks for shadows in mid-air, along each pixel's ray.
//!
//!     cargo run --release -p sciara --example shafts -- shafts.png
//!
//! The calls are those of `forward.rs`. What is new is marked `SCIARA` in `shafts.wgsl`.

mod host;
mod sunlit;

use host::scene::Block;
use host::{Covers, Host, Result};
use image::RgbaImage;
use sunlit::Sunlit;

const STONE: [f32; 3] = [0.3, 0.25, 0.2];

/// A floor, a roof and three walls around the camera, and a fourth wall with three windows.
const HALL: &[Block] = &[
    [[-8.0, -1.0, -9.0], [10.0, 0.0, 16.0], [0.6, 0.55, 0.5]],
    [[-8.0, 10.0, -9.0], [10.0, 11.0, 16.0], STONE],
    [[-8.0, 0.0, -9.0], [10.0, 10.0, -8.0], STONE],
    [[-8.0, 0.0, 15.0], [10.0, 10.0, 16.0], STONE],
    [[9.0, 0.0, -8.0], [10.0, 10.0, 15.0], STONE],
    // Under the windows, over them, and beside them.
    [[-7.3, 0.0, -8.0], [-7.0, 4.5, 15.0], STONE],
    [[-7.3, 6.0, -8.0], [-7.0, 10.0, 15.0], STONE],
    [[-7.3, 4.5, -8.0], [-7.0, 6.0, -7.0], STONE],
    [[-7.3, 4.5, -5.5], [-7.0, 6.0, -2.0], STONE],
    [[-7.3, 4.5, -0.5], [-7.0, 6.0, 3.0], STONE],
    [[-7.3, 4.5, 4.5], [-7.0, 6.0, 15.0], STONE],
];

fn main() -> Result<()> {
    host::save(&render()?, "shafts.png")
}

fn render() -> Result<RgbaImage> {
    let host = Host::new(HALL)?;
    let mut sunlit = Sunlit::new(&host)?;
    let wgsl = sunlit.joined(include_str!("shafts.wgsl"), &sunlit.shadows.wgsl(1));
    let layouts = [sunlit.shadows.bind_group_layout()];
    let forward = host.pass(Covers::SceneAgain, &wgsl, &layouts, &[&host.color]);

    let mut encoder = host.device.create_command_encoder(&Default::default());
    host.depth_prepass().draw(&mut encoder, &[]);
    sunlit.render(&host, &mut encoder)?;
    forward.draw(&mut encoder, &[sunlit.shadows.bind_group(sunlit.view)?]);
    host.finish(encoder)
}

#[test]
fn the_air_glows_along_a_windows_beam_and_not_under_it() {
    use host::scene::{TOWARDS_SUN, red_at};

    let picture = render().unwrap();
    // The nearest window's, which no other beam passes in front of.
    let in_beam = glam::Vec3::new(-7.15, 5.25, 3.75) - 4.0 * TOWARDS_SUN;
    // Behind both is floor that no sun reaches.
    let [along, under] =
        [0.0, 2.0].map(|drop| red_at(&picture, (in_beam - drop * glam::Vec3::Y).into()));
    assert!(along > 120 && under < 85, "{along} along, {under} under");
}
