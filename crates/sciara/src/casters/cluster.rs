//! Groups triangles into compact clusters, by splitting at the median of the longest axis.

use glam::Vec3;

use super::CLUSTER_TRIANGLES;

/// `triangles` in an order in which each run of [`CLUSTER_TRIANGLES`] lies close together.
pub fn sort(triangles: &[[u32; 3]], positions: &[[f32; 3]]) -> Vec<[u32; 3]> {
    let centre = |corners: &[u32; 3]| -> Vec3 {
        corners.iter().map(|&corner| Vec3::from(positions[corner as usize])).sum()
    };
    let mut keyed: Vec<_> = triangles.iter().map(centre).zip(0..).collect();
    split(&mut keyed);
    keyed.into_iter().map(|(_, index)| triangles[index as usize]).collect()
}

fn split(triangles: &mut [(Vec3, u32)]) {
    /// Triangles that are looked at to find the longest axis.
    const SAMPLES: usize = 64;
    let clusters = triangles.len().div_ceil(CLUSTER_TRIANGLES);
    if clusters <= 1 {
        return;
    }
    let sample = triangles.iter().step_by((triangles.len() / SAMPLES) | 1);
    let (min, max) =
        sample.fold((Vec3::MAX, Vec3::MIN), |(min, max), &(at, _)| (min.min(at), max.max(at)));
    // At a whole number of clusters, so that only the last one is partly filled.
    let middle = clusters / 2 * CLUSTER_TRIANGLES;
    // A comparison for each axis, to keep indexing out of the innermost loop.
    match (max - min).max_position() {
        0 => triangles.select_nth_unstable_by(middle, |a, b| a.0.x.total_cmp(&b.0.x)),
        1 => triangles.select_nth_unstable_by(middle, |a, b| a.0.y.total_cmp(&b.0.y)),
        _ => triangles.select_nth_unstable_by(middle, |a, b| a.0.z.total_cmp(&b.0.z)),
    };
    let (low, high) = triangles.split_at_mut(middle);
    split(low);
    split(high);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shuffled_row_of_triangles_is_cut_into_runs_of_neighbours() {
        let positions: Vec<_> = (0..1000).map(|x| [x as f32, 0.0, 0.0]).collect();
        let mut triangles: Vec<_> = (0..1000).map(|at| [at; 3]).collect();
        fastrand::Rng::with_seed(1).shuffle(&mut triangles);
        for (index, cluster) in sort(&triangles, &positions).chunks(CLUSTER_TRIANGLES).enumerate() {
            assert!(cluster.iter().all(|corners| corners[0] as usize / CLUSTER_TRIANGLES == index));
        }
    }
}
