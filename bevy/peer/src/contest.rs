//! Runs every side through every motion of one scene.

use anyhow::{Context, Result};
use image::{GrayImage, Luma};
use sciara_render::{Film, Gpu, Renderer, Shot};
use sciara_scene::Motion;

use crate::judge::Judge;
use crate::options::Options;
use crate::report::{Accuracy, Cost, Row, SceneReport, Side, Tuning};
use crate::rival::{self, Build, Frame, Rival, Settings};
use crate::venue::Venue;

pub struct Contest<'a> {
    gpu: &'a Gpu,
    venue: &'a Venue,
    options: &'a Options,
    judge: Judge<'a>,
}

/// What Bevy drew of one motion, with or without shadows.
struct Take {
    frames: Vec<Frame>,
    sunlight: Vec<f32>,
}

impl<'a> Contest<'a> {
    pub fn new(gpu: &'a Gpu, venue: &'a Venue, options: &'a Options) -> Self {
        Self { gpu, venue, options, judge: Judge::new(&venue.scene, options.size, options.samples) }
    }

    pub fn run(mut self) -> Result<SceneReport> {
        let Venue { name, scene, .. } = self.venue;
        let options = self.options;
        let own = self.motions().filter(|_| !options.plugin);
        let rows = own.map(|(motion, name)| self.sciara(motion, name));
        let mut report = SceneReport {
            scene: name.clone(),
            scene_triangles: scene.triangle_count(),
            instances: scene.instances.len(),
            bevy_settings: Default::default(),
            motions: rows.collect::<Result<_>>()?,
        };
        if !self.options.no_bevy {
            self.bevy(&mut report)?;
        }
        Ok(report)
    }

    fn sciara(&mut self, motion: Motion, name: &'static str) -> Result<Row> {
        eprintln!("{}: Sciara, {name}", self.venue.name);
        let film = self.film(motion);
        // A new one, so that no motion inherits another's cache.
        let mut settings = sciara::Settings::preset(&self.options.preset)?;
        if self.options.contact {
            settings.refine = sciara::Refine::Contact;
        }
        let mut renderer = Renderer::new(self.gpu, &self.venue.scene, settings)?;
        let summary = renderer.time(&film, || ())?;
        let (cost, prepass_ms) = Cost::of(summary, renderer.shadows.shadow_bytes())
            .context("this adapter has no GPU timestamps; choose another")?;
        let shot = renderer.cue(&film, film.measured.end)?;
        let visibility: Vec<_> = renderer.visibility(&shot)?.into_iter().map(Some).collect();
        let accuracy = self.score(&shot, &visibility, &format!("{name}-sciara"))?;
        let sciara = Side { cost, accuracy };
        Ok(Row { motion: name, prepass_ms, sciara, bevy: Default::default() })
    }

    fn bevy(&mut self, report: &mut SceneReport) -> Result<()> {
        let Venue { name, scene, first } = self.venue;
        let depth = self.judge.depth_in_view(first).context("the camera sees nothing")?;
        let (for_lamps, contact) = (first.suns.is_empty(), self.options.contact);
        let defaults = Settings { for_lamps, contact, ..Settings::reaching(depth as f32) };
        eprintln!("{name}: Bevy, without shadows");
        let build = Build { has_plugin: false, has_msaa: self.options.msaa };
        let mut rival = Rival::new(self.gpu, scene, first, build)?;
        let bare = self.takes(&mut rival, None, 1)?;
        if self.options.plugin {
            let app = Rival::new(self.gpu, scene, first, Build { has_plugin: true, ..build })?;
            report.motions = self.plugin(app, defaults, &bare)?;
        }

        report.bevy_settings.insert(Tuning::Default, defaults);
        if !self.options.no_sweep && !for_lamps {
            eprintln!("{name}: Bevy, searching for its lowest error");
            report.bevy_settings.insert(Tuning::Best, self.sweep(&mut rival, defaults)?);
        }
        for (&tuning, &settings) in &report.bevy_settings {
            eprintln!("{name}: {}, {settings}", tuning.name());
            let shadowed = self.takes(&mut rival, Some(settings), tuning.frame_step())?;
            let runs = self.motions().zip(shadowed.iter().zip(&bare));
            for (row, ((motion, _), (with, without))) in report.motions.iter_mut().zip(runs) {
                let cost = rival::added_cost(&with.frames, &without.frames, tuning.frame_step())?;
                let visibility = rival::visibility(&with.sunlight, &without.sunlight);
                let label = format!("{}-bevy-{tuning:?}", row.motion).to_lowercase();
                let accuracy = self.score(&self.judged_shot(motion), &visibility, &label)?;
                row.add_bevy(tuning, Side { cost, accuracy });
            }
        }
        Ok(())
    }

