// `normal` is a unit vector in the map's space, or zero.
fn sciara_biased(unbiased: SciaraSite, normal: vec3f) -> SciaraSite {
    var site = unbiased;
    let grazing = select(1.0 - normal.z, 0.0, all(normal == vec3f(0.0)));
    // Sinking every caster alike is the same as raising the receiver.
    let share = max(sciara_frame.receiver_constant, sciara_frame.receiver_slope * grazing) + sciara_frame.caster_constant * 0x1p-24f;
    site.at += normal * sciara_frame.normal_offset;
    site.at.z += share * (site.heights.y - site.heights.x);
    return site;
}
