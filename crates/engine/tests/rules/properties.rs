//! What holds of every fight, checked on seeded random line-ups of whole monsters and characters.
//!
//! `FIGHTS=1000000 cargo test --release -p highlander-engine properties` runs longer.

use std::collections::BTreeMap;
use std::sync::Arc;

use highlander_audit::{Auditor, Findings};
use highlander_bestiary::{Catalogue, Entry};
use highlander_dice::{DiceSource, Stream};
use highlander_statblock::Edition;

use crate::harness::*;

fn fights_or(usual: u64) -> u64 {
    std::env::var("FIGHTS").map_or(usual, |count| count.parse().unwrap())
}

fn creatures(edition: Edition) -> Vec<Arc<Entry>> {
    let catalogue = Catalogue::new(edition);
    let heroes = ["fighter", "rogue", "cleric", "wizard"]
        .into_iter()
        .flat_map(|class| [1, 3, 5, 9, 13, 20].map(|level| format!("{class}-{level}")));
    catalogue
        .monsters()
        .unwrap()
        .into_iter()
        .chain(heroes.map(|name| catalogue.find(&name).unwrap()))
        .collect()
}

/// Two to four sides of one to three, on any terms.
fn draw<'p>(profiles: &[&'p Profile], edition: Edition, index: u64) -> Lineup<'p> {
    let mut lots = Stream::for_purpose(1, index, 1);
    let mut options = Options::default();
    (options.edition, options.sunlight, options.finish_downed) =
        (edition, lots.pick(4) == 0, lots.pick(2) == 0);
    options.damage = if lots.pick(16) == 0 { Rolling::Average } else { Rolling::Rolled };
    let mut lineup = Lineup::new(options);
    for _ in 0..2 + lots.pick(3) {
        let mut side = Side::default();
        side.policy = if lots.pick(8) == 0 { Policy::Random } else { Policy::Best };
        side.selector = Selector::ALL.get(usize::from(lots.pick(8))).copied();
        (side.surprised, side.in_lair) = (lots.pick(8) == 0, lots.pick(8) == 0);
        let mut member = || {
            let mut entrant = Entrant::from(profiles[usize::from(lots.pick(profiles.len() as u16))]);
            entrant.back_rank = lots.pick(8) == 0;
            entrant
        };
        let members = [member(), member(), member()].into_iter().take(usize::from(1 + lots.pick(3)));
        lineup.add_side(side, members).unwrap();
    }
    lineup
}

#[test]
fn no_law_is_broken_in_random_fights() {
    let fights = fights_or(2_000);
    let (mut findings, mut breaches) = (Findings::default(), BTreeMap::new());
    for edition in [E2014, E2024] {
        let creatures = creatures(edition);
        let profiles: Vec<_> = creatures.iter().map(|entry| &**entry.profile()).collect();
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
    for (law, checks) in findings.iter() {
        assert!(checks.held > 10 * checks.skipped, "{law:?}: {checks:?}");
    }
}

#[test]
fn a_fight_allocates_nothing() {
    let creatures = creatures(E2014);
    let profiles: Vec<_> = creatures.iter().map(|entry| &**entry.profile()).collect();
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

/// All that a fight says: its events, its dice and its beats.
#[derive(Default)]
struct Transcript(Vec<String>);

impl<'p> Observer<'p> for Transcript {
    fn see(&mut self, event: Event<'p>) {
        self.0.push(format!("{event:?}"));
    }

    fn die(&mut self, sides: u16, face: u16) {
        self.0.push(format!("d{sides}: {face}"));
    }

    fn beat(&mut self, beat: Beat<'p>) {
        self.0.push(format!("{beat:?}"));
    }
}

/// A fight's transcript with its standings, and the work that it took.
fn transcribe(lineup: &Lineup<'_>, index: u64, referee: impl Referee) -> (Vec<String>, u64) {
    let (mut arena, mut transcript) = (Arena::new(), Transcript::default());
    arena.fight_with(lineup, &mut Stream::new(1, index), &mut transcript, referee);
    transcript.0.extend(arena.standings().map(|standing| format!("{standing:?}")));
    (transcript.0, arena.work())
}

#[test]
fn shortcuts_change_no_fight() {
    let fights = fights_or(600);
    for edition in [E2014, E2024] {
        let creatures = creatures(edition);
        let everyone: Vec<_> = creatures.iter().map(|entry| &**entry.profile()).collect();
        // Runs of plain turns are rare unless nobody in the fight has much to choose from.
        let simple: Vec<_> = everyone.iter().copied().filter(|it| it.moves().len() <= 3).collect();
        let mut shortened = 0;
        for (index, profiles) in (0..fights).zip([&everyone, &simple].into_iter().cycle()) {
            let lineup = draw(profiles, edition, index);
            let (quick, little_work) = transcribe(&lineup, index, Fair);
            let (full, much_work) = transcribe(&lineup, index, Stickler);
            let first_change = quick.iter().zip(&full).enumerate().find(|(_, (one, other))| one != other);
            assert_eq!((first_change, quick.len()), (None, full.len()), "{edition}, fight {index}");
            shortened += u64::from(little_work < much_work);
        }
        assert!(shortened > fights / 2, "{edition}: only {shortened} fights took a shortcut");
    }
}
