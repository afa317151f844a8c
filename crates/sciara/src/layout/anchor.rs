//! Where a level's heights are measured from, and for how long its pages stay good.

/// How far a floor is put below what it must hold, in texels. It stays until that is used up or
/// has doubled, which leaves an f32 height good to 1/64 of a texel.
const FLOOR_SLACK: f64 = 65536.0;

/// A level's pages are good for as long as its epoch stands. A new anchor has none yet.
#[derive(Clone, Copy, Default)]
pub struct Anchor {
    pub floor: f64,
    pub epoch: u32,
}

impl Anchor {
    /// Starts a new epoch if there is none, or if the floor no longer suits the `lowest` height
    /// that matters. `epochs` counts those given out. The top bit is left to those that the GPU gives.
    pub fn settle(&mut self, texel: f64, lowest: f64, epochs: &mut u32) {
        let slack = FLOOR_SLACK * texel;
        if self.epoch == 0 || !(slack / 64.0..2.0 * slack).contains(&(lowest - self.floor)) {
            *epochs = *epochs % (u32::MAX >> 1) + 1;
            *self = Self { floor: lowest - slack, epoch: *epochs };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_anchor_stays_until_its_slack_is_spent() {
        let (mut anchor, mut epochs) = (Anchor::default(), 0);
        let epochs = [0.0, 0.9, -0.9, -1.0].map(|share| {
            anchor.settle(1.0, share * FLOOR_SLACK, &mut epochs);
            anchor.epoch
        });
        assert!(epochs == [1, 1, 1, 2] && anchor.floor < -FLOOR_SLACK);
    }
}
