//! Whom a creature picks, and what it does to them.

use crate::harness::*;

#[test]
fn each_selector_picks_its_own() {
    let foes = vec![
        sheet("size = 'huge'\nchallenge_rating = 2\nhit_points = 400").at(200),
        sheet("size = 'tiny'\nchallenge_rating = 3").at(60),
        sheet("challenge_rating = 9\nhit_points = 10").at(9),
        sheet("challenge_rating = 1\nhit_points = 900").at(90),
    ];
    use Selector::*;
    for (selector, target) in [
        (BiggestFirst, 1),
        (SmallestFirst, 2),
        (HighestHealth, 3),
        (LowestHealth, 4),
        (HighestCR, 3),
        (LowestCR, 4),
        (Random, 2),
    ] {
        let bout = sides([vec![attacker("+5", "1 fire")], foes.clone()])
            .side(0, |side| side.selector = Some(selector));
        assert_eq!(bout.picks([1]).d20s([2]).one_turn().targets(), [target], "{selector:?}");
    }
}

#[test]
fn a_tie_between_targets_goes_at_random() {
    let bout = || {
        sides([vec![attacker("+5", "1 fire")], vec![dummy(), dummy()]])
            .side(0, |side| side.selector = Some(Selector::BiggestFirst))
    };
    assert_eq!([0, 1].map(|pick| bout().picks([pick]).d20s([2]).one_turn().targets()), [[1], [2]]);
}

#[test]
fn a_target_that_cannot_be_harmed_is_passed_over() {
    let log = sides([vec![attacker("+5", "1 fire")], vec![sheet("immunities = ['fire']"), dummy()]])
        .d20s([2])
        .one_turn();
    assert_eq!(log.targets(), [2]);
}

#[test]
fn the_back_rank_is_safe_from_melee_on_foot_while_the_front_stands() {
    let target = |striker: Sheet, front: Sheet| {
        sides([vec![striker], vec![dummy().in_the_back_rank(), front]]).d20s([2]).one_turn().targets()
    };
    let sword = || attacker("+5", "1 fire");
    assert_eq!(target(sword(), dummy()), [2]);
    assert_eq!(target(sword(), dummy().in_the_back_rank()), [1]);
    assert_eq!(target(sword().edit(|block| block.speed.fly = 30), dummy()), [1]);
    assert_eq!(target(action("attack = 'ranged +5'\nhit = ['1 fire']"), dummy()), [1]);
}

#[test]
fn a_breath_is_used_when_its_sum_beats_the_attacks() {
    let dragon = || {
        vec![
            action("do = ['20 slashing']")
                .with("[[action]]\nname = 'Breath'\ntarget = '30 ft cone'\ndo = ['8 fire']"),
        ]
    };
    assert_eq!(
        [2, 3].map(|foes| sides([dragon(), vec![dummy(); foes]]).one_turn().used(0)),
        [["Strike"], ["Breath"]]
    );
}

#[test]
fn no_attack_is_wasted_on_an_immune_target() {
    let djinni = action("do = [{ choose = [['9 lightning'], ['5 thunder']] }]");
    assert_eq!(duel(djinni, sheet("immunities = ['lightning']")).one_turn().wounds(1), [5]);
}

#[test]
fn a_caster_keeps_its_concentration() {
    let hold = |name, condition| {
        format!(
            "[[action]]\nname = '{name}'\nconcentration = true\ndo = [{{ effect = ['{condition}'], until = ['1 min'] }}]\n"
        )
    };
    let mage = action("do = ['5 fire']").with(&(hold("Hold", "paralyzed") + &hold("Blind", "blinded")));
    assert_eq!(duel(mage, dummy()).turns(3).used(0), ["Hold", "Strike"]);
}

#[test]
fn a_healer_fights_until_a_friend_needs_it() {
    let cleric =
        || action("do = ['4 fire']").with("[[action]]\nname = 'Cure'\ntarget = 'ally'\ndo = ['heal 20']");
    assert_eq!(
        [90, 10].map(|left| sides([vec![cleric(), dummy().at(left)], vec![dummy()]]).one_turn().used(0)),
        [["Strike"], ["Cure"]]
    );
}

#[test]
fn legendary_resistance_is_kept_for_what_matters() {
    let dragon = || {
        dummy().with("[[trait]]\nname = 'Resist'\nwhen = 'failing a save'\nuses = '3/day'\ndo = ['succeed']")
    };
    let saves = |step| {
        duel(action(&format!("save = 'wis 15'\nfail = ['{step}']")), dragon()).d20s([2]).one_turn().saves()
    };
    assert_eq!([saves("3 fire"), saves("stunned")], [[false], [true]]);
}

#[test]
fn a_creature_averts_its_eyes_only_from_a_likely_gaze() {
    let gaze = "[[trait]]\nname = 'Gaze'\nwhen = 'enemy turn start'\nif = ['target averts its eyes from con 12']\ndo = [{ effect = ['blind to source'] }]";
    let edges = |bonus, faces: &[u16]| {
        duel(attacker("+5", "1 fire").passive(&[bonus]), dummy().with(gaze))
            .d20s(faces.to_vec())
            .one_turn()
            .edges()
    };
    assert_eq!(
        [edges("+0 to saves", &[2, 2]), edges("+10 to saves", &[2])],
        [[Edge::Disadvantage], [Edge::None]]
    );
}

#[test]
fn nothing_is_swallowed_that_the_stomach_cannot_harm() {
    let gulp =
        "do = ['6 piercing', { effect = ['swallowed'], on = [{ when = 'turn start', do = ['9 acid'] }] }]";
    let worm = || action("do = ['5 piercing']").with(&format!("[[action]]\nname = 'Gulp'\n{gulp}"));
    let used = |meal| duel(worm(), meal).one_turn().used(0);
    assert_eq!([used(dummy()), used(sheet("immunities = ['acid']"))], [["Gulp"], ["Strike"]]);
}

/// It is fought to the end with rolled damage, as only such a fight has runs of plain turns.
#[test]
fn a_creature_sets_its_usual_weapon_aside_for_one_that_the_target_is_vulnerable_to() {
    let club = "[[action]]\nname = 'Club'\nattack = 'melee weapon +5'\nhit = ['5 bludgeoning']";
    let brittle = sheet("hit_points = 10\nvulnerabilities = ['bludgeoning']");
    let log = duel(attacker("+5", "7 piercing").with(club), brittle).rolls([d20(15)]).finish();
    assert_eq!((log.used(0), log.damage_dealt()), (vec!["Club"], 10));
}
