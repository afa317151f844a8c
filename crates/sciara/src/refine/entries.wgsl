// The refined mask. A pixel has a header in the first layer, and then a list of lights in rising order.
//
// A header is a key, above the number of the first light that the list does not answer for. 0 is
// no pixel. An entry is a light's number, above a grey of 16 bits or a colour of three times 6.

const SCIARA_LIGHT_BITS = 13u;
const SCIARA_NO_LIGHT = 0x1fffu;
const SCIARA_IS_GREY = 0x40000u;
// Rays give all of a shadow, and list the lights that get through. Otherwise the mask multiplies
// the maps' answer, and lists the lights that it dims.
const SCIARA_UNLISTED = vec3f(f32(!SCIARA_RAYS));

// A colour is dithered, by the R2 sequence (Roberts 2018).
fn sciara_entry_of(light: u32, passed: vec3f, pixel: vec2u) -> u32 {
    let dither = fract(dot(vec2f(pixel % 512u), vec2f(0.7548777, 0.5698403)));
    let color = vec3u(63.0 * passed + 0.999 * dither) << vec3u(0u, 6u, 12u);
    let grey = SCIARA_IS_GREY | u32(65535.0 * passed.g + 0.5);
    return (light << 19u) | select(color.r | color.g | color.b, grey, all(passed == passed.ggg));
}

fn sciara_light_of(entry: u32) -> u32 {
    return entry >> 19u;
}

fn sciara_value_of(entry: u32) -> vec3f {
    let color = vec3f((vec3u(entry) >> vec3u(0u, 6u, 12u)) & vec3u(63u)) / 63.0;
    return select(color, vec3f(sciara_rounded(f32(entry & 0xffffu) / 65535.0)), (entry & SCIARA_IS_GREY) != 0u);
}
