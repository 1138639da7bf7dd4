//! The reference tables, which were worked out by other programs and from NetHack's source.

use highlander_nethack::{NethackTables, RolesRequest, Version};
use serde_json::{Value, json, to_value};

use crate::support::{Row, assert_column, named, rows};
use crate::{ask_nethack, list, number};

fn published_request(row: &Row, version: &str) -> Value {
    let text = |column: &str| Some(row[column].as_str()).filter(|text| !text.is_empty());
    let integer = |column| text(column).map(|text| text.parse::<i32>().unwrap());
    let traits = row["target_traits"].replace("magic_resistance_100", "resists_magic");
    let traits = traits.split_terminator(';').chain(text("backstab_level").map(|_| "fleeing"));
    json!({
        "version": version, "always_hit": true, "role": row["role"], "mode": row["mode"],
        "weapon": text("artifact").or(text("weapon")), "enchantment": integer("enchantment"),
        "poisoned": row["poisoned"] == "yes", "skill": row["weapon_skill"], "launcher": text("launcher"),
        "off_hand": text("offhand"), "off_hand_enchantment": integer("offhand_enchantment"),
        "off_hand_skill": text("offhand_skill"), "two_weapon_skill": text("two_weapon_skill"),
        "riding": text("riding_skill"), "strength": row["strength"], "level": integer("backstab_level"),
        "target": row["target_size"], "target_is": traits.collect::<Vec<_>>(),
    })
}

