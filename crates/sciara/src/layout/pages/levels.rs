//! One sun's levels: which there are, where they lie, and when their pages become useless.
//!
//! A level's texels are a power of two wide and fixed in the world, so moving the camera keeps them.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::volume::{Volume, volumes};
use super::{FINER_LEVELS, GpuLevelPlan, WIDEST_PENUMBRA};
use crate::Light;
use crate::casters::Bounds;
use crate::layout::anchor::Anchor;
use crate::layout::basis::rolled_basis;
use crate::layout::frame::{GpuSun, LEVELS_PER_SUN, PAGE_TEXELS, WINDOW_PAGES};
use crate::layout::outlook::Outlook;
use crate::layout::turning::{Course, Heading, allowed_lag};

/// Levels above the top one. On the last, the casters are a texel or two across, and a penumbra
/// too wide for it is nearly all light.
const FAR_LEVELS: i32 = 6;

/// What one sun's levels remember between frames.
#[derive(Default)]
pub struct Levels {
    course: Course,
    /// By the exponent of the level's texel size.
    anchors: BTreeMap<i32, (Heading, Anchor)>,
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
        let light_from_local = rolled_basis(light.towards());
        let casters = outlook.casters.mapped(&light_from_local, DVec3::ZERO);
        let exponents = exponents(outlook, &casters, light.spread());
        let (first_exponent, top_exponent) = (*exponents.start(), *exponents.end());
        let mut volumes = volumes(outlook, &light_from_local, &exponents);
        volumes.extend([Volume::AllCasters; FAR_LEVELS as usize]);
        let exponents = first_exponent..=top_exponent + FAR_LEVELS;
        self.anchors.retain(|exponent, _| exponents.contains(exponent));

        for ((exponent, volume), plan) in exponents.zip(volumes).zip(plans) {
            let texel = 2f64.powi(exponent);
            let new = (Heading::new(&self.course, exponent), Anchor::default());
            let (heading, anchor) = self.anchors.entry(exponent).or_insert(new);
            let before = heading.towards;
            let longest_gap = (casters.max.z + outlook.reach_of(texel)).max(texel);
            let lag = allowed_lag(2.0 * light.spread(), texel, longest_gap);
            heading.follow(&self.course, lag);
            if heading.towards != before {
                *anchor = Anchor::default();
            }
            *plan = plan_level(anchor, heading.towards, texel, volume, outlook, epochs);
        }
        let (exit, exit_per_unit) = exits(&outlook.casters, light);
        let top_level = first_level as i32 + top_exponent - first_exponent;
        GpuSun {
            exit: exit.as_vec3(),
            exit_per_unit: exit_per_unit.as_vec3(),
            first_exponent,
            top_level,
            ..GpuSun::new(light, outlook, first_level as i32..top_level + FAR_LEVELS + 1)
        }
    }
}

fn plan_level(
    anchor: &mut Anchor,
    towards: DVec3,
    texel: f64,
    volume: Volume,
    outlook: &Outlook,
    epochs: &mut u32,
) -> GpuLevelPlan {
    let light_from_local = rolled_basis(towards);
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
    anchor.settle(texel, origin.z + casters.min.z.max(-reach), epochs);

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
