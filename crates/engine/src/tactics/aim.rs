//! The best target for a move, and what the move is worth there.

use highlander_statblock::{Formula, Target};

use super::outlook::{Appraiser, MOST_FOES};
use super::weights::*;
use crate::field::Roles;
use crate::tables::{Move, is_for_enemies};
use crate::{Fate, Id};

/// When its chosen target will not do for a move, a creature weighs at most this many others.
pub(super) const SECOND_THOUGHTS: usize = 4;

/// What is left of the hit points that a spell such as Sleep takes in.
pub(super) struct HitPointPool {
    left: f32,
    /// Nearly every roll is within this of the mean.
    spread: f32,
}

impl HitPointPool {
    pub(super) fn new(dice: Formula) -> Self {
        Self {
            left: dice.mean() as f32,
            spread: (0.5 * f32::from(dice.sides) * f32::from(dice.count).sqrt()).max(0.5),
        }
    }

    /// The chance that there is enough for a creature with these hit points.
    pub(super) fn take(&mut self, hit_points: i32) -> f32 {
        let chance = (0.5 + (self.left + 0.5 - hit_points as f32) / (2.0 * self.spread)).clamp(0.0, 1.0);
        self.left -= if chance > 0.0 { hit_points as f32 } else { 0.0 };
        chance
    }
}

impl<'p> Appraiser<'_, 'p> {
    /// Where `using` does most, and how much, if it has a legal target at all.
    #[inline(always)]
    pub(super) fn aim(&self, user: Id, using: &'p Move, focus: Option<Id>) -> Option<(Id, f32)> {
        let roles = Roles::new(user, focus.unwrap_or(user));
        match using.aim {
            None | Some(Target::Enemy) => {
                let first = if focus.is_some() { self.at(using, roles) } else { None };
                if first.is_some_and(|(_, worth)| worth > 2.0 * SLIGHT) {
                    first
                } else {
                    self.aim_elsewhere(using, roles, first)
                }
            }
            Some(Target::Oneself) => self.at(using, roles.at(user)),
            Some(aim) if is_for_enemies(aim) => self.aim_at_a_crowd(using, roles),
            Some(aim) => self.aim_among_friends(using, aim, roles),
        }
    }

    #[inline(always)]
    fn at(&self, using: &'p Move, roles: Roles) -> Option<(Id, f32)> {
        if self.field.qualifies(using, roles) {
            Some((roles.target, self.on_one(using, roles)))
        } else {
            None
        }
    }

    #[inline(never)]
    fn aim_elsewhere(&self, using: &'p Move, roles: Roles, first: Option<(Id, f32)>) -> Option<(Id, f32)> {
        let (field, mut best, mut weighed) = (self.field, first, 0);
        let is_the_only_one = field.formation.everyone().len() <= 2 && field[roles.target].fate == Fate::Up;
        let is_barred =
            || using.appeal.has_own_terms && !field.suits_on_a_closer_look(using, roles.at(roles.user));
        if (is_the_only_one && roles.target != roles.user)
            || (first.is_none() && using.limbs.is_none() && is_barred())
        {
            return first;
        }
        for other in field.foes_from(roles).filter(|other| *other != roles.target) {
            let Some((_, worth)) = self.at(using, roles.at(other)) else { continue };
            let worth = self.less_what_it_frees(using, other, worth).max(worth.min(SLIGHT));
            if worth > best.map_or(0.0, |(_, most)| most.max(0.0)) {
                best = Some((other, worth));
            }
            weighed += 1;
            if worth > 2.0 * SLIGHT || weighed == SECOND_THOUGHTS {
                break;
            }
        }
        best
    }

    #[inline(never)]
    fn aim_at_a_crowd(&self, using: &'p Move, roles: Roles) -> Option<(Id, f32)> {
        let field = self.field;
        if let Some(spread) = &using.extent.spread {
            return self.aim_an_area(using, spread, roles);
        }
        let (mut pool, mut room) = (using.hit_point_pool.map(HitPointPool::new), using.capacity.unwrap_or(1));
        let (mut first, mut gross, mut net, mut share) = (None, 0.0, 0.0, 1.0);
        let seen = self.with_foes(roles, |foes| {
            for &target in foes {
                if room == 0 {
                    break;
                }
                if !field.qualifies(using, roles.at(target)) {
                    continue;
                }
                (first, room) = (first.or(Some(target)), room - 1);
                let chance = pool.as_mut().map_or(1.0, |pool| pool.take(field[target].hit_points));
                if chance > 0.0 {
                    let worth = chance * self.on_one(using, roles.at(target));
                    (gross, net) =
                        (gross + worth, net + share * self.less_what_it_frees(using, target, worth));
                    share = if using.appeal.hurts { SPLASH } else { 1.0 };
                }
            }
            foes.len()
        });
        if seen == MOST_FOES && room > 0 && pool.is_none() {
            let unseen =
                usize::from(field.formation.enemy_count(field[roles.user].side)).saturating_sub(seen);
            net *= 1.0 + unseen.min(room) as f32 / seen as f32;
        }
        Some((first?, net.max(gross.min(SLIGHT))))
    }

    #[inline(never)]
    fn aim_among_friends(&self, using: &'p Move, aim: Target, roles: Roles) -> Option<(Id, f32)> {
        let (field, me) = (self.field, &self.field[roles.user]);
        // The order counts only where there is no room for all.
        let allies = field.formation.allies(me.side);
        if matches!(aim, Target::Ally | Target::Allies(_) | Target::EveryAlly)
            && field.formation.is_whole(me.side)
            && using.capacity.is_none_or(|room| room >= allies.len())
        {
            return self.aim_among(
                using,
                aim,
                roles,
                allies.iter().copied().filter(|id| field[*id].home == me.home),
            );
        }
        self.aim_among(using, aim, roles, field.candidates(aim, roles))
    }

    /// A move for one goes where it does most. A blessing for a few goes to the first who have some use for it.
    #[inline(always)]
    fn aim_among(
        &self,
        using: &'p Move,
        aim: Target,
        roles: Roles,
        friends: impl Iterator<Item = Id>,
    ) -> Option<(Id, f32)> {
        let (field, mut best) = (self.field, None);
        let mut room = using.capacity.unwrap_or(usize::MAX);
        for target in friends {
            let is_wanted = aim == Target::EveryAlly || self.has_use_for(target, using.appeal.wants);
            if !is_wanted || !field.qualifies(using, roles.at(target)) {
                continue;
            }
            let worth = self.on_one(using, roles.at(target));
            match &mut best {
                _ if worth <= 0.0 && matches!(aim, Target::Allies(_)) => continue,
                Some((_, sum)) if using.capacity.is_some() => *sum += worth,
                Some((_, most)) if worth <= *most => {}
                _ => best = Some((target, worth)),
            }
            room -= 1;
            if room == 0 {
                break;
            }
        }
        best
    }

    /// Damage ends a sleep, a turning or a charm. That is a loss while there is anyone else to fight.
    #[inline(always)]
    pub(super) fn less_what_it_frees(&self, using: &Move, target: Id, worth: f32) -> f32 {
        let is_at_stake = self.field.is_subdued_for(self.judge, target) && using.appeal.hurts;
        if is_at_stake { worth - self.subdual(target, worth) } else { worth }
    }
}
