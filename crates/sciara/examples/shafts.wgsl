// A forward pass that adds the sunlight which dust scatters towards the eye. It follows `host/scene.wgsl`.

const STEPS = 32;
const SCATTERED_PER_METER = 0.12;

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
    let pixel = surface.frag_coord.xy;
    let normal = normal_of(surface);
    let lit = sciara_visibility(SUN, surface.position, normal, pixel);

    // Each pixel starts elsewhere in its first step, which turns bands into grain (Jimenez 2014).
    let start = fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
    let stride = (surface.position - frame.eye.xyz) / f32(STEPS);
    var lit_meters = 0.0;
    for (var index = 0; index < STEPS; index++) {
        let point = frame.eye.xyz + (f32(index) + start) * stride;

        // SCIARA: a point in mid-air has a normal of zero.
        lit_meters += length(stride) * sciara_visibility(SUN, point, vec3f(0.0), pixel);
    }
    return vec4f(radiance(surface.color, normal, lit) + SUNLIGHT * SCATTERED_PER_METER * lit_meters, 1.0);
}
