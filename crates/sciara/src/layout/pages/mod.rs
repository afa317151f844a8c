//! Virtual pages.
//!
//! Each sun has a stack of levels, whose texels double in width from one to the next. Each pixel
//! asks for the page whose texels match it (Fernando et al. 2001, "Adaptive Shadow Maps").

mod budget;
mod levels;
mod volume;

pub use budget::Pages;
pub(crate) use budget::PoolSize;
use bytemuck::{Pod, Zeroable, cast_slice};
use glam::{IVec2, Vec2, Vec3};
use levels::Levels;

use super::frame::{Frame, GpuFrame, LEVELS_PER_SUN, MAX_LEVELS, MAX_SUNS, WINDOW_PAGES};
use super::outlook::Outlook;
use super::{BOXES_WGSL, DepthKernels, depth_kernels, kernel, no_depth};
use crate::Light;
use crate::Stage;
use crate::gpu::{Buffer, Kernel, Recorder};

pub const VOTES_WGSL: &str = include_str!("votes.wgsl");
const PLAN_WGSL: &str = include_str!("plan.wgsl");

pub const FOCUS: DepthKernels =
    depth_kernels!("sciara focus", PLAN_WGSL, include_str!("focus.wgsl"));
pub const MARK: DepthKernels = depth_kernels!("sciara mark", VOTES_WGSL, include_str!("mark.wgsl"));
pub const CHAIN: Kernel =
    kernel!("sciara chain", BOXES_WGSL, PLAN_WGSL, VOTES_WGSL, include_str!("chain.wgsl"));
pub const RANK: Kernel = kernel!("sciara rank", VOTES_WGSL, include_str!("rank.wgsl"));

/// How many levels finer than its pixel a point may use, where the pool has room.
pub const FINER_LEVELS: i32 = 3;
/// The radius, in texels, that a filter can reach.
pub const WIDEST_PENUMBRA: f64 = 6.0;
pub const PRIORITIES: usize = 1024;
/// Pixels across one thread of `mark.wgsl`.
pub const MARK_BLOCK: u32 = 4;

/// `LevelPlan` in `plan.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct GpuLevelPlan {
    pub level_from_local: [[f32; 4]; 3],
    pub centre: Vec3,
    pub epoch: u32,
    pub focus_step: Vec3,
    pub depth_served: f32,
    pub base_page: IVec2,
    pub focus_range: Vec2,
    pub volume: [f32; 4],
}

pub struct PageLayout {
    suns: [Levels; MAX_SUNS],
    epochs: u32,
    /// What `plan` holds, up to the last level in use.
    uploaded: Vec<GpuLevelPlan>,
    no_depth: wgpu::TextureView,
    plan: Buffer,
    requests: Buffer,
    /// How much each page is wanted, and how many pages are wanted that much.
    pub votes: Buffer,
    pub histogram: Buffer,
}

impl PageLayout {
    pub fn new(device: &wgpu::Device) -> Self {
        let plan_bytes = size_of::<[GpuLevelPlan; MAX_LEVELS]>() as u64;
        Self {
            suns: Default::default(),
            epochs: 0,
            uploaded: Vec::new(),
            no_depth: no_depth(device),
            plan: Buffer::new(device, "sciara plan", plan_bytes),
            requests: Buffer::empty(device, "sciara requests"),
            votes: Buffer::empty(device, "sciara votes"),
            histogram: Buffer::new(device, "sciara histogram", 4 * PRIORITIES as u64),
        }
    }

    /// Makes every page stale, by giving every level a new epoch.
    pub fn forget(&mut self) {
        self.suns = Default::default();
    }

    /// The workgroups of 8 × 8 that give each page of each level a thread.
    pub fn each_page(&self) -> [u32; 3] {
        [WINDOW_PAGES / 8, WINDOW_PAGES / 8, self.uploaded.len() as u32]
    }

    /// The size of an array with a word for each of those.
    pub fn per_page_bytes(&self) -> u64 {
        4 * self.uploaded.len().max(1).next_multiple_of(8) as u64 * u64::from(WINDOW_PAGES.pow(2))
    }

    /// Plans the levels, and uploads them with `values`, which gets its suns here.
    pub fn plan(
        &mut self,
        queue: &wgpu::Queue,
        suns: &[Option<Light>],
        outlook: &Outlook,
        mut values: GpuFrame,
        frame: &mut Frame,
    ) {
        let mut plans = vec![GpuLevelPlan::zeroed(); MAX_LEVELS];
        for (index, plans) in plans.chunks_mut(LEVELS_PER_SUN).enumerate() {
            let (levels, first) = (&mut self.suns[index], index * LEVELS_PER_SUN);
            match suns.get(index).and_then(Option::as_ref) {
                Some(light) => {
                    values.suns[index] = levels.plan(light, outlook, first, plans, &mut self.epochs)
                }
                None => *levels = Levels::default(),
            }
        }
        plans.truncate(values.suns.iter().map(|sun| sun.end_level as usize).max().unwrap_or(0));
        let changed = cast_slice::<_, u8>(&plans) != cast_slice::<_, u8>(&self.uploaded);
        if changed {
            queue.write_buffer(&self.plan, 0, cast_slice(&plans));
        }
        frame.upload(queue, values, changed);
        self.uploaded = plans;
    }

    /// Has the pixels of `depth` vote, for each of `suns`.
    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        frame: &Frame,
        depth: Option<&wgpu::TextureView>,
        suns: u32,
    ) {
        let bytes = self.per_page_bytes();
        let requests = 4 * MAX_SUNS as u64 + 2 * bytes;
        for (buffer, bytes) in [(&mut self.requests, requests), (&mut self.votes, bytes)] {
            buffer.resize(recorder.device, bytes);
            recorder.clear(buffer);
        }
        recorder.clear(&self.histogram);

        let (Self { plan, requests, votes, histogram, .. }, Frame { uniform, levels, .. }) =
            (&*self, frame);
        let focused = depth.unwrap_or(&self.no_depth);
        let mut pass = recorder.pass(Stage::Layout);
        pass.run(FOCUS.reading(focused), [1; 3], &[uniform, plan, focused, levels]);
        if let Some(depth) = depth {
            let [x, y] = frame.size().map(|pixels| pixels.div_ceil(8 * MARK_BLOCK));
            pass.run(MARK.reading(depth), [x, y, suns], &[uniform, levels, depth, requests, votes]);
        }
        pass.run(&CHAIN, self.each_page(), &[uniform, plan, levels, requests, votes]);
        pass.run(&RANK, self.each_page(), &[votes, histogram]);
    }

    pub fn bytes(&self) -> u64 {
        Buffer::total([&self.plan, &self.requests, &self.votes, &self.histogram])
    }
}
