//! The warlock's Eldritch Invocations and pact boons.

use super::*;

/// A warlock with a club, which has these options, and of the rest only what is `kept`.
fn invoking(edition: Edition, level: u8, options: &[&str], kept: &[&str]) -> Sheet {
    let keys = format!("weapon = 'club'\noptions = {options:?}");
    caster(edition, &format!("warlock {level}"), &keys, &[options, kept].concat())
}

#[test]
fn an_agonizing_blast_adds_charisma_to_each_beam() {
    for edition in BOTH {
        let bout =
            duel(invoking(edition, 5, &["Agonizing Blast"], &["Eldritch Blast"]), ox()).edition(edition);
        assert_eq!(bout.d20s([10, 10]).one_turn().wounds(1), [5 + 3; 2]);
    }
}

#[test]
fn a_repelling_blast_pushes_10_feet_and_in_2024_nothing_huge() {
    let squares = |edition, size: &str| {
        let warlock = invoking(edition, 2, &["Repelling Blast"], &["Eldritch Blast"]).passive(&["speed 0"]);
        let bout =
            duel(warlock, sheet(&format!("size = '{size}'"))).edition(edition).in_the_open([[1, 5], [6, 5]]);
        each!(bout.d20s([10]).one_turn(), Event::Steps { id, .. } if id.index() == 1 => ()).len()
    };
    assert_eq!(BOTH.map(|it| [squares(it, "large"), squares(it, "huge")]), [[2, 2], [2, 0]]);
}

#[test]
fn an_eldritch_spear_reaches_beyond_120_feet() {
    for edition in BOTH {
        let attacks = |options, faces: &[u16]| {
            let warlock = invoking(edition, 2, options, &["Eldritch Blast"]).passive(&["speed 0"]);
            let bout = duel(warlock, dummy())
                .edition(edition)
                .on(&format!("{}\n", ".".repeat(40)))
                .at([[0, 0], [36, 0]]);
            bout.d20s(faces.to_vec()).one_turn().attacks().len()
        };
        assert_eq!([attacks(&[], &[]), attacks(&["Eldritch Spear"], &[10])], [0, 1]);
    }
}

#[test]
fn armor_of_shadows_and_fiendish_vigor_are_up_when_the_fight_starts() {
    for (edition, vigor) in [(E2014, 8), (E2024, 12)] {
        let warlock = invoking(edition, 2, &["Armor of Shadows", "Fiendish Vigor"], &[]);
        let log = duel(attacker("+0", "20 fire"), warlock).edition(edition).d20s([13]).one_turn();
        assert_eq!((log.attacks()[0].armor_class, log.hit_points(1)), (13, 80 + vigor));
    }
}

#[test]
fn devil_s_sight_pierces_darkness_and_witch_sight_invisibility() {
    for edition in BOTH {
        for (option, cloak) in [("Devil's Sight", "in darkness"), ("Witch Sight", "invisible")] {
            let bout =
                duel(invoking(edition, 15, &[option], &["Club"]), ox().passive(&[cloak])).edition(edition);
            // One who is in darkness cannot see its attacker.
            let (faces, edge) =
                if cloak == "invisible" { (&[10][..], Edge::None) } else { (&[10, 10][..], Edge::Advantage) };
            assert_eq!(bout.d20s(faces.to_vec()).one_turn().edges(), [edge]);
        }
    }
}

#[test]
fn an_invocation_s_spell_takes_a_pact_slot_once_a_day() {
    for option in ["Dreadful Word", "Mire the Mind", "Sign of Ill Omen", "Thief of Five Fates"] {
        let party = vec![invoking(E2014, 9, &[option], &[]), attacker("+0", "20 fire")];
        let foe = attacker("+0", "30 fire").edit(|it| it.hit_points = "300".parse().unwrap());
        let log = sides([party, vec![foe]]).d20s([20, 1, 1, 1, 1]).turns(6);
        assert_eq!((levels(&log, option), log.dcs()), (vec![5], vec![15]), "{option}");
    }
}

#[test]
fn a_sculptor_of_flesh_casts_polymorph_with_a_pact_slot() {
    let log = duel(invoking(E2014, 9, &["Sculptor of Flesh"], &[]), ox()).one_turn();
    assert_eq!(levels(&log, "Sculptor of Flesh"), [5]);
}

#[test]
fn chains_of_carceri_are_tried_once_on_a_fiend_and_never_on_a_giant() {
    let saves = |creature_type, faces: &[u16]| {
        let warlock = invoking(E2014, 15, &["Pact of the Chain", "Chains of Carceri"], &[])
            .only(&["Chains of Carceri"]);
        let party = vec![warlock, attacker("+0", "20 fire")];
        sides([party, vec![one_of(creature_type)]]).d20s(faces.to_vec()).turns(4).saves().len()
    };
    assert_eq!([saves("fiend", &[20, 1, 1]), saves("giant", &[1, 1])], [1, 0]);
}

#[test]
fn a_2014_pact_blade_is_magical_strikes_twice_and_drinks_life() {
    let golem = || sheet("immunities = ['bludgeoning from nonmagical attacks']");
    let options = ["Pact of the Blade", "Thirsting Blade", "Lifedrinker"];
    let warlock = invoking(E2014, 12, &options, &["Club", "Extra Attack"]);
    assert_eq!(duel(warlock, golem()).d20s([10, 10]).one_turn().wounds(1), [2 + 3; 2]);
}

