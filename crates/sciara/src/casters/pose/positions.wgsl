// The host's buffer.

@group(0) @binding(4) var<storage> positions: array<f32>;

// The box round the vertex at an address of the mesh, which is empty if that is absent.
fn vertex_extent(posed: Posed, address: u32) -> Extent {
    let at = posed.first + (mesh[address].w & ~LAST_VERTEX) * posed.stride;
    let position = vec3f(positions[at], positions[at + 1u], positions[at + 2u]);
    let is_there = is_in_bounds(position);
    return Extent(select(NO_EXTENT.low, position, is_there), 0u, select(NO_EXTENT.high, position, is_there));
}
