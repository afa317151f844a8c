// Links each piece into the list of every stale page that it touches in its row.

@group(0) @binding(7) var<storage, read_write> pool: array<atomic<u32>>;
// A piece is its own first link. Further ones are copies, from the end of the array; the tally counts them.
@group(0) @binding(8) var<storage, read_write> pieces: QueueWriter;
@group(0) @binding(9) var<storage, read_write> lists: array<atomic<u32>>;
@group(0) @binding(10) var<storage, read_write> batches: Queue;

const NO_LINK = 0xffffffffu;

// Room for a copy of a piece, unless the thread can afford to draw it, or must.
fn spare_link(queued: u32, cost: f32) -> u32 {
    let room = arrayLength(&pieces.items) - queued;
    if is_last_round() && cost <= allowance(f32(atomicLoad(&pieces.tally)) / f32(room)) {
        return NO_LINK;
    }
    let copies = atomicAdd(&pieces.tally, 1u) + 1u;
    return select(NO_LINK, queued + room - copies, copies <= room);
}

fn bin(index: u32, queued: u32) {
    var piece = unpack_piece(pieces.items[index]);
    let loaded = load_piece(piece);
    let triangle = project(loaded.triangle, piece.level);
    let row = Rect(vec2i(0, piece.row * SCIARA_PAGE_TEXELS), vec2i(WINDOW.high.x, (piece.row + 1) * SCIARA_PAGE_TEXELS - 1));
    let box = intersection(row, texels_under(triangle, stale_texels(piece.level, piece.layer)));
    let texels = moved_by(trim_columns(planes_of(triangle, box.low).shape, moved_by(box, -box.low)), box.low);

    let pages = pages_of(texels);
    let batch = piece.next;
    var link = index;
    for (var at = pages.low; at.x <= pages.high.x; at.x++) {
        let page = stale_page(piece.level, at, piece.layer);
        if !tiles_meet(page.tiles, tiles_of(texels, at)) {
            continue;
        }
        let inside = intersection(texels, texels_of(page.tiles, at));
        if link == NO_LINK {
            link = spare_link(queued, scatter_cost(triangle, inside));
        }
        if link == NO_LINK && !is_last_round() {
            put_off(batch);
            return;
        }
        if link == NO_LINK {
            scatter(triangle, loaded.holes, piece.level, piece.layer, inside);
            continue;
        }
        let list = list_address(page.slot, loaded.holes.has_any);
        piece.next = atomicExchange(&lists[list + 1u + atomicAdd(&lists[list], 1u) % CHAINS], link);
        pieces.items[link] = pack_piece(piece);
        link = NO_LINK;
    }
}

// A queue that is being written cannot size its own dispatch, so a fixed number of threads share it.
@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let queued = min(atomicLoad(&pieces.count), room_for_pieces());
    for (var index = id.x; index < queued; index += 64u * groups.x) {
        bin(index, queued);
    }
}
