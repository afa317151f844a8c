//! Builds a bounding volume hierarchy, and lists its nodes so that a ray needs no stack.
//!
//! Each box comes just before what it holds, so a ray that meets it goes on to the next node, and
//! one that misses it skips to its end (Smits 1998).

use glam::Vec3A;
use obvhs::aabb::Aabb;
use obvhs::ploc::{PlocBuilder, PlocSearchDistance, SortPrecision};

/// A box that more than this share of its parent's rays would meet costs more than it saves.
const MOST_USEFUL_SHARE: f32 = 0.6;
/// The same for a box round one item, which is dearer to test than another box.
const MOST_USEFUL_LEAF_SHARE: f32 = 0.8;

pub enum Node {
    /// It holds the nodes up to its `Close`.
    Open(Aabb),
    Close,
    /// The index of one of the boxes that were given.
    Item(usize),
}

/// Visits a tree over `boxes`, whose first node is the box around them all. With `leaves`, an item
/// may have a box to itself. `search` trades the time of building for that of tracing.
pub fn flatten(
    boxes: &[Aabb],
    search: PlocSearchDistance,
    leaves: bool,
    mut visit: impl FnMut(Node),
) {
    let nudged = Vec::from_iter(boxes.iter().zip(0..).map(nudge));
    let indices = (0..boxes.len() as u32).collect();
    let tree = PlocBuilder::new().build(search, &nudged, indices, SortPrecision::U64, 0);
    // `None` closes a box. The number is the area of the nearest box above that was kept.
    let mut stack = Vec::from_iter(tree.nodes.first().map(|root| Some((root, None))));
    while let Some(next) = stack.pop() {
        let Some((node, mut above)) = next else {
            visit(Node::Close);
            continue;
        };
        let (area, first) = (node.aabb().half_area(), node.first_index as usize);
        let leaf_share = if leaves { MOST_USEFUL_LEAF_SHARE } else { 0.0 };
        let share = if node.is_leaf() { leaf_share } else { MOST_USEFUL_SHARE };
        if above.is_none_or(|above| area < share * above) {
            visit(Node::Open(*node.aabb()));
            stack.push(None);
            above = Some(area);
        }
        if node.is_leaf() {
            visit(Node::Item(tree.primitive_indices[first] as usize));
            continue;
        }
        // The larger goes first, as the likelier to stop a ray.
        let mut children = [&tree.nodes[first], &tree.nodes[first + 1]];
        children.sort_by(|a, b| a.aabb().half_area().total_cmp(&b.aabb().half_area()));
        stack.extend(children.map(|child| Some((child, above))));
    }
}

/// Grows a box by a hair that differs from its neighbours'. The builder joins boxes that are each
/// other's best match, and among ties that would be one pair in each pass over them all.
fn nudge((aabb, index): (&Aabb, u32)) -> Aabb {
    let hash = index.wrapping_mul(0x9e37_79b1);
    let shares = Vec3A::from([0, 10, 20].map(|shift| (hash >> shift & 1023) as f32 / 1023.0));
    let hair = 1e-4 * aabb.diagonal().max_element() + 1e-7 * aabb.max.abs() + 1e-15;
    Aabb::new(aabb.min - hair * shares, aabb.max + hair * (1.0 - shares))
}
