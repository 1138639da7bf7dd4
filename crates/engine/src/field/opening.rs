//! Making the field ready for a fight.

use super::{Board, Creature, Effects, Field, Formation, IDS, Ids, Leash, Meter};
use crate::editions::Ruleset;
use crate::tables::{Moments, Status, Stock};
use crate::{Id, Lineup, Options, Profile, Side};

/// Room for creatures beyond the line-up, in a fight that can have any.
const ROOM_FOR_MORE: usize = 55;
/// Room for effects, which no fight between SRD monsters outgrows.
const EFFECTS_PER_CREATURE: usize = 24;
/// The same for areas that are set off inside areas.
const NESTED_AREAS: usize = 24;

impl<'p> Field<'p> {
    /// An empty field. `anyone` holds the places that no creature has taken.
    #[cold]
    pub(crate) fn new(anyone: &'p Profile, leash: Leash<'p>) -> Box<Self> {
        Box::new(Self {
            creatures: [Creature::new(anyone, 0, Side::default()); IDS],
            entered: 0,
            stocks: [Stock::EMPTY; IDS],
            stamina: [Default::default(); IDS],
            bidding: None,
            formers: Vec::new(),
            effects: Effects::new(),
            effects_made: 0,
            formation: Formation::new(),
            order: Ids::default(),
            place: 0,
            watchers: Ids::default(),
            watched: Moments::default(),
            has_renewals: false,
            downed: 0,
            memories: Vec::new(),
            room: 0,
            reserved: 0,
            caught: Vec::new(),
            options: Options::default(),
            ruleset: anyone.ruleset,
            round: 0,
            turn: 0,
            turn_limit: 0,
            acting: None,
            is_lively: false,
            meter: Meter { leash, work: 0.into() },
            board: Board::new(),
        })
    }

    /// Gives the next id to a new creature.
    #[inline(always)]
    pub(crate) fn admit(&mut self, creature: &Creature<'p>, maximum: i32) -> Id {
        let id = Id(self.entered);
        self[id] = *creature;
        (self[id].hit_points, self[id].maximum) = (maximum, maximum);
        self.entered += 1;
        id
    }

    /// Forgets the last fight. The line-up's creatures have their places, and have yet to be admitted.
    #[inline(always)]
    pub(crate) fn prepare_for(&mut self, lineup: &Lineup<'p>) {
        self.room = lineup.entrants.len() + if lineup.may_grow { ROOM_FOR_MORE } else { 0 };
        self.meter.work = 0.into();
        self.effects.clear(self.entered);
        self.watchers.clear();
        self.memories.clear();
        self.formers.clear();
        if self.room > self.reserved {
            self.reserve();
        }
        self.order.count_off(lineup.entrants.len() as u8);
        self.formation.open(&lineup.ranks);
        (self.options, self.ruleset) = (lineup.options, Ruleset::of(lineup.options.edition));
        (self.entered, self.effects_made, self.watched, self.downed) = (0, 0, Moments::default(), 0);
        (self.round, self.turn, self.place, self.acting, self.has_renewals) = (0, 0, 0, None, false);
        self.turn_limit = lineup.options.turn_limit.unwrap_or(u32::MAX);
    }

    #[cold]
    fn reserve(&mut self) {
        self.reserved = self.room;
        self.effects.reserve(self.room * EFFECTS_PER_CREATURE);
        self.memories.reserve(self.room * self.room);
        self.formers.reserve(self.room);
        self.caught.reserve(self.room * NESTED_AREAS);
    }

    /// Tells each creature its place in the order of turns.
    #[inline(always)]
    pub(crate) fn note_places(&mut self) {
        (0..self.order.count()).for_each(|place| self.creatures[self.order.at(place).index()].place = place);
    }

    #[inline]
    pub(crate) fn surprise(&mut self, id: Id) {
        if self.terms(id).surprised && self.ruleset.surprise_costs_a_turn {
            self[id].give(Status::SURPRISED);
        }
    }

    /// Works out what follows from a newcomer's [quirks](Creature::has_quirks).
    #[inline]
    pub(crate) fn take_note_of(&mut self, id: Id) {
        self.stocks[id.index()] = self[id].profile.stock;
        self.enlist_watcher(id);
        if self[id].is(Status::CONDITIONS) {
            self.refresh(id);
        }
    }
}
