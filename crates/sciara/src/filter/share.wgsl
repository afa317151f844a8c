// How much of a point's shadow a map is to give, of what the maps before it have left.
fn sciara_share(number: u32, local: vec3f) -> f32 {
    let map = sciara_maps.maps[number];
    let at = sciara_in_level(map.map_from_local, local);
    let from_edges = min(at.xy, sciara_maps.size - at.xy) - sciara_maps.margin;
    let by_edge = saturate(min(from_edges.x, from_edges.y) * map.fade_per_texel);
    let by_depth = saturate((map.end_depth - dot(sciara_frame.forward, local)) * map.fade_per_depth);
    return select(0.0, min(by_edge, by_depth), at.z >= map.lowest && at.z <= map.heights.y);
}
