//! A map for each slice of the view (Engel 2006), with the stable fit of Valient (2008).

use glam::{DVec3, Vec3Swizzles};

use super::placement::{Placement, Schedule, rounded_up};
use super::slices::{Bearings, Slices};
use super::{MAX_CASCADES, MAX_PERIOD_FRAMES, Maps, Sight, length};
use crate::Error;
use crate::casters::Bounds;
use crate::error::{between, require};
use crate::layout::basis::rolled_basis;
use crate::layout::outlook::Outlook;
use crate::settings::{choice, settings};

/// The share of the last cascade's depths over which shadows fade out.
const FAR_FADE: f64 = 0.1;

settings! {
    /// A map for each slice of the view.
    pub struct Cascades {
        /// How many there are, from 1 to 8.
        count: u32 = 4,
        /// Texels along each side of each map.
        resolution: u32 = 2048,
        /// The depth in the view at which shadows end, in world units. Left out, it is 150 m or the
        /// scene's end, and more in a scene of a larger scale.
        #[cfg_attr(feature = "schema", schemars(example = 150.0))]
        reach: Option<f64> = None,
        /// From 0, for slices of even depth, to 1, for logarithmic ones.
        split_weight: f64 = 0.8,
        /// How a map is fitted to its slice.
        fit: Fit = Fit::Stable,
        /// Whether maps move by whole texels. Only then do edges hold still, and texels stay cached.
        snap: bool = true,
        /// Which map a point reads.
        pick: Pick = Pick::Depth,
        /// The share of a map over which it gives way to the next, from 0 to 0.5.
        blend_share: f64 = 0.1,
        /// Whether each pixel there reads just one of the two, for hosts with temporal anti-aliasing.
        dither: bool = false,
        /// For each map, nearest first, the frames from one redraw to the next, such as
        /// `[1, 1, 2, 4]`. They take turns, and moving casters lag that long. The rest have 1.
        refresh_frames: Vec<u32> = Vec::new(),
    }
}

choice! {
    /// How a cascade is fitted to its slice of the view.
    #[derive(Clone, Copy)]
    pub enum Fit {
        /// Around its bounding sphere, which keeps its size as the camera turns.
        Stable,
        /// Around its eight corners: sharper, but it shimmers and is redrawn as the camera turns.
        Tight,
    }
}

choice! {
    /// Which cascade a point reads.
    #[derive(Clone, Copy)]
    pub enum Pick {
        /// The one whose slice it is in.
        Depth,
        /// The first whose map holds it, which is often a finer one.
        Map,
    }
}

impl Cascades {
    pub(super) fn slices(&self, outlook: &Outlook, bearings: Bearings) -> Slices {
        Slices::new(outlook, bearings, self.reach, self.split_weight)
    }

    /// A map for the slices from `first` to `last`.
    pub(super) fn place_over(&self, [first, last]: [u32; 2], sight: &Sight) -> Placement {
        let slices = self.slices(sight.outlook, sight.bearings);
        let split = |index| slices.split(index, self.count);
        let back_from = |index: u32, share: f64| {
            split(index) - share * (split(index) - split(index.saturating_sub(1)))
        };
        // It starts where the one before starts to give way, and the first starts at the eye.
        let from_eye = first == 0 && sight.outlook.frustum.perspective;
        let start = if from_eye { 0.0 } else { back_from(first, self.blend_share) };
        let end = split(last + 1);
        let corners: Vec<_> = sight.outlook.slice([start, end]).collect();
        let placement = match self.fit {
            Fit::Stable => stable(&corners, sight),
            Fit::Tight => tight(&corners, sight),
        };
        let (fade_depths, fade_share) = match self.pick {
            _ if last + 1 == self.count => (Some([back_from(self.count, FAR_FADE), end]), 0.0),
            Pick::Depth => (Some([back_from(last + 1, self.blend_share), end]), 0.0),
            Pick::Map => (None, self.blend_share / 2.0),
        };
        Placement { snaps: self.snap, fade_depths, fade_share, ..placement }
    }
}

