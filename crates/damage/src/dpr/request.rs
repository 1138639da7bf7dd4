//! What to compare, against what, and how much work that may take.

use std::ops::RangeInclusive;

use clap::Args;
use highlander_calculator::{Notation, Refusal, require, within, words};
use highlander_dice::Distribution;
use highlander_statblock::{Checked, Edition};
use serde::Deserialize;
use utoipa::ToSchema;

use super::report::{BuildReport, Quarry, TargetReport};
use super::routine::Routine;
use super::target::Target;
use super::{Build, DprReport, Preset, View};

const USUAL_ACS: RangeInclusive<i32> = 5..=30;
const HIGHEST_AC: i32 = 50;
const MOST_HIT_POINTS: i32 = 10_000;
/// What it costs to report one value of a distribution, in multiplications.
const STEPS_PER_VALUE: f64 = 3000.0;

words! {
    /// How a target's hit points are found.
    pub enum HitPoints {
        Rolled = "rolled",
        Average = "average",
    }
}

/// How much work one request may ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// Several seconds, on the user's own machine.
    Command,
    /// A fraction of a second, and a reply of ten megabytes or so.
    Route,
}

/// Builds to compare.
#[derive(Args, Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DprRequest {
    /// Start with the builds of this file that comes with Highlander
    #[arg(long, value_name = "NAME")]
    pub preset: Option<Preset>,

    /// The builds, after the preset's.
    #[arg(skip)]
    pub builds: Vec<Build>,

    /// Settings for every build. Bonuses to hit and to damage add to a build's own, and the rest replace its own.
    #[arg(skip)]
    pub every_build: Build,

    /// The edition of the target and of Great Weapon Fighting: `2014` or `2024`.
    #[arg(skip)]
    #[schema(value_type = Option<String>, pattern = "^20(14|24)$")]
    pub edition: Option<Edition>,

    /// An armor class or a range, such as `15` or `10-20` [default: 5-30, or the target's]
    #[arg(long)]
    pub ac: Option<Notation>,

    /// A monster: its defences count, and the chances of a kill are given
    #[arg(long, value_name = "MONSTER")]
    pub target: Option<String>,

    /// Give the chance of a kill within each number of turns up to this [default: 10]
    #[arg(long, value_name = "N")]
    pub turns: Option<i32>,

    /// The target's hit points [default: rolled]
    #[arg(long, value_name = "HOW")]
    pub hit_points: Option<HitPoints>,

    /// The bonus to saving throws against the builds [default: 0, or the target's]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub save_bonus: Option<i32>,

    /// Which figures go in the CSV and the chart
    #[arg(long, value_name = "FIGURES")]
    pub view: Option<View>,

    /// Show the working in the text
    #[arg(long)]
    pub explain: bool,
}

impl DprRequest {
    /// Works out every build's damage. `monster` is the one that [`Self::target`] names.
    pub fn solve(&self, monster: Option<&Checked>, budget: Budget) -> Result<DprReport, Refusal> {
        require!(
            monster.is_some()
                || (self.turns.is_none() && self.hit_points.is_none() && self.view != Some(View::Kill)),
            "the chance of a kill needs a `target`"
        );
        let save_bonus =
            self.save_bonus.map(|bonus| within("save_bonus", Some(bonus), 0, -20..=50)).transpose()?;
        let target = Target::new(monster, save_bonus);
        let quarry = monster.map(|monster| self.quarry(monster)).transpose()?;
        let acs = match (&self.ac, &quarry) {
            (Some(acs), _) => armor_classes(&acs.0)?,
            (None, Some(quarry)) => quarry.ac..=quarry.ac,
            (None, None) => USUAL_ACS,
        };

        let routines = self.routines(budget, acs.clone().count(), quarry.as_ref())?;
        let builds =
            routines.iter().map(|routine| BuildReport::new(routine, &target, acs.clone(), quarry.as_ref()));
        let target =
            monster.zip(quarry.as_ref()).map(|(monster, quarry)| TargetReport::new(monster, &target, quarry));
        Ok(DprReport::new(builds.collect(), target, self.view, self.explain))
    }

    fn quarry(&self, monster: &Checked) -> Result<Quarry, Refusal> {
        let dice = monster.block().hit_points.0;
        require!(
            dice.max() <= MOST_HIT_POINTS,
            "the target's hit points are past the limit of {MOST_HIT_POINTS}"
        );
        let (hit_points, notation) = match self.hit_points {
            Some(HitPoints::Average) => (Distribution::constant(dice.average()), dice.average().to_string()),
            _ => (Distribution::of(dice), dice.to_string()),
        };
        Ok(Quarry {
            ac: monster.block().armor_class.into(),
            hit_points: hit_points.map(|rolled| rolled.max(1)),
            notation,
            turns: within("turns", self.turns, 10, 1..=100)?,
        })
    }

    /// The builds, checked and told apart by name, unless they would overspend the budget.
    fn routines(&self, budget: Budget, acs: usize, quarry: Option<&Quarry>) -> Result<Vec<Routine>, Refusal> {
        let preset =
            self.preset.map(|preset| Build::read_file(preset.file())).transpose()?.unwrap_or_default();
        let mut left = match budget {
            Budget::Command => 3e10,
            Budget::Route => 1e9,
        };
        let mut routines: Vec<Routine> = Vec::new();
        Routine::check_bonuses(&self.every_build).map_err(|refusal| refusal.at("every build"))?;
        for (number, build) in (1..).zip(preset.iter().chain(&self.builds)) {
            let build = build.under(&self.every_build);
            let mut routine = Routine::new(&build, number, self.edition.unwrap_or_default())?;
            left -= steps(&routine, acs, quarry);
            require!(
                left >= 0.0,
                "the work passes the limit at build `{}`: ask for fewer builds, armor classes, attacks or dice",
                routine.name
            );
            if routines.iter().any(|other| other.name == routine.name) {
                routine.name += &format!(" (build {number})");
            }
            routines.push(routine);
        }
        require!(!routines.is_empty(), "there is no build: give a weapon, a preset or a build file");
        Ok(routines)
    }
}

/// About how many multiplications a build takes.
fn steps(routine: &Routine, acs: usize, quarry: Option<&Quarry>) -> f64 {
    const CHECKING: f64 = 2e6;
    let (turn, hit) = routine.spans();
    let kill = quarry.map_or(0.0, |quarry| f64::from(quarry.turns * quarry.hit_points.max()) * turn);
    let against_an_ac = 4.0 * turn * turn + STEPS_PER_VALUE * turn;
    CHECKING + 24.0 * hit * hit + (acs + 1) as f64 * against_an_ac + kill
}

fn armor_classes(text: &str) -> Result<RangeInclusive<i32>, Refusal> {
    let plain = text.replace("..=", "-").replace("..", "-").replace(['–', '−'], "-");
    let (low, high) = plain.split_once('-').unwrap_or((&plain, &plain));
    match (low.trim().parse(), high.trim().parse()) {
        (Ok(low), Ok(high)) if low <= high && high <= HIGHEST_AC => Ok(low..=high),
        _ => Err(Refusal::new(format_args!(
            "`ac` is `{text}`; write one armor class or a rising range, such as `15` or `10-20`, up to {HIGHEST_AC}"
        ))),
    }
}
