//! Tells the library about a scene, and keeps it in step as the scene changes.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use rayon::prelude::*;
use sciara::{
    AlphaImage, CasterId, ColorImage, Cutout, Error, ImageId, Light, LightId, MeshData, MeshId,
    Pose, PreparedMesh, Shadows, Translucency,
};
use sciara_scene::{Filter, Instance, Lamp, Material, Mesh, Role, Scene, Sun, Texture};

use crate::materials::address_mode;

/// The library's handles for a scene's parts.
pub struct Casters {
    meshes: Vec<MeshId>,
    placed: Vec<(Instance, CasterId)>,
    /// The suns, and the lamps.
    lights: [Vec<LightId>; 2],
}

impl Casters {
    /// Adds the scene's meshes, preparing them on every core.
    pub fn new(shadows: &mut Shadows, scene: &Scene) -> Result<Self, Error> {
        let mut images = HashMap::new();
        for texture in scene.meshes.iter().filter_map(cutting_texture) {
            if let Entry::Vacant(entry) = images.entry(texture) {
                let image = &scene.images[texture.image];
                let alpha: Vec<_> = image.pixels().map(|pixel| pixel[3]).collect();
                let (size, wrap) = (image.dimensions().into(), texture.wrap.map(address_mode));
                let has_holes = alpha.iter().any(|&alpha| alpha < u8::MAX);
                let add = || shadows.add_alpha_image(&AlphaImage { size, alpha: &alpha, wrap });
                entry.insert(has_holes.then(add).transpose()?);
            }
        }
        let mut filters: Vec<(&Material, Tint)> = Vec::new();
        for Mesh { material, .. } in scene.meshes.iter().filter(|it| it.material.is_translucent()) {
            if filters.iter().all(|(known, _)| *known != material) {
                let tint = material.filter(&scene.images).map(|filter| Tint::new(shadows, filter));
                filters.extend(tint.transpose()?.map(|tint| (material, tint)));
            }
        }
        let prepare = |mesh: &Mesh| match filters.iter().find(|(known, _)| **known == mesh.material)
        {
            Some((_, tint)) => tint.prepare(mesh),
            None => prepare(mesh, cutting_texture(mesh).and_then(|texture| images[&texture])),
        };
        let prepared: Vec<_> = scene.meshes.par_iter().map(prepare).collect();
        let meshes = prepared.into_iter().map(|mesh| shadows.add_prepared_mesh(&mesh?));
        Ok(Self {
            meshes: meshes.collect::<Result<_, _>>()?,
            placed: Vec::new(),
            lights: Default::default(),
        })
    }

    pub fn of_instance(&self, instance: usize) -> Option<CasterId> {
        self.placed.get(instance).map(|&(_, caster)| caster)
    }

    /// The indices of the `instances` that the library has not seen as they are.
    pub fn changed(&self, instances: &[Instance]) -> Vec<usize> {
        let differs =
            |&at: &usize| self.placed.get(at).is_none_or(|(known, _)| *known != instances[at]);
        (0..instances.len()).filter(differs).collect()
    }

    pub fn place(
        &mut self,
        shadows: &mut Shadows,
        instances: &[Instance],
        changed: &[usize],
    ) -> Result<(), Error> {
        for (_, caster) in self.placed.drain(instances.len().min(self.placed.len())..) {
            shadows.remove_caster(caster)?;
        }
        for (at, instance) in changed.iter().map(|&at| (at, instances[at])) {
            let (mesh, transform) =
                (self.meshes[instance.mesh], instance.world_from_mesh.to_cols_array_2d());
            let Some((known, caster)) = self.placed.get_mut(at) else {
                self.placed.push((instance, shadows.add_caster(mesh, transform)?));
                continue;
            };
            if known.mesh != instance.mesh {
                shadows.set_mesh(*caster, mesh)?;
            }
            shadows.set_transform(*caster, transform)?;
            *known = instance;
        }
        Ok(())
    }

    /// Gives an instance a pose, or takes it away. One that the library lacks is passed over.
    pub fn pose(
        &self,
        shadows: &mut Shadows,
        instance: usize,
        pose: Option<Pose>,
    ) -> Result<(), Error> {
        self.of_instance(instance).map_or(Ok(()), |caster| shadows.set_pose(caster, pose.as_ref()))
    }

