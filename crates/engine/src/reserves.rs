//! What a creature takes from one fight into the next.

use crate::field::{Course, Effect, Field};
use crate::tables::{EffectRule, Move, Stock, Supply};
use crate::{Id, Profile};

/// What a creature has left. It comes out of an [arena](crate::Arena::reserves), and goes into a
/// [line-up](crate::Lineup::carry_over).
#[doc(hidden)]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reserves<'p> {
    pub hit_points: i32,
    pub maximum: i32,
    pub temporary: i32,
    pub(crate) profile: &'p Profile,
    pub(crate) strength_lost: u8,
    pub(crate) stock: Stock,
    pub(crate) effects: Vec<Lasting<'p>>,
}

/// An effect that outlasts a fight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lasting<'p> {
    pub(crate) using: &'p Move,
    pub(crate) rule: &'p EffectRule,
    count: i32,
}

impl<'p> Reserves<'p> {
    /// The uses that are left of one of its moves, if those are limited.
    pub fn uses(&self, of: &Move) -> Option<u8> {
        of.pool.map(|pool| self.stock[Supply::pool(pool)])
    }

    /// The name and the count of each effect that stays with it.
    pub fn effects(&self) -> impl Iterator<Item = (&'p str, i32)> {
        self.effects.iter().map(|it| (it.rule.name.as_str(), it.count))
    }
}

impl<'p> Field<'p> {
    /// Whatever comes back within a minute has come back.
    pub(crate) fn reserves(&self, id: Id) -> Reserves<'p> {
        let me = &self[id];
        let mut stock = if me.profile.has_supplies { self.stocks[id.index()] } else { Stock::EMPTY };
        for pool in (me.profile.renewed_by_round | me.profile.renewed_by_turn).pools().map(Supply::pool) {
            stock[pool] = me.profile.stock[pool];
        }
        let lasting = self.borne_by(id).filter(|it| it.rule.outlasts_the_fight(it.source == id));
        Reserves {
            hit_points: me.hit_points,
            maximum: me.maximum,
            temporary: me.temporary,
            profile: me.profile,
            strength_lost: me.strength_lost,
            stock,
            effects: lasting.map(|it| Lasting { using: it.using, rule: it.rule, count: it.count }).collect(),
        }
    }

    /// A creature that has just been admitted becomes what its last fight left. It is its effects' maker now.
    #[cold]
    pub(crate) fn carry_over(&mut self, id: Id, reserves: &Reserves<'p>) {
        self.stocks[id.index()] = reserves.stock;
        let me = &mut self[id];
        (me.hit_points, me.temporary) = (reserves.hit_points.clamp(1, me.maximum), reserves.temporary.max(0));
        (me.strength_lost, me.lacks) = (reserves.strength_lost, reserves.stock.lacks());
        me.status.set(crate::tables::Status::WEAKENED, reserves.strength_lost > 0);
        for &Lasting { using, rule, count } in &reserves.effects {
            let status = rule.passives.status - self[id].profile.proof;
            let course = Course { status, count, ..self.next_course(id, id) };
            self.effects.add(Effect { rule, using, course });
        }
        self.refresh(id);
    }
}
