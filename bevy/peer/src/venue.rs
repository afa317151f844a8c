//! The scenes of the benchmark, and where each is seen from.

use std::path::Path;

use anyhow::{Context, Result};
use glam::DVec3;
use sciara_render::Shot;
use sciara_scene::{Camera, Lens, Light, Scene, Sun, builtin, gltf};

use crate::options::Options;

/// A scene, and the first frame of every motion in it.
pub struct Venue {
    pub name: String,
    pub scene: Scene,
    pub first: Shot,
}

impl Venue {
    pub fn all(options: &Options) -> Result<Vec<Self>> {
        let usual: &[_] = match options.assets {
            Some(_) => &["city", "forest", "zdm2", "town"],
            None => &["city", "forest"],
        };
        let chosen: Vec<_> = options.scenes.iter().map(String::as_str).collect();
        let names = if chosen.is_empty() { usual } else { &chosen };
        names.iter().map(|name| Self::open(name, options)).collect()
    }

    fn open(name: &str, options: &Options) -> Result<Self> {
        let assets = || options.assets.as_ref().with_context(|| format!("{name} needs --assets"));
        let scene = match name {
            "zdm2" => zdm2(&assets()?.join("scenes/zdm2/zdm2.glb"))?,
            "town" => builtin::town(&assets()?.join("kits"))?,
            _ => builtin::open(name.as_ref())?.scene,
        };
        let [width, height] = options.size.map(f64::from);
        let framing = || scene.framing(Lens::default(), width / height);
        let camera = scene.cameras.first().copied().unwrap_or_else(framing);
        let sun = scene.lights.iter().find_map(|light| match *light {
            Light::Sun(sun) => Some(sun),
            Light::Lamp(_) => None,
        });
        let mut first = Shot::new(&scene, camera, sun.unwrap_or_default(), options.size);
        if sun.is_none() && !scene.lights.is_empty() {
            let point = |light: &Light| match *light {
                Light::Lamp(lamp) if lamp.cone.is_none() => Some(lamp),
                _ => None,
            };
            let lamps = scene.lights.iter().map(point).collect::<Option<_>>();
            first.lamps = lamps.with_context(|| {
                format!("{name} has spot lights; only point lights are measured")
            })?;
            (first.suns, first.shown_lamp) = (Vec::new(), Some(0));
        }
        Ok(Self { name: name.into(), scene, first })
    }
}

/// A game level, whose file has no camera or light.
fn zdm2(file: &Path) -> Result<Scene> {
    let mut scene = gltf::load(file)?.scene;
    let (eye, target) = (DVec3::new(20.0, 19.0, 8.0), DVec3::new(0.0, 10.0, -8.0));
    scene.cameras = vec![Camera::looking_at(eye, target, Lens::default(), scene.bounds())];
    // Most of the view faces this sun, and so is judged.
    scene.lights = vec![Light::Sun(Sun::towards(DVec3::new(0.3, 0.35, 0.9)))];
    Ok(scene)
}
