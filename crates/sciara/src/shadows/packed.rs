//! The host's calls for shadows that are packed into one buffer of its own.

use super::Shadows;
use crate::error::{require, within};
use crate::packed::{self, ALIGNMENT, Places};
use crate::{Error, ViewId};

/// For a host that can add no binding, but has room in a storage buffer that it already binds.
///
/// It serves virtual pages with the soft filter, with or without contact shadows, and no rays or
/// translucent casters. It takes their memory a second time, so prefer [`Self::wgsl`].
impl Shadows {
    /// [`Self::wgsl`] with no bindings. It calls `fn sciara_packed(word: u32) -> vec4u`, which you
    /// define to return the 16 bytes at `16 * word` from the offset that you give [`Self::pack`].
    pub fn packed_wgsl(&self) -> Result<String, Error> {
        self.check_packable()?;
        Ok(packed::rewritten(&self.wgsl(0)))
    }

    /// The bytes that [`Self::pack`] writes. Ask after each [`Self::render`].
    pub fn packed_bytes(&self, view: ViewId) -> Result<u64, Error> {
        Ok(self.places(view)?.bytes())
    }

    /// Copies a view's shadows into `buffer`, at `offset` bytes, a multiple of 256. Call it after
    /// [`Self::render`], with the same encoder. The buffer needs `STORAGE` and `COPY_DST`.
    ///
    /// Give each view a place of its own, and write nothing else there: only changes are copied.
    pub fn pack(
        &mut self,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        view: ViewId,
        buffer: &wgpu::Buffer,
        offset: u64,
    ) -> Result<(), Error> {
        let (places, usage) = (self.places(view)?, buffer.usage());
        let usable = usage.contains(wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST);
        require(usable, "the buffer's usage", usage, "one with STORAGE and COPY_DST")?;
        require(offset.is_multiple_of(ALIGNMENT), "the offset", offset, "a multiple of 256")?;
        let (end, cure) = (offset.saturating_add(places.bytes()), "make room for `packed_bytes`");
        within(end, buffer.size(), "bytes of the packed buffer", cure)?;
        let view = self.views.get_mut(view)?;
        view.pack(&mut self.context, queue, encoder, &places, (buffer, offset))
    }

    fn places(&self, view: ViewId) -> Result<Places, Error> {
        self.check_packable()?;
        let resources = &self.views.get(view)?.for_host()?.resources;
        Ok(Places::new(resources, self.technique.lookup.uniforms()))
    }

    fn check_packable(&self) -> Result<(), Error> {
        let refinement = &self.technique.refinement;
        if refinement.has_masks && refinement.rays.is_none() && !refinement.host_traces() {
            return Ok(());
        }
        let why = "use layout.pages and filter.soft, with no rays and no translucent mesh";
        Err(Error::Conflict { setting: "packing", other: "these settings", why })
    }
}
