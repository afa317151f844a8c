//! Point and spot lights: a perspective view for each face that some camera sees, in one atlas.

mod atlas;
mod bare;
mod demand;
mod lamp;

use atlas::{Atlas, Place, Request};
pub use bare::BareLamps;
use bytemuck::{Pod, Zeroable, cast_slice};
use demand::{Demand, Watcher};
use glam::{IVec3, Vec2, Vec3};
pub use lamp::Lamp;

use super::frame::{PAGE_TEXELS, TILE_TEXELS};
use super::pages::WIDEST_PENUMBRA;
use crate::camera::Frustum;
use crate::casters::{Bounds, split_position};
use crate::error::{between, within};
use crate::gpu::Buffer;
use crate::settings::settings;
use crate::{Error, Light};

pub const LAMPS_WGSL: &str = include_str!("lamps.wgsl");
/// It needs `SCIARA_GROUP` and `SCIARA_LAMP_BINDING`.
pub const EMITTER_WGSL: &str = include_str!("emitter.wgsl");
pub const MAX_LAMPS: usize = 4096;
/// Where f32 still places a triangle in the atlas well.
const MAX_SIDE: u32 = 8192;
/// The soft filter reads every 2ⁿth texel of a face, for n up to this.
pub const COARSEST_LEVEL: u32 = 3;
const MEBIBYTE: f64 = (1 << 20) as f64;

settings! {
    /// The atlas that all point and spot lights share, in all views.
    #[derive(Copy)]
    pub struct Lamps {
        /// Its memory, from 8 to 2048 MiB. None is taken until there is a lamp. When more is wanted,
        /// every lamp gets coarser. With the soft filter, each view adds 8.5 bytes a pixel.
        budget_mib: u32 = 80,
        /// Pixels across one texel, from 0.25 to 64.
        pixels_per_texel: f64 = 1.0,
    }
}

impl Lamps {
    /// Checks them, and returns the texels across an atlas whose texels take this many bytes each.
    pub(crate) fn side(&self, texel_bytes: f64) -> Result<u32, Error> {
        between("lamps.budget_mib", self.budget_mib, 8..=2048)?;
        between("lamps.pixels_per_texel", self.pixels_per_texel, 0.25..=64.0)?;
        // The rest is for lists, and for a view with no sun.
        let bytes = (0.97 * f64::from(self.budget_mib) - 3.5) * MEBIBYTE;
        Ok(((bytes / texel_bytes).sqrt() as u32).min(MAX_SIDE) / PAGE_TEXELS * PAGE_TEXELS)
    }
}

/// Refuses more lamps than an atlas of this side is sure to hold.
pub fn check_count(count: usize, side: u32) -> Result<(), Error> {
    within(count as u64, MAX_LAMPS as u64, "lamps", "remove one first")?;
    let (most, cure) = (Atlas::most_faces(side) / 6, "raise lamps.budget_mib, or remove some");
    within(count as u64, most.into(), "lamps in this budget", cure)
}

/// `SciaraLamp` in `lamps.wgsl`.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct GpuLamp {
    pub cell: IVec3,
    pub range: f32,
    pub fraction: Vec3,
    pub radius: f32,
    pub forward: Vec3,
    pub slope: f32,
    pub right: Vec3,
    pub reach: f32,
    pub faces: [u32; 6],
    pub margin: Vec2,
    pub face_count: u32,
    pub strength: f32,
    pub caster_mask: u32,
    pub version: u32,
    pub parts: [u8; 6],
    pub no_parts: [u8; 2],
    pub least_cosine: f32,
    pub aspect: f32,
    pub clearance: f32,
    padding: [u32; 3],
}

impl GpuLamp {
    /// With no faces and no version yet.
    fn new(light: &Light, lamp: &Lamp, reach: f64, least_margin: f64) -> Self {
        let ((cell, fraction), axes, (count, slope)) =
            (split_position(lamp.position), lamp.axes(), lamp.faces());
        // Room for the penumbra of a blocker at a twentieth of the reach.
        let margin_share = (10.0 * lamp.radius / (reach * slope)).min(0.2);
        Self {
            cell,
            range: lamp.range.min(1e18) as f32,
            fraction,
            radius: lamp.radius as f32,
            forward: axes.x_axis.as_vec3(),
            slope: slope as f32,
            right: axes.y_axis.as_vec3(),
            reach: reach as f32,
            margin: Vec2::new(least_margin as f32, margin_share as f32),
            face_count: count as u32,
            least_cosine: lamp.least_cosine() as f32,
            aspect: lamp.aspect() as f32,
            clearance: lamp.clearance as f32,
            strength: light.strength() as f32,
            caster_mask: light.caster_mask().into(),
            ..Self::zeroed()
        }
    }

    /// The most texels across its field of view for which the soft filter, on its coarsest level,
    /// covers the penumbra of a blocker at a twelfth of the reach.
    fn most_useful_texels(&self) -> f64 {
        let penumbra_slope = f64::from(12.0 * self.radius / self.reach);
        let widest = WIDEST_PENUMBRA * f64::from(1 << COARSEST_LEVEL);
        2.0 * f64::from(self.slope) * widest / penumbra_slope
    }

