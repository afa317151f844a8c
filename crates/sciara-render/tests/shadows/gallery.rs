//! Scenes that other engines get wrong, each with seeded numbers, under a sun, a spot and a point light.
//!
//! The point light is about as far off as the camera, and the spot twice as far. Much further ones have
//! texels that are wider than pixels.

use glam::{Affine3A, DVec3, Vec3};
use sciara_render::Shot;
use sciara_scene::{AlphaMode, Cone, Lamp, Lens, Material, Mesh, Scene, Shapes, Sun};

use crate::rig::*;

struct Exhibit {
    name: &'static str,
    meshes: Vec<Mesh>,
    eye: [f64; 3],
    target: [f64; 3],
    lens: Lens,
    /// From the target: the light's elevation and azimuth in degrees, and a lamp's distance.
    light: [f64; 3],
}

/// `about` varies a number by up to a tenth.
fn exhibits(about: &mut impl FnMut(f32) -> f32) -> Vec<Exhibit> {
    let shapes = Shapes::default;
    let plain = |name, meshes: Vec<Mesh>| Exhibit {
        name,
        meshes,
        eye: [0.0, 4.0, 8.0],
        target: [0.0; 3],
        lens: Lens::default(),
        light: [45.0, -120.0, 9.0],
    };
    let on_ground = |name, mesh| plain(name, vec![ground(60.0), mesh]);

    let mut down = shapes().sheet([0.3, -1.0], [about(2.0), 1.0], about(1.2)).finish();
    down.indices.reverse();
    let up = shapes().sheet([about(-2.0), -1.0], [-0.3, 1.0], about(1.0)).finish();
    let backdrop = [[-4.0, -1.0, 0.0], [-4.0, 4.0, 0.0], [4.0, 4.0, 0.0], [4.0, -1.0, 0.0]];
    let shear = Affine3A::from_translation(1.5 * Vec3::Y)
        * Affine3A::from_rotation_z(about(0.3))
        * Affine3A::from_scale(Vec3::new(about(-4.0), 0.2, 2.0))
        * Affine3A::from_rotation_x(about(0.4));
    let mut card =
        Shapes::new(Material { alpha: AlphaMode::Mask(about(0.5)), ..Material::default() });
    let mut card = card.sheet([-3.0, -3.0], [about(1.0), 1.0], about(1.5)).finish();
    card.colors[0][3] = 0.0;
    let (mut fence, pitch) = (shapes(), about(0.8));
    for x in (-4..4).map(|slat| pitch * slat as f32) {
        fence.block([x, 0.0, 0.0], [x + pitch / 2.0, 1.5, 0.02]);
    }
    let stray = shapes().polygon(&[[5e4, 0.0, 0.0], [5e4, 1.0, 0.0], [5e4, 0.0, 1.0]]).finish();
    let brick = block([-0.5, 0.0, -0.5], [about(0.5), about(1.0), about(0.5)]);
    let ledge = block([-4.0, 0.9, -3.0], [about(-0.2), 1.0, 3.0]);
    vec![
        Exhibit {
            light: [20.0, -90.0, 7.0],
            ..on_ground(
                "a post under a low light",
                block([-2.3, 0.0, -0.4], [-2.0, about(1.0), 0.4]),
            )
        },
        plain("sheets that face up and down", vec![ground(60.0), up, down]),
        Exhibit {
            eye: [1.0, 2.0, 6.0],
            target: [0.0, 1.5, 0.0],
            light: [30.0, 50.0, 9.0],
            ..plain(
                "the back of a sheet",
                vec![
                    shapes().polygon(&backdrop).finish(),
                    block([0.5, 2.0, 1.0], [about(1.5), 3.0, 1.2]),
                ],
            )
        },
        on_ground(
            "a mirrored, sheared block",
            shapes().frame(shear).block([-0.5; 3], [0.5; 3]).finish(),
        ),
        Exhibit { eye: [0.0, 1.2, 6.0], ..on_ground("a cutout", card) },
        Exhibit {
            light: [90.0, 0.0, 9.0],
            ..on_ground(
                "a light straight overhead",
                shapes().sheet([-1.0; 2], [about(1.0), 1.0], 1.5).finish(),
            )
        },
        plain("a vast ground and a stray triangle", vec![ground(1e4), brick.clone(), stray]),
        Exhibit {
            eye: [0.0, 400.0, 800.0],
            lens: Lens::Orthographic { half_height: about(3.0).into() },
            ..on_ground("an orthographic camera", brick.clone())
        },
        Exhibit {
            eye: [0.0, 50.0, 100.0],
            lens: Lens::Perspective { fov_radians: f64::from(about(3.0)).to_radians() },
            ..on_ground("a long lens", brick)
        },
        Exhibit {
            light: [20.0, 0.0, 14.0],
            ..on_ground(
                "a tower behind the camera",
                block([-0.4, 0.0, 8.5], [about(0.4), 4.0, 9.0]),
            )
        },
        Exhibit {
            eye: [8.0, 4.0, 1.0],
            light: [50.0, 175.0, 9.0],
            ..on_ground(
                "a beam of 640 m",
                shapes().sheet([-0.4, -320.0], [about(0.4), 320.0], 2.0).finish(),
            )
        },
        Exhibit {
            eye: [1.0, 2.0, 8.0],
            light: [40.0, -90.0, 9.0],
            ..on_ground(
                "a long wall along the view",
                block([-2.2, 0.0, -300.0], [-2.0, about(2.0), 9.0]),
            )
        },
        Exhibit { light: [40.0, -160.0, 7.0], ..on_ground("a fence", fence.finish()) },
        Exhibit {
            eye: [0.0, 2.5, 9.0],
            target: [0.0, 0.5, 0.0],
            light: [14.0, -100.0, 7.0],
            ..on_ground("the corners of a grazed ledge", ledge)
        },
    ]
}

