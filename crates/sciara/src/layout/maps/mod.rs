//! The classic layouts: a few square maps for each sun, each a box that looks along its rays.
//!
//! A layout says only where its boxes should be and how often they may move. Snapping, caching and
//! fading are the same for all.

mod cascades;
mod fixed;
mod follow;
mod map;
mod placement;
pub(crate) mod sdsm;
mod shape;
mod slices;

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};
pub use cascades::{Cascades, Fit, Pick};
pub use fixed::{FixedBox, Volume};
pub use follow::Follow;
use glam::{DVec3, IVec2};
pub(crate) use map::GpuMap;
use map::Map;
use placement::{Placement, Schedule};
pub use sdsm::Sdsm;
pub(crate) use shape::Shape;
pub(crate) use slices::Bearings;

use super::frame::{Frame, GpuFrame, GpuLevel, GpuSun, LEVELS_PER_SUN, MAX_SUNS};
use super::outlook::Outlook;
use super::turning::{Course, Heading, allowed_lag};
use crate::casters::MAX_COORDINATE;
use crate::error::require;
use crate::gpu::Buffer;
use crate::{Error, Light};

pub const MAPS_WGSL: &str = include_str!("maps.wgsl");

const MAX_CASCADES: u32 = 8;
pub const MAX_MAPS: usize = MAX_SUNS * (MAX_CASCADES as usize + 1);
const MAX_PERIOD_FRAMES: u32 = 1000;

/// A classic layout.
pub trait Maps {
    /// Checks all but the resolution, whose limit depends on the filter and the device.
    fn check(&self) -> Result<(), Error>;

    /// Its resolution, and how many maps a sun has.
    fn size(&self) -> [u32; 2];

    /// Where one of them should be.
    fn place(&self, index: u32, sight: &Sight) -> Placement;

    fn schedule(&self, _index: u32, _held: &Placement) -> Schedule {
        Schedule::EVERY_FRAME
    }

    /// A factor for the strength of a sun in this direction.
    fn strength(&self, _towards: DVec3) -> f64 {
        1.0
    }

    fn dithers(&self) -> bool {
        false
    }
}

/// What one map is placed from.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    outlook: &'a Outlook,
    bearings: Bearings,
    towards: DVec3,
    shape: Shape,
    /// Its width until now.
    held_width: Option<f64>,
}

fn length(what: &str, found: f64) -> Result<(), Error> {
    require((1e-6..=MAX_COORDINATE).contains(&found), what, found, "a length from 1e-6 to 1e9")
}

/// `SciaraMaps` in `maps.wgsl`, up to its array.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct GpuMaps {
    pub size: f32,
    pub stored_size: f32,
    pub margin: f32,
    pub samples_across: f32,
    pub per_sun: u32,
    pub dithers: u32,
    padding: [u32; 2],
}

impl GpuMaps {
    pub fn new(shape: &Shape, dithers: bool) -> Self {
        Self {
            size: shape.resolution as f32,
            stored_size: shape.stored() as f32,
            margin: shape.margin() as f32,
            samples_across: shape.samples_across as f32,
            per_sun: shape.count,
            dithers: dithers.into(),
            padding: [0; 2],
        }
    }
}

/// Room for a `SciaraMaps`.
pub fn maps_buffer(device: &wgpu::Device) -> Buffer {
    Buffer::new(
        device,
        "sciara maps",
        (size_of::<GpuMaps>() + size_of::<[GpuMap; MAX_MAPS]>()) as u64,
    )
}

#[derive(Default)]
struct Sun {
    course: Course,
    maps: Vec<(Heading, Map)>,
}

/// All that says what a map's texels should be.
#[derive(PartialEq)]
struct Contents {
    epoch: u32,
    refresh: u32,
    first_page: IVec2,
    first_texel: IVec2,
}

pub struct MapLayout {
    suns: [Sun; MAX_SUNS],
    epochs: u32,
    pub bearings: Bearings,
    /// What each map's texels should be, as of the last frame.
    contents: Vec<Contents>,
    pub maps: Buffer,
}

impl MapLayout {
    pub fn new(device: &wgpu::Device) -> Self {
        let (suns, bearings) = Default::default();
        Self { suns, epochs: 0, bearings, contents: Vec::new(), maps: maps_buffer(device) }
    }

    /// Makes every texel stale, and every map due.
    pub fn forget(&mut self) {
        self.suns = Default::default();
    }

