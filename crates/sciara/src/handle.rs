//! Handles that notice when their object is gone.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::Error;

/// A place in a [`Slots`], and which of its occupants is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    index: u32,
    serial: u64,
}

pub(crate) trait Handle: Copy {
    const KIND: &'static str;
    fn new(key: Key) -> Self;
    fn key(self) -> Key;

    fn slot(self) -> usize {
        self.key().index as usize
    }
}

macro_rules! handle {
    ($name:ident, $kind:literal) => {
        #[doc = concat!("Names one ", $kind, ". After its removal, any use is an error.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(Key);

        impl Handle for $name {
            const KIND: &'static str = $kind;

            fn new(key: Key) -> Self {
                Self(key)
            }

            fn key(self) -> Key {
                self.0
            }
        }
    };
}

handle!(ImageId, "image");
handle!(CasterId, "caster");
handle!(EffectId, "effect");
handle!(LightId, "light");
handle!(MeshId, "mesh");
handle!(ViewId, "view");

impl LightId {
    /// The `light` argument of `sciara_visibility`. Suns count from 0, and lamps from 4.
    pub fn index(self) -> u32 {
        self.0.index
    }
}

/// Objects that keep their index for life. Freed indices are used again, lowest first.
pub(crate) struct Slots<H, T> {
    slots: Vec<Option<(u64, T)>>,
    free: BinaryHeap<Reverse<u32>>,
    /// Slots at the start that are never used.
    reserved: usize,
    handle: PhantomData<H>,
}

impl<H, T> Default for Slots<H, T> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: BinaryHeap::new(), reserved: 0, handle: PhantomData }
    }
}

impl<H: Handle, T> Slots<H, T> {
    /// One whose indices start here.
    pub fn starting_at(first: usize) -> Self {
        Self {
            slots: std::iter::repeat_with(|| None).take(first).collect(),
            reserved: first,
            ..Self::default()
        }
    }

    /// The index that the next value will get.
    pub fn next_index(&self) -> u32 {
        self.free.peek().map_or(self.slots.len() as u32, |&Reverse(index)| index)
    }

    pub fn insert(&mut self, value: T) -> H {
        // Shared by every store, so that one never accepts another's handle.
        static SERIALS: AtomicU64 = AtomicU64::new(0);
        let serial = SERIALS.fetch_add(1, Ordering::Relaxed);
        let Reverse(index) = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            Reverse(self.slots.len() as u32 - 1)
        });
        self.slots[index as usize] = Some((serial, value));
        H::new(Key { index, serial })
    }

    pub fn get(&self, handle: H) -> Result<&T, Error> {
        match self.slots.get(handle.slot()) {
            Some(Some((serial, value))) if *serial == handle.key().serial => Ok(value),
            _ => Err(Error::StaleHandle { kind: H::KIND }),
        }
    }

    pub fn get_mut(&mut self, handle: H) -> Result<&mut T, Error> {
        match self.slots.get_mut(handle.slot()) {
            Some(Some((serial, value))) if *serial == handle.key().serial => Ok(value),
            _ => Err(Error::StaleHandle { kind: H::KIND }),
        }
    }

    pub fn remove(&mut self, handle: H) -> Result<T, Error> {
        let slot = self.slots.get_mut(handle.slot());
        let (_, value) = slot
            .and_then(|slot| slot.take_if(|(serial, _)| *serial == handle.key().serial))
            .ok_or(Error::StaleHandle { kind: H::KIND })?;
        self.free.push(Reverse(handle.key().index));
        Ok(value)
    }

    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len() - self.reserved
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut().flatten().map(|(_, value)| value)
    }

    /// Every slot in order, the empty ones too.
    pub fn slots(&self) -> impl Iterator<Item = Option<&T>> {
        self.slots[self.reserved..].iter().map(|slot| slot.as_ref().map(|(_, value)| value))
    }
}

/// Refuses to remove a thing that has `users`.
pub(crate) fn unused<Used: Handle, User: Handle>(users: usize) -> Result<(), Error> {
    match users {
        0 => Ok(()),
        _ => Err(Error::InUse { kind: Used::KIND, users, user_kind: User::KIND }),
    }
}
