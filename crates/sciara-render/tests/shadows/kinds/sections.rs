//! Section planes.

use glam::DVec3;
use sciara::SectionPlane;

use super::*;
use crate::host::Host;
use crate::refusals::assert_names;

/// Walls with no thickness, so that no cut needs a cap.
fn walls(height: f32) -> Shapes {
    let mut walls = Shapes::default();
    let corners = [[-2.0, -2.0], [2.0, -2.0], [2.0, 2.0], [-2.0, 2.0], [-2.0, -2.0]];
    for &[[x0, z0], [x1, z1]] in corners.array_windows() {
        walls.polygon(&[[x0, 0.0, z0], [x1, 0.0, z1], [x1, height, z1], [x0, height, z0]]);
    }
    walls
}

#[test]
fn a_room_cut_by_a_moving_plane_is_as_really_cut_geometry() {
    let heights = [1.2, 0.6, 2.0];
    let mut double = Double::new(heights.map(|height| walls(height).finish()));
    double.rig = double.rig.clone().seen([3.0, 8.0, 5.0], [0.0; 3]);
    let room = double.stand_in(&data(&walls(3.0).sheet([-2.0; 2], [2.0; 2], 3.0).finish()));
    let cut = |double: &mut Double, at: usize| {
        let plane = SectionPlane::new([5.0, heights[at].into(), 5.0], [0.0, 2.0, 0.0]);
        double.renderer.shadows.set_section_planes(&[plane]).unwrap();
    };
    for at in 0..3 {
        cut(&mut double, at);
        double.assert_matches(at);
    }
    assert_eq!(double.redrawn(), 0);
    double.at_night([-4.0, 5.0, -4.0]);
    let sectioned = [0, 1].map(|at| {
        cut(&mut double, at);
        double.visibility(at)
    });
    let Double { renderer, .. } = &mut double;
    renderer.shadows.remove_caster(room).and(renderer.shadows.set_section_planes(&[])).unwrap();
    renderer.shadows.set_mask(renderer.caster(1).unwrap(), 1).unwrap();
    for (at, sectioned) in sectioned.iter().enumerate() {
        assert_same(sectioned, &double.visibility(at), at);
    }
}

#[test]
fn planes_cut_together_only_the_casters_of_their_mask_and_redraw_only_what_they_cross() {
    let mut host = Host::new();
    let at = |x: f64, way: f64| SectionPlane::new([x, 6.4e6, 0.0], (DVec3::X * way).into());
    let xs = [-1.5, 0.0, 1.5];
    for (planes, expected) in [
        (vec![at(1.0, 1.0), at(-1.0, -1.0)], [1.0, 0.0, 1.0]),
        (vec![at(-9.0, 1.0)], [1.0; 3]),
        (vec![SectionPlane { caster_mask: 2, ..at(-9.0, 1.0) }, at(1.0, 1.0)], [0.0, 0.0, 1.0]),
        (vec![at(5.0, 1.0)], [0.0; 3]),
    ] {
        host.shadows.set_mask(host.slab, 1).unwrap();
        host.shadows.set_section_planes(&planes).unwrap();
        assert_eq!(host.along_x(None, xs), expected, "{planes:?}");
    }
    assert_names(host.shadows.set_section_planes(&[at(0.0, 0.0)]), "the normal of section plane 0");
    assert_names(
        host.shadows.set_section_planes(&[at(f64::NAN, 1.0)]),
        "the point of section plane 0",
    );
    assert_names(host.shadows.set_section_planes(&[at(0.0, 1.0); 9]), "limit of 8");
    host.shadows.set_section_planes(&[at(6.0, 1.0)]).unwrap();
    assert_eq!(host.along_x(None, xs), [0.0; 3]);
    assert_eq!(host.shadows.stats(host.view).unwrap().unwrap().texels, 0);
}
