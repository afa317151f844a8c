// `sciara_visibility` for a coarse mesh that is shaded as if it were smooth, whose facets would
// shadow each other in steps. Near the terminator it lifts the point off its facet, to about where
// the smooth surface would be (Hanika 2021, "Hacking the shadow terminator").
//
//   tangent_plane  `vec4f(normal, -dot(normal, position))` at each vertex, interpolated and not
//                  normalised. Its normal is on the side being shaded.
fn sciara_smooth_visibility(light: u32, position: vec3f, geometric_normal: vec3f, tangent_plane: vec4f, frag_coord: vec2f) -> f32 {
    let plane = tangent_plane / max(length(tangent_plane.xyz), 1e-30);
    let towards = sciara_emitter(light, position + sciara_frame.local_from_shading, 0.0).towards;
    // A facet that is well lit stays put, so that shadows touch it and the mask answers for it.
    let grazing = saturate(2.0 - 4.0 * dot(towards, plane.xyz));
    let lift = grazing * max(-dot(plane, vec4f(position, 1.0)), 0.0);
    let normal = select(plane.xyz, geometric_normal, sciara_faces(towards, geometric_normal));
    // The mask knows only the facets, and guesses at their corners. Another pixel's number passes it by.
    let is_coarse = grazing > 0.0 && dot(geometric_normal, plane.xyz) < 0.995 * length(geometric_normal);
    return sciara_visibility(light, position + lift * plane.xyz, normal, frag_coord + f32(is_coarse));
}
