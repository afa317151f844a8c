//! Shadows that are packed into a buffer of the host's.

use glam::{Vec2, Vec3};
use sciara::{Error, Lamp, Lamps, Refine, Settings};
use wgpu::BufferUsages as Usages;

use crate::host::{DEPTH_USAGE, Host, probe_colors, probe_through, texture};
use crate::rig::*;

const OFFSET: u64 = 512;
const USAGE: Usages = Usages::STORAGE.union(Usages::COPY_DST);

fn probe_packed(
    host: &Host,
    buffer: &wgpu::Buffer,
    light: u32,
    points: &[(Vec3, Vec2)],
) -> Vec<glam::Vec4> {
    let wgsl = host.shadows.packed_wgsl().unwrap()
        + "@group(0) @binding(2) var<storage> words: array<vec4u>;"
        + &format!(
            "fn sciara_packed(word: u32) -> vec4u {{ return words[{}u + word]; }}",
            OFFSET / 16
        );
    let ty = wgpu::BufferBindingType::Storage { read_only: true };
    let ty = wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    let visibility = wgpu::ShaderStages::COMPUTE;
    let layout = vec![wgpu::BindGroupLayoutEntry { binding: 2, visibility, ty, count: None }];
    let entries = vec![wgpu::BindGroupEntry { binding: 2, resource: buffer.as_entire_binding() }];
    probe_through((wgsl, layout), entries, light, points, Vec3::ZERO)
}

#[test]
fn packed_shadows_equal_bound_ones_through_edits_and_dropped_frames() {
    let mut host = Host::new();
    let lamps = Lamps { budget_mib: 8, ..Lamps::default() };
    host.shadows
        .set_settings(Settings::default().with_lamps(lamps).with_refine(Refine::Contact))
        .unwrap();
    let lamp = |x| Lamp::point([x, 6.0, 0.0]).with_radius(0.1);
    let id = host.shadows.add_light(lamp(0.0)).unwrap();
    let depth = texture(SIZE, 1, wgpu::TextureFormat::Depth32Float, DEPTH_USAGE);
    let mut buffers = [(); 2].map(|()| GPU.buffer(40 << 20, USAGE));
    let random = &mut fastrand::Rng::with_seed(9);
    let points = Vec::from_iter((0..400).map(|_| {
        (Vec3::new(random.f32() - 0.5, 0.2 * random.f32(), random.f32() - 0.5) * 8.0, Vec2::ZERO)
    }));
    for frame in 0..24 {
        match random.u8(..4) {
            0 => host.move_slab(random.f64()),
            1 => host.shadows.set_light(id, lamp(random.f64())).unwrap(),
            2 => host.camera.world_from_view[3][0] += random.f64(),
            _ => {}
        }
        if frame == 12 {
            buffers.swap(0, 1);
        }
        let mut encoder = host.record(Some(&depth)).unwrap();
        let (is_packed, is_submitted) = (frame % 8 != 5, frame % 6 != 0);
        if is_packed {
            host.shadows.pack(&GPU.queue, &mut encoder, host.view, &buffers[0], OFFSET).unwrap();
        }
        GPU.queue.submit(is_submitted.then(|| encoder.finish()));
        for light in [0, id.index()].into_iter().filter(|_| is_packed && is_submitted) {
            let bound = probe_colors(&host.shadows, host.view, light, &points, Vec3::ZERO);
            assert!([0.0, 1.0].iter().all(|&level| bound.iter().any(|it| it.w == level)));
            let packed = probe_packed(&host, &buffers[0], light, &points);
            let is_alike = |(a, b): (&glam::Vec4, &glam::Vec4)| a.abs_diff_eq(*b, 2e-3);
            assert!(packed.iter().zip(&bound).all(is_alike), "light {light} in frame {frame}");
        }
    }
}

#[test]
fn a_wrong_buffer_and_settings_that_cannot_be_packed_are_refused() {
    let mut host = Host::new();
    assert_eq!(host.shadows.packed_bytes(host.view), Err(Error::NotRendered));
    let mut encoder = host.record(None).unwrap();
    let bytes = host.shadows.packed_bytes(host.view).unwrap();
    for (usage, offset, cause) in
        [(Usages::STORAGE, 0, "usage"), (USAGE, 16, "multiple of 256"), (USAGE, 256, "make room")]
    {
        let buffer = GPU.buffer(bytes, usage);
        let refusal = host.shadows.pack(&GPU.queue, &mut encoder, host.view, &buffer, offset);
        assert!(refusal.as_ref().is_err_and(|it| it.to_string().contains(cause)), "{refusal:?}");
    }
    for preset in ["cascades", "hybrid"] {
        host.shadows.set_settings(Settings::preset(preset).unwrap()).unwrap();
        assert!(matches!(host.shadows.packed_wgsl(), Err(Error::Conflict { .. })), "{preset}");
    }
}
