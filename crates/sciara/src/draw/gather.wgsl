// The rasteriser for large triangles. A workgroup takes a quarter of a page, and each thread keeps
// 4 × 4 texels in registers, so overdraw costs no memory traffic.
//
// It works through the page's lists in rounds: threads set up a triangle each in workgroup memory,
// then each tests its own texels against those whose boxes reach them. Opaque triangles go first,
// so that alpha is read only where a cutout is on top.

@group(0) @binding(0) var<uniform> frame: SciaraFrame;
@group(0) @binding(2) var<storage> casters: array<Caster>;
@group(0) @binding(3) var geometry: texture_2d<u32>;
@group(0) @binding(4) var<storage> stale: array<StalePage>;
@group(0) @binding(5) var<storage, read_write> pool: array<vec4f>;
@group(0) @binding(6) var<storage> redraws: Queue;
@group(0) @binding(7) var<storage> pieces: Queue;
@group(0) @binding(8) var<storage> lists: array<u32>;

// A column for each quad of a thread's block, in the pool's order.
alias Block = mat4x4f;
const BLOCK_TEXELS = 4;
const QUAD_X = vec4f(0.0, 0.0, 1.0, 1.0);
const QUAD_Y = vec4f(0.0, 1.0, 0.0, 1.0);

// Distances to edges are scaled by this, so that the least of them and the height is the height
// inside a triangle, and negative outside.
const STEEP = 1e25;

var<workgroup> shapes: array<mat3x4f, CHAINS>;
// For cutouts: the coverage planes, and the alpha image or `CARVED` and the piece.
const CARVED = 0x80000000u;
var<workgroup> coverages: array<mat3x3f, CHAINS>;
var<workgroup> images: array<u32, CHAINS>;
// The blocks that each may touch, as in a tile set.
var<workgroup> reaches: array<u32, CHAINS>;
// Triangles set up, in all rounds so far.
var<workgroup> set_up_count: atomic<u32>;

// The bits of a height that opaque triangles are known to reach all over the quarter.
var<workgroup> floor_height: atomic<u32>;

// That count before this round.
var<private> done: u32;

fn set_up(link: u32, piece: Piece, quarter: Quarter, cutout: bool) {
    let loaded = load_piece(piece);
    let triangle = project(loaded.triangle, piece.level);
    let planes = planes_of(triangle, quarter.corner);
    // A lamp's face may have only some of the quarter. That is whole tiles, so `reaches` keeps it there.
    let own = intersection(Rect(quarter.corner, quarter.corner + QUARTER_TEXELS - 1), texels_of_level(piece.level));
    let box = moved_by(texels_under(triangle, own), -quarter.corner);
    let texels = trim_rows(planes.shape, trim_columns(planes.shape, box));
    let corners = mat3x4f(vec4f(0.0, 0.0, 63.0, 63.0), vec4f(0.0, 63.0, 0.0, 63.0), vec4f(1.0)) * transpose(planes.shape);
    if is_empty(texels) || all(corners[3] < vec4f(bitcast<f32>(atomicLoad(&floor_height)))) {
        return;
    }
    if !cutout && all(own.high - own.low == vec2i(QUARTER_TEXELS - 1)) && all(min(corners[0], min(corners[1], corners[2])) > vec4f(0.0)) {
        let lowest = min(corners[3].xy, corners[3].zw);
        atomicMax(&floor_height, bitcast<u32>(max(min(lowest.x, lowest.y), 0.0)));
    }
    let index = atomicAdd(&set_up_count, 1u) - done;
    reaches[index] = cells_between(vec2u(texels.low / BLOCK_TEXELS), vec2u(texels.high / BLOCK_TEXELS));
    let scale = vec4f(STEEP, STEEP, STEEP, 1.0);
    let here = vec4f(min(planes.shape[2].xyz, vec3f(1e3)), planes.shape[2].w);
    shapes[index] = mat3x4f(planes.shape[0] * scale, planes.shape[1] * scale, here * scale);
    if cutout {
        coverages[index] = planes.coverage;
        let image = casters[piece.caster].alpha_image;
        // Rounding may find a triangle carved in one kernel and not in another.
        images[index] = select(image, CARVED | link, loaded.holes.is_carved || image == 0u);
    }
}

fn quad_heights(shape: mat3x4f, at: vec2f) -> vec4f {
    let values = mat3x4f(at.x + QUAD_X, at.y + QUAD_Y, vec4f(1.0)) * transpose(shape);
    return min(min(values[0], values[1]), min(values[2], values[3]));
}

fn block_heights(shape: mat3x4f, at: vec2f) -> Block {
    return Block(quad_heights(shape, at), quad_heights(shape, at + vec2f(0.0, 2.0)), quad_heights(shape, at + vec2f(2.0, 0.0)), quad_heights(shape, at + 2.0));
}

fn higher(a: Block, b: Block) -> Block {
    return Block(max(a[0], b[0]), max(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3]));
}

