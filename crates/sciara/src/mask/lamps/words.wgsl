// The lamps' mask, whose texels are four 16-bit words.
//
// A tile's nearer pixels share a list of the lamps that light any of them, and so do its further
// ones. A pixel has the low bits of a key above the number of its list, then a byte of visibility
// for each lamp of that. All zeros is no pixel. The lists lie under the picture, in two texels each.
// Each texel starts with three lamps' numbers, from 1. The first ends with its pixels' laps, and the
// second with the number of the first lamp that did not fit.

const SCIARA_LIST_TILE = 8u;
const SCIARA_LIST_LAMPS = 6u;
const SCIARA_LAMP_KEY_BITS = 0x7fffu;

// The first texel of a list.
fn sciara_list_at(pixel: vec2u, list: u32) -> vec2u {
    let tile = pixel / SCIARA_LIST_TILE;
    return vec2u(SCIARA_LIST_TILE * tile.x + 4u * (tile.y % 2u) + 2u * list, sciara_frame.size.y + tile.y / 2u);
}

// A bit for the high part of a key. Without it, glass could pass for a surface far behind it.
fn sciara_lap_of(key: u32) -> u32 {
    return 1u << (key / (SCIARA_LAMP_KEY_BITS + 1u));
}

// Negative if the list has none of these laps, or ran out of room before this lamp.
fn sciara_listed_visibility(index: u32, laps: u32, words: vec4u, low: vec4u, high: vec4u) -> f32 {
    let number = vec3u(index + 1u);
    let found = select(vec3u(0u), words.yzw & vec3u(255u), low.xyz == number) | select(vec3u(0u), words.yzw >> vec3u(8u), high.xyz == number);
    let is_listed = (low.w & laps) != 0u && (index + 1u < high.w || high.w == 0u);
    return select(-1.0, f32(found.x | found.y | found.z) / 255.0, is_listed);
}
