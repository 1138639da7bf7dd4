//! Everything that a request can name, for a reader or for a form.

use std::collections::BTreeMap;
use std::fmt;

use highlander_calculator::{Refusal, Word};
use highlander_report::Table;
use serde::Serialize;
use utoipa::ToSchema;

use crate::tables::{Kind, tables};
use crate::terms::{
    Alignment, Gloves, Load, Mode, Phase, Race, Rank, Role, Size, Skill, Speed, Trait, Version,
};

/// NetHack's weapons, artifacts, roles and targets.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct NethackTables {
    weapons: Vec<ListedWeapon>,
    artifacts: Vec<ListedArtifact>,
    roles: Vec<ListedRole>,
    /// A target is one of these, or one of the sizes in `choices`.
    targets: Vec<ListedTarget>,
    /// The values of each field that takes a word. Every skill takes a `rank`.
    choices: BTreeMap<&'static str, Vec<&'static str>>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
struct ListedWeapon {
    name: &'static str,
    kind: Kind,
    skill: Skill,
    small: String,
    large: String,
    two_handed: bool,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
struct ListedArtifact {
    name: &'static str,
    weapon: &'static str,
    /// A die, or `double`.
    damage: String,
    /// Only against targets with this trait.
    against: Option<Trait>,
    /// Never against targets with this trait.
    unless: Option<Trait>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
struct ListedRole {
    name: Role,
    /// The highest rank of each skill that is not restricted.
    limits: BTreeMap<Skill, Rank>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
struct ListedTarget {
    name: &'static str,
    size: String,
    base_level: i32,
    ac: i32,
    traits: Vec<Trait>,
}

impl NethackTables {
    /// The tables as they stand in `version`.
    pub fn new(version: Option<Version>) -> Result<Self, Refusal> {
        let (tables, version) = (tables()?, version.unwrap_or(Version::V343));
        let weapons = tables.items(version).filter(|item| item.artifact.is_none()).map(|item| ListedWeapon {
            name: item.name,
            kind: item.weapon.kind,
            skill: item.skill,
            small: item.weapon.small.0.to_string(),
            large: item.weapon.large.0.to_string(),
            two_handed: item.weapon.two_handed,
        });
        let artifacts = tables.artifacts.iter().map(|(name, artifact)| ListedArtifact {
            name,
            weapon: &artifact.base,
            damage: artifact.damage.map_or("double".to_owned(), |sides| format!("1d{sides}")),
            against: artifact.against,
            unless: artifact.unless,
        });
        let skills = Skill::SPELLINGS.iter().map(|&(skill, _)| skill);
        let skills = skills.filter(|&skill| skill != Skill::Javelin || version != Version::V36);
        let roles = tables.roles.keys().map(|&name| {
            let limits = skills.clone().map(|skill| (skill, tables.limit(name, skill, version)));
            ListedRole { name, limits: limits.filter(|&(_, rank)| rank > Rank::Restricted).collect() }
        });
        let targets = tables.monsters.iter().map(|(name, monster)| ListedTarget {
            name,
            size: monster.size.to_string(),
            base_level: monster.level,
            ac: monster.ac,
            traits: monster.is.clone(),
        });
        let mut targets: Vec<_> = targets.collect();
        targets.sort_by_key(|target| target.name.to_lowercase());
        let choices = [
            ("alignment", Alignment::words()),
            ("gloves", Gloves::words()),
            ("load", Load::words()),
            ("mode", Mode::words()),
            ("phase", Phase::words()),
            ("race", Race::words()),
            ("rank", Rank::words()),
            ("role", Role::words()),
            ("size", Size::words()),
            ("speed", Speed::words()),
            ("target_is", Trait::words()),
            ("version", Version::words()),
        ];
        Ok(Self {
            weapons: weapons.collect(),
            artifacts: artifacts.collect(),
            roles: roles.collect(),
            targets,
            choices: choices.into(),
        })
    }
}

impl fmt::Display for NethackTables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut weapons = Table::new(["Weapon", "Skill", "Small", "Large"]);
        for ListedWeapon { name, skill, small, large, .. } in self.weapons.iter().cloned() {
            weapons.row([name.into(), skill.to_string().into(), small.into(), large.into()]);
        }
        let mut artifacts = Table::new(["Artifact", "Weapon", "Damage", "Against", "Unless it"]);
        for ListedArtifact { name, weapon, damage, against, unless } in self.artifacts.iter().cloned() {
            let [against, unless] =
                [against, unless].map(|condition| condition.map(|it| it.to_string()).into());
            artifacts.row([name.into(), weapon.into(), damage.into(), against, unless]);
        }
        let mut roles = Table::new(["Role", "Expert or better at"]);
        for ListedRole { name, limits } in &self.roles {
            let best =
                limits.iter().filter(|(_, rank)| **rank >= Rank::Expert).map(|(skill, _)| skill.to_string());
            roles.row([name.to_string().into(), best.collect::<Vec<_>>().join(", ").into()]);
        }
        let mut targets = Table::new(["Target", "Size", "Base level", "AC", "Traits"]);
        for ListedTarget { name, size, base_level, ac, traits } in self.targets.iter().cloned() {
            let traits = traits.iter().map(Trait::to_string).collect::<Vec<_>>().join(", ");
            targets.row([name.into(), size.into(), base_level.into(), ac.into(), traits.into()]);
        }
        write!(f, "{weapons}\n{artifacts}\n{roles}\n{targets}")
    }
}
