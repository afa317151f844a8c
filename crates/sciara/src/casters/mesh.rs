//! A host's triangles, checked and packed as `casters.wgsl` reads them.

use glam::Vec3;

use super::heap::Word;
use super::placement::MAX_COORDINATE;
use super::{Bounds, CLUSTER_TRIANGLES, JOB_CLUSTERS, cluster, detail};
use crate::error::require;
use crate::{AlphaId, Error};

/// Indexed triangles. Each casts from both sides, so winding does not matter.
#[derive(Clone, Copy, Debug)]
pub struct MeshData<'a> {
    positions: &'a [[f32; 3]],
    indices: &'a [u32],
    cutout: Option<Cutout<'a>>,
}

/// Lets light through where alpha is below `cutoff`. Alpha is the product of its three sources.
#[derive(Clone, Copy, Debug)]
pub struct Cutout<'a> {
    /// An image, and a texture coordinate for each vertex.
    pub image: Option<(AlphaId, &'a [[f32; 2]])>,
    /// An alpha for each vertex.
    pub vertex_alpha: Option<&'a [f32]>,
    /// An alpha for the whole mesh. The default is 1.
    pub factor: f32,
    /// The least alpha that blocks light. The default is 0.5.
    pub cutoff: f32,
}

impl Default for Cutout<'_> {
    fn default() -> Self {
        Self { image: None, vertex_alpha: None, factor: 1.0, cutoff: 0.5 }
    }
}

impl<'a> MeshData<'a> {
    /// Opaque triangles, with three indices for each.
    pub fn new(positions: &'a [[f32; 3]], indices: &'a [u32]) -> Self {
        Self { positions, indices, cutout: None }
    }

    /// Cuts holes in them by alpha.
    #[must_use]
    pub fn with_cutout(self, cutout: Cutout<'a>) -> Self {
        Self { cutout: Some(cutout), ..self }
    }

    fn check(&self) -> Result<(), Error> {
        let (count, vertices) = (self.indices.len(), self.positions.len());
        require(count % 3 == 0, "the mesh's index count", count, "a multiple of 3")?;
        for (at, &index) in self.indices.iter().enumerate() {
            let allowed = format_args!("below the vertex count, {vertices}");
            require(
                (index as usize) < vertices,
                format_args!("the mesh's index {at}"),
                index,
                allowed,
            )?;
        }
        check_attribute("position", self.positions, vertices)?;
        let Some(cutout) = self.cutout else { return Ok(()) };
        if let Some((_, uvs)) = cutout.image {
            check_attribute("uv", uvs, vertices)?;
        }
        if let Some(alphas) = cutout.vertex_alpha {
            check_attribute("vertex alpha", alphas.as_chunks::<1>().0, vertices)?;
        }
        let numbers = [cutout.factor, cutout.cutoff];
        let finite = numbers.iter().all(|number| number.is_finite());
        require(finite, "the cutout's factor and cutoff", numbers, "finite")
    }

    /// A position, then for a cutout (u, v, alpha, 0).
    fn push_vertex(&self, index: usize, words: &mut Vec<Word>) {
        words.push(word(self.positions[index].into(), 0));
        if let Some(cutout) = &self.cutout {
            let [u, v] = cutout.image.map_or([0.0; 2], |(_, uvs)| uvs[index]);
            let alpha = cutout.factor * cutout.vertex_alpha.map_or(1.0, |alphas| alphas[index]);
            words.push(word(Vec3::new(u, v, alpha), 0));
        }
    }

    fn bounds(&self, triangles: &[[u32; 3]]) -> Bounds {
        let position = |&corner: &u32| Vec3::from(self.positions[corner as usize]).as_dvec3();
        Bounds::around(triangles.as_flattened().iter().map(position))
    }
}

