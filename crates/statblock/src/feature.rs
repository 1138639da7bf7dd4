//! A feature: a cost, a trigger, a target, a test and outcomes.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de};

use crate::phrase::words;
use crate::table::{is_default, table};
use crate::vocabulary::*;
use crate::{Name, Parameters, Phrase};

words! {
    /// Where a feature stands in a stat block, which is also what it costs.
    /// A `part` is used only when another feature calls on it.
    pub enum Section = "a section" {
        Trait = "trait",
        Action = "action",
        BonusAction = "bonus_action",
        Reaction = "reaction",
        LegendaryAction = "legendary_action",
        Part = "part",
    }
}

table! {
    /// A trait, action, reaction or spell.
    pub struct Feature {
        /// What the stat block calls it; by default, the name in `like`.
        pub name: Name,
        /// A shared trait or spell to start from. Other keys override its own; `if`, `unless` and `tags` add.
        pub like: Option<Name>,
        /// Values for the placeholders of `like`.
        pub with: Parameters,
        /// Why it cannot change a fight in the pit.
        pub inert: Option<String>,
        /// What the engine does not do. Any rules beside it still run, and results name the feature.
        pub unmodelled: Option<String>,
        /// The average damage in what is `unmodelled`. Results warn at the top when it rivals the damage that is kept.
        pub unmodelled_damage: Option<u16>,
        /// How its rules here are simpler than its text, or which reading they take. Results name it once it is used.
        pub ruling: Option<String>,
        /// The moment at which it fires; without one it is chosen on a turn.
        pub when: Option<Trigger>,
        /// How often it can be used.
        pub uses: Option<Uses>,
        /// Features with the same pool share their uses.
        pub pool: Option<Name>,
        /// How many uses of its pool it takes; 1 by default.
        pub spends: Option<u8>,
        /// How many legendary actions it costs; 1 by default.
        pub cost: Option<u8>,
        /// The level of the spell slot that it spends.
        pub slot: Option<u8>,
        /// It is a spell, cast at this level; 0 for a cantrip.
        pub spell: Option<u8>,
        /// Its effects last only while its user concentrates.
        pub concentration: bool,
        /// `magical`, `silvered` and `adamantine` matter to defences. `nonlethal` leaves 1 hit point, `unerring`
        /// sets off `being hit` without a roll, `ongoing` is no new casting, and a spell with `no components`
        /// cannot be countered. On a map, an area that is `selective` spares its user's friends and
        /// `ignores cover` does so. One that is tagged `in any form` is kept in a `form`, and no rest brings back the uses of a `consumable`. Others are for `it is tagged`.
        pub tags: Vec<Name>,
        /// Whom it is aimed at: by default an enemy, or the other party of its trigger.
        pub target: Option<Target>,
        /// Of those caught, it takes the weakest first, up to this total of hit points.
        pub hit_point_pool: Option<Dice>,
        /// An attack roll, followed by `hit` or `miss`.
        pub attack: Option<Attack>,
        /// Its reach in feet.
        pub reach: Option<u16>,
        /// Its range in feet. An area that has none spreads from its user.
        pub range: Option<u16>,
        /// Its long range in feet.
        pub long_range: Option<u16>,
        /// The width of its line in feet; 5 by default.
        pub width: Option<u16>,
        /// How many creatures it can hold. With that many held, it can be used only on them.
        pub limbs: Option<u8>,
        /// It is resolved this many times, moving to the next target when one drops.
        pub times: Option<u8>,
        /// All of these must be true.
        #[serde(rename = "if")]
        pub requires: Vec<Requirement>,
        /// None of these may be true.
        pub unless: Vec<Requirement>,
        /// What happens on a hit.
        pub hit: Vec<Step>,
        /// What happens on a miss.
        pub miss: Vec<Step>,
        /// A saving throw, followed by `fail` or `success`.
        pub save: Option<Save>,
        /// What happens on a failure.
        pub fail: Vec<Step>,
        /// What else happens on a failure by 5 or more.
        pub fail_by_5: Vec<Step>,
        /// What happens on a success.
        pub success: Vec<Step>,
        /// What happens without a roll, or after it whatever its result.
        #[serde(rename = "do")]
        pub steps: Vec<Step>,
        /// The ways to take this multiattack.
        pub multiattack: Vec<Routine>,
        /// What is always true of its owner, or true whenever `if` and `unless` allow.
        pub passive: Vec<Modifier>,
        /// What it does between the fights of a day. A feature that is `inert` can have this too.
        pub recovery: Option<Box<Recovery>>,
        /// On a map: its area stays for as long as this effect's `until` allows, and whoever is in it bears the effect.
        pub zone: Option<Box<Block>>,
        /// How it works on a map, if that differs. Rules given here replace the pit's; its name, costs and tags stay,
        /// and so do its target and distances unless they are given.
        pub on_a_map: Option<Box<Feature>>,
    }
}

