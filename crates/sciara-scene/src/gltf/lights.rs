//! `KHR_lights_punctual`.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{DMat4, DVec3, Vec3};

use super::{Fallible, schema};
use crate::{Cone, Lamp, Light, Sun};

/// An error says what the light has.
pub fn place(light: &schema::Light, world_from_node: DMat4) -> Fallible<Light> {
    let carried = |light: Light| {
        light.carried_by(world_from_node).ok_or("a zero direction; fix its node's scale".into())
    };
    let cone = match light.kind.as_str() {
        "directional" => return carried(Light::Sun(Sun::default())),
        "point" => None,
        "spot" => {
            let inner = light.spot.inner_cone_angle.unwrap_or(0.0);
            let outer = light.spot.outer_cone_angle.unwrap_or(FRAC_PI_4);
            // Exporters round π/2 up.
            if inner < 0.0 || !(0.0..FRAC_PI_2 + 1e-3).contains(&outer) {
                return Err(format!(
                    "cone angles of {inner} and {outer}; they must be from 0 to π/2"
                ));
            }
            let outer_radians = outer.min(FRAC_PI_2);
            let inner_radians = inner.min(outer_radians);
            Some(Cone { direction: DVec3::NEG_Z, inner_radians, outer_radians })
        }
        other => return Err(format!("the type {other:?}; it must be directional, point or spot")),
    };
    // Some exporters write 0 for none.
    let range = light.range.filter(|&range| range != 0.0).unwrap_or(f64::INFINITY);
    if range < 0.0 {
        return Err(format!("a range of {range}; it must be above 0, or left out"));
    }
    let color = light.color.map_or(Vec3::ONE, Vec3::from) * light.intensity.unwrap_or(1.0);
    carried(Light::Lamp(Lamp { cone, range, color, ..Lamp::at(DVec3::ZERO) }))
}
