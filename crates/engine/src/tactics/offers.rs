//! The best offer of a menu. Only those that could beat the best so far are weighed.

use super::outlook::Appraiser;
use super::weights::*;
use crate::Id;
use crate::field::{Choice, Field};
use crate::tables::{Level, Menu, Move, Needs, Offer, Status};

/// What a vulnerable or a helpless target can make of a move's best case.
const WINDFALL: f32 = 2.0;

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

/// Who is choosing from a menu, and what it has not got.
#[derive(Clone, Copy)]
pub(super) struct Means {
    pub(super) user: Id,
    pub(super) focus: Option<Id>,
    pub(super) lacks: Needs,
}

impl<'p> Field<'p> {
    #[inline(always)]
    pub(super) fn means(&self, user: Id, focus: Option<Id>, menu: &Menu) -> Means {
        let me = &self[user];
        let mut lacks = if menu.takes_time { self.lacks(user) } else { me.lacks };
        if me.is(Status::CONCENTRATING | Status::ONE_ATTACK) {
            lacks.set(Needs::A_FREE_MIND, me.is(Status::CONCENTRATING));
            lacks.set(Needs::ANOTHER_ATTACK, self.is_out_of_attacks(user));
        }
        Means { user, focus, lacks }
    }

    /// Of these `levels`, the lowest at which a spell takes in everyone, or else the highest.
    #[inline(never)]
    fn enough(&self, offer: &Offer, mut levels: u16, user: Id) -> u32 {
        let (me, formation) = (&self[user], &self.formation);
        loop {
            let level = levels.trailing_zeros();
            let using = me.profile.move_at(offer.at(level));
            let crowd = if using.is_hostile() {
                formation.enemy_count(me.side).into()
            } else {
                formation.allies(me.side).len()
            };
            levels &= levels - 1;
            if levels == 0 || using.capacity.is_none_or(|room| room >= crowd) {
                return level;
            }
        }
    }
}

impl<'p> Appraiser<'_, 'p> {
    /// The offer with the best expected effect for its price, if any beats `floor`.
    #[inline(always)]
    pub(super) fn best(&self, menu: &Menu, means: Means, floor: f32) -> Option<Weighed<'p>> {
        let (mut best, mut most) = (None, floor);
        for offer in &menu.offers {
            if let Some(better) = self.beats(offer, means, most) {
                (best, most) = (Some(better), better.worth);
            }
        }
        best
    }

    /// An offer at its best slot and target, if that is worth more than `floor`.
    #[inline(always)]
    pub(super) fn beats(&self, offer: &Offer, means: Means, floor: f32) -> Option<Weighed<'p>> {
        // Bit 0 of `lacks` is the slots of level 0, which nobody has and nothing takes.
        let levels = offer.levels & (!(means.lacks.bits() as u16) | 1);
        if offer.needs.intersects(means.lacks) || levels == 0 {
            return None;
        }
        self.weigh(offer, levels, means, floor)
    }

    #[inline(never)]
    fn weigh(&self, offer: &Offer, levels: u16, means: Means, mut floor: f32) -> Option<Weighed<'p>> {
        let (field, Means { user, focus, .. }, lowest) = (self.field, means, levels.trailing_zeros());
        let mut level = match offer.level {
            Level::Lowest => lowest,
            Level::Highest => levels.ilog2(),
            Level::Enough => field.enough(offer, levels, user),
        };
        let (profile, mut best) = (field[user].profile, None);
        loop {
            let using = profile.move_at(offer.at(level));
            if (floor > 0.0 && self.best_case(using, means) <= floor)
                || !self.is_anyone_in_want(using.appeal.wants)
            {
                return best;
            }
            let weighed = if using.appeal.stands_for == using.index {
                using
            } else {
                profile.move_at(using.appeal.stands_for)
            };
            let Some((target, gross)) = self.aim(user, weighed, focus).filter(|(_, gross)| *gross > floor)
            else {
                return best;
            };
            let price = using.appeal.price * f32::from(1 + u16::from(field[user].thrift));
            // Nobody saves a blow for later if it has nothing else to do.
            let worth = (gross - price).max(if using.appeal.hurts { gross * SLIGHT } else { 0.0 });
            if worth > floor {
                (best, floor) = (Some(Weighed { using, target, worth }), worth);
            }
            // A high slot may be wasted on so little, so the lowest is tried too.
            if level == lowest || offer.level == Level::Enough {
                return best;
            }
            level = lowest;
        }
    }

    /// What a move would be worth if every roll went its way.
    #[inline(always)]
    fn best_case(&self, using: &Move, means: Means) -> f32 {
        let (field, ceiling) = (self.field, &using.appeal.ceiling);
        let Some(focus) = means.focus.map(|id| &field[id]) else { return f32::INFINITY };
        let mut most = ceiling.damage;
        if focus.is(Status::HELPLESS) || focus.profile.weak_to.overlaps(ceiling.types) {
            most *= WINDFALL;
        }
        if most > 0.7 * focus.hit_points as f32 {
            most += self.finishing(focus);
        }
        if let Some(room) = using.capacity {
            most *= 1.0
                + SPLASH
                    * (room.min(field.formation.enemy_count(field[means.user].side).into()) as f32 - 1.0)
                        .max(0.0);
        }
        if ceiling.control + ceiling.healing > 0.0 { most + self.best_case_of_the_rest(using) } else { most }
    }

    #[inline(never)]
    fn best_case_of_the_rest(&self, using: &Move) -> f32 {
        let (outlook, ceiling) = (self.outlook(), &using.appeal.ceiling);
        let control = ceiling.control * ceiling.rounds.min(outlook.rounds) * outlook.friends.threat;
        match using.capacity {
            _ if ceiling.healing == 0.0 => control,
            _ if self.field.downed > 0 => f32::INFINITY,
            room => {
                control
                    + ceiling.healing
                        * (HEALING + URGENCY)
                        * outlook.exchange
                        * outlook.friends.count.min(room.unwrap_or(1) as f32)
            }
        }
    }
}
