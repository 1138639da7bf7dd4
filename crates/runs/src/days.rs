//! Many runs of a day, counted in integers.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use highlander_dice::Streams;
use highlander_engine::{Arena, Fate, Outcome, Remains};
use serde::{Deserialize, Serialize};

use crate::ending::{Ending, survives};
use crate::itinerary::{Journey, seed_of};
use crate::scorer::Scorer;
use crate::tally::{counters, median};
use crate::{CreatureTally, Effort, Gap, Itinerary, Mark, RunTally, SideTally, Stopped, Worker};

/// What some runs of one [`Itinerary`] add up to.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct DayTally {
    pub runs: u64,
    pub legs: Vec<LegTally>,
    /// For each fight, over its wins: what the party has when whole, at its end, and after its respite.
    pub remains: Vec<[RemainsTally; 3]>,
    /// Its wins are the days on which it won every fight.
    pub party: SideTally,
    pub members: Vec<CreatureTally>,
    pub rulings: BTreeSet<String>,
    worst: Option<Mark>,
    /// How many days had each merit, and the first of them.
    merits: BTreeMap<i64, (u64, u64)>,
}

counters! {
    struct LegTally {
        reached,
        wins,
        draws,
        rounds,
        someone_drops,
        someone_dies,
        /// Days on which this was the first fight to cost somebody, or to be no win.
        goes_wrong,
    }
}

counters! {
    struct RemainsTally {
        hit_points,
        hit_dice,
        slot_levels,
        uses,
        potions,
    }
}

impl From<Remains> for RemainsTally {
    fn from(it: Remains) -> Self {
        let [hit_points, hit_dice, slot_levels, uses, potions] =
            [it.hit_points, it.hit_dice, it.slot_levels, it.uses, it.potions].map(u64::from);
        Self { hit_points, hit_dice, slot_levels, uses, potions }
    }
}

/// The tallies of several itineraries on the same dice, and how the second's days differed from the first's.
#[derive(Clone, Default)]
#[doc(hidden)]
pub struct DayTallies {
    pub each: Vec<DayTally>,
    /// In days cleared, someone drops, someone dies, and all fall.
    pub gaps: [Gap; 4],
}

impl DayTallies {
    pub fn of(days: &[&Itinerary], seed: u64, runs: Range<u64>, effort: &Effort) -> Result<Self, Stopped> {
        let hire = || Walkers {
            each: days.iter().map(|day| Walker::new(day, seed, effort.arena())).collect(),
            gaps: Default::default(),
        };
        effort.share(runs, days.iter().map(|day| day.creatures()).sum(), hire)
    }
}

impl DayTally {
    /// The first day of the median merit: fights won count most, then losses, then tenths of the hit points left.
    pub fn typical(&self) -> u64 {
        let middle = median(self.merits.values().map(|(count, _)| *count));
        middle.and_then(|place| self.merits.values().nth(place)).map_or(0, |(_, first)| *first)
    }

    pub fn worst(&self) -> u64 {
        self.worst.map_or(0, |mark| mark.index)
    }

    fn count(&mut self, merit: i64, (count, first): (u64, u64)) {
        let known = self.merits.entry(merit).or_insert((0, first));
        *known = (known.0 + count, known.1.min(first));
    }

    fn rank(&mut self, mark: Mark) {
        self.worst = self.worst.into_iter().chain([mark]).min_by_key(|it| (it.merit, it.index));
    }

    fn add(&mut self, other: &Self) {
        self.runs += other.runs;
        self.legs.iter_mut().zip(&other.legs).for_each(|(own, other)| own.add(other));
        let remains = self.remains.iter_mut().flatten().zip(other.remains.iter().flatten());
        remains.for_each(|(own, other)| own.add(other));
        self.party.add(&other.party);
        self.members.iter_mut().zip(&other.members).for_each(|(own, other)| own.add(other));
        self.rulings.extend(other.rulings.iter().cloned());
        other.worst.into_iter().for_each(|mark| self.rank(mark));
        other.merits.iter().for_each(|(merit, days)| self.count(*merit, *days));
    }
}

/// How one member of the party has fared so far today.
#[derive(Clone, Copy, Default)]
struct Fortune {
    has_dropped: bool,
    is_dead: bool,
    is_lost: bool,
    has_fled: bool,
}

struct Walker<'p> {
    itinerary: &'p Itinerary,
    journey: Journey<'p>,
    legs: Vec<(Streams, Box<Scorer<'p>>)>,
    book: Book,
}

/// The tally, and what is known of the day in progress.
struct Book {
    tally: DayTally,
    /// Those whose fate is the party's: its characters, or everyone if it has none.
    counts: Vec<bool>,
    fortunes: Vec<Fortune>,
    day: Ending,
    fights_won: usize,
    /// In thousandths.
    health: u64,
}

impl<'p> Walker<'p> {
    fn new(itinerary: &'p Itinerary, seed: u64, arena: Arena<'p>) -> Self {
        let party: Vec<_> = itinerary.legs.iter().take(1).flat_map(|leg| leg.matchup.members_of(0)).collect();
        let has_characters = party.iter().any(|member| member.is_character());
        let tally = DayTally {
            legs: vec![LegTally::default(); itinerary.legs.len()],
            remains: vec![Default::default(); itinerary.legs.len()],
            members: vec![CreatureTally::default(); party.len()],
            ..DayTally::default()
        };
        let counts = party.iter().map(|member| member.is_character() || !has_characters).collect();
        let fortunes = vec![Fortune::default(); party.len()];
        let book = Book { tally, counts, fortunes, day: Ending::default(), fights_won: 0, health: 0 };
        let legs = itinerary.legs.iter().enumerate();
        let legs = legs.map(|(place, leg)| (Streams::new(seed_of(seed, place)), Scorer::new(&leg.matchup)));
        Self { itinerary, journey: Journey::new(itinerary, arena), legs: legs.collect(), book }
    }

