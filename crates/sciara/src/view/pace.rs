//! Turns a time budget into a number of pages, from what recent frames took.

use crate::{Stage, Stats};

/// New pages in a frame, until one has been timed.
const FIRST_GUESS: f64 = 32.0;

/// How many pages a view may add in a frame.
pub struct Pace {
    pages: f64,
    /// The last frame that was learnt from.
    frame: Option<u64>,
}

impl Default for Pace {
    fn default() -> Self {
        Self { pages: FIRST_GUESS, frame: None }
    }
}

impl Pace {
    pub fn most_new_pages(&mut self, budget_ms: f64, newest: Option<Stats>) -> u32 {
        if let Some(stats) = newest.filter(|it| it.pages_added > 0 && Some(it.frame) > self.frame) {
            let drawing =
                |(stage, _): &&_| matches!(stage, Stage::Cull | Stage::Draw | Stage::Filter);
            let ms: f64 = stats.stage_ms.iter().filter(drawing).map(|(_, ms)| ms).sum();
            let affordable = f64::from(stats.pages_added) * budget_ms / ms;
            // A frame with few pages is mostly overhead, so if it was in time it is no reason to slow.
            let least = if ms <= budget_ms { self.pages } else { 1.0 };
            *self = Self {
                pages: affordable.min(2.0 * self.pages).max(least),
                frame: Some(stats.frame),
            };
        }
        self.pages as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pace_settles_on_what_the_budget_buys() {
        for (ms_per_page, expected) in [(0.1, 8..=10), (0.001, 900..=1000), (50.0, 1..=1)] {
            let (mut pace, mut newest, mut pages_added) = (Pace::default(), None, 0);
            for frame in 0..20 {
                pages_added = pace.most_new_pages(1.2, newest);
                let stage_ms = vec![
                    (Stage::Draw, 0.2 + ms_per_page * f64::from(pages_added)),
                    (Stage::Mask, 9.0),
                ];
                newest = Some(Stats { frame, pages_added, stage_ms, ..Stats::default() });
            }
            assert!(expected.contains(&pages_added), "{pages_added} at {ms_per_page} ms");
        }
    }
}
