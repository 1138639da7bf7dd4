//! The faults, each with its name and the alert that catches it.

use std::fmt;
use std::str::FromStr;

/// What a fault is called while its name is kept secret.
pub const MYSTERY: &str = "mystery";

macro_rules! faults {
    ($(#[doc = $description:literal] $variant:ident = $code:literal, $name:literal, $alert:literal;)+) => {
        /// One bug. Its number is its code in replay ids, and so never changes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Fault { $(#[doc = $description] $variant = $code,)+ }

        impl Fault {
            /// Every fault.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// Its name in flags and routes.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)+ }
            }

            /// What goes wrong, in a sentence.
            pub const fn description(self) -> &'static str {
                match self { $(Self::$variant => $description.trim_ascii(),)+ }
            }

            /// The Prometheus alert that catches it.
            pub const fn alert(self) -> &'static str {
                match self { $(Self::$variant => $alert,)+ }
            }
        }
    };
}

faults! {
    /// The d12 never shows 11 or 12.
    ShortD12 = 1, "short-d12", "UnfairDie";
    /// A save with a natural 20 is reported as critical.
    CriticalSave = 2, "critical-save", "ImpossibleLabel";
    /// The bestiary keeps only the first digit of each armor class.
    OneDigitAc = 3, "one-digit-ac", "ImplausibleArmorClass";
    /// One d20 in a hundred is turned to 20.
    LoadedD20 = 4, "loaded-d20", "UnfairDie";
    /// An attack that exactly meets the armor class misses.
    TieMisses = 5, "tie-misses", "AttackOddsOff";
    /// A save that exactly meets the DC fails.
    TieFailsSave = 6, "tie-fails-save", "SaveOddsOff";
    /// A critical hit doubles the modifier as well as the dice.
    DoubledModifier = 7, "doubled-modifier", "DamageOddsOff";
    /// A frightened or poisoned creature never recovers.
    EndlessCondition = 8, "endless-condition", "ImpossibleEvent";
    /// The bestiary drops the Constitution bonus from hit points.
    FrailMonsters = 9, "frail-monsters", "CanaryDiffers";
    /// Resistance to damage is ignored.
    NoResistance = 10, "no-resistance", "LawBroken";
    /// A multiattack makes its last attack once more.
    ExtraAttack = 11, "extra-attack", "LawBroken";
    /// A breath weapon, or anything else that recharges, comes back on any roll.
    EagerRecharge = 12, "eager-recharge", "LawBroken";
    /// The lowest initiative goes first.
    BackwardInitiative = 13, "backward-initiative", "LawBroken";
    /// No spell needs concentration.
    NoConcentration = 14, "no-concentration", "LawBroken";
    /// Legendary actions never run out.
    FreeLegendary = 15, "free-legendary", "LawBroken";
    /// Leaving an enemy's reach draws no opportunity attack. It shows only on a map.
    NoOpportunity = 16, "no-opportunity", "LawBroken";
}

/// A name that is no fault's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no fault is called `{0}`; the faults are {names}", names = names())]
pub struct UnknownFault(String);

fn names() -> String {
    Fault::ALL.iter().map(|fault| fault.name()).collect::<Vec<_>>().join(", ")
}

impl Fault {
    /// Whether it changes no fight in the pit.
    pub const fn needs_a_map(self) -> bool {
        matches!(self, Self::NoOpportunity)
    }

    /// The fault with this code in replay ids.
    #[doc(hidden)]
    pub fn from_code(code: u64) -> Option<Self> {
        Self::ALL.iter().copied().find(|fault| *fault as u64 == code)
    }
}

impl FromStr for Fault {
    type Err = UnknownFault;

    fn from_str(name: &str) -> Result<Self, UnknownFault> {
        let fault = Self::ALL.iter().find(|fault| fault.name().eq_ignore_ascii_case(name));
        fault.copied().ok_or_else(|| UnknownFault(name.chars().take(60).collect()))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
