//! Fights as the service does, and prints a line for each thousand fights. `score` builds this with its mutants.
//!
//! `judge KIND digests` prints what happened in them, as a number. `judge KIND alerts` prints what the metrics hold
//! against them. The kind is `pit` or `maps`, for monsters there, or `classes`, for parties on every ground.

use std::error::Error;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use highlander_audit::Auditor;
use highlander_bestiary::{Catalogue, Entry};
use highlander_characters::classes;
use highlander_dice::{DiceSource, Stream};
use highlander_engine::{Arena, Beat, Event, Lineup, Observer, Options, Outcome, STACK, Selector, Side};
use highlander_maps::{BUILT_IN, built_in};
use highlander_metrics::{Draw, Metrics, Observations};
use highlander_statblock::Edition;
use prometheus::core::Collector;
use rustc_hash::FxHasher;

const CHUNK: u64 = 1000;

type Failure = Box<dyn Error + Send + Sync>;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Pit,
    Maps,
    Classes,
}

fn main() -> Result<(), Failure> {
    std::thread::Builder::new().stack_size(STACK).spawn(judge)?.join().map_err(|_| "a fight panicked")?
}

fn judge() -> Result<(), Failure> {
    let has = |word: &str| std::env::args().any(|argument| argument == word);
    let kinds = [("pit", Kind::Pit, 100), ("maps", Kind::Maps, 20), ("classes", Kind::Classes, 20)];
    let (_, kind, chunks) =
        kinds.into_iter().find(|(word, ..)| has(word)).ok_or("no kind of fight is named")?;
    let is_audited = has("alerts");
    let by_edition = [Contestants::of(Edition::E2014, kind)?, Contestants::of(Edition::E2024, kind)?];
    let (metrics, mut arena, mut auditor) = (Metrics::new(Edition::E2014), Arena::new(), Auditor::new());
    for (chunk, contestants) in (0..chunks).zip(by_edition.iter().cycle()) {
        let (mut tally, mut digest) =
            (Observations::new(contestants.edition, Draw::Chosen), Digest::default());
        for index in chunk * CHUNK..(chunk + 1) * CHUNK {
            let Some(lineup) = contestants.draw(index, kind)? else { continue };
            if is_audited {
                let outcome = fight(&mut arena, &lineup, index, &mut (&mut auditor, &mut tally));
                tally.audited(&auditor);
                tally.close(&lineup, &outcome, String::new);
            } else {
                fight(&mut arena, &lineup, index, &mut digest);
            }
        }
        metrics.publish(&mut tally);
        println!("{}", if is_audited { alerts(&metrics) } else { digest.0.finish().to_string() });
    }
    Ok(())
}

fn fight<'p>(
    arena: &mut Arena<'p>,
    lineup: &Lineup<'p>,
    index: u64,
    observer: &mut dyn Observer<'p>,
) -> Outcome {
    arena.fight(lineup, &mut Stream::new(1, index), Onlooker(observer))
}

/// Any observer, so that each mutant compiles one copy of the fight loop.
struct Onlooker<'o, 'p>(&'o mut dyn Observer<'p>);

impl<'p> Observer<'p> for Onlooker<'_, 'p> {
    fn see(&mut self, event: Event<'p>) {
        self.0.see(event);
    }

    fn die(&mut self, sides: u16, face: u16) {
        self.0.die(sides, face);
    }

    fn beat(&mut self, beat: Beat<'p>) {
        self.0.beat(beat);
    }

    fn takes_stock(&self) -> bool {
        self.0.takes_stock()
    }
}

/// The series on which `LawBroken` or `ImpossibleEvent` would fire. The alerts that weigh the odds could only add to them.
fn alerts(metrics: &Metrics) -> String {
    let mut firing = Vec::new();
    for family in metrics.collect() {
        for series in family.get_metric().iter().filter(|series| series.get_counter().get_value() >= 1.0) {
            let labels: Vec<_> = series.get_label().iter().map(|label| label.value()).collect();
            if let ("highlander_audit_checks_total", [_, name, "broken"])
            | ("highlander_anomalies_total", [_, name]) = (family.name(), labels.as_slice())
            {
                firing.push((*name).to_owned());
            }
        }
    }
    firing.join(", ")
}

