//! Spells that hinder an enemy.

use highlander_statblock::Condition;

use super::*;

/// Editions, spell, save, condition, how many it catches, and whether the save is repeated at a turn's end.
type Affliction = (&'static [Edition], &'static str, &'static str, Condition, usize, bool);

#[rustfmt::skip]
const CONDITIONS: &[Affliction] = &[
    (BOTH, "Banishment at level 5", "cha", Incapacitated, 2, false),
    (BOTH, "Blindness/Deafness at level 3", "con", Blinded, 2, true),
    (NEW, "Color Spray", "con", Blinded, 2, false),
    (BOTH, "Eyebite", "wis", Unconscious, 1, false),
    (BOTH, "Fear", "wis", Frightened, 3, false),
    (OLD, "Hideous Laughter", "wis", Incapacitated, 1, true),
    (NEW, "Hideous Laughter at level 2", "wis", Incapacitated, 2, true),
    (BOTH, "Hold Monster at level 6", "wis", Paralyzed, 2, true),
    (BOTH, "Hold Person at level 3", "wis", Paralyzed, 2, true),
    (NEW, "Irresistible Dance", "wis", Charmed, 1, true),
    (BOTH, "Mass Suggestion", "wis", Charmed, 12, false),
    (BOTH, "Suggestion", "wis", Charmed, 1, false),
    (BOTH, "Sunbeam", "con", Blinded, 2, false),
    (BOTH, "Sunburst", "con", Blinded, 12, true),
    (BOTH, "Telekinesis", "str", Restrained, 1, false),
    (BOTH, "Weird", "wis", Frightened, 6, true),
];

#[test]
fn a_failed_save_gives_the_condition_and_a_later_one_may_end_it() {
    for &(editions, spell, ability, condition, caught, repeats) in CONDITIONS {
        for &edition in editions {
            println!("{spell}, {edition}");
            let bout =
                |face| cast(edition, spell, vec![], vec![dummy(); caught + 1]).d20s(vec![face; caught]);
            let afflicted = |log: Log| (1..=caught + 1).filter(|who| log.is(*who, condition)).count();
            assert_eq!(saves_asked(&bout(FAIL).one_turn()), vec![format!("{ability} 15"); caught]);
            assert_eq!([afflicted(bout(FAIL).one_turn()), afflicted(bout(SAVE).one_turn())], [caught, 0]);
            let later = bout(FAIL).d20s(repeats.then_some(SAVE)).turns(2);
            assert_eq!(afflicted(later), caught - usize::from(repeats));
        }
    }
}

/// Editions, spell, whom it takes, and whether being in a fight gives advantage on the save.
#[rustfmt::skip]
const CHARMS: &[(&[Edition], &str, &str, bool)] = &[
    (BOTH, "Animal Friendship", "beast", false),
    (NEW, "Charm Monster", "fiend", true),
    (BOTH, "Charm Person", "humanoid", true),
    (BOTH, "Hypnotic Pattern", "fiend", false),
    (BOTH, "Modify Memory", "fiend", true),
];

#[test]
fn a_charm_stops_attacks_on_the_caster_until_the_target_is_hurt() {
    for &(editions, spell, creature_type, has_advantage) in CHARMS {
        for &edition in editions {
            println!("{spell}, {edition}");
            let foe = || {
                brute().edit(|it| (it.creature_type, it.abilities.int) = (creature_type.parse().unwrap(), 3))
            };
            let saves = || vec![FAIL; 1 + usize::from(has_advantage)];
            let log = at(edition, spell, foe()).d20s(saves()).turns(4);
            assert!(log.is(1, Charmed) && log.attacks().is_empty());
            let log = cast(edition, spell, vec![once("'1 fire'")], vec![foe()]).d20s(saves()).turns(2);
            assert!(!log.is(2, Charmed));
        }
    }
}

#[test]
fn a_spell_for_one_kind_of_creature_is_not_cast_at_another() {
    let cases = [
        (BOTH, "Hold Person", "giant"),
        (BOTH, "Charm Person", "fey"),
        (BOTH, "Dominate Person", "beast"),
        (BOTH, "Dominate Beast", "humanoid"),
        (BOTH, "Calm Emotions", "ooze"),
        (OLD, "Hold Monster", "undead"),
        (OLD, "Command", "undead"),
        (OLD, "Sleep", "undead"),
    ];
    for (editions, spell, creature_type) in cases {
        for &edition in editions {
            assert_eq!(at(edition, spell, kind(creature_type).at(5)).one_turn().used(0), [""; 0], "{spell}");
        }
    }
}

#[test]
fn the_dominated_fight_their_friends_and_save_again_when_hurt() {
    for (spell, creature_type) in
        [("Dominate Beast", "beast"), ("Dominate Person", "humanoid"), ("Dominate Monster", "ooze")]
    {
        let thrall = brute().edit(|it| it.creature_type = creature_type.parse().unwrap());
        let bout = cast(E2014, spell, vec![], vec![thrall, brute()]).picks([0, 1]);
        let log = bout.d20s([FAIL, FAIL, 10, 10, SAVE]).turns(3);
        assert_eq!((log.targets(), log.is(1, Charmed)), (vec![2, 1], false), "{spell}");
    }
}

#[test]
fn bane_takes_a_d4_from_attacks() {
    let log = at(E2014, "Bane", brute()).rolls([d20(FAIL), d4(3), d20(12)]).turns(2);
    assert_eq!((log.attacks()[0].bonus, log.outcomes()), (-3, vec![AttackOutcome::Miss]));
}

#[test]
fn the_banished_return_after_a_minute_unless_they_are_from_elsewhere() {
    let fate = |creature_type| {
        let log =
            cast(E2014, "Banishment", vec![], vec![kind(creature_type), dummy()]).d20s([FAIL]).turns(31);
        (log.turns_lost(1), log.fate(1), log.is(1, Incapacitated))
    };
    assert_eq!([fate("giant"), fate("fiend")], [(10, Fate::Up, false), (10, Fate::Out, false)]);
}

#[test]
fn a_curse_wastes_each_turn_that_starts_with_a_failed_save() {
    for &edition in BOTH {
        assert_eq!(
            at(edition, "Bestow Curse", brute()).d20s([FAIL, FAIL, SAVE, 2]).turns(4).attacks().len(),
            1
        );
    }
}

#[test]
fn calm_emotions_and_command_cost_one_turn_and_a_groveller_is_left_prone() {
    for &edition in BOTH {
        assert_eq!(at(edition, "Calm Emotions", brute()).d20s([FAIL, 2]).turns(4).turns_lost(1), 1);
        assert_eq!(at(edition, "Command", brute()).d20s([FAIL, 2]).turns(4).turns_lost(1), 1);
        let log = cast(edition, "Command at level 2", vec![], vec![brute(); 2]).d20s([FAIL; 2]).turns(3);
        assert!(log.is(1, Prone) && log.is(2, Prone));
    }
}

#[test]
fn confusion_rolls_a_d10_for_each_turn() {
    for &edition in BOTH {
        let targets = |face, attack: Option<Die>| {
            let rolls = [d20(FAIL), d20(SAVE), d10(face)].into_iter().chain(attack).chain([d20(SAVE)]);
            cast(edition, "Confusion", vec![], vec![brute(), dummy()])
                .picks([0, 1])
                .rolls(rolls)
                .turns(2)
                .targets()
        };
        assert_eq!(
            [targets(6, None), targets(7, Some(d20(2))), targets(9, Some(d20(2)))],
            [vec![], vec![2], vec![0]]
        );
    }
}

#[test]
fn contagion_ends_on_three_successes_and_stays_after_three_failures() {
    for &edition in BOTH {
        let is_sick = |saves: &[u16]| {
            let faces = [3].into_iter().chain(saves.iter().flat_map(|face| [*face; 2]));
            let log = at(edition, "Contagion", action("do = ['1 fire']")).d20s(faces).turns(12);
            log.effects(1).iter().any(|effect| effect.name.as_str() == "Contagion")
        };
        assert!(!is_sick(&[SAVE, FAIL, SAVE, SAVE]) && is_sick(&[FAIL, SAVE, FAIL, FAIL]));
    }
    assert!(
        cast(E2014, "Contagion", vec![once("'1 fire'")], vec![dummy()]).d20s([3]).turns(2).is(2, Stunned)
    );
}

#[test]
fn a_divine_word_does_more_to_the_weaker_and_sends_fiends_home() {
    let foes = vec![dummy().at(20), dummy().at(30), dummy().at(40), dummy().at(51), kind("fiend")];
    let log = cast(E2014, "Divine Word", vec![], foes).d20s([FAIL; 5]).one_turn();
    assert_eq!((log.fate(1), log.fate(5), log.effects(4).len()), (Fate::Dead, Fate::Out, 0));
    assert!(log.is(2, Stunned) && log.is(3, Blinded) && !log.is(3, Stunned));
}

#[test]
fn plants_webs_and_tentacles_hold_a_creature_until_it_breaks_out() {
    for (editions, spell, turns) in [(BOTH, "Entangle", 1), (BOTH, "Web", 2), (OLD, "Black Tentacles", 2)] {
        for &edition in editions {
            let struggle = (turns == 2).then_some(FAIL);
            assert!(
                at(edition, spell, dummy()).d20s([FAIL]).d20s(struggle).turns(turns).is(1, Restrained),
                "{spell}"
            );
            assert!(!at(edition, spell, dummy()).d20s([FAIL, SAVE]).turns(2).is(1, Restrained), "{spell}");
        }
    }
    assert_eq!(at(E2014, "Black Tentacles", dummy()).d20s([FAIL; 3]).turns(4).wounds(1), [10, 10]);
}

#[test]
fn an_elemental_spirit_holds_and_hurts_until_a_save() {
    let log = at(E2024, "Conjure Elemental", dummy()).d20s([FAIL, 1, 1, SAVE, SAVE]).turns(6);
    assert_eq!((log.wounds(1), log.is(1, Restrained)), (vec![36, 18], false));
}

#[test]
fn faerie_fire_gives_attackers_advantage_and_grease_fells() {
    let log = cast(E2014, "Faerie Fire", vec![brute()], vec![dummy()]).d20s([FAIL, 2, 2]).turns(2);
    assert_eq!(log.edges(), [Edge::Advantage]);
    assert!(at(E2014, "Grease", dummy()).d20s([FAIL]).one_turn().is(1, Prone));
}

#[test]
fn sleet_fells_a_creature_as_its_turn_starts() {
    for &edition in BOTH {
        assert!(at(edition, "Sleet Storm", sheet("speed = { walk = 0 }")).d20s([FAIL]).turns(2).is(1, Prone));
    }
}

#[test]
fn wind_is_met_with_strength_and_thorns_with_dexterity() {
    for &edition in BOTH {
        assert_eq!(saves_asked(&at(edition, "Gust of Wind", dummy()).d20s([FAIL]).one_turn()), ["str 15"]);
        let log = at(edition, "Wall of Thorns", dummy()).d20s([FAIL]).one_turn();
        assert_eq!(saves_asked(&log), ["dex 15"]);
        assert_eq!(damage_rolls(&log), ["7d8 piercing"]);
    }
}

#[test]
fn a_shattered_mind_casts_no_spell() {
    let log = at(E2014, "Feeblemind", caster("Magic Missile")).d20s([FAIL - 3]).turns(2);
    assert_eq!((log.wounds(1), log.wounds(0)), (vec![14], vec![]));
    assert_eq!(
        at(E2024, "Befuddlement", caster("Magic Missile")).d20s([FAIL - 3]).turns(2).wounds(0).len(),
        0
    );
}

#[test]
fn one_that_levitates_cannot_charge() {
    let charger = || action("if = ['self charges 20 ft']\ndo = ['10 piercing']");
    let damage = |face| at(E2014, "Levitate", charger()).d20s([face]).turns(2).damage_dealt();
    assert_eq!([damage(FAIL), damage(SAVE)], [0, 10]);
}

#[test]
fn plane_shift_once_banished_on_a_hit_and_a_failed_save() {
    assert_eq!(at(E2014, "Plane Shift", dummy()).d20s([3, FAIL]).one_turn().fate(1), Fate::Out);
    assert_eq!(at(E2014, "Plane Shift on self", dummy()).one_turn().used(0), [""; 0]);
}

#[test]
fn power_word_stun_stuns_at_150_hit_points_or_fewer_until_a_save() {
    for &edition in BOTH {
        let bout = |hit_points| at(edition, "Power Word Stun", sheet("hit_points = 200").at(hit_points));
        assert!(bout(150).one_turn().is(1, Stunned) && !bout(151).one_turn().is(1, Stunned));
        assert!(!bout(150).d20s([SAVE]).turns(2).is(1, Stunned));
    }
}

#[test]
fn a_ray_of_enfeeblement_weakens_blows() {
    assert_eq!(at(E2014, "Ray of Enfeeblement", brute()).d20s([3, 10, 10, FAIL]).turns(2).wounds(0), [5]);
    let log = at(E2024, "Ray of Enfeeblement", brute()).d20s([FAIL, 10, 10, 10, FAIL]).turns(2);
    assert_eq!((log.wounds(0), log.edges()), (vec![6], vec![Edge::Disadvantage]));
}

#[test]
fn silence_stops_a_reaction_spell() {
    let log = cast(E2014, "Silence", vec![brute()], vec![caster("Shield")]).d20s([10]).turns(2);
    assert_eq!(log.wounds(2), [10]);
}

#[test]
fn sleep_and_color_spray_once_took_the_weakest_first() {
    let elf = sheet("tags = ['elf']").at(1);
    let foes = vec![dummy().at(9), dummy().at(4), dummy().at(8), elf];
    let log = cast(E2014, "Sleep", vec![], foes).rolls([d8(4); 5]).one_turn();
    assert_eq!([1, 2, 3, 4].map(|who| log.is(who, Unconscious)), [false, true, true, false]);
    let log =
        cast(E2014, "Color Spray", vec![], vec![dummy().at(9), dummy().at(4)]).rolls([d10(2); 6]).one_turn();
    assert_eq!([1, 2].map(|who| log.is(who, Blinded)), [false, true]);
}

#[test]
fn sleep_now_takes_two_failed_saves() {
    let after = |second| at(E2024, "Sleep", dummy()).d20s([FAIL, second]).turns(2);
    assert!(after(FAIL).is(1, Unconscious) && after(SAVE).effects(1).is_empty());
    assert_eq!(after(SAVE).turns_lost(1), 1);
}

#[test]
fn the_slowed_lose_armor_class_and_all_attacks_but_one() {
    for &edition in BOTH {
        let flurry = brute().with("[[action]]\nname = 'Flurry'\nmultiattack = ['3 Strike']");
        let log = cast(edition, "Slow", vec![brute()], vec![flurry]).d20s([FAIL, 2, 2, FAIL]).turns(3);
        assert_eq!(armor_classes(&log), [8, 10]);
    }
}

#[test]
fn a_stinking_cloud_costs_an_action_on_a_failed_save() {
    for &edition in BOTH {
        assert_eq!(at(edition, "Stinking Cloud", brute()).d20s([FAIL, 2]).turns(4).attacks().len(), 1);
    }
}

#[test]
fn time_stop_gives_1d4_turns_in_which_nobody_can_be_reached_and_then_one_more() {
    let mage = caster("Time Stop").with("[[action]]\nname = 'Zap'\ndo = ['1 fire']").with(
        "[[action]]\nname = 'Brace'\ntarget = 'self'\nunless = ['self has 2 Brace']\ndo = [{ effect = [], count = 1 }]",
    );
    let bout = duel(mage, dummy()).side(0, |side| side.policy = Policy::Random).picks([2]);
    assert_eq!(bout.rolls([d4(3)]).one_turn().used(0), ["Time Stop", "Brace", "Brace", "Zap"]);
}

#[test]
fn a_wall_of_force_shuts_one_creature_out_while_there_are_others_to_fight() {
    let bout = |foes| {
        let mage = caster("Wall of Force").with("[[action]]\nname = 'Zap'\ndo = ['1 fire']");
        sides([vec![mage], foes]).side(0, |side| side.policy = Policy::Random)
    };
    let log = bout(vec![brute(), dummy()]).picks([0, 1]).turns(6);
    assert_eq!((log.attacks().len(), log.wounds(1), log.wounds(2)), (0, vec![], vec![1]));
    assert_eq!(bout(vec![brute()]).picks([1]).d20s([2]).turns(4).attacks().len(), 1);
}
