// Notes the stale tiles of each page of the atlas, for the turns to draw.

@group(0) @binding(0) var<storage> stale: array<StalePage>;
@group(0) @binding(1) var<storage, read_write> owed: array<vec2u>;
@group(0) @binding(2) var<storage, read_write> redrawn: array<u32>;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) page: vec3u, @builtin(num_workgroups) pages: vec3u) {
    let index = page.y * pages.x + page.x;
    redrawn[index] = stale[LAYERS * (index + 1u) + STILL].tiles | stale[LAYERS * (index + 1u) + MOVING].tiles;
    owed[index] = vec2u(sciara_entry(0, vec2i(page.xy)), redrawn[index]);
}