/// `corners` are a slice's near four, then its far four.
fn stable(corners: &[DVec3], sight: &Sight) -> Placement {
    let (near, far) = corners.split_at(4);
    let [a, b] = [near, far].map(|four| four.iter().sum::<DVec3>() / 4.0);
    // The point on the axis that is as far from both ends' corners.
    let excess = far[0].distance_squared(far[3]) - near[0].distance_squared(near[3]);
    let centre = a.lerp(
        b,
        (0.5 + excess / (8.0 * a.distance_squared(b)).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0),
    );
    let radius = corners.iter().map(|corner| corner.distance(centre)).fold(0.0, f64::max);

    // A jittered projection must not flip the rounding to and fro, so a width that fits stays.
    let [snug, roomy] =
        [1.0, 1.005].map(|slack| sight.shape.widened(2.0 * rounded_up(radius * slack)));
    let width = if sight.held_width == Some(roomy) { roomy } else { snug };
    let (basis, focus) = (rolled_basis(sight.towards), sight.outlook.origin + centre);
    // Snapped too, since moments are stored between the two. Nearer casters are flattened onto the
    // near side, so that is kept clear of every receiver.
    let middle = (4.0 * sight.towards.dot(focus) / width).round() * width / 4.0;
    let heights = [middle - 0.625 * width, middle + 0.75 * width];
    Placement { heights, ..Placement::around(basis, focus, width, 0.0) }
}

fn tight(corners: &[DVec3], sight: &Sight) -> Placement {
    let basis = rolled_basis(sight.towards);
    let bounds = Bounds::around(corners.iter().map(|&corner| basis * corner));
    let width = sight.shape.widened(bounds.size().xy().max_element());
    let focus = sight.outlook.origin + basis.transpose() * bounds.centre();
    Placement::around(basis, focus, width, bounds.size().z + width / 4.0)
}

impl Maps for Cascades {
    fn check(&self) -> Result<(), Error> {
        between("count", self.count, 1..=MAX_CASCADES)?;
        self.reach.map(|reach| length("reach", reach)).transpose()?;
        between("split_weight", self.split_weight, 0.0..=1.0)?;
        between("blend_share", self.blend_share, 0.0..=0.5)?;
        let (what, periods) = ("refresh_frames", &self.refresh_frames);
        let allowed = format_args!("no longer than the count, {}", self.count);
        require(periods.len() <= self.count as usize, what, periods, allowed)?;
        periods.iter().try_for_each(|&frames| between(what, frames, 1..=MAX_PERIOD_FRAMES))
    }

    fn size(&self) -> [u32; 2] {
        [self.resolution, self.count]
    }

    fn place(&self, index: u32, sight: &Sight) -> Placement {
        self.place_over([index; 2], sight)
    }

    /// A cut or a jump of the sun does not wait, since the map would not hold its slice.
    fn schedule(&self, index: u32, held: &Placement) -> Schedule {
        let frames = self.refresh_frames.get(index as usize).copied().unwrap_or(1);
        Schedule { frames, distance: held.width / 32.0, radians: 0.01 }
    }

    fn dithers(&self) -> bool {
        self.dither
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::{outlook_from, sight};
    use super::*;

    const SUN: DVec3 = DVec3::new(0.48, 0.6, 0.64);

    fn walk() -> impl Iterator<Item = Outlook> {
        let random = &mut fastrand::Rng::with_seed(4);
        let mut number = || 40.0 * random.f64() - 20.0;
        let outlook = |_| outlook_from(DVec3::new(number(), 2.0, number()), number());
        (0..50).map(outlook).collect::<Vec<_>>().into_iter()
    }

    #[test]
    fn a_stable_cascade_keeps_its_width_and_a_tight_one_is_narrower() {
        let tight = Cascades { fit: Fit::Tight, ..Cascades::default() };
        for index in 0..4 {
            let widths = |cascades: &Cascades| -> Vec<_> {
                walk().map(|outlook| cascades.place(index, &sight(&outlook, SUN)).width).collect()
            };
            let (stable, tight) = (widths(&Cascades::default()), widths(&tight));
            assert!(stable.iter().all(|&width| width == stable[0]));
            assert!(tight.iter().all(|&width| width < stable[0]) && tight[0] != tight[1]);
        }
    }

    #[test]
    fn every_fit_holds_its_slice() {
        for fit in [Fit::Stable, Fit::Tight] {
            let cascades = Cascades { fit, ..Cascades::default() };
            for (index, outlook) in (0..4).cycle().zip(walk()) {
                let placed = cascades.place(index, &sight(&outlook, SUN));
                let depths = [index, index + 1]
                    .map(|at| cascades.slices(&outlook, Bearings::default()).split(at, 4));
                for corner in outlook.slice(depths).map(|corner| corner + outlook.origin) {
                    let across = (placed.light_from_world * (corner - placed.focus)).xy();
                    assert!(across.abs().max_element() < placed.width / 2.0);
                    assert!((placed.heights[0]..placed.heights[1]).contains(&SUN.dot(corner)));
                }
            }
        }
    }

    #[test]
    fn a_radius_at_human_scale_is_rounded_up_to_a_quarter() {
        assert_eq!([8.01, 12.3, 15.75].map(rounded_up), [8.25, 12.5, 15.75]);
    }
}
