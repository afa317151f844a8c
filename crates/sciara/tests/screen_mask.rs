//! The screen mask, read by the examples' renderer. A test with no adapter fails.

#[path = "../examples/host/mod.rs"]
mod host;
#[path = "../examples/sunlit/mod.rs"]
mod sunlit;

use host::{Covers, Host, Result, scene};
use sciara::{Error, Filter, Refine, Settings, Shadows};
use sunlit::Sunlit;

/// Red is how far the two differ, green the mask, and blue whether it answers where it should not.
const COMPARE_WGSL: &str = "
@group(2) @binding(0) var mask: texture_2d_array<u32>;

@fragment
fn compare(surface: Surface) -> @location(0) vec4f {
    let normal = normal_of(surface);
    let pixel = vec2u(surface.frag_coord.xy);
    let masked = sciara_screen_visibility(mask, SUN, pixel);
    let called = sciara_visibility(SUN, surface.position, normal, surface.frag_coord.xy);
    let faces_sun = dot(normal, frame.towards_sun.xyz) > 0.0;
    let strays = max(
        max(sciara_screen_visibility(mask, SUN + 1u, pixel), sciara_screen_visibility(mask, SUN, pixel + 9999u)),
        sciara_screen_visibility(mask, SUN, vec2u(0u)),
    );
    let difference = select(0.0, abs(masked - called), faces_sun) + f32(masked < 0.0);
    return vec4f(difference, masked, f32(strays >= 0.0), 0.0);
}
";

#[test]
fn it_holds_what_sciara_visibility_returns_and_nothing_for_the_sky_or_another_sun() -> Result<()> {
    let host = Host::new(scene::YARD)?;
    let mut sunlit = Sunlit::new(&host)?;
    let mut encoder = host.device.create_command_encoder(&Default::default());
    host.depth_prepass().draw(&mut encoder, &[]);
    sunlit.render(&host, &mut encoder)?;

    let Sunlit { shadows, view, .. } = &sunlit;
    let mask = host::group(&host.device, &[host::texture(shadows.screen_mask(*view)?.unwrap())]);
    let wgsl = sunlit.joined(COMPARE_WGSL, &(shadows.wgsl(1) + Shadows::SCREEN_MASK_WGSL));
    let layouts = [shadows.bind_group_layout(), &mask.layout];
    let pass = host.pass(Covers::SceneAgain, &wgsl, &layouts, &[&host.color]);
    pass.draw(&mut encoder, &[shadows.bind_group(*view)?, &mask.bindings]);

    let picture = host.finish(encoder)?;
    let surfaces = Vec::from_iter(picture.pixels().filter(|pixel| pixel[3] == 0));
    let wrong = surfaces.iter().filter(|pixel| pixel[0] > 0 || pixel[2] > 0).count();
    assert_eq!(wrong, 0, "of {}", surfaces.len());
    for greens in [0..=0, 1..=254, 255..=255] {
        let count = surfaces.iter().filter(|pixel| greens.contains(&pixel[1])).count();
        assert!(count > 100, "{count} pixels in {greens:?}");
    }
    Ok(())
}

#[test]
fn there_is_none_where_it_would_not_be_the_whole_shadow() -> Result<()> {
    let host = Host::new(scene::YARD)?;
    let Sunlit { mut shadows, view, camera, .. } = Sunlit::new(&host)?;
    std::assert_matches!(shadows.screen_mask(view), Err(Error::NotRendered));
    for (settings, depth, has_mask) in [
        (Settings::default(), Some(&host.depth), true),
        (Settings::default(), None, false),
        (Settings::default().with_refine(Refine::Contact), Some(&host.depth), false),
        (Settings::default().with_filter(Filter::Hard), Some(&host.depth), false),
        (Settings::default(), Some(&host.depth), true),
    ] {
        shadows.set_settings(settings)?;
        let mut encoder = host.device.create_command_encoder(&Default::default());
        shadows.render(&host.queue, &mut encoder, view, &camera, depth)?;
        assert_eq!(shadows.screen_mask(view)?.is_some(), has_mask, "{:?}", shadows.settings());
    }
    Ok(())
}
