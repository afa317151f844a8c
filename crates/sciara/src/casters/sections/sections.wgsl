// The section planes.

const SECTIONS = 1u;

fn section_count() -> u32 {
    return word_at(SECTIONS).x;
}

// A point from `origin` is cut away if its product with this is positive. None is, for a caster
// that the plane does not cut.
fn section_for(caster: Caster, index: u32, origin: Origin) -> vec4f {
    let plane = bitcast<vec4f>(word_at(SECTIONS + 1u + 2u * index));
    let rest = word_at(SECTIONS + 2u + 2u * index);
    let offset = dot(plane, vec4f(vec3f(origin.cell - bitcast<vec3i>(rest.xyz)) + origin.fraction, 1.0));
    return select(vec4f(0.0, 0.0, 0.0, -1e30), vec4f(plane.xyz, offset), ((caster.layer_and_mask >> 16u) & rest.w) != 0u);
}

const UNCUT = 0u;
const CUT_AWAY = 1u;

// One of those for a box of a caster, or else a hash of the planes that pass through it.
fn cut_of(caster: Caster, box: TurnedBox, origin: Origin) -> u32 {
    var cut = UNCUT;
    for (var index = 0u; index < section_count(); index++) {
        let plane = section_for(caster, index, origin);
        let middle = dot(plane, vec4f(box.centre, 1.0));
        let half = dot(abs(plane.xyz * box.arms), vec3f(1.0)) + box.rounding;
        if middle > half {
            return CUT_AWAY;
        }
        if middle >= -half {
            cut = hash_with(hash_with(cut, word_at(SECTIONS + 1u + 2u * index)), word_at(SECTIONS + 2u + 2u * index)) | 0x80000000u;
        }
    }
    return cut;
}
