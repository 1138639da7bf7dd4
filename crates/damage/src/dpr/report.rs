//! The figures of a comparison.

use std::ops::RangeInclusive;

use highlander_calculator::{Spread, tidy, words};
use highlander_dice::Distribution;
use highlander_statblock::Checked;
use serde::Serialize;
use utoipa::ToSchema;

use super::PowerAttack;
use super::routine::Routine;
use super::target::Target;
use super::turn::{Turn, kill_chances};

/// Means that are closer than this are equal.
const TIE: f64 = 1e-9;

words! {
    /// Which figures the table and the chart hold.
    pub enum View {
        /// The mean against each AC.
        Means = "means",
        /// The chance of each amount of damage.
        Distribution = "distribution",
        /// The chance of a kill within each number of turns.
        Kill = "kill",
    }
}

/// The monster to be killed.
pub(super) struct Quarry {
    pub(super) ac: i32,
    pub(super) hit_points: Distribution,
    pub(super) notation: String,
    pub(super) turns: i32,
}

/// Damage per turn, for builds side by side.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct DprReport {
    /// The monster, if there is one.
    pub(super) target: Option<TargetReport>,
    /// Which builds have the highest mean over which armor classes.
    pub(super) leaders: Vec<Lead>,
    /// The builds, in the order given.
    pub(super) builds: Vec<BuildReport>,
    #[serde(skip)]
    pub(super) view: Option<View>,
    #[serde(skip)]
    pub(super) explain: bool,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = damage::TargetReport)]
pub(super) struct TargetReport {
    pub(super) name: String,
    pub(super) armor_class: i32,
    /// Its hit dice, or their average.
    pub(super) hit_points: String,
    /// What is counted.
    pub(super) defences: Vec<String>,
    /// Its traits and reactions that are not counted.
    pub(super) unmodelled: Vec<String>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = damage::Lead)]
pub(super) struct Lead {
    #[serde(flatten)]
    pub(super) acs: AcRange,
    /// More than one in a tie.
    pub(super) builds: Vec<String>,
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub(super) struct AcRange {
    pub(super) from_ac: i32,
    pub(super) to_ac: i32,
}

/// One build's damage.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub(super) struct BuildReport {
    /// Its name.
    pub(super) name: String,
    /// The build as it was understood.
    pub(super) summary: String,
    /// Where the power attack lowers the mean or leaves it alone; null without one.
    pub(super) power_attack_does_not_pay: Option<Vec<AcRange>>,
    /// The chance that the target is down within 1, 2, … turns; empty without one.
    pub(super) kill_within_turns: Vec<f64>,
    /// The mean damage taken from each attack that lands, without the power attack.
    pub(super) strikes: Vec<StrikeReport>,
    /// The mean damage taken from the save that is forced once a turn.
    pub(super) save_mean: Option<f64>,
    /// The turn's damage against each armor class.
    pub(super) by_ac: Vec<AgainstAc>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = damage::StrikeReport)]
pub(super) struct StrikeReport {
    pub(super) name: String,
    pub(super) hit: f64,
    pub(super) critical: f64,
}

/// A turn's damage against one armor class.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub(super) struct AgainstAc {
    /// The armor class.
    pub(super) ac: i32,
    /// The chance that an attack hits, critically or not; null without attacks.
    pub(super) hit_chance: Option<f64>,
    /// The chance that it is a critical hit.
    pub(super) critical_chance: Option<f64>,
    /// Whether the power attack is taken; null without one.
    pub(super) power_attack: Option<bool>,
    /// The mean if it is not taken; null without one.
    pub(super) mean_without_power_attack: Option<f64>,
    /// The mean if it is taken; null without one.
    pub(super) mean_with_power_attack: Option<f64>,
    /// The damage.
    #[serde(flatten)]
    pub(super) damage: Spread,
}

impl DprReport {
    pub(super) fn new(
        builds: Vec<BuildReport>,
        target: Option<TargetReport>,
        view: Option<View>,
        explain: bool,
    ) -> Self {
        let acs = builds.iter().take(1).flat_map(|build| &build.by_ac).enumerate();
        let leading = acs.map(|(at, against)| {
            let mean = |build: &BuildReport| build.by_ac[at].damage.mean;
            let best = builds.iter().map(mean).fold(0.0, f64::max);
            let leaders = builds.iter().filter(|build| mean(build) > best - TIE);
            (against.ac, leaders.map(|build| build.name.clone()).collect())
        });
        let leaders = runs(leading).into_iter().map(|(acs, builds)| Lead { acs, builds }).collect();
        Self { target, leaders, builds, view, explain }
    }
}

