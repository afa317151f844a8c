//! A mesh in clusters, packed as `nodes.wgsl` reads it.

use glam::Vec3;

use super::heap::Word;
use super::{Bounds, CLUSTER_TRIANGLES, JOB_CLUSTERS, MeshData, cluster, detail};
use crate::{Error, ImageId};

/// Marks a cluster's last vertex.
pub const LAST_VERTEX: u32 = 1 << 31;

/// The most work that some meshes can make for one sun.
#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    pub clusters: u64,
    pub jobs: u64,
}

impl Load {
    /// Makes this at least `needed`, with some to spare unless it was empty. Returns whether it grew.
    pub fn grow_to(&mut self, needed: Self) -> bool {
        let grows = needed.jobs > self.jobs || needed.clusters > self.clusters;
        if grows {
            let roomy = |old: u64, needed: u64| old.max(needed + old.min(needed) / 4);
            *self = Self {
                clusters: roomy(self.clusters, needed.clusters),
                jobs: roomy(self.jobs, needed.jobs),
            };
        }
        grows
    }
}

/// A mesh in clusters, ready to add. Making one needs no device, so it can be done on any thread.
#[derive(Clone, Debug)]
pub struct PreparedMesh {
    pub(super) words: Vec<Word>,
    pub(super) facts: Facts,
}

/// What the store must know of a mesh.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    pub bounds: Bounds,
    pub load: Load,
    /// If it is a cutout or translucent, its image if it has one.
    pub image: Option<Option<ImageId>>,
    pub is_translucent: bool,
    pub has_custom: bool,
    /// Whether its levels of detail are the host's.
    pub has_own_details: bool,
    /// The vertices, the clusters and the words of its full level of detail.
    pub vertices: u64,
    pub clusters: u32,
    pub full_words: u32,
}

impl Facts {
    pub fn vertex_words(&self) -> u32 {
        1 + u32::from(self.image.is_some()) + u32::from(self.has_custom)
    }
}

impl PreparedMesh {
    /// Checks a mesh, makes its levels of detail, and clusters them.
    pub fn new(mesh: &MeshData) -> Result<Self, Error> {
        mesh.check()?;
        let triangles = mesh.indices.as_chunks::<3>().0;
        let facts = Facts {
            bounds: Bounds::EMPTY,
            load: Load::default(),
            image: mesh.image(),
            is_translucent: mesh.translucency.is_some(),
            has_custom: mesh.custom.is_some(),
            has_own_details: mesh.details.is_some(),
            vertices: mesh.positions.len() as u64,
            clusters: triangles.len().div_ceil(CLUSTER_TRIANGLES) as u32,
            full_words: 0,
        };
        let mut prepared = Self { words: Vec::new(), facts };
        prepared.append(mesh, triangles);
        prepared.facts.full_words = prepared.words.len() as u32;

        let mut last = 0;
        let mut link = |mesh: &MeshData, triangles: &[[u32; 3]], error: f32| {
            let start = prepared.words.len();
            prepared.words[last + 2] = [(start - last) as u32, error.to_bits(), 0, 0];
            prepared.append(mesh, triangles);
            last = start;
        };
        for detail in mesh.details.unwrap_or_default() {
            link(&detail.mesh, detail.mesh.indices.as_chunks().0, detail.error);
        }
        // Merging vertices would drag their other values about.
        if !facts.has_own_details && facts.vertex_words() == 1 {
            for detail in detail::simplify(mesh.positions, triangles) {
                link(&MeshData::new(&detail.positions, &[]), &detail.triangles, detail.error);
            }
        }
        // The first box stands for every level.
        let root = pack_node(prepared.facts.bounds, facts.clusters as usize, 3);
        prepared.words[..2].copy_from_slice(&root);
        Ok(prepared)
    }

    pub(crate) fn is_translucent(&self) -> bool {
        self.facts.is_translucent
    }

