fn sciara_filter(site: SciaraSite) -> f32 {
    let cut = sciara_frame.tuning.x;
    let blur_radius = sciara_frame.tuning.w;
    let mip = clamp(log2(max(site.footprint, 1.0)), 0.0, SCIARA_LAST_MIP);
    // The standard deviation of the receiver's own plane, over the tent, the mip and the bilinear read.
    let rise = length(site.slope) * sqrt((blur_radius * (blur_radius + 2.0) + 2.0 * exp2(2.0 * mip)) / 6.0);
    let depth = sciara_depth(site.at.z / site.scale, site.heights);
    let deviation = depth - sciara_depth((site.at.z + rise) / site.scale, site.heights);
    let visibility = sciara_solve(sciara_moments(site.map, site.at.xy, mip), depth, deviation, sciara_frame.tuning);
    return saturate((visibility - cut) / (1.0 - cut));
}
