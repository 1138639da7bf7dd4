//! The encounters that were found, as their JSON has them.

use highlander_sim::fight::Shortfalls;
use highlander_sim::grounds::Venue;
use highlander_sim::odds::PartyRisk;
use highlander_sim::{Choice, Matchup, Simulation};
use serde::Serialize;
use utoipa::ToSchema;

use crate::Shape;
use crate::aim::Aim;

/// Encounters for a party.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Balance {
    /// Its name.
    pub name: Option<String>,
    /// What the party is called.
    pub party_name: String,
    /// What was asked for, in words.
    pub aim: String,
    /// With this seed and `runs`, a simulation of an encounter gives its figures. The search had other dice.
    pub seed: u64,
    /// How many times each of `encounters` was fought.
    pub runs: u64,
    /// Whose rules they followed.
    pub edition: &'static str,
    /// `rolled` or `average`.
    pub hit_points: &'static str,
    /// `rolled` or `average`.
    pub damage: &'static str,
    /// The overrides.
    pub overrides: Vec<String>,
    /// How many encounters were asked for.
    pub wanted: usize,
    /// How many the search tried.
    pub tried: usize,
    /// Those that fit; or else the nearest.
    pub encounters: Vec<Encounter>,
}

/// One side to set against the party.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = balance::Encounter)]
pub struct Encounter {
    /// As `simulate` takes it.
    pub side: String,
    /// Its form.
    pub shape: Shape,
    /// It is what was asked for. A verdict then holds at both ends of its intervals.
    pub fits: bool,
    /// Where it was fought.
    #[serde(flatten)]
    pub venue: Venue,
    /// The share of the runs that the party won.
    pub win_rate: f64,
    /// The 95% interval of that, low and high.
    pub win_rate_ci95: [f64; 2],
    /// Their mean length.
    pub rounds: f64,
    /// The risk to the party.
    pub party: PartyRisk,
    /// Where the ground's assumptions bite.
    pub assumptions: Vec<String>,
    /// The features that the engine does not follow, as `Creature: Feature`.
    pub unmodelled: Vec<String>,
    /// What the creatures' stat blocks leave in doubt.
    #[serde(flatten)]
    pub shortfalls: Shortfalls,
    /// The simplifications that came into play, as `Feature: ruling`.
    pub rulings: Vec<String>,
}

impl Encounter {
    pub(crate) fn new(side: String, shape: Shape, odds: Simulation, aim: Aim) -> Option<Self> {
        let Simulation { sides, venue, rounds, assumptions, unmodelled, shortfalls, rulings, .. } = odds;
        let (win_rate, win_rate_ci95, party) = (sides[0].win_rate, sides[0].win_rate_ci95, sides[0].party?);
        let (fits, rounds) = (aim.is_met(&party), rounds.mean);
        Some(Self {
            side,
            shape,
            fits,
            venue,
            win_rate,
            win_rate_ci95,
            rounds,
            party,
            assumptions,
            unmodelled,
            shortfalls,
            rulings,
        })
    }
}

impl Balance {
    pub(crate) fn new(
        stage: &Matchup,
        aim: Aim,
        [seed, runs]: [u64; 2],
        [wanted, tried]: [usize; 2],
        encounters: Vec<Encounter>,
    ) -> Self {
        Self {
            name: stage.name.clone(),
            party_name: stage.teams[0].name.clone(),
            aim: aim.to_string(),
            seed,
            runs,
            edition: stage.options.edition.word(),
            hit_points: stage.options.hit_points.name(),
            damage: stage.options.damage.name(),
            overrides: stage.overrides.clone(),
            wanted,
            tried,
            encounters,
        }
    }
}