impl Feature {
    /// A feature with a name and no rules yet.
    pub fn named(name: &str) -> Self {
        Self { name: Name::new(name), ..Self::default() }
    }

    /// Whether it is ever used, as opposed to being passive, inert or wholly unmodelled.
    #[inline]
    pub fn is_active(&self) -> bool {
        let has_a_roll = self.attack.is_some() || self.save.is_some();
        has_a_roll || !self.steps.is_empty() || !self.multiattack.is_empty() || self.zone.is_some()
    }

    /// What its uses go by, if they are limited.
    #[doc(hidden)]
    pub fn pool_name(&self) -> Option<&Name> {
        self.uses.map(|_| self.pool.as_ref().unwrap_or(&self.name))
    }

    /// Calls `visit` on each of its steps, however deep.
    pub fn visit_steps<'f>(&'f self, visit: &mut impl FnMut(&'f Step)) {
        let lists = [&self.hit, &self.miss, &self.fail, &self.fail_by_5, &self.success, &self.steps];
        lists.into_iter().flatten().for_each(|step| step.visit(visit));
        self.zone.iter().for_each(|zone| zone.visit_steps(visit));
    }
}

/// One outcome: a phrase, or a table for one that has parts.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Step {
    /// `"2d6+4 slashing"`.
    Deed(Deed),
    /// `{ save = "str 13", fail = ["prone"] }`.
    Block(Box<Block>),
}

impl Step {
    /// Calls `visit` on this step and on each one inside it.
    pub fn visit<'s>(&'s self, visit: &mut impl FnMut(&'s Step)) {
        visit(self);
        if let Self::Block(block) = self {
            block.visit_steps(visit);
        }
    }
}

impl Block {
    fn visit_steps<'s>(&'s self, visit: &mut impl FnMut(&'s Step)) {
        let Self { steps, fail, fail_by_5, success, otherwise, then, after, .. } = self;
        [steps, fail, fail_by_5, success, otherwise, then, after]
            .into_iter()
            .chain(&self.choose)
            .chain(self.results.iter().map(|row| &row.steps))
            .chain(self.on.iter().map(|carried| &carried.steps))
            .flatten()
            .for_each(|step| step.visit(visit));
    }
}

impl From<Deed> for Step {
    fn from(deed: Deed) -> Self {
        Self::Deed(deed)
    }
}

impl From<Block> for Step {
    fn from(block: Block) -> Self {
        Self::Block(Box::new(block))
    }
}

// An untagged enum would hide the real error behind "did not match any variant".
impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> de::Visitor<'de> for Either {
            type Value = Step;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a step: a phrase in quotes, or a table")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Step, E> {
                Deed::read(text).map(Step::from).map_err(E::custom)
            }

            fn visit_map<M: de::MapAccess<'de>>(self, map: M) -> Result<Step, M::Error> {
                Block::deserialize(de::value::MapAccessDeserializer::new(map)).map(Step::from)
            }
        }

        deserializer.deserialize_any(Either)
    }
}

