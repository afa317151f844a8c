// For telling whether something has changed.

fn hash_of(hash: u32, value: u32) -> u32 {
    let mixed = (hash ^ value) * 0x9e3779b1u;
    return mixed ^ (mixed >> 15u);
}

fn hash_with(hash: u32, word: vec4u) -> u32 {
    return hash_of(hash_of(hash_of(hash_of(hash, word.x), word.y), word.z), word.w);
}
