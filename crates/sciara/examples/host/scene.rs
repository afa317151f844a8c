//! What the examples draw: coloured boxes, a sun and a camera. Y is up, and lengths are in metres.

use glam::camera::rh::{proj::directx::perspective_infinite_reverse, view::look_at_mat4};
use glam::{BVec3, Mat4, Vec3};

/// A row is a multiple of 256 bytes, as a copy from a texture needs.
pub const SIZE: [u32; 2] = if cfg!(test) { [320, 180] } else { [960, 540] };
pub const EYE: Vec3 = Vec3::new(-5.0, 7.0, 13.0);
pub const TOWARDS_SUN: Vec3 = Vec3::new(-1.0, 0.8, -0.3);

/// A box's low corner, high corner and colour.
pub type Block = [[f32; 3]; 3];

/// The ground, and four boxes over it.
pub const YARD: &[Block] = &[
    [[-9.0, -0.5, -6.0], [9.0, 0.0, 6.0], [0.7, 0.7, 0.7]],
    [[-4.0, 0.0, -1.0], [-2.0, 2.0, 1.0], [0.8, 0.2, 0.1]],
    [[-2.0, 0.0, -4.0], [-1.0, 5.0, -3.0], [0.1, 0.3, 0.8]],
    [[2.0, 1.5, 0.0], [4.0, 1.7, 2.0], [0.9, 0.6, 0.1]],
    [[-5.0, 0.0, 2.5], [-4.9, 5.0, 2.6], [0.2, 0.2, 0.2]],
];

/// The positions, colours and indices of some boxes.
pub fn geometry(blocks: &[Block]) -> (Vec<[f32; 3]>, Vec<[f32; 3]>, Vec<u32>) {
    const FACES: [[u32; 4]; 6] =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let (mut positions, mut colors, mut indices) = (Vec::new(), Vec::new(), Vec::new());
    for &[low, high, color] in blocks {
        let first = positions.len() as u32;
        for corner in 0..8 {
            let is_high = BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
            positions.push(Vec3::select(is_high, high.into(), low.into()).into());
            colors.push(color);
        }
        for [a, b, c, d] in FACES {
            indices.extend([a, b, c, a, c, d].map(|corner| first + corner));
        }
    }
    (positions, colors, indices)
}

pub fn view_from_world() -> Mat4 {
    look_at_mat4(EYE, Vec3::Y, Vec3::Y)
}

/// Its depth is reversed: 1 at the near plane, and 0 at infinity.
pub fn clip_from_view() -> Mat4 {
    perspective_infinite_reverse(0.7, SIZE[0] as f32 / SIZE[1] as f32, 0.5)
}

/// How red a picture is at the pixel that a point falls on.
#[cfg(test)]
pub fn red_at(picture: &image::RgbaImage, point: [f32; 3]) -> u8 {
    let clip = (clip_from_view() * view_from_world()).project_point3(point.into());
    let [across, down] = [1.0 + clip.x, 1.0 - clip.y].map(|twice| twice / 2.0);
    picture[((across * SIZE[0] as f32) as u32, (down * SIZE[1] as f32) as u32)][0]
}

#[cfg(test)]
pub fn assert_the_red_box_shades_the_yard(picture: &image::RgbaImage) {
    // From the first point, the sun's ray meets the box at (−2, 1.2, 0.55).
    let [behind, beside] = [1.0, 2.8].map(|z| red_at(picture, [-0.5, 0.0, z]));
    assert!(behind < 90 && beside > 180, "{behind} behind, {beside} beside");
}
