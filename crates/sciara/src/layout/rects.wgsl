// Rectangles of texels, tiles or pages, and sets of a page's tiles.

// Both corners are inside it.
struct Rect {
    low: vec2i,
    high: vec2i,
}

const WINDOW = Rect(vec2i(0), vec2i(SCIARA_WINDOW_TEXELS - 1));
const NO_TEXELS = Rect(vec2i(0), vec2i(-1));

fn is_empty(rect: Rect) -> bool {
    return any(rect.low > rect.high);
}

fn intersection(a: Rect, b: Rect) -> Rect {
    return Rect(max(a.low, b.low), min(a.high, b.high));
}

// The next cell of a rectangle, row by row. After the last, its y is past the rectangle.
fn next_in(rect: Rect, at: vec2i) -> vec2i {
    return select(vec2i(at.x + 1, at.y), vec2i(rect.low.x, at.y + 1), at.x >= rect.high.x);
}

fn moved_by(rect: Rect, step: vec2i) -> Rect {
    return Rect(rect.low + step, rect.high + step);
}

// The texels of `limit` whose centres lie between two points.
fn texels_between(low: vec2f, high: vec2f, limit: Rect) -> Rect {
    let least = vec2f(limit.low);
    let most = vec2f(limit.high);
    // Clamped one past the limit on the far side, so that a miss stays empty. So does an empty limit.
    return Rect(
        vec2i(max(min(ceil(low - 0.5), most + 1.0), least)),
        vec2i(min(max(floor(high - 0.5), least - 1.0), most)),
    );
}

// The pages that some texels fall in.
fn pages_of(texels: Rect) -> Rect {
    let high = select(texels.high >> vec2u(SCIARA_PAGE_SHIFT), vec2i(-1), is_empty(texels));
    return Rect(texels.low >> vec2u(SCIARA_PAGE_SHIFT), high);
}

// A tile set has a bit for each of a page's 16 columns, then one for each row. It holds the tiles
// whose column and row are both set, so `|` gives a superset of the union.
const ALL_TILES = 0xffffffffu;

// Such a set for a rectangle of any 16 × 16 grid.
fn cells_between(low: vec2u, high: vec2u) -> u32 {
    let bits = (vec2u(2u) << high) - (vec2u(1u) << low);
    return bits.x | (bits.y << 16u);
}

// The tiles of `page` that some texels fall in.
fn tiles_of(texels: Rect, page: vec2i) -> u32 {
    let corner = page << vec2u(SCIARA_PAGE_SHIFT);
    let inside = intersection(Rect(texels.low - corner, texels.high - corner), Rect(vec2i(0), vec2i(SCIARA_PAGE_TEXELS - 1)));
    let shift = vec2u(SCIARA_TILE_SHIFT);
    return select(cells_between(vec2u(inside.low) >> shift, vec2u(inside.high) >> shift), 0u, is_empty(inside));
}

// The set of the one tile that holds a texel.
fn tile_under(texel: vec2i) -> u32 {
    let tile = (vec2u(texel) >> vec2u(SCIARA_TILE_SHIFT)) % u32(SCIARA_PAGE_TILES);
    return cells_between(tile, tile);
}

fn tiles_meet(a: u32, b: u32) -> bool {
    return (a & b & 0xffffu) != 0u && (a & b) > 0xffffu;
}

// The texels around a tile set of `page`. It must not be empty.
fn texels_of(tiles: u32, page: vec2i) -> Rect {
    let bits = vec2u(tiles & 0xffffu, tiles >> 16u);
    let corner = page << vec2u(SCIARA_PAGE_SHIFT);
    return Rect(
        corner + vec2i(firstTrailingBit(bits)) * SCIARA_TILE_TEXELS,
        corner + vec2i(firstLeadingBit(bits) + 1u) * SCIARA_TILE_TEXELS - 1,
    );
}

// The light that a level belongs to, and one of a light's levels.
fn group_of(level: i32) -> u32 {
    return u32(level) / SCIARA_LEVELS_PER_SUN;
}

fn lowest_level(group: u32, mask: u32) -> i32 {
    return i32(group * SCIARA_LEVELS_PER_SUN + firstTrailingBit(mask));
}

fn entry_level(entry: u32) -> i32 {
    return i32(entry / SCIARA_WINDOW_ENTRIES);
}

fn entry_page(entry: u32) -> vec2i {
    return vec2i(vec2u(entry, entry / u32(SCIARA_WINDOW_PAGES)) % u32(SCIARA_WINDOW_PAGES));
}

fn is_window_page(page: vec2i) -> bool {
    return all(vec2u(page) < vec2u(u32(SCIARA_WINDOW_PAGES)));
}
