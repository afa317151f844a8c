fn sciara_filter(site: SciaraSite) -> f32 {
    const TAPS = SCIARA_PCF_WIDTH * SCIARA_PCF_WIDTH;
    var open = 0.0;
    for (var tap = 0; tap < TAPS; tap++) {
        let steps = vec2i(tap % SCIARA_PCF_WIDTH, tap / SCIARA_PCF_WIDTH) - SCIARA_PCF_WIDTH / 2;
        open += sciara_tap(site, vec2f(steps) * sciara_frame.tuning.x);
    }
    return open / f32(TAPS);
}
