//! The fighter's reference table, which was worked out by other programs.

use std::collections::HashMap;

use serde_json::json;

use crate::ask_dpr;
use crate::support::{assert_column, named, rows};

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
