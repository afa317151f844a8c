// Samples the alpha images that `alpha.rs` packs.

const WRAP_REPEAT = 1u;
const WRAP_MIRROR = 2u;

struct AlphaImage {
    size: vec2u,
    wrap: vec2u,
    first_block: u32,
}

fn alpha_image(address: u32) -> AlphaImage {
    let header = word_at(address);
    return AlphaImage(header.xy, header.zw, address + 2u);
}

fn alpha_at(image: AlphaImage, uv: vec2f) -> f32 {
    var inside = select(saturate(uv), fract(uv), image.wrap == vec2u(WRAP_REPEAT));
    inside = select(inside, 1.0 - abs(1.0 - 2.0 * fract(0.5 * uv)), image.wrap == vec2u(WRAP_MIRROR));
    let padded = inside * vec2f(image.size) + 0.5;
    let block = vec2u(padded) / 3u;
    let rows = word_at(image.first_block + block.y * (image.size.x / 3u + 1u) + block.x);

    let at = padded - vec2f(3u * block);
    let pair = select(select(rows.xy, rows.yz, at.y >= 1.0), rows.zw, at.y >= 2.0) >> vec2u(8u * u32(at.x));
    let left = vec2f(pair & vec2u(255u));
    let column = left + (vec2f((pair >> vec2u(8u)) & vec2u(255u)) - left) * fract(at.x);
    return (column.x + (column.y - column.x) * fract(at.y)) / 255.0;
}

// `coverage` is (u, v, alpha over the cutoff).
fn is_opaque_at(image: AlphaImage, coverage: vec3f) -> bool {
    return coverage.z * alpha_at(image, coverage.xy) >= 1.0;
}

// White for an image that has only alpha.
fn color_at(address: u32, uv: vec2f) -> vec4f {
    let plane_words = word_at(address + 1u).x;
    var image = alpha_image(address);
    var color = vec4f(1.0);
    for (var plane = 0u; plane < select(4u, 1u, plane_words == 0u); plane++) {
        color = select(color, vec4f(alpha_at(image, uv)), vec4u(1u, 2u, 3u, 0u) == vec4u(plane));
        image.first_block += plane_words;
    }
    return color;
}
