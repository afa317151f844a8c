//! A grid of streets: blocks of houses, towers and parks.

use fastrand::Rng;
use glam::{DMat4, DVec3};

use super::buildings::{HOUSE_WIDTH, house, tower};
use super::kit::{Model, Parts, pick, pose};
use super::street;
use super::trees::Trees;
use crate::{Camera, Lens, Light, Scene, Shapes, Sun};

/// From one street's centre line to the next, in metres.
pub const PITCH: f32 = 66.0;
/// From a block's centre to its kerbs, and to its house fronts.
pub const KERB: f32 = 27.5;
pub const FRONT: f32 = 22.5;
pub const PAVEMENT: f64 = 0.14;
pub const TARMAC: u32 = 0x737478;
pub const FLAGSTONE: u32 = 0xbdb6a8;
const PAINTS: [u32; 6] = [0xb8322a, 0xe9e6df, 0x2b5b94, 0xe2b336, 0x3b4048, 0x4f8a72];

/// A city that reaches `reach` blocks from the origin each way, seen from the street.
pub fn city(reach: u32) -> Scene {
    let mut scene = Scene::default();
    let kit = Kit::new(&mut scene);
    let reach = reach as i32;
    for (x, z) in (-reach..reach).flat_map(|x| (-reach..reach).map(move |z| (x, z))) {
        kit.block(&mut scene, x, z);
    }
    let (eye, target) = (DVec3::new(1.2, 1.7, 56.0), DVec3::new(-2.0, 3.4, 0.0));
    let lens = Lens::Perspective { fov_radians: 55f64.to_radians() };
    scene.cameras.push(Camera::looking_at(eye, target, lens, scene.bounds()));
    scene.lights.push(Light::Sun(Sun::at_degrees(35.0, 38.0)));
    scene
}

pub struct Kit {
    pub ground: Model,
    lawn: Model,
    pub houses: Vec<Model>,
    pub towers: Vec<Model>,
    pub cars: Vec<Model>,
    pub trees: Trees,
    pub fence: Model,
    pole: Model,
    pub lamp_post: Model,
    pub bench: Model,
    /// In place of the ground, for a row of blocks that is water.
    pub basin: Option<Model>,
}

impl Kit {
    pub fn new(scene: &mut Scene) -> Self {
        let random = &mut Rng::with_seed(7);
        let mut lawn = Parts::new();
        lawn.matte.color(0x7c9a4e).block([-FRONT, 0.0, -FRONT], [FRONT, 0.2, FRONT]);
        let mut ground = Parts::new();
        mark(pave(&mut ground.matte));
        Self {
            ground: ground.add_to(scene),
            lawn: lawn.add_to(scene),
            houses: (0..12).map(|style| house(random, style).add_to(scene)).collect(),
            towers: (0..4).map(|_| tower(random).add_to(scene)).collect(),
            cars: PAINTS.map(|paint| street::car(paint).add_to(scene)).into(),
            trees: Trees::new(scene, random),
            fence: street::fence().add_to(scene),
            pole: street::pole(PITCH / 2.0).add_to(scene),
            lamp_post: street::lamp_post().add_to(scene),
            bench: street::bench().add_to(scene),
            basin: None,
        }
    }

    /// A block depends only on where it is, so a larger city contains a smaller one.
    pub fn block(&self, scene: &mut Scene, x: i32, z: i32) {
        let random = &mut Rng::with_seed(u64::from(x as u32) << 32 | u64::from(z as u32));
        let [centre_x, centre_z] = [x, z].map(|at| (f64::from(at) + 0.5) * f64::from(PITCH));
        let centre = pose([centre_x, 0.0, centre_z], 0.0);
        let basin = self.basin.as_ref().filter(|_| z.rem_euclid(7) == 5);
        basin.unwrap_or(&self.ground).place(scene, centre);
        let park = basin.is_none() && x.rem_euclid(3) == 0 && z.rem_euclid(3) == 0;
        let is_open = park || basin.is_some();
        let offices = !is_open && z.rem_euclid(6) >= 3 && z != -1 && random.u32(..4) > 0;
        if park {
            self.lawn.place(scene, centre);
            for _ in 0..9 {
                let [x, z] = [0; 2].map(|_| 36.0 * random.f64() - 18.0);
                self.trees.plant(scene, random, centre * pose([x, 0.2, z], 0.0), 1.3);
            }
        } else if offices {
            pick(random, &self.towers).place(scene, centre);
        }
        for side in 0..4 {
            let facing = centre * pose([0.0, PAVEMENT, 0.0], 90.0 * f64::from(side));
            let at = |x: f32, z: f32| facing * pose([x.into(), 0.0, z.into()], 0.0);
            if is_open || offices {
                for panel in (0..15).filter(|&panel| panel != 7) {
                    self.fence.place(scene, at(3.0 * panel as f32 - FRONT, FRONT + 0.2));
                }
            } else {
                for lot in 0..4 {
                    let x = (lot as f32 + 0.5) * HOUSE_WIDTH - FRONT;
                    pick(random, &self.houses).place(scene, at(x, FRONT));
                }
            }
            self.furnish(scene, random, side, at);
        }
    }

    /// Lines one side's pavement and kerb. `at` places along the side and out from the centre.
    fn furnish(
        &self,
        scene: &mut Scene,
        random: &mut Rng,
        side: u8,
        at: impl Fn(f32, f32) -> DMat4,
    ) {
        for x in [-13.0, 5.0, 20.0] {
            self.trees.plant(scene, random, at(x, KERB - 1.2), 0.9);
        }
        for x in [-21.0, 11.0] {
            self.lamp_post.place(scene, at(x, KERB - 0.5));
        }
        self.bench.place(scene, at(-8.0, KERB - 1.8));
        if side >= 2 {
            for x in [-PITCH / 4.0, PITCH / 4.0] {
                self.pole.place(scene, at(x, KERB - 0.4));
            }
        }
        for x in [-19.0, -16.0, -4.0, -1.0, 13.0, 16.0] {
            self.fence.place(scene, at(x, KERB - 0.15));
        }
        for bay in 0..7 {
            if random.u32(..5) < 2 {
                let parked =
                    at(6.0 * bay as f32 - 18.0, KERB + 1.2) * pose([0.0, -PAVEMENT, 0.0], 180.0);
                pick(random, &self.cars).place(scene, parked);
            }
        }
    }
}

/// One block's pavement, and its half of the streets around it.
pub fn pave(matte: &mut Shapes) -> &mut Shapes {
    matte.color(TARMAC).sheet([-PITCH / 2.0; 2], [PITCH / 2.0; 2], 0.0);
    matte.color(FLAGSTONE).block([-KERB, -0.1, -KERB], [KERB, PAVEMENT as f32, KERB])
}

/// The lines and crossings that are painted on those streets.
pub fn mark(matte: &mut Shapes) -> &mut Shapes {
    let edge = PITCH / 2.0;
    for side in 0..4 {
        matte
            .frame(glam::Affine3A::from_rotation_y(side as f32 * 90f32.to_radians()))
            .color(0xe4e1d6);
        for x in (0..8).map(|dash| 5.5 * dash as f32 - 20.5) {
            matte.sheet([x, edge - 0.07], [x + 2.5, edge], 0.004);
        }
        for z in (0..5).map(|stripe| KERB + 0.55 + 1.05 * stripe as f32) {
            for x in [-KERB + 0.5, KERB - 3.5] {
                matte.sheet([x, z], [x + 3.0, z + 0.5], 0.004);
            }
        }
    }
    matte
}
