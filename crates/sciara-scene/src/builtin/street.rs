//! What stands in a street. Each model runs along X, with the road towards +Z.

use glam::{Affine3A, Vec3};

use super::kit::Parts;
use crate::Shapes;

const IRON: u32 = 0x2e3338;

/// A metre-high railing whose foot runs between two points.
pub fn railing(shapes: &mut Shapes, [from, to]: [Vec3; 2]) {
    shapes.color(IRON);
    for height in [0.12, 1.0] {
        shapes.rod([from + Vec3::Y * height, to + Vec3::Y * height], [0.022; 2], 4);
    }
    let bars = (from.distance(to) / 0.15).round();
    for bar in 0..=bars as u32 {
        let foot = from.lerp(to, bar as f32 / bars);
        shapes.rod([foot, foot + Vec3::Y], [0.013; 2], 3);
    }
}

/// Three metres of railing, with a post at its start.
pub fn fence() -> Parts {
    let mut parts = Parts::new();
    railing(&mut parts.matte, [Vec3::ZERO, Vec3::X * 3.0]);
    parts.matte.rod([Vec3::ZERO, Vec3::Y * 1.15], [0.04; 2], 6).ball([0.0, 1.2, 0.0], [0.06; 3], 8);
    parts
}

/// A wooden pole, and wires that sag to the next one, `span` further on.
pub fn pole(span: f32) -> Parts {
    let mut parts = Parts::new();
    let matte = parts.matte.color(0x7a6148).rod([Vec3::ZERO, Vec3::Y * 9.2], [0.15, 0.1], 10);
    for (y, reach) in [(8.7, 1.0), (7.8, 0.7)] {
        matte.color(0x7a6148).block([-0.05, y - 0.1, -reach - 0.1], [0.05, y, reach + 0.1]);
        for z in [-reach, reach] {
            matte
                .color(0xd9dde0)
                .rod([[0.0, y, z], [0.0, y + 0.16, z]], [0.05, 0.03], 6)
                .color(IRON);
            let wire = |step: u32| {
                let along = step as f32 / 12.0;
                [along * span, y + 0.16 - 3.2 * along * (1.0 - along), z]
            };
            for step in 0..12 {
                matte.rod([wire(step), wire(step + 1)], [0.016; 2], 4);
            }
        }
    }
    parts
}

/// The middle of a lamp post's bulb.
pub const BULB: [f32; 3] = [0.0, 4.9, 1.39];

pub fn lamp_post() -> Parts {
    let mut parts = Parts::new();
    let iron = parts.matte.color(IRON).rod([Vec3::ZERO, Vec3::Y * 0.9], [0.12, 0.08], 10);
    iron.rod([Vec3::Y * 0.9, Vec3::Y * 5.0], [0.06, 0.04], 8);
    let arm = |step: u32| {
        let (sin, cos) = (step as f32 * 0.42).sin_cos();
        [0.0, 5.0 + 0.7 * sin, 0.7 - 0.7 * cos]
    };
    for step in 0..7 {
        iron.rod([arm(step), arm(step + 1)], [0.035; 2], 6);
    }
    iron.rod([[0.0, 4.95, 1.39], [0.0, 5.18, 1.39]], [0.3, 0.05], 12);
    parts.glossy.color(0xfff3d6).ball(BULB, [0.16; 3], 10);
    parts
}

pub fn bench() -> Parts {
    let mut parts = Parts::new();
    let matte = parts.matte.color(0xa8763f);
    for step in [0.0, 0.13, 0.26] {
        matte.block([-0.9, 0.43, step], [0.9, 0.46, step + 0.09]);
        matte.block([-0.9, 0.55 + step, -0.08], [0.9, 0.64 + step, -0.05]);
    }
    for x in [-0.75, 0.7] {
        matte.color(IRON).block([x, 0.0, -0.13], [x + 0.05, 0.9, -0.08]);
        matte.block([x, 0.0, 0.28], [x + 0.05, 0.43, 0.33]);
        matte.block([x, 0.38, -0.08], [x + 0.05, 0.43, 0.28]);
    }
    parts
}

/// A saloon that faces +X.
pub fn car(paint: u32) -> Parts {
    let mut parts = Parts::new();
    let glossy = parts.glossy.color(paint);
    let body = [
        [-2.0, 0.28],
        [2.0, 0.28],
        [2.1, 0.5],
        [2.02, 0.76],
        [0.95, 0.92],
        [-1.9, 0.94],
        [-2.08, 0.6],
    ];
    glossy.prism(&body, -0.85, 0.85);
    glossy.prism(&[[-1.12, 1.38], [0.36, 1.38], [0.22, 1.45], [-1.0, 1.45]], -0.76, 0.76);
    glossy.color(0x27323c).prism(
        &[[-1.65, 0.9], [1.0, 0.9], [0.32, 1.38], [-1.08, 1.38]],
        -0.73,
        0.73,
    );
    for z in [-1.0f32, 1.0] {
        glossy.frame(Affine3A::from_translation(Vec3::Z * z * 0.73)).color(paint);
        for (foot, head) in [(0.98, 0.3), (-0.3, -0.35), (-1.62, -1.06)] {
            glossy.rod([[foot, 0.9, 0.0], [head, 1.4, 0.0]], [0.045; 2], 6);
        }
        glossy.ball([0.8, 1.0, z * 0.2], [0.05, 0.06, 0.1], 8);
        glossy.color(0xf4f1e4).ball([2.02, 0.64, -z * 0.13], [0.08, 0.08, 0.17], 8);
        glossy.color(0xa31d1d).ball([-1.98, 0.74, -z * 0.13], [0.07, 0.07, 0.17], 8);
        glossy.frame(Affine3A::IDENTITY).color(0xb9bdc2);
        for x in [-1.25, 1.3] {
            glossy.rod([[x, 0.33, z * 0.87], [x, 0.33, z * 0.9]], [0.21, 0.17], 12);
            let axle = [[x, 0.33, z * 0.64], [x, 0.33, z * 0.88]];
            parts.matte.color(0x232426).rod(axle, [0.33; 2], 20);
        }
    }
    parts
}
