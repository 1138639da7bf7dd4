//! Choosing a move.

use highlander_dice::DiceSource;
use highlander_statblock::{DamageTypes, Target};

use super::aim::SECOND_THOUGHTS;
use crate::field::{About, Decision, Effect, Field, Roles, Scene};
use crate::tables::{AttackTest, Branch, Hints, Keywords, Move, Nature, Results, Sequel, Status};
use crate::{Id, Policy};

/// A move, and whom to aim it at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice<'p> {
    pub(crate) using: &'p Move,
    pub(crate) target: Id,
    pub(crate) worth: f32,
}

impl<'p> Field<'p> {
    #[inline(always)]
    pub(crate) fn old_choice(
        &self,
        Decision { by, focus, about }: Decision<'_, 'p>,
        dice: &mut impl DiceSource,
    ) -> crate::Choice {
        let profile = self[by].profile;
        let chosen = match about {
            About::Opening if !self.leads_with_bonus_action(by, focus) => None,
            About::Opening | About::BonusAction => self.choose(by, &profile.bonus_actions, focus, dice),
            About::Action => {
                let options = self.actions_to_weigh(by, focus);
                if !self.effects.is_empty()
                    && let Some((effect, way, gain)) = self.choose_struggle(by)
                    && !self.weigh(by, options, focus).is_some_and(|choice| choice.worth >= gain)
                {
                    return effect.escape(way);
                }
                self.choose(by, options, focus, dice)
            }
            About::LegendaryAction => self.choose_legendary(by, focus, dice),
            About::Among(picks) => self.choose(by, picks, focus, dice),
            About::AtTheSame(picks) => {
                self.choose_sequel(by, picks, Sequel::AfterHit, focus.unwrap_or(by), true)
            }
            About::AtAnother(picks) => {
                self.choose_sequel(by, picks, Sequel::Elsewhere, focus.unwrap_or(by), true)
            }
            About::FirstAid(options) => self.choose_remedy(by, options),
            About::Trigger(using, roles, scene) => self.is_timely(using, roles, scene).then_some(Choice {
                using,
                target: roles.target,
                worth: 0.0,
            }),
            About::Steps(options, scene) => {
                return self
                    .choose_results(scene, options)
                    .map_or(crate::Choice::Pass, |it| crate::Choice::Steps(it as u16));
            }
            About::Friend(to, branch, scene) => {
                return self.choose_ally(to, scene, branch).map_or(crate::Choice::Pass, crate::Choice::Help);
            }
        };
        chosen.map_or(crate::Choice::Pass, |it| it.using.at(it.target))
    }

