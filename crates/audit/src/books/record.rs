//! The books themselves: all that the auditor has entered of one fight.

use std::ops::{Index, IndexMut};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use highlander_engine::{Fate, Id, Options};
use highlander_statblock::Edition;

use super::{Bits, Creature, Effect, Ground, Scene, Sheets};

#[derive(Default)]
pub(crate) struct Books<'p> {
    /// They outlast a fight.
    pub(crate) sheets: Sheets<'p>,
    pub(crate) options: Options,
    /// What the last fight left, if a respite followed it; and those who have come from there.
    pub(crate) inheritance: Leavings<'p>,
    pub(crate) returned: Vec<Id>,
    /// What this one leaves to the next.
    pub(crate) leavings: Leavings<'p>,
    /// The pit has none.
    pub(crate) ground: Option<Ground<'p>>,
    pub(crate) creatures: Vec<Creature<'p>>,
    /// The oldest first. They start and end in `stock`.
    pub(crate) effects: Vec<Effect<'p>>,
    /// The moments at which anyone has ever had a trigger.
    pub(super) awaited: Bits,
    /// Someone has legendary actions.
    pub(crate) has_legends: bool,
    /// More than one side stands.
    pub(super) is_contested: bool,
    pub(crate) order: Vec<Id>,
    /// The place in `order` of the turn in progress.
    pub(crate) place: usize,
    pub(crate) round: u32,
    pub(crate) turn: u32,
    pub(crate) acting: Option<Id>,
    /// Someone has acted, or been hurt or healed, in this round.
    pub(crate) is_lively: bool,
    /// The last blow has been struck.
    pub(crate) is_decided: bool,
    /// It has been struck, and no first aid is being given: nothing sets anything off.
    pub(crate) is_hushed: bool,
    /// A phrase that the auditor does not follow has been met, so a later breach may be its own mistake.
    pub(crate) is_in_doubt: AtomicBool,
    /// How many squares its lines of sight have crossed.
    pub(crate) squares_looked_at: AtomicUsize,
}

#[derive(Default)]
pub(crate) struct Leavings<'p> {
    pub(crate) creatures: Vec<Creature<'p>>,
    pub(crate) effects: Vec<Effect<'p>>,
}

impl<'p> Index<Id> for Books<'p> {
    type Output = Creature<'p>;

    fn index(&self, id: Id) -> &Creature<'p> {
        &self.creatures[id.index()]
    }
}

impl IndexMut<Id> for Books<'_> {
    fn index_mut(&mut self, id: Id) -> &mut Self::Output {
        &mut self.creatures[id.index()]
    }
}

impl<'p> Books<'p> {
    pub(crate) fn clear(&mut self) {
        let Self { sheets, mut creatures, mut effects, mut order, leavings, .. } = std::mem::take(self);
        creatures.clear();
        effects.clear();
        order.clear();
        *self = Self { sheets, creatures, effects, order, inheritance: leavings, ..Self::default() };
    }

    /// Whether the fight is under the 2024 rules.
    pub(crate) fn is_revised(&self) -> bool {
        self.options.edition != Edition::E2014
    }

    pub(crate) fn name(&self, id: Id) -> &'p str {
        &self[id].block.name
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = Id> {
        self.creatures.iter().map(|it| it.id)
    }

    pub(crate) fn standing(&self) -> impl Iterator<Item = &Creature<'p>> {
        self.creatures.iter().filter(|it| it.fate == Fate::Up)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.is_decided || !self.is_contested
    }

    /// Whether choosing this keeps a fight going. On a map, what a creature does for itself does not.
    pub(crate) fn is_a_sign_of_life(&self, scene: &Scene<'p>) -> bool {
        scene.user != scene.target || !self.is_on_a_map()
    }

    /// Notes a phrase that the auditor does not follow, and takes it for nothing.
    pub(crate) fn doubt<T: Default>(&self) -> T {
        self.is_in_doubt.store(true, Ordering::Relaxed);
        T::default()
    }
}
