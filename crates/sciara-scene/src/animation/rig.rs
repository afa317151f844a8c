//! A file's node tree, and what hangs on it.

use std::collections::HashSet;

use glam::{Affine3A, DMat4, DQuat, DVec3};

use super::clip::{self, Clip, Property};
use crate::{Instance, Pose};

/// What a clip can change of a node.
#[derive(Clone, Debug)]
pub struct Node {
    /// In place of the next three, until a clip sets one of them.
    pub matrix: Option<DMat4>,
    pub translation: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
    pub weights: Vec<f32>,
}

impl Node {
    fn parent_from_node(&self) -> DMat4 {
        self.matrix.unwrap_or_else(|| {
            DMat4::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
        })
    }

    fn set(&mut self, property: Property, numbers: &[f64]) {
        if let Some(matrix) = self.matrix.take_if(|_| property != Property::Weights) {
            (self.scale, self.rotation, self.translation) = matrix.to_scale_rotation_translation();
        }
        match property {
            Property::Translation => self.translation = DVec3::from_slice(numbers),
            Property::Rotation => self.rotation = clip::rotation(numbers),
            Property::Scale => self.scale = DVec3::from_slice(numbers),
            Property::Weights => self.weights = numbers.iter().map(|&it| it as f32).collect(),
        }
    }
}

/// A place in the tree. A node that is both a root and a child has two.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub node: usize,
    /// An earlier place.
    pub parent: Option<usize>,
}

/// An instance that follows a place.
#[derive(Debug)]
pub struct Mount {
    pub instance: usize,
    pub place: usize,
    pub node_from_mesh: DMat4,
}

#[derive(Debug)]
pub struct Joint {
    pub place: usize,
    pub joint_from_mesh: DMat4,
}

/// What makes one of the scene's poses.
#[derive(Debug)]
pub struct Actor {
    /// The node with its morph weights.
    pub node: usize,
    /// Its skin, and where its mesh space is. Joints alone move a skin, so that stays put.
    pub skin: Option<(usize, DVec3)>,
}

#[derive(Debug, Default)]
pub struct Rig {
    pub nodes: Vec<Node>,
    pub places: Vec<Place>,
    pub mounts: Vec<Mount>,
    pub skins: Vec<Vec<Joint>>,
    /// One for each of the scene's poses.
    pub actors: Vec<Actor>,
    /// The place of each of the scene's cameras.
    pub cameras: Vec<usize>,
    /// And of each light.
    pub lights: Vec<usize>,
    pub clips: Vec<Clip>,
}

/// A rig at one time.
pub struct Stance {
    nodes: Vec<Node>,
    pub world_from_place: Vec<DMat4>,
}

impl Rig {
    /// The first clip, and each later one that moves only nodes that are still free. So a
    /// character does one thing, and a scene with a clip for each object does them all.
    pub fn compatible_clips(&self) -> Vec<usize> {
        let mut taken = HashSet::new();
        let mut fits = |clip: &Clip| {
            let nodes = clip.channels.iter().map(|it| (it.node, it.property == Property::Weights));
            let free = nodes.clone().all(|node| !taken.contains(&node));
            taken.extend(nodes.filter(|_| free));
            free
        };
        (0..self.clips.len()).filter(|&at| fits(&self.clips[at])).collect()
    }

    pub fn stance(&self, clips: &[usize], seconds: f64) -> Stance {
        let mut nodes = self.nodes.clone();
        for clip in clips.iter().map(|&at| &self.clips[at]) {
            let seconds = clip.wrap(seconds);
            for channel in &clip.channels {
                nodes[channel.node].set(channel.property, &channel.sample(seconds));
            }
        }
        let mut world_from_place = Vec::with_capacity(self.places.len());
        for &Place { node, parent } in &self.places {
            let world_from_parent = parent.map_or(DMat4::IDENTITY, |at| world_from_place[at]);
            world_from_place.push(world_from_parent * nodes[node].parent_from_node());
        }
        Stance { nodes, world_from_place }
    }

    pub fn apply(&self, stance: &Stance, instances: &mut [Instance], poses: &mut [Pose]) {
        for &Mount { instance, place, node_from_mesh } in &self.mounts {
            instances[instance].world_from_mesh = stance.world_from_place[place] * node_from_mesh;
        }
        for (actor, pose) in self.actors.iter().zip(poses) {
            pose.weights.clone_from(&stance.nodes[actor.node].weights);
            let Some((skin, origin)) = actor.skin else { continue };
            let carry = |joint: &Joint| {
                let world_from_rest = stance.world_from_place[joint.place] * joint.joint_from_mesh;
                Affine3A::from_mat4((DMat4::from_translation(-origin) * world_from_rest).as_mat4())
            };
            pose.joints = self.skins[skin].iter().map(carry).collect();
        }
    }
}
