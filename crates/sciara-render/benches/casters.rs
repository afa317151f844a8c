//! Times the casters that change shape, at 1080p with a still camera.
//!
//!     cargo bench -p sciara-render --bench casters

use std::error::Error;

use glam::DVec3;
use sciara::{Effect, SectionPlane, Settings};
use sciara_render::{Gpu, Measured, Renderer, Shot, Summary};
use sciara_scene::{Scene, Sun, builtin};

const WARM_UP: u32 = 4;
const FRAMES: u32 = 20;

const SWAY: Effect = Effect {
    wgsl: "fn move_vertex(vertex: SciaraVertex) -> vec3f {
        let sway = sin(vertex.effect_values[0].x + vertex.world_from_mesh[3].x);
        return vertex.position + vec3f(0.02 * vertex.position.y * sway, 0.0, 0.0);
    }",
    reach: 0.3,
};
const DISSOLVE: Effect = Effect {
    wgsl: "fn is_solid(point: SciaraVertex) -> bool {
        return sin(9.0 * point.position.y + point.effect_values[0].x) < 0.5;
    }",
    reach: 0.0,
};

type Edit = Box<dyn Fn(&mut Renderer, f32) -> Result<(), sciara::Error>>;

fn main() -> Result<(), Box<dyn Error>> {
    let gpu = Gpu::new()?;
    println!("{}", gpu.name());
    for (name, scene) in [("city", builtin::city(3)), ("forest", builtin::forest())] {
        time(&gpu, &scene, (name, "nothing cached"), |_, _| {
            Ok(Box::new(|renderer, _| renderer.shadows.drop_cache(renderer.view)))
        })?;
        time(&gpu, &scene, (name, "every caster sways"), |it, count| {
            with_effect(it, &SWAY, count, 1)
        })?;
        time(&gpu, &scene, (name, "one in 50 dissolves"), |it, count| {
            with_effect(it, &DISSOLVE, count, 50)
        })?;
        time(&gpu, &scene, (name, "a level section plane moves"), |_, _| {
            Ok(Box::new(|renderer, seconds| {
                let point = DVec3::Y * f64::from(5.0 + seconds);
                renderer
                    .shadows
                    .set_section_planes(&[SectionPlane::new(point.into(), DVec3::Y.into())])
            }))
        })?;
    }
    Ok(())
}

fn with_effect(
    renderer: &mut Renderer,
    effect: &Effect,
    count: usize,
    step: usize,
) -> Result<Edit, sciara::Error> {
    let effect = renderer.shadows.add_effect(effect)?;
    for caster in Vec::from_iter((1..count).step_by(step).filter_map(|at| renderer.caster(at))) {
        renderer.shadows.set_effect(caster, Some((effect, [0.0; 4])))?;
    }
    Ok(Box::new(move |renderer, seconds| renderer.shadows.set_effect_values(effect, &[seconds])))
}

/// `start` is given the number of casters, and returns what to do in each frame.
fn time(
    gpu: &Gpu,
    scene: &Scene,
    (name, case): (&str, &str),
    start: impl FnOnce(&mut Renderer, usize) -> Result<Edit, sciara::Error>,
) -> Result<(), Box<dyn Error>> {
    let shot = Shot::new(scene, scene.cameras[0], Sun::default(), [1920, 1080]);
    let mut renderer = Renderer::new(gpu, scene, Settings::default())?;
    Measured::frame(&mut renderer, &shot)?;
    let edit = start(&mut renderer, shot.instances.len())?;
    let mut frames = Vec::new();
    for frame in 0..WARM_UP + FRAMES {
        edit(&mut renderer, frame as f32 / 60.0)?;
        frames.push(Measured::frame(&mut renderer, &shot)?);
    }
    let Summary { gpu_ms, stage_ms, triangles, .. } = Summary::of(&frames[WARM_UP as usize..]);
    let ms = gpu_ms.ok_or("this adapter has no timestamps")?.median;
    println!("{name}, {case}: {ms:.2} ms, {triangles:.0} triangles ({stage_ms})");
    Ok(())
}
