//! The arguments that say who fights, and on what terms.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use clap::Args;
use highlander_bestiary::Catalogue;
use highlander_engine::{Rolling, Selector};
use highlander_sim::{Named, Scenario, ScenarioError};
use highlander_statblock::Edition;

use crate::failure::{Failure, Outcome};
use crate::ground::Site;
use crate::monsters::Monsters;

/// The arguments that `fight`, `simulate`, `day` and `balance` share.
#[derive(Args, Debug)]
pub(crate) struct Setup {
    /// A side: `troll`, `"3 goblin, bugbear"`, `party-5`, `paladin-6`, or the path of a monster, character or party
    #[arg(value_name = "SIDE")]
    sides: Vec<String>,

    /// Take the sides and the terms from a scenario file; flags add to it
    #[arg(long, value_name = "PATH", conflicts_with = "sides")]
    scenario: Option<PathBuf>,

    /// The seed of the dice [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    terms: Terms,

    #[command(flatten)]
    pub(crate) site: Site,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Terms")]
struct Terms {
    /// The edition of the rules and the monsters [default: 2014]
    #[arg(long, value_name = "2014|2024")]
    edition: Option<Edition>,

    /// Add the monsters of a file or a folder; one with a known name replaces it. Can be repeated
    #[arg(long, value_name = "PATH")]
    bestiary: Vec<PathBuf>,

    /// How targets are chosen: HighestHealth, LowestHealth, BiggestFirst, SmallestFirst, Random, HighestCR or
    /// LowestCR [default: LowestHealth for characters, Random for monsters]
    #[arg(long, value_name = "NAME")]
    selector: Option<Named<Selector>>,

    /// How hit points are set [default: rolled]
    #[arg(long, value_name = "rolled|average")]
    hit_points: Option<Named<Rolling>>,

    /// How damage is set [default: rolled]
    #[arg(long, value_name = "rolled|average")]
    damage: Option<Named<Rolling>>,

    /// An override: "fighter: ac +2", "party: magic weapon, hp 50%", "side 2: surprised", "side 2: lair",
    /// "goblin: flees at 50%", "sunlight" or "finish downed". Can be repeated
    #[arg(long, visible_alias = "override", value_name = "OVERRIDE")]
    with: Vec<String>,
}

impl Setup {
    /// Whether anyone is named to fight.
    pub(crate) fn has_sides(&self) -> bool {
        !self.sides.is_empty() || self.scenario.is_some()
    }

    pub(crate) fn scenario(&self) -> Outcome<Scenario> {
        Ok(self.completed(match &self.scenario {
            Some(path) => self.on_terms(Scenario::read(path, self.terms.edition)?)?,
            None => self.scenario_of(&self.sides)?,
        }))
    }

    /// The same for a question whose file is another, which `read` reads.
    pub(crate) fn scenario_from(
        &self,
        read: impl FnOnce(&Path, Option<Edition>) -> Result<Scenario, ScenarioError>,
    ) -> Outcome<Scenario> {
        Ok(self.completed(self.on_terms(match &self.scenario {
            Some(path) => read(path, self.terms.edition)?,
            None => Scenario::between(&self.sides).allowing_paths(),
        })?))
    }

    fn completed(&self, mut scenario: Scenario) -> Scenario {
        scenario.seed = self.seed.or(scenario.seed);
        scenario.overrides.extend(self.terms.with.iter().cloned());
        scenario
    }

    /// These sides, or the scenario file that is given in their place, on our terms but without our overrides.
    pub(crate) fn scenario_of(&self, sides: &[String]) -> Outcome<Scenario> {
        self.on_terms(match sides {
            [path] if is_scenario(Path::new(path)) => Scenario::read(Path::new(path), self.terms.edition)?,
            _ => Scenario::between(sides).allowing_paths(),
        })
    }

    fn on_terms(&self, mut scenario: Scenario) -> Outcome<Scenario> {
        scenario.edition = self.terms.edition.or(scenario.edition);
        scenario.selector = self.terms.selector.or(scenario.selector);
        scenario.hit_points = self.terms.hit_points.unwrap_or(scenario.hit_points);
        scenario.damage = self.terms.damage.unwrap_or(scenario.damage);
        self.site.lay_over(&mut scenario)?;
        Ok(scenario)
    }

    pub(crate) fn catalogue(&self, edition: Option<Edition>) -> Outcome<Catalogue> {
        self.monsters(edition).shelved()
    }

    /// The same with every monster compiled, and those that are unusable reported.
    pub(crate) fn whole_catalogue(&self, edition: Option<Edition>) -> Outcome<Catalogue> {
        self.monsters(edition).catalogue()
    }

    fn monsters(&self, edition: Option<Edition>) -> Monsters {
        Monsters { edition: edition.unwrap_or_default(), bestiary: self.terms.bestiary.clone() }
    }

    /// The command of this name that shows a run of this scenario, but for its seed and index.
    pub(crate) fn command(&self, name: &str) -> String {
        let Terms { edition, bestiary, selector, hit_points, damage, with } = &self.terms;
        let path = |path: &PathBuf| path.display().to_string();
        let flags = (self.scenario.iter().map(|it| ("scenario", path(it))))
            .chain(edition.map(|it| ("edition", it.to_string())))
            .chain(bestiary.iter().map(|it| ("bestiary", path(it))))
            .chain(selector.map(|it| ("selector", it.to_string())))
            .chain(hit_points.map(|it| ("hit-points", it.to_string())))
            .chain(damage.map(|it| ("damage", it.to_string())))
            .chain(self.site.flags())
            .chain(with.iter().map(|it| ("with", it.clone())));
        let sides = self.sides.iter().map(|side| format!(" {}", quoted(side)));
        let flags = flags.map(|(flag, value)| format!(" --{flag} {}", quoted(&value)));
        format!("highlander {name}{}", sides.chain(flags).collect::<String>())
    }
}

/// A monster file alone is a side with nobody to fight, and is told so.
fn is_scenario(path: &Path) -> bool {
    let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    let is_creature = |text: String| {
        text.lines().any(|line| line.starts_with("armor_class") || line.starts_with("class"))
            && !text.contains("sides")
    };
    is_toml && !std::fs::File::open(path).and_then(highlander_import::text_of).is_ok_and(is_creature)
}

/// As a shell reads it.
fn quoted(word: &str) -> Cow<'_, str> {
    match word {
        _ if word.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c)) => word.into(),
        // Double quotes work in more shells than single ones do.
        _ if !word.contains(['"', '$', '`', '\\', '!']) => format!("\"{word}\"").into(),
        _ => format!("'{}'", word.replace('\'', r"'\''")).into(),
    }
}

impl From<ScenarioError> for Failure {
    fn from(error: ScenarioError) -> Self {
        Self::bad_input(error)
    }
}
