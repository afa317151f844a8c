//! Turns the options into a scene, a shot and settings.

use anyhow::{Context, Result, bail, ensure};
use sciara::Settings;
use sciara_render::{Catcher, Shot};
use sciara_scene::{Camera, Lamp, Lens, Light, Scene, Sun, builtin, gltf};

use crate::options::Options;

/// The most suns that the library takes.
const MAX_SUNS: usize = 4;

impl Options {
    /// Every preset and file that was named, or else `auto`, each with a name for reports.
    pub fn all_settings(&self) -> Result<Vec<(String, Settings)>> {
        let mut all = Vec::new();
        let names = self.preset.iter().flat_map(|name| match name.as_str() {
            "all" => Settings::PRESETS.to_vec(),
            name => vec![name],
        });
        for name in names {
            if all.iter().all(|(known, _)| known != name) {
                all.push((name.to_owned(), Settings::preset(name)?));
            }
        }
        if let Some(path) = &self.settings {
            let read = || -> Result<_> { parse_settings(&std::fs::read_to_string(path)?) };
            let settings = read()
                .with_context(|| format!("cannot read the settings in {}", path.display()))?;
            all.push(("settings".into(), settings));
        }
        if all.is_empty() {
            all.push(("auto".into(), Settings::default()));
        }
        Ok(all)
    }

    /// The same, for a command that takes only one.
    pub fn one_settings(&self) -> Result<(String, Settings)> {
        let mut all = self.all_settings()?;
        ensure!(
            all.len() == 1,
            "give one --preset or --settings; only `sciara compare` takes several"
        );
        Ok(all.remove(0))
    }

    /// Loads the scene, and says on standard error what is left out of it.
    pub fn load(&self) -> Result<(Scene, Shot)> {
        self.load_with(false).map(|(scene, shot, _)| (scene, shot))
    }

    /// The same, with a shadow catcher if one is asked for. The camera then takes that in too.
    pub fn load_with(&self, has_catcher: bool) -> Result<(Scene, Shot, Option<Catcher>)> {
        let gltf::Loaded { mut scene, mut warnings } = builtin::open(&self.scene)?;
        if let Some(animation) = &self.animation {
            scene.script.choose(animation).map_err(anyhow::Error::msg)?;
        }
        let scene = scene.played_to(self.time);
        let mut shot =
            Shot::new(&scene, self.chosen_camera(&scene, None)?, Sun::default(), self.size);
        self.light(&scene, &mut shot, &mut warnings)?;
        let catcher =
            has_catcher.then(|| Catcher::new(&scene, &shot.suns, &shot.lamps)).transpose()?;
        if let Some(catcher) = &catcher {
            shot.camera = self.chosen_camera(&scene, Some(catcher))?;
            catcher.check(&shot.camera)?;
        }
        for warning in warnings {
            eprintln!("warning: {warning}");
        }
        Ok((scene, shot, catcher))
    }

    fn aspect(&self) -> f64 {
        f64::from(self.size[0]) / f64::from(self.size[1])
    }

    fn chosen_camera(&self, scene: &Scene, catcher: Option<&Catcher>) -> Result<Camera> {
        let count = scene.cameras.len();
        if let Some(index) = self.camera {
            ensure!(
                index < count,
                "there is no camera {index}: the scene has {count}, counted from 0"
            );
        }
        let (stored, model) = (scene.cameras.get(self.camera.unwrap_or(0)), scene.bounds());
        // A file's camera knows nothing of the catcher's shadow, so it must be asked for.
        let stored = stored.filter(|_| catcher.is_none() || self.camera.is_some());
        let bounds = catcher.map_or(model, Catcher::bounds);
        let lens = match (self.fov, stored) {
            (Some(degrees), _) => Lens::Perspective { fov_radians: degrees.to_radians() },
            (None, Some(camera)) if self.eye.is_none() => camera.lens,
            _ => Lens::default(),
        };
        let base = match (stored, catcher) {
            (Some(&camera), _) => camera.with_lens(lens, bounds),
            (None, Some(catcher)) => catcher.framing(lens, self.aspect()),
            (None, None) => scene.framing(lens, self.aspect()),
        };
        if self.eye.is_none() && self.look_at.is_none() {
            return Ok(base);
        }
        let (eye, target) = (self.eye.unwrap_or(base.eye), self.look_at.unwrap_or(model.centre()));
        ensure!(
            eye.distance(target).is_normal(),
            "the eye is at the point it looks at; change --eye or --look-at"
        );
        Ok(Camera::looking_at(eye, target, lens, bounds))
    }

    /// Gives the shot the scene's lights, and shows the one that `--light` names.
    fn light(&self, scene: &Scene, shot: &mut Shot, warnings: &mut Vec<String>) -> Result<()> {
        let lights = match self.sun {
            Some(towards) => vec![Light::Sun(Sun::towards(towards))],
            None if scene.lights.is_empty() => vec![Light::Sun(Sun::default())],
            None => scene.lights.clone(),
        };
        let first_sun = lights.iter().position(|light| matches!(light, Light::Sun(_)));
        let (shown, count) = (self.light.or(first_sun).unwrap_or(0), lights.len());
        ensure!(shown < count, "there is no light {shown}: the scene has {count}, counted from 0");
        shot.suns.clear();
        for (index, light) in lights.into_iter().enumerate() {
            match light {
                Light::Sun(sun) => {
                    let sun = Sun { diameter_radians: self.sun_angle.to_radians(), ..sun };
                    shot.suns.insert(if index == shown { 0 } else { shot.suns.len() }, sun);
                }
                Light::Lamp(lamp) => {
                    shot.shown_lamp =
                        shot.shown_lamp.or((index == shown).then_some(shot.lamps.len()));
                    shot.lamps
                        .push(Lamp { radius: self.light_radius.unwrap_or(lamp.radius), ..lamp });
                }
            }
        }
        if shot.suns.len() > MAX_SUNS {
            warnings.push(format!("only {MAX_SUNS} of the {} suns are drawn", shot.suns.len()));
            shot.suns.truncate(MAX_SUNS);
        }
        Ok(())
    }
}

/// The parser's own words for a wrongly written choice would not say what to do.
fn parse_settings(text: &str) -> Result<Settings> {
    toml::from_str(text).or_else(|error| {
        let table: toml::Table = text.parse()?;
        for key in ["layout", "filter", "bias"] {
            match table.get(key) {
                Some(toml::Value::Table(chosen)) if chosen.len() != 1 => {
                    let found: Vec<_> = chosen.keys().collect();
                    bail!("{key} has {found:?}; it must have one choice, as `sciara preset` shows")
                }
                Some(toml::Value::String(name)) => {
                    let as_table = toml::from_str::<Settings>(&format!("[{key}.{name}]"));
                    let as_name = toml::from_str::<Settings>(&format!("{key} = {name:?}"));
                    ensure!(
                        as_name.is_ok() || as_table.is_err(),
                        "{key} is {name:?}; write [{key}.{name}] instead"
                    );
                }
                _ => {}
            }
        }
        Err(error.into())
    })
}
