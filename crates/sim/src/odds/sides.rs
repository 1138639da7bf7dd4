//! How one side fared over many fights.

use highlander_engine::Selector;
use highlander_runs::{CreatureTally, Member, SideTally};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Chance, CreatureOdds, Difficulty, XpBudget};
use crate::Matchup;

/// How one side fared.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct SideOdds {
    /// Its name, or its creatures.
    pub name: String,
    /// How it chose targets; `Mixed` if its characters and its monsters each did as they usually do.
    pub selector: &'static str,
    /// It was surprised.
    pub surprised: bool,
    /// It was in its lair.
    pub lair: bool,
    /// How many fights it won.
    pub wins: u64,
    /// Their share of all runs.
    pub win_rate: f64,
    /// The 95% interval (Wilson's) of that, low and high.
    pub win_rate_ci95: [f64; 2],
    /// What its creatures had left between them.
    pub hit_points_left: HitPointsLeft,
    /// The risk to its characters, if it has any.
    pub party: Option<PartyRisk>,
    /// Each of its starting creatures.
    pub creatures: Vec<CreatureOdds>,
}

/// The hit points of a side at the end.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct HitPointsLeft {
    /// Over all runs.
    pub mean: f64,
    /// Over those that it won; null if there were none.
    pub when_winning: Option<f64>,
    /// Its hit point maximum at the start.
    pub maximum: f64,
}

/// The risk to a side's player characters.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct PartyRisk {
    /// At least one is at some time not standing.
    pub someone_drops: Chance,
    /// At least one is dead at the end.
    pub someone_dies: Chance,
    /// At least one is alive but lost: petrified, banished, or left senseless among the winners.
    pub someone_lost: Chance,
    /// At least one flees, and gets away. That is neither a death nor a loss.
    pub someone_escapes: Chance,
    /// The side loses the ground, and at least one gets away.
    pub driven_off: Chance,
    /// The side loses, or none of them is left standing, and none gets away.
    pub all_fall: Chance,
    /// Someone dies or is lost, or all fall.
    pub any_loss: Chance,
    /// Our verdict, from `someone_drops`, `driven_off` and `any_loss`.
    pub difficulty: Difficulty,
    /// The verdict of the 2024 rules; null if an enemy is a character.
    pub xp_budget: Option<XpBudget>,
}

impl SideOdds {
    pub(super) fn new(
        matchup: &Matchup,
        side: usize,
        counts: &SideTally,
        members: Vec<(CreatureOdds, &CreatureTally)>,
        runs: u64,
    ) -> Self {
        let (team, won) = (&matchup.teams[side], Chance::new(counts.wins, runs));
        let mean = |figure: fn(&CreatureTally) -> u64| {
            members.iter().map(|(_, counts)| figure(counts) as f64).sum::<f64>() / runs as f64
        };
        let selector =
            |member: &Member| team.terms.selector.unwrap_or(Selector::usual_for(member.entry.profile()));
        let selectors = matchup.members_of(side).map(|member| selector(member).name());
        let party = matchup
            .members_of(side)
            .any(Member::is_character)
            .then(|| PartyRisk::new(counts, runs, XpBudget::of(matchup, side)));
        Self {
            name: team.name.clone(),
            selector: selectors
                .reduce(|one, other| if one == other { one } else { "Mixed" })
                .unwrap_or_default(),
            surprised: team.terms.surprised,
            lair: team.terms.in_lair,
            wins: won.count,
            win_rate: won.rate,
            win_rate_ci95: won.ci95,
            hit_points_left: HitPointsLeft {
                mean: mean(|counts| counts.hit_points),
                when_winning: (won.count > 0).then(|| counts.hit_points_in_wins as f64 / won.count as f64),
                maximum: mean(|counts| counts.starting_maximum),
            },
            party,
            creatures: members.into_iter().map(|(creature, _)| creature).collect(),
        }
    }

    /// Its wins.
    pub fn won(&self) -> Chance {
        Chance { count: self.wins, rate: self.win_rate, ci95: self.win_rate_ci95 }
    }
}

impl PartyRisk {
    #[doc(hidden)]
    pub fn new(counts: &SideTally, runs: u64, xp_budget: Option<XpBudget>) -> Self {
        // A shard of rules version 1 did not count the losses together.
        let any_loss = counts.any_loss.max(counts.someone_dies).max(counts.all_fall);
        let [someone_drops, someone_dies, someone_lost, all_fall, any_loss] =
            [counts.someone_drops, counts.someone_dies, counts.someone_lost, counts.all_fall, any_loss]
                .map(|count| Chance::new(count, runs));
        let driven_off = Chance::new(counts.driven_off, runs);
        // To be driven off costs no life, but a fight that often ends so is no easy one.
        let difficulty = Difficulty::of_risk(someone_drops.rate.max(driven_off.rate), any_loss.rate);
        Self {
            someone_drops,
            someone_dies,
            someone_lost,
            someone_escapes: Chance::new(counts.someone_escapes, runs),
            driven_off,
            all_fall,
            any_loss,
            difficulty,
            xp_budget,
        }
    }
}
