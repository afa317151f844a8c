// A classic filter on classic maps. Each map in turn takes its share of a point, and what none
// takes is lit.

fn sciara_unblocked(light: u32, sun: SciaraSun, local: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    let noise = sciara_noise(frag_coord);
    let end = (light + 1u) * sciara_maps.per_sun;
    var left = 1.0;
    var blocked = 0.0;
    for (var next = light * sciara_maps.per_sun; next < end && left > 0.0;) {
        // Maps with no share are passed over here, so that neighbouring pixels filter together.
        var share = 0.0;
        for (; next < end && share == 0.0; next++) {
            share = sciara_share(next, local);
            share = select(share, f32(share > noise), sciara_maps.dithers != 0u && next + 1u < end);
        }
        if share == 0.0 {
            break;
        }
        let map = sciara_maps.maps[next - 1u];
        var site = sciara_site(sun, i32(next - 1u), map.map_from_local, map.heights, local, normal, noise);
        site.at += vec3f(map.corner, 0.0);
        blocked += left * share * (1.0 - sciara_filter(site));
        left *= 1.0 - share;
    }
    return sciara_rounded(saturate(1.0 - blocked));
}
