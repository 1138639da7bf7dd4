//! What a creature can pay for, and paying.

use super::{Field, Spent};
use crate::Id;
use crate::tables::{Move, Needs, Status, Supply};

impl Field<'_> {
    /// Whether `user` has what `using` costs, beyond an action or a legendary action.
    #[inline(always)]
    pub(crate) fn can_pay(&self, user: Id, using: &Move) -> bool {
        !using.needs.intersects(self[user].lacks)
            && (Needs::SUPPLIES.contains(using.needs) || !using.needs.intersects(self.lacks(user)))
            && self.has_the_uses(user, using)
    }

    /// A move's needs stand for one use of its pool, and it may take more.
    #[inline(always)]
    pub(crate) fn has_the_uses(&self, user: Id, using: &Move) -> bool {
        using.spends == 1 || using.pool.is_none_or(|pool| self.left(user, Supply::pool(pool)) >= using.spends)
    }

    /// The same, and whether nothing holds it to the one attack that it has made.
    pub(crate) fn may_use(&self, user: Id, using: &Move) -> bool {
        self.can_pay(user, using)
            && !(self.is_out_of_attacks(user) && (using.is_attack() || using.is_multiattack()))
    }

    /// All that `user` is short of at this moment.
    #[inline]
    pub(crate) fn lacks(&self, user: Id) -> Needs {
        let me = &self[user];
        let mut lacks = me.lacks;
        lacks.set(Needs::REACTION, !me.can_react());
        lacks.set(Needs::CASTING, me.is(Status::NO_SPELLS));
        if self.acting != Some(user) {
            return lacks | Needs::OWN_TURN;
        }
        lacks.set(Needs::BONUS_ACTION, !me.can_take_bonus_action());
        lacks.set(Needs::FIRST_SLOT, me.spent.contains(Spent::SLOT));
        lacks.set(Needs::NO_LEVELLED_SPELL, me.spent.contains(Spent::LEVELLED_SPELL));
        lacks.set(Needs::NO_BONUS_SPELL, me.spent.contains(Spent::BONUS_SPELL));
        lacks
    }

    /// Whether it is held to one attack on its turn, and has made it.
    #[inline(always)]
    pub(crate) fn is_out_of_attacks(&self, id: Id) -> bool {
        self[id].is(Status::ONE_ATTACK) && self.acting == Some(id) && self[id].spent.contains(Spent::ATTACK)
    }

    #[inline(always)]
    pub(crate) fn left(&self, id: Id, supply: Supply) -> u8 {
        self.stocks[id.index()][supply]
    }

    #[inline(always)]
    pub(crate) fn set_left(&mut self, id: Id, supply: Supply, left: u8) {
        self.stocks[id.index()][supply] = left;
        self[id].lacks.set(Needs::of(supply), left == 0);
    }

    #[inline(always)]
    pub(crate) fn use_up(&mut self, id: Id, supply: Supply, uses: u8) {
        self.set_left(id, supply, self.left(id, supply).saturating_sub(uses));
    }

    /// How much of a supply it has spent.
    pub(crate) fn missing(&self, id: Id, supply: Supply) -> u8 {
        self[id].profile.stock[supply].saturating_sub(self.left(id, supply))
    }

    pub(crate) fn regain(&mut self, id: Id, supply: Supply, uses: u8) {
        let gain = uses.min(self.missing(id, supply));
        if gain > 0 {
            self.set_left(id, supply, self.left(id, supply) + gain);
        }
    }
}
