//! A compiled saving throw.

use highlander_statblock::Ability;

use super::Nature;
use crate::Edge;

/// A saving throw, in any of its forms.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SaveRule {
    pub(crate) ability: Ability,
    pub(crate) dc: i32,
    /// It is that ability and that DC, and none of the rest.
    pub(crate) is_plain: bool,
    /// A creature uses its best, and the last of equals.
    pub(crate) abilities: [Option<Ability>; 6],
    pub(crate) edge: Edge,
    /// These have disadvantage.
    pub(crate) hard_for: Nature,
    /// The DC rises by the damage just taken.
    pub(crate) adds_the_damage: bool,
}

impl SaveRule {
    #[inline]
    pub(crate) fn plain(abilities: &[Ability], dc: i32) -> Self {
        Self {
            ability: abilities.first().copied().unwrap_or(Ability::Constitution),
            dc,
            is_plain: abilities.len() == 1,
            abilities: std::array::from_fn(|place| abilities.get(place).copied()),
            edge: Edge::None,
            hard_for: Nature::empty(),
            adds_the_damage: false,
        }
    }
}
