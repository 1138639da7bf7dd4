//! A stat block, as its file holds it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::table::{is_default, table};
use crate::vocabulary::*;
use crate::{ChallengeRating, Feature, Formula, Name, Parameter, Parameters, Section};

/// The version of the file format that this release writes.
pub const FORMAT: u32 = 1;

/// A monster or a character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct StatBlock {
    /// The version of the file format: 1.
    #[serde(default = "first_format")]
    pub format: u32,
    /// Its name; its slug is made from this.
    pub name: String,
    /// The edition whose shared traits and spells it uses; by default, that of the fight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub edition: Option<Edition>,
    /// The book that it comes from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Option<String>,
    /// A choice that its text leaves open, and how this file makes it. Every result names it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ruling: Option<String>,
    /// What looked wrong in the text that it was imported from. Results repeat these.
    #[serde(default, skip_serializing_if = "is_default")]
    pub warnings: Vec<String>,
    /// Its size.
    pub size: Size,
    /// Its type.
    #[serde(rename = "type")]
    pub creature_type: CreatureType,
    /// Subtypes (`elf`, `demon`, `swarm`) and gear (`armored`, `metal armor`), for `is tagged`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<Name>,
    /// Its alignment.
    #[serde(default, skip_serializing_if = "is_default")]
    pub alignment: Option<String>,
    /// Its challenge rating.
    #[serde(default)]
    pub challenge_rating: ChallengeRating,
    /// It is a player character of this level, and makes death saves at 0 hit points.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: Option<u8>,
    /// Its armor class.
    pub armor_class: u8,
    /// Its hit dice, or a number.
    pub hit_points: Dice,
    /// The dice that it can spend on a short rest; by default those of its hit points, or one for each level.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hit_dice: Vec<Dice>,
    /// Its initiative bonus; by default, its Dexterity modifier.
    #[serde(default, skip_serializing_if = "is_default")]
    pub initiative: Option<i8>,
    /// Its speeds.
    #[serde(default = "Speed::walking")]
    pub speed: Speed,
    /// Its ability scores.
    #[serde(default)]
    pub abilities: Scores,
    /// Saving throw bonuses that differ from the ability's modifier.
    #[serde(default, skip_serializing_if = "is_default")]
    pub saves: BTreeMap<Ability, i8>,
    /// Skill bonuses. Athletics and Acrobatics matter in a grapple.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skills: BTreeMap<String, i8>,
    /// Its special senses.
    #[serde(default, skip_serializing_if = "is_default")]
    pub senses: Senses,
    /// Damage that is doubled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub vulnerabilities: Vec<Defence>,
    /// Damage that is halved.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resistances: Vec<Defence>,
    /// Damage that it does not take.
    #[serde(default, skip_serializing_if = "is_default")]
    pub immunities: Vec<Defence>,
    /// Conditions that it cannot be given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub condition_immunities: Vec<Condition>,
    /// How many legendary actions it has a round; 3 by default, if it has any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub legendary_uses: Option<u8>,
    /// How many it has in its lair, if that is more.
    #[serde(default, skip_serializing_if = "is_default")]
    pub legendary_uses_in_lair: Option<u8>,
    /// Its traits.
    #[serde(default, skip_serializing_if = "is_default", rename = "trait")]
    pub traits: Vec<Feature>,
    /// Its spell lists.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spellcasting: Vec<Spellcasting>,
    /// Its actions.
    #[serde(default, skip_serializing_if = "is_default", rename = "action")]
    pub actions: Vec<Feature>,
    /// Its bonus actions.
    #[serde(default, skip_serializing_if = "is_default", rename = "bonus_action")]
    pub bonus_actions: Vec<Feature>,
    /// Its reactions.
    #[serde(default, skip_serializing_if = "is_default", rename = "reaction")]
    pub reactions: Vec<Feature>,
    /// Its legendary actions.
    #[serde(default, skip_serializing_if = "is_default", rename = "legendary_action")]
    pub legendary_actions: Vec<Feature>,
    /// Features that are used only when another calls on them.
    #[serde(default, skip_serializing_if = "is_default", rename = "part")]
    pub parts: Vec<Feature>,
    /// Creatures that exist only to be summoned by this one.
    #[serde(default, skip_serializing_if = "is_default", rename = "minion")]
    pub minions: Vec<StatBlock>,
}

