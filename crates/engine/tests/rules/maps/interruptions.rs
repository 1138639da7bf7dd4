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
    let bout = sides([vec![brute().size(Size::Huge).with(form)], vec![unharmed(brute()), dummy()]]);
    let log = bout.in_the_open([[0, 0], [-1, 0], [25, 0]]).d20s([10]).one_turn();
    let spans = each!(log, Event::Steps { to, motion, .. } => (to.span, motion == Motion::Nudged));
    assert_eq!(spans[..3], [(1, true), (3, true), (3, false)]);
}
