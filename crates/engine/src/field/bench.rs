//! The field itself: all that a fight has on it.

use std::ops::{Index, IndexMut};

use highlander_statblock::Trigger;

use super::{Board, Creature, Effects, Formation, Former, IDS, Ids, Meter};
use crate::editions::Ruleset;
use crate::reserves::Stamina;
use crate::tables::{Moments, Status, Stock};
use crate::{Choice, Id, Options, Profile, Side};

/// The bench on which fights are worked. Its arrays have a place for every id, so that the rules need no bounds
/// checks, and are kept from one fight to the next. A [`Snapshot`](super::Snapshot) is what one fight has on it.
#[derive(Debug)]
pub(crate) struct Field<'p> {
    /// By id. Those from `entered` on are left over from earlier fights.
    pub(crate) creatures: [Creature<'p>; IDS],
    pub(crate) entered: u8,
    /// By id, for those who have any supplies.
    pub(crate) stocks: [Stock; IDS],
    /// By id, in a line-up that has quirks.
    pub(crate) stamina: [Stamina; IDS],
    /// What a creature whose policy is to be bidden does on the first turn.
    pub(crate) bidding: Option<Choice>,
    /// What those who are in another form were before.
    pub(crate) formers: Vec<(&'p Profile, Former)>,
    pub(crate) effects: Effects<'p>,
    pub(crate) effects_made: u32,
    pub(crate) formation: Formation,
    /// The order of turns.
    pub(crate) order: Ids,
    /// The place in `order` of the turn in progress.
    pub(crate) place: u8,
    /// Those who may act on another's turn, in the order of their coming, and the moments that they wait for.
    pub(crate) watchers: Ids,
    pub(crate) watched: Moments,
    /// Somebody may have used what comes back after every turn.
    pub(crate) has_renewals: bool,
    /// Those at 0 hit points who may yet rise.
    pub(crate) downed: u8,
    /// What each creature remembers of each other one; see [`pit`](super::pit).
    pub(crate) memories: Vec<u16>,
    /// The most creatures that this fight can hold.
    pub(crate) room: usize,
    /// The most room that memory has been set aside for.
    pub(crate) reserved: usize,
    /// A stack of the creatures caught by the areas being resolved.
    pub(crate) caught: Vec<Id>,
    pub(crate) options: Options,
    pub(crate) ruleset: &'static Ruleset,
    pub(crate) round: u32,
    /// Turns so far; 0 before the first.
    pub(crate) turn: u32,
    pub(crate) turn_limit: u32,
    /// Whose turn it is; nobody's between turns.
    pub(crate) acting: Option<Id>,
    /// Someone has acted, or been hurt, in this round.
    pub(crate) is_lively: bool,
    pub(crate) meter: Meter<'p>,
    pub(crate) board: Board<'p>,
}

impl<'p> Index<Id> for Field<'p> {
    type Output = Creature<'p>;

    #[inline(always)]
    fn index(&self, id: Id) -> &Creature<'p> {
        &self.creatures[id.index()]
    }
}

impl IndexMut<Id> for Field<'_> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut Self::Output {
        &mut self.creatures[id.index()]
    }
}

impl<'p> Field<'p> {
    /// Everyone who has entered this fight.
    #[inline(always)]
    pub(crate) fn ids(&self) -> impl ExactSizeIterator<Item = Id> + use<> {
        (0..self.entered).map(Id)
    }

    /// The first side, as it was lined up.
    pub(crate) fn party(&self) -> impl Iterator<Item = Id> + use<> {
        (0..self.ids().take_while(|id| self.is_of_the_party(*id)).count() as u8).map(Id)
    }

    pub(crate) fn is_of_the_party(&self, id: Id) -> bool {
        self[id].home == 0 && !self[id].is_summoned
    }

    /// The terms of the side that `id` came with.
    #[inline(always)]
    pub(crate) fn terms(&self, id: Id) -> Side {
        self.formation.terms(self[id].home)
    }
}

const AT_TURNS: Moments =
    Moments::of(&[Trigger::TurnStart, Trigger::TurnEnd, Trigger::EnemyTurnStart, Trigger::AnyTurnEnd]);

impl Field<'_> {
    /// Whether nothing can happen but what each creature does on its turn, and no turn is the last.
    #[inline(always)]
    pub(crate) fn allows_plain_turns(&self) -> bool {
        self.effects.is_empty()
            && !self.watched.overlaps(AT_TURNS)
            && self.watchers.is_empty()
            && !self.has_renewals
            && self.downed == 0
            && self.turn_limit == u32::MAX
    }

    /// Whether the fight has reached the turn limit of its options.
    #[inline(always)]
    pub(crate) fn is_stopped(&self) -> bool {
        self.turn >= self.turn_limit
    }

    /// Lists `id` among the watchers if it has anything to do between turns.
    #[inline(always)]
    pub(crate) fn enlist_watcher(&mut self, id: Id) {
        let me = &self.creatures[id.index()];
        self.watched = self.watched.with(me.moments);
        self.has_renewals |= me.is(Status::REACTIVE);
        if me.is_watchful() && !self.watchers.contains(&id) {
            self.watchers.insert(self.watchers.partition_point(|other| *other < id) as u8, id);
        }
    }
}
