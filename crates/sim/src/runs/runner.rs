//! One thread's fights, and what it notes at the end of each.

use std::ops::Range;

use highlander_dice::Stream;
use highlander_engine::{Arena, Fate, Lineup, Outcome};

use super::effort::Worker;
use super::ledger::Ledger;
use super::tally::{LENGTHS, MARGINS};
use super::{Effort, Mark, Stopped, Tally};
use crate::Matchup;

impl Matchup {
    /// Fights these runs of `seed`.
    pub fn tally(&self, seed: u64, runs: Range<u64>, effort: &Effort) -> Result<Tally, Stopped> {
        effort.share(runs, self.members.len(), || Runner::new(self, seed))
    }
}

pub(super) struct Runner<'p> {
    seed: u64,
    lineup: Lineup<'p>,
    arena: Arena<'p>,
    ledger: Ledger,
    tally: Tally,
    /// How many creatures each side has.
    sizes: Vec<usize>,
    viewpoint: usize,
}

/// How one run ended for one side.
#[derive(Clone, Copy, Default)]
pub(super) struct Ending {
    pub(super) won: bool,
    pub(super) someone_drops: bool,
    pub(super) all_fall: bool,
    pub(super) deaths: u8,
    pub(super) rounds: u32,
    health: Health,
}

#[derive(Clone, Copy, Default)]
struct Health {
    left: i64,
    maximum: i64,
}

impl Health {
    fn share(self) -> f32 {
        self.left as f32 / self.maximum.max(1) as f32
    }
}

impl<'p> Runner<'p> {
    pub(super) fn new(matchup: &'p Matchup, seed: u64) -> Self {
        Self {
            seed,
            lineup: matchup.lineup(),
            arena: Arena::new(),
            ledger: Ledger::new(matchup),
            tally: Tally::empty(matchup),
            sizes: (0..matchup.teams.len()).map(|side| matchup.members_of(side).count()).collect(),
            viewpoint: matchup.viewpoint(),
        }
    }

    /// Fights one run, and says how it ended for the side that the answer is for.
    #[inline]
    pub(super) fn fight(&mut self, index: u64) -> Ending {
        let outcome = self.arena.fight(&self.lineup, Stream::new(self.seed, index), &mut self.ledger);
        let (ours, theirs) = self.take_stock(outcome);

        let margin = match outcome.winner {
            Some(_) if ours.won => MARGINS / 2 + 1 + usize::from((ours.health.share() * 10.0) as u8).min(9),
            Some(_) => MARGINS / 2 - 1 - usize::from((theirs.share() * 10.0) as u8).min(9),
            None => MARGINS / 2,
        };
        self.tally.shapes[margin * LENGTHS + (outcome.rounds as usize).min(LENGTHS - 1)].add(1, index);
        self.tally.rounds[outcome.rounds as usize] += 1;

        // The result counts most, then deaths, then hit points.
        let result = i64::from(ours.won) * 2 + i64::from(outcome.winner.is_none());
        let lead = ((ours.health.share() - theirs.share()) * 1e6) as i32;
        self.tally
            .rank(Mark { merit: (result << 42) - (i64::from(ours.deaths) << 33) + i64::from(lead), index });
        ours
    }

    /// Counts how each creature and side came out. Gives our side's ending, and the health of all the others.
    #[inline]
    fn take_stock(&mut self, outcome: Outcome) -> (Ending, Health) {
        let (mut ours, mut theirs) = (Ending::default(), Health::default());
        let mut creatures = self.tally.creatures.iter_mut().zip(self.arena.standings());
        for (side, (tally, size)) in self.tally.sides.iter_mut().zip(&self.sizes).enumerate() {
            let mut ending =
                Ending { won: outcome.winner == Some(side), rounds: outcome.rounds, ..Ending::default() };
            let has_lost = outcome.winner.is_some() && !ending.won;
            let (mut is_party, mut someone_stands) = (false, false);
            for (creature, standing) in creatures.by_ref().take(*size) {
                let (is_up, is_dead) = (standing.fate == Fate::Up, standing.fate == Fate::Dead);
                let has_dropped = standing.has_dropped || !is_up;
                let left = if is_up { i64::from(standing.hit_points) } else { 0 };
                creature.survives +=
                    u64::from(!is_dead && standing.fate != Fate::Out && (is_up || !has_lost));
                creature.drops += u64::from(has_dropped);
                creature.dies += u64::from(is_dead);
                creature.hit_points += left.cast_unsigned();
                ending.health.left += left;
                ending.health.maximum += i64::from(standing.maximum);
                if standing.profile.is_character() {
                    is_party = true;
                    someone_stands |= is_up;
                    ending.someone_drops |= has_dropped;
                    ending.deaths += u8::from(is_dead);
                }
            }
            tally.wins += u64::from(ending.won);
            tally.hit_points_in_wins += u64::from(ending.won) * ending.health.left.cast_unsigned();
            if is_party {
                ending.all_fall = has_lost || !someone_stands;
                tally.someone_drops += u64::from(ending.someone_drops);
                tally.someone_dies += u64::from(ending.deaths > 0);
                tally.all_fall += u64::from(ending.all_fall);
            }
            if side == self.viewpoint {
                ours = ending;
            } else {
                theirs.left += ending.health.left;
                theirs.maximum += ending.health.maximum;
            }
        }
        (ours, theirs)
    }
}

impl Worker for Runner<'_> {
    type Tally = Tally;

    #[inline]
    fn run(&mut self, index: u64) {
        self.fight(index);
    }

    fn finish(mut self) -> Tally {
        self.ledger.post_to(&mut self.tally);
        self.tally
    }

    fn merge(tally: &mut Tally, other: &Tally) {
        tally.add(other);
    }
}
