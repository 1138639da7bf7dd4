//! Where to go, and the way round obstacles, are matters of tactics. But a creature goes where it has set out for: over
//! clear ground it neither stops short of that nor runs past it.

use highlander_engine::{Goal, Id};
use highlander_ground::{Space, Travel};
use highlander_statblock::Condition;

use super::Case;
use crate::Law;
use crate::books::Books;
use crate::geometry::{Stretch, across, apart, way, widened};
use crate::tape::{Reading, require};

/// A way of more squares than this may be taken in several parts.
const LONGEST: i16 = 60;
/// Nobody goes further than so many squares to hide.
const TO_COVER: i16 = 3;

/// A movement on which nothing has happened but its steps.
#[derive(Clone, Copy)]
pub(super) struct Trip {
    pub(super) start: Space,
    /// How it took its last step, or else its slowest way.
    pub(super) travel: Travel,
    /// The squares that it had for that way of moving, and has left.
    pub(super) movement: i16,
    pub(super) left: i16,
}

impl Case<'_> {
    pub(super) fn headway(&mut self, id: Id, goal: Goal, trip: Trip) -> Reading {
        let (books, name) = (&self.books, self.books.name(id));
        let is_unhampered = trip.start.span == books.spans(id)[1]
            && books.zones().is_empty()
            && !books.is(id, Condition::Prone)
            && !books.is(id, Condition::Frightened)
            && [Travel::Walk, Travel::Fly].into_iter().any(|it| books.own_speed(id, it) > 0);
        match goal {
            Goal::Near { target, within, is_aloof } if is_unhampered => {
                self.approach([id, target], within.into(), is_aloof, trip)
            }
            Goal::Away { from, up_to } => self.retreat([id, from], Some(up_to.into()), is_unhampered, trip),
            Goal::Flight { from } => self.retreat([id, from], None, is_unhampered, trip),
            Goal::Cover if is_unhampered && books.space(id) != trip.start => {
                let around = Stretch::under(widened(trip.start, TO_COVER));
                let is_served = books.is_concealed(id) || !books.is_clear_of_others([id; 2], around);
                require!(self.tape, Law::NoIdling, is_served, "{name} went to hide, and is in plain view");
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn approach(&mut self, [id, target]: [Id; 2], within: i16, is_aloof: bool, trip: Trip) -> Reading {
        let (books, name, tiles) = (&self.books, self.books.name(id), self.books.tiles());
        let (here, there) = (books.space(id), books.space(target));
        let (gap, stretch, floor) =
            (across(trip.start, there), Stretch::round(trip.start, there), tiles.floor(there));
        if gap > LONGEST
            || there.corner.z < floor
            || !books.is_clear_of_others([id, target], stretch)
            || !tiles.is_bare(stretch, floor)
        {
            return Ok(());
        }
        // Half way down a cliff is no clear ground.
        let is_climbing = trip.start.corner.z > floor && books.own_speed(id, Travel::Fly) == 0;
        let mut fell_short = None;
        if trip.start.corner.z == there.corner.z && !is_aloof && !is_climbing {
            let (least, most) = (within.min(gap), within.max(gap - trip.movement));
            let now = across(here, there);
            require!(
                self.tape,
                Law::NoIdling,
                now <= most,
                "nothing kept {name} from coming within {} feet of its goal",
                5 * most
            );
            require!(
                self.tape,
                Law::NoIdling,
                now >= least,
                "{name} had come near enough at {} feet",
                5 * least
            );
            fell_short = (now > within || trip.left > 0).then_some(now > within);
        }
        let is_done = trip.left > 0 && trip.movement <= LONGEST && here != trip.start;
        // Nobody rises through the one that it makes for.
        let is_beneath = across(here, there) == 0 && above(there, here) == 1;
        match trip.travel {
            Travel::Fly if is_done && !is_beneath && tiles.0.ceiling.is_none() => {
                let least = if is_aloof { within.min(books[target].guard + 1) } else { 0 };
                let is_there = apart(here, there) <= within && (!is_aloof || above(here, there) >= least);
                require!(self.tape, Law::NoIdling, is_there, "nothing kept {name} from flying to its place");
            }
            Travel::Burrow if is_done && there.corner.z == floor => {
                require!(
                    self.tape,
                    Law::NoIdling,
                    here.corner.z == floor,
                    "nothing kept {name} from coming up"
                );
            }
            Travel::Burrow if across(here, there) > within && gap - across(here, there) >= here.span => {
                require!(
                    self.tape,
                    Law::NoIdling,
                    tiles.is_buried(here),
                    "{name} was to burrow under the ground"
                );
            }
            _ => {}
        }
        self.books[id].body.fell_short = fell_short;
        Ok(())
    }

    /// One that has run out of movement on its way, with nothing better to do, `dashes`. One that has arrived does not.
    pub(super) fn haste(&mut self, id: Id, dashes: bool) -> Reading {
        let Some(fell_short) = self.books[id].body.fell_short.take().filter(|_| self.books.is_keen(id))
        else {
            return Ok(());
        };
        let (name, due) =
            (self.books.name(id), if dashes { "had no need to dash" } else { "could have dashed" });
        require!(self.tape, Law::NoIdling, dashes == fell_short, "{name} {due}");
        Ok(())
    }

    /// One that only backs off goes `up_to` so many squares.
    fn retreat(
        &mut self,
        [id, foe]: [Id; 2],
        up_to: Option<i16>,
        is_unhampered: bool,
        trip: Trip,
    ) -> Reading {
        let (books, name) = (&self.books, self.books.name(id));
        let (start, here, there) = (trip.start, books.space(id), books.space(foe));
        let is_away = remoteness(here, there) >= remoteness(start, there);
        require!(self.tape, Law::NoIdling, is_away, "{name} was to go away from {}", books.name(foe));
        let (gap, is_level) = (across(start, there), start.corner.z == there.corner.z);
        let is_free = is_unhampered
            && books.tiles().is_open()
            && trip.movement <= LONGEST
            && books.is_clear_of_others([id, foe], Stretch::under(widened(start, trip.movement)));
        let flies = books.own_speed(id, Travel::Fly) > 0 && start.corner.z >= 0;
        if is_free && flies && up_to.is_some() && books[foe].block.speed.fly == 0 {
            let is_safe = trip.left == 0 || above(here, there) > books[foe].guard;
            require!(self.tape, Law::NoIdling, is_safe, "nothing kept {name} from rising out of reach");
        } else if is_free && is_level && gap > books[foe].guard {
            let due = (gap + trip.movement).min(up_to.map_or(i16::MAX, |most| most.max(gap)));
            let is_there = across(here, there) == due;
            require!(
                self.tape,
                Law::NoIdling,
                is_there,
                "{name} was to end {} feet from {}",
                5 * due,
                books.name(foe)
            );
        }
        Ok(())
    }
}

impl Books<'_> {
    /// Whether nobody but these two is in a stretch of ground, or can reach into it.
    fn is_clear_of_others(&self, two: [Id; 2], stretch: Stretch) -> bool {
        let mut others = self.ids().filter(|it| !two.contains(it) && self.takes_up_room(*it));
        others.all(|it| stretch.gap(self.space(it)) > self[it].guard)
    }
}

/// How many squares `one` is over `other`: 1 if it is just on top.
fn above(one: Space, other: Space) -> i16 {
    way(other, one)[2]
}

/// The square of the straight distance between their middles, seen from above.
fn remoteness(one: Space, other: Space) -> i32 {
    let half_squares = |ours: i16, theirs: i16| i32::from(2 * (ours - theirs) + one.span - other.span);
    half_squares(one.corner.x, other.corner.x).pow(2) + half_squares(one.corner.y, other.corner.y).pow(2)
}
