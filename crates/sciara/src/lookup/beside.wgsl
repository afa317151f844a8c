// Finds the pixels of a mask that can answer for a point.

fn sciara_is_on_ray(local: vec3f, frag: vec2i) -> bool {
    return all(abs(sciara_project(local) + vec2f(sciara_frame.corner) - vec2f(frag) - 0.5) <= vec2f(0.25));
}

struct SciaraBeside {
    // In the viewport, or past it.
    pixel: vec2u,
    depth: f32,
}

// Where a point's plane is at one pixel of its four. Number 0 is its own.
//
// A GPU shades pixels in fours, and carries a triangle's plane on into those that it does not
// cover. These would all miss the mask and be filtered, so they borrow from one that it does cover.
fn sciara_beside(local: vec3f, normal: vec3f, frag: vec2i, number: i32) -> SciaraBeside {
    let beside = frag ^ vec2i(number & 1, number >> 1u);
    var depth = dot(sciara_frame.forward, local);
    if number > 0 {
        let perspective = sciara_frame.perspective != 0u;
        let tilt = normal * sciara_frame.pixel_steps / dot(normal, select(sciara_frame.forward, local / depth, perspective));
        let nearer = dot(tilt, vec2f(beside - frag));
        depth = select(depth - nearer, depth / (1.0 + nearer), perspective);
    }
    return SciaraBeside(vec2u(beside) - sciara_frame.corner, depth);
}
