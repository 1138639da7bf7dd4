//! Spells that go on working, round after round.

use super::*;

/// Editions, spell, damage, and how many attacks it makes in its first two rounds.
#[rustfmt::skip]
const WEAPONS: &[(&[Edition], &str, &str, usize)] = &[
    (OLD, "Arcane Hand at level 6", "6d8 force", 2),
    (NEW, "Arcane Hand at level 6", "7d8 force", 2),
    (OLD, "Arcane Sword", "3d10 force", 3),
    (NEW, "Arcane Sword", "4d12+3 force", 2),
    (NEW, "Conjure Fey at level 7", "4d12+3 psychic", 2),
    (OLD, "Flame Blade", "3d6 fire", 2),
];

#[test]
fn a_conjured_weapon_strikes_on_each_turn() {
    for &(editions, spell, damage, count) in WEAPONS {
        for &edition in editions {
            let log = at(edition, spell, ox()).d20s(vec![10; count]).turns(3);
            assert_eq!(damage_rolls(&log), vec![damage; count], "{spell}");
            assert_eq!((log.attacks()[1].bonus, log.is(1, Frightened)), (7, spell.contains("Fey")));
        }
    }
}

/// Edition, spell, the saves of its first three turns, and the damage when all of them fail.
#[rustfmt::skip]
const REPEATED: &[(Edition, &str, &[&str], &[&str])] = &[
    (E2024, "Conjure Animals", &["dex 15"; 2], &["3d10 slashing"; 2]),
    (E2024, "Conjure Celestial", &["dex 15"; 2], &["6d12 radiant"; 2]),
    (E2024, "Conjure Woodland Beings", &["wis 15"; 2], &["5d8 force"; 2]),
    (E2024, "Dragon's Breath", &["dex 15"; 2], &["3d6 fire"; 2]),
    (E2014, "Weird", &["wis 15"; 2], &["4d10 psychic"]),
    (E2024, "Weird", &["wis 15"; 2], &["10d10 psychic", "5d10 psychic"]),
];

#[test]
fn a_lasting_spell_forces_its_save_again() {
    for &(edition, spell, saves, damage) in REPEATED {
        let log = at(edition, spell, ox()).d20s(vec![FAIL; saves.len()]).turns(3);
        assert_eq!(saves_asked(&log), saves, "{spell}");
        assert_eq!(damage_rolls(&log), damage, "{spell}");
    }
}

#[test]
fn a_hound_bites_at_the_start_of_the_caster_s_turn() {
    let bout = |edition| {
        let master = caster("Faithful Hound").with("[[action]]\nname = 'Jab'\ndo = ['1 fire']");
        duel(master, ox()).edition(edition)
    };
    let log = bout(E2014).d20s([2, 10]).turns(3);
    assert!(log.edges() == [Edge::Advantage] && damage_rolls(&log) == ["4d8 piercing", "1 fire"]);
    let log = bout(E2024).d20s([FAIL]).turns(3);
    assert!(saves_asked(&log) == ["dex 15"] && damage_rolls(&log) == ["4d8 force", "1 fire"]);
}

#[test]
fn the_celestial_s_light_heals_a_friend() {
    let log = cast(E2024, "Conjure Celestial", vec![dummy().at(10)], vec![ox()]).d20s([FAIL; 2]).turns(4);
    assert_eq!(log.hit_points(1), 10 + 26 + 3);
}

#[test]
fn a_storm_of_vengeance_changes_each_round() {
    for (edition, acid) in [(E2014, "1d6 acid"), (E2024, "4d6 acid")] {
        let log = at(edition, "Storm of Vengeance", ox()).d20s([FAIL, FAIL]).turns(11);
        let rounds = ["2d6 thunder", acid, "10d6 lightning", "2d6 bludgeoning", "1d6 cold", "1d6 cold"];
        assert_eq!(damage_rolls(&log), rounds);
        assert!(saves_asked(&log) == ["con 15", "dex 15"] && log.is(1, Deafened));
    }
}

#[test]
fn an_earthquake_shakes_as_it_is_cast_and_at_the_end_of_each_turn() {
    for &edition in BOTH {
        let bout = || at(edition, "Earthquake", ox());
        let log = bout().d20s([SAVE, SAVE, FAIL]).turns(3);
        assert!(saves_asked(&log) == ["dex 15"; 3] && log.is(1, Prone));
        assert!(bout().in_the_open([[0, 0], [40, 0]]).d20s([SAVE, FAIL]).one_turn().is(1, Prone));
    }
}

