//! Measures all that shadows add to a frame: the library's stages, and the lookups in the forward pass.

use anyhow::Result;
use sciara_render::{Renderer, Shot, Show};
use serde::Serialize;
use serde::ser::SerializeMap;

/// The cost of one frame's shadows.
pub struct Measured {
    /// GPU milliseconds for each stage, the lookups last. Empty if the device has no timestamps.
    pub stage_ms: Vec<(&'static str, f64)>,
    pub cpu_ms: f64,
    pub stats: sciara::Stats,
}

impl Measured {
    /// Draws the frame, then draws it again without lookups to find what they cost.
    pub fn frame(renderer: &mut Renderer, shot: &Shot) -> Result<Self> {
        let cost = renderer.frame(shot, Show::Color)?;
        let bare = renderer.frame(shot, Show::Unshadowed)?;
        let stages = cost.stats.stage_ms.iter().map(|&(stage, ms)| (stage.name(), ms));
        let lookup = cost
            .forward_ms
            .zip(bare.forward_ms)
            .map(|(with, without)| ("lookup", (with - without).max(0.0)));
        Ok(Self {
            stage_ms: stages.chain(lookup).collect(),
            cpu_ms: cost.cpu_ms,
            stats: cost.stats,
        })
    }

    fn gpu_ms(&self) -> Option<f64> {
        self.stage_ms.iter().map(|&(_, ms)| ms).reduce(|sum, ms| sum + ms)
    }
}

#[derive(Clone, Copy, Serialize)]
pub struct Spread {
    pub median: f64,
    pub p99: f64,
}

impl Spread {
    /// By nearest rank, so each is a value that was measured.
    fn of(values: impl Iterator<Item = f64>) -> Option<Self> {
        let mut values: Vec<_> = values.collect();
        values.sort_by(f64::total_cmp);
        let rank = |percent: usize| {
            values.get((values.len() * percent).div_ceil(100).saturating_sub(1)).copied()
        };
        Some(Self { median: rank(50)?, p99: rank(99)? })
    }
}

/// The median of each stage, in the pipeline's order.
pub struct StageMedians(pub Vec<(&'static str, f64)>);

impl Serialize for StageMedians {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.0.len()))?;
        self.0.iter().try_for_each(|(name, ms)| map.serialize_entry(name, ms))?;
        map.end()
    }
}

impl std::fmt::Display for StageMedians {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let stages: Vec<_> = self.0.iter().map(|(name, ms)| format!("{name} {ms:.3}")).collect();
        out.write_str(&stages.join(", "))
    }
}

/// Many frames' costs. Counts are means for each frame.
#[derive(Serialize)]
pub struct Summary {
    pub gpu_ms: Option<Spread>,
    pub cpu_ms: Option<Spread>,
    pub stage_ms: StageMedians,
    pub triangles: f64,
    pub texels: f64,
    pub pages_needed: f64,
    pub pages_refused: f64,
    pub pages_resident: f64,
    pub overflowed_frames: usize,
}

impl Summary {
    pub fn of(frames: &[Measured]) -> Self {
        let mean = |count: fn(&sciara::Stats) -> u64| {
            frames.iter().map(|frame| count(&frame.stats)).sum::<u64>() as f64 / frames.len() as f64
        };
        let median = |(at, &(name, _)): (usize, &(&'static str, f64))| {
            Some((name, Spread::of(frames.iter().map(|frame| frame.stage_ms[at].1))?.median))
        };
        let stages = frames.iter().take(1).flat_map(|first| first.stage_ms.iter().enumerate());
        Self {
            gpu_ms: Spread::of(frames.iter().filter_map(Measured::gpu_ms)),
            cpu_ms: Spread::of(frames.iter().map(|frame| frame.cpu_ms)),
            stage_ms: StageMedians(stages.filter_map(median).collect()),
            triangles: mean(|stats| stats.triangles),
            texels: mean(|stats| stats.texels),
            pages_needed: mean(|stats| stats.pages_needed.into()),
            pages_refused: mean(|stats| stats.pages_refused.into()),
            pages_resident: mean(|stats| stats.pages_resident.into()),
            overflowed_frames: frames.iter().filter(|frame| frame.stats.overflowed).count(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let spread = Spread::of((1..=200).rev().map(f64::from)).unwrap();
        assert_eq!((spread.median, spread.p99), (100.0, 198.0));
        assert!(Spread::of(std::iter::empty()).is_none());
    }
}