impl TargetReport {
    pub(super) fn new(monster: &Checked, target: &Target<'_>, quarry: &Quarry) -> Self {
        Self {
            name: monster.block().name.clone(),
            armor_class: quarry.ac,
            hit_points: quarry.notation.clone(),
            defences: target.defences(),
            unmodelled: target.unmodelled(),
        }
    }
}

impl BuildReport {
    pub(super) fn new(
        routine: &Routine,
        target: &Target<'_>,
        acs: RangeInclusive<i32>,
        quarry: Option<&Quarry>,
    ) -> Self {
        let choice = routine.attacks.as_ref().map_or(PowerAttack::Never, |attacks| attacks.power_attack);
        let plain = Turn::new(routine, target, false);
        let power = (choice != PowerAttack::Never).then(|| Turn::new(routine, target, true));
        let against = |ac| AgainstAc::new(ac, &plain, power.as_ref(), choice);

        let by_ac: Vec<_> = acs.map(|ac| against(ac).0).collect();
        let wasted = runs(by_ac.iter().map(|at| (at.ac, !at.power_attack_pays())));
        let wasted = wasted.into_iter().filter_map(|(acs, wasted)| wasted.then_some(acs));
        let kill =
            quarry.map(|quarry| kill_chances(quarry.hit_points.clone(), &against(quarry.ac).1, quarry.turns));
        Self {
            name: routine.name.clone(),
            summary: routine.to_string(),
            power_attack_does_not_pay: power.is_some().then(|| wasted.collect()),
            kill_within_turns: kill.into_iter().flatten().map(tidy).collect(),
            strikes: StrikeReport::all(&plain),
            save_mean: routine.save.as_ref().filter(|save| !save.on_hit).map(|_| tidy(plain.spell.mean())),
            by_ac,
        }
    }
}

impl StrikeReport {
    fn all(turn: &Turn<'_>) -> Vec<Self> {
        let mut reports = Vec::new();
        for strike in &turn.strikes {
            let first = (strike.first.hit != strike.later.hit).then_some((", first hit", &strike.first));
            reports.extend(first.into_iter().chain([("", &strike.later)]).map(|(when, landing)| Self {
                name: format!("{}{when}", strike.name),
                hit: tidy(landing.hit.mean()),
                critical: tidy(landing.critical.mean()),
            }));
        }
        reports
    }
}

impl AgainstAc {
    fn new(ac: i32, plain: &Turn<'_>, power: Option<&Turn<'_>>, choice: PowerAttack) -> (Self, Distribution) {
        let (without, with) = (plain.against(ac), power.map(|turn| (turn, turn.against(ac))));
        let means = with.as_ref().map(|(_, with)| (tidy(without.mean()), tidy(with.mean())));
        let taken = means.map(|(without, with)| choice == PowerAttack::Always || with > without + TIE);
        let (turn, damage) = with.filter(|_| taken == Some(true)).unwrap_or((plain, without));
        let odds = turn.odds(ac);
        let report = Self {
            ac,
            hit_chance: odds.map(|odds| tidy(odds.hit + odds.critical)),
            critical_chance: odds.map(|odds| tidy(odds.critical)),
            power_attack: taken,
            mean_without_power_attack: means.map(|means| means.0),
            mean_with_power_attack: means.map(|means| means.1),
            damage: Spread::of(&damage),
        };
        (report, damage)
    }

    fn power_attack_pays(&self) -> bool {
        self.mean_with_power_attack > self.mean_without_power_attack.map(|without| without + TIE)
    }
}

/// Neighbouring armor classes with the same verdict, as one range.
fn runs<T: PartialEq>(verdicts: impl Iterator<Item = (i32, T)>) -> Vec<(AcRange, T)> {
    let mut runs: Vec<(AcRange, T)> = Vec::new();
    for (ac, verdict) in verdicts {
        match runs.last_mut() {
            Some((acs, last)) if *last == verdict => acs.to_ac = ac,
            _ => runs.push((AcRange { from_ac: ac, to_ac: ac }, verdict)),
        }
    }
    runs
}
