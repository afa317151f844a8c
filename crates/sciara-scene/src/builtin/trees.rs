//! Broadleaf trees: a branching trunk and cards of alpha-cutout leaves.

use fastrand::Rng;
use glam::{DMat4, DVec3, Vec2, Vec3};
use image::{Rgba, RgbaImage};

use super::kit::{Model, pick, pose};
use crate::{AlphaMode, Material, Scene, Shapes, Texture, Wrap};

const GREENS: [[u32; 3]; 4] = [
    [0x6f9a3c, 0x86ad45, 0x5a8634],
    [0x8fb045, 0xa6bd4e, 0x74a03e],
    [0x5c8c42, 0x72a04a, 0x4d7a3a],
    [0xd9a23a, 0xc9822f, 0xb8b043],
];

/// At each level of detail, how many of a twig's seven cards are kept, and how much they grow to
/// make up for the rest.
const CARDS: [(u32, f32); 3] = [(7, 1.0), (3, 1.4), (1, 2.1)];

/// A few trees about 8 m tall, to plant many times.
pub struct Trees {
    models: Vec<Model>,
    foliage: Material,
    /// What they grew from.
    seed: Rng,
}

impl Trees {
    pub fn new(scene: &mut Scene, random: &mut Rng) -> Self {
        let texture = Texture { image: scene.images.len(), wrap: [Wrap::Clamp; 2] };
        scene.images.push(sprig());
        let foliage = Material {
            base_color_texture: Some(texture),
            alpha: AlphaMode::Mask(0.5),
            roughness: 0.7,
            ..Material::default()
        };
        Self::grow(scene, random, foliage, 0)
    }

    /// The same trees at detail level 1 or 2.
    pub fn coarser(&self, scene: &mut Scene, detail: u32) -> Self {
        Self::grow(scene, &mut self.seed.clone(), self.foliage.clone(), detail)
    }

    pub fn meshes(&self) -> impl Iterator<Item = usize> {
        self.models.iter().flat_map(Model::meshes)
    }

    fn grow(scene: &mut Scene, random: &mut Rng, foliage: Material, detail: u32) -> Self {
        let seed = random.clone();
        let grow = |greens| {
            let leaves = Shapes::new(foliage.clone());
            let mut tree = Tree { wood: Shapes::default(), leaves, greens, detail };
            tree.wood.color(0x6a5543);
            tree.branch(random, Vec3::NEG_Y * 0.3, Vec3::Y * 3.2, 0.17, 3);
            Model::new(scene, [tree.wood.finish(), tree.leaves.finish()])
        };
        Self { models: GREENS.into_iter().map(grow).collect(), foliage, seed }
    }

    /// Plants any one, turned at random, at about `size` times its own.
    pub fn plant(&self, scene: &mut Scene, random: &mut Rng, at: DMat4, size: f64) {
        let scale = DMat4::from_scale(DVec3::splat(size * (0.85 + 0.3 * random.f64())));
        let turn = pose([0.0; 3], 360.0 * random.f64());
        pick(random, &self.models).place(scene, at * turn * scale);
    }
}

struct Tree {
    wood: Shapes,
    leaves: Shapes,
    greens: [u32; 3],
    detail: u32,
}

impl Tree {
    fn branch(&mut self, random: &mut Rng, from: Vec3, along: Vec3, radius: f32, forks: u32) {
        let tip = from + along;
        if let Some(girth) = forks.checked_sub(self.detail) {
            self.wood.rod([from, tip], [radius, radius * 0.7], 4 + 2 * girth);
        }
        if forks <= 1 {
            let (kept, size) = CARDS[self.detail as usize];
            for index in 0..CARDS[0].0 {
                let stem = from + along * (0.4 + 0.6 * random.f32());
                let out = (along.normalize() * 0.4 + direction(random)).normalize() * 0.95;
                let side = out.cross(direction(random)).normalize() * 0.47;
                let (stem, out, side) = (stem - out * (size - 1.0) / 2.0, out * size, side * size);
                let card = [stem - side, stem + side, stem + side + out, stem - side + out];
                self.leaves.color(*pick(random, &self.greens));
                if index < kept {
                    self.leaves.polygon(&card);
                }
            }
        }
        if forks > 0 {
            let (across, over) = along.normalize().any_orthonormal_pair();
            let start = random.f32();
            for fork in 0..4 {
                let (sin, cos) = ((start + fork as f32 / 3.0) * std::f32::consts::TAU).sin_cos();
                let spread = if fork == 3 { 0.15 } else { 0.7 + 0.4 * random.f32() };
                let heading = along.normalize() + (across * cos + over * sin) * spread;
                let length = along.length() * (0.52 + 0.18 * random.f32());
                self.branch(random, tip, heading.normalize() * length, radius * 0.52, forks - 1);
            }
        }
    }
}

fn direction(random: &mut Rng) -> Vec3 {
    (Vec3::new(random.f32(), random.f32(), random.f32()) - 0.5).normalize()
}

/// A twig with pointed leaves on both sides, in greys for the vertex colour to tint.
fn sprig() -> RgbaImage {
    const SIZE: u32 = 256;
    RgbaImage::from_fn(SIZE, SIZE, |x, y| {
        let at =
            Vec2::new((x as f32 + 0.5) / SIZE as f32 - 0.5, 1.0 - (y as f32 + 0.5) / SIZE as f32);
        let twig = if at.y < 0.7 { 0.007 - at.x.abs() } else { -1.0 };
        let (inside, shade) = (0..9)
            .map(|leaf| {
                let side = if leaf == 8 { 0.0 } else { (leaf % 2 * 2 - 1) as f32 };
                let axis = Vec2::from_angle(side * (1.25 - 0.07 * leaf as f32)).rotate(Vec2::Y);
                let from_stalk = at - Vec2::new(0.0, 0.04 + 0.072 * leaf as f32);
                let along = from_stalk.dot(axis) / if leaf == 8 { 0.36 } else { 0.44 };
                let off_rib = from_stalk.perp_dot(axis).abs();
                (
                    0.26 * along * (1.0 - along) - off_rib,
                    0.8 + 0.2 * along - 0.03 * (leaf % 3) as f32,
                )
            })
            .fold((twig, 0.5), |best, leaf| if leaf.0 > best.0 { leaf } else { best });
        let grey = (shade.clamp(0.5, 1.0) * 255.0) as u8;
        Rgba([grey, grey, grey, ((inside * SIZE as f32 / 2.0 + 0.5) * 255.0) as u8])
    })
}
