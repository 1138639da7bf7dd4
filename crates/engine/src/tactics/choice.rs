//! Choosing a move.

use highlander_statblock::{DamageTypes, Target};

use super::aim::SECOND_THOUGHTS;
use super::offers::Weighed;
use super::outlook::Appraiser;
use super::weights::*;
use crate::Id;
use crate::field::{About, Choice, Decision, Field, Roles, Scene};
use crate::tables::{AttackTest, Branch, Menu, Move, Needs, Results, Status};

impl<'p> Field<'p> {
    /// The best of a menu, with `focus` as the target for the turn.
    #[inline(always)]
    pub(super) fn choose_from(&self, menu: &Menu, user: Id, focus: Option<Id>) -> Choice {
        self.only_staple(menu, user, focus).unwrap_or_else(|| self.weigh_menu(menu, user, focus))
    }

    #[inline(never)]
    fn weigh_menu(&self, menu: &Menu, user: Id, focus: Option<Id>) -> Choice {
        let (Menu { staple, .. }, me) = (menu, &self[user]);
        if let Some(target) =
            focus.filter(|target| staple.has_terms && self.has_no_rival(menu, user, *target))
        {
            let using = me.profile.move_at(staple.using);
            if self.can_pay(user, using) && self.qualifies(using, Roles::new(user, target)) {
                return using.at(target);
            }
        }
        self.appraiser(user).best(self.offers(menu, user, focus), &self.means(user, focus, menu), 0.0).into()
    }

    /// A move that is sure to hurt needs no weighing if there is no other.
    #[inline(always)]
    fn only_staple(&self, menu: &Menu, user: Id, focus: Option<Id>) -> Option<Choice> {
        let target =
            focus.filter(|target| self.has_no_rival(menu, user, *target) && !menu.staple.has_terms)?;
        Some(Choice::Use { using: menu.staple.using, target })
    }

    #[inline(always)]
    fn has_no_rival(&self, menu: &Menu, user: Id, target: Id) -> bool {
        let (me, it) = (&self[user], &self[target]);
        me.lacks.contains(menu.staple.rivals)
            && !me.is(Status::ONE_ATTACK)
            && self.is_sure_to_harm(user, menu.staple.damage, target)
            && !menu.rival_damage.overlaps(it.guarded)
            && !it.is(menu.rival_status)
    }

    /// Whether plain attacks with these types of damage are sure to be open to `user`, and to hurt.
    #[inline(always)]
    pub(super) fn is_sure_to_harm(&self, user: Id, damage: DamageTypes, target: Id) -> bool {
        !damage.without(self[target].doubtful).is_empty() && !self[user].is(Status::REACH - Status::BACK_RANK)
    }

    /// Whether nothing about `target` could make one of a menu's lesser attacks its best.
    #[inline(always)]
    pub(crate) fn is_ordinary_target(&self, menu: &Menu, user: Id, target: Id) -> bool {
        let it = &self[target];
        !menu.rival_damage.overlaps(it.guarded | it.doubtful)
            && !it.is(menu.rival_status)
            && !self[user].is(Status::REACH - Status::BACK_RANK)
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

    #[inline(never)]
    pub(super) fn choose_at_another(&self, menu: &Menu, user: Id, last: Option<Id>) -> Choice {
        let others =
            self.foes_from(Roles::new(user, last.unwrap_or(user))).filter(|other| Some(*other) != last);
        let at = |other| self.appraiser(user).best(&menu.offers, &self.means(user, Some(other), menu), 0.0);
        others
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

    /// The menu that a side with no policy picks from, if the decision is one that it leaves to chance.
    pub(super) fn menu_for(&self, id: Id, about: About<'_, 'p>) -> Option<&'p Menu> {
        match about {
            About::Opening | About::BonusAction => Some(&self[id].profile.bonus_actions),
            About::Action => Some(self.actions_of(id)),
            About::LegendaryAction => Some(&self[id].profile.legendary_actions),
            About::Among(menu) => Some(menu),
            About::AtTheSame(_)
            | About::AtAnother(_)
            | About::Trigger(..)
            | About::Steps(..)
            | About::Friend(..)
            | About::FirstAid(_) => None,
        }
    }

    /// Any of the moves that it can use. A spell counts once, with the first slot that is left for it.
    #[cold]
    pub(super) fn choose_blindly(
        &self,
        decision: Decision<'_, 'p>,
        menu: &Menu,
        pick: &mut dyn FnMut(u16) -> u16,
    ) -> Choice {
        let (Decision { by, focus, about }, me) = (decision, &self[decision.by]);
        let most = if matches!(about, About::LegendaryAction) { me.legendary_left } else { u8::MAX };
        let legal = || {
            let mut last_spell = None;
            let usable = menu
                .moves
                .iter()
                .map(|index| me.profile.move_at(*index))
                .filter(|it| self.may_use(by, it) && it.cost <= most);
            let once =
                usable.filter(move |it| it.slot.is_none() || last_spell.replace(&it.name) != Some(&it.name));
            once.filter_map(|using| Some(using.at(self.appraiser(by).aim(by, using, focus)?.0)))
        };
        let count = legal().count() as u16;
        legal().nth(if count > 1 { pick(count).into() } else { 0 }).unwrap_or(Choice::Pass)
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
        self.best(offers, &means, together).is_some()
    }
}
