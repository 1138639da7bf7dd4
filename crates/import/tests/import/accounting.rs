//! Whatever is done to a stat block, each part of it is read or is named.

use highlander_import::Monster;
use highlander_statblock::{Feature, StatBlock};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::sloppy::seeded;
use crate::{PASTED, PASTED_2024, importer, lurker, only, sample, unmodelled, without_warnings};

/// Damages the line at `at`, in the way that `kind` picks.
fn damage(lines: &mut Vec<String>, at: usize, kind: usize) {
    let line = lines[at].clone();
    match kind {
        0 => lines[at] = line.replacen(". ", " ", 1).replacen(".*", "*", 1),
        1 => lines[at] = line.replacen(". ", ": ", 1),
        2 => lines[at] = line.replacen('(', "", 1),
        3 => lines[at] = line.replacen(')', "", 1),
        4 => lines[at] = line.replace('(', "[").replace(')', "]"),
        5 => lines[at] = line.trim_end_matches('.').to_owned(),
        6 => lines[at] = line.replace(['*', '#'], ""),
        7 => lines[at] = format!("#### {line}"),
        8 => lines[at] = line.to_uppercase(),
        9 => lines.insert(at, String::new()),
        10 => lines.insert(at, "\n```\n```\n___".to_owned()),
        11 => lines.insert(at, "}}\n\\column\n{{monster,frame".to_owned()),
        12 => lines.insert(at, "Chapter Two".to_owned()),
        13 => {
            lines.remove(at);
            lines[at - 1] += &format!(" {line}");
        }
        // A line of the header, at the foot of the block.
        _ if ["Senses", "Damage", "Challenge", "CR", "Saving", "Speed"]
            .iter()
            .any(|label| line.starts_with(label)) =>
        {
            lines.remove(at);
            lines.push(line);
        }
        _ => {}
    }
}

/// The features whose rules differ in `damaged`, and `head` if anything else does.
fn losses(sound: &StatBlock, damaged: &StatBlock) -> Vec<String> {
    let head = |block: &StatBlock| {
        let mut head = without_warnings(block);
        highlander_statblock::Section::ALL.iter().for_each(|section| head.section_mut(*section).clear());
        // No fight depends on these.
        (head.name, head.alignment, head.tags) = Default::default();
        head
    };
    // A stray title can pass for the first half of a name, where it changes no rule and shows in every result.
    let rules =
        |feature: &Feature| toml::to_string(feature).unwrap().to_lowercase().replace("chapter two ", "");
    let is_kept = |section, feature: &Feature| {
        damaged.features().any(|(other, it)| other == section && rules(it) == rules(feature))
    };
    let lost = sound
        .features()
        .filter(|(section, feature)| !is_kept(*section, feature))
        .map(|(_, it)| it.name.to_string());
    lost.chain((head(sound) != head(damaged)).then(|| "head".to_owned())).collect()
}

fn owns_up(monster: &Monster, sound: &Monster) -> bool {
    unmodelled(monster) != unmodelled(sound) || monster.warnings != sound.warnings
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_layout_gives_the_same_monster_or_says_what_is_lost(
        text in select(vec![PASTED, PASTED_2024, sample("homebrewery-old.md"), sample("homebrewery-new.md")]),
        harms in prop::collection::vec((any::<Index>(), 0..16_usize), 1..3),
    ) {
        let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
        for (place, kind) in harms {
            let at = 1 + place.index(lines.len() - 1);
            damage(&mut lines, at, kind);
        }
        let (sound, text) = (only(text), lines.join("\n"));
        let read = importer().read(&text);
        prop_assert!(!read.is_empty(), "nothing was said of\n{}", text);
        for monster in read.iter().flatten() {
            let lost = losses(sound.checked.block(), monster.checked.block());
            prop_assert!(lost.is_empty() || owns_up(monster, &sound), "{:?} lost in silence from\n{}", lost, text);
        }
    }
}

#[test]
fn a_legendary_action_is_read_under_any_heading() {
    for heading in ["Snap (Costs 2 Actions)", "Snap [2 Actions].", "Snap Costs 2 Actions).", "Snap (2)."] {
        let text = format!(
            "{PASTED}Legendary Actions\nThe lurker can take 2 legendary actions.\n{heading} The lurker makes one bite attack."
        );
        let monster = only(&text);
        let block = monster.checked.block();
        let snap = &block.legendary_actions[0];
        assert_eq!(
            (snap.name.as_str(), snap.cost, block.legendary_uses),
            ("Snap", Some(2), Some(2)),
            "{heading}"
        );
        assert_eq!(unmodelled(&monster), [""; 0], "{heading}");
    }
}

#[test]
fn a_rule_in_the_opening_of_the_legendary_actions_is_named() {
    let text = format!(
        "{PASTED}Legendary Actions\nThe lurker can take 3 legendary actions. It can't use them while it is wet."
    );
    assert_eq!(unmodelled(&only(&text)), ["Legendary Actions"]);
}

#[test]
fn a_first_trait_is_not_taken_for_the_end_of_the_header() {
    let text =
        PASTED.replace("XP)", "XP) Proficiency Bonus +2").replace("Flesh. The lurker", "Flesh. Lurker");
    assert_eq!(*only(&text).checked.block(), lurker());
}

#[test]
fn a_challenge_rating_can_stand_at_the_foot() {
    let text = PASTED.replace("Challenge 4 (1,100 XP)\n", "") + "CR 4 Brute\n1,100 XP";
    assert_eq!(*only(&text).checked.block(), lurker());
}

#[test]
fn features_go_on_after_a_column_break() {
    let text = sample("homebrewery-old.md").replace("> ***Tentacle", "\n```\n```\n\n___\n> ***Tentacle");
    assert_ne!(text, sample("homebrewery-old.md"));
    assert_eq!(without_warnings(only(&text).checked.block()), lurker());
}

#[test]
fn a_rule_outside_the_stat_block_is_named() {
    let rule = "Whoever wakes it takes 7 (2d6) cold damage.";
    assert_eq!(unmodelled(&only(&format!("{PASTED}\n## Variant\n{rule}"))), ["Text after the stat block"]);
    assert_eq!(unmodelled(&only(&format!("{rule}\n\n{PASTED}"))), ["Text before the stat block"]);
}

#[test]
fn a_rule_in_a_field_that_is_not_known_is_named() {
    let json = sample("5e-bits.json").replacen(
        "\"size\"",
        r#""death_throes": [{"desc": "It deals 7 fire damage."}], "size""#,
        1,
    );
    assert_eq!(unmodelled(&only(&json)), ["Death Throes"]);
    let xml =
        sample("compendium.xml").replacen("<size>", "<aura>It deals 7 fire damage to all.</aura><size>", 1);
    assert_eq!(unmodelled(&only(&xml)), ["Aura"]);
}

#[test]
fn lair_and_mythic_actions_are_named_and_regional_effects_are_inert() {
    let rule = "Mud falls, for 70 (20d6) bludgeoning damage.";
    let with = |title: &str| only(&format!("{PASTED}{title}\n{rule}"));
    let [lair, mythic, regional] = ["Lair Actions", "Mythic Actions", "Regional Effects"].map(with);
    assert_eq!(
        [&lair, &mythic, &regional].map(unmodelled),
        [vec!["Lair Actions"], vec!["Mythic Actions"], vec![]]
    );
    assert_eq!([lair, mythic].map(|monster| monster.checked.grave_loss().is_some()), [false, true]);
}
