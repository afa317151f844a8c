//! A camera for a scene that has none.

use std::borrow::Cow;

use glam::{DMat3, DVec2, DVec3, Vec3};

use crate::{Bounds, Camera, Lens, Scene};

/// A scene with more triangles is framed by its instances' boxes, which is quicker and looser.
const MOST_TRIANGLES: u64 = 10_000_000;
const MARGIN: f64 = 1.04;

impl Scene {
    /// One of its cameras, or if it has no such one [`Self::framing`]. `lens` replaces its own,
    /// and its depth range suits `bounds`.
    pub fn camera(&self, index: usize, lens: Option<Lens>, aspect: f64, bounds: Bounds) -> Camera {
        match self.cameras.get(index) {
            Some(camera) => camera.with_lens(lens.unwrap_or(camera.lens), bounds),
            None => self.framing(lens.unwrap_or_default(), aspect),
        }
    }

    /// A three-quarter view from above, in which the scene fills a picture of this `aspect`. A vast
    /// backdrop, such as the plain round a town, may run out of the picture.
    pub fn framing(&self, lens: Lens, aspect: f64) -> Camera {
        let all = self.bounds();
        let subject = self.subject(all);
        let centre = subject.iter().map(|it| it.1).reduce(Bounds::union).unwrap_or(all).centre();
        let (back, view_from_world, slope) = three_quarter_view(lens, aspect, all);
        let distance_for = |point: DVec3| {
            let seen = view_from_world * (point - centre);
            seen.z + (seen.truncate().abs() / slope).max_element()
        };
        let points = self.points(subject.iter().map(|it| it.0));
        let distance = points.map(distance_for).fold(0.0, f64::max) * MARGIN;
        let distance = if distance > 1e-6 * all.radius() { distance } else { 2.0 * all.radius() };
        Camera::looking_at(centre + back * distance, centre, lens, all)
    }

    /// The world positions of the corners of these instances' triangles, as posed. In a very large
    /// scene, those of their boxes.
    pub fn points(&self, instances: impl Iterator<Item = usize>) -> impl Iterator<Item = DVec3> {
        let poses = self.instance_poses();
        let boxes = (self.triangle_count() > MOST_TRIANGLES).then(|| self.instance_bounds());
        instances.flat_map(move |index| {
            let corners = boxes.as_ref().and_then(|boxes| boxes[index]).map(Bounds::corners);
            let (instance, rest) =
                (self.instances[index], &self.meshes[self.instances[index].mesh]);
            let pose = poses[index].filter(|_| boxes.is_none());
            let mesh = pose.map_or(Cow::Borrowed(rest), |pose| Cow::Owned(rest.posed(pose)));
            // By index, since primitives may share one long list of positions.
            let placed = (0..if boxes.is_none() { mesh.indices.len() } else { 0 }).map(move |at| {
                let position = Vec3::from(mesh.positions[mesh.indices[at] as usize]);
                instance.world_from_mesh.transform_point3(position.as_dvec3())
            });
            placed.chain(corners.into_iter().flatten())
        })
    }

    /// The instances to frame, with their boxes: all, unless nearly every triangle is in a speck.
    fn subject(&self, all: Bounds) -> Vec<(usize, Bounds)> {
        let boxes = self.instance_bounds().into_iter().enumerate();
        let every: Vec<_> = boxes.filter_map(|(index, bounds)| Some((index, bounds?))).collect();
        let small: Vec<_> =
            every.iter().copied().filter(|it| it.1.radius() < all.radius() / 2.0).collect();
        let corners = |it: &(usize, _)| self.meshes[self.instances[it.0].mesh].indices.len() as u64;
        let share =
            small.iter().map(corners).sum::<u64>() as f64 / (3 * self.triangle_count()) as f64;
        let radius = small.iter().map(|it| it.1).reduce(Bounds::union).map_or(0.0, Bounds::radius);
        if share >= 0.9 && radius < all.radius() / 5.0 { small } else { every }
    }
}

impl Camera {
    /// The view of [`Scene::framing`], moved until `points` fill the picture, however lopsided they
    /// are. Its depth range suits a scene within `bounds`.
    pub fn framing(points: &[DVec3], lens: Lens, aspect: f64, bounds: Bounds) -> Self {
        let (back, view_from_world, slope) = three_quarter_view(lens, aspect, bounds);
        let (slope, origin) = (slope / MARGIN, bounds.centre());
        // How far out each of the view's four sides must be to clear every point.
        let [low, high] = [-1.0, 1.0].map(|side| {
            let seen = points.iter().map(|point| view_from_world * (point - origin));
            seen.map(|at| side * at.truncate() + slope * at.z).fold(DVec2::MIN, DVec2::max)
        });
        let distance = ((low + high) / (2.0 * slope)).max_element();
        let eye = origin + view_from_world.transpose() * ((high - low) / 2.0).extend(distance);
        Self::looking_at(eye, eye - back * bounds.radius(), lens, bounds)
    }
}

/// The direction towards the eye, `view_from_world`, and the slopes of the view's sides.
fn three_quarter_view(lens: Lens, aspect: f64, bounds: Bounds) -> (DVec3, DMat3, DVec2) {
    let back = DVec3::new(0.55, 0.5, 1.0).normalize();
    let slope = match lens {
        Lens::Perspective { fov_radians } => (fov_radians / 2.0).tan() * DVec2::new(aspect, 1.0),
        Lens::Orthographic { .. } => DVec2::ONE,
    };
    (back, Camera::looking_at(back, DVec3::ZERO, lens, bounds).world_from_view.transpose(), slope)
}

#[cfg(test)]
mod tests {
    use glam::DMat4;

    use super::*;
    use crate::Shapes;

    /// How much of the picture's half height a ball of radius 1 fills, on a ground of this half width.
    fn filled(ground: f32, segments: u32) -> f64 {
        let mut scene = Scene::default();
        scene.add(Shapes::default().ball([0.0; 3], [1.0; 3], segments).finish(), DMat4::IDENTITY);
        scene
            .add(Shapes::default().sheet([-ground; 2], [ground; 2], 0.0).finish(), DMat4::IDENTITY);
        let camera = scene.framing(Lens::Perspective { fov_radians: 1.0 }, 2.0);
        camera.eye.length().recip().asin() / 0.5
    }

    #[test]
    fn a_ball_fills_the_picture_unless_its_ground_is_part_of_the_subject() {
        for ground in [0.5, 100.0] {
            assert!((0.9..1.0).contains(&filled(ground, 32)), "{ground}");
        }
        assert!(filled(3.0, 32) < 0.5 && filled(100.0, 4) < 0.1);
    }
}
