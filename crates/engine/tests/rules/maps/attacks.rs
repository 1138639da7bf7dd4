//! Reach, range, cover, opportunity attacks, and the rules that ask who is near.

use super::*;

fn shot(gap: i16) -> Bout {
    duel(archer().rooted(), dummy()).in_the_open([[0, 0], [gap, 0]])
}

/// It cannot hurt whoever stands beside it, and so makes for another.
fn runner(knacks: &[&str], guard: Sheet) -> Bout {
    let guard = guard.passive(&["immune to all damage"]);
    let runner = if knacks.is_empty() { brute() } else { brute().passive(knacks) };
    sides([vec![runner], vec![guard, dummy()]]).in_the_open([[0, 0], [-1, 0], [25, 0]])
}

#[test]
fn a_long_reach_strikes_from_further_off() {
    let pike = action("attack = 'melee weapon +0'\nreach = 10\nhit = ['1 piercing']");
    assert_eq!(duel(pike, dummy()).in_the_open([[0, 0], [5, 0]]).d20s([10]).one_turn().end(0), [3, 0, 0]);
}

#[test]
fn a_shot_has_disadvantage_beyond_its_normal_range_and_stops_at_its_long_range() {
    assert_eq!(shot(6).d20s([10]).one_turn().edges(), [Edge::None]);
    assert_eq!([7, 24].map(|gap| shot(gap).d20s([10, 10]).one_turn().edges()), [[Edge::Disadvantage]; 2]);
    assert_eq!(shot(25).one_turn().edges(), []);
}

#[test]
fn an_enemy_within_five_feet_spoils_a_shot_unless_it_cannot_act() {
    assert_eq!(shot(1).d20s([10, 10]).one_turn().edges(), [Edge::Disadvantage]);
    let dazed = duel(archer().rooted(), dummy().passive(&["incapacitated"])).in_the_open([[0, 0], [1, 0]]);
    assert_eq!(dazed.d20s([10]).one_turn().edges(), [Edge::None]);
}

#[test]
fn a_spear_is_a_melee_attack_in_the_hand_and_a_ranged_one_in_the_air() {
    let spear =
        || action("attack = 'melee weapon +0'\nrange = 20\nlong_range = 60\nhit = ['1 piercing']").rooted();
    let parrier =
        || sheet("[[reaction]]\nname = 'Parry'\nwhen = 'being hit'\nif = ['it is melee']\ndo = ['parry 5']");
    let wounds =
        |gap| duel(spear(), parrier()).in_the_open([[0, 0], [gap, 0]]).d20s([10]).one_turn().wounds(1);
    assert_eq!([wounds(1), wounds(4)], [vec![], vec![1]]);
}

#[test]
fn the_prone_are_easy_to_hit_within_five_feet_and_hard_from_further_off() {
    let pike = || action("attack = 'melee weapon +0'\nreach = 10\nhit = ['1 piercing']").rooted();
    let edges = |gap| {
        duel(pike(), dummy().passive(&["prone"]))
            .in_the_open([[0, 0], [gap, 0]])
            .d20s([10, 10])
            .one_turn()
            .edges()
    };
    assert_eq!([edges(1), edges(2)], [[Edge::Advantage], [Edge::Disadvantage]]);
}

#[test]
fn cover_adds_two_or_five_to_armor_class_and_a_wall_stops_the_shot() {
    let through = |lane: &str| duel(archer().rooted(), dummy()).on(lane).at([[0, 0], [5, 0]]);
    let armor = |lane| through(lane).d20s([10]).one_turn().attacks()[0].armor_class;
    assert_eq!([armor("......"), armor("....=."), armor("...^..")], [10, 12, 15]);
    assert_eq!(through("...#..\n...#..\n......").one_turn().attacks().len(), 0);
}

#[test]
fn a_creature_in_the_way_gives_half_cover() {
    let cover = |friend| {
        let bout =
            sides([vec![archer().rooted(), dummy()], vec![dummy()]]).in_the_open([[0, 0], friend, [6, 0]]);
        bout.d20s([10]).one_turn().attacks()[0].cover
    };
    assert_eq!([cover([3, 0]), cover([3, 1])], [2, 0]);
}

