//! Where a scene is seen from.

use glam::{DMat3, DMat4, DVec3};

use crate::Bounds;

/// How a camera projects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lens {
    /// Rays meet at the eye.
    Perspective {
        /// The vertical field of view.
        fov_radians: f64,
    },
    /// Rays are parallel.
    Orthographic {
        /// Half the height of what is seen, in scene units.
        half_height: f64,
    },
}

impl Default for Lens {
    fn default() -> Self {
        Self::Perspective { fov_radians: 50f64.to_radians() }
    }
}

/// A camera that looks down its own −Z, with its Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Its position.
    pub eye: DVec3,
    /// Its rotation.
    pub world_from_view: DMat3,
    /// Its projection.
    pub lens: Lens,
    /// Nothing nearer than this is seen. It may be negative for an orthographic lens.
    pub near: f64,
    /// Nothing further than this is seen. It may be infinite for a perspective lens.
    pub far: f64,
}

impl Camera {
    /// A level camera at `eye` that faces `target`, with a depth range that suits a scene within
    /// `bounds`. Straight up or down, −Z is the top of the picture.
    pub fn looking_at(eye: DVec3, target: DVec3, lens: Lens, bounds: Bounds) -> Self {
        let back = (eye - target).normalize();
        let right = DVec3::Y.cross(back).try_normalize().unwrap_or(DVec3::X);
        let world_from_view = DMat3::from_cols(right, back.cross(right), back);
        let scene_depth = (eye - bounds.centre()).dot(back);
        let reach = bounds.radius() * 1.01;
        let (near, far) = match lens {
            Lens::Perspective { .. } => {
                let scale = eye.distance(target).min(reach);
                ((scale * 2e-3).max((scene_depth - reach) / 2.0), f64::INFINITY)
            }
            Lens::Orthographic { .. } => (scene_depth - reach, scene_depth + reach),
        };
        Self { eye, world_from_view, lens, near, far }
    }

    /// The same pose with `lens`, and a depth range that suits a scene within `bounds` and starts
    /// at the eye.
    pub fn with_lens(self, lens: Lens, bounds: Bounds) -> Self {
        let ahead = self.eye + self.forward() * bounds.radius() / 8.0;
        let Self { near, far, .. } = Self::looking_at(self.eye, ahead, lens, bounds);
        Self { lens, near: near.max(0.0), far: far.max(bounds.radius()), ..self }
    }

    /// The same lens on a node, whose scale it ignores. `None` if that leaves it no direction.
    pub(crate) fn carried_by(self, world_from_node: DMat4) -> Option<Self> {
        let back = world_from_node.z_axis.truncate().try_normalize()?;
        let right = world_from_node.y_axis.truncate().cross(back).try_normalize()?;
        let world_from_view = DMat3::from_cols(right, back.cross(right), back);
        Some(Self { eye: world_from_node.w_axis.truncate(), world_from_view, ..self })
    }

    /// The height of what it sees at a depth.
    pub fn height_at(&self, depth: f64) -> f64 {
        match self.lens {
            Lens::Perspective { fov_radians } => 2.0 * depth * (fov_radians / 2.0).tan(),
            Lens::Orthographic { half_height } => 2.0 * half_height,
        }
    }

    /// The direction in which it looks.
    pub fn forward(&self) -> DVec3 {
        -self.world_from_view.z_axis
    }
}
