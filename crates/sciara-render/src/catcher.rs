//! A shadow catcher: a ground under a model that shows only the model's shadow.
//!
//! The ground is in the depth buffer and is no caster, so no bias can darken it where it is lit.

use glam::{DVec3, Vec3Swizzles};
use sciara_scene::{Bounds, Camera, Lamp, Lens, Scene, Sun};

use crate::{Error, Shot};

/// The ground's largest radius, in radii of the model. A low lamp's shadow has no end.
const MOST_RADII: f64 = 8.0;
/// The share of the ground's radius beyond which shadows fade. It is also in `catcher.wgsl`.
const WHOLE_SHARE: f64 = 0.75;
/// The ground is this far beneath the model, so that a flat base does not fight with it for depth.
const GAP_PIXELS: f64 = 1.0 / 16.0;
/// Columns along each side of an [`outline`].
const COLUMNS: usize = 16;

/// A level disc at a model's lowest point, wide enough for its shadows.
#[derive(Clone, Debug)]
pub struct Catcher {
    centre: DVec3,
    radius: f64,
    /// Points whose hull holds the model and its shadows.
    subject: Vec<DVec3>,
    /// The distance at which the brightest lamp gives what the model gets from its best one.
    pub(crate) lamp_distance: f64,
}

impl Catcher {
    /// The ground for all of `scene`, under these lights.
    pub fn new(scene: &Scene, suns: &[Sun], lamps: &[Lamp]) -> Result<Self, Error> {
        let is_drawn = |&at: &usize| !scene.meshes[scene.instances[at].mesh].is_outline;
        let model =
            outline(scene.points((0..scene.instances.len()).filter(is_drawn)), scene.bounds());
        let bounds = Bounds::around(model.iter().copied()).filter(|bounds| bounds.radius() > 0.0);
        let bounds = bounds.ok_or(Error::Catcher("the scene has no triangles to cast a shadow"))?;
        let centre = bounds.centre().with_y(bounds.min.y);
        let (radius, lamp_distance) =
            (MOST_RADII * bounds.radius(), lamp_distance(lamps, bounds.centre()));
        let widest = Self { centre, radius, subject: model, lamp_distance };

        let shadows = || {
            let suns = suns.iter().filter(|sun| sun.towards.y > 0.0);
            let lamps = lamps.iter().filter(|lamp| widest.is_lit_by(lamp));
            let of_suns = suns.flat_map(|sun| widest.sun_shadow(sun));
            of_suns.chain(lamps.flat_map(|lamp| widest.lamp_shadow(lamp)))
        };
        let shadowed = Bounds::around(shadows()).ok_or(Error::Catcher(
            "no light shines on its ground; put a sun above the horizon, or a lamp above the model's foot",
        ))?;
        let shadows = outline(shadows(), shadowed);
        let furthest = shadows.iter().map(|point| point.distance(centre)).fold(0.0, f64::max);
        // With room for a filter that blurs more than the light does.
        let radius = ((furthest + bounds.radius() / 4.0) / WHOLE_SHARE).min(widest.radius);
        Ok(Self { radius, subject: [widest.subject, shadows].concat(), ..widest })
    }

    /// The box around the model and the ground, which a camera's depth range must hold.
    pub fn bounds(&self) -> Bounds {
        let rim = [-self.radius, self.radius].map(|out| self.centre + DVec3::new(out, 0.0, out));
        let ground = Bounds { min: rim[0], max: rim[1] };
        Bounds::around(self.subject.iter().copied()).map_or(ground, |subject| subject.union(ground))
    }

    /// A view from above, in which the model and its shadows fill a picture of this `aspect`.
    pub fn framing(&self, lens: Lens, aspect: f64) -> Camera {
        Camera::framing(&self.subject, lens, aspect, self.bounds())
    }

    /// Refuses a camera that cannot see the top of the ground.
    pub fn check(&self, camera: &Camera) -> Result<(), Error> {
        match camera.lens {
            Lens::Perspective { .. } if camera.eye.y <= self.centre.y => Err(Error::Catcher(
                "the camera is not above its ground, which is at the model's lowest point; raise the eye",
            )),
            Lens::Orthographic { .. } if camera.forward().y > -1e-6 => Err(Error::Catcher(
                "the orthographic camera does not look down on its ground; choose another view",
            )),
            _ => Ok(()),
        }
    }

