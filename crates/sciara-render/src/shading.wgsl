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

// Only what is in the depth buffer is shaded, so its pixel can answer for it.
fn transmittance(light: u32, towards: vec3f, surface: Surface, flat: vec3f) -> vec3f {
    let masked = sciara_pixel_visibility(light, surface.pixel.xy);
    if masked >= 0.0 {
        return vec3f(masked * f32(dot(flat, towards) > 0.0));
    }
    return sciara_transmittance(light, surface.position, flat, surface.pixel.xy);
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
    for (var index = 0u; index < frame.sun_count; index++) {
        let light = frame.suns[index].towards;
        let arriving = sun_irradiance(light) * saturate(dot(normal, light)) * lit[index];
        color += arriving * (diffuse / PI + specular(normal, view, light, roughness, f0));
    }
    let sets = sets_of(surface);
    for (var word = 0u; HAS_LAMPS && word < lamp_words(); word++) {
        for (var left = lamp_sets[sets.x + word] & lamp_sets[sets.y + word] & lamp_sets[sets.z + word]; left != 0u; left &= left - 1u) {
            let lamp = lamps[32u * word + firstTrailingBit(left)];
            let distance = length(lamp.position - surface.position);
            let light = (lamp.position - surface.position) / distance;
            var arriving = lamp_irradiance(lamp, light, distance) * saturate(dot(normal, light));
            if all(arriving == vec3f(0.0)) {
                continue;
            }
            if shadowed {
                // No lamp is numbered below 4. Saying so lets the compiler leave out the suns' code.
                arriving *= transmittance(max(lamp.light, 4u), light, surface, flat);
            }
            color += arriving * (diffuse / PI + specular(normal, view, light, roughness, f0));
        }
    }
    return tone_map(through_air(surface, color));
}

@fragment
fn color(surface: Surface) -> @location(0) vec4f {
    let flat = geometric_normal(surface);
    let textures = sample_textures(surface);
    var lit: mat4x3f;
    for (var index = 0u; index < frame.sun_count; index++) {
        lit[index] = transmittance(frame.suns[index].light & 3u, frame.suns[index].towards, surface, flat);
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
