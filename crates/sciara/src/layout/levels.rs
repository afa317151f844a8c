//! One sun's levels: which there are, where they lie, and when their pages become useless.
//!
//! A level's texels are a power of two wide and fixed in the world, so moving the camera keeps them.

use std::collections::BTreeMap;

use bytemuck::Zeroable;
use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};

use super::frame::{
    FINER_LEVELS, GpuLevelPlan, GpuSun, LEVELS_PER_SUN, PAGE_TEXELS, WIDEST_PENUMBRA, WINDOW_PAGES,
};
use super::outlook::Outlook;
use super::turning::{Course, Heading, allowed_lag};
use super::volume::{Volume, volumes};
use crate::Light;
use crate::casters::Bounds;

/// How far a floor is put below what it must hold, in texels. It stays until that is used up or
/// has doubled, which leaves an f32 height good to 1/64 of a texel.
const FLOOR_SLACK: f64 = 65536.0;
/// Levels above the top one. On the last, the casters are a texel or two across, and a penumbra
/// too wide for it is nearly all light.
const FAR_LEVELS: i32 = 6;

/// Where a level is seen and measured from. Its pages are good for as long as its epoch stands.
#[derive(Clone, Copy)]
struct Anchor {
    heading: Heading,
    floor: f64,
    epoch: u32,
}

impl Anchor {
    /// Starts a new epoch if the level has `turned`, or if its floor no longer suits the `lowest`
    /// height that matters. `epochs` counts those given out.
    fn settle(&mut self, turned: bool, texel: f64, lowest: f64, epochs: &mut u32) {
        let slack = FLOOR_SLACK * texel;
        if turned || !(slack / 64.0..2.0 * slack).contains(&(lowest - self.floor)) {
            *epochs = epochs.checked_add(1).unwrap_or(1);
            (self.floor, self.epoch) = (lowest - slack, *epochs);
        }
    }
}

/// What one sun's levels remember between frames.
#[derive(Default)]
pub struct Levels {
    course: Course,
    /// By the exponent of the level's texel size.
    anchors: BTreeMap<i32, Anchor>,
}

impl Levels {
    /// Fills `plans`, which are the levels from `first_level` on.
    pub fn plan(
        &mut self,
        light: &Light,
        outlook: &Outlook,
        first_level: usize,
        plans: &mut [GpuLevelPlan],
        epochs: &mut u32,
    ) -> GpuSun {
        self.course.advance(light.towards());
        let light_from_local = light_basis(light.towards());
        let casters = outlook.casters.mapped(&light_from_local, DVec3::ZERO);
        let exponents = exponents(outlook, &casters, light.spread());
        let (first_exponent, top_exponent) = (*exponents.start(), *exponents.end());
        let mut volumes = volumes(outlook, &light_from_local, &exponents);
        volumes.extend([Volume::AllCasters; FAR_LEVELS as usize]);
        let exponents = first_exponent..=top_exponent + FAR_LEVELS;
        self.anchors.retain(|exponent, _| exponents.contains(exponent));

        for ((exponent, volume), plan) in exponents.zip(volumes).zip(plans) {
            let texel = 2f64.powi(exponent);
            let heading = Heading::new(&self.course, exponent);
            let new = Anchor { heading, floor: f64::NAN, epoch: 0 };
            let anchor = self.anchors.entry(exponent).or_insert(new);
            let before = anchor.heading.towards;
            let longest_gap = (casters.max.z + outlook.reach_of(texel)).max(texel);
            let lag = allowed_lag(2.0 * light.spread(), texel, longest_gap);
            anchor.heading.follow(&self.course, lag);
            *plan = plan_level(
                anchor,
                anchor.heading.towards != before,
                texel,
                volume,
                outlook,
                epochs,
            );
        }
        let (exit, exit_per_unit) = exits(&outlook.casters, light);
        let top_level = first_level as i32 + top_exponent - first_exponent;
        GpuSun {
            towards: light.towards().as_vec3(),
            spread: light.spread() as f32,
            top: casters.max.z as f32,
            exit: exit.as_vec3(),
            exit_per_unit: exit_per_unit.as_vec3(),
            first_exponent,
            first_level: first_level as i32,
            top_level,
            end_level: top_level + FAR_LEVELS + 1,
            ..GpuSun::zeroed()
        }
    }
}

