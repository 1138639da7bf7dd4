//! From the engine's events to a [`Fight`]: a roll is joined with its damage, and bookkeeping is dropped.

mod deeds;
mod effects;
mod places;
mod reading;
mod restate;
mod scribe;

use std::cmp::Reverse;

use highlander_audit::Breach;
use highlander_engine::{Event, Fate, Lineup, Observer, Outcome};

use crate::caveats::{DrawReason, Rulings, Shortfalls, idle_in_the_pit, unmodelled};
use crate::draft::Draft;
use crate::fight::{Combatant, Fight, labels};
use crate::ground::Ground;
use crate::words;
use scribe::Scribe;

/// The most events that a log is made from: about 15,000 lines, where a fight of 200 goblins has 1,500.
const MOST_EVENTS: usize = 50_000;

/// The observer that keeps a fight for its JSON and its log.
#[derive(Debug)]
pub struct Recorder<'p>(Notes<'p>);

#[derive(Debug, Default)]
struct Notes<'p> {
    events: Vec<Event<'p>>,
    rulings: Rulings<'p>,
    outcome: Option<Outcome>,
    /// Those that got away, even after the log was full.
    fled: Vec<usize>,
}

impl Default for Recorder<'_> {
    fn default() -> Self {
        // Enough for most duels.
        Self(Notes { events: Vec::with_capacity(256), ..Notes::default() })
    }
}

impl<'p> Observer<'p> for Recorder<'p> {
    #[inline]
    fn see(&mut self, event: Event<'p>) {
        let Self(notes) = self;
        match event {
            Event::Enters { profile, .. } | Event::Transforms { profile, .. } => notes.rulings.meet(profile),
            Event::Uses { strike, .. } => notes.rulings.note(strike.using),
            Event::Becomes { id, fate: Fate::Fled, .. } => notes.fled.push(id.index()),
            Event::Ends { outcome, .. } => notes.outcome = Some(outcome),
            _ => {}
        }
        if notes.events.len() < MOST_EVENTS {
            notes.events.push(event);
        }
    }
}

impl<'p> Recorder<'p> {
    /// The fight that it saw between this line-up, under the seed and the index of its dice.
    pub fn finish(mut self, lineup: &Lineup<'p>, seed: u64, index: u64) -> Fight<'p> {
        self.draft(lineup, seed, index, None).worded()
    }

    /// The same, before it is put into words, with the line marked of a `breach` that an auditor found. The recorder
    /// is then ready for another fight.
    #[doc(hidden)]
    pub fn draft(
        &mut self,
        lineup: &Lineup<'p>,
        seed: u64,
        index: u64,
        breach: Option<&Breach>,
    ) -> Draft<'p> {
        let mut scribe = Scribe::with_room_for(lineup.entrants().len());
        let Notes { events, rulings, outcome, fled } = &mut self.0;
        let (rulings, outcome) = (std::mem::take(rulings), outcome.take());
        let truncated = events.len() == MOST_EVENTS;
        for (place, event) in events.iter().enumerate() {
            if let Some(breach) = breach.filter(|breach| breach.event == place) {
                scribe.breach = Some(Box::new(breach.into()));
            }
            scribe.note(event, &events[place + 1..], lineup);
        }
        if let Some((breach, last)) = scribe.breach.take().zip(scribe.events.last_mut()) {
            last.breach = Some(breach);
        }
        if !scribe.is_in_a_respite {
            scribe.close_round();
        }
        let Scribe { mut cast, opening, rounds, events: respite, .. } = scribe;

        let names: Vec<_> = cast.iter().map(|creature| creature.name).collect();
        cast.iter_mut().zip(labels(&names)).for_each(|(creature, label)| creature.label = label);
        let mut summary = words::summary(outcome, rounds.last().filter(|_| !truncated), &cast);
        summary.extend(words::escapes(&std::mem::take(fled), &cast));

        let summoned = cast.split_off(lineup.entrants().len().min(cast.len()));
        let turn_order = turn_order(&cast, events);
        events.clear();
        let map = lineup.map();
        let profiles = || {
            let given = lineup.entrants().map(|(_, entrant)| entrant.profile);
            given.map(|profile| map.and_then(|_| profile.on_a_map().ok()).unwrap_or(profile))
        };
        Draft(Fight {
            id: None,
            fault: None,
            seed,
            index,
            edition: lineup.options.edition.word(),
            selector: match cast.as_slice() {
                [_, _] => "FaceOff",
                [first, rest @ ..] if rest.iter().all(|other| other.selector == first.selector) => {
                    first.selector
                }
                _ => "Mixed",
            },
            ground: map.map(|map| Ground::new(map, lineup.distance())),
            turn_order,
            combatants: cast,
            summoned,
            opening,
            rounds,
            respite,
            winner: outcome.and_then(|outcome| outcome.winner),
            draw_reason: outcome.filter(|it| it.winner.is_none()).map(|it| DrawReason::of(it.finish)),
            truncated,
            breach: breach.map(Into::into),
            summary,
            rulings: rulings.lines().collect(),
            unmodelled: unmodelled(profiles()),
            idle_in_the_pit: if map.is_none() { idle_in_the_pit(profiles()) } else { Vec::new() },
            shortfalls: Shortfalls::of(profiles()),
        })
    }
}

/// The engine breaks ties at random, and only the turns show how.
fn turn_order(cast: &[Combatant<'_>], events: &[Event<'_>]) -> Vec<usize> {
    let mut order: Vec<_> = (0..cast.len()).collect();
    order.sort_by_cached_key(|&ours| {
        let is_its_turn = |event: &Event<'_>| matches!(event, Event::Turn { id, .. } if id.index() == ours);
        (Reverse(cast[ours].initiative), events.iter().position(is_its_turn).unwrap_or(usize::MAX))
    });
    order
}
