//! Geometry that comes and goes, and a great deal of it.

use std::collections::VecDeque;

use sciara::{AlphaImage, Cutout};

use super::*;
use crate::host::{Host, probe};

#[test]
fn a_streamed_world_keeps_its_memory_and_its_work_flat() {
    let (mut host, random) = (Host::new(), &mut fastrand::Rng::with_seed(4));
    host.shadows.remove_caster(host.slab).unwrap();
    let (start, mut loaded) =
        (DMat4::from_cols_array_2d(&host.camera.world_from_view), VecDeque::new());
    let mut frames = Vec::new();
    for step in 0..240 {
        // A chunk of any size appears ahead, with its own image, and one goes behind.
        let (shadows, x) = (&mut host.shadows, 2.0 * f64::from(step));
        let side = random.u32(1..64);
        let alpha = vec![255; (side * side) as usize];
        let image = shadows
            .add_alpha_image(&AlphaImage {
                size: [side; 2],
                alpha: &alpha,
                wrap: Default::default(),
            })
            .unwrap();
        let ball = Shapes::default().ball([0.0, 2.0, 0.0], [0.6; 3], random.u32(8..40)).finish();
        let cutout = Cutout { image: Some((image, &ball.uvs)), ..Cutout::default() };
        let mesh = shadows.add_mesh(&data(&ball).with_cutout(cutout)).unwrap();
        loaded.push_back((
            image,
            mesh,
            shadows.add_caster(mesh, moved(x + 40.0, 0.0, 0.0).to_cols_array_2d()).unwrap(),
        ));
        for (image, mesh, caster) in loaded.drain(..loaded.len().saturating_sub(40)) {
            shadows
                .remove_caster(caster)
                .and(shadows.remove_mesh(mesh))
                .and(shadows.remove_image(image))
                .unwrap();
        }
        host.camera.world_from_view = (moved(x, 0.0, 0.0) * start).to_cols_array_2d();
        host.camera.size = [64, 36];
        GPU.queue.submit([host.record(None).unwrap().finish()]);
        GPU.wait().unwrap();
        let shadows = &host.shadows;
        let texels = shadows.stats(host.view).unwrap().map_or(0, |stats| stats.texels);
        frames.push((shadows.geometry_bytes() + shadows.shadow_bytes(), texels));
    }
    let points = [478.0, 479.0].map(|x| Vec3::X * x);
    let lit = probe(&host.shadows, host.view, 0, &points, Vec3::Y);
    assert!(lit[0] < 0.1 && lit[1] > 0.9, "{lit:?}");
    let (first, later) = frames[60..].split_at(60);
    let most =
        |frames: &[(u64, u64)]| frames.iter().fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)));
    let (first, later) = (most(first), most(later));
    assert!(
        later.0 <= first.0 + first.0 / 50 && later.1 <= first.1 * 3 / 2,
        "{first:?} then {later:?}"
    );
}

#[test]
fn geometry_past_one_storage_binding_casts() {
    let mut host = Host::new();
    assert_eq!(GPU.device.limits().max_storage_buffer_binding_size, 128 << 20);
    let (size, alpha) = ([9000; 2], vec![0; 9000 * 9000]);
    host.shadows
        .add_alpha_image(&AlphaImage { size, alpha: &alpha, wrap: Default::default() })
        .unwrap();
    let mesh = host.shadows.add_mesh(&data(&block([3.0, 2.0, -1.0], [5.0, 2.1, 1.0]))).unwrap();
    host.shadows.add_caster(mesh, DMat4::IDENTITY.to_cols_array_2d()).unwrap();
    assert_eq!(host.along_x(None, [0.0, 2.5, 4.0]), [0.0, 1.0, 0.0]);
    assert!(host.shadows.geometry_bytes() > 128 << 20);
}
