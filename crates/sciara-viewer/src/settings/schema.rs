//! The JSON schema of `Settings`, as a tree.

use std::sync::LazyLock;

use schemars::generate::SchemaSettings;
use sciara::Settings;
use serde_json::Value;

/// The fields of `Settings`.
pub static FIELDS: LazyLock<Vec<Part>> = LazyLock::new(|| {
    let generator = SchemaSettings::default().for_serialize().into_generator();
    let root = generator.into_root_schema_for::<Settings>().to_value();
    fields(&root, &root)
});

/// A field, or one of the values of a choice.
pub struct Part {
    pub name: String,
    pub meaning: String,
    pub kind: Kind,
}

/// A type. A `String` is its name in Rust.
pub enum Kind {
    /// A choice's value that has no fields.
    Nothing,
    Switch,
    Integer,
    Number,
    List {
        item: Box<Kind>,
        is_fixed: bool,
    },
    Optional {
        inner: Box<Kind>,
        example: Value,
    },
    Table(String, Vec<Part>),
    Choice(String, Vec<Part>),
}

/// The one of `parts` that the value of a choice names, and its fields.
pub fn chosen<'a>(parts: &'a [Part], value: &'a Value) -> Option<(&'a Part, &'a Value)> {
    let is_named = |part: &&Part| *value == *part.name || value.get(&part.name).is_some();
    parts.iter().find(is_named).map(|part| (part, &value[&part.name]))
}

fn part(name: &str, described: &Value, kind: Kind) -> Part {
    let meaning = described["description"].as_str().unwrap_or_default().into();
    Part { name: name.into(), meaning, kind }
}

fn fields(schema: &Value, root: &Value) -> Vec<Part> {
    let all = schema["properties"].as_object().into_iter().flatten();
    all.map(|(name, field)| part(name, field, kind(field, "", root))).collect()
}

fn kind(schema: &Value, name: &str, root: &Value) -> Kind {
    if let Some(name) = schema["$ref"].as_str().and_then(|path| path.strip_prefix("#/$defs/")) {
        return kind(&root["$defs"][name], name, root);
    }
    if let Some(values) = schema["oneOf"].as_array() {
        let value = |it: &Value| match it["required"][0].as_str() {
            Some(key) => part(key, it, kind(&it["properties"][key], "", root)),
            None => part(it["const"].as_str().unwrap_or_default(), it, Kind::Nothing),
        };
        return Kind::Choice(name.into(), values.iter().map(value).collect());
    }
    let optional =
        |inner| Kind::Optional { inner: Box::new(inner), example: schema["examples"][0].clone() };
    if let Some(inner) = schema["anyOf"].get(0) {
        return optional(kind(inner, name, root));
    }
    let types = &schema["type"];
    let plain = match types.get(0).unwrap_or(types).as_str() {
        Some("boolean") => Kind::Switch,
        Some("integer") => Kind::Integer,
        Some("number") => Kind::Number,
        Some("array") => Kind::List {
            item: Box::new(kind(&schema["items"], "", root)),
            is_fixed: !schema["maxItems"].is_null(),
        },
        _ => Kind::Table(name.into(), fields(schema, root)),
    };
    if types.is_array() { optional(plain) } else { plain }
}
