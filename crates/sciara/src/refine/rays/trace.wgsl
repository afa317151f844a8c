// Takes a ray through the store's trees.
//
// Each loop does one kind of work until the next kind is due (Aila and Laine 2009), so that
// neighbouring threads test boxes together, and then triangles together.

// The most boxes and triangles that a ray may visit. One that runs out counts as blocked.
const MOST_STEPS = 8192u;

// A ray as boxes are tested against it.
struct Slabs {
    per_unit: vec3f,
    // Where it is at a lowest corner of 0, and at a highest one.
    low: vec3f,
    high: vec3f,
    length: f32,
}

// Every box grows by `padding`.
fn slabs_of(origin: vec3f, direction: vec3f, length: f32, padding: vec3f) -> Slabs {
    let least = 1e-12 * max(max(abs(direction.x), abs(direction.y)), abs(direction.z));
    let per_unit = 1.0 / select(direction, vec3f(least), abs(direction) < vec3f(least));
    let grown = padding + ROUNDING * abs(origin);
    return Slabs(per_unit, -(origin + grown) * per_unit, (grown - origin) * per_unit, length);
}

fn meets_box(slabs: Slabs, lowest: vec3f, highest: vec3f) -> bool {
    let low = lowest * slabs.per_unit + slabs.low;
    let high = highest * slabs.per_unit + slabs.high;
    let enters = min(low, high);
    let leaves = max(low, high);
    return max(max(enters.x, enters.y), max(enters.z, 0.0)) <= min(min(leaves.x, leaves.y), min(leaves.z, slabs.length));
}

// The weights of the point where the z axis meets a triangle, in any proportion, or zeros.
//
// Two triangles work out the edge that they share from the same end, so a ray meets exactly one of
// them (after Woop et al. 2013).
fn weights_on_axis(corners: mat3x3f) -> vec3f {
    let axes = transpose(corners);
    let x = axes[0];
    let y = axes[1];
    let is_turned = (x > x.yzx) | ((x == x.yzx) & (y > y.yzx));
    let areas = select(x, x.yzx, is_turned) * select(y.yzx, y, is_turned) - select(y, y.yzx, is_turned) * select(x.yzx, x, is_turned);
    let is_left = (areas >= vec3f(0.0)) != is_turned;
    // Rounding alone decides those for a sliver that points at the axis.
    let surrounds = any(x <= vec3f(0.0)) && any(x >= vec3f(0.0)) && any(y <= vec3f(0.0)) && any(y >= vec3f(0.0));
    return select(vec3f(0.0), abs(areas).yzx, surrounds && all(is_left) == any(is_left));
}

// `leaf` is the address of the caster's record in its tree, and `first` that of its mesh's tree.
fn trace_caster(ray: Ray, leaf: u32, first: u32, before: Passage) -> Passage {
    let caster = caster_at(leaf);
    var ray_from_mesh = placement(caster, origin_of(ray.light));
    ray_from_mesh[3] -= ray.origin;

    let box = node_at(caster.mesh).box;
    let scale = grid_scale(box[1]);
    let inverse = three_words(leaf + CASTER_WORDS + vec3u(0u, 1u, 2u));
    let slack = ray.slack + 2e-6 * magnitude(ray_from_mesh, box);
    let padding = half_around(inverse * slack, effect_of(caster).reach);
    let origin = GRID_MIDDLE - (inverse * ray_from_mesh[3] + box[0]) * scale;
    let slabs = slabs_of(origin, inverse * ray.direction * scale, ray.length, padding * scale);

    let axes = axes_around(ray.direction);
    ray_from_mesh = transpose(axes) * ray_from_mesh;
    var passage = before;
    var at = select(caster.version, first, casts_for(caster.layer_and_mask, ray.light));
    while at < caster.version && passage.steps < MOST_STEPS && !is_blocked(passage) {
        var word: vec4u;
        loop {
            word = word_at(at);
            let meets = meets_box(slabs, vec3f(word.xyz & vec3u(0xffffu)), vec3f(word.xyz >> vec3u(16u)));
            at += select(word.w, 1u, meets || word.w == 0u);
            passage.steps++;
            if word.w == 0u || at >= caster.version || passage.steps >= MOST_STEPS {
                break;
            }
        }
        if word.w != 0u {
            break;
        }
        let vertices = caster.mesh + word.xyz;
        let in_mesh = corners_at(caster, ray.light, vertices);
        let corners = ray_from_mesh * in_mesh;
        let areas = weights_on_axis(corners);
        if any(areas > vec3f(0.0)) && max(in_mesh[0].x, max(in_mesh[1].x, in_mesh[2].x)) < ABSENT {
            let weights = areas / (areas.x + areas.y + areas.z);
            passage = pass_through(ray, caster, crossing_of(vertices, in_mesh, ray_from_mesh, weights, ray.side * axes), passage);
        }
    }
    return passage;
}

// In a space where the ray is the z axis.
fn crossing_of(vertices: vec3u, in_mesh: mat3x4f, ray_from_mesh: mat4x3f, weights: vec3f, side: vec3f) -> Crossing {
    let normal = cross(ray_from_mesh * (in_mesh[1] - in_mesh[0]), ray_from_mesh * (in_mesh[2] - in_mesh[0]));
    let scaled = normal / max(max(abs(normal.x), abs(normal.y)), max(abs(normal.z), 1e-37));
    let furthest = max(abs(in_mesh[0]), max(abs(in_mesh[1]), abs(in_mesh[2]))).xyz;
    let rounding = ROUNDING * magnitude(ray_from_mesh, mat2x3f(furthest, vec3f(0.0)));
    return Crossing(vertices, weights, (ray_from_mesh * (in_mesh * weights)).z, scaled.z / max(length(scaled), 1.0), dot(scaled, side), rounding);
}

// Goes on from `before` through the tree at `start`, and those that follow it.
fn trace(ray: Ray, start: u32, before: Passage) -> Passage {
    let origin = vec3f(sciara_frame.cell - bitcast<vec3i>(word_at(ANCHOR).xyz)) + (sciara_frame.fraction + ray.origin);
    let slabs = slabs_of(origin, ray.direction, ray.length, vec3f(ray.slack + ROUNDING * length(sciara_frame.fraction)));
    var passage = before;
    var at = start;
    while at != 0u && passage.steps < MOST_STEPS && !is_blocked(passage) {
        var leaf: u32;
        var tree: u32;
        loop {
            let low = word_at(at);
            let high = word_at(at + 1u);
            let meets = meets_box(slabs, bitcast<vec3f>(low.xyz), bitcast<vec3f>(high.xyz));
            leaf = at + 2u;
            tree = select(0u, high.w, meets);
            at += select(low.w, 2u, meets && tree == 0u);
            passage.steps++;
            if tree != 0u || at == 0u || passage.steps >= MOST_STEPS {
                break;
            }
        }
        if tree != 0u {
            passage = trace_caster(ray, leaf, tree, passage);
        }
    }
    passage.passed *= f32(passage.steps < MOST_STEPS && !is_blocked(passage));
    return passage;
}
