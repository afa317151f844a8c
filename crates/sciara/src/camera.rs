//! The host's camera, and the frustum that it implies.

use glam::{DMat4, DVec2, DVec3, DVec4, Mat4};

use crate::Error;
use crate::casters::checked_transform;
use crate::error::require;

/// Which end of the depth buffer is near.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DepthOrder {
    /// 0 is near.
    Standard,
    /// 1 is near.
    Reversed,
}

/// What one view sees. Matrices are arrays of columns.
///
/// Any projection onto wgpu's 0..1 depth works: perspective or orthographic, finite or infinite,
/// left- or right-handed, centred or not. In perspective the near plane may be oblique.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The camera's pose: the inverse of the view matrix.
    pub world_from_view: [[f64; 4]; 4],
    /// The projection that drew the depth buffer, with its jitter if it has any.
    pub clip_from_view: [[f32; 4]; 4],
    /// Which end of that projection's depth is near.
    pub depth_order: DepthOrder,
    /// The viewport's width and height in pixels.
    pub size: [u32; 2],
    /// The viewport's top left corner in the depth texture. The default is 0.
    pub corner: [u32; 2],
    /// The world position that the shader's positions are measured from. The default is 0; a
    /// camera-relative renderer sets it to the eye.
    pub shading_origin: [f64; 3],
}

impl Camera {
    /// A camera that covers the whole depth texture, for shaders that work in world space.
    pub fn new(
        world_from_view: [[f64; 4]; 4],
        clip_from_view: [[f32; 4]; 4],
        depth_order: DepthOrder,
        size: [u32; 2],
    ) -> Self {
        Self {
            world_from_view,
            clip_from_view,
            depth_order,
            size,
            corner: [0; 2],
            shading_origin: [0.0; 3],
        }
    }

    pub(crate) fn check_depth(&self, depth: &wgpu::TextureView) -> Result<(), Error> {
        let texture = depth.texture();
        let (format, usage) = (texture.format(), texture.usage());
        require(format.has_depth_aspect(), "the depth texture's format", format, "a depth format")?;
        let bindable = usage.contains(wgpu::TextureUsages::TEXTURE_BINDING);
        require(bindable, "the depth texture's usage", usage, "one with TEXTURE_BINDING")?;
        let size = [texture.width(), texture.height()];
        let end = [0, 1].map(|axis| self.corner[axis].saturating_add(self.size[axis]));
        require(
            end[0] <= size[0] && end[1] <= size[1],
            "the depth texture's size",
            size,
            format_args!("at least {end:?} to hold the camera's viewport"),
        )
    }
}

/// A checked camera. Positions are relative to `eye`, and *depth* runs along `forward`.
#[derive(Clone, Copy)]
pub(crate) struct Frustum {
    pub eye: DVec3,
    pub forward: DVec3,
    pub perspective: bool,
    pub clip_from_eye: DMat4,
    /// The depths of the two clip planes. `far` may be infinite.
    pub near: f64,
    pub far: f64,
    /// A pixel's width: at a depth of 1 in perspective, and anywhere otherwise.
    pub pixel_size: f64,
    /// From a pixel to the next one across and down, at the same depth.
    pub pixel_steps: [DVec3; 2],
    /// The four edges: a point at depth 0, and the step for each unit of depth.
    edges: [(DVec3, DVec3); 4],
}

