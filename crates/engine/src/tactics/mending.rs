//! Whom to heal between fights, and with what.

use highlander_statblock::{Amount, Deed, Target};

use crate::field::{Creature, Field, Roles};
use crate::tables::{Move, Op, Status, Test};
use crate::{Choice, Fate, Id};

/// What a remedy costs the day, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cost {
    /// A short rest is about to bring it back.
    Nothing,
    AUse,
    ASlot(u8),
    APotion,
}

impl<'p> Field<'p> {
    /// The cheapest remedy that `helper` has for the friend who is worst off, of those that it can help. Slots and
    /// potions are for those at half their hit points or less, and for conditions.
    #[cold]
    pub(super) fn choose_to_mend(&self, helper: Id, before_a_rest: bool) -> Choice {
        let (me, mut best) = (&self[helper], None);
        let menus =
            [(&me.profile.actions, me.can_act()), (&me.profile.bonus_actions, me.can_take_bonus_action())];
        let moves = menus.into_iter().filter(|(_, may)| *may).flat_map(|(menu, _)| &menu.moves);
        for using in moves.map(|index| me.profile.move_at(*index)) {
            let cost = self.cost_of(helper, using, before_a_rest);
            let is_a_remedy = matches!(using.test, Test::None) && !using.is_hostile() && !using.concentration;
            if !is_a_remedy || (before_a_rest && cost != Cost::Nothing) || !self.can_pay(helper, using) {
                continue;
            }
            let is_within_its_aim = |id: &Id| match using.aim {
                Some(Target::Oneself) => *id == helper,
                Some(Target::AnotherAlly) => *id != helper,
                aim => aim.is_some(),
            };
            for patient in self.party().filter(is_within_its_aim) {
                let it = &self[patient];
                let rank = (it.hit_points * 1000 / it.maximum.max(1), cost, using.capacity.is_some());
                if using.always.rest.iter().any(|step| helps(step, it, cost))
                    && best.is_none_or(|(best, _)| rank < best)
                    && self.qualifies(using, Roles::new(helper, patient))
                {
                    best = Some((rank, using.at(patient)));
                }
            }
        }
        best.map_or(Choice::Pass, |(_, choice)| choice)
    }

    fn cost_of(&self, user: Id, using: &Move, before_a_rest: bool) -> Cost {
        let profile = self[user].profile;
        match (using.slot, using.pool) {
            (_, Some(pool)) if profile.is_consumable(pool) => Cost::APotion,
            (Some(_), _) | (_, Some(_)) if before_a_rest && profile.is_renewed_by_a_rest(using) => {
                Cost::Nothing
            }
            (Some(level), _) => Cost::ASlot(level),
            _ => Cost::AUse,
        }
    }
}

fn helps(step: &Op, it: &Creature<'_>, cost: Cost) -> bool {
    let (lacking, is_bloodied) = (it.maximum - it.hit_points, 2 * it.hit_points <= it.maximum);
    let can_heal = !it.fate.is_gone() && !it.is(Status::NO_HEALING) && lacking > 0;
    match step {
        Op::Deed(Deed::Heal(Amount::Rolled(dice))) => {
            let is_called_for = match cost {
                Cost::Nothing => true,
                Cost::AUse => is_bloodied || lacking >= dice.average(),
                // The great healings are kept for the middle of a fight.
                Cost::ASlot(_) | Cost::APotion => {
                    is_bloodied && (dice.average() <= lacking || it.fate != Fate::Up)
                }
            };
            can_heal && is_called_for
        }
        Op::Deed(Deed::HealFromPool) => can_heal,
        Op::Deed(Deed::HealToHalf(_)) => can_heal && it.hit_points < it.maximum / 2,
        Op::Deed(Deed::Cure(conditions)) => {
            it.fate == Fate::Up && conditions.0.iter().any(|cured| it.is(Status::of(*cured) - Status::PRONE))
        }
        _ => false,
    }
}
