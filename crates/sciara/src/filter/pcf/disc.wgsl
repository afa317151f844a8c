fn sciara_filter(site: SciaraSite) -> f32 {
    const TAPS = SCIARA_PCF_WIDTH * SCIARA_PCF_WIDTH;
    let radius = 0.5 * f32(SCIARA_PCF_WIDTH) * sciara_frame.tuning.x;
    var open = 0.0;
    for (var tap = 0; tap < TAPS; tap++) {
        open += sciara_tap(site, radius * sciara_disc(tap, TAPS, site.noise));
    }
    return open / f32(TAPS);
}