fn bits_of(flags: vec4<bool>) -> u32 {
    let bits = select(vec4u(0u), vec4u(1u, 2u, 4u, 8u), flags);
    return bits.x | bits.y | bits.z | bits.w;
}

fn only(heights: vec4f, bits: u32) -> vec4f {
    return select(vec4f(0.0), heights, (vec4u(bits) & vec4u(1u, 2u, 4u, 8u)) != vec4u(0u));
}

// Keeps those of a triangle's `heights` that are above `known` and solid.
fn cut_out(index: u32, at: vec2f, heights: Block, known: Block) -> Block {
    let coverage = coverages[index];
    var holes = Holes(true, CARVES && images[index] >= CARVED, alpha_image(images[index]), Source());
    if holes.is_carved {
        holes.source = source_of(unpack_piece(pieces.items[images[index] - CARVED]));
    }
    var solid = 0u;
    var left = bits_of(heights[0] > known[0]) | (bits_of(heights[1] > known[1]) << 4u) | (bits_of(heights[2] > known[2]) << 8u) | (bits_of(heights[3] > known[3]) << 12u);
    for (; left != 0u; left &= left - 1u) {
        let bit = firstTrailingBit(left);
        let texel = vec2u(((bit >> 2u) & 2u) | ((bit >> 1u) & 1u), ((bit >> 1u) & 2u) | (bit & 1u));
        let place = vec3f(at + vec2f(texel), 1.0);
        solid |= u32(is_solid(holes, coverage_from(coverage * place, (shapes[index] * place).w))) << bit;
    }
    return Block(only(heights[0], solid), only(heights[1], solid >> 4u), only(heights[2], solid >> 8u), only(heights[3], solid >> 12u));
}

// A bit for each of 32 triangles from `first` whose reach holds `block`.
fn reaching(block: vec2u, first: u32, count: u32) -> u32 {
    let own = cells_between(block, block);
    var found = 0u;
    for (var index = first; index < min(first + 32u, count); index += 4u) {
        let four = vec4u(reaches[index], reaches[index + 1u], reaches[index + 2u], reaches[index + 3u]);
        found |= bits_of((four & vec4u(own)) == vec4u(own)) << (index - first);
    }
    return found & (0xffffffffu >> (32u - min(count - first, 32u)));
}

fn draw_list(quarter: Quarter, page: StalePage, cutout: bool, block: vec2u, heights: ptr<function, Block>) {
    let list = list_address(max(page.slot, 1u), cutout);
    let whole = Rect(quarter.corner, quarter.corner + QUARTER_TEXELS - 1);
    let length = select(0u, lists[list], tiles_meet(page.tiles, tiles_of(whole, pages_of(whole).low)));
    let at = vec2i(block) * BLOCK_TEXELS;
    let is_stale = tiles_meet(page.tiles, tile_under(quarter.corner + at));
    let chain = 16u * block.x + block.y;
    var link = lists[list + 1u + chain % CHAINS];
    for (var passed = 0u; passed < length; passed += CHAINS) {
        if chain < min(length - passed, CHAINS) {
            let piece = unpack_piece(pieces.items[link]);
            set_up(link, piece, quarter, cutout);
            link = piece.next;
        }
        workgroupBarrier();
        let count = atomicLoad(&set_up_count) - done;
        done += count;
        for (var first = 0u; first < count && is_stale; first += 32u) {
            for (var left = reaching(block, first, count); left != 0u; left &= left - 1u) {
                let index = first + firstTrailingBit(left);
                var drawn = block_heights(shapes[index], vec2f(at));
                if cutout {
                    drawn = cut_out(index, vec2f(at), drawn, *heights);
                }
                *heights = higher(*heights, drawn);
            }
        }
        workgroupBarrier();
    }
}

@compute @workgroup_size(256)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let quarter = quarter_at(group);
    let block = vec2u(thread / 16u, thread % 16u);
    let corner = quarter.corner + vec2i(block) * BLOCK_TEXELS;
    var heights: Block;
    // The moving layer starts from the still one.
    for (var layer = first_layer(stale[LAYERS * quarter.slot + STILL], stale[LAYERS * quarter.slot + MOVING]); layer < LAYERS; layer++) {
        let page = stale[LAYERS * quarter.slot + layer];
        let left = sciara_quad_address(max(page.slot, 1u), corner);
        let right = sciara_quad_address(max(page.slot, 1u), corner + vec2i(2, 0));
        if tiles_meet(quarter.tiles, tile_under(corner)) {
            heights = higher(heights, Block(pool[left], pool[left + 1u], pool[right], pool[right + 1u]));
        }
        draw_list(quarter, page, false, block, &heights);
        draw_list(quarter, page, true, block, &heights);
        if tiles_meet(page.tiles, tile_under(corner)) {
            pool[left] = heights[0];
            pool[left + 1u] = heights[1];
            pool[right] = heights[2];
            pool[right + 1u] = heights[3];
        }
    }
}
