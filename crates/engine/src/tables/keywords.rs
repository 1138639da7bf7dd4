//! A quick way to tell that a rule about certain moves is not about this one.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use highlander_statblock::{Fact, Name, Quality, Requirement};

/// A move's keywords as bits: its name, its tags, and "spell". Names can share a bit, which only costs time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keywords(u32);

impl Keywords {
    const EVERY: Self = Self(u32::MAX);
    const SPELL: Self = Self(1);

    pub(crate) fn of_move(name: &Name, tags: &[Name], is_spell: bool) -> Self {
        let named = tags.iter().chain([name]).map(Self::of_name);
        named.chain(is_spell.then_some(Self::SPELL)).collect()
    }

    /// No move that has none of these meets `requires`.
    pub(crate) fn needed_by(requires: &[Requirement]) -> Self {
        let of_quality = |quality: &Quality| match quality {
            Quality::Spell | Quality::SpellUpTo(_) => Self::SPELL,
            Quality::Named(name) | Quality::Tagged(name) => Self::of_name(name),
            _ => Self::EVERY,
        };
        let of_fact = |fact: &Fact| match fact {
            Fact::ItIs(qualities) => qualities.0.iter().map(of_quality).collect(),
            _ => Self::EVERY,
        };
        let each = requires.iter().map(|any| any.0.iter().map(of_fact).collect::<Self>());
        each.min_by_key(|needed| needed.0.count_ones()).unwrap_or(Self::EVERY)
    }

    fn of_name(name: &Name) -> Self {
        Self(2 << Self::bit_of(name))
    }

    /// One of 31.
    pub(crate) fn bit_of(name: &Name) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(name) % 31
    }

    #[inline(always)]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub(crate) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Self> for Keywords {
    fn from_iter<I: IntoIterator<Item = Self>>(each: I) -> Self {
        each.into_iter().fold(Self::default(), Self::with)
    }
}
