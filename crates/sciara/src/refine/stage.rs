//! A view's refined mask, and the kernel that fills it.

use bytemuck::cast_slice;
use glam::DVec3;

use super::rays::hardware::RigidCasters;
use super::{ENTRIES_WGSL, flags_wgsl, rays};
use crate::filter::{SEEN_WGSL, SHARE_WGSL};
use crate::gpu::{Binding, Buffer, Kernel, Layers, Recorder};
use crate::inputs::Inputs;
use crate::layout::frame::Frame;
use crate::layout::maps::{MAPS_WGSL, maps_buffer};
use crate::layout::{self, BOXES_WGSL, DEPTH_WGSL, PLAIN_DEPTH_WGSL, kernel, lamps};
use crate::mask::lamps::{BINDINGS_WGSL, BLOCKS_WGSL, WORDS_WGSL};
use crate::mask::{PIXEL_WGSL, SURFACE_WGSL, VERDICT_WGSL, WORD_WGSL, maskable_depth};
use crate::{Layout, Light, Settings, Stage, casters};

pub const REFINE: Kernel = kernel!(
    "sciara refine",
    BINDINGS_WGSL,
    PLAIN_DEPTH_WGSL,
    DEPTH_WGSL,
    BOXES_WGSL,
    MAPS_WGSL,
    lamps::LAMPS_WGSL,
    layout::EMITTER_WGSL,
    lamps::EMITTER_WGSL,
    casters::WGSL,
    casters::SHAPE_WGSL,
    SEEN_WGSL,
    SHARE_WGSL,
    WORD_WGSL,
    WORDS_WGSL,
    BLOCKS_WGSL,
    PIXEL_WGSL,
    SURFACE_WGSL,
    VERDICT_WGSL,
    ENTRIES_WGSL,
    rays::WGSL,
    rays::TILE_WGSL,
    rays::UNBLENDED_WGSL,
    include_str!("contact.wgsl"),
    include_str!("refine.wgsl"),
);

/// Pixels across a workgroup.
pub const TILE: u32 = 8;
/// The most lights that a pixel lists. A host works any others out for itself.
const MOST_ENTRIES: u32 = 7;

/// What the earlier stages have for this one.
pub struct Sources<'a> {
    pub frame: &'a Frame,
    pub maps: Option<&'a Buffer>,
    pub sun_mask: Option<&'a wgpu::TextureView>,
    /// The lamps, their records, and those that are near each block.
    pub lights: &'a [Option<&'a Light>],
    pub lamps: Option<(&'a Buffer, &'a Buffer)>,
    pub lamp_mask: Option<&'a wgpu::TextureView>,
    pub origin: DVec3,
}

/// All that the mask depends on, but for the depth buffer.
#[derive(PartialEq)]
struct Scene {
    frame: [u32; 2],
    lamps: Vec<Option<Light>>,
    builds: u64,
}

pub struct Refiner {
    /// With nothing to do, or no usable depth buffer, it is one pixel that holds nothing.
    pub texture: Layers,
    /// The same size if any rays are soft.
    unblended: Layers,
    /// `State` in `refine.wgsl`.
    pub state: Buffer,
    rigid_casters: Option<RigidCasters>,
    /// What the mask was last made from, and the frame in which that was new.
    made: Option<(Settings, Scene, u64)>,
    /// These stand in for the sources that there are not.
    spare: (Buffer, Layers),
}

