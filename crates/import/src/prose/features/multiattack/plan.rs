//! One way of taking a Multiattack, in a form that later sentences can amend.

use highlander_statblock::{AnyOf, Formula, Name, Pick, Slot};

pub(super) const MOST_ROUTINES: usize = 16;

/// Some uses of one of some features.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Part {
    pub(super) count: Formula,
    pub(super) picks: Vec<Pick>,
    /// It is among the "three attacks", as opposed to something used beside them.
    pub(super) is_attack: bool,
    pub(super) after_hit: bool,
    /// It is not aimed at the target of the attack before it.
    pub(super) elsewhere: bool,
    /// It is made once for each head that it has left.
    pub(super) per_head: bool,
}

impl Part {
    pub(super) fn attacks(count: i32, picks: Vec<Pick>) -> Self {
        Self {
            count: Formula::flat(count),
            picks,
            is_attack: true,
            after_hit: false,
            elsewhere: false,
            per_head: false,
        }
    }
}

pub(super) type Plan = Vec<Part>;

pub(super) fn slot(Part { count, picks, after_hit, elsewhere, per_head, .. }: Part) -> Slot {
    match count {
        _ if per_head => Slot::Per(AnyOf(picks), Name::new("Head")),
        _ if after_hit => Slot::AfterHit(AnyOf(picks)),
        _ if elsewhere => Slot::Elsewhere(AnyOf(picks)),
        Formula { count: 0, modifier: 1, .. } => Slot::Once(AnyOf(picks)),
        _ => Slot::Times(count, AnyOf(picks)),
    }
}
