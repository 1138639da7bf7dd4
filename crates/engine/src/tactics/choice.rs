//! Choosing a move.

use highlander_statblock::Target;

use super::aim::SECOND_THOUGHTS;
use super::offers::{Means, Weighed};
use super::outlook::{Appraiser, worthiest};
use super::weights::*;
use crate::field::{Field, Roles, Scene};
use crate::tables::{AttackTest, Branch, Menu, Move, Needs, Results, Status};
use crate::{Choice, Id};

impl<'p> Field<'p> {
    /// The best of a menu, with `focus` as the target for the turn.
    #[inline(always)]
    pub(super) fn choose_from(&self, menu: &Menu, user: Id, focus: Option<Id>) -> Choice {
        self.only_staple(menu, user, focus).unwrap_or_else(|| self.weigh_menu(menu, user, focus))
    }

    #[inline(never)]
    fn weigh_menu(&self, menu: &Menu, user: Id, focus: Option<Id>) -> Choice {
        if let Some(staple) = self.likely_staple(menu, user, focus) {
            return staple;
        }
        self.appraiser(user).best(self.offers(menu, user, focus), &self.means(user, focus, menu), 0.0).into()
    }

    #[inline(always)]
    pub(super) fn choose_action(&self, user: Id, focus: Option<Id>) -> Choice {
        let menu = self.actions_of(user);
        if self.effects.has_escapable() {
            return self.choose_action_or_escape(menu, user, focus);
        }
        self.choose_from(menu, user, focus)
    }

    #[inline(never)]
    fn choose_action_or_escape(&self, menu: &Menu, user: Id, focus: Option<Id>) -> Choice {
        let appraiser = self.appraiser(user);
        let (mut escape, mut most) = (Choice::Pass, 0.0);
        for (effect, place, way) in self.escapes(user) {
            // What lets go can seize again with its next blow, so a frail holder is better struck down.
            let is_frail = self[effect.source].hit_points as f32 <= self[user].profile.offence.threat;
            let lasting = match effect.status.intersects(Status::GRAPPLED | Status::ATTACHED) {
                true if is_frail => SLIGHT,
                true => SLIPPED,
                false => ESCAPE,
            };
            let gain = appraiser.weight(effect) * appraiser.escape_chance(user, way) * lasting;
            if gain > most {
                (escape, most) = (effect.escape(place), gain);
            }
        }
        if escape == Choice::Pass {
            return self.choose_from(menu, user, focus);
        }
        appraiser
            .best(&menu.offers, &self.means(user, focus, menu), most)
            .map_or(escape, |best| Some(best).into())
    }

    /// A bonus action comes first, unless it would rule out a better action, or the action would undo it.
    #[inline(never)]
    pub(super) fn choose_opening(&self, user: Id, focus: Option<Id>) -> Choice {
        let (me, menu) = (&self[user], &self[user].profile.bonus_actions);
        if !menu.may_wait && !me.is(Status::ACTION_OR_BONUS) {
            return self.choose_from(menu, user, focus);
        }
        let appraiser = self.appraiser(user);
        let Some(bonus) = appraiser.best(&menu.offers, &self.means(user, focus, menu), 0.0) else {
            return Choice::Pass;
        };
        let using = me.profile.move_at(bonus.using);
        let clashes = me.is(Status::ACTION_OR_BONUS) || (using.is_casting && me.profile.actions.takes_time);
        if using.appeal.comes_last || (clashes && appraiser.rules_out_better(bonus, focus)) {
            return Choice::Pass;
        }
        using.at(bonus.target)
    }

    /// With few turns to act after, a costly legendary action is as cheap as any.
    #[inline(never)]
    pub(super) fn choose_legendary(&self, user: Id, focus: Option<Id>) -> Choice {
        let (me, menu) = (&self[user], &self[user].profile.legendary_actions);
        if let Some(only) = self.only_staple(menu, user, focus) {
            return only;
        }
        let later = self.around(self.order.at(self.place)).skip(1).take_while(|id| *id != user);
        let turns = later.filter(|id| !self[*id].fate.is_gone()).take(me.legendary_left.into()).count();
        let spare = f32::from(me.legendary_left) - turns as f32;
        let (appraiser, means, mut best, mut most) =
            (self.appraiser(user), self.means(user, focus, menu), None, 0.0);
        for offer in &menu.offers {
            let cost = me.profile.move_at(offer.at(offer.levels.ilog2())).cost;
            let uses = f32::from(cost).max(spare).max(1.0);
            if cost <= me.legendary_left
                && let Some(better) = appraiser.best(std::slice::from_ref(offer), &means, most * uses)
            {
                (best, most) = (Some(better), better.worth / uses);
            }
        }
        best.into()
    }

