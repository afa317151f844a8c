alias DepthTexture = texture_depth_multisampled_2d;

fn depth_samples() -> u32 {
    return textureNumSamples(depth_texture);
}
