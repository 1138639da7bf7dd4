//! The odds of one line-up.

use highlander_engine::Arena;
use highlander_log::{DrawReason, Shortfalls, unmodelled};
use serde::Serialize;
use utoipa::ToSchema;

use super::assumptions::assumptions;
use super::{CreatureOdds, NotableRuns, Options, Rounds, SideOdds};
use crate::grounds::Venue;
use crate::{Choice, ForeignTally, Matchup, RunTally};

/// What many fights of one line-up came to. A figure without a count is a mean over all runs.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Simulation {
    /// The scenario's name.
    pub name: Option<String>,
    /// The seed of the dice.
    pub seed: u64,
    /// How many fights there were; their indices start at 0.
    pub runs: u64,
    /// Whose rules they followed.
    pub edition: &'static str,
    /// `rolled` or `average`.
    pub hit_points: &'static str,
    /// `rolled` or `average`.
    pub damage: &'static str,
    /// Where they were fought.
    #[serde(flatten)]
    pub venue: Venue,
    /// The scenario's overrides.
    pub overrides: Vec<String>,
    /// Each side.
    pub sides: Vec<SideOdds>,
    /// How many fights nobody won.
    pub draws: u64,
    /// Why they were draws, the commonest reason first.
    pub draw_reasons: Vec<Draws>,
    /// How long they took.
    pub rounds: Rounds,
    /// The attack rolls of all the runs together.
    pub attacks: u64,
    /// Runs to look at.
    pub notable: NotableRuns,
    /// The options of the creature whose turn it is, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<Options>,
    /// Overrides that change nothing, and where the ground's assumptions bite.
    pub assumptions: Vec<String>,
    /// The features that the engine does not follow, as `Creature: Feature`.
    pub unmodelled: Vec<String>,
    /// What the creatures' stat blocks leave in doubt.
    #[serde(flatten)]
    pub shortfalls: Shortfalls,
    /// The simplifications that came into play in any run, as `Feature: ruling`.
    pub rulings: Vec<String>,
}

/// The draws that have one reason.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Draws {
    /// The reason.
    pub reason: DrawReason,
    /// The same in words.
    pub text: &'static str,
    /// How many.
    pub count: u64,
}

impl Simulation {
    /// The answer that a tally of the first runs of `seed` gives.
    pub fn new(matchup: &Matchup, seed: u64, tally: &RunTally) -> Result<Self, ForeignTally> {
        tally.is_of(matchup).then(|| Self::of(matchup, seed, tally, Arena::new())).ok_or(ForeignTally)
    }

    /// The notable runs are fought again in `arena`.
    pub(super) fn of<'p>(matchup: &'p Matchup, seed: u64, tally: &RunTally, arena: Arena<'p>) -> Self {
        let runs = tally.runs();
        let draws = |(&reason, &count): (&DrawReason, &u64)| Draws { reason, text: reason.words(), count };
        let mut draw_reasons: Vec<_> = tally.draws.iter().map(draws).collect();
        draw_reasons.sort_by_key(|draws| std::cmp::Reverse(draws.count));
        let mut rows = tally.actions.as_slice();
        let members = matchup.members.iter().zip(matchup.profiles());
        let mut creatures = members.zip(&tally.creatures).map(|((member, profile), counts)| {
            let own = rows.split_off(..=profile.moves().len()).unwrap_or_default();
            (CreatureOdds::new(member, profile, counts, own, runs), counts)
        });
        let sides = tally.sides.iter().enumerate().map(|(side, counts)| {
            let members = creatures.by_ref().take(matchup.members_of(side).count()).collect();
            SideOdds::new(matchup, side, counts, members, runs)
        });
        let sides: Vec<_> = sides.collect();
        let lineup = matchup.lineup();
        Self {
            name: matchup.name.clone(),
            seed,
            runs,
            edition: matchup.options.edition.word(),
            hit_points: matchup.options.hit_points.name(),
            damage: matchup.options.damage.name(),
            venue: Venue::of(&matchup.ground, &lineup),
            overrides: matchup.overrides.clone(),
            draws: runs - sides.iter().map(|side| side.wins).sum::<u64>(),
            draw_reasons,
            sides,
            rounds: Rounds::new(tally, runs),
            attacks: tally.attacks,
            notable: NotableRuns::new(matchup, &lineup, seed, tally, arena),
            options: None,
            rulings: tally.rulings.iter().cloned().collect(),
            assumptions: assumptions(matchup),
            unmodelled: unmodelled(matchup.profiles()),
            shortfalls: Shortfalls::of(matchup.profiles()),
        }
    }

    /// The side that the answer is for: the first with a character in it, or else the first.
    pub fn viewpoint(&self) -> &SideOdds {
        &self.sides[self.notable.side]
    }
}
