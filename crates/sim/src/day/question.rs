//! A day that has been checked, and the running of it.

use highlander_bestiary::Catalogue;
use highlander_log::Fight;
use highlander_runs::DayTallies;
use serde::Serialize;
use utoipa::ToSchema;

use super::{DayComparison, DayOdds, DaySweep};
use crate::audit::Audit;
use crate::scenario::{Plan, Subject, invalid};
use crate::{Effort, Scenario, ScenarioError, Stopped, fresh_seed};

const USUAL_RUNS: u64 = 20_000;
const USUAL_RUNS_IN_A_SWEEP: u64 = 5_000;
const MOST_RUNS: u64 = 1_000_000_000;

/// All that is asked of a day, with nothing left that could be refused.
#[derive(Clone, Debug)]
pub struct DayQuestion {
    seed: u64,
    runs: u64,
    subject: Subject<Plan>,
}

/// The odds of a day, unless it has a `sweep`, a `what_if` or an `index`.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum DayAnswer {
    Odds(Box<DayOdds>),
    Sweep(DaySweep),
    Comparison(Box<DayComparison>),
}

/// One day, blow by blow.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct DayLog<'p> {
    /// The seed of its dice.
    pub seed: u64,
    /// Which run of that seed it is.
    pub index: u64,
    /// The party won every fight.
    pub cleared: bool,
    /// Each fight that it came to. Its healing and its rests are in their `respite`.
    pub fights: Vec<Fight<'p>>,
}

impl DayQuestion {
    pub fn new(day: &Scenario, catalogue: &Catalogue) -> Result<Self, ScenarioError> {
        let subject = match (&day.sweep, &day.what_if[..]) {
            (Some(_), _) | (_, [_, ..]) if day.index.is_some() => {
                return invalid("`index` picks one day to look at, and goes with no `sweep` or `what_if`");
            }
            (_, []) | (None, _) => Subject::of_a_day(day, catalogue)?,
            _ => return invalid("ask for one of `sweep` and `what_if` at a time"),
        };
        let runs = day.runs.unwrap_or(if day.sweep.is_some() { USUAL_RUNS_IN_A_SWEEP } else { USUAL_RUNS });
        if !(1..=MOST_RUNS).contains(&runs) {
            return invalid(format!("`runs` must be from 1 to {MOST_RUNS}"));
        }
        Ok(Self { seed: day.seed.unwrap_or_else(fresh_seed), runs, subject })
    }

    /// The runs of each of its days.
    pub fn runs(&self) -> u64 {
        self.runs
    }

    /// How many creatures all the fights of its days have between them.
    pub fn creatures(&self) -> u64 {
        self.subject.all().iter().map(|plan| plan.itinerary.creatures() as u64).sum()
    }

    pub fn answer(&self, effort: &Effort) -> Result<DayAnswer, Stopped> {
        let Self { seed, runs, .. } = *self;
        let odds = |plan: &Plan| {
            let tallies = DayTallies::of(&[&plan.itinerary], seed, 0..runs, effort)?;
            Ok(DayOdds::new(plan, seed, &tallies.each[0]))
        };
        effort.expect(
            runs * if let Subject::Sweep(_, points) = &self.subject { points.len() as u64 } else { 1 },
        );
        Ok(match &self.subject {
            Subject::Odds(plan) => DayAnswer::Odds(Box::new(odds(plan)?)),
            Subject::Sweep(name, points) => {
                let points = points.iter().map(|(value, plan)| Ok((value.clone(), odds(plan)?)));
                DayAnswer::Sweep(DaySweep::new(name, points.collect::<Result<_, _>>()?))
            }
            Subject::Comparison(pair) => {
                let tallies =
                    DayTallies::of(&pair.each_ref().map(|it| &it.itinerary), seed, 0..runs, effort)?;
                DayAnswer::Comparison(Box::new(DayComparison::new(pair, seed, &tallies)))
            }
        })
    }

    /// Run `index` of its first day.
    pub fn log<'p>(&'p self, index: u64, effort: &Effort<'p>) -> Result<DayLog<'p>, Stopped> {
        let itinerary = &self.subject.all()[0].itinerary;
        let fights = itinerary.watch(self.seed, index, effort)?;
        let cleared = fights.iter().filter(|fight| fight.winner == Some(0)).count() == itinerary.legs.len();
        Ok(DayLog { seed: self.seed, index, cleared, fights })
    }

    /// Checks the runs of its first day against the laws.
    pub fn audit(&self, effort: &Effort) -> Result<Audit, Stopped> {
        Audit::of_days(&self.subject.all()[0].itinerary, self.seed, self.runs, effort)
    }
}
