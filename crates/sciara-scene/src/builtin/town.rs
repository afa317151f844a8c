//! A town assembled from artists' glTF kits, which are read from a folder.

use std::path::Path;

use fastrand::Rng;
use glam::{DMat4, DVec3};

use super::kit::{Model, pick, pose};
use crate::{Camera, Lens, Light, Scene, Sun, gltf};

/// The side of one of the city kit's tiles, in metres.
const TILE: f64 = 12.0;
/// The heights of the tiles' tarmac, and of their pavements and lawns.
const ROAD: f64 = 0.025 * TILE;
const PAVEMENT: f64 = 0.05 * TILE;
/// Tiles from one street to the next.
const PITCH: i32 = 5;
/// Blocks from the origin to the edge of town.
const REACH: i32 = 4;

/// A town 480 m across, seen from the street. `folder` holds the kits `kenney-city`,
/// `kenney-racing`, `kenney-nature`, `kaykit-halloween` and `quaternius-village`.
pub fn town(folder: &Path) -> Result<Scene, gltf::Error> {
    let mut scene = Scene::default();
    let kit = Kit::load(&mut scene, folder)?;
    let random = &mut Rng::with_seed(5);
    let tiles = -REACH * PITCH..REACH * PITCH;
    for (x, z) in tiles.clone().flat_map(|x| tiles.clone().map(move |z| (x, z))) {
        kit.tile(&mut scene, random, x, z);
    }
    let (eye, target) = (DVec3::new(0.6, 2.6, 52.0), DVec3::new(2.0, 2.0, 0.0));
    let lens = Lens::Perspective { fov_radians: 55f64.to_radians() };
    scene.cameras.push(Camera::looking_at(eye, target, lens, scene.bounds()));
    scene.lights.push(Light::Sun(Sun::at_degrees(21.0, 58.0)));
    Ok(scene)
}

/// Each list holds models that can stand in for one another.
struct Kit {
    crossing: Vec<Model>,
    roads: Vec<Model>,
    buildings: Vec<Model>,
    yards: Vec<Model>,
    lawn: Vec<Model>,
    vehicles: Vec<Model>,
    trees: Vec<Model>,
    plants: Vec<Model>,
    railings: Vec<Model>,
    lantern: Vec<Model>,
    bare_trees: Vec<Model>,
    fence: Vec<Model>,
    stalls: Vec<Model>,
    mill: Vec<Model>,
}

impl Kit {
    fn load(scene: &mut Scene, folder: &Path) -> Result<Self, gltf::Error> {
        // A kit's folder, its files' extension, and its unit in metres.
        let city = ("kenney-city", "glb", TILE);
        let racing = ("kenney-racing", "glb", 1.3);
        let nature = ("kenney-nature", "glb", 4.0);
        let halloween = ("kaykit-halloween", "gltf", 1.0);
        let village = ("quaternius-village", "glb", 3.0);
        let mut load = |(kit, extension, metres): (&str, &str, f64), names: &str| {
            let model = |name| {
                let file = gltf::load(&folder.join(kit).join(format!("{name}.{extension}")))?;
                Ok(Model::import(scene, file.scene, metres))
            };
            names.split(' ').map(model).collect::<Result<Vec<_>, gltf::Error>>()
        };
        Ok(Self {
            crossing: load(city, "road-intersection")?,
            roads: load(city, "road-straight road-straight-lightposts")?,
            buildings: load(
                city,
                "building-small-a building-small-b building-small-c building-small-d \
                 building-garage",
            )?,
            yards: load(city, "grass-trees grass-trees-tall pavement-fountain")?,
            lawn: load(city, "grass")?,
            vehicles: load(racing, "vehicle-truck-red vehicle-motorcycle")?,
            trees: load(
                nature,
                "tree_default_fall tree_detailed_fall tree_oak_fall tree_pineRoundA \
                 tree_small_fall",
            )?,
            plants: load(nature, "grass plant_bushLarge flower_redA flower_purpleA")?,
            railings: load(halloween, "fence fence_broken")?,
            lantern: load(halloween, "post_lantern")?,
            bare_trees: load(halloween, "tree_dead_large tree_dead_medium")?,
            fence: load(village, "fence")?,
            stalls: load(village, "market_stand_01 cart well")?,
            mill: load(village, "mill")?,
        })
    }