    /// Returns each sun's index for `sciara_visibility`, and then each lamp's.
    pub fn light(
        &mut self,
        shadows: &mut Shadows,
        suns: &[Sun],
        lamps: &[Lamp],
    ) -> Result<Vec<u32>, Error> {
        let sun =
            |sun: &Sun| Light::sun(sun.towards.into()).with_diameter_radians(sun.diameter_radians);
        let wanted: [Vec<_>; 2] =
            [suns.iter().map(sun).collect(), lamps.iter().map(lamp).collect()];
        for (known, wanted) in self.lights.iter_mut().zip(wanted) {
            for light in known.drain(wanted.len().min(known.len())..) {
                shadows.remove_light(light)?;
            }
            for (at, light) in wanted.into_iter().enumerate() {
                match known.get(at) {
                    Some(&id) => shadows.set_light(id, light)?,
                    None => known.push(shadows.add_light(light)?),
                }
            }
        }
        Ok(self.lights.iter().flatten().map(|light| light.index()).collect())
    }
}

fn lamp(lamp: &Lamp) -> Light {
    let position = lamp.position.into();
    let shape = match (lamp.rectangle, lamp.cone) {
        (Some(half_edges), _) => sciara::Lamp::rectangle(position, half_edges.map(Into::into)),
        (_, Some(cone)) => sciara::Lamp::spot(position, cone.direction.into(), cone.outer_radians),
        _ => sciara::Lamp::point(position),
    };
    shape.with_range(lamp.range).with_radius(lamp.radius).into()
}

fn cutting_texture(mesh: &Mesh) -> Option<Texture> {
    mesh.material
        .alpha
        .cutoff()
        .and(mesh.material.base_color_texture)
        .filter(|_| !mesh.material.is_translucent())
}

fn prepare(mesh: &Mesh, image: Option<ImageId>) -> Result<PreparedMesh, Error> {
    let indices = if mesh.role == Role::Solid { &mesh.indices[..] } else { &[] };
    let data = MeshData::new(&mesh.positions, indices);
    let Some(cutoff) = mesh.material.alpha.cutoff() else { return PreparedMesh::new(&data) };
    let uvs = uvs_of(mesh);
    let alphas: Vec<_> = mesh.colors.iter().map(|color| color[3]).collect();
    PreparedMesh::new(&data.with_cutout(Cutout {
        image: image.map(|image| (image, &uvs[..])),
        vertex_alpha: (!alphas.is_empty()).then_some(&alphas),
        factor: mesh.material.base_color[3],
        cutoff,
    }))
}

fn uvs_of(mesh: &Mesh) -> Vec<[f32; 2]> {
    let mut uvs = mesh.uvs.clone();
    uvs.resize(mesh.positions.len(), [0.0; 2]);
    uvs
}

/// A translucent material, with its image in the library.
struct Tint<'a>(Filter<'a>, Option<ImageId>);

impl<'a> Tint<'a> {
    fn new(shadows: &mut Shadows, mut filter: Filter<'a>) -> Result<Self, Error> {
        let image = filter.image.take().map(|(image, wrap)| {
            let (size, wrap) = (image.dimensions().into(), wrap.map(address_mode));
            // With no colour to pass, alpha is all that matters.
            if filter.factor[..3] == [0.0; 3] {
                let alpha = &Vec::from_iter(image.pixels().map(|pixel| pixel[3]));
                return shadows.add_alpha_image(&AlphaImage { size, alpha, wrap });
            }
            shadows.add_color_image(&ColorImage { size, rgba: image.as_raw().as_chunks().0, wrap })
        });
        Ok(Self(filter, image.transpose()?))
    }

    fn prepare(&self, mesh: &Mesh) -> Result<PreparedMesh, Error> {
        let (&Self(Filter { factor, uses_alpha, cutoff, .. }, image), uvs) = (self, uvs_of(mesh));
        let color = |&[red, green, blue, alpha]: &[f32; 4]| {
            [red, green, blue, if uses_alpha { alpha } else { 1.0 }]
        };
        let colors = Vec::from_iter(mesh.colors.iter().map(color));
        PreparedMesh::new(&MeshData::new(&mesh.positions, &mesh.indices).with_translucency(
            Translucency {
                image: image.map(|image| (image, &uvs[..])),
                vertex_colors: (!colors.is_empty()).then_some(&colors),
                factor,
                cutoff,
            },
        ))
    }
}
