//! What each condition does.

use highlander_statblock::Edition;

use crate::harness::Edge::{Advantage, Disadvantage};
use crate::harness::*;

/// Gives `condition` to each enemy before the fight.
fn curse(condition: &str) -> String {
    format!(
        "[[trait]]\nname = 'Curse'\nwhen = 'fight start'\ntarget = 'every enemy'\ndo = [{{ effect = ['{condition}'], until = ['1 min'] }}]"
    )
}

fn faces(edge: Edge) -> Vec<u16> {
    vec![15; if edge == Edge::None { 1 } else { 2 }]
}

#[test]
fn conditions_of_the_attacker() {
    let cases = [
        ("blinded", Disadvantage),
        ("frightened", Disadvantage),
        ("poisoned", Disadvantage),
        ("prone", Disadvantage),
        ("restrained", Disadvantage),
        ("invisible", Advantage),
        ("deafened", Edge::None),
        ("grappled", Edge::None),
    ];
    for (condition, edge) in cases {
        let log =
            duel(attacker("+5", "1 fire"), dummy().with(&curse(condition))).d20s(faces(edge)).one_turn();
        assert_eq!(log.edges(), [edge], "{condition}");
    }
}

#[test]
fn conditions_of_the_target() {
    let cases = [
        ("blinded", "melee", Advantage, false),
        ("restrained", "ranged", Advantage, false),
        ("stunned", "melee", Advantage, false),
        ("petrified", "melee", Advantage, false),
        ("prone", "melee", Advantage, false),
        ("prone", "ranged", Disadvantage, false),
        ("invisible", "melee", Disadvantage, false),
        ("incapacitated", "melee", Edge::None, false),
        ("paralyzed", "melee", Advantage, true),
        ("paralyzed", "ranged", Advantage, false),
        ("unconscious", "melee", Advantage, true),
        ("unconscious", "ranged", Edge::None, false),
    ];
    for (condition, kind, edge, is_critical) in cases {
        let striker = action(&format!("attack = '{kind} +5'\nhit = ['4 fire']")).with(&curse(condition));
        let log = duel(striker, dummy()).d20s(faces(edge)).one_turn();
        assert_eq!(
            (log.edges()[0], log.outcomes()[0] == AttackOutcome::CriticalHit),
            (edge, is_critical),
            "{kind} at {condition}"
        );
    }
}

#[test]
fn the_incapacitated_lose_their_turns() {
    for condition in ["incapacitated", "paralyzed", "petrified", "stunned", "unconscious"] {
        assert_eq!(
            duel(attacker("+5", "1 fire"), dummy().with(&curse(condition))).one_turn().turns_lost(0),
            1,
            "{condition}"
        );
    }
}

#[test]
fn the_helpless_fail_strength_and_dexterity_saves_without_a_roll() {
    let saves = |condition, ability, faces: &[u16]| {
        let blast = action(&format!("save = '{ability} 5'\nfail = ['4 fire']")).with(&curse(condition));
        duel(blast, dummy()).d20s(faces.to_vec()).one_turn().saves()
    };
    for condition in ["paralyzed", "petrified", "stunned", "unconscious"] {
        assert_eq!(
            [saves(condition, "str", &[]), saves(condition, "dex", &[]), saves(condition, "con", &[5])],
            [[false], [false], [true]]
        );
    }
    assert_eq!(saves("restrained", "dex", &[20, 4]), [false]);
}

#[test]
fn the_charmed_do_not_attack_their_charmer() {
    let log = sides([vec![attacker("+5", "1 fire")], vec![dummy().with(&curse("charmed")), dummy()]])
        .d20s([15])
        .one_turn();
    assert_eq!(log.targets(), [2]);
}

#[test]
fn blindsight_and_truesight_see_the_invisible() {
    for sense in ["blindsight", "truesight"] {
        let seer = attacker("+5", "1 fire").sensing(&format!("{sense} = 60"));
        assert_eq!(duel(seer, dummy().passive(&["invisible"])).d20s([15]).one_turn().edges(), [Edge::None]);
    }
}

