//! Pages for points that are in no depth buffer: glass, fog, and hosts without a prepass.
//!
//! The frustum is cut into slices that double in depth, and each is covered on the finest level
//! where it takes few pages. The top level covers every caster, for points outside the view.

use std::ops::RangeInclusive;

use glam::{DMat3, DVec3, Vec3Swizzles};

use super::levels::exponent_above;
use crate::casters::Bounds;
use crate::layout::frame::PAGE_TEXELS;
use crate::layout::outlook::Outlook;

/// Pages across one slice, when the depth buffer asks for the sharp ones and when there is none.
const SLICE_PAGES: f64 = 1.5;
const SLICE_PAGES_WITHOUT_DEPTH: f64 = 8.0;
/// The first slice reaches this many times as deep as the near plane.
const FIRST_SLICE: f64 = 16.0;
/// Texels for the penumbra and the filter's reach, around the casters.
const MARGIN: f64 = 24.0;

/// What a level covers whatever the depth buffer holds.
#[derive(Clone, Copy)]
pub enum Volume {
    Nothing,
    /// The frustum between two depths.
    Slice([f64; 2]),
    AllCasters,
}

impl Volume {
    pub fn in_light_space(
        self,
        outlook: &Outlook,
        light_from_local: &DMat3,
        texel: f64,
    ) -> Option<Bounds> {
        let Bounds { min, max } = outlook.casters.mapped(light_from_local, DVec3::ZERO);
        let casters = Bounds { min: min - MARGIN * texel, max: max + MARGIN * texel };
        match self {
            Self::Nothing => None,
            Self::AllCasters => Some(casters),
            // Only the part that is under the casters.
            Self::Slice(depths) => {
                let slice = slice_box(outlook, light_from_local, depths);
                let (min, max) = (slice.min.max(casters.min), slice.max.min(casters.max));
                let shaded = min.xy().cmple(max.xy()).all() && slice.min.z < casters.max.z;
                shaded.then_some(Bounds { min, max })
            }
        }
    }
}

/// The volume of each of `exponents`.
pub fn volumes(
    outlook: &Outlook,
    light_from_local: &DMat3,
    exponents: &RangeInclusive<i32>,
) -> Vec<Volume> {
    let (first, top) = (*exponents.start(), *exponents.end());
    let mut volumes = vec![Volume::Nothing; (top - first) as usize];
    let pages = if outlook.has_depth { SLICE_PAGES } else { SLICE_PAGES_WITHOUT_DEPTH };
    let [mut near, far] = outlook.depth_range();
    while near < far {
        let next = match outlook.frustum.perspective {
            true => (2.0 * near).max(FIRST_SLICE * outlook.frustum.near).min(far),
            false => far,
        };
        let size = slice_box(outlook, light_from_local, [near, next]).size();
        let fits = size.xy().max_element() / (pages * f64::from(PAGE_TEXELS));
        let exponent = exponent_above(fits.max(outlook.texel_at(next))).max(first);
        let Some(volume) = volumes.get_mut((exponent - first) as usize) else { break };
        *volume = match *volume {
            Volume::Slice([nearest, _]) => Volume::Slice([nearest, next]),
            _ => Volume::Slice([near, next]),
        };
        near = next;
    }
    volumes.push(Volume::AllCasters);
    volumes
}

fn slice_box(outlook: &Outlook, light_from_local: &DMat3, depths: [f64; 2]) -> Bounds {
    Bounds::around(outlook.slice(depths).map(|corner| *light_from_local * corner))
}
