//! What a frame cost.

/// A step of the pipeline, timed by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Reading posed casters, and finding those that have changed.
    Casters,
    /// Finding the pages that the view needs, or fitting maps to it.
    Layout,
    /// Giving them memory, and finding the stale ones.
    Cache,
    /// Finding the clusters that touch those.
    Cull,
    /// Rasterising them.
    Draw,
    /// Summarising or blurring what was drawn, for the filter.
    Filter,
    /// Filtering each pixel of the depth buffer.
    Mask,
    /// Contact shadows, and rays.
    Refine,
}

impl Stage {
    /// Every stage, in the order in which they run.
    pub const ALL: &[Self] = &[
        Self::Casters,
        Self::Layout,
        Self::Cache,
        Self::Cull,
        Self::Draw,
        Self::Filter,
        Self::Mask,
        Self::Refine,
    ];

    /// A lower-case word for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Casters => "casters",
            Self::Layout => "layout",
            Self::Cache => "cache",
            Self::Cull => "cull",
            Self::Draw => "draw",
            Self::Filter => "filter",
            Self::Mask => "mask",
            Self::Refine => "refine",
        }
    }
}

/// The work of one frame of one view, read back from the GPU.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// Which of the view's frames this is, from 0.
    pub frame: u64,
    /// Pages that would give every pixel a texel of its own size. This and the next three are 0
    /// unless the layout is virtual pages.
    pub pages_needed: u32,
    /// Those of them that found no room in the pool, or no time in the budget. Shadows there are coarser.
    pub pages_refused: u32,
    /// Pages in the pool. They include finer ones, where the view has fine geometry.
    pub pages_resident: u32,
    /// Those of them that are new in this frame.
    pub pages_added: u32,
    /// Faces of lamps that some view sees, and so are in the atlas.
    pub lamp_faces: u32,
    /// Lamps that are coarser than their views would have them, because the atlas is full.
    pub lamps_coarser: u32,
    /// Shadow texels redrawn. This and the rest include any work that this frame did for lamps.
    pub texels: u64,
    /// Triangles sent to the rasteriser. One pass over a triangle draws it into every level.
    pub triangles: u64,
    /// Shadow rays traced for the depth buffer's pixels.
    pub rays: u64,
    /// Those of them that reached the bound of 8,192 boxes and triangles, and so count as blocked.
    pub rays_cut_short: u32,
    /// Whether a work list filled up. The shadows are the same, but took a slower path.
    pub overflowed: bool,
    /// GPU milliseconds for each stage. Empty unless the device has `TIMESTAMP_QUERY`.
    pub stage_ms: Vec<(Stage, f64)>,
}
