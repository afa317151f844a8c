//! Suns and lamps.

use glam::{DMat4, DVec3, Vec3};

/// A distant disc of light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// A unit vector.
    pub towards: DVec3,
    /// The angle across the disc; 0 gives hard shadows.
    pub diameter_radians: f64,
}

impl Sun {
    /// The real sun's diameter as seen from the Earth.
    pub const DIAMETER_DEGREES: f64 = 0.53;

    /// A sun of the real one's size, in a direction of any length but zero.
    pub fn towards(direction: DVec3) -> Self {
        // Scaled first, so that squaring cannot overflow or underflow.
        let towards = (direction / direction.abs().max_element()).normalize();
        Self { towards, diameter_radians: Self::DIAMETER_DEGREES.to_radians() }
    }

    /// A sun above the horizon by `elevation`, turned from +Z towards +X by `azimuth`.
    pub fn at_degrees(elevation: f64, azimuth: f64) -> Self {
        let (up, level) = elevation.to_radians().sin_cos();
        let (x, z) = azimuth.to_radians().sin_cos();
        Self::towards(DVec3::new(x * level, up, z * level))
    }
}

impl Default for Sun {
    /// To one side of the camera that frames a scene, so that its shadows show.
    fn default() -> Self {
        Self::at_degrees(35.0, -55.0)
    }
}

/// A point or spot light: a sphere that shines, or else a rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    /// Its centre.
    pub position: DVec3,
    /// `None` for a point light.
    pub cone: Option<Cone>,
    /// How far it shines. It may be infinite.
    pub range: f64,
    /// 0 gives hard shadows.
    pub radius: f64,
    /// Two perpendicular half edges from its centre, in place of the radius. It shines only to the
    /// side of their cross product.
    pub rectangle: Option<[DVec3; 2]>,
    /// Its linear colour, times its intensity.
    pub color: Vec3,
}

/// Where a spot light shines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    /// A unit vector.
    pub direction: DVec3,
    /// The angle from that at which it starts to fade.
    pub inner_radians: f64,
    /// The one at which it ends.
    pub outer_radians: f64,
}

impl Lamp {
    /// A white point light with no size and no end to its range.
    pub fn at(position: DVec3) -> Self {
        Self {
            position,
            cone: None,
            range: f64::INFINITY,
            radius: 0.0,
            rectangle: None,
            color: Vec3::ONE,
        }
    }

    /// Whether a point is within its range and its cone, and in front of its rectangle.
    pub fn reaches(&self, point: DVec3) -> bool {
        let offset = point - self.position;
        let in_cone = |cone: Cone| cone.direction.angle_between(offset) < cone.outer_radians;
        let in_front = |[across, over]: [DVec3; 2]| across.cross(over).dot(offset) > 0.0;
        offset.length() < self.range
            && self.cone.is_none_or(in_cone)
            && self.rectangle.is_none_or(in_front)
    }
}

/// One of a file's lights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Light {
    /// A directional light.
    Sun(Sun),
    /// A point or spot light.
    Lamp(Lamp),
}

impl Light {
    /// The same light on a node, shining down its −Z. `None` if it needs a direction and has none.
    pub(crate) fn carried_by(self, world_from_node: DMat4) -> Option<Self> {
        let back = world_from_node.z_axis.truncate().try_normalize();
        Some(match self {
            Self::Sun(sun) => Self::Sun(Sun { towards: back?, ..sun }),
            Self::Lamp(mut lamp) => {
                lamp.position = world_from_node.w_axis.truncate();
                if let Some(cone) = &mut lamp.cone {
                    cone.direction = -back?;
                }
                Self::Lamp(lamp)
            }
        })
    }
}

impl From<&Sun> for Light {
    fn from(sun: &Sun) -> Self {
        Self::Sun(*sun)
    }
}
