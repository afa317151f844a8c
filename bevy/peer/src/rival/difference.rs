//! What Bevy's shadows add to frames that were drawn with them and without.

use anyhow::{Context, Result};
use sciara_render::{Spread, StageMedians};

use super::Frame;
use super::laps::{PREPASS_LAP, STAGES};
use crate::report::Cost;

/// `with` holds every `step`th of the frames of `without`.
pub fn added_cost(with: &[Frame], without: &[Frame], step: usize) -> Result<Cost> {
    let pairs = || with.iter().zip(without.iter().step_by(step));
    let added = |with: f64, without: f64| (with - without).max(0.0);
    let stages = |(with, without): (&Frame, &Frame)| {
        STAGES.map(|(name, lap)| (name, added(with.laps_ms[lap], without.laps_ms[lap])))
    };
    let frames: Vec<_> = pairs().map(stages).collect();
    let gpu_ms = Spread::of(frames.iter().map(|stages| stages.iter().map(|(_, ms)| ms).sum()));
    let cpu_ms = Spread::of(pairs().map(|(with, without)| added(with.cpu_ms, without.cpu_ms)));
    let (gpu_ms, cpu_ms) = gpu_ms.zip(cpu_ms).context("no frame was timed")?;
    let mean = |count: fn(&Frame) -> u64| with.iter().map(count).sum::<u64>() / with.len() as u64;
    Ok(Cost {
        gpu_ms,
        cpu_ms,
        stage_ms: StageMedians::of(frames.iter().map(|stages| &stages[..])),
        triangles: mean(|frame| frame.triangles) as f64,
        texels: mean(|frame| frame.texels) as f64,
        shadow_bytes: mean(|frame| frame.shadow_bytes),
    })
}

pub fn prepass_ms(frames: &[Frame]) -> Result<Spread> {
    Spread::of(frames.iter().map(|frame| frame.laps_ms[PREPASS_LAP])).context("no frame was timed")
}

/// The share of the sunlight that shadows let through; `None` where there is none to share.
pub fn visibility(with: &[f32], without: &[f32]) -> Vec<Option<f32>> {
    let share = |(&with, &without): (&f32, &f32)| without.is_normal().then(|| with / without);
    with.iter().zip(without).map(share).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_prepass_and_the_unshadowed_work_cost_nothing() {
        let frame = |laps_ms: [f64; 7]| Frame { laps_ms: laps_ms.into(), ..Default::default() };
        let (with, without) = (
            frame([0.0, 2.0, 4.0, 90.0, 1.0, 0.0, 12.0]),
            frame([0.0, 1.0, 0.0, 9.0, 1.0, 0.0, 10.0]),
        );
        assert_eq!(added_cost(&[with], &[without], 1).unwrap().gpu_ms.median, 7.0);
    }
}
