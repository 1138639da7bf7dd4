//! Plays that any table would groan at.

use crate::harness::*;

/// The move that the first creature chooses, and at whom. No die is rolled.
fn first_choice(bout: Bout) -> (&'static str, usize) {
    let lineup = bout.lineup();
    let (mut arena, mut dice) = (Arena::new(), Script::default());
    let mut progress = arena.start(&lineup, &mut dice, ());
    while let Progress::Waiting(position) = progress {
        if let (AskedFor::Action, Choice::Use { using, target }) = (position.asked_for, position.preferred) {
            let user = lineup.entrants().nth(position.chooser.index()).unwrap().1.profile;
            return (user.moves()[usize::from(using)].name(), target.index());
        }
        progress = arena.update(&lineup, &position, position.preferred, &mut dice, ()).unwrap();
    }
    panic!("nobody acted")
}

fn brute() -> Sheet {
    attacker("+5", "10 slashing")
}

fn hag() -> Sheet {
    sheet("[[spellcasting]]\nat_will = ['Magic Missile']")
}

/// It has been under this effect since before the fight.
fn under(sheet: Sheet, effect: &str) -> Sheet {
    sheet.with(&format!("[[trait]]\nname = 'Plight'\nwhen = 'fight start'\ntarget = 'self'\ndo = [{effect}]"))
}

fn other(name: &str, keys: &str) -> String {
    format!("[[action]]\nname = '{name}'\n{keys}")
}

#[test]
fn a_drain_is_worth_the_hit_points_that_it_takes() {
    assert_eq!(duel(action("do = ['drain 50']"), dummy()).one_turn().hit_points(1), 50);
}

#[test]
fn a_daily_healing_is_not_spent_on_one_hit_point() {
    let preserve = other("Preserve", "uses = '1/rest'\ntarget = 'ally'\ndo = ['heal 25 up to half']");
    let used =
        |left| sides([vec![dummy().with(&preserve), dummy().at(left)], vec![dummy()]]).one_turn().used(0);
    assert_eq!([used(49), used(10)], [vec![], vec!["Preserve"]]);
}

#[test]
fn nobody_turns_invisible_before_blindsight() {
    let fade = other("Fade", "target = 'self'\ndo = [{ effect = ['invisible'], until = ['1 min'] }]");
    let choice = |foe| first_choice(duel(brute().with(&fade), foe)).0;
    assert_eq!(
        [choice(brute()), choice(brute().edit(|block| block.senses.blindsight = 60))],
        ["Fade", "Strike"]
    );
}

#[test]
fn a_magic_missile_is_met_with_shield_and_not_with_counterspell() {
    let log = duel(hag(), shipped(E2014, "wizard-5")).averages().one_turn();
    assert_eq!((log.used(0), log.used(1)), (vec!["Magic Missile"], vec!["Mage Armor", "Shield"]));
}

#[test]
fn a_magic_missile_goes_to_someone_with_no_shield() {
    let bout = sides([vec![hag()], vec![shipped(E2014, "wizard-5"), dummy()]]);
    assert_eq!(first_choice(bout), ("Magic Missile", 2));
}

#[test]
fn an_area_is_not_cast_over_a_foe_that_damage_would_set_free() {
    let flames = other("Flames", "target = '30 ft cone'\ndo = ['8 fire']");
    let choice =
        |foe| first_choice(sides([vec![action("do = ['10 cold']").with(&flames)], vec![foe, brute()]]));
    let turned = under(brute(), "{ effect = ['no actions'], until = ['1 min', 'damaged'] }");
    assert_eq!([choice(brute()), choice(turned)], [("Flames", 1), ("Strike", 2)]);
}

#[test]
fn nobody_is_put_to_sleep_inside_a_harmful_aura() {
    let sleep = other("Sleep", "do = [{ effect = ['unconscious'], until = ['1 min', 'damaged'] }]");
    let aura =
        "{ effect = [], on = [{ when = 'enemy turn start', target = '15 ft radius', do = ['9 radiant'] }] }";
    let choice = |friend| first_choice(sides([vec![brute().with(&sleep), friend], vec![brute(), brute()]])).0;
    assert_eq!([choice(dummy()), choice(under(dummy(), aura))], ["Sleep", "Strike"]);
}

#[test]
fn a_master_turns_from_its_new_thrall_to_another_foe() {
    let enslave =
        "[[part]]\nname = 'Enslave'\ndo = [{ effect = ['fights for source'], until = ['damaged'] }]";
    let master =
        action("do = ['5 fire']").with(enslave).with(&other("Both", "multiattack = ['Enslave, Strike']"));
    let log = sides([vec![master], vec![brute(), brute()]]).one_turn();
    assert_eq!((log.wounds(1), log.wounds(2)), (vec![], vec![5]));
}