impl Frustum {
    pub fn new(camera: &Camera) -> Result<Self, Error> {
        let pose = checked_transform(&camera.world_from_view, "the camera's world_from_view")?;
        let origin = DMat4::from_translation(camera.shading_origin.into());
        checked_transform(&origin.to_cols_array_2d(), "the camera's shading_origin")?;
        let view_from_eye = DMat4::from_mat3(pose.matrix3.inverse());
        let (what, allowed) = ("the camera's world_from_view", "invertible");
        require(view_from_eye.is_finite(), what, camera.world_from_view, allowed)?;

        let clip_from_eye =
            Mat4::from_cols_array_2d(&camera.clip_from_view).as_dmat4() * view_from_eye;
        let eye_from_clip = clip_from_eye.inverse();
        let w_axis = clip_from_eye.row(3).truncate();
        let perspective = w_axis != DVec3::ZERO;
        let reversed = camera.depth_order == DepthOrder::Reversed;
        let z_axis = clip_from_eye.row(2).truncate() * if reversed { -1.0 } else { 1.0 };
        let forward = if perspective { w_axis } else { z_axis }.normalize();
        let unproject = |at: DVec2, z: f64| eye_from_clip * DVec4::new(at.x, at.y, z, 1.0);
        let depth_of = |at: DVec2, z| {
            let point = unproject(at, z);
            if point.w > 0.0 { point.truncate().dot(forward) / point.w } else { f64::INFINITY }
        };
        let corners = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]].map(DVec2::from);
        // A mirror's near plane slants, and may miss most of the view. Its far plane slants with it.
        let is_oblique = perspective && z_axis.cross(forward).length() > 1e-4 * z_axis.length();
        let [a, b] = [0.0, 1.0].map(|z| match (is_oblique, (z == 1.0) == reversed) {
            (false, _) => depth_of(DVec2::ZERO, z),
            (true, false) => f64::INFINITY,
            (true, true) => {
                let depths = corners.map(|at| unproject(at, z).project().dot(forward).abs());
                depths.into_iter().fold(f64::INFINITY, f64::min)
            }
        });
        let edge = |at: DVec2| {
            let point = unproject(at, 0.5).project();
            let step = if perspective { point } else { eye_from_clip.z_axis.truncate() };
            let step = step / step.dot(forward);
            (point - step * point.dot(forward), step)
        };
        let edges = corners.map(edge);
        let step = |from: usize, to: usize, pixels: u32| {
            (edges[to].0 + edges[to].1 - edges[from].0 - edges[from].1) / f64::from(pixels.max(1))
        };
        let pixel_steps = [step(0, 1, camera.size[0]), step(2, 0, camera.size[1])];
        let pixel_size = pixel_steps[0].length().min(pixel_steps[1].length());
        let (near, far) = (a.min(b), a.max(b));
        require(
            pixel_size.is_normal() && near < far && (near > 0.0 || !perspective),
            "the camera's clip_from_view",
            camera.clip_from_view,
            "an invertible perspective or orthographic projection",
        )?;
        let allowed = "the order that clip_from_view has";
        require((b < a) == reversed, "the camera's depth_order", camera.depth_order, allowed)?;
        let eye = pose.translation;
        Ok(Self {
            eye,
            forward,
            perspective,
            clip_from_eye,
            near,
            far,
            pixel_size,
            pixel_steps,
            edges,
        })
    }

    /// The corners of the cross-section at `depth`.
    pub fn section(&self, depth: f64) -> [DVec3; 4] {
        self.edges.map(|(start, step)| start + step * depth)
    }

    /// The step along the middle of the view for each unit of depth.
    pub fn axis(&self) -> DVec3 {
        (self.edges[0].1 + self.edges[3].1) / 2.0
    }

    /// A pixel's width at `depth`.
    pub fn pixel_at(&self, depth: f64) -> f64 {
        if self.perspective { self.pixel_size * depth } else { self.pixel_size }
    }
}

#[cfg(test)]
mod tests {
    use glam::camera::{lh, rh};

    use super::DepthOrder::{Reversed, Standard};
    use super::*;

    fn frustum(projection: Mat4, order: DepthOrder) -> Result<Frustum, Error> {
        let pose = DMat4::IDENTITY.to_cols_array_2d();
        Frustum::new(&Camera::new(pose, projection.to_cols_array_2d(), order, [200, 100]))
    }

    #[test]
    fn every_depth_convention_gives_the_same_frustum() {
        let fov = 90f32.to_radians();
        for (projection, order, forward, far) in [
            (rh::proj::directx::perspective(fov, 2.0, 0.5, 40.0), Standard, -1.0, 40.0),
            (rh::proj::directx::perspective(fov, 2.0, 40.0, 0.5), Reversed, -1.0, 40.0),
            (rh::proj::directx::perspective_infinite(fov, 2.0, 0.5), Standard, -1.0, f64::INFINITY),
            (
                rh::proj::directx::perspective_infinite_reverse(fov, 2.0, 0.5),
                Reversed,
                -1.0,
                f64::INFINITY,
            ),
            (lh::proj::directx::perspective(fov, 2.0, 0.5, 40.0), Standard, 1.0, 40.0),
        ] {
            let frustum = frustum(projection, order).unwrap();
            assert_eq!(frustum.forward, DVec3::Z * forward);
            assert!((frustum.near - 0.5).abs() < 1e-5);
            assert!((frustum.far.recip() - far.recip()).abs() < 1e-5);
            assert!((frustum.pixel_at(10.0) - 0.2).abs() < 1e-5);
        }
    }

    #[test]
    fn an_orthographic_pixel_is_the_same_at_any_depth() {
        let projection = rh::proj::directx::orthographic(-4.0, 4.0, -2.0, 2.0, -5.0, 9.0);
        let frustum = frustum(projection, Standard).unwrap();
        assert!((frustum.near + 5.0).abs() < 1e-5 && (frustum.far - 9.0).abs() < 1e-5);
        assert_eq!([frustum.pixel_at(1.0), frustum.pixel_at(7.0)], [0.04; 2]);
    }

    #[test]
    fn a_broken_projection_is_refused() {
        for projection in [Mat4::ZERO, Mat4::NAN] {
            assert!(
                frustum(projection, Standard).err().unwrap().to_string().contains("clip_from_view")
            );
        }
    }

    #[test]
    fn a_depth_order_that_the_projection_contradicts_is_refused() {
        let projection = rh::proj::directx::perspective(1.0, 2.0, 0.5, 40.0);
        assert!(frustum(projection, Reversed).err().unwrap().to_string().contains("depth_order"));
    }
}
