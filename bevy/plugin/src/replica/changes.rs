//! Finds the entities whose shadows may have changed.

use bevy::camera::visibility::{RenderLayers, VisibilityRange};
use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::light::NotShadowCaster;
use bevy::mesh::morph::MeshMorphWeights;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;

use crate::PlainCaster;

pub type Material = MeshMaterial3d<StandardMaterial>;
pub type Drawn = Or<(With<Mesh3d>, With<Material>)>;

/// What has happened to entities since the last frame.
#[derive(SystemParam)]
pub struct Changes<'w, 's> {
    pub all: Query<'w, 's, Entity, Drawn>,
    pub moved:
        Query<'w, 's, (Entity, &'static GlobalTransform), (Changed<GlobalTransform>, With<Mesh3d>)>,
    changed: Query<
        'w,
        's,
        Entity,
        (
            Or<(
                Changed<Mesh3d>,
                Changed<Material>,
                Changed<InheritedVisibility>,
                Changed<RenderLayers>,
                Added<NotShadowCaster>,
                Added<PlainCaster>,
                Added<SkinnedMesh>,
                Added<MeshMorphWeights>,
            )>,
            Drawn,
        ),
    >,
    removed: (
        RemovedComponents<'w, 's, Mesh3d>,
        RemovedComponents<'w, 's, Material>,
        RemovedComponents<'w, 's, RenderLayers>,
        RemovedComponents<'w, 's, NotShadowCaster>,
        RemovedComponents<'w, 's, PlainCaster>,
        RemovedComponents<'w, 's, SkinnedMesh>,
        RemovedComponents<'w, 's, MeshMorphWeights>,
        RemovedComponents<'w, 's, VisibilityRange>,
    ),
    // A disabled entity is in no other query.
    disabled: Query<'w, 's, Entity, Added<Disabled>>,
    enabled: RemovedComponents<'w, 's, Disabled>,
}

impl Changes<'_, '_> {
    /// Those that must be looked at afresh.
    pub fn entities(&mut self) -> EntityHashSet {
        let (a, b, c, d, e, f, g, h) = &mut self.removed;
        let removed = a.read().chain(b.read()).chain(c.read()).chain(d.read());
        let removed = removed.chain(e.read()).chain(f.read()).chain(g.read()).chain(h.read());
        removed.chain(self.enabled.read()).chain(&self.disabled).chain(&self.changed).collect()
    }
}
