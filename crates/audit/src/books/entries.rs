//! Every change to who is in the fight and what they bear. Each is followed by taking stock, so that the many
//! questions between two changes need no search.

use highlander_engine::{Fate, Id};
use highlander_statblock::{Condition, Modifier, Trigger};

use super::stock::{Borne, HELPLESS, Stock};
use super::{Bits, Books, Creature, Effect};

impl<'p> Books<'p> {
    pub(crate) fn admit(&mut self, creature: Creature<'p>) {
        let (id, fate) = (creature.id, creature.fate);
        self.awaited.add_all(creature.stock.moments);
        self.has_legends |= creature.is_legendary;
        self.creatures.push(creature);
        self.seal_fate(id, fate);
    }

    /// It has the traits and the triggers of another stat block from now on.
    pub(super) fn restock(&mut self, id: Id, mut stock: Stock<'p>) {
        stock.moments.add_all(self[id].stock.moments);
        self.awaited.add_all(stock.moments);
        self[id].stock = stock;
        self.take_stock(id);
    }

    pub(crate) fn seal_fate(&mut self, id: Id, fate: Fate) {
        self[id].fate = fate;
        self.take_stock(id);
        let mut sides = self.standing().map(|it| it.home);
        let is_contested = sides.next().is_some_and(|first| sides.any(|side| side != first));
        drop(sides);
        self.is_contested = is_contested;
    }

    pub(crate) fn add_effect(&mut self, effect: Effect<'p>) {
        for moment in effect.block.on.iter().filter_map(|it| it.when) {
            self[effect.bearer].stock.moments.add(moment as u32);
            self.awaited.add(moment as u32);
        }
        self.effects.push(effect);
        self.take_stock(effect.bearer);
    }

    /// Takes out the first effect that is `wanted`.
    pub(crate) fn remove_effect(&mut self, wanted: impl Fn(&Effect<'p>) -> bool) -> Option<Effect<'p>> {
        let effect = self.effects.remove(self.effects.iter().position(wanted)?);
        self.take_stock(effect.bearer);
        Some(effect)
    }

    /// Lowers the count of the first effect that is `wanted`.
    pub(crate) fn lower_count(
        &mut self,
        by: i32,
        wanted: impl Fn(&Effect<'p>) -> bool,
    ) -> Option<Effect<'p>> {
        let effect = self.effects.iter_mut().find(|it| wanted(it))?;
        effect.count -= by;
        let effect = *effect;
        self.take_stock(effect.bearer);
        Some(effect)
    }

    /// Whether anyone has ever had a trigger at `moment`. Most fights have few, and the rest can be passed over.
    pub(crate) fn awaits(&self, moment: Trigger) -> bool {
        self.awaited.has(moment as u32)
    }

    /// The same of one creature.
    pub(crate) fn is_awaited_by(&self, moment: Trigger, id: Id) -> bool {
        self[id].stock.moments.has(moment as u32)
    }

    fn take_stock(&mut self, id: Id) {
        use Condition::*;
        let (mut stock, mut master) = (std::mem::take(&mut self[id].stock), id);
        let mut conditions = Bits::default();
        stock.modifiers.truncate(stock.innate);
        for innate in &stock.modifiers {
            if let Modifier::Suffers(condition) = innate.modifier {
                conditions.add(condition as u32);
            }
        }
        for effect in self.borne_by(id) {
            let (count, source, terms) = (effect.count, effect.source, [effect.block.during.as_slice(), &[]]);
            stock.modifiers.extend(effect.modifiers().iter().map(|&modifier| Borne {
                modifier,
                count,
                source,
                terms,
            }));
            effect.conditions.iter().for_each(|condition| conditions.add(condition as u32));
            master = if effect.has(Modifier::Dominated) { source } else { master };
        }
        let kinds = stock.modifiers.iter().map(|it| it.modifier.place()).collect();
        if !self[id].is_up() {
            conditions.add(Unconscious as u32);
        }
        if conditions.has(Unconscious as u32) {
            conditions.add(Prone as u32);
        }
        if HELPLESS.iter().any(|it| conditions.has(*it as u32)) {
            conditions.add(Incapacitated as u32);
        }
        self[id].stock = Stock { kinds, conditions, side: self[master].home, ..stock };
    }
}
