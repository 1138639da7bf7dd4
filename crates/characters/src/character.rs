//! A character in a player's words.

use std::collections::BTreeMap;

use highlander_statblock::{
    Ability, Condition, CreatureType, Defence, Edition, Parameters, Size, Spellcasting,
};
use toml::Table;

use crate::Weapon;
use crate::written::{one_or_more, table};

table! {
    /// A character file of format 2, or what was read from a sheet. What is `None` is the standard build's.
    pub struct Character {
        /// The version of the file format: 2.
        pub format: Option<u32>,
        /// Its name; by default its classes and levels.
        pub name: Option<String>,
        /// The edition of its rules; by default, that of the fight.
        pub edition: Option<Edition>,
        /// Where it comes from.
        pub source: Option<String>,
        /// It was read from a sheet: nothing comes from the standard build, and a name that is not known is
        /// reported as unmodelled, where it would be refused as a slip.
        pub sheet: bool,
        /// `paladin` beside a `level`, or `paladin 6, warlock 2`. The first is the one that it began in.
        pub class: String,
        /// Its level, if `class` does not give it.
        pub level: Option<u8>,
        /// Its subclasses, in any order.
        #[serde(deserialize_with = "one_or_more")]
        pub subclass: Option<Vec<String>>,
        /// Its species, with any lineage or ancestry: `dwarf`, `wood elf`, `red dragonborn`.
        #[serde(alias = "race")]
        pub species: Option<String>,
        /// Its scores, with every increase but those of magic items.
        #[serde(alias = "abilities")]
        pub scores: BTreeMap<Ability, u8>,
        /// Its feats.
        #[serde(deserialize_with = "one_or_more")]
        pub feats: Option<Vec<String>>,
        /// Fighting styles, invocations, Metamagic, and other choices inside a class.
        #[serde(deserialize_with = "one_or_more")]
        pub options: Option<Vec<String>>,
        /// Its weapons, the favourite first.
        #[serde(alias = "weapons", deserialize_with = "one_or_more")]
        pub weapon: Option<Vec<Weapon>>,
        /// What it wears: `plate`, `+1 shield`.
        #[serde(alias = "armour", deserialize_with = "one_or_more")]
        pub armor: Option<Vec<String>>,
        /// Its magic items, all in use: `Cloak of Protection`, `2 Potion of Healing`.
        #[serde(deserialize_with = "one_or_more")]
        pub items: Option<Vec<String>>,
        /// Its cantrips and prepared spells, beside those that it always has. `Hex (warlock)` says which class casts one.
        #[serde(deserialize_with = "one_or_more")]
        pub spells: Option<Vec<String>>,
        /// The weapons whose mastery properties it can use; by default the first that it carries.
        #[serde(deserialize_with = "one_or_more")]
        pub masteries: Option<Vec<String>>,
        /// The beasts that it takes the form of.
        #[serde(deserialize_with = "one_or_more")]
        pub forms: Option<Vec<String>>,
        /// More features, by name alone. Those that are not known are reported as unmodelled.
        pub features: Vec<String>,
        /// Features, spells and choices that it lacks.
        pub without: Vec<String>,
        /// It stands behind the rest of its side; by default, as its first class does.
        pub back_rank: Option<bool>,
        /// Its hit point maximum, with every bonus.
        pub hit_points: Option<u16>,
        /// Its armor class, with every bonus that is always there.
        pub armor_class: Option<u8>,
        /// Its whole initiative bonus.
        pub initiative: Option<i8>,
        /// Its spell slots from level 1 up, less those of Pact Magic.
        pub slots: Option<Vec<u8>>,
        /// Its slots of Pact Magic.
        pub pact_slots: Option<PactSlots>,
        /// Its spellcasting ability, if no class gives it one.
        pub spell_ability: Option<Ability>,
        /// Its whole spell save DC.
        pub spell_dc: Option<u8>,
        /// Its whole spell attack bonus.
        pub spell_attack: Option<i8>,
        /// Saving throws that it is proficient in, beside those of its first class.
        pub saving_throws: Vec<Ability>,
        /// Whole saving throw bonuses, less what an aura adds.
        pub saves: BTreeMap<Ability, i8>,
        /// Whole skill bonuses.
        pub skills: BTreeMap<String, i8>,
        /// Whole speeds in feet: `walk`, `fly`, `swim`, `climb` and `burrow`.
        pub speed: BTreeMap<String, u16>,
        /// Senses in feet: `darkvision`, `blindsight`, `tremorsense` and `truesight`.
        pub senses: BTreeMap<String, u16>,
        /// Its size.
        pub size: Option<Size>,
        /// Its creature type.
        #[serde(rename = "type")]
        pub creature_type: Option<CreatureType>,
        /// Its alignment.
        pub alignment: Option<String>,
        /// More tags.
        pub tags: Vec<String>,
        /// More resistances.
        pub resistances: Vec<Defence>,
        /// More immunities.
        pub immunities: Vec<Defence>,
        /// More vulnerabilities.
        pub vulnerabilities: Vec<Defence>,
        /// More conditions that it cannot be given.
        pub condition_immunities: Vec<Condition>,
        /// What looked wrong in its sheet. Results repeat these.
        pub warnings: Vec<String>,
        /// Values for the placeholders of its classes and of its own features.
        pub with: Parameters,
        /// More spell lists, as in a monster file: for spells that it casts without a slot.
        pub spellcasting: Vec<Spellcasting>,
        /// Traits as in a monster file, with placeholders. One replaces any feature of its name.
        #[serde(rename = "trait")]
        pub traits: Vec<Table>,
        /// Actions, likewise.
        #[serde(rename = "action")]
        pub actions: Vec<Table>,
        /// Bonus actions, likewise.
        #[serde(rename = "bonus_action")]
        pub bonus_actions: Vec<Table>,
        /// Reactions, likewise.
        #[serde(rename = "reaction")]
        pub reactions: Vec<Table>,
        /// Parts, likewise.
        #[serde(rename = "part")]
        pub parts: Vec<Table>,
        /// Creatures that it summons, likewise.
        #[serde(rename = "minion")]
        pub minions: Vec<Table>,
    }
}

/// A warlock's slots, which are all of one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PactSlots {
    /// How many.
    pub count: u8,
    /// Their level.
    pub level: u8,
}

impl PactSlots {
    /// Those of a warlock of this level.
    #[doc(hidden)]
    pub fn at(level: u8) -> Option<Self> {
        let count = [1, 2, 11, 17].into_iter().map(|step| u8::from(level >= step)).sum();
        (count > 0).then(|| Self { count, level: level.div_ceil(2).min(5) })
    }
}

impl Character {
    /// The standard build of a class at a level.
    pub fn standard(class: &str, level: u8) -> Self {
        Self { class: class.to_owned(), level: Some(level), ..Self::default() }
    }
}
