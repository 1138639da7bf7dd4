//! Spells that heal and cure.

use super::*;

/// Editions, spell, the average that it restores, and to how many.
#[rustfmt::skip]
const HEALS: &[(&[Edition], &str, i32, usize)] = &[
    (OLD, "Cure Wounds at level 2", 9 + 3, 1),
    (NEW, "Cure Wounds at level 2", 18 + 3, 1),
    (BOTH, "Goodberry", 1, 1),
    (BOTH, "Heal at level 7", 80, 1),
    (OLD, "Healing Word at level 2", 5 + 3, 1),
    (NEW, "Healing Word at level 2", 10 + 3, 1),
    (OLD, "Mass Cure Wounds at level 6", 18 + 3, 6),
    (NEW, "Mass Cure Wounds at level 6", 27 + 3, 6),
    (BOTH, "Mass Heal", 700 / 4, 4),
    (OLD, "Mass Healing Word at level 4", 5 + 3, 6),
    (NEW, "Mass Healing Word at level 4", 7 + 3, 6),
];

fn healed(log: &Log) -> Vec<i32> {
    each!(log, Event::Healed { amount, .. } => amount)
}

#[test]
fn a_healing_spell_restores_its_dice_to_those_who_need_it() {
    for &(editions, spell, amount, count) in HEALS {
        for &edition in editions {
            let friends = vec![sheet("hit_points = 500").at(1); 7];
            let log = cast(edition, spell, friends, vec![dummy()]).one_turn();
            assert_eq!(healed(&log), vec![amount; count], "{spell}, {edition}");
        }
    }
}

#[test]
fn healing_once_did_nothing_for_the_undead() {
    let left = |edition| {
        cast(edition, "Cure Wounds", vec![kind("undead").at(1)], vec![dummy()]).one_turn().hit_points(1)
    };
    assert_eq!([left(E2014), left(E2024)], [1, 13]);
}

#[test]
fn a_beacon_of_hope_makes_healing_dice_their_highest() {
    let healer = sheet("[[action]]\nname = 'Mend'\ntarget = 'self'\ndo = ['heal 2d8']").at(1);
    assert_eq!(healed(&cast(E2014, "Beacon of Hope", vec![healer], vec![dummy()]).turns(2)), [16]);
}

#[test]
fn some_spells_give_temporary_hit_points() {
    let cases = [
        (BOTH, "Aid at level 3", vec![10; 3]),
        (OLD, "False Life at level 2", vec![2 + 4 + 5]),
        (NEW, "False Life at level 2", vec![5 + 4 + 5]),
        (OLD, "Heroes' Feast", vec![11; 3]),
        (NEW, "Heroes' Feast", vec![11; 4]),
    ];
    for (editions, spell, amounts) in cases {
        for &edition in editions {
            let log = cast(edition, spell, vec![dummy(); 3], vec![dummy()]).one_turn();
            assert_eq!(each!(log, Event::Fortified { temporary, .. } => temporary), amounts, "{spell}");
        }
    }
}

#[test]
fn heroism_gives_them_on_each_turn() {
    let log = at(E2014, "Heroism", action("do = ['10 fire']")).d20s([10, 10]).turns(5);
    assert_eq!(each!(log, Event::Fortified { temporary, .. } => temporary), [3, 3]);
}

/// The foe goes first and afflicts the caster's friend, who is next; then the caster acts.
fn is_cured(edition: Edition, spell: &str, affliction: &str) -> bool {
    let foe = once(affliction).edit(|it| it.actions[0].spell = Some(3));
    let bout = || {
        sides([vec![foe.clone()], vec![dummy(), caster(spell)]])
            .edition(edition)
            .averages()
            .side(1, |side| side.policy = Policy::Random)
    };
    assert_eq!(bout().turns(2).effects(1).len(), 1);
    bout().turns(3).effects(1).is_empty()
}

#[test]
fn a_cure_ends_what_it_names_and_nothing_else() {
    let curse = "{ effect = ['disadvantage on attacks'], name = 'Curse' }";
    let cases = [
        ("Lesser Restoration", "'paralyzed'", "'stunned'"),
        ("Greater Restoration", "'exhaustion'", "'blinded'"),
        ("Greater Restoration", curse, "'poisoned'"),
        ("Heal", "'blinded'", "'frightened'"),
        ("Remove Curse", curse, "'poisoned'"),
    ];
    for (spell, cured, other) in cases {
        for &edition in BOTH {
            assert!(is_cured(edition, spell, cured) && !is_cured(edition, spell, other), "{spell}");
        }
    }
    assert!(is_cured(E2014, "Dispel Magic", "'stunned'"));
}

#[test]
fn dispel_magic_needs_a_check_against_a_higher_spell() {
    let is_unseen = |face| {
        let bout = duel(caster("Greater Invisibility"), caster("Dispel Magic"));
        bout.d20s([face]).turns(2).is(0, Invisible)
    };
    assert_eq!([is_unseen(10), is_unseen(11)], [true, false]);
}

#[test]
fn the_dying_are_spared_and_the_dead_revived() {
    let bout = sides([vec![once("'100 fire'")], vec![dummy().character(), caster("Spare the Dying")]]);
    assert_eq!(bout.d20s([9]).turns(3).fate(1), Fate::Stable);
    let log = sides([vec![once("'die'")], vec![dummy(), caster("Revivify")]]).turns(2);
    assert_eq!((log.fate(1), log.hit_points(1)), (Fate::Up, 1));
}

#[test]
fn teleporting_slips_a_grapple() {
    for spell in ["Misty Step", "Dimension Door", "Teleport"] {
        let log = duel(once("'grapple 30'"), caster(spell)).turns(2);
        assert_eq!((log.used(1), log.is(1, Grappled)), (vec![spell], false));
    }
}
