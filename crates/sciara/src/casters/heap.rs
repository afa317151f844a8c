//! The one array on the GPU that holds meshes, images and trees, so that any number take one binding.

use std::ops::Range;

use range_alloc::RangeAllocator;

use crate::Error;
use crate::gpu::{Mirror, WordTexture};

/// The unit of the heap, and of addresses into it: one `vec4u`.
pub type Word = [u32; 4];

pub struct Heap {
    pub words: Mirror<Word, WordTexture>,
    allocator: RangeAllocator<u32>,
    /// Whether it has changed, since the last upload, in a way that would mislead work that is
    /// already recorded.
    is_incompatible: bool,
}

impl Heap {
    pub fn new(device: &wgpu::Device) -> Self {
        // Address 0 stands for none, and holds zeros.
        let allocator = RangeAllocator::new(1..WordTexture::most_words(device));
        Self {
            words: Mirror::new(WordTexture::new(device, "sciara geometry")),
            allocator,
            is_incompatible: false,
        }
    }

    pub fn insert(&mut self, words: &[Word]) -> Result<Range<u32>, Error> {
        let length = u32::try_from(words.len()).unwrap_or(u32::MAX);
        let range = self.allocator.allocate_range(length).map_err(|full| {
            let bytes = |words: u32| u64::from(words) * size_of::<Word>() as u64;
            let limit = bytes(self.allocator.initial_range().end);
            Error::Limit {
                what: "bytes of shadow geometry",
                needed: limit - bytes(full.fragmented_free_length) + bytes(length),
                limit,
                cure: "remove meshes, or create the device with `Shadows::wanted_limits`",
            }
        })?;
        self.words.write(range.start as usize, words);
        Ok(range)
    }

    pub fn get(&self, range: Range<u32>) -> &[Word] {
        &self.words.values()[range.start as usize..range.end as usize]
    }

    /// Changes words that were inserted. Returns whether any differed.
    pub fn set(&mut self, address: u32, words: &[Word]) -> bool {
        let differs = self.get(address..address + words.len() as u32) != words;
        if differs {
            self.words.write(address as usize, words);
        }
        differs
    }

    pub fn remove(&mut self, range: Range<u32>) {
        self.allocator.free_range(range);
        self.mark_incompatible();
    }

    pub fn mark_incompatible(&mut self) {
        self.is_incompatible = true;
    }

    /// With `keep_old`, what the GPU had stays readable to work that is already recorded.
    pub fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, keep_old: bool) {
        self.words.upload(device, queue, std::mem::take(&mut self.is_incompatible) && keep_old);
    }
}
