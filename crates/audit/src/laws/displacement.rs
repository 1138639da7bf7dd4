//! Being put somewhere on a map: placed, pushed, pulled, teleported, carried along, or moved to where there is room.

use highlander_engine::{Beat, Event, Given, Id, Motion};
use highlander_ground::{Space, Travel};
use highlander_statblock::Modifier;

use super::Case;
use crate::Law;
use crate::books::{Books, Effect, Ground};
use crate::geometry::{across, apart, axes, moved, single, squares, way, widened};
use crate::tape::{Mark, Reading, due, require};

/// Nobody is pushed or held further than so many squares.
const FURTHEST: i16 = 60;
/// The nearest of the eight directions is no further off than the angle with this cosine.
const NEARLY_STRAIGHT: f64 = 0.9;

impl<'p> Case<'p> {
    /// Reads the map and everyone's place on it, unless the fight is in the pit.
    pub(super) fn take_places(&mut self) -> Reading {
        let Mark::Beat(Beat::Ground(map)) = *self.tape.next() else { return Ok(()) };
        self.tape.pass();
        self.books.ground = Some(Ground::new(map));
        self.books.order.clone().into_iter().try_for_each(|id| self.place(id))?;
        self.accounts()
    }

    fn place(&mut self, id: Id) -> Reading {
        let is_aloft =
            self.given(|who, it| (who == id && matches!(it, Given::Aloft)).then_some(())).is_some();
        let (books, name) = (&self.books, self.books.name(id));
        let is_held_up = is_aloft && books[id].block.speed.fly > 0;
        let is_free =
            |at| books.is_free_for(id, at) && (is_held_up || at.corner.z == books.tiles().floor(at));
        let at = due!(
            self.tape,
            Law::Displacement,
            Mark::Event(Event::Placed { id: who, at, .. }) if who == id && is_free(at) => at,
            "{name} was to be put in a free space on the ground"
        );
        self.books[id].body.space = at;
        Ok(())
    }

    pub(super) fn place_a_newcomer(&mut self, id: Id, caller: Id) -> Reading {
        // One that has split shrinks.
        let before = self.books.space(caller);
        while self.books.space(caller).span > self.books.spans(caller)[1]
            && self.shift(caller, Motion::Nudged)?.is_some()
        {}
        self.place(id)?;
        self.require_the_nearest_place(id, self.books.space(caller))?;
        if self.books.space(caller) != before {
            self.keep_footing(caller)?;
            self.feel_zones_anew(caller, false)?;
        }
        self.feel_zones_anew(id, false)
    }

    fn require_the_nearest_place(&mut self, id: Id, wish: Space) -> Reading {
        let (is_nearest, name) = (!self.books.has_a_nearer_place(id, wish), self.books.name(id));
        require!(self.tape, Law::Displacement, is_nearest, "there was a nearer free space for {name}");
        Ok(())
    }

    /// Reads one square of `motion`, if that is next, and gives where it was from.
    pub(super) fn shift(&mut self, id: Id, motion: Motion) -> Reading<Option<Space>> {
        let Mark::Event(Event::Steps { id: who, to, motion: how, cost, .. }) = *self.tape.next() else {
            return Ok(None);
        };
        if (who, how) != (id, motion) {
            return Ok(None);
        }
        self.tape.pass();
        let (tiles, around) = (self.books.tiles(), widened(to, 1));
        let is_on_a_cliff = || (tiles.floor(to) + 1..tiles.floor(around)).contains(&to.corner.z);
        let (name, body) = (self.books.name(id), &mut self.books[id].body);
        let is_near =
            motion == Motion::Teleported || apart(single(body.space.corner), single(to.corner)) <= 1;
        require!(
            self.tape,
            Law::Displacement,
            is_near && cost == 0,
            "{name} was to be moved by one square, at no cost"
        );
        body.is_clinging = body.is_clinging && motion == Motion::Nudged && is_on_a_cliff();
        body.runs.clear();
        body.fell_short = None;
        Ok(Some(std::mem::replace(&mut body.space, to)))
    }

    /// Reads its way to a place that is due.
    pub(super) fn shift_to(&mut self, law: Law, id: Id, due: Space, motion: Motion) -> Reading {
        while self.books.space(id) != due {
            if self.shift(id, motion)?.is_none() {
                let verb = if motion == Motion::Fell { "fall" } else { "be carried along" };
                return Err(self.tape.missed(law, format!("{} was to {verb}", self.books.name(id))));
            }
        }
        Ok(())
    }

