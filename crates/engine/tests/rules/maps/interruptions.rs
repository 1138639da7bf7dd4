//! A blow that lands on a creature as it moves, and changes what the rest of its way meets.

use highlander_statblock::Size;

use super::*;

/// It reaches 10 feet, and nobody has a reason to stay and fight it.
fn pikeman(steps: &str) -> Sheet {
    action(&format!("attack = 'melee weapon +0'\nreach = 10\nhit = ['1 piercing', {steps}]")).rooted()
}

fn unharmed(sheet: Sheet) -> Sheet {
    sheet.passive(&["immune to all damage"])
}

/// As the fight starts, it gives this effect to every enemy within 5 feet.
fn aura(keys: &str, effect: &str) -> String {
    format!(
        "[[trait]]\nname = 'Spell'\nwhen = 'fight start'\ntarget = '5 ft radius'\n{keys}\ndo = [{effect}]"
    )
}

#[test]
fn an_enemy_that_a_blow_on_the_mover_wakes_has_its_opportunity_attack() {
    // The mover leaves the sleeper's reach with the step that draws the blow, or two steps later.
    for sleeper in [[-1, 0], [1, 1]] {
        let mover = brute().with(&aura("concentration = true", "{ effect = ['no reactions'] }"));
        let foes = vec![unharmed(brute()), unharmed(pikeman("")), dummy()];
        let bout = sides([vec![mover], foes]).in_the_open([[0, 0], sleeper, [-2, 0], [25, 0]]);
        assert_eq!(bout.d20s([15, 9, 15]).one_turn().opportunities(), [2, 1], "{sleeper:?}");
    }
}

#[test]
fn a_blow_that_ends_a_domination_provokes_the_thrall_s_new_enemies_and_not_its_friends() {
    let master =
        unharmed(dummy().rooted()).with(&aura("", "{ effect = ['fights for source'], until = ['damaged'] }"));
    let other_thrall = unharmed(brute().rooted()).passive(&["no actions"]);
    let friends = vec![other_thrall, brute(), unharmed(pikeman("")), unharmed(pikeman("")), dummy()];
    let places = [[-1, -1], [-1, 0], [0, 0], [-2, 1], [-2, 2], [25, 0]];
    let log = sides([vec![master], friends]).in_the_open(places).d20s([15, 15]).turns(3);
    assert_eq!((log.opportunities(), log.wounds(2)), (vec![3, 1], vec![1, 1]));
}

#[test]
fn one_that_a_readied_attack_frightens_comes_no_nearer() {
    let guard = pikeman("{ effect = ['frightened'], until = ['1 min'] }");
    let log = duel(guard, brute()).in_the_open([[0, 0], [5, 0]]).d20s([10]).turns(2);
    let nearest = log.path(1).iter().map(|[x, y, _]| x.abs().max(y.abs())).min();
    assert_eq!((log.targets(), nearest), (vec![1], Some(2)));
}

#[test]
fn one_that_is_beaten_out_of_its_form_on_the_way_takes_up_its_own_space_at_once() {
    let form = "[[trait]]\nname = 'Change'\nwhen = 'fight start'\ndo = [{ form = 'Beast', effect = [], until = ['damaged'] }]\n\
        [[minion]]\nname = 'Beast'\nsize = 'medium'\ntype = 'beast'\narmor_class = 10\nhit_points = 9\n\
        speed = { walk = 30 }\n[[minion.action]]\nname = 'Maul'\nattack = 'melee weapon +0'\nhit = ['1 slashing']";
    let bout = sides([vec![brute().sized(Size::Huge).with(form)], vec![unharmed(brute()), dummy()]]);
    let log = bout.in_the_open([[0, 0], [-1, 0], [25, 0]]).d20s([10]).one_turn();
    let spans = each!(log, Event::Steps { to, motion, .. } => (to.span, motion == Motion::Nudged));
    assert_eq!(spans[..3], [(1, true), (3, true), (3, false)]);
}

#[test]
fn a_thrall_provokes_no_attack_from_its_master_or_its_master_s_friends() {
    let master = brute().rooted().with(&aura("", "{ effect = ['fights for source'], until = ['damaged'] }"));
    let bout = sides([vec![brute(), dummy()], vec![master, pikeman("")]]);
    let log = bout.in_the_open([[0, 0], [7, 0], [-1, 0], [-1, 2]]).d20s([10]).one_turn();
    assert_eq!((log.opportunities(), log.targets()), (vec![], vec![1]));
}

fn with_two_strikes(sheet: Sheet) -> Sheet {
    sheet.with("[[action]]\nname = 'Multiattack'\nmultiattack = ['2 Strike']")
}

#[test]
fn a_thrall_that_is_freed_between_two_attacks_does_not_strike_the_friend_that_it_was_making_for() {
    let master = dummy().rooted().with(&aura("", "{ effect = ['fights for source'], until = ['damaged'] }"));
    let friends = vec![with_two_strikes(brute()), dummy().at(1), unharmed(pikeman("")), dummy()];
    let bout = sides([friends, vec![master]]).in_the_open([[0, 0], [1, 0], [-2, 2], [5, 0], [-1, 0]]);
    let log = bout.d20s([15, 15]).one_turn();
    assert_eq!((log.opportunities(), log.targets()), (vec![2], vec![1, 0]));
}

#[test]
fn nobody_strikes_a_target_that_has_died_while_it_walked_there_between_two_attacks() {
    // The blow that it draws sets off a burst, which kills the one that it is making for.
    let burst = "[[trait]]\nname = 'Burst'\nwhen = 'damaged'\ntarget = '30 ft radius'\ndo = ['9 fire']";
    let foes = vec![dummy().at(1), unharmed(pikeman("")), dummy().at(2)];
    let bout = sides([vec![with_two_strikes(brute()).with(burst)], foes]);
    let log = bout.in_the_open([[0, 0], [1, 0], [-2, 0], [5, 0]]).d20s([15, 15]).one_turn();
    assert_eq!((log.fate(3), log.targets()), (Fate::Dead, vec![1, 0]));
}

#[test]
fn one_that_has_made_the_only_attack_of_its_turn_makes_none_on_a_target_that_runs_from_the_blow() {
    let opportunities = |striker: Sheet, dice| {
        let bolt = "[[reaction]]\nname = 'Bolt'\nwhen = 'damaged'\ndo = ['move 10 ft']";
        let dread = aura("", "{ effect = ['flees from source'], until = ['1 min'] }");
        let bout = duel(striker.rooted().with(&dread), dummy().with(bolt)).in_the_open([[0, 0], [1, 0]]);
        bout.d20s(vec![15; dice]).one_turn().opportunities()
    };
    assert_eq!(
        [opportunities(brute(), 2), opportunities(brute().passive(&["one attack"]), 1)],
        [vec![0], vec![]]
    );
}
