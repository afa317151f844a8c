//! What the built-in scenes promise.

use sciara_scene::{AlphaMode, Light, Scene, builtin};

fn city() -> Scene {
    builtin::named("city").unwrap()
}

#[test]
fn the_city_has_at_least_a_million_triangles() {
    assert!(city().triangle_count() >= 1_000_000);
}

#[test]
fn the_city_has_trees_with_cutout_leaves() {
    let city = city();
    let materials = city.instances.iter().map(|instance| &city.meshes[instance.mesh].material);
    let crowns: Vec<_> = materials.filter(|look| look.alpha == AlphaMode::Mask(0.5)).collect();
    assert!(crowns.len() >= 100, "{} crowns", crowns.len());
    let leaves = &city.images[crowns[0].base_color_texture.unwrap().image];
    let solid = leaves.pixels().filter(|texel| texel[3] >= 128).count();
    assert!((0.2..0.8).contains(&(solid as f64 / leaves.pixels().len() as f64)));
}

#[test]
fn the_city_is_seen_from_the_street_under_a_sun_at_35_degrees() {
    let city = city();
    let [Light::Sun(sun)] = city.lights[..] else { panic!("{:?}", city.lights) };
    assert!((sun.towards.y.asin().to_degrees() - 35.0).abs() < 1e-9);
    assert!((1.0..2.0).contains(&city.cameras[0].eye.y));
}

#[test]
fn every_scene_is_the_same_each_time() {
    for name in builtin::NAMES {
        let [first, second] = [(); 2].map(|()| format!("{:?}", builtin::named(name).unwrap()));
        // Not `assert_eq`, which would print both.
        assert!(first == second, "{name} differs");
    }
}

#[test]
fn every_mesh_is_well_formed() {
    for mesh in builtin::NAMES.into_iter().flat_map(|name| builtin::named(name).unwrap().meshes) {
        let vertices = mesh.positions.len();
        assert!(mesh.indices.iter().all(|&index| (index as usize) < vertices));
        assert!(mesh.positions.iter().chain(&mesh.normals).flatten().all(|x| x.is_finite()));
        assert_eq!([mesh.normals.len(), mesh.uvs.len(), mesh.colors.len()], [vertices; 3]);
    }
}

#[test]
fn two_karts_drive_out_and_back_while_the_sun_turns() {
    let start = sciara_scene::builtin::karts();
    let moved = |seconds| {
        let later = start.clone().played_to(seconds);
        let pairs = later.instances.iter().zip(&start.instances);
        let trips = pairs.map(|(now, was)| (now.world_from_mesh - was.world_from_mesh).w_axis.x);
        let mut trips: Vec<_> = trips.map(f64::round).filter(|&trip| trip != 0.0).collect();
        trips.dedup();
        (trips, later.lights != start.lights)
    };
    assert_eq!(moved(0.0), (vec![], false));
    assert_eq!(moved(4.0), (vec![26.0, -22.0], true));
    assert_eq!(moved(88.0), (vec![], true));
}

#[test]
fn a_crowd_has_people_of_about_3000_triangles_who_walk_within_their_boxes() {
    let start = builtin::open("crowd:20".as_ref()).unwrap().scene;
    let each = (start.triangle_count() - city().triangle_count()) / 20;
    assert!((2700..3300).contains(&each), "{each} triangles each");
    let later = start.clone().played_to(0.25);
    let boxes = later.instance_bounds();
    for (now, was) in later.poses.iter().zip(&start.poses) {
        let [placed, before] = [&later, &start].map(|scene| scene.instances[now.instance]);
        let walked = (placed.world_from_mesh - before.world_from_mesh).w_axis.length();
        assert!(now != was && (0.2..0.5).contains(&walked), "{walked} m");
        let bounds = boxes[now.instance].unwrap();
        assert!(bounds.radius() < 1.5);
        for position in later.meshes[placed.mesh].posed(now).positions {
            let at = placed.world_from_mesh.transform_point3(position.map(f64::from).into());
            assert_eq!(at, at.clamp(bounds.min, bounds.max));
        }
    }
}
