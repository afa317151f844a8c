// Lights the G-buffer. It follows `host/scene.wgsl`.

@group(1) @binding(0) var colors: texture_2d<f32>;
@group(1) @binding(1) var normals: texture_2d<f32>;
@group(1) @binding(2) var mask: texture_2d_array<u32>;

@fragment
fn light(@builtin(position) frag_coord: vec4f) -> @location(0) vec4f {
    let pixel = vec2u(frag_coord.xy);
    let color = textureLoad(colors, pixel, 0);
    let normal = textureLoad(normals, pixel, 0);
    if normal.w == 1.0 {
        return color;
    }

    // SCIARA: with reversed 32-bit depth, the mask has an answer for every surface here.
    let lit = sciara_screen_visibility(mask, SUN, pixel);

    return vec4f(radiance(color.rgb, normal.xyz, lit), 1.0);
}
