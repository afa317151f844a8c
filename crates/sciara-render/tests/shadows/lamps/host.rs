//! Lamps through the library's own calls.

use glam::{DMat4, Vec3};
use sciara::{Lamp, Light, LightId, ViewId};

use super::within;
use crate::host::{Host, probe};
use crate::rig::*;

/// A host whose slab has a lamp above it, and how lit the point beneath the slab is.
fn lamplit() -> (Host, LightId) {
    let mut host = Host::new();
    host.shadows.set_settings(within(8)).unwrap();
    let lamp = host.shadows.add_light(Lamp::point([0.0, 6.0, 0.0])).unwrap();
    (host, lamp)
}

fn beneath(host: &mut Host, light: u32) -> f32 {
    host.along_x(None, [0.0]);
    probe(&host.shadows, host.view, light, &[Vec3::ZERO], Vec3::Y)[0]
}

#[test]
fn the_first_lamp_changes_the_shader_unless_lamps_were_enabled() {
    for enabled in [false, true] {
        let shadows = &mut Host::new().shadows;
        enabled.then(|| shadows.enable_lamps().unwrap());
        let keys = [0, 1, 2].map(|_| {
            let key = shadows.shader_key();
            (key, shadows.add_light(Lamp::point([0.0; 3])).unwrap().index())
        });
        assert!((keys[0].0 == keys[1].0) == enabled && keys[1].0 == keys[2].0);
        assert_eq!(keys.map(|key| key.1), [4, 5, 6]);
    }
}

#[test]
fn masks_and_strength_work_for_suns_and_lamps() {
    let (mut host, lamp) = lamplit();
    let (bulb, overhead) = (Light::from(Lamp::point([0.0, 6.0, 0.0])), Light::sun([0.0, 1.0, 0.0]));
    let sun = host.shadows.add_light(overhead).unwrap();
    for (caster_mask, light_mask, expected) in
        [(0b01, 0b11, 0.25), (0b01, 0b10, 1.0), (0b10, 0b10, 0.25), (0, 0b10, 1.0)]
    {
        host.shadows.set_mask(host.slab, caster_mask).unwrap();
        for (id, light) in [(lamp, bulb), (sun, overhead)] {
            host.shadows
                .set_light(id, light.with_caster_mask(light_mask).with_strength(0.75))
                .unwrap();
            assert_eq!(
                beneath(&mut host, id.index()),
                expected,
                "{id:?}, {caster_mask}, {light_mask}"
            );
        }
    }
    host.shadows.set_mask(host.slab, 0b10).unwrap();
    host.shadows.remove_light(lamp).unwrap();
    assert_eq!([lamp.index(), 9999].map(|light| beneath(&mut host, light)), [1.0; 2]);
}

#[test]
fn a_cap_and_a_priority_set_a_lamps_texels() {
    let (mut host, id) = lamplit();
    let down = Lamp::spot([0.0, 6.0, 0.0], [0.0, -1.0, 0.0], 0.2);
    // The sun's pages are drawn in the first frame.
    host.along_x(None, [0.0]);
    let texels =
        [down.with_most_texels(50), down.with_priority(0.5), down.with_priority(2.0)].map(|lamp| {
            host.shadows.set_light(id, lamp).unwrap();
            host.along_x(None, [0.0]);
            host.shadows.stats(host.view).unwrap().unwrap().texels
        });
    assert!(texels[0] == 48 * 48 || texels[0] == 32 * 32, "{texels:?}");
    assert!(texels[2] >= 4 * texels[1].max(texels[0]), "{texels:?}");
}

#[test]
fn views_share_the_lamps_even_in_one_submission_or_after_a_dropped_one() {
    let (mut host, lamp) = lamplit();
    host.shadows.set_light(lamp, Lamp::point([0.0, 6.0, 0.0]).with_range(9.0)).unwrap();
    let far_lamp = host.shadows.add_light(Lamp::point([500.0, 6.0, 0.0]).with_range(9.0)).unwrap();
    host.shadows.add_caster(host.mesh, moved(500.0, 0.0, 0.0).to_cols_array_2d()).unwrap();
    let (near, mut far) = (host.camera, host.camera);
    far.world_from_view = (moved(500.0, 0.0, 0.0)
        * DMat4::from_cols_array_2d(&near.world_from_view))
    .to_cols_array_2d();
    let views: [(ViewId, _); 2] = [(host.view, near), (host.shadows.add_view(), far)];
    let mut record = || {
        views.map(|view| {
            (host.view, host.camera) = view;
            host.record(None).unwrap().finish()
        })
    };
    drop(record());
    GPU.queue.submit(record());
    for ((view, _), light, x) in [(views[0], lamp, 0.0), (views[1], far_lamp, 500.0)] {
        let points = [Vec3::X * x, Vec3::X * (x + 5.0)];
        assert_eq!(probe(&host.shadows, view, light.index(), &points, Vec3::Y), [0.0, 1.0]);
    }
    // A third view of the first lamp finds it drawn.
    (host.view, host.camera) = (host.shadows.add_view(), near);
    host.shadows.set_settings(within(8)).unwrap();
    let bytes = host.shadows.shadow_bytes();
    assert_eq!(beneath(&mut host, lamp.index()), 0.0);
    assert!(host.shadows.shadow_bytes() - bytes < bytes / 2);
}

#[test]
fn a_bad_lamp_is_refused_by_name() {
    let (mut host, id) = lamplit();
    let (bulb, down) = (Lamp::point([0.0; 3]), [0.0, -1.0, 0.0]);
    for (lamp, expected) in [
        (bulb.with_range(-1.0), "the range of light 5 is -1.0"),
        (bulb.with_range(f64::NAN), "the range of light 5 is NaN"),
        (bulb.with_radius(-0.1), "the radius of light 5"),
        (Lamp::point([f64::INFINITY; 3]), "the position of light 5"),
        (Lamp::spot([0.0; 3], [0.0; 3], 0.5), "the direction of light 5"),
        (Lamp::spot([0.0; 3], down, -0.1), "from 0 to π/2"),
        (Lamp::spot([0.0; 3], down, f64::NAN), "the half_angle_radians of light 5"),
    ] {
        let message = host.shadows.add_light(lamp).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    let mut refusal = |light: Light| host.shadows.set_light(id, light).unwrap_err().to_string();
    assert!(refusal(bulb.with_radius(f64::NAN).into()).contains("of light 4"));
    assert!(refusal(Light::sun([1.0; 3])).contains("light 4 is a sun; it must be a lamp"));
    assert_eq!(beneath(&mut host, id.index()), 0.0);

    let full = std::iter::repeat_with(|| host.shadows.add_light(bulb)).find_map(Result::err);
    assert!(full.unwrap().to_string().contains("raise lamps.budget_mib"));
    assert_eq!(beneath(&mut host, id.index()), 0.0);
}
