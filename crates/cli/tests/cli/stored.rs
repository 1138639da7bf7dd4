//! A file of each format, as a release wrote or read it. The files in `promises/files` never change.

use serde_json::{Value, json};

use crate::{json_of, repository};

fn opened(command: &[&str], file: &str) -> Value {
    let path = repository("promises/files").join(file);
    json_of(&[command, &[path.to_str().unwrap()]].concat())
}

#[test]
fn a_monster_of_format_1_opens() {
    let monster = &opened(&["bestiary", "check"], "1/monster.toml")[0];
    assert_eq!([&monster["armor_class"], &monster["hit_points"]], [14, 45]);
    assert_eq!(monster["unmodelled"], json!(["Riddle"]));
}

#[test]
fn a_character_of_format_1_opens() {
    let hero = &opened(&["fight", "ogre"], "1/character.toml")["combatants"][1];
    // A d10 at its best, four at their average, and Constitution +3 five times.
    assert_eq!([&hero["level"], &hero["max_hit_points"]], [5, 10 + 4 * 6 + 5 * 3]);
}

#[test]
fn a_character_of_format_2_opens() {
    let hero = &opened(&["fight", "ogre"], "2/character.toml")["combatants"][1];
    // A d10 at its best, five at their average, two d8 at theirs, and Constitution +2 eight times. Plate and a cloak.
    assert_eq!(
        [&hero["level"], &hero["max_hit_points"], &hero["armor_class"]],
        [8, 10 + 5 * 6 + 2 * 5 + 8 * 2, 19]
    );
}

#[test]
fn a_party_of_format_2_opens() {
    let fight = opened(&["fight", "ogre"], "2/party.toml");
    let members = fight["combatants"].as_array().unwrap().iter().skip(1);
    let members: Vec<_> = members.map(|it| json!([it["name"], it["level"]])).collect();
    assert_eq!(members, [json!(["Korga", 5]), json!(["Wren", 5]), json!(["Ilse", 4])]);
}

#[test]
fn a_scenario_of_format_1_opens() {
    let odds = opened(&["simulate", "--scenario"], "1/scenario.toml");
    assert_eq!([&odds["seed"], &odds["runs"]], [7, 50]);
    assert_eq!(odds["sides"][1]["name"], "Raiders");
    assert_eq!(odds["sides"][1]["creatures"].as_array().unwrap().len(), 4);
}

#[test]
fn builds_of_format_1_open() {
    let mean =
        opened(&["dpr", "--ac", "18"], "1/builds.toml")["builds"][0]["by_ac"][0]["mean"].as_f64().unwrap();
    // Half the faces hit for 2d6+4, and one of them adds 2d6.
    assert!((mean - (0.5 * 11.0 + 0.05 * 7.0)).abs() < 1e-9, "{mean}");
}

/// Its fights may go differently now, which is what it is for.
#[test]
fn a_baseline_of_format_1_opens() {
    let path = repository("promises/files/1/baseline.json.gz");
    let output = crate::highlander(&["diff", path.to_str().unwrap(), "--json"]).output().unwrap();
    let diff: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&diff["fights"], &diff["missing"]), (&json!(24), &json!([])));
}

/// Whether `new` has all that `old` has. A later release may add fields, and say more in its assumptions.
fn holds(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(_), Value::Object(old)) => old
            .iter()
            .all(|(key, old)| ["assumptions", "notable"].contains(&key.as_str()) || holds(&new[key], old)),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds(new, old))
        }
        (Value::Number(new), Value::Number(old)) => {
            (new.as_f64().unwrap() - old.as_f64().unwrap()).abs() < 1e-6
        }
        _ => new == old,
    }
}

#[test]
fn finished_plans_of_format_1_merge_to_their_results() {
    for plan in ["1/tournament", "1/sweep", "1/tournament-on-a-map"] {
        let result = std::fs::read(repository("promises/files").join(plan).join("result.json")).unwrap();
        let merged = opened(&["merge"], plan);
        assert!(holds(&merged, &serde_json::from_slice(&result).unwrap()), "{plan}: {merged}");
    }
}

#[test]
fn a_day_of_format_1_opens() {
    let day = opened(&["day", "--runs", "5", "--scenario"], "1/day.toml");
    assert_eq!(day["encounters"][1]["short_rests"], 1);
    assert_eq!(day["encounters"][2]["name"], "The barrow king");
}

#[test]
fn a_search_of_format_1_opens() {
    let found = opened(&["balance", "--number", "1", "--scenario"], "1/balance.toml");
    assert_eq!([&found["wanted"], &found["encounters"][0]["side"]], [&json!(3), &json!("wight")]);
}

#[test]
fn a_map_of_format_1_opens() {
    let ground = &opened(&["fight", "ogre", "troll", "--ground"], "1/ford.map.toml")["ground"];
    assert_eq!(ground["name"], "the ford");
    assert_eq!([&ground["width"], &ground["depth"], &ground["ceiling"]], [14 * 5, 6 * 5, 40]);
    assert_eq!([&ground["heights"][5][0], &ground["walls"]], [&json!(10), &json!([[15, 0, 15, 5]])]);
    assert_eq!(ground["notes"], json!(["The current is left out."]));
}

#[test]
fn a_scenario_on_a_map_opens() {
    let odds = opened(&["simulate", "--scenario"], "1/scenario-on-a-map.toml");
    assert_eq!([&odds["ground"], &odds["runs"]], [&json!("the ford"), &json!(20)]);
}
