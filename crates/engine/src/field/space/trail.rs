//! The way that the latest creature to move has come, for a charge.

use highlander_ground::Space;

use crate::Id;
use crate::field::IDS;

/// No run is counted further back than so many squares.
const LONGEST_CHARGE: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Trail {
    /// Whose it is, and the number of the turn.
    owner: (Id, u32),
    steps: usize,
    /// The last few places that it has left, in a ring.
    left: [Space; LONGEST_CHARGE],
    /// For each creature that has been moved on the way: the steps until then, and the run at it that they made.
    earlier: Vec<(Id, usize, i16)>,
}

impl Trail {
    pub(super) fn new() -> Self {
        Self {
            owner: Default::default(),
            steps: 0,
            left: Default::default(),
            earlier: Vec::with_capacity(IDS),
        }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.steps = 0;
        self.earlier.clear();
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, owner: (Id, u32), left: Space) {
        if self.owner != owner {
            self.clear();
        }
        self.left[self.steps % LONGEST_CHARGE] = left;
        (self.owner, self.steps) = (owner, self.steps + 1);
    }

    pub(crate) fn forget(&mut self, id: Id) {
        if self.owner.0 == id {
            self.clear();
        }
    }

    /// Whose it is, unless it is forgotten or of another turn.
    #[inline(always)]
    pub(super) fn runner(&self, turn: u32) -> Option<Id> {
        (self.steps > 0 && self.owner.1 == turn).then_some(self.owner.0)
    }

    /// The steps so far make this `run` at `target`, wherever that is from now on.
    pub(crate) fn restart_at(&mut self, target: Id, run: i16) {
        self.earlier.retain(|(id, ..)| *id != target);
        self.earlier.push((target, self.steps, run));
    }

    /// How many of its latest steps each came nearer to `target`, which is `there`, and is now `gap` squares off.
    pub(super) fn run_at(&self, target: Id, there: Space, mut gap: i16) -> i16 {
        let earlier = self.earlier.iter().find(|(id, ..)| *id == target);
        let (since, before) = earlier.map_or((0, 0), |&(_, steps, run)| (steps, run));
        let gaps = (since..self.steps)
            .rev()
            .take(LONGEST_CHARGE)
            .map(|it| self.left[it % LONGEST_CHARGE].gap(there));
        let run = gaps.take_while(|wider| std::mem::replace(&mut gap, *wider) < *wider).count();
        run as i16 + if since + run == self.steps { before } else { 0 }
    }
}
