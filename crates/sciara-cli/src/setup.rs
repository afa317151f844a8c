//! Turns the options into a scene, a shot and settings.

use anyhow::{Context, Result, ensure};
use sciara::Settings;
use sciara_render::{Catcher, Lighting, Shot};
use sciara_scene::{Camera, Lens, Scene, Sun, builtin, gltf};
use sciara_viewer::settings;

use crate::options::Options;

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
            let read = || -> Result<_> { settings::from_toml(&std::fs::read_to_string(path)?) };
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
        warnings.extend(self.lighting().apply(&scene.lights, &mut shot)?);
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
        let lens = self.fov.map(|degrees| Lens::Perspective { fov_radians: degrees.to_radians() });
        let lens = lens.or(self.eye.map(|_| Lens::default()));
        let model = scene.bounds();
        let bounds = catcher.map_or(model, Catcher::bounds);
        // A file's camera knows nothing of the catcher's shadow, so it must be asked for.
        let base = match catcher.filter(|_| self.camera.is_none()) {
            Some(catcher) => catcher.framing(lens.unwrap_or_default(), self.aspect()),
            None => scene.camera(self.camera.unwrap_or(0), lens, self.aspect(), bounds),
        };
        if self.eye.is_none() && self.look_at.is_none() {
            return Ok(base);
        }
        let (eye, target) = (self.eye.unwrap_or(base.eye), self.look_at.unwrap_or(model.centre()));
        ensure!(
            eye.distance(target).is_normal(),
            "the eye is at the point it looks at; change --eye or --look-at"
        );
        Ok(Camera::looking_at(eye, target, base.lens, bounds))
    }

    pub fn lighting(&self) -> Lighting {
        Lighting {
            sun: self.sun,
            sun_diameter_radians: self.sun_angle.map(f64::to_radians),
            lamp_radius: self.light_radius,
            shown: self.light,
        }
    }
}
