//! What a creature has left after a fight, and starting the next with that.

use highlander_statblock::Uses;

use super::{Effect, Field};
use crate::reserves::Stamina;
use crate::tables::{Move, Op, Status, Stock, Supply};
use crate::{Fate, Id, Profile, Remains, Reserves};

impl Profile {
    fn remains(&self, hit_points: i32, dice_spent: u16, stock: &Stock) -> Remains {
        let mut remains = Remains {
            hit_points: hit_points.unsigned_abs(),
            hit_dice: self.hit_dice.len().saturating_sub(dice_spent.into()) as u32,
            slot_levels: (1..=9).map(|level| u32::from(level) * u32::from(stock[Supply::slot(level)])).sum(),
            ..Remains::default()
        };
        for (index, pool) in (0..).zip(&self.pools).filter(|(_, pool)| pool.uses.in_a_fight().is_some()) {
            let left = u32::from(stock[Supply::pool(index)]);
            match self.is_consumable(index) {
                true => remains.potions += left,
                false => remains.uses += 100 * left / u32::from(pool.size.max(1)),
            }
        }
        remains
    }

    /// Whether no rest brings a pool back.
    pub(crate) fn is_consumable(&self, pool: u8) -> bool {
        let owner = self.move_at(self.pools[usize::from(pool)].owner);
        owner.tags.iter().any(|tag| tag.as_str().eq_ignore_ascii_case("consumable"))
    }

    /// Whether a short rest brings back all that `using` costs.
    pub(crate) fn is_renewed_by_a_rest(&self, using: &Move) -> bool {
        let is_of_a_pact = |level| self.block.pact_slots(level) == self.stock[Supply::slot(level)];
        let uses = using.pool.and_then(|pool| self.pools.get(usize::from(pool))).map(|pool| pool.uses);
        using.slot.is_none_or(is_of_a_pact)
            && !matches!(uses, Some(Uses::PerDay(_) | Uses::PerDayAndRest(..)))
    }
}

impl<'p> Field<'p> {
    /// What it has now. One that is dead or lost has nothing.
    pub(crate) fn remains(&self, id: Id) -> Remains {
        let me = &self[id];
        if me.fate.is_gone() && me.fate != Fate::Fled {
            return Remains::default();
        }
        me.profile.remains(me.hit_points, self.stamina[id.index()].dice_spent, &self.stocks[id.index()])
    }

    /// What it would have if it were fresh.
    pub(crate) fn whole(&self, id: Id) -> Remains {
        self[id].profile.remains(self.stamina[id.index()].full, 0, &self[id].profile.stock)
    }

    /// Whatever comes back within a minute has come back.
    pub(crate) fn reserves(&self, id: Id) -> Reserves<'p> {
        let me = &self[id];
        let mut stock = if me.profile.has_supplies { self.stocks[id.index()] } else { Stock::EMPTY };
        for pool in (me.profile.renewed_by_round | me.profile.renewed_by_turn).pools().map(Supply::pool) {
            stock[pool] = me.profile.stock[pool];
        }
        let mut effects: Vec<_> = self.borne_by(id).filter(|it| self.outlasts(it)).copied().collect();
        // What an enemy made is its bearer's own from now on.
        effects.iter_mut().filter(|it| !self.is_a_friend_s(it)).for_each(|it| it.source = id);
        Reserves {
            hit_points: me.hit_points,
            maximum: me.maximum,
            temporary: me.temporary,
            fate: me.fate,
            profile: me.profile,
            strength_lost: me.strength_lost,
            stock,
            stamina: Stamina { before_a_respite: None, ..self.stamina[id.index()] },
            effects,
        }
    }

    fn is_a_friend_s(&self, effect: &Effect<'p>) -> bool {
        !self[effect.source].is_summoned && self[effect.source].home == self[effect.bearer].home
    }

    /// Whether its bearer takes an effect into the next fight: one whose time is not up, exhaustion, or an enemy's
    /// curse. Summoned creatures stay behind, and so does the spell that brought them.
    pub(crate) fn outlasts(&self, effect: &Effect<'p>) -> bool {
        let is_an_affliction =
            (effect.is_hostile && !effect.rule.is_mark) || effect.status.contains(Status::EXHAUSTED);
        let mut summons = false;
        for results in effect.using.outcomes() {
            results.visit(&mut |list| summons |= list.rest.iter().any(|op| matches!(op, Op::Summon(_))));
        }
        effect.rule.minutes.map_or(is_an_affliction, |minutes| u32::from(effect.age) < minutes)
            && effect.rule.outlasts_the_fight(self.is_a_friend_s(effect))
            && !summons
    }

    /// A creature that has just been admitted has what its last fight left it, but for its effects.
    #[cold]
    pub(crate) fn carry_over(&mut self, id: Id, reserves: &Reserves<'p>) {
        (self.stocks[id.index()], self.stamina[id.index()]) = (reserves.stock, reserves.stamina);
        let me = &mut self[id];
        (me.hit_points, me.lacks) = (reserves.hit_points.clamp(1, me.maximum), reserves.stock.lacks());
        self.set_strength_lost(id, reserves.strength_lost);
    }

    pub(crate) fn set_strength_lost(&mut self, id: Id, points: u8) {
        self[id].strength_lost = points;
        self[id].status.set(Status::WEAKENED, points > 0);
        self.refresh(id);
    }
}
