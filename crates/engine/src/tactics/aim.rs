//! Finding the best of some moves, and the best target for each.

use highlander_statblock::Target;

use super::Choice;
use super::worth::Appraiser;
use crate::Id;
use crate::field::{Roles, pit};
use crate::tables::{Move, Status};

/// When its chosen target will not do for a move, a creature weighs at most this many others.
pub(super) const SECOND_THOUGHTS: usize = 4;

impl<'p> Appraiser<'_, 'p> {
    /// The option with the best expected effect, if any has one.
    pub(super) fn best(self, user: Id, options: &[u16], focus: Option<Id>) -> Option<Choice<'p>> {
        let is_concentrating = self.field[user].is(Status::CONCENTRATING);
        let mut best: Option<Choice<'p>> = None;
        for using in
            self.field.affordable(user, options).filter(|using| !(using.concentration && is_concentrating))
        {
            best = self
                .aim(user, using, focus)
                .filter(|next| next.worth > best.map_or(0.0, |best| best.worth))
                .or(best);
        }
        best
    }

    /// Where `using` does most, if it has a legal target at all.
    #[inline(always)]
    pub(super) fn aim(self, user: Id, using: &'p Move, focus: Option<Id>) -> Option<Choice<'p>> {
        if let Some(aim) = using.aim.filter(|aim| *aim != Target::Enemy) {
            return self.aim_widely(using, aim, Roles::new(user, focus.unwrap_or(user)));
        }
        let first = focus.and_then(|target| self.at(using, Roles::new(user, target)));
        if first.is_some_and(|choice| choice.worth > 0.0) {
            return first;
        }
        self.aim_elsewhere(user, using, focus).or(first)
    }

    #[inline(always)]
    fn at(self, using: &'p Move, roles: Roles) -> Option<Choice<'p>> {
        let choice = || Choice { using, target: roles.target, worth: self.on_one(roles, using) };
        self.field.qualifies(using, roles).then(choice)
    }

    #[inline(never)]
    fn aim_elsewhere(self, user: Id, using: &'p Move, focus: Option<Id>) -> Option<Choice<'p>> {
        let roles = Roles::new(user, focus.unwrap_or(user));
        let others = self.field.candidates(Target::Enemy, roles).filter(|other| Some(*other) != focus);
        others
            .filter_map(|other| self.at(using, roles.at(other)))
            .take(SECOND_THOUGHTS)
            .find(|it| it.worth > 0.0)
    }

    #[inline(never)]
    fn aim_widely(self, using: &'p Move, aim: Target, roles: Roles) -> Option<Choice<'p>> {
        let field = self.field;
        if pit::capacity(aim).is_none() {
            let each = field.candidates(aim, roles).filter_map(|id| self.at(using, roles.at(id)));
            return each.reduce(|best, next| if next.worth > best.worth { next } else { best });
        }
        let (mut pool, mut all) = (using.hit_point_pool.map_or(i32::MAX, |dice| dice.average()), None);
        for target in field.caught_by(using, roles) {
            if field[target].hit_points <= pool {
                pool -= field[target].hit_points;
                all.get_or_insert(Choice { using, target, worth: 0.0 }).worth +=
                    self.on_one(roles.at(target), using);
            }
        }
        all
    }
}
