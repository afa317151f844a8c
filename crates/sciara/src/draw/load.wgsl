// Fetches a triangle, and says where it has holes.
//
// A plain cutout interpolates (u, v, alpha). One that an effect or a section plane cuts is *carved*:
// it interpolates its corners' weights, and each texel fetches the rest again.

const CARVES = EFFECTS_CARVE || SECTIONED;

// Where a triangle is in the store, and the light that it is drawn for.
struct Source {
    caster: u32,
    cluster: u32,
    triangle: u32,
    group: u32,
}

struct Holes {
    has_any: bool,
    is_carved: bool,
    image: AlphaImage,
    source: Source,
}

struct Loaded {
    // In its light's local space.
    triangle: Triangle,
    is_absent: bool,
    holes: Holes,
}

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

// The other arguments are what `source` leads to.
fn load_triangle(source: Source, caster: Caster, local_from_mesh: mat4x3f, cluster: Node) -> Loaded {
    let at = vertex_addresses(caster, cluster, source.triangle);
    let in_mesh = corners_at(caster, source.group, at);
    let corners = local_from_mesh * in_mesh;
    var is_absent = max(in_mesh[0].x, max(in_mesh[1].x, in_mesh[2].x)) >= ABSENT;
    var is_carved = EFFECTS_CARVE && effect_of(caster).carves;
    if SECTIONED {
        for (var index = 0u; index < section_count(); index++) {
            let plane = section_for(caster, index, origin_of(source.group));
            let is_cut = plane.xyz * corners + plane.w > vec3f(0.0);
            is_absent |= all(is_cut);
            is_carved |= any(is_cut);
        }
    }
    var coverage = mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);
    if caster.alpha_image != 0u && !is_carved {
        coverage = three_words(at + 1u);
    }
    let holes = Holes(is_carved || caster.alpha_image != 0u, is_carved, alpha_image(caster.alpha_image), source);
    return Loaded(Triangle(corners, coverage, ROUNDING * magnitude(local_from_mesh, cluster.box)), is_absent, holes);
}

fn source_of(piece: Piece) -> Source {
    return Source(piece.caster, piece.cluster, piece.triangle, group_of(piece.level));
}

fn load_piece(piece: Piece) -> Loaded {
    let caster = casters[piece.caster];
    return load_triangle(source_of(piece), caster, placement(caster, origin_of(group_of(piece.level))), node_at(piece.cluster));
}

fn is_carved_solid(source: Source, weights: vec3f) -> bool {
    let caster = casters[source.caster];
    let at = vertex_addresses(caster, node_at(source.cluster), source.triangle);
    var solid = caster.alpha_image == 0u || is_opaque_at(alpha_image(caster.alpha_image), three_words(at + 1u) * weights);
    if EFFECTS_CARVE && solid && caster.effect != 0u {
        let custom = mat3x4f(custom_at(caster, at.x), custom_at(caster, at.y), custom_at(caster, at.z)) * weights;
        solid = hooked_is_solid(effect_of(caster).number, effect_input(caster, source.group, three_words(at) * weights, custom));
    }
    if SECTIONED && solid {
        let origin = origin_of(source.group);
        let point = placement(caster, origin) * vec4f((corners_at(caster, source.group, at) * weights).xyz, 1.0);
        for (var index = 0u; index < section_count(); index++) {
            solid &= dot(section_for(caster, index, origin), vec4f(point, 1.0)) <= 0.0;
        }
    }
    return solid;
}

// For a triangle that has any holes.
fn is_solid(holes: Holes, coverage: vec3f) -> bool {
    if CARVES && holes.is_carved {
        return is_carved_solid(holes.source, coverage / dot(coverage, vec3f(1.0)));
    }
    return is_opaque_at(holes.image, coverage);
}
