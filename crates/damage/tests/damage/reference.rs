//! The reference tables, which were worked out by other programs and from NetHack's source.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::{ask_dpr, list, number};

type Row = HashMap<String, String>;

fn rows(table: &str, count: usize) -> Vec<Row> {
    let path = format!("{}/../../../shared/reference/{table}.csv", env!("CARGO_MANIFEST_DIR"));
    let rows: Vec<Row> = csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), count);
    rows
}

#[track_caller]
fn assert_column(actual: &Value, row: &Row, column: &str) {
    let expected: f64 = row[column].parse().unwrap();
    assert!((number(actual) - expected).abs() <= 1e-6, "{column}: got {actual} for {row:?}");
}

fn named<'a>(entries: &'a Value, name: &str) -> &'a Value {
    list(entries).iter().find(|entry| entry["name"] == name).unwrap_or_else(|| panic!("no {name}"))
}

#[test]
#[ignore = "needs ../shared"]
fn the_presets_match_every_fighter_row() {
    let mut reports = HashMap::new();
    for row in rows("fighter-dpr", 494) {
        let preset = row["scenario"].replace('_', "-");
        let report = reports
            .entry(preset.clone())
            .or_insert_with(|| ask_dpr(json!({"preset": preset}), None).unwrap());
        let against =
            &named(&report["builds"], &row["build"])["by_ac"][row["ac"].parse::<usize>().unwrap() - 5];
        assert_column(&against["ac"], &row, "ac");
        assert_column(&against["mean"], &row, "exact");
        assert_eq!(
            against["power_attack"].as_bool().map_or("", |taken| if taken { "yes" } else { "no" }),
            row["power_attack"]
        );
        if !row["power_attack"].is_empty() {
            assert_column(&against["mean_without_power_attack"], &row, "exact_power_off");
            assert_column(&against["mean_with_power_attack"], &row, "exact_power_on");
        }
    }
}
