//! Every spell of the library that has rules, against its text in the SRDs.

mod boons;
mod control;
mod damage;
mod forms;
mod healing;
mod lasting;
mod prisons;
mod strikes;
mod summons;
mod tactics;
mod wards;

use highlander_statblock::{Edition, Known, Support};

use crate::harness::*;

/// As a slice, so that one table can hold all three.
const BOTH: &[Edition] = &crate::harness::BOTH;
const OLD: &[Edition] = &[E2014];
const NEW: &[Edition] = &[E2024];

/// Against the caster's DC of 15, a [`dummy`] fails on the first and saves on the second.
const FAIL: u16 = 14;
const SAVE: u16 = 15;

/// A level 5 caster, with DC 15, +7 to hit and a modifier of +3, who can cast `spell` once.
fn caster(spell: &str) -> Sheet {
    sheet(&format!(
        "abilities = {{ int = 16 }}\n[[spellcasting]]\ndc = 15\nlevel = 5\ndaily = {{ 1 = [{spell:?}] }}"
    ))
}

/// The caster goes first, and takes whatever it legally can: these tests are of rules, not of tactics.
fn cast(edition: Edition, spell: &str, friends: Vec<Sheet>, foes: Vec<Sheet>) -> Bout {
    let own = [caster(spell)].into_iter().chain(friends).collect();
    sides([own, foes]).edition(edition).averages().side(0, |side| side.policy = Policy::Random)
}

fn at(edition: Edition, spell: &str, foe: Sheet) -> Bout {
    cast(edition, spell, vec![], vec![foe])
}

fn kind(creature_type: &str) -> Sheet {
    sheet(&format!("type = '{creature_type}'"))
}

/// It attacks at +0 for 10 slashing.
fn brute() -> Sheet {
    attacker("+0", "10 slashing")
}

/// It does this to an enemy once, without a roll.
fn once(step: &str) -> Sheet {
    action(&format!("uses = '1/day'\ndo = [{step}]"))
}

/// Each roll of damage, as `8d6 fire`.
fn damage_rolls(log: &Log) -> Vec<String> {
    each!(log, Event::DamageRoll { dice, damage_type, .. } => format!("{dice} {damage_type}"))
}

/// Each saving throw, as `dex 15`.
fn saves_asked(log: &Log) -> Vec<String> {
    each!(log, Event::Save { roll, .. } => format!("{} {}", roll.ability, roll.dc))
}

fn armor_classes(log: &Log) -> Vec<i32> {
    log.attacks().iter().map(|roll| roll.armor_class).collect()
}

#[test]
fn every_spell_with_rules_has_a_test() {
    let tests = [
        include_str!("boons.rs"),
        include_str!("control.rs"),
        include_str!("damage.rs"),
        include_str!("forms.rs"),
        include_str!("healing.rs"),
        include_str!("lasting.rs"),
        include_str!("prisons.rs"),
        include_str!("strikes.rs"),
        include_str!("summons.rs"),
        include_str!("wards.rs"),
        include_str!("../maps/spells.rs"),
    ]
    .concat();
    for &edition in BOTH {
        let library = highlander_bestiary::library(edition).unwrap();
        let mut block = highlander_statblock::StatBlock::named("Savant");
        block.spellcasting.push(Default::default());
        let spells = library.names().into_iter().filter(|name| library.spell_level(name).is_some());
        block.spellcasting[0].at_will = spells.map(|name| name.parse::<Known>().unwrap()).collect();
        let checked = highlander_statblock::Checked::new(block, library).unwrap();
        let spells = [&checked, checked.on_a_map()].into_iter().flat_map(|it| it.coverage());
        let is_named =
            |name| ["\"", " at level", " into"].iter().any(|end| tests.contains(&format!("\"{name}{end}")));
        let untested: Vec<_> =
            spells.filter(|spell| spell.support == Support::Modelled && !is_named(&spell.name)).collect();
        assert!(untested.is_empty(), "{untested:?}");
    }
}
