//! The public API driven at random, against a model that knows where every shadow is.
//!
//! Slabs hang over some cells of a row, under a sun and a lamp that are both nearly overhead. Any
//! panic or validation error fails the test, as does a shadow that is stale, or memory that is kept.

use fastrand::Rng;
use glam::{DMat4, Vec3};
use sciara::{
    Camera, CasterId, Error, Lamp, Lamps, Layout, Light, LightId, MeshData, MeshId, Pages,
    SectionPlane, Settings, Shadows, ViewId,
};
use sciara_render::Gpu;

use crate::host::{DEPTH_USAGE, Host, probe, texture};
use crate::rig::*;

const CELLS: [f64; 5] = [-4.0, -2.0, 0.0, 2.0, 4.0];
const WILD: [f64; 8] = [f64::NAN, f64::INFINITY, -f64::MAX, 1e30, 9e8, -9e8, 1e-40, 0.0];

#[derive(Clone, Copy)]
struct Slab {
    id: CasterId,
    mesh: MeshId,
    cell: usize,
    is_visible: bool,
    mask: u16,
}

struct Model {
    shadows: Shadows,
    random: Rng,
    camera: Camera,
    meshes: Vec<MeshId>,
    slabs: Vec<Slab>,
    lights: Vec<(LightId, Light)>,
    views: Vec<ViewId>,
    gone: (Vec<CasterId>, Vec<MeshId>, Vec<LightId>, Vec<ViewId>),
}

fn over(cell: usize) -> [[f64; 4]; 4] {
    moved(CELLS[cell], 1.0, 0.0).to_cols_array_2d()
}

fn take<T>(random: &mut Rng, items: &mut Vec<T>) -> Option<T> {
    (!items.is_empty()).then(|| items.swap_remove(random.usize(..items.len())))
}

impl Model {
    fn step(&mut self) -> Result<(), Error> {
        let Self { shadows, random, meshes, slabs, lights, views, gone, .. } = self;
        let (cell, mesh) = (random.usize(..CELLS.len()), random.choice(meshes.iter().copied()));
        let (action, slab) = (random.u8(..20), random.choice(slabs.iter_mut()));
        match (action, slab, mesh) {
            (0, ..) | (_, _, None) => {
                // Of many sizes, so that the store grows and its free space breaks up.
                let ball = sciara_scene::Shapes::default()
                    .ball([0.0; 3], [0.8, 0.05, 0.8], random.u32(8..90))
                    .finish();
                meshes.push(shadows.add_mesh(&MeshData::new(&ball.positions, &ball.indices))?);
            }
            (1, _, Some(mesh)) => {
                let is_used = slabs.iter().any(|slab| slab.mesh == mesh);
                assert_eq!(shadows.remove_mesh(mesh).is_err(), is_used);
                gone.1.extend(meshes.extract_if(.., |known| *known == mesh && !is_used));
            }
            (2 | 3, _, Some(mesh)) => {
                let id = shadows.add_caster(mesh, over(cell))?;
                slabs.push(Slab { id, mesh, cell, is_visible: true, mask: u16::MAX });
            }
            (4 | 5, Some(_), _) => {
                gone.0.extend(take(random, slabs).map(|slab| slab.id));
                shadows.remove_caster(gone.0[gone.0.len() - 1])?;
            }
            (6..=8, Some(slab), _) => {
                slab.cell = cell;
                shadows.set_transform(slab.id, over(cell))?;
            }
            (9, Some(slab), Some(mesh)) => {
                (slab.mesh, slab.is_visible, slab.mask) =
                    (mesh, random.u8(..4) > 0, random.u16(..4));
                shadows.set_mesh(slab.id, mesh)?;
                shadows.set_visible(slab.id, slab.is_visible)?;
                shadows.set_mask(slab.id, slab.mask)?;
            }
            (10, ..) if lights.len() < 3 => {
                let lamp = Lamp::point([random.f64(), 30.0, 0.0]).with_range(60.0);
                let sun = Light::sun([0.1 * random.f64(), 1.0, 0.0]);
                let light = if random.bool() { lamp.into() } else { sun }.with_caster_mask(1);
                lights.push((shadows.add_light(light)?, light));
            }
            (11, ..) if lights.len() > 1 => {
                gone.2.extend(take(random, lights).map(|(id, _)| id));
                shadows.remove_light(gone.2[gone.2.len() - 1])?;
            }
            (12, ..) if views.len() < 3 => views.push(shadows.add_view()),
            (12, ..) => {
                gone.3.extend(take(random, views));
                shadows.remove_view(gone.3[gone.3.len() - 1])?;
            }
            (13, ..) => shadows.set_settings(some_settings(random))?,
            (14, ..) => self.use_stale_handles(),
            (15 | 16, ..) => self.go_wild()?,
            (17, ..) => self.camera.world_from_view[3][0] = random.f64() - 0.5,
            _ => self.camera.size = [random.u32(120..200), random.u32(70..120)],
        }
        Ok(())
    }

