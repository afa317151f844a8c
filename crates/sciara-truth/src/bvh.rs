//! An f64 front for `obvhs`, which works in f32 and has a fixed epsilon.

use std::time::Duration;

use glam::DVec3;
use obvhs::aabb::Aabb;
use obvhs::cwbvh::CwBvh;
use obvhs::cwbvh::builder::build_cwbvh;
use obvhs::ray::RayHit;
use sciara_scene::Bounds;

/// Every tree is scaled to this radius, which makes the epsilon negligible at any scene scale.
const RADIUS: f64 = 1e4;
/// Grows each box past the rounding of a ray to f32.
const PADDING: f64 = RADIUS * 1e-6;

/// Testing this many things one by one is quicker than starting a traversal.
const FEW: usize = 4;

/// The points `origin + t × direction` for t above 0.
#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: DVec3,
    pub direction: DVec3,
}

/// What a traversal is after.
#[derive(Clone, Copy, PartialEq)]
pub enum Search {
    Nearest,
    Any,
}

pub struct Bvh {
    tree: CwBvh,
    count: usize,
    centre: DVec3,
    scale: f64,
}

impl Bvh {
    /// `None` where there is nothing to hit.
    pub fn new(boxes: &[Bounds]) -> Option<Self> {
        let all = boxes.iter().copied().reduce(Bounds::union).filter(|all| all.radius() > 0.0)?;
        let (centre, scale) = (all.centre(), RADIUS / all.radius());
        let corner = |at: DVec3, padding: f64| ((at - centre) * scale + padding).as_vec3a();
        let scaled = |one: &Bounds| Aabb::new(corner(one.min, -PADDING), corner(one.max, PADDING));
        let boxes: Vec<_> = boxes.iter().map(scaled).collect();
        let tree =
            build_cwbvh(&boxes, obvhs::BvhBuildParams::medium_build(), &mut Duration::default());
        Some(Self { tree, count: boxes.len(), centre, scale })
    }

    /// The t of a hit before `limit`. `test` gets each candidate's index and the current limit.
    pub fn cast(
        &self,
        ray: Ray,
        mut limit: f64,
        search: Search,
        mut test: impl FnMut(usize, f64) -> Option<f64>,
    ) -> Option<f64> {
        let mut found = None;
        if self.count <= FEW {
            for index in 0..self.count {
                found = test(index, found.unwrap_or(limit)).or(found);
                if found.is_some() && search == Search::Any {
                    break;
                }
            }
            return found;
        }
        let origin = (ray.origin - self.centre) * self.scale;
        let misses_sphere = origin.cross(ray.direction).length_squared()
            > (1.1 * RADIUS).powi(2) * ray.direction.length_squared();
        if misses_sphere {
            return None;
        }
        let (direction, length) = ray.direction.normalize_and_length();
        // A distant origin would lose its precision, so the ray starts beside the tree.
        let skipped = (-origin.dot(direction) - 1.1 * RADIUS).max(0.0);
        let scaled = |t: f64| (t * length * self.scale - skipped + PADDING) as f32;
        let start = (origin + direction * skipped).as_vec3a();
        let coarse = obvhs::ray::Ray::new(start, direction.as_vec3a(), 0.0, scaled(limit));

        let visit = |_: &obvhs::ray::Ray, leaf: usize| {
            let Some(t) = test(self.tree.primitive_indices[leaf] as usize, limit) else {
                return f32::INFINITY;
            };
            (limit, found) = (t, Some(t));
            if search == Search::Any { 0.0 } else { scaled(t) }
        };
        match search {
            Search::Nearest => self.tree.ray_traverse(coarse, &mut RayHit::none(), visit),
            Search::Any => self.tree.ray_traverse_miss(coarse, visit),
        };
        found
    }
}
