//! Reads mesh primitives as triangle lists.

use std::collections::HashMap;
use std::ops::Range;

use super::container::File;
use super::materials::Materials;
use super::{Fallible, Loaded, accessor, item, schema};
use crate::Mesh;

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

/// The scene's meshes for each of the file's that was read.
#[derive(Default)]
pub struct Meshes {
    read: HashMap<usize, Range<usize>>,
    materials: Materials,
}

impl Meshes {
    /// One scene mesh for each primitive with triangles. Points and lines cast no shadow.
    pub fn get(
        &mut self,
        file: &File,
        index: usize,
        loaded: &mut Loaded,
    ) -> Fallible<Range<usize>> {
        if let Some(known) = self.read.get(&index) {
            return Ok(known.clone());
        }
        let first = loaded.scene.meshes.len();
        for primitive in &item(&file.root.meshes, index, "mesh")?.primitives {
            let mesh = self.primitive(file, primitive, loaded);
            loaded.scene.meshes.extend(mesh.map_err(|cause| format!("mesh {index}: {cause}"))?);
        }
        Ok(self.read.entry(index).or_insert(first..loaded.scene.meshes.len()).clone())
    }

    fn primitive(
        &mut self,
        file: &File,
        primitive: &schema::Primitive,
        loaded: &mut Loaded,
    ) -> Fallible<Option<Mesh>> {
        let mode = primitive.mode.unwrap_or(TRIANGLES);
        let (Some(&positions), TRIANGLES..=FAN) = (primitive.attributes.get("POSITION"), mode)
        else {
            return Ok(None);
        };
        let positions = accessor::floats(file, positions)?;
        let count = positions.len();
        let corners = match primitive.indices {
            Some(indices) => accessor::indices(file, indices)?,
            None => (0..count as u32).collect(),
        };
        if let Some(index) = corners.iter().find(|&&index| index as usize >= count) {
            return Err(format!(
                "index {index} is out of range for its {count} vertices; export the file again"
            ));
        }
        let (material, uv_source) = self.materials.read(file, primitive.material, loaded)?;
        let mut uvs = Vec::new();
        if let Some(source) = uv_source {
            uvs = attribute(file, primitive, &format!("TEXCOORD_{}", source.set), count)?;
            for uv in &mut uvs {
                *uv = source.transform.transform_point2((*uv).into()).into();
            }
        }
        let mesh = Mesh {
            positions,
            normals: attribute(file, primitive, "NORMAL", count)?,
            uvs,
            colors: attribute(file, primitive, "COLOR_0", count)?,
            indices: triangle_list(mode, corners),
            material,
        };
        Ok(Some(mesh).filter(|mesh| !mesh.indices.is_empty()))
    }
}

/// An optional attribute: empty, or one value for each vertex.
fn attribute<const N: usize>(
    file: &File,
    primitive: &schema::Primitive,
    name: &str,
    count: usize,
) -> Fallible<Vec<[f32; N]>> {
    let Some(&index) = primitive.attributes.get(name) else { return Ok(Vec::new()) };
    let values = accessor::floats(file, index)?;
    if values.len() != count {
        let found = values.len();
        return Err(format!("{name} has {found} values for {count} vertices; export it again"));
    }
    Ok(values)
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
