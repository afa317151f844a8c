// The lamps that have something to redraw in this turn.

struct StaleLamps {
    // Pages across the atlas.
    side: u32,
    count: u32,
    // Each is a lamp's number, above a byte with a bit for each stale face.
    lamps: array<vec4u, SCIARA_MAX_LAMPS / 4u>,
}
