// What the patched shaders call. The library's packed WGSL is joined to it.
//
// A light that has Sciara's shadows holds their number, from 1 and negated, in `soft_shadow_size`.

import bevy_pbr::render::mesh_view_bindings::{cluster_offsets_and_counts, clustered_lights, lights, view};
import bevy_pbr::render::pbr_types;
import bevy_pbr::render::view_transformations::{direction_view_to_world, frag_coord_to_ndc, position_ndc_to_view};

// Bevy's clusters come first in their buffer, and the shadows after.
fn sciara_packed(word: u32) -> vec4u {
    return cluster_offsets_and_counts.data[MOST_CLUSTERS + word / 2u][word % 2u];
}

// What `apply_pbr_lighting` is shading. It is zeros in a shader that does not call that.
struct Shaded {
    position: vec3f,
    normal: vec3f,
    frag_coord: vec3f,
    // For a step across the screen and one down it: the change in depth, and the sum of those in the
    // unit normal.
    rise: vec2f,
    turn: f32,
    // Whether the depth prepass has it, or else nobody will see it.
    is_in_prepass: bool,
}

var<private> shaded: Shaded;

// In these passes, the pixels beside this one may be of other triangles.
@if(DEFERRED_LIGHTING_PIPELINE || MESHLET_MESH_MATERIAL_PASS)
const LEAST_AGREEMENT = 0.7;
@else
const LEAST_AGREEMENT = 0.0;

const GRAZING = 0.05;
// The steps of a smooth-shaded mesh show only under a lower light than this, and only where the normal
// turns from pixel to pixel. If it turns by more than the most, they are too small to see.
const HIGHEST_STEPPED = 0.5;
const LEAST_TURN = 2e-5;
const MOST_TURN = 0.25;

// It takes derivatives, so it comes before the loops over lights.
fn begin(in: pbr_types::PbrInput) {
    let unit = normalize(in.world_normal);
    let rise = vec2f(dpdx(in.frag_coord.z), dpdy(in.frag_coord.z));
    let turn = length(dpdx(unit)) + length(dpdy(unit));
    shaded = Shaded(in.world_position.xyz, in.world_normal, in.frag_coord.xyz, rise, turn, is_in_prepass(in, rise));
}

@if(!DEPTH_PREPASS)
fn is_in_prepass(in: pbr_types::PbrInput, rise: vec2f) -> bool {
    return false;
}

@if(DEPTH_PREPASS)
fn is_in_prepass(in: pbr_types::PbrInput, rise: vec2f) -> bool {
    // From the position, which a material may have moved.
    let clip = view.clip_from_world * vec4f(in.world_position.xyz, 1.0);
    let ahead = clip.z / clip.w - bevy_pbr::prepass::utils::prepass_depth(in.frag_coord, 0u);
    let slack = 0.5 * (abs(rise.x) + abs(rise.y)) + select(1e-4 * in.frag_coord.z, 1e-6, view.clip_from_view[3].w == 1.0);
    // A GPU shades cutouts that turn out to be hidden.
    @if(MAY_DISCARD)
    let here = f32(ahead <= slack);
    @else
    let here = f32(abs(ahead) <= slack);
    // It also shades all four pixels of a square, even those that are off the triangle or discarded.
    let in_row = here + abs(dpdxFine(here));
    let in_square = in_row + abs(dpdyFine(in_row)) > 0.0;
    // Glass is seen even where the prepass has something else.
    let mode = in.material.flags & pbr_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_RESERVED_BITS;
    let is_solid = mode == pbr_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_OPAQUE || mode == pbr_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_MASK;
    return select(abs(ahead) <= slack, in_square, is_solid && in.material.specular_transmission == 0.0);
}

// The normal of the triangle that is being shaded, or zeros, and about how wide that may be.
fn facet() -> vec4f {
    // From the eye, since far from the origin a step in the world is mostly rounding.
    let steps = mat2x3f(from_eye(vec3f(1.0, 0.0, shaded.rise.x)), from_eye(vec3f(0.0, 1.0, shaded.rise.y)))
        - mat2x3f(from_eye(vec3f(0.0)), from_eye(vec3f(0.0)));
    let across = normalize(direction_view_to_world(cross(steps[0], steps[1])));
    let agreement = dot(across, normalize(shaded.normal));
    // Half the radius of curvature. Where a normal map hides that, some pixels.
    let lengths = vec2f(length(steps[0]), length(steps[1]));
    let width = max(0.5 * (lengths.x + lengths.y) / shaded.turn, 24.0 * min(lengths.x, lengths.y));
    let found = vec4f(across * sign(agreement), select(0.0, width, shaded.turn > LEAST_TURN));
    return select(vec4f(0.0), found, any(shaded.normal != vec3f(0.0)) && abs(agreement) > LEAST_AGREEMENT);
}

fn from_eye(step: vec3f) -> vec3f {
    return position_ndc_to_view(frag_coord_to_ndc(vec4f(shaded.frag_coord + step, 1.0)));
}

// `side` is a direction on the side being shaded, or zero in mid-air.
fn visibility(light: u32, towards: vec3f, position: vec3f, side: vec3f, frag_coord: vec2f) -> f32 {
    if arrayLength(&cluster_offsets_and_counts.data) <= MOST_CLUSTERS {
        return 1.0;
    }
    let normal = side * inverseSqrt(max(dot(side, side), 1e-30));
    let facing = dot(normal, towards);
    // Distance fog is not dimmed by the smooth normal, and would show the facets.
    if facing < 0.0 {
        return 0.0;
    }
    let is_own = shaded.is_in_prepass && all(position == shaded.position) && all(side == shaded.normal);
    let masked = select(-1.0, sciara_pixel_visibility(light, frag_coord), is_own);
    let may_step = masked < 1.0 && facing < HIGHEST_STEPPED && shaded.turn > LEAST_TURN && shaded.turn < MOST_TURN;
    if masked >= 0.0 && !may_step {
        return masked;
    }
    let found = facet();
    let flip = select(1.0, -1.0, dot(shaded.normal, normal) < -0.5 * length(shaded.normal));
    let geometric = select(normal, found.xyz * flip, any(found.xyz != vec3f(0.0)));
    // No vertex says where the smooth surface is. So a facet that grazes the light, or is turned from
    // it, is lifted by as much as it can have sunk.
    let sunk = min(GRAZING - dot(geometric, towards), length(normal - geometric));
    if masked >= 0.0 && sunk <= 0.0 && dot(geometric, normal) > 0.995 {
        return masked;
    }
    let lift = found.w * max(sunk, 0.0);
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