fn first_format() -> u32 {
    1
}

impl StatBlock {
    /// An average Medium humanoid with no features, to be filled in.
    pub fn named(name: &str) -> Self {
        Self {
            format: FORMAT,
            name: name.to_owned(),
            edition: None,
            source: None,
            ruling: None,
            warnings: Vec::new(),
            size: Size::Medium,
            creature_type: CreatureType::Humanoid,
            tags: Vec::new(),
            alignment: None,
            challenge_rating: ChallengeRating::default(),
            level: None,
            armor_class: 10,
            hit_points: Dice(Formula::flat(1)),
            hit_dice: Vec::new(),
            initiative: None,
            speed: Speed::walking(),
            abilities: Scores::default(),
            saves: BTreeMap::new(),
            skills: BTreeMap::new(),
            senses: Senses::default(),
            vulnerabilities: Vec::new(),
            resistances: Vec::new(),
            immunities: Vec::new(),
            condition_immunities: Vec::new(),
            legendary_uses: None,
            legendary_uses_in_lair: None,
            traits: Vec::new(),
            spellcasting: Vec::new(),
            actions: Vec::new(),
            bonus_actions: Vec::new(),
            reactions: Vec::new(),
            legendary_actions: Vec::new(),
            parts: Vec::new(),
            minions: Vec::new(),
        }
    }

    /// `adult-red-dragon`.
    pub fn slug(&self) -> String {
        crate::slug(&self.name)
    }

    /// Every feature as it is written, with its section.
    pub fn features(&self) -> impl Iterator<Item = (Section, &Feature)> {
        let lists = [
            &self.traits,
            &self.actions,
            &self.bonus_actions,
            &self.reactions,
            &self.legendary_actions,
            &self.parts,
        ];
        Section::ALL
            .iter()
            .zip(lists)
            .flat_map(|(section, list)| list.iter().map(|feature| (*section, feature)))
    }

    /// The features of one section.
    pub fn section_mut(&mut self, section: Section) -> &mut Vec<Feature> {
        match section {
            Section::Trait => &mut self.traits,
            Section::Action => &mut self.actions,
            Section::BonusAction => &mut self.bonus_actions,
            Section::Reaction => &mut self.reactions,
            Section::LegendaryAction => &mut self.legendary_actions,
            Section::Part => &mut self.parts,
        }
    }

    /// Its bonus to a saving throw.
    #[inline]
    pub fn save(&self, ability: Ability) -> i32 {
        self.saves.get(&ability).map_or(self.abilities.modifier(ability), |bonus| i32::from(*bonus))
    }

    /// Its bonus to a check with a skill, or with the bare ability.
    pub fn skill(&self, skill: &str, ability: Ability) -> i32 {
        let listed = self.skills.iter().find(|(name, _)| name.eq_ignore_ascii_case(skill));
        listed.map_or(self.abilities.modifier(ability), |(_, bonus)| i32::from(*bonus))
    }

    /// How many spell slots of `level` it has.
    pub fn slots(&self, level: u8) -> u8 {
        let listed =
            self.spellcasting.iter().filter_map(|list| list.slots.get(usize::from(level.checked_sub(1)?)));
        listed.fold(0, |total, slots| total.saturating_add(*slots))
    }

    /// The modifier of its spellcasting ability; by default the best of Intelligence, Wisdom and Charisma.
    pub fn casting_modifier(&self, ability: Option<Ability>) -> i32 {
        let Scores { int, wis, cha, .. } = self.abilities;
        i32::from(ability.map_or(int.max(wis).max(cha), |ability| self.abilities.score(ability)) / 2) - 5
    }

    /// Its bonus to initiative.
    #[inline]
    pub fn initiative_bonus(&self) -> i32 {
        self.initiative.map_or(self.abilities.modifier(Ability::Dexterity), i32::from)
    }

