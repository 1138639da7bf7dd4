//! Choosing a move.

use highlander_statblock::{DamageTypes, Target};

use super::aim::{Means, SECOND_THOUGHTS, Weighed};
use super::outlook::Appraiser;
use super::weights::*;
use crate::Id;
use crate::field::{About, Choice, Decision, Field, Roles, Scene};
use crate::tables::{AttackTest, Branch, Hints, Keywords, Menu, Move, Needs, Results, Status};

impl<'p> Field<'p> {
    /// The best of a menu, with `focus` as the target for the turn.
    #[inline(never)]
    pub(super) fn choose_from(&self, menu: &Menu, user: Id, focus: Option<Id>) -> Choice {
        let means = self.means(user, focus, menu);
        self.only_staple(menu, &means).unwrap_or_else(|| self.appraiser(user).best(menu, &means, 0.0).into())
    }

    /// A move that is sure to hurt needs no weighing if there is no other.
    #[inline(always)]
    fn only_staple(&self, menu: &Menu, means: &Means) -> Option<Choice> {
        let (place, target) = (menu.staple?, means.focus?);
        let using = self.take_up(menu.offers.get(place)?, means)?;
        let blow = self[means.user].profile.move_at(using.appeal.stands_for);
        let is_alone = || {
            menu.offers.len() == 1
                || menu
                    .offers
                    .iter()
                    .enumerate()
                    .all(|(other, offer)| other == place || self.take_up(offer, means).is_none())
        };
        (self.is_sure_to_harm(means.user, blow.sure_damage, blow.keywords, target) && is_alone())
            .then(|| using.at(target))
    }

    /// Whether plain attacks with these types of damage are sure to be open to `user`, and to hurt.
    #[inline(always)]
    pub(super) fn is_sure_to_harm(
        &self,
        user: Id,
        damage: DamageTypes,
        keywords: Keywords,
        target: Id,
    ) -> bool {
        let (me, it) = (&self[user], &self[target]);
        !me.is(Status::REACH - Status::BACK_RANK)
            && !it.is(Status::REACH | Status::UNCONSCIOUS)
            && !it.has(Hints::DEFENCE_EFFECTS)
            && !it.wards.overlaps(keywords)
            && !damage.without(it.profile.doubtful_damage).is_empty()
    }

    /// Whether nothing about `target` could make one of the lesser attacks of `user` its best.
    #[inline(always)]
    pub(crate) fn is_ordinary_target(&self, user: Id, target: Id) -> bool {
        let (profile, it) = (self[user].profile, &self[target]);
        self.is_sure_to_harm(user, profile.sure_damage, profile.keywords, target)
            && !it.is(Status::PRONE)
            && !profile.sure_damage.overlaps(it.guarded)
    }

    /// The actions that `user` has reason to think about.
    #[inline(always)]
    fn actions_to_weigh(&self, user: Id, focus: Option<Id>) -> &'p Menu {
        let is_usual =
            !self[user].is(Status::MELEE_ONLY) && focus.is_some_and(|it| self.is_ordinary_target(user, it));
        if is_usual { &self[user].profile.usual_actions } else { self.actions_of(user) }
    }

    #[inline(always)]
    pub(super) fn choose_action(&self, user: Id, focus: Option<Id>) -> Choice {
        let menu = self.actions_to_weigh(user, focus);
        let is_caught = |id: &Id| self[*id].has(Hints::ESCAPABLE);
        if !self.effects.is_empty() && self.formation.allies(self[user].side).iter().any(is_caught) {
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
        appraiser.best(menu, &self.means(user, focus, menu), most).map_or(escape, |best| Some(best).into())
    }

    /// A bonus action comes first, unless it would rule out a better action, or the action would undo it.
    #[inline(never)]
    pub(super) fn choose_opening(&self, user: Id, focus: Option<Id>) -> Choice {
        let (me, appraiser) = (&self[user], self.appraiser(user));
        let menu = &me.profile.bonus_actions;
        let Some(bonus) = appraiser.best(menu, &self.means(user, focus, menu), 0.0) else {
            return Choice::Pass;
        };
        if bonus.using.appeal.comes_last {
            return Choice::Pass;
        }
        let clashes =
            me.is(Status::ACTION_OR_BONUS) || (bonus.using.is_casting && me.profile.actions.takes_time);
        if clashes && appraiser.rules_out_better(bonus, focus) { Choice::Pass } else { Some(bonus).into() }
    }

    /// With few turns to act after, a costly legendary action is as cheap as any.
    #[inline(never)]
    pub(super) fn choose_legendary(&self, user: Id, focus: Option<Id>) -> Choice {
        let (me, menu) = (&self[user], &self[user].profile.legendary_actions);
        let later =
            (usize::from(self.place) + 1..).map(|place| self.order.at((place % self.order.len()) as u8));
        let turns =
            1 + later.take_while(|id| *id != user).filter(|id| !self[*id].fate.is_gone()).take(3).count();
        let spare = f32::from(me.legendary_left + 1) - turns as f32;
        let means =
            Means { legendary: me.legendary_left, spare: spare.max(1.0), ..self.means(user, focus, menu) };
        self.only_staple(menu, &means).unwrap_or_else(|| self.appraiser(user).best(menu, &means, 0.0).into())
    }

    #[inline(never)]
    pub(super) fn choose_at_the_same(&self, menu: &Menu, user: Id, last: Option<Id>) -> Choice {
        let best = self.appraiser(user).best(menu, &self.means(user, last, menu), 0.0);
        best.filter(|best| Some(best.target) == last).into()
    }

    #[inline(never)]
    pub(super) fn choose_at_another(&self, menu: &Menu, user: Id, last: Option<Id>) -> Choice {
        let others =
            self.foes_from(Roles::new(user, last.unwrap_or(user))).filter(|other| Some(*other) != last);
        let at = |other| self.appraiser(user).best(menu, &self.means(user, Some(other), menu), 0.0);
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
    fn rules_out_better(&self, bonus: Weighed<'p>, focus: Option<Id>) -> bool {
        let (field, user) = (self.field, self.judge);
        let menu = field.actions_to_weigh(user, focus);
        let means = field.means(user, focus, menu);
        let slot = if bonus.using.slot.is_some() { Needs::FIRST_SLOT } else { Needs::empty() };
        let afterwards = Means { lacks: means.lacks | slot | Needs::NO_BONUS_SPELL, ..means };
        let rest =
            if field[user].is(Status::ACTION_OR_BONUS) { None } else { self.best(menu, &afterwards, 0.0) };
        self.best(menu, &means, bonus.worth + rest.map_or(0.0, |it| it.worth)).is_some()
    }
}