#[test]
fn each_prismatic_ray_does_its_own_harm() {
    for (edition, dice) in [(E2014, "10d6"), (E2024, "12d6")] {
        let spray =
            |rolls: &[Die]| at(edition, "Prismatic Spray", action("do = ['1 fire']")).rolls(rolls.to_vec());
        for (face, kind) in (1..).zip(["fire", "acid", "lightning", "poison", "cold"]) {
            let log = spray(&[(7, face), d20(FAIL), d8(8), (5, face), d20(SAVE)]).one_turn();
            assert_eq!(damage_rolls(&log), vec![format!("{dice} {kind}"); 2]);
            assert_eq!(log.wounds(1)[1], log.wounds(1)[0] / 2);
        }
        let (indigo, violet) = ([(7, 6), d20(FAIL), d8(7)], [(7, 7), d20(FAIL), d8(7)]);
        assert!(spray(&indigo).one_turn().is(1, Restrained) && spray(&violet).one_turn().is(1, Blinded));
        assert_eq!(spray(&indigo).d20s([FAIL; 3]).turns(6).fate(1), Fate::Out);
        assert!(!spray(&indigo).d20s([SAVE; 3]).turns(6).is(1, Restrained));
        assert_eq!(spray(&violet).d20s([FAIL]).turns(3).fate(1), Fate::Out);
        assert!(!spray(&violet).d20s([SAVE]).turns(3).is(1, Blinded));
    }
}

#[test]
fn flesh_to_stone_ends_with_three_saves_of_a_kind() {
    for &edition in BOTH {
        let after =
            |last| at(edition, "Flesh to Stone", ox()).d20s([FAIL, FAIL, SAVE, SAVE, FAIL]).d20s(last);
        assert!(after(None).turns(8).is(1, Restrained));
        assert_eq!(after(Some(FAIL)).turns(10).fate(1), Fate::Out);
        let freed = after(Some(SAVE)).turns(10);
        assert!(freed.fate(1) == Fate::Up && freed.effects(1).is_empty());
    }
}

#[test]
fn eyebite_takes_a_new_victim_each_turn_but_never_one_that_saved() {
    for &edition in BOTH {
        let log = cast(edition, "Eyebite", vec![], vec![dummy(); 2]).d20s([SAVE, FAIL]).turns(4);
        assert_eq!(each!(log, Event::Save { strike, .. } => strike.target.index()), [1, 2]);
        let is_struck = |who| log.is_under(who, "Sickened") || log.is(who, Unconscious);
        assert!(!is_struck(1) && is_struck(2));
    }
}

#[test]
fn a_dancer_does_nothing_and_is_easy_to_hit() {
    for (edition, first) in [(E2014, None), (E2024, Some(FAIL))] {
        let bout = cast(edition, "Irresistible Dance", vec![brute()], vec![brute()]);
        let log = bout.d20s(first).d20s([2, 2, SAVE]).turns(3);
        assert!(log.edges() == [Edge::Advantage] && !log.is_under(2, "Irresistible Dance"));
    }
}

#[test]
fn compulsion_and_whispers_send_a_creature_away() {
    let last_step =
        |log: Log| each!(log, Event::Steps { id, to, .. } if id.index() == 1 => to.corner.x).pop();
    for &edition in BOTH {
        let log =
            at(edition, "Compulsion", dummy()).in_the_open([[0, 0], [3, 0]]).d20s([FAIL, SAVE]).turns(2);
        assert!(!log.is_under(1, "Compulsion"));
        // With nothing else to do, it dashes.
        assert_eq!(last_step(log), Some(3 + 12));
    }
    let log = at(E2024, "Dissonant Whispers", dummy()).in_the_open([[0, 0], [3, 0]]).d20s([FAIL]).one_turn();
    assert_eq!(last_step(log), Some(9));
    assert!(at(E2024, "Compulsion", dummy()).d20s([FAIL]).one_turn().is(1, Charmed));
}

#[test]
fn overgrown_ground_is_difficult() {
    for &edition in BOTH {
        let log = at(edition, "Plant Growth", brute()).in_the_open([[0, 0], [25, 0]]).turns(2);
        let costs = each!(log, Event::Steps { id, cost, .. } if id.index() == 1 => cost);
        assert!(!costs.is_empty() && costs.iter().all(|cost| *cost == 2), "{log}");
    }
}