    /// What any template can know of it: each ability's modifier under its short name, `finesse` (the
    /// better of `str` and `dex`), `prof` and `own_ac`.
    pub fn placeholders(&self) -> Parameters {
        let modifier = |ability| self.abilities.modifier(ability);
        let finesse = modifier(Ability::Strength).max(modifier(Ability::Dexterity));
        let modifiers = Ability::ALL.iter().map(|ability| (ability.word(), modifier(*ability)));
        modifiers
            .chain([("finesse", finesse), ("prof", self.proficiency()), ("own_ac", self.armor_class.into())])
            .map(|(name, value)| (name.to_owned(), Parameter::Number(value.into())))
            .collect()
    }

    /// Its proficiency bonus, by level or by challenge rating.
    pub fn proficiency(&self) -> i32 {
        self.level
            .map_or(self.challenge_rating.proficiency(), |level| 2 + i32::from(level.saturating_sub(1) / 4))
    }
}

/// The six ability scores; each is 10 unless it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Scores {
    /// Strength.
    pub str: u8,
    /// Dexterity.
    pub dex: u8,
    /// Constitution.
    pub con: u8,
    /// Intelligence.
    pub int: u8,
    /// Wisdom.
    pub wis: u8,
    /// Charisma.
    pub cha: u8,
}

impl Default for Scores {
    fn default() -> Self {
        [10; 6].into()
    }
}

impl From<[u8; 6]> for Scores {
    fn from([str, dex, con, int, wis, cha]: [u8; 6]) -> Self {
        Self { str, dex, con, int, wis, cha }
    }
}

impl Scores {
    /// One score.
    #[inline]
    pub fn score(&self, ability: Ability) -> u8 {
        [self.str, self.dex, self.con, self.int, self.wis, self.cha][ability as usize]
    }

    /// Its modifier.
    #[inline]
    pub fn modifier(&self, ability: Ability) -> i32 {
        i32::from(self.score(ability) / 2) - 5
    }
}

table! {
    /// Speeds in feet.
    #[derive(Copy)]
    pub struct Speed {
        /// On foot.
        pub walk: u16,
        /// Through the ground.
        pub burrow: u16,
        /// Up walls.
        pub climb: u16,
        /// In the air.
        pub fly: u16,
        /// It stays aloft without moving.
        pub hover: bool,
        /// In water.
        pub swim: u16,
    }
}

impl Speed {
    fn walking() -> Self {
        Self { walk: 30, ..Self::default() }
    }

    /// Its best speed of any kind.
    #[inline]
    pub fn fastest(&self) -> u16 {
        self.walk.max(self.burrow).max(self.climb).max(self.fly).max(self.swim)
    }
}

table! {
    /// Special senses, with their ranges in feet.
    #[derive(Copy)]
    pub struct Senses {
        /// It perceives without sight.
        pub blindsight: u16,
        /// It sees in ordinary darkness.
        pub darkvision: u16,
        /// It feels movement on the ground.
        pub tremorsense: u16,
        /// It sees the invisible, and through darkness and illusions.
        pub truesight: u16,
    }
}

table! {
    /// A list of spells, with the numbers that they are cast with.
    pub struct Spellcasting {
        /// Its spellcasting ability; by default, the best of Intelligence, Wisdom and Charisma.
        pub ability: Option<Ability>,
        /// Its spell save DC; by default 8, proficiency and the ability's modifier.
        pub dc: Option<u8>,
        /// Its spell attack bonus; by default the DC less 8.
        pub attack: Option<i8>,
        /// Its level as a caster, for cantrips; by default its level or challenge rating.
        pub level: Option<u8>,
        /// Its spells need no components at all, so nobody can counter them.
        pub no_components: bool,
        /// Its spell slots, from level 1 up.
        pub slots: Vec<u8>,
        /// Those come back on a short rest.
        pub pact: bool,
        /// Cantrips, and spells that spend a slot.
        pub prepared: Vec<Known>,
        /// Spells without a limit.
        pub at_will: Vec<Known>,
        /// Spells by how often each can be cast: `{ 1 = ["Fear"], 3 = ["Sleep"] }`.
        pub daily: BTreeMap<String, Vec<Known>>,
    }
}
