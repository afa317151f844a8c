//! A host's triangles, and their checks.

use super::Translucency;
use super::placement::MAX_COORDINATE;
use crate::error::require;
use crate::{Error, ImageId};

/// Indexed triangles. Winding matters only if some [`Faces`](crate::Faces) are chosen.
#[derive(Clone, Copy, Debug)]
pub struct MeshData<'a> {
    pub(super) positions: &'a [[f32; 3]],
    pub(super) indices: &'a [u32],
    pub(super) cutout: Option<Cutout<'a>>,
    pub(super) translucency: Option<Translucency<'a>>,
    pub(super) custom: Option<&'a [[f32; 4]]>,
    pub(super) details: Option<&'a [Detail<'a>]>,
}

/// A simpler version of a mesh.
#[derive(Clone, Copy, Debug)]
pub struct Detail<'a> {
    /// With the same alpha image as the full mesh, and custom values if that has them.
    pub mesh: MeshData<'a>,
    /// The furthest that its surface is from the full mesh's, in the mesh's units. It casts where
    /// that is under a quarter of a texel, and so too little to shadow the full mesh.
    pub error: f32,
}

/// Lets light through where alpha is below `cutoff`. Alpha is the product of its three sources.
#[derive(Clone, Copy, Debug)]
pub struct Cutout<'a> {
    /// An image, and a texture coordinate for each vertex.
    pub image: Option<(ImageId, &'a [[f32; 2]])>,
    /// An alpha for each vertex.
    pub vertex_alpha: Option<&'a [f32]>,
    /// An alpha for the whole mesh. The default is 1.
    pub factor: f32,
    /// The least alpha that blocks light. The default is 0.5.
    pub cutoff: f32,
}

impl Default for Cutout<'_> {
    fn default() -> Self {
        Self { image: None, vertex_alpha: None, factor: 1.0, cutoff: 0.5 }
    }
}

impl<'a> MeshData<'a> {
    /// Opaque triangles, with three indices for each.
    pub fn new(positions: &'a [[f32; 3]], indices: &'a [u32]) -> Self {
        Self { positions, indices, cutout: None, translucency: None, custom: None, details: None }
    }

    /// Cuts holes in them by alpha, in place of any translucency.
    #[must_use]
    pub fn with_cutout(self, cutout: Cutout<'a>) -> Self {
        Self { cutout: Some(cutout), translucency: None, ..self }
    }

    /// Lets some light through them, in place of any cutout.
    #[must_use]
    pub fn with_translucency(self, translucency: Translucency<'a>) -> Self {
        Self { translucency: Some(translucency), cutout: None, ..self }
    }

    /// Gives each vertex four values for an [`Effect`](crate::Effect) to read.
    #[must_use]
    pub fn with_custom(self, custom: &'a [[f32; 4]]) -> Self {
        Self { custom: Some(custom), ..self }
    }

    /// Gives it levels of detail, ever simpler, in place of those that the library would make.
    #[must_use]
    pub fn with_details(self, details: &'a [Detail<'a>]) -> Self {
        Self { details: Some(details), ..self }
    }

    /// The cutout that it is drawn with. One whose cutoff is 0 cuts nothing.
    pub(super) fn cutting(&self) -> Option<Cutout<'a>> {
        self.cutout.filter(|cutout| cutout.cutoff > 0.0)
    }

    /// If it is a cutout or translucent, its image if it has one.
    pub(super) fn image(&self) -> Option<Option<ImageId>> {
        let images = self.cutting().map(|it| it.image).or(self.translucency.map(|it| it.image));
        images.map(|image| image.map(|(image, _)| image))
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        self.check_triangles()?;
        let kind = |it: &Self| (it.image(), it.custom.is_some(), it.translucency.is_some());
        let mut least = 0.0;
        for (at, Detail { mesh, error }) in self.details.unwrap_or_default().iter().enumerate() {
            mesh.check_triangles().map_err(|it| it.of(format_args!("detail {at}")))?;
            let allowed = format_args!("finite and at least {least}");
            require(
                (least..f32::MAX).contains(error),
                format_args!("the error of detail {at}"),
                error,
                allowed,
            )?;
            least = *error;
            let alike = kind(mesh) == kind(self) && mesh.details.is_none();
            let allowed = "like the mesh in its image, in being translucent and in having custom values, with no details of its own";
            require(alike, format_args!("detail {at}"), format_args!("of another kind"), allowed)?;
        }
        Ok(())
    }

    fn check_triangles(&self) -> Result<(), Error> {
        let (count, vertices) = (self.indices.len(), self.positions.len());
        require(count % 3 == 0, "the mesh's index count", count, "a multiple of 3")?;
        for (at, &index) in self.indices.iter().enumerate() {
            let allowed = format_args!("below the vertex count, {vertices}");
            require(
                (index as usize) < vertices,
                format_args!("the mesh's index {at}"),
                index,
                allowed,
            )?;
        }
        check_attribute("position", self.positions, vertices)?;
        if let Some(custom) = self.custom {
            check_attribute("custom value", custom, vertices)?;
        }
        self.translucency.map_or(Ok(()), |it| it.check(vertices))?;
        let Some(cutout) = self.cutout else { return Ok(()) };
        if let Some((_, uvs)) = cutout.image {
            check_attribute("uv", uvs, vertices)?;
        }
        if let Some(alphas) = cutout.vertex_alpha {
            check_attribute("vertex alpha", alphas.as_chunks::<1>().0, vertices)?;
        }
        let numbers = [cutout.factor, cutout.cutoff];
        let finite = numbers.iter().all(|number| number.is_finite());
        require(finite, "the cutout's factor and cutoff", numbers, "finite")
    }
}

pub(super) fn check_attribute<const N: usize>(
    name: &str,
    values: &[[f32; N]],
    vertices: usize,
) -> Result<(), Error> {
    let allowed = format_args!("the vertex count, {vertices}");
    require(
        values.len() == vertices,
        format_args!("the mesh's {name} count"),
        values.len(),
        allowed,
    )?;
    values.iter().enumerate().try_for_each(|(at, value)| {
        let valid = value.iter().all(|&number| f64::from(number).abs() <= MAX_COORDINATE);
        let allowed = format_args!("finite and within ±{MAX_COORDINATE:e}");
        require(valid, format_args!("the mesh's {name} {at}"), value, allowed)
    })
}