    /// `bare` is of the app with no plugin, so that all that the plugin adds to Bevy's shaders counts.
    fn plugin(&mut self, mut app: Rival, lights: Settings, bare: &[Take]) -> Result<Vec<Row>> {
        app.set_shadows(Some(lights))?;
        let motions = self.motions();
        let row = |((motion, name), without): ((Motion, &'static str), &Take)| {
            eprintln!("{}: the plugin, {name}", self.venue.name);
            app.set_cutting(motion == Motion::Cut);
            let (frames, shot) = (app.time(&self.film(motion), 1)?, self.judged_shot(motion));
            let visibility = rival::visibility(&app.sunlight(&shot)?, &without.sunlight);
            let accuracy = self.score(&shot, &visibility, &format!("{name}-plugin"))?;
            let sciara = Side { cost: rival::added_cost(&frames, &without.frames, 1)?, accuracy };
            let prepass_ms = rival::prepass_ms(&frames)?;
            Ok(Row { motion: name, prepass_ms, sciara, bevy: Default::default() })
        };
        motions.zip(bare).map(row).collect()
    }

    /// One for each motion.
    fn takes(
        &self,
        rival: &mut Rival,
        shadows: Option<Settings>,
        step: usize,
    ) -> Result<Vec<Take>> {
        rival.set_shadows(shadows)?;
        let once =
            self.options.time_bevy_once.then(|| rival.time(&self.film(Motion::Camera), step));
        let once = once.transpose()?;
        let take = |(motion, _)| {
            let frames = once.clone().map_or_else(|| rival.time(&self.film(motion), step), Ok)?;
            Ok(Take { frames, sunlight: rival.sunlight(&self.judged_shot(motion))? })
        };
        self.motions().map(take).collect()
    }

    /// Bevy is tuned on the very pixels that `camera` is judged on, which can only favour it.
    fn sweep(&mut self, rival: &mut Rival, defaults: Settings) -> Result<Settings> {
        let shot = self.judged_shot(Motion::Camera);
        let largest_map = rival.largest_map();
        let mut sunlight =
            |shadows| rival.set_shadows(shadows).and_then(|()| rival.sunlight(&shot));
        let bare = sunlight(None)?;
        rival::lowest_error(defaults, largest_map, |settings| {
            let visibility = rival::visibility(&sunlight(Some(settings))?, &bare);
            Ok(self.judge.score(&shot, &visibility).error_percent)
        })
    }

    /// The chosen motions. Those of a light that the scene lacks would repeat `camera`.
    fn motions(&self) -> impl Iterator<Item = (Motion, &'static str)> + use<'a> {
        let lacking = if self.venue.first.suns.is_empty() { Motion::Sun } else { Motion::Lamps };
        self.options.motions().filter(move |&(motion, _)| motion != lacking)
    }

    fn film(&self, motion: Motion) -> Film {
        Film::new(motion, &self.venue.scene, self.venue.first.clone(), self.options.frames)
    }

    /// The frame after the timed ones, with the motion still under way.
    fn judged_shot(&self, motion: Motion) -> Shot {
        let film = self.film(motion);
        film.shot(film.measured.end)
    }

    fn score(&mut self, shot: &Shot, visibility: &[Option<f32>], label: &str) -> Result<Accuracy> {
        if self.options.pictures {
            let [width, height] = shot.size;
            let level = |x, y| visibility[(y * width + x) as usize].unwrap_or(0.5) * 255.0;
            let picture = GrayImage::from_fn(width, height, |x, y| Luma([level(x, y) as u8]));
            let scene = self.venue.name.replace(|letter: char| !letter.is_alphanumeric(), "_");
            let file = self.options.output.join(format!("{scene}-{label}.png"));
            picture.save(&file).with_context(|| format!("cannot write {}", file.display()))?;
        }
        Ok(self.judge.score(shot, visibility))
    }
}
