//! The best offer of a menu. Only those that could beat the best so far are weighed.

use highlander_statblock::Section;

use super::outlook::{Appraiser, Outlook};
use super::weights::*;
use super::wounds::MAY_FELL;
use crate::field::Field;
use crate::tables::{Ceiling, Level, Menu, Move, Needs, Offer, Status, Wants};
use crate::{Choice, Id};

/// What a vulnerable or a helpless target can make of a move's best case.
const WINDFALL: f32 = 2.0;

/// A move, whom to aim it at, and what that is worth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weighed {
    pub(super) using: u16,
    pub(super) target: Id,
    pub(super) worth: f32,
}

impl From<Option<Weighed>> for Choice {
    #[inline(always)]
    fn from(best: Option<Weighed>) -> Self {
        best.map_or(Self::Pass, |Weighed { using, target, .. }| Self::Use { using, target })
    }
}

/// Who is choosing from a menu, what it has not got, and what its friends are in want of.
#[derive(Clone, Copy)]
pub(super) struct Means {
    pub(super) user: Id,
    pub(super) focus: Option<Id>,
    pub(super) lacks: Needs,
    pub(super) wants: Wants,
    /// Any offer that beats the floor will do.
    pub(super) takes_the_first: bool,
}

impl Means {
    /// The levels that are left for an offer, if it can be paid for and is of any use.
    #[inline(always)]
    fn levels_for(&self, offer: &Offer) -> Option<u16> {
        // Bit 0 of `lacks` is the slots of level 0, which nobody has and nothing takes.
        let levels = offer.levels & (!(self.lacks.bits() as u16) | 1);
        (!offer.needs.intersects(self.lacks) && offer.wants.intersects(self.wants) && levels != 0)
            .then_some(levels)
    }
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
        let wants = if menu.tends_friends { self.wants_around(user) } else { Wants::NOTHING };
        Means { user, focus, lacks, wants, takes_the_first: false }
    }

    /// What one that has more fights to come loses by spending what `using` costs now.
    #[cold]
    pub(super) fn worth_later(&self, user: Id, using: &Move) -> f32 {
        let (terms, profile) = (self.terms(user), self[user].profile);
        let thrift =
            if profile.is_renewed_by_a_rest(using) { terms.thrift_until_a_rest } else { terms.thrift };
        f32::from(thrift) * using.appeal.price.max(THRIFT * SLOT)
    }

    /// The offers that are worth a thought against `focus`.
    #[inline(always)]
    pub(super) fn offers<'m>(&self, menu: &'m Menu, user: Id, focus: Option<Id>) -> &'m [Offer] {
        let is_usual = focus.is_some_and(|target| self.is_ordinary_target(menu, user, target));
        menu.offers.get(..menu.usual_offers).filter(|_| is_usual).unwrap_or(&menu.offers)
    }

    /// Of these `levels`, the lowest at which a spell takes in everyone, or else the highest. A banishment leaves
    /// one enemy to fight.
    #[inline(never)]
    fn enough(&self, offer: &Offer, mut levels: u16, user: Id) -> u32 {
        let (me, formation) = (&self[user], &self.formation);
        loop {
            let level = levels.trailing_zeros();
            let using = me.profile.move_at(offer.at(level));
            let crowd = if using.is_hostile() {
                usize::from(formation.enemy_count(me.side).saturating_sub(using.appeal.banishes.into()))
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
    #[inline(never)]
    pub(super) fn best(&self, offers: &[Offer], means: &Means, mut floor: f32) -> Option<Weighed> {
        let (field, mut best) = (self.field, None);
        let (me, focus) = (&field[means.user], &field[means.focus.unwrap_or(means.user)]);
        let foes = f32::from(field.formation.enemy_count(me.side).max(1));
        let windfall = if focus.is(Status::HELPLESS) { WINDFALL } else { 1.0 };
        let (deadly, finishing) = (MAY_FELL * focus.hit_points as f32, self.finishing(focus));
        // What a move's damage would be worth if every roll went its way.
        let best_case = |ceiling: &Ceiling| {
            let most = ceiling.damage
                * if focus.profile.weak_to.overlaps(ceiling.types) { WINDFALL } else { windfall };
            (most + if most > deadly { finishing } else { 0.0 })
                * (1.0 + SPLASH * (ceiling.crowd.min(foes) - 1.0))
        };
        for offer in offers {
            let Some(levels) = means.levels_for(offer) else { continue };
            let lowest = levels.trailing_zeros();
            let mut level = match offer.level {
                Level::Lowest => lowest,
                Level::Highest => levels.ilog2(),
                Level::Enough => field.enough(offer, levels, means.user),
            };
            loop {
                let using = me.profile.move_at(offer.at(level));
                if self.cannot_beat(using, best_case(&using.appeal.ceiling), floor) {
                    break;
                }
                let Some(weighed) = self.weigh(using, means, floor) else { break };
                if weighed.worth > floor {
                    (best, floor) =
                        (Some(weighed), if means.takes_the_first { f32::INFINITY } else { weighed.worth });
                }
                // A high slot may be wasted on so little, so the lowest is tried too.
                if level == lowest || offer.level == Level::Enough {
                    break;
                }
                level = lowest;
            }
        }
        best
    }

    /// Whether a move whose damage is worth `most` at best is sure to be no better than `floor`.
    #[inline(always)]
    fn cannot_beat(&self, using: &Move, most: f32, floor: f32) -> bool {
        most <= floor
            && (using.appeal.ceiling.is_all_damage
                || (floor > 0.0 && most + self.best_case_of_the_rest(using) <= floor))
    }

    /// A move at its best target and less its price, unless it is no better than `floor` even before that.
    #[inline(never)]
    fn weigh(&self, using: &'p Move, &Means { user, focus, .. }: &Means, floor: f32) -> Option<Weighed> {
        let (me, appeal) = (&self.field[user], &using.appeal);
        let weighed =
            if appeal.stands_for == using.index { using } else { me.profile.move_at(appeal.stands_for) };
        if !self.field.has_the_uses(user, using) {
            return None;
        }
        let (target, gross) = self.aim(user, weighed, focus).filter(|(_, gross)| *gross > floor)?;
        let worth = if appeal.price > 0.0 { self.less_its_price(using, gross) } else { gross };
        Some(Weighed { using: using.index, target, worth })
    }

    /// What runs out is dearer in a fight that is no danger. Still, nobody saves it if it has nothing else to do.
    #[inline(never)]
    pub(super) fn less_its_price(&self, using: &Move, gross: f32) -> f32 {
        let kept =
            if self.field[self.judge].thrift > 0 { self.field.worth_later(self.judge, using) } else { 0.0 };
        let price = using.appeal.price;
        if gross <= price + kept && !using.appeal.hurts {
            return 0.0;
        }
        let is_a_remedy = using.appeal.wants.intersects(Wants::WOUNDS | Wants::DEATH);
        let net = if is_a_remedy { gross - price } else { self.less_its_waste(using, gross, price) } - kept;
        // One that keeps a bonus action's slot still has its action.
        let is_a_last_resort = using.slot.is_none() || using.section != Section::BonusAction;
        net.max(if is_a_last_resort { gross * SLIGHT / (1.0 + price) } else { 0.0 })
    }

    /// Nothing does more than end the fight, and what a spell could do beyond the enemies' last hit point is lost.
    #[inline(always)]
    fn less_its_waste(&self, using: &Move, gross: f32, price: f32) -> f32 {
        let Outlook { foes, ease, .. } = self.outlook();
        let overkill = (SLOT * f32::from(using.spell.unwrap_or(0)) - foes.hit_points).max(0.0);
        gross.min(foes.hit_points + VICTORY * foes.threat) - price * ease - overkill
    }

    #[inline(never)]
    fn best_case_of_the_rest(&self, using: &Move) -> f32 {
        let (outlook, ceiling) = (self.outlook(), &using.appeal.ceiling);
        let control = ceiling.control * ceiling.rounds.min(outlook.rounds) * outlook.friends.threat;
        match ceiling.healing {
            0.0 => control,
            _ if self.field.downed > 0 => f32::INFINITY,
            each => {
                control
                    + each * (HEALING + URGENCY) * outlook.recovery * outlook.friends.count.min(ceiling.crowd)
            }
        }
    }
}
