// Clouds, stars, fog, lit windows and water, for a shot that has weather. Lengths are in metres.

struct Weather {
    zenith: vec3f,
    clouds: f32,
    horizon: vec3f,
    night: f32,
    ambient: vec3f,
    reach: f32,
    bounce: vec3f,
    // It and `origin` go from 0 to 1, and wrap. Waves fit both a whole number of times.
    time: f32,
    sunlight: vec3f,
    turns_per_meter: f32,
    origin: vec2f,
}

fn hash(cell: vec2i) -> f32 {
    var bits = u32(cell.x) * 0x9e3779b9u + u32(cell.y) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 12u)) * 0x297a2d39u;
    return f32(bits >> 8u) / 16777216.0;
}

// It repeats every 64.
fn noise(at: vec2f) -> f32 {
    let low = vec2i(floor(at)) & vec2i(63);
    let high = (low + 1) & vec2i(63);
    let share = smoothstep(vec2f(0.0), vec2f(1.0), fract(at));
    let rows = mix(vec2f(hash(low), hash(vec2i(low.x, high.y))), vec2f(hash(vec2i(high.x, low.y)), hash(high)), share.x);
    return mix(rows.x, rows.y, share.y);
}

// The sky with nothing in it, brighter towards the sun.
fn air(direction: vec3f) -> vec3f {
    let towards_sun = saturate(dot(direction, frame.suns[0].towards));
    let halo = 0.022 * pow(towards_sun, 8.0) + 0.06 * pow(towards_sun, 160.0);
    return mix(frame.weather.horizon, frame.weather.zenith, pow(saturate(direction.y), 0.55)) + halo * frame.weather.sunlight;
}

fn stars(ray: vec3f) -> f32 {
    let at = ray.xz / (1.0 + abs(ray.y)) * 190.0;
    let brightness = saturate(60.0 * hash(vec2i(floor(at))) - 59.0);
    return brightness * brightness * saturate(1.0 - 3.0 * length(fract(at) - 0.5)) * saturate(5.0 * ray.y);
}

// The air, with the sun or the moon, the stars and the clouds.
fn heavens(ray: vec3f) -> vec3f {
    let weather = frame.weather;
    let disc = 1.0 - smoothstep(0.011, 0.014, distance(ray, frame.suns[0].towards));
    let clear = air(ray) + 4.0 * disc * weather.sunlight + 1.5 * stars(ray) * smoothstep(0.5, 1.0, weather.night);
    let at = 1.7 * ray.xz / (max(ray.y, 0.0) + 0.16) + vec2f(64.0 * weather.time, 0.0);
    let density = 0.52 * noise(at) + 0.27 * noise(2.0 * at + 7.3) + 0.14 * noise(5.0 * at + 3.1) + 0.07 * noise(11.0 * at);
    let depth = density - mix(0.75, 0.3, weather.clouds);
    let cloud = 0.55 * weather.horizon + 0.3 * weather.ambient + weather.sunlight * mix(0.085, 0.02, saturate(3.5 * depth));
    return mix(clear, cloud, 0.9 * smoothstep(0.0, 0.16, depth) * smoothstep(0.0, 0.16, ray.y));
}

// Things are lost in the sky before the city ends, so none is seen to come or go.
fn fogged(position: vec3f, color: vec3f) -> vec3f {
    let ray = normalize(position);
    let share = length(position.xz) / frame.weather.reach;
    let hazy = mix(air(ray), color, exp(-0.45 * share * share - 0.1 * share));
    if share < 0.7 {
        return hazy;
    }
    return mix(hazy, heavens(ray), smoothstep(0.7, 0.97, share));
}

fn glow(surface: Surface) -> vec3f {
    return frame.weather.night * (material.roles.x * vec3f(0.9, 0.52, 0.2) + material.roles.y * 5.0 * surface.color.rgb);
}

// Water's normal, from a few waves that fade with distance so that they do not alias.
fn rippled(surface: Surface, normal: vec3f) -> vec3f {
    if !HAS_WEATHER || material.roles.z == 0.0 {
        return normal;
    }
    // Crests in a turn along x and z, and in a turn of time.
    var waves = array(vec3f(210.0, 90.0, 700.0), vec3f(-170.0, 340.0, 930.0), vec3f(590.0, -410.0, 1270.0), vec3f(-930.0, -620.0, 1590.0), vec3f(370.0, 1650.0, 1960.0));
    let at = vec3f(frame.weather.origin + surface.position.xz * frame.weather.turns_per_meter, frame.weather.time);
    var slope = vec2f(0.0);
    for (var index = 0; index < 5; index++) {
        let crests = length(waves[index].xy);
        let fade = saturate(1.5 - crests * frame.weather.turns_per_meter * length(surface.position) / 50.0);
        slope += 0.04 * fade * waves[index].xy / crests * sin(2.0 * PI * fract(dot(waves[index], at)) + 14.0 * slope.x);
    }
    return normalize(vec3f(slope.x, 1.0, slope.y));
}
