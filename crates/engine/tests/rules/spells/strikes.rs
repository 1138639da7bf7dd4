//! Spells that go with a weapon, or add to its blows.

use super::*;

/// The caster has a sword of +0 for 10 slashing, and goes by its tactics unless the spell is its only choice.
fn armed(edition: Edition, spell: &str, foe: Sheet) -> Bout {
    let sword = "[[action]]\nname = 'Sword'\nattack = 'melee weapon +0'\nhit = ['10 slashing']";
    duel(caster(spell).with(sword), foe).edition(edition).averages()
}

fn of_level(level: u8, spell: &str) -> Sheet {
    caster(spell).edit(|it| it.spellcasting[0].level = Some(level))
}

#[test]
fn a_smite_or_a_curse_adds_dice_to_a_hit_and_a_critical_hit_doubles_them() {
    let cases = [
        (E2014, "Branding Smite at level 3", "3d6 radiant"),
        (E2024, "Divine Smite at level 3", "4d8 radiant"),
        (E2024, "Hex", "1d6 necrotic"),
        (E2024, "Searing Smite at level 2", "2d6 fire"),
        (E2024, "Shining Smite at level 3", "3d6 radiant"),
    ];
    for (edition, spell, extra) in cases {
        let log = armed(edition, spell, ox()).d20s([10]).one_turn();
        assert_eq!(damage_rolls(&log)[1..], [extra], "{spell}");
        let log = armed(edition, spell, ox()).d20s([20]).one_turn();
        assert_eq!(each!(log, Event::DamageRoll { critical, .. } => critical)[1..], [true]);
        assert_eq!(armed(edition, spell, ox()).d20s([9]).one_turn().damage_dealt(), 0);
    }
}

#[test]
fn divine_smite_has_one_more_die_for_a_fiend() {
    for (face, extra) in [(10, "1d8 radiant"), (20, "2d8 radiant")] {
        let log = armed(E2024, "Divine Smite", kind("fiend")).d20s([face]).one_turn();
        assert_eq!(damage_rolls(&log), ["10 slashing", "2d8 radiant", extra]);
    }
}

#[test]
fn a_hex_adds_to_every_hit_and_a_branding_smite_to_the_first() {
    assert_eq!(armed(E2024, "Hex", ox()).d20s([10, 10]).turns(3).wounds(1), [13, 13]);
    assert_eq!(armed(E2014, "Branding Smite", ox()).d20s([10, 10]).turns(3).wounds(1), [17, 10]);
}

#[test]
fn searing_smite_burns_before_each_save() {
    let log = armed(E2024, "Searing Smite", ox()).d20s([10, FAIL, 2, SAVE, 2]).turns(6);
    assert_eq!((log.wounds(1), saves_asked(&log)), (vec![13, 3, 3], vec!["con 15".to_owned(); 2]));
}

#[test]
fn shining_smite_gives_advantage_on_later_attacks() {
    let log = armed(E2024, "Shining Smite", ox()).d20s([10, 2, 2]).turns(3);
    assert_eq!(log.edges(), [Edge::None, Edge::Advantage]);
}

#[test]
fn ensnaring_strike_restrains_and_pricks_and_a_large_creature_saves_with_advantage() {
    let log = armed(E2024, "Ensnaring Strike at level 2", ox()).d20s([10, FAIL]).one_turn();
    assert!(log.is(1, Restrained) && saves_asked(&log) == ["str 15"]);
    let log = armed(E2024, "Ensnaring Strike at level 2", ox()).d20s([10, FAIL, SAVE]).turns(2);
    assert!(log.wounds(1) == [10, 7] && !log.is(1, Restrained), "{log}");
    let log = armed(E2024, "Ensnaring Strike", sheet("size = 'large'")).d20s([10, FAIL, SAVE]).one_turn();
    assert!(!log.is(1, Restrained));
}

#[test]
fn minor_elementals_add_to_a_hit_nearby() {
    let log = armed(E2024, "Conjure Minor Elementals at level 5", ox()).d20s([10]).turns(3);
    assert_eq!(damage_rolls(&log), ["10 slashing", "3d8 lightning"]);
}

