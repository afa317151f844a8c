//! Effects: a host's WGSL that moves a caster's vertices, or cuts holes in it.
//!
//! An effect reads only values that the library holds, so the cache knows when its result changes.

mod snippet;

use std::collections::HashMap;
use std::ops::Range;

pub use snippet::API_WGSL;
use snippet::{HOOKS, Hook, Snippet};

use super::MAX_COORDINATE;
use super::heap::{Heap, Word};
use crate::error::{between, require, within};
use crate::handle::{Handle, Slots, unused};
use crate::{CasterId, EffectId, Error};

const MAX_EFFECTS: u64 = 64;
const MAX_WGSL_BYTES: u64 = 1 << 16;
pub const VALUE_WORDS: usize = 4;

/// WGSL that is run for the casters that have it, such as wind or a dissolve.
///
/// ```
/// let wind = sciara::Effect {
///     wgsl: "fn move_vertex(vertex: SciaraVertex) -> vec3f {
///         let seconds = vertex.effect_values[0].x;
///         return vertex.position + vec3f(0.05 * vertex.position.y * sin(seconds), 0.0, 0.0);
///     }",
///     reach: 0.5,
/// };
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Effect<'a> {
    /// It defines `fn move_vertex(vertex: SciaraVertex) -> vec3f`, or
    /// `fn is_solid(point: SciaraVertex) -> bool`, or both. `docs/casters.md` has the fields.
    pub wgsl: &'a str,
    /// The furthest that it moves a vertex along any axis, in the mesh's units. Further moves are
    /// cut short.
    pub reach: f32,
}

impl Effect<'_> {
    /// Defines `SciaraVertex` and `sciara_face_light`. Join it to an effect's WGSL to call that from
    /// a shader of your own.
    pub const API_WGSL: &'static str = API_WGSL;
}

struct Stored {
    snippet: Snippet,
    reach: f32,
    values: Range<u32>,
    casters: usize,
}

pub struct Effects {
    effects: Slots<EffectId, Stored>,
    /// Each caster's, and its words in the heap.
    attached: HashMap<CasterId, (EffectId, Range<u32>)>,
    wgsl: String,
}

impl Default for Effects {
    fn default() -> Self {
        let effects = Slots::default();
        Self { wgsl: hooks_wgsl(&effects), effects, attached: HashMap::new() }
    }
}

impl Effects {
    pub fn add(&mut self, heap: &mut Heap, effect: &Effect) -> Result<EffectId, Error> {
        within(self.effects.len() as u64 + 1, MAX_EFFECTS, "effects", "merge or remove some")?;
        within(
            effect.wgsl.len() as u64,
            MAX_WGSL_BYTES,
            "bytes of an effect's WGSL",
            "shorten it",
        )?;
        between("the effect's reach", effect.reach, 0.0..=MAX_COORDINATE as f32)?;
        let snippet = Snippet::new(effect.wgsl, &prefix(self.effects.next_index() as usize))?;
        let ([moves, _], allowed) = (snippet.hooks, "more than 0, since it has `move_vertex`");
        require(effect.reach > 0.0 || !moves, "the effect's reach", effect.reach, allowed)?;
        let values = heap.insert(&[Word::default(); VALUE_WORDS])?;
        let id = self.effects.insert(Stored { snippet, reach: effect.reach, values, casters: 0 });
        self.wgsl = hooks_wgsl(&self.effects);
        Ok(id)
    }

    pub fn remove(&mut self, heap: &mut Heap, effect: EffectId) -> Result<(), Error> {
        unused::<EffectId, CasterId>(self.effects.get(effect)?.casters)?;
        heap.remove(self.effects.remove(effect)?.values);
        self.wgsl = hooks_wgsl(&self.effects);
        Ok(())
    }

    /// This and the next two return whether anything changed.
    pub fn set_values(
        &self,
        heap: &mut Heap,
        effect: EffectId,
        values: &[f32],
    ) -> Result<bool, Error> {
        let mut words = [Word::default(); VALUE_WORDS];
        let all = words.as_flattened_mut();
        within(values.len() as u64, all.len() as u64, "values of an effect", "pass fewer")?;
        all.iter_mut().zip(finite(values)?).for_each(|(bits, value)| *bits = value.to_bits());
        Ok(heap.set(self.effects.get(effect)?.values.start, &words))
    }

    pub fn attach(
        &mut self,
        heap: &mut Heap,
        caster: CasterId,
        effect: EffectId,
        values: [f32; 4],
    ) -> Result<bool, Error> {
        finite(&values)?;
        let Stored { snippet, reach, values: shared, .. } = self.effects.get(effect)?;
        let record =
            [effect.slot() as u32 + 1, reach.to_bits(), snippet.hooks[1].into(), shared.start];
        let words = [record, values.map(f32::to_bits)];
        if let Some((_, own)) = self.attached.get(&caster).filter(|(old, _)| *old == effect) {
            return Ok(heap.set(own.start, &words));
        }
        let own = heap.insert(&words)?;
        self.detach(heap, caster);
        self.effects.get_mut(effect)?.casters += 1;
        self.attached.insert(caster, (effect, own));
        Ok(true)
    }

    pub fn detach(&mut self, heap: &mut Heap, caster: CasterId) -> bool {
        let Some((effect, own)) = self.attached.remove(&caster) else { return false };
        heap.remove(own);
        self.effects.get_mut(effect).into_iter().for_each(|effect| effect.casters -= 1);
        true
    }

    /// The address of a caster's record, and its effect's reach.
    pub fn of(&self, caster: CasterId) -> Option<(u32, f64)> {
        let (effect, own) = self.attached.get(&caster)?;
        Some((own.start, self.effects.get(*effect).ok()?.reach.into()))
    }

    pub fn wgsl(&self) -> &str {
        &self.wgsl
    }
}

fn finite(values: &[f32]) -> Result<&[f32], Error> {
    require(values.iter().all(|it| it.is_finite()), "the list of effect values", values, "finite")?;
    Ok(values)
}

/// With no underscore at its end: naga merges two in a row, so `_is_solid` would take a hook's name.
fn prefix(slot: usize) -> String {
    format!("effect{slot}")
}

/// Every effect, and for each hook a function that picks one by its number, and a flag that says
/// whether any has that hook.
fn hooks_wgsl(effects: &Slots<EffectId, Stored>) -> String {
    const FIELDS: &str =
        "v.position, v.custom, v.caster_values, v.effect_values, v.world_from_mesh, v.light";
    let all = || effects.slots().enumerate().filter_map(|(slot, it)| Some((slot, &it?.snippet)));
    let picker = |(hook, Hook { name, result, default, flag })| {
        let case = |(slot, _)| {
            let (number, own) = (slot + 1, prefix(slot));
            format!("case {number}u {{ return {own}{name}({own}SciaraVertex({FIELDS})); }}\n")
        };
        let cases: String = all().filter(|(_, snippet)| snippet.hooks[hook]).map(case).collect();
        format!(
            "const {flag} = {};\n\
            fn hooked_{name}(number: u32, v: SciaraVertex) -> {result} {{
                switch number {{ {cases} default {{ return {default}; }} }}
            }}\n",
            !cases.is_empty()
        )
    };
    let snippets = all().map(|(_, snippet)| snippet.wgsl.clone());
    snippets.chain(HOOKS.into_iter().enumerate().map(picker)).collect()
}
