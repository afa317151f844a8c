//! Casts rays through a scene: a tree of instances over a tree for each mesh, in f64.

use std::borrow::Cow;

use glam::{DAffine3, DVec3, Vec3};
use rayon::prelude::*;
use sciara_scene::{Bounds, Light, Mesh, Pose, Scene};

use crate::bvh::{Bvh, Ray, Search};
use crate::emitter::Emitter;
use crate::material::Crossing;

/// Where a ray met the scene. Both normals are on the side that the ray came from.
#[derive(Clone, Copy, Debug)]
pub struct Surface {
    /// Just off the triangle, clear of the rounding of its f32 vertices.
    pub position: DVec3,
    /// The triangle's own normal.
    pub geometric_normal: DVec3,
    /// The interpolated vertex normal.
    pub shading_normal: DVec3,
}

/// A scene ready for rays. Every triangle blocks from both sides.
pub struct Tracer<'a> {
    scene: &'a Scene,
    /// The scene's meshes, then one for each of its poses.
    meshes: Vec<(Cow<'a, Mesh>, Option<Bvh>)>,
    instances: Vec<Target>,
    top: Option<Bvh>,
}

/// An instance that can be hit.
#[derive(Clone, Copy)]
struct Target {
    instance: usize,
    mesh: usize,
    mesh_from_world: DAffine3,
}

/// What the rays from a point to a light let through.
#[derive(Clone, Copy)]
pub(crate) struct Shade {
    pub mean: Vec3,
    /// The most that two of them differ in a channel.
    pub spread: f32,
}

#[derive(Clone, Copy)]
struct Hit {
    t: f64,
    instance: usize,
    triangle: usize,
    weights: DVec3,
}

impl Hit {
    /// Whether the two are one point, on an edge that their triangles share.
    fn repeats(&self, other: &Self) -> bool {
        const CLOSE: f64 = 1e-7;
        self.weights.min_element().max(other.weights.min_element()) < CLOSE
            && (self.t - other.t).abs() < CLOSE * self.t
    }
}

impl<'a> Tracer<'a> {
    /// Builds the trees.
    pub fn new(scene: &'a Scene) -> Self {
        let mesh_tree = |mesh: &Mesh| {
            let around = |triangle| Bounds::around(points(mesh, corners(mesh, triangle)));
            Bvh::new(&(0..mesh.indices.len() / 3).filter_map(around).collect::<Vec<_>>())
        };
        let bake = |pose: &Pose| scene.meshes[scene.instances[pose.instance].mesh].posed(pose);
        let posed = scene.poses.par_iter().map(bake).map(Cow::Owned);
        let meshes = (scene.meshes.par_iter().map(Cow::Borrowed).chain(posed))
            .map(|mesh| {
                let tree = mesh_tree(&mesh);
                (mesh, tree)
            })
            .collect();
        let mut shapes: Vec<_> = scene.instances.iter().map(|instance| instance.mesh).collect();
        for (at, pose) in scene.poses.iter().enumerate() {
            shapes[pose.instance] = scene.meshes.len() + at;
        }
        let (instances, boxes): (Vec<_>, Vec<_>) =
            (scene.instance_bounds().into_iter().enumerate())
                .filter_map(|(instance, bounds)| {
                    let mesh_from_world = invert(scene.instances[instance].world_from_mesh)?;
                    Some((Target { instance, mesh: shapes[instance], mesh_from_world }, bounds?))
                })
                .unzip();
        Self { scene, meshes, instances, top: Bvh::new(&boxes) }
    }

