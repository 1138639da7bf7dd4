//! What holds of every fight, checked on seeded random line-ups of whole monsters and characters.
//!
//! `FIGHTS=1000000 cargo test --release -p highlander-engine properties` runs longer.

use std::collections::BTreeMap;

use highlander_audit::{Auditor, Findings, Law};
use highlander_dice::{DiceSource, Stream};
use highlander_maps::{BUILT_IN, built_in};

use crate::crowd::{LEVELS, Transcript, creatures, draw, fights_or, profiles};
use crate::harness::*;

#[test]
fn no_law_is_broken_in_random_fights() {
    let fights = fights_or(2_000);
    let (mut findings, mut breaches) = (Findings::default(), BTreeMap::new());
    for edition in [E2014, E2024] {
        let creatures = creatures(edition);
        let profiles = profiles(&creatures);
        let (mut arena, mut auditor, mut events) = (Arena::new(), Auditor::new(), Vec::new());
        for index in 0..fights {
            events.clear();
            let lineup = draw(&profiles, edition, index);
            let outcome = arena.fight(&lineup, &mut Stream::new(1, index), (&mut events, &mut auditor));
            assert_ne!(outcome.finish, Finish::Runaway, "{edition}, fight {index}");
            findings.add(auditor.findings());
            if let Some(breach) = auditor.breach() {
                let cast: Vec<_> = arena.standings().map(|it| it.profile).collect();
                let story = || format!("{edition}, fight {index}, {cast:?}: {}", in_context(breach, &events));
                breaches.entry(breach.law.name()).or_insert_with(story);
            }
        }
    }
    assert!(breaches.is_empty(), "{}", breaches.into_values().collect::<Vec<_>>().join("\n\n"));
    // The auditor's own tests try these, on maps.
    let of_maps =
        [Law::Distance, Law::Reach, Law::Speed, Law::Area, Law::Provocation, Law::Displacement, Law::Falling];
    // Only a day has rests.
    for (law, checks) in findings.iter().filter(|(law, _)| !of_maps.contains(law) && *law != Law::Rests) {
        assert!(checks.held > 10 * checks.skipped, "{law:?}: {checks:?}");
    }
}

/// Three characters of a level, of any classes, against one to four monsters of about their strength.
#[test]
fn no_law_is_broken_in_a_partys_fights_on_any_ground() {
    let mut breaches = BTreeMap::new();
    for edition in [E2014, E2024] {
        let creatures = creatures(edition);
        let everyone = profiles(&creatures);
        let (mut arena, mut auditor, mut events) = (Arena::new(), Auditor::new(), Vec::new());
        for index in 0..fights_or(500) {
            let mut lots = Stream::for_purpose(2, index, 1);
            let level = LEVELS[usize::from(lots.pick(LEVELS.len() as u16))];
            let is_a_hero = |it: &Profile| it.block().level == Some(level);
            let is_a_match = |it: &Profile| {
                let rating = it.block().challenge_rating.value() / f64::from(level);
                !it.is_character() && (0.4..1.3).contains(&rating)
            };
            let mut lineup = Lineup::default();
            lineup.options.edition = edition;
            for (count, fits) in
                [(3, &is_a_hero as &dyn Fn(&Profile) -> bool), (1 + lots.pick(4), &is_a_match)]
            {
                let kinds: Vec<_> = everyone.iter().copied().filter(|it| fits(it)).collect();
                let mut side = Side::default();
                side.policy = if lots.pick(3) == 0 { Policy::Random } else { Policy::Best };
                lineup
                    .add_side(side, (0..count).map(|_| kinds[usize::from(lots.pick(kinds.len() as u16))]))
                    .unwrap();
            }
            // It stays in the pit if there is no such map, or if they do not fit.
            let map =
                BUILT_IN.get(usize::from(lots.pick(2 * BUILT_IN.len() as u16))).and_then(|it| built_in(it));
            let ground =
                map.filter(|map| lineup.put_on(map, None).is_ok()).map_or("the pit", |map| map.name());
            events.clear();
            let outcome = arena.fight(&lineup, &mut Stream::new(2, index), (&mut events, &mut auditor));
            let cast: Vec<_> = arena.standings().map(|it| it.profile).collect();
            assert_ne!(outcome.finish, Finish::Runaway, "{edition}, fight {index}, {cast:?}");
            if let Some(breach) = auditor.breach() {
                let story = || {
                    format!("{edition}, fight {index}, {cast:?} in {ground}: {}", in_context(breach, &events))
                };
                breaches.entry(breach.law.name()).or_insert_with(story);
            }
        }
    }
    assert!(breaches.is_empty(), "{}", breaches.into_values().collect::<Vec<_>>().join("\n\n"));
}

#[test]
fn a_fight_allocates_nothing() {
    let creatures = creatures(E2014);
    let profiles = profiles(&creatures);
    let mut arena = Arena::new();
    for index in 0..500 {
        let lineup = draw(&profiles, E2014, index);
        // The arena grows to fit a line-up as its first fight starts, so a fight on other dice comes first.
        arena.fight(&lineup, &mut Stream::new(0, index), ());
        let allocations =
            allocation_counter::measure(|| _ = arena.fight(&lineup, &mut Stream::new(1, index), ()));
        assert_eq!(allocations.count_total, 0, "fight {index}");
    }
}

/// A referee who has every turn and every attack taken in full.
struct Stickler;

impl Referee for Stickler {
    fn allows_shortcuts(&self) -> bool {
        false
    }
}

/// A fight's transcript with its standings, and the work that it took.
fn transcribe(lineup: &Lineup<'_>, index: u64, referee: impl Referee) -> (Transcript, u64) {
    let (mut arena, mut transcript) = (Arena::new(), Transcript::default());
    arena.fight_with(lineup, &mut Stream::new(1, index), &mut transcript, referee);
    transcript.0.extend(arena.standings().map(|standing| format!("{standing:?}")));
    (transcript, arena.work())
}

#[test]
fn shortcuts_change_no_fight() {
    let fights = fights_or(600);
    for edition in [E2014, E2024] {
        let creatures = creatures(edition);
        let everyone = profiles(&creatures);
        // Runs of plain turns are rare unless nobody in the fight has much to choose from.
        let simple: Vec<_> = everyone.iter().copied().filter(|it| it.moves().len() <= 3).collect();
        let mut shortened = 0;
        for (index, profiles) in (0..fights).zip([&everyone, &simple].into_iter().cycle()) {
            let lineup = draw(profiles, edition, index);
            let (quick, little_work) = transcribe(&lineup, index, Fair);
            let (full, much_work) = transcribe(&lineup, index, Stickler);
            assert_eq!(quick.first_difference(&full), None, "{edition}, fight {index}");
            shortened += u64::from(little_work < much_work);
        }
        assert!(shortened > fights / 2, "{edition}: only {shortened} fights took a shortcut");
    }
}
