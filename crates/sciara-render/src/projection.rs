//! A scene's camera as matrices.

use glam::dcamera::rh::proj::directx as proj;
use glam::{DMat4, DVec2, DVec3, DVec4};
use sciara::DepthOrder;
use sciara_scene::{Camera, Lens};

pub struct Projection {
    /// What the shaders' positions are measured from, so that f32 is precise in view.
    pub origin: DVec3,
    pub clip_from_shading: DMat4,
    /// The same camera, for the library.
    pub camera: sciara::Camera,
}

impl Projection {
    /// `jitter` moves the picture, in pixels.
    pub fn new(camera: &Camera, size: [u32; 2], order: DepthOrder, jitter: DVec2) -> Self {
        let Camera { near, far, .. } = *camera;
        let pixels = DVec2::from(size.map(f64::from));
        let aspect = pixels.x / pixels.y;
        let (standard, origin) = match camera.lens {
            Lens::Perspective { fov_radians } if far.is_infinite() => {
                (proj::perspective_infinite(fov_radians, aspect, near), camera.eye)
            }
            Lens::Perspective { fov_radians } => {
                (proj::perspective(fov_radians, aspect, near, far), camera.eye)
            }
            Lens::Orthographic { half_height: y } => (
                proj::orthographic(-y * aspect, y * aspect, -y, y, near, far),
                camera.eye + camera.forward() * (near + far) / 2.0,
            ),
        };
        let mut adjust = DMat4::from_translation((2.0 * jitter / pixels).extend(0.0));
        if order == DepthOrder::Reversed {
            adjust.z_axis = DVec4::NEG_Z;
            adjust.w_axis.z = 1.0;
        }
        // Rounded here, so that the library gets exactly the projection that draws.
        let clip_from_view = (adjust * standard).as_mat4();
        let pose = |eye| DMat4::from_mat3_translation(camera.world_from_view, eye);
        let mut for_library = sciara::Camera::new(
            pose(camera.eye).to_cols_array_2d(),
            clip_from_view.to_cols_array_2d(),
            order,
            size,
        );
        for_library.shading_origin = origin.into();
        let clip_from_shading = clip_from_view.as_dmat4() * pose(camera.eye - origin).inverse();
        Self { origin, clip_from_shading, camera: for_library }
    }
}
