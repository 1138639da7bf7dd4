//! Where on a map to act from.

use highlander_ground::Travel;

use super::footwork::near;
use crate::field::{Field, Intent, Pace};
use crate::tables::{ANYWHERE, Move, Status, Wants};
use crate::{Choice, Goal, Id};

/// A creature to be near, and how near, in squares.
#[derive(Clone, Copy)]
struct Stand {
    target: Id,
    within: i16,
    is_aloof: bool,
}

impl<'p> Field<'p> {
    /// Goes to where the best of its options tells, unless it is better to wait.
    pub(super) fn choose_a_stand(&self, user: Id, focus: Option<Id>, pace: &Pace) -> Choice {
        let style = &self[user].profile.style;
        let usual = |target| Stand {
            target,
            within: if style.is_a_shooter { style.range } else { style.reach },
            is_aloof: false,
        };
        let planned =
            if self.has_to_plan(user, focus, pace) { self.plan_a_stand(user, focus, pace) } else { None };
        let Some(Stand { target, within, is_aloof }) = planned.or(focus.map(usual)) else {
            return self.choose_to_surface(user, None);
        };
        let is_there = !is_aloof && self.is_at_hand(user, target, within);
        if is_there || self.owes(user, Status::FRIGHTENED, target) {
            return Choice::Pass;
        }
        let waiting = if self.is_foe(user, target) && !is_aloof {
            self.choose_to_wait(user, target, within, pace)
        } else {
            None
        };
        waiting.unwrap_or(near(target, within, is_aloof))
    }

    /// Most turns need no plan: one that has only weapons closes in, and a shooter with a shot stays where it is.
    fn has_to_plan(&self, user: Id, focus: Option<Id>, pace: &Pace) -> bool {
        let (style, menu) = (&self[user].profile.style, self.actions_of(user));
        let has_a_shot = || focus.is_some_and(|target| self.is_at_hand(user, target, style.range));
        (pace.has(Travel::Fly) && style.range > 0)
            || (style.has_specials && !(style.is_a_shooter && has_a_shot()))
            || (menu.tends_friends && self.wants_around(user) != Wants::NOTHING)
            || (style.range > 0 && focus.is_some_and(|target| self.is_aloft(target)))
    }

    /// Weighs its options as if it had moved. One that does well to keep away leaves out those that take it into reach.
    #[inline(never)]
    fn plan_a_stand(&self, user: Id, focus: Option<Id>, pace: &Pace) -> Option<Stand> {
        let (me, flies, menu) = (&self[user], pace.has(Travel::Fly), self.actions_of(user));
        let style = &me.profile.style;
        let plan = |closes| -> Option<(Id, &'p Move, f32)> {
            let intent = Intent { who: Some(user), stride: pace.left(), closes, flies, horizon: ANYWHERE };
            let best = self.board.supposing(intent, || {
                self.appraiser(user).best(&menu.offers, &self.means(user, focus, menu), 0.0)
            })?;
            Some((best.target, me.profile.move_at(best.using), best.worth))
        };
        let keeps_away = style.is_a_shooter && self.distance_pays(user, style.ranged);
        let would_shoot = keeps_away || (flies && style.range > 0);
        let from_afar = if would_shoot { plan(false) } else { None };
        if let Some((target, using, worth)) =
            from_afar.filter(|(target, ..)| flies && self.is_foe(user, *target))
            && using.appeal.hurts
            && using.extent.far > 1
            && self.distance_pays(user, worth)
        {
            // There is no getting above one that can follow.
            return Some(Stand { target, within: using.extent.far, is_aloof: !self.has_wings(target) });
        }
        let (target, using, _) =
            from_afar.filter(|_| keeps_away).or_else(|| plan(true)).filter(|best| best.0 != user)?;
        let is_a_stopgap = !using.is_special() && self.is_foe(user, target);
        let within = if style.is_a_shooter || !(flies || self.gap_from_below(user, target) <= style.reach) {
            using.extent.far
        } else if is_a_stopgap {
            using.extent.near.min(style.reach)
        } else {
            using.extent.near
        };
        Some(Stand { target, within, is_aloof: false })
    }

    /// A shooter lets an enemy come that has to. So does a front rank, in a gap or on high ground if it can.
    fn choose_to_wait(&self, user: Id, target: Id, within: i16, pace: &Pace) -> Option<Choice> {
        let (style, here) = (&self[user].profile.style, self.space(user));
        if style.is_a_shooter {
            let is_far = self.gap(user, target) > within.max(style.range) && self.has_a_line_to(user, target);
            return (is_far && self.foes_must_come(user)).then_some(Choice::Pass);
        }
        let is_on_high = self.space(target).top() < here.corner.z - 1 && !self.is_aloft(user);
        if within > style.reach || !(self.holds_its_ground(user) || (is_on_high && self.foes_must_come(user)))
        {
            None
        } else if is_on_high || self.board.map.is_a_gap(here) {
            Some(Choice::Pass)
        } else if self.gap(user, target) <= pace.left() + within {
            None
        } else {
            Some(if self.board.map.has_gaps() {
                Choice::Go(Goal::Gap { facing: target })
            } else {
                Choice::Pass
            })
        }
    }
}
