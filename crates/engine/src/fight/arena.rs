//! Where fights are held.

use std::sync::atomic::AtomicBool;

use highlander_dice::DiceSource;

use super::limits::headroom;
use super::{LiveFight, Table};
use crate::field::{Field, Leash, Register, Snapshot};
use crate::tactics::{Chooser, Policies};
use crate::{
    Event, Fair, Finish, Id, Lineup, Observer, Opening, Outcome, Referee, Remains, Reserves, Standing,
};

/// Where fights are held. It keeps its memory, so that only its first and largest fights allocate.
#[derive(Debug, Default)]
pub struct Arena<'p> {
    field: Option<Box<Field<'p>>>,
    leash: Leash<'p>,
}

impl<'p> Arena<'p> {
    /// An empty arena.
    pub fn new() -> Self {
        Self::default()
    }

    /// Once `is_stopped` is set, the fight in progress is [interrupted](Finish::Interrupted) at once.
    #[must_use]
    pub fn until(self, is_stopped: &'p AtomicBool) -> Self {
        Self { field: None, leash: Leash { is_stopped, ..self.leash } }
    }

    /// A fight that takes more [work](Self::work) than this is interrupted.
    #[must_use]
    pub fn limited_to(self, most_work: u64) -> Self {
        Self { field: None, leash: Leash { most_work, ..self.leash } }
    }

    /// The work of the last fight, in units of a few dozen nanoseconds. The same fight always counts the same.
    pub fn work(&self) -> u64 {
        self.field.as_ref().map_or(0, |field| field.meter.so_far())
    }

    /// Fights until one side is left.
    #[inline(always)]
    pub fn fight(
        &mut self,
        lineup: &Lineup<'p>,
        dice: &mut impl DiceSource,
        observer: impl Observer<'p>,
    ) -> Outcome {
        self.fight_with(lineup, dice, observer, Fair)
    }

    /// The same, under a referee who may make wrong calls.
    #[inline(always)]
    pub fn fight_with(
        &mut self,
        lineup: &Lineup<'p>,
        dice: &mut impl DiceSource,
        observer: impl Observer<'p>,
        referee: impl Referee,
    ) -> Outcome {
        self.hold(lineup, None, dice, observer, referee, Policies)
    }

    /// Holds a fight from its beginning, or from the `start` of a turn with so much fuel left.
    #[inline(always)]
    pub(crate) fn hold(
        &mut self,
        lineup: &Lineup<'p>,
        start: Option<(&Register<'p>, &Snapshot, u32)>,
        dice: &mut impl DiceSource,
        mut observer: impl Observer<'p>,
        referee: impl Referee,
        chooser: impl Chooser<'p>,
    ) -> Outcome {
        let Some((_, first)) = lineup.entrants.first() else {
            self.field = None;
            let outcome = Outcome { winner: None, rounds: 0, finish: Finish::Wipeout };
            observer.see(Event::Ends { outcome });
            return outcome;
        };
        let field = self.field.get_or_insert_with(|| Field::new(first.profile, self.leash));
        let table = Table { dice, observer, referee };
        let mut fight = LiveFight { field, table, chooser, fuel: 0, headroom: 0, is_decided: false };
        if let Some((register, snapshot, fuel)) = start {
            fight.field.restore(lineup, register, snapshot);
            (fight.fuel, fight.headroom) = (fuel, headroom(fight.field));
        } else {
            fight.take_the_field(lineup);
        }
        fight.run(lineup.respite)
    }

    /// What a creature of the last fight has left.
    #[doc(hidden)]
    pub fn reserves(&self, id: Id) -> Option<Reserves<'p>> {
        self.field.as_ref().filter(|field| id.0 < field.entered).map(|field| field.reserves(id))
    }

    /// For each of the first side, after a fight of a line-up with a respite: what it has when it is whole, what it had
    /// at the end of the fight, and what it has now.
    #[doc(hidden)]
    pub fn remains(&self) -> impl Iterator<Item = [Remains; 3]> {
        self.field.iter().flat_map(|field| {
            field.party().map(|id| {
                let now = field.remains(id);
                [field.whole(id), field.stamina[id.index()].before_a_respite.unwrap_or(now), now]
            })
        })
    }

    /// What a creature could do with the first turn of the last fight, if that was stopped before it.
    #[doc(hidden)]
    pub fn openings(&mut self, place: usize) -> Vec<Opening<'p>> {
        let Some(field) = self.field.as_mut().filter(|it| place < it.entered.into()) else {
            return Vec::new();
        };
        let id = Id(place as u8);
        field.acting = Some(id);
        field.openings(id)
    }

    /// Each creature of the last fight, as that left it.
    #[inline]
    pub fn standings(&self) -> impl ExactSizeIterator<Item = Standing<'p>> {
        let entered = self.field.as_deref().map_or(&[][..], |field| &field.creatures[..field.entered.into()]);
        entered.iter().enumerate().map(|(index, creature)| creature.standing(Id(index as u8)))
    }
}
