use super::*;

#[test]
fn pact_magic_casts_every_spell_at_the_level_of_its_few_slots() {
    for edition in BOTH {
        for (level, slots) in [(1, &[1][..]), (2, &[1; 2]), (5, &[3; 2]), (11, &[5; 3]), (17, &[5; 4])] {
            let warlock = caster(
                edition,
                &format!("warlock {level}"),
                "spells = ['Burning Hands']",
                &["Burning Hands"],
            );
            let log = duel(warlock, ox()).edition(edition).d20s(vec![1; slots.len()]).turns(12);
            assert_eq!(levels(&log, "Burning Hands"), slots);
        }
    }
}

#[test]
fn each_mystic_arcanum_is_cast_once() {
    for edition in BOTH {
        let warlock = caster(edition, "warlock 13", "", &["Circle of Death", "Finger of Death"]);
        let log = duel(warlock, ox()).edition(edition).d20s([1, 1]).turns(8);
        assert_eq!([levels(&log, "Circle of Death"), levels(&log, "Finger of Death")], [[6], [7]]);
    }
}

#[test]
fn a_kill_gives_the_level_and_charisma_in_temporary_hit_points() {
    for edition in BOTH {
        let warlock = caster(edition, "warlock 4", "", &["Eldritch Blast", "Dark One's Blessing"]);
        let log = sides([vec![warlock], vec![dummy().at(1), dummy()]]).edition(edition).d20s([10]).one_turn();
        assert_eq!(
            each!(log, Event::Fortified { id, temporary, .. } => (id.index(), temporary)),
            [(0, 4 + 3)]
        );
    }
}

#[test]
fn dark_one_s_own_luck_adds_a_d10_to_one_save_or_in_2024_to_several() {
    for (edition, uses) in [(E2014, 1), (E2024, 3)] {
        let foe = action("save = 'dex 15'\nfail = ['30 fire']");
        let bout = duel(foe, caster(edition, "warlock 6", "", &["Dark One's Own Luck"])).edition(edition);
        let log = bout.rolls([d20(10), d10(5)].repeat(uses)).rolls([d20(10)]).turns(2 * uses as u32 + 1);
        assert_eq!((log.saves().len(), log.wounds(1)), (uses + 1, vec![30]));
    }
}

#[test]
fn fiendish_resilience_resists_one_type_and_in_2014_not_from_magic_weapons() {
    let taken = |edition, modifiers: &[&str]| {
        let foe = attacker("+0", "10 piercing").passive(modifiers);
        let bout = duel(foe, caster(edition, "warlock 10", "", &["Fiendish Resilience"])).edition(edition);
        bout.d20s([10]).one_turn().damage_dealt()
    };
    assert_eq!(
        BOTH.map(|it| [taken(it, &["noticeable"]), taken(it, &["magical weapons"])]),
        [[5, 10], [5, 5]]
    );
}

fn hurler(edition: Edition) -> Sheet {
    caster(edition, "warlock 14", "weapon = 'club'", &["Club", "Hurl Through Hell"])
}

#[test]
fn one_hurled_through_hell_in_2014_loses_a_turn_and_takes_10d10_on_its_return_unless_a_fiend() {
    let wounds = |creature_type| {
        let foe = attacker("+0", "30 fire").edit(|it| it.creature_type = creature_type);
        let log = sides([vec![hurler(E2014)], vec![foe, dummy()]]).d20s([10, 1]).turns(4);
        assert_eq!(log.targets(), [1, 2]);
        log.wounds(1)
    };
    assert_eq!(["giant", "fiend"].map(|it| wounds(it.parse().unwrap())), [vec![2, 55], vec![2]]);
}

#[test]
fn a_warlock_that_would_not_hurl_the_last_enemy_still_strikes_it() {
    let fiend = attacker("+0", "1 fire").edit(|it| it.creature_type = "fiend".parse().unwrap());
    assert_eq!(duel(hurler(E2014), fiend).d20s([10]).one_turn().targets(), [1]);
}

#[test]
fn in_2024_a_save_resists_being_hurled_and_a_slot_buys_another_try() {
    let log = duel(hurler(E2024), ox()).edition(E2024).d20s([10, 16, 10, 15]).turns(3);
    assert_eq!((log.wounds(1), log.is(1, Incapacitated)), (vec![2, 2, 44], true));
    let log = duel(hurler(E2024), ox()).edition(E2024).d20s([10, 16].repeat(1 + 3)).d20s([10]).turns(9);
    assert_eq!(log.saves().len(), 1 + 3);
}