fn check_attribute<const N: usize>(
    name: &str,
    values: &[[f32; N]],
    vertices: usize,
) -> Result<(), Error> {
    let allowed = format_args!("the vertex count, {vertices}");
    require(
        values.len() == vertices,
        format_args!("the mesh's {name} count"),
        values.len(),
        allowed,
    )?;
    values.iter().enumerate().try_for_each(|(at, value)| {
        let valid = value.iter().all(|&number| f64::from(number).abs() <= MAX_COORDINATE);
        let allowed = format_args!("finite and within ±{MAX_COORDINATE:e}");
        require(valid, format_args!("the mesh's {name} {at}"), value, allowed)
    })
}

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
    pub(super) bounds: Bounds,
    pub(super) load: Load,
    /// The image and the cutoff.
    pub(super) cutout: Option<(Option<AlphaId>, f32)>,
}

impl PreparedMesh {
    /// Checks a mesh, makes its levels of detail, and clusters them.
    pub fn new(mesh: &MeshData) -> Result<Self, Error> {
        mesh.check()?;
        let cutout =
            mesh.cutout.map(|cutout| (cutout.image.map(|(image, _)| image), cutout.cutoff));
        let mut prepared =
            Self { words: Vec::new(), bounds: Bounds::EMPTY, load: Load::default(), cutout };
        let triangles = mesh.indices.as_chunks::<3>().0;
        prepared.append(mesh, triangles);

        // Merging a cutout's vertices would drag its image about.
        let details = cutout.is_none().then(|| detail::simplify(mesh.positions, triangles));
        let mut last = 0;
        for detail in details.into_iter().flatten() {
            let start = prepared.words.len();
            prepared.words[last + 2] = [(start - last) as u32, detail.error.to_bits(), 0, 0];
            prepared.append(&MeshData::new(&detail.positions, &[]), &detail.triangles);
            last = start;
        }
        Ok(prepared)
    }

    /// Adds one level of detail, which links to no other.
    fn append(&mut self, mesh: &MeshData, triangles: &[[u32; 3]]) {
        let triangles = cluster::sort(triangles, mesh.positions);
        let clusters = triangles.len().div_ceil(CLUSTER_TRIANGLES);
        self.load.clusters += clusters as u64;
        self.load.jobs += clusters.div_ceil(JOB_CLUSTERS as usize) as u64;

        let (start, words) = (self.words.len(), &mut self.words);
        words.resize(start + 3 + 2 * clusters, Word::default());
        let mut places = vec![(u32::MAX, 0); mesh.positions.len()];
        for (index, triangles) in (0..).zip(triangles.chunks(CLUSTER_TRIANGLES)) {
            let (node, data) = (start + 3 + 2 * index as usize, words.len());
            let bounds = mesh.bounds(triangles);
            words[node..][..2].copy_from_slice(&pack_node(bounds, triangles.len(), data - node));
            self.bounds = self.bounds.union(bounds);

            words.resize(data + triangles.len().div_ceil(4), Word::default());
            let mut vertices = 0;
            for (at, corners) in triangles.iter().enumerate() {
                let [a, b, c] = corners.map(|corner| {
                    let (owner, place) = &mut places[corner as usize];
                    if *owner != index {
                        (*owner, *place) = (index, vertices);
                        vertices += 1;
                        mesh.push_vertex(corner as usize, words);
                    }
                    *place
                });
                words[data + at / 4][at % 4] = u32::from_le_bytes([a, b, c, 0]);
            }
        }
        words[start..][..2].copy_from_slice(&pack_node(self.bounds, clusters, 3));
    }
}

/// A box, how many things it holds, and how far on they start.
fn pack_node(bounds: Bounds, count: usize, offset: usize) -> [Word; 2] {
    let centre = bounds.centre().as_vec3();
    let half = (bounds.max - centre.as_dvec3()).max(centre.as_dvec3() - bounds.min);
    [word(centre, count as u32), word(half.as_vec3(), offset as u32)]
}

fn word(xyz: Vec3, w: u32) -> Word {
    [xyz.x.to_bits(), xyz.y.to_bits(), xyz.z.to_bits(), w]
}
