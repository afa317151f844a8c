//! When each level follows a turning sun.
//!
//! A level's pages are good for one direction only. Redrawing them all on every frame would throw
//! the cache away, so each level may lag a little, and they catch up in turn.

use glam::DVec3;

/// A level lags by at most this share of the penumbra, or this many of its texels if that is more.
const PENUMBRA_SHARE: f64 = 0.1;
const TEXELS: f64 = 0.5;
/// Well within the angle at which a surface stops counting as lit, so none is seen from behind.
const MOST_RADIANS: f64 = 1.0 / 512.0;
/// Once the sun stops, every level catches up within this many frames.
const SETTLING_FRAMES: f64 = 12.0;

/// How far a level's direction may be from the sun's, in radians.
pub fn allowed_lag(diameter_radians: f64, texel: f64, longest_gap: f64) -> f64 {
    (PENUMBRA_SHARE * diameter_radians).max(TEXELS * texel / longest_gap).min(MOST_RADIANS)
}

/// A sun's direction, and its last two steps.
#[derive(Clone, Copy, Default)]
pub struct Course {
    towards: DVec3,
    steps: [DVec3; 2],
}

impl Course {
    /// Call it once a frame.
    pub fn advance(&mut self, towards: DVec3) {
        *self = Self { towards, steps: [towards - self.towards, self.steps[0]] };
    }
}

/// The direction that one level is drawn from.
#[derive(Clone, Copy)]
pub struct Heading {
    pub towards: DVec3,
    /// It catches up when this reaches 1.
    age: f64,
}

impl Heading {
    /// Steps of the golden ratio keep the turns of neighbouring levels far apart.
    pub fn new(course: &Course, exponent: i32) -> Self {
        Self { towards: course.towards, age: (f64::from(exponent) * 0.618_034).rem_euclid(1.0) }
    }

    pub fn follow(&mut self, course: &Course, allowed_lag: f64) {
        let [step, step_before] = course.steps;
        let lag = self.towards.distance(course.towards);
        if lag == 0.0 {
            return;
        }
        let stopped = step == DVec3::ZERO;
        self.age += if stopped { SETTLING_FRAMES.recip() } else { step.length() / allowed_lag };
        if self.age < 1.0 && lag <= allowed_lag {
            return;
        }
        self.age = self.age.fract();
        self.towards = course.towards;
        // Aiming at where a steady sun will be halfway to the next turn halves the error.
        if step.length() < allowed_lag / 2.0 && step.distance(step_before) < step.length() / 2.0 {
            let lead = (1.0 - self.age) * allowed_lag / 2.0;
            self.towards = (course.towards + step.normalize() * lead).normalize();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LAG: f64 = 1e-3;

    /// For each of the sun's angles, how many of 12 levels were redrawn, and their worst lag.
    fn follow(angles: impl Iterator<Item = f64>) -> Vec<(usize, f64)> {
        let mut course = Course::default();
        course.advance(DVec3::X);
        let mut levels: Vec<_> = (-8..4).map(|exponent| Heading::new(&course, exponent)).collect();
        let frame = |angle: f64| {
            course.advance(DVec3::new(angle.cos(), angle.sin(), 0.0));
            levels.iter_mut().fold((0, 0f64), |(redrawn, worst), level| {
                let before = level.towards;
                level.follow(&course, LAG);
                let lag = level.towards.distance(course.towards);
                (redrawn + usize::from(level.towards != before), worst.max(lag))
            })
        };
        angles.map(frame).collect()
    }

    #[test]
    fn levels_take_turns_under_a_steady_sun() {
        let frames = follow((1..200).map(|frame| f64::from(frame) * LAG / 12.0));
        assert!(frames.iter().all(|&(redrawn, _)| redrawn <= 2));
        assert!(frames[12..].iter().all(|&(_, lag)| lag <= 0.51 * LAG));
    }

    #[test]
    fn no_level_lags_too_far_however_the_sun_moves() {
        let (mut random, mut angle) = (fastrand::Rng::with_seed(5), 0.0);
        let steps = (0..400).flat_map(|_| {
            std::iter::repeat_n((random.f64() - 0.5).powi(3) * 16.0 * LAG, random.usize(1..9))
        });
        let angles = steps.map(|step| {
            angle += step;
            angle
        });
        assert!(follow(angles).iter().all(|&(_, lag)| lag <= LAG));
    }

    #[test]
    fn every_level_catches_up_with_a_sun_that_has_stopped() {
        let frames = follow((1..40).map(|frame| f64::from(frame.min(20)) * LAG / 12.0));
        assert!(frames[19].1 > 0.0 && frames[33..].iter().all(|&frame| frame == (0, 0.0)));
    }
}
