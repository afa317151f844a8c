//! Debug views show what they say.

use std::collections::HashSet;

use image::RgbImage;
use sciara::{DebugView, FixedBox, Overlay, Volume};
use sciara_scene::{Lens, Sun};

use super::*;
use crate::host::{Host, texture};

/// The share of pixels that differ.
fn covered(picture: &RgbImage, plain: &RgbImage) -> f64 {
    let differing = picture.pixels().zip(plain.pixels()).filter(|(a, b)| a != b).count();
    differing as f64 / picture.pixels().len() as f64
}

#[test]
fn each_view_covers_what_it_should_on_pages_and_on_maps() {
    let mut rig = Rig::the_box().seen([0.0, 4.0, 8.0], [0.0, 2.0, 0.0]);
    rig.shot.size = [320, 180];
    let mut renderer = rig.renderer();
    for preset in ["auto", "follow", "cascades"] {
        renderer.shadows.set_settings(small(preset)).unwrap();
        let first = renderer.debug(&rig.shot, DebugView::Redrawn).unwrap();
        // Nothing is redrawn now, so this has no overlay.
        let plain = renderer.debug(&rig.shot, DebugView::Redrawn).unwrap();
        let [map, levels, pages, texels, volume] = [
            DebugView::Map,
            DebugView::Levels,
            DebugView::Pages,
            DebugView::Texels,
            DebugView::Volume,
        ]
        .map(|view| renderer.debug(&rig.shot, view).unwrap());
        let surfaces = covered(&levels, &plain);
        assert!(surfaces > 0.3 && levels[(160, 0)] == plain[(160, 0)], "{preset}");
        assert_eq!([covered(&first, &plain), covered(&texels, &plain)], [surfaces; 2], "{preset}");
        assert!((0.002..0.1).contains(&covered(&pages, &levels)), "{preset}");
        assert!(covered(&volume, &plain) < 0.1, "{preset}");
        let greys: HashSet<_> =
            (105..175).flat_map(|y| (5..75).map(move |x| (x, y))).map(|at| map[at]).collect();
        assert!(
            greys.len() > 1 && greys.iter().all(|grey| grey[0] == grey[2]),
            "{preset}: {greys:?}"
        );
    }
}

#[test]
fn the_volume_is_drawn_where_the_box_is() {
    // From straight above, at 10 pixels to the metre.
    let rig =
        Rig::the_box().lens(Lens::Orthographic { half_height: 18.0 }).sun(Sun::towards(DVec3::Y));
    let rig = rig.seen([0.0, 30.0, 0.0], DVec3::ZERO);
    let volume = Some(Volume { centre: [2.0, 0.0, 0.0], width: 10.0, depth: 8.0 });
    let mut renderer = rig.with(FixedBox { resolution: 128, volume });
    let [outlined, plain] = [DebugView::Volume, DebugView::Redrawn]
        .map(|view| renderer.debug(&rig.shot, view).unwrap());
    let drawn: Vec<_> = (0..SIZE[0]).filter(|&x| outlined[(x, 150)] != plain[(x, 150)]).collect();
    assert!(drawn.contains(&290) && drawn.contains(&390) && drawn.len() <= 8, "{drawn:?}");
}

#[test]
fn only_what_a_mover_touches_shows_as_redrawn() {
    let mut rig = Rig::the_box();
    let mut renderer = rig.renderer();
    for (preset, x) in [("auto", 0.1), ("cascades", 0.2)] {
        rig.under(&mut renderer, small(preset));
        rig.shot.instances[1].world_from_mesh = moved(x, 0.0, 0.0);
        let [red, plain] = [(); 2].map(|()| renderer.debug(&rig.shot, DebugView::Redrawn).unwrap());
        let share = covered(&red, &plain);
        assert!((0.01..0.15).contains(&share) && red[(320, 170)] != plain[(320, 170)], "{share}");
    }
}

#[test]
fn a_target_that_cannot_be_drawn_on_is_refused() {
    use wgpu::TextureFormat::{R32Uint, Rgba8Unorm};
    use wgpu::TextureUsages as Usages;
    let mut host = Host::new();
    let draw = |host: &mut Host, samples, format, usage| {
        let mut encoder = GPU.device.create_command_encoder(&Default::default());
        let target = &texture(SIZE, samples, format, usage);
        let overlay = Overlay { show: DebugView::Volume, light: 0, target, format };
        let result = host.shadows.draw_debug(&GPU.queue, &mut encoder, host.view, &overlay);
        GPU.queue.submit([encoder.finish()]);
        result.map_err(|error| error.to_string())
    };
    let drawable = Usages::RENDER_ATTACHMENT;
    assert!(draw(&mut host, 1, Rgba8Unorm, drawable).unwrap_err().contains("not been rendered"));
    host.along_x(None, [0.0]);
    assert!(draw(&mut host, 1, R32Uint, drawable).unwrap_err().contains("blends"));
    assert!(draw(&mut host, 4, Rgba8Unorm, drawable).unwrap_err().contains("sample count"));
    assert!(
        draw(&mut host, 1, Rgba8Unorm, Usages::COPY_DST).unwrap_err().contains("RENDER_ATTACHMENT")
    );
    draw(&mut host, 1, Rgba8Unorm, drawable).unwrap();
    GPU.wait().unwrap();
}
