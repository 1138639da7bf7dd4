//! Reading and writing the TOML file of a stat block.

use std::fmt::{self, Write};

use serde::Deserialize;
use toml::{Table, Value};

use crate::{FORMAT, Problem, StatBlock};

const LINE_WIDTH: usize = 110;

impl StatBlock {
    /// Reads a monster file.
    pub fn from_toml(text: &str) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }

        let read = toml::from_str::<Self>(text).map_err(|error| Problem::of_toml(&error, text));
        // A newer format explains any other error, so it is reported first.
        let format = match &read {
            Ok(block) => block.format,
            Err(_) => toml::from_str(text).map_or(FORMAT, |Version { format }| format),
        };
        if format != FORMAT {
            let message = format!("this file has format {format}, and this release reads format {FORMAT}");
            return Err(Problem::at_key("format", message).located_in(text));
        }
        read
    }

    /// Writes a monster file that reads like a stat block.
    pub fn to_toml(&self) -> Result<String, Problem> {
        let table = Table::try_from(self).map_err(|error| Problem::new(error.to_string()))?;
        let mut text = String::new();
        write_table(&mut text, "", &table).map_err(|error| Problem::new(error.to_string()))?;
        Ok(text)
    }

    /// The JSON Schema of a monster file, for editors.
    pub fn json_schema() -> schemars::Schema {
        schemars::schema_for!(Self)
    }
}

/// A stat block's sections become `[[headings]]`; everything inside a feature stays inline.
fn write_table(text: &mut String, path: &str, table: &Table) -> fmt::Result {
    let is_block = table.contains_key("armor_class");
    let is_section = |value: &Value| is_block && value.get(0).is_some_and(Value::is_table);
    for (key, value) in table.iter().filter(|(_, value)| !is_section(value)) {
        writeln!(text, "{key} = {}", wrapped(value, key.len() + 3, 0))?;
    }
    for (key, value) in table.iter().filter(|(_, value)| is_section(value)) {
        for item in value.as_array().into_iter().flatten().filter_map(Value::as_table) {
            writeln!(text, "\n[[{path}{key}]]")?;
            write_table(text, &format!("{path}{key}."), item)?;
        }
    }
    Ok(())
}

/// Breaks lines only inside arrays, which is all that TOML 1.0 allows.
fn wrapped(value: &Value, column: usize, indent: usize) -> String {
    let flat = value.to_string();
    match value {
        _ if column + flat.len() <= LINE_WIDTH => flat,
        Value::Array(items) if !items.is_empty() => {
            let inner = indent + 2;
            let lines: Vec<_> =
                items.iter().map(|item| format!("{:inner$}{},\n", "", wrapped(item, inner, inner))).collect();
            format!("[\n{}{:indent$}]", lines.concat(), "")
        }
        Value::Table(table)
            if table.keys().all(|key| key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')) =>
        {
            let longest = table
                .iter()
                .filter(|(_, item)| item.is_array())
                .max_by_key(|(_, item)| item.to_string().len());
            let pair = |(key, item): (&String, &Value)| match longest {
                Some((chosen, _)) if chosen == key => {
                    format!("{key} = {}", wrapped(item, LINE_WIDTH, indent))
                }
                _ => format!("{key} = {item}"),
            };
            format!("{{ {} }}", table.iter().map(pair).collect::<Vec<_>>().join(", "))
        }
        _ => flat,
    }
}
