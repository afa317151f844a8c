// The atlas as a classic filter's one map.

// The filter's texture and sampler are 2 and 3 past this.
const SCIARA_BINDING = SCIARA_LAMP_BINDING - 1u;

fn sciara_lamp_unblocked(index: u32, local: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    let seen = sciara_seen_by(index, sciara_from_lamp(index, local), normal);
    if seen.room == 0.0 {
        return 1.0;
    }
    // The lamp's reach, in these texels.
    let heights = vec2f(0.0, seen.at.z * seen.at.z / seen.scale);
    // No tap may leave the face.
    let headroom = (seen.room - 1.5) / max(seen.spread, 1e-20);
    let blur_radius = sciara_frame.tuning.w;
    let footprint = min(sciara_pixel_width(local, normal) * seen.texels_per_unit, (seen.room - blur_radius) / 3.5);
    let site = SciaraSite(0, seen.at, vec2f(0.0), 0.0, heights, seen.scale, seen.spread, headroom, footprint, sciara_noise(frag_coord));
    return sciara_rounded(sciara_filter(sciara_biased(site, sciara_unit(seen.normal))));
}
