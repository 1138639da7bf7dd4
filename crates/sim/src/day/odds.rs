//! What many runs of a day came to.

use std::collections::BTreeSet;

use highlander_log::{Shortfalls, unmodelled};
use highlander_runs::{DayTallies, DayTally, Leg, LegTally, RemainsTally};
use serde::Serialize;
use utoipa::ToSchema;

use crate::Choice;
use crate::grounds::Venue;
use crate::odds::{Chance, Difference, PartyRisk, XpBudget, assumptions_of_a_day, paired_interval};
use crate::scenario::Plan;

/// The odds of a day.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct DayOdds {
    /// Its name.
    pub name: Option<String>,
    /// What the party is called.
    pub party_name: String,
    /// The seed of the dice.
    pub seed: u64,
    /// How many days there were; their indices start at 0.
    pub runs: u64,
    /// Whose rules they followed.
    pub edition: &'static str,
    /// `rolled` or `average`.
    pub hit_points: &'static str,
    /// `rolled` or `average`.
    pub damage: &'static str,
    /// How much the party kept for later fights, from 0 to 100.
    pub hold_back: u8,
    /// The day's overrides.
    pub overrides: Vec<String>,
    /// Each fight, in order.
    pub encounters: Vec<Encounter>,
    /// The party wins every fight.
    pub cleared: Chance,
    /// The risk of the whole day. It is to the party's characters, or to all of it if it has none.
    pub party: PartyRisk,
    /// Each member of the party.
    pub members: Vec<MemberOdds>,
    /// The index of a day with the median result: fights won count most, then losses, then hit points.
    pub typical: u64,
    /// That of the worst.
    pub worst: u64,
    /// Where the assumptions of the grounds and of a day bite.
    pub assumptions: Vec<String>,
    /// The features that the engine does not follow, as `Creature: Feature`.
    pub unmodelled: Vec<String>,
    /// What the creatures' stat blocks leave in doubt.
    #[serde(flatten)]
    pub shortfalls: Shortfalls,
    /// The simplifications that came into play on any day, as `Feature: ruling`.
    pub rulings: Vec<String>,
}

/// One fight of a day.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = day::Encounter)]
pub struct Encounter {
    /// The enemies.
    pub name: String,
    /// Where it is fought.
    #[serde(flatten)]
    pub venue: Venue,
    /// The share of all days that come to it.
    pub reached: f64,
    /// The 95% interval of that, low and high.
    pub reached_ci95: [f64; 2],
    /// How many days those are. The figures down to `rounds` are of them alone, and 0 if there were none.
    pub runs: u64,
    /// The share that the party wins.
    pub win_rate: f64,
    /// The 95% interval of that, low and high.
    pub win_rate_ci95: [f64; 2],
    /// How many nobody wins, which ends the day.
    pub draws: u64,
    /// Someone is at some time not standing.
    pub someone_drops: Chance,
    /// Someone dies in it.
    pub someone_dies: Chance,
    /// Its mean length.
    pub rounds: f64,
    /// Of all days, those that first go wrong here: it costs somebody, or is not won.
    pub goes_wrong: Chance,
    /// What the party has when it has won; null if it never does.
    pub left: Option<Left>,
    /// The short rests that follow it.
    pub short_rests: u8,
    /// The long rests that follow those.
    pub long_rests: u8,
    /// What it has once it has healed and rested; null if nothing follows.
    pub goes_on_with: Option<Left>,
    /// The verdict of the 2024 rules on this fight alone; null if an enemy is a character.
    pub xp_budget: Option<XpBudget>,
}

/// What a party has left, as mean shares of what it has when it is whole. Each is null if it never had any.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Left {
    /// Hit points.
    pub hit_points: Option<f64>,
    /// Hit dice.
    pub hit_dice: Option<f64>,
    /// Spell slots, each counted by its level.
    pub slots: Option<f64>,
    /// Uses of limited features, each feature counted alike.
    pub uses: Option<f64>,
    /// Potions.
    pub potions: Option<f64>,
}

/// How one member of a party fares over a day.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct MemberOdds {
    /// Its name.
    pub name: String,
    /// It is neither dead nor lost at the end.
    pub survives: Chance,
    /// It is at some time not standing.
    pub drops: Chance,
    /// It is dead at the end.
    pub dies: Chance,
}

/// The odds of a day for each value of one placeholder, all from the same seed.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct DaySweep {
    /// The placeholder's name.
    pub sweep: String,
    /// Each value, in order.
    pub points: Vec<DayPoint>,
}

/// One value of a day's sweep.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct DayPoint {
    /// What took the placeholder's place.
    pub value: String,
    /// The odds with it.
    #[serde(flatten)]
    pub day: DayOdds,
}

/// A day with and without its `what_if`, run on the same dice.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct DayComparison {
    /// The seed of both.
    pub seed: u64,
    /// How many days each had.
    pub runs: u64,
    /// In `cleared`, `someone_drops`, `someone_dies` and `all_fall`.
    pub differences: Vec<Difference>,
    /// The day itself.
    pub base: DayOdds,
    /// The one with `what_if`.
    pub other: DayOdds,
}

/// What [`DayOdds::chances`] gives, in JSON and in words.
pub(super) const CHANCES: [(&str, &str); 4] = [
    ("cleared", "Clears the day"),
    ("someone_drops", "Someone drops"),
    ("someone_dies", "Someone dies"),
    ("all_fall", "All fall"),
];

