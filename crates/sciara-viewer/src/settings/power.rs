//! A cheaper level of any settings.

use sciara::Settings;
use serde_json::{Value, json};

use super::preset_of;

/// `follow` becomes `follow-low`. Anything else gets texels twice as wide, and half the rays.
pub fn low_power(settings: &Settings) -> Settings {
    let cheaper = if preset_of(settings) == Some("follow") {
        Settings::preset("follow-low").ok()
    } else {
        let mut value = json!(settings);
        cheapen(&mut value);
        serde_json::from_value(value).ok()
    };
    cheaper.unwrap_or_else(|| settings.clone())
}

fn cheapen(table: &mut Value) {
    for (name, value) in table.as_object_mut().into_iter().flatten() {
        match (name.as_str(), value.as_f64()) {
            ("resolution", Some(texels)) => *value = json!((texels as u32).div_ceil(2)),
            ("per_pixel", Some(rays)) => *value = json!((rays as u32 / 2).max(2)),
            ("pixels_per_texel", Some(pixels)) => *value = json!((2.0 * pixels).min(64.0)),
            _ => cheapen(value),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_preset_has_a_cheaper_level_for_the_sun() {
        let low = |name| low_power(&Settings::preset(name).unwrap());
        assert_eq!(preset_of(&low("follow")), Some("follow-low"));
        assert_eq!(json!(low("vsm"))["layout"]["cascades"]["resolution"], 1024);
        for name in Settings::PRESETS {
            let full = Settings::preset(name).unwrap();
            assert_ne!(low(name).with_lamps(full.lamps), full, "{name}");
        }
    }
}
