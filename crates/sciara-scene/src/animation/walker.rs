//! A person's skeleton, and a walk up and down a street. A person faces +Z, with feet at y = 0.

use std::f64::consts::{PI, TAU};

use glam::{Affine3A, DMat4, DVec3, Quat, Vec3};

pub const HIPS: u16 = 0;
pub const CHEST: u16 = 1;
pub const HEAD: u16 = 2;
/// The first of three joints each, from the top down; on the −X side, then on the +X side.
pub const LEGS: [u16; 2] = [3, 6];
pub const ARMS: [u16; 2] = [9, 12];

/// The heights at which joints turn, in metres.
pub const WAIST_Y: f32 = 1.08;
pub const NECK_Y: f32 = 1.5;
pub const LEG_YS: [f32; 3] = [0.92, 0.5, 0.09];
pub const ARM_YS: [f32; 3] = [1.41, 1.12, 0.87];
/// From the middle to each limb.
pub const LEG_X: f32 = 0.09;
pub const ARM_X: f32 = 0.215;

/// Two steps.
const STRIDE_METERS: f64 = 1.4;
/// Of the turn at each end of a beat.
const TURN_RADIUS: f64 = 0.35;

/// Walks along +Z, turns, and walks back.
#[derive(Clone, Debug)]
pub struct Walker {
    /// An index into the scene's poses.
    pub pose: usize,
    pub world_from_beat: DMat4,
    pub beat_meters: f64,
    pub meters_per_second: f64,
    /// How far it has walked at time 0.
    pub start_meters: f64,
}

impl Walker {
    /// `world_from_mesh`, and the joints.
    pub fn at(&self, seconds: f64) -> (DMat4, Vec<Affine3A>) {
        let walked = self.start_meters + self.meters_per_second * seconds;
        let leg = self.beat_meters + PI * TURN_RADIUS;
        let (back, along) = (walked.div_euclid(leg).rem_euclid(2.0), walked.rem_euclid(leg));
        let straight = along.min(self.beat_meters);
        let beat_from_mesh = DMat4::from_rotation_y(PI * back)
            * DMat4::from_translation(DVec3::Z * (straight - self.beat_meters / 2.0))
            * DMat4::from_rotation_y((along - straight) / TURN_RADIUS)
            * DMat4::from_translation(DVec3::NEG_X * TURN_RADIUS);
        let phase = (TAU * (walked / STRIDE_METERS).fract()) as f32;
        (self.world_from_beat * beat_from_mesh, gait(phase))
    }
}

fn gait(phase: f32) -> Vec<Affine3A> {
    let about = |x: f32, y: f32, turn: Quat| {
        let pivot = Vec3::new(x, y, 0.0);
        Affine3A::from_rotation_translation(turn, pivot - turn * pivot)
    };
    // The hips sink as the legs part.
    let hips = Affine3A::from_translation(Vec3::Y * -0.045 * phase.sin().powi(2))
        * about(0.0, LEG_YS[0], Quat::from_rotation_y(0.08 * phase.sin()));
    let chest = hips * about(0.0, WAIST_Y, Quat::from_rotation_y(-0.2 * phase.sin()));
    let head = chest * about(0.0, NECK_Y, Quat::from_rotation_y(0.12 * phase.sin()));
    let mut joints = vec![hips, chest, head];
    let mut limb = |mut parent: Affine3A, x: f32, heights: [f32; 3], backwards: [f32; 3]| {
        for (y, radians) in heights.into_iter().zip(backwards) {
            parent *= about(x, y, Quat::from_rotation_x(radians));
            joints.push(parent);
        }
    };
    let sides = [-1.0, 1.0].map(|side: f32| (side, side * phase.sin(), side * phase.cos()));
    for (side, behind, going_back) in sides {
        let knee = 0.08 + 0.9 * (-going_back).max(0.0).powi(2);
        limb(hips, side * LEG_X, LEG_YS, [0.4 * behind - knee / 2.5, knee, -0.2 * behind]);
    }
    for (side, behind, _) in sides {
        limb(chest, side * ARM_X, ARM_YS, [-0.4 * behind, -0.35 - 0.2 * behind, -0.1]);
    }
    joints
}