    #[inline(never)]
    pub(super) fn choose_at_the_same(&self, menu: &Menu, user: Id, last: Option<Id>) -> Choice {
        let best = self.appraiser(user).best(&menu.offers, &self.means(user, last, menu), 0.0);
        best.filter(|best| Some(best.target) == last).into()
    }

    /// The best attack that reaches whoever is passing, if any would do it harm.
    #[inline(never)]
    pub(super) fn choose_opportunity(&self, menu: &Menu, user: Id, passer: Option<Id>) -> Choice {
        let Some(roles) = passer.map(|target| Roles::new(user, target)) else { return Choice::Pass };
        let (appraiser, attacks) =
            (self.appraiser(user), menu.moves.iter().map(|index| self[user].profile.move_at(*index)));
        let weighed = attacks
            .filter(|using| self.qualifies(using, roles))
            .map(|using| (using, appraiser.on_one(using, roles)));
        let best = worthiest(weighed.filter(|(_, worth)| *worth > 0.0));
        best.map_or(Choice::Pass, |(using, _)| using.at(roles.target))
    }

    #[inline(never)]
    pub(super) fn choose_at_another(&self, menu: &Menu, user: Id, last: Option<Id>) -> Choice {
        let others =
            self.foes_from(Roles::new(user, last.unwrap_or(user))).filter(|other| Some(*other) != last);
        let is_in_reach = |other: &Id| {
            let reaches = |index: &u16| self.reaches(user, *other, self[user].profile.move_at(*index));
            !self.is_placed(user) || menu.moves.iter().any(reaches)
        };
        let at = |other| self.appraiser(user).best(&menu.offers, &self.means(user, Some(other), menu), 0.0);
        others
            .filter(is_in_reach)
            .take(SECOND_THOUGHTS)
            .find_map(|other| at(other).filter(|best| Some(best.target) != last))
            .into()
    }

    #[inline(never)]
    pub(super) fn choose_steps(&self, options: &'p [Results], scene: &Scene<'p>) -> Choice {
        self.appraiser(scene.roles.user)
            .best_steps(scene, options)
            .map_or(Choice::Pass, |(place, _)| Choice::Steps(place))
    }

    #[inline(never)]
    pub(super) fn choose_friend(&self, to: Target, branch: &'p Branch, scene: &Scene<'p>) -> Choice {
        self.appraiser(scene.roles.user)
            .neediest(to, scene, branch)
            .map_or(Choice::Pass, |(friend, _)| Choice::Help(friend))
    }

    /// What `user` would strike an object with.
    pub(crate) fn heaviest_attack(&self, user: Id) -> Option<&'p AttackTest> {
        let at_will =
            self[user].profile.moves.iter().filter(|using| using.pool.is_none() && using.slot.is_none());
        at_will.filter_map(Move::attack).max_by(|a, b| a.hit.mean.total_cmp(&b.hit.mean))
    }
}

impl<'p> Appraiser<'_, 'p> {
    /// Whether some action is worth more than this bonus action and the best action that can follow it.
    #[inline(never)]
    fn rules_out_better(&self, bonus: Weighed, focus: Option<Id>) -> bool {
        let (field, user) = (self.field, self.judge);
        let menu = field.actions_of(user);
        let means = field.means(user, focus, menu);
        let slot = if field[user].profile.move_at(bonus.using).slot.is_some() {
            Needs::FIRST_SLOT
        } else {
            Needs::empty()
        };
        let (offers, mut afterwards) = (field.offers(menu, user, focus), means);
        afterwards.lacks |= slot | Needs::NO_BONUS_SPELL;
        let rest =
            if field[user].is(Status::ACTION_OR_BONUS) { None } else { self.best(offers, &afterwards, 0.0) };
        let together = bonus.worth + rest.map_or(0.0, |it| it.worth);
        self.best(offers, &Means { takes_the_first: true, ..means }, together).is_some()
    }
}
