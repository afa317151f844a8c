//! Packed: all that the lookup reads, copied into one buffer, for a host with no binding to spare.
//!
//! The buffer starts with a word of 16 bytes for each binding, which has its first word and its size.
//! The uniform buffers follow, at places that the WGSL knows, and then the rest.

mod wgsl;

use std::ops::Range;

pub use wgsl::rewritten;

use crate::Stage;
use crate::cache::QUARTER_WGSL;
use crate::gpu::{Binding, Buffer, Kernel, QUEUE_WGSL, Readback, Recorder, Resource};
use crate::layout::kernel;

const WORD_BYTES: u64 = 16;
const HEADER_WORDS: u64 = 16;
/// That of storage bindings, and of a texture's rows in a buffer.
pub const ALIGNMENT: u64 = 256;

pub const PAGES: Kernel =
    kernel!("sciara pack pages", QUEUE_WGSL[0], QUARTER_WGSL, include_str!("pages.wgsl"));

/// Where each binding goes, in bytes.
pub struct Places(Vec<Range<u64>>);

impl Places {
    /// The first `uniforms` of the resources are uniform buffers.
    pub fn new(resources: &[Resource], uniforms: usize) -> Self {
        let mut end = HEADER_WORDS * WORD_BYTES;
        let place = |(number, resource): (usize, &Resource)| {
            let start = if number < uniforms { end } else { end.next_multiple_of(ALIGNMENT) };
            end = start + extent(resource).0;
            start..end
        };
        Self(resources.iter().enumerate().map(place).collect())
    }

    pub fn bytes(&self) -> u64 {
        self.0.last().map_or(0, |place| place.end.next_multiple_of(ALIGNMENT))
    }
}

/// Its bytes, and the rest of its header.
fn extent(resource: &Resource) -> (u64, [u32; 3]) {
    match resource {
        Resource::Buffer(buffer) => (buffer.size(), [buffer.size() as u32, 0, 0]),
        Resource::Texture(view) => {
            let wgpu::Extent3d { width, height, depth_or_array_layers } = view.texture().size();
            let rows = u64::from(height * depth_or_array_layers);
            (rows * row_bytes(view.texture()), [width, height, depth_or_array_layers])
        }
        _ => unreachable!("a lookup that can be packed has only buffers and textures"),
    }
}

fn row_bytes(texture: &wgpu::Texture) -> u64 {
    let texel = texture.format().block_copy_size(None).unwrap_or_default();
    u64::from(texture.width() * texel).next_multiple_of(ALIGNMENT)
}

/// A view's frame, with what lets the largest bindings be copied only where they have changed.
pub struct Sources<'a> {
    pub frame: u64,
    pub resources: &'a [Resource],
    pub pool: &'a Buffer,
    pub redraws: &'a Buffer,
    /// The lamps' bindings, and how many times they have been drawn.
    pub atlas: (Vec<Resource>, u64),
}

/// Remembers what a host's buffer holds.
#[derive(Default)]
pub struct Packer {
    target: Option<(wgpu::Buffer, u64)>,
    resources: Vec<Resource>,
    frame: u64,
    atlas_draws: u64,
    /// Each is copied whole from this frame on, until one such frame is known to have been submitted.
    pool_since: u64,
    atlas_since: u64,
    submitted: Readback<()>,
}

impl Packer {
    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        sources: Sources,
        places: &Places,
        (buffer, offset): (&wgpu::Buffer, u64),
    ) {
        let Sources { frame, resources, pool, redraws, atlas: (atlas, atlas_draws) } = sources;
        let target = Some((buffer.clone(), offset));
        if self.target != target || self.resources != resources || self.frame + 1 != frame {
            (self.target, self.resources) = (target, resources.to_vec());
            (self.pool_since, self.atlas_since) = (frame, frame);
            // An earlier copy of this very frame may have gone elsewhere.
            self.submitted = Readback::default();
        }
        if self.atlas_draws != atlas_draws {
            self.atlas_since = frame;
        }
        (self.frame, self.atlas_draws) = (frame, atlas_draws);
        let submitted = self.submitted.newest().map(|(frame, ())| frame);
        let [has_pool, has_atlas] =
            [self.pool_since, self.atlas_since].map(|since| submitted >= Some(since));

        let mut header = Vec::new();
        for (resource, Range { start, end }) in resources.iter().zip(&places.0) {
            header.push((start / WORD_BYTES) as u32);
            header.extend(extent(resource).1);
            if has_pool && *resource == pool.resource() {
                let packed = Resource::Part(buffer.clone(), offset + start..offset + end);
                recorder.pass(Stage::Filter).run_indirect(
                    &PAGES,
                    redraws,
                    &[redraws, pool, &packed],
                );
            } else if !(has_atlas && atlas.contains(resource)) {
                copy(recorder.encoder(), resource, buffer, offset + start);
            }
        }
        recorder.queue.write_buffer(buffer, offset, bytemuck::cast_slice(&header));
        if !(has_pool && has_atlas) {
            self.submitted.request(recorder.device, recorder.encoder(), frame, &[], |_| ());
        }
    }
}

fn copy(encoder: &mut wgpu::CommandEncoder, from: &Resource, buffer: &wgpu::Buffer, offset: u64) {
    match from {
        Resource::Buffer(from) => encoder.copy_buffer_to_buffer(from, 0, buffer, offset, None),
        Resource::Texture(view) => {
            let texture = view.texture();
            let layout = wgpu::TexelCopyBufferLayout {
                offset,
                bytes_per_row: Some(row_bytes(texture) as u32),
                rows_per_image: Some(texture.height()),
            };
            let to = wgpu::TexelCopyBufferInfo { buffer, layout };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), to, texture.size());
        }
        _ => {}
    }
}
