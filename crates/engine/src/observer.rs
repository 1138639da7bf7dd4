//! Whoever watches a fight.

use crate::{Beat, Event};

/// Watches a fight. The loop is compiled for each observer, so an event that it ignores costs nothing:
/// mark [`see`](Self::see) `#[inline(always)]` where speed matters.
pub trait Observer<'p> {
    /// Something happened.
    fn see(&mut self, event: Event<'p>);

    /// A die was rolled. Dropped and rerolled dice count too.
    #[inline(always)]
    fn die(&mut self, _sides: u16, _face: u16) {}

    /// The fight reached a mark in its structure.
    #[doc(hidden)]
    #[inline(always)]
    fn beat(&mut self, _beat: Beat<'p>) {}

    /// Whether it wants [`Beat::Account`], which takes work to draw up.
    #[doc(hidden)]
    #[inline(always)]
    fn takes_stock(&self) -> bool {
        false
    }
}

impl Observer<'_> for () {
    #[inline(always)]
    fn see(&mut self, _: Event<'_>) {}
}

impl<'p> Observer<'p> for Vec<Event<'p>> {
    fn see(&mut self, event: Event<'p>) {
        self.push(event);
    }
}

impl<'p, O: Observer<'p>> Observer<'p> for &mut O {
    #[inline(always)]
    fn see(&mut self, event: Event<'p>) {
        (**self).see(event);
    }

    #[inline(always)]
    fn die(&mut self, sides: u16, face: u16) {
        (**self).die(sides, face);
    }

    #[inline(always)]
    fn beat(&mut self, beat: Beat<'p>) {
        (**self).beat(beat);
    }

    #[inline(always)]
    fn takes_stock(&self) -> bool {
        (**self).takes_stock()
    }
}

impl<'p, A: Observer<'p>, B: Observer<'p>> Observer<'p> for (A, B) {
    #[inline(always)]
    fn see(&mut self, event: Event<'p>) {
        self.0.see(event);
        self.1.see(event);
    }

    #[inline(always)]
    fn die(&mut self, sides: u16, face: u16) {
        self.0.die(sides, face);
        self.1.die(sides, face);
    }

    #[inline(always)]
    fn beat(&mut self, beat: Beat<'p>) {
        self.0.beat(beat);
        self.1.beat(beat);
    }

    #[inline(always)]
    fn takes_stock(&self) -> bool {
        self.0.takes_stock() || self.1.takes_stock()
    }
}
