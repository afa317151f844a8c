//! The kernels that a first frame is sure to run, compiled side by side. The rest wait for their first use.

use crate::cache::{self, pool};
use crate::filter::soft;
use crate::gpu::{Kernel, Pipelines};
use crate::inputs::Inputs;
use crate::layout::pages;
use crate::{Layout, cull, draw, mask};

/// `preludes` are those of the suns' stages and of the lamps'.
pub fn compile(
    device: &wgpu::Device,
    pipelines: &mut Pipelines,
    inputs: &Inputs,
    preludes: [&str; 2],
) {
    let technique = inputs.technique;
    if !technique.refinement.is_mapped {
        return;
    }
    let [effects, sections] = inputs.casters.hooks_wgsl();
    let hooked = preludes.map(|prelude| [prelude, effects, sections].concat());
    let mut kernels: Vec<(&Kernel, &str)> = Vec::new();
    for lights in 0..=usize::from(technique.extras.lamps) {
        let plain = [&cache::INVALIDATE, &cull::CASTERS, &cull::CLUSTERS];
        kernels.extend(plain.map(|pair| (&pair.0[lights], preludes[lights])));
        let drawing = [&draw::SMALL, &draw::BIN, &draw::GATHER];
        kernels.extend(drawing.map(|pair| (&pair.0[lights], &*hooked[lights])));
    }
    if let Layout::Pages(_) = technique.settings.layout {
        let paging = [&pages::CHAIN, &pages::RANK, &pool::KEEP, &pool::ASSIGN, &pool::COLLECT];
        let marking =
            inputs.depth.map(|it| [&pages::FOCUS, &pages::MARK].map(|pair| pair.reading(it)));
        let all = paging.into_iter().chain(marking.into_iter().flatten());
        let all = all.chain([&draw::CLEAR, &draw::ROUND, &soft::BOUNDS, &soft::DILATE]);
        kernels.extend(all.map(|kernel| (kernel, preludes[0])));
    }
    if let Some(depth) = mask::maskable_depth(inputs).filter(|_| technique.refinement.has_masks) {
        let has_lights = [!inputs.suns.is_empty(), technique.extras.lamps];
        let masks = [&mask::MASK, &mask::lamps::MASK].map(|pair| pair.reading(depth));
        kernels.extend((0..2).filter(|&at| has_lights[at]).map(|at| (masks[at], preludes[at])));
    }
    pipelines.compile_together(device, &kernels);
}
