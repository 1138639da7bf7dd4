//! Who bears which effects, and from whom.

use highlander_engine::Id;
use highlander_statblock::{Condition, Modifier, Name};

use super::{Books, Effect};

impl<'p> Books<'p> {
    pub(crate) fn borne_by(&self, id: Id) -> impl Iterator<Item = &Effect<'p>> {
        self.effects.iter().filter(move |it| it.bearer == id)
    }

    pub(crate) fn made_by(&self, id: Id) -> impl Iterator<Item = &Effect<'p>> {
        self.effects.iter().filter(move |it| it.source == id)
    }

    pub(crate) fn effect(&mut self, serial: u32) -> Option<&mut Effect<'p>> {
        self.effects.iter_mut().find(|it| it.serial == serial)
    }

    pub(crate) fn count(&self, id: Id, name: &Name) -> i32 {
        self.borne_by(id).filter(|it| it.name == name).map(|it| it.count).sum()
    }

    pub(crate) fn holds(&self, holder: Id, held: Id) -> bool {
        self.borne_by(held).any(|it| it.source == holder && it.is_hold())
    }

    #[inline]
    pub(crate) fn has_from(&self, id: Id, modifier: Modifier, source: Id) -> bool {
        self.has(id, modifier) && self.borne_by(id).any(|it| it.source == source && it.has(modifier))
    }

    #[inline]
    pub(crate) fn is_from(&self, id: Id, condition: Condition, source: Id) -> bool {
        self.is(id, condition)
            && self.borne_by(id).any(|it| it.source == source && it.conditions.contains(condition))
    }
}
