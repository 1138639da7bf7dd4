//! Who is standing, side by side, so that a target is found without a search.

use super::Creature;
use crate::Id;

#[derive(Debug, Default)]
pub(crate) struct Roster {
    /// Sorted by the side that each fights for.
    standing: Vec<Id>,
    ranks: Vec<Rank>,
    /// How many sides have one of their own standing.
    pub(crate) sides_left: u8,
    /// The threat of everyone standing.
    threat: f32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Rank {
    start: u8,
    count: u8,
    /// Its own members that stand, whoever they fight for now.
    natives: u8,
    threat: f32,
}

impl Roster {
    #[inline]
    pub(crate) fn reset(&mut self, sides: usize, room: usize) {
        self.standing.clear();
        self.standing.reserve(room);
        self.ranks.clear();
        self.ranks.resize(sides, Rank::default());
        (self.sides_left, self.threat) = (0, 0.0);
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, id: Id, creature: &Creature<'_>) {
        let side = usize::from(creature.side);
        let rank = &mut self.ranks[side];
        match usize::from(rank.start + rank.count) {
            end if end == self.standing.len() => self.standing.push(id),
            end => self.standing.insert(end, id),
        }
        rank.count += 1;
        rank.threat += creature.profile.threat;
        self.threat += creature.profile.threat;
        self.ranks[side + 1..].iter_mut().for_each(|later| later.start += 1);
        let natives = &mut self.ranks[usize::from(creature.home)].natives;
        *natives += 1;
        self.sides_left += u8::from(*natives == 1);
    }

    #[inline]
    pub(crate) fn remove(&mut self, id: Id, creature: &Creature<'_>) {
        let side = usize::from(creature.side);
        self.standing.retain(|other| *other != id);
        self.ranks[side].count -= 1;
        self.ranks[side].threat -= creature.profile.threat;
        self.threat -= creature.profile.threat;
        self.ranks[side + 1..].iter_mut().for_each(|later| later.start -= 1);
        let natives = &mut self.ranks[usize::from(creature.home)].natives;
        *natives -= 1;
        self.sides_left -= u8::from(*natives == 0);
    }

    #[inline]
    pub(crate) fn everyone(&self) -> &[Id] {
        &self.standing
    }

    #[inline]
    pub(crate) fn allies(&self, side: u8) -> &[Id] {
        let Rank { start, count, .. } = self.ranks[usize::from(side)];
        &self.standing[usize::from(start)..usize::from(start + count)]
    }

    #[inline]
    pub(crate) fn enemy_count(&self, side: u8) -> usize {
        self.standing.len() - usize::from(self.ranks[usize::from(side)].count)
    }

    /// The `nth` of [`Self::enemy_count`].
    #[inline]
    pub(crate) fn enemy(&self, side: u8, nth: usize) -> Id {
        let Rank { start, count, .. } = self.ranks[usize::from(side)];
        self.standing[if nth < usize::from(start) { nth } else { nth + usize::from(count) }]
    }

    /// The damage in a round of `side`, and that of all the others.
    pub(crate) fn threats(&self, side: u8) -> (f32, f32) {
        let own = self.ranks[usize::from(side)].threat;
        (own.max(1.0), (self.threat - own).max(1.0))
    }

    /// Whether any of the side's own members stands.
    pub(crate) fn stands(&self, side: u8) -> bool {
        self.ranks[usize::from(side)].natives > 0
    }

    #[inline]
    pub(crate) fn last_side(&self) -> Option<usize> {
        self.ranks.iter().position(|rank| rank.natives > 0).filter(|_| self.sides_left == 1)
    }
}
