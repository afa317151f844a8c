//! How far cascades reach, and where the view is cut (Zhang et al. 2006).

use glam::DVec3;

use super::placement::power_of_two_below;
use crate::layout::outlook::Outlook;

/// The customary reach in metres, and its ratio to the customary near plane.
const REACH: f64 = 150.0;
const REACH_PER_NEAR: f64 = 500.0;

/// The depths that shadows cover, and how they are shared out.
#[derive(Clone, Copy, Debug)]
pub struct Slices {
    pub near: f64,
    pub far: f64,
    /// 0 for even slices, and 1 for logarithmic ones.
    pub weight: f64,
}

impl Slices {
    /// They end at `reach`. With none they end at the customary one, but sooner if the scene does,
    /// and later if the scene, the near plane or the distance to the scene shows a larger scale.
    /// All of those are rounded coarsely, since any change moves every texel.
    pub fn new(outlook: &Outlook, reach: Option<f64>, weight: f64) -> Self {
        let (frustum, size) = (&outlook.frustum, outlook.scene_size());
        if !frustum.perspective {
            let [near, far] = [frustum.near, frustum.far].map(|at| at - outlook.origin_depth);
            let (near, far) = (near.max(-0.75 * size), far.min(0.75 * size));
            return Self { near, far: far.min(near + reach.unwrap_or(f64::INFINITY)), weight: 0.0 };
        }
        let distance = DVec3::ZERO.clamp(outlook.casters.min, outlook.casters.max).length();
        let away = (4.0 * distance / size).floor() * size / 4.0;
        let scaled = (REACH_PER_NEAR * power_of_two_below(frustum.near))
            .max(10.0 * power_of_two_below(distance))
            .max(size / 5.0);
        // Beyond the casters there may be a ground that only receives.
        let scene_end = away + 1.5 * size;
        let far = reach.unwrap_or(scaled.max(REACH).min(scene_end)).min(frustum.far);
        let near = (far / REACH_PER_NEAR).max(power_of_two_below(frustum.near)).max(away / 2.0);
        Self { near: near.min(far / 2.0), far, weight }
    }

    /// The depth at which slice `index` of `count` starts.
    pub fn split(&self, index: u32, count: u32) -> f64 {
        let Self { near, far, weight } = *self;
        let share = f64::from(index) / f64::from(count);
        let even = near + (far - near) * share;
        if weight == 0.0 { even } else { even + weight * (near * (far / near).powf(share) - even) }
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::outlook_of;
    use super::*;

    #[test]
    fn three_cascades_to_150_m_end_at_the_known_depths() {
        let slices = Slices { near: 0.3, far: 150.0, weight: 0.8 };
        assert_eq!([1, 2, 3].map(|index| slices.split(index, 3).round()), [12.0, 35.0, 150.0]);
    }

    #[test]
    fn the_reach_is_150_m_or_the_scenes_end_and_scales_with_the_scene() {
        let reach = |half: f64| Slices::new(&outlook_of(half, DVec3::Y, 0.0), None, 0.8).far;
        assert_eq!([reach(100.0), reach(150.0)], [150.0; 2]);
        assert!((4.0..20.0).contains(&reach(2.0)) && reach(1e5) > 5e4);
    }
}
