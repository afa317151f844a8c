//! Layout: which virtual pages a view needs.
//!
//! Each sun has a stack of levels, whose texels double in width from one to the next. Each pixel
//! asks for the page whose texels match it (Fernando et al. 2001, "Adaptive Shadow Maps").

pub(crate) mod frame;
mod levels;
mod outlook;
mod turning;
mod volume;

use bytemuck::{Zeroable, bytes_of, cast_slice};
use frame::{
    GpuFrame, GpuPlan, LEVEL_BYTES, LEVELS_PER_SUN, MAX_LEVELS, MAX_SUNS, PRIORITIES, WINDOW_PAGES,
};
use levels::Levels;
use outlook::Outlook;

use crate::Stage;
use crate::camera::Frustum;
use crate::casters::split_position;
use crate::gpu::{Buffer, Kernel, Recorder, texture};
use crate::inputs::Inputs;

pub const FRAME_WGSL: &str = include_str!("frame.wgsl");
pub const RECTS_WGSL: &str = include_str!("rects.wgsl");
pub const BOXES_WGSL: &str = include_str!("boxes.wgsl");
pub const VOTES_WGSL: &str = include_str!("votes.wgsl");
const PLAN_WGSL: &str = include_str!("plan.wgsl");

pub const DEPTH_WGSL: &str = include_str!("depth.wgsl");
pub const PLAIN_DEPTH_WGSL: &str = "alias DepthTexture = texture_depth_2d;";
const MULTISAMPLED_DEPTH_WGSL: &str = "alias DepthTexture = texture_depth_multisampled_2d;";

/// A kernel for a plain depth texture, and one for the first sample of a multisampled one.
macro_rules! depth_kernels {
    ($label:literal, $($source:expr),+) => {
        [
            Kernel { label: $label, sources: &[PLAIN_DEPTH_WGSL, DEPTH_WGSL, $($source),+] },
            Kernel {
                label: concat!($label, ", multisampled"),
                sources: &[MULTISAMPLED_DEPTH_WGSL, DEPTH_WGSL, $($source),+],
            },
        ]
    };
}

pub const FOCUS: [Kernel; 2] =
    depth_kernels!("sciara focus", FRAME_WGSL, PLAN_WGSL, include_str!("focus.wgsl"));
pub const MARK: [Kernel; 2] =
    depth_kernels!("sciara mark", FRAME_WGSL, RECTS_WGSL, VOTES_WGSL, include_str!("mark.wgsl"));
pub const CHAIN: Kernel = Kernel {
    label: "sciara chain",
    sources: &[
        FRAME_WGSL,
        RECTS_WGSL,
        BOXES_WGSL,
        PLAN_WGSL,
        VOTES_WGSL,
        include_str!("chain.wgsl"),
    ],
};
pub const RANK: Kernel =
    Kernel { label: "sciara rank", sources: &[FRAME_WGSL, VOTES_WGSL, include_str!("rank.wgsl")] };

/// Pixels across one thread of `mark.wgsl`.
pub const MARK_BLOCK: u32 = 4;

pub struct Layout {
    suns: [Levels; MAX_SUNS],
    epochs: u32,
    /// What `frame` and `plan` hold.
    uploaded: Box<(GpuFrame, GpuPlan)>,
    /// Stands in for a missing depth buffer. It holds only background.
    no_depth: wgpu::TextureView,
    plan: Buffer,
    requests: Buffer,
    pub frame: Buffer,
    pub levels: Buffer,
    /// How much each page is wanted, and how many pages are wanted that much.
    pub votes: Buffer,
    pub histogram: Buffer,
    /// One past the last level in use.
    pub level_count: u32,
}

impl Layout {
    pub fn new(device: &wgpu::Device) -> Self {
        let format = wgpu::TextureFormat::Depth32Float;
        let no_depth =
            texture(device, "sciara no depth", [1; 3], format, wgpu::TextureUsages::empty());
        Self {
            suns: Default::default(),
            epochs: 0,
            uploaded: Box::new((Zeroable::zeroed(), Zeroable::zeroed())),
            no_depth: no_depth.create_view(&Default::default()),
            plan: Buffer::new(device, "sciara plan", size_of::<GpuPlan>() as u64),
            requests: Buffer::empty(device, "sciara requests"),
            frame: Buffer::new(device, "sciara frame", size_of::<GpuFrame>() as u64),
            levels: Buffer::new(device, "sciara levels", (MAX_LEVELS * LEVEL_BYTES) as u64),
            votes: Buffer::empty(device, "sciara votes"),
            histogram: Buffer::new(device, "sciara histogram", 4 * PRIORITIES as u64),
            level_count: 0,
        }
    }

    /// Makes every page stale, by giving every level a new epoch.
    pub fn forget(&mut self) {
        self.suns = Default::default();
    }

    /// The size of an array with a word for each page of each level.
    pub fn per_page_bytes(&self) -> u64 {
        4 * u64::from(self.level_count.max(1).next_multiple_of(8) * WINDOW_PAGES.pow(2))
    }

