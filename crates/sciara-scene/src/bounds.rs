//! Axis-aligned boxes.

use glam::{DMat3, DMat4, DVec3};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: DVec3,
    /// The highest corner.
    pub max: DVec3,
}

impl Bounds {
    /// All eight.
    pub fn corners(self) -> [DVec3; 8] {
        let high = |corner| glam::BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
        std::array::from_fn(|corner| DVec3::select(high(corner), self.max, self.min))
    }

    /// The smallest box around `points`, if there are any.
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// The smallest box around both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The middle.
    pub fn centre(self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    /// Half the diagonal.
    pub fn radius(self) -> f64 {
        self.min.distance(self.max) / 2.0
    }

    /// The smallest box around this one after an affine transform.
    pub fn transformed(self, transform: &DMat4) -> Self {
        let centre = transform.transform_point3(self.centre());
        let half = DMat3::from_mat4(*transform).abs() * (self.max - self.min) / 2.0;
        Self { min: centre - half, max: centre + half }
    }
}
