//! The roles' usual loadouts, side by side.

use std::fmt;

use highlander_calculator::{Refusal, tidy, words};
use highlander_report::{BarChart, Cell, ChartError, Table, Tabulated};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::NethackRequest;
use crate::action::Action;
use crate::situation::Situation;
use crate::tables::{Item, Published, Tables, tables};
use crate::terms::{Mode, Phase, Rank, Role, Size, Skill, Trait, Version};

/// Only a backstab depends on it, since every attack hits.
const EXPERIENCE_LEVEL: i32 = 15;

words! {
    enum Style {
        OneWeapon = "one_weapon",
        TwoWeapon = "two_weapon",
        Ranged = "ranged",
    }
}

/// Which loadouts to compare.
#[derive(Clone, Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[non_exhaustive]
pub struct RolesRequest {
    /// The Strength, skill and enchantment to assume; `late` by default.
    #[param(inline)]
    pub phase: Option<Phase>,
    /// The version or variant; 3.4.3 by default.
    #[param(inline)]
    pub version: Option<Version>,
    /// Only this role's.
    #[param(inline)]
    pub role: Option<Role>,
    /// Show each case in the text.
    #[serde(default)]
    pub explain: bool,
}

/// Mean damage per action for a human who always hits, instant kills aside.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct RolesReport {
    version: Version,
    phase: Phase,
    summaries: Vec<StyleSummary>,
    /// From the strongest down.
    loadouts: Vec<RoleLoadout>,
    #[serde(skip)]
    explain: bool,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
struct StyleSummary {
    style: Style,
    loadouts: usize,
    lowest: f64,
    mean: f64,
    highest: f64,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
struct RoleLoadout {
    role: Role,
    name: String,
    style: Style,
    /// The plain mean of its cases.
    mean: f64,
    cases: Vec<LoadoutCase>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
struct LoadoutCase {
    /// `small` or `large`.
    size: String,
    traits: Vec<Trait>,
    min: i32,
    mean: f64,
    max: i32,
}

/// A role at one stage of the game.
struct Stage {
    tables: &'static Tables,
    role: Role,
    phase: Phase,
    version: Version,
}

impl RolesRequest {
    /// Works out each loadout against each of its targets.
    pub fn solve(&self) -> Result<RolesReport, Refusal> {
        let (tables, phase) = (tables()?, self.phase.unwrap_or(Phase::Late));
        let version = self.version.unwrap_or(Version::V343);
        let mut loadouts = Vec::new();
        for (&role, published) in
            tables.loadouts.iter().filter(|(role, _)| self.role.is_none_or(|only| only == **role))
        {
            for loadout in published {
                loadouts.push(Stage { tables, role, phase, version }.value(loadout)?);
            }
        }
        loadouts.sort_by(|a, b| b.mean.total_cmp(&a.mean));
        let summaries = [Style::OneWeapon, Style::TwoWeapon, Style::Ranged].into_iter().filter_map(|style| {
            let means: Vec<_> =
                loadouts.iter().filter(|one| one.style == style).map(|one| one.mean).collect();
            let (&highest, &lowest) = means.first().zip(means.last())?;
            Some(StyleSummary { style, loadouts: means.len(), lowest, mean: mean(&means), highest })
        });
        Ok(RolesReport { version, phase, summaries: summaries.collect(), loadouts, explain: self.explain })
    }
}

fn mean(values: &[f64]) -> f64 {
    tidy(values.iter().sum::<f64>() / values.len() as f64)
}

impl Stage {
    fn value(&self, loadout: &Published) -> Result<RoleLoadout, Refusal> {
        let hero = self.equip(loadout)?;
        let mut cases = Vec::new();
        for chosen in 0..1 << loadout.varies.len() {
            let varied = loadout.varies.iter().enumerate().filter(|(bit, _)| chosen >> bit & 1 == 1);
            let traits: Vec<_> = varied.map(|(_, &varied)| varied).collect();
            for size in [Size::Small, Size::Large].map(|size| size.to_string()) {
                let request =
                    NethackRequest { target: Some(size.clone()), target_is: traits.clone(), ..hero.clone() };
                let damage = Action::new(&Situation::new(&request)?)?.damage();
                let (min, mean, max) = (damage.min(), tidy(damage.mean()), damage.max());
                cases.push(LoadoutCase { size, traits: traits.clone(), min, mean, max });
            }
        }
        let style = match loadout {
            Published { off_hand: Some(_), .. } => Style::TwoWeapon,
            Published { launcher: Some(_), .. } | Published { thrown: true, .. } => Style::Ranged,
            _ => Style::OneWeapon,
        };
        let means: Vec<_> = cases.iter().map(|case| case.mean).collect();
        Ok(RoleLoadout { role: self.role, name: loadout.to_string(), style, mean: mean(&means), cases })
    }

