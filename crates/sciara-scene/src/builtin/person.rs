//! A skinned person of about 3,000 triangles, on the walker's skeleton.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::Vec3;

use super::kit::pick;
use crate::animation::walker::*;
use crate::{Influence, Mesh, Shapes};

const SKINS: [u32; 4] = [0xf0c8a4, 0xd49c6c, 0x9c6644, 0x604030];
const HAIR: [u32; 4] = [0x20180f, 0x5a3a1e, 0xb89050, 0x9a9a98];
const SHIRTS: [u32; 7] = [0xc0392b, 0x2e6fb0, 0xe8e4da, 0xe0a52e, 0x3f8a5c, 0x7a4f9a, 0x30343a];
const TROUSERS: [u32; 4] = [0x2c3a58, 0x26262a, 0xa8946c, 0x5a5f66];
/// A joint's pull fades over this height each way.
const BLEND_METERS: f32 = 0.06;

/// A height, and the half width and half depth there.
type Ring = [f32; 3];
const TORSO: [Ring; 7] = [
    [0.84, 0.0, 0.0],
    [0.88, 0.17, 0.1],
    [1.08, 0.145, 0.1],
    [1.3, 0.175, 0.12],
    [1.43, 0.2, 0.09],
    [1.48, 0.06, 0.055],
    [1.5, 0.0, 0.0],
];
const LEG: [Ring; 5] = [
    [0.06, 0.042, 0.046],
    [0.36, 0.06, 0.066],
    [0.5, 0.056, 0.06],
    [0.8, 0.084, 0.09],
    [0.98, 0.06, 0.07],
];
const ARM: [Ring; 4] =
    [[0.86, 0.028, 0.03], [1.12, 0.042, 0.044], [1.4, 0.052, 0.056], [1.46, 0.0, 0.0]];

pub fn person(random: &mut Rng) -> Mesh {
    let [skin, hair, shirt, trousers] =
        [&SKINS[..], &HAIR, &SHIRTS, &TROUSERS].map(|colors| *pick(random, colors));
    let mut body = Body::default();
    tube(body.shapes.color(shirt), 0.0, &TORSO, [20, 4]);
    body.shapes.color(skin).rod([[0.0, 1.45, 0.0], [0.0, 1.58, 0.01]], [0.048; 2], 10);
    body.shapes.ball([0.0, 1.64, 0.015], [0.082, 0.11, 0.095], 18);
    body.shapes.color(hair).ball([0.0, 1.67, -0.008], [0.09, 0.095, 0.1], 14);
    body.bind(&[(HEAD, NECK_Y), (CHEST, WAIST_Y), (HIPS, f32::MIN)]);
    for (side, (leg, arm)) in [-1.0, 1.0].into_iter().zip(LEGS.into_iter().zip(ARMS)) {
        let [hip, knee, ankle] = LEG_YS;
        tube(body.shapes.color(trousers), side * LEG_X, &LEG, [12, 3]);
        body.shapes.color(0x24201c).ball([side * LEG_X, 0.04, 0.05], [0.05, 0.045, 0.13], 10);
        body.bind(&[(HIPS, hip), (leg, knee), (leg + 1, ankle + 0.04), (leg + 2, f32::MIN)]);

        let [_, elbow, wrist] = ARM_YS;
        tube(body.shapes.color(shirt), side * ARM_X, &ARM, [10, 3]);
        body.shapes.color(skin).ball([side * ARM_X, 0.8, 0.0], [0.025, 0.085, 0.042], 10);
        body.bind(&[(arm, elbow), (arm + 1, wrist), (arm + 2, f32::MIN)]);
    }
    Mesh { skin: vec![body.influences], ..body.shapes.finish() }
}

#[derive(Default)]
struct Body {
    shapes: Shapes,
    influences: Vec<Influence>,
}

impl Body {
    /// Gives the new vertices to up to four joints, from the top down, each with the height at which
    /// the next takes over.
    fn bind(&mut self, chain: &[(u16, f32)]) {
        for &[_, y, _] in &self.shapes.positions()[self.influences.len()..] {
            let (mut influence, mut left) = (Influence::default(), 1.0);
            for (slot, &(joint, down_to)) in chain.iter().enumerate() {
                let weight = left * (0.5 + (y - down_to) / (2.0 * BLEND_METERS)).clamp(0.0, 1.0);
                (influence.joints[slot], influence.weights[slot]) = (joint, weight);
                left -= weight;
            }
            self.influences.push(influence);
        }
    }
}

/// An upright tube through `rings`, with `steps` rows of faces from each to the next.
fn tube(shapes: &mut Shapes, x: f32, rings: &[Ring], [sides, steps]: [u32; 2]) {
    let spans = rings.len() as u32 - 1;
    shapes.surface([sides, spans * steps], |side, row| {
        let span = (row / steps).min(spans - 1);
        let [low, high] = [span, span + 1].map(|ring| Vec3::from(rings[ring as usize]));
        let [y, width, depth] = low.lerp(high, (row - span * steps) as f32 / steps as f32).into();
        let (sin, cos) = (TAU * (side % sides) as f32 / sides as f32).sin_cos();
        let [rise, widening, _] = (high - low).into();
        let normal = Vec3::new(sin * rise, -widening, cos * rise).normalize();
        (Vec3::new(x + sin * width, y, cos * depth), normal)
    });
}
