//! A shot set in motion, and the benchmark's loop over its frames.

use std::ops::Range;

use sciara_scene::{Motion, Path, Scene};

use crate::{Error, Measured, Renderer, Shot, Show, Summary};

/// Frames that are drawn before any is measured, to compile shaders and fill the cache.
const WARM_UP_FRAMES: u32 = 3;

/// The frames of one benchmark: a warm-up, then those that are measured.
pub struct Film {
    motion: Motion,
    path: Path,
    first: Shot,
    /// The frames that are measured. The motion goes on after them.
    pub measured: Range<u32>,
}

impl Film {
    /// A motion that starts from `first`, with this many `frames` measured.
    pub fn new(motion: Motion, scene: &Scene, first: Shot, frames: u32) -> Self {
        let aspect = f64::from(first.size[0]) / f64::from(first.size[1]);
        let path = Path::new(motion, scene, first.camera, aspect);
        let measured = WARM_UP_FRAMES..WARM_UP_FRAMES.saturating_add(frames);
        Self { motion, path, first, measured }
    }

    /// Where everything is on a frame.
    pub fn shot(&self, frame: u32) -> Shot {
        let mut shot = self.first.clone();
        shot.camera = self.path.camera(frame);
        shot.suns.iter_mut().for_each(|sun| *sun = self.path.sun(*sun, frame));
        shot.lamps.iter_mut().for_each(|lamp| *lamp = self.path.lamp(*lamp, frame));
        self.path.place(&mut shot.instances, &mut shot.poses, frame);
        shot
    }
}

impl Renderer {
    /// Drops the cache if the motion says so, and returns the shot to draw.
    pub fn cue(&mut self, film: &Film, frame: u32) -> Result<Shot, Error> {
        if film.motion == Motion::Cut {
            self.shadows.drop_cache(self.view)?;
        }
        Ok(film.shot(frame))
    }

    /// Draws a film up to its last measured frame. `progress` is called after each frame.
    pub fn time(&mut self, film: &Film, progress: impl Fn()) -> Result<Summary, Error> {
        let start = web_time::Instant::now();
        self.frame(&film.shot(0), Show::Color)?;
        let (first_frame_ms, mut frames) = (1e3 * start.elapsed().as_secs_f64(), Vec::new());
        progress();
        for frame in 1..film.measured.end {
            let shot = self.cue(film, frame)?;
            let measured = Measured::frame(self, &shot)?;
            frames.extend(film.measured.contains(&frame).then_some(measured));
            progress();
        }
        Ok(Summary { first_frame_ms: Some(first_frame_ms), ..Summary::of(&frames) })
    }
}
