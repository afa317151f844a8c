//! The tree of one mesh, packed as `trees.wgsl` reads it.

use glam::{Vec3, Vec3A};
use obvhs::aabb::Aabb;
use obvhs::ploc::PlocSearchDistance;

use super::flatten::{Node, flatten};
use crate::casters::heap::Word;
use crate::casters::prepared::{point_in, triangles_in};

/// Steps of the grid from its middle to the faces of the mesh's box.
pub const GRID_REACH: f32 = 32000.0;

/// `mesh` starts with a mesh that has a triangle.
pub fn build(mesh: &[Word], vertex_words: u32) -> Vec<Word> {
    let triangles = Vec::from_iter(triangles_in(mesh, vertex_words));
    let (centre, half) = (point_in(mesh[0]), point_in(mesh[1]));
    // Near 1, where the builder's areas neither overflow nor vanish.
    let size = half.max_element().max(1e-20);
    let around = |corners: &[u32; 3]| {
        let points = corners.map(|at| Vec3A::from((point_in(mesh[at as usize]) - centre) / size));
        Aabb::from_points(&points)
    };
    let boxes = Vec::from_iter(triangles.iter().map(around));
    // `grid_scale` in `trees.wgsl`.
    let scale = GRID_REACH * size / half.max(Vec3::splat(1e-3 * size));
    let in_grid = |corner: Vec3A, outwards: f32| {
        (Vec3::from(corner) * scale + 32768.5 + outwards).as_u16vec3().as_uvec3()
    };
    let (mut words, mut open) = (Vec::<Word>::new(), Vec::new());
    flatten(&boxes, PlocSearchDistance::Medium, true, |node| match node {
        Node::Open(Aabb { min, max }) => {
            open.push(words.len());
            words.push((in_grid(min, -1.0) | in_grid(max, 1.0) << 16u32).extend(0).into());
        }
        Node::Close => {
            let start = open.pop().unwrap_or_default();
            words[start][3] = (words.len() - start) as u32;
        }
        Node::Item(triangle) => {
            let [a, b, c] = triangles[triangle];
            words.push([a, b, c, 0]);
        }
    });
    words
}
