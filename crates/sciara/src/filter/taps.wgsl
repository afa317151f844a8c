// Compares heights with a site, four at a time.

struct SciaraTaps {
    // From the site to each texel's centre.
    dx: vec4f,
    dy: vec4f,
    heights: vec4f,
    // 1 where the light gets past, else 0.
    open: vec4f,
}

// The four texels around the point that is `offset` from a site.
fn sciara_taps(site: SciaraSite, offset: vec2f) -> SciaraTaps {
    let first = floor(site.at.xy + offset - 0.5);
    let dx = first.x - site.at.x + vec4f(0.5, 0.5, 1.5, 1.5);
    let dy = first.y - site.at.y + vec4f(0.5, 1.5, 0.5, 1.5);
    let heights = sciara_heights(site.map, vec2i(first)) * site.scale;
    let rise = max(site.slope.x * dx + site.slope.y * dy, site.cone * (sqrt(dx * dx + dy * dy) - 0.75));
    return SciaraTaps(dx, dy, heights, step(heights, max(site.at.z + rise, vec4f(0.0))));
}

// One comparison, weighted by the filter's `sciara_weights`.
fn sciara_tap(site: SciaraSite, offset: vec2f) -> f32 {
    let taps = sciara_taps(site, offset);
    return dot(taps.open, sciara_weights(taps.dx - offset.x, 0.5) * sciara_weights(taps.dy - offset.y, 0.5));
}
