//! One run of a scenario.

use highlander_bestiary::Catalogue;
use highlander_combat::ReplayId;
use highlander_log::Fight;

use crate::audit::Audit;
use crate::odds::idle_overrides;
use crate::scenario::invalid;
use crate::{Effort, Matchup, Scenario, ScenarioError, Stopped, fresh_seed};

/// The one fight that a scenario's `seed` and `index` pick.
#[derive(Clone, Debug)]
pub struct Bout {
    matchup: Matchup,
    seed: u64,
    index: u64,
}

impl Scenario {
    /// One of its runs. A sweep or a comparison has several line-ups, and is refused.
    pub fn bout(&self, catalogue: &Catalogue) -> Result<Bout, ScenarioError> {
        if self.sweep.is_some() {
            return invalid("one fight has no `sweep`; write one of its values in place of the placeholder");
        }
        if !self.what_if.is_empty() || self.compare.is_some() {
            return invalid(
                "one fight has no `what_if` or `compare`; to see the changed fight, use `overrides`",
            );
        }
        if self.options {
            return invalid("one fight has no `options`; a simulation ranks them");
        }
        let (seed, index) = (self.seed.unwrap_or_else(fresh_seed), self.index.unwrap_or(0));
        Ok(Bout { matchup: self.matchup(catalogue)?, seed, index })
    }
}

impl Bout {
    /// Checks the first `fights` runs of its seed against the laws.
    pub fn audit(&self, fights: u64, effort: &Effort) -> Result<Audit, Stopped> {
        Audit::of_matchup(&self.matchup, self.seed, fights, effort)
    }

    /// The fight, with a replay id if it is a plain one between monsters of `catalogue`.
    pub fn fight(&self, catalogue: &Catalogue) -> Fight<'_> {
        self.with_id(self.matchup.fight(self.seed, self.index), catalogue)
    }

    /// The same, unless `effort` is stopped first.
    pub fn fight_with<'p>(
        &'p self,
        catalogue: &Catalogue,
        effort: &Effort<'p>,
    ) -> Result<Fight<'p>, Stopped> {
        let fight = Fight::run_in(effort.arena(), &self.matchup.lineup(), self.seed, self.index);
        Ok(self.with_id(fight.ok_or(Stopped)?, catalogue))
    }

    fn with_id<'p>(&self, mut fight: Fight<'p>, catalogue: &Catalogue) -> Fight<'p> {
        let id = ReplayId::of(&self.matchup.lineup(), self.seed, self.index, catalogue);
        fight.id = id.map(|id| id.to_string());
        fight
            .rulings
            .extend(idle_overrides(&self.matchup).iter().map(|line| format!("the overrides: {line}")));
        fight
    }
}
