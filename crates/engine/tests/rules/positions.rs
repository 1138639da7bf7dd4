//! A fight as a value: stopped at a decision, copied, and resumed. And what a creature takes out of one.

use highlander_audit::Auditor;
use highlander_dice::{DiceSource, Stream};

use crate::crowd::{Transcript, creatures, draw, fights_or, profiles};
use crate::harness::*;

fn waiting(progress: Progress) -> Position {
    match progress {
        Progress::Waiting(position) => *position,
        Progress::Over(outcome) => panic!("no decision came up before {outcome:?}"),
    }
}

/// Each step is taken in another arena than the last, so nothing but the position can carry the fight.
#[test]
fn a_fight_that_is_stopped_at_every_decision_has_the_same_events() {
    let mut asked_for = std::collections::BTreeSet::new();
    for edition in [E2014, E2024] {
        let creatures = creatures(edition);
        let (profiles, mut arenas) = (profiles(&creatures), [Arena::new(), Arena::new()]);
        for index in 0..fights_or(120) {
            let (lineup, mut whole, mut in_steps) =
                (draw(&profiles, edition, index), Transcript::default(), Transcript::default());
            let outcome = arenas[0].fight(&lineup, &mut Stream::new(1, index), &mut whole);

            let mut dice = Stream::new(1, index);
            let mut progress = arenas[1].start(&lineup, &mut dice, &mut in_steps);
            while let Progress::Waiting(position) = progress {
                asked_for.insert(position.asked_for);
                arenas.swap(0, 1);
                let copy = position.clone();
                progress =
                    arenas[1].update(&lineup, &copy, copy.preferred, &mut dice, &mut in_steps).unwrap();
            }
            assert_eq!(whole.first_difference(&in_steps), None, "{edition}, fight {index}");
            assert_eq!(progress, Progress::Over(outcome));
        }
    }
    use AskedFor::*;
    assert!(
        asked_for.is_superset(&[Action, BonusAction, LegendaryAction, Part, Reaction].into()),
        "{asked_for:?}"
    );
}

#[test]
fn copies_of_a_position_play_out_as_the_fight_went_on() {
    let creatures = creatures(E2024);
    let (profiles, mut arena) = (profiles(&creatures), Arena::new());
    for index in 0..fights_or(120) {
        let (lineup, mut whole, mut opening) =
            (draw(&profiles, E2024, index), Transcript::default(), Transcript::default());
        arena.fight(&lineup, &mut Stream::new(1, index), &mut whole);
        let mut dice = Stream::new(1, index);
        let mut progress = arena.start(&lineup, &mut dice, &mut opening);
        for _ in 0..index % 20 {
            let Progress::Waiting(position) = &progress else { break };
            progress = arena.update(&lineup, position, position.preferred, &mut dice, &mut opening).unwrap();
        }
        let Progress::Waiting(position) = progress else { continue };
        for copy in [position.clone(), position] {
            let mut story = opening.clone();
            arena.play_out(&lineup, &copy, copy.preferred, &mut dice.clone(), &mut story).unwrap();
            assert_eq!(whole.first_difference(&story), None, "fight {index}");
        }
    }
}

/// The auditor knows the rules by itself, so it can tell whether a choice was legal.
#[test]
fn no_law_is_broken_by_any_of_the_choices() {
    for edition in [E2014, E2024] {
        let creatures = creatures(edition);
        let (profiles, mut arena, mut auditor) = (profiles(&creatures), Arena::new(), Auditor::new());
        for index in 0..fights_or(100) {
            let (mut lineup, mut events) = (Lineup::new(draw(&profiles, edition, index).options), Vec::new());
            // Only a side with no policy may pass up a blow.
            let mut side = Side::default();
            side.policy = Policy::Random;
            let drawn = draw(&profiles, edition, index);
            for number in 0..drawn.sides().len() {
                lineup
                    .add_side(side, drawn.entrants().filter(|(of, _)| *of == number).map(|(_, it)| *it))
                    .unwrap();
            }
            let (mut dice, mut whim) = (Stream::new(1, index), Stream::new(2, index));
            let mut progress = arena.start(&lineup, &mut dice, (&mut events, &mut auditor));
            while let Progress::Waiting(position) = progress {
                let choices = &position.choices()[usize::from(position.choices()[0] == Choice::Pass)..];
                let choice = choices[usize::from(whim.pick(choices.len() as u16))];
                progress =
                    arena.update(&lineup, &position, choice, &mut dice, (&mut events, &mut auditor)).unwrap();
            }
            let breach = auditor.breach().map(|breach| in_context(breach, &events));
            assert!(breach.is_none(), "{edition}, fight {index}: {}", breach.unwrap_or_default());
        }
    }
}

