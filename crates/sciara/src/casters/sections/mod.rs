//! Section planes, which cut casters open. They lie at the start of the heap.

use glam::DVec3;

use super::heap::{Heap, Word};
use super::{MAX_COORDINATE, split_position};
use crate::Error;
use crate::error::{between, require, within};

/// Where their count is. Each then has two words.
pub const ADDRESS: u32 = 1;
const MAX_PLANES: usize = 8;

/// Casters cast nothing from the side that its normal points to. The cut is left open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SectionPlane {
    /// On the plane, in the world.
    pub point: [f64; 3],
    /// Of any length but zero.
    pub normal: [f64; 3],
    /// It cuts the casters whose [mask](crate::Shadows::set_mask) shares a bit with this.
    pub caster_mask: u16,
}

impl SectionPlane {
    /// One that cuts every caster.
    pub fn new(point: [f64; 3], normal: [f64; 3]) -> Self {
        Self { point, normal, caster_mask: u16::MAX }
    }

    fn words(&self) -> Result<[Word; 2], Error> {
        for coordinate in self.point {
            between("point", coordinate, -MAX_COORDINATE..=MAX_COORDINATE)?;
        }
        let (normal, (cell, _)) = (DVec3::from(self.normal), split_position(self.point.into()));
        let unit = (normal / normal.abs().max_element()).normalize();
        require(unit.is_finite(), "normal", self.normal, "finite and not zero")?;
        let plane = unit.extend(-unit.dot(DVec3::from(self.point) - cell.as_dvec3())).as_vec4();
        Ok([
            plane.to_array().map(f32::to_bits),
            cell.as_uvec3().extend(self.caster_mask.into()).into(),
        ])
    }
}

/// `heap` must be new.
pub fn reserve(heap: &mut Heap) -> Result<(), Error> {
    heap.insert(&[Word::default(); 1 + 2 * MAX_PLANES]).map(drop)
}

/// Returns whether they have changed.
pub fn set(heap: &mut Heap, planes: &[SectionPlane]) -> Result<bool, Error> {
    within(planes.len() as u64, MAX_PLANES as u64, "section planes", "pass fewer")?;
    let mut words = vec![[planes.len() as u32, 0, 0, 0]];
    for (at, plane) in planes.iter().enumerate() {
        words.extend(plane.words().map_err(|it| it.of(format_args!("section plane {at}")))?);
    }
    Ok(heap.set(ADDRESS, &words))
}

pub fn exist(heap: &Heap) -> bool {
    heap.get(ADDRESS..ADDRESS + 1)[0][0] != 0
}

/// Tells the rasteriser whether there are any.
pub fn wgsl(heap: &Heap) -> &'static str {
    if exist(heap) { "const SECTIONED = true;\n" } else { "const SECTIONED = false;\n" }
}