fn plan_level(
    anchor: &mut Anchor,
    turned: bool,
    texel: f64,
    volume: Volume,
    outlook: &Outlook,
    epochs: &mut u32,
) -> GpuLevelPlan {
    let light_from_local = light_basis(anchor.heading.towards);
    let origin = light_from_local * outlook.origin;
    let casters = outlook.casters.mapped(&light_from_local, DVec3::ZERO);
    let (reach, centre, focus_step) = match volume {
        Volume::AllCasters => (f64::INFINITY, casters.centre(), DVec3::ZERO),
        _ => (
            outlook.distance_served_by(texel * 2f64.powi(FINER_LEVELS)),
            DVec3::ZERO,
            light_from_local * outlook.frustum.axis(),
        ),
    };
    anchor.settle(turned, texel, origin.z + casters.min.z.max(-reach), epochs);

    let base_page = (origin.xy() / texel / f64::from(PAGE_TEXELS)).floor();
    let offset = (origin.xy() / texel - base_page * f64::from(PAGE_TEXELS))
        .extend((origin.z - anchor.floor) / texel);
    let in_level = |light: DVec3| (light / texel + offset).as_vec3();
    let row = |row| (light_from_local.row(row) / texel).extend(offset[row]).as_vec4().into();
    let covered = volume.in_light_space(outlook, &light_from_local, texel);
    GpuLevelPlan {
        level_from_local: [0, 1, 2].map(row),
        centre: in_level(centre),
        epoch: anchor.epoch,
        focus_step: (focus_step / texel).as_vec3(),
        depth_served: outlook.depth_served_by(texel).min(1e30) as f32,
        // Only differences between pages matter, so the count may wrap.
        base_page: base_page.as_i64vec2().as_ivec2(),
        focus_range: focus_range(outlook, texel).as_vec2(),
        volume: covered.map_or([1.0, 1.0, 0.0, 0.0], |covered| {
            let [low, high] = [covered.min, covered.max].map(in_level);
            [low.x, low.y, high.x, high.y]
        }),
    }
}

/// A rotation whose z is `towards`.
fn light_basis(towards: DVec3) -> DMat3 {
    /// Upright and level edges would run along rows of texels, where a whole edge is wrong by the
    /// same half texel and a thin one can vanish. At a slant the errors cancel.
    const ROLL_RADIANS: f64 = 0.4;
    let up = if towards.y.abs() < 0.99 { DVec3::Y } else { DVec3::X };
    let right = up.cross(towards).normalize();
    let upright = DMat3::from_cols(right, towards.cross(right), towards).transpose();
    DMat3::from_rotation_z(ROLL_RADIANS) * upright
}

/// From texels that suit the nearest pixel, to ones with which a page spans all `casters`.
fn exponents(outlook: &Outlook, casters: &Bounds, spread: f64) -> std::ops::RangeInclusive<i32> {
    let size = casters.size();
    let widest =
        (size.xy().max_element() / f64::from(PAGE_TEXELS)).max(size.z * spread / WIDEST_PENUMBRA);
    let nearest = outlook.depth_range()[0];
    let first = exponent_above(outlook.texel_at(nearest)) - FINER_LEVELS;
    let top = exponent_above(widest).max(first);
    first.max(top + FAR_LEVELS + 1 - LEVELS_PER_SUN as i32)..=top
}

/// The least n for which 2^n is above `size`, kept to where f32 arithmetic is safe.
pub fn exponent_above(size: f64) -> i32 {
    size.log2().floor().clamp(-60.0, 80.0) as i32 + 1
}

/// The depths on which a level's window may centre and still hold the pixels that match it.
fn focus_range(outlook: &Outlook, texel: f64) -> DVec2 {
    let served = outlook.depth_served_by(texel);
    if served.is_infinite() {
        return DVec2::new(f32::MIN.into(), f32::MAX.into());
    }
    let window = f64::from(WINDOW_PAGES * PAGE_TEXELS) * texel;
    DVec2::new((0.25 * window).min(0.5 * served), (0.375 * window).max(0.75 * served))
}

/// `exit` and `exit_per_unit` of `SciaraSun`. An axis along which some ray to the sun's disc makes
/// no headway gives no bound.
fn exits(casters: &Bounds, light: &Light) -> (DVec3, DVec3) {
    let towards = light.towards();
    let least_speed = towards.abs() - light.spread();
    let bounds = least_speed.cmpgt(DVec3::splat(1e-6));
    let per_unit = DVec3::select(bounds, towards.signum() / least_speed, DVec3::ZERO);
    let far_side = DVec3::select(towards.cmpgt(DVec3::ZERO), casters.max, casters.min);
    (DVec3::select(bounds, far_side * per_unit, DVec3::splat(1e30)), per_unit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_basis_is_a_rotation_for_any_sun() {
        for towards in [DVec3::Y, DVec3::NEG_Y, DVec3::X, DVec3::new(-0.0, 0.6, 0.8)] {
            let basis = light_basis(towards);
            assert!((basis * towards).abs_diff_eq(DVec3::Z, 1e-12));
            assert!((basis * basis.transpose()).abs_diff_eq(DMat3::IDENTITY, 1e-12));
        }
    }

    #[test]
    fn an_anchor_stays_until_its_slack_is_spent() {
        let heading = Heading::new(&Course::default(), 0);
        let (mut anchor, mut epochs) = (Anchor { heading, floor: f64::NAN, epoch: 0 }, 0);
        let epochs = [0.0, 0.9, -0.9, -1.0].map(|share| {
            anchor.settle(false, 1.0, share * FLOOR_SLACK, &mut epochs);
            anchor.epoch
        });
        assert!(epochs == [1, 1, 1, 2] && anchor.floor < -FLOOR_SLACK);
    }
}
