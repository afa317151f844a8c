//! f64 transforms, in a form that f32 shaders can use without losing their precision.

use bytemuck::{Pod, Zeroable};
use glam::{DAffine3, DMat3, DMat4, DVec3, IVec3, Mat4, Vec3, Vec3A};

use super::Bounds;
use crate::Error;
use crate::error::require;

/// The largest coordinate or matrix element. Two of them differ by less than an `i32` holds.
pub const MAX_COORDINATE: f64 = 1e9;

/// `Caster` in `casters.wgsl`.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct GpuCaster {
    /// The rows of `world_from_mesh`, with the fraction of the translation last.
    pub rows: [[f32; 4]; 3],
    pub cell: IVec3,
    pub version: u32,
    pub mesh: u32,
    pub alpha_image: u32,
    pub effect: u32,
    /// Its layer, and the flags below.
    pub flags: u16,
    pub mask: u16,
}

/// Its vertices have custom values.
pub const HAS_CUSTOM: u16 = 2;
/// Its mesh's levels of detail are not for it.
pub const FULL_DETAIL: u16 = 4;
pub const POSED: u16 = 8;
pub const TRANSLUCENT: u16 = 16;
/// Two bits from here are 0, or 2 more than a casting side of its own.
pub const SIDE_SHIFT: u16 = 5;
pub const SIDE_BITS: u16 = 3 << SIDE_SHIFT;

impl GpuCaster {
    /// With no mesh, and so not drawn.
    #[inline]
    pub fn placed(world_from_mesh: &DAffine3) -> Self {
        let (cell, fraction) = split_position(world_from_mesh.translation);
        let row =
            |row: usize| world_from_mesh.matrix3.row(row).as_vec3().extend(fraction[row]).into();
        Self { rows: [row(0), row(1), row(2)], cell, ..Self::zeroed() }
    }

    pub fn has(&self, flag: u16) -> bool {
        self.flags & flag != 0
    }

    pub fn vertex_words(&self) -> u32 {
        1 + u32::from(self.alpha_image != 0) + u32::from(self.has(HAS_CUSTOM))
    }

    pub fn translation(&self) -> DVec3 {
        self.cell.as_dvec3() + Vec3::from(self.rows.map(|row| row[3])).as_dvec3()
    }

    /// Its axes, as a matrix with an inverse. One that is squashed flat is still a sheet that casts,
    /// so it gets a hair of thickness. `None` for a line or a point.
    pub fn thickened(&self) -> Option<DMat3> {
        let [x, y, z] = [0, 1, 2].map(|axis| Vec3::from(self.rows.map(|row| row[axis])).as_dvec3());
        let norm = |it: DMat3| it.to_cols_array().iter().map(|it| it * it).sum::<f64>().sqrt();
        let axes = DMat3::from_cols(x, y, z);
        let normals = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
        let (hair, area, volume) = (1e-6 * norm(axes), norm(normals), axes.determinant());
        let growth = if volume.abs() < hair * area { (hair / area).copysign(volume) } else { 0.0 };
        (area > 0.0).then(|| axes + normals * growth)
    }

    /// The world box around a box of its mesh, which is given as a centre and half a size.
    pub fn around(&self, [centre, half]: [Vec3A; 2]) -> Bounds {
        let [x, y, z] = self.rows;
        let columns = Mat4::from_cols_array_2d(&[x, y, z, [0.0; 4]]).transpose();
        let middle = self.cell.as_dvec3() + columns.transform_point3a(centre).as_dvec3();
        let reach =
            columns.abs().transform_vector3a(half + 1e-6 * (centre.abs() + half)).as_dvec3();
        Bounds { min: middle - reach, max: middle + reach }
    }
}

/// A whole number of units and a remainder. Shaders subtract the whole parts exactly, which no
/// reordering of float arithmetic can spoil.
pub fn split_position(position: DVec3) -> (IVec3, Vec3) {
    let cell = position.as_ivec3();
    (cell, (position - cell.as_dvec3()).as_vec3())
}

#[inline(always)]
pub fn checked_transform(columns: &[[f64; 4]; 4], what: &str) -> Result<DAffine3, Error> {
    let matrix = DMat4::from_cols_array_2d(columns);
    // With no early exit, so that it vectorises.
    let in_range =
        columns.as_flattened().iter().fold(true, |all, it| all & (it.abs() <= MAX_COORDINATE));
    let is_affine = matrix.row(3).abs_diff_eq(glam::DVec4::W, 1e-5);
    if !(in_range & is_affine) {
        std::hint::cold_path();
        require(in_range, what, columns, format_args!("finite and within ±{MAX_COORDINATE:e}"))?;
        let allowed = "affine and given as columns, with the translation in the last";
        require(is_affine, what, columns, allowed)?;
    }
    Ok(DAffine3::from_mat4(matrix))
}
