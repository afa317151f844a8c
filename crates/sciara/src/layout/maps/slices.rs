//! How far cascades reach, and where the view is cut (Zhang et al. 2006).

use glam::DVec3;

use super::placement::power_of_two_below;
use crate::casters::Bounds;
use crate::layout::outlook::Outlook;

/// The customary reach in metres, and its ratio to the customary near plane.
const REACH: f64 = 150.0;
const REACH_PER_NEAR: f64 = 500.0;
const REACH_PER_BEARING: f64 = 16.0;

/// The depths that shadows cover, and how they are shared out.
#[derive(Clone, Copy, Debug)]
pub struct Slices {
    pub near: f64,
    pub far: f64,
    /// 0 for even slices, and 1 for logarithmic ones.
    pub weight: f64,
}

/// How far the eye is from the casters' box, and how high it is above the box's bottom.
#[derive(Clone, Copy, Default)]
pub struct Bearings([f64; 2]);

impl Bearings {
    /// Each changes only by a quarter or more, so that an eye that hovers at a threshold does not
    /// flip the slices to and fro.
    pub fn follow(self, outlook: &Outlook) -> Self {
        let Bounds { min, max } = outlook.casters;
        // Most scenes are thinnest upwards, whichever axis that is.
        let now = [DVec3::ZERO.clamp(min, max).length(), -min[(max - min).min_position()]];
        let sticky =
            |held: f64, now: f64| if (0.8..1.25).contains(&(now / held)) { held } else { now };
        Self([0, 1].map(|at| sticky(self.0[at], now[at].max(0.0))))
    }
}

impl Slices {
    /// They end at `reach`. With none they end at the customary one, but sooner if the scene does,
    /// and later if the near plane or the `bearings` show a larger scale. All of those are rounded
    /// coarsely, since any change moves every texel.
    pub fn new(outlook: &Outlook, bearings: Bearings, reach: Option<f64>, weight: f64) -> Self {
        let (frustum, size) = (&outlook.frustum, outlook.scene_size());
        if !frustum.perspective {
            let [near, far] = [frustum.near, frustum.far].map(|at| at - outlook.origin_depth);
            let (near, far) = (near.max(-0.75 * size), far.min(0.75 * size));
            return Self { near, far: far.min(near + reach.unwrap_or(f64::INFINITY)), weight: 0.0 };
        }
        let Bearings([distance, height]) = bearings;
        let away = (4.0 * distance / size).floor() * size / 4.0;
        let scaled = (REACH_PER_NEAR * power_of_two_below(frustum.near))
            .max(REACH_PER_BEARING * power_of_two_below(distance.max(height)));
        // Beyond the casters there may be a ground that only receives, with long shadows on it.
        let tallest = power_of_two_below(outlook.world_casters.size().y);
        let scene_end = away + (1.5 * size).max(12.0 * tallest);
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
        let reach = |half: f64, height: f64| {
            let outlook = outlook_of(half, DVec3::Y * height, 0.0);
            Slices::new(&outlook, Bearings::default().follow(&outlook), None, 0.8).far
        };
        assert_eq!([reach(100.0, 2.0), reach(5000.0, 2.0)], [150.0; 2]);
        assert!((4.0..20.0).contains(&reach(2.0, 0.1)) && reach(1e5, 2000.0) > 1e4);
    }

    #[test]
    fn an_eye_that_hovers_at_a_threshold_keeps_its_slices() {
        let mut bearings = Bearings::default();
        let reaches = [31.9, 32.1, 31.9, 32.1, 45.0].map(|height| {
            let outlook = outlook_of(5000.0, DVec3::Y * height, 0.0);
            bearings = bearings.follow(&outlook);
            Slices::new(&outlook, bearings, None, 0.8).far
        });
        assert_eq!(reaches, [256.0, 256.0, 256.0, 256.0, 512.0]);
    }
}
