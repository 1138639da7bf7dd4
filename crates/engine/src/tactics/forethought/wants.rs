//! What healing and curing are of no use without, and what an effect gives them to work on.

use highlander_statblock::{Deed, Name};

use crate::tables::{EffectRule, Keywords, Op, Results, Status, Wants};
use crate::tactics::deeds::is_worthless;

impl Wants {
    fn of_conditions(status: Status) -> Self {
        Self::from_bits_retain((status & Status::CONDITIONS).bits() as u32)
    }

    /// Names can share a bit, which only costs time.
    fn of_name(name: &Name) -> Self {
        Self::from_bits_retain(1 << (24 + Keywords::bit_of(name) % 8))
    }
}

/// What these steps are of no use to a friend without.
pub(crate) fn wants(results: &Results) -> Wants {
    let of = |op: &Op| match op {
        Op::Deed(Deed::Heal(_) | Deed::HealToHalf(_) | Deed::HealFromPool | Deed::Stabilize) => Wants::WOUNDS,
        Op::Deed(Deed::Cure(conditions)) => {
            Wants::of_conditions(conditions.0.iter().copied().map(Status::of).collect())
        }
        Op::Deed(Deed::End(name)) => Wants::of_name(name),
        Op::Deed(Deed::Teleport(_)) => Wants::A_HOLD,
        Op::Deed(Deed::Dispel) => Wants::A_SPELL,
        Op::Deed(Deed::Revive) => Wants::DEATH,
        Op::Shift(Deed::Push(_)) => Wants::empty(),
        Op::Deed(deed) if is_worthless(deed) => Wants::empty(),
        Op::Branch(branch) if branch.to.is_none() => branch.then.wants | branch.otherwise.wants,
        Op::Choose(options) => options.iter().map(|option| option.wants).collect(),
        _ => Wants::NOTHING,
    };
    results.rest.iter().map(of).chain((!results.damage.is_empty()).then_some(Wants::NOTHING)).collect()
}

/// The wants that an enemy's effect meets.
pub(crate) fn affliction(rule: &EffectRule, is_a_spell: bool) -> Wants {
    let mut wants = Wants::of_conditions(rule.passives.status) | Wants::of_name(&rule.name);
    wants.set(Wants::A_HOLD, rule.passives.status.intersects(Status::HELD | Status::RESTRAINED));
    wants.set(Wants::A_SPELL, is_a_spell);
    wants
}
