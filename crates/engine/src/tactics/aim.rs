//! Finding the best offer of a menu, and the best target for each.

use highlander_statblock::Target;

use super::outlook::Appraiser;
use super::weights::*;
use crate::Id;
use crate::field::{Choice, Field, Roles, Scene};
use crate::tables::{Hindrances, Hints, Level, Menu, Move, Needs, Offer, Status, is_for_enemies};

/// When its chosen target will not do for a move, a creature weighs at most this many others.
pub(super) const SECOND_THOUGHTS: usize = 4;
/// What a vulnerable or a helpless target can make of a move's best case.
const WINDFALL: f32 = 3.0;

/// A move, whom to aim it at, and what that is worth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weighed<'p> {
    pub(super) using: &'p Move,
    pub(super) target: Id,
    pub(super) worth: f32,
}

impl From<Option<Weighed<'_>>> for Choice {
    #[inline(always)]
    fn from(best: Option<Weighed<'_>>) -> Self {
        best.map_or(Self::Pass, |it| it.using.at(it.target))
    }
}

/// Who is choosing from a menu, and with what.
#[derive(Clone, Copy)]
pub(super) struct Means {
    pub(super) user: Id,
    pub(super) focus: Option<Id>,
    pub(super) lacks: Needs,
    pub(super) hindrances: Hindrances,
    /// It can pay for a legendary action of this cost.
    pub(super) legendary: u8,
    /// One of this cost or less leaves it all that it has turns left to spend.
    pub(super) spare: f32,
}

impl<'p> Field<'p> {
    #[inline(always)]
    pub(super) fn means(&self, user: Id, focus: Option<Id>, menu: &Menu) -> Means {
        let mut hindrances = Hindrances::empty();
        hindrances.set(Hindrances::CONCENTRATING, self[user].is(Status::CONCENTRATING));
        hindrances.set(Hindrances::OUT_OF_ATTACKS, self.is_out_of_attacks(user));
        let lacks = if menu.takes_time { self.lacks(user) } else { self[user].lacks };
        Means { user, focus, lacks, hindrances, legendary: u8::MAX, spare: 1.0 }
    }

    /// The move that an offer comes to, if it can be paid for.
    #[inline(always)]
    pub(super) fn take_up(&self, offer: &Offer, means: &Means) -> Option<&'p Move> {
        // Bit 0 of `lacks` is the slots of level 0, which nobody has and nothing takes.
        let levels = offer.levels & (!(means.lacks.bits() as u16) | 1);
        if levels == 0 || offer.needs.intersects(means.lacks) || offer.hindrances.intersects(means.hindrances)
        {
            return None;
        }
        let at = |level: u32| self[means.user].profile.move_at(offer.by_level[level as usize % 10]);
        let using = match offer.level {
            Level::Lowest => at(levels.trailing_zeros()),
            Level::Higher if levels.is_power_of_two() => return None,
            Level::Higher => at(levels.ilog2()),
            Level::Enough => self.enough(offer, levels, means.user),
        };
        (using.cost <= means.legendary).then_some(using)
    }

    #[inline(never)]
    fn enough(&self, offer: &Offer, mut levels: u16, user: Id) -> &'p Move {
        let (me, formation) = (&self[user], &self.formation);
        loop {
            let using = me.profile.move_at(offer.by_level[levels.trailing_zeros() as usize % 10]);
            let crowd = if using.is_hostile() {
                formation.enemy_count(me.side).into()
            } else {
                formation.allies(me.side).len()
            };
            levels &= levels - 1;
            if levels == 0 || using.capacity.is_none_or(|room| room >= crowd) {
                return using;
            }
        }
    }
}

