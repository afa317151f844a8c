//! Builds a mesh from simple solids.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Vec2, Vec3};

use crate::{Material, Mesh};

/// A mesh under construction. Faces wind counter-clockwise seen from outside.
#[derive(Clone, Debug)]
pub struct Shapes {
    mesh: Mesh,
    color: [f32; 4],
    mesh_from_shape: Affine3A,
}

impl Default for Shapes {
    fn default() -> Self {
        Self::new(Material::default())
    }
}

impl Shapes {
    /// An empty mesh of this material.
    pub fn new(material: Material) -> Self {
        let mesh = Mesh { material, ..Mesh::default() };
        Self { mesh, color: [1.0; 4], mesh_from_shape: Affine3A::IDENTITY }
    }

    /// Colours what follows, as sRGB `0xRRGGBB`.
    pub fn color(&mut self, rgb: u32) -> &mut Self {
        let [_, r, g, b] = rgb.to_be_bytes().map(|channel| (f32::from(channel) / 255.0).powf(2.2));
        self.color = [r, g, b, 1.0];
        self
    }

    /// Turns and moves what follows.
    pub fn frame(&mut self, mesh_from_shape: Affine3A) -> &mut Self {
        self.mesh_from_shape = mesh_from_shape;
        self
    }

    /// A flat convex polygon. The first four corners span a texture, from its bottom left.
    pub fn polygon<P: Into<Vec3> + Copy>(&mut self, corners: &[P]) -> &mut Self {
        let [a, b, c] = [0, 1, 2].map(|corner| corners[corner].into());
        let normal = (b - a).cross(c - a).normalize_or_zero();
        let first = self.mesh.positions.len() as u32;
        let uvs = [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO].into_iter().cycle();
        for (&corner, uv) in corners.iter().zip(uvs) {
            self.vertex(corner.into(), normal, uv);
        }
        let fan =
            (first + 2..first + corners.len() as u32).flat_map(|last| [first, last - 1, last]);
        self.mesh.indices.extend(fan);
        self
    }

    /// A level rectangle that faces up, between two (x, z) corners.
    pub fn sheet(&mut self, [x0, z0]: [f32; 2], [x1, z1]: [f32; 2], y: f32) -> &mut Self {
        self.polygon(&[[x0, y, z1], [x1, y, z1], [x1, y, z0], [x0, y, z0]])
    }

    /// An axis-aligned box.
    pub fn block(&mut self, [x0, y0, z0]: [f32; 3], [x1, y1, z1]: [f32; 3]) -> &mut Self {
        self.prism(&[[x0, y0], [x1, y0], [x1, y1], [x0, y1]], z0, z1)
    }

    /// A convex counter-clockwise (x, y) outline, extruded from `z0` up to `z1`.
    pub fn prism(&mut self, outline: &[[f32; 2]], z0: f32, z1: f32) -> &mut Self {
        let at = |z| outline.iter().map(move |&[x, y]| [x, y, z]);
        let (back, front): (Vec<_>, Vec<_>) = (at(z0).collect(), at(z1).collect());
        for from in 0..outline.len() {
            let to = (from + 1) % outline.len();
            self.polygon(&[back[from], back[to], front[to], front[from]]);
        }
        self.polygon(&front).polygon(&at(z0).rev().collect::<Vec<_>>())
    }

    /// A smooth capped rod, with its radius at each end.
    pub fn rod(&mut self, ends: [impl Into<Vec3>; 2], radii: [f32; 2], sides: u32) -> &mut Self {
        let ends = ends.map(Into::into);
        let axis = (ends[1] - ends[0]).normalize();
        let across = axis.any_orthonormal_vector();
        let outwards = |side: u32| {
            let (sin, cos) = (TAU * (side % sides) as f32 / sides as f32).sin_cos();
            across * cos + axis.cross(across) * sin
        };
        let rim = |side, end: usize| ends[end] + outwards(side) * radii[end];
        self.surface([sides, 1], |side, end| (rim(side, end as usize), outwards(side)));
        self.polygon(&(0..sides).rev().map(|side| rim(side, 0)).collect::<Vec<_>>());
        self.polygon(&(0..sides).map(|side| rim(side, 1)).collect::<Vec<_>>())
    }

    /// A smooth ellipsoid of `segments` × `segments / 2` faces.
    pub fn ball(&mut self, centre: [f32; 3], radii: [f32; 3], segments: u32) -> &mut Self {
        let rings = segments / 2;
        self.surface([segments, rings], |segment, ring| {
            let (x, z) = (TAU * (segment % segments) as f32 / segments as f32).sin_cos();
            let (level, down) = (PI * ring as f32 / rings as f32).sin_cos();
            let unit = Vec3::new(x * level.max(0.0), -down, z * level.max(0.0));
            let radii = Vec3::from(radii);
            (Vec3::from(centre) + unit * radii, (unit / radii).normalize())
        })
    }

    /// A smooth grid of cells. `point` gives the position and normal at each crossing.
    pub fn surface(
        &mut self,
        [columns, rows]: [u32; 2],
        point: impl Fn(u32, u32) -> (Vec3, Vec3),
    ) -> &mut Self {
        let first = self.mesh.positions.len() as u32;
        for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |c| (row, c))) {
            let (position, normal) = point(column, row);
            let uv = Vec2::new(column as f32 / columns as f32, 1.0 - row as f32 / rows as f32);
            self.vertex(position, normal, uv);
            if row < rows && column < columns {
                let here = first + row * (columns + 1) + column;
                let above = here + columns + 1;
                self.mesh.indices.extend([here, here + 1, above + 1, here, above + 1, above]);
            }
        }
        self
    }

    /// The positions so far.
    pub(crate) fn positions(&self) -> &[[f32; 3]] {
        &self.mesh.positions
    }

    /// Takes the mesh built so far.
    pub fn finish(&mut self) -> Mesh {
        std::mem::take(&mut self.mesh)
    }

    fn vertex(&mut self, position: Vec3, normal: Vec3, uv: Vec2) {
        self.mesh.positions.push(self.mesh_from_shape.transform_point3(position).into());
        self.mesh.normals.push(self.mesh_from_shape.transform_vector3(normal).into());
        self.mesh.uvs.push(uv.into());
        self.mesh.colors.push(self.color);
    }
}