#[test]
fn magic_weapon_grows_with_the_slot_and_cuts_through_resistance() {
    let tough = || sheet("hit_points = 1000\nresistances = ['nonmagical slashing']");
    for (edition, bonuses) in [(E2014, [1, 1, 2, 2, 3, 3, 3, 3]), (E2024, [1, 2, 2, 2, 3, 3, 3, 3])] {
        for (slot, bonus) in (2..).zip(bonuses) {
            let log = armed(edition, &format!("Magic Weapon at level {slot}"), tough()).d20s([10]).one_turn();
            assert_eq!((log.attacks()[0].bonus, log.damage_dealt()), (bonus, 10 + bonus), "{edition} {slot}");
        }
    }
}

#[test]
fn alter_self_grows_claws() {
    for (edition, bonus, damage) in [(E2014, 3, "1d6+1 slashing"), (E2024, 7, "1d6+3 slashing")] {
        let log = at(edition, "Alter Self", ox()).d20s([10]).turns(3);
        assert_eq!((log.attacks()[0].bonus, damage_rolls(&log)), (bonus, vec![damage.to_owned()]));
    }
}

#[test]
fn the_2024_shillelagh_and_true_strike_grow_with_the_caster() {
    for (level, staff, radiance) in [(4, "1d8", 0), (5, "1d10", 3), (11, "1d12", 7), (17, "2d6", 10)] {
        let strike = |spell| duel(of_level(level, spell), ox()).edition(E2024).d20s([10]).one_turn();
        assert_eq!(damage_rolls(&strike("Shillelagh")), [format!("{staff}+3 force")]);
        for spell in ["True Strike", "True Strike with a Melee Weapon"] {
            assert_eq!((strike(spell).attacks()[0].bonus, strike(spell).damage_dealt()), (7, 7 + radiance));
        }
    }
}

#[test]
fn the_2014_true_strike_helps_one_attack_on_the_next_turn() {
    let bout = armed(E2014, "True Strike", ox()).side(0, |side| side.policy = Policy::Random);
    assert_eq!(bout.picks([1]).d20s([2, 2, 2]).turns(5).edges(), [Edge::Advantage, Edge::None]);
}

#[test]
fn a_sorcerous_burst_of_two_dice_adds_a_third_one_time_in_four() {
    for (face, dice) in [(6, vec!["2d8 fire"]), (7, vec!["2d8 fire", "1d8 fire"])] {
        let log = at(E2024, "Sorcerous Burst", ox()).rolls([d20(10), d8(face)]).one_turn();
        assert_eq!(damage_rolls(&log), dice);
    }
}

#[test]
fn a_caster_picks_a_type_that_hurts() {
    let foe = sheet("immunities = ['fire', 'lightning']");
    let log = duel(caster("Chromatic Orb"), foe).edition(E2024).d20s([10]).rolls([(100, 1)]).one_turn();
    assert_eq!(damage_rolls(&log), ["3d8 thunder"]);
}

/// Three d8s show a pair with a chance of 1 - 8·7·6/512, which is 34%.
#[test]
fn a_chromatic_orb_leaps_one_time_in_three() {
    let bout = |spell, face| cast(E2024, spell, vec![], vec![ox(); 2]).d20s([10]).rolls([(100, face)]);
    assert_eq!(bout("Chromatic Orb", 66).one_turn().targets(), [1]);
    assert_eq!(bout("Chromatic Orb", 67).d20s([10]).one_turn().used(0), ["Chromatic Orb", "Leaping Orb"]);
    assert_eq!(bout("Chromatic Orb", 67).d20s([10]).one_turn().targets(), [1, 2]);
    assert_eq!(damage_rolls(&bout("Chromatic Orb at level 2", 1).one_turn()), ["4d8 fire"]);
}

#[test]
fn starry_wisp_shows_an_invisible_creature() {
    let unseen = ox().with("[[trait]]\nname = 'Fade'\nwhen = 'fight start'\ndo = ['invisible']");
    let after = |face| at(E2024, "Starry Wisp", unseen.clone()).d20s([face, face]).one_turn();
    assert!(after(2).is(1, Invisible) && !after(10).is(1, Invisible));
}
