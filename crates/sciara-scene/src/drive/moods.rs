//! Six kinds of light, and a day that goes through them.

use glam::{FloatExt, Vec3, vec3};

use crate::{Sun, Weather};

/// How long each lasts, and then takes to become the next.
const HOLD_SECONDS: f64 = 18.0;
const BLEND_SECONDS: f64 = 7.0;
const MOOD_SECONDS: f64 = HOLD_SECONDS + BLEND_SECONDS;

struct Mood {
    name: &'static str,
    /// The sun's elevation, azimuth and diameter. The car mostly heads for an azimuth of 180°.
    degrees: [f64; 3],
    weather: Weather,
}

/// From `[zenith, horizon, ambient, bounce, sunlight]`.
const fn weather(colors: [Vec3; 5], clouds: f32, night: f32) -> Weather {
    let [zenith, horizon, ambient, bounce, sunlight] = colors;
    Weather { zenith, horizon, ambient, bounce, sunlight, clouds, night, ..Weather::CLEAR }
}

#[rustfmt::skip]
const MOODS: [Mood; 6] = [
    Mood { name: "noon", degrees: [35.6, 142.0, Sun::DIAMETER_DEGREES], weather: weather(
        [vec3(0.10, 0.28, 0.78), vec3(0.62, 0.76, 0.94), vec3(0.24, 0.31, 0.47), vec3(0.30, 0.26, 0.22), vec3(7.0, 6.1, 4.9)], 0.4, 0.0) },
    Mood { name: "haze", degrees: [28.0, 212.0, 6.0], weather: weather(
        [vec3(0.36, 0.46, 0.64), vec3(0.78, 0.78, 0.76), vec3(0.40, 0.43, 0.50), vec3(0.27, 0.25, 0.22), vec3(6.0, 5.2, 4.1)], 0.75, 0.0) },
    Mood { name: "sunset", degrees: [9.2, 189.0, Sun::DIAMETER_DEGREES], weather: weather(
        [vec3(0.09, 0.14, 0.40), vec3(0.90, 0.46, 0.26), vec3(0.20, 0.19, 0.32), vec3(0.24, 0.14, 0.10), vec3(15.0, 6.8, 2.2)], 0.5, 0.2) },
    Mood { name: "night", degrees: [42.0, 160.0, Sun::DIAMETER_DEGREES], weather: weather(
        [vec3(0.002, 0.005, 0.02), vec3(0.018, 0.028, 0.06), vec3(0.02, 0.03, 0.065), vec3(0.03, 0.024, 0.022), vec3(0.3, 0.45, 0.85)], 0.3, 1.0) },
    Mood { name: "dawn", degrees: [6.0, 8.0, Sun::DIAMETER_DEGREES], weather: weather(
        [vec3(0.08, 0.14, 0.36), vec3(0.62, 0.44, 0.50), vec3(0.15, 0.18, 0.32), vec3(0.14, 0.11, 0.12), vec3(8.0, 3.9, 2.4)], 0.45, 0.4) },
    Mood { name: "morning", degrees: [15.1, 17.0, Sun::DIAMETER_DEGREES], weather: weather(
        [vec3(0.12, 0.30, 0.72), vec3(0.76, 0.78, 0.84), vec3(0.23, 0.30, 0.46), vec3(0.24, 0.20, 0.17), vec3(9.0, 6.8, 4.3)], 0.35, 0.0) },
];

/// A time in a day that repeats. It starts at noon.
#[derive(Clone, Copy, Debug, Default)]
pub struct Day {
    seconds: f64,
}

impl Day {
    /// The moods' names, in order.
    pub fn moods() -> impl Iterator<Item = &'static str> {
        MOODS.iter().map(|mood| mood.name)
    }

    /// The start of the mood of this name.
    pub fn at(name: &str) -> Result<Self, String> {
        let index = Self::moods().position(|known| known == name).ok_or_else(|| {
            let known: Vec<_> = Self::moods().collect();
            format!("there is no mood {name:?}; give one of: {}", known.join(", "))
        })?;
        Ok(Self { seconds: index as f64 * MOOD_SECONDS })
    }

    /// The one that it is in, or is leaving.
    pub fn mood(self) -> &'static str {
        MOODS[self.index()].name
    }

    /// Jumps to the next.
    pub fn skip(&mut self) {
        self.seconds = ((self.index() + 1) % MOODS.len()) as f64 * MOOD_SECONDS;
    }

    /// The sun, or the moon.
    pub fn sun(self) -> Sun {
        self.light().0
    }

    pub(super) fn advance(&mut self, seconds: f64) {
        self.seconds = (self.seconds + seconds) % (MOODS.len() as f64 * MOOD_SECONDS);
    }

    fn index(self) -> usize {
        (self.seconds / MOOD_SECONDS) as usize % MOODS.len()
    }

    pub(super) fn light(self) -> (Sun, Weather) {
        let [from, to] = [0, 1].map(|step| &MOODS[(self.index() + step) % MOODS.len()]);
        let share = ((self.seconds % MOOD_SECONDS - HOLD_SECONDS) / BLEND_SECONDS).max(0.0);
        let share = share * share * (3.0 - 2.0 * share);
        let [elevation, azimuth, diameter] =
            [0, 1, 2].map(|at| FloatExt::lerp(from.degrees[at], to.degrees[at], share));
        let sun =
            Sun { diameter_radians: diameter.to_radians(), ..Sun::at_degrees(elevation, azimuth) };
        (sun, from.weather.lerp(to.weather, share as f32))
    }
}
