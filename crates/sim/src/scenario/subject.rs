//! What a question is about: one line-up or day, a sweep of them, or a pair to compare.

use highlander_bestiary::Catalogue;
use highlander_runs::Matchup;

use super::sweep::Resolve;
use super::{Plan, Scenario, ScenarioError, itinerary, matchup};

#[derive(Clone, Debug)]
pub(crate) enum Subject<T> {
    Odds(T),
    /// The placeholder's name, and each value with what it gives.
    Sweep(String, Vec<(String, T)>),
    Comparison(Box<[T; 2]>),
}

impl Subject<Matchup> {
    pub(crate) fn of_a_fight(scenario: &Scenario, catalogue: &Catalogue) -> Result<Self, ScenarioError> {
        Self::of(scenario, catalogue, matchup::resolve)
    }
}

impl Subject<Plan> {
    pub(crate) fn of_a_day(day: &Scenario, catalogue: &Catalogue) -> Result<Self, ScenarioError> {
        Self::of(day, catalogue, itinerary::resolve)
    }
}

impl<T> Subject<T> {
    /// Its `sweep` if it has one, or else its `what_if`, or else the scenario alone.
    fn of(scenario: &Scenario, catalogue: &Catalogue, resolve: Resolve<T>) -> Result<Self, ScenarioError> {
        if let Some((name, points)) = scenario.points(catalogue, resolve)? {
            return Ok(Self::Sweep(name, points));
        }
        let one = |it: &Scenario| resolve(it, &it.stocked(catalogue)?, &mut it.atlas());
        let base = one(scenario)?;
        if scenario.what_if.is_empty() {
            return Ok(Self::Odds(base));
        }
        let mut changed = scenario.clone();
        changed.overrides.extend_from_slice(&scenario.what_if);
        Ok(Self::Comparison(Box::new([base, one(&changed)?])))
    }

    pub(crate) fn all(&self) -> Vec<&T> {
        match self {
            Self::Odds(one) => vec![one],
            Self::Sweep(_, points) => points.iter().map(|(_, it)| it).collect(),
            Self::Comparison(pair) => pair.iter().collect(),
        }
    }
}
