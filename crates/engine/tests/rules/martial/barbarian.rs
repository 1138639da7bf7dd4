use super::*;

const RAGING: [&str; 2] = ["Rage", "Greataxe"];

#[test]
fn rage_adds_2_then_3_then_4_to_damage() {
    for edition in BOTH {
        let damage = |class| {
            duel(hero(edition, class, &RAGING), bruiser("1 slashing")).d20s([10]).one_turn().wounds(1)[0]
        };
        // 1d12 and Strength.
        assert_eq!(["barbarian 1", "barbarian 9", "barbarian 16"].map(damage), [9 + 2, 11 + 3, 11 + 4]);
    }
}

#[test]
fn rage_halves_a_weapon_s_damage_and_not_fire() {
    for edition in BOTH {
        let foes = vec![bruiser("5 slashing"), bruiser("5 fire")];
        let log = sides([vec![hero(edition, "barbarian 3", &RAGING)], foes]).d20s([10; 3]).turns(3);
        assert_eq!(log.wounds(0), [2, 5]);
    }
}

#[test]
fn rage_gives_advantage_on_strength_saves() {
    for edition in BOTH {
        let log = duel(hero(edition, "barbarian 5", &RAGING), gazer("str 5")).d20s([10; 3]).turns(2);
        assert_eq!(log.save_edges(), [Edge::Advantage]);
    }
}

#[test]
fn nobody_rages_in_heavy_armor() {
    for edition in BOTH {
        let knight = hero_with(edition, "barbarian 1", "masteries = []\narmor = 'plate'", &RAGING);
        assert_eq!(duel(knight, bruiser("1 slashing")).d20s([10]).one_turn().used(0), ["Greataxe"]);
    }
}

#[test]
fn a_2014_rage_lapses_without_a_blow_given_or_taken_until_it_is_persistent() {
    let lapses = |log: Log| {
        each!(log, Event::EffectEnds { effect, cut_short: false, .. } if effect.name.to_string() == "Rage" => ()).len()
    };
    let idle = |class| lapses(duel(hero(E2014, class, &["Rage"]), ox()).turns(4));
    assert_eq!([idle("barbarian 14"), idle("barbarian 15")], [1, 0]);
    assert_eq!(
        lapses(duel(hero(E2014, "barbarian 14", &["Rage"]), bruiser("2 fire")).d20s([10; 3]).turns(6)),
        0
    );
}

#[test]
fn a_2024_rage_ends_with_incapacity_until_it_is_persistent() {
    let is_raging = |class| {
        let log = duel(hero(E2024, class, &["Rage"]), curser(&["stunned"])).turns(2);
        log.effects(0).iter().any(|it| it.name.to_string() == "Rage")
    };
    assert_eq!(["barbarian 14", "barbarian 15"].map(is_raging), [false, true]);
}

#[test]
fn a_reckless_attack_has_advantage_and_gives_it() {
    for edition in BOTH {
        let barbarian = hero(edition, "barbarian 2", &["Reckless Attack", "Greataxe"]);
        assert_eq!(duel(barbarian, bruiser("1 fire")).d20s([10; 4]).turns(2).edges(), [Edge::Advantage; 2]);
    }
}

#[test]
fn danger_sense_helps_dexterity_saves_and_in_2014_needs_eyes() {
    let edge = |edition, rolls| {
        let blind = hero(edition, "barbarian 2", &["Danger Sense"]).passive(&["blinded"]);
        duel(gazer("dex 5"), blind).d20s(vec![10; rolls]).one_turn().save_edges()[0]
    };
    assert_eq!([edge(E2014, 1), edge(E2024, 2)], [Edge::None, Edge::Advantage]);
    let log = duel(gazer("dex 5"), hero(E2014, "barbarian 2", &["Danger Sense"])).d20s([10; 2]).one_turn();
    assert_eq!(log.save_edges(), [Edge::Advantage]);
}

