//! The two kinds of work that can be split, behind one face: some line-ups, each with the same runs.

use std::ops::Range;
use std::sync::Arc;

use highlander_bestiary::{Catalogue, Entry};
use highlander_sim::odds::Sweep;
use highlander_sim::{Answer, Effort, ForeignTally, Matchup, Question, RunTally, Scenario, Simulation};
use serde::{Deserialize, Serialize};

use super::{Merged, Odds};
use crate::bouts::Count;
use crate::score::Score;
use crate::{Error, FORMAT, Ladder, Tournament, invalid};

/// A tournament or a sweep, with the catalogue that its monsters come from.
#[derive(Clone, Debug)]
pub struct Job {
    pub(super) catalogue: Catalogue,
    pub(super) work: Work,
}

#[derive(Clone, Debug)]
pub(super) enum Work {
    Tournament(Tournament),
    Sweep(Box<Points>),
}

#[derive(Clone, Debug)]
pub(super) struct Points {
    /// Its own monsters have moved to the catalogue, and its map is written out.
    pub(super) scenario: Scenario,
    seed: u64,
    runs: u64,
    /// The placeholder. Without one there is a single point.
    name: Option<String>,
    points: Vec<(String, Matchup)>,
}

/// The count of each piece of a shard, or of each line-up of a job.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Counts {
    Scores(Vec<Score>),
    Tallies(Vec<RunTally>),
}

impl Job {
    /// A tournament between monsters of `catalogue`.
    pub fn tournament(tournament: Tournament, catalogue: &Catalogue) -> Self {
        Self { catalogue: catalogue.clone(), work: Work::Tournament(tournament) }
    }

    /// The sweep of a scenario, or its one line-up if it has none.
    pub fn sweep(scenario: &Scenario, catalogue: &Catalogue) -> Result<Self, Error> {
        if scenario.precision.is_some() {
            return invalid(
                "a plan needs `runs`, not `precision`: no shard can know when the others have run enough",
            );
        }
        if !scenario.what_if.is_empty() || scenario.compare.is_some() {
            return invalid(
                "a plan has no `what_if` or `compare`; sweep the change, as in `fighter: ac +{n}`",
            );
        }
        let question = Question::new(scenario, |_| Ok(catalogue.clone()))?;
        let (name, points) = match scenario.sweep_points(catalogue)? {
            Some((name, points)) => (Some(name), points),
            None => (None, vec![(String::new(), scenario.matchup(catalogue)?)]),
        };
        let (catalogue, mut scenario) = (scenario.stocked(catalogue)?, scenario.clone());
        (scenario.monsters, scenario.seed, scenario.runs) = (Vec::new(), None, None);
        scenario.write_out_its_ground()?;
        let points = Points { scenario, seed: question.seed(), runs: question.runs(), name, points };
        Ok(Self { catalogue, work: Work::Sweep(Box::new(points)) })
    }

    pub(super) fn seed(&self) -> u64 {
        match &self.work {
            Work::Tournament(tournament) => tournament.seed,
            Work::Sweep(sweep) => sweep.seed,
        }
    }

    pub(super) fn runs(&self) -> u64 {
        match &self.work {
            Work::Tournament(tournament) => tournament.runs,
            Work::Sweep(sweep) => sweep.runs,
        }
    }

    pub(super) fn lineups(&self) -> usize {
        match &self.work {
            Work::Tournament(tournament) => tournament.pair_count(),
            Work::Sweep(sweep) => sweep.points.len(),
        }
    }

    pub(super) fn creatures(&self) -> Vec<&Arc<Entry>> {
        match &self.work {
            Work::Tournament(tournament) => tournament.monsters.iter().collect(),
            Work::Sweep(sweep) => sweep.points.iter().flat_map(|(_, matchup)| matchup.entries()).collect(),
        }
    }

    pub(super) fn fight(
        &self,
        pieces: impl Iterator<Item = (usize, Range<u64>)>,
        effort: &Effort,
    ) -> Result<Counts, Error> {
        Ok(match &self.work {
            Work::Tournament(tournament) => Counts::Scores(tournament.fight(pieces, effort)?),
            Work::Sweep(sweep) => {
                let tallies =
                    pieces.map(|(point, runs)| sweep.points[point].1.tally(sweep.seed, runs, effort));
                Counts::Tallies(tallies.collect::<Result<_, _>>()?)
            }
        })
    }

    /// Whether these could be the counts of those pieces.
    pub(super) fn accepts(&self, pieces: impl Iterator<Item = (usize, Range<u64>)>, counts: &Counts) -> bool {
        let runs = pieces.map(|(_, runs)| runs.end - runs.start);
        match (&self.work, counts) {
            (Work::Tournament(_), Counts::Scores(scores)) => runs.eq(scores.iter().map(Score::runs)),
            (Work::Sweep(_), Counts::Tallies(tallies)) => runs.eq(tallies.iter().map(RunTally::runs)),
            _ => false,
        }
    }

    /// Each line-up's count before any fight.
    pub(super) fn nothing(&self) -> Counts {
        match &self.work {
            Work::Tournament(_) => Counts::Scores(vec![Score::default(); self.lineups()]),
            Work::Sweep(sweep) => {
                Counts::Tallies(sweep.points.iter().map(|(_, it)| RunTally::empty(it)).collect())
            }
        }
    }

    pub(super) fn result(
        &self,
        total: Counts,
        rules_version: u8,
        estrangement: Option<&str>,
    ) -> Result<Merged, Error> {
        match (&self.work, total) {
            (Work::Tournament(tournament), Counts::Scores(scores)) => {
                let mut ladder = Ladder::new(tournament, scores);
                ladder.rules_version = rules_version;
                Ok(Merged::Ladder(Box::new(ladder)))
            }
            (Work::Sweep(sweep), Counts::Tallies(tallies)) => {
                let points = sweep.points.iter().zip(&tallies).map(|((value, matchup), tally)| {
                    let mut odds = Simulation::new(matchup, sweep.seed, tally)?;
                    let caveat = |cause| format!("The notable runs may go otherwise now: they were {cause}.");
                    odds.assumptions.extend(estrangement.map(caveat));
                    Ok((value.clone(), odds))
                });
                let mut points = points.collect::<Result<Vec<_>, Error>>()?;
                let answer = match &sweep.name {
                    Some(name) => Answer::Sweep(Sweep::new(name, points)),
                    None => Answer::Simulation(Box::new(points.remove(0).1)),
                };
                let map = sweep.points.iter().find_map(|(_, matchup)| matchup.ground.map_file());
                Ok(Merged::Odds(Odds { format: FORMAT, map, answer }))
            }
            _ => Err(ForeignTally.into()),
        }
    }
}

impl Counts {
    /// Adds a shard's counts, which are of these line-ups, to those of the whole job.
    pub(super) fn add(
        &mut self,
        lineups: impl Iterator<Item = usize>,
        shard: &Self,
    ) -> Result<(), ForeignTally> {
        match (self, shard) {
            (Self::Scores(total), Self::Scores(scores)) => {
                lineups.zip(scores).for_each(|(pair, score)| total[pair].add(score));
                Ok(())
            }
            (Self::Tallies(total), Self::Tallies(tallies)) => {
                lineups.zip(tallies).try_for_each(|(point, tally)| total[point].merge(tally))
            }
            _ => Err(ForeignTally),
        }
    }
}

impl From<ForeignTally> for Error {
    fn from(error: ForeignTally) -> Self {
        Self::Invalid(error.to_string())
    }
}