impl<'p> Appraiser<'_, 'p> {
    /// The offer with the best expected effect for its price, if any beats `floor`.
    #[inline(never)]
    pub(super) fn best(&self, menu: &Menu, means: &Means, floor: f32) -> Option<Weighed<'p>> {
        let (field, mut best, mut most) = (self.field, None, floor);
        let me = &field[means.user];
        let thrift = 1.0 + f32::from(field.terms(means.user).thrift);
        for offer in &menu.offers {
            let Some(using) = field.take_up(offer, means).filter(|_| self.has_use_for(offer.wants)) else {
                continue;
            };
            let (price, share) = (using.appeal.price * thrift, 1.0 / f32::from(using.cost).max(means.spare));
            if most > 0.0 && (self.best_case(using, means) - price) * share <= most {
                continue;
            }
            let weighed = me.profile.move_at(using.appeal.stands_for);
            if weighed.index != using.index && !field.can_pay(means.user, weighed) {
                continue;
            }
            let Some((target, worth)) = self.aim(means.user, weighed, means.focus) else { continue };
            // Nobody saves a blow for later if it has nothing else to do.
            let least = if using.appeal.hurts { worth * SLIGHT } else { 0.0 };
            let worth = (worth - price).max(least) * share;
            if worth > most && (weighed.index == using.index || field.is_foe(means.user, target)) {
                (best, most) = (Some(Weighed { using, target, worth }), worth);
            }
        }
        best
    }

    /// What a move would be worth if every roll went its way.
    #[inline(always)]
    fn best_case(&self, using: &Move, means: &Means) -> f32 {
        let (field, ceiling) = (self.field, &using.appeal.ceiling);
        let Some(focus) = means.focus.map(|id| &field[id]) else { return f32::INFINITY };
        let is_frail = focus.is(Status::HELPLESS) || focus.profile.weak_to.overlaps(ceiling.types);
        let mut each = if is_frail { ceiling.damage * WINDFALL } else { ceiling.damage };
        if each * 1.5 > focus.hit_points as f32 {
            each += self.finishing(focus);
        }
        if ceiling.control > 0.0 {
            each += ceiling.control * self.outlook().friends.threat;
        }
        match using.capacity {
            None => each,
            Some(room) if using.is_hostile() => {
                each * room.min(field.formation.enemy_count(field[means.user].side).into()) as f32
            }
            Some(_) => f32::INFINITY,
        }
    }

    /// Where `using` does most, and how much, if it has a legal target at all.
    #[inline(never)]
    pub(super) fn aim(&self, user: Id, using: &'p Move, focus: Option<Id>) -> Option<(Id, f32)> {
        let scene = &mut Scene::new(Roles::new(user, focus.unwrap_or(user)), using);
        match using.aim {
            None | Some(Target::Enemy) => {
                let first = focus.and_then(|target| self.at(scene, target));
                if first.is_some_and(|(_, worth)| worth > 2.0 * SLIGHT) {
                    first
                } else {
                    self.aim_elsewhere(scene, focus, first)
                }
            }
            Some(Target::Oneself) => self.at(scene, user),
            Some(aim) if using.capacity.is_some() => self.aim_at_several(scene, aim),
            Some(aim) => self.aim_at_the_best(scene, aim),
        }
    }

    #[inline(always)]
    fn at(&self, scene: &mut Scene<'p>, target: Id) -> Option<(Id, f32)> {
        scene.roles.target = target;
        self.field.qualifies_in(scene).then(|| (target, self.on_one(scene)))
    }

    #[inline(never)]
    fn aim_elsewhere(
        &self,
        scene: &mut Scene<'p>,
        focus: Option<Id>,
        first: Option<(Id, f32)>,
    ) -> Option<(Id, f32)> {
        let field = self.field;
        if first.is_some() && field.formation.everyone().len() <= 2 {
            return first;
        }
        let others = field.foes_from(scene.roles).filter(|other| Some(*other) != focus);
        let (mut best, mut weighed) = (first, 0);
        for other in others {
            let Some((_, worth)) = self.at(scene, other) else { continue };
            let worth = self.less_what_it_frees(scene, worth).max(worth.min(SLIGHT));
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
    fn aim_at_the_best(&self, scene: &mut Scene<'p>, aim: Target) -> Option<(Id, f32)> {
        let each = self.field.candidates(aim, scene.roles).filter_map(|id| self.at(scene, id));
        each.reduce(|best, next| if next.1 > best.1 { next } else { best })
    }

    #[inline(never)]
    fn aim_at_several(&self, scene: &mut Scene<'p>, aim: Target) -> Option<(Id, f32)> {
        let (field, using, is_hostile) = (self.field, scene.using, is_for_enemies(aim));
        let mut pool = using.hit_point_pool.map_or(i32::MAX, |dice| dice.average());
        let mut room = using.capacity.unwrap_or(1);
        let (mut first, mut gross, mut net) = (None, 0.0, 0.0);
        for target in field.candidates(aim, scene.roles) {
            scene.roles.target = target;
            if !field.qualifies_in(scene) {
                continue;
            }
            let fits = field[target].hit_points <= pool;
            let worth = if fits { self.on_one(scene) } else { 0.0 };
            // A blessing for a few goes to those who have some use for it.
            if matches!(aim, Target::Allies(_)) && worth <= 0.0 {
                continue;
            }
            pool -= if fits && using.hit_point_pool.is_some() { field[target].hit_points } else { 0 };
            gross += worth;
            net += match first {
                _ if !is_hostile => worth,
                None => self.less_what_it_frees(scene, worth),
                Some(_) => {
                    self.less_what_it_frees(scene, worth) * if using.appeal.hurts { SPLASH } else { 1.0 }
                }
            };
            (first, room) = (first.or(Some(target)), room - 1);
            if room == 0 {
                break;
            }
        }
        Some((first?, net.max(gross.min(SLIGHT))))
    }

    /// Damage ends a sleep, a turning or a charm. That is a loss while there is anyone else to fight.
    #[inline(always)]
    fn less_what_it_frees(&self, scene: &Scene<'p>, worth: f32) -> f32 {
        let is_at_stake = self.field[scene.roles.target].has(Hints::SUBDUED) && scene.using.appeal.hurts;
        if is_at_stake { worth - self.subdual(scene.roles.target, worth) } else { worth }
    }
}
