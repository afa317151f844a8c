//! Small scenes, and the ways in which a picture is judged.

use std::sync::LazyLock;

use glam::{DMat4, DVec3};
use rayon::prelude::*;
use sciara::Settings;
use sciara_render::{Gpu, Renderer, Shot};
use sciara_scene::{Bounds, Camera, Lens, Mesh, Scene, Shapes, Sun};
use sciara_truth::{Pixel, Score, Tracer, Truth};

pub const SIZE: [u32; 2] = [640, 360];

const NEEDED: &str = "the tests need a GPU adapter";

pub static GPU: LazyLock<Gpu> =
    LazyLock::new(|| match std::env::var("SCIARA_FEATURES").as_deref() {
        Ok("all") => Gpu::new().expect(NEEDED),
        _ => PLAIN_GPU.clone(),
    });

/// For the tests of what happens without an optional feature.
pub static PLAIN_GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::plain().expect(NEEDED));

pub static SEED: LazyLock<u64> = LazyLock::new(|| {
    std::env::var("SCIARA_SEED").map_or(0, |seed| seed.parse().expect("SCIARA_SEED is a number"))
});

/// A camera that the seed has moved by up to a 200th of what it sees, which is a few pixels.
fn camera(eye: DVec3, target: DVec3, lens: Lens, bounds: Bounds) -> Camera {
    let half_height = match lens {
        Lens::Perspective { fov_radians } => eye.distance(target) * (fov_radians / 2.0).tan(),
        Lens::Orthographic { half_height } => half_height,
    };
    let mut random = fastrand::Rng::with_seed(*SEED);
    let shift = DVec3::from([(); 3].map(|()| random.f64() - 0.5)) * 0.02 * half_height;
    let shift = shift * f64::from(*SEED != 0);
    Camera::looking_at(eye + shift, target + shift, lens, bounds)
}

pub fn block(min: [f32; 3], max: [f32; 3]) -> Mesh {
    Shapes::default().block(min, max).finish()
}

pub fn cube() -> Mesh {
    block([-0.5, 0.0, -0.5], [0.5, 1.0, 0.5])
}

/// Two triangles at y = 0.
pub fn ground(width: f32) -> Mesh {
    Shapes::default().sheet([-width / 2.0; 2], [width / 2.0; 2], 0.0).finish()
}

pub fn moved(x: f64, y: f64, z: f64) -> DMat4 {
    DMat4::from_translation(DVec3::new(x, y, z))
}

/// A scene and one way of seeing it.
#[derive(Clone)]
pub struct Rig {
    pub scene: Scene,
    pub shot: Shot,
}

impl Rig {
    /// Each mesh placed once where it is, seen as the box is.
    pub fn new(meshes: impl IntoIterator<Item = Mesh>) -> Self {
        let mut scene = Scene::default();
        meshes.into_iter().for_each(|mesh| scene.add(mesh, DMat4::IDENTITY));
        Self::of(scene)
    }

    pub fn of(scene: Scene) -> Self {
        let camera = camera([0.0, 4.0, 8.0].into(), DVec3::ZERO, Lens::default(), scene.bounds());
        Self { shot: Shot::new(&scene, camera, Sun::at_degrees(45.0, -120.0), SIZE), scene }
    }

    /// A 1 m cube on a 40 m ground, with the sun at 45°, seen from (0, 4, 8).
    pub fn the_box() -> Self {
        Self::new([ground(40.0), cube()])
    }

    pub fn seen(mut self, eye: impl Into<DVec3>, target: impl Into<DVec3>) -> Self {
        let bounds = self.posed().bounds();
        self.shot.camera = camera(eye.into(), target.into(), self.shot.camera.lens, bounds);
        self
    }

    pub fn lens(mut self, lens: Lens) -> Self {
        self.shot.camera.lens = lens;
        self
    }

    pub fn sun(mut self, sun: Sun) -> Self {
        self.shot.suns = vec![sun];
        self
    }

    pub fn sized(mut self, size: [u32; 2]) -> Self {
        self.shot.size = size;
        self
    }

    /// The first instance and one of the meshes. Cases that differ only in that mesh can then share
    /// a renderer, whose shaders take longer to compile than several frames take to draw.
    pub fn showing(&self, mesh: usize) -> Self {
        let mut rig = self.clone();
        rig.shot.instances = vec![self.shot.instances[0], self.scene.instances[mesh]];
        rig
    }

    /// The scene and the camera, scaled and then moved.
    pub fn carried(mut self, scale: f64, offset: DVec3) -> Self {
        let transform = DMat4::from_translation(offset) * DMat4::from_scale(DVec3::splat(scale));
        for instance in &mut self.shot.instances {
            instance.world_from_mesh = transform * instance.world_from_mesh;
        }
        let camera = &mut self.shot.camera;
        (camera.eye, camera.near) = (transform.transform_point3(camera.eye), camera.near * scale);
        self
    }