#[test]
fn cover_adds_to_a_dexterity_save_unless_the_feature_ignores_it() {
    let bonus = |tags: &str| {
        let flame = action(&format!("range = 60\ntags = [{tags}]\nsave = 'dex 10'\nfail = ['1 radiant']"));
        let log = duel(flame.rooted(), dummy()).on("....=.").at([[0, 0], [5, 0]]).d20s([10]).one_turn();
        each!(log, Event::Save { roll, .. } => roll.bonus)
    };
    assert_eq!([bonus(""), bonus("'ignores cover'")], [[2], [0]]);
}

#[test]
fn leaving_an_enemy_s_reach_provokes_one_attack() {
    let log = runner(&[], brute()).d20s([10]).one_turn();
    assert_eq!((log.opportunities(), log.wounds(0), log.end(0)[0]), (vec![1], vec![1], 12));
}

#[test]
fn nobody_is_provoked_that_cannot_see_cannot_react_or_has_no_melee_attack() {
    for guard in [brute().passive(&["blinded"]), brute().passive(&["no reactions"]), archer()] {
        assert_eq!(runner(&[], guard).one_turn().opportunities(), [0; 0]);
    }
    assert_eq!(runner(&["moves without provoking"], brute()).one_turn().opportunities(), [0; 0]);
}

#[test]
fn no_spell_makes_an_opportunity_attack() {
    let guard = action("spell = 1\ntags = ['ongoing']\nattack = 'melee spell +5'\nhit = ['1 fire']");
    assert_eq!(runner(&[], guard).one_turn().opportunities(), [0; 0]);
}

#[test]
fn an_opportunity_attack_takes_the_reaction_unless_there_is_another_for_it() {
    let opportunities = |guard: Sheet, attacks| {
        let foes = vec![guard.passive(&["immune to all damage"]), dummy()];
        let bout = sides([vec![brute(), brute()], foes]).in_the_open([[0, 0], [0, 1], [-1, 0], [25, 0]]);
        bout.d20s(vec![10; attacks]).turns(2).opportunities().len()
    };
    assert_eq!(
        [opportunities(brute(), 1), opportunities(brute().passive(&["1 extra opportunity attack"]), 2)],
        [1, 2]
    );
}

#[test]
fn a_mover_that_is_seized_goes_no_further() {
    let log = runner(&[], action("attack = 'melee weapon +0'\nhit = ['1 piercing', 'grapple 30']"))
        .d20s([10])
        .one_turn();
    assert_eq!(log.path(0).len(), 0);
}

#[test]
fn disengaging_lets_a_shooter_leave_and_shoot() {
    let goblin = archer().passive(&["disengages as a bonus action"]);
    let log = duel(goblin, brute()).in_the_open([[0, 0], [1, 0]]).d20s([10]).one_turn();
    assert_eq!(
        (log.took(0), log.opportunities().len(), log.edges()),
        (vec![Basic::Disengage], 0, vec![Edge::None])
    );
}

#[test]
fn a_dodger_is_attacked_with_disadvantage_and_has_advantage_on_dexterity_saves() {
    let log = duel(dummy(), archer().rooted()).in_the_open([[0, 0], [5, 0]]).d20s([10, 10]).turns(2);
    assert_eq!((log.took(0), log.edges()), (vec![Basic::Dodge], vec![Edge::Disadvantage]));
    let flame = archer()
        .with("[[action]]\nname = 'Flame'\nrange = 60\nsave = 'dex 30'\nfail = ['9 fire']\nuses = '1/day'");
    let log = duel(dummy(), flame.rooted()).in_the_open([[0, 0], [5, 0]]).d20s([10, 10]).turns(2);
    assert_eq!(each!(log, Event::Save { roll, .. } => roll.d20.unwrap().edge), [Edge::Advantage]);
}

#[test]
fn a_readied_attack_meets_whoever_comes_within_reach() {
    let log = duel(brute().rooted(), brute()).in_the_open([[0, 0], [5, 0]]).d20s([10, 10]).turns(2);
    assert_eq!((log.took(0), log.targets()), (vec![Basic::Ready], vec![1, 0]));
}

