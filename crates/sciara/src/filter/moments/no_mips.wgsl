// In place of `mips.wgsl`.
fn store_mips(block: vec3u, thread: vec2u, mean: vec4f) {}