    pub fn record(&mut self, recorder: &mut Recorder, inputs: &Inputs, frustum: Frustum) {
        let (frame, plan) = self.plan(inputs, frustum);
        self.level_count = frame.suns.iter().map(|sun| sun.end_level as u32).max().unwrap_or(0);
        self.upload(recorder.queue, frame, plan);
        let bytes = self.per_page_bytes();
        let requests = 4 * MAX_SUNS as u64 + 2 * bytes;
        for (buffer, bytes) in [(&mut self.requests, requests), (&mut self.votes, bytes)] {
            buffer.resize(recorder.device, bytes);
            recorder.clear(buffer);
        }
        recorder.clear(&self.histogram);

        let Self { frame, plan, levels, requests, votes, histogram, .. } = &*self;
        let depth = inputs.depth.unwrap_or(&self.no_depth);
        let variant = usize::from(depth.texture().sample_count() > 1);
        let mut pass = recorder.pass(Stage::Layout);
        pass.run(&FOCUS[variant], [1; 3], &[frame, plan, depth, levels]);
        if inputs.depth.is_some() {
            let [x, y] = inputs.camera.size.map(|pixels| pixels.div_ceil(8 * MARK_BLOCK));
            pass.run(
                &MARK[variant],
                [x, y, inputs.suns.len() as u32],
                &[frame, levels, depth, requests, votes],
            );
        }
        let groups = [WINDOW_PAGES / 8, WINDOW_PAGES / 8, self.level_count];
        pass.run(&CHAIN, groups, &[frame, plan, levels, requests, votes]);
        pass.run(&RANK, groups, &[votes, histogram]);
    }

    pub fn buffers(&self) -> [&Buffer; 6] {
        [&self.plan, &self.requests, &self.frame, &self.levels, &self.votes, &self.histogram]
    }

    /// Gives the frame a new stamp if anything but the casters has changed.
    fn upload(&mut self, queue: &wgpu::Queue, mut frame: GpuFrame, plan: GpuPlan) {
        let (old_frame, old_plan) = &*self.uploaded;
        let levels = ..self.level_count as usize;
        let [new_levels, old_levels] =
            [&plan, old_plan].map(|plan| cast_slice(&plan.levels[levels]));
        let unedited = GpuFrame { edit: old_frame.edit, ..frame };
        if bytes_of(&unedited) != bytes_of(old_frame) || new_levels != old_levels {
            frame.stamp = frame.stamp.wrapping_add(1);
            queue.write_buffer(&self.plan, 0, new_levels);
        }
        if bytes_of(&frame) != bytes_of(old_frame) {
            queue.write_buffer(&self.frame, 0, bytes_of(&frame));
        }
        *self.uploaded = (frame, plan);
    }

    fn plan(&mut self, inputs: &Inputs, frustum: Frustum) -> (GpuFrame, GpuPlan) {
        let Inputs { camera, casters, .. } = inputs;
        let bounds = casters.bounds();
        let outlook =
            Outlook::new(frustum, bounds, inputs.pages.pixels_per_texel, inputs.depth.is_some());
        let (cell, fraction) = split_position(outlook.origin);
        let (texel_from_local, texel_per_distance) = outlook.texel_from_local();
        let mut frame = GpuFrame {
            local_from_clip: outlook.clip_from_local().inverse().as_mat4().to_cols_array_2d(),
            clip_from_local: outlook.clip_from_local().as_mat4().to_cols_array_2d(),
            pixel_steps: outlook.frustum.pixel_steps.map(|step| step.as_vec3().extend(0.0).into()),
            texel_from_local,
            local_from_shading: (glam::DVec3::from(camera.shading_origin) - outlook.origin)
                .as_vec3(),
            texel_per_distance,
            cell,
            caster_count: casters.record_count(),
            fraction,
            slot_count: inputs.pool.pages,
            forward: outlook.frustum.forward.as_vec3(),
            texels_per_depth: outlook.texel_at(1.0).recip() as f32,
            depth_step: inputs.depth.map_or(0.0, depth_step),
            edit: casters.edit(),
            backing_count: inputs.pool.backings,
            most_new_pages: inputs.most_new_pages,
            perspective: outlook.frustum.perspective.into(),
            draw_rounds: inputs.draw_rounds,
            padding: 0,
            stamp: self.uploaded.0.stamp,
            corner: camera.corner,
            size: if inputs.depth.is_some() { camera.size } else { [0; 2] },
            suns: Zeroable::zeroed(),
        };
        let mut plan = GpuPlan::zeroed();
        for (index, plans) in plan.levels.chunks_mut(LEVELS_PER_SUN).enumerate() {
            let levels = &mut self.suns[index];
            match inputs.suns.get(index) {
                Some(Some(light)) if !bounds.is_empty() => {
                    frame.suns[index] = levels.plan(
                        light,
                        &outlook,
                        index * LEVELS_PER_SUN,
                        plans,
                        &mut self.epochs,
                    );
                }
                _ => *levels = Levels::default(),
            }
        }
        (frame, plan)
    }
}

/// The gap between a fixed-point depth format's values; 0 for floats.
fn depth_step(depth: &wgpu::TextureView) -> f32 {
    match depth.texture().format() {
        wgpu::TextureFormat::Depth32Float | wgpu::TextureFormat::Depth32FloatStencil8 => 0.0,
        wgpu::TextureFormat::Depth16Unorm => 2f32.powi(-16),
        _ => 2f32.powi(-24),
    }
}
