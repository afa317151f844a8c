fn sciara_filter(site: SciaraSite) -> f32 {
    let mip = clamp(log2(max(site.footprint, 1.0)), 0.0, SCIARA_LAST_MIP);
    // How far the receiver's own plane rises within the texels that were averaged.
    let rise = (abs(site.slope.x) + abs(site.slope.y)) * (sciara_frame.tuning.w + exp2(mip));
    let depth = sciara_depth(site.at.z + SCIARA_RISE_BIAS * rise, site.heights);
    let cut = sciara_frame.tuning.x;
    return saturate((sciara_solve(sciara_moments(site.map, site.at.xy, mip), depth, sciara_frame.tuning) - cut) / (1.0 - cut));
}
