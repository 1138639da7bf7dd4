//! Initiative, surprise, limited uses, triggers, arrivals, and how a fight ends.

use crate::harness::*;

fn order(log: &Log) -> Vec<usize> {
    each!(log, Event::Turn { id, .. } => id.index())
}

fn rolled(bout: Bout) -> Bout {
    bout.options(|options| options.listed_order = false)
}

#[test]
fn the_highest_initiative_acts_first() {
    let bout = sides([vec![dummy()], vec![sheet("abilities = { dex = 16 }")], vec![sheet("initiative = 9")]]);
    assert_eq!(order(&rolled(bout).d20s([12, 10, 5]).turns(3)), [2, 1, 0]);
}

#[test]
fn an_initiative_tie_goes_at_random_and_not_to_dexterity() {
    let first = |pick| {
        order(
            &rolled(duel(sheet("abilities = { dex = 14 }"), dummy())).d20s([8, 10]).picks([pick]).one_turn(),
        )
    };
    assert_eq!([first(0), first(1)], [[1], [0]]);
}

#[test]
fn surprise_costs_a_turn_in_2014_and_gives_disadvantage_on_initiative_in_2024() {
    let ambush = || duel(dummy(), attacker("+5", "1 fire")).side(1, |side| side.surprised = true);
    let old = ambush().d20s([15]).turns(4);
    assert_eq!((old.turns_lost(1), old.attacks().len()), (1, 1));
    let new = rolled(ambush().edition(E2024)).d20s([10, 20, 9, 15]).turns(2);
    assert_eq!((order(&new), new.attacks().len()), (vec![0, 1], 1));
}

#[test]
fn hit_points_are_rolled_or_averaged_and_never_below_1() {
    let maximum = |dice, rolling, rolls: &[Die]| {
        let bout = duel(sheet(&format!("hit_points = '{dice}'")), dummy())
            .options(|options| options.hit_points = rolling);
        bout.rolls(rolls.to_vec()).one_turn().standings[0].maximum
    };
    assert_eq!(maximum("5d8", Rolling::Average, &[]), 22);
    assert_eq!(maximum("2d8+2", Rolling::Rolled, &[d8(1), d8(8)]), 11);
    assert_eq!(maximum("1d4-1", Rolling::Rolled, &[d4(1)]), 1);
}

#[test]
fn ten_a_round_and_twenty_once_a_day_make_fifty_in_three_rounds() {
    let hero =
        action("do = ['10 fire']").with("[[bonus_action]]\nname = 'Burst'\nuses = '1/day'\ndo = ['20 fire']");
    assert_eq!(duel(hero, dummy()).turns(6).damage_dealt(), 50);
}

#[test]
fn a_recharge_works_alike_in_every_section() {
    for (section, when) in [
        ("action", ""),
        ("bonus_action", ""),
        ("legendary_action", ""),
        ("reaction", "when = 'enemy turn start'"),
    ] {
        let dragon =
            sheet(&format!("[[{section}]]\nname = 'Blast'\nuses = 'recharge 5-6'\n{when}\ndo = ['7 fire']"));
        assert_eq!(duel(dragon, dummy()).rolls([d6(4), d6(5)]).turns(6).wounds(1), [7, 7], "{section}");
    }
}

#[test]
fn features_in_one_pool_share_their_uses() {
    let breath = |name, damage| {
        format!("[[action]]\nname = '{name}'\nuses = '1/day'\npool = 'Breath'\ndo = ['{damage} fire']\n")
    };
    assert_eq!(duel(sheet(&(breath("Hot", 9) + &breath("Warm", 5))), dummy()).turns(4).wounds(1), [9]);
}

#[test]
fn once_a_turn_is_once_on_each_creatures_turn() {
    let spines = dummy()
        .with("[[trait]]\nname = 'Spines'\nwhen = 'after being hit'\nuses = '1/turn'\ndo = ['2 piercing']");
    let twice = || attacker("+5", "1 fire").with("[[action]]\nname = 'Both'\nmultiattack = ['2 Strike']");
    let log = sides([vec![twice(), twice()], vec![spines]]).d20s([15; 4]).turns(2);
    assert_eq!((log.wounds(0), log.wounds(1)), (vec![2], vec![2]));
}

#[test]
fn legendary_actions_come_one_after_each_other_turn_and_return_on_its_own() {
    let dragon = sheet(
        "legendary_uses = 2\nlegendary_uses_in_lair = 3\n[[legendary_action]]\nname = 'Tail'\ndo = ['1 cold']",
    );
    let bout = || sides([vec![dragon.clone()], vec![dummy(); 3]]);
    assert_eq!([1, 2, 4, 6].map(|turns| bout().turns(turns).damage_dealt()), [0, 1, 2, 3]);
    assert_eq!(bout().side(0, |side| side.in_lair = true).turns(4).damage_dealt(), 3);
    assert_eq!(duel(dragon.passive(&["stunned"]), dummy()).turns(2).damage_dealt(), 0);
}

#[test]
fn an_aura_catches_no_more_in_a_round_than_its_area() {
    let stench = sheet(
        "[[trait]]\nname = 'Stench'\nwhen = 'enemy turn start'\ntarget = '10 ft radius'\ndo = ['1 poison']",
    );
    let log = sides([vec![stench], vec![dummy(); 3]]).turns(8);
    assert_eq!([1, 2, 3].map(|who| log.hit_points(who)), [98, 98, 100]);
}

