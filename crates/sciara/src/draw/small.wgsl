// Takes each batch's triangles through its levels, with a team of threads to a batch. Where a
// triangle is small it is drawn here, and where it is large it is queued.

@group(0) @binding(7) var<storage, read_write> pool: array<atomic<u32>>;
@group(0) @binding(8) var<storage, read_write> batches: Queue;
@group(0) @binding(9) var<storage, read_write> pieces: QueueWriter;

const TEAM = 32u;
// The list counts as having overflowed once a thread draws a triangle this large.
const CROWDED_COST = 4.0 * SMALL_COST;

// Queues a piece for each row of pages, and returns the texels that are left to this thread.
fn hand_over(piece: Piece, texels: Rect, cost: f32) -> Rect {
    let pages = pages_of(texels);
    if all(pages.low == pages.high) && !tiles_meet(stale_page(piece.level, pages.low, piece.layer).tiles, tiles_of(texels, pages.low)) {
        return Rect(texels.high + 1, texels.high);
    }
    let room = room_for_pieces();
    if is_last_round() && cost <= allowance(f32(atomicLoad(&pieces.count)) / f32(room)) {
        return texels;
    }
    var queued = piece;
    queued.row = pages.low.y;
    for (var index = atomicAdd(&pieces.count, u32(pages.high.y - pages.low.y + 1)); queued.row <= pages.high.y && index < room; index++) {
        pieces.items[index] = pack_piece(queued);
        queued.row++;
    }
    return Rect(max(texels.low, vec2i(0, queued.row * SCIARA_PAGE_TEXELS)), texels.high);
}

// Draws a batch for one of the stale lights. Returns whether it found room.
fn draw_for(light: u32, batch: Batch, index: u32, lane: u32) -> bool {
    let caster = casters[batch.caster];
    let stale = stale_group(light, batch.layer);
    let transform = placement(caster, origin_of(stale.x));
    let side = casting_side_of(caster, frame.casting_side);
    for (var address = batch.cluster; address < batch.cluster + batch.count * NODE_WORDS; address += NODE_WORDS) {
        let cluster = node_at(address);
        var touched = batch.levels;
        if MANY_GROUPS && touched == 0u && is_drawn_for(caster.layer_and_mask, stale.x) {
            touched = levels_touched(stale.x, batch.layer, stale.y, box_of(caster, transform, cluster));
        }
        for (var number = lane; number < cluster.count && touched != 0u; number += TEAM) {
            let loaded = load_triangle(Source(batch.caster, address, number, stale.x), caster, transform, cluster);
            for (var left = select(touched, 0u, loaded.is_absent || is_in_clearance(loaded.triangle, stale.x)); left != 0u; left &= left - 1u) {
                let level = lowest_level(stale.x, left);
                let triangle = project(loaded.triangle, level);
                var texels = texels_under(triangle, stale_texels(level, batch.layer));
                let cost = scatter_cost(triangle, texels);
                if side * winding(triangle) < 0.0 {
                    continue;
                }
                if !is_empty(texels) && cost > SMALL_COST {
                    texels = hand_over(Piece(batch.caster, address, number, level, batch.layer, 0, index), texels, cost);
                }
                if is_empty(texels) {
                    continue;
                }
                if cost > SMALL_COST && !is_last_round() {
                    return false;
                }
                if cost > CROWDED_COST {
                    atomicStore(&pieces.overflowed, 1u);
                }
                scatter(triangle, loaded.holes, level, batch.layer, texels);
            }
        }
    }
    return true;
}

@compute @workgroup_size(TEAM, 2)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let index = 2u * queue_group(group) + thread.y;
    if index >= batches.count {
        return;
    }
    let batch = unpack_batch(batches.items[index]);
    if batch.round + 1u != pieces.round {
        return;
    }
    var light = batch.light;
    loop {
        if !draw_for(light, batch, index, thread.x) {
            put_off(index);
            return;
        }
        light++;
        if !MANY_GROUPS || batch.levels != 0u || light >= stale_groups(0u).y {
            return;
        }
    }
}
