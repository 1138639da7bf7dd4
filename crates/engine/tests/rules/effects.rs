//! How effects last, stack and end.

use crate::harness::*;

/// Gives an effect with these keys, once.
fn once(keys: &str) -> Sheet {
    action(&format!("uses = '1/day'\ndo = ['1 fire', {{ {keys} }}]"))
}

fn poison(until: &str) -> Sheet {
    once(&format!("effect = ['poisoned'], until = ['{until}']"))
}

#[test]
fn each_duration_ends_on_its_own_turn() {
    // The maker has the odd turns. Each case gives the last turn after which the effect is still there.
    let cases = [
        ("start of its next turn", 1),
        ("end of its next turn", 1),
        ("start of source’s next turn", 2),
        ("end of source’s next turn", 2),
        ("2 rounds", 4),
        ("1 min", 20),
    ];
    for (until, last) in cases {
        let maker = || once(&format!("effect = ['poisoned'], until = [\"{}\"]", until.replace('’', "'")));
        assert_eq!(
            [last, last + 1].map(|turns| duel(maker(), dummy()).turns(turns).is(1, Poisoned)),
            [true, false],
            "{until}"
        );
    }
    assert!(!duel(poison("end of this turn"), dummy()).one_turn().is(1, Poisoned));
}

#[test]
fn the_end_of_a_next_turn_takes_in_that_turn_and_its_start_does_not() {
    let turns_lost = |until| {
        duel(once(&format!("effect = ['stunned'], until = ['{until}']")), dummy()).turns(4).turns_lost(1)
    };
    assert_eq!([turns_lost("start of its next turn"), turns_lost("end of its next turn")], [0, 1]);
}

#[test]
fn an_effect_runs_out_even_after_its_maker_dies() {
    let maker = once("effect = ['poisoned'], until = [\"end of source's next turn\"]").at(1);
    let log = sides([vec![maker, dummy()], vec![action("uses = '1/day'\ndo = ['1 cold']")]]).turns(4);
    assert!(log.fate(0) == Fate::Dead && !log.is(2, Poisoned));
}

#[test]
fn a_save_is_repeated_at_the_end_of_each_of_the_bearers_turns() {
    let log = duel(poison("save con 12"), dummy()).d20s([11, 12]).turns(6);
    assert!(log.saves() == [false, true] && !log.is(1, Poisoned));
}

#[test]
fn a_condition_from_two_sources_lasts_until_both_end() {
    let log =
        sides([vec![poison("save con 12"), poison("save con 12")], vec![dummy()]]).d20s([12, 2]).turns(3);
    assert_eq!(log.effects(2).iter().map(|effect| effect.source.index()).collect::<Vec<_>>(), [1]);
}

#[test]
fn the_same_bonus_from_two_sources_does_not_stack() {
    let hex = || once("effect = ['-2 ac']");
    let log = sides([vec![hex(), hex(), attacker("+0", "1 fire")], vec![dummy()]]).d20s([2]).turns(3);
    assert_eq!(log.attacks()[0].armor_class, 8);
}

#[test]
fn a_counted_effect_stacks_up_to_its_most_and_can_be_worn_down() {
    let acid = action(
        "attack = 'melee +5'\nhit = ['1 acid', { effect = ['-1 ac'], name = 'Rust', count = 1, most = 2 }]",
    );
    let armor = |victim| {
        duel(acid.clone(), victim)
            .d20s([15; 4])
            .turns(7)
            .attacks()
            .iter()
            .map(|it| it.armor_class)
            .collect::<Vec<_>>()
    };
    assert_eq!(armor(dummy()), [10, 9, 8, 8]);
    assert_eq!(
        armor(dummy().with("[[trait]]\nname = 'Polish'\nwhen = 'turn end'\ndo = ['remove 1 Rust']")),
        [10; 4]
    );
}

#[test]
fn a_second_failure_turns_it_to_stone() {
    let gaze = || {
        once(
            "effect = ['restrained'], until = ['end of its next turn'], then = [{ save = 'con 12', fail = ['petrified'] }]",
        )
    };
    assert_eq!(
        [2, 12].map(|face| duel(gaze(), dummy()).d20s([face]).turns(2).fate(1)),
        [Fate::Out, Fate::Up]
    );
}

#[test]
fn damage_wakes_a_sleeper_who_is_left_prone() {
    let log = sides([
        vec![once("effect = ['unconscious'], until = ['damaged']"), action("do = ['1 cold']")],
        vec![dummy()],
    ])
    .turns(2);
    assert!(!log.is(2, Unconscious) && log.is(2, Prone));
}

