// Joins a tile's summary with those of its eight neighbours, so that one read covers a whole kernel.
// The kernel supplies `summary_at`.

// Three tiles' lowest heights, then their highest ones.
fn column_at(level: i32, middle: vec2i) -> mat2x3f {
    return transpose(mat3x2f(summary_at(level, middle - vec2i(0, 1)), summary_at(level, middle), summary_at(level, middle + vec2i(0, 1))));
}

// Whether a column's bounds are those of a plane that rises by `steps` from tile to tile.
fn fits(column: mat2x3f, low: f32, steps: vec2f, most: f32) -> bool {
    let lows = low + steps.y * vec3f(-1.0, 0.0, 1.0);
    let range = (abs(steps.x) + abs(steps.y)) * f32(SCIARA_TILE_TEXELS - 1) / f32(SCIARA_TILE_TEXELS);
    return all(max(abs(column[0] - lows), abs(column[1] - lows - range)) <= vec3f(most));
}

// `tolerance` is for the tiles' common plane, and otherwise as in `summary_of`.
fn joined_summary(level: i32, tile: vec2i, tolerance: vec2f) -> vec2f {
    let left = column_at(level, tile - vec2i(1, 0));
    let middle = column_at(level, tile);
    let right = column_at(level, tile + vec2i(1, 0));

    let lows = min(left[0], min(middle[0], right[0]));
    let highs = max(abs(left[1]), max(abs(middle[1]), abs(right[1])));
    let highest = max(highs.x, max(highs.y, highs.z));
    let own = middle[0].y;
    let steps = 0.5 * vec2f(right[0].y - left[0].y, middle[0].z - middle[0].x);
    let most = tolerance.x + tolerance.y * highest;
    let flat = fits(left, own - steps.x, steps, most) && fits(middle, own, steps, most) && fits(right, own + steps.x, steps, most);
    return vec2f(min(lows.x, min(lows.y, lows.z)), select(-highest, highest, flat));
}
