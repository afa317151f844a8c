//! Hangs meshes, cameras and lights on the node tree, and places them as it is at rest.

use std::sync::Arc;

use glam::{DMat3, DMat4, DQuat, DVec3, Vec3};

use super::container::File;
use super::meshes::Primitives;
use super::tree::Tree;
use super::{Fallible, accessor, animations, item, lights, schema, skins};
use crate::animation::clip;
use crate::animation::rig::{Actor, Mount, Node, Rig, Stance};
use crate::{Camera, Lens, Pose, Scene};

pub fn place_all(
    file: &File,
    tree: Tree,
    primitives: &Primitives,
    scene: &mut Scene,
) -> Fallible<()> {
    let root = &file.root;
    let mut rig = Rig {
        nodes: root.nodes.iter().map(|node| at_rest(root, node)).collect(),
        places: tree.places.clone(),
        skins: skins::read(file, &tree)?,
        clips: animations::read(file)?,
        ..Rig::default()
    };
    let rest = rig.stance(&[], 0.0);
    let (mut cameras, mut lights) = (Vec::new(), Vec::new());
    for (place, index) in tree.shown().iter().map(|place| place.node).enumerate() {
        if !rest.world_from_place[place].is_finite() {
            return Err(format!("node {index} has a NaN or infinite transform; fix its values"));
        }
        let node = &root.nodes[index];
        if node.matrix.is_none() && node.rotation == Some([0.0; 4]) {
            return Err(format!(
                "node {index} has a rotation of zeros; for none, use [0, 0, 0, 1]"
            ));
        }
        if let Some(meshes) = node.mesh.and_then(|mesh| primitives.get(&mesh)) {
            let hung = copies(file, node).and_then(|copies| {
                meshes.clone().try_for_each(|mesh| {
                    hang(&mut rig, scene, &rest, Hanging { place, mesh, skin: node.skin }, &copies)
                })
            });
            hung.map_err(|cause| format!("node {index}: {cause}"))?;
        }
        cameras.extend(node.camera.map(|camera| (camera, place)));
        lights.extend(node.extensions.punctual.as_ref().map(|used| (used.light, place)));
    }
    rig.apply(&rest, &mut scene.instances, &mut scene.poses);

    cameras.sort_unstable();
    for (index, place) in cameras {
        let camera = camera(item(&root.cameras, index, "camera")?, rest.world_from_place[place]);
        let broken = || format!("camera {index} has no usable lens or direction; fix or delete it");
        scene.cameras.push(camera.ok_or_else(broken)?);
        rig.cameras.push(place);
    }
    if !scene.cameras.is_empty() {
        let bounds = scene.bounds();
        scene.cameras.iter_mut().for_each(|it| *it = it.with_lens(it.lens, bounds));
    }

    lights.sort_unstable();
    for (index, place) in lights {
        let light = item(&root.extensions.punctual.lights, index, "light")?;
        let placed = lights::place(light, rest.world_from_place[place]);
        scene.lights.push(placed.map_err(|cause| format!("light {index} has {cause}"))?);
        rig.lights.push(place);
    }
    if !rig.clips.is_empty() {
        (scene.script.clips, scene.script.rig) = (rig.compatible_clips(), Arc::new(rig));
    }
    Ok(())
}

fn at_rest(root: &schema::Root, node: &schema::Node) -> Node {
    Node {
        matrix: node.matrix.as_ref().map(DMat4::from_cols_array),
        translation: node.translation.into(),
        rotation: node.rotation.map_or(DQuat::IDENTITY, |xyzw| clip::rotation(&xyzw)),
        scale: node.scale.map_or(DVec3::ONE, DVec3::from),
        weights: weights(root, node).into(),
    }
}

/// A node's morph weights at rest.
pub fn weights<'a>(root: &'a schema::Root, node: &'a schema::Node) -> &'a [f32] {
    let of_mesh = || Some(&root.meshes.get(node.mesh?)?.weights);
    node.weights.as_ref().or_else(of_mesh).map_or(&[], |weights| weights)
}