    pub(super) fn shove(&mut self, [user, id]: [Id; 2], feet: u16, motion: Motion) -> Reading {
        if self.books[id].is_gone() || self.books[id].body.is_inside || user == id {
            return Ok(());
        }
        let (name, from, start) = (self.books.name(id), self.books.space(user), self.books.space(id));
        for _ in 0..squares(feet).min(FURTHEST) {
            let here = self.books.space(id);
            let ways = if motion == Motion::Pushed {
                away(from, start, here)
            } else {
                nearer(from, here, self.books.holds(user, id))
            };
            if self.shift(id, motion)?.is_none() {
                if !ways.is_empty() && ways.iter().all(|to| self.books.has_way(id, here, *to)) {
                    return Err(self
                        .tape
                        .missed(Law::Displacement, format!("nothing stops {name} short of {feet} feet")));
                }
                break;
            }
            let to = self.books.space(id);
            let is_lawful = ways.contains(&to) && self.books.has_way(id, here, to);
            require!(self.tape, Law::Displacement, is_lawful, "{name} cannot be moved that way");
        }
        if self.books.space(id) == start { Ok(()) } else { self.after_moving(id, false) }
    }

    pub(super) fn teleport(&mut self, id: Id, feet: u16) -> Reading {
        let Some(from) = self.shift(id, Motion::Teleported)? else { return Ok(()) };
        let (books, to) = (&self.books, self.books.space(id));
        let is_lawful = apart(single(from.corner), single(to.corner)) <= squares(feet)
            && books.is_free_for(id, to)
            && books.is_clear(books.lookout(from), to)
            && (to.corner.z == books.tiles().floor(to) || books.own_speed(id, Travel::Fly) > 0);
        require!(
            self.tape,
            Law::Displacement,
            is_lawful,
            "{} was to go to a free space in sight, within {feet} feet",
            books.name(id)
        );
        self.after_moving(id, false)
    }

    pub(super) fn after_moving(&mut self, id: Id, is_its_own_doing: bool) -> Reading {
        self.each_effect(
            |it| (it.bearer == id || it.source == id) && it.is_hold(),
            |case, hold| case.strain(&hold, id, is_its_own_doing),
        )?;
        if !is_its_own_doing && !self.books.zones().is_empty() {
            self.feel_zones(id, true)?;
        }
        self.keep_footing(id)?;
        // One that is hidden is not found in the middle of its own turn.
        if self.books.acting == Some(id) && self.books.is_hidden(id) {
            Ok(())
        } else {
            self.find_the_hidden()
        }
    }

    /// Whoever is tied to one that has moved comes along, or is let go.
    fn strain(&mut self, hold: &Effect<'p>, mover: Id, is_its_own_doing: bool) -> Reading {
        let Effect { bearer, source, serial, .. } = *hold;
        if hold.has(Modifier::Swallowed) {
            return self.shift_to(
                Law::Displacement,
                bearer,
                single(self.books.space(source).corner),
                Motion::Carried,
            );
        }
        let (other, reach) = (if source == mover { bearer } else { source }, hold.using.farthest());
        let reach = reach.filter(|it| *it < FURTHEST).unwrap_or(1);
        if self.books.gap(mover, other) <= reach {
            return Ok(());
        }
        let comes_along =
            if hold.has(Modifier::Attached) { bearer == mover } else { source == mover && is_its_own_doing };
        let (comes_along, before) =
            (comes_along && !self.books[other].body.is_inside, self.books.space(other));
        while comes_along && self.shift(other, Motion::Carried)?.is_some() {}
        let (books, there) = (&self.books, self.books.space(other));
        if there == before {
            if comes_along {
                // There may be no room for it.
                self.tape.abstain(Law::Displacement);
            }
            return self.end_effect(Law::Displacement, serial);
        }
        let is_lawful = books.gap(mover, other) <= reach && books.is_free_for(other, there);
        require!(
            self.tape,
            Law::Displacement,
            is_lawful,
            "{} was to be brought to a free space within reach",
            books.name(other)
        );
        self.after_moving(other, false)
    }

