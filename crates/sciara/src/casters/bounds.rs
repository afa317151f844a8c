//! Axis-aligned boxes.

use glam::{DMat3, DVec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    /// Holds nothing, and leaves any union as it was.
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        points
            .into_iter()
            .map(|point| Self { min: point, max: point })
            .fold(Self::EMPTY, Self::union)
    }

    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn centre(&self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    pub fn size(&self) -> DVec3 {
        self.max - self.min
    }

    /// The box around this one, which must not be empty, after an affine map.
    pub fn mapped(&self, linear: &DMat3, translation: DVec3) -> Self {
        let centre = *linear * self.centre() + translation;
        let half = linear.abs() * self.size() / 2.0;
        Self { min: centre - half, max: centre + half }
    }
}
