// The forward pass. It follows `host/scene.wgsl`.

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
    // SCIARA 5: ask how much of the sun reaches this point, given its triangle's own normal.
    let normal = normal_of(surface);
    let lit = sciara_visibility(SUN, surface.position, normal, surface.frag_coord.xy);
    return vec4f(radiance(surface.color, normal, lit), 1.0);
}
