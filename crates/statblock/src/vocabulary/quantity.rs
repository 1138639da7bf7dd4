//! Numbers, dice and lists inside phrases.

use std::fmt;

use highlander_dice::Formula;

use super::DamageType;
use crate::phrase::{Phrase, phrases, write_joined, written_as_text};

phrases! {
    /// How much. "The damage" is what the blow being resolved has cost its victim.
    pub enum Amount = "an amount" {
        /// A number, or dice.
        Rolled(dice: Formula) = "{dice}",
        /// All the damage taken.
        Damage = "the damage",
        /// Half of it, rounded down.
        HalfDamage = "half the damage",
        /// The part of it that is of one type.
        DamageOf(damage_type: DamageType) = "the {damage_type} damage",
        /// The level of the spell being resolved, and this much more.
        SpellLevel(n: u8) = "the spell's level plus {n}",
    }
}

phrases! {
    /// How far a creature moves.
    #[derive(Copy)]
    pub enum Stride = "a distance" {
        /// So far, by any speed that it has.
        Feet(feet: u16) = "{feet} ft",
        /// Up to its speed.
        Speed = "its speed",
        /// Up to half of it.
        HalfSpeed = "half its speed",
    }
}

/// Dice as a field of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice(pub Formula);

impl Phrase for Dice {
    const KIND: &'static str = Formula::KIND;

    fn from_words(words: &[&str]) -> Option<Self> {
        Formula::from_words(words).map(Self)
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

written_as_text!(Dice);

/// A signed number or signed dice: `+2`, `-1d4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bonus {
    /// 1 or -1.
    pub sign: i8,
    /// Its size.
    pub dice: Formula,
}

impl Bonus {
    /// A fixed bonus or penalty.
    pub fn flat(bonus: i32) -> Self {
        Self { sign: if bonus < 0 { -1 } else { 1 }, dice: Formula::flat(bonus.saturating_abs()) }
    }

    /// Its signed mean, rounded towards zero.
    pub fn average(self) -> i32 {
        i32::from(self.sign) * self.dice.average()
    }
}

impl Phrase for Bonus {
    const KIND: &'static str = "a bonus like `+2` or `-1d4`";

    fn from_words(words: &[&str]) -> Option<Self> {
        let text = words.join(" ");
        let (sign, size) = match text.strip_prefix('+') {
            Some(size) => (1, size),
            None => (-1, text.strip_prefix(['-', '−', '–'])?),
        };
        let dice: Formula = size.parse().ok()?;
        Some(if dice.count == 0 { Self::flat(i32::from(sign) * dice.modifier) } else { Self { sign, dice } })
    }
}

impl fmt::Display for Bonus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.sign < 0 { '-' } else { '+' }, self.dice)
    }
}

/// A set of damage types: `fire`, `acid, fire` (or `acid or fire`), or `all damage`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DamageTypes(u16);

impl DamageTypes {
    /// Every type that can be resisted.
    pub const ALL: Self = Self((1 << DamageType::Untyped as u16) - 1);

    /// Whether `damage_type` is one of them.
    #[inline]
    pub fn contains(self, damage_type: DamageType) -> bool {
        self.overlaps(damage_type.into())
    }

    /// Whether the two sets share a type.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Those that are not in `other`.
    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Each type, in order.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = DamageType> {
        std::iter::from_fn(move || {
            let lowest = DamageType::ALL.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(*lowest)
        })
    }
}

impl From<DamageType> for DamageTypes {
    #[inline]
    fn from(damage_type: DamageType) -> Self {
        Self(1 << damage_type as u16)
    }
}

impl std::ops::BitOr for DamageTypes {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<DamageType> for DamageTypes {
    fn from_iter<I: IntoIterator<Item = DamageType>>(types: I) -> Self {
        types.into_iter().fold(Self::default(), |set, damage_type| set | damage_type.into())
    }
}

impl Phrase for DamageTypes {
    const KIND: &'static str = "a list of damage types";

    fn from_words(words: &[&str]) -> Option<Self> {
        let text = words.join(" ").to_ascii_lowercase();
        if text == "all damage" {
            return Some(Self::ALL);
        }
        let listed = text.split([',', ' ']).filter(|word| !["", "and", "or"].contains(word));
        listed
            .map(|word| DamageType::from_words(&[word]))
            .collect::<Option<Self>>()
            .filter(|set| !set.is_empty())
    }
}

impl fmt::Display for DamageTypes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::ALL { f.write_str("all damage") } else { write_joined(f, self.iter(), ", ") }
    }
}