struct Contestants {
    edition: Edition,
    monsters: Vec<Arc<Entry>>,
    /// One of each class, by level from 1.
    characters: Vec<Vec<Arc<Entry>>>,
}

impl Contestants {
    fn of(edition: Edition, kind: Kind) -> Result<Self, Failure> {
        let catalogue = Catalogue::new(edition);
        let of_level =
            |level| classes(edition).map(|class| catalogue.find(&format!("{class}-{level}"))).collect();
        let characters =
            (1..=20).filter(|_| kind == Kind::Classes).map(of_level).collect::<Result<_, _>>()?;
        Ok(Self { edition, monsters: catalogue.monsters()?, characters })
    }

    /// Two to six monsters, each for itself, as autoplay draws them; or four characters against one to four of a kind,
    /// on a map half of the time. There is no fight if they do not fit on their map.
    fn draw(&self, index: u64, kind: Kind) -> Result<Option<Lineup<'_>>, Failure> {
        let (mut lots, mut options, mut side) =
            (Stream::for_purpose(1, index, 1), Options::default(), Side::default());
        let mut pick = |count: usize| usize::from(lots.pick(count as u16));
        (options.edition, side.selector) = (self.edition, Some(Selector::ALL[pick(5)]));
        let mut lineup = Lineup::new(options);
        if kind == Kind::Classes {
            let monster = &self.monsters[pick(self.monsters.len())];
            let level = (monster.block().challenge_rating.value() as usize + pick(3)).clamp(1, 20);
            let peers = &self.characters[level - 1];
            lineup.add_side(Side::default(), [(); 4].map(|()| &**peers[pick(peers.len())].profile()))?;
            lineup.add_side(side, std::iter::repeat_n(&**monster.profile(), 1 + pick(4)))?;
        } else {
            for _ in 0..2 + pick(5) {
                lineup.add_side(side, [&**self.monsters[pick(self.monsters.len())].profile()])?;
            }
        }
        let is_on_a_map = kind == Kind::Maps || (kind == Kind::Classes && pick(2) == 0);
        if !is_on_a_map {
            return Ok(Some(lineup));
        }
        let map = built_in(BUILT_IN[pick(BUILT_IN.len())]).ok_or("a built-in map does not load")?;
        Ok(lineup.put_on(map, None).is_ok().then_some(lineup))
    }
}

/// Every die, and what each event comes to.
#[derive(Default)]
struct Digest(FxHasher);

impl Observer<'_> for Digest {
    fn see(&mut self, event: Event<'_>) {
        let digest = &mut self.0;
        std::mem::discriminant(&event).hash(digest);
        match event {
            Event::Enters { side, hit_points, .. } => (side, hit_points).hash(digest),
            Event::Turn { id, .. } => id.hash(digest),
            Event::Uses { strike, .. } => (strike.user, strike.target, strike.using.index()).hash(digest),
            Event::Attack { roll, .. } => roll.outcome.hash(digest),
            Event::Save { roll, .. } => roll.saved.hash(digest),
            Event::Wounded { strike, hit_points, temporary, .. } => {
                (strike.target, hit_points, temporary).hash(digest)
            }
            Event::Healed { id, hit_points, .. } | Event::Reshaped { id, hit_points, .. } => {
                (id, hit_points).hash(digest)
            }
            Event::EffectStarts { effect, .. } | Event::EffectEnds { effect, .. } => {
                (effect.name, effect.bearer, effect.conditions, effect.count).hash(digest);
            }
            Event::Becomes { id, fate, .. } => (id, fate).hash(digest),
            Event::Placed { id, at, .. } | Event::Steps { id, to: at, .. } => (id, at).hash(digest),
            Event::Ends { outcome, .. } => (outcome.winner, outcome.rounds, outcome.finish).hash(digest),
            _ => {}
        }
    }

    fn die(&mut self, sides: u16, face: u16) {
        (sides, face).hash(&mut self.0);
    }
}
