// The lamps' mask, whose texels are four 16-bit words.
//
// A tile's nearer pixels share a list of the lamps that light any of them, and so do its further
// ones. A pixel has a key above the number of its list, then a byte of visibility for each lamp
// of that. All zeros is no pixel. The lists lie under the picture, in two texels each: the lamps'
// numbers from 1, and last the number of the first that did not fit.

const SCIARA_LIST_TILE = 8u;
const SCIARA_LIST_LAMPS = 6u;
const SCIARA_LAMP_KEY_BITS = 0x7fffu;

// The first texel of a list.
fn sciara_list_at(pixel: vec2u, list: u32) -> vec2u {
    let tile = pixel / SCIARA_LIST_TILE;
    return vec2u(SCIARA_LIST_TILE * tile.x + 4u * (tile.y % 2u) + 2u * list, sciara_frame.size.y + tile.y / 2u);
}

fn sciara_has_lamp_key(words: vec4u, depth: f32) -> bool {
    return any(words != vec4u(0u)) && sciara_has_key(depth, words.x >> 1u, SCIARA_LAMP_KEY_BITS);
}

// Negative if the list ran out of room before this lamp.
fn sciara_listed_visibility(index: u32, words: vec4u, low: vec4u, high: vec4u) -> f32 {
    let number = vec3u(index + 1u);
    let found = select(vec3u(0u), words.yzw & vec3u(255u), low.xyz == number) | select(vec3u(0u), words.yzw >> vec3u(8u), high.xyz == number);
    return select(f32(found.x | found.y | found.z) / 255.0, -1.0, index + 1u >= high.w && high.w != 0u);
}
