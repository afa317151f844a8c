//! One map of a box that stays where it is (Williams 1978).

use glam::{DVec3, Vec3Swizzles};

use super::placement::{Placement, power_of_two_below};
use super::{Maps, Sight, length};
use crate::Error;
use crate::casters::{Bounds, MAX_COORDINATE};
use crate::error::between;
use crate::layout::basis::upright_basis;
use crate::settings::settings;

settings! {
    /// One map of a box that stays where it is, and turns with the sun.
    #[derive(Copy)]
    pub struct FixedBox {
        /// Texels along each side of the map.
        resolution: u32 = 4096,
        /// The box. Everything outside it is lit. Left out, it is fitted to the casters.
        #[cfg_attr(feature = "schema", schemars(example = Volume::default()))]
        volume: Option<Volume> = None,
    }
}

settings! {
    /// A box that looks along the sun's rays.
    #[derive(Copy)]
    pub struct Volume {
        /// Its centre in the world.
        centre: [f64; 3] = [0.0; 3],
        /// Its size across the rays, both ways, in world units.
        width: f64 = 100.0,
        /// Its size along them.
        depth: f64 = 200.0,
    }
}

impl Maps for FixedBox {
    fn check(&self) -> Result<(), Error> {
        let Some(Volume { centre, width, depth }) = self.volume else { return Ok(()) };
        for coordinate in centre {
            between("volume.centre", coordinate, -MAX_COORDINATE..=MAX_COORDINATE)?;
        }
        length("volume.width", width).and(length("volume.depth", depth))
    }

    fn size(&self) -> [u32; 2] {
        [self.resolution, 1]
    }

    fn place(&self, _: u32, sight: &Sight) -> Placement {
        let basis = upright_basis(sight.towards, 0.99);
        if let Some(Volume { centre, width, depth }) = self.volume {
            return Placement::around(basis, centre.into(), width, depth);
        }
        // Rounded outwards, so that a mover at the edge seldom changes it.
        let Bounds { min, max } = sight.outlook.world_casters;
        let step = power_of_two_below(sight.outlook.scene_size() / 128.0);
        let casters = Bounds {
            min: (min / step - 0.5).floor() * step,
            max: (max / step + 0.5).ceil() * step,
        };
        let size = casters.mapped(&basis, DVec3::ZERO).size();
        let width = sight.shape.widened(size.xy().max_element());
        // A receiver need not be a caster, so it may lie beyond them all.
        let placement = Placement::around(basis, casters.centre(), width, size.z + 0.1 * width);
        Placement { bottomless: true, ..placement }
    }
}