    fn walk(&mut self, index: u64) -> Ending {
        let Self { journey, legs, book, .. } = self;
        book.fortunes.fill(Fortune::default());
        (book.day, book.fights_won) = (Ending::default(), 0);
        journey.go(|leg, arena, lineup| {
            let (streams, scorer) = &mut legs[leg];
            let outcome = arena.fight(lineup, streams.get(index), &mut **scorer);
            book.count_fight(leg, arena, outcome);
            outcome
        });
        book.count_day(index)
    }

    fn finish(mut self) -> DayTally {
        for ((_, scorer), leg) in self.legs.iter_mut().zip(&self.itinerary.legs) {
            let mut fights = RunTally::empty(&leg.matchup);
            scorer.post_to(&mut fights);
            self.book.tally.rulings.append(&mut fights.rulings);
        }
        self.book.tally
    }
}

impl Book {
    fn count_fight(&mut self, leg: usize, arena: &Arena<'_>, outcome: Outcome) {
        let (won, is_beaten) = (outcome.winner == Some(0), outcome.winner.is_some_and(|side| side != 0));
        let (mut fight, mut someone_stands) = (Ending::default(), false);
        for ((it, fortune), counts) in arena.standings().zip(&mut self.fortunes).zip(&self.counts) {
            if fortune.is_dead || fortune.is_lost {
                continue;
            }
            *fortune = Fortune {
                has_dropped: fortune.has_dropped || it.has_dropped,
                is_dead: it.fate == Fate::Dead,
                is_lost: it.fate != Fate::Dead && !survives(&it, outcome),
                has_fled: it.fate == Fate::Fled,
            };
            if *counts {
                someone_stands |= it.fate == Fate::Up;
                fight.someone_drops |= it.has_dropped;
                fight.someone_escapes |= fortune.has_fled;
                (fight.deaths, fight.lost) =
                    (fight.deaths + u8::from(fortune.is_dead), fight.lost + u8::from(fortune.is_lost));
            }
        }
        let was_going_well = self.day.deaths + self.day.lost == 0;
        self.tally.legs[leg].add(&LegTally {
            reached: 1,
            wins: won.into(),
            draws: outcome.winner.is_none().into(),
            rounds: outcome.rounds.into(),
            someone_drops: fight.someone_drops.into(),
            someone_dies: (fight.deaths > 0).into(),
            goes_wrong: (was_going_well && (!won || fight.deaths + fight.lost > 0)).into(),
        });
        self.day = Ending {
            someone_drops: self.day.someone_drops || fight.someone_drops,
            all_fall: (is_beaten || !someone_stands) && !fight.someone_escapes,
            is_driven_off: is_beaten && fight.someone_escapes,
            deaths: self.day.deaths + fight.deaths,
            lost: self.day.lost + fight.lost,
            ..fight
        };
        let (mut left, mut whole) = (0, 0);
        for remains in arena.remains() {
            (whole, left) =
                (whole + u64::from(remains[0].hit_points), left + u64::from(remains[1].hit_points));
            let sums = self.tally.remains[leg].iter_mut().zip(remains).filter(|_| won);
            sums.for_each(|(sum, own)| sum.add(&own.into()));
        }
        (self.fights_won, self.health) = (self.fights_won + usize::from(won), 1000 * left / whole.max(1));
    }

    fn count_day(&mut self, index: u64) -> Ending {
        let (day, tally) =
            (Ending { won: self.fights_won == self.tally.legs.len(), ..self.day }, &mut self.tally);
        tally.runs += 1;
        tally.party.wins += u64::from(day.won);
        tally.party.count(day);
        for (member, fortune) in tally.members.iter_mut().zip(&self.fortunes) {
            member.survives += u64::from(!fortune.is_dead && !fortune.is_lost);
            member.drops += u64::from(fortune.has_dropped);
            member.dies += u64::from(fortune.is_dead);
        }
        let merit = ((self.fights_won as i64) << 20) - (i64::from(day.deaths + day.lost) << 11);
        tally.count(merit + (self.health / 100).cast_signed(), (1, index));
        tally.rank(Mark { merit: merit + self.health.cast_signed(), index });
        day
    }
}

struct Walkers<'p> {
    each: Vec<Walker<'p>>,
    gaps: [Gap; 4],
}

impl Worker for Walkers<'_> {
    type Count = DayTallies;

    fn run(&mut self, index: u64) {
        let mut first = None;
        for walker in &mut self.each {
            let day = walker.walk(index);
            let figures = [day.won, day.someone_drops, day.deaths > 0, day.all_fall].map(i64::from);
            let pairs = first.get_or_insert(figures).iter().zip(figures);
            self.gaps.iter_mut().zip(pairs).for_each(|(gap, (first, other))| gap.count(*first, other));
        }
    }

    fn finish(self) -> DayTallies {
        DayTallies { each: self.each.into_iter().map(Walker::finish).collect(), gaps: self.gaps }
    }

    fn merge(tally: &mut DayTallies, other: &DayTallies) {
        tally.each.iter_mut().zip(&other.each).for_each(|(own, other)| own.add(other));
        tally.gaps.iter_mut().zip(other.gaps).for_each(|(own, other)| own.add(other));
    }
}
