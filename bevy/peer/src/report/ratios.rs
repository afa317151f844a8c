//! Sciara against Bevy: in one run, and over all the scenes.

use sciara_scene::Motion;
use serde::Serialize;

use super::{SceneReport, Side, Tuning};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Ratios {
    /// Bevy's median GPU time over Sciara's.
    pub speed: f64,
    /// The same, with the depth prepass charged to Sciara alone.
    pub speed_with_prepass: f64,
    /// Sciara's error over Bevy's.
    pub error: f64,
}

impl Ratios {
    pub fn of(sciara: &Side, prepass_ms: f64, bevy: &Side) -> Self {
        let [ours, theirs] = [sciara, bevy].map(|side| side.cost.gpu_ms.median);
        Self {
            speed: theirs / ours,
            speed_with_prepass: theirs / (ours + prepass_ms),
            error: sciara.accuracy.error_percent / bevy.accuracy.error_percent,
        }
    }
}

/// One motion, over all the scenes.
#[derive(Serialize)]
pub struct Total {
    pub bevy: Tuning,
    pub motion: &'static str,
    pub geometric_mean: Ratios,
    /// For Sciara. Each may come from a different scene.
    pub worst: Ratios,
}

impl Total {
    pub fn all(scenes: &[SceneReport]) -> Vec<Self> {
        let total = |bevy, motion| {
            let rows = scenes.iter().flat_map(|it| &it.motions).filter(|row| row.motion == motion);
            let all: Vec<_> = rows.filter_map(|row| Some(row.bevy.get(&bevy)?.ratios)).collect();
            let mean = |ratio: fn(&Ratios) -> f64| geometric_mean(all.iter().map(ratio));
            let geometric_mean = Ratios {
                speed: mean(|it| it.speed),
                speed_with_prepass: mean(|it| it.speed_with_prepass),
                error: mean(|it| it.error),
            };
            let worst = all.into_iter().reduce(|a, b| Ratios {
                speed: a.speed.min(b.speed),
                speed_with_prepass: a.speed_with_prepass.min(b.speed_with_prepass),
                error: a.error.max(b.error),
            })?;
            Some(Self { bevy, motion, geometric_mean, worst })
        };
        let each_motion = |bevy| Motion::ALL.map(|(_, motion)| total(bevy, motion));
        Tuning::ALL.into_iter().flat_map(each_motion).flatten().collect()
    }
}

fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::Report;

    #[test]
    fn a_gain_and_an_equal_loss_cancel() {
        assert!((geometric_mean([5.0, 0.2].into_iter()) - 1.0).abs() < 1e-12);
        assert!((geometric_mean([1.0, 3.0, 9.0].into_iter()) - 3.0).abs() < 1e-12);
    }

    #[test]
    fn the_worst_is_the_least_speed_and_the_most_error() {
        let report = Report::example(&[("a", 2.0, 4.0), ("b", 8.0, 2.0)]);
        let [Total { worst, .. }] = report.totals[..] else { panic!("one motion was run") };
        assert_eq!((worst.speed, worst.speed_with_prepass, worst.error), (2.0, 1.0, 0.5));
    }
}
