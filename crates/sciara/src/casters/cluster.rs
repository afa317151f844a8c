//! Groups triangles into compact clusters, by splitting at the median of the longest axis.

use glam::Vec3A;

use super::CLUSTER_TRIANGLES;

/// Reorders `triangles` so that each run of [`CLUSTER_TRIANGLES`] lies close together.
pub fn sort(triangles: &mut [[u32; 3]], positions: &[[f32; 3]]) {
    let centre = |corners: &[u32; 3]| -> Vec3A {
        corners.iter().map(|&corner| Vec3A::from(positions[corner as usize])).sum()
    };
    let mut keyed: Vec<_> = triangles.iter().map(|corners| (centre(corners), *corners)).collect();
    split(&mut keyed);
    for (triangle, (_, corners)) in triangles.iter_mut().zip(keyed) {
        *triangle = corners;
    }
}

fn split(triangles: &mut [(Vec3A, [u32; 3])]) {
    let clusters = triangles.len().div_ceil(CLUSTER_TRIANGLES);
    if clusters <= 1 {
        return;
    }
    let (min, max) = triangles.iter().fold((Vec3A::MAX, Vec3A::MIN), |(min, max), (centre, _)| {
        (min.min(*centre), max.max(*centre))
    });
    let axis = (max - min).max_position();
    // At a whole number of clusters, so that only the last one is partly filled.
    let middle = clusters / 2 * CLUSTER_TRIANGLES;
    triangles.select_nth_unstable_by(middle, |a, b| a.0[axis].total_cmp(&b.0[axis]));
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
        sort(&mut triangles, &positions);
        for (index, cluster) in triangles.chunks(CLUSTER_TRIANGLES).enumerate() {
            assert!(cluster.iter().all(|corners| corners[0] as usize / CLUSTER_TRIANGLES == index));
        }
    }
}