    /// `Frame::ground` in `surface.wgsl`.
    pub(crate) fn uniform(&self, shot: &Shot, origin: DVec3) -> [f32; 4] {
        let half_height = match shot.camera.lens {
            Lens::Perspective { fov_radians } => {
                (fov_radians / 2.0).tan() * shot.camera.eye.distance(self.centre)
            }
            Lens::Orthographic { half_height } => half_height,
        };
        let gap = GAP_PIXELS * 2.0 * half_height / f64::from(shot.size[1]);
        (self.centre - origin - DVec3::Y * gap).extend(self.radius).as_vec4().into()
    }

    fn is_lit_by(&self, lamp: &Lamp) -> bool {
        let dips = |cone: sciara_scene::Cone| cone.direction.y < cone.outer_radians.sin();
        let height = lamp.position.y - self.centre.y;
        height > 0.0 && height < lamp.range && lamp.cone.is_none_or(dips)
    }

    fn sun_shadow(&self, sun: &Sun) -> impl Iterator<Item = DVec3> {
        let (towards, spread) = (sun.towards, (sun.diameter_radians / 2.0).tan());
        let rays = rim(towards).map(|out| -towards - out * spread);
        self.subject
            .iter()
            .flat_map(move |&point| rays.map(|ray| self.landing(point, ray, f64::MAX)))
    }

    fn lamp_shadow(&self, lamp: &Lamp) -> impl Iterator<Item = DVec3> {
        let Lamp { position, radius, range, .. } = *lamp;
        let rim = rim((position - self.centre).normalize()).map(|out| position + out * radius);
        self.subject.iter().flat_map(move |&point| {
            let left = (range - point.distance(position)).max(0.0);
            rim.map(|from| self.landing(point, point - from, left))
        })
    }

    /// Where a ray meets the ground. If it leaves the disc or goes its `length` first, the point
    /// beneath that.
    fn landing(&self, from: DVec3, ray: DVec3, length: f64) -> DVec3 {
        let (ray, start) = (ray.normalize_or(DVec3::NEG_Y), from - self.centre);
        let to_ground = if ray.y < 0.0 { start.y / -ray.y } else { f64::INFINITY };
        let across = (to_ground.min(length) * ray.xz().length()).min(2.0 * self.radius);
        let end =
            (start.xz() + ray.xz().normalize_or_zero() * across).clamp_length_max(self.radius);
        self.centre + DVec3::new(end.x, 0.0, end.y)
    }
}

/// It is 0 if no lamp reaches `model`.
fn lamp_distance(lamps: &[Lamp], model: DVec3) -> f64 {
    let intensity = |lamp: &Lamp| f64::from(lamp.color.max_element());
    let brightest = lamps.iter().map(intensity).fold(0.0, f64::max);
    let distance =
        |lamp: &Lamp| lamp.position.distance(model) * (brightest / intensity(lamp)).sqrt();
    let reaching = lamps.iter().filter(|lamp| intensity(lamp) > 0.0 && lamp.reaches(model));
    reaching.map(distance).reduce(f64::min).unwrap_or(0.0)
}

/// Eight unit vectors round an axis.
fn rim(axis: DVec3) -> [DVec3; 8] {
    let (across, over) = axis.any_orthonormal_pair();
    std::array::from_fn(|step| {
        let (sin, cos) = (step as f64 * std::f64::consts::FRAC_PI_4).sin_cos();
        across * cos + over * sin
    })
}

/// A few points whose hull holds `points`, and little else: the corners of the box around those in
/// each upright column of `within`.
fn outline(points: impl Iterator<Item = DVec3>, within: Bounds) -> Vec<DVec3> {
    let mut columns = [[None::<Bounds>; COLUMNS]; COLUMNS];
    let per_unit = COLUMNS as f64 / (within.max - within.min).xz();
    points.for_each(|point| {
        let at = (point - within.min).xz() * per_unit;
        let [x, z] = at.to_array().map(|at| (at as usize).min(COLUMNS - 1));
        let alone = Bounds { min: point, max: point };
        columns[x][z] = Some(columns[x][z].map_or(alone, |column| column.union(alone)));
    });
    columns.into_iter().flatten().flatten().flat_map(Bounds::corners).collect()
}
