// Boxes, as a level sees them.

struct Box {
    centre: vec3f,
    half: vec3f,
}

// A box in local space, with any slant.
struct TurnedBox {
    centre: vec3f,
    // From its centre to three of its faces.
    arms: mat3x3f,
    // How far what it holds may be off.
    rounding: f32,
}

// The world position `cell + fraction`.
struct Origin {
    cell: vec3i,
    fraction: vec3f,
}

fn box_in_level(level_from_local: mat3x4f, box: TurnedBox) -> Box {
    // For the rasteriser's overlap and the rounding of a level's offset.
    const MARGIN_TEXELS = 0.125;
    let arms = transpose(sciara_axes(level_from_local)) * box.arms;
    let margin = MARGIN_TEXELS + box.rounding * sciara_texels_per_unit(level_from_local);
    return Box(sciara_in_level(level_from_local, box.centre), half_around(arms, margin));
}

// Half the size of the upright box around one with these arms.
fn half_around(arms: mat3x3f, rounding: f32) -> vec3f {
    return abs(arms[0]) + abs(arms[1]) + abs(arms[2]) + rounding;
}
