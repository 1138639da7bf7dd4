//! Each format gives the monster that it describes.

use highlander_statblock::{Ability, Edition, StatBlock};

use crate::{
    PASTED, PASTED_2024, SAMPLES, importer, lurker, only, outcomes, sample, unmodelled, without_warnings,
};

#[test]
fn every_format_gives_the_same_monster() {
    for (name, text) in SAMPLES {
        let monster = only(text);
        assert_eq!(without_warnings(monster.checked.block()).to_toml(), lurker().to_toml(), "{name}");
        // A homebrew page has its lore after the frame.
        let is_of_lore =
            |warning: &String| name.starts_with("homebrewery") && warning.contains("description");
        assert!(monster.warnings.iter().all(is_of_lore), "{name}: {:?}", monster.warnings);
    }
}

#[test]
fn our_own_json_and_bare_yaml_are_read_too() {
    assert_eq!(*only(&serde_json::to_string(&lurker()).unwrap()).checked.block(), lurker());
    let yaml = sample("obsidian.md").split("```").nth(1).unwrap().trim_start_matches("statblock\n");
    let listed = format!("- {}", yaml.replace('\n', "\n  "));
    for text in [yaml, &listed, &format!("---\nstatblock: inline\n{yaml}---\nNotes: [on it")] {
        assert_eq!(*only(text).checked.block(), lurker(), "{text}");
    }
}

#[test]
fn the_2024_layout_has_its_own_initiative_saves_and_spells() {
    let expected = r#"
        name = "Fen Warden"
        edition = 2024
        size = "medium"
        type = "fey"
        tags = ["druid", "armored", "metal armor"]
        alignment = "neutral"
        challenge_rating = 9
        armor_class = 17
        hit_points = "12d8+36"
        initiative = 6
        speed = { walk = 30, fly = 40, hover = true }
        abilities = { str = 20, dex = 15, con = 16, int = 8, wis = 18, cha = 11 }
        saves = { str = 9, wis = 8 }
        senses = { truesight = 30 }
        immunities = ["poison"]
        condition_immunities = ["charmed", "poisoned"]
        legendary_uses = 2
        legendary_uses_in_lair = 3
        spellcasting = [{ ability = "wis", dc = 16, at_will = ["Guiding Bolt", "Light"], daily = { 1 = ["Fireball at level 4", "Hold Person"] } }]
        action = [
          { name = "Multiattack", multiattack = ["Maul, Maul or Guiding Bolt"] },
          { name = "Maul", tags = ["metal"], attack = "melee weapon +9", hit = ["2d6+5 bludgeoning", "1d8 acid"] },
          { name = "Mire", uses = "recharge 6", tags = ["selective"], target = "20 ft cube", save = "str 16", fail = ["4d6 cold", "prone"], success = ["half damage"] },
        ]
        legendary_action = [{ name = "Swing", do = ["use Maul"] }]
    "#;
    let warden = only(PASTED_2024);
    assert_eq!(warden.checked.block().to_toml(), StatBlock::from_toml(expected).unwrap().to_toml());
    assert_eq!(warden.checked.block().challenge_rating.experience(), 5_000);
    assert_eq!(warden.checked.block().save(Ability::Strength), 9);
}

#[test]
fn a_compendiums_initiative_is_the_whole_bonus() {
    let text = sample("compendium.xml").replace("<dex>12</dex>", "<dex>15</dex><init>6</init>");
    assert_eq!(only(&text).checked.block().initiative_bonus(), 6);
}

#[test]
fn the_tags_of_2024_stat_blocks_are_read() {
    let save = "{@actSave dex} {@dc 12}, each creature in a 15-foot {@variantrule Cone [Area of Effect]|XPHB|Cone}. \
        {@actSaveFail} 7 ({@damage 2d6}) Fire damage. {@actSaveSuccess} Half damage.";
    let text = sample("5etools.json").replace("The lurker teleports to an open space within 30 feet.", save);
    let block = only(&text).checked.block().clone();
    assert_eq!(block.edition, Some(Edition::E2024));
    assert_eq!(block.bonus_actions[0].save, "dex 12".parse().ok());
    assert_eq!(block.bonus_actions[0].target, "15 ft cone".parse().ok());
}

