//! Who is standing, side by side, so that a target is found without a search.

use super::{Creature, IDS, Ids};
use crate::{Id, Side};

#[derive(Debug)]
pub(crate) struct Formation {
    /// Sorted by the side that each fights for.
    standing: Ids,
    ranks: [Rank; IDS],
    sides: u8,
    /// How many sides have one of their own standing.
    pub(crate) sides_left: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(16))]
struct Rank {
    start: u8,
    count: u8,
    /// Its own members that stand, whoever they fight for now.
    natives: u8,
    /// One of those has been down, or has changed sides.
    has_lost_any: bool,
    terms: Side,
}

/// The ranks of a line-up, worked out once for all its fights.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ranks {
    ranks: Vec<Rank>,
    creatures: u8,
}

impl Ranks {
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.ranks.clear();
        self.creatures = 0;
    }

    #[inline]
    pub(crate) fn add_side(&mut self, terms: Side, members: &[Creature<'_>]) {
        let count = members.len() as u8;
        self.ranks.push(Rank { start: self.creatures, count, natives: count, has_lost_any: false, terms });
        self.creatures += count;
    }
}

/// A formation with no room to spare.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SavedFormation {
    standing: Vec<Id>,
    ranks: Vec<Rank>,
}

impl SavedFormation {
    pub(crate) fn heap_size(&self) -> usize {
        size_of_val(&self.standing[..]) + size_of_val(&self.ranks[..])
    }
}

impl Formation {
    pub(crate) fn save(&self) -> SavedFormation {
        let ranks = self.ranks[..self.sides.into()].to_vec();
        SavedFormation { standing: self.standing.to_vec(), ranks }
    }

    pub(crate) fn restore(&mut self, saved: &SavedFormation) {
        self.standing.clear();
        self.standing.extend(saved.standing.iter().copied());
        self.ranks[..saved.ranks.len()].copy_from_slice(&saved.ranks);
        self.sides_left = saved.ranks.iter().filter(|rank| rank.natives > 0).count() as u8;
        self.sides = saved.ranks.len() as u8;
    }

    pub(crate) fn new() -> Self {
        Self { standing: Ids::default(), ranks: [Rank::default(); IDS], sides: 0, sides_left: 0 }
    }

    /// Everyone in a line-up is standing.
    #[inline(always)]
    pub(crate) fn open(&mut self, opening: &Ranks) {
        self.standing.count_off(opening.creatures);
        self.sides = 0;
        for rank in &opening.ranks {
            self.ranks[usize::from(self.sides)] = *rank;
            self.sides += 1;
        }
        self.sides_left = self.sides;
    }

    pub(crate) fn add(&mut self, id: Id, creature: &Creature<'_>) {
        let rank = &mut self.ranks[usize::from(creature.side)];
        self.standing.insert(rank.start + rank.count, id);
        rank.count += 1;
        (creature.side + 1..self.sides).for_each(|later| self.ranks[usize::from(later)].start += 1);
        let natives = &mut self.ranks[usize::from(creature.home)].natives;
        *natives += 1;
        self.sides_left += u8::from(*natives == 1);
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, id: Id, creature: &Creature<'_>) {
        self.standing.retain(|other| other != id);
        let rank = &mut self.ranks[usize::from(creature.side)];
        rank.count -= 1;
        (creature.side + 1..self.sides).for_each(|later| self.ranks[usize::from(later)].start -= 1);
        let natives = &mut self.ranks[usize::from(creature.home)].natives;
        *natives -= 1;
        self.sides_left -= u8::from(*natives == 0);
        self.ranks[usize::from(creature.home)].has_lost_any = true;
    }

    #[inline(always)]
    pub(crate) fn terms(&self, side: u8) -> Side {
        self.ranks[usize::from(side)].terms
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
    pub(crate) fn enemy_count(&self, side: u8) -> u8 {
        self.standing.count() - self.ranks[usize::from(side)].count
    }

    #[inline(always)]
    pub(crate) fn enemies(&self, side: u8) -> impl Iterator<Item = Id> {
        let Rank { start, count, .. } = self.ranks[usize::from(side)];
        self.standing[..start.into()].iter().chain(&self.standing[(start + count).into()..]).copied()
    }

    /// A stretch of those who stand that has all the side's enemies, and the side too only if it is between them.
    #[inline]
    pub(crate) fn span_of_enemies(&self, side: u8) -> &[Id] {
        match self.around(side) {
            [[], _, enemies] | [enemies, _, []] => enemies,
            _ => self.everyone(),
        }
    }

    /// The `nth` of [`Self::enemy_count`].
    #[inline]
    pub(crate) fn enemy(&self, side: u8, nth: u8) -> Id {
        let Rank { start, count, .. } = self.ranks[usize::from(side)];
        self.standing.at(if nth < start { nth } else { nth + count })
    }

    /// Those who stand before a side, the side, and those who stand after it.
    #[inline(always)]
    pub(crate) fn around(&self, side: u8) -> [&[Id]; 3] {
        let Rank { start, count, .. } = self.ranks[usize::from(side)];
        let (before, rest) = self.standing.split_at(start.into());
        let (allies, after) = rest.split_at(count.into());
        [before, allies, after]
    }

    /// Whether nobody who came with the side has fallen.
    #[inline(always)]
    pub(crate) fn is_whole(&self, side: u8) -> bool {
        !self.ranks[usize::from(side)].has_lost_any
    }

    /// Whether any of the side's own members stands.
    pub(crate) fn stands(&self, side: u8) -> bool {
        self.ranks[usize::from(side)].natives > 0
    }
}
