//! Which lights a shot gets, from those of its scene.

use glam::DVec3;
use sciara_scene::drive::Drive;
use sciara_scene::{Lamp, Light, Sun};

use crate::{Error, Shot};

/// The most suns that the library takes.
const MAX_SUNS: usize = 4;

/// Changes to a scene's lights. The default makes none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lighting {
    /// The direction towards a sun that takes their place.
    pub sun: Option<DVec3>,
    /// The angle across every sun.
    pub sun_diameter_radians: Option<f64>,
    /// The radius of every lamp.
    pub lamp_radius: Option<f64>,
    /// Which is shown as visibility. By default it is the first sun, or else the first.
    pub shown: Option<usize>,
}

impl Lighting {
    /// Gives `shot` these `lights`, or a sun if there are none. Returns a warning if it leaves any out.
    pub fn apply(&self, lights: &[Light], shot: &mut Shot) -> Result<Option<String>, Error> {
        let lights = match self.sun {
            Some(towards) => &[Light::Sun(Sun::towards(towards))],
            None if lights.is_empty() => &[Light::Sun(Sun::default())],
            None => lights,
        };
        let first_sun = lights.iter().position(|light| matches!(light, Light::Sun(_)));
        let (shown, count) = (self.shown.or(first_sun).unwrap_or(0), lights.len());
        if shown >= count {
            return Err(Error::NoLight { shown, count });
        }
        (shot.suns, shot.lamps, shot.shown_lamp) = Default::default();
        for (index, &light) in lights.iter().enumerate() {
            match light {
                Light::Sun(sun) => {
                    let at = if index == shown { 0 } else { shot.suns.len() };
                    shot.suns.insert(at, self.sized_sun(sun));
                }
                Light::Lamp(lamp) => {
                    shot.shown_lamp =
                        shot.shown_lamp.or((index == shown).then_some(shot.lamps.len()));
                    shot.lamps.push(self.sized_lamp(lamp));
                }
            }
        }
        let suns = shot.suns.len();
        shot.suns.truncate(MAX_SUNS);
        Ok((suns > MAX_SUNS).then(|| format!("only {MAX_SUNS} of the {suns} suns are drawn")))
    }

    fn sized_sun(&self, sun: Sun) -> Sun {
        Sun { diameter_radians: self.sun_diameter_radians.unwrap_or(sun.diameter_radians), ..sun }
    }

    fn sized_lamp(&self, lamp: Lamp) -> Lamp {
        Lamp { radius: self.lamp_radius.unwrap_or(lamp.radius), ..lamp }
    }
}

impl Shot {
    /// A drive as it is now. It keeps its lamps under any sun, and the sun is what is shown.
    pub fn of_drive(drive: &Drive, lighting: &Lighting, size: [u32; 2]) -> Self {
        let sun = lighting.sized_sun(lighting.sun.map_or_else(|| drive.day.sun(), Sun::towards));
        Self {
            lamps: drive.lamps().into_iter().map(|lamp| lighting.sized_lamp(lamp)).collect(),
            weather: Some(drive.weather()),
            ..Self::new(drive.scene(), drive.camera(), sun, size)
        }
    }
}
