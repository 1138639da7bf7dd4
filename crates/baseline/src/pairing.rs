//! One pairing of a baseline, and the fighting of it.

use highlander_bestiary::Catalogue;
use highlander_dice::Stream;
use highlander_engine::Lineup;
use highlander_runs::Blows;
use highlander_sim::{Effort, Fight, Matchup, Scenario};
use highlander_statblock::Edition;
use serde::{Deserialize, Serialize};

use crate::Error;

/// The runs of each pairing that are counted for its odds.
pub(crate) const COUNTED: u64 = 100;

/// Two sides, and how they fought.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pairing {
    pub(crate) edition: Edition,
    pub(crate) sides: [String; 2],
    /// The name of a built-in map, unless they fought in the pit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) ground: Option<String>,
    pub(crate) seed: u64,
    /// Of its first runs.
    pub(crate) logs: Vec<String>,
    /// Each side's, in a hundred runs.
    pub(crate) wins: [u64; 2],
}

impl Pairing {
    pub(crate) fn matchup(&self, catalogue: &Catalogue) -> Result<Matchup, Error> {
        let matchup = Scenario::between(&self.sides).matchup(catalogue)?;
        if self.ground.is_some() {
            self.lineup(&matchup)?;
        }
        Ok(matchup)
    }

    /// It cannot fail for what [`matchup`](Self::matchup) gave.
    fn lineup<'m>(&self, matchup: &'m Matchup) -> Result<Lineup<'m>, Error> {
        let mut lineup = matchup.lineup();
        if let Some(name) = &self.ground {
            let map = highlander_maps::built_in(name);
            lineup.put_on(
                map.ok_or_else(|| Error::File(format!("no built-in map is called `{name}`")))?,
                None,
            )?;
        }
        Ok(lineup)
    }

    pub(crate) fn logs_of(&self, matchup: &Matchup, runs: u64) -> Vec<String> {
        let lineup = self.lineup(matchup).unwrap_or_default();
        let log = |index| {
            let mut fight = Fight::run(&lineup, self.seed, index);
            // It is no part of what happened, and older records lack it.
            fight.idle_in_the_pit.clear();
            fight.to_string()
        };
        (0..runs).map(log).collect()
    }

    pub(crate) fn wins_of(&self, matchup: &Matchup, effort: &Effort) -> [u64; 2] {
        let (lineup, mut arena, mut wins) =
            (self.lineup(matchup).unwrap_or_default(), effort.arena(), [0; 2]);
        let mut blows = Blows::default();
        for index in 0..COUNTED {
            if let Some(side) = blows.watch(&mut arena, &lineup, Stream::new(self.seed, index)).winner {
                wins[side] += 1;
            }
        }
        wins
    }
}
