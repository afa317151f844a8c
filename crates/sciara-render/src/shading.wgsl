// glTF's metallic-roughness model, under the suns, the lamps and the sky.

const PI = 3.14159265;

// GGX, with Hammon's (2017) approximation of the height-correlated Smith term.
fn specular(normal: vec3f, view: vec3f, light: vec3f, roughness: f32, f0: vec3f) -> vec3f {
    let half = normalize(view + light);
    let alpha = roughness * roughness;
    let n_h = dot(normal, half);
    let n_v = max(dot(normal, view), 1e-3);
    let n_l = max(dot(normal, light), 1e-3);
    let root = alpha / (n_h * n_h * (alpha * alpha - 1.0) + 1.0);
    let masking = 0.5 / mix(2.0 * n_l * n_v, n_l + n_v, alpha);
    return root * root / PI * masking * mix(f0, vec3f(1.0), pow(saturate(1.0 - dot(view, half)), 5.0));
}

struct Textures {
    color: vec3f,
    factors: vec4f,
}

fn sample_textures(surface: Surface) -> Textures {
    return Textures(textureSample(base_color_texture, material_sampler, surface.uv).rgb, textureSample(metallic_roughness_texture, material_sampler, surface.uv));
}

// A surface, as direct light needs it.
struct Finish {
    normal: vec3f,
    view: vec3f,
    diffuse: vec3f,
    f0: vec3f,
    roughness: f32,
}

// The share of a light's irradiance that it sends to the eye.
fn reflected_by(finish: Finish, light: vec3f) -> vec3f {
    return saturate(dot(finish.normal, light)) * (finish.diffuse / PI + specular(finish.normal, finish.view, light, finish.roughness, finish.f0));
}

// Only what is in the depth buffer is shaded, so its pixel can answer for it. Negative if that cannot.
fn masked_visibility(light: u32, towards: vec3f, surface: Surface, flat: vec3f) -> f32 {
    return select(0.0, sciara_pixel_visibility(light, surface.pixel.xy), sciara_faces(towards, flat));
}

fn lamplight(surface: Surface, flat: vec3f, finish: Finish, shadowed: bool) -> vec3f {
    let sets = sets_of(surface);
    var color = vec3f(0.0);
    for (var word = 0u; word < lamp_words(); word++) {
        var missed = 0u;
        for (var left = lamp_sets[sets.x + word] & lamp_sets[sets.y + word] & lamp_sets[sets.z + word]; left != 0u; left &= left - 1u) {
            let arriving = arriving_from(32u * word + firstTrailingBit(left), surface.position);
            if all(arriving.irradiance == vec3f(0.0)) || dot(finish.normal, arriving.towards) <= 0.0 {
                continue;
            }
            let lit = select(1.0, masked_visibility(arriving.light, arriving.towards, surface, flat), shadowed);
            missed |= u32(lit < 0.0) << firstTrailingBit(left);
            color += max(lit, 0.0) * arriving.irradiance * reflected_by(finish, arriving.towards);
        }
        // The filter slows any loop that it is in, so it has one of its own.
        for (; shadowed && missed != 0u; missed &= missed - 1u) {
            let arriving = arriving_from(32u * word + firstTrailingBit(missed), surface.position);
            let lit = sciara_transmittance(arriving.light, surface.position, flat, surface.pixel.xy);
            color += lit * arriving.irradiance * reflected_by(finish, arriving.towards);
        }
    }
    return color;
}

fn shade(surface: Surface, textures: Textures, flat: vec3f, lit: mat4x3f, shadowed: bool) -> vec4f {
    let base = surface.color.rgb * textures.color;
    let metallic = material.metallic * textures.factors.b;
    let roughness = clamp(material.roughness * textures.factors.g, 0.08, 1.0);
    // Pale colours are dimmed. Untextured models are pure white, which would burn their shading out.
    let diffuse = base * (1.0 - metallic) / (0.8 + 1.2 * max(base.r, max(base.g, base.b)));
    let f0 = mix(vec3f(0.04), base, metallic);

    let normal = rippled(surface, shading_normal(surface, flat));
    let view = towards_eye(surface);

    let fresnel = mix(f0, max(f0, vec3f(1.0 - roughness)), pow(saturate(1.0 - dot(normal, view)), 5.0));
    let reflected = mix(sky(reflect(-view, normal)), ambient(normal), roughness);
    var color = diffuse * ambient(normal) + fresnel * reflected;
    let finish = Finish(normal, view, diffuse, f0, roughness);
    for (var index = 0u; index < frame.sun_count; index++) {
        let light = frame.suns[index].towards;
        color += lit[index] * sun_irradiance(light) * reflected_by(finish, light);
    }
    if HAS_LAMPS {
        color += lamplight(surface, flat, finish, shadowed);
    }
    return tone_map(through_air(surface, color));
}

@fragment
fn color(surface: Surface) -> @location(0) vec4f {
    let flat = geometric_normal(surface);
    let textures = sample_textures(surface);
    var lit: mat4x3f;
    for (var index = 0u; index < frame.sun_count; index++) {
        let light = frame.suns[index].light & 3u;
        lit[index] = vec3f(masked_visibility(light, frame.suns[index].towards, surface, flat));
        if lit[index].r < 0.0 {
            lit[index] = sciara_transmittance(light, surface.position, flat, surface.pixel.xy);
        }
    }
    return shade(surface, textures, flat, lit, true);
}

@fragment
fn unshadowed(surface: Surface) -> @location(0) vec4f {
    let lit = vec3f(1.0);
    return shade(surface, sample_textures(surface), geometric_normal(surface), mat4x3f(lit, lit, lit, lit), false);
}

@fragment
fn visibility(surface: Surface) -> @location(0) vec4f {
    return vec4f(sciara_visibility(frame.shown_light, surface.position, geometric_normal(surface), surface.pixel.xy));
}
