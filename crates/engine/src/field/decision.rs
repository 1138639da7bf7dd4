//! The questions that the rules put to a creature, and the answers that they allow.

use highlander_statblock::{Deed, Ending, Target, Trigger};

use super::{Effect, Field, Roles, Scene};
use crate::tables::{Branch, Hints, Menu, Move, Op, Results, Status};
use crate::{Choice, Fate, Id};

/// A question, whom it is put to, and the enemy that its selector has picked.
#[derive(Clone, Copy)]
pub(crate) struct Decision<'d, 'p> {
    pub(crate) by: Id,
    pub(crate) focus: Option<Id>,
    pub(crate) about: About<'d, 'p>,
}

#[derive(Clone, Copy)]
pub(crate) enum About<'d, 'p> {
    /// A bonus action, with the action still to come.
    Opening,
    Action,
    BonusAction,
    LegendaryAction,
    /// One of the moves that a multiattack or a step calls on.
    Among(&'p Menu),
    /// The same, at the focus or not at all.
    AtTheSame(&'p Menu),
    /// The same, at anyone but the focus.
    AtAnother(&'p Menu),
    /// Whether to spend a reaction or a limited trait on the scene.
    Trigger(&'p Move, Roles, &'d Scene<'p>),
    Steps(&'p [Results], &'d Scene<'p>),
    Friend(Target, &'p Branch, &'d Scene<'p>),
    /// One of these for a dying friend, once the fight is over.
    FirstAid(&'p Menu),
    /// A remedy for one of the party, between fights.
    Mending {
        before_a_rest: bool,
    },
    /// An action where it can also Dash, Dodge and the like.
    ActionOnAMap,
    /// Where to go before its action, before the next of these attacks, and after its action.
    Approach,
    NextStep(&'p Menu),
    Parting,
    /// Where to go by the movement that a feature gives.
    Stride {
        provokes: bool,
        only_nearer: bool,
    },
    /// One of these at the focus, which is leaving its reach or coming into it.
    Opportunity(&'p Menu),
}

impl<'p> Field<'p> {
    /// Every legal answer to a decision.
    pub(crate) fn choices(&self, Decision { by, focus, about }: Decision<'_, 'p>) -> Vec<Choice> {
        let (me, mut choices) = (&self[by], vec![Choice::Pass]);
        let moves = |menu: &'p Menu| menu.moves.iter().map(|index| me.profile.move_at(*index));
        let uses = |using: &'p Move| self.ways_to_use(by, using, focus);
        let is_at = |choice: &Choice, id| matches!(choice, Choice::Use { target, .. } if Some(*target) == id);
        match about {
            About::Opening | About::BonusAction => {
                choices.extend(moves(&me.profile.bonus_actions).flat_map(uses))
            }
            About::Approach | About::NextStep(_) | About::Parting | About::Stride { .. } => {
                choices.extend(self.movements(by, about))
            }
            About::Action | About::ActionOnAMap => {
                choices.extend(self.basics(by, false).filter(|_| matches!(about, About::ActionOnAMap)));
                choices.extend(moves(self.actions_of(by)).flat_map(uses));
                choices.extend(self.escapes(by).map(|(effect, way, _)| effect.escape(way)));
            }
            About::LegendaryAction => {
                let within_means =
                    moves(&me.profile.legendary_actions).filter(|it| it.cost <= me.legendary_left);
                choices.extend(within_means.flat_map(uses));
            }
            About::Among(options) => choices.extend(moves(options).flat_map(uses)),
            About::AtTheSame(options) | About::Opportunity(options) => {
                choices.extend(moves(options).flat_map(uses).filter(|it| is_at(it, focus)))
            }
            About::AtAnother(options) => {
                choices.extend(moves(options).flat_map(uses).filter(|it| !is_at(it, focus)))
            }
            About::FirstAid(options) => choices
                .extend(moves(options).filter(|it| !it.is_hostile() && !it.is_multiattack()).flat_map(uses)),
            About::Mending { .. } => {
                let all = moves(&me.profile.actions).chain(moves(&me.profile.bonus_actions));
                choices.extend(all.filter(|it| !it.is_hostile() && !it.is_multiattack()).flat_map(uses));
            }
            About::Trigger(using, roles, _) => choices.push(using.at(roles.target)),
            About::Steps(options, _) => choices = (0..options.len() as u16).map(Choice::Steps).collect(),
            About::Friend(to, branch, scene) => {
                choices.extend(self.friends_for(to, branch, scene).map(Choice::Help))
            }
        }
        choices
    }

    /// Whether a trigger would make any difference. One that would not is no decision.
    #[inline(always)]
    pub(crate) fn would_tell(&self, using: &'p Move, roles: Roles, scene: &Scene<'p>) -> bool {
        let (me, answer) = (&self[roles.user], &scene.answer);
        let tells = |op: &Op| match op {
            Op::Deed(Deed::Parry(bonus) | Deed::Boost(bonus)) => {
                !answer.turned && i32::from(*bonus) >= answer.needed
            }
            Op::Deed(Deed::Sharpen(dice) | Deed::Inspire(dice) | Deed::Blunt(dice)) => {
                !answer.turned && answer.rerolled.is_none() && dice.max() >= answer.needed
            }
            Op::Deed(Deed::Succeed | Deed::Reroll | Deed::RerollWell | Deed::RerollAdding(_)) => {
                !answer.turned && answer.rerolled.is_none()
            }
            Op::Deed(Deed::Hit | Deed::CriticalHit | Deed::Endure) => !answer.turned,
            Op::Deed(Deed::Hinder) => !answer.hindered,
            Op::Deed(Deed::Act) => {
                me.can_act() && !me.is(Status::MELEE_ONLY) && !self.is_out_of_attacks(roles.user)
            }
            Op::Deed(Deed::Redirect) => self.stand_in(roles.me).is_some(),
            _ => true,
        };
        !(answer.turned && using.when == Some(Trigger::EnemyCasting)) && using.always.rest.iter().all(tells)
    }

    fn ways_to_use(&self, user: Id, using: &'p Move, focus: Option<Id>) -> impl Iterator<Item = Choice> {
        let is_usable = self.may_use(user, using);
        let roles = Roles::new(user, focus.unwrap_or(user));
        let aim = using.aim.unwrap_or(Target::Enemy);
        let targets =
            self.candidates(aim, roles).filter(move |id| is_usable && self.qualifies(using, roles.at(*id)));
        targets.map(|target| using.at(target))
    }

    /// The actions that the rules leave it.
    #[inline(always)]
    pub(crate) fn actions_of(&self, id: Id) -> &'p Menu {
        let profile = self[id].profile;
        if self[id].is(Status::MELEE_ONLY) { &profile.melee_attacks } else { &profile.actions }
    }

    /// Each way in which `user` can spend its action to end an effect on itself or a friend.
    pub(crate) fn escapes(&self, user: Id) -> impl Iterator<Item = (&Effect<'p>, u16, &'p Ending)> {
        let caught =
            self.formation.allies(self[user].side).iter().filter(|id| self[**id].has(Hints::ESCAPABLE));
        caught.flat_map(|id| self.borne_by(*id)).flat_map(move |effect| {
            let can_help = move || {
                let is_near = !self.is_placed(user) || self.gap(user, effect.bearer) <= 1;
                self[effect.bearer].fate == Fate::Up && is_near && self.is_open_to(user, effect.bearer)
            };
            let ways = (0..).zip(&effect.rule.escapes).map(move |(place, way)| (effect, place, way));
            ways.filter(move |(.., way)| effect.bearer == user || (**way == Ending::Action && can_help()))
        })
    }

    /// The friends that a step for one of them can go to.
    pub(crate) fn friends_for(
        &self,
        to: Target,
        branch: &'p Branch,
        scene: &Scene<'p>,
    ) -> impl Iterator<Item = Id> {
        self.candidates(to, scene.roles).filter(move |id| {
            self.is_open_to(scene.roles.me, *id)
                && self.is_in_range(scene.roles.me, *id, &scene.using.extent)
                && self.allows(&branch.guard, scene.roles.at(*id), scene)
        })
    }
}

impl Move {
    #[inline(always)]
    pub(crate) fn at(&self, target: Id) -> Choice {
        Choice::Use { using: self.index, target }
    }
}

impl Effect<'_> {
    pub(crate) fn escape(&self, way: u16) -> Choice {
        Choice::Escape { bearer: self.bearer, effect: self.serial, way }
    }
}