#[test]
fn feral_instinct_gives_advantage_on_initiative() {
    for edition in BOTH {
        let barbarian = hero_with(edition, "barbarian 7", "feats = []", &["Feral Instinct"]);
        let log = duel(barbarian, ox()).options(|it| it.listed_order = false).d20s([3, 15, 1]).one_turn();
        assert_eq!(each!(log, Event::Initiative { total, .. } => total)[0], 15 + 2);
    }
}

#[test]
fn a_brutal_critical_rolls_one_two_and_three_more_dice() {
    for (class, dice) in [("barbarian 9", 3), ("barbarian 13", 4), ("barbarian 17", 5)] {
        let bout = duel(hero(E2014, class, &["Brutal Critical", "Greataxe"]), ox());
        assert_eq!(
            bout.rolls([d20(20)]).rolls(vec![(12, 10); dice]).one_turn().wounds(1),
            [10 * dice as i32 + 5]
        );
    }
}

#[test]
fn relentless_rage_gets_harder_by_5_each_time() {
    for (edition, left) in [(E2014, 1), (E2024, 22)] {
        let bout =
            || duel(hero(edition, "barbarian 11", &["Rage", "Relentless Rage"]).at(5), bruiser("30 fire"));
        assert_eq!(bout().d20s([10, 10]).turns(2).hit_points(0), left);
        let log = bout().d20s([10, 10, 10, 10, 10, 10]).turns(6);
        assert_eq!((log.dcs(), log.saves()), (vec![10, 15, 20], vec![true, true, false]));
    }
}

#[test]
fn relentless_rage_does_not_save_from_massive_damage() {
    for edition in BOTH {
        let barbarian = hero(edition, "barbarian 11", &["Rage", "Relentless Rage"]).at(5);
        let log = duel(barbarian, bruiser("500 fire")).d20s([10]).turns(2);
        assert_eq!((log.dcs(), log.hit_points(0)), (vec![], 0));
    }
}

#[test]
fn indomitable_might_makes_a_strength_save_as_good_as_the_score() {
    let saves = |dc: &str| {
        duel(gazer(dc), hero(E2024, "barbarian 18", &["Indomitable Might"])).d20s([1]).one_turn().saves()
    };
    assert_eq!([saves("str 20"), saves("str 21")], [[true], [false]]);
}

#[test]
fn indomitable_might_breaks_a_hold_on_any_roll() {
    for edition in BOTH {
        let log =
            duel(hero(edition, "barbarian 18", &["Indomitable Might"]), holder(20)).d20s([1]).one_turn();
        assert!(log.was_given(0, "Hold") && !log.is(0, Grappled));
    }
}

#[test]
fn a_2014_frenzy_is_a_bonus_attack_from_the_second_turn_and_ends_in_exhaustion() {
    let berserker = || hero(E2014, "barbarian 3", &["Rage", "Frenzy", "Greataxe"]);
    assert_eq!(duel(berserker(), ox()).d20s([10; 3]).turns(3).wounds(1), [11; 3]);
    assert!(!duel(berserker(), ox()).d20s([1; 19]).turns(20).is(0, Exhaustion));
    assert!(duel(berserker(), ox()).d20s([1; 20]).turns(21).is(0, Exhaustion));
}

#[test]
fn a_2024_frenzy_adds_a_d6_for_each_point_of_rage_damage_to_the_first_hit() {
    let wounds = |class| {
        duel(hero(E2024, class, &["Rage", "Frenzy", "Greataxe", "Extra Attack"]), ox())
            .d20s([10; 2])
            .one_turn()
            .wounds(1)
    };
    assert_eq!([wounds("barbarian 5"), wounds("barbarian 9")], [[12 + 7, 12], [14 + 10, 14]]);
}

#[test]
fn a_mindless_rage_ends_fear_and_keeps_it_off() {
    for edition in BOTH {
        let berserker = || hero(edition, "barbarian 6", &["Rage", "Mindless Rage"]);
        assert!(!duel(berserker(), curser(&["frightened"])).turns(2).is(0, Frightened));
        assert!(duel(curser(&["frightened"]), berserker()).one_turn().is(1, Frightened));
        assert!(!duel(curser(&["frightened"]), berserker()).turns(2).is(1, Frightened));
    }
}

