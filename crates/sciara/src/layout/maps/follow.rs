//! One small map that follows the camera through an endless world, and is seldom redrawn.

use glam::DVec3;

use super::placement::{Placement, Schedule};
use super::{MAX_PERIOD_FRAMES, Maps, Sight, length};
use crate::Error;
use crate::casters::MAX_COORDINATE;
use crate::error::between;
use crate::layout::basis::upright_basis;
use crate::settings::settings;

/// The sun's height past which the box takes another up vector.
const STEEPEST: f64 = 0.95;

settings! {
    /// One map of a box that follows the camera. Y is up, and the defaults are in metres.
    #[derive(Copy)]
    pub struct Follow {
        /// Texels along each side of the map.
        resolution: u32 = 2048,
        /// The box's size across the sun's rays, both ways, in world units.
        width: f64 = 180.0,
        /// Its size along them.
        depth: f64 = 700.0,
        /// World units from the eye to its centre, along the camera's level heading.
        lead: f64 = 50.0,
        /// The most frames from one redraw to the next, from 1 to 1000. Moving casters lag by up to
        /// this many.
        redraw_frames: u32 = 6,
        /// A move of its centre, in world units, that forces a redraw.
        redraw_distance: f64 = 1.5,
        /// A turn of the sun that forces one, from 0 to 45.
        redraw_degrees: f64 = 0.57,
        /// The share of its width, at each edge, over which shadows fade out, from 0 to 0.5.
        fade_share: f64 = 0.06,
        /// A factor for each light's strength, from 0 to 1.
        strength: f64 = 0.92,
        /// There are no shadows while the y of the unit vector towards the sun is below this.
        lowest_sun: f64 = 0.05,
    }
}

impl Follow {
    /// The low-power profile.
    pub(crate) fn low() -> Self {
        Self { resolution: 1024, redraw_frames: 10, redraw_distance: 2.5, ..Self::default() }
    }
}

impl Maps for Follow {
    fn check(&self) -> Result<(), Error> {
        length("width", self.width)?;
        length("depth", self.depth)?;
        between("lead", self.lead, 0.0..=MAX_COORDINATE)?;
        between("redraw_frames", self.redraw_frames, 1..=MAX_PERIOD_FRAMES)?;
        between("redraw_distance", self.redraw_distance, 0.0..=MAX_COORDINATE)?;
        between("redraw_degrees", self.redraw_degrees, 0.0..=45.0)?;
        between("fade_share", self.fade_share, 0.0..=0.5)?;
        between("strength", self.strength, 0.0..=1.0)?;
        between("lowest_sun", self.lowest_sun, -1.0..=1.0)
    }

    fn size(&self) -> [u32; 2] {
        [self.resolution, 1]
    }

    fn place(&self, _: u32, sight: &Sight) -> Placement {
        let frustum = &sight.outlook.frustum;
        // Looking straight down there is no heading, and rounding must not make one up.
        let level = frustum.forward.with_y(0.0);
        let focus = sight.outlook.origin + level / level.length().max(0.01) * self.lead;
        let basis = upright_basis(sight.towards, STEEPEST);
        let placement = Placement::around(basis, focus, self.width, self.depth);
        Placement { snaps: true, fade_share: self.fade_share, ..placement }
    }

    fn schedule(&self, _: u32, _: &Placement) -> Schedule {
        let radians = self.redraw_degrees.to_radians();
        Schedule { frames: self.redraw_frames, distance: self.redraw_distance, radians }
    }

    fn strength(&self, towards: DVec3) -> f64 {
        if towards.y < self.lowest_sun { 0.0 } else { self.strength }
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::{outlook_from, sight};
    use super::*;

    fn sun(degrees: f64) -> DVec3 {
        let (y, z) = degrees.to_radians().sin_cos();
        DVec3::new(0.0, y, z)
    }

    fn placed(follow: &Follow, eye: DVec3, towards: DVec3) -> Placement {
        follow.place(0, &sight(&outlook_from(eye, 0.0), towards))
    }

    #[test]
    fn texels_and_reach_on_flat_ground_are_the_known_ones() {
        for (degrees, texel_cm, reach) in
            [(35.6, 15.0, 309.0), (15.1, 34.0, 693.0), (9.2, 55.0, 709.0)]
        {
            let Placement { light_from_world, width, heights, .. } =
                placed(&Follow::default(), DVec3::Y, sun(degrees));
            let step = (light_from_world * DVec3::Z).abs();
            assert_eq!((100.0 * width / 2048.0 / step.y).round(), texel_cm);
            let found = (width / step.y).min((heights[1] - heights[0]) / step.z);
            assert!((found - reach).abs() < 3.0, "{found} m at {degrees}°");
        }
    }

    #[test]
    fn the_focus_leads_the_eye_on_the_level() {
        let focus = placed(&Follow::default(), DVec3::new(3.0, 7.0, 0.0), sun(30.0)).focus;
        assert!(focus.abs_diff_eq(DVec3::new(3.0, 7.0, -50.0), 1e-6), "{focus}");
    }

    #[test]
    fn the_up_vector_switches_at_a_height_of_0_95() {
        let level = |height: f64| {
            let basis = placed(&Follow::default(), DVec3::Y, sun(height.asin().to_degrees()));
            basis.light_from_world.row(0).y.abs() < 1e-9
        };
        assert!(level(0.949) && !level(0.951));
    }

    #[test]
    fn redraws_keep_to_the_schedule() {
        let frames_to_redraw = |follow: Follow, speed: f64, degrees_a_frame: f64| {
            let at = |frame: u32| {
                let frame = f64::from(frame);
                placed(
                    &follow,
                    DVec3::X * speed * frame / 60.0,
                    sun(30.0 + degrees_a_frame * frame),
                )
            };
            (1..).find(|&age| follow.schedule(0, &at(0)).is_due(age, &at(0), &at(age)))
        };
        assert_eq!(frames_to_redraw(Follow::default(), 22.0, 0.0), Some(5));
        assert_eq!(frames_to_redraw(Follow::default(), 0.0, 0.0), Some(6));
        assert_eq!(frames_to_redraw(Follow::default(), 0.0, 0.2), Some(3));
        assert_eq!(frames_to_redraw(Follow::low(), 22.0, 0.0), Some(7));
        assert_eq!(frames_to_redraw(Follow::low(), 0.0, 0.0), Some(10));
    }
}
