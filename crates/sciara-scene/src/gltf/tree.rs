//! Walks the node tree.

use std::collections::BTreeSet;

use super::{Fallible, item, limits, schema};
use crate::animation::rig::Place;

/// A node reached more often than this is taken to be in a cycle.
const MAX_VISITS: u8 = 16;

/// The places of the default scene's nodes, then those of the others, which may be joints.
pub struct Tree {
    pub places: Vec<Place>,
    shown: usize,
}

impl Tree {
    pub fn of(root: &schema::Root) -> Fallible<Self> {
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
        let (mut places, mut visits) = (Vec::new(), vec![0; root.nodes.len()]);
        walk(root, roots, &mut visits, &mut places)?;
        let shown = places.len();
        let others: Vec<_> =
            (0..visits.len()).filter(|&node| visits[node] == 0 && !has_parent[node]).collect();
        walk(root, &others, &mut visits, &mut places)?;
        Ok(Self { places, shown })
    }

    /// The places in the default scene, parents first.
    pub fn shown(&self) -> &[Place] {
        &self.places[..self.shown]
    }

    /// The meshes in the default scene.
    pub fn meshes(&self, root: &schema::Root) -> Fallible<BTreeSet<usize>> {
        let used = self.shown().iter().filter_map(|place| root.nodes[place.node].mesh);
        used.map(|mesh| item(&root.meshes, mesh, "mesh").map(|_| mesh)).collect()
    }
}

fn walk(
    root: &schema::Root,
    from: &[usize],
    visits: &mut [u8],
    places: &mut Vec<Place>,
) -> Fallible<()> {
    let mut pending: Vec<_> = from.iter().rev().map(|&node| (node, None, 1)).collect();
    while let Some((node, parent, depth)) = pending.pop() {
        let children = &item(&root.nodes, node, "node")?.children;
        visits[node] += 1;
        if visits[node] > MAX_VISITS {
            return Err(format!("node {node} is in a cycle; export the file again"));
        }
        limits::NODE_DEPTH.check(depth).map_err(|cause| format!("node {node}: {cause}"))?;
        pending.extend(children.iter().rev().map(|&child| (child, Some(places.len()), depth + 1)));
        places.push(Place { node, parent });
    }
    Ok(())
}
