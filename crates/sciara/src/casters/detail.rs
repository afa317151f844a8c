//! Levels of detail, by merging the vertices in each cell of a grid (Rossignac and Borrel 1993).
//!
//! A cell is merged only where it holds one smooth sheet with no border. So no crack opens, and
//! wires, railings and leaves, which matter to a shadow however thin they are, stay as they are.

use glam::Vec3;

/// A mesh with fewer triangles is not worth a further level.
const FEWEST_TRIANGLES: usize = 512;
/// A level has at most this share of the triangles of the one before.
const SHARE: f64 = 0.4;
/// The least length of a cell's mean normal.
const SMOOTH: f32 = 0.9;
/// The most that one merge moves a triangle's corner off its plane, in cells.
const BEND: f32 = 1.0 / 16.0;
const GRID_BITS: u32 = 21;

/// A simpler mesh.
pub struct Detail {
    pub positions: Vec<[f32; 3]>,
    pub triangles: Vec<[u32; 3]>,
    /// About the furthest that its surface is from the original's.
    pub error: f32,
}

/// Ever simpler versions of a mesh. There are none unless much of it is smooth.
pub fn simplify(positions: &[[f32; 3]], triangles: &[[u32; 3]]) -> Vec<Detail> {
    let mut details: Vec<Detail> = Vec::new();
    let Some((mut mesh, first_bits)) = Sorted::new(positions, triangles) else { return details };
    let (mut last_kept, mut idle_steps) = (triangles.len(), 0);
    for bits in first_bits..GRID_BITS {
        let before = mesh.triangles.len();
        mesh.merge_cells(bits);
        let after = mesh.triangles.len();
        if after as f64 <= SHARE * last_kept as f64 {
            let positions = mesh.positions.iter().map(Vec3::to_array).collect();
            details.push(Detail {
                positions,
                triangles: mesh.triangles.clone(),
                error: mesh.error,
            });
            last_kept = after;
        }
        idle_steps = if after < before - before / 8 { 0 } else { idle_steps + 1 };
        if last_kept < FEWEST_TRIANGLES || idle_steps == 2 {
            break;
        }
    }
    details
}

/// A welded mesh whose vertices are in Morton order, so that each cell of any size is a run.
struct Sorted {
    codes: Vec<u64>,
    positions: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    /// The width of the finest cell.
    unit: f32,
    error: f32,
}

/// The triangles around a vertex, or a cell's vertices.
#[derive(Clone, Copy, Default)]
struct Fan {
    /// Sums of their normals, each as long as its triangle's area, and of those lengths.
    normal: Vec3,
    area: f32,
    /// A hash of the edges that go out, less one of those that come in: 0 unless it has a border.
    border: u32,
}

impl Sorted {
    /// Also returns the first cells to try, about two edges wide, as a power of two of `unit`.
    fn new(positions: &[[f32; 3]], triangles: &[[u32; 3]]) -> Option<(Self, u32)> {
        let at = |vertex: u32| Vec3::from(positions[vertex as usize]);
        let vertices = 0..positions.len() as u32;
        let min = vertices.clone().map(at).reduce(Vec3::min)?;
        let size = (vertices.clone().map(at).reduce(Vec3::max)? - min).max_element();
        let unit = size / ((1 << GRID_BITS) - 1) as f32;
        if triangles.len() < FEWEST_TRIANGLES || !unit.is_normal() {
            return None;
        }
        let mut order: Vec<_> =
            vertices.map(|vertex| (morton((at(vertex) - min) / unit), vertex)).collect();
        order.sort_unstable();

        let mut mesh = Self {
            codes: vec![],
            positions: vec![],
            triangles: triangles.to_vec(),
            unit,
            error: 0.0,
        };
        let mut places = vec![0; positions.len()];
        for twins in order.chunk_by(|a, b| a.0 == b.0) {
            twins.iter().for_each(|&(_, vertex)| places[vertex as usize] = mesh.codes.len() as u32);
            mesh.codes.push(twins[0].0);
            mesh.positions.push(at(twins[0].1));
        }
        mesh.renumber(&places);

        let sample = triangles.iter().step_by(triangles.len() / 256);
        let mut edges: Vec<_> =
            sample.map(|&[a, b, c]| (at(b) - at(a)).cross(at(c) - at(a)).length().sqrt()).collect();
        edges.sort_by(f32::total_cmp);
        Some((mesh, (2.0 * edges[edges.len() / 2] / unit).log2().round() as u32))
    }

