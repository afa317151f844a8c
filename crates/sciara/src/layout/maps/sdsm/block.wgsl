// A thread's square of the depth buffer.

@group(0) @binding(3) var depth_texture: DepthTexture;

const SEEN_BLOCK = 8u;
const NOTHING = 3e38;

// A pixel's point, and its depth in the view, which is `NOTHING` unless it is within reach.
fn point_in(block: vec2u, index: u32) -> vec4f {
    let pixel = min(block * SEEN_BLOCK + vec2u(index % SEEN_BLOCK, index / SEEN_BLOCK), frame.size - 1u);
    let stored = textureLoad(depth_texture, frame.corner + pixel, 0);
    let local = unproject(frame.local_from_clip, frame.size, vec2i(pixel), select(0.5, stored, is_surface(stored)));
    let depth = dot(frame.forward, local);
    return vec4f(local, select(NOTHING, depth, is_surface(stored) && depth <= rules.reach));
}

// The least and the greatest. They are the wrong way round if there is none.
fn depths_in(block: vec2u) -> vec2f {
    var depths = vec2f(NOTHING, -NOTHING);
    for (var index = 0u; index < SEEN_BLOCK * SEEN_BLOCK; index++) {
        let depth = point_in(block, index).w;
        depths = vec2f(min(depths.x, depth), select(depths.y, max(depths.y, depth), depth < NOTHING));
    }
    return depths;
}
