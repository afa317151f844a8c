// Fills the G-buffer. It follows `host/scene.wgsl`.

struct Stored {
    @location(0) color: vec4f,
    // Its w is 0, where that of the sky is 1.
    @location(1) normal: vec4f,
}

@fragment
fn store(surface: Surface) -> Stored {
    return Stored(vec4f(surface.color, 1.0), vec4f(normal_of(surface), 0.0));
}
