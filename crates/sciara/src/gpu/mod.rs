//! wgpu's boilerplate, written once so that each stage reads as its algorithm.

mod binding;
mod bound;
mod buffer;
mod commands;
mod kernel;
mod mirror;
mod queue;
mod readback;
mod recorder;
mod texture;
mod timer;
mod words;

pub use binding::{Binding, Resource};
pub use bound::BindGroups;
pub use buffer::{Buffer, most_bindable_bytes};
pub use kernel::{Kernel, Pipelines};
pub use mirror::{CHUNK as MIRROR_CHUNK, Mirror, Storage};
pub use queue::{ITEM_BYTES, QUEUE_WGSL, QueueHeader, WorkQueue};
pub use readback::Readback;
pub use recorder::{Pass, Recorder, Recording};
pub use texture::{Layers, repeating_sampler};
pub use timer::Timer;
#[cfg(test)]
pub use words::WORDS_PER_ROW;
pub use words::{WORDS_WGSL, WordTexture};
