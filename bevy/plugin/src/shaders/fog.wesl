// Joined to Bevy's `volumetric_fog.wesl`, in the same way as `surfaces.wesl`.

// `mapped` is from Bevy's cascades, which call a point outside them dark.
fn sunlight_in_fog(light_id: u32, position: vec3f, mapped: f32, is_in_cascades: bool) -> f32 {
    if !bevy_sciara::lookup::has_sun(light_id) {
        return mapped;
    }
    return select(1.0, mapped, is_in_cascades) * bevy_sciara::lookup::sun(light_id, position, vec3f(0.0), vec2f(0.0));
}

fn fetch_point_shadow_without_normal(light_id: u32, frag_position: vec4f, frag_coord_xy: vec2f) -> f32 {
    var lit = bevy_sciara::lookup::lamp(light_id, frag_position.xyz, vec3f(0.0), frag_coord_xy);
    if bevy_sciara::lookup::has_map(light_id) {
        lit *= mapped_point_shadow_without_normal(light_id, frag_position, frag_coord_xy);
    }
    return lit;
}

fn fetch_spot_shadow_without_normal(light_id: u32, frag_position: vec4f, frag_coord_xy: vec2f) -> f32 {
    var lit = bevy_sciara::lookup::lamp(light_id, frag_position.xyz, vec3f(0.0), frag_coord_xy);
    if bevy_sciara::lookup::has_map(light_id) {
        lit *= mapped_spot_shadow_without_normal(light_id, frag_position, frag_coord_xy);
    }
    return lit;
}
