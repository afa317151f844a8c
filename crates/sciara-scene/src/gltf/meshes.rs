//! Reads mesh primitives as triangle lists.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::container::File;
use super::draco::Draco;
use super::{Fallible, accessor, materials, schema};
use crate::{Influence, Material, Mesh, Morph, Role};

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

/// The scene's meshes for each of the file's that is used.
pub type Primitives = HashMap<usize, Range<usize>>;

/// The primitives with triangles, each with its positions. Points and lines cast no shadow.
pub fn surfaces(mesh: &schema::Mesh) -> impl Iterator<Item = (&schema::Primitive, usize)> {
    let filled =
        mesh.primitives.iter().filter(|it| matches!(it.mode, None | Some(TRIANGLES..=FAN)));
    filled.filter_map(|primitive| Some((primitive, *primitive.attributes.get("POSITION")?)))
}

/// How many triangles a primitive says that it has.
pub fn claimed_triangles(
    root: &schema::Root,
    primitive: &schema::Primitive,
    positions: usize,
) -> Fallible<usize> {
    let corners = accessor::count(root, primitive.indices.unwrap_or(positions))?;
    Ok(if matches!(primitive.mode, Some(STRIP | FAN)) {
        corners.saturating_sub(2)
    } else {
        corners / 3
    })
}

/// One mesh for each surface of the `used` meshes, read on every core.
pub fn read(file: &File, used: &BTreeSet<usize>) -> Fallible<(Vec<Mesh>, Primitives)> {
    let of_mesh = |&index: &usize| surfaces(&file.root.meshes[index]).map(move |it| (index, it));
    let work: Vec<_> = used.iter().flat_map(of_mesh).collect();
    let read: Vec<_> =
        work.par_iter().map(|&(_, (it, positions))| mesh(file, it, positions)).collect();
    let (mut meshes, mut primitives) = (Vec::new(), Primitives::new());
    for ((index, _), mesh) in work.into_iter().zip(read) {
        let mesh = mesh.map_err(|cause| format!("mesh {index}: {cause}"))?;
        if !mesh.indices.is_empty() {
            primitives.entry(index).or_insert(meshes.len()..meshes.len()).end += 1;
            meshes.push(mesh);
        }
    }
    Ok((meshes, primitives))
}

fn mesh(file: &File, primitive: &schema::Primitive, positions: usize) -> Fallible<Mesh> {
    let claimed = accessor::count(&file.root, positions)?;
    // Only the stream knows, where a Draco primitive has no accessor for its indices.
    let triangles = match primitive.indices {
        Some(_) => claimed_triangles(&file.root, primitive, positions)?,
        None => claimed,
    };
    let packed = primitive.extensions.draco.as_ref();
    let draco = packed.map(|packed| Draco::decode(file, packed, claimed, triangles)).transpose()?;
    let count = draco.as_ref().map_or(claimed, Draco::vertices);
    let vertices = Vertices { file, names: &primitive.attributes, draco: draco.as_ref(), count };

    let points = vertices.raw("POSITION")?;
    accessor::check_finite(points.as_flattened(), positions)?;
    let mode = primitive.mode.unwrap_or(TRIANGLES);
    let indices = match (&draco, primitive.indices) {
        (Some(draco), _) => draco.indices(),
        (None, Some(indices)) => triangle_list(mode, accessor::indices(file, indices)?),
        (None, None) => triangle_list(mode, (0..count as u32).collect()),
    };
    if let Some(index) = indices.iter().find(|&&index| index as usize >= count) {
        return Err(format!(
            "index {index} is out of range for its {count} vertices; export the file again"
        ));
    }
    let (material, uv_source) = materials::read(&file.root, primitive.material)?;
    let mut uvs = Vec::new();
    if let Some(source) = uv_source {
        uvs = vertices.get(&format!("TEXCOORD_{}", source.set))?;
        for uv in &mut uvs {
            *uv = source.transform.transform_point2((*uv).into()).into();
        }
    }
    let morph = |names| {
        let changes = Vertices { names, draco: None, ..vertices };
        Ok(Morph { positions: changes.get("POSITION")?, normals: changes.get("NORMAL")? })
    };
    let one_sided = primitive.material.is_some_and(|at| !file.root.materials[at].double_sided);
    Ok(Mesh {
        role: Role::Solid,
        is_outline: one_sided && is_black(&material) && is_inside_out(&points, &indices),
        positions: points,
        normals: vertices.get("NORMAL")?,
        uvs,
        colors: vertices.get("COLOR_0")?,
        indices,
        material,
        skin: skin(&vertices)?,
        morphs: primitive.targets.iter().map(morph).collect::<Fallible<_>>()?,
    })
}

