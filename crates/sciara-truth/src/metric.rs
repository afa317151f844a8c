//! How far a picture of visibility is from the truth.

use crate::{Pixel, Truth};

/// A pixel further than this from the truth is badly wrong.
const BADLY_WRONG: f64 = 0.25;

/// Means over the judged pixels, each in 0..1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    /// How many pixels were judged.
    pub judged_pixels: u64,
    /// The part of the error where the picture is lighter than the truth.
    pub too_lit: f64,
    /// The part of the error where it is darker.
    pub too_dark: f64,
    /// The share whose true visibility is under a half.
    pub in_shadow: f64,
    /// The share more than 0.25 wrong.
    pub badly_wrong: f64,
}

impl Score {
    /// The mean of |visibility − true visibility|.
    pub fn error(&self) -> f64 {
        self.too_lit + self.too_dark
    }
}

impl Truth {
    /// Scores a picture of the same size and order. A NaN is as wrong as can be.
    pub fn score(&self, visibility: &[f32]) -> Score {
        assert_eq!(visibility.len(), self.pixels.len(), "the pictures differ in size");
        let mut sum = Score::default();
        for (pixel, &shown) in self.pixels.iter().zip(visibility) {
            let Pixel::Judged(truth) = *pixel else { continue };
            let excess = if shown.is_nan() { 1.0 } else { f64::from(shown - truth) };
            sum.judged_pixels += 1;
            sum.too_lit += excess.max(0.0);
            sum.too_dark += (-excess).max(0.0);
            sum.in_shadow += f64::from(truth < 0.5);
            sum.badly_wrong += f64::from(excess.abs() > BADLY_WRONG);
        }
        let count = sum.judged_pixels.max(1) as f64;
        Score {
            too_lit: sum.too_lit / count,
            too_dark: sum.too_dark / count,
            in_shadow: sum.in_shadow / count,
            badly_wrong: sum.badly_wrong / count,
            ..sum
        }
    }
}
