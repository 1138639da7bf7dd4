//! What is not a sheet, and sheets that cannot be used.

use serde_json::{Value, json};

use crate::foundry::{effect, feature, having, longsword};
use crate::{beyond, foundry, outcome, with};

fn refusal(text: impl ToString) -> String {
    outcome(&text.to_string()).unwrap_err()
}

fn both() -> [Value; 2] {
    let blessed = with(longsword(), "/effects/-", effect(&[("system.attributes.ac.bonus", 2, "1")]));
    [having(foundry::fighter(), [blessed]), beyond::carrying(beyond::fighter(), [beyond::rapier()])]
}

#[test]
fn a_sheet_that_is_cut_short_says_so_with_its_line() {
    for (start, program) in
        [("\"type\": \"character\"", "Foundry VTT"), ("\"baseHitPoints\": 9", "D&D Beyond")]
    {
        let whole = format!("{{\"name\": \"A\", {start},\n\"more\": [1, {{\"text\": \"words\"}}]}}");
        for end in whole.len() - 28..whole.len() {
            let problem = highlander_sheets::read(&whole[..end]).unwrap().unwrap_err();
            assert!(problem.message.starts_with(&format!("this {program} sheet is cut short")), "{problem}");
            assert_eq!(problem.line, Some(2));
        }
    }
}

#[test]
fn other_files_are_left_to_the_importer() {
    let monster =
        with(with(foundry::fighter(), "/type", "npc".into()), "/system/attributes/hp/max", 30.into());
    let monster = with(monster, "/system/details", json!({ "cr": 2, "type": { "value": "humanoid" } }));
    let aside = r#"{"name": "Map", "notes": [{"type": "character"}]}"#;
    for text in [&monster.to_string(), aside, "{}", "", "Goblin\nSmall humanoid"] {
        assert!(highlander_sheets::read(text).is_none(), "{text}");
    }
    assert_eq!(outcome(&monster.to_string()).unwrap().block().level, None);
    assert!(refusal(aside).contains("Nor is it a character sheet"));
}

#[test]
fn each_unusable_sheet_gets_its_cause() {
    let [actor, character] = both();
    let many =
        |count| having(actor.clone(), (0..count).map(|index| feature(&format!("Knack {index}"), "class")));
    let cases = [
        (with(actor.clone(), "/items", json!([])), "it has no class"),
        (with(actor.clone(), "/items/0/system/levels", 21.into()), "level as `Fighter` is 21"),
        (with(actor.clone(), "/system/abilities/wis", Value::Null), "no `wis` score"),
        (with(actor.clone(), "/system/abilities/str/value", 99.into()), "`str` score is 99"),
        (with(actor.clone(), "/_stats/systemId", "pf2e".into()), "game system `pf2e`"),
        (with(actor.clone(), "/system/details/biography", " ".repeat(16 << 20).into()), "larger than 16 MiB"),
        (many(201), "201 features, and the limit is 200"),
        (many(2000), "2002 items, and the limit is 2000"),
        (json!([actor, character]), "it holds 2 sheets"),
        (with(character.clone(), "/stats", Value::Null), "it has no `stats`"),
        (with(character.clone(), "/baseHitPoints", Value::Null), "it has no `baseHitPoints`"),
        (json!({ "success": false, "data": { "serverMessage": "No." } }), "make the character public"),
    ];
    for (sheet, cause) in cases {
        let refusal = refusal(sheet);
        assert!(refusal.contains(cause), "{refusal}");
    }
}

fn pointers(value: &Value, here: &str, all: &mut Vec<String>) {
    let keyed = value.as_object().into_iter().flatten().map(|(key, inner)| (key.clone(), inner));
    let listed =
        value.as_array().into_iter().flatten().enumerate().map(|(at, inner)| (at.to_string(), inner));
    for (key, inner) in keyed.chain(listed) {
        all.push(format!("{here}/{key}"));
        pointers(inner, &format!("{here}/{key}"), all);
    }
}

#[test]
fn any_field_can_hold_anything_without_a_panic() {
    let (mut read, mut refused) = (0, 0);
    for sheet in both() {
        let mut all = Vec::new();
        pointers(&sheet, "", &mut all);
        for pointer in all {
            for junk in [Value::Null, json!(-1e30), json!(1e30), json!("é: (@"), json!([[]])] {
                let mut sheet = sheet.clone();
                *sheet.pointer_mut(&pointer).unwrap() = junk;
                *(if outcome(&sheet.to_string()).is_ok() { &mut read } else { &mut refused }) += 1;
            }
        }
    }
    assert!(read > refused && refused > 0, "{read} read, {refused} refused");
}
