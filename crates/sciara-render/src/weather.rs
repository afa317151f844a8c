//! Weather for the shaders.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use sciara_scene::Weather;

/// Water and clouds repeat after this far and this long, which keeps f32 precise on any drive.
const TURN_METERS: f64 = 1024.0;
const TURN_SECONDS: f64 = 2048.0;

/// `Weather` in `weather.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct WeatherUniform {
    colors: [[f32; 4]; 5],
    origin: Vec2,
    padding: Vec2,
}

impl WeatherUniform {
    /// `origin` is what the shaders' positions are measured from.
    pub fn new(weather: Weather, origin: DVec3) -> Self {
        let colors = [
            (weather.zenith, weather.clouds),
            (weather.horizon, weather.night),
            (weather.ambient, weather.reach),
            (weather.bounce, (weather.seconds / TURN_SECONDS).fract() as f32),
            (weather.sunlight, TURN_METERS.recip() as f32),
        ];
        Self {
            colors: colors.map(|(color, beside)| Vec3::extend(color, beside).into()),
            origin: (origin.xz() / TURN_METERS).fract().as_vec2(),
            padding: Vec2::ZERO,
        }
    }
}
