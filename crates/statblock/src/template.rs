//! Placeholders in shared traits, spells and classes: `"{5+slot}d6 fire"`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::Value;

/// Values for placeholders, by name.
pub type Parameters = BTreeMap<String, Parameter>;

/// The value of a placeholder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a whole number or text")]
pub enum Parameter {
    /// A number, which arithmetic can use.
    Number(i64),
    /// Text, which is put in as it is.
    Text(String),
}

/// Fills every `{placeholder}` in the strings of `value`.
///
/// A placeholder is a name, or whole-number arithmetic over names with `+ - * /` and no brackets. A string
/// that is one numeric placeholder becomes a number.
#[doc(hidden)]
pub fn fill(value: &mut Value, parameters: &Parameters) -> Result<(), String> {
    match value {
        Value::String(text) if text.contains('{') => *value = fill_text(text, parameters)?,
        Value::Array(items) => items.iter_mut().try_for_each(|item| fill(item, parameters))?,
        Value::Table(table) => table.iter_mut().try_for_each(|(_, item)| fill(item, parameters))?,
        _ => {}
    }
    Ok(())
}

fn fill_text(text: &str, parameters: &Parameters) -> Result<Value, String> {
    let mut filled = String::new();
    let mut rest = text;
    while let Some((before, opened)) = rest.split_once('{') {
        let (expression, after) = opened.split_once('}').ok_or_else(|| format!("`{text}` lacks a `}}`"))?;
        filled.push_str(before);
        match parameters.get(expression) {
            Some(Parameter::Text(words)) => filled.push_str(words),
            _ if expression.len() + 2 == text.len() => {
                return sum(expression, parameters).map(Value::Integer);
            }
            _ => filled.push_str(&sum(expression, parameters)?.to_string()),
        }
        rest = after;
    }
    filled.push_str(rest);
    // "1d8+{mod}" with a negative modifier.
    Ok(Value::String(filled.replace("+-", "-")))
}

fn sum(expression: &str, parameters: &Parameters) -> Result<i64, String> {
    expression.replace('-', "+-").split('+').try_fold(0, |total: i64, term| {
        Ok(match term.trim().strip_prefix('-') {
            Some(term) => total.saturating_sub(product(term, parameters)?),
            None => total.saturating_add(product(term, parameters)?),
        })
    })
}

fn product(term: &str, parameters: &Parameters) -> Result<i64, String> {
    let number = |word: &str| match (word.trim().parse(), parameters.get(word.trim())) {
        (Ok(number), _) | (_, Some(&Parameter::Number(number))) => Ok(number),
        (_, Some(Parameter::Text(text))) => Err(format!("`{word}` must be a number, not `{text}`")),
        (_, None) => Err(format!("it needs a value for `{word}`: add `with = {{ {word} = … }}`")),
    };
    term.replace('/', "*/").split('*').try_fold(1, |total: i64, factor| match factor.strip_prefix('/') {
        Some(divisor) => {
            total.checked_div(number(divisor)?).ok_or_else(|| format!("`{term}` divides by zero"))
        }
        None => Ok(total.saturating_mul(number(factor)?)),
    })
}
