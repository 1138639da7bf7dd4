//! One number that is wrong, or one mark that is missing.

use std::collections::HashSet;

use highlander_audit::Law;
use highlander_engine::*;
use highlander_statblock::{Modifier, StatBlock};

use crate::tape::*;

/// The marks with one number off by one, or one result turned round.
fn slips(mark: Mark<'_>) -> Vec<Mark<'_>> {
    let mut slips = [mark; 4];
    for (way, slip) in slips.iter_mut().enumerate() {
        match (way, slip) {
            (0, Mark::Beat(Beat::AttackRolled(_, roll))) => roll.bonus += 1,
            (1, Mark::Beat(Beat::AttackRolled(_, roll))) => roll.armor_class += 1,
            (2, Mark::Beat(Beat::AttackRolled(_, roll))) => roll.d20.natural += 1,
            (0, Mark::Beat(Beat::SaveRolled(_, roll))) => roll.bonus += 1,
            (1, Mark::Beat(Beat::SaveRolled(_, roll))) => roll.dc += 1,
            (2, Mark::Beat(Beat::SaveRolled(_, roll))) => roll.saved ^= true,
            (3, Mark::Beat(Beat::SaveRolled(_, SaveRoll { d20: Some(d20), .. }))) => d20.natural += 1,
            (0, Mark::Event(Event::DamageRoll { total, .. } | Event::Initiative { total, .. })) => {
                *total += 1
            }
            (0, Mark::Event(Event::Damage { taken, .. })) => *taken += 1,
            (0, Mark::Event(Event::Transforms { maximum, .. })) => *maximum += 1,
            (0, Mark::Event(Event::Wounded { hit_points, .. } | Event::Healed { hit_points, .. })) => {
                *hit_points += 1
            }
            (0, Mark::Event(Event::Ends { outcome, .. })) => outcome.rounds += 1,
            (0, Mark::Event(Event::Steps { to, .. })) => to.corner.x += 30,
            (1, Mark::Event(Event::Steps { cost, .. })) => *cost += 3,
            (0, Mark::Event(Event::Placed { at, .. })) => at.corner.z += 1,
            (0, Mark::Event(Event::Lands { feet, .. })) => *feet += 5,
            (0, Mark::Event(Event::Takes { is_quick, basic: Basic::Dodge | Basic::Ready, .. })) => {
                *is_quick = true
            }
            (0, Mark::Event(Event::SpendsHitDice { count, .. })) => *count += 1,
            (0, Mark::Event(Event::Recovers { slots, .. })) => slots[0] += 1,
            (0, Mark::Event(Event::Rests { is_long, .. })) => *is_long ^= true,
            (3, Mark::Beat(Beat::AttackRolled(_, roll))) => roll.cover += 1,
            _ => {}
        }
    }
    slips.into_iter().filter(|slip| format!("{slip:?}") != format!("{mark:?}")).collect()
}

#[test]
fn no_slip_and_no_gap_goes_unseen_and_every_law_catches_one() {
    let mut broken = HashSet::new();
    for (sides, index) in [
        (["party-5", "young green dragon, 2 ghoul"], 0),
        (["party-3", "2 troll, giant crocodile"], 1),
        (["mage, ghast", "2 giant constrictor snake, skeleton"], 2),
        (["2 cult fanatic, wolf", "3 zombie, 2 giant spider"], 3),
        (["couatl", "3 ogre"], 4),
    ] {
        let marks = fight(sides, index, |_| {});
        assert_eq!(audit(&marks), None);
        for (place, mark) in marks.iter().enumerate() {
            // Without its first or last mark there is no fight, and closing in is a creature's own choice.
            let is_due = !matches!(
                mark,
                Mark::Beat(Beat::Begins(_) | Beat::Engages(_)) | Mark::Event(Event::Ends { .. })
            );
            for stand_in in slips(*mark).into_iter().map(Some).chain(is_due.then_some(None)) {
                let mut told = marks.clone();
                told.splice(place..=place, stand_in);
                let breach = audit(&told);
                assert!(breach.is_some(), "{sides:?}: {mark:?} as {stand_in:?}");
                broken.extend(breach.map(|it| it.law));
            }
        }
    }
    broken.extend(audit(&rested(|it| it.hit_dice = vec!["9d20".parse().unwrap()])).map(|it| it.law));
    type Case = (Law, [&'static str; 2], fn(&mut StatBlock));
    let misread: [Case; 9] = [
        (Law::LegendaryActions, ["adult red dragon", "6 ogre"], |it| it.legendary_uses = Some(9)),
        (Law::Multiattack, ["owlbear", "ogre"], |it| {
            it.actions.iter_mut().flat_map(|it| &mut it.multiattack).for_each(|it| it.0.extend(it.0.clone()));
        }),
        (Law::LimitedUses, ["oni", "3 ogre"], |it| it.actions.iter_mut().for_each(|it| it.uses = None)),
        (Law::Immunities, ["4 wolf", "ochre jelly"], |it| it.condition_immunities.clear()),
        (Law::AbilityChecks, ["2 ettercap, roper", "6 guard"], |it| it.abilities.str = 30),
        (Law::Concentration, ["2 priest", "4 orc"], |it| {
            it.actions.iter_mut().for_each(|it| it.concentration = false)
        }),
        (Law::Reactions, ["4 knight", "gladiator"], |it| it.traits.push(passive(Modifier::Reactive))),
        (Law::Spells, ["mage", "2 stone giant"], |it| {
            it.spellcasting.iter_mut().for_each(|it| it.slots.fill(9))
        }),
        (Law::NoIdling, ["adult red dragon", "6 ogre"], |it| it.legendary_uses = Some(1)),
    ];
    for (law, sides, alter) in misread {
        let breaches = (0..40).filter_map(|index| audit(&fight(sides, index, alter)));
        broken.extend(breaches.map(|it| it.law).find(|it| *it == law));
    }
    let unbroken: Vec<_> = Law::ALL.iter().copied().filter(|law| !broken.contains(law)).collect();
    assert_eq!(unbroken, OF_A_MAP);
}

#[test]
fn no_slip_goes_unseen_in_a_rest() {
    let marks = rested(|_| {});
    assert_eq!(audit(&marks), None);
    let first = marks.iter().position(|it| matches!(it, Mark::Event(Event::Respite { .. }))).unwrap();
    assert!(marks.iter().any(|it| matches!(it, Mark::Event(Event::Recovers { .. }))));
    for (place, mark) in marks.iter().enumerate().skip(first) {
        for slip in slips(*mark) {
            let mut told = marks.clone();
            told[place] = slip;
            assert!(audit(&told).is_some(), "{mark:?} as {slip:?}");
        }
    }
}

#[test]
fn no_slip_and_no_gap_goes_unseen_on_a_map() {
    for (ground, sides) in [
        ("open", ["party-5", "young green dragon, minotaur"]),
        ("room", ["2 goblin, priest", "giant toad, 2 giant spider"]),
    ] {
        let marks = fight_on(named(ground), sides, 0, |_| {}, Fair);
        assert_eq!(audit(&marks), None);
        for (place, mark) in marks.iter().enumerate() {
            // Without a step or an action that was its own choice, there may be another lawful fight.
            let is_due = !matches!(
                mark,
                Mark::Beat(Beat::Begins(_))
                    | Mark::Event(Event::Ends { .. } | Event::Steps { .. } | Event::Takes { .. })
            );
            for stand_in in slips(*mark).into_iter().map(Some).chain(is_due.then_some(None)) {
                let mut told = marks.clone();
                told.splice(place..=place, stand_in);
                assert!(audit(&told).is_some(), "{sides:?}: {mark:?} as {stand_in:?}");
            }
        }
    }
}

#[test]
fn a_breach_points_at_its_event_and_says_what_was_due() {
    let marks = fight(["troll", "ogre"], 0, |_| {});
    let place = marks.iter().position(|mark| matches!(mark, Mark::Event(Event::Healed { .. }))).unwrap();
    let told = [&marks[..place], &slips(marks[place]), &marks[place + 1..]].concat();
    let breach = audit(&told).unwrap();
    let before = marks[..place].iter().filter(|mark| matches!(mark, Mark::Event(_))).count();
    assert_eq!((breach.law, breach.event), (Law::Healing, before));
    assert!(breach.due.starts_with("Troll was to regain"), "{}", breach.due);
}

#[test]
fn the_manual_gives_each_law_as_it_is() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/operators/laws.md"))
        .unwrap();
    for law in Law::ALL {
        assert!(page.contains(&format!("| `{}` | {} |", law.name(), law.statement())), "{law:?}");
    }
}
