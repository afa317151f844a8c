// What the patched shaders call. The library's packed WGSL is joined to it.
//
// A light that has Sciara's shadows holds their number, from 1 and negated, in `soft_shadow_size`.

import bevy_pbr::render::mesh_view_bindings::{cluster_offsets_and_counts, clustered_lights, lights};
import bevy_pbr::render::view_transformations::{direction_view_to_world, frag_coord_to_ndc, position_ndc_to_view};

// Bevy's clusters come first in their buffer, and the shadows after.
fn sciara_packed(word: u32) -> vec4u {
    return cluster_offsets_and_counts.data[MOST_CLUSTERS + word / 2u][word % 2u];
}

// The normals of the triangle that is being shaded, or zeros, and about how wide that may be.
var<private> facet: vec3f;
var<private> shading_normal: vec3f;
var<private> facet_width: f32;

// In these passes, the pixels beside this one may be of other triangles.
@if(DEFERRED_LIGHTING_PIPELINE || MESHLET_MESH_MATERIAL_PASS)
const LEAST_AGREEMENT = 0.7;
@else
const LEAST_AGREEMENT = 0.0;

const GRAZING = 0.05;

// It takes derivatives, so it comes before the loops over lights.
fn find_facet(frag_coord: vec4f, normal: vec3f) {
    // From the eye, since far from the origin a step in the world is mostly rounding.
    let position = position_ndc_to_view(frag_coord_to_ndc(frag_coord));
    let steps = mat2x3f(dpdx(position), dpdy(position));
    let across = normalize(direction_view_to_world(cross(steps[0], steps[1])));
    shading_normal = normalize(normal);
    let agreement = dot(across, shading_normal);
    facet = select(vec3f(0.0), across * sign(agreement), abs(agreement) > LEAST_AGREEMENT);
    // Half the radius of curvature. Where a normal map hides that, some pixels.
    let step = min(length(steps[0]), length(steps[1]));
    let turn = (length(dpdx(shading_normal)) + length(dpdy(shading_normal))) / (length(steps[0]) + length(steps[1]));
    facet_width = select(0.0, max(0.5 / turn, 24.0 * step), turn * step > 1e-5);
}

// `side` is a direction on the side being shaded, or zero in mid-air.
fn visibility(light: u32, towards: vec3f, position: vec3f, side: vec3f, frag_coord: vec2f) -> f32 {
    if arrayLength(&cluster_offsets_and_counts.data) <= MOST_CLUSTERS {
        return 1.0;
    }
    let has_facet = any(facet != vec3f(0.0));
    let flip = select(1.0, -1.0, dot(shading_normal, side) < -0.5 * length(side));
    let normal = select(side / max(length(side), 1e-30), shading_normal * flip, has_facet);
    let geometric = select(normal, facet * flip, has_facet);
    // Distance fog is not dimmed by the smooth normal, and would show the facets.
    if dot(normal, towards) < 0.0 {
        return 0.0;
    }
    // No vertex says where the smooth surface is. So a facet that grazes the light, or is turned from
    // it, is lifted by as much as it can have sunk.
    let sunk = min(GRAZING - dot(geometric, towards), length(normal - geometric));
    let lift = facet_width * max(sunk, 0.0);
    return sciara_smooth_visibility(light, position, geometric, vec4f(normal, -dot(normal, position) - lift), frag_coord);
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