    fn equip(&self, loadout: &Published) -> Result<NethackRequest, Refusal> {
        let item = |name: &Option<String>| {
            name.as_ref().map(|name| self.tables.item(name, self.version)).transpose()
        };
        let (main, off) = (item(&loadout.weapon)?, item(&loadout.off_hand)?);
        let strength = match self.phase {
            Phase::Early => "10",
            Phase::Middle => "18",
            Phase::Late => "18/**",
        };
        Ok(NethackRequest {
            version: Some(self.version),
            always_hit: true,
            role: Some(self.role),
            level: Some(EXPERIENCE_LEVEL),
            strength: Some(strength.into()),
            weapon: loadout.weapon.clone(),
            enchantment: main.map(|item| self.enchantment(item, loadout.enchantment)),
            skill: Some(self.rank(main.map_or(Skill::MartialArts, |item| item.skill), loadout.gift)),
            mode: loadout.thrown.then_some(Mode::Thrown),
            poisoned: loadout.poisoned,
            launcher: loadout.launcher.clone(),
            off_hand: loadout.off_hand.clone(),
            off_hand_enchantment: off.map(|item| self.enchantment(item, None)),
            off_hand_skill: off.map(|item| self.rank(item.skill, false)),
            two_weapon_skill: off.map(|_| self.rank(Skill::TwoWeapon, false)),
            riding: loadout.mounted.then(|| self.rank(Skill::Riding, false)),
            ..NethackRequest::default()
        })
    }

    fn starting_enchantment(&self, item: Item) -> Option<i32> {
        self.tables.roles.get(&self.role)?.starts_with.get(item.name).copied()
    }

    fn enchantment(&self, item: Item, late: Option<i32>) -> i32 {
        match self.phase {
            Phase::Early => self.starting_enchantment(item).unwrap_or(0),
            Phase::Middle => 0,
            Phase::Late => late.unwrap_or(7),
        }
    }

    fn rank(&self, skill: Skill, gift: bool) -> Rank {
        let limit = self.tables.limit(self.role, skill, self.version);
        let limit = if gift { limit.max(Rank::Basic) } else { limit };
        if self.phase != Phase::Early {
            return limit;
        }
        let mut starting =
            self.tables.items(self.version).filter(|&item| self.starting_enchantment(item).is_some());
        let taught = skill == Skill::MartialArts || (skill == Skill::Riding && self.role == Role::Knight);
        limit.min(if taught || starting.any(|item| item.skill == skill) {
            Rank::Basic
        } else {
            Rank::Unskilled
        })
    }
}

impl fmt::Display for Published {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let marks = [(self.thrown, "thrown "), (self.poisoned, "poisoned ")];
        marks.iter().filter(|mark| mark.0).try_for_each(|mark| f.write_str(mark.1))?;
        f.write_str(self.weapon.as_deref().unwrap_or("martial arts"))?;
        self.off_hand.iter().try_for_each(|off| write!(f, " and {off}"))?;
        self.launcher.iter().try_for_each(|launcher| write!(f, " from a {launcher}"))?;
        f.write_str(if self.mounted { ", mounted" } else { "" })
    }
}

impl RolesReport {
    fn title(&self) -> String {
        format!("Damage per action in the {} game ({})", self.phase, self.version)
    }
}

impl fmt::Display for RolesReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut loadouts = Table::new(["Role", "Loadout", "Style", "Worst case", "Mean", "Best case"]);
        for RoleLoadout { role, name, style, mean, cases } in &self.loadouts {
            let means = || cases.iter().map(|case| case.mean);
            let figures = [means().fold(*mean, f64::min), *mean, means().fold(*mean, f64::max)];
            let names = [role.to_string(), name.clone(), style.to_string()].map(Cell::from);
            loadouts.row(names.into_iter().chain(figures.map(|figure| Cell::decimal(figure, 2))));
        }
        let mut summaries = Table::new(["Style", "Loadouts", "Lowest", "Mean", "Highest"]);
        for &StyleSummary { style, loadouts, lowest, mean, highest } in &self.summaries {
            let figures = [lowest, mean, highest].map(|figure| Cell::decimal(figure, 2));
            summaries.row([style.to_string().into(), loadouts.into()].into_iter().chain(figures));
        }
        writeln!(f, "{}, if every attack hits. Instant kills are left out.", self.title())?;
        writeln!(
            f,
            "A loadout's cases are small and large targets, with and without the traits that matter to it."
        )?;
        write!(f, "\n{loadouts}\n{summaries}")?;
        if self.explain { write!(f, "\n{}", self.table()) } else { Ok(()) }
    }
}

impl Tabulated for RolesReport {
    fn table(&self) -> Table {
        let mut table = Table::new(["role", "loadout", "style", "size", "traits", "min", "mean", "max"]);
        for RoleLoadout { role, name, style, cases, .. } in &self.loadouts {
            for case in cases {
                let traits = case.traits.iter().map(Trait::to_string).collect::<Vec<_>>().join(", ");
                let names = [role.to_string(), name.clone(), style.to_string(), case.size.clone(), traits];
                let figures = [case.min.into(), Cell::decimal(case.mean, 2), case.max.into()];
                table.row(names.map(Cell::from).into_iter().chain(figures));
            }
        }
        table
    }

    fn chart(&self) -> Result<String, ChartError> {
        let bars = self.loadouts.iter().map(|one| (format!("{}: {}", one.role, one.name), one.mean));
        BarChart::named(&self.title(), "Mean damage, if every attack hits", bars).to_svg()
    }
}
