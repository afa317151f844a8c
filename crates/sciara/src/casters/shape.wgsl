// A caster's triangles as they cast: moved by its effect, and carved by that and the section planes.
// A kernel supplies the hooks, and `origin_of` and `light_of` for the light that is its `group`.

const CARVES = EFFECTS_CARVE || SECTIONED;
// A few float steps: what a transformed coordinate can be off by, for each unit of its terms.
const ROUNDING = 1.0 / 4194304.0;

fn three_words(at: vec3u) -> mat3x3f {
    return mat3x3f(vertex_word(at.x), vertex_word(at.y), vertex_word(at.z));
}

fn custom_at(caster: Caster, vertex: u32) -> vec4f {
    return bitcast<vec4f>(word_at(select(0u, vertex + vertex_words(caster) - 1u, has_flag(caster, HAS_CUSTOM))));
}

// What an effect is given. The compiler drops the loads of whatever no effect reads.
fn effect_input(caster: Caster, group: u32, position: vec3f, custom: vec4f) -> SciaraVertex {
    let at = effect_of(caster).values;
    let values = mat4x4f(bitcast<vec4f>(word_at(at)), bitcast<vec4f>(word_at(at + 1u)), bitcast<vec4f>(word_at(at + 2u)), bitcast<vec4f>(word_at(at + 3u)));
    let to_local = placement(caster, origin_of(group));
    let light = light_of(group);
    let inverse = mat3x3f(cross(to_local[1], to_local[2]), cross(to_local[2], to_local[0]), cross(to_local[0], to_local[1]));
    let in_mesh = (light.xyz - to_local[3] * light.w) * inverse / dot(to_local[0], inverse[0]);
    return SciaraVertex(position, custom, bitcast<vec4f>(word_at(caster.effect + 1u)), values, placement(caster, Origin()), vec4f(in_mesh, light.w));
}

// In the mesh's space.
fn corner_at(caster: Caster, group: u32, vertex: u32) -> vec3f {
    let position = vertex_word(vertex);
    if EFFECTS_MOVE && caster.effect != 0u && position.x < ABSENT {
        let effect = effect_of(caster);
        let moved = hooked_move_vertex(effect.number, effect_input(caster, group, position, custom_at(caster, vertex)));
        return select(vec3f(ABSENT), clamp(moved, position - effect.reach, position + effect.reach), is_in_bounds(moved));
    }
    return position;
}

fn corners_at(caster: Caster, group: u32, at: vec3u) -> mat3x4f {
    return mat3x4f(vec4f(corner_at(caster, group, at.x), 1.0), vec4f(corner_at(caster, group, at.y), 1.0), vec4f(corner_at(caster, group, at.z), 1.0));
}

// Whether the point with these `weights` among the vertices `at` is left by the effect and the planes.
fn is_uncarved(caster: Caster, group: u32, at: vec3u, weights: vec3f) -> bool {
    var solid = true;
    if EFFECTS_CARVE && caster.effect != 0u {
        let custom = mat3x4f(custom_at(caster, at.x), custom_at(caster, at.y), custom_at(caster, at.z)) * weights;
        solid = hooked_is_solid(effect_of(caster).number, effect_input(caster, group, three_words(at) * weights, custom));
    }
    if SECTIONED && solid {
        let origin = origin_of(group);
        let point = placement(caster, origin) * vec4f((corners_at(caster, group, at) * weights).xyz, 1.0);
        for (var index = 0u; index < section_count(); index++) {
            solid &= dot(section_for(caster, index, origin), vec4f(point, 1.0)) <= 0.0;
        }
    }
    return solid;
}

// The same by its alpha.
fn is_uncut(caster: Caster, at: vec3u, weights: vec3f) -> bool {
    return caster.alpha_image == 0u || is_opaque_at(alpha_image(caster.alpha_image), three_words(at + 1u) * weights);
}
