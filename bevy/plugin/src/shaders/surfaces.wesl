// Joined to Bevy's `shadows.wesl`, whose functions of these names become `mapped_…`. Those shadow
// what is left to Bevy.

fn fetch_directional_shadow(light_id: u32, frag_position: vec4f, surface_normal: vec3f, view_z: f32, frag_coord_xy: vec2f) -> f32 {
    let lit = bevy_sciara::lookup::sun(light_id, frag_position.xyz, surface_normal, frag_coord_xy);
    return lit * mapped_directional_shadow(light_id, frag_position, surface_normal, view_z, frag_coord_xy);
}

fn fetch_point_shadow(light_id: u32, frag_position: vec4f, surface_normal: vec3f, frag_coord_xy: vec2f) -> f32 {
    var lit = bevy_sciara::lookup::lamp(light_id, frag_position.xyz, surface_normal, frag_coord_xy);
    if bevy_sciara::lookup::has_map(light_id) {
        lit *= mapped_point_shadow(light_id, frag_position, surface_normal, frag_coord_xy);
    }
    return lit;
}

fn fetch_spot_shadow(light_id: u32, frag_position: vec4f, surface_normal: vec3f, near_z: f32, frag_coord_xy: vec2f) -> f32 {
    var lit = bevy_sciara::lookup::lamp(light_id, frag_position.xyz, surface_normal, frag_coord_xy);
    if bevy_sciara::lookup::has_map(light_id) {
        lit *= mapped_spot_shadow(light_id, frag_position, surface_normal, near_z, frag_coord_xy);
    }
    return lit;
}
