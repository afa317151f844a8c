//! The suns and the lamps, under one kind of handle.

use crate::error::{require, within};
use crate::handle::Slots;
use crate::layout::frame::MAX_SUNS;
use crate::{Error, Light, LightId};

pub struct Lights {
    pub suns: Slots<LightId, Light>,
    pub lamps: Slots<LightId, Light>,
}

impl Default for Lights {
    fn default() -> Self {
        Self { suns: Slots::default(), lamps: Slots::starting_at(MAX_SUNS) }
    }
}

impl Lights {
    /// The light as [`Self::insert`] takes it.
    pub fn checked(&self, light: Light) -> Result<Light, Error> {
        if light.lamp().is_none() {
            within(self.suns.len() as u64 + 1, MAX_SUNS as u64, "suns", "remove one first")?;
        }
        light.checked(self.lamps.next_index())
    }

    pub fn insert(&mut self, light: Light) -> LightId {
        if light.lamp().is_some() { self.lamps.insert(light) } else { self.suns.insert(light) }
    }

    pub fn set(&mut self, id: LightId, light: Light) -> Result<(), Error> {
        let old = self.holding(id).get_mut(id)?;
        let [was, is] =
            [&*old, &light].map(|it| if it.lamp().is_some() { "a lamp" } else { "a sun" });
        let allowed = format_args!("{was}, as before; remove it and add another instead");
        require(was == is, format_args!("light {}", id.index()), format_args!("{is}"), allowed)?;
        *old = light.checked(id.index())?;
        Ok(())
    }

    pub fn remove(&mut self, id: LightId) -> Result<(), Error> {
        self.holding(id).remove(id).map(drop)
    }

    fn holding(&mut self, id: LightId) -> &mut Slots<LightId, Light> {
        if (id.index() as usize) < MAX_SUNS { &mut self.suns } else { &mut self.lamps }
    }
}
