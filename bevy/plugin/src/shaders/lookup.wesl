// What the patched shaders call. The library's packed WGSL is joined to it.
//
// A light that has Sciara's shadows holds their number, from 1 and negated, in `soft_shadow_size`.

import bevy_pbr::render::mesh_view_bindings::{cluster_offsets_and_counts, clustered_lights, lights};

// Bevy's clusters come first in their buffer, and the shadows after.
fn sciara_packed(word: u32) -> vec4u {
    return cluster_offsets_and_counts.data[MOST_CLUSTERS + word / 2u][word % 2u];
}

// The normal of the triangle that is being shaded, or zero, and about how far the point is from
// where that is the smooth normal too.
var<private> facet: vec3f;
var<private> off_centre: f32;

// It takes derivatives, so it comes before the loops over lights.
fn find_facet(position: vec3f, smooth_normal: vec3f) {
    // In these passes, the pixels beside this one may be of other triangles.
    @if(!DEFERRED_LIGHTING_PIPELINE && !MESHLET_MESH_MATERIAL_PASS) {
        let normal = normalize(smooth_normal);
        let steps = mat2x3f(dpdx(position), dpdy(position));
        let across = normalize(cross(steps[0], steps[1]));
        let agreement = dot(across, normal);
        // Far from the origin the steps are mostly rounding.
        let is_sound = abs(agreement) > 0.0 && min(length(steps[0]), length(steps[1])) > 1e-6 * length(position);
        facet = select(vec3f(0.0), across * sign(agreement), is_sound);
        let curvature = (length(dpdx(normal)) + length(dpdy(normal))) / (length(steps[0]) + length(steps[1]));
        off_centre = select(0.0, length(normal - facet) / curvature, is_sound && curvature > 0.0);
    }
}

// `normal` is Bevy's, on the side being shaded, or zero in mid-air.
fn visibility(light: u32, towards: vec3f, position: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    if arrayLength(&cluster_offsets_and_counts.data) <= MOST_CLUSTERS {
        return 1.0;
    }
    let geometric = select(facet * sign(dot(facet, normal)), normal, all(facet == vec3f(0.0)));
    // No vertex says where the smooth surface is. So a facet that is turned from the light is lifted
    // by how far it sinks over a few times the point's distance from its centre.
    let lift = 4.0 * off_centre * max(-dot(geometric, towards), 0.0);
    let unit = normal / max(length(normal), 1e-30);
    return sciara_smooth_visibility(light, position, geometric, vec4f(unit, -dot(unit, position) - lift), frag_coord);
}

fn has_sun(light_id: u32) -> bool {
    return lights.directional_lights[light_id].soft_shadow_size < 0.0;
}

// The bounds on these numbers let a compiler leave out the other kind of light.
fn sun(light_id: u32, position: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    if !has_sun(light_id) {
        return 1.0;
    }
    let light = &lights.directional_lights[light_id];
    return visibility((u32(-(*light).soft_shadow_size) - 1u) % SCIARA_MAX_SUNS, (*light).direction_to_light, position, normal, frag_coord);
}

fn lamp(light_id: u32, position: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    let mark = clustered_lights.data[light_id].soft_shadow_size;
    if mark >= 0.0 {
        return 1.0;
    }
    let towards = normalize(clustered_lights.data[light_id].position_radius.xyz - position);
    return visibility(max(u32(-mark) - 1u, SCIARA_MAX_SUNS), towards, position, normal, frag_coord);
}

// Whether Bevy has drawn a map for a lamp. A sun without one has no cascades, which Bevy allows for.
fn has_map(light_id: u32) -> bool {
    return (clustered_lights.data[light_id].flags & HAS_NO_MAP) == 0u;
}
