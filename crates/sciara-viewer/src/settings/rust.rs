//! Settings as Rust.

use sciara::Settings;
use serde_json::{Value, json};

use super::schema::{FIELDS, Kind, Part, chosen};

/// Statements that leave them in `settings`. A part that is the default is left out.
pub fn to_rust(settings: &Settings) -> String {
    let (wanted, default) = (json!(settings), json!(Settings::default()));
    let changed = FIELDS.iter().filter(|field| wanted[&field.name] != default[&field.name]);
    let assign = |Part { name, kind, .. }: &Part| {
        format!("settings.{name} = {};\n", expression(kind, &wanted[name], ""))
    };
    let assignments: String = changed.map(assign).collect();
    let binding = if assignments.is_empty() { "let" } else { "let mut" };
    format!("use sciara::*;\n\n{binding} settings = Settings::default();\n{assignments}")
}

fn expression(kind: &Kind, value: &Value, indent: &str) -> String {
    match kind {
        Kind::Nothing | Kind::Switch | Kind::Integer | Kind::Number => value.to_string(),
        Kind::Optional { .. } if value.is_null() => "None".into(),
        Kind::Optional { inner, .. } => format!("Some({})", expression(inner, value, indent)),
        Kind::List { item, is_fixed } => {
            let items = value.as_array().into_iter().flatten();
            let items: Vec<_> = items.map(|value| expression(item, value, indent)).collect();
            format!("{}[{}]", if *is_fixed { "" } else { "vec!" }, items.join(", "))
        }
        Kind::Table(name, fields) => {
            let deeper = format!("{indent}    ");
            let field = |Part { name, kind, .. }: &Part| {
                format!("{deeper}{name}: {},\n", expression(kind, &value[name], &deeper))
            };
            format!("{name} {{\n{}{indent}}}", fields.iter().map(field).collect::<String>())
        }
        Kind::Choice(name, values) => {
            let Some((part, fields)) = chosen(values, value) else { return value.to_string() };
            let variant: String = part.name.split('-').map(super::form::capitalised).collect();
            match part.kind {
                Kind::Nothing => format!("{name}::{variant}"),
                _ => format!("{name}::{variant}({})", expression(&part.kind, fields, indent)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The compiler reads the same tokens as are expected back.
    macro_rules! assert_comes_back {
        ($settings:ident: $($code:tt)*) => {{
            $($code)*
            let squeezed = |text: &str| text.split_whitespace().collect::<String>();
            assert_eq!(squeezed(&to_rust(&$settings)), squeezed(stringify!($($code)*)));
        }};
    }

    #[test]
    fn what_is_copied_compiles_to_the_same_settings() {
        assert_comes_back! { settings:
            use sciara::*;
            let settings = Settings::default();
        }
        assert_comes_back! { settings:
            use sciara::*;
            let mut settings = Settings::default();
            settings.layout = Layout::Fixed(FixedBox {
                resolution: 512,
                volume: Some(Volume { centre: [1.0, -2.5, 0.0], width: 1e-7, depth: 20.0, }),
            });
            settings.filter = Filter::Hard;
            settings.faces = Faces::Back;
        }
        assert_comes_back! { settings:
            use sciara::*;
            let mut settings = Settings::default();
            settings.layout = Layout::Cascades(Cascades {
                count: 2, resolution: 64, reach: None, split_weight: 1.0, fit: Fit::Tight, snap: true,
                pick: Pick::Map, blend_share: 0.1, dither: false, refresh_frames: vec![1, 4],
            });
        }
    }
}