#[test]
#[ignore = "needs ../shared"]
fn every_published_loadout_matches_the_game_s_source() {
    for row in rows("nethack-published", 152) {
        let report = ask_nethack(published_request(&row, "3.4.3")).unwrap();
        for figure in ["min", "mean", "max"] {
            assert_column(&report["per_action"][figure], &row, &format!("source_343_{figure}"));
        }
        assert_column(&report["instant_kill_per_hit"], &row, "instant_kill_per_hit");
        assert_column(&report["most_shots"], &row, "max_shots");
        let report = ask_nethack(published_request(&row, "3.6")).unwrap();
        assert_column(&report["per_action"]["mean"], &row, "source_36_mean");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_comparison_holds_each_published_row_once_and_their_summaries() {
    for (version, column) in [(Version::V343, "source_343_mean"), (Version::V36, "source_36_mean")] {
        let mut request = RolesRequest::default();
        request.version = Some(version);
        let report = to_value(request.solve().unwrap()).unwrap();
        let key = |role: &str, size: &str, mean: f64| format!("{role} {size} {mean:.5}");
        let mut ours = Vec::new();
        for loadout in list(&report["loadouts"]) {
            let (role, cases) = (loadout["role"].as_str().unwrap(), list(&loadout["cases"]).iter());
            ours.extend(cases.map(|case| key(role, case["size"].as_str().unwrap(), number(&case["mean"]))));
        }
        let rows = rows("nethack-published", 152);
        let mut theirs: Vec<_> = rows
            .iter()
            .map(|row| key(&row["role"], &row["target_size"], row[column].parse().unwrap()))
            .collect();
        ours.sort();
        theirs.sort();
        assert_eq!(ours, theirs);
    }

    let (report, figures) =
        (to_value(RolesRequest::default().solve().unwrap()).unwrap(), rows("nethack-published-summary", 48));
    for (summary, style) in list(&report["summaries"]).iter().zip(["one-weapon", "two-weapon", "ranged"]) {
        let mean = format!("mean of {}", summary["loadouts"]);
        for (ours, theirs) in [("lowest", "lowest"), ("highest", "highest"), ("mean", &mean)] {
            let row =
                figures.iter().find(|row| row["figure"] == format!("{style} options: {theirs}")).unwrap();
            assert_column(&summary[ours], row, "from_source_343");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_weapons_are_the_game_s() {
    for row in rows("nethack-weapons", 80) {
        let name = row["name"].trim_end_matches(" (any)");
        // Ammunition is fired, so that every weapon but a launcher is used properly.
        let mode = if row["kind"] == "ammo" { "fired" } else { "thrown" };
        let ask = |extra: Value| {
            let mut request =
                json!({"weapon": name, "mode": mode, "target_hit_points": 1, "level": 11, "target_ac": 0});
            request.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
            ask_nethack(request)
        };
        let medium = ask(json!({"target": "medium"})).unwrap();
        assert_column(&medium["per_hit"]["mean"], &row, "small_mean");
        assert_column(&ask(json!({"target": "large"})).unwrap()["per_hit"]["mean"], &row, "large_mean");
        let bonus: f64 =
            ["to_hit", "thrown_to_hit"].iter().map(|&column| row[column].parse().unwrap_or(0.0)).sum();
        assert_eq!((number(&medium["to_hit"]["chance"]) * 20.0).round(), 10.0 + bonus, "{name}");

        assert_eq!(ask(json!({"poisoned": true})).is_ok(), row["poisonable"] == "yes", "{name}");
        for (version, column) in [("3.4.3", "multishot_343"), ("3.6", "multishot_36")] {
            let volley = ask(json!({"version": version, "skill": "expert"})).unwrap()["most_shots"] != 1;
            assert_eq!(volley, row[column] == "yes", "{name} in {version}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_artifacts_and_skill_limits_are_the_game_s() {
    let tables = [Version::V343, Version::V36]
        .map(|version| to_value(NethackTables::new(Some(version)).unwrap()).unwrap());
    for row in rows("nethack-artifacts", 25) {
        let artifact = named(&tables[0]["artifacts"], &row["name"]);
        assert_eq!(artifact["weapon"], row["base"]);
        assert_eq!(artifact["damage"], if row["damage_bonus"] == "1" { "1d1" } else { &row["damage_bonus"] });
        let condition = match (artifact["against"].as_str(), artifact["unless"].as_str()) {
            (Some(kind), _) => kind.to_owned(),
            (_, Some(ward)) => format!("not_{}_resistant", ward.trim_start_matches("resists_")),
            _ => "all".to_owned(),
        };
        assert_eq!(
            condition,
            row["against"].replace("_class", "").replace("fails_magic_resistance_roll", "all")
        );
    }
    for row in rows("nethack-role-skills", 416) {
        let skill = row["skill"].replace("bare_handed_combat", "bare_hands").replace("_combat", "");
        for (tables, column) in
            tables.iter().zip(["max_343", "max_36"]).filter(|(_, column)| !row[*column].is_empty())
        {
            let limit =
                named(&tables["roles"], &row["role"])["limits"][&skill].as_str().unwrap_or("restricted");
            assert_eq!(limit, row[column], "{row:?}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_targets_are_the_game_s() {
    for row in rows("nethack-targets", 31) {
        let report =
            ask_nethack(json!({"weapon": "Vorpal Blade", "always_hit": true, "target": row["name"]}))
                .unwrap();
        let target = &report["target"];
        for (ours, theirs) in [
            ("level", "level_used"),
            ("mean_hit_points", "hp_mean"),
            ("ac", "ac"),
            ("speed", "speed"),
            ("magic_resistance", "magic_resistance"),
        ] {
            assert_column(&target[ours], &row, theirs);
        }
        assert_eq!(target["large"], row["damage_column"] == "large");
        assert_eq!(report["instant_kill_per_hit"] != 0.0, row["beheadable"] == "yes", "{row:?}");
        let traits = ["demon", "undead", "hates_silver", "thick_skin", "wooden"];
        for name in
            traits.into_iter().chain(row.keys().map(String::as_str).filter(|key| key.starts_with("resists_")))
        {
            assert_eq!(
                list(&target["traits"]).contains(&json!(name)),
                row[name] == "yes",
                "{name} of {}",
                row["name"]
            );
        }
    }
}