    /// The scene with the shot's instances.
    pub fn posed(&self) -> Scene {
        self.shot.staged(&self.scene)
    }

    pub fn renderer(&self) -> Renderer {
        Renderer::new(&GPU, &self.scene, Settings::default()).unwrap()
    }

    /// Visibility on a first frame.
    pub fn fresh(&self) -> Vec<f32> {
        self.renderer().visibility(&self.shot).unwrap()
    }

    /// The same, from a new view of a renderer whose shaders are already compiled.
    pub fn fresh_with(&self, renderer: &mut Renderer) -> Vec<f32> {
        let old = std::mem::replace(&mut renderer.view, renderer.shadows.add_view());
        let visibility = renderer.visibility(&self.shot).unwrap();
        renderer.shadows.remove_view(std::mem::replace(&mut renderer.view, old)).unwrap();
        visibility
    }

    pub fn truth(&self) -> Truth {
        Tracer::new(&self.posed()).picture(
            &self.shot.camera,
            self.shot.shown(),
            self.shot.size,
            128,
            || (),
        )
    }

    /// The truth at every `stride`th pixel, for where wide penumbrae or a large picture make the
    /// whole one slow. The stride must share no factor with the width.
    pub fn sampled_truth(&self, tracer: &Tracer, stride: usize, rays: u32) -> Truth {
        let Shot { camera, size, .. } = &self.shot;
        let at: Vec<_> = pixels(*size).step_by(stride).collect();
        let trace = |&at| tracer.pixel(camera, self.shot.shown(), *size, at, rays);
        Truth { size: [at.len() as u32, 1], pixels: at.par_iter().map(trace).collect() }
    }

    /// A whole picture's score against that.
    pub fn sampled_score(
        &self,
        tracer: &Tracer,
        visibility: &[f32],
        stride: usize,
        rays: u32,
    ) -> Score {
        let shown: Vec<_> = visibility.iter().copied().step_by(stride).collect();
        self.sampled_truth(tracer, stride, rays).score(&shown)
    }

    /// The world position that each pixel sees.
    pub fn positions(&self) -> Vec<Option<DVec3>> {
        let (scene, Shot { camera, size, .. }) = (self.posed(), &self.shot);
        let tracer = Tracer::new(&scene);
        pixels(*size).map(|pixel| Some(tracer.seen(camera, *size, pixel)?.position)).collect()
    }

    /// [`assert_matches_truth`], with this rig's.
    #[track_caller]
    pub fn assert_matches(&self, visibility: &[f32], case: impl std::fmt::Debug) {
        assert_matches_truth(&self.truth(), visibility, case);
    }
}

/// Equal to ray tracing outside one pixel around each edge, with an error of at most a tenth of
/// what drawing no shadow would score.
#[track_caller]
pub fn assert_matches_truth(truth: &Truth, visibility: &[f32], case: impl std::fmt::Debug) {
    let (error, without) =
        (truth.score(visibility).error(), truth.score(&vec![1.0; visibility.len()]).error());
    assert!(without > 0.0, "{case:?}: there is no shadow to judge");
    assert!(error <= without / 10.0, "{case:?}: error {error} against {without} with no shadow");
    assert_right_off_edges(truth, visibility, case);
}

pub fn pixels([width, height]: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
}

/// Where a pixel and its neighbours are all wholly lit or all wholly dark, so is the picture.
#[track_caller]
pub fn assert_right_off_edges(truth: &Truth, visibility: &[f32], case: impl std::fmt::Debug) {
    let is_wrong = |&([x, y], (&pixel, &shown)): &([u32; 2], (&Pixel, &f32))| {
        let settled =
            |right: f32| right.fract() == 0.0 && truth.around(x, y, 1).all(|other| other == pixel);
        shown.is_nan()
            || pixel.judged().is_some_and(|right| (shown - right).abs() > 0.1 && settled(right))
    };
    let wrong: Vec<_> =
        pixels(truth.size).zip(truth.pixels.iter().zip(visibility)).filter(is_wrong).collect();
    assert!(
        wrong.is_empty(),
        "{case:?}: {} pixels are wrong, such as {:?}",
        wrong.len(),
        &wrong[..wrong.len().min(4)]
    );
}

pub fn mean_difference(a: &[f32], b: &[f32]) -> f64 {
    a.iter().zip(b).map(|(a, b)| f64::from((a - b).abs())).sum::<f64>() / a.len() as f64
}

/// The same but for rounding, which may move an edge across the odd texel's centre.
#[track_caller]
pub fn assert_same(a: &[f32], b: &[f32], case: impl std::fmt::Debug) {
    let differing =
        a.iter().zip(b).filter(|&(a, b)| (a - b).abs() > 0.01 || (a + b).is_nan()).count();
    assert!(
        a.len() == b.len() && differing <= a.len() / 10_000,
        "{case:?}: {differing} pixels differ"
    );
}
