//! Settings that have been checked against each other and the device, with all that follows from them.

use crate::cache::turns::TURNS;
use crate::casters::trees::Tracing;
use crate::draw::{BYTES_PER_SLOT, MAX_POOL_PAGES, PAGE_BYTES};
use crate::filter::moments::Moments;
use crate::filter::soft::atlas::Pyramid;
use crate::filter::{Reads, Recipe};
use crate::gpu::most_bindable_bytes;
use crate::layout::frame::PAGE_TEXELS;
use crate::layout::maps::Shape;
use crate::layout::pages::WIDEST_PENUMBRA;
use crate::lookup::{Extras, Lookup};
use crate::refine::Refinement;
use crate::{Bias, Error, Layout, Settings};

pub struct Technique {
    pub settings: Settings,
    pub recipe: Recipe,
    /// `None` unless there are classic maps.
    pub shape: Option<Shape>,
    /// The lamps' atlas, as one map. Its reach is the least margin of a face.
    pub atlas: Shape,
    pub refinement: Refinement,
    /// Whether rays use the device's.
    pub has_ray_queries: bool,
    pub extras: Extras,
    pub lookup: Lookup,
    /// The largest pool that the device can bind.
    pub most_pages: u32,
}

impl Technique {
    pub fn new(
        device: &wgpu::Device,
        settings: Settings,
        extras: Extras,
        effects_wgsl: &str,
    ) -> Result<Self, Error> {
        let Settings { layout, filter, bias, .. } = &settings;
        let most_pages =
            (most_bindable_bytes(device) / PAGE_BYTES).min(MAX_POOL_PAGES.into()) as u32;
        let (layout_table, filter_table) = (layout.table(), filter.table());
        let in_layout = |error: Error| error.inside(layout_table);
        bias.check()?;
        let recipe =
            filter.recipe(device.features()).map_err(|error| error.inside(filter_table))?;
        let refinement = Refinement::new(&settings, extras.tints);
        if let Some((other, why)) = conflict(&settings, &recipe).filter(|_| refinement.is_mapped) {
            return Err(Error::Conflict { setting: filter_table, other, why });
        }
        check_refinement(&settings, &refinement)?;
        let has_ray_queries = refinement.rays.map_or(Ok(false), |rays| rays.check(device))?;
        if let Layout::Pages(pages) = layout {
            pages.check(device.features(), most_pages).map_err(in_layout)?;
        }
        let shape = layout.maps().map(|maps| {
            maps.check()?;
            let ([resolution, count], moments) = (maps.size(), recipe.moments());
            let samples_across = moments.map_or(1, |moments| moments.samples_across);
            let reach = recipe.reach + bias.reach();
            let shape = Shape { resolution, count, samples_across, reach };
            let height_bytes = f64::from(4 * samples_across.pow(2));
            shape.check(
                &device.limits(),
                height_bytes + moments.map_or(0.0, Moments::texel_bytes),
            )?;
            Ok(shape)
        });
        let shape = shape.transpose().map_err(in_layout)?;
        // Each texel is a height, its share of the pool, and its moments or its summaries.
        let pool_bytes = (BYTES_PER_SLOT / u64::from(TURNS)) as f64 / f64::from(PAGE_TEXELS.pow(2));
        let filter_bytes = match &recipe.reads {
            Reads::Summaries => Pyramid::BYTES,
            _ => recipe.moments().map_or(0.0, Moments::texel_bytes),
        };
        let side = settings.lamps.side(4.0 + pool_bytes + filter_bytes)?;
        let resolution =
            side.min(device.limits().max_texture_dimension_2d / PAGE_TEXELS * PAGE_TEXELS);
        let atlas = Shape {
            resolution,
            count: 1,
            samples_across: 1,
            reach: recipe.least_reach + bias.reach(),
        };
        let lookup = Lookup::new(&settings, &recipe, extras, effects_wgsl);
        Ok(Self {
            settings,
            recipe,
            shape,
            atlas,
            refinement,
            has_ray_queries,
            extras,
            lookup,
            most_pages,
        })
    }

    pub fn tracing(&self) -> Tracing {
        match self.refinement.rays {
            None => Tracing::Translucent,
            Some(_) if self.has_ray_queries => Tracing::AllWithDevice,
            Some(_) => Tracing::All,
        }
    }

    /// Whether a view's buffers, textures and pipelines are the same for both.
    pub fn is_stored_like(&self, other: &Self) -> bool {
        let sizes = |technique: &Self| technique.shape.map(|shape| Shape { reach: 0.0, ..shape });
        self.lookup == other.lookup
            && sizes(self) == sizes(other)
            && self.recipe.moments() == other.recipe.moments()
    }

    /// The same for the lamps' atlas.
    pub fn stores_lamps_like(&self, other: &Self) -> bool {
        let storage = |it: &Self| {
            (Shape { reach: 0.0, ..it.atlas }, std::mem::discriminant(&it.recipe.reads))
        };
        storage(self) == storage(other) && self.recipe.moments() == other.recipe.moments()
    }

    /// Whether texels that were drawn for one are good for the other. Virtual pages outlast a
    /// change of budget.
    pub fn is_drawn_like(&self, other: &Self) -> bool {
        let (own, others) = (&self.settings, &other.settings);
        match self.shape {
            None => (own.bias, own.faces) == (others.bias, others.faces),
            Some(_) => own == others,
        }
    }

    /// The same for the lamps' atlas, where only moments depend on the filter's numbers.
    pub fn draws_lamps_like(&self, other: &Self) -> bool {
        let drawing = |it: &Self| {
            (it.settings.bias, it.settings.faces, it.recipe.moments().map(|_| it.recipe.tuning))
        };
        drawing(self) == drawing(other)
    }
}

/// What a filter cannot go with, and why.
fn conflict(settings: &Settings, recipe: &Recipe) -> Option<(&'static str, &'static str)> {
    let on_pages = matches!(settings.layout, Layout::Pages(_));
    let why = match recipe.reads {
        Reads::Summaries if !on_pages => {
            "it needs the many levels of layout.pages; use filter.pcss for soft shadows here"
        }
        Reads::Summaries if settings.bias != Bias::Automatic => {
            let why = "it has a bias of its own; set bias to \"automatic\", or use filter.pcf";
            return Some(("bias.manual", why));
        }
        Reads::Comparisons if on_pages => {
            "pages are in no depth texture; set its comparison to \"bilinear\", which looks the same"
        }
        Reads::Moments(_) if on_pages => {
            "moments need whole maps to blur; use layout.fixed, follow, cascades or sdsm"
        }
        Reads::Heights
            if on_pages && recipe.reach + settings.bias.reach() > WIDEST_PENUMBRA + 1.0 =>
        {
            "it reads more than 7 texels from a point, counting any normal offset, and there may be \
             no page that far off; narrow it, or use filter.soft"
        }
        _ => return None,
    };
    Some((settings.layout.table(), why))
}

fn check_refinement(settings: &Settings, refinement: &Refinement) -> Result<(), Error> {
    let (setting, other, why) = match (&settings.layout, refinement.rays) {
        (Layout::None, None) => {
            ("layout.none", "refine", "with no maps, only rays give shadows; use refine.rays")
        }
        (layout, Some(_)) if refinement.is_mapped && !refinement.has_masks => (
            "refine.rays",
            if layout.maps().is_some() { layout.table() } else { settings.filter.table() },
            "only layout.pages with filter.soft can say where rays are needed; use those, or layout.none",
        ),
        _ => return Ok(()),
    };
    Err(Error::Conflict { setting, other, why })
}
