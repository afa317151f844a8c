// The widest penumbra that a site can have.
fn sciara_widest(site: SciaraSite) -> f32 {
    let widest_radius = sciara_frame.tuning.z;
    return clamp(site.headroom * site.spread, 0.0, widest_radius);
}

// The blockers' mean gap, or a negative number if there is none.
fn sciara_mean_gap(site: SciaraSite) -> f32 {
    let count = i32(sciara_frame.tuning.x);
    let widest = sciara_widest(site);
    var gaps = vec4f(0.0);
    var blockers = vec4f(0.0);
    for (var tap = 0; tap < count; tap++) {
        // Packed towards the centre, where the near blockers are.
        let taps = sciara_taps(site, sciara_spiral(tap, site.noise) * widest * f32(tap) / f32(count));
        let gap = max(taps.heights - site.at.z, vec4f(0.0));
        // Only what lies within the cone from the site to the sun can hide any of it.
        let in_cone = step(sqrt(taps.dx * taps.dx + taps.dy * taps.dy), gap * site.spread + 1.5);
        gaps += (1.0 - taps.open) * in_cone * gap;
        blockers += (1.0 - taps.open) * in_cone;
    }
    let found = dot(blockers, vec4f(1.0));
    return select(-1.0, dot(gaps, vec4f(1.0)) / max(found, 1.0), found > 0.0);
}

fn sciara_filter(site: SciaraSite) -> f32 {
    let gap = sciara_mean_gap(site);
    let filter_taps = sciara_frame.tuning.y;
    let count = select(i32(filter_taps), 0, gap < 0.0);
    let radius = min(gap * site.spread, sciara_widest(site));
    var blocked = 0.0;
    for (var tap = 0; tap < count; tap++) {
        blocked += 1.0 - sciara_tap(site, radius * sciara_disc(tap, count, site.noise));
    }
    return 1.0 - blocked / filter_taps;
}
