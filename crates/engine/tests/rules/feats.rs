//! What characters do about rolls, their own and their friends', and how they pay for it.

use crate::harness::*;
use AttackOutcome::*;

fn swordsman() -> Sheet {
    attacker("+5", "1d8+3 slashing")
}

fn with_trait(sheet: Sheet, keys: &str) -> Sheet {
    sheet.with(&format!("[[trait]]\nname = 'Knack'\n{keys}"))
}

fn with_reaction(keys: &str) -> Sheet {
    sheet(&format!("[[reaction]]\nname = 'Knack'\n{keys}"))
}

fn gaze() -> Sheet {
    action("save = 'wis 15'\nfail = [{ effect = ['stunned'], until = ['1 min'] }]")
}

#[test]
fn a_die_is_added_to_a_miss_only_if_it_may_be_enough() {
    let inspired = || with_trait(swordsman(), "when = 'missing'\ndo = ['add 1d6 to the attack']");
    let wall = || sheet("armor_class = 18");
    let outcome =
        |rolls: &[Die]| duel(inspired(), wall()).averages().rolls(rolls.to_vec()).one_turn().outcomes();
    assert_eq!(outcome(&[d20(10), d6(3)]), [Hit]);
    assert_eq!(outcome(&[d20(10), d6(2)]), [Miss]);
    assert_eq!(outcome(&[d20(6)]), [Miss]);
}

#[test]
fn no_die_makes_a_hit_of_a_natural_1() {
    let inspired = with_trait(swordsman(), "when = 'missing'\ndo = ['add 1d6 to the attack']");
    assert_eq!(duel(inspired, dummy()).d20s([1]).one_turn().outcomes(), [CriticalMiss]);
}

#[test]
fn a_miss_that_is_rolled_again_can_be_a_critical_hit() {
    let heroic = || with_trait(swordsman(), "when = 'missing'\nuses = '1/day'\ndo = ['reroll']");
    assert_eq!(duel(heroic(), dummy()).d20s([2, 20]).one_turn().damage_dealt(), 12);
    assert_eq!(duel(heroic(), dummy()).d20s([2, 4]).one_turn().outcomes(), [Miss]);
}

#[test]
fn a_stroke_of_luck_makes_a_miss_critical() {
    let lucky = with_trait(swordsman(), "when = 'missing'\ndo = ['critical hit instead']");
    assert_eq!(duel(lucky, dummy()).d20s([2]).one_turn().outcomes(), [CriticalHit]);
}

#[test]
fn a_friend_cuts_a_hit_short() {
    let fight = |face| {
        let bard = with_reaction("when = 'ally being hit'\ndo = ['subtract 1d6 from the attack']");
        sides([vec![swordsman()], vec![dummy(), bard]]).averages().rolls([d20(7), d6(face)]).one_turn()
    };
    assert_eq!(fight(3).outcomes(), [Miss]);
    assert_eq!(fight(2).outcomes(), [Hit]);
}

#[test]
fn a_friend_hinders_an_attack_on_another_but_not_on_itself() {
    let guard = || with_reaction("when = 'ally being attacked'\nrange = 5\ndo = ['impose disadvantage']");
    let log = sides([vec![swordsman()], vec![dummy(), guard()]]).d20s([15, 2]).one_turn();
    assert_eq!((log.edges(), log.outcomes()), (vec![Edge::Disadvantage], vec![Miss]));
    assert_eq!(duel(swordsman(), guard()).d20s([15]).one_turn().edges(), [Edge::None]);
}

#[test]
fn on_a_map_the_friend_has_to_be_in_range_of_its_ally() {
    let fight = |x, rolls: &[u16]| {
        let guard = with_reaction("when = 'ally being attacked'\nrange = 5\ndo = ['impose disadvantage']");
        let bout =
            sides([vec![swordsman()], vec![dummy(), guard]]).in_the_open([[10, 10], [11, 10], [x, 10]]);
        bout.d20s(rolls.to_vec()).one_turn().edges()
    };
    assert_eq!(fight(12, &[15, 2]), [Edge::Disadvantage]);
    assert_eq!(fight(13, &[15]), [Edge::None]);
}

#[test]
fn a_friend_has_a_failed_save_rolled_again_if_it_is_against_the_right_thing() {
    let fight = |against: &str, rolls: &[u16]| {
        let keys = format!(
            "when = 'ally failing a save'\nif = ['the save is against {against}']\ndo = ['reroll with advantage']"
        );
        sides([vec![gaze()], vec![dummy(), with_reaction(&keys)]]).d20s(rolls.to_vec()).one_turn().saves()
    };
    assert_eq!(fight("stunned", &[3, 4, 15]), [true]);
    assert_eq!(fight("charmed", &[3]), [false]);
}

