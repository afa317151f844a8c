//! Keyframes, interpolated as in appendix C of the glTF 2.0 specification.

use std::sync::Arc;

use glam::DQuat;

/// One of a file's animations.
#[derive(Debug)]
pub struct Clip {
    pub name: Option<String>,
    pub channels: Vec<Channel>,
}

/// Moves one property of one node.
#[derive(Debug)]
pub struct Channel {
    pub node: usize,
    pub property: Property,
    pub track: Arc<Track>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
    Weights,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Interpolation {
    Step,
    #[default]
    Linear,
    CubicSpline,
}

impl Interpolation {
    /// A spline's key is an in-tangent, a value and an out-tangent.
    pub fn values_per_key(self) -> usize {
        if self == Self::CubicSpline { 3 } else { 1 }
    }
}

/// At least one key, and `width` numbers for each of their values.
#[derive(Debug)]
pub struct Track {
    pub interpolation: Interpolation,
    pub seconds: Vec<f32>,
    pub numbers: Vec<f32>,
    pub width: usize,
}

impl Clip {
    /// The time within the clip, which repeats.
    pub fn wrap(&self, seconds: f64) -> f64 {
        let ends = self.channels.iter().filter_map(|channel| channel.track.seconds.last());
        let end = ends.copied().fold(0.0, f32::max);
        // In f32, so that a time written as the last key's is not past it.
        if end > 0.0 && !(0.0..=end).contains(&(seconds as f32)) {
            seconds.rem_euclid(end.into())
        } else {
            seconds
        }
    }
}

impl Channel {
    /// The property's numbers at a time. Beyond the keys, it holds still.
    pub fn sample(&self, seconds: f64) -> Vec<f64> {
        let Track { interpolation, seconds: keys, numbers, width } = &*self.track;
        let stride = interpolation.values_per_key();
        let stored = |at: usize| numbers[at * width..][..*width].iter().map(|&it| f64::from(it));
        let value = |key: usize| stored(key * stride + stride / 2);
        let next = keys.partition_point(|&key| key <= seconds as f32);
        let last = next.saturating_sub(1);
        if next == 0 || next == keys.len() || *interpolation == Interpolation::Step {
            return value(last).collect();
        }
        let span = f64::from(keys[next]) - f64::from(keys[last]);
        let t = (seconds - f64::from(keys[last])) / span;
        let ends = value(last).zip(value(next));
        if *interpolation == Interpolation::CubicSpline {
            let slopes = stored(3 * last + 2).zip(stored(3 * next));
            let hermite = |((from, to), (leaving, arriving)): ((f64, f64), (f64, f64))| {
                let bend = span * t * (1.0 - t) * (leaving * (1.0 - t) - arriving * t);
                from + (to - from) * t * t * (3.0 - 2.0 * t) + bend
            };
            ends.zip(slopes).map(hermite).collect()
        } else if self.property == Property::Rotation {
            let [from, to] = [last, next].map(|key| rotation(&value(key).collect::<Vec<_>>()));
            from.slerp(to, t).to_array().into()
        } else {
            ends.map(|(from, to)| from + (to - from) * t).collect()
        }
    }
}

/// Quantised and splined quaternions are not of unit length, and a spline may pass through zero.
pub fn rotation(xyzw: &[f64]) -> DQuat {
    DQuat::from_vec4(glam::DVec4::from_slice(xyzw).normalize_or(glam::DVec4::W))
}
