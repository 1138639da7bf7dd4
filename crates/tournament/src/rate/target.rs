//! The smallest changes that bring a monster to a challenge rating.

use highlander_sim::{Effort, changed};
use serde::Serialize;
use utoipa::ToSchema;

use super::Candidate;
use super::reading::nearest_printable;
use super::yardstick::{Panel, Trial};
use crate::{Error, rounded};

/// The override that turns something so many notches, given the monster's hit points.
type Knob = fn(i32, f64) -> String;

/// Each with the most notches that it is turned.
const KNOBS: [(Knob, i32); 5] = [
    (|notches, hit_points| format!("max hp {}", scaled(hit_points, 1.03, notches)), 80),
    (|notches, _| format!("ac {notches:+}"), 8),
    (|notches, _| format!("to hit {notches:+}"), 8),
    (|notches, _| format!("damage {notches:+}"), 30),
    (a_little_of_each, 60),
];

/// About what the bisections take.
pub(super) const TRIALS: u64 = 32;

/// How a monster could be made to fight at a challenge rating.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = rate::Target)]
#[non_exhaustive]
pub struct Target {
    /// The challenge rating that was asked for.
    pub challenge_rating: f64,
    /// The one at which it fights now: the mean of its two readings.
    pub now: f64,
    /// Each way to go, those that get there first. There are none if it is there already.
    pub proposals: Vec<Proposal>,
}

/// One way towards a challenge rating, fought again on fresh dice.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = rate::Proposal)]
#[non_exhaustive]
pub struct Proposal {
    /// As an override.
    #[schema(example = "max hp 120")]
    pub change: String,
    /// The challenge rating at which it then fights against monsters.
    pub against_monsters: f64,
    /// The same, against the party.
    pub against_party: f64,
    /// The mean of the two is nearer to the target than to any other challenge rating.
    pub gets_there: bool,
}

impl Candidate {
    pub(super) fn aim(
        &self,
        target: f64,
        panel: &Panel,
        before: &Trial,
        effort: &Effort,
    ) -> Result<Target, Error> {
        let now = mean(panel.readings(before));
        let (mut proposals, sign) = (Vec::new(), if target > now { 1 } else { -1 });
        let hit_points = self.monster.block().hit_points.0.mean();
        let read = |change: &str, seed| {
            let variant = changed(self.monster.clone(), &[change.to_owned()], &self.catalogue)?;
            Ok::<_, Error>(panel.readings(&panel.try_out(&variant, seed, self.runs, effort)?))
        };
        for (knob, most) in KNOBS.into_iter().filter(|_| nearest_printable(now) != target) {
            // Notches that fall short and notches that do not, each with its distance from the target.
            let (mut short, mut far) = ((0, f64::INFINITY), (most + 1, f64::INFINITY));
            while far.0 - short.0 > 1 {
                let notches = short.0.midpoint(far.0);
                let beyond =
                    (mean(read(&knob(sign * notches, hit_points), self.seed)?) - target) * f64::from(sign);
                *if beyond < 0.0 { &mut short } else { &mut far } = (notches, beyond.abs());
            }
            let change = knob(sign * if short.1 <= far.1 { short.0 } else { far.0 }, hit_points);
            let readings = read(&change, !self.seed)?;
            let [against_monsters, against_party] = readings.map(|it| rounded(it, 2));
            let gets_there = nearest_printable(mean(readings)) == target;
            proposals.push(Proposal { change, against_monsters, against_party, gets_there });
        }
        proposals.sort_by_key(|it| !it.gets_there);
        Ok(Target { challenge_rating: target, now: rounded(now, 2), proposals })
    }
}

impl Panel<'_> {
    fn readings(&self, trial: &Trial) -> [f64; 2] {
        [self.by_duels.scale.read(trial.strength.value), self.by_toll.scale.read(trial.toll.value)]
    }
}

fn mean([monsters, party]: [f64; 2]) -> f64 {
    monsters.midpoint(party)
}

fn scaled(hit_points: f64, factor: f64, notches: i32) -> f64 {
    (hit_points * factor.powi(notches)).round().clamp(1.0, 10_000.0)
}

fn a_little_of_each(notches: i32, hit_points: f64) -> String {
    let bonuses = [("ac", notches / 12), ("to hit", notches / 8), ("damage", notches / 4)];
    let bonuses = bonuses
        .into_iter()
        .filter(|(_, bonus)| *bonus != 0)
        .map(|(name, bonus)| format!(", {name} {bonus:+}"));
    format!("max hp {}{}", scaled(hit_points, 1.025, notches), bonuses.collect::<String>())
}
