// Visibility at the pixels that the error metric judges: those that face the shown light, and that it reaches.

const LEAST_COSINE = 0.1;

// Zero where it does not reach.
fn towards_shown_light(position: vec3f) -> vec3f {
    for (var index = 0u; HAS_LAMPS && index < arrayLength(&lamps); index++) {
        if lamps[index].light == frame.shown_light {
            let arriving = arriving_from(index, position);
            return arriving.towards * f32(any(arriving.irradiance > vec3f(0.0)));
        }
    }
    return frame.suns[0].towards;
}

@fragment
fn judged(surface: Surface) -> @location(0) vec4f {
    let flat = geometric_normal(surface);
    let light = towards_shown_light(surface.position);
    if min(dot(flat, light), dot(shading_normal(surface, flat), light)) <= LEAST_COSINE {
        return vec4f(-1.0);
    }
    return vec4f(sciara_visibility(frame.shown_light, surface.position, flat, surface.pixel.xy));
}