fn is_black(material: &Material) -> bool {
    material.base_color[..3].iter().all(|&channel| channel < 0.02)
}

/// Whether the volume that the triangles enclose is negative.
fn is_inside_out(positions: &[[f32; 3]], indices: &[u32]) -> bool {
    let point = |&at: &u32| Vec3::from(positions[at as usize]).as_dvec3();
    let middle = indices.iter().map(point).sum::<DVec3>() / indices.len() as f64;
    let cones = indices.as_chunks().0.iter().map(|corners: &[u32; 3]| {
        let [a, b, c] = corners.each_ref().map(|at| point(at) - middle);
        (a.dot(b.cross(c)), a.length() * b.length() * c.length())
    });
    // A flat sheet encloses only rounding error.
    let (volume, scale) = cones.fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
    volume < -1e-6 * scale
}

/// The attributes of a primitive or of a morph target.
#[derive(Clone, Copy)]
struct Vertices<'a> {
    file: &'a File,
    names: &'a schema::Attributes,
    draco: Option<&'a Draco<'a>>,
    count: usize,
}

impl Vertices<'_> {
    /// Empty, or one value for each vertex.
    fn raw<const N: usize>(&self, name: &str) -> Fallible<Vec<[f32; N]>> {
        let Some(&index) = self.names.get(name) else { return Ok(Vec::new()) };
        let (found, count) = (accessor::count(&self.file.root, index)?, self.count);
        let format = &self.file.root.accessors[index];
        match self.draco.and_then(|draco| draco.attribute(name, format)) {
            Some(values) => values,
            None if found == count => accessor::unchecked(self.file, index),
            None => Err(format!("{name} has {found} values for {count} vertices; export it again")),
        }
    }

    /// The same, with zeros for the NaNs that exporters write for degenerate triangles.
    fn get<const N: usize>(&self, name: &str) -> Fallible<Vec<[f32; N]>> {
        let mut values = self.raw(name)?;
        values.as_flattened_mut().iter_mut().filter(|it| !it.is_finite()).for_each(|it| *it = 0.0);
        Ok(values)
    }
}

/// Weights are made to add up to 1. A vertex with none follows the first joint, as in other viewers.
fn skin(vertices: &Vertices) -> Fallible<Vec<Vec<Influence>>> {
    let mut sets: Vec<Vec<Influence>> = Vec::new();
    loop {
        let [joints, weights] =
            ["JOINTS", "WEIGHTS"].map(|name| vertices.get::<4>(&format!("{name}_{}", sets.len())));
        let influence = |(joints, weights): ([f32; 4], [f32; 4])| Influence {
            // Where it has no weight, a joint may be any number.
            joints: std::array::from_fn(|at| if weights[at] > 0.0 { joints[at] as u16 } else { 0 }),
            weights: weights.map(|weight| weight.max(0.0)),
        };
        let set: Vec<_> = joints?.into_iter().zip(weights?).map(influence).collect();
        if set.is_empty() {
            break;
        }
        sets.push(set);
    }
    for vertex in 0..sets.first().map_or(0, Vec::len) {
        let total: f64 = sets.iter().flat_map(|set| set[vertex].weights).map(f64::from).sum();
        if total == 0.0 {
            sets[0][vertex].weights[0] = 1.0;
            continue;
        }
        for weight in sets.iter_mut().flat_map(|set| &mut set[vertex].weights) {
            *weight = (f64::from(*weight) / total) as f32;
        }
    }
    Ok(sets)
}

fn triangle_list(mode: u32, mut corners: Vec<u32>) -> Vec<u32> {
    let threes = corners.windows(3);
    match mode {
        STRIP => {
            threes.enumerate().flat_map(|(at, c)| [c[0], c[1 + at % 2], c[2 - at % 2]]).collect()
        }
        FAN => threes.flat_map(|c| [c[1], c[2], corners[0]]).collect(),
        _ => {
            corners.truncate(corners.len() / 3 * 3);
            corners
        }
    }
}