#[test]
fn a_bad_monster_is_reported_with_its_line_and_sinks_no_other() {
    let line_after = |text: &str| text.lines().count() + 1;
    let broken = PASTED.replace("Hit Points 85 (10d10 + 30)\n", "");
    let found = outcomes(&format!("{PASTED}{broken}\n{PASTED_2024}"));
    assert_eq!(
        found,
        [
            "Bog Lurker",
            &format!("line {}: in `Bog Lurker`: it has no hit points", line_after(PASTED)),
            "Fen Warden"
        ]
    );

    let json = sample("5e-bits.json").replacen('[', "[\n{\"name\": \"Blank\", \"hit_points\": 3},", 1);
    assert_eq!(outcomes(&json), ["line 2: in `Blank`: it has no size", "Bog Lurker"]);

    let xml = sample("compendium.xml").replacen(
        "  <monster>",
        "<monster>\n<name>Salt & Pepper</name></monster><monster>",
        1,
    );
    let found = outcomes(&xml);
    assert!(found[0].starts_with("line 5: this is not XML") && found[1] == "Bog Lurker", "{found:?}");

    let found = outcomes(&format!("```statblock\nname: Odd\nac: a: b\n```\n{}", sample("obsidian.md")));
    assert!(found[0].starts_with("line 3: this is not YAML") && found[1] == "Bog Lurker", "{found:?}");
}

