// A ground that shows only its shadow: black, and as opaque as the shadow is dark.

// The share of the ground's radius beyond which shadows fade. It is also in `catcher.rs`.
const WHOLE_SHARE = 0.75;

// A square round the ground's disc, as two triangles. `uv` is 1 long at the disc's rim.
@vertex
fn place_ground(@builtin(vertex_index) index: u32) -> Surface {
    let at = index % 3u + index / 3u;
    let corner = 2.0 * vec2f(vec2u(at & 1u, at >> 1u)) - 1.0;
    let position = frame.ground.xyz + frame.ground.w * vec3f(corner.x, 0.0, corner.y);
    return Surface(frame.clip_from_shading * vec4f(position, 1.0), position, vec3f(0.0), corner, vec4f(0.0));
}

fn luminance(color: vec3f) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

// What a light gives the ground: with no shadow, and with.
fn caught(light: u32, irradiance: vec3f, towards: vec3f, surface: Surface) -> vec2f {
    let arriving = luminance(irradiance) * towards.y;
    if arriving <= 0.0 {
        return vec2f(0.0);
    }
    return arriving * vec2f(1.0, sciara_visibility(light, surface.position, vec3f(0.0, 1.0, 0.0), surface.pixel.xy));
}

@fragment
fn catch_shadow(surface: Surface) -> @location(0) vec4f {
    var light = vec2f(PI * luminance(ambient(vec3f(0.0, 1.0, 0.0))));
    for (var index = 0u; index < frame.sun_count; index++) {
        let sun = frame.suns[index];
        light += caught(sun.light & 3u, sun_irradiance(sun.towards), sun.towards, surface);
    }
    let sets = sets_of(surface);
    for (var word = 0u; HAS_LAMPS && word < lamp_words(); word++) {
        for (var left = lamp_sets[sets.x + word] & lamp_sets[sets.y + word] & lamp_sets[sets.z + word]; left != 0u; left &= left - 1u) {
            let arriving = arriving_from(32u * word + firstTrailingBit(left), surface.position);
            light += caught(arriving.light, arriving.irradiance, arriving.towards, surface);
        }
    }
    // Browsers and editors blend a PNG's encoded values, so the share of the light is encoded too.
    let darkness = 1.0 - pow(light.y / light.x, 1.0 / 2.2);
    let fade = 1.0 - smoothstep(WHOLE_SHARE, 1.0, length(surface.uv));
    // Only the model is wholly opaque, which is how `pictures.rs` tells the two apart.
    return vec4f(0.0, 0.0, 0.0, min(darkness * fade, 254.0 / 255.0));
}
