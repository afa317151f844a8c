// The caster store. A kernel declares `casters: array<Caster>` and `geometry: texture_2d<u32>`.

const JOB_CLUSTERS = 32u;
// A caster's flags, as in `placement.rs`.
const HAS_CUSTOM = 2u;
const FULL_DETAIL = 4u;
const POSED = 8u;
const TRANSLUCENT = 16u;
const SIDE_SHIFT = 5u;

fn word_at(address: u32) -> vec4u {
    return textureLoad(geometry, texel_of_word(address), 0);
}

struct Caster {
    // The rows of `world_from_mesh`. The translation is `cell` plus their last column.
    rows: mat3x4f,
    cell: vec3i,
    version: u32,
    // Addresses in `geometry`: 0 for a caster that is not drawn, is opaque, or has no effect.
    mesh: u32,
    alpha_image: u32,
    effect: u32,
    // Its layer in the lowest bit, then its flags, and its mask in the high half.
    layer_and_mask: u32,
}

fn layer_of(caster: Caster) -> u32 {
    return caster.layer_and_mask & 1u;
}

fn has_flag(caster: Caster, flag: u32) -> bool {
    return (caster.layer_and_mask & flag) != 0u;
}

// 1 if only its faces that are turned to the light cast, -1 if only the others do, and 0 for both.
fn casting_side_of(caster: Caster, by_default: f32) -> f32 {
    let own = (caster.layer_and_mask >> SIDE_SHIFT) & 3u;
    // Cutouts are mostly single sheets, so by default they keep both faces.
    let side = select(f32(own) - 2.0, by_default * f32(caster.alpha_image == 0u), own == 0u);
    // A mirror turns the winding round.
    return side * sign(determinant(mat3x3f(caster.rows[0].xyz, caster.rows[1].xyz, caster.rows[2].xyz)));
}

fn casts_for(layer_and_mask: u32, group: u32) -> bool {
    return ((layer_and_mask >> 16u) & caster_mask_of(group)) != 0u;
}

// Whether a group's maps hold it.
fn is_drawn_for(layer_and_mask: u32, group: u32) -> bool {
    return casts_for(layer_and_mask, group) && (layer_and_mask & TRANSLUCENT) == 0u;
}

struct Simpler {
    // 0 if there is none.
    address: u32,
    // How far it strays from the mesh.
    error: f32,
}

// The level of detail after the one at `address`.
fn simpler_than(address: u32) -> Simpler {
    let link = word_at(address + NODE_WORDS);
    return Simpler(select(0u, address + link.x, link.x != 0u), bitcast<f32>(link.y));
}

fn vertex_words(caster: Caster) -> u32 {
    return 1u + u32(caster.alpha_image != 0u) + u32(has_flag(caster, HAS_CUSTOM));
}

fn vertex_addresses(caster: Caster, cluster: Node, triangle: u32) -> vec3u {
    let four = word_at(cluster.contents + triangle / 4u);
    let two = select(four.xy, four.zw, (triangle & 2u) != 0u);
    let numbers = vec3u(select(two.x, two.y, (triangle & 1u) != 0u)) >> vec3u(0u, 8u, 16u);
    return first_vertex(cluster) + (numbers & vec3u(255u)) * vertex_words(caster);
}

fn vertex_word(address: u32) -> vec3f {
    return bitcast<vec3f>(word_at(address).xyz);
}

// Into a space with the world's axes and this origin.
fn placement(caster: Caster, origin: Origin) -> mat4x3f {
    let columns = transpose(caster.rows);
    return mat4x3f(columns[0], columns[1], columns[2], vec3f(caster.cell - origin.cell) + (columns[3] - origin.fraction));
}

// The size of the terms that transforming a box adds up. Rounding scales with it.
fn magnitude(transform: mat4x3f, box: mat2x3f) -> f32 {
    let sizes = mat4x3f(abs(transform[0]), abs(transform[1]), abs(transform[2]), abs(transform[3]));
    return length(sizes * vec4f(abs(box[0]) + box[1], 1.0));
}

// Allows for more than the rounding of this transform, and of the same one on a vertex.
fn turn_box(transform: mat4x3f, box: mat2x3f) -> TurnedBox {
    let arms = mat3x3f(transform[0] * box[1].x, transform[1] * box[1].y, transform[2] * box[1].z);
    return TurnedBox(transform * vec4f(box[0], 1.0), arms, 1e-6 * magnitude(transform, box));
}

// The box of one of a caster's nodes, with room for its effect.
fn box_of(caster: Caster, transform: mat4x3f, node: Node) -> TurnedBox {
    return turn_box(transform, mat2x3f(node.box[0], node.box[1] + effect_of(caster).reach));
}