#[test]
fn a_trigger_can_grant_an_action_or_a_bonus_attack() {
    let surge = action("do = ['3 fire']")
        .with("[[trait]]\nname = 'Surge'\nwhen = 'turn start'\nuses = '1/rest'\ndo = ['take an action']");
    assert_eq!(duel(surge, dummy()).turns(3).wounds(1), [3, 3, 3]);
    let gnoll = attacker("+5", "5 fire")
        .with("[[bonus_action]]\nname = 'Rampage'\nwhen = 'felling'\ndo = ['use Strike']");
    assert_eq!(sides([vec![gnoll], vec![dummy().at(5); 3]]).d20s([15, 15]).one_turn().targets(), [1, 2]);
}

#[test]
fn a_die_can_choose_among_results() {
    let chaos = || {
        action(
            "do = [{ roll = 8, results = [{ from = 3, do = ['1 fire'] }, { from = 7, do = ['9 fire'] }] }]",
        )
    };
    assert_eq!(
        [2, 3, 6, 7].map(|face| duel(chaos(), dummy()).rolls([d8(face)]).one_turn().damage_dealt()),
        [0, 1, 1, 9]
    );
}

#[test]
fn the_summoned_act_right_after_their_summoner() {
    let log =
        duel(action("uses = '1/day'\ntarget = 'self'\ndo = ['summon 2 rat']"), dummy()).d20s([2, 2]).turns(4);
    assert_eq!((order(&log), log.standings[3].side), (vec![0, 3, 2, 1], 0));
}

#[test]
fn a_split_makes_two_with_half_the_hit_points_each() {
    let jelly = dummy().with("[[reaction]]\nname = 'Split'\nwhen = 'damaged'\ndo = ['split']");
    let log = duel(action("do = ['9 slashing']"), jelly).one_turn();
    assert_eq!((log.hit_points(1), log.hit_points(2)), (45, 45));
}

#[test]
fn the_fight_ends_at_the_last_blow_and_that_round_counts() {
    let twice = attacker("+5", "40 fire").with("[[action]]\nname = 'Both'\nmultiattack = ['2 Strike']");
    let outcome = duel(dummy(), twice).d20s([15; 3]).finish().outcome;
    assert_eq!((outcome.winner, outcome.rounds), (Some(1), 2));
}

#[test]
fn no_side_standing_is_a_draw() {
    let bomb = dummy()
        .at(1)
        .with("[[trait]]\nname = 'Burst'\nwhen = 'death'\ntarget = '10 ft radius'\ndo = ['100 fire']");
    let outcome = duel(action("do = ['1 cold']"), bomb).finish().outcome;
    assert_eq!((outcome.winner, outcome.finish), (None, Finish::Wipeout));
}

#[test]
fn a_hopeless_fight_is_noticed_at_once_and_an_endless_one_after_100_rounds() {
    let ghost = || action("do = ['5 necrotic']").passive(&["immune to necrotic"]);
    let hopeless = duel(ghost(), ghost()).finish().outcome;
    assert_eq!((hopeless.finish, hopeless.rounds), (Finish::Stalemate, 1));
    let mending = dummy().with("[[trait]]\nname = 'Mend'\nwhen = 'turn start'\ndo = ['heal 10']");
    let endless = duel(ghost(), mending).finish().outcome;
    assert_eq!((endless.finish, endless.rounds, endless.winner), (Finish::TimeUp, 100, None));
}

#[test]
fn rules_that_feed_each_other_for_ever_end_the_fight() {
    let echo =
        || action("do = ['1 fire']").with("[[trait]]\nname = 'Echo'\nwhen = 'damaged'\ndo = ['0 fire']");
    assert_eq!(duel(echo(), echo()).finish().outcome.finish, Finish::Runaway);
}

#[test]
fn a_multiattack_stops_at_a_friend_whom_it_has_brought_to_its_senses() {
    let master =
        action("uses = '1/day'\ndo = [{ effect = ['fights for source'], until = ['damaged'], worth = 50 }]");
    let friend =
        attacker("+0", "1 slashing").with("[[action]]\nname = 'Multiattack'\nmultiattack = ['2 Strike']");
    let bout = sides([vec![master], vec![dummy().at(50), friend]]);
    let weakest = |side: &mut Side| side.selector = Some(Selector::LowestHealth);
    assert_eq!(bout.side(0, weakest).side(1, weakest).d20s([15, 15]).turns(3).targets(), [1, 0]);
}

#[test]
fn the_turn_that_the_dead_would_have_had_is_no_turn_to_others() {
    let curser = action("do = [{ effect = ['-1 ac'], until = ['1 min'] }]").at(1);
    let watcher =
        attacker("+0", "1 slashing").with("[[trait]]\nname = 'Tick'\nwhen = 'any turn end'\ndo = ['heal 1']");
    let bout = sides([vec![curser, dummy()], vec![watcher]])
        .side(1, |side| side.selector = Some(Selector::LowestHealth));
    // Three turns, the dead curser's, and the dummy's.
    let log = bout.d20s([15]).turns(5);
    assert_eq!((log.fate(0), log.used(2).iter().filter(|name| **name == "Tick").count()), (Fate::Dead, 4));
}