#[test]
fn retaliation_answers_one_melee_wound_a_round() {
    for (edition, class) in [(E2014, "barbarian 14"), (E2024, "barbarian 10")] {
        let berserker = || hero(edition, class, &["Retaliation", "Greataxe"]);
        assert_eq!(duel(flailer("1 fire"), berserker()).d20s([10; 3]).one_turn().targets(), [1, 0, 1]);
        assert_eq!(duel(sniper("1 fire"), berserker()).d20s([10]).one_turn().targets(), [1]);
    }
}

#[test]
fn a_2014_intimidating_presence_goes_by_charisma_and_is_resisted_for_good() {
    let bout = || duel(hero(E2014, "barbarian 10", &["Intimidating Presence"]), gazer("str 1"));
    let log = bout().d20s([11]).one_turn();
    assert_eq!((log.dcs(), log.is(1, Frightened)), (vec![8 + 4], true));
    assert_eq!(bout().d20s([12, 10]).turns(3).times(0, "Intimidating Presence"), 1);
}

#[test]
fn a_2024_intimidating_presence_frightens_a_crowd_and_comes_back_for_a_rage() {
    let berserker = hero(E2024, "barbarian 14", &["Rage", "Intimidating Presence"]);
    let foes = vec![bruiser("20 fire"); 2];
    // Two attacks; two saves made; two attacks; two saves failed.
    let log = sides([vec![berserker], foes]).d20s([1, 1, 18, 18, 1, 1, 17, 17]).turns(7);
    assert_eq!((log.dcs(), log.is(1, Frightened), log.is(2, Frightened)), (vec![8 + 5 + 5; 4], true, true));
}

#[test]
fn an_instinctive_pounce_is_half_of_its_speed() {
    let squares = |class| {
        let barbarian = hero(E2024, class, &RAGING);
        duel(barbarian, sniper("1 fire")).in_the_open([[2, 2], [25, 2]]).one_turn().squares(0)
    };
    assert_eq!(squares("barbarian 7") - squares("barbarian 6"), 4);
}

fn brute(class: &str) -> Sheet {
    hero(E2024, class, &["Reckless Attack", "Brutal Strike", "Poised", "Greataxe", "Extra Attack"])
}

#[test]
fn a_brutal_strike_trades_one_attack_s_advantage_for_a_d10_and_then_two() {
    for (class, extra) in [("barbarian 9", 5), ("barbarian 17", 11)] {
        let log = duel(brute(class), ox()).d20s([10; 3]).one_turn();
        assert_eq!((log.edges(), log.wounds(1)), (vec![Edge::None, Edge::Advantage], vec![11 + extra, 11]));
        assert!(log.was_given(1, "Hamstring Blow"));
    }
    assert_eq!(duel(brute("barbarian 9"), ox()).d20s([1, 10, 10]).one_turn().wounds(1), [11]);
}

#[test]
fn a_forceful_blow_breaks_a_hold() {
    let log = duel(brute("barbarian 9"), holder(30)).d20s([10; 3]).one_turn();
    assert!(log.was_given(0, "Hold") && !log.is(0, Grappled));
}

#[test]
fn a_staggering_blow_spoils_saves_until_one_fails() {
    let twice = "[[bonus_action]]\nname = 'Glare'\nif = ['self has attacked']\ntimes = 2\nsave = 'wis 15'\nfail = ['1 fire']";
    let log = duel(brute("barbarian 13").with(twice), ox()).d20s([10; 6]).one_turn();
    assert_eq!(log.save_edges(), [Edge::Disadvantage, Edge::None]);
}

#[test]
fn a_sundering_blow_gives_the_next_of_the_others_attacks_5() {
    let log = sides([vec![brute("barbarian 13"), flailer("1 fire")], vec![ox()]]).d20s([10; 5]).turns(2);
    assert_eq!(log.attacks().iter().map(|it| it.armor_class).collect::<Vec<_>>(), [10, 10, 5, 10]);
}