    /// The first surface on `origin + t × direction`, for t between 0 and `limit`. Glass is a
    /// surface, and so is a blended one where its alpha is at least a half.
    pub fn surface(&self, origin: DVec3, direction: DVec3, limit: f64) -> Option<Surface> {
        let hit =
            self.cast(Ray { origin, direction }, limit, Search::Nearest, |_, it| it.is_solid())?;
        let Target { instance, mesh, mesh_from_world } = self.instances[hit.instance];
        let (instance, mesh) = (&self.scene.instances[instance], &*self.meshes[mesh].0);
        let facing = |normal: DVec3, side: DVec3| {
            let normal = (mesh_from_world.matrix3.transpose() * normal).try_normalize()?;
            Some(normal * normal.dot(side).signum())
        };
        let corners = corners(mesh, hit.triangle);
        let [a, b, c] = points(mesh, corners);
        let geometric_normal = facing((b - a).cross(c - a), -direction)?;
        let normal = |corner: usize| mesh.normals.get(corner).map_or(Vec3::ZERO, |&n| n.into());
        let [na, nb, nc] = corners.map(|corner| normal(corner).as_dvec3());
        let blended = na * hit.weights.x + nb * hit.weights.y + nc * hit.weights.z;

        let magnitude = glam::DMat3::from_mat4(instance.world_from_mesh).abs()
            * a.abs().max(b.abs()).max(c.abs());
        let position = origin + direction * hit.t;
        let clearance = 2e-7 * magnitude.dot(geometric_normal.abs())
            + 1e-13 * (magnitude.length() + position.length() + origin.length());
        Some(Surface {
            position: position + geometric_normal * clearance,
            geometric_normal,
            shading_normal: facing(blended, geometric_normal).unwrap_or(geometric_normal),
        })
    }

    /// The mean of the three channels of [`transmittance`](Self::transmittance).
    pub fn visibility(
        &self,
        point: DVec3,
        light: impl Into<Light>,
        rays: u32,
        jitter: [f64; 2],
    ) -> f32 {
        grey(self.transmittance(point, light, rays, jitter))
    }

    /// The share of the light's red, green and blue that reaches `point`, by `rays` spread evenly over
    /// its rectangle or its disc, which for a lamp is the one through its centre. `jitter` in 0..1
    /// slides their pattern.
    pub fn transmittance(
        &self,
        point: DVec3,
        light: impl Into<Light>,
        rays: u32,
        jitter: [f64; 2],
    ) -> Vec3 {
        self.shade(point, light.into(), rays, jitter).mean
    }

    pub(crate) fn shade(&self, point: DVec3, light: Light, rays: u32, jitter: [f64; 2]) -> Shade {
        let emitter = Emitter::new(light, point);
        let rays = if emitter.is_soft() { rays } else { 1 };
        let (mut sum, mut least, mut most) = (DVec3::ZERO, Vec3::ONE, Vec3::ZERO);
        let (mut crossed, mut blocker) = (Vec::new(), None);
        for direction in emitter.directions(rays, jitter) {
            let ray = Ray { origin: point, direction };
            // What stopped one of a point's rays is likely to stop the next.
            let is_stopped = blocker.is_some_and(|Hit { instance, triangle, .. }| {
                let met = self.meet(self.in_mesh(instance, ray), instance, triangle, emitter.limit);
                met.is_some_and(|(_, crossing)| crossing.passes() == Vec3::ZERO)
            });
            let passes = match is_stopped {
                true => Vec3::ZERO,
                false => self.passes(ray, emitter.limit, &mut crossed, &mut blocker),
            };
            (sum, least, most) = (sum + passes.as_dvec3(), least.min(passes), most.max(passes));
        }
        Shade { mean: (sum / f64::from(rays)).as_vec3(), spread: (most - least).max_element() }
    }

    /// The product over every surface on a ray. `crossed` is scratch space, and `blocker` gets any hit
    /// that ends it.
    fn passes(
        &self,
        ray: Ray,
        limit: f64,
        crossed: &mut Vec<Hit>,
        blocker: &mut Option<Hit>,
    ) -> Vec3 {
        let mut passes = Vec3::ONE;
        crossed.clear();
        let last = self.cast(ray, limit, Search::Any, |hit, crossing| {
            let through = crossing.passes();
            if through == Vec3::ZERO || !crossed.iter().any(|other| hit.repeats(other)) {
                passes *= through;
                crossed.extend((through != Vec3::ONE && through != Vec3::ZERO).then_some(hit));
            }
            passes == Vec3::ZERO
        });
        *blocker = last.or(*blocker);
        passes
    }

