//! Fights as the service does, and prints a line for each thousand fights. `score` builds this with its mutants.
//!
//! `judge monsters|parties digests` prints what happened in them, as a number. `judge monsters|parties alerts` prints
//! what the metrics hold against them.

use std::error::Error;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use highlander_audit::Auditor;
use highlander_bestiary::{Catalogue, Entry};
use highlander_dice::{DiceSource, Stream};
use highlander_engine::{Arena, Beat, Event, Lineup, Observer, Options, Outcome, STACK, Selector, Side};
use highlander_metrics::{Draw, Metrics, Observations};
use highlander_statblock::Edition;
use prometheus::core::Collector;
use rustc_hash::FxHasher;

const CHUNK: u64 = 1000;

type Failure = Box<dyn Error + Send + Sync>;

fn main() -> Result<(), Failure> {
    std::thread::Builder::new().stack_size(STACK).spawn(judge)?.join().map_err(|_| "a fight panicked")?
}

fn judge() -> Result<(), Failure> {
    let has = |word: &str| std::env::args().any(|argument| argument == word);
    let (has_parties, is_audited) = (has("parties"), has("alerts"));
    let by_edition = [Contestants::of(Edition::E2014)?, Contestants::of(Edition::E2024)?];
    let (metrics, mut arena, mut auditor) = (Metrics::new(Edition::E2014), Arena::new(), Auditor::new());
    for (chunk, contestants) in (0..if has_parties { 20 } else { 100 }).zip(by_edition.iter().cycle()) {
        let (mut tally, mut digest) =
            (Observations::new(contestants.edition, Draw::Chosen), Digest::default());
        for index in chunk * CHUNK..(chunk + 1) * CHUNK {
            let lineup = contestants.draw(index, has_parties)?;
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
    /// By level, from 1.
    parties: Vec<highlander_bestiary::Side>,
}

impl Contestants {
    fn of(edition: Edition) -> Result<Self, Failure> {
        let catalogue = Catalogue::new(edition);
        let parties =
            (1..=20).map(|level| catalogue.side(&format!("party-{level}"))).collect::<Result<_, _>>()?;
        Ok(Self { edition, monsters: catalogue.monsters()?, parties })
    }

    /// Two to six monsters, each for itself, as autoplay draws them; or a party against one to four of a kind.
    fn draw(&self, index: u64, has_a_party: bool) -> Result<Lineup<'_>, Failure> {
        let (mut lots, mut options, mut side) =
            (Stream::for_purpose(1, index, 1), Options::default(), Side::default());
        let mut pick = |count: usize| usize::from(lots.pick(count as u16));
        (options.edition, side.selector) = (self.edition, Some(Selector::ALL[pick(5)]));
        let mut lineup = Lineup::new(options);
        if has_a_party {
            let monster = &self.monsters[pick(self.monsters.len())];
            let level =
                (monster.block().challenge_rating.value() as usize + pick(3)).clamp(1, self.parties.len());
            let party = self.parties[level - 1].creatures().map(|one| {
                let mut entrant = highlander_engine::Entrant::from(&**one.entry.profile());
                entrant.back_rank = one.back_rank;
                entrant
            });
            lineup.add_side(Side::default(), party)?;
            lineup.add_side(side, std::iter::repeat_n(&**monster.profile(), 1 + pick(4)))?;
        } else {
            for _ in 0..2 + pick(5) {
                lineup.add_side(side, [&**self.monsters[pick(self.monsters.len())].profile()])?;
            }
        }
        Ok(lineup)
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
            Event::Ends { outcome, .. } => (outcome.winner, outcome.rounds, outcome.finish).hash(digest),
            _ => {}
        }
    }

    fn die(&mut self, sides: u16, face: u16) {
        (sides, face).hash(&mut self.0);
    }
}
