// What `effect/mod.rs` keeps in the heap for a caster with an effect. Its own values follow.

struct Effect {
    // From 1, or 0 for none.
    number: u32,
    reach: f32,
    // Whether it can discard.
    carves: bool,
    // The address of the values that all its casters share.
    values: u32,
}

const EFFECT_VALUE_WORDS = 4u;

fn effect_of(caster: Caster) -> Effect {
    let word = word_at(caster.effect);
    return Effect(word.x, bitcast<f32>(word.y), word.z != 0u, word.w);
}
