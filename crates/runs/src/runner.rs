//! One thread's fights, and what it notes at the end of each.

use std::ops::Range;

use highlander_dice::Streams;
use highlander_engine::{Arena, Fate, Lineup, Outcome};

use crate::ending::{Ending, has_lost, survives};
use crate::scorer::Scorer;
use crate::tally::{LENGTHS, MARGINS};
use crate::{Effort, Mark, Matchup, RunTally, Stopped, Worker};

impl Matchup {
    /// Fights these runs of `seed`.
    pub fn tally(&self, seed: u64, runs: Range<u64>, effort: &Effort) -> Result<RunTally, Stopped> {
        let lineup = self.lineup();
        effort.share(runs, self.members.len(), || Runner::new(self, lineup.clone(), seed, effort.arena()))
    }
}

pub(crate) struct Runner<'p> {
    streams: Streams,
    lineup: Lineup<'p>,
    arena: Arena<'p>,
    scorer: Box<Scorer<'p>>,
    tally: RunTally,
    /// The sides that have characters.
    parties: Vec<usize>,
    viewpoint: usize,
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
    pub(crate) fn new(matchup: &'p Matchup, lineup: Lineup<'p>, seed: u64, arena: Arena<'p>) -> Self {
        let characters = lineup.entrants().filter(|(_, entrant)| entrant.profile.is_character());
        let mut parties: Vec<_> = characters.map(|(side, _)| side).collect();
        parties.dedup();
        Self {
            streams: Streams::new(seed),
            lineup,
            arena,
            scorer: Scorer::new(matchup),
            tally: RunTally::empty(matchup),
            parties,
            viewpoint: matchup.viewpoint(),
        }
    }

    /// Fights one run, and says how it ended for the side that the answer is for.
    #[inline]
    pub(crate) fn fight(&mut self, index: u64) -> Ending {
        let outcome = self.arena.fight(&self.lineup, self.streams.get(index), &mut *self.scorer);
        let [ours, theirs] = self.count_creatures(outcome).map(Health::share);
        let mut ending = Ending {
            won: outcome.winner == Some(self.viewpoint),
            rounds: outcome.rounds,
            ..Ending::default()
        };
        if !self.parties.is_empty() {
            self.count_parties(outcome, &mut ending);
        }

        let tenths = |share: f32| usize::from((share * 10.0) as u8).min(9);
        let (margin, result) = match outcome.winner {
            Some(_) if ending.won => (MARGINS / 2 + 1 + tenths(ours), 2),
            Some(_) => (MARGINS / 2 - 1 - tenths(theirs), 0),
            None => (MARGINS / 2, 1),
        };
        self.tally.shapes[margin * LENGTHS + (outcome.rounds as usize).min(LENGTHS - 1)].count(index);
        self.tally.rounds[outcome.rounds as usize] += 1;
        if outcome.winner.is_none() {
            self.tally.count_draw(outcome.finish);
        }

        // The result counts most, then characters dead or lost, then hit points.
        let lead = ((ours - theirs) * 1e6) as i32;
        self.tally.rank(Mark {
            merit: (result << 42) - (i64::from(ending.deaths + ending.lost) << 33) + i64::from(lead),
            index,
        });
        ending
    }

    /// Counts how each creature came out, and who won. Gives our side's health, and that of all the others.
    #[inline(always)]
    fn count_creatures(&mut self, outcome: Outcome) -> [Health; 2] {
        let (mut health, mut carried_off) = ([Health::default(); 2], 0);
        for (creature, standing) in self.tally.creatures.iter_mut().zip(self.arena.standings()) {
            let sum = &mut health[usize::from(standing.side != self.viewpoint)];
            sum.left += i64::from(standing.hit_points);
            sum.maximum += i64::from(standing.maximum);
            creature.hit_points += u64::from(standing.hit_points.cast_unsigned());
            creature.drops += u64::from(standing.has_dropped);
            creature.dies += u64::from(standing.fate == Fate::Dead);
            creature.survives += u64::from(survives(&standing, outcome));
            if standing.fate == Fate::Fled {
                creature.escapes += 1;
                carried_off += i64::from(has_lost(standing.side, outcome)) * i64::from(standing.hit_points);
            }
        }
        if let Some(side) = outcome.winner {
            // Only the winners have hit points left, and the losers who got away.
            let side = &mut self.tally.sides[side];
            side.wins += 1;
            side.hit_points_in_wins += (health[0].left + health[1].left - carried_off).cast_unsigned();
        }
        health
    }

    /// Counts what the run cost each party, and notes it in `ours` if that is the one.
    fn count_parties(&mut self, outcome: Outcome, ours: &mut Ending) {
        for &side in &self.parties {
            let members = self.arena.standings().filter(|it| it.side == side && !it.is_summoned);
            let (mut ending, mut someone_stands) =
                (Ending { deaths: 0, lost: 0, someone_drops: false, someone_escapes: false, ..*ours }, false);
            for character in members.filter(|it| it.profile.is_character()) {
                someone_stands |= character.fate == Fate::Up;
                ending.someone_drops |= character.has_dropped;
                ending.someone_escapes |= character.fate == Fate::Fled;
                ending.deaths += u8::from(character.fate == Fate::Dead);
                ending.lost += u8::from(character.fate != Fate::Dead && !survives(&character, outcome));
            }
            ending.all_fall = (has_lost(side, outcome) || !someone_stands) && !ending.someone_escapes;
            ending.is_driven_off = ending.someone_escapes && has_lost(side, outcome);
            self.tally.sides[side].count(ending);
            if side == self.viewpoint {
                *ours = ending;
            }
        }
    }
}

impl Worker for Runner<'_> {
    type Count = RunTally;

    #[inline]
    fn run(&mut self, index: u64) {
        self.fight(index);
    }

    fn finish(mut self) -> RunTally {
        self.scorer.post_to(&mut self.tally);
        self.tally
    }

    fn merge(tally: &mut RunTally, other: &RunTally) {
        tally.add(other);
    }
}