    /// The width of a face that has `texels` across its field of view.
    fn with_margins(&self, texels: f64) -> f64 {
        let margin = self.margin.as_dvec2();
        (texels + 2.0 * margin.x).max(texels / (1.0 - 2.0 * margin.y))
    }

    /// All that its texels depend on, but for the casters and its faces' places.
    fn view(&self) -> Self {
        Self { faces: [0; 6], parts: [0; 6], strength: 0.0, radius: 0.0, version: 0, ..*self }
    }
}

/// What the lamps' plan comes to.
#[derive(Clone, Copy, Default)]
pub struct LampCounts {
    pub faces: u32,
    pub coarser: u32,
}

pub struct LampLayout {
    atlas: Atlas,
    versions: u32,
    /// What `planned` holds.
    records: Vec<GpuLamp>,
    pub planned: Buffer,
    pub counts: LampCounts,
}

impl LampLayout {
    pub fn new(device: &wgpu::Device, side: u32) -> Self {
        let planned =
            Buffer::new(device, "sciara planned lamps", size_of::<[GpuLamp; MAX_LAMPS]>() as u64);
        Self {
            atlas: Atlas::new(side),
            versions: 0,
            records: Vec::new(),
            planned,
            counts: LampCounts::default(),
        }
    }

    /// Makes every face stale.
    pub fn forget(&mut self) {
        self.records.fill(GpuLamp::zeroed());
    }

    /// Serves all of `views`, with a filter that needs `least_margin` texels around a point.
    /// Returns whether anything has changed.
    pub fn plan(
        &mut self,
        queue: &wgpu::Queue,
        lights: &[Option<&Light>],
        views: &[Frustum],
        casters: Bounds,
        (settings, least_margin): (&Lamps, f64),
    ) -> bool {
        let watchers: Vec<_> = views.iter().map(Watcher::new).collect();
        let mut records = vec![GpuLamp::zeroed(); lights.len()];
        let floor_texels = 4.0 * least_margin;
        let mut requests = vec![None; 6 * lights.len()];
        for ((light, record), requests) in
            lights.iter().zip(&mut records).zip(requests.as_chunks_mut().0)
        {
            let Some((light, lamp)) = light.and_then(|light| Some((light, light.lamp()?))) else {
                continue;
            };
            if casters.is_empty() || lamp.range == 0.0 {
                continue;
            }
            let (reach, mut demands) = (reach(lamp, &casters), [Demand::default(); 6]);
            watchers.iter().for_each(|watcher| watcher.ask(lamp, reach, &mut demands));
            let parts = demands.map(|demand| demand.parts);
            if parts == [0; 6] {
                continue;
            }
            *record = GpuLamp { parts, ..GpuLamp::new(light, lamp, reach, least_margin) };
            let density = lamp.priority / settings.pixels_per_texel;
            let useful = record.with_margins(record.most_useful_texels()).max(floor_texels);
            let most_texels = lamp.most_texels.min(useful as u32);
            *requests = demands.map(|Demand { texels, close_texels, parts }| {
                let [texels, welcome_texels] =
                    [texels, close_texels].map(|texels| record.with_margins(texels * density));
                (parts != 0).then_some(Request { texels, welcome_texels, most_texels })
            });
        }
        let places = self.atlas.share(&requests, floor_texels);
        let is_coarser =
            |faces: &&[Option<Place>]| faces.iter().flatten().any(|place| place.coarser);
        let (faces, coarser) =
            (places.iter().flatten().count(), places.chunks(6).filter(is_coarser).count());
        self.counts = LampCounts { faces: faces as u32, coarser: coarser as u32 };

        self.records.resize(lights.len(), GpuLamp::zeroed());
        for ((record, old), places) in records.iter_mut().zip(&self.records).zip(places.chunks(6)) {
            record.faces = std::array::from_fn(|face| places[face].map_or(0, packed));
            record.version = old.version;
            if record.view() != old.view() {
                self.versions = self.versions.wrapping_add(1);
                record.version = self.versions;
                continue;
            }
            // What is drawn stays so, for when a view turns back.
            for face in (0..6).filter(|&face| record.faces[face] == old.faces[face]) {
                record.parts[face] |= old.parts[face];
            }
        }
        let changed = records != self.records;
        if changed {
            queue.write_buffer(&self.planned, 0, cast_slice(&records));
            self.records = records;
        }
        changed
    }
}

/// A lamp's range, or if that is less, a power of two that is past every caster.
fn reach(lamp: &Lamp, casters: &Bounds) -> f64 {
    let furthest =
        (casters.min - lamp.position).abs().max((casters.max - lamp.position).abs()).length();
    furthest.log2().ceil().exp2().min(lamp.range).max(1e-9)
}

fn packed(Place { corner: [x, y], texels, .. }: Place) -> u32 {
    (x / TILE_TEXELS) | (y / TILE_TEXELS) << 11 | (texels / TILE_TEXELS) << 22
}
