// Fetches a triangle, and says where it has holes.
//
// A plain cutout interpolates (u, v, alpha). One that an effect or a section plane cuts is *carved*:
// it interpolates its corners' weights, and each texel fetches the rest again.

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
    return is_uncut(caster, at, weights) && is_uncarved(caster, source.group, at, weights);
}

// For a triangle that has any holes.
fn is_solid(holes: Holes, coverage: vec3f) -> bool {
    if CARVES && holes.is_carved {
        return is_carved_solid(holes.source, coverage / dot(coverage, vec3f(1.0)));
    }
    return is_opaque_at(holes.image, coverage);
}