#[test]
fn a_save_is_rolled_again_with_a_bonus_or_gets_a_die() {
    let saver = |step: &str| with_trait(dummy(), &format!("when = 'failing a save'\ndo = ['{step}']"));
    assert_eq!(duel(gaze(), saver("reroll adding 9")).d20s([3, 6]).one_turn().saves(), [true]);
    assert_eq!(duel(gaze(), saver("reroll adding 9")).d20s([3, 5]).one_turn().saves(), [false]);
    assert_eq!(
        duel(gaze(), saver("add 1d10 to the save")).rolls([d20(8), d10(7)]).one_turn().saves(),
        [true]
    );
}

#[test]
fn luck_rerolls_one_1_in_a_roll() {
    let lucky = || swordsman().passive(&["rerolls 1s"]);
    assert_eq!(duel(lucky(), dummy()).d20s([1, 12]).one_turn().outcomes(), [Hit]);
    assert_eq!(duel(lucky(), dummy()).d20s([1, 1]).one_turn().outcomes(), [CriticalMiss]);
    let hindered = lucky().passive(&["disadvantage on attacks"]);
    assert_eq!(duel(hindered, dummy()).d20s([18, 1, 9]).one_turn().attacks()[0].d20.natural, 9);
    assert_eq!(duel(gaze(), dummy().passive(&["rerolls 1s"])).d20s([1, 15]).one_turn().saves(), [true]);
}

#[test]
fn weapon_damage_is_rolled_twice_once_a_round() {
    let savage = swordsman()
        .passive(&["rolls weapon damage twice"])
        .with("[[action]]\nname = 'Both'\nmultiattack = ['2 Strike']");
    let log = duel(savage, dummy()).rolls([d20(15), d8(2), d8(7), d20(15), d8(1)]).one_turn();
    assert_eq!(log.wounds(1), [10, 4]);
}

#[test]
fn resistance_can_be_ignored_but_immunity_cannot() {
    let fight =
        |defence| duel(swordsman().passive(&["ignores resistance"]), sheet(defence)).d20s([15]).one_turn();
    assert_eq!(fight("resistances = ['slashing']").damage_dealt(), 7);
    let fiery = attacker("+5", "7 slashing', '1 fire").passive(&["ignores resistance"]);
    assert_eq!(duel(fiery, sheet("immunities = ['slashing']")).d20s([15]).one_turn().damage_dealt(), 1);
}

#[test]
fn adamantine_makes_a_20_an_ordinary_hit_whatever_the_armor_class() {
    let knight = sheet("armor_class = 30").passive(&["is never critically hit"]);
    assert_eq!(duel(swordsman(), knight).d20s([20]).one_turn().outcomes(), [Hit]);
}

#[test]
fn a_natural_20_is_not_any_critical_hit_and_its_dice_are_not_doubled() {
    let fight = |face| {
        let keen = swordsman().passive(&["critical on 19"]);
        let keen = with_trait(keen, "when = 'hitting'\nif = ['it is a natural 20']\ndo = ['4d6 weapon']");
        duel(keen, dummy()).d20s([face]).one_turn().damage_dealt()
    };
    assert_eq!([fight(19), fight(20)], [12, 26]);
}

#[test]
fn a_survivor_rises_on_an_18() {
    let survivor = dummy().character().passive(&["death saves are 20 from 18"]).at(1);
    let log = sides([vec![swordsman()], vec![survivor, dummy()]]).d20s([15, 18]).turns(2);
    assert_eq!((log.fate(1), log.hit_points(1)), (Fate::Up, 1));
}

#[test]
fn a_miss_sets_off_both_sides_triggers() {
    let studied = with_trait(swordsman(), "when = 'after missing'\ndo = ['2 psychic']");
    let killer = with_reaction("when = 'being missed'\ndo = ['5 force']");
    let log = duel(studied, killer).d20s([2]).one_turn();
    assert_eq!((log.wounds(1), log.wounds(0)), (vec![2], vec![5]));
}

#[test]
fn an_opening_is_for_its_makers_next_attack_alone() {
    let vexing = action(
        "attack = 'melee weapon +5'\nhit = ['1 piercing', { effect = ['attackers have advantage'], \
         while = ['target is source'], until = ['source attacks it'] }]",
    );
    let log = sides([vec![vexing, swordsman()], vec![dummy()]]).d20s([15, 15, 2, 2, 15, 15]).turns(7);
    assert_eq!(log.edges(), [Edge::None, Edge::None, Edge::Advantage, Edge::None, Edge::None]);
}

