// For the kernels that fill a round's lists. They bind `batches` and `pieces`.

fn is_last_round() -> bool {
    return pieces.round == frame.draw_rounds;
}

// The rest of the queue is kept for the copies that binning makes.
fn room_for_pieces() -> u32 {
    return arrayLength(&pieces.items) / 4u * select(2u, 3u, is_last_round());
}

// Has the whole batch drawn again in a later round. Drawing a triangle twice does no harm. Batches are
// dealt among those rounds, since a GPU starts so many at once that otherwise none would finish.
fn put_off(index: u32) {
    var batch = unpack_batch(batches.items[index]);
    batch.round = pieces.round + index % (frame.draw_rounds - pieces.round);
    batches.items[index].w = pack_batch(batch).w;
    atomicMax(&pieces.put_off_to, batch.round);
    atomicStore(&pieces.overflowed, 1u);
}
