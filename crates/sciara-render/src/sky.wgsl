// The sky, as a background and as ambient light, and the tone curve. With no weather it is clear.

const ZENITH = vec3f(0.14, 0.32, 0.78);
const HORIZON = vec3f(0.72, 0.82, 0.95);
const GROUND = vec3f(0.34, 0.31, 0.28);

// Warmer near the horizon, and shared between the suns.
fn sun_irradiance(towards: vec3f) -> vec3f {
    if HAS_WEATHER {
        return frame.weather.sunlight;
    }
    let warmth = 1.0 - smoothstep(0.0, 0.7, abs(towards.y));
    return mix(vec3f(6.0, 5.5, 4.7), vec3f(6.6, 4.6, 2.7), warmth) * f32(frame.sun_count > 0u) / f32(max(frame.sun_count, 1u));
}

// With no sun it is night.
fn daylight() -> f32 {
    return select(0.04, 1.0, frame.sun_count > 0u);
}

fn sky(direction: vec3f) -> vec3f {
    if HAS_WEATHER {
        return air(direction);
    }
    let above = mix(HORIZON, ZENITH, pow(saturate(direction.y), 0.5));
    return daylight() * mix(above, 0.4 * GROUND, smoothstep(0.0, 0.25, -direction.y));
}

// The sky averaged over a hemisphere, paled by light that has bounced.
fn ambient(normal: vec3f) -> vec3f {
    if HAS_WEATHER {
        return mix(frame.weather.bounce, frame.weather.ambient, 0.5 + 0.5 * normal.y);
    }
    return daylight() * mix(GROUND * 0.8, vec3f(0.30, 0.37, 0.52), 0.5 + 0.5 * normal.y);
}

// What reaches the eye from a surface of this colour.
fn through_air(surface: Surface, color: vec3f) -> vec3f {
    if HAS_WEATHER {
        return fogged(surface.position, color + glow(surface));
    }
    return mix(daylight() * HORIZON, color, exp(-frame.haze_per_unit * length(surface.position)));
}

// Linear in the shadows, then a shoulder that keeps the hue and pales the brightest colours.
fn tone_map(color: vec3f) -> vec4f {
    const KNEE = 0.5;
    let peak = max(max(color.r, color.g), max(color.b, KNEE));
    let mapped = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return vec4f(mix(vec3f(mapped), color * mapped / peak, 1.0 / (1.0 + 0.15 * (peak - mapped))), 1.0);
}

struct Screen {
    @builtin(position) pixel: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn cover_screen(@builtin(vertex_index) index: u32) -> Screen {
    let clip = 4.0 * vec2f(vec2u(index & 1u, index >> 1u)) - 1.0;
    return Screen(vec4f(clip, frame.far_depth, 1.0), frame.ray_from_clip * vec3f(clip, 1.0));
}

@fragment
fn background(screen: Screen) -> @location(0) vec4f {
    let ray = normalize(screen.ray);
    if HAS_WEATHER {
        return tone_map(heavens(ray));
    }
    let halo = pow(saturate(dot(ray, frame.suns[0].towards)), 48.0);
    return tone_map(sky(ray) + 0.12 * halo * sun_irradiance(frame.suns[0].towards));
}
