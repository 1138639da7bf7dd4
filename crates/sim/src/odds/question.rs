//! A scenario that has been checked, and the running of it.

use std::ops::Range;

use highlander_bestiary::Catalogue;
use highlander_runs::PairedTally;
use highlander_statblock::Edition;

use super::estimate::{half_width, paired_interval};
use super::{Answer, Chance, Comparison, Options, Precision, Simulation, Sweep};
use crate::scenario::{Subject, invalid};
use crate::{Effort, Matchup, RunTally, Scenario, ScenarioError, Stopped, fresh_seed};

const USUAL_RUNS: u64 = 100_000;
const USUAL_RUNS_IN_A_SWEEP: u64 = 10_000;
/// Far beyond anyone's patience, and far within what the tallies hold.
const MOST_RUNS: u64 = 100_000_000_000;

/// All that a scenario asks, with nothing left that could be refused.
#[derive(Clone, Debug)]
pub struct Question {
    seed: u64,
    /// For each line-up; with a precision, the most.
    runs: u64,
    precision: Option<Precision>,
    subject: Subject<Matchup>,
    /// The place of the creature whose options are to be ranked.
    actor: Option<usize>,
}

impl Question {
    /// Checks a scenario. `shelf` gives the catalogue of an edition, or the usual one.
    pub fn new(
        scenario: &Scenario,
        shelf: impl Fn(Option<Edition>) -> Result<Catalogue, highlander_bestiary::Error>,
    ) -> Result<Self, ScenarioError> {
        if scenario.index.is_some() {
            return invalid("`index` picks one fight to look at, and has no place in a simulation");
        }
        let catalogue = shelf(scenario.edition)?;
        let subject = match (&scenario.sweep, scenario.what_if.as_slice(), &scenario.compare) {
            (_, [], None) | (None, _, None) => Subject::of_a_fight(scenario, &catalogue)?,
            (None, [], Some(other)) => {
                if other.sweep.is_some()
                    || !other.what_if.is_empty()
                    || other.compare.is_some()
                    || other.index.is_some()
                {
                    return invalid(
                        "a scenario that is compared can have no `sweep`, `what_if`, `compare` or `index`",
                    );
                }
                let its_own = shelf(other.edition.or(scenario.edition))?;
                let second =
                    other.matchup(&its_own).or_else(|error| invalid(format!("in `compare`: {error}")))?;
                Subject::Comparison(Box::new([scenario.matchup(&catalogue)?, second]))
            }
            _ => return invalid("ask for one of `sweep`, `what_if` and `compare` at a time"),
        };

        // Both scenarios of a comparison are run on the same dice, so the second's wishes only fill gaps.
        let other = scenario.compare.as_deref().unwrap_or(scenario);
        let (runs, precision) = match (scenario.runs, scenario.precision) {
            (None, None) => (other.runs, other.precision),
            given => given,
        };
        let runs = match (runs, precision, &subject) {
            (Some(runs), ..) if !(1..=MOST_RUNS).contains(&runs) => {
                return invalid(format!("`runs` must be from 1 to {MOST_RUNS}"));
            }
            (runs, Some(precision), subject) => {
                precision.most_runs(matches!(subject, Subject::Comparison(_))).min(runs.unwrap_or(u64::MAX))
            }
            (Some(runs), ..) => runs,
            (None, None, Subject::Sweep(..)) => USUAL_RUNS_IN_A_SWEEP,
            (None, None, _) => USUAL_RUNS,
        };
        let actor = match &subject {
            _ if !scenario.options && !other.options => None,
            Subject::Odds(matchup) => match matchup.members.iter().position(|it| it.straits.has_the_turn) {
                None => {
                    return invalid(
                        "`options` are of one creature; say which, with an override like `wizard: its turn`",
                    );
                }
                actor => actor,
            },
            _ => return invalid("`options` go with no `sweep`, `what_if` or `compare`"),
        };
        Ok(Self {
            seed: scenario.seed.or(other.seed).unwrap_or_else(fresh_seed),
            runs,
            precision,
            subject,
            actor,
        })
    }