    fn use_stale_handles(&mut self) {
        let Self { shadows, gone: (casters, meshes, lights, views), .. } = self;
        let mut results = Vec::new();
        results.extend(casters.iter().map(|&it| shadows.set_transform(it, over(0))));
        results.extend(casters.iter().map(|&it| shadows.remove_caster(it)));
        results.extend(meshes.iter().map(|&it| shadows.add_caster(it, over(0)).map(drop)));
        results.extend(lights.iter().map(|&it| shadows.remove_light(it)));
        results.extend(views.iter().map(|&it| shadows.drop_cache(it)));
        assert!(
            results.iter().all(|it| matches!(it, Err(Error::StaleHandle { .. }))),
            "{results:?}"
        );
    }

    /// Draws a frame with whichever absurd values are taken, and puts everything back.
    fn go_wild(&mut self) -> Result<(), Error> {
        let (camera, Self { shadows, random, slabs, lights, .. }) = (self.camera, &mut *self);
        let [column, row, target] = [4, 3, 7].map(|count| random.usize(..count));
        let [wild, other] = [(); 2].map(|()| WILD[random.usize(..WILD.len())]);
        let (slab, light) = (slabs.first().copied(), lights.first().copied());
        match (target, slab, light) {
            (0, Some(slab), _) => {
                let mut transform = over(0);
                transform[column][row] = wild;
                _ = shadows.set_transform(slab.id, transform);
            }
            (1, _, Some((id, _))) => {
                let sun =
                    Light::sun([wild, other, 1e-9]).with_diameter_radians(other.abs().min(0.7));
                _ = shadows.set_light(id, sun);
                _ = shadows.set_light(id, Lamp::point([wild, 3.0, 0.0]).with_radius(other));
            }
            (2, _, Some((id, _))) => {
                _ = shadows
                    .set_light(id, Lamp::spot([0.0; 3], [wild, 1.0, 0.0], 0.0).with_range(other));
            }
            (3, ..) => _ = shadows.set_section_planes(&[SectionPlane::new([wild; 3], [other; 3])]),
            (4, ..) => self.camera.world_from_view[column][row] = wild,
            (5, ..) => self.camera.clip_from_view[column][row] = wild as f32,
            _ => self.camera.size = [column as u32, row as u32],
        }
        _ = self.frame(self.views[0], true);
        self.camera = camera;
        slab.map(|slab| self.shadows.set_transform(slab.id, over(slab.cell))).transpose()?;
        light.map(|(id, light)| self.shadows.set_light(id, light)).transpose()?;
        self.shadows.set_section_planes(&[])
    }

    fn frame(&mut self, view: ViewId, is_submitted: bool) -> Result<(), Error> {
        let samples = self.random.choice([0, 1, 4]).filter(|&samples| samples > 0);
        let size = self.camera.size.map(|pixels| pixels.max(1));
        let depth =
            samples.map(|it| texture(size, it, wgpu::TextureFormat::Depth32Float, DEPTH_USAGE));
        let mut encoder = GPU.device.create_command_encoder(&Default::default());
        // A wall across the view, about as far off as the slabs.
        let depth_ops =
            Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.99), ..Default::default() });
        let depth_stencil_attachment = (depth.as_ref()).map(|view| {
            wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
        });
        if depth.is_some() {
            let pass =
                wgpu::RenderPassDescriptor { depth_stencil_attachment, ..Default::default() };
            encoder.begin_render_pass(&pass);
        }
        self.shadows.render(&GPU.queue, &mut encoder, view, &self.camera, depth.as_ref())?;
        GPU.queue.submit(is_submitted.then(|| encoder.finish()));
        GPU.wait().unwrap();
        Ok(())
    }

    /// Returns how many shadows it saw.
    fn check(&mut self, step: u32) -> Result<usize, Error> {
        let view = self.views[self.random.usize(..self.views.len())];
        let is_submitted = self.random.u8(..5) > 0;
        self.frame(view, is_submitted)?;
        let casts = |slab: &&Slab| slab.is_visible && slab.mask & 1 != 0;
        let is_dark =
            [0, 1, 2, 3, 4].map(|cell| self.slabs.iter().filter(casts).any(|it| it.cell == cell));
        let lights = self.lights.iter().filter(|_| is_submitted);
        let check = |(id, _): &(LightId, Light)| {
            let points = CELLS.map(|x| x as f32 * Vec3::X);
            let lit = probe(&self.shadows, view, id.index(), &points, Vec3::Y);
            let is_right =
                lit.iter().zip(is_dark).all(|(lit, dark)| (lit - f32::from(!dark)).abs() < 0.1);
            let settings = self.shadows.settings();
            assert!(
                is_right,
                "step {step}, {id:?}: {lit:?} where {is_dark:?} are dark, under {settings:?}"
            );
            is_dark.iter().filter(|&&dark| dark).count()
        };
        Ok(lights.map(check).sum())
    }

    /// Returns the bytes that are left.
    fn clear(&mut self) -> Result<u64, Error> {
        self.slabs.drain(..).try_for_each(|it| self.shadows.remove_caster(it.id))?;
        self.meshes.drain(..).try_for_each(|it| self.shadows.remove_mesh(it))?;
        self.lights.drain(..).try_for_each(|(it, _)| self.shadows.remove_light(it))?;
        self.views.drain(..).try_for_each(|it| self.shadows.remove_view(it))?;
        self.shadows.set_settings(some_settings(&mut Rng::with_seed(0)))?;
        self.views.push(self.shadows.add_view());
        self.frame(self.views[0], true)?;
        Ok(self.shadows.geometry_bytes() + self.shadows.shadow_bytes())
    }
}

