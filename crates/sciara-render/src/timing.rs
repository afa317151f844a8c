//! Measures all that shadows add to a frame: posing, the library's stages, and the lookups in the
//! forward pass.

use serde::Serialize;
use serde::ser::SerializeMap;

use crate::{Error, Renderer, Shot, Show};

/// The cost of one frame's shadows.
pub struct Measured {
    /// GPU milliseconds for each stage, the lookups last. Empty if the device has no timestamps.
    pub stage_ms: Vec<(&'static str, f64)>,
    /// GPU milliseconds of the depth prepass, which is the host's and no stage.
    pub prepass_ms: Option<f64>,
    /// CPU milliseconds in the library.
    pub cpu_ms: f64,
    /// The library's own account.
    pub stats: sciara::Stats,
}

impl Measured {
    /// Draws the frame, then draws it again without lookups to find what they cost.
    pub fn frame(renderer: &mut Renderer, shot: &Shot) -> Result<Self, Error> {
        let cost = renderer.frame(shot, Show::Color)?;
        let bare = renderer.frame(shot, Show::Unshadowed)?;
        let pose = cost.pose_ms.map(|ms| ("pose", ms));
        let stages = cost.stats.stage_ms.iter().map(|&(stage, ms)| (stage.name(), ms));
        let lookup = cost
            .forward_ms
            .zip(bare.forward_ms)
            .map(|(with, without)| ("lookup", (with - without).max(0.0)));
        Ok(Self {
            stage_ms: pose.into_iter().chain(stages).chain(lookup).collect(),
            prepass_ms: cost.prepass_ms,
            cpu_ms: cost.cpu_ms,
            stats: cost.stats,
        })
    }

    fn gpu_ms(&self) -> Option<f64> {
        self.stage_ms.iter().map(|&(_, ms)| ms).reduce(|sum, ms| sum + ms)
    }
}

/// The usual and the worst of many times.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Spread {
    /// The 50th percentile.
    pub median: f64,
    /// The 99th.
    pub p99: f64,
}

impl Spread {
    /// By nearest rank, so each is a value that was measured.
    pub fn of(values: impl Iterator<Item = f64>) -> Option<Self> {
        let mut values: Vec<_> = values.collect();
        values.sort_by(f64::total_cmp);
        let rank = |percent: usize| {
            values.get((values.len() * percent).div_ceil(100).saturating_sub(1)).copied()
        };
        Some(Self { median: rank(50)?, p99: rank(99)? })
    }
}

/// The median of each stage, in the pipeline's order.
#[derive(Clone, Debug, Default)]
pub struct StageMedians(pub Vec<(&'static str, f64)>);

impl StageMedians {
    /// Every frame must have the same stages.
    pub fn of<'a>(frames: impl Iterator<Item = &'a [(&'static str, f64)]> + Clone) -> Self {
        let median = |(at, &(name, _)): (usize, &(&'static str, f64))| {
            Some((name, Spread::of(frames.clone().map(|stages| stages[at].1))?.median))
        };
        Self(frames.clone().take(1).flatten().enumerate().filter_map(median).collect())
    }
}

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
    /// From the start of the very first frame until the GPU had drawn it, with every shader compiled.
    /// Only a film has it.
    pub first_frame_ms: Option<f64>,
    /// All the stages and the lookups, if the device has timestamps.
    pub gpu_ms: Option<Spread>,
    /// The time in the library's calls.
    pub cpu_ms: Option<Spread>,
    /// The parts of `gpu_ms`.
    pub stage_ms: StageMedians,
    /// The depth prepass, which is not in `gpu_ms`.
    pub prepass_ms: Option<Spread>,
    /// Triangles sent to the rasteriser.
    pub triangles: f64,
    /// Shadow texels redrawn.
    pub texels: f64,
    /// Pages that would give every pixel a texel of its own size.
    pub pages_needed: f64,
    /// Those of them that lost their place in the pool.
    pub pages_refused: f64,
    /// Pages in the pool.
    pub pages_resident: f64,
    /// Faces of lamps in the atlas.
    pub lamp_faces: f64,
    /// Lamps that are coarser because it is full.
    pub lamps_coarser: f64,
    /// Shadow rays.
    pub rays: f64,
    /// Those of them that reached the bound on their steps.
    pub rays_cut_short: f64,
    /// How many frames filled a work list.
    pub overflowed_frames: usize,
}

impl Summary {
    /// Sums up one frame or more.
    pub fn of(frames: &[Measured]) -> Self {
        let mean = |count: fn(&sciara::Stats) -> u64| {
            frames.iter().map(|frame| count(&frame.stats)).sum::<u64>() as f64 / frames.len() as f64
        };
        Self {
            first_frame_ms: None,
            gpu_ms: Spread::of(frames.iter().filter_map(Measured::gpu_ms)),
            cpu_ms: Spread::of(frames.iter().map(|frame| frame.cpu_ms)),
            stage_ms: StageMedians::of(frames.iter().map(|frame| &frame.stage_ms[..])),
            prepass_ms: Spread::of(frames.iter().filter_map(|frame| frame.prepass_ms)),
            triangles: mean(|stats| stats.triangles),
            texels: mean(|stats| stats.texels),
            pages_needed: mean(|stats| stats.pages_needed.into()),
            pages_refused: mean(|stats| stats.pages_refused.into()),
            pages_resident: mean(|stats| stats.pages_resident.into()),
            lamp_faces: mean(|stats| stats.lamp_faces.into()),
            lamps_coarser: mean(|stats| stats.lamps_coarser.into()),
            rays: mean(|stats| stats.rays),
            rays_cut_short: mean(|stats| stats.rays_cut_short.into()),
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
