//! The clock time from a change of preset until the GPU has drawn the next frame of `city` at 1080p:
//! the first time, when shaders are compiled, and when the preset comes round again.

use std::time::Instant;

use sciara::Settings;
use sciara_render::{Error, Gpu, Renderer, Shot, Show};
use sciara_scene::{Sun, builtin};

fn main() -> Result<(), Error> {
    let scene = builtin::city(3);
    let shot = Shot::new(&scene, scene.cameras[0], Sun::default(), [1920, 1080]);
    let mut renderer = Renderer::new(&Gpu::new()?, &scene, Settings::default())?;
    let mut switch = |name: &&str| -> Result<f64, Error> {
        let start = Instant::now();
        renderer.shadows.set_settings(Settings::preset(name)?)?;
        renderer.frame(&shot, Show::Color)?;
        Ok(start.elapsed().as_secs_f64() * 1e3)
    };
    let first = Settings::PRESETS.iter().map(&mut switch).collect::<Result<Vec<_>, _>>()?;
    for (name, first) in Settings::PRESETS.iter().zip(first) {
        println!("{name:<10} first {first:6.0} ms, again {:6.0} ms", switch(name)?);
    }
    Ok(())
}
