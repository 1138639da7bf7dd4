//! After the last blow.

use crate::harness::*;

/// A villain fells the hero and is slain by `friend`. The hero's next turn comes before the friend's.
fn after_the_fight(friend: Sheet) -> Bout {
    let villain = action("uses = '1/day'\ndo = ['5 fire']").at(1);
    let avenger = friend.with("[[action]]\nname = 'Smite'\nuses = '1/round'\ndo = ['die', '50 radiant']");
    let bout =
        sides([vec![villain.edit(|it| it.armor_class = 50)], vec![avenger, dummy().character().at(5)]]);
    bout.side(0, |side| side.selector = Some(Selector::LowestHealth))
}

#[test]
fn a_friend_tries_first_aid_on_each_turn_against_dc_10() {
    let log = after_the_fight(sheet("skills = { medicine = 2 }")).d20s([5, 7, 5, 8]).finish();
    assert_eq!(each!(log, Event::Check { passed, .. } => passed), [false, true]);
    assert_eq!((log.fate(2), log.outcome.rounds), (Fate::Stable, 1));
}

#[test]
fn a_beast_gives_no_first_aid() {
    let log = after_the_fight(sheet("abilities = { int = 3 }")).d20s([5, 5, 5]).finish();
    assert_eq!(log.fate(2), Fate::Dead);
}

#[test]
fn a_free_remedy_comes_before_one_that_costs_a_slot() {
    let healer = |spells: &str| sheet(&format!("[[spellcasting]]\nslots = [1]\nprepared = [{spells}]"));
    let log = after_the_fight(healer("'Cure Wounds', 'Spare the Dying'")).d20s([5]).finish();
    assert_eq!((log.used(1), log.fate(2)), (vec!["Smite", "Spare the Dying"], Fate::Stable));
    assert_eq!(after_the_fight(healer("'Cure Wounds'")).d20s([5]).finish().fate(2), Fate::Up);
}

#[test]
fn what_works_once_a_turn_works_on_each_turn_of_first_aid() {
    let villain = action("uses = '1/day'\ntarget = 'every enemy'\ndo = ['5 fire']").at(1);
    let healer = sheet(
        "[[action]]\nname = 'Smite'\nuses = '1/round'\ndo = ['die', '50 radiant']\n\
         [[trait]]\nname = 'Care'\nwhen = 'healing'\nuses = '1/turn'\ndo = ['heal 1']\n\
         [[spellcasting]]\nslots = [2]\nprepared = ['Cure Wounds']",
    );
    let hero = || dummy().character().at(5);
    // Two death saves, the first aid of the one who is healed first, and one more death save.
    let log = sides([vec![villain], vec![healer, hero(), hero()]]).averages().d20s([5; 4]).finish();
    assert_eq!((log.outcome.rounds, log.times(1, "Cure Wounds"), log.times(1, "Care")), (1, 2, 2));
}

#[test]
fn whoever_is_turned_to_dust_is_dead_and_whoever_is_sent_away_is_not() {
    let fate = |steps: &str| duel(action(&format!("do = [{steps}]")), dummy().character()).finish().fate(1);
    assert_eq!([fate("'die', 'vanish'"), fate("'vanish'")], [Fate::Dead, Fate::Out]);
}

#[test]
fn dust_cannot_be_raised() {
    let priest = || sheet("[[action]]\nname = 'Raise'\ntarget = 'corpse'\ndo = ['revive']");
    let fate = |steps: &str| {
        let slayer = action(&format!("uses = '1/day'\ndo = [{steps}]"));
        sides([vec![slayer], vec![dummy().character(), priest()]]).turns(2).fate(1)
    };
    assert_eq!([fate("'die'"), fate("'die', 'vanish'")], [Fate::Up, Fate::Dead]);
}
