//! The weapons, artifacts, roles and monsters of `data/nethack`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use highlander_dice::Expression;
use highlander_statblock::slug;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};

use super::terms::{Alignment, Rank, Role, Size, Skill, Trait, Version};
use crate::Refusal;

pub(super) struct Tables {
    pub(super) weapons: BTreeMap<Skill, Vec<Weapon>>,
    pub(super) artifacts: BTreeMap<String, Artifact>,
    pub(super) roles: BTreeMap<Role, Training>,
    pub(super) monsters: BTreeMap<String, Monster>,
    pub(super) loadouts: BTreeMap<Role, Vec<Published>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Weapon {
    pub(super) name: String,
    pub(super) small: Dice,
    pub(super) large: Dice,
    #[serde(default)]
    pub(super) kind: Kind,
    #[serde(default)]
    pub(super) to_hit: i32,
    pub(super) thrown: Option<i32>,
    #[serde(default)]
    pub(super) two_handed: bool,
    #[serde(default)]
    pub(super) silver: bool,
    #[serde(default)]
    pub(super) soft: bool,
    pub(super) make: Option<Make>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, serde::Serialize, Debug, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = WeaponKind)]
pub(super) enum Kind {
    #[default]
    Melee,
    Pole,
    Missile,
    Launcher,
    Ammo,
    Stone,
}

impl Kind {
    pub(super) fn is_ammunition(self) -> bool {
        matches!(self, Self::Ammo | Self::Stone)
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Make {
    Elven,
    Orcish,
    Japanese,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Artifact {
    pub(super) base: String,
    pub(super) to_hit: Option<u16>,
    /// `None` doubles the damage.
    pub(super) damage: Option<u16>,
    pub(super) against: Option<Trait>,
    pub(super) unless: Option<Trait>,
    pub(super) special: Option<Special>,
    pub(super) quest: Option<Role>,
    pub(super) alignment: Option<Alignment>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Special {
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
pub(super) struct Training {
    pub(super) starts_with: BTreeMap<String, i32>,
    limits: BTreeMap<Rank, Vec<Skill>>,
    #[serde(default)]
    raised_in_3_6: BTreeMap<Skill, Rank>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Monster {
    pub(super) size: Size,
    pub(super) level: i32,
    pub(super) ac: i32,
    pub(super) speed: i32,
    pub(super) mr: i32,
    pub(super) alignment: Alignment,
    #[serde(default)]
    pub(super) is: Vec<Trait>,
    pub(super) hit_points: Option<Dice>,
    pub(super) armored_ac: Option<i32>,
    #[serde(default)]
    pub(super) fixed_level: bool,
    #[serde(default)]
    pub(super) resists_cold_in_3_6: bool,
}

/// A loadout of the published analysis.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Published {
    pub(super) weapon: Option<String>,
    pub(super) off_hand: Option<String>,
    pub(super) launcher: Option<String>,
    pub(super) enchantment: Option<i32>,
    pub(super) thrown: bool,
    pub(super) poisoned: bool,
    pub(super) mounted: bool,
    pub(super) gift: bool,
    pub(super) varies: Vec<Trait>,
}

pub(super) struct Dice(pub(super) Expression);

impl<'de> Deserialize<'de> for Dice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(D::Error::custom)
    }
}

/// A weapon that a name stands for.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub(super) name: &'static str,
    pub(super) weapon: &'static Weapon,
    pub(super) artifact: Option<&'static Artifact>,
    pub(super) skill: Skill,
}

pub(super) fn tables() -> Result<&'static Tables, Refusal> {
    fn read<T: DeserializeOwned>(text: &str) -> Result<T, Refusal> {
        toml::from_str(text).map_err(|error| Refusal::new(error).at("a built-in table is broken"))
    }
    static TABLES: LazyLock<Result<Tables, Refusal>> = LazyLock::new(|| {
        Ok(Tables {
            weapons: read(include_str!("../../data/nethack/weapons.toml"))?,
            artifacts: read(include_str!("../../data/nethack/artifacts.toml"))?,
            roles: read(include_str!("../../data/nethack/roles.toml"))?,
            monsters: read(include_str!("../../data/nethack/monsters.toml"))?,
            loadouts: read(include_str!("../../data/nethack/loadouts.toml"))?,
        })
    });
    TABLES.as_ref().map_err(Clone::clone)
}

/// Names match in any letter case and punctuation, with or without `the`.
pub(super) fn same_name(a: &str, b: &str) -> bool {
    let letters = |name| slug(name).trim_start_matches("the-").replace('-', "");
    letters(a) == letters(b)
}

impl Tables {
    /// Every weapon, then every artifact.
    pub(super) fn items(&'static self, version: Version) -> impl Iterator<Item = Item> {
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

    pub(super) fn item(&'static self, name: &str, version: Version) -> Result<Item, Refusal> {
        let exact = self.items(version).find(|item| item.name.eq_ignore_ascii_case(name));
        let found = exact.or_else(|| self.items(version).find(|item| same_name(item.name, name)));
        found.ok_or_else(|| Refusal::unknown("weapon", name, self.items(version).map(|item| item.name)))
    }

    /// The highest rank that training reaches.
    pub(super) fn limit(&self, role: Role, skill: Skill, version: Version) -> Rank {
        let Some(training) = self.roles.get(&role) else { return Rank::Restricted };
        let raised = training.raised_in_3_6.get(&skill).filter(|_| version == Version::V36);
        let listed = training.limits.iter().find(|(_, skills)| skills.contains(&skill));
        raised.or(listed.map(|(rank, _)| rank)).copied().unwrap_or(Rank::Restricted)
    }

    /// Whether a god has an artifact to give that uses `skill`, which then ceases to be restricted.
    pub(super) fn can_be_gifted(&'static self, skill: Skill, version: Version) -> bool {
        self.items(version)
            .any(|item| item.skill == skill && item.artifact.is_some_and(|a| a.quest.is_none()))
    }
}
