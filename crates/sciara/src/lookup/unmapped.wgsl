// For a layout with no maps.

@group(SCIARA_GROUP) @binding(SCIARA_BINDING) var<uniform> sciara_frame: SciaraFrame;

fn sciara_mapped(light: u32, local: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    return 1.0;
}
