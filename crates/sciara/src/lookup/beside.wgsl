// Finds the pixels of a mask that can answer for a point.

fn sciara_is_on_ray(local: vec3f, frag: vec2i) -> bool {
    return all(abs(sciara_project(local) + vec2f(sciara_frame.corner) - vec2f(frag) - 0.5) <= vec2f(0.25));
}

struct SciaraBeside {
    // In the viewport, or past it.
    pixel: vec2u,
    depth: f32,
    // How many keys that may be off by.
    slack: u32,
}

// How much nearer a point's plane comes for each pixel across and down.
fn sciara_tilt(local: vec3f, normal: vec3f, depth: f32) -> vec2f {
    return normal * sciara_frame.pixel_steps / dot(normal, select(sciara_frame.forward, local / depth, sciara_frame.perspective != 0u));
}

// Where that plane is at another pixel of the point's four, numbered from 1, or from 4 of the
// four beside them.
//
// A GPU shades pixels in fours, and carries a triangle's plane on into those that it does not
// cover. These would all miss the mask and be filtered, so they borrow from one that it does cover.
fn sciara_beside(frag: vec2i, depth: f32, tilt: vec2f, number: i32) -> SciaraBeside {
    let beside = frag ^ vec2i((number & 1) | ((number >> 1u) & 2), (number >> 1u) & 1);
    let nearer = dot(tilt, vec2f(beside - frag));
    // A sliver's plane is less certain the steeper it is.
    let slack = u32(min(length(tilt) * sciara_frame.texels_per_depth, 1024.0));
    return SciaraBeside(vec2u(beside) - sciara_frame.corner, select(depth - nearer, depth / (1.0 + nearer), sciara_frame.perspective != 0u), slack);
}
