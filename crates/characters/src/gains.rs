//! What one class, species, feat or item gives, once its placeholders are filled.

use std::collections::BTreeMap;

use highlander_statblock::{
    Ability, Condition, DamageType, Defence, Dice, Feature, Known, Name, Section, Size, Spellcasting,
    StatBlock,
};
use serde::Deserialize;

/// docs/game-masters/class-files.md describes each key.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Gains {
    pub(crate) size: Option<Size>,
    pub(crate) tags: Vec<Name>,
    pub(crate) training: Vec<String>,
    pub(crate) built_in: Vec<Name>,
    pub(crate) ruling: Option<String>,

    pub(crate) hit_point_bonus: i16,
    pub(crate) unarmored: Option<i16>,
    pub(crate) unarmored_shield: Option<bool>,
    pub(crate) armor_bonus: i16,
    pub(crate) armor_bonus_if: Vec<Name>,
    pub(crate) armor_bonus_unless: Vec<Name>,
    pub(crate) initiative_bonus: i16,
    pub(crate) saves: Vec<Ability>,
    pub(crate) save_bonus: i16,
    pub(crate) skills: Vec<String>,
    pub(crate) expertise: Vec<String>,
    pub(crate) speed: BTreeMap<String, u16>,
    pub(crate) speed_bonus: i16,
    pub(crate) speed_unless: Vec<Name>,
    pub(crate) unburdened: bool,
    pub(crate) senses: BTreeMap<String, u16>,
    pub(crate) resistances: Vec<Defence>,
    pub(crate) immunities: Vec<Defence>,
    pub(crate) vulnerabilities: Vec<Defence>,
    pub(crate) condition_immunities: Vec<Condition>,

    pub(crate) attacks: u8,
    pub(crate) masteries: u8,
    pub(crate) martial_arts: Option<Dice>,
    pub(crate) weapon_ability: Option<Ability>,
    pub(crate) weapon_tags: Vec<String>,
    pub(crate) unarmed_tags: Vec<String>,
    pub(crate) unarmed_type: Option<DamageType>,
    pub(crate) off_hand_modifier: bool,
    pub(crate) ammunition_bonus: i8,
    pub(crate) in_place_of_an_attack: Vec<Name>,

    pub(crate) spells: Vec<Known>,
    pub(crate) at_will: Vec<Known>,
    pub(crate) daily: BTreeMap<String, Vec<Known>>,
    pub(crate) spellcasting: Vec<Spellcasting>,
    pub(crate) arcanum: u8,
    pub(crate) form_limits: Option<FormLimits>,

    #[serde(skip)]
    pub(crate) features: Vec<(Section, Feature)>,
    #[serde(rename = "minion")]
    pub(crate) minions: Vec<StatBlock>,
    /// The index of the class that gives it.
    #[serde(skip)]
    pub(crate) career: Option<usize>,
    /// What its spells are cast with.
    #[serde(skip)]
    pub(crate) caster: Caster,
}

/// The beasts that a druid can become.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FormLimits {
    pub(crate) cr: f64,
    pub(crate) fly: Option<bool>,
    pub(crate) swim: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Caster {
    pub(crate) ability: Option<Ability>,
    pub(crate) modifier: i32,
    pub(crate) dc: i32,
    pub(crate) attack: i32,
}

/// The sum of one number of them all.
pub(crate) fn total<'g>(all: impl IntoIterator<Item = &'g Gains>, number: fn(&Gains) -> i16) -> i32 {
    all.into_iter().map(|gains| i32::from(number(gains))).sum()
}

/// Whether any of them gives training with this, such as `heavy armor` or `longsword`.
pub(crate) fn is_trained(all: &[Gains], with: &str) -> bool {
    all.iter().flat_map(|gains| &gains.training).any(|it| it.eq_ignore_ascii_case(with))
}
