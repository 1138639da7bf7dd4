//! Wild Shape, Polymorph and the like.

use crate::harness::*;

/// AC 14, 30 hit points, +6 to hit for 20.
const BEAR: &str = "[[minion]]\nname = 'Bear'\nsize = 'large'\ntype = 'beast'\narmor_class = 14\nhit_points = 30\n\
    abilities = { str = 20, con = 16, wis = 2 }\n\
    [[minion.action]]\nname = 'Maul'\nattack = 'melee weapon +6'\nhit = ['20 slashing']";
const FROG: &str =
    "[[minion]]\nname = 'Frog'\nsize = 'tiny'\ntype = 'beast'\narmor_class = 11\nhit_points = 1";

/// It has 20 hit points and a staff, and becomes a bear with these keys.
fn druid(keys: &str) -> Sheet {
    sheet(&format!(
        "hit_points = 20\nlevel = 2\nabilities = {{ wis = 16 }}\nsaves = {{ con = 2, wis = 5 }}\n\
         [[action]]\nname = 'Staff'\nattack = 'melee weapon +0'\nhit = ['1 bludgeoning']\n\
         [[bonus_action]]\nname = 'Wild Shape'\nuses = '1/rest'\ntarget = 'self'\ndo = [{keys}]\n{BEAR}"
    ))
}

fn in_its_body() -> Sheet {
    druid(r#"{ form = 'Bear', effect = ["with the form's hit points"] }"#)
}

fn blast(damage: i32) -> Sheet {
    action(&format!("range = 60\ndo = ['{damage} force']"))
}

fn health(log: &Log) -> Vec<(Option<&str>, i32)> {
    each!(log, Event::Transforms { form, hit_points, .. } => (form.map(|it| it.as_str()), hit_points))
}

#[test]
fn a_form_gives_its_attacks_and_its_armor_class() {
    let log = duel(in_its_body(), attacker("+0", "1 piercing")).d20s([10, 13]).turns(2);
    assert_eq!(log.used(0), ["Wild Shape", "Maul"]);
    assert_eq!((log.wounds(1), log.attacks()[1].armor_class), (vec![20], 14));
}

#[test]
fn damage_beyond_the_forms_hit_points_carries_over() {
    let log = duel(in_its_body(), blast(36)).d20s([2, 2]).turns(3);
    assert_eq!(health(&log), [(Some("Bear"), 30), (None, 14)]);
    assert_eq!(log.used(0), ["Wild Shape", "Maul", "Staff"]);
}

#[test]
fn enough_of_it_drops_the_druid_too() {
    let log = sides([vec![in_its_body(), dummy()], vec![blast(55)]]).d20s([2]).turns(3);
    assert_eq!((health(&log)[1], log.fate(0)), ((None, 0), Fate::Down));
}

#[test]
fn the_results_are_of_its_own_form() {
    let log = duel(in_its_body(), blast(5)).d20s([2]).turns(2);
    assert_eq!((log.hit_points(0), log.standings[0].maximum), (20, 20));
}

#[test]
fn a_form_without_hit_points_of_its_own_ends_with_the_temporary_ones() {
    let shaped = || {
        druid(
            "'8 temporary hit points', { form = 'Bear', effect = [], until = ['its temporary hit points run out'] }",
        )
    };
    assert_eq!(health(&duel(shaped(), blast(7)).d20s([2]).turns(2)), [(Some("Bear"), 20)]);
    assert_eq!(health(&duel(shaped(), blast(9)).d20s([2]).turns(2)), [(Some("Bear"), 20), (None, 19)]);
}

#[test]
fn those_go_with_it_when_it_ends_otherwise() {
    let until = "until = ['its temporary hit points run out', 'end of this turn']";
    let shaped = druid(&format!("'8 temporary hit points', {{ form = 'Bear', effect = [], {until} }}"));
    assert_eq!(duel(shaped, blast(7)).d20s([2]).turns(2).hit_points(0), 13);
}

#[test]
fn it_keeps_its_mind_and_its_proficiencies_go_with_the_new_scores() {
    let bonus = |ability: &str| {
        let enemy = action(&format!("save = '{ability} 10'\nfail = ['1 cold']"));
        let log = duel(in_its_body(), enemy).d20s([2, 10]).turns(2);
        each!(log, Event::Save { roll, .. } => roll.bonus)[0]
    };
    assert_eq!([bonus("wis"), bonus("con"), bonus("str")], [5, 5, 5]);
}

#[test]
fn a_trait_that_it_keeps_has_the_uses_that_it_had() {
    let gifted = in_its_body().with(
        "[[trait]]\nname = 'Spark'\nwhen = 'turn start'\nuses = '2/day'\ntarget = 'enemy'\ndo = ['1 fire']",
    );
    let log = duel(gifted, dummy()).d20s([2, 2, 2]).turns(5);
    assert_eq!(log.wounds(1), [1, 1]);
}

#[test]
fn a_multiattack_ends_with_the_form() {
    let two = "\n[[minion.action]]\nname = 'Both'\nmultiattack = ['2 Maul']";
    let mut shaped = in_its_body();
    shaped.block.minions = sheet(&format!("{BEAR}{two}")).block.minions;
    let thorny = dummy().with("[[trait]]\nname = 'Thorns'\nwhen = 'after being hit'\ndo = ['31 piercing']");
    assert_eq!(duel(shaped, thorny).d20s([15]).one_turn().attacks().len(), 1);
}

#[test]
fn an_enemy_is_turned_into_a_frog_with_a_frogs_mind() {
    let polymorph = r#"do = [{ form = 'Frog', effect = ["with the form's mind", "with the form's hit points"], until = ['2 rounds'] }]"#;
    let witch = action(&format!("uses = '1/day'\nrange = 60\n{polymorph}\n{FROG}"));
    let log = duel(witch, attacker("+5", "30 slashing")).d20s([2]).turns(6);
    assert_eq!(health(&log), [(Some("Frog"), 1), (None, 100)]);
    assert_eq!(log.used(1), ["Strike"]);
}

#[test]
fn on_a_map_it_takes_up_the_forms_space_and_gives_it_back() {
    let log = duel(in_its_body(), blast(31)).in_the_open([[10, 10], [11, 10]]).d20s([2]).turns(2);
    let spans = each!(log, Event::Steps { id, to, .. } if id.index() == 0 => to.span);
    assert_eq!((spans.first(), spans.last()), (Some(&2), Some(&1)));
}

#[test]
fn a_dragon_keeps_to_its_own_form_unless_it_has_nothing_better() {
    let dragon = || shipped(E2014, "adult-gold-dragon");
    let log =
        duel(dragon().only(&["Bite", "Claw", "Multiattack", "Frightful Presence", "Change Shape"]), dummy())
            .d20s([1, 1, 1, 1])
            .one_turn();
    assert_eq!(health(&log), []);
    assert_eq!(
        health(&duel(dragon().only(&["Change Shape"]), dummy()).one_turn()),
        [(Some("Tyrannosaurus Rex"), 256)]
    );
}
