//! The weapons, artifacts, roles and monsters of `data/nethack`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use highlander_calculator::Refusal;
use highlander_dice::Expression;
use highlander_statblock::slug;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};

use crate::terms::{Alignment, Rank, Role, Size, Skill, Trait, Version};

pub(crate) struct Tables {
    pub(crate) weapons: BTreeMap<Skill, Vec<Weapon>>,
    pub(crate) artifacts: BTreeMap<String, Artifact>,
    pub(crate) roles: BTreeMap<Role, Training>,
    pub(crate) monsters: BTreeMap<String, Monster>,
    pub(crate) loadouts: BTreeMap<Role, Vec<Published>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Weapon {
    pub(crate) name: String,
    pub(crate) small: Dice,
    pub(crate) large: Dice,
    #[serde(default)]
    pub(crate) kind: Kind,
    #[serde(default)]
    pub(crate) to_hit: i32,
    pub(crate) thrown: Option<i32>,
    #[serde(default)]
    pub(crate) two_handed: bool,
    #[serde(default)]
    pub(crate) silver: bool,
    #[serde(default)]
    pub(crate) soft: bool,
    pub(crate) make: Option<Make>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, serde::Serialize, Debug, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = WeaponKind)]
pub(crate) enum Kind {
    #[default]
    Melee,
    Pole,
    Missile,
    Launcher,
    Ammo,
    Stone,
}

impl Kind {
    pub(crate) fn is_ammunition(self) -> bool {
        matches!(self, Self::Ammo | Self::Stone)
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Make {
    Elven,
    Orcish,
    Japanese,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Artifact {
    pub(crate) base: String,
    pub(crate) to_hit: Option<u16>,
    /// `None` doubles the damage.
    pub(crate) damage: Option<u16>,
    pub(crate) against: Option<Trait>,
    pub(crate) unless: Option<Trait>,
    pub(crate) special: Option<Special>,
    pub(crate) quest: Option<Role>,
    pub(crate) alignment: Option<Alignment>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Special {
    Beheads,
    Bewitches,
    Bisects,
    Cleaves,
    Drains,
    Heavy,
    HuntsElves,
    Shines,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Training {
    pub(crate) starts_with: BTreeMap<String, i32>,
    limits: BTreeMap<Rank, Vec<Skill>>,
    #[serde(default)]
    raised_in_3_6: BTreeMap<Skill, Rank>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Monster {
    pub(crate) size: Size,
    pub(crate) level: i32,
    pub(crate) ac: i32,
    pub(crate) speed: i32,
    pub(crate) mr: i32,
    pub(crate) alignment: Alignment,
    #[serde(default)]
    pub(crate) is: Vec<Trait>,
    pub(crate) hit_points: Option<Dice>,
    pub(crate) armored_ac: Option<i32>,
    #[serde(default)]
    pub(crate) fixed_level: bool,
    #[serde(default)]
    pub(crate) resists_cold_in_3_6: bool,
}

/// A loadout of the published analysis.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Published {
    pub(crate) weapon: Option<String>,
    pub(crate) off_hand: Option<String>,
    pub(crate) launcher: Option<String>,
    pub(crate) enchantment: Option<i32>,
    pub(crate) thrown: bool,
    pub(crate) poisoned: bool,
    pub(crate) mounted: bool,
    pub(crate) gift: bool,
    pub(crate) varies: Vec<Trait>,
}

pub(crate) struct Dice(pub(crate) Expression);

impl<'de> Deserialize<'de> for Dice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(D::Error::custom)
    }
}

/// A weapon that a name stands for.
#[derive(Clone, Copy)]
pub(crate) struct Item {
    pub(crate) name: &'static str,
    pub(crate) weapon: &'static Weapon,
    pub(crate) artifact: Option<&'static Artifact>,
    pub(crate) skill: Skill,
}

pub(crate) fn tables() -> Result<&'static Tables, Refusal> {
    fn read<T: DeserializeOwned>(text: &str) -> Result<T, Refusal> {
        toml::from_str(text).map_err(|error| Refusal::new(error).at("a built-in table is broken"))
    }
    static TABLES: LazyLock<Result<Tables, Refusal>> = LazyLock::new(|| {
        Ok(Tables {
            weapons: read(include_str!("../data/weapons.toml"))?,
            artifacts: read(include_str!("../data/artifacts.toml"))?,
            roles: read(include_str!("../data/roles.toml"))?,
            monsters: read(include_str!("../data/monsters.toml"))?,
            loadouts: read(include_str!("../data/loadouts.toml"))?,
        })
    });
    TABLES.as_ref().map_err(Clone::clone)
}

/// Names match in any letter case and punctuation, with or without `the`.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    let letters = |name| slug(name).trim_start_matches("the-").replace('-', "");
    letters(a) == letters(b)
}

impl Tables {
    /// Every weapon, then every artifact.
    pub(crate) fn items(&'static self, version: Version) -> impl Iterator<Item = Item> {
        let plain = self.weapons.iter().flat_map(move |(&skill, weapons)| {
            let skill = if skill == Skill::Javelin && version == Version::V36 { Skill::Spear } else { skill };
            weapons.iter().map(move |weapon| Item { name: &weapon.name, weapon, artifact: None, skill })
        });
        let bases = plain.clone();
        plain.chain(self.artifacts.iter().filter_map(move |(name, artifact)| {
            let base = bases.clone().find(|item| item.name == artifact.base)?;
            Some(Item { name, artifact: Some(artifact), ..base })
        }))
    }

    pub(crate) fn item(&'static self, name: &str, version: Version) -> Result<Item, Refusal> {
        let exact = self.items(version).find(|item| item.name.eq_ignore_ascii_case(name));
        let found = exact.or_else(|| self.items(version).find(|item| same_name(item.name, name)));
        found.ok_or_else(|| Refusal::unknown("weapon", name, self.items(version).map(|item| item.name)))
    }

    /// The highest rank that training reaches.
    pub(crate) fn limit(&self, role: Role, skill: Skill, version: Version) -> Rank {
        let Some(training) = self.roles.get(&role) else { return Rank::Restricted };
        let raised = training.raised_in_3_6.get(&skill).filter(|_| version == Version::V36);
        let listed = training.limits.iter().find(|(_, skills)| skills.contains(&skill));
        raised.or(listed.map(|(rank, _)| rank)).copied().unwrap_or(Rank::Restricted)
    }

    /// Whether a god has an artifact to give that uses `skill`, which then ceases to be restricted.
    pub(crate) fn can_be_gifted(&'static self, skill: Skill, version: Version) -> bool {
        self.items(version)
            .any(|item| item.skill == skill && item.artifact.is_some_and(|a| a.quest.is_none()))
    }
}
