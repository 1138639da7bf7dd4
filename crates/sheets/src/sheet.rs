//! What a sheet says, whichever program it is from.

use std::collections::BTreeMap;

use highlander_statblock::{
    Ability, Condition, CreatureType, DamageType, Defence, Edition, Phrase, Scores, Size,
};

/// The speeds and the senses that a stat block has.
pub(crate) const SPEEDS: [&str; 5] = ["walk", "burrow", "climb", "fly", "swim"];
pub(crate) const SENSES: [&str; 4] = ["blindsight", "darkvision", "tremorsense", "truesight"];

/// Its numbers are totals, as the program would show them after a long rest.
#[derive(Debug, Default)]
pub(crate) struct Sheet {
    pub(crate) name: String,
    pub(crate) edition: Option<Edition>,
    /// The one that it began in comes first.
    pub(crate) classes: Vec<Class>,
    pub(crate) species: Names,
    pub(crate) alignment: Option<String>,
    pub(crate) size: Option<Size>,
    pub(crate) creature_type: Option<CreatureType>,
    pub(crate) scores: Scores,
    pub(crate) hit_points: i32,
    pub(crate) armor_class: i32,
    pub(crate) initiative: i32,
    pub(crate) saves: BTreeMap<Ability, i32>,
    pub(crate) skills: BTreeMap<&'static str, i32>,
    pub(crate) speed: BTreeMap<&'static str, i32>,
    pub(crate) senses: BTreeMap<&'static str, i32>,
    pub(crate) resistances: Vec<Defence>,
    pub(crate) immunities: Vec<Defence>,
    pub(crate) vulnerabilities: Vec<Defence>,
    pub(crate) condition_immunities: Vec<Condition>,
    pub(crate) slots: Vec<u8>,
    /// How many, and of what level.
    pub(crate) pact_slots: Option<(u8, u8)>,
    pub(crate) weapons: Vec<Arm>,
    /// The names of those that have no damage to read, such as a net.
    pub(crate) odd_weapons: Vec<String>,
    pub(crate) armor: Vec<Armor>,
    pub(crate) items: Vec<Item>,
    pub(crate) spells: Vec<Spell>,
    pub(crate) features: Vec<Feature>,
    /// What may tell which choice was made in a feature: `Hunter's Prey: Colossus Slayer`.
    pub(crate) hints: Vec<String>,
    pub(crate) bonuses: Vec<Bonus>,
    pub(crate) warnings: Vec<String>,
}

/// The ways in which a sheet spells one thing. The first is what the player sees.
pub(crate) type Names = Vec<String>;

#[derive(Debug)]
pub(crate) struct Class {
    pub(crate) names: Names,
    pub(crate) level: u8,
    pub(crate) subclass: Names,
    /// Its spellcasting ability, or its subclass's.
    pub(crate) ability: Option<Ability>,
}

#[derive(Debug)]
pub(crate) struct Feature {
    pub(crate) names: Names,
    pub(crate) origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Feat,
    Background,
    Species,
    /// A class, a subclass, or the player's own hand.
    Other,
}

/// A magic item in use, or a potion.
#[derive(Debug)]
pub(crate) struct Item {
    pub(crate) names: Names,
    pub(crate) count: i32,
}

/// Armor or a shield that is worn.
#[derive(Debug)]
pub(crate) struct Armor {
    pub(crate) names: Names,
    /// The ordinary armor that it is made from, if the sheet says.
    pub(crate) base: String,
    pub(crate) weight: Weight,
    pub(crate) magical: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Weight {
    Light,
    Medium,
    Heavy,
    Shield,
}

/// A weapon that is carried.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arm {
    pub(crate) name: String,
    /// The ordinary weapon that it is made from, if the sheet says.
    pub(crate) base: String,
    pub(crate) count: i32,
    pub(crate) equipped: bool,
    pub(crate) dice: String,
    pub(crate) versatile_dice: Option<String>,
    pub(crate) damage_type: Option<DamageType>,
    /// More damage on every hit: `1d6 fire`.
    pub(crate) extra: Vec<String>,
    /// In the words of a character file.
    pub(crate) properties: Vec<String>,
    pub(crate) range: Option<(i32, i32)>,
    pub(crate) mastery: Option<String>,
    pub(crate) mastered: bool,
    pub(crate) proficient: bool,
    pub(crate) ability: Option<Ability>,
    pub(crate) magical: bool,
    /// Its magic needs an attunement that it lacks.
    pub(crate) dormant: bool,
    pub(crate) magic_bonus: i32,
    /// What is added beside the ability, proficiency and magic.
    pub(crate) attack_bonus: i32,
    pub(crate) damage_bonus: i32,
    /// The whole bonuses, where the sheet fixes them.
    pub(crate) attack: Option<i32>,
    pub(crate) damage: Option<i32>,
}

