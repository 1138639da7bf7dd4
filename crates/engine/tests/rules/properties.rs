//! What holds of every fight, checked on seeded random line-ups of whole monsters and characters.
//!
//! `FIGHTS=1000000 cargo test --release -p highlander-engine invariants` runs a long one.

use std::sync::Arc;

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
    let mut lineup = Lineup::new(options);
    for _ in 0..2 + lots.pick(3) {
        let mut side = Side::default();
        side.selector = Selector::ALL.get(usize::from(lots.pick(8))).copied();
        (side.surprised, side.in_lair) = (lots.pick(8) == 0, lots.pick(8) == 0);
        let members: Vec<_> =
            (0..=lots.pick(3)).map(|_| profiles[usize::from(lots.pick(profiles.len() as u16))]).collect();
        lineup.add_side(side, members).unwrap();
    }
    lineup
}

#[derive(Clone, Copy)]
struct Account {
    hit_points: i32,
    maximum: i32,
    temporary: i32,
    fate: Fate,
    side: usize,
}

/// Keeps its own books from the events alone.
#[derive(Default)]
struct Auditor {
    accounts: Vec<Account>,
    /// Damage that has been announced, and has yet to land.
    pending: i32,
    open_effects: i32,
}

impl Auditor {
    fn is_in_the_fight(&self, id: Id) -> bool {
        !matches!(self.accounts[id.index()].fate, Fate::Dead | Fate::Out)
    }

    fn audit(&mut self, event: Event<'_>) -> Result<(), &'static str> {
        let demand = |holds: bool, rule| if holds { Ok(()) } else { Err(rule) };
        match event {
            Event::Enters { hit_points, maximum, side, .. } => {
                self.accounts.push(Account { hit_points, maximum, temporary: 0, fate: Fate::Up, side });
            }
            Event::Turn { id, .. } => demand(self.is_in_the_fight(id), "the dead take no turns")?,
            Event::Uses { strike, .. } if strike.using.trigger().is_none() => {
                demand(self.accounts[strike.user.index()].fate == Fate::Up, "only the standing act")?;
            }
            // A roll is reported after the parry that foils it, and a riposte can be the death of both.
            Event::Attack { roll, .. } if roll.foiled => {}
            Event::Attack { strike, .. } | Event::Save { strike, .. } => {
                demand(self.is_in_the_fight(strike.target), "the dead are not targeted")?
            }
            Event::Damage { taken, .. } => self.pending += taken,
            Event::Wounded { strike, taken, hit_points, temporary, .. } => {
                demand(
                    taken >= 0 && taken == std::mem::take(&mut self.pending),
                    "a wound is the sum of its parts",
                )?;
                let it = &mut self.accounts[strike.target.index()];
                let cushioned = it.temporary.min(taken);
                (it.hit_points, it.temporary) =
                    ((it.hit_points - taken + cushioned).max(0), it.temporary - cushioned);
                demand(
                    (it.hit_points, it.temporary) == (hit_points, temporary),
                    "hit points balance after a wound",
                )?;
            }
            Event::Healed { id, amount, hit_points, .. } => {
                let it = &mut self.accounts[id.index()];
                it.hit_points += amount;
                demand(
                    amount > 0 && it.hit_points == hit_points && hit_points <= it.maximum,
                    "hit points balance after healing",
                )?;
            }
            Event::Fortified { id, temporary, .. } => self.accounts[id.index()].temporary = temporary,
            Event::Reshaped { id, hit_points, maximum, .. } => {
                let it = &mut self.accounts[id.index()];
                (it.hit_points, it.maximum) = (hit_points, maximum);
            }
            Event::Becomes { id, fate, .. } => {
                let it = &mut self.accounts[id.index()];
                (it.fate, it.hit_points) = (fate, if fate == Fate::Up { it.hit_points } else { 0 });
            }
            Event::EffectStarts { renewed: false, .. } => self.open_effects += 1,
            Event::EffectEnds { .. } => self.open_effects -= 1,
            Event::Ends { outcome, .. } => {
                demand(self.open_effects == 0, "every effect that starts ends")?;
                demand(outcome.finish != Finish::Runaway, "no shipped rule feeds itself")?;
                demand(
                    self.accounts.iter().all(|it| (it.fate == Fate::Up) == (it.hit_points > 0)),
                    "the standing have hit points",
                )?;
                let stands = |side| self.accounts.iter().any(|it| it.side == side && it.fate == Fate::Up);
                demand(
                    outcome.winner.is_none_or(|winner| (0..4).all(|side| stands(side) == (side == winner))),
                    "the winner alone stands",
                )?;
            }
            _ => {}
        }
        Ok(())
    }
}

#[test]
fn the_invariants_hold_in_random_fights() {
    let fights = std::env::var("FIGHTS").map_or(2_000, |count| count.parse().unwrap());
    for edition in [E2014, E2024] {
        let creatures = creatures(edition);
        let profiles: Vec<_> = creatures.iter().map(|entry| &**entry.profile()).collect();
        let (mut arena, mut events) = (Arena::new(), Vec::new());
        for index in 0..fights {
            events.clear();
            arena.fight(&draw(&profiles, edition, index), &mut Stream::new(1, index), &mut events);
            let mut auditor = Auditor::default();
            for (place, event) in events.iter().enumerate() {
                if let Err(rule) = auditor.audit(*event) {
                    panic!(
                        "{rule}: {edition}, fight {index}: {:#?}",
                        events[place.saturating_sub(12)..=place]
                            .iter()
                            .map(|it| format!("{it:?}"))
                            .collect::<Vec<_>>()
                    );
                }
            }
            assert!(
                arena
                    .standings()
                    .zip(&auditor.accounts)
                    .all(|(it, books)| (it.hit_points, it.fate) == (books.hit_points, books.fate))
            );
        }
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
