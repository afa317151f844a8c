// Joins each tile's summary with those of its eight neighbours, so that one read covers a whole kernel.

@group(0) @binding(0) var<storage> redraws: Queue;
@group(0) @binding(1) var<storage> table: array<u32>;
// A tile's record is two of these: its own summary, then the joined one.
@group(0) @binding(2) var<storage, read_write> pool: array<vec2f>;

// How far flat tiles may stray from a common plane, in texels.
const FLAT = 0.4;

// Three tiles' lowest heights, then their highest ones.
fn column_at(quarter: Quarter, middle: vec2i) -> mat2x3f {
    return transpose(mat3x2f(summary_at(quarter, middle - vec2i(0, 1)), summary_at(quarter, middle), summary_at(quarter, middle + vec2i(0, 1))));
}

fn summary_at(quarter: Quarter, tile: vec2i) -> vec2f {
    let page = tile >> vec2u(SCIARA_PAGE_SHIFT - SCIARA_TILE_SHIFT);
    let slot = select(0u, table[sciara_entry(quarter.level, page & vec2i(SCIARA_WINDOW_PAGES - 1))], is_window_page(page));
    return select(pool[2u * sciara_tile_address(max(slot, 1u), tile)], vec2f(-1.0), slot == 0u);
}

// Whether a column's bounds are those of a plane that rises by `steps` from tile to tile.
fn fits(column: mat2x3f, low: f32, steps: vec2f) -> bool {
    let lows = low + steps.y * vec3f(-1.0, 0.0, 1.0);
    let range = (abs(steps.x) + abs(steps.y)) * f32(SCIARA_TILE_TEXELS - 1) / f32(SCIARA_TILE_TEXELS);
    return all(max(abs(column[0] - lows), abs(column[1] - lows - range)) < vec3f(FLAT));
}

@compute @workgroup_size(8, 8)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let quarter = quarter_at(group);
    if quarter.slot == 0u {
        return;
    }
    let tile = (quarter.corner >> vec2u(SCIARA_TILE_SHIFT)) + vec2i(thread.yx);
    let left = column_at(quarter, tile - vec2i(1, 0));
    let middle = column_at(quarter, tile);
    let right = column_at(quarter, tile + vec2i(1, 0));

    let lows = min(left[0], min(middle[0], right[0]));
    let highs = max(abs(left[1]), max(abs(middle[1]), abs(right[1])));
    let own = middle[0].y;
    let steps = 0.5 * vec2f(right[0].y - left[0].y, middle[0].z - middle[0].x);
    let flat = fits(left, own - steps.x, steps) && fits(middle, own, steps) && fits(right, own + steps.x, steps);
    let highest = max(highs.x, max(highs.y, highs.z));
    pool[2u * sciara_tile_address(quarter.slot, tile) + 1u] = vec2f(min(lows.x, min(lows.y, lows.z)), select(-highest, highest, flat));
}
