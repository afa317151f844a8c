//! Reads the posed casters that share a mesh and a buffer, in a few dispatches.

use bytemuck::cast_slice;

use crate::gpu::{BindGroups, Binding, Buffer, Kernel, Pass, WORDS_WGSL};

macro_rules! pose_kernel {
    ($label:literal, $($file:literal),+) => {
        Kernel {
            label: $label,
            sources: &[
                WORDS_WGSL,
                include_str!("../../gpu/hash.wgsl"),
include_str!("../nodes.wgsl"),
                include_str!("poses.wgsl"),
                $(include_str!($file)),+
            ],
        }
    };
}

pub const CAPTURE: Kernel = pose_kernel!("sciara capture", "positions.wgsl", "capture.wgsl");
pub const REFIT: Kernel = pose_kernel!("sciara refit", "refit.wgsl");
pub const SPANS: Kernel = pose_kernel!("sciara spans", "positions.wgsl", "span.wgsl", "spans.wgsl");
pub const TREE: Kernel = pose_kernel!(
    "sciara posed tree",
    "../trees/trees.wgsl",
    "positions.wgsl",
    "span.wgsl",
    "tree.wgsl"
);
/// Words of a tree in a short span, and short spans in a long one.
pub const SPAN: u32 = 32;
pub const EXTENT_BYTES: u64 = 32;

pub struct Batch {
    positions: wgpu::Buffer,
    mesh: wgpu::Buffer,
    clusters: u32,
    tree_words: u32,
    list: Buffer,
    count: u32,
    bind_groups: BindGroups,
}

impl Batch {
    /// `list` has a `Posed` of `poses.wgsl` for each caster.
    pub fn new(
        (device, queue): (&wgpu::Device, &wgpu::Queue),
        positions: wgpu::Buffer,
        (mesh, clusters): (wgpu::Buffer, u32),
        list: &[[u32; 6]],
    ) -> Self {
        let (count, bind_groups) = (list.len() as u32, BindGroups::default());
        let [.., tree_words] = list[0];
        let list = Buffer::holding(device, queue, "sciara posed casters", cast_slice(list));
        Self { positions, mesh, clusters, tree_words, list, count, bind_groups }
    }

    /// The room that it needs in `extents`.
    pub fn extent_bytes(&self) -> u64 {
        let spans = self.tree_words.div_ceil(SPAN * SPAN) * (SPAN + 1);
        EXTENT_BYTES * u64::from(self.clusters + spans) * u64::from(self.count)
    }

    pub fn record<'a>(
        &'a mut self,
        pass: &mut Pass<'a>,
        extents: &Buffer,
        geometry: &wgpu::TextureView,
    ) {
        pass.bind_groups = &mut self.bind_groups;
        let bindings: [&dyn Binding; 5] =
            [&self.mesh, &self.list, extents, geometry, &self.positions];
        pass.run(&CAPTURE, [self.clusters.div_ceil(64), self.count, 1], &bindings);
        pass.run(&REFIT, [self.count, 1, 1], &bindings[..4]);
        if self.tree_words > 0 {
            pass.run(&SPANS, [self.tree_words.div_ceil(SPAN * SPAN), self.count, 1], &bindings);
            pass.run(&TREE, [self.tree_words.div_ceil(256), self.count, 1], &bindings);
        }
    }

    pub fn bytes(&self) -> u64 {
        self.list.size()
    }
}