#[test]
fn an_ally_spends_an_action_to_wake_a_sleeper() {
    let log = sides([
        vec![once("effect = ['unconscious'], until = ['an action']")],
        vec![attacker("+5", "30 fire"), dummy()],
    ])
    .turns(3);
    assert!(!log.is(1, Unconscious));
}

#[test]
fn invisibility_helps_the_attack_that_ends_it() {
    let imp = attacker("+5", "1 fire").with("[[trait]]\nname = 'Fade'\nwhen = 'fight start'\ndo = [{ effect = ['invisible'], until = ['it attacks'] }]");
    assert_eq!(duel(imp, dummy()).d20s([15; 3]).turns(3).edges(), [Edge::Advantage, Edge::None]);
}

#[test]
fn a_wound_bleeds_at_the_start_of_each_turn_until_it_is_healed() {
    let cut = || once("effect = [], until = ['healed'], on = [{ when = 'turn start', do = ['3 untyped'] }]");
    assert_eq!(duel(cut(), dummy()).turns(4).wounds(1), [1, 3, 3]);
    let mending = dummy().with("[[trait]]\nname = 'Mend'\nwhen = 'turn end'\ndo = ['heal 1']");
    assert_eq!(duel(cut(), mending).turns(4).wounds(1), [1, 3]);
}

#[test]
fn a_success_can_make_a_creature_immune() {
    let moan = action("save = 'wis 12'\nfail = ['frightened']\nsuccess = ['immune to this']");
    assert_eq!(duel(moan, dummy()).d20s([12]).finish().outcome.finish, Finish::Stalemate);
}

#[test]
fn an_escape_is_an_action_and_the_better_of_two_skills() {
    let coil = || once("effect = ['grappled', 'restrained'], until = ['escape 15']");
    let is_held =
        |face| duel(coil(), sheet("skills = { acrobatics = 5 }")).d20s([face]).turns(2).is(1, Restrained);
    assert_eq!([is_held(9), is_held(10)], [true, false]);
}

#[test]
fn a_web_can_be_cut() {
    let web =
        once("effect = ['restrained'], until = ['destroyed ac 10 hp 5']").passive(&["immune to slashing"]);
    assert!(!duel(web, attacker("+5", "5 slashing")).d20s([5, 5]).turns(2).is(1, Restrained));
}

#[test]
fn a_grapple_ends_when_the_grappler_is_incapacitated_pushed_or_left_behind() {
    let is_held = |keys| duel(once("effect = ['grappled']"), action(keys)).turns(2).is(1, Grappled);
    assert!(is_held("do = ['1 cold']"));
    assert!(
        !is_held("do = ['stunned']")
            && !is_held("do = ['1 cold', 'push 10 ft']")
            && !is_held("target = 'self'\ndo = ['teleport 30 ft']")
    );
}

#[test]
fn a_limb_that_holds_a_creature_can_be_used_only_on_it() {
    let snake = action("attack = 'melee +5'\nlimbs = 1\nhit = ['1 cold', { effect = ['grappled'] }]");
    assert_eq!(
        sides([vec![snake], vec![dummy(), dummy()]]).picks([0, 1]).d20s([15, 15]).turns(4).targets(),
        [1, 1]
    );
}

#[test]
fn the_swallowed_reach_only_the_swallower_and_are_freed_by_its_death() {
    let worm = once("effect = ['swallowed'], after = ['prone']").at(5);
    let log = sides([vec![worm, attacker("+5", "1 fire")], vec![attacker("+5", "5 cold")]])
        .picks([1])
        .d20s([15])
        .turns(3);
    assert!(log.targets() == [0] && log.is(2, Prone));
}

#[test]
fn a_dominated_creature_fights_its_friends_and_is_slain_last() {
    let master = once("effect = ['charmed', 'fights for source']")
        .with("[[action]]\nname = 'Slay'\nif = ['target is charmed']\ndo = ['die']");
    let log = sides([vec![master], vec![attacker("+5", "100 fire"), dummy()]]).d20s([15]).finish();
    assert_eq!((log.targets(), log.fate(1), log.outcome.winner), (vec![2], Fate::Dead, Some(0)));
}

#[test]
fn the_banished_neither_reach_nor_are_reached() {
    let banisher = once("effect = ['out of reach'], until = ['1 round']");
    let log = sides([vec![banisher, attacker("+5", "1 fire")], vec![attacker("+5", "50 fire"), dummy()]])
        .d20s([15])
        .turns(3);
    assert_eq!(log.targets(), [3]);
}

#[test]
fn a_berserk_creature_attacks_its_own_side_too() {
    let log = sides([vec![attacker("+5", "1 fire").passive(&["berserk"]), dummy()], vec![dummy()]])
        .d20s([15])
        .one_turn();
    assert_eq!(log.targets(), [1]);
}
