//! What every roll of the d20 has in common.

use highlander_statblock::{Bonus, Modifier};

use crate::field::{Field, Roles, Scene};
use crate::tables::Status;
use crate::{Edge, Id};

/// All that bears on one roll of the d20.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Leaning {
    pub(crate) bonus: i32,
    pub(crate) advantage: bool,
    pub(crate) disadvantage: bool,
    /// A 1 is rolled again.
    pub(crate) is_lucky: bool,
}

impl Leaning {
    #[inline]
    pub(crate) fn edge(self) -> Edge {
        match (self.advantage, self.disadvantage) {
            (true, false) => Edge::Advantage,
            (false, true) => Edge::Disadvantage,
            _ => Edge::None,
        }
    }

    #[inline(always)]
    pub(super) fn take(&mut self, modifier: Modifier, count: i32, add: &mut impl FnMut(Bonus) -> i32) {
        match modifier {
            Modifier::Advantage(_) => self.advantage = true,
            Modifier::Disadvantage(_) => self.disadvantage = true,
            Modifier::Lucky => self.is_lucky = true,
            Modifier::Add(bonus, _) => self.bonus = added(self.bonus, add(bonus), count),
            _ => {}
        }
    }
}

pub(super) fn added(sum: i32, bonus: i32, count: i32) -> i32 {
    sum.saturating_add(bonus.saturating_mul(count)).clamp(-LARGEST_BONUS, LARGEST_BONUS)
}

/// Keeps sums of a homebrew file's bonuses from overflowing.
const LARGEST_BONUS: i32 = 1_000_000;

impl<'p> Field<'p> {
    /// A scene in which nothing is being done to anyone.
    pub(crate) fn alone(&self, id: Id) -> Scene<'p> {
        Scene::new(Roles::new(id, id), &self[id].profile.no_move)
    }

    /// Exhaustion: a penalty by the level, or disadvantage from `level` on.
    #[inline]
    pub(super) fn tire(&self, lean: &mut Leaning, id: Id, level: u8) {
        if self.ruleset.exhaustion_is_a_penalty {
            lean.bonus -= 2 * i32::from(self[id].exhaustion);
        } else {
            lean.disadvantage |= self[id].exhaustion >= level;
        }
    }

    /// Fear tells only while its source is in sight.
    #[inline]
    pub(super) fn is_afraid(&self, id: Id) -> bool {
        self[id].is(Status::FRIGHTENED)
            && self
                .borne_by(id)
                .any(|it| it.status.contains(Status::FRIGHTENED) && self.looms_over(it.source, id))
    }
}