fn parrier() -> Sheet {
    dummy().with("[[reaction]]\nname = 'Parry'\nwhen = 'being hit'\ndo = ['parry 5']")
}

#[test]
fn a_reaction_is_a_decision_that_can_go_either_way() {
    let lineup = duel(attacker("+0", "7 fire"), parrier()).options(|it| it.turn_limit = Some(1)).lineup();
    let (mut arena, mut dice) = (Arena::new(), Script::of([d20(12)]));
    let action = waiting(arena.start(&lineup, &mut dice, ()));
    let reaction = waiting(arena.update(&lineup, &action, action.preferred, &mut dice, ()).unwrap());
    assert_eq!((reaction.asked_for, reaction.chooser.index()), (AskedFor::Reaction, 1));

    let hit_points = reaction.choices().iter().map(|choice| {
        arena.play_out(&lineup, &reaction, *choice, &mut dice, ()).unwrap();
        arena.standings().last().unwrap().hit_points
    });
    assert_eq!(hit_points.collect::<Vec<_>>(), [93, 100]);
}

#[test]
fn a_position_refuses_another_lineup_and_a_choice_that_is_not_its_own() {
    let (lineup, other) =
        (duel(attacker("+0", "7 fire"), parrier()).lineup(), duel(dummy(), dummy()).lineup());
    let (mut arena, mut dice) = (Arena::new(), Stream::new(1, 0));
    let position = waiting(arena.start(&lineup, &mut dice, ()));
    let mut refusal = |lineup, choice| arena.play_out(lineup, &position, choice, &mut dice, ()).unwrap_err();
    assert_eq!(refusal(&other, position.preferred), ResumeError::OtherLineup);
    assert_eq!(refusal(&lineup, Choice::Steps(0)), ResumeError::IllegalChoice);
}

#[test]
fn a_position_is_plain_and_sized_to_its_lineup() {
    fn size(position: &(impl Clone + Send + Sync + 'static + std::borrow::Borrow<Position>)) -> usize {
        position.borrow().size()
    }
    let of = |ours: &[&str], theirs: &[&str]| {
        let side = |names: &[&str]| names.iter().map(|name| shipped(E2014, name)).collect();
        let (lineup, mut arena, mut dice) =
            (sides([side(ours), side(theirs)]).lineup(), Arena::new(), Stream::new(1, 0));
        let mut position = waiting(arena.start(&lineup, &mut dice, ()));
        // Before the first turn there is no field to keep.
        while position.asked_for != AskedFor::Action {
            position = waiting(arena.update(&lineup, &position, position.preferred, &mut dice, ()).unwrap());
        }
        size(&position)
    };
    let duel = of(&["troll"], &["owlbear"]);
    let party = of(
        &["fighter-5", "rogue-5", "cleric-5", "wizard-5"],
        &["troll", "troll", "goblin", "goblin", "goblin"],
    );
    println!("{duel} and {party} bytes");
    assert!(duel < 600 && party < 2_500, "{duel} and {party} bytes");
}

#[test]
fn what_a_creature_has_left_goes_into_its_next_fight() {
    let blast = "[[action]]\nname = 'Blast'\nuses = '2/day'\ndo = ['60 fire']";
    let curse = "do = ['10 cold', 'exhaustion', 'prone', { effect = ['poisoned'], until = ['1 min'] }]";
    let first = duel(action("do = ['1 fire']").with(blast), action(curse))
        .options(|it| it.turn_limit = Some(2))
        .lineup();
    let mut arena = Arena::new();
    arena.fight(&first, &mut Script::default(), ());
    let hero = arena.standings().next().unwrap();
    let left = arena.reserves(hero.id).unwrap();
    assert_eq!((left.hit_points, left.uses(&hero.profile.moves()[1])), (90, Some(1)));
    assert_eq!(left.effects().collect::<Vec<_>>(), [("exhaustion", 1)]);

    let (mut second, mut events) = (first.clone(), Vec::new());
    second.options.turn_limit = Some(3);
    assert!(!second.carry_over(1, left.clone()), "they are another creature's");
    assert!(second.carry_over(0, left));
    let outcome = arena.fight(&second, &mut Script::default(), &mut events);
    let log = Log { outcome, standings: arena.standings().collect(), events };
    assert_eq!((log.used(0), log.hit_points(0)), (vec!["Blast", "Strike"], 80));
    assert_eq!(arena.reserves(hero.id).unwrap().effects().collect::<Vec<_>>(), [("exhaustion", 2)]);
}