    /// Offers the triangles on a ray to `stops`, in no order, and returns a hit that it accepted.
    fn cast(
        &self,
        ray: Ray,
        limit: f64,
        search: Search,
        mut stops: impl FnMut(Hit, Crossing) -> bool,
    ) -> Option<Hit> {
        let mut hit = None;
        self.top.as_ref()?.cast(ray, limit, search, |instance, limit| {
            let (ray, (_, tree)) =
                (self.in_mesh(instance, ray), &self.meshes[self.instances[instance].mesh]);
            tree.as_ref()?.cast(ray, limit, search, |triangle, limit| {
                let (found, crossing) = self.meet(ray, instance, triangle, limit)?;
                stops(found, crossing).then(|| hit.insert(found).t)
            })
        });
        hit
    }

    #[inline]
    fn in_mesh(&self, instance: usize, ray: Ray) -> Ray {
        let mesh_from_world = &self.instances[instance].mesh_from_world;
        Ray {
            origin: mesh_from_world.transform_point3(ray.origin),
            direction: mesh_from_world.transform_vector3(ray.direction),
        }
    }

    /// Where a ray, in the mesh's space, meets one of an instance's triangles before `limit`.
    #[inline]
    fn meet(
        &self,
        ray: Ray,
        instance: usize,
        triangle: usize,
        limit: f64,
    ) -> Option<(Hit, Crossing<'_>)> {
        let (mesh, images) = (&*self.meshes[self.instances[instance].mesh].0, &self.scene.images);
        let corners = corners(mesh, triangle);
        let (t, weights) = intersect(ray, points(mesh, corners)).filter(|&(t, _)| t < limit)?;
        let crossing = Crossing { mesh, images, corners, weights: weights.as_vec3() };
        Some((Hit { t, instance, triangle, weights }, crossing))
    }
}

pub(crate) fn grey(color: Vec3) -> f32 {
    (color.as_dvec3().element_sum() / 3.0) as f32
}

/// An instance flattened along one axis is still a sheet that casts, so it gets a sliver of
/// thickness to be invertible.
fn invert(world_from_mesh: glam::DMat4) -> Option<DAffine3> {
    let mut affine = DAffine3::from_mat4(world_from_mesh);
    for axis in 0..3 {
        if affine.matrix3.col(axis) == DVec3::ZERO {
            let [a, b] = [1, 2].map(|step| affine.matrix3.col((axis + step) % 3));
            *affine.matrix3.col_mut(axis) = a.cross(b).normalize_or_zero() * a.length() * 1e-9;
        }
    }
    (affine.matrix3.determinant() != 0.0).then(|| affine.inverse())
}

fn corners(mesh: &Mesh, triangle: usize) -> [usize; 3] {
    [0, 1, 2].map(|corner| mesh.indices[3 * triangle + corner] as usize)
}

fn points(mesh: &Mesh, corners: [usize; 3]) -> [DVec3; 3] {
    corners.map(|corner| Vec3::from(mesh.positions[corner]).as_dvec3())
}

/// The t and barycentric weights of a hit (Möller and Trumbore 1997).
fn intersect(ray: Ray, [a, b, c]: [DVec3; 3]) -> Option<(f64, DVec3)> {
    /// Triangles overlap by this much, so that no ray slips through a shared edge.
    const OVERLAP: f64 = 1e-12;
    let (ab, ac, from_a) = (b - a, c - a, ray.origin - a);
    let (p, q) = (ray.direction.cross(ac), from_a.cross(ab));
    let scale = ab.dot(p).recip();
    let (u, v, t) = (from_a.dot(p) * scale, ray.direction.dot(q) * scale, ac.dot(q) * scale);
    (u >= -OVERLAP && v >= -OVERLAP && u + v <= 1.0 + OVERLAP && t > 0.0)
        .then(|| (t, DVec3::new(1.0 - u - v, u, v)))
}
