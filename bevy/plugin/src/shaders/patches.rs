//! The changes to the text of Bevy's shaders, and what else the plugin counts on in it.

use bevy::prelude::*;

/// Ends a shader that has been patched.
const STAMP: &str = "// Patched by bevy_sciara.";

/// Each names text that must be there exactly once, however it is spaced.
enum Edit {
    Expect(&'static str),
    /// The signature of a `fetch_…` function, which becomes `mapped_…`.
    Rename(&'static str),
    /// And what to put after it.
    Follow(&'static str, &'static str),
}

use Edit::{Expect, Follow, Rename};

/// A shader's path in `bevy_pbr`, its edits, and what to add at its end.
const PATCHES: [(&str, &[Edit], &str); 6] = [
    (
        "render/shadows.wesl",
        &[
            Rename(
                "fn fetch_directional_shadow( light_id: u32, frag_position: vec4<f32>, \
                 surface_normal: vec3<f32>, view_z: f32, frag_coord_xy: vec2<f32>, ) -> f32",
            ),
            Rename(
                "fn fetch_point_shadow( light_id: u32, frag_position: vec4<f32>, \
                 surface_normal: vec3<f32>, frag_coord_xy: vec2<f32>, ) -> f32",
            ),
            Rename(
                "fn fetch_spot_shadow( light_id: u32, frag_position: vec4<f32>, \
                 surface_normal: vec3<f32>, near_z: f32, frag_coord_xy: vec2<f32>, ) -> f32",
            ),
            Expect("if (cascade_index >= (*light).num_cascades) { return 1.0; }"),
        ],
        include_str!("surfaces.wesl"),
    ),
    (
        "render/pbr_functions.wesl",
        &[Follow(
            "fn apply_pbr_lighting( in: pbr_types::PbrInput, ) -> vec4<f32> {",
            "bevy_sciara::lookup::begin(in);",
        )],
        "",
    ),
    (
        "volumetric_fog/volumetric_fog.wesl",
        &[
            Follow(
                "sample_shadow_map_hardware(light_local.xy, light_local.z, array_index); }",
                "local_light_attenuation = sunlight_in_fog(light_index, P_world, \
                 local_light_attenuation, light_local.w != 0.0);",
            ),
            Rename(
                "fn fetch_point_shadow_without_normal(light_id: u32, frag_position: vec4<f32>, \
                 frag_coord_xy: vec2<f32>) -> f32",
            ),
            Rename(
                "fn fetch_spot_shadow_without_normal(light_id: u32, frag_position: vec4<f32>, \
                 frag_coord_xy: vec2<f32>) -> f32",
            ),
        ],
        include_str!("fog.wesl"),
    ),
    (
        "render/mesh_view_bindings.wesl",
        &[Expect("@group(0) @binding(10) var<storage> cluster_offsets_and_counts:")],
        "",
    ),
    (
        "prepass/utils.wesl",
        &[Expect("fn prepass_depth(frag_coord: vec4<f32>, sample_index: u32) -> f32")],
        "",
    ),
    // What `carrier.wgsl` writes.
    (
        "render/mesh_view_types.wesl",
        &[
            Expect(
                "light_custom_data: vec4<f32>, color_inverse_square_range: vec4<f32>, position_radius: vec4<f32>,",
            ),
            Expect(
                "flags: u32, shadow_depth_bias: f32, shadow_normal_bias: f32, \
                 spot_light_tan_angle: f32, soft_shadow_size: f32, shadow_map_near_z: f32, \
                 decal_index: u32, range: f32, };",
            ),
            Expect("POINT_LIGHT_FLAGS_SHADOWS_ENABLED_BIT: u32 = 1u << 0u;"),
            Expect("POINT_LIGHT_FLAGS_VOLUMETRIC_BIT: u32 = 1u << 2u;"),
            Expect("struct ClusterOffsetsAndCounts { data: array<array<vec4<u32>, 2>>, };"),
        ],
        "",
    ),
];

#[derive(Debug, thiserror::Error)]
#[error(
    "bevy_pbr's {path} is not as in Bevy 0.20.1: it has `{text}` {count} times, and not once. Use \
     that release, with no other plugin that replaces this shader"
)]
pub struct Mismatch {
    path: &'static str,
    text: &'static str,
    count: usize,
}

/// Its new source, or `None` if it needs none.
pub fn patched(shader: &Shader) -> Result<Option<String>, Mismatch> {
    let own_path = shader.path.strip_prefix("embedded://bevy_pbr/");
    let found = PATCHES.iter().find(|(path, ..)| own_path == Some(path));
    let Some(&(path, edits, ending)) = found.filter(|_| !shader.source.as_str().ends_with(STAMP))
    else {
        return Ok(None);
    };
    let mut source = shader.source.as_str().to_owned();
    for edit in edits {
        let (Expect(text) | Rename(text) | Follow(text, _)) = *edit;
        let places = places_of(text, &source);
        let [(start, end)] = places[..] else {
            return Err(Mismatch { path, text, count: places.len() });
        };
        match edit {
            Expect(_) => {}
            Rename(_) => source.replace_range(start..start + "fn fetch".len(), "fn mapped"),
            Follow(_, addition) => source.insert_str(end, addition),
        }
    }
    Ok(Some([&source, ending, STAMP].join("\n")))
}

/// Where each match starts and ends. A space in `text` stands for any run of white space.
fn places_of(text: &str, source: &str) -> Vec<(usize, usize)> {
    let end_from = |start: usize| {
        let rest = text
            .split(' ')
            .try_fold(&source[start..], |rest, word| rest.trim_start().strip_prefix(word))?;
        Some((start, source.len() - rest.len()))
    };
    let first_word = text.split(' ').next().unwrap_or(text);
    source.match_indices(first_word).filter_map(|(start, _)| end_from(start)).collect()
}
