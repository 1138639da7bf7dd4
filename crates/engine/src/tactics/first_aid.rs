//! Whom to help after a fight, and with what.

use std::cmp::Reverse;

use highlander_statblock::{Deed, Target};

use crate::field::{Field, Roles};
use crate::tables::{Menu, Move, Op, Status};
use crate::{Choice, Fate, Id};

impl<'p> Field<'p> {
    /// Whether it is making death saves.
    pub(crate) fn is_dying(&self, id: Id) -> bool {
        self[id].fate == Fate::Down && self[id].profile.is_character()
    }

    /// The friend who is nearest to death; of equals, the one who rolls first.
    pub(crate) fn patient_for(&self, helper: Id) -> Option<Id> {
        let friends = self.candidates(Target::AnotherAlly, Roles::new(helper, helper));
        friends
            .filter(|id| self.is_dying(*id) && self.is_open_to(helper, *id))
            .min_by_key(|id| Reverse(self[*id].death_failures))
    }

    /// The cheapest move of a menu that is sure to save the patient.
    pub(super) fn choose_remedy(&self, helper: Id, menu: &Menu) -> Choice {
        let Some(target) = self.patient_for(helper) else { return Choice::Pass };
        let saves = |op: &Op| match op {
            Op::Deed(Deed::Stabilize) => true,
            Op::Deed(Deed::Heal(_) | Deed::HealToHalf(_)) => !self[target].is(Status::NO_HEALING),
            _ => false,
        };
        let is_remedy = |using: &&'p Move| {
            matches!(
                using.aim,
                Some(Target::Ally | Target::AnotherAlly | Target::Allies(_) | Target::EveryAlly)
            ) && using.always.rest.iter().any(saves)
                && self.can_pay(helper, using)
                && self.qualifies(using, Roles::new(helper, target))
        };
        let remedies = menu.moves.iter().map(|index| self[helper].profile.move_at(*index)).filter(is_remedy);
        let cheapest = remedies.min_by_key(|using| (using.slot, using.pool.is_some()));
        cheapest.map_or(Choice::Pass, |using| using.at(target))
    }
}
