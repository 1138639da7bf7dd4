//! Resistance, vulnerability, immunity and absorption.

use highlander_statblock::{DamageType, DamageTypes, Defence, Modifier};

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
    }
}

impl Origin {
    pub(crate) const COUNT: usize = Self::all().bits() as usize + 1;

    /// The types that `defence` covers, when they come from here.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn covered_by(self, defence: Defence) -> DamageTypes {
        let mundane_attack =
            |unless: Self| self.contains(Self::ATTACK) && !self.intersects(Self::MAGICAL | unless);
        let (types, applies) = match defence {
            Defence::Always(types) => (types, true),
            Defence::Nonmagical(types) => (types, !self.contains(Self::MAGICAL)),
            Defence::NonmagicalAttacks(types) => (types, mundane_attack(Self::empty())),
            Defence::Unsilvered(types) => (types, mundane_attack(Self::SILVERED)),
            Defence::NotAdamantine(types) => (types, mundane_attack(Self::ADAMANTINE)),
            Defence::Spells(types) => (types, self.contains(Self::SPELL)),
            Defence::GoodMagic(types) => (
                types,
                self.contains(Self::ATTACK | Self::MAGICAL | Self::GOOD) && !self.contains(Self::SPELL),
            ),
            _ => (DamageTypes::default(), false),
        };
        if applies { types } else { DamageTypes::default() }
    }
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
    pub(crate) fn with(mut self, modifiers: &[Modifier], origin: Origin) -> Self {
        for modifier in modifiers {
            match *modifier {
                Modifier::Resists(defence) => self.resisted = self.resisted | origin.covered_by(defence),
                Modifier::Vulnerable(defence) => self.doubled = self.doubled | origin.covered_by(defence),
                Modifier::Immune(defence) => self.ignored = self.ignored | origin.covered_by(defence),
                Modifier::Absorbs(damage_type) => self.absorbed = self.absorbed | damage_type.into(),
                _ => {}
            }
        }
        self.ignored = self.ignored | self.absorbed;
        self
    }

    #[inline]
    pub(crate) fn any(self) -> DamageTypes {
        self.resisted | self.doubled | self.ignored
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