    /// After anything that may have changed what holds it up, or whether it has a space of its own.
    pub(super) fn keep_footing(&mut self, id: Id) -> Reading {
        if self.books[id].is_gone() || self.books.is_decided {
            return Ok(());
        }
        let swallower = self.books.borne_by(id).find(|it| it.has(Modifier::Swallowed)).map(|it| it.source);
        let was_inside = std::mem::replace(&mut self.books[id].body.is_inside, swallower.is_some());
        if let Some(swallower) = swallower {
            return self.shift_to(
                Law::Displacement,
                id,
                single(self.books.space(swallower).corner),
                Motion::Carried,
            );
        }
        if self.books.must_fall(id) {
            self.fall(id)?;
        }
        if !self.books.takes_up_room(id) {
            return Ok(());
        }
        let is_resized = std::mem::take(&mut self.books[id].body.is_resized);
        let (books, here) = (&self.books, self.books.space(id));
        let may_stay = books[id].body.is_passing
            || (books.tiles().fits(here) && books.occupants(id, here).next().is_none());
        if may_stay && !was_inside && !is_resized {
            return Ok(());
        }
        while self.shift(id, Motion::Nudged)?.is_some() {}
        let (books, now) = (&self.books, self.books.space(id));
        // One that has grown stays as it is if there is no room anywhere near, which the auditor does not search for.
        let grown = Space { span: books.spans(id)[1], ..here };
        let may_be_stuck = is_resized && now == here && !books.is_free_for(id, grown);
        let is_free = books.is_free_for(id, now);
        let due = format_args!("{} was to go to a free space", books.name(id));
        self.tape.weigh(Law::Displacement, (is_free || !may_be_stuck).then_some(is_free), due)?;
        if here.corner.z <= self.books.tiles().floor(here) {
            self.require_the_nearest_place(id, here)?;
        }
        if now != here {
            self.feel_zones_anew(id, now.corner != here.corner)?;
        }
        // Making room may have taken it off its cliff.
        if self.books.must_fall(id) { self.keep_footing(id) } else { Ok(()) }
    }
}

impl Books<'_> {
    /// Whether no wall, rising ground or creature stops a shove.
    fn has_way(&self, id: Id, from: Space, to: Space) -> bool {
        self.tiles().is_passable(from, to)
            && to.corner.z >= self.tiles().floor(to)
            && self.occupants(id, to).next().is_none()
            && self.is_clear(from, to)
    }

    /// One that is under the ground looks from the surface.
    fn lookout(&self, from: Space) -> Space {
        moved(from, [0, 0, (self.tiles().floor(from) - from.corner.z).max(0)])
    }

    /// Whether there is room for it on the ground, in sight of `wish` and nearer to that than it is now.
    fn has_a_nearer_place(&self, id: Id, wish: Space) -> bool {
        let (tiles, [least, own]) = (self.tiles(), self.spans(id));
        let nearer = across(single(wish.corner), single(self.space(id).corner)) - 1;
        let steps = (-nearer..=nearer).flat_map(|x| (-nearer..=nearer).map(move |y| [x, y, 0]));
        // It squeezes only where walls make it.
        let widest = |step| {
            (least..=own).rev().map(|span| Space { span, ..moved(wish, step) }).find(|it| tiles.fits(*it))
        };
        let mut places = steps.filter_map(widest).map(|it| moved(it, [0, 0, tiles.floor(it) - it.corner.z]));
        places.any(|it| self.is_free_for(id, it) && self.is_clear(self.lookout(wish), it))
    }
}

/// The steps from `here` in the direction of `start` from `user`.
fn away(user: Space, start: Space, here: Space) -> Vec<Space> {
    let [east, south] = [0, 1]
        .map(|it| f64::from(2 * (axes(start.corner)[it] - axes(user.corner)[it]) + start.span - user.span));
    let is_straight = |&[x, y]: &[i16; 2]| {
        let [x, y] = [x, y].map(f64::from);
        (x, y) != (0.0, 0.0) && x * east + y * south >= NEARLY_STRAIGHT * x.hypot(y) * east.hypot(south)
    };
    let steps = (-1..=1).flat_map(|x| (-1..=1).map(move |y| [x, y]));
    steps.filter(is_straight).map(|[x, y]| moved(here, [x, y, 0])).collect()
}

/// The steps from `here` that bring it nearer to `user`, until the two are neighbours. Only one that `is_held` is lifted.
fn nearer(user: Space, here: Space, is_held: bool) -> Vec<Space> {
    let [east, south, up] = way(here, user);
    let (across, rise) =
        (east.abs().max(south.abs()), if up < -1 || (up > 1 && is_held) { up.signum() } else { 0 });
    let steps = [[east.signum(), 0], [0, south.signum()], [east.signum(), south.signum()], [0, 0]];
    let gains = |[x, y]: &[i16; 2]| match across {
        2.. => (east - x).abs().max((south - y).abs()) < across,
        _ => (*x, *y) == (0, 0) && rise != 0,
    };
    steps.into_iter().filter(gains).map(|[x, y]| moved(here, [x, y, rise])).collect()
}
