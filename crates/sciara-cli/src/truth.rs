//! Ray-traced visibility, and pictures of it.

use image::{Rgb, RgbImage};
use sciara_render::Shot;
use sciara_scene::Scene;
use sciara_truth::{Pixel, Tracer, Truth};

use crate::output;

pub fn trace(scene: &Scene, shot: &Shot, rays: u32) -> Truth {
    let bar = output::slow_progress("ray tracing", 2 * shot.size[1]);
    let truth =
        Tracer::new(scene).picture(&shot.camera, shot.shown(), shot.size, rays, || bar.inc(1));
    if truth.pixels.iter().all(|pixel| pixel.judged().is_none()) {
        eprintln!(
            "warning: no pixel sees a surface that the light reaches and that faces it, so the error means nothing; change the light or the camera"
        );
    }
    truth
}

/// As `--show visibility` would have it. A surface that is not judged is black.
pub fn visibility(truth: &Truth) -> Vec<f32> {
    let shown = |&pixel: &Pixel| pixel.judged().unwrap_or(f32::from(pixel == Pixel::Background));
    truth.pixels.iter().map(shown).collect()
}

/// Red is too lit and blue too dark, in full at an error of 0.25, over the truth in pale grey.
/// What is not judged is dark.
pub fn error_picture(truth: &Truth, visibility: &[f32]) -> RgbImage {
    let [width, height] = truth.size;
    RgbImage::from_fn(width, height, |x, y| {
        let at = (y * width + x) as usize;
        let Some(right) = truth.pixels[at].judged() else { return Rgb([70; 3]) };
        let excess = visibility[at] - right;
        let tint = if excess > 0.0 { [230.0, 20.0, 20.0] } else { [20.0, 60.0, 230.0] };
        let (grey, share) = (190.0 + 65.0 * right, (4.0 * excess.abs()).min(1.0));
        Rgb(tint.map(|channel: f32| (grey + (channel - grey) * share) as u8))
    })
}