    fn tile(&self, scene: &mut Scene, random: &mut Rng, x: i32, z: i32) {
        let lot = |degrees, scene, random| {
            let centre = [f64::from(x) * TILE, 0.0, f64::from(z) * TILE];
            Lot { scene, random, world_from_lot: pose(centre, degrees) }
        };
        let within = [x, z].map(|at| at.rem_euclid(PITCH));
        let towards_street = match within {
            [0, 0] => return lot(0.0, scene, random).put(&self.crossing, [0.0; 3], 0.0),
            [0, _] => return self.street(lot(0.0, scene, random)),
            [_, 0] => return self.street(lot(90.0, scene, random)),
            [1, _] => Some(-90.0),
            [_, 1] => Some(180.0),
            [at, _] if at == PITCH - 1 => Some(90.0),
            [_, at] if at == PITCH - 1 => Some(0.0),
            _ => None,
        };
        let mut lot = lot(towards_street.unwrap_or(0.0), scene, random);
        let is_green = (x.div_euclid(PITCH) + 2 * z.div_euclid(PITCH)).rem_euclid(4) == 0;
        match towards_street {
            Some(_) if is_green && lot.one_in(2) => self.garden(lot),
            Some(_) if is_green => self.market(lot),
            Some(_) => lot.put(&self.buildings, [0.0; 3], 0.0),
            None if is_green && within == [2, 2] => {
                lot.put(&self.lawn, [0.0; 3], 0.0);
                lot.put(&self.mill, [0.0, PAVEMENT, 0.0], 0.0);
            }
            None => lot.put(&self.yards, [0.0; 3], 0.0),
        }
    }

    /// A length of road along Z, and what stands either side.
    fn street(&self, mut lot: Lot) {
        lot.put(&self.roads, [0.0; 3], 0.0);
        for (side, degrees) in [(1.0, 180.0), (-1.0, 0.0)] {
            if lot.one_in(3) {
                lot.put(&self.vehicles, [3.2 * side, ROAD, 2.0 * side], degrees);
            }
            let trees = if lot.one_in(2) { &self.trees } else { &self.bare_trees };
            lot.put(trees, [5.3 * side, PAVEMENT, 4.0 * side], degrees);
            lot.put(&self.lantern, [5.2 * side, PAVEMENT, -4.0 * side], degrees + 90.0);
        }
    }

    /// Trees and flowers behind iron railings. The street is at +Z.
    fn garden(&self, mut lot: Lot) {
        lot.put(&self.lawn, [0.0; 3], 0.0);
        for x in [-4.0, 0.0, 4.0] {
            lot.put(&self.railings, [x, PAVEMENT, 5.7], 0.0);
        }
        lot.scatter(&self.trees, 2);
        lot.scatter(&self.bare_trees, 2);
        lot.scatter(&self.plants, 10);
    }

    /// Stalls behind a wooden fence. The street is at +Z.
    fn market(&self, mut lot: Lot) {
        lot.put(&self.lawn, [0.0; 3], 0.0);
        for panel in -2..=2 {
            lot.put(&self.fence, [2.4 * f64::from(panel), PAVEMENT, 5.7], 0.0);
        }
        for x in [-4.0, 0.0, 4.0] {
            lot.put(&self.stalls, [x, PAVEMENT, 2.5], -90.0);
        }
        lot.scatter(&self.plants, 6);
    }
}

/// One tile, being furnished.
struct Lot<'a> {
    scene: &'a mut Scene,
    random: &'a mut Rng,
    world_from_lot: DMat4,
}

impl Lot<'_> {
    fn put(&mut self, choices: &[Model], position: [f64; 3], degrees: f64) {
        pick(self.random, choices).place(self.scene, self.world_from_lot * pose(position, degrees));
    }

    fn scatter(&mut self, choices: &[Model], count: u32) {
        for _ in 0..count {
            let [x, z, turn] = [(); 3].map(|()| self.random.f64() - 0.5);
            self.put(choices, [0.8 * TILE * x, PAVEMENT, 0.8 * TILE * z], 360.0 * turn);
        }
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.random.u32(..odds) == 0
    }
}
