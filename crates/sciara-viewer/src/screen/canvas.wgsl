// A frame, as the sRGB values to show.

@group(0) @binding(0) var frame: texture_2d<f32>;
@group(0) @binding(1) var other: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(4.0 * vec2f(vec2u(index & 1u, index >> 1u)) - 1.0, 0.0, 1.0);
}

fn load(pixel: vec2f) -> vec3f {
    return textureLoad(frame, clamp(vec2i(floor(pixel)), vec2i(0), vec2i(textureDimensions(frame)) - 1), 0).rgb;
}

fn encoded(linear: vec3f) -> vec4f {
    return vec4f(select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, 12.92 * linear, linear < vec3f(0.0031308)), 1.0);
}

@fragment
fn color(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return encoded(load(pixel.xy));
}

fn luma(linear: vec3f) -> f32 {
    return sqrt(dot(linear, vec3f(0.3, 0.6, 0.1)));
}

fn blended(pixel: vec2f) -> vec3f {
    let low = pixel - 0.5;
    let share = fract(low);
    return mix(mix(load(low), load(low + vec2f(1.0, 0.0)), share.x), mix(load(low + vec2f(0.0, 1.0)), load(low + 1.0), share.x), share.y);
}

// Blurs along edges, as FXAA does (Lottes 2009). It stands in for more samples while things move.
@fragment
fn smoothed(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = position.xy;
    let centre = load(pixel);
    let corners = vec4f(luma(load(pixel - 1.0)), luma(load(pixel + vec2f(1.0, -1.0))), luma(load(pixel + vec2f(-1.0, 1.0))), luma(load(pixel + 1.0)));
    let darkest = min(min(min(corners.x, corners.y), min(corners.z, corners.w)), luma(centre));
    let lightest = max(max(max(corners.x, corners.y), max(corners.z, corners.w)), luma(centre));
    if lightest - darkest < max(0.04, 0.12 * lightest) {
        return encoded(centre);
    }
    let edge = vec2f(dot(corners, vec4f(-1.0, -1.0, 1.0, 1.0)), dot(corners, vec4f(1.0, -1.0, 1.0, -1.0)));
    let along = clamp(edge / (min(abs(edge.x), abs(edge.y)) + 0.05 * lightest), vec2f(-6.0), vec2f(6.0));
    let near = 0.5 * (blended(pixel - along / 6.0) + blended(pixel + along / 6.0));
    let wide = 0.5 * near + 0.25 * (blended(pixel - along / 2.0) + blended(pixel + along / 2.0));
    return encoded(select(wide, near, luma(wide) < darkest || luma(wide) > lightest));
}

@fragment
fn grey(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return vec4f(load(pixel.xy).rrr, 1.0);
}

// In the colours of `sciara compare`: red is too lit and blue too dark, in full at 0.25.
@fragment
fn difference(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let right = textureLoad(other, vec2i(pixel.xy), 0).r;
    if right < 0.0 {
        return vec4f(vec3f(0.27), 1.0);
    }
    let excess = load(pixel.xy).r - right;
    let tint = select(vec3f(0.08, 0.24, 0.9), vec3f(0.9, 0.08, 0.08), excess > 0.0);
    return vec4f(mix(vec3f(0.75 + 0.25 * right), tint, saturate(4.0 * abs(excess))), 1.0);
}
