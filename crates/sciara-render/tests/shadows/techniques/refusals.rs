//! Bad settings are refused by name, and the old ones stay in force.

use sciara::{
    Bias, Esm, Evsm, Filter, FixedBox, Follow, Light, ManualBias, MomentMap, Pcf, Sdsm, Vsm,
};

use super::*;
use crate::host::Host;

#[test]
fn bad_settings_name_the_field_and_what_is_allowed() {
    let filtered = |filter| Settings::from(Cascades::default()).with_filter(filter);
    let pcf = |width, spacing| Filter::Pcf(Pcf { width, spacing, ..Pcf::default() });
    let mapped = |map| filtered(Filter::Vsm(Vsm { map, ..Vsm::default() }));
    let evsm = |exponent, bits| {
        let map = MomentMap { bits, ..MomentMap::default() };
        filtered(Filter::Evsm4(Evsm { exponent, map, ..Evsm::default() }))
    };
    let fixed = |resolution| Settings::from(FixedBox { resolution, volume: None });
    let manual = Bias::Manual(ManualBias::default());
    let cases: [(Settings, &str); 20] = [
        (fixed(0), "layout.fixed.resolution is 0; it must be from 1 to 8192"),
        (
            fixed(16384),
            "layout.fixed.resolution is 16384; it must be from 1 to 8192 on this device",
        ),
        (
            fixed(8192).with_filter(mapped(MomentMap { samples: 4, ..Default::default() }).filter),
            "to 4096",
        ),
        (
            Settings::from(Cascades { resolution: 8192, ..Cascades::default() })
                .with_filter(evsm(30.0, 32).filter),
            "2 GiB",
        ),
        (Follow { width: f64::NAN, ..Follow::default() }.into(), "layout.follow.width is NaN"),
        (
            Sdsm { count: u32::MAX, ..Sdsm::default() }.into(),
            "layout.sdsm.count is 4294967295; it must be from 1 to 8",
        ),
        (
            Cascades { refresh_frames: vec![1, 0], ..Cascades::default() }.into(),
            "refresh_frames is 0",
        ),
        (filtered(pcf(4, 1.0)), "filter.pcf.width is 4; it must be odd, from 1 to 9"),
        (filtered(pcf(3, -1.0)), "filter.pcf.spacing is -1.0; it must be from 0 to 16"),
        (
            mapped(MomentMap { blur_width: 6, ..Default::default() }),
            "filter.vsm.map.blur_width is 6",
        ),
        (mapped(MomentMap { samples: 2, ..Default::default() }), "samples is 2; it must be 1 or 4"),
        (
            filtered(Filter::Esm(Esm { exponent: 89.0, ..Esm::default() })),
            "filter.esm.exponent is 89.0; it must be above 0 and at most 88",
        ),
        (evsm(43.0, 32), "at most 42, or it overflows 32 bits"),
        (evsm(30.0, 16), "at most 5.54, or it overflows 16 bits"),
        (
            fixed(64).with_bias(Bias::Manual(ManualBias { constant: -1.0, ..Default::default() })),
            "bias.manual.constant",
        ),
        (
            Settings::default().with_filter(small("vsm").filter),
            "filter.vsm cannot go with layout.pages",
        ),
        (Settings::default().with_filter(small("follow").filter), "\"bilinear\""),
        (Settings::default().with_filter(pcf(9, 4.0)), "narrow it"),
        (Settings::default().with_bias(manual), "cannot go with bias.manual"),
        (filtered(Filter::Soft), "use filter.pcss"),
    ];
    let mut host = Host::new();
    host.shadows.set_settings(small("cascades")).unwrap();
    let key = host.shadows.shader_key();
    for (settings, expected) in cases {
        let message = host.shadows.set_settings(settings).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    let message = host.shadows.add_light(Light::sun([1.0; 3]).with_strength(1.5)).unwrap_err();
    assert!(message.to_string().contains("strength is 1.5; it must be from 0 to 1"));
    assert!(*host.shadows.settings() == small("cascades") && host.shadows.shader_key() == key);
    assert_eq!(host.along_x(None, [0.0, 3.0]), [0.0, 1.0]);

    host.shadows.set_settings(small("auto")).unwrap();
    assert_eq!(host.shadows.bind_group(host.view).err(), Some(sciara::Error::NotRendered));
}