/// How many times a node says that it draws its mesh.
pub fn claimed_copies(root: &schema::Root, node: &schema::Node) -> Fallible<usize> {
    let accessors = node.extensions.instancing.iter().flat_map(|it| it.attributes.values());
    let counts: Vec<_> = accessors.map(|&at| accessor::count(root, at)).collect::<Fallible<_>>()?;
    Ok(counts.into_iter().max().unwrap_or(1))
}

/// `node_from_mesh` for each of those, by `EXT_mesh_gpu_instancing`.
fn copies(file: &File, node: &schema::Node) -> Fallible<Vec<DMat4>> {
    fn column<const N: usize>(
        file: &File,
        node: &schema::Node,
        name: &str,
        absent: [f32; N],
    ) -> Fallible<Vec<[f32; N]>> {
        let count = claimed_copies(&file.root, node)?;
        let stored = node.extensions.instancing.as_ref().and_then(|it| it.attributes.get(name));
        let values =
            stored.map_or_else(|| Ok(vec![absent; count]), |&at| accessor::floats(file, at))?;
        match values.len() {
            found if found == count => Ok(values),
            found => {
                Err(format!("{name} has {found} values for {count} instances; export it again"))
            }
        }
    }
    let scales = column(file, node, "SCALE", [1.0; 3])?;
    let rotations = column(file, node, "ROTATION", [0.0, 0.0, 0.0, 1.0])?;
    let translations = column(file, node, "TRANSLATION", [0.0; 3])?;
    let copy = |((scale, xyzw), translation): ((_, [f32; 4]), _)| {
        let [scale, translation] = [scale, translation].map(|it| Vec3::from_array(it).as_dvec3());
        let rotation = clip::rotation(&xyzw.map(f64::from));
        DMat4::from_scale_rotation_translation(scale, rotation, translation)
    };
    Ok(scales.into_iter().zip(rotations).zip(translations).map(copy).collect())
}

/// One of the scene's meshes on a node.
struct Hanging {
    place: usize,
    mesh: usize,
    skin: Option<usize>,
}

fn hang(
    rig: &mut Rig,
    scene: &mut Scene,
    rest: &Stance,
    Hanging { place, mesh, skin }: Hanging,
    copies: &[DMat4],
) -> Fallible<()> {
    let shape = &scene.meshes[mesh];
    let last_joint = || shape.skin.iter().flatten().flat_map(|influence| influence.joints).max();
    let skin = match skin.and_then(|skin| Some((skin, last_joint()?))) {
        Some((skin, last)) => {
            let joints = &rig.skins[skin];
            item(joints, last.into(), "joint").map_err(|cause| format!("skin {skin}: {cause}"))?;
            // Mesh space is put by the skeleton, so that f32 will do for one far from the origin.
            let origin = rest.world_from_place[joints[0].place].w_axis.truncate();
            Some((
                skin,
                Some(origin).filter(|it| it.is_finite()).ok_or("its joints are at infinity")?,
            ))
        }
        None => None,
    };
    let bends = skin.is_some() || !shape.morphs.is_empty();
    for &node_from_mesh in copies {
        let instance = scene.instances.len();
        let origin = skin.map_or(DVec3::ZERO, |(_, origin)| origin);
        scene.place(mesh, node_from_mesh * DMat4::from_translation(origin));
        if skin.is_none() {
            rig.mounts.push(Mount { instance, place, node_from_mesh });
        }
        if bends {
            rig.actors.push(Actor { node: rig.places[place].node, skin });
            scene.poses.push(Pose { instance, ..Pose::default() });
        }
    }
    Ok(())
}

/// With no depth range yet.
fn camera(source: &schema::Camera, world_from_node: DMat4) -> Option<Camera> {
    let lens = match (&source.perspective, &source.orthographic) {
        (Some(lens), _) if lens.yfov > 0.0 && lens.yfov < std::f64::consts::PI => {
            Lens::Perspective { fov_radians: lens.yfov }
        }
        (_, Some(lens)) if lens.ymag != 0.0 => Lens::Orthographic { half_height: lens.ymag.abs() },
        _ => return None,
    };
    Camera { eye: DVec3::ZERO, world_from_view: DMat3::IDENTITY, lens, near: 0.0, far: 0.0 }
        .carried_by(world_from_node)
}