impl Refiner {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            texture: texture(device, [1; 3]),
            unblended: texture(device, [1; 3]),
            state: Buffer::new(device, "sciara rays", 16),
            rigid_casters: None,
            made: None,
            spare: (maps_buffer(device), texture(device, [1; 3])),
        }
    }

    pub fn forget(&mut self) {
        self.made = None;
    }

    /// `frames` are this frame's number, and that of the last to have been reported. Returns whether
    /// it recorded anything.
    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        inputs: &Inputs,
        sources: &Sources,
        frames: (u64, Option<u64>),
    ) -> bool {
        let Inputs { casters, technique, .. } = *inputs;
        let ([width, height], refinement) = (inputs.camera.size, technique.refinement);
        let lights = inputs.sun_count() + sources.lights.iter().flatten().count() as u32;
        let has_work = refinement.contact || refinement.rays.is_some() || casters.has_tints();
        let depth = maskable_depth(inputs).filter(|_| has_work && lights > 0);
        let size = depth.map_or([1; 3], |_| [width, height, 1 + lights.min(MOST_ENTRIES)]);
        let mut all = inputs.suns.iter().flatten().chain(sources.lights.iter().flatten().copied());
        let blends = (refinement.rays.is_some() || refinement.tints) && all.any(Light::is_soft);
        for (layers, size) in
            [(&mut self.texture, size), (&mut self.unblended, if blends { size } else { [1; 3] })]
        {
            if size != layers.size() {
                (*layers, self.made) = (texture(recorder.device, size), None);
            }
        }
        let Some(depth) = depth else { return false };

        let unchanged = self.is_unchanged(inputs, sources, frames);
        recorder.queue.write_buffer(
            &self.state,
            0,
            cast_slice(&[0, 0, u32::from(unchanged), size[2]]),
        );
        if !unchanged {
            let old = self.rigid_casters.take();
            let build = || RigidCasters::build(recorder, casters, sources.origin, old);
            self.rigid_casters = technique.has_ray_queries.then(build);
        }
        let (spare, blank) = (&self.spare.0, &self.spare.1.view);
        let (lamps, near) = sources.lamps.unwrap_or((spare, spare));
        let mut bindings: Vec<&dyn Binding> = vec![
            &sources.frame.uniform,
            lamps,
            depth,
            &self.texture.view,
            &self.state,
            casters.geometry(),
            near,
            sources.maps.unwrap_or(spare),
            sources.sun_mask.unwrap_or(blank),
            sources.lamp_mask.unwrap_or(blank),
            &self.unblended.view,
        ];
        if let Some(RigidCasters { tree, records }) = &self.rigid_casters {
            bindings.extend([records as &dyn Binding, tree]);
        }
        let own = flags_wgsl([
            ("CONTACT", refinement.contact),
            ("BLENDS", blends),
            ("HAS_MASKS", refinement.has_masks),
            ("HAS_LAMPS", sources.lamps.is_some()),
            ("ON_MAPS", sources.maps.is_some()),
        ]);
        let cast =
            if technique.has_ray_queries { rays::HARDWARE_WGSL } else { rays::SOFTWARE_WGSL };
        let [effects, sections] = casters.hooks_wgsl();
        let for_blending = [recorder.prelude, &refinement.wgsl()].concat();
        let prelude = [cast, &for_blending, &own, effects, sections].concat();
        let mut pass = recorder.pass(Stage::Refine);
        pass.prelude = &prelude;
        let tiles = [width.div_ceil(TILE), height.div_ceil(TILE), 1];
        pass.run(&REFINE, tiles, &bindings);
        if blends {
            pass.prelude = &for_blending;
            let (unblended, refined) = (&self.unblended.view, &self.texture.view);
            pass.run(&rays::BLEND, tiles, &[&sources.frame.uniform, depth, unblended, refined]);
        }
        true
    }

    /// Whether a frame that is known to have been submitted made the mask from the same scene.
    fn is_unchanged(
        &mut self,
        Inputs { casters, technique, .. }: &Inputs,
        sources: &Sources,
        (frame_number, reported): (u64, Option<u64>),
    ) -> bool {
        let lamps = sources.lights.iter().map(|light| light.copied()).collect();
        let scene = Scene { frame: sources.frame.version(), lamps, builds: casters.builds() };
        // Under a budget the pages, and so their verdicts, get better from frame to frame.
        let is_paced =
            matches!(&technique.settings.layout, Layout::Pages(it) if it.draw_budget_ms.is_some());
        self.made
            .take_if(|(old, made, _)| is_paced || *old != technique.settings || *made != scene);
        let (.., since) =
            self.made.get_or_insert_with(|| (technique.settings.clone(), scene, frame_number));
        reported >= Some(*since)
    }

    pub fn bytes(&self) -> u64 {
        self.texture.bytes()
            + self.unblended.bytes()
            + Buffer::total([&self.state, &self.spare.0])
            + self.spare.1.bytes()
            + self.rigid_casters.as_ref().map_or(0, |rigid| rigid.records.size())
    }
}

fn texture(device: &wgpu::Device, size: [u32; 3]) -> Layers {
    let (format, usage) = (wgpu::TextureFormat::R32Uint, wgpu::TextureUsages::STORAGE_BINDING);
    Layers::new(device, "sciara refined", size, 1, format, usage)
}
