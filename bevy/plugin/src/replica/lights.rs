//! A light for each of Bevy's that casts shadows.

use std::f64::consts::FRAC_PI_2;

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::entity::EntityHashMap;
use bevy::light::SunDisk;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::sync_world::RenderEntity;
use sciara::{Lamp, Light, LightId};

use super::Replica;
use crate::SciaraStatus;
use crate::status::Reason;

#[derive(Default)]
pub struct Lights {
    /// By their entities in the render world.
    pub ours: EntityHashMap<LightId>,
    /// How many are left to Bevy.
    pub left: usize,
    /// What each bit of a caster's mask stands for: that it is on one of these layers.
    layers: Vec<RenderLayers>,
    /// Whether that changed in this frame.
    pub have_new_layers: bool,
    pub have_had_lamps: bool,
}

type Kinds = AnyOf<(&'static DirectionalLight, &'static PointLight, &'static SpotLight)>;
type Place =
    (&'static GlobalTransform, &'static InheritedVisibility, Option<&'static RenderLayers>);

/// Lights are few, and the library finds for itself which have changed.
pub fn extract(
    mut replica: ResMut<Replica>,
    entities: Extract<Query<(Entity, RenderEntity, Kinds, Place, Option<&SunDisk>)>>,
    status: Res<SciaraStatus>,
) -> Result<(), sciara::Error> {
    let Replica { shadows, lights, .. } = &mut *replica;
    let mut casting = EntityHashMap::default();
    for (entity, render_entity, kinds, (transform, visibility, layers), disk) in &entities {
        let light =
            light_of(kinds, transform, disk.unwrap_or_default()).filter(|_| visibility.get());
        casting.extend(light.map(|light| {
            (render_entity, (entity, light, kinds.0.is_none(), layers.unwrap_or_default()))
        }));
    }
    for (_, id) in lights.ours.extract_if(|entity, _| !casting.contains_key(entity)) {
        shadows.remove_light(id)?;
    }

    (lights.left, lights.have_new_layers) = (0, false);
    let in_use = Vec::from_iter(casting.values().map(|&(.., layers)| layers));
    for (&render_entity, &(entity, light, is_lamp, layers)) in &casting {
        let light = lights.bit_for(layers, &in_use).map(|bit| light.with_caster_mask(1 << bit));
        if let Some(&id) = lights.ours.get(&render_entity) {
            if light.is_some_and(|light| shadows.set_light(id, light).is_ok()) {
                continue;
            }
            lights.ours.remove(&render_entity);
            shadows.remove_light(id)?;
        }
        match light
            .ok_or(Reason::Layers)
            .and_then(|it| shadows.add_light(it).map_err(Reason::Light))
        {
            Ok(id) => {
                lights.have_had_lamps |= is_lamp;
                lights.ours.insert(render_entity, id);
            }
            Err(reason) => {
                status.leave(format_args!("the light {entity}"), &reason);
                lights.left += 1;
            }
        }
    }
    Ok(())
}

/// `None` if it casts no shadows.
fn light_of(
    kinds: (Option<&DirectionalLight>, Option<&PointLight>, Option<&SpotLight>),
    transform: &GlobalTransform,
    disk: &SunDisk,
) -> Option<Light> {
    let [position, forward] =
        [transform.translation(), -transform.affine().matrix3.z_axis.to_vec3()]
            .map(|it| it.as_dvec3().to_array());
    // Bevy's near plane is what lets a light out of its bulb.
    let sized = |lamp: Lamp, range: f32, radius: f32, near: f32| {
        lamp.with_range(range.into()).with_radius(radius.into()).with_clearance(near.into()).into()
    };
    match kinds {
        (_, _, Some(it)) => it.shadow_maps_enabled.then(|| {
            let spot = Lamp::spot(position, forward, f64::from(it.outer_angle).min(FRAC_PI_2));
            sized(spot, it.range, it.radius, it.shadow_map_near_z)
        }),
        (_, Some(it), _) => (it.shadow_maps_enabled)
            .then(|| sized(Lamp::point(position), it.range, it.radius, it.shadow_map_near_z)),
        (sun, ..) => (sun?.shadow_maps_enabled).then(|| {
            Light::sun(forward.map(|it| -it)).with_diameter_radians(disk.angular_size.into())
        }),
    }
}

impl Lights {
    /// The mask of a caster on these layers.
    pub fn mask_for(&self, layers: &RenderLayers) -> u16 {
        (0..).zip(&self.layers).map(|(bit, lit)| u16::from(lit.intersects(layers)) << bit).sum()
    }

    /// `None` if every bit stands for other layers that are `in_use`.
    fn bit_for(&mut self, layers: &RenderLayers, in_use: &[&RenderLayers]) -> Option<usize> {
        if let Some(bit) = self.layers.iter().position(|known| known == layers) {
            return Some(bit);
        }
        if self.layers.len() < u16::BITS as usize {
            self.layers.push(layers.clone());
        } else {
            *self.layers.iter_mut().find(|known| !in_use.contains(&&**known))? = layers.clone();
        }
        self.have_new_layers = true;
        self.bit_for(layers, in_use)
    }
}
