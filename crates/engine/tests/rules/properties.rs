//! What holds of every fight, checked on seeded random line-ups of whole monsters and characters.
//!
//! `FIGHTS=1000000 cargo test --release -p highlander-engine no_law` runs a long one.

use std::collections::BTreeMap;
use std::sync::Arc;

use highlander_audit::{Auditor, Findings};
use highlander_bestiary::{Catalogue, Entry};
use highlander_dice::{DiceSource, Stream};
use highlander_statblock::{Checked, Edition, Feature, Library, Trigger};

use crate::harness::*;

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
    let fights = std::env::var("FIGHTS").map_or(2_000, |count| count.parse().unwrap());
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

/// A trigger that never fires keeps every attack on its owner out of a volley.
#[test]
fn a_volley_gives_the_same_events_as_its_attacks_made_one_by_one() {
    let mut never = Feature::named("Never");
    (never.when, never.steps) = (
        Some(Trigger::TakingDamage),
        vec!["halve the damage".parse::<highlander_statblock::Deed>().unwrap().into()],
    );
    never.requires = vec!["self is dead".parse().unwrap()];
    let creatures = creatures(E2014);
    let compile = |is_slowed: bool| -> Vec<Profile> {
        let each = creatures.iter().map(|entry| {
            let mut block = entry.checked().written_out();
            block.reactions.extend(is_slowed.then(|| never.clone()));
            let find = |name: &_| {
                creatures
                    .iter()
                    .find(|it| highlander_statblock::Name::new(it.name()) == *name)
                    .map(|it| it.checked())
            };
            Profile::compile(&Checked::new(block, &Library::default()).unwrap(), &find).unwrap()
        });
        each.collect()
    };
    let [quick, slow] = [false, true].map(compile);
    let story = |profiles: &[Profile], index| {
        let mut events = Vec::new();
        Arena::new().fight(
            &draw(&profiles.iter().collect::<Vec<_>>(), E2014, index),
            &mut Stream::new(1, index),
            &mut events,
        );
        format!("{events:?}")
    };
    for index in 0..300 {
        assert!(story(&quick, index) == story(&slow, index), "fight {index}");
    }
}
