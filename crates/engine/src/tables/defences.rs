//! Resistance, vulnerability, immunity and absorption.

use highlander_statblock::{DamageType, DamageTypes};

bitflags::bitflags! {
    /// What a defence can ask about the source of damage.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Origin: u8 {
        const ATTACK = 1;
        const MAGICAL = 2;
        const SILVERED = 4;
        const ADAMANTINE = 8;
        const SPELL = 16;
        const GOOD = 32;
        /// No defence asks about this, but an enchantment of weapons does.
        const WEAPON = 64;
    }
}

impl Origin {
    pub(crate) const COUNT: usize = Self::WEAPON.bits() as usize;
}

/// A resistance, a vulnerability or an immunity, with the guard that says against what it counts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Defence {
    pub(crate) gives: Defences,
    /// The damage's origin has to be all of the one, and none of the other.
    pub(crate) against: Origin,
    pub(crate) unless: Origin,
}

/// A creature's defences against damage of one origin.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Defences {
    pub(crate) resisted: DamageTypes,
    pub(crate) doubled: DamageTypes,
    /// Those absorbed too.
    pub(crate) ignored: DamageTypes,
    pub(crate) absorbed: DamageTypes,
}

/// How a creature's body met one type of damage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Susceptibility {
    /// It took it as it came.
    #[default]
    Plain,
    /// Halved.
    Resistant,
    /// Doubled.
    Vulnerable,
    /// Halved, and then doubled.
    ResistantAndVulnerable,
    /// None was taken.
    Immune,
    /// It healed instead.
    Absorbed,
}

impl Susceptibility {
    pub(crate) fn unresisted(self) -> Self {
        match self {
            Self::Resistant => Self::Plain,
            Self::ResistantAndVulnerable => Self::Vulnerable,
            other => other,
        }
    }

    #[inline]
    pub(crate) fn applied_to(self, damage: i32) -> i32 {
        match self {
            Self::Plain => damage,
            Self::Resistant => damage / 2,
            Self::Vulnerable => damage * 2,
            Self::ResistantAndVulnerable => damage / 2 * 2,
            Self::Immune | Self::Absorbed => 0,
        }
    }
}

impl Defences {
    #[inline]
    pub(crate) fn with(self, more: &[Defence], origin: Origin) -> Self {
        let counted = more.iter().filter(|it| origin.contains(it.against) && !origin.intersects(it.unless));
        counted.fold(self, |all, Defence { gives, .. }| Self {
            resisted: all.resisted | gives.resisted,
            doubled: all.doubled | gives.doubled,
            ignored: all.ignored | gives.ignored,
            absorbed: all.absorbed | gives.absorbed,
        })
    }

    #[inline]
    pub(crate) fn any(self) -> DamageTypes {
        self.resisted | self.doubled | self.ignored
    }

    /// The share of one type of damage that gets through. What heals its target counts against it.
    #[inline(always)]
    pub(crate) fn share_of(self, one: DamageTypes) -> f32 {
        match [self.absorbed, self.ignored, self.resisted, self.doubled].map(|types| types.overlaps(one)) {
            [true, ..] => -1.0,
            [_, true, ..] => 0.0,
            [.., true, false] => 0.5,
            [.., false, true] => 2.0,
            [..] => 1.0,
        }
    }

    #[inline]
    pub(crate) fn against(self, damage_type: DamageType) -> Susceptibility {
        match [self.absorbed, self.ignored, self.resisted, self.doubled]
            .map(|types| types.contains(damage_type))
        {
            [true, ..] => Susceptibility::Absorbed,
            [_, true, ..] => Susceptibility::Immune,
            [.., true, true] => Susceptibility::ResistantAndVulnerable,
            [.., true, false] => Susceptibility::Resistant,
            [.., false, true] => Susceptibility::Vulnerable,
            [.., false, false] => Susceptibility::Plain,
        }
    }
}
