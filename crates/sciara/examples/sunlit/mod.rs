//! What `forward.rs` spells out, for the examples that go on from it.

use sciara::{Camera, CasterId, DepthOrder, Light, LightId, MeshData, Settings, Shadows, ViewId};

use crate::host::{Host, Result, scene};

/// The host's boxes as one caster, under one sun, for one camera.
pub struct Sunlit {
    pub shadows: Shadows,
    #[allow(dead_code, reason = "only some examples change it")]
    pub caster: CasterId,
    pub view: ViewId,
    pub camera: Camera,
    sun: LightId,
}

impl Sunlit {
    pub fn new(host: &Host) -> Result<Self> {
        let mut shadows = Shadows::new(&host.device, Settings::default())?;
        let boxes = shadows.add_mesh(&MeshData::new(&host.positions, &host.indices))?;
        let pose = scene::view_from_world().as_dmat4().inverse().to_cols_array_2d();
        let projection = scene::clip_from_view().to_cols_array_2d();
        Ok(Self {
            caster: shadows.add_caster(boxes, glam::DMat4::IDENTITY.to_cols_array_2d())?,
            sun: shadows.add_light(Light::sun(scene::TOWARDS_SUN.as_dvec3().into()))?,
            view: shadows.add_view(),
            camera: Camera::new(pose, projection, DepthOrder::Reversed, scene::SIZE),
            shadows,
        })
    }

    /// Some WGSL, the library's, and the sun's number as `SUN`.
    pub fn joined(&self, own: &str, library: &str) -> String {
        format!("{own}{library}const SUN = {}u;", self.sun.index())
    }

    /// Brings the shadows up to date with the host's depth buffer.
    pub fn render(
        &mut self,
        host: &Host,
        encoder: &mut sciara::wgpu::CommandEncoder,
    ) -> Result<()> {
        Ok(self.shadows.render(&host.queue, encoder, self.view, &self.camera, Some(&host.depth))?)
    }
}
