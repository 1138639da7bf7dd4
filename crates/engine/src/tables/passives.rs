//! Compiled modifiers, which effects and passive traits both have.

use highlander_statblock::{DamageTypes, Modifier};

use super::{Defence, Guard, Keywords, Mobility, Occasions, Status};

/// A set of modifiers, sorted by how they are looked up.
#[derive(Clone, Debug, Default)]
pub(crate) struct Passives {
    pub(crate) status: Status,
    /// Those that are looked at roll by roll.
    pub(crate) rules: Vec<Rule>,
    /// Those of all its rules.
    pub(crate) occasions: Occasions,
    /// The saves on which a trait gives advantage, with no `if`. It is so common that it is no rule.
    pub(crate) favoured_saves: Occasions,
    /// It may be proof against a move with any of these.
    pub(crate) wards: Keywords,
    pub(crate) defences: Vec<Defence>,
    /// The damage that any of those is about.
    pub(crate) guarded: DamageTypes,
    pub(crate) armor_bonus: i32,
    pub(crate) armor_floor: i32,
    pub(crate) speed_change: i32,
    /// The damage that keeps it from rising again.
    pub(crate) bane: DamageTypes,
    pub(crate) mobility: Mobility,
}

/// A situational modifier.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) modifier: Modifier,
    pub(crate) occasions: Occasions,
    pub(crate) guard: Guard,
    pub(crate) work: usize,
}

impl Rule {
    /// Whether "it" is its bearer's own attack, and not an enemy's move.
    pub(crate) fn is_about_its_own_rolls(&self) -> bool {
        self.occasions.intersects(Occasions::ANY_ATTACK | Occasions::ANY_DAMAGE)
    }
}
