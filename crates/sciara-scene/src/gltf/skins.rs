//! Reads skins: their joints, and where each was when the mesh was bound to it.

use glam::{DMat4, Mat4};

use super::container::File;
use super::tree::Tree;
use super::{Fallible, accessor, item, schema};
use crate::animation::rig::Joint;

pub fn read(file: &File, tree: &Tree) -> Fallible<Vec<Vec<Joint>>> {
    let mut places = vec![None; file.root.nodes.len()];
    // A joint that is listed as a root too still follows its parent.
    for (at, place) in tree.places.iter().enumerate() {
        if place.parent.is_some() || places[place.node].is_none() {
            places[place.node] = Some(at);
        }
    }
    let skin = |(index, skin)| {
        joints(file, skin, &places).map_err(|cause| format!("skin {index}: {cause}"))
    };
    file.root.skins.iter().enumerate().map(skin).collect()
}

fn joints(file: &File, skin: &schema::Skin, places: &[Option<usize>]) -> Fallible<Vec<Joint>> {
    let count = skin.joints.len();
    let matrices = match skin.inverse_bind_matrices {
        Some(index) => accessor::floats(file, index)?,
        None => vec![Mat4::IDENTITY.to_cols_array(); count],
    };
    if matrices.len() < count {
        let found = matrices.len();
        return Err(format!("it has {found} matrices for {count} joints; export the file again"));
    }
    let joint = |(&node, matrix): (&usize, [f32; 16])| {
        let place = item(places, node, "node")?;
        let place =
            place.ok_or_else(|| format!("node {node} is in a cycle; export the file again"))?;
        let mut joint_from_mesh = DMat4::from_cols_array(&matrix.map(f64::from));
        // Some exporters leave noise in the last row.
        for column in 0..4 {
            joint_from_mesh.col_mut(column).w = f64::from(column == 3);
        }
        Ok(Joint { place, joint_from_mesh })
    };
    skin.joints.iter().zip(matrices).map(joint).collect()
}