impl DayOdds {
    pub(super) fn new(plan: &Plan, seed: u64, tally: &DayTally) -> Self {
        let (legs, runs) = (&plan.itinerary.legs, tally.runs);
        let (first, profiles) = (&legs[0].matchup, || legs.iter().flat_map(|leg| leg.matchup.profiles()));
        let counts = tally.legs.iter().zip(&tally.remains);
        let members = first.members.iter().zip(&tally.members).map(|(member, counts)| MemberOdds {
            name: member.label.clone(),
            survives: Chance::new(counts.survives, runs),
            drops: Chance::new(counts.drops, runs),
            dies: Chance::new(counts.dies, runs),
        });
        let (mut assumptions, mut seen) = (assumptions_of_a_day(&plan.itinerary), BTreeSet::new());
        assumptions.retain(|line| seen.insert(line.clone()));
        Self {
            name: first.name.clone(),
            party_name: first.teams[0].name.clone(),
            seed,
            runs,
            edition: first.options.edition.word(),
            hit_points: first.options.hit_points.name(),
            damage: first.options.damage.name(),
            hold_back: plan.hold_back,
            overrides: plan.overrides.clone(),
            encounters: legs
                .iter()
                .zip(counts)
                .map(|(leg, counts)| Encounter::new(leg, counts, runs))
                .collect(),
            cleared: Chance::new(tally.party.wins, runs),
            party: PartyRisk::new(&tally.party, runs, XpBudget::of(first, 0).filter(|_| legs.len() == 1)),
            members: members.collect(),
            typical: tally.typical(),
            worst: tally.worst(),
            assumptions,
            unmodelled: unmodelled(profiles()),
            shortfalls: Shortfalls::of(profiles()),
            rulings: tally.rulings.iter().cloned().collect(),
        }
    }

    pub(super) fn chances(&self) -> [Chance; 4] {
        [self.cleared, self.party.someone_drops, self.party.someone_dies, self.party.all_fall]
    }
}

impl Encounter {
    fn new(leg: &Leg, (counts, [whole, left, rested]): (&LegTally, &[RemainsTally; 3]), days: u64) -> Self {
        let (matchup, respite) = (&leg.matchup, leg.respite.unwrap_or_default());
        let of_those = |count| match counts.reached {
            0 => Chance { count, rate: 0.0, ci95: [0.0, 1.0] },
            reached => Chance::new(count, reached),
        };
        let (reached, won) = (Chance::new(counts.reached, days), of_those(counts.wins));
        Self {
            name: matchup.teams[1].name.clone(),
            venue: Venue::of(&matchup.ground, &matchup.lineup()),
            reached: reached.rate,
            reached_ci95: reached.ci95,
            runs: counts.reached,
            win_rate: won.rate,
            win_rate_ci95: won.ci95,
            draws: counts.draws,
            someone_drops: of_those(counts.someone_drops),
            someone_dies: of_those(counts.someone_dies),
            rounds: counts.rounds as f64 / counts.reached.max(1) as f64,
            goes_wrong: Chance::new(counts.goes_wrong, days),
            left: (counts.wins > 0).then(|| Left::new(left, whole)),
            short_rests: respite.short_rests,
            long_rests: respite.long_rests,
            goes_on_with: (counts.wins > 0 && leg.respite.is_some()).then(|| Left::new(rested, whole)),
            xp_budget: XpBudget::of(matchup, 0).filter(|_| matchup.members_of(0).any(|it| it.is_character())),
        }
    }

    pub(super) fn won(&self) -> Chance {
        Chance {
            count: (self.win_rate * self.runs as f64).round() as u64,
            rate: self.win_rate,
            ci95: self.win_rate_ci95,
        }
    }
}

impl Left {
    fn new(left: &RemainsTally, whole: &RemainsTally) -> Self {
        let share =
            |of: fn(&RemainsTally) -> u64| (of(whole) > 0).then(|| of(left) as f64 / of(whole) as f64);
        Self {
            hit_points: share(|it| it.hit_points),
            hit_dice: share(|it| it.hit_dice),
            slots: share(|it| it.slot_levels),
            uses: share(|it| it.uses),
            potions: share(|it| it.potions),
        }
    }

    pub(super) fn shares(self) -> [Option<f64>; 5] {
        [self.hit_points, self.hit_dice, self.slots, self.uses, self.potions]
    }
}

impl DaySweep {
    pub(super) fn new(name: &str, points: Vec<(String, DayOdds)>) -> Self {
        Self {
            sweep: name.to_owned(),
            points: points.into_iter().map(|(value, day)| DayPoint { value, day }).collect(),
        }
    }
}

impl DayComparison {
    pub(super) fn new(pair: &[Plan; 2], seed: u64, tallies: &DayTallies) -> Self {
        let [base, other] = [0, 1].map(|which| DayOdds::new(&pair[which], seed, &tallies.each[which]));
        let (runs, values) = (base.runs, base.chances().into_iter().zip(other.chances()));
        let differences =
            CHANCES.into_iter().zip(values).zip(tallies.gaps).map(|(((figure, _), (base, other)), gap)| {
                let (difference, ci95) = (gap.sum as f64 / runs as f64, paired_interval(gap, runs));
                Difference { figure, base: base.rate, other: other.rate, difference, ci95 }
            });
        Self { seed, runs, differences: differences.collect(), base, other }
    }
}