#[test]
fn every_scene_matches_under_every_kind_of_light() {
    let mut random = fastrand::Rng::with_seed(*SEED);
    let mut about = |number: f32| number * (0.9 + 0.2 * random.f32());
    let exhibits = exhibits(&mut about);
    // One renderer serves them all, since its shaders take longer to compile than a frame to draw.
    let all = Rig::new(exhibits.iter().flat_map(|it| it.meshes.clone()));
    let (mut renderer, mut instances) = (all.renderer(), &all.shot.instances[..]);
    for Exhibit { name, meshes, eye, target, lens, light: [up, round, distance] } in exhibits {
        let instances = instances.split_off(..meshes.len()).unwrap().to_vec();
        let rig = Rig::of(Scene { instances, ..all.scene.clone() }).lens(lens).seen(eye, target);
        let sun = Sun::at_degrees(up, round + f64::from(about(20.0)) - 20.0);
        let position = DVec3::from(target) + distance * sun.towards;
        let point =
            Lamp { range: 4.0 * distance, radius: about(0.02).into(), ..Lamp::at(position) };
        let cone = Cone { direction: -sun.towards, inner_radians: 0.0, outer_radians: 0.4 };
        let (position, range) = (position + distance * sun.towards, 8.0 * distance);
        let lit_by = |lamp| Shot {
            suns: vec![],
            lamps: vec![lamp],
            shown_lamp: Some(0),
            ..rig.shot.clone()
        };
        for (kind, shot) in [
            ("a sun", Shot { suns: vec![sun], ..rig.shot.clone() }),
            ("a spot", lit_by(Lamp { position, range, cone: Some(cone), ..point })),
            ("a point light", lit_by(point)),
        ] {
            let visibility = renderer.visibility(&shot).unwrap();
            let rig = Rig { shot, ..rig.clone() };
            rig.assert_matches(&visibility, format_args!("{name}, under {kind}"));
        }
    }
}