    /// Places the maps, and uploads them with `values`, which gets its suns here. Returns whether
    /// there may be anything new to draw. A map `stores_range` if its texels hold depths within its box.
    pub fn plan(
        &mut self,
        queue: &wgpu::Queue,
        suns: &[Option<Light>],
        (layout, shape, stores_range): (&dyn Maps, Shape, bool),
        outlook: &Outlook,
        mut values: GpuFrame,
        frame: &mut Frame,
    ) -> bool {
        let count = shape.count as usize;
        self.bearings = self.bearings.follow(outlook);
        let (mut maps, mut contents) = (Vec::new(), Vec::new());
        for (index, (sun, light)) in self.suns.iter_mut().zip(suns).enumerate() {
            let first = index * LEVELS_PER_SUN;
            let mut placed = vec![(GpuLevel::zeroed(), GpuMap::zeroed()); count];
            let strength = |light: &Light| light.strength() * layout.strength(light.towards());
            if let Some(light) = light.as_ref().filter(|light| strength(light) > 0.0) {
                let (bearings, towards) = (self.bearings, light.towards());
                let sight = Sight { outlook, bearings, towards, shape, held_width: None };
                sun.advance(layout, sight, light, values.edit);
                for (placed, (_, map)) in placed.iter_mut().zip(&mut sun.maps) {
                    *placed = map.settle(&shape, stores_range, outlook, &mut self.epochs);
                }
                let sun = GpuSun::new(light, outlook, first as i32..(first + count) as i32);
                values.suns[index] = GpuSun { strength: strength(light) as f32, ..sun };
            } else {
                *sun = Sun::default();
            }
            contents.extend(placed.iter().map(|(level, map)| Contents {
                epoch: level.epoch,
                refresh: map.refresh,
                first_page: level.first_page,
                first_texel: map.first_texel,
            }));
            let (levels, own): (Vec<_>, Vec<_>) = placed.into_iter().unzip();
            let offset = first * size_of::<GpuLevel>();
            queue.write_buffer(&frame.levels, offset as u64, cast_slice(&levels));
            maps.extend(own);
        }
        let header = GpuMaps::new(&shape, layout.dithers());
        queue.write_buffer(&self.maps, 0, &[bytes_of(&header), cast_slice(&maps)].concat());

        let old = std::mem::replace(&mut self.contents, contents);
        let new_epoch = old.iter().map(|it| it.epoch).ne(self.contents.iter().map(|it| it.epoch));
        frame.upload(queue, values, new_epoch);
        old != self.contents
    }
}

impl Sun {
    fn advance(&mut self, layout: &dyn Maps, sight: Sight, light: &Light, edit: u32) {
        self.course.advance(light.towards());
        // A texel may be many pixels wide, so only the penumbra allows any lag.
        let lag = allowed_lag(2.0 * light.spread(), 0.0, 1.0);
        for index in 0..sight.shape.count {
            let Some((heading, map)) = self.maps.get_mut(index as usize) else {
                let placement = layout.place(index, &sight);
                let head_start = index % layout.schedule(index, &placement).frames;
                let heading = Heading::new(&self.course, index as i32);
                self.maps.push((heading, Map::new(placement, edit, head_start)));
                continue;
            };
            heading.follow(&self.course, lag);
            let held_width = Some(map.placement.width);
            let wanted =
                layout.place(index, &Sight { towards: heading.towards, held_width, ..sight });
            map.advance(layout.schedule(index, &map.placement), wanted, edit);
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::DMat4;
    use glam::camera::rh::proj::directx::perspective_infinite_reverse;

    use super::*;
    use crate::camera::Frustum;
    use crate::casters::Bounds;
    use crate::{Camera, DepthOrder};

    /// Among low casters that reach `half` each way, looking a little down and along −Z turned by `yaw`.
    pub fn outlook_of(half: f64, eye: DVec3, yaw: f64) -> Outlook {
        let pose = DMat4::from_translation(eye)
            * DMat4::from_rotation_y(yaw)
            * DMat4::from_rotation_x(-0.2);
        let projection = perspective_infinite_reverse(1.0, 16.0 / 9.0, 0.1).to_cols_array_2d();
        let camera =
            Camera::new(pose.to_cols_array_2d(), projection, DepthOrder::Reversed, [1920, 1080]);
        let casters =
            Bounds { min: DVec3::new(-half, 0.0, -half), max: DVec3::new(half, half / 10.0, half) };
        Outlook::new(Frustum::new(&camera).unwrap(), casters, 1.0, true)
    }

    pub fn outlook_from(eye: DVec3, yaw: f64) -> Outlook {
        outlook_of(100.0, eye, yaw)
    }

    pub fn sight(outlook: &Outlook, towards: DVec3) -> Sight<'_> {
        let shape = Shape { resolution: 2048, count: 4, samples_across: 1, reach: 2.0 };
        Sight {
            outlook,
            bearings: Bearings::default().follow(outlook),
            towards,
            shape,
            held_width: None,
        }
    }
}
