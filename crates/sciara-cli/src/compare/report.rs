//! What `sciara compare` finds, and its table.

use std::fmt;

use sciara_render::Summary;
use serde::Serialize;

use crate::output;

#[derive(Serialize)]
pub struct Report {
    pub adapter: String,
    pub size: [u32; 2],
    pub scene_triangles: u64,
    pub judged_pixels: u64,
    pub in_shadow_percent: f64,
    pub presets: Vec<Row>,
}

#[derive(Serialize)]
pub struct Row {
    pub preset: String,
    pub error_percent: f64,
    pub too_lit_percent: f64,
    pub too_dark_percent: f64,
    pub badly_wrong_percent: f64,
    pub geometry_bytes: u64,
    pub shadow_bytes: u64,
    pub uncached: Option<Summary>,
    pub cached: Option<Summary>,
}

/// A median GPU time, if frames were timed and the device has timestamps.
pub fn ms(summary: &Option<Summary>) -> String {
    summary.as_ref().and_then(|it| it.gpu_ms).map_or("-".into(), |ms| format!("{:.2}", ms.median))
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            adapter,
            size: [width, height],
            scene_triangles,
            judged_pixels,
            in_shadow_percent,
            ..
        } = self;
        writeln!(out, "{width}x{height}, {scene_triangles} triangles, on {adapter}")?;
        writeln!(out, "{judged_pixels} pixels judged, {in_shadow_percent:.1}% of them in shadow")?;
        if !(20.0..=70.0).contains(in_shadow_percent) {
            writeln!(out, "A view with 20-70% in shadow is a fairer test.")?;
        }
        writeln!(
            out,
            "\npreset      error %  too lit  too dark  >0.25 wrong  uncached ms  cached ms     MiB"
        )?;
        for row in &self.presets {
            writeln!(
                out,
                "{:<10} {:>8.3} {:>8.3} {:>9.3} {:>12.3} {:>12} {:>10} {:>7.1}",
                row.preset,
                row.error_percent,
                row.too_lit_percent,
                row.too_dark_percent,
                row.badly_wrong_percent,
                ms(&row.uncached),
                ms(&row.cached),
                output::mebibytes(row.shadow_bytes),
            )?;
        }
        for Row { preset, uncached, cached, .. } in &self.presets {
            if let (Some(uncached), Some(cached)) = (uncached, cached)
                && uncached.gpu_ms.is_some()
            {
                writeln!(out, "\n{preset} uncached, GPU ms: {}", uncached.stage_ms)?;
                writeln!(out, "{preset} cached, GPU ms:   {}", cached.stage_ms)?;
            }
        }
        Ok(())
    }
}
