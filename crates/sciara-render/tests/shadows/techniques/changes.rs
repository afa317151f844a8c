//! Everything can change between two frames.

use sciara::{Bias, Filter, ManualBias, Pcf, Vsm};

use super::*;
use crate::host::{DEPTH_USAGE, Host, texture};

#[test]
fn another_preset_and_size_on_each_frame_is_as_if_fresh_and_nothing_grows() {
    let mut rig = Rig::the_box();
    // With timestamps, the buffer that brings them back would grow once.
    let mut renderer = Renderer::new(&PLAIN_GPU, &rig.scene, Settings::default()).unwrap();
    let sizes = [[1, 1], [319, 181], [160, 90], [3, 200]];
    let bytes = [(); 2].map(|()| {
        let frame = |(preset, size): (&&str, &[u32; 2])| {
            rig.shot.size = *size;
            let next = rig.under(&mut renderer, small(preset));
            let bytes = renderer.shadows.shadow_bytes();
            assert_same(&next, &rig.fresh_with(&mut renderer), (preset, size));
            bytes
        };
        Settings::PRESETS.iter().zip(sizes.iter().cycle()).map(frame).collect::<Vec<_>>()
    });
    assert_eq!(bytes[0], bytes[1]);
}

#[test]
fn every_layout_takes_an_empty_viewport_a_large_odd_one_and_multisampling() {
    let mut host = Host::new();
    for preset in ["auto", "fixed", "follow", "cascades", "sdsm"] {
        host.shadows.set_settings(small(preset)).unwrap();
        for (size, samples) in [([0, 0], 1), ([1919, 1081], 1), ([64, 36], 4)] {
            let format = wgpu::TextureFormat::Depth32Float;
            let depth = texture(size.map(|side: u32| side.max(1)), samples, format, DEPTH_USAGE);
            host.camera.size = size;
            let lit = host.along_x(Some(&depth), [0.0, 4.0]);
            assert!(size[0] == 0 || (lit[0] < 0.1 && lit[1] == 1.0), "{preset}, {size:?}: {lit:?}");
        }
    }
}

#[test]
fn a_number_changes_the_shadows_at_once_with_no_new_shader() {
    let rig = Rig::the_box();
    let mut renderer = rig.renderer();
    let pcf =
        |spacing| small("cascades").with_filter(Filter::Pcf(Pcf { spacing, ..Pcf::default() }));
    let slope = |caster_slope| {
        pcf(2.0).with_bias(Bias::Manual(ManualBias { caster_slope, ..Default::default() }))
    };
    let blur = |blur_width| {
        let map = sciara::MomentMap { blur_width, ..Default::default() };
        small("vsm").with_filter(Filter::Vsm(Vsm { map, ..Vsm::default() }))
    };
    let sized = |resolution| Settings::from(Cascades { resolution, ..Cascades::default() });
    for [old, new] in
        [[2.0, 4.0].map(pcf), [2.0, 20.0].map(slope), [1, 9].map(blur), [512, 200].map(sized)]
    {
        let (before, key) = (rig.under(&mut renderer, old), renderer.shadows.shader_key());
        let after = rig.under(&mut renderer, new.clone());
        assert!(
            key == renderer.shadows.shader_key() && mean_difference(&before, &after) > 1e-4,
            "{new:?}"
        );
        assert_same(&after, &rig.fresh_with(&mut renderer), new);
    }
}