    /// Adds one level of detail, which links to no other.
    fn append(&mut self, mesh: &MeshData, triangles: &[[u32; 3]]) {
        let triangles = cluster::sort(triangles, mesh.positions);
        let clusters = triangles.len().div_ceil(CLUSTER_TRIANGLES);
        self.facts.load.clusters += clusters as u64;
        self.facts.load.jobs += clusters.div_ceil(JOB_CLUSTERS as usize) as u64;

        let (start, words) = (self.words.len(), &mut self.words);
        words.resize(start + 3 + 2 * clusters, Word::default());
        let mut places = vec![(u32::MAX, 0); mesh.positions.len()];
        for (index, triangles) in (0..).zip(triangles.chunks(CLUSTER_TRIANGLES)) {
            let (node, data) = (start + 3 + 2 * index as usize, words.len());
            let position = |&corner: &u32| Vec3::from(mesh.positions[corner as usize]).as_dvec3();
            let bounds = Bounds::around(triangles.as_flattened().iter().map(position));
            words[node..][..2].copy_from_slice(&pack_node(bounds, triangles.len(), data - node));
            self.facts.bounds = self.facts.bounds.union(bounds);

            words.resize(data + triangles.len().div_ceil(4), Word::default());
            let mut vertices = 0;
            for (at, corners) in triangles.iter().enumerate() {
                let [a, b, c] = corners.map(|corner| {
                    let (owner, place) = &mut places[corner as usize];
                    if *owner != index {
                        (*owner, *place) = (index, vertices);
                        vertices += 1;
                        words.extend(vertex_words(mesh, corner));
                    }
                    *place
                });
                words[data + at / 4][at % 4] = u32::from_le_bytes([a, b, c, 0]);
            }
            let last = words.len() - self.facts.vertex_words() as usize;
            words[last][3] |= LAST_VERTEX;
        }
        words[start..][..2].copy_from_slice(&pack_node(self.facts.bounds, clusters, 3));
    }
}

/// The triangles of a mesh's full level of detail, as the places of their vertices among its `words`.
pub fn triangles_in(words: &[Word], vertex_words: u32) -> impl Iterator<Item = [u32; 3]> {
    (0..words[0][3] as usize).flat_map(move |cluster| {
        let node = 3 + 2 * cluster;
        let (count, data) = (words[node][3] as usize, node + words[node + 1][3] as usize);
        let first = (data + count.div_ceil(4)) as u32;
        words[data..].as_flattened()[..count].iter().map(move |numbers| {
            let [a, b, c, _] = numbers.to_le_bytes();
            [a, b, c].map(|number| first + u32::from(number) * vertex_words)
        })
    })
}

/// The first three numbers of a word.
pub fn point_in([x, y, z, _]: Word) -> Vec3 {
    Vec3::from([x, y, z].map(f32::from_bits))
}

/// A box, how many things it holds, and how far on they start.
fn pack_node(bounds: Bounds, count: usize, offset: usize) -> [Word; 2] {
    let centre = bounds.centre().as_vec3();
    let half = (bounds.max - centre.as_dvec3()).max(centre.as_dvec3() - bounds.min);
    [word(centre, count as u32), word(half.as_vec3(), offset as u32)]
}

pub fn word(xyz: Vec3, w: u32) -> Word {
    [xyz.x.to_bits(), xyz.y.to_bits(), xyz.z.to_bits(), w]
}

/// A position and its `number`, then for a cutout (u, v, alpha over the cutoff), then any custom values.
fn vertex_words(mesh: &MeshData, number: u32) -> impl Iterator<Item = Word> {
    let at = number as usize;
    let coverage = mesh.cutting().map(|cutout| {
        let [u, v] = cutout.image.map_or([0.0; 2], |(_, uvs)| uvs[at]);
        let alpha = cutout.factor * cutout.vertex_alpha.map_or(1.0, |alphas| alphas[at]);
        word(Vec3::new(u, v, alpha / cutout.cutoff.max(1e-6)), 0)
    });
    let coverage = coverage.or(mesh.translucency.map(|it| it.word(at)));
    let custom = mesh.custom.map(|custom| custom[at].map(f32::to_bits));
    [word(mesh.positions[at].into(), number)].into_iter().chain(coverage).chain(custom)
}
