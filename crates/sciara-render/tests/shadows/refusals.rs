//! Bad input is an error that names the cause, and changes nothing.

use glam::DMat4;
use sciara::{AlphaImage, Cutout, Error, Light, MeshData, Pages};
use wgpu::TextureFormat::{Depth32Float, Rgba8Unorm};

use crate::host::{DEPTH_USAGE, Host, texture};
use crate::rig::*;

const CORNERS: [[f32; 3]; 3] = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];

#[track_caller]
pub fn assert_names<T>(result: Result<T, Error>, cause: &str) {
    let message = result.err().expect("it was accepted").to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn broken_meshes_and_images_are_refused() {
    let shadows = &mut Host::new().shadows;
    assert_names(shadows.add_mesh(&MeshData::new(&CORNERS, &[0, 1, 3])), "index 2 is 3");
    assert_names(shadows.add_mesh(&MeshData::new(&CORNERS, &[0, 1])), "multiple of 3");
    assert_names(shadows.add_mesh(&MeshData::new(&[[f32::NAN; 3]], &[0, 0, 0])), "position 0");
    let image = AlphaImage { size: [2, 2], alpha: &[0; 4], wrap: Default::default() };
    assert_names(shadows.add_alpha_image(&AlphaImage { size: [0, 2], ..image }), "size");
    assert_names(shadows.add_alpha_image(&AlphaImage { alpha: &[0], ..image }), "length");

    let image = shadows.add_alpha_image(&image).unwrap();
    let cut = |uvs| {
        MeshData::new(&CORNERS, &[0, 1, 2])
            .with_cutout(Cutout { image: Some((image, uvs)), ..Cutout::default() })
    };
    assert_names(shadows.add_mesh(&cut(&[[0.0; 2]])), "uv count");
    let mesh = shadows.add_mesh(&cut(&[[0.0; 2]; 3])).unwrap();
    assert_names(shadows.remove_image(image), "still used by 1 mesh");
    shadows.remove_mesh(mesh).unwrap();
    shadows.remove_image(image).unwrap();
    assert_names(shadows.add_mesh(&cut(&[[0.0; 2]; 3])), "this image was removed");
}

#[test]
fn a_refused_call_leaves_the_shadows_as_they_were() {
    let mut host = Host::new();
    let Host { shadows, slab, mesh, .. } = &mut host;
    assert_names(shadows.set_transform(*slab, DMat4::NAN.to_cols_array_2d()), "finite");
    assert_names(
        shadows.set_transform(*slab, moved(9.0, 0.0, 0.0).transpose().to_cols_array_2d()),
        "columns",
    );
    assert_names(shadows.add_caster(*mesh, moved(1e30, 0.0, 0.0).to_cols_array_2d()), "within");
    assert_names(shadows.remove_mesh(*mesh), "still used by 1 caster");
    assert_names(shadows.add_light(Light::sun([0.0; 3])), "not zero");
    assert_names(shadows.add_light(Light::sun([f64::NAN, 1.0, 0.0])), "direction");
    assert_names(shadows.add_light(Light::sun([1.0; 3]).with_diameter_radians(-1.0)), "diameter");
    assert_names(
        shadows.set_settings(Pages { pool_pages: Some(1), ..Pages::default() }.into()),
        "pool_pages",
    );
    assert_eq!(host.along_x(None, [0.0, 9.0]), [0.0, 1.0]);
}

#[test]
fn stale_and_foreign_handles_are_refused() {
    let (mut host, other) = (Host::new(), Host::new());
    assert_names(host.shadows.set_visible(other.slab, false), "another `Shadows`");
    host.shadows.remove_caster(host.slab).unwrap();
    host.shadows.add_caster(host.mesh, DMat4::IDENTITY.to_cols_array_2d()).unwrap();
    assert_names(host.shadows.remove_caster(host.slab), "caster was removed");
    assert_names(host.shadows.bind_group(host.view), "has not been rendered");
    host.shadows.remove_view(host.view).unwrap();
    assert_names(host.record(None), "view was removed");
}

#[test]
fn a_fifth_sun_is_refused() {
    let shadows = &mut Host::new().shadows;
    let indices = [(); 3].map(|()| shadows.add_light(Light::sun([1.0; 3])).unwrap().index());
    assert_eq!(indices, [1, 2, 3]);
    assert_names(shadows.add_light(Light::sun([1.0; 3])), "limit of 4");
}

#[test]
fn an_unusable_depth_texture_is_refused_before_wgpu_sees_it() {
    let mut host = Host::new();
    assert_names(
        host.record(Some(&texture([64; 2], 1, Depth32Float, DEPTH_USAGE))),
        "at least [640, 360]",
    );
    assert_names(host.record(Some(&texture(SIZE, 1, Rgba8Unorm, DEPTH_USAGE))), "a depth format");
    let unbindable = texture(SIZE, 1, Depth32Float, wgpu::TextureUsages::RENDER_ATTACHMENT);
    assert_names(host.record(Some(&unbindable)), "TEXTURE_BINDING");
    GPU.wait().unwrap();
}