table! {
    /// A step with parts: exactly one of `do`, `save`, `effect`, `choose` and `roll`.
    pub struct Block {
        /// Whom it is aimed at instead; `if` and `unless` are then asked of each of them.
        pub to: Option<Target>,
        /// All of these must be true.
        #[serde(rename = "if")]
        pub requires: Vec<Requirement>,
        /// None of these may be true.
        pub unless: Vec<Requirement>,
        /// It happens once for each count of the named effect on `self`.
        pub per: Option<Name>,
        /// Steps, in order.
        #[serde(rename = "do")]
        pub steps: Vec<Step>,
        /// A saving throw, followed by `fail` or `success`.
        pub save: Option<Save>,
        /// What happens on a failure.
        pub fail: Vec<Step>,
        /// What else happens on a failure by 5 or more.
        pub fail_by_5: Vec<Step>,
        /// What happens on a success.
        pub success: Vec<Step>,
        /// Lists of steps, of which the user takes the best.
        pub choose: Vec<Vec<Step>>,
        /// The sides of a die that is rolled on `results`.
        pub roll: Option<u8>,
        /// The last row whose `from` the roll reaches is taken.
        pub results: Vec<Row>,
        /// A lasting effect; empty for a mere mark. It fails whole if it starts with a condition that is resisted.
        pub effect: Option<Vec<Modifier>>,
        /// The effect's name; by default its feature's. A name does not stack with itself.
        pub name: Option<Name>,
        /// The effect's bearer fights as this creature: a `minion` of this file, or a monster.
        pub form: Option<Name>,
        /// The effect stacks, and this is added to its count.
        pub count: Option<Amount>,
        /// The highest that its count goes.
        pub most: Option<u16>,
        /// How many creatures can bear it from one maker at a time.
        pub limit: Option<u8>,
        /// The effect's modifiers apply only while all of these are true.
        #[serde(rename = "while")]
        pub during: Vec<Requirement>,
        /// How the effect ends.
        pub until: Vec<Ending>,
        /// Triggers that the effect's bearer has meanwhile.
        pub on: Vec<Carried>,
        /// What happens to the bearer when the effect's time runs out.
        pub then: Vec<Step>,
        /// What happens to the bearer when the effect ends in any way.
        pub after: Vec<Step>,
        /// For tactics: hit points a round that the effect is worth to its maker, beyond its modifiers.
        pub worth: Option<u16>,
        /// What happens when `if` or `unless` says no.
        #[serde(rename = "else")]
        pub otherwise: Vec<Step>,
    }
}

table! {
    /// A row of a table that a die is rolled on.
    pub struct Row {
        /// The lowest face that gives it.
        pub from: u8,
        /// What happens.
        #[serde(rename = "do")]
        pub steps: Vec<Step>,
    }
}

table! {
    /// A trigger that an effect carries. `self` is the bearer; at a turn's start or end, so is `target`.
    /// It fires once for each count of the effect.
    pub struct Carried {
        /// The moment at which it fires.
        pub when: Option<Trigger>,
        /// With `enemy turn start`: the area of the aura, which limits how many it catches in a round.
        pub target: Option<Target>,
        /// All of these must be true.
        #[serde(rename = "if")]
        pub requires: Vec<Requirement>,
        /// None of these may be true.
        pub unless: Vec<Requirement>,
        /// What happens.
        #[serde(rename = "do")]
        pub steps: Vec<Step>,
    }
}

table! {
    /// What a feature does between the fights of a day. All but `healing` work once between long rests.
    pub struct Recovery {
        /// On a short rest, spent slots of level 5 or lower come back, up to this total of levels.
        pub slot_levels: u8,
        /// After a fight, so many pact slots come back.
        pub pact_slots: u8,
        /// On a short rest, so many uses of `pool` come back.
        pub uses: u8,
        /// The pool that those are of.
        pub pool: Option<Name>,
        /// Each friend who spends hit dice on a short rest regains this too.
        pub healing: Option<Dice>,
        /// What it does between fights is not followed, and a day's result names it.
        pub unmodelled: bool,
    }
}
