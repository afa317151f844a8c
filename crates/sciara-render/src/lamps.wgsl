// The lamps that reach a pixel, as `lamps.rs` culls them.

const CUTS = 32u;
const SLICES_PER_OCTAVE = 3.0;

struct Lamp {
    position: vec3f,
    range: f32,
    direction: vec3f,
    light: u32,
    intensity: vec3f,
    cone_scale: f32,
    cone_offset: f32,
}

@group(0) @binding(1) var<storage> lamps: array<Lamp>;
@group(0) @binding(2) var<storage> lamp_sets: array<u32>;

fn lamp_words() -> u32 {
    return arrayLength(&lamp_sets) / (3u * CUTS);
}

// Where the sets of a surface's column, row and slice start.
fn sets_of(surface: Surface) -> vec3u {
    let slice = f32(CUTS - 1u) + SLICES_PER_OCTAVE * log2(max(length(surface.position) / frame.furthest_slice, 1e-20));
    let cuts = clamp(vec3f(surface.pixel.xy / frame.size * f32(CUTS), slice), vec3f(0.0), vec3f(f32(CUTS - 1u)));
    return (vec3u(0u, 1u, 2u) * CUTS + vec3u(cuts)) * lamp_words();
}

struct Arriving {
    // Its number in the library.
    light: u32,
    towards: vec3f,
    // On a surface that faces it.
    irradiance: vec3f,
}

// What a lamp gives a point, by glTF's falloff.
fn arriving_from(index: u32, position: vec3f) -> Arriving {
    let lamp = lamps[index];
    let distance = length(lamp.position - position);
    let towards = (lamp.position - position) / distance;
    let share = distance / lamp.range;
    let window = saturate(1.0 - share * share * share * share);
    let cone = saturate(dot(lamp.direction, -towards) * lamp.cone_scale + lamp.cone_offset);
    // No lamp is numbered below 4. Saying so lets the compiler leave out the suns' code.
    return Arriving(max(lamp.light, 4u), towards, lamp.intensity * (window * cone * cone / (distance * distance)));
}