    /// What `user` does, out of `options`, with `focus` as its target for the turn.
    #[inline(never)]
    pub(crate) fn choose(
        &self,
        user: Id,
        options: &[u16],
        focus: Option<Id>,
        dice: &mut impl DiceSource,
    ) -> Option<Choice<'p>> {
        let profile = self[user].profile;
        if let (Some((first, others)), Some(target)) = (options.split_first(), focus) {
            let using = profile.move_at(*first);
            let is_alone = || !others.iter().any(|other| self.can_pay(user, profile.move_at(*other)));
            if self.is_sure_to_harm(user, using.sure_damage, using.keywords, target)
                && is_alone()
                && !self.is_out_of_attacks(user)
            {
                return Some(Choice { using, target, worth: f32::INFINITY });
            }
        }
        match self[user].policy {
            Policy::Best => self.appraiser().best(user, options, focus),
            Policy::Random => self.choose_blindly(user, options, focus, dice),
        }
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
    #[inline]
    pub(crate) fn actions_to_weigh(&self, user: Id, focus: Option<Id>) -> &'p [u16] {
        let profile = self[user].profile;
        match self[user].policy {
            _ if self[user].is(Status::MELEE_ONLY) => &profile.melee_attacks,
            Policy::Random => &profile.actions,
            Policy::Best if focus.is_some_and(|target| self.is_ordinary_target(user, target)) => {
                &profile.usual_actions
            }
            Policy::Best => &profile.sensible_actions,
        }
    }

    /// The best of `options`, with its true worth.
    pub(crate) fn weigh(&self, user: Id, options: &[u16], focus: Option<Id>) -> Option<Choice<'p>> {
        self.appraiser().best(user, options, focus)
    }

    #[cold]
    fn choose_blindly(
        &self,
        user: Id,
        options: &[u16],
        focus: Option<Id>,
        dice: &mut impl DiceSource,
    ) -> Option<Choice<'p>> {
        let legal =
            || self.affordable(user, options).filter_map(|using| self.appraiser().aim(user, using, focus));
        let count = legal().count() as u16;
        legal().nth(if count > 1 { dice.pick(count).into() } else { 0 })
    }

    /// The options that `user` can pay for. A spell comes once, with the first slot that is left for it.
    #[inline(always)]
    pub(super) fn affordable(&self, user: Id, options: &[u16]) -> impl Iterator<Item = &'p Move> {
        let profile = self[user].profile;
        let mut last_spell = None;
        options.iter().map(move |index| profile.move_at(*index)).filter(move |using| {
            let is_repeat = using.slot.is_some() && last_spell == Some(&using.name);
            let is_barred = self.is_out_of_attacks(user) && (using.is_attack() || using.is_multiattack());
            let is_affordable = !is_repeat && !is_barred && self.can_pay(user, using);
            last_spell = if is_affordable && using.slot.is_some() { Some(&using.name) } else { last_spell };
            is_affordable
        })
    }

    /// The legendary action to take now. With few turns to act after, a costly one is as cheap as any.
    pub(crate) fn choose_legendary(
        &self,
        user: Id,
        focus: Option<Id>,
        dice: &mut impl DiceSource,
    ) -> Option<Choice<'p>> {
        let me = &self[user];
        let options = me.profile.legendary_actions.as_slice();
        let within_means = |choice: &Choice<'p>| choice.using.cost <= me.legendary_left;
        if me.policy == Policy::Random {
            return self.choose_blindly(user, options, focus, dice).filter(within_means);
        }
        let spare = f32::from(me.legendary_left) / (self.formation.everyone().len() as f32 - 1.0).max(1.0);
        let value = |choice: &Choice<'p>| choice.worth / f32::from(choice.using.cost).max(spare);
        let priced = options.iter().filter(|index| me.profile.move_at(**index).cost <= me.legendary_left);
        priced
            .filter_map(|index| self.weigh(user, &[*index], focus))
            .reduce(|best, next| if value(&next) > value(&best) { next } else { best })
    }

    /// The part of a multiattack that depends on the attack before it, which was at `last`.
    pub(crate) fn choose_sequel(
        &self,
        user: Id,
        options: &[u16],
        sequel: Sequel,
        last: Id,
        has_hit: bool,
    ) -> Option<Choice<'p>> {
        if sequel == Sequel::AfterHit {
            let follows = has_hit && self.is_still_a_target(user, last);
            return self.weigh(user, options, Some(last)).filter(|choice| follows && choice.target == last);
        }
        let others = self.candidates(Target::Enemy, Roles::new(user, last)).filter(|other| *other != last);
        others
            .take(SECOND_THOUGHTS)
            .find_map(|other| self.weigh(user, options, Some(other)).filter(|choice| choice.target != last))
    }

    /// A bonus action comes first, unless it would rule out a better action.
    pub(crate) fn leads_with_bonus_action(&self, user: Id, focus: Option<Id>) -> bool {
        let me = &self[user];
        if !me.profile.nature.contains(Nature::SPELLCASTER) && !me.is(Status::ACTION_OR_BONUS) {
            return true;
        }
        let Some(bonus) = self.weigh(user, &me.profile.bonus_actions, focus) else {
            return me.policy == Policy::Random;
        };
        let clashes = |action: &Choice<'p>| {
            me.is(Status::ACTION_OR_BONUS) || (bonus.using.is_casting && action.using.cast_at() > Some(0))
        };
        self.weigh(user, &me.profile.sensible_actions, focus)
            .filter(clashes)
            .is_none_or(|action| bonus.worth * 2.0 > action.worth)
    }

    /// What `user` would strike an object with.
    pub(crate) fn heaviest_attack(&self, user: Id) -> Option<&'p AttackTest> {
        let weight = |attack: &AttackTest| attack.hit.damage.iter().map(|part| part.mean).sum::<f32>();
        let at_will =
            self[user].profile.moves.iter().filter(|using| using.pool.is_none() && using.slot.is_none());
        at_will.filter_map(Move::attack).max_by(|a, b| weight(a).total_cmp(&weight(b)))
    }

    /// The ally that a step is best aimed at.
    pub(crate) fn choose_ally(&self, to: Target, scene: &Scene<'p>, branch: &'p Branch) -> Option<Id> {
        self.appraiser().neediest(to, scene, branch).map(|(ally, _)| ally)
    }

    /// The place of the best of several lists of steps.
    pub(crate) fn choose_results(&self, scene: &Scene<'p>, options: &'p [Results]) -> Option<usize> {
        let valued = options.iter().map(|option| self.appraiser().results(scene, option)).zip(0..);
        valued.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, option)| option)
    }

    /// The effect that `user` would gain most by spending its action on, the way to do it, and the gain.
    pub(crate) fn choose_struggle(&self, user: Id) -> Option<(Effect<'p>, u16, f32)> {
        let appraiser = self.appraiser();
        let mut best = None;
        for (effect, place, way) in self.escapes(user) {
            // What lets go can seize again with its next blow, so a frail holder is better struck down.
            let is_frail = self[effect.source].hit_points as f32 <= self[user].profile.threat;
            let lasting = match effect.status.intersects(Status::GRAPPLED | Status::ATTACHED) {
                true if is_frail => 0.01,
                true => 0.2,
                false => 1.0,
            };
            let gain = appraiser.weight(user, effect) * appraiser.escape_chance(user, way) * lasting;
            if gain > best.map_or(0.0, |(_, _, most)| most) {
                best = Some((*effect, place, gain));
            }
        }
        best
    }
}