#[test]
fn a_blessing_takes_the_lowest_slot_that_covers_everyone() {
    let level = |friends| {
        let cleric = sheet("[[spellcasting]]\nslots = [1, 1, 1, 1, 1, 1, 1]\nprepared = ['Bless']");
        let log = sides([[vec![cleric], vec![brute(); friends]].concat(), vec![sheet("hit_points = 900")]])
            .one_turn();
        each!(log, Event::Uses { strike, .. } => strike.using.cast_at())
    };
    assert_eq!([level(2), level(3)], [[Some(1)], [Some(2)]]);
}

#[test]
fn a_high_slot_is_not_burnt_on_a_frail_foe() {
    let level = |hit_points| {
        let mage = sheet("[[spellcasting]]\ndc = 15\nslots = [1, 1, 1, 1, 1]\nprepared = ['Burning Hands']");
        let log = duel(mage, dummy().at(hit_points)).d20s([1]).one_turn();
        each!(log, Event::Uses { strike, .. } => strike.using.cast_at())
    };
    assert_eq!([level(2), level(100)], [[Some(1)], [Some(5)]]);
}

#[test]
fn a_thrifty_side_keeps_its_daily_uses() {
    let choice = |thrift| {
        let blaster = action("do = ['10 fire']").with(&other("Blast", "uses = '1/day'\ndo = ['15 fire']"));
        first_choice(duel(blaster, dummy()).side(0, |side| side.thrift = thrift)).0
    };
    assert_eq!([choice(0), choice(20)], ["Blast", "Strike"]);
}

#[test]
fn a_lone_charmer_charms_one_of_several_foes() {
    let charm = other("Charm", "do = [{ effect = ['charmed'], until = ['damaged'] }]");
    let choice =
        |friends| first_choice(sides([[vec![brute().with(&charm)], friends].concat(), vec![brute(); 2]])).0;
    assert_eq!([choice(vec![]), choice(vec![dummy()])], ["Charm", "Strike"]);
}

#[test]
fn legendary_resistance_is_feared_only_while_it_lasts() {
    let hold = other("Hold", "save = 'wis 30'\nfail = [{ effect = ['stunned'], until = ['1 round'] }]");
    let resist = "[[trait]]\nname = 'Resist'\nwhen = 'failing a save'\nuses = '3/day'\ndo = ['succeed']";
    let spend = "[[trait]]\nname = 'Brace'\nwhen = 'fight start'\ntarget = 'self'\nsave = 'con 30'\nfail = ['poisoned']\n";
    let choice = |foe| first_choice(duel(action("do = ['12 fire']").with(&hold), foe)).0;
    assert_eq!(
        [choice(brute().with(resist)), choice(brute().with(resist).with(&spend.repeat(3)))],
        ["Strike", "Hold"]
    );
}

#[test]
fn evasion_is_seen() {
    let blast = other("Blast", "save = 'dex 11'\nfail = ['20 fire']\nsuccess = ['half damage']");
    let choice = |foe| first_choice(duel(action("do = ['10 cold']").with(&blast), foe)).0;
    // 15 on average, and 5 with Evasion.
    assert_eq!([choice(dummy()), choice(dummy().passive(&["evasion"]))], ["Blast", "Strike"]);
}

#[test]
fn a_wider_critical_range_is_seen() {
    let choice = |range| {
        let swordsman =
            attacker("+0", "10d3 slashing").with(&other("Bolt", "do = ['14 force']")).passive(&[range]);
        first_choice(duel(swordsman, dummy())).0
    };
    // 20 a hit, 11 times in 20, and 20 more for each critical face: 12 with one face, and 16 with five.
    assert_eq!([choice("critical on 20"), choice("critical on 16")], ["Bolt", "Strike"]);
}

#[test]
fn a_vanishing_that_an_attack_would_end_comes_after_the_attack() {
    let vanish = "[[bonus_action]]\nname = 'Vanish'\ntarget = 'self'\ndo = [{ effect = ['invisible'], until = ['it attacks'] }]";
    assert_eq!(duel(brute().with(vanish), brute()).d20s([2]).one_turn().used(0), ["Strike", "Vanish"]);
}

#[test]
fn a_banishment_leaves_somebody_to_fight() {
    let banisher =
        brute().with("[[spellcasting]]\ndc = 30\nslots = [0, 0, 0, 1, 1, 1]\nprepared = ['Banishment']");
    let log = sides([vec![banisher], vec![attacker("+5", "1 fire"); 3]]).d20s([1, 1]).one_turn();
    assert_eq!(each!(log, Event::Uses { strike, .. } => strike.using.cast_at()), [Some(5)]);
}

#[test]
fn a_healer_strikes_when_the_fight_is_as_good_as_won() {
    let choice = |foe| {
        let cleric = action("do = ['6 fire']").with(&other("Cure", "target = 'ally'\ndo = ['heal 11']"));
        first_choice(sides([vec![cleric, action("do = ['40 cold']").at(70)], vec![foe]])).0
    };
    let giant = attacker("+5", "60 slashing").edit(|block| block.hit_points.0.modifier = 200);
    assert_eq!([choice(giant), choice(attacker("+5", "6 slashing").at(60))], ["Cure", "Strike"]);
}