    /// Merges what it safely can of each cell that is 2^`bits` units wide.
    fn merge_cells(&mut self, bits: u32) {
        let fans = self.fans();
        let (mut cell_of, mut cells) = (Vec::with_capacity(fans.len()), Vec::new());
        for run in self.codes.chunk_by(|a, b| (a ^ b) >> (3 * bits) == 0) {
            let members = cell_of.len()..cell_of.len() + run.len();
            let add = |sum: Fan, fan: &Fan| Fan {
                normal: sum.normal + fan.normal,
                area: sum.area + fan.area,
                border: sum.border | fan.border,
            };
            let all = fans[members.clone()].iter().fold(Fan::default(), add);
            let first = self.positions[members.start];
            let mean = first
                + self.positions[members.clone()].iter().map(|&at| at - first).sum::<Vec3>()
                    / run.len() as f32;
            cell_of.resize(members.end, cells.len() as u32);
            cells.push(
                (all.border == 0 && all.normal.length() >= SMOOTH * all.area)
                    .then_some((mean, 0f32)),
            );
        }

        let most_bend = BEND * self.unit * (1 << bits) as f32;
        for &corners in &self.triangles {
            let normal = self.normal(corners).normalize_or_zero();
            for corner in corners.map(|corner| corner as usize) {
                if let Some((mean, bend)) = &mut cells[cell_of[corner] as usize] {
                    *bend = bend.max(normal.dot(*mean - self.positions[corner]).abs());
                }
            }
        }

        let (mut kept, mut worst) = (0, 0f32);
        let mut places = Vec::with_capacity(cell_of.len());
        for (vertex, &cell) in cell_of.iter().enumerate() {
            let merged = cells[cell as usize].filter(|&(_, bend)| bend <= most_bend);
            if merged.is_none() || vertex == 0 || cell_of[vertex - 1] != cell {
                let (position, bend) = merged.unwrap_or((self.positions[vertex], 0.0));
                (self.codes[kept], self.positions[kept]) = (self.codes[vertex], position);
                (kept, worst) = (kept + 1, worst.max(bend));
            }
            places.push(kept as u32 - 1);
        }
        self.codes.truncate(kept);
        self.positions.truncate(kept);
        self.renumber(&places);
        // The surface curves away from a grown triangle by about as much again.
        self.error += 2.0 * worst;
    }

    fn fans(&self) -> Vec<Fan> {
        let mut fans = vec![Fan::default(); self.positions.len()];
        for &corners in &self.triangles {
            let normal = self.normal(corners);
            let area = normal.length();
            let hashes = corners
                .map(|corner| {
                    (u64::from(corner + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
                })
                .map(|hash| hash.wrapping_mul(hash | 1));
            for (at, corner) in corners.into_iter().enumerate() {
                let fan = &mut fans[corner as usize];
                fan.normal += normal;
                fan.area += area;
                fan.border = fan
                    .border
                    .wrapping_add(hashes[(at + 1) % 3])
                    .wrapping_sub(hashes[(at + 2) % 3]);
            }
        }
        fans
    }

    /// In cells of `unit`, so that it neither overflows nor underflows at any scale.
    fn normal(&self, corners: [u32; 3]) -> Vec3 {
        let [a, b, c] = corners.map(|corner| self.positions[corner as usize]);
        let per_unit = self.unit.recip();
        ((b - a) * per_unit).cross((c - a) * per_unit)
    }

    /// Moves each corner to its place, and drops the triangles that lose one.
    fn renumber(&mut self, places: &[u32]) {
        self.triangles.retain_mut(|corners| {
            *corners = corners.map(|corner| places[corner as usize]);
            corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0]
        });
    }
}

/// Interleaves the bits of a grid position.
fn morton(at: Vec3) -> u64 {
    let spread = |value: f32| {
        let steps = [
            (32, 0x1f_0000_0000_ffff),
            (16, 0x1f_0000_ff00_00ff),
            (8, 0x100f_00f0_0f00_f00f),
            (4, 0x10c3_0c30_c30c_30c3),
            (2, 0x1249_2492_4924_9249),
        ];
        steps
            .into_iter()
            .fold(value as u64, |bits, (shift, mask): (u32, u64)| (bits | bits << shift) & mask)
    };
    spread(at.x) | spread(at.y) << 1 | spread(at.z) << 2
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A sheet of `side` × `side` squares, bent by `place`, which takes 0..1 each way.
    fn sheet(side: u32, place: impl Fn(f32, f32) -> Vec3) -> (Vec<[f32; 3]>, Vec<[u32; 3]>) {
        let row = side + 1;
        let point = |at: u32| {
            place((at % row) as f32 / side as f32, (at / row) as f32 / side as f32).into()
        };
        let corners = (0..side * side).map(|at| at / side * row + at % side);
        let halves = |at| [[at, at + 1, at + row], [at + 1, at + row + 1, at + row]];
        ((0..row * row).map(point).collect(), corners.flat_map(halves).collect())
    }

    fn corners(detail: &Detail) -> impl Iterator<Item = [Vec3; 3]> {
        detail
            .triangles
            .iter()
            .map(|corners| corners.map(|at| detail.positions[at as usize].into()))
    }

    #[test]
    fn a_hill_gets_simpler_within_its_error_and_keeps_its_outline() {
        let height = |x: f32, y: f32| 0.2 * (3.0 * x).sin() * (2.0 * y).cos();
        let (positions, triangles) = sheet(200, |x, y| Vec3::new(x, y, height(x, y)));
        let details = simplify(&positions, &triangles);
        assert!(
            details.len() >= 2 && details.last().unwrap().triangles.len() < triangles.len() / 10
        );
        for detail in &details {
            let area: f32 = corners(detail).map(|[a, b, c]| (b - a).cross(c - a).z / 2.0).sum();
            assert!((area - 1.0).abs() < 1e-3);
            for middle in corners(detail).map(|[a, b, c]| (a + b + c) / 3.0) {
                assert!((middle.z - height(middle.x, middle.y)).abs() <= detail.error);
            }
        }
    }

    #[test]
    fn a_wire_and_loose_leaves_are_left_alone() {
        let round = |turn: f32| (std::f32::consts::TAU * (turn % 1.0)).sin_cos();
        let (positions, triangles) =
            sheet(40, |x, y| Vec3::new(10.0 * x, 1e-3 * round(y).0, 1e-3 * round(y).1));
        assert!(simplify(&positions, &triangles).is_empty());

        let (positions, triangles) = sheet(80, |x, y| Vec3::new(x, y, 0.0));
        let leaves: Vec<_> = triangles.into_iter().step_by(2).collect();
        assert!(simplify(&positions, &leaves).is_empty());
    }
}
