//! What one frame of one view is made from.

use std::sync::Arc;

use bytemuck::Zeroable;
use glam::DVec3;

use crate::casters::{Casters, split_position};
use crate::layout::frame::{GpuFrame, MAX_SUNS};
use crate::layout::maps::Shape;
use crate::layout::outlook::Outlook;
use crate::technique::Technique;
use crate::{Bias, Camera, Light};

#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub camera: &'a Camera,
    pub depth: Option<&'a wgpu::TextureView>,
    pub casters: &'a Casters,
    /// By light index.
    pub suns: &'a [Option<Light>],
    pub technique: &'a Arc<Technique>,
    /// Whether the view is one of a stereo pair.
    pub is_an_eye: bool,
    pub is_software: bool,
    pub draw_rounds: u32,
}

impl Inputs<'_> {
    /// One for each of [`Self::sun_slots`]: its sun, if there is one and anything casts.
    pub fn casting_suns(&self) -> Vec<Option<Light>> {
        let sun = |index: usize| {
            self.suns.get(index).copied()?.filter(|_| !self.casters.bounds().is_empty())
        };
        (0..self.sun_slots() as usize).map(sun).collect()
    }

    /// One past the highest light index in use, or 1 if there is none.
    pub fn sun_slots(&self) -> u32 {
        self.suns.iter().rposition(Option::is_some).unwrap_or(0) as u32 + 1
    }

    pub fn sun_count(&self) -> u32 {
        self.suns.iter().flatten().count() as u32
    }

    pub fn caster_masks(&self) -> [u32; MAX_SUNS] {
        std::array::from_fn(|sun| {
            self.suns
                .get(sun)
                .copied()
                .flatten()
                .map_or(u16::MAX, |light| light.caster_mask())
                .into()
        })
    }

    /// That of the suns' classic maps. With no sun they only fill the host's bindings.
    pub fn shape(&self) -> Option<Shape> {
        let least = |shape| Shape { resolution: 1, count: 1, ..shape };
        self.technique.shape.map(|shape| if self.sun_count() == 0 { least(shape) } else { shape })
    }

    /// The frame's uniform, with no suns and no pool yet.
    pub fn frame(&self, outlook: &Outlook) -> GpuFrame {
        let Self { camera, casters, technique, .. } = self;
        let (cell, fraction) = split_position(outlook.origin);
        let (texel_from_local, texel_per_distance) = outlook.texel_from_local();
        let mut frame = GpuFrame {
            local_from_clip: outlook.clip_from_local().inverse().as_mat4().to_cols_array_2d(),
            clip_from_local: outlook.clip_from_local().as_mat4().to_cols_array_2d(),
            pixel_steps: outlook.frustum.pixel_steps.map(|step| step.as_vec3().extend(0.0).into()),
            texel_from_local,
            local_from_shading: (DVec3::from(camera.shading_origin) - outlook.origin).as_vec3(),
            texel_per_distance,
            cell,
            caster_count: casters.record_count(),
            fraction,
            forward: outlook.frustum.forward.as_vec3(),
            texels_per_depth: outlook.texel_at(1.0).recip() as f32,
            depth_step: self.depth.map_or(0.0, depth_step),
            edit: casters.edit(),
            perspective: outlook.frustum.perspective.into(),
            draw_rounds: self.draw_rounds,
            casting_side: technique.settings.faces.side(),
            tuning: technique.recipe.tuning.map(|number| number as f32),
            rays_per_pixel: technique.refinement.rays.unwrap_or_default().per_pixel,
            has_rays: technique.refinement.rays.is_some().into(),
            caster_masks: self.caster_masks(),
            corner: camera.corner,
            size: if self.depth.is_some() { camera.size } else { [0; 2] },
            ..GpuFrame::zeroed()
        };
        if let Bias::Manual(bias) = technique.settings.bias {
            frame.receiver_constant = bias.constant as f32;
            frame.receiver_slope = bias.slope_scaled as f32;
            frame.normal_offset = bias.normal_offset as f32;
            frame.caster_constant = bias.caster_constant as f32;
            frame.caster_slope = bias.caster_slope as f32;
        }
        frame
    }
}

/// The gap between a fixed-point depth format's values; 0 for floats.
fn depth_step(depth: &wgpu::TextureView) -> f32 {
    match depth.texture().format() {
        wgpu::TextureFormat::Depth32Float | wgpu::TextureFormat::Depth32FloatStencil8 => 0.0,
        wgpu::TextureFormat::Depth16Unorm => 2f32.powi(-16),
        _ => 2f32.powi(-24),
    }
}