#[test]
fn a_2024_pact_blade_uses_charisma_and_strikes_up_to_three_times() {
    let options = ["Pact of the Blade", "Thirsting Blade", "Devouring Blade"];
    for attacks in 1..=3 {
        let warlock = invoking(E2024, 12, &options[..attacks], &["Club", "Extra Attack"]);
        let log = duel(warlock, sheet("resistances = ['bludgeoning']"))
            .edition(E2024)
            .d20s(vec![3; attacks])
            .one_turn();
        assert_eq!(log.wounds(1), vec![2 + 3; attacks]);
    }
}

#[test]
fn an_eldritch_smite_spends_a_slot_once_a_turn_and_knocks_down() {
    let warlock = invoking(
        E2024,
        5,
        &["Pact of the Blade", "Thirsting Blade", "Eldritch Smite"],
        &["Club", "Extra Attack"],
    );
    let log = duel(warlock, ox()).edition(E2024).d20s([10; 3]).one_turn();
    assert_eq!((log.wounds(1), log.is(1, Prone)), (vec![5 + 18, 5], true));
}

#[test]
fn a_2024_lifedrinker_adds_a_d6_and_heals_a_hit_die_once_a_turn() {
    let warlock = invoking(
        E2024,
        9,
        &["Pact of the Blade", "Thirsting Blade", "Lifedrinker"],
        &["Club", "Extra Attack"],
    );
    let log = duel(warlock.at(10), ox()).edition(E2024).d20s([10; 2]).one_turn();
    assert_eq!((log.damage_dealt(), log.hit_points(0)), (5 + 3 + 5, 10 + 4));
}

#[test]
fn a_familiar_stings_for_an_action_and_for_a_chain_master_s_bonus_action() {
    let log = duel(invoking(E2014, 3, &["Pact of the Chain"], &[]), ox()).d20s([5, 10]).one_turn();
    assert_eq!(log.damage_dealt(), 5 + 10);
    let warlock = invoking(E2024, 5, &["Pact of the Chain", "Investment of the Chain Master"], &[]);
    assert_eq!(duel(warlock, ox()).edition(E2024).d20s([5, 5]).one_turn().wounds(1), [6 + 7; 2]);
}

#[test]
fn an_eldritch_mind_has_advantage_on_concentration() {
    let warlock = invoking(E2024, 1, &["Eldritch Mind"], &["Hex", "Eldritch Blast"]);
    let foe = ox().with("[[action]]\nname = 'Burn'\ndo = ['2 fire']");
    assert_eq!(duel(warlock, foe).edition(E2024).d20s([1, 1, 10]).turns(2).saves(), [true]);
}

#[test]
fn the_gift_of_the_protectors_saves_the_first_to_drop() {
    let party = vec![
        dummy().character().at(5),
        invoking(E2024, 9, &["Pact of the Tome", "Gift of the Protectors"], &[]).at(5),
    ];
    let log =
        sides([vec![action("target = 'every enemy'\ndo = ['9 fire']")], party]).edition(E2024).one_turn();
    assert_eq!([log.hit_points(1), log.hit_points(2)], [1, 0]);
}

#[test]
fn the_gift_of_the_depths_swims_at_full_speed() {
    let attacks = |options, faces: &[u16]| {
        let bout = duel(invoking(E2024, 5, options, &["Club"]), dummy()).edition(E2024).on(".~~~~~..\n");
        bout.at([[0, 0], [7, 0]]).d20s(faces.to_vec()).one_turn().attacks().len()
    };
    assert_eq!([attacks(&[], &[]), attacks(&["Gift of the Depths"], &[10])], [0, 1]);
}

#[test]
fn a_spell_that_an_invocation_gives_at_will_needs_no_slot() {
    for edition in BOTH {
        for (option, level) in
            [("Ascendant Step", 2), ("Master of Myriad Forms", 2), ("Otherworldly Leap", 1)]
        {
            let warlock = invoking(edition, 15, &[option], &[]).edit(|it| it.spellcasting[0].slots.clear());
            let bout = duel(warlock, dummy()).edition(edition).side(0, |side| side.policy = Policy::Random);
            assert_eq!(levels(&bout.in_the_open([[1, 5], [30, 5]]).one_turn(), option), [level], "{option}");
        }
    }
}

#[test]
fn bewitching_whispers_cast_compulsion_on_a_map() {
    let bout = duel(invoking(E2014, 9, &["Bewitching Whispers"], &[]), attacker("+0", "9 fire"));
    let log = bout.in_the_open([[1, 5], [5, 5]]).d20s([1]).one_turn();
    assert_eq!((levels(&log, "Bewitching Whispers"), log.dcs()), (vec![5], vec![15]));
}

#[test]
fn the_gift_of_the_protectors_is_no_help_against_a_blow_that_kills_outright() {
    let warlock = invoking(E2024, 9, &["Pact of the Tome", "Gift of the Protectors"], &[]).at(5);
    assert_eq!(duel(action("do = ['105 fire']"), warlock).edition(E2024).one_turn().fate(1), Fate::Dead);
}
