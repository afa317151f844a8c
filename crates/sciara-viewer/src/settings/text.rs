//! Settings as TOML, with a comment on each field.

use std::fmt::Write;

use anyhow::{Result, bail, ensure};
use sciara::Settings;
use serde_json::Value;

use super::schema::{FIELDS, Kind, Part, chosen};

/// A file whose first line is `title`.
pub fn to_toml(title: &str, settings: &Settings) -> Result<String> {
    let mut text = format!("# {title}. A field that is left out takes its default.\n");
    write_table(&mut text, "", &FIELDS, &serde_json::to_value(settings)?)?;
    Ok(text)
}

/// Reads a file. The parser's own words for a wrongly written choice would not say what to do.
pub fn from_toml(text: &str) -> Result<Settings> {
    toml::from_str(text).or_else(|error| {
        let table: toml::Table = text.parse()?;
        for Part { name: key, kind, .. } in &*FIELDS {
            let Kind::Choice(_, values) = kind else { continue };
            match table.get(key) {
                Some(toml::Value::Table(chosen)) if chosen.len() != 1 => {
                    let found: Vec<_> = chosen.keys().collect();
                    bail!("{key} has {found:?}; it must have one choice, as `sciara preset` shows")
                }
                Some(toml::Value::String(name)) => {
                    let is_table =
                        |it: &Part| it.name == *name && !matches!(it.kind, Kind::Nothing);
                    let is_name = !values.iter().any(is_table);
                    ensure!(is_name, "{key} is {name:?}; write [{key}.{name}] instead");
                }
                _ => {}
            }
        }
        Err(error.into())
    })
}

/// Plain values come first, since any after a table's heading would belong to that table.
fn write_table(out: &mut String, path: &str, fields: &[Part], table: &Value) -> Result<()> {
    for field @ Part { name, kind, .. } in fields {
        let (mark, value) = match (&table[name], kind) {
            (Value::Object(_), _) => continue,
            (Value::Null, Kind::Optional { example, .. }) => ("# ", example),
            (value, _) => ("", value),
        };
        writeln!(out, "\n{}{mark}{name} = {}", comment(field), toml::Value::try_from(value)?)?;
    }
    for field in fields.iter().filter(|field| table[&field.name].is_object()) {
        let path = format!("{path}{}", field.name);
        if let Some((path, inner, value)) = table_in(path, &field.kind, &table[&field.name]) {
            writeln!(out, "\n{}[{path}]", comment(field))?;
            write_table(out, &format!("{path}."), inner, value)?;
        }
    }
    Ok(())
}

/// The heading, the fields and the value of the table that a value holds.
fn table_in<'a>(
    path: String,
    kind: &'a Kind,
    value: &'a Value,
) -> Option<(String, &'a [Part], &'a Value)> {
    match kind {
        Kind::Table(_, fields) => Some((path, fields, value)),
        Kind::Optional { inner, .. } => table_in(path, inner, value),
        Kind::Choice(_, values) => {
            let (part, value) = chosen(values, value)?;
            table_in(format!("{path}.{}", part.name), &part.kind, value)
        }
        _ => None,
    }
}

/// A field's meaning, and that of each of its choices. One in brackets is a table of its own.
fn comment(field: &Part) -> String {
    let values = if let Kind::Choice(_, values) = &field.kind { &values[..] } else { &[] };
    let choices = values.iter().map(|Part { name, meaning, kind }| {
        let name =
            if matches!(kind, Kind::Nothing) { format!("{name:?}") } else { format!("[.{name}]") };
        format!("  {name:<12} {}", meaning.replace('\n', " "))
    });
    let lines = field.meaning.lines().map(String::from).chain(choices);
    lines.map(|line| format!("# {line}\n")).collect()
}
