// `normal` is a unit vector in the map's space, or zero.
fn sciara_biased(unbiased: SciaraSite, normal: vec3f) -> SciaraSite {
    var site = unbiased;
    // A map may lag behind the sun, and see a grazing surface edge-on.
    site.slope = sciara_slope(vec3f(normal.xy, max(normal.z, 1.0 / 512.0)));
    site.at.z += sciara_plane_bias(site.slope);
    // A wide filter on a wall reaches the floor in front of it, which is nearer the light but no blocker.
    site.cone = 1.0;
    return site;
}
