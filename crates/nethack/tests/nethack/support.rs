//! Asks a calculator in JSON, and checks its answers. The tests of `crates/damage` use this too.

use std::collections::HashMap;

use highlander_nethack::NethackRequest;
use serde_json::{Value, from_value, to_value};

/// A report, or the words of a refusal.
pub(crate) type Answer = Result<Value, String>;

/// `settings` are the inside of a TOML inline table.
pub(crate) fn fields(settings: &str) -> Value {
    to_value(format!("{{{settings}}}").parse::<toml::Value>().unwrap()).unwrap()
}

pub(crate) fn ask_nethack(request: Value) -> Answer {
    let request: NethackRequest = from_value(request).map_err(|error| error.to_string())?;
    request.solve().map(|report| to_value(report).unwrap()).map_err(|refusal| refusal.to_string())
}

#[track_caller]
pub(crate) fn nethack(settings: &str) -> Value {
    ask_nethack(fields(settings)).unwrap()
}

#[track_caller]
pub(crate) fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[track_caller]
pub(crate) fn assert_close(actual: &Value, expected: f64, case: impl std::fmt::Display) {
    assert!((number(actual) - expected).abs() < 1e-9, "{case}: got {actual}, expected {expected}");
}

/// Every value and its chance.
#[track_caller]
pub(crate) fn assert_distribution(
    spread: &Value,
    expected: impl IntoIterator<Item = (i64, f64)>,
    case: &str,
) {
    let expected: Vec<_> = expected.into_iter().filter(|&(_, chance)| chance > 0.0).collect();
    let actual = list(&spread["distribution"]);
    assert_eq!(actual.len(), expected.len(), "{case}: the number of possible values");
    for (outcome, (value, chance)) in actual.iter().zip(expected) {
        let error = number(&outcome["probability"]) / chance - 1.0;
        assert!(
            outcome["value"] == value && error.abs() < 1e-9,
            "{case}: got {outcome}, expected {value} at {chance}"
        );
    }
}

pub(crate) type Row = HashMap<String, String>;

pub(crate) fn rows(table: &str, count: usize) -> Vec<Row> {
    let path = format!("{}/../../../shared/reference/{table}.csv", env!("CARGO_MANIFEST_DIR"));
    let rows: Vec<Row> = csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), count);
    rows
}

#[track_caller]
pub(crate) fn assert_column(actual: &Value, row: &Row, column: &str) {
    let expected: f64 = row[column].parse().unwrap();
    assert!((number(actual) - expected).abs() <= 1e-6, "{column}: got {actual} for {row:?}");
}

pub(crate) fn named<'a>(entries: &'a Value, name: &str) -> &'a Value {
    list(entries).iter().find(|entry| entry["name"] == name).unwrap_or_else(|| panic!("no {name}"))
}
