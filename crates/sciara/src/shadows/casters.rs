//! The host's calls for what casts shadows.

use super::Shadows;
use crate::{
    AlphaImage, CasterId, ColorImage, Effect, EffectId, Error, Faces, ImageId, MeshData, MeshId,
    Pose, PreparedMesh, SectionPlane,
};

/// What casts shadows.
impl Shadows {
    /// Stores an alpha channel for [`Cutout`](crate::Cutout) or translucent meshes.
    pub fn add_alpha_image(&mut self, image: &AlphaImage) -> Result<ImageId, Error> {
        self.casters.add_alpha_image(image)
    }

    /// Stores colours for [`Translucency`](crate::Translucency).
    pub fn add_color_image(&mut self, image: &ColorImage) -> Result<ImageId, Error> {
        self.casters.add_color_image(image)
    }

    /// Frees an image that no mesh uses.
    pub fn remove_image(&mut self, image: ImageId) -> Result<(), Error> {
        self.casters.remove_image(image)
    }

    /// Stores a mesh. It casts nothing until a caster places it. The first translucent one changes
    /// [`Self::shader_key`], unless [`Self::enable_translucency`] has been called.
    pub fn add_mesh(&mut self, mesh: &MeshData) -> Result<MeshId, Error> {
        self.add_prepared_mesh(&PreparedMesh::new(mesh)?)
    }

    /// Stores a mesh that was prepared elsewhere, such as on a loading thread.
    pub fn add_prepared_mesh(&mut self, mesh: &PreparedMesh) -> Result<MeshId, Error> {
        let id = self.casters.add_mesh(mesh)?;
        if mesh.is_translucent() {
            self.enable_translucency()?;
        }
        Ok(id)
    }

    /// Frees a mesh that no caster uses.
    pub fn remove_mesh(&mut self, mesh: MeshId) -> Result<(), Error> {
        self.casters.remove_mesh(mesh)
    }

    /// Places a mesh. The transform may mirror, shear and scale.
    pub fn add_caster(
        &mut self,
        mesh: MeshId,
        world_from_mesh: [[f64; 4]; 4],
    ) -> Result<CasterId, Error> {
        self.casters.add(mesh, world_from_mesh)
    }

    /// Moves a caster. Setting the transform that it already has redraws nothing.
    pub fn set_transform(
        &mut self,
        caster: CasterId,
        world_from_mesh: [[f64; 4]; 4],
    ) -> Result<(), Error> {
        self.casters.set_transform(caster, world_from_mesh)
    }

    /// Gives a caster another mesh, with no pose.
    pub fn set_mesh(&mut self, caster: CasterId, mesh: MeshId) -> Result<(), Error> {
        self.casters.set_mesh(caster, mesh)
    }

    /// Stops a caster from casting, or lets it again.
    pub fn set_visible(&mut self, caster: CasterId, visible: bool) -> Result<(), Error> {
        self.casters.set_visible(caster, visible)
    }

    /// Lets a caster cast only for the lights whose [mask](crate::Light::with_caster_mask) shares a bit
    /// with this one.
    pub fn set_mask(&mut self, caster: CasterId, mask: u16) -> Result<(), Error> {
        self.casters.set_mask(caster, mask)
    }

    /// Says which of a caster's faces cast, or with `None` leaves that to the settings.
    pub fn set_faces(&mut self, caster: CasterId, faces: Option<Faces>) -> Result<(), Error> {
        self.casters.set_faces(caster, faces.map(Faces::side))
    }

    /// Removes a caster.
    pub fn remove_caster(&mut self, caster: CasterId) -> Result<(), Error> {
        self.casters.remove(caster)
    }
}

/// Casters that change shape.
impl Shadows {
    /// Takes a caster's positions from a buffer of yours, such as the output of skinning, or with
    /// `None` from its mesh again. Call it again only if a field of the pose changes.
    pub fn set_pose(&mut self, caster: CasterId, pose: Option<&Pose>) -> Result<(), Error> {
        self.casters.set_pose(caster, pose)
    }

    /// Compiles one of up to 64 effects. The next frame builds the rasteriser again, so add them
    /// together, while loading.
    pub fn add_effect(&mut self, effect: &Effect) -> Result<EffectId, Error> {
        let id = self.casters.add_effect(effect)?;
        self.follow_effects().map(|()| id)
    }

    /// Frees an effect that no caster has.
    pub fn remove_effect(&mut self, effect: EffectId) -> Result<(), Error> {
        self.casters.remove_effect(effect)?;
        self.follow_effects()
    }

    /// Sets up to 16 `effect_values`, such as the time, column by column. The rest are 0.
    pub fn set_effect_values(&mut self, effect: EffectId, values: &[f32]) -> Result<(), Error> {
        self.casters.set_effect_values(effect, values)
    }

    /// Gives a caster an effect and its `caster_values`, or takes that away.
    pub fn set_effect(
        &mut self,
        caster: CasterId,
        effect: Option<(EffectId, [f32; 4])>,
    ) -> Result<(), Error> {
        self.casters.set_effect(caster, effect)
    }

    /// Replaces the section planes with up to eight. Each cuts away one side.
    pub fn set_section_planes(&mut self, planes: &[SectionPlane]) -> Result<(), Error> {
        self.casters.set_section_planes(planes)
    }
}
