// A square of taps that are a texel apart. They share texels, so each is gathered only once.
fn sciara_filter(site: SciaraSite) -> f32 {
    const GATHERS = SCIARA_PCF_WIDTH / 2 + 1;
    const HALF_WIDTH = 0.5 * f32(SCIARA_PCF_WIDTH);
    var open = 0.0;
    for (var gather = 0; gather < GATHERS * GATHERS; gather++) {
        let taps = sciara_taps(site, vec2f(2 * vec2i(gather % GATHERS, gather / GATHERS) - SCIARA_PCF_WIDTH / 2));
        open += dot(taps.open, sciara_weights(taps.dx, HALF_WIDTH) * sciara_weights(taps.dy, HALF_WIDTH));
    }
    return open / f32(SCIARA_PCF_WIDTH * SCIARA_PCF_WIDTH);
}