#[test]
fn a_monster_that_leans_on_another_file_says_so() {
    let creature = &serde_json::from_str::<serde_json::Value>(sample("open5e-v2-fixture.json")).unwrap()[0];
    assert!(outcomes(&format!("[{creature}]"))[0].contains("CreatureAction.json"));
    let joined =
        importer().read_with(&format!("[{creature}]"), &[sample("open5e-v2-fixture.json").to_owned()]);
    assert_eq!(*joined[0].as_ref().unwrap().checked.block(), lurker());
    assert!(
        outcomes(r#"{"monster": [{"name": "Twin", "_copy": {"name": "Troll"}}]}"#)[0].contains("`Troll`")
    );
    assert!(outcomes("```statblock\nmonster: Troll\nhp: 3\n```")[0].contains("`Troll`"));
}

/// The lurker in 5etools' style, and after it a copy of it with these `changes`.
fn with_copy(changes: serde_json::Value) -> String {
    let mut file: serde_json::Value = serde_json::from_str(sample("5etools.json")).unwrap();
    let base = file["monster"][0].clone();
    let copy = serde_json::json!({"name": base["name"], "source": base["source"], "_mod": changes});
    file["monster"]
        .as_array_mut()
        .unwrap()
        .push(serde_json::json!({"name": "Twin", "str": 20, "_copy": copy}));
    file.to_string()
}

#[test]
fn a_copy_is_its_original_with_the_changes_made() {
    let text = with_copy(serde_json::json!({
        "*": {"mode": "replaceTxt", "replace": "PIERCING", "with": "acid", "flags": "i"},
        "action": [{"mode": "removeArr", "names": "Multiattack"}, {"mode": "appendArr", "items": {"name": "Hum", "entries": ["It hums 3 tunes."]}}],
        "trait": "remove",
    }));
    let twin = importer().read(&text).remove(1).unwrap().checked.block().clone();
    let names = |block: &highlander_statblock::StatBlock| {
        block.actions.iter().map(|action| action.name.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(names(&twin), [&names(&lurker())[1..], &["Hum".to_owned()]].concat());
    assert_eq!((twin.name.as_str(), twin.armor_class, twin.traits.len()), ("Twin", lurker().armor_class, 0));
    assert_eq!(twin.abilities.score(highlander_statblock::Ability::Strength), 20);
    assert!(twin.to_toml().unwrap().contains("2d8+4 acid"));
}

#[test]
fn a_copy_that_cannot_be_made_is_refused_by_name() {
    for (changes, cause) in [
        (serde_json::json!({"_": {"mode": "scalarAddHit", "scalar": 1}}), "`scalarAddHit`"),
        (serde_json::json!({"action": {"mode": "removeArr", "names": "Sting"}}), "`removeArr`"),
        (
            serde_json::json!({"*": {"mode": "replaceTxt", "replace": "l.rker", "with": "x"}}),
            "regular expression",
        ),
        (
            serde_json::json!({"*": vec![serde_json::json!({"mode": "replaceTxt", "replace": "e", "with": "eeee"}); 40]}),
            "too much text",
        ),
    ] {
        let found = outcomes(&with_copy(changes));
        assert!(
            found[0] == "Bog Lurker" && found[1].contains("`Twin`") && found[1].contains(cause),
            "{found:?}"
        );
    }
    assert!(outcomes(r#"[{"name": "Echo", "_copy": {"name": "Echo"}}]"#)[0].contains("loop"));
}

#[test]
fn rules_with_no_section_of_ours_are_kept_as_unmodelled() {
    let lair = "On initiative count 20 the fen heaves.";
    let pasted = only(&format!("{PASTED}Lair Actions\n{lair}"));
    let xml = format!(
        "<legendary category=\"lair\"><name>Lair Actions</name><text>{lair}</text></legendary></monster>\n</c"
    );
    let compendium = only(&sample("compendium.xml").replace("</monster>\n</c", &xml));
    for monster in [pasted, compendium] {
        assert_eq!(unmodelled(&monster), ["Lair Actions"]);
        assert!(monster.checked.block().to_toml().unwrap().contains(lair));
    }
}

#[test]
fn text_with_no_stat_block_gives_nothing() {
    for text in
        ["", "A shopping list.", "[]", r#"{"spells": [1, 2]}"#, "<?xml version=\"1.0\"?><compendium/>"]
    {
        assert_eq!(outcomes(text), [""; 0], "{text}");
    }
}

#[test]
fn a_foundry_item_of_an_unknown_type_is_a_feature() {
    assert_eq!(
        *only(&sample("foundry.json").replace("\"feat\"", "\"module.power\"")).checked.block(),
        lurker()
    );
}

#[test]
fn a_foundry_field_can_hold_a_tag() {
    let actor = sample("foundry.yml")
        .replace("Medium or smaller target is", "[[lookup @target.affects.special]] target is")
        .replace(
            "_id: strike",
            "_id: strike\n        target: {affects: {special: '&Reference[Medium] or smaller'}}",
        );
    assert_eq!(*only(&actor).checked.block(), lurker());
}

#[test]
fn a_foundry_action_stays_one_when_its_check_to_escape_comes_first() {
    let grip = "- name: Grip\n  type: feat\n  system:\n    description: {value: 'One creature must succeed on a DC 9 \
        Strength saving throw or be grappled (escape DC 9).'}\n    activities:\n      \
        free: {type: check, sort: 0, activation: {type: special}}\n      \
        seize: {type: save, sort: 1, activation: {type: action}}\n- name: Tentacle";
    let monster = only(&sample("foundry.yml").replace("- name: Tentacle", grip));
    assert!(monster.checked.block().actions.iter().any(|action| action.name.as_str() == "Grip"));
}

#[test]
fn of_two_foundry_attacks_the_usual_one_is_named_first() {
    let nip = "- name: Nip\n  type: feat\n  system:\n    description: {value: '[[/attack extended activity=whole]]. \
        [[/damage extended]], or [[/damage activity=hurt]] damage if the lurker is bloodied.'}\n    activities:\n      \
        hurt: {_id: hurt, type: attack, activation: {type: action}, damage: {parts: [{number: 1, denomination: 4, types: [cold]}]}}\n      \
        whole: {_id: whole, type: attack, activation: {type: action}, damage: {parts: [{number: 2, denomination: 4, types: [cold]}]}}\n\
        - name: Tentacle";
    let monster = only(&sample("foundry.yml").replace("- name: Tentacle", nip));
    let nip = monster.checked.block().actions.iter().find(|action| action.name.as_str() == "Nip").unwrap();
    let hit = serde_json::json!([{ "if": ["self is bloodied"], "do": ["1d4 cold"], "else": ["2d4 cold"] }]);
    assert_eq!(serde_json::to_value(nip).unwrap()["hit"], hit);
}

#[test]
fn a_foundry_tag_that_cannot_be_worked_out_is_reported() {
    let monster = only(&sample("foundry.yml").replace("@skills.ath.passive", "@flags.grip"));
    assert_eq!(unmodelled(&monster), ["Tentacle"]);
    assert!(monster.warnings[0].contains("@flags.grip"), "{:?}", monster.warnings);
}
