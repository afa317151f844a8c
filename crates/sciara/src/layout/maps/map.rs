//! One map from frame to frame, and the grid of texels that its placement gives it.
//!
//! The grid is fixed in the world and wraps round in the texture, so a map that moves by whole
//! texels keeps those that it still covers.

use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DVec2, IVec2, Vec2, Vec3Swizzles};

use super::placement::{Placement, Schedule};
use super::shape::Shape;
use crate::layout::anchor::Anchor;
use crate::layout::frame::{GpuLevel, PAGE_TEXELS, TILE_TEXELS};
use crate::layout::outlook::Outlook;

/// `SciaraMap` in `maps.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct GpuMap {
    pub map_from_local: [[f32; 4]; 3],
    pub corner: Vec2,
    pub heights: Vec2,
    pub end_depth: f32,
    pub fade_per_depth: f32,
    pub fade_per_texel: f32,
    pub lowest: f32,
    pub first_texel: IVec2,
    pub refresh: u32,
    pub padding: u32,
}

/// All that a map's texels depend on, but for the casters.
#[derive(Clone, Copy, PartialEq)]
struct Grid {
    light_from_world: DMat3,
    texel: f64,
    /// Where its lines are, from those through the world's origin, in texels.
    phase: DVec2,
    /// The box's heights, if the filter stores depths between them.
    range: Option<[f64; 2]>,
}

pub struct Map {
    pub placement: Placement,
    /// Frames since it was due.
    age: u32,
    /// The casters' edit that it shows.
    edit: u32,
    grid: Option<Grid>,
    anchor: Anchor,
}

impl Map {
    /// A map with a `head_start` is first due that many frames early.
    pub fn new(placement: Placement, edit: u32, head_start: u32) -> Self {
        Self { placement, age: head_start, edit, grid: None, anchor: Anchor::default() }
    }

    /// Takes the `wanted` placement, and the casters as of `edit`, if it is time to.
    pub fn advance(&mut self, schedule: Schedule, wanted: Placement, edit: u32) {
        self.age += 1;
        if schedule.is_due(self.age, &self.placement, &wanted) {
            (self.placement, self.edit, self.age) = (wanted, edit, 0);
        }
    }

    /// The level that it is drawn as, and the map that it is read as. With `stores_range`, its
    /// texels last only while its heights do.
    pub fn settle(
        &mut self,
        shape: &Shape,
        stores_range: bool,
        outlook: &Outlook,
        epochs: &mut u32,
    ) -> (GpuLevel, GpuMap) {
        let Placement { light_from_world, focus, width, heights, snaps, .. } = self.placement;
        let size = f64::from(shape.resolution);
        let texel = width / size;
        let exact = (light_from_world * focus).xy() / texel - size / 2.0;
        let corner = (exact / shape.step()).round() * shape.step();
        let phase = if snaps { DVec2::ZERO } else { exact - corner };
        let grid = Grid { light_from_world, texel, phase, range: stores_range.then_some(heights) };
        if self.grid.replace(grid) != Some(grid) {
            self.anchor = Anchor::default();
        }
        self.anchor.settle(texel, heights[0], epochs);
        let Anchor { floor, epoch } = self.anchor;

        // In the level's texels, which are finer if there are several samples to each of the map's.
        let across = f64::from(shape.samples_across);
        let [tile, page] = [TILE_TEXELS, PAGE_TEXELS].map(f64::from);
        let spare = f64::from(shape.stored()) - size;
        let first_texel = ((corner - spare / 2.0) / tile).round() * tile * across;
        let base_page = (first_texel / page).floor();
        let corner_in_level = corner * across - base_page * page;
        let first_page = wrapped(base_page, shape.pages());

        let origin = light_from_world * outlook.origin;
        let offset = (origin.xy() / texel - corner - phase).extend((origin.z - floor) / texel);
        let rows = |scale: f64, shift: DVec2| {
            let offset = offset * scale + shift.extend(0.0);
            let row = |row| (light_from_world.row(row) * scale / texel).extend(offset[row]);
            [0, 1, 2].map(|at| row(at).as_vec4().into())
        };
        let level_from_local = rows(across, corner_in_level);
        let in_texture = (first_page % shape.pages() as i32).as_dvec2() * page + corner_in_level;
        let heights = ((DVec2::from(heights) - floor) / texel).as_vec2();
        let [start_depth, end_depth] = self.placement.fade_depths.unwrap_or([0.0, 1e30]);
        let per = |band: f64| band.recip().min(1e30) as f32;
        let map = GpuMap {
            map_from_local: rows(1.0, DVec2::ZERO),
            corner: (in_texture / across).as_vec2(),
            heights,
            end_depth: end_depth as f32,
            fade_per_depth: per(end_depth - start_depth),
            fade_per_texel: per(self.placement.fade_share * size),
            lowest: if self.placement.bottomless { f32::MIN } else { heights.x },
            first_texel: (first_texel - base_page * page).as_ivec2(),
            refresh: self.edit,
            padding: 0,
        };
        (GpuLevel { level_from_local, first_page, epoch, focus_height: 0.0 }, map)
    }
}

/// A page's number, made positive and small without changing its place in a texture of `pages`,
/// or in the cache's ring of one more.
fn wrapped(page: DVec2, pages: u32) -> IVec2 {
    let period = f64::from(pages * (pages + 1));
    let half = (f64::from(1 << 29) / period).floor() * period;
    (page + half).map(|at| at.rem_euclid(2.0 * half)).as_ivec2()
}
