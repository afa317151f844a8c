fn sciara_filter(site: SciaraSite) -> f32 {
    let out = f32(SCIARA_PCF_WIDTH / 2) * sciara_frame.tuning.x;
    var open = 0.0;
    for (var corner = 0; corner < 4; corner++) {
        open += sciara_tap(site, out * vec2f(2 * vec2i(corner & 1, corner >> 1u) - 1));
    }
    return open / 4.0;
}
