//! The terms of ability checks and of initiative.

use highlander_statblock::{Bonus, Ending};

use super::Leaning;
use crate::Id;
use crate::field::Field;
use crate::tables::{Occasions, Status};

const INITIATIVE: Occasions = Occasions::CHECK.union(Occasions::INITIATIVE);
const BEARS_ON_CHECKS: Status = Status::POISONED.union(Status::FRIGHTENED).union(Status::EXHAUSTED);

impl Field<'_> {
    /// The bonus and the DC of the check that this way out calls for.
    pub(crate) fn escape_check(&self, id: Id, way: &Ending) -> Option<(i32, i32)> {
        let profile = self[id].profile;
        match way {
            Ending::Escape(dc) | Ending::HardEscape(dc) => Some((profile.escape_bonus, i32::from(*dc))),
            Ending::Check(ability, dc) => Some((profile.block.abilities.modifier(*ability), i32::from(*dc))),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn has_plain_initiative(&self, id: Id) -> bool {
        !self[id].is(BEARS_ON_CHECKS | Status::INVISIBLE)
            && !self[id].rules.intersects(INITIATIVE)
            && !self.terms(id).surprised
    }

    #[cold]
    pub(crate) fn initiative_terms(&self, id: Id, add: impl FnMut(Bonus) -> i32) -> Leaning {
        let mut lean = self.check_terms(id, self[id].profile.initiative, INITIATIVE, add);
        lean.disadvantage |= self.terms(id).surprised && !self.ruleset.surprise_costs_a_turn;
        lean.advantage |= self.ruleset.unseen_act_first && self[id].is(Status::INVISIBLE);
        lean
    }

    /// The terms of an ability check.
    pub(crate) fn check_terms(
        &self,
        id: Id,
        bonus: i32,
        occasions: Occasions,
        mut add: impl FnMut(Bonus) -> i32,
    ) -> Leaning {
        let mut lean = Leaning { bonus, ..Leaning::default() };
        if self[id].is(BEARS_ON_CHECKS) || self[id].rules.intersects(occasions) {
            lean.disadvantage = self[id].is(Status::POISONED) || self.is_afraid(id);
            self.tire(&mut lean, id, 1);
            self.modifiers(id, occasions, id, &self.alone(id), |modifier, count| {
                lean.take(modifier, count, &mut add);
            });
        }
        lean
    }
}
