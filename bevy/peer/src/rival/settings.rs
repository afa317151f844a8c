//! What a user of Bevy can choose about a sun's shadows.

use std::fmt;

use bevy::light::{
    CascadeShadowConfig, CascadeShadowConfigBuilder, DirectionalLight, DirectionalLightShadowMap,
    PointLightShadowMap, ShadowFilteringMethod,
};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Filter {
    Hardware2x2,
    Gaussian,
    Temporal,
    Pcss { size: f32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Settings {
    /// Texels along the side of each cascade.
    pub map_size: u32,
    /// Where the last cascade ends.
    pub reach: f32,
    /// Where the first one ends, as a share of `reach`.
    pub first_share: f32,
    /// In scene units.
    pub depth_bias: f32,
    /// In texels.
    pub normal_bias: f32,
    pub filter: Filter,
    /// Whether the scene has point lights in place of a sun. They are left at their defaults.
    pub for_lamps: bool,
    /// Whether contact shadows are added.
    pub contact: bool,
}

impl Settings {
    /// Bevy's defaults, with every distance scaled so that shadows end at `reach`.
    pub fn reaching(reach: f32) -> Self {
        let (light, cascades) =
            (DirectionalLight::default(), CascadeShadowConfigBuilder::default());
        Self {
            map_size: DirectionalLightShadowMap::default().size as u32,
            reach,
            first_share: cascades.first_cascade_far_bound / cascades.maximum_distance,
            depth_bias: light.shadow_depth_bias * reach / cascades.maximum_distance,
            normal_bias: light.shadow_normal_bias,
            filter: Filter::Gaussian,
            for_lamps: false,
            contact: false,
        }
    }

    pub(super) fn light(&self) -> DirectionalLight {
        DirectionalLight {
            shadow_maps_enabled: true,
            contact_shadows_enabled: self.contact,
            shadow_depth_bias: self.depth_bias,
            shadow_normal_bias: self.normal_bias,
            soft_shadow_size: match self.filter {
                Filter::Pcss { size } => Some(size),
                _ => None,
            },
            ..Default::default()
        }
    }

    pub(super) fn cascades(&self) -> CascadeShadowConfig {
        let stock = CascadeShadowConfigBuilder::default();
        let scaled = CascadeShadowConfigBuilder {
            minimum_distance: stock.minimum_distance * self.reach / stock.maximum_distance,
            first_cascade_far_bound: self.first_share * self.reach,
            maximum_distance: self.reach,
            ..stock
        };
        scaled.build()
    }

    pub(super) fn method(&self) -> ShadowFilteringMethod {
        match self.filter {
            Filter::Hardware2x2 => ShadowFilteringMethod::Hardware2x2,
            Filter::Gaussian | Filter::Pcss { .. } => ShadowFilteringMethod::Gaussian,
            Filter::Temporal => ShadowFilteringMethod::Temporal,
        }
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            map_size,
            reach,
            first_share,
            depth_bias,
            normal_bias,
            filter,
            for_lamps,
            contact,
        } = self;
        if *contact {
            write!(out, "contact shadows, ")?;
        }
        if *for_lamps {
            return write!(out, "cubes of {}², Gaussian", PointLightShadowMap::default().size);
        }
        let (count, first) = (self.cascades().bounds.len(), first_share * reach);
        write!(out, "{count} × {map_size}², ending at {first:.1} to {reach:.1}, ")?;
        write!(out, "depth bias {depth_bias:.4}, normal bias {normal_bias}, ")?;
        match filter {
            Filter::Pcss { size } => write!(out, "PCSS of size {size}"),
            _ => write!(out, "{filter:?}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_its_own_reach_bevy_is_untouched() {
        let settings = Settings::reaching(CascadeShadowConfigBuilder::default().maximum_distance);
        let bounds = settings.cascades().bounds.into_iter();
        assert!(
            bounds.zip(CascadeShadowConfig::default().bounds).all(|(a, b)| (a - b).abs() < 1e-3)
        );
        assert!((settings.depth_bias - DirectionalLight::DEFAULT_SHADOW_DEPTH_BIAS).abs() < 1e-6);
        assert_eq!(settings.method(), ShadowFilteringMethod::default());
    }
}
