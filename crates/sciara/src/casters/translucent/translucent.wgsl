// What a translucent caster lets through.

const CUTS = 0x40000000u;

fn color_in(word: u32) -> vec3f {
    return vec3f((vec3u(word) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / 1023.0;
}

// At these `weights` among three vertices.
fn passed_by(caster: Caster, vertices: vec3u, weights: vec3f) -> vec3f {
    let coverage = three_words(vertices + 1u) * weights;
    let colors = vec3u(word_at(vertices.x + 1u).w, word_at(vertices.y + 1u).w, word_at(vertices.z + 1u).w);
    let color = mat3x3f(color_in(colors.x), color_in(colors.y), color_in(colors.z)) * weights;
    let all_sources = vec4f(color, coverage.z) * color_at(caster.alpha_image, coverage.xy);
    let alpha = select(saturate(all_sources.a), f32(all_sources.a >= 1.0), (colors.x & CUTS) != 0u);
    return saturate(1.0 - alpha + alpha * all_sources.rgb);
}
