// The copy of a caster's record that its tree has.
fn caster_at(address: u32) -> Caster {
    let rows = mat3x4f(bitcast<vec4f>(word_at(address)), bitcast<vec4f>(word_at(address + 1u)), bitcast<vec4f>(word_at(address + 2u)));
    let place = word_at(address + 3u);
    let rest = word_at(address + 4u);
    return Caster(rows, bitcast<vec3i>(place.xyz), place.w, rest.x, rest.y, rest.z, rest.w);
}