#[test]
fn darkness_favours_only_those_who_see_in_it() {
    let edges = |modifiers: &[&str], edge| {
        duel(attacker("+5", "1 fire").passive(modifiers), dummy()).d20s(faces(edge)).one_turn().edges()
    };
    assert_eq!(edges(&["in darkness"], Edge::None), [Edge::None]);
    assert_eq!(edges(&["in darkness", "sees in darkness"], Advantage), [Advantage]);
    assert_eq!(edges(&["in fog", "sees in darkness"], Edge::None), [Edge::None]);
}

#[test]
fn a_prone_creature_stands_on_its_turn_unless_it_cannot_move() {
    let stands = |victim: Sheet, edge| {
        duel(action("do = ['prone']"), victim).d20s(faces(edge)).turns(2).edges() == [edge]
    };
    assert!(stands(attacker("+5", "1 fire"), Edge::None));
    assert!(stands(attacker("+5", "1 fire").passive(&["speed 0"]), Disadvantage));
}

#[test]
fn in_2024_the_grappled_have_disadvantage_against_all_but_the_grappler() {
    let edges = |edition, pick, edge| {
        let foes = vec![dummy().with(&curse("grappled")), dummy()];
        sides([vec![attacker("+5", "1 fire")], foes])
            .edition(edition)
            .picks([pick])
            .d20s(faces(edge))
            .one_turn()
            .edges()
            == [edge]
    };
    assert!(edges(E2024, 0, Edge::None) && edges(E2024, 1, Disadvantage) && edges(E2014, 1, Edge::None));
}

fn exhausted(edition: Edition, levels: usize) -> Bout {
    let tire =
        format!("[[trait]]\nname = 'Toil'\nwhen = 'fight start'\ndo = {:?}", vec!["exhaustion"; levels]);
    duel(attacker("+5", "1 fire").with(&tire), dummy()).edition(edition)
}

#[test]
fn exhaustion_has_steps_in_2014_and_is_a_penalty_in_2024() {
    assert_eq!(exhausted(E2014, 2).d20s([15]).one_turn().edges(), [Edge::None]);
    assert_eq!(exhausted(E2014, 3).d20s([15, 15]).one_turn().edges(), [Disadvantage]);
    assert_eq!(exhausted(E2014, 4).d20s([15, 15]).one_turn().standings[0].maximum, 50);
    assert_eq!(exhausted(E2024, 3).d20s([15]).one_turn().attacks()[0].bonus, -1);
    assert_eq!([E2014, E2024].map(|edition| exhausted(edition, 6).finish().fate(0)), [Fate::Dead; 2]);
}

#[test]
fn a_creature_that_is_petrified_for_good_is_out() {
    let log = duel(action("do = ['petrified']"), dummy()).finish();
    assert_eq!((log.fate(1), log.outcome.winner), (Fate::Out, Some(0)));
}

#[test]
fn an_effect_fails_whole_on_a_creature_immune_to_its_first_condition() {
    let venom = || action("do = ['1 fire', { effect = ['poisoned', 'paralyzed'] }]");
    assert!(duel(venom(), sheet("condition_immunities = ['poisoned']")).one_turn().effects(1).is_empty());
    let log = duel(venom(), sheet("condition_immunities = ['paralyzed']")).one_turn();
    assert!(log.is(1, Poisoned) && !log.is(1, Paralyzed));
}

#[test]
fn a_slowed_creature_makes_one_attack_and_no_bonus_action_beside_it() {
    let quick = attacker("+5", "5 fire").with("[[action]]\nname = 'All'\nmultiattack = ['3 Strike']\n[[bonus_action]]\nname = 'Jab'\ndo = ['1 cold']");
    assert_eq!(
        duel(quick.passive(&["one attack", "action or bonus action"]), dummy())
            .d20s([15])
            .one_turn()
            .wounds(1),
        [5]
    );
}