impl Arm {
    pub(crate) fn is(&self, property: &str) -> bool {
        self.properties.iter().any(|own| own == property)
    }
}

/// One way in which a spell can be cast.
#[derive(Clone, Debug)]
pub(crate) struct Spell {
    pub(crate) names: Names,
    pub(crate) level: i32,
    pub(crate) payment: Payment,
    /// The class that casts it, or else its own ability, where the sheet says.
    pub(crate) class: Option<String>,
    pub(crate) ability: Option<Ability>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Payment {
    /// A slot, unless it is a cantrip.
    Slot,
    AtWill,
    Daily(i32),
    Scrolls(i32),
}

/// A modifier that the sheet applies to some rolls. It is left out if its source is modelled by name.
#[derive(Debug)]
pub(crate) struct Bonus {
    /// Empty if the player typed it in.
    pub(crate) source: Names,
    pub(crate) to: Roll,
    /// `+2`, `+1d4`, or for damage `1d8 radiant`.
    pub(crate) amount: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Roll {
    MeleeAttacks,
    RangedAttacks,
    MeleeDamage,
    RangedDamage,
    SpellAttacks,
    SpellDcs,
    Saves,
}

impl Sheet {
    /// Takes its classes, if their levels are those of a character.
    pub(crate) fn of(name: String, classes: Vec<Class>) -> Result<Self, String> {
        let sheet = Self { name, classes, ..Self::default() };
        match sheet.level() {
            0 => Err("it has no class; give it one, and export it again".to_owned()),
            1..=20 => Ok(sheet),
            level => Err(format!("its levels add up to {level}, and the limit is 20")),
        }
    }

    pub(crate) fn level(&self) -> i32 {
        self.classes.iter().map(|class| i32::from(class.level)).sum()
    }

    pub(crate) fn proficiency(&self) -> i32 {
        2 + (self.level() - 1) / 4
    }

    pub(crate) fn modifier(&self, ability: Ability) -> i32 {
        self.scores.modifier(ability)
    }

    pub(crate) fn wears(&self, weight: Weight) -> bool {
        self.armor.iter().any(|armor| armor.weight == weight)
    }

    /// `score` gives each ability's score, if the sheet has it.
    pub(crate) fn set_scores(&mut self, score: impl Fn(Ability) -> Option<i32>) -> Result<(), String> {
        let mut scores = [0; 6];
        for (place, &ability) in scores.iter_mut().zip(Ability::ALL) {
            let score = score(ability).ok_or_else(|| format!("it has no `{ability}` score"))?;
            *place = in_range(score, 30, &format!("`{ability}` score"))?;
        }
        self.scores = scores.into();
        Ok(())
    }
}

/// `number`, if it is from 1 to `most`.
pub(crate) fn in_range<T: TryFrom<i32>>(number: i32, most: i32, what: &str) -> Result<T, String> {
    let fits = T::try_from(number).ok().filter(|_| (1..=most).contains(&number));
    fits.ok_or_else(|| format!("its {what} is {number}, and must be from 1 to {most}"))
}

/// The word of the vocabulary that `text` is, if it is one.
pub(crate) fn word<T: Phrase>(text: &str) -> Option<T> {
    T::from_words(&text.split_whitespace().take(12).collect::<Vec<_>>())
}

/// Those of `names` that have a letter or a digit, once each.
pub(crate) fn names(names: impl IntoIterator<Item = String>) -> Names {
    let mut all = Names::new();
    for name in names.into_iter().filter(|name| name.contains(char::is_alphanumeric)) {
        if !all.contains(&name) {
            all.push(name);
        }
    }
    all
}
