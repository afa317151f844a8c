//! `sciara preset`: settings as TOML, with the comments that the library's schema has.

use std::fmt::Write;

use anyhow::Result;
use schemars::generate::SchemaSettings;
use sciara::Settings;
use serde_json::Value;

use crate::output;

/// Print a preset as a commented file, to edit and pass to --settings
#[derive(clap::Args)]
pub struct Preset {
    /// Which one
    #[arg(default_value = "auto", value_parser = Settings::PRESETS.to_vec())]
    name: String,
}

impl Preset {
    pub fn run(self) -> Result<()> {
        let options =
            SchemaSettings::default().for_serialize().with(|it| it.inline_subschemas = true);
        let schema = options.into_generator().into_root_schema_for::<Settings>().to_value();
        let mut text = format!(
            "# Sciara's `{}` preset. A field that is left out takes its default.\n",
            self.name
        );
        write_table(
            &mut text,
            "",
            &toml::Table::try_from(Settings::preset(&self.name)?)?,
            &schema,
        )?;
        output::print_text(&text)
    }
}

/// Plain values come first, since any after a table's heading would belong to that table.
fn write_table(out: &mut String, path: &str, table: &toml::Table, schema: &Value) -> Result<()> {
    let fields = || schema["properties"].as_object().into_iter().flatten();
    for (key, field) in fields() {
        match table.get(key) {
            Some(toml::Value::Table(_)) => continue,
            Some(value) => writeln!(out, "\n{}{key} = {value}", comment(field))?,
            None => {
                let example = toml::Value::try_from(&field["examples"][0])?;
                writeln!(out, "\n{}# {key} = {example}", comment(field))?;
            }
        }
    }
    for (key, field) in fields() {
        let Some(toml::Value::Table(inner)) = table.get(key) else { continue };
        let chosen = variants(field).find_map(|(name, variant)| {
            Some((
                format!("{key}.{name}"),
                inner.get(name)?.as_table()?,
                &variant["properties"][name],
            ))
        });
        let (name, inner, schema) = chosen.unwrap_or((key.clone(), inner, field));
        writeln!(out, "\n{}[{path}{name}]", comment(field))?;
        write_table(out, &format!("{path}{name}."), inner, schema)?;
    }
    Ok(())
}

/// The name and the schema of each value that a choice can have.
fn variants(field: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let all = field["oneOf"].as_array().into_iter().flatten();
    all.filter_map(|it| Some((it["const"].as_str().or(it["required"][0].as_str())?, it)))
}

/// A field's meaning, and that of each of its choices. One in brackets is a table of its own.
fn comment(field: &Value) -> String {
    let meaning = |schema: &Value| schema["description"].as_str().unwrap_or_default().to_owned();
    let choices = variants(field).map(|(name, variant)| {
        let name =
            if variant["const"].is_null() { format!("[.{name}]") } else { format!("{name:?}") };
        format!("  {name:<12} {}", meaning(variant).replace('\n', " "))
    });
    let lines: Vec<_> = meaning(field).lines().map(String::from).chain(choices).collect();
    lines.iter().map(|line| format!("# {line}\n")).collect()
}
