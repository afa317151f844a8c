//! The sky and the air of a scene that is out of doors.

use glam::{FloatExt, Vec3};

/// Colours are linear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weather {
    /// The sky overhead.
    pub zenith: Vec3,
    /// The sky at the horizon, and the haze.
    pub horizon: Vec3,
    /// What reaches a surface that faces up, besides the sun.
    pub ambient: Vec3,
    /// What reaches one that faces down.
    pub bounce: Vec3,
    /// What the sun, or the moon, gives a surface that faces it.
    pub sunlight: Vec3,
    /// How much of the sky is cloud, from 0 to 1.
    pub clouds: f32,
    /// How far stars, bulbs and windows are lit, from 0 to 1.
    pub night: f32,
    /// The distance at which everything has faded into the sky.
    pub reach: f32,
    /// The time, which moves water and clouds.
    pub seconds: f64,
}

impl Weather {
    /// A clear day.
    pub const CLEAR: Self = Self {
        zenith: Vec3::new(0.14, 0.32, 0.78),
        horizon: Vec3::new(0.72, 0.82, 0.95),
        ambient: Vec3::new(0.30, 0.37, 0.52),
        bounce: Vec3::new(0.272, 0.248, 0.224),
        sunlight: Vec3::new(6.0, 5.5, 4.7),
        clouds: 0.0,
        night: 0.0,
        reach: f32::MAX,
        seconds: 0.0,
    };

    /// This weather, a `share` of the way to the light of another.
    #[must_use]
    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            zenith: self.zenith.lerp(other.zenith, share),
            horizon: self.horizon.lerp(other.horizon, share),
            ambient: self.ambient.lerp(other.ambient, share),
            bounce: self.bounce.lerp(other.bounce, share),
            sunlight: self.sunlight.lerp(other.sunlight, share),
            clouds: FloatExt::lerp(self.clouds, other.clouds, share),
            night: FloatExt::lerp(self.night, other.night, share),
            ..self
        }
    }
}
