//! Whether a cutout surface is there at a point.

use glam::{Vec2, Vec3};
use image::RgbaImage;
use sciara_scene::{Mesh, Wrap};

/// Whether the point with these barycentric `weights` among `corners` stops a ray.
pub fn is_solid(mesh: &Mesh, images: &[RgbaImage], corners: [usize; 3], weights: Vec3) -> bool {
    let Some(cutoff) = mesh.material.alpha.cutoff() else { return true };
    let blend = |value: &dyn Fn(usize) -> f32| Vec3::from(corners.map(value)).dot(weights);
    let mut alpha = mesh.material.base_color[3];
    if !mesh.colors.is_empty() {
        alpha *= blend(&|corner| mesh.colors[corner][3]);
    }
    if let Some(texture) = mesh.material.base_color_texture {
        let uv =
            [0, 1].map(|axis| blend(&|corner| mesh.uvs.get(corner).map_or(0.0, |uv| uv[axis])));
        alpha *= bilinear(&images[texture.image], texture.wrap, uv.into());
    }
    alpha >= cutoff
}

fn bilinear(image: &RgbaImage, wrap: [Wrap; 2], uv: Vec2) -> f32 {
    let at = uv * Vec2::new(image.width() as f32, image.height() as f32) - 0.5;
    let (low, along) = (at.floor().as_ivec2(), at - at.floor());
    let texel = |right: i64, down: i64| {
        let x = wrapped(i64::from(low.x) + right, image.width(), wrap[0]);
        let y = wrapped(i64::from(low.y) + down, image.height(), wrap[1]);
        f32::from(image[(x, y)][3]) / 255.0
    };
    let row = |down| texel(0, down) + (texel(1, down) - texel(0, down)) * along.x;
    row(0) + (row(1) - row(0)) * along.y
}

fn wrapped(index: i64, size: u32, wrap: Wrap) -> u32 {
    let size = i64::from(size);
    let inside = match wrap {
        Wrap::Repeat => index.rem_euclid(size),
        Wrap::Clamp => index.clamp(0, size - 1),
        Wrap::Mirror => index.rem_euclid(2 * size).min((-1 - index).rem_euclid(2 * size)),
    };
    inside as u32
}