fn some_settings(random: &mut Rng) -> Settings {
    let presets = ["auto", "auto", "cascades", "hybrid", "rays"];
    let mut settings = Settings::preset(presets[random.usize(..presets.len())]).unwrap();
    match &mut settings.layout {
        Layout::Pages(pages) => *pages = Pages { pool_pages: Some(random.u32(24..90)), ..*pages },
        Layout::Cascades(cascades) => cascades.resolution = 128 * random.u32(2..5),
        _ => {}
    }
    settings.with_lamps(Lamps { budget_mib: random.u32(8..11), ..Lamps::default() })
}

#[test]
fn random_calls_leave_no_error_no_stale_shadow_and_no_leak() -> Result<(), Error> {
    let steps = std::env::var("SCIARA_STEPS").map_or(120, |steps| steps.parse().unwrap());
    let mut shadows = Shadows::new(&GPU.device, some_settings(&mut Rng::with_seed(0)))?;
    shadows.enable_lamps()?;
    let (views, camera) = (vec![shadows.add_view()], Host::new().camera);
    let (meshes, slabs, lights, gone) = Default::default();
    let mut model =
        Model { shadows, random: Rng::new(), camera, meshes, slabs, lights, views, gone };
    // The same calls again must fit in the memory that the first time left.
    let mut bytes = Vec::new();
    for _ in 0..2 {
        (model.random, model.camera) = (Rng::with_seed(*SEED), camera);
        let sun = Light::sun([0.0, 1.0, 0.0]).with_caster_mask(1);
        model.lights.push((model.shadows.add_light(sun)?, sun));
        let mut shadows_seen = 0;
        for step in 0..steps {
            (0..3).try_for_each(|_| model.step())?;
            shadows_seen += model.check(step)?;
        }
        assert!(shadows_seen > 20, "only {shadows_seen} shadows were checked");
        bytes.push(model.clear()?);
    }
    assert!(bytes[1] <= bytes[0] + 4096, "{bytes:?}");
    Ok(())
}

#[test]
fn after_a_lost_device_calls_still_return_and_a_host_can_start_again() {
    let gpu = Gpu::plain().unwrap();
    let rig = Rig::the_box().sized([160, 90]);
    let mut renderer = sciara_render::Renderer::new(&gpu, &rig.scene, Settings::default()).unwrap();
    let before = renderer.visibility(&rig.shot).unwrap();
    gpu.device.destroy();

    // Enough to make every buffer grow.
    let (shadows, camera) = (&mut renderer.shadows, Host::new().camera);
    let ball = sciara_scene::Shapes::default().ball([0.0; 3], [1.0; 3], 200).finish();
    let mesh = shadows.add_mesh(&MeshData::new(&ball.positions, &ball.indices)).unwrap();
    (0..3000)
        .for_each(|_| _ = shadows.add_caster(mesh, DMat4::IDENTITY.to_cols_array_2d()).unwrap());
    shadows.add_light(Lamp::point([0.0, 5.0, 0.0])).unwrap();
    for view in [renderer.view, shadows.add_view()] {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        shadows.render(&gpu.queue, &mut encoder, view, &camera, None).unwrap();
        shadows.stats(view).unwrap();
    }
    drop(renderer);
    assert_same(&rig.fresh(), &before, "on another device");
}
