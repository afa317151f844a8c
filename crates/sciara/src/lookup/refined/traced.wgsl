// Rays from the host's own shader, for the casters that no map holds.

@group(SCIARA_GROUP) @binding(SCIARA_REFINED_BINDING + 1u) var geometry: texture_2d<u32>;

fn sciara_traced(light: u32, local: vec3f, normal: vec3f, frag_coord: vec2f) -> vec3f {
    let emitter = sciara_emitter(light, local, 0.0);
    let start = select(word_at(TREES).x, word_at(TREES).z, SCIARA_MAPPED);
    // No denoiser follows, so it takes more rays than a pixel of the mask.
    let count = select(1u, 2u * sciara_frame.rays_per_pixel, emitter.spread > 0.0);
    let towards_eye = -normalize(select(sciara_frame.forward, local, sciara_frame.perspective != 0u));
    // A normal of any length, however small, becomes a unit one.
    let scaled = normal / max(max(abs(normal.x), abs(normal.y)), max(abs(normal.z), 1e-37));
    let unit = scaled * inverseSqrt(max(dot(scaled, scaled), 1e-30));
    // In a corner, the eye tells which side of the other wall the point is on.
    let side = unit + 0.5 * towards_eye * f32(dot(unit, towards_eye) > 0.0);
    let slack = slack_at(local) + ROUNDING * length(local - sciara_frame.local_from_shading);
    var sum = vec4f(0.0);
    var steps = 0u;
    // Where rays are dear it takes fewer, so that a call is bounded as one ray is.
    for (var index = 0u; index < count && steps < MOST_STEPS / 2u; index++) {
        let aim = aim_at(emitter, index, count, vec2u(frag_coord));
        let passage = trace(Ray(local, aim.xyz, aim.w, side, slack, light), start, OPEN);
        sum += vec4f(passage.passed, 1.0);
        steps += passage.steps;
    }
    return sum.rgb / sum.w;
}
