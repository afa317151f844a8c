//! Refine: what no map can give. Contact shadows, rays, and the tint of translucent casters.
//!
//! One kernel works them out for each pixel of the depth buffer, into a mask that `entries.wgsl`
//! describes. For any other point, the host's shader reads the maps or traces rays itself.

pub(crate) mod rays;
pub(crate) mod stage;

pub use rays::{Hardware, Rays};

use crate::settings::choice;
use crate::{Filter, Layout, Settings};

pub(crate) const ENTRIES_WGSL: &str = include_str!("entries.wgsl");

choice! {
    /// What is added to the maps.
    #[derive(Clone, Copy, Default)]
    pub enum Refine {
        /// Nothing.
        #[default]
        None,
        /// A short march through the depth buffer, for what texels miss where things touch.
        /// Whatever is in that buffer casts these.
        Contact,
        /// Shadow rays: with pages, only where they are unsure; with no layout, everywhere.
        Rays(Rays),
    }
}

/// What the settings and the casters make of this stage.
#[derive(Clone, Copy)]
pub(crate) struct Refinement {
    pub contact: bool,
    pub rays: Option<Rays>,
    pub tints: bool,
    /// Whether there are any maps, and masks that say what those make of each pixel.
    pub is_mapped: bool,
    pub has_masks: bool,
}

impl Refinement {
    pub fn new(settings: &Settings, tints: bool) -> Self {
        let is_mapped = settings.layout != Layout::None;
        Self {
            contact: settings.refine == Refine::Contact,
            rays: if let Refine::Rays(rays) = settings.refine { Some(rays) } else { None },
            tints,
            is_mapped,
            has_masks: is_mapped && settings.filter == Filter::Soft,
        }
    }

    pub fn is_any(&self) -> bool {
        self.contact || self.rays.is_some() || self.tints
    }

    /// Whether there may be casters that no map holds.
    pub fn host_traces(&self) -> bool {
        self.tints || !self.is_mapped
    }

    /// What the kernel and the host's WGSL both need before them.
    pub fn wgsl(&self) -> String {
        let rays = self.rays.is_some();
        flags_wgsl([
            ("SCIARA_RAYS", rays),
            ("SCIARA_TINTS", self.tints),
            ("SCIARA_MAPPED", self.is_mapped),
        ])
    }
}

fn flags_wgsl<const N: usize>(flags: [(&str, bool); N]) -> String {
    flags.map(|(name, value)| format!("const {name} = {value};\n")).concat()
}
