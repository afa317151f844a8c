alias DepthTexture = texture_depth_2d;

fn depth_samples() -> u32 {
    return 1u;
}
