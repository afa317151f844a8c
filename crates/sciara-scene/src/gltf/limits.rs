//! The most that a file may hold. Compression, sharing and instancing let a small file claim any
//! amount, so its claims are added up before anything is decoded.

use std::collections::{BTreeSet, HashMap};

use super::tree::Tree;
use super::{Fallible, accessor, item, meshes, nodes, schema};
use crate::animation::rig::Place;

/// A number, and what it counts.
pub struct Limit(u64, &'static str);

const TRIANGLES: Limit = Limit(100_000_000, "stored triangles");
const DRAWN_TRIANGLES: Limit = Limit(10_000_000_000, "triangles, counting instances");
const VERTICES: Limit = Limit(100_000_000, "vertices, counting morph targets and sets of joints");
const INSTANCES: Limit = Limit(4_000_000, "instances");
const POSED: Limit = Limit(100_000_000, "posed vertices, joints and weights, counting instances");
const KEYS: Limit = Limit(100_000_000, "values in its keyframes, skins and morph weights");
const UNPACKED_BYTES: Limit = Limit(4_000_000_000, "bytes of meshopt data");
pub const IMPLIED_ELEMENTS: Limit = Limit(1 << 24, "elements without data");
pub const IMAGE_SIDE: Limit = Limit(16_384, "texels on a side");
pub const TEXELS: Limit = Limit(2_000_000_000, "texels in its images");
pub const NODE_DEPTH: Limit = Limit(100_000, "levels of nodes");

impl Limit {
    pub fn check(&self, claimed: u64) -> Fallible<()> {
        let Self(most, what) = *self;
        if claimed <= most {
            return Ok(());
        }
        Err(format!("it claims {claimed} {what}, and the limit is {most}; reduce or split it"))
    }
}

/// A running sum that must stay within a limit.
struct Total(Limit, u64);

impl Total {
    fn add(&mut self, each: u64, times: usize) -> Fallible<()> {
        self.1 = self.1.saturating_add(each.saturating_mul(times as u64));
        self.0.check(self.1)
    }
}

/// What one placement of a mesh costs.
#[derive(Default)]
struct Claim {
    surfaces: u64,
    triangles: u64,
    vertices: u64,
    morphs: bool,
}

pub fn check_claims(root: &schema::Root, tree: &Tree, used: &BTreeSet<usize>) -> Fallible<()> {
    let mut stored = [TRIANGLES, VERTICES].map(|limit| Total(limit, 0));
    let mut claims = HashMap::new();
    for &index in used {
        let claim = mesh_claim(root, &root.meshes[index], &mut stored);
        claims.insert(index, claim.map_err(|cause| format!("mesh {index}: {cause}"))?);
    }
    let mut placed = [INSTANCES, DRAWN_TRIANGLES, POSED].map(|limit| Total(limit, 0));
    for &Place { node: index, .. } in tree.shown() {
        let node = &root.nodes[index];
        let Some(claim) = node.mesh.map(|mesh| &claims[&mesh]) else { continue };
        add_node(root, node, claim, &mut placed)
            .map_err(|cause| format!("node {index}: {cause}"))?;
    }
    let mut keys = Total(KEYS, 0);
    root.nodes.iter().try_for_each(|node| keys.add(1, nodes::weights(root, node).len()))?;
    for (index, skin) in root.skins.iter().enumerate() {
        let Some(matrices) = skin.inverse_bind_matrices else { continue };
        let added = accessor::count(root, matrices).and_then(|count| keys.add(16, count));
        added.map_err(|cause| format!("skin {index}: {cause}"))?;
    }
    for (index, animation) in root.animations.iter().enumerate() {
        let samplers =
            animation.channels.iter().filter_map(|it| animation.samplers.get(it.sampler));
        let mut accessors = samplers.flat_map(|it| [it.input, it.output]);
        let added = accessors.try_for_each(|at| keys.add(1, accessor::count(root, at)?));
        added.map_err(|cause| format!("animation {index}: {cause}"))?;
    }
    let mut bytes = Total(UNPACKED_BYTES, 0);
    for (index, view) in root.buffer_views.iter().enumerate() {
        let Some(packed) = &view.extensions.meshopt else { continue };
        let added = bytes.add(packed.byte_stride as u64, packed.count);
        added.map_err(|cause| format!("buffer view {index}: {cause}"))?;
    }
    Ok(())
}

fn mesh_claim(
    root: &schema::Root,
    mesh: &schema::Mesh,
    [all_triangles, all_vertices]: &mut [Total; 2],
) -> Fallible<Claim> {
    let mut claim = Claim::default();
    for (primitive, positions) in meshes::surfaces(mesh) {
        let vertices = accessor::count(root, positions)? as u64;
        let triangles = meshes::claimed_triangles(root, primitive, positions)? as u64;
        let sets = primitive.attributes.keys().filter(|name| name.starts_with("JOINTS_")).count();
        all_vertices.add(vertices, 1 + sets + primitive.targets.len())?;
        all_triangles.add(triangles, 1)?;
        claim.surfaces += 1;
        claim.triangles += triangles;
        claim.vertices += vertices;
        claim.morphs |= !primitive.targets.is_empty();
    }
    Ok(claim)
}

fn add_node(
    root: &schema::Root,
    node: &schema::Node,
    claim: &Claim,
    [instances, triangles, posed]: &mut [Total; 3],
) -> Fallible<()> {
    let copies = nodes::claimed_copies(root, node)?;
    instances.add(claim.surfaces, copies)?;
    triangles.add(claim.triangles, copies)?;
    let skin = node.skin.map(|skin| item(&root.skins, skin, "skin")).transpose()?;
    if skin.is_some() || claim.morphs {
        let each = skin.map_or(0, |skin| skin.joints.len()) + nodes::weights(root, node).len();
        posed.add(claim.vertices + claim.surfaces * each as u64, copies)?;
    }
    Ok(())
}
