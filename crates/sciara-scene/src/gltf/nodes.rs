//! Flattens the node tree into placed meshes, cameras and lights.

use glam::{DMat3, DMat4, DQuat, DVec3};

use super::container::File;
use super::meshes::Meshes;
use super::{Fallible, Loaded, item, lights, schema};
use crate::{Bounds, Camera, Lens};

pub fn place_all(file: &File, loaded: &mut Loaded) -> Fallible<()> {
    let root = &file.root;
    let mut meshes = Meshes::default();
    let (mut cameras, mut lights) = (Vec::new(), Vec::new());
    for (index, world_from_node) in walk(root)? {
        let node = &root.nodes[index];
        if let Some(mesh) = node.mesh {
            for mesh in meshes.get(file, mesh, loaded)? {
                loaded.scene.place(mesh, world_from_node);
            }
        }
        cameras.extend(node.camera.map(|camera| (camera, world_from_node)));
        lights.extend(node.extensions.punctual.as_ref().map(|used| (used.light, world_from_node)));
    }

    cameras.sort_by_key(|&(index, _)| index);
    let bounds = loaded.scene.bounds();
    for (index, world_from_node) in cameras {
        let camera = camera(item(&root.cameras, index, "camera")?, world_from_node, bounds);
        let broken = || format!("camera {index} has no usable lens or direction; fix or delete it");
        loaded.scene.cameras.push(camera.ok_or_else(broken)?);
    }

    lights.sort_by_key(|&(index, _)| index);
    for (index, world_from_node) in lights {
        let light = item(&root.extensions.punctual.lights, index, "light")?;
        let placed = lights::place(light, world_from_node);
        loaded.scene.lights.push(placed.map_err(|cause| format!("light {index} has {cause}"))?);
    }
    Ok(())
}

/// Each node of the default scene with its world transform, parents first.
fn walk(root: &schema::Root) -> Fallible<Vec<(usize, DMat4)>> {
    let roots = match root.scene.or((!root.scenes.is_empty()).then_some(0)) {
        Some(scene) => &item(&root.scenes, scene, "scene")?.nodes[..],
        None => &[],
    };
    // A node may have a parent and be a root as well; viewers draw it in both places.
    let mut has_parent = vec![false; root.nodes.len()];
    for &child in root.nodes.iter().flat_map(|node| &node.children) {
        item(&root.nodes, child, "node")?;
        if std::mem::replace(&mut has_parent[child], true) {
            return Err(format!("node {child} has two parents; export the file again"));
        }
    }
    let mut placed = Vec::new();
    let mut visits = vec![0u8; root.nodes.len()];
    let mut pending: Vec<_> = roots.iter().rev().map(|&node| (node, DMat4::IDENTITY)).collect();
    while let Some((index, world_from_parent)) = pending.pop() {
        let node = item(&root.nodes, index, "node")?;
        visits[index] += 1;
        if visits[index] > MAX_VISITS {
            return Err(format!("node {index} is in a cycle; export the file again"));
        }
        let world_from_node = world_from_parent * parent_from_node(node);
        if !world_from_node.is_finite() {
            return Err(format!("node {index} has a NaN or infinite transform; fix its values"));
        }
        placed.push((index, world_from_node));
        pending.extend(node.children.iter().rev().map(|&child| (child, world_from_node)));
    }
    Ok(placed)
}

/// A node reached more often than this is taken to be in a cycle.
const MAX_VISITS: u8 = 16;

fn parent_from_node(node: &schema::Node) -> DMat4 {
    match node.matrix {
        Some(columns) => DMat4::from_cols_array(&columns),
        None => DMat4::from_scale_rotation_translation(
            node.scale.map_or(DVec3::ONE, DVec3::from),
            node.rotation.map_or(DQuat::IDENTITY, |xyzw| DQuat::from_array(xyzw).normalize()),
            node.translation.into(),
        ),
    }
}

fn camera(source: &schema::Camera, world_from_node: DMat4, bounds: Bounds) -> Option<Camera> {
    let lens = match (&source.perspective, &source.orthographic) {
        (Some(lens), _) if lens.yfov > 0.0 && lens.yfov < std::f64::consts::PI => {
            Lens::Perspective { fov_radians: lens.yfov }
        }
        (_, Some(lens)) if lens.ymag != 0.0 => Lens::Orthographic { half_height: lens.ymag.abs() },
        _ => return None,
    };
    let eye = world_from_node.w_axis.truncate();
    let back = world_from_node.z_axis.truncate().try_normalize()?;
    let right = world_from_node.y_axis.truncate().cross(back).try_normalize()?;
    let world_from_view = DMat3::from_cols(right, back.cross(right), back);
    Some(Camera { eye, world_from_view, lens, near: 0.0, far: 0.0 }.with_lens(lens, bounds))
}
