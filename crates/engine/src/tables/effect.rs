//! What can be asked of a compiled effect.

use highlander_statblock::{Deed, Name};

use super::{Burden, EffectRule, Ends, Occasions, Op, Status, ZoneRule};

impl EffectRule {
    /// Whether time, a save or an action can end it.
    pub(crate) fn can_pass(&self) -> bool {
        self.longest().is_some() || self.save.is_some() || !self.escapes.is_empty()
    }

    /// Whether it takes its bearer out of the fight for good.
    #[inline(always)]
    pub(crate) fn is_final(&self) -> bool {
        self.passives.status.intersects(Status::PETRIFIED | Status::AWAY)
            && !self.can_pass()
            && (self.ends - Ends::SAVE_WHEN_DAMAGED).is_empty()
    }

    /// Whether it costs its bearer much of its offence.
    pub(crate) fn is_disabling(&self) -> bool {
        let Burden { turn, attacks, spells, .. } = self.burden;
        turn + attacks.max(spells) >= 0.2
            || self.passives.status.intersects(Status::CHARMED | Status::BLINDED)
    }

    /// Whether anyone would rather not walk into it.
    pub(crate) fn is_a_hazard(&self) -> bool {
        !self.carried.is_empty() || self.passives.status.intersects(Status::CONDITIONS - Status::DEAFENED)
    }

    /// What a save to end it is a save against.
    #[inline]
    pub(crate) fn occasions(&self) -> Occasions {
        Occasions::save_against(self.passives.status)
    }

    /// Whether its bearer takes it into the next fight. What another made stays only if it needs no maker.
    pub(crate) fn outlasts_the_fight(&self, is_its_own: bool) -> bool {
        let needs_a_maker = self.passives.status.intersects(Status::PERSONAL) || self.calls_on_its_maker();
        let is_of_the_place = self.is_of_a_zone
            || self.keeps_up_a_zone
            || self.passives.status.intersects(Status::HIDDEN | Status::TRANSFORMED);
        let stays = !self.can_pass() && !self.ends.intersects(Ends::STANDS) && !is_of_the_place;
        stays && (is_its_own || !(needs_a_maker || self.ends.intersects(Ends::BY_THE_SOURCE)))
    }

    fn calls_on_its_maker(&self) -> bool {
        let mut calls = false;
        for results in self.carried.iter().map(|it| &it.always).chain([&self.then, &self.after]) {
            results.visit(&mut |list| {
                calls |= list.rest.iter().any(|op| match op {
                    Op::Use(_) | Op::Summon(_) | Op::Deed(Deed::Act | Deed::Split) => true,
                    Op::Apply(rule) => rule.calls_on_its_maker(),
                    _ => false,
                });
            });
        }
        calls
    }

    #[inline]
    pub(crate) fn longest(&self) -> Option<u32> {
        if self.ends.intersects(Ends::THIS_TURN | Ends::NEXT_TURN) { Some(1) } else { self.rounds }
    }
}

impl ZoneRule {
    pub(crate) fn identity(&self) -> &Name {
        &self.within.identity
    }
}
