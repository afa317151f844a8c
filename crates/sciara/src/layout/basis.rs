//! The rotation from the world into a sun's space, whose z points at the sun.

use glam::{DMat3, DVec3};

/// With x level, unless the sun's height is past `steepest`.
pub fn upright_basis(towards: DVec3, steepest: f64) -> DMat3 {
    let up = if towards.y.abs() < steepest { DVec3::Y } else { DVec3::X };
    let right = up.cross(towards).normalize();
    DMat3::from_cols(right, towards.cross(right), towards).transpose()
}

/// Upright and level edges would run along rows of texels, where a whole edge is wrong by the same
/// half texel and a thin one can vanish. At a slant the errors cancel.
pub fn rolled_basis(towards: DVec3) -> DMat3 {
    const ROLL_RADIANS: f64 = 0.4;
    DMat3::from_rotation_z(ROLL_RADIANS) * upright_basis(towards, 0.99)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_basis_is_a_rotation_for_any_sun() {
        for towards in [DVec3::Y, DVec3::NEG_Y, DVec3::X, DVec3::new(-0.0, 0.6, 0.8)] {
            let basis = rolled_basis(towards);
            assert!((basis * towards).abs_diff_eq(DVec3::Z, 1e-12));
            assert!((basis * basis.transpose()).abs_diff_eq(DMat3::IDENTITY, 1e-12));
        }
    }
}
