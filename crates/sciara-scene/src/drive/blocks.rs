//! Streams the blocks around the car in and out of a list of instances.

use std::collections::{BTreeMap, VecDeque};

use glam::{DMat4, DVec2, DVec3, IVec2, Vec3};

use super::props::{NOTHING, Props};
use super::{PITCH, place_of};
use crate::builtin::street::BULB;
use crate::{Instance, Scene};

/// Where each level of detail ends, as a share of the reach.
const DETAIL_ENDS: [f64; 3] = [0.3, 0.55, 1.0];
/// A block gets coarser only this far past an end, so that it does not go to and fro.
const SLACK: f64 = 8.0;
/// Trees further than this from the car are still, and their shadows stay cached.
const SWAY_RADIUS: f64 = 70.0;
const VACANT: Instance = Instance { mesh: NOTHING, world_from_mesh: DMat4::IDENTITY };

#[derive(Default)]
pub struct Blocks {
    loaded: BTreeMap<[i32; 2], Block>,
    /// Indices of instances.
    vacant: VecDeque<usize>,
    pub streamed: u64,
}

struct Block {
    detail: usize,
    /// Each at rest and in full detail, and its index among the instances if it is drawn.
    pieces: Vec<(Instance, Option<usize>)>,
}

impl Blocks {
    /// Loads, drops or changes the detail of up to `most` blocks, the nearest first.
    pub fn stream(
        &mut self,
        instances: &mut Vec<Instance>,
        props: &Props,
        centre: DVec2,
        reach: f64,
        most: usize,
    ) {
        let distance = |cell: [i32; 2]| {
            let middle = (IVec2::from(cell).as_dvec2() + 0.5) * PITCH;
            ((middle - centre).abs() - PITCH / 2.0).max(DVec2::ZERO).length()
        };
        let detail_at =
            |distance: f64| DETAIL_ENDS.iter().filter(|&end| distance > end * reach).count();
        let [low, high] = [-reach, reach].map(|step| ((centre + step) / PITCH).floor().as_ivec2());
        let around = (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |z| [x, z]));
        let absent = around.filter(|cell| !self.loaded.contains_key(cell));
        let present = self.loaded.iter().map(|(&cell, block)| (cell, block.detail));
        let mut stale: Vec<_> = (absent.map(|cell| (cell, DETAIL_ENDS.len())).chain(present))
            .map(|(cell, detail)| (distance(cell), cell, detail))
            .filter(|&(far, _, detail)| {
                !(detail_at(far - SLACK)..=detail_at(far)).contains(&detail)
            })
            .collect();
        stale.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (distance, cell, _) in stale.into_iter().take(most) {
            self.set_detail(instances, props, cell, detail_at(distance));
        }
    }

    /// Past the last level of detail, a block is dropped.
    fn set_detail(
        &mut self,
        instances: &mut Vec<Instance>,
        props: &Props,
        cell: [i32; 2],
        detail: usize,
    ) {
        let mut pieces =
            self.loaded.remove(&cell).map_or_else(|| build(props, cell), |it| it.pieces);
        for (piece, index) in &mut pieces {
            let mesh = props.details[piece.mesh].get(detail).copied().unwrap_or(NOTHING);
            if mesh != NOTHING {
                let index = *index
                    .get_or_insert_with(|| self.vacant.pop_front().unwrap_or(instances.len()));
                instances.resize(instances.len().max(index + 1), VACANT);
                instances[index] = Instance { mesh, ..*piece };
            } else if let Some(index) = index.take() {
                instances[index] = VACANT;
                self.vacant.push_back(index);
            }
        }
        if detail < DETAIL_ENDS.len() {
            self.loaded.insert(cell, Block { detail, pieces });
        }
        self.streamed += 1;
    }

    /// Leans the nearby trees in the wind, by a shear about their feet.
    pub fn sway(&self, instances: &mut [Instance], props: &Props, centre: DVec2, seconds: f64) {
        for (tree, index) in self.nearby().filter(|(it, _)| props.trees.contains(&it.mesh)) {
            let place = place_of(&tree.world_from_mesh);
            let near = (2.0 - 2.0 * place.distance(centre) / SWAY_RADIUS).clamp(0.0, 1.0);
            let wave = |rate: f64| (rate * seconds + 0.21 * place.x + 0.13 * place.y).sin();
            let lean = DVec3::new(0.024 * wave(1.3) + 0.008 * wave(3.1), 0.0, 0.014 * wave(1.9));
            let up = tree.world_from_mesh.y_axis;
            instances[index].world_from_mesh.y_axis = up + (lean * near * up.y).extend(0.0);
        }
    }

    /// Those of the nearby street lamps.
    pub fn bulbs(&self, props: &Props) -> impl Iterator<Item = DVec3> {
        let bulbs = self.nearby().filter(|(it, _)| it.mesh == props.bulb);
        bulbs.map(|(it, _)| it.world_from_mesh.transform_point3(Vec3::from(BULB).as_dvec3()))
    }

    /// What is drawn in full detail.
    fn nearby(&self) -> impl Iterator<Item = (&Instance, usize)> {
        let pieces = self.loaded.values().filter(|it| it.detail == 0).flat_map(|it| &it.pieces);
        pieces.filter_map(|(piece, index)| Some((piece, (*index)?)))
    }
}

fn build(props: &Props, [x, z]: [i32; 2]) -> Vec<(Instance, Option<usize>)> {
    let mut block = Scene::default();
    props.kit.block(&mut block, x, z);
    block.instances.into_iter().map(|piece| (piece, None)).collect()
}