    /// The seed that was given, or else picked.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The most runs of each line-up.
    pub fn runs(&self) -> u64 {
        self.runs
    }

    /// How many creatures its line-ups have between them.
    pub fn creatures(&self) -> u64 {
        self.subject.all().iter().map(|matchup| matchup.members.len() as u64).sum()
    }

    /// How many features its creatures have between them, each of which may get a line in the answer.
    #[doc(hidden)]
    pub fn features(&self) -> usize {
        self.subject.all().iter().flat_map(|it| it.profiles()).map(|it| it.moves().len()).sum()
    }

    /// Runs the fights.
    pub fn answer(&self, effort: &Effort) -> Result<Answer, Stopped> {
        Ok(match &self.subject {
            Subject::Odds(matchup) => {
                let mut simulation = self.simulate(matchup, 0, effort)?;
                let rank = |actor| Options::of(matchup, actor, self.seed, simulation.runs, effort);
                simulation.options = self.actor.map(rank).transpose()?;
                Answer::Simulation(Box::new(simulation))
            }
            Subject::Sweep(name, points) => {
                let still_to_come = (0..points.len() as u64).rev();
                let points = points.iter().zip(still_to_come).map(|((value, matchup), later)| {
                    Ok((value.clone(), self.simulate(matchup, later, effort)?))
                });
                Answer::Sweep(Sweep::new(name, points.collect::<Result<Vec<_>, _>>()?))
            }
            Subject::Comparison(pair) => {
                let run = |runs| PairedTally::of(pair, self.seed, runs, effort);
                let widest = |paired: &PairedTally, runs| {
                    paired.gaps[..5]
                        .iter()
                        .map(|gap| half_width(paired_interval(*gap, runs)))
                        .fold(0.0, f64::max)
                };
                let (paired, shortfall) = self.until_precise(run, PairedTally::add, widest, 0, effort)?;
                let mut comparison = Comparison::new(pair, self.seed, &paired, effort);
                effort.check()?;
                comparison.base.assumptions.extend(shortfall);
                Answer::Comparison(Box::new(comparison))
            }
        })
    }

    /// `later` is how many line-ups follow this one.
    fn simulate(&self, matchup: &Matchup, later: u64, effort: &Effort) -> Result<Simulation, Stopped> {
        let run = |runs| matchup.tally(self.seed, runs, effort);
        let widest = |tally: &RunTally, runs| {
            let counts = tally.sides.iter().flat_map(|it| {
                [it.wins, it.someone_drops, it.someone_dies, it.all_fall, it.any_loss, it.someone_escapes]
            });
            counts.map(|count| half_width(Chance::new(count, runs).ci95)).fold(0.0, f64::max)
        };
        let (tally, shortfall) = self.until_precise(run, RunTally::add, widest, later, effort)?;
        let mut simulation = Simulation::of(matchup, self.seed, &tally, effort.arena());
        effort.check()?;
        simulation.assumptions.extend(shortfall);
        Ok(simulation)
    }

    /// The tally of all the runs, or of as many as the precision needs, and a warning if they were too few.
    fn until_precise<T>(
        &self,
        run: impl Fn(Range<u64>) -> Result<T, Stopped>,
        add: impl Fn(&mut T, &T),
        widest: impl Fn(&T, u64) -> f64,
        later: u64,
        effort: &Effort,
    ) -> Result<(T, Option<String>), Stopped> {
        let Some(precision) = self.precision else {
            effort.expect(self.runs * (1 + later));
            return Ok((run(0..self.runs)?, None));
        };
        let mut runs = precision.next_look(0, 1.0).min(self.runs);
        let mut tally = run(0..runs)?;
        loop {
            let reach = widest(&tally, runs);
            let next = precision.next_look(runs, reach).min(self.runs);
            if next == runs {
                let warning =
                    || format!("The limit of {runs} runs came before the precision of {precision}.");
                return Ok((tally, (reach > precision.share()).then(warning)));
            }
            let needed = ((runs as f64 * (reach / precision.share()).powi(2)) as u64).clamp(next, self.runs);
            effort.expect(needed - runs + needed * later);
            add(&mut tally, &run(runs..next)?);
            runs = next;
        }
    }
}