#[test]
fn a_charge_needs_its_distance_run() {
    let boar = || {
        brute().with(
            "[[trait]]\nname = 'Charge'\nwhen = 'hitting'\nif = ['self charges 20 ft']\ndo = ['5 weapon']",
        )
    };
    let wounds = |gap| duel(boar(), dummy()).in_the_open([[0, 0], [gap, 0]]).d20s([10]).one_turn().wounds(1);
    assert_eq!([wounds(1), wounds(4), wounds(5)], [[1], [1], [6]]);
}

#[test]
fn pack_tactics_needs_an_ally_next_to_the_target() {
    let edges = |ally, dice| {
        let wolves = vec![brute().with("[[trait]]\nlike = 'Pack Tactics'"), dummy()];
        sides([wolves, vec![dummy()]])
            .in_the_open([[0, 0], ally, [1, 0]])
            .d20s(vec![10; dice])
            .one_turn()
            .edges()
    };
    assert_eq!([edges([2, 1], 2), edges([-1, 0], 1)], [[Edge::Advantage], [Edge::None]]);
}

#[test]
fn sneak_attack_needs_an_ally_next_to_the_target() {
    let is_sneaky = |ally| {
        let rogues = vec![shipped(E2014, "rogue-5").only(&["Shortbow"]).rooted(), dummy()];
        let log = sides([rogues, vec![dummy()]]).in_the_open([[0, 0], ally, [6, 0]]).d20s([10]).one_turn();
        log.used(0).contains(&"Sneak Attack")
    };
    assert_eq!([is_sneaky([7, 0]), is_sneaky([8, 0])], [true, false]);
}

#[test]
fn a_heated_body_does_not_burn_at_the_end_of_a_pike() {
    let pike = || action("attack = 'melee weapon +0'\nreach = 10\nhit = ['1 piercing']").rooted();
    let burning = || sheet("[[trait]]\nlike = 'Heated Body'\nwith = { dice = 10 }");
    let burns = |gap| duel(pike(), burning()).in_the_open([[0, 0], [gap, 0]]).d20s([10]).one_turn().wounds(0);
    assert_eq!([burns(1), burns(2)], [vec![10], vec![]]);
}

#[test]
fn a_feature_with_no_range_goes_thirty_feet_and_says_so() {
    let hexer = || action("do = ['1 necrotic']").rooted();
    let hurts = |gap| duel(hexer(), dummy()).in_the_open([[0, 0], [gap, 0]]).averages().one_turn();
    assert_eq!([hurts(6).damage_dealt(), hurts(7).damage_dealt()], [1, 0]);
    let rulings: Vec<_> = hurts(6).standings[0].profile.standing_rulings().collect();
    assert_eq!(rulings, [("Strike", "It gives no reach or range, and is taken to go 30 feet.")]);
}

fn charger(feet: u16, hit: &str, rider: &str) -> Sheet {
    action(&format!("attack = 'melee weapon +0'\nhit = [{hit}]")).with(&format!(
        "[[trait]]\nname = 'Charge'\nwhen = 'hitting'\nif = ['self charges {feet} ft']\ndo = ['{rider}']"
    ))
}

#[test]
fn a_charge_is_measured_to_where_its_target_stood_and_not_to_where_the_hit_puts_it() {
    let goat = charger(5, "'1 bludgeoning', 'push 5 ft'", "poisoned").speed("walk = 30, climb = 30");
    let log = duel(goat, dummy()).on(".HH.").at([[0, 0], [2, 0]]).d20s([10]).one_turn();
    assert_eq!((log.end(1), log.is(1, Poisoned)), ([3, 0, 0], true));
}

#[test]
fn a_run_is_over_when_its_turn_is() {
    let riposte = "[[reaction]]\nname = 'Riposte'\nwhen = 'being missed'\ndo = ['use Strike']";
    let legend =
        sheet("[[legendary_action]]\nname = 'Swipe'\nattack = 'melee weapon +0'\nhit = ['1 slashing']");
    let bout = duel(charger(20, "'1 bludgeoning'", "5 weapon").with(riposte), legend);
    let log = bout.in_the_open([[0, 0], [13, 0]]).d20s([2, 10]).one_turn();
    assert_eq!((log.end(0)[0], log.wounds(1)), (12, vec![1]));
}
