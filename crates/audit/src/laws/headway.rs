//! The way round obstacles is a matter of tactics, but over clear ground nobody stops short of where it is going.

use highlander_engine::{Goal, Id};
use highlander_ground::{Space, Travel};
use highlander_statblock::Condition;

use super::Case;
use crate::Law;
use crate::books::Books;
use crate::geometry::{Stretch, way};
use crate::tape::{Reading, require};

/// A way of more squares than this may be taken in several parts.
const LONGEST: i16 = 60;

/// A creature that has set out for another, with nothing between them.
#[derive(Clone, Copy)]
pub(super) struct ClearRun {
    there: Space,
    /// How far apart the two were, and how near it meant to come.
    gap: i16,
    within: i16,
}

impl Case<'_> {
    /// Holds a run on which nothing has happened to the `movement` that it had for it.
    pub(super) fn headway(&mut self, id: Id, run: ClearRun, movement: i16) -> Reading {
        let most = run.within.max(run.gap - movement);
        require!(
            self.tape,
            Law::NoIdling,
            across(self.books.space(id), run.there) <= most,
            "nothing kept {} from coming within {} feet of its goal",
            self.books.name(id),
            5 * most
        );
        Ok(())
    }
}

impl Books<'_> {
    pub(super) fn clear_run(&self, id: Id, goal: Goal) -> Option<ClearRun> {
        let Goal::Near { target, within, is_aloof: false } = goal else { return None };
        let (here, there) = (self.space(id), self.space(target));
        let (gap, stretch) = (across(here, there), Stretch::round(here, there));
        let is_in_the_way = |it: Id| {
            it != id
                && it != target
                && self.takes_up_room(it)
                && stretch.gap(self.space(it)) <= self[it].guard
        };
        let is_clear = gap <= LONGEST
            && here.corner.z == there.corner.z
            && here.span == self.spans(id)[1]
            && self.zones().is_empty()
            && !self.is(id, Condition::Prone)
            && !self.is(id, Condition::Frightened)
            && self.own_speed(id, Travel::Walk) > 0
            && !self.ids().any(is_in_the_way)
            && self.tiles().is_bare(stretch, here.corner.z);
        is_clear.then_some(ClearRun { there, gap, within: within.into() })
    }
}

/// The distance between two spaces, seen from above.
fn across(one: Space, other: Space) -> i16 {
    let [east, south, _] = way(one, other);
    east.abs().max(south.abs())
}