#[test]
fn a_step_goes_on_to_another_enemy_which_on_a_map_has_to_be_beside_the_first() {
    let cleaver = || {
        action(
            "attack = 'melee weapon +5'\nreach = 10\nhit = ['4 slashing', { to = 'another enemy', do = ['2 slashing'] }]",
        )
    };
    let bout = || sides([vec![cleaver()], vec![dummy(), dummy()]]).d20s([15]);
    assert_eq!(bout().one_turn().wounds(2), [2]);
    assert_eq!(bout().in_the_open([[10, 10], [11, 10], [11, 11]]).one_turn().wounds(2), [2]);
    assert_eq!(bout().in_the_open([[10, 10], [11, 10], [9, 10]]).one_turn().damage_dealt(), 4);
}

#[test]
fn a_feature_takes_as_many_uses_as_it_spends() {
    let monk = action("uses = '5/rest'\npool = 'Focus'\nspends = 2\ndo = ['9 force']");
    assert_eq!(duel(monk, dummy()).turns(6).wounds(1), [9, 9]);
}

#[test]
fn the_last_uses_pay_for_every_target() {
    let wand = action("uses = '3/day'\npool = 'Charges'\nspends = 2\ntarget = '2 enemies'\ndo = ['9 force']");
    assert_eq!(sides([vec![wand], vec![dummy(), dummy()]]).turns(4).damage_dealt(), 18);
}

#[test]
fn uses_come_back_up_to_the_pools_size() {
    let monk = action("uses = '2/day, 1 back on a rest'\npool = 'Focus'\ndo = ['9 force']");
    let monk = with_trait(
        monk,
        "when = 'turn end'\nuses = '1/day'\nunless = ['self has 1 use of Focus']\ndo = ['regain 5 Focus']",
    );
    assert_eq!(duel(monk, dummy()).turns(12).wounds(1).len(), 4);
}

#[test]
fn laying_on_hands_spends_what_it_heals() {
    let paladin = action("uses = '25/day'\ntarget = 'ally'\ndo = ['heal from the pool']");
    let log = sides([vec![paladin, dummy().at(80), dummy().at(84)], vec![dummy()]]).turns(9);
    assert_eq!(each!(log, Event::Healed { amount, .. } => amount), [20, 5]);
}

#[test]
fn shared_damage_has_no_type_to_resist() {
    let bonded = with_trait(dummy(), "when = 'damaged'\ndo = ['suffer the damage']");
    let attacker = swordsman().edit(|block| block.resistances = vec!["all damage".parse().unwrap()]);
    assert_eq!(duel(attacker, bonded).d20s([15]).one_turn().wounds(0), [7]);
}

#[test]
fn one_that_has_moved_knows_it() {
    let fight = |x| {
        let steady =
            with_trait(swordsman(), "unless = ['self has moved']\npassive = ['+10 to weapon damage']");
        duel(steady, dummy()).in_the_open([[10, 10], [x, 10]]).d20s([15]).one_turn().damage_dealt()
    };
    assert_eq!([fight(11), fight(13)], [17, 7]);
}

fn paladin() -> Sheet {
    let smite = |slot| {
        format!(
            "[[trait]]\nname = 'Smite'\nwhen = 'hitting'\nslot = {slot}\ndo = ['{}d8 radiant']\n",
            slot + 1
        )
    };
    swordsman().with(&format!("spellcasting = [{{ slots = [2, 0, 1] }}]\n{}{}", smite(1), smite(3)))
}

#[test]
fn a_smite_takes_one_slot_and_the_highest_for_a_critical_hit() {
    let dealt =
        |face, hit_points| duel(paladin(), dummy().at(hit_points)).d20s([face]).one_turn().damage_dealt();
    assert_eq!(dealt(15, 60), 7 + 9);
    assert_eq!(dealt(20, 60), 12 + 36);
    assert_eq!(dealt(15, 100), 7 + 18);
}

#[test]
fn nobody_smites_what_the_sword_fells_alone() {
    assert_eq!(duel(paladin(), dummy().at(7)).d20s([15]).one_turn().used(0), ["Strike"]);
}

#[test]
fn endurance_is_of_no_use_against_a_blow_that_kills_outright() {
    let fate = |damage: &str| {
        let orc = sheet("hit_points = 10").character();
        let orc =
            with_trait(orc, "when = 'dropping'\nunless = ['the damage kills outright']\ndo = ['stay at 1']");
        duel(attacker("+5", damage), orc).d20s([15]).one_turn().fate(1)
    };
    assert_eq!([fate("19 slashing"), fate("20 slashing")], [Fate::Up, Fate::Dead]);
}
