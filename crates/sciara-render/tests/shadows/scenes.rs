//! Whole scenes, still and animated, against the targets in `docs/accuracy.md`.

use std::path::Path;

use glam::{Affine3A, DMat4, Vec3};
use sciara_scene::{Influence, Lens, Light, Morph, Pose, Scene, Sun, builtin, gltf};
use sciara_truth::Tracer;

use crate::rig::*;

/// On a first frame at 1080p, under each of the suns.
#[track_caller]
fn assert_error_within(rig: Rig, suns: &[(Sun, f64)], case: &str) {
    let mut rig = rig.sized([1920, 1080]);
    let mut renderer = rig.renderer();
    let tracer = Tracer::new(&rig.scene);
    for &(sun, most) in suns {
        rig.shot.suns = vec![sun];
        let score = rig.sampled_score(&tracer, &rig.fresh_with(&mut renderer), 23, 64);
        let case = format!("{case}, {sun:?}: {score:?}");
        assert!(score.in_shadow > 0.02 && score.error() <= most, "{case}");
        assert!(sun.diameter_radians == 0.0 || score.badly_wrong <= 0.01, "{case}");
    }
}

fn from_own_camera(scene: Scene) -> Rig {
    let framing = scene.framing(Lens::default(), 16.0 / 9.0);
    let mut rig = Rig::of(scene);
    rig.shot.camera = rig.scene.cameras.first().copied().unwrap_or(framing);
    rig
}

#[test]
fn the_city_is_close_to_ray_traced() {
    let city = from_own_camera(builtin::city(3));
    let [Light::Sun(high)] = city.scene.lights[..] else { panic!("the city has one sun") };
    let soft = [(high, 0.01), (Sun::at_degrees(15.0, 7.0), 0.014)];
    let hard = soft.map(|(sun, most)| (Sun { diameter_radians: 0.0, ..sun }, most));
    assert_error_within(city, &[soft, hard].concat(), "city");
}

#[test]
fn a_walking_crowd_is_close_to_ray_traced_on_every_frame() {
    // The people alone, on a plain ground.
    let mut scene = builtin::crowd(100);
    let first = scene.poses[0].instance;
    let nothing = scene.add_mesh(Default::default());
    scene.instances[..first].iter_mut().for_each(|instance| instance.mesh = nothing);
    scene.add(ground(400.0), DMat4::IDENTITY);
    let mut rig = Rig::of(scene).seen([0.0, 6.0, 52.0], [0.0, 0.0, 40.0]);
    let mut renderer = rig.renderer();
    for seconds in [0.0, 0.3, 0.3] {
        let now = rig.scene.clone().played_to(seconds);
        (rig.shot.instances, rig.shot.poses) = (now.instances, now.poses);
        let score = rig.truth().score(&renderer.visibility(&rig.shot).unwrap());
        assert!(score.in_shadow > 0.01 && score.error() < score.in_shadow / 10.0, "{score:?}");
    }
}

#[test]
fn more_posed_vertices_than_one_binding_holds_all_cast() {
    // Thirty cubes take 144 MB, though no triangle uses most of their vertices.
    let mut bendy = cube();
    bendy.positions.resize(200_000, [0.0; 3]);
    let lean = bendy.positions.iter().map(|at| [0.0, 0.0, at[1]]).collect();
    bendy.morphs = vec![Morph { positions: lean, normals: Vec::new() }];
    let mut rig = Rig::new([ground(40.0), bendy]);
    let place = |at: u32| moved(f64::from(at % 6) * 2.0 - 5.0, 0.0, f64::from(at / 6) * 3.0 - 10.0);
    let cubes = (0..30).map(|at| sciara_scene::Instance { mesh: 1, world_from_mesh: place(at) });
    rig.shot.instances.splice(1.., cubes);
    rig.shot.poses = (1..=30)
        .map(|instance| Pose { instance, joints: Vec::new(), weights: vec![1.0] })
        .collect();
    rig.assert_matches(&rig.renderer().visibility(&rig.shot).unwrap(), "leaning cubes");
}

#[test]
fn poses_may_change_come_and_go() {
    let mut bendy = cube();
    let top = |position: &[f32; 3]| position[1];
    let lean = bendy.positions.iter().map(|at| [top(at), 0.0, 0.0]).collect();
    bendy.morphs = vec![Morph::default(), Morph { positions: lean, normals: Vec::new() }];
    // The top follows joint 1 through the first set, and the bottom joint 0 through the second.
    let set = |joint: u16| {
        let weight = |at| f32::from(top(at) == f32::from(joint));
        let influence = |at| Influence { joints: [joint; 4], weights: [0.0, weight(at), 0.0, 0.0] };
        bendy.positions.iter().map(influence).collect()
    };
    bendy.skin = vec![set(1), set(0)];
    let mut rig = Rig::new([ground(40.0), bendy]);
    rig.shot
        .instances
        .push(sciara_scene::Instance { mesh: 1, world_from_mesh: moved(-3.0, 0.0, 0.0) });

    let stretched = vec![Affine3A::IDENTITY, Affine3A::from_scale(Vec3::new(1.0, 2.0, 1.0))];
    let pose = |instance, joints: &[Affine3A], lean| Pose {
        instance,
        joints: joints.into(),
        weights: vec![1.0, lean],
    };
    let mut renderer = rig.renderer();
    for poses in [
        vec![pose(1, &[], 1.0)],
        vec![pose(1, &stretched, -1.0), pose(2, &[], 0.5)],
        vec![pose(1, &stretched, -1.0), pose(2, &stretched, 0.0)],
        vec![pose(2, &stretched, 0.0)],
        vec![],
    ] {
        rig.shot.poses = poses;
        rig.assert_matches(&renderer.visibility(&rig.shot).unwrap(), &rig.shot.poses);
    }
}

#[test]
#[ignore = "needs SCIARA_ASSETS, a folder of outside models; `make test` runs it when that is set"]
fn outside_models_are_close_to_ray_traced() {
    let assets = std::env::var_os("SCIARA_ASSETS").expect("SCIARA_ASSETS is not set");
    for name in [
        "zdm2/zdm2.glb",
        "dutch-ship/dutch_ship_medium_1k.gltf",
        "house/house.glb",
        "toy-car/ToyCar.gltf",
        "terrain/terrain.glb",
        "spheres/MetalRoughSpheresNoTextures.glb",
        "bridge-garden/bridge-garden.glb",
        "littlest-tokyo/LittlestTokyo-transformed.glb",
        "robot-expressive/RobotExpressive.glb",
    ] {
        let scene = gltf::load(&Path::new(&assets).join("scenes").join(name)).unwrap().scene;
        // The spheres stand in a grid, and shade each other only from above.
        let elevation = if name.starts_with("spheres") { 80.0 } else { 20.0 };
        let suns = [(Sun::at_degrees(elevation, -70.0), 0.01)];
        assert_error_within(from_own_camera(scene.played_to(1.3)), &suns, name);
    }
}
