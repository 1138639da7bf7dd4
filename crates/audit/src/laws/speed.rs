//! A creature's own movement, square by square.

use highlander_engine::{Beat, Event, Id, Motion};
use highlander_ground::{Space, Travel};
use highlander_statblock::Stride;

use super::Case;
use super::headway::Trip;
use crate::Law;
use crate::books::Books;
use crate::geometry::squares;
use crate::tape::{Mark, Reading, due, require};

/// What a movement is paid from.
#[derive(Clone, Copy)]
pub(super) enum Allowance {
    Turn,
    Feature(Stride),
}

impl Case<'_> {
    /// Reads one movement, if one is next.
    pub(super) fn journey(&mut self, id: Id, allowance: Allowance, provokes: bool) -> Reading<bool> {
        let goal = match *self.tape.next() {
            Mark::Beat(Beat::SetsOut(who, goal)) if who == id => goal,
            _ => return Ok(false),
        };
        self.tape.pass();
        let (books, name, start) = (&self.books, self.books.name(id), self.books.space(id));
        let before = if let Allowance::Turn = allowance { books[id].body.moved } else { 0 };
        let (mut spent, mut last_step, mut last_travel) = (before, None, None);
        // If nothing but steps follows, `undisturbed` keeps up with the tape.
        let mut undisturbed = self.tape.place();
        (self.books[id].body.is_passing, self.books[id].body.fell_short) = (true, None);
        loop {
            let parting = self.parting_blows(id, provokes)?;
            let Mark::Event(Event::Steps { id: who, to, motion: Motion::Own(travel), cost, .. }) =
                *self.tape.next()
            else {
                break;
            };
            self.leave(id, &parting, to, travel)?;
            self.tape.pass();
            require!(self.tape, Law::Speed, who == id && !self.books.is_over(), "it was for {name} to move");
            spent += i16::from(cost);
            self.lawful_step(id, to, travel, cost)?;
            let most = self.books.movement(id, allowance, travel);
            require!(
                self.tape,
                Law::Speed,
                spent <= most,
                "{name} has {} feet to move, and this makes {}",
                5 * most,
                5 * spent
            );
            let from = self.books.space(id);
            self.books.step(id, to);
            self.books[id].body.is_clinging =
                travel == Travel::Climb && to.corner.z > self.books.tiles().floor(to);
            (last_step, last_travel, undisturbed) = (Some(self.tape.place()), Some(travel), undisturbed + 1);
            if !self.books.zones().is_empty() {
                self.feel_zones(id, true)?;
            }
            self.readied_blows(id, from, to)?;
        }
        self.books[id].body.is_passing = false;
        // What befalls it on the way may stop it anywhere.
        let has_chosen_to_stop = last_step == Some(self.tape.place());
        let is_free = !has_chosen_to_stop || self.books.is_free_for(id, self.books.space(id));
        let is_undisturbed = undisturbed == self.tape.place();
        due!(self.tape, Law::Speed, Mark::Beat(Beat::Halts(who)) if who == id && is_free, "{name} was to go on, or stop in a free space");
        if is_undisturbed {
            let travel = last_travel.unwrap_or_else(|| self.books.slowest_travel(id));
            let all = self.books.movement(id, allowance, travel);
            self.headway(
                id,
                goal,
                Trip { start, travel, movement: (all - before).max(0), left: (all - spent).max(0) },
            )?;
        }
        if let Allowance::Turn = allowance {
            self.books[id].body.moved = spent;
        } else {
            self.books[id].body.fell_short = None;
        }
        if self.books.space(id) != start {
            let round = self.books.round;
            self.books.ground.iter_mut().for_each(|it| it.last_stir = round);
            self.after_moving(id, true)?;
        }
        Ok(true)
    }

    fn lawful_step(&mut self, id: Id, to: Space, travel: Travel, cost: u8) -> Reading {
        let (books, name) = (&self.books, self.books.name(id));
        if let Some(why) = books.bar_to(id, to, travel) {
            return Err(self.tape.broken(Law::Speed, format_args!("{name} cannot take this step: {why}")));
        }
        // A step up or down a cliff may leave what is in the square to the step that lands there.
        let [bare, full] = books.cost_of(id, to, travel);
        let lands = travel == Travel::Climb && to.corner.z == books.tiles().floor(to);
        let may_be_less = to.corner.z != books.space(id).corner.z && !lands && (bare..full).contains(&cost);
        let holds = (!may_be_less).then_some(cost == full);
        self.tape.weigh(Law::Speed, holds, format_args!("this step costs {name} {} feet", 5 * full))
    }
}

impl Books<'_> {
    /// The squares that an allowance gives it, by one way of moving.
    fn movement(&self, id: Id, allowance: Allowance, travel: Travel) -> i16 {
        match (allowance, self.speed(id, travel)) {
            (Allowance::Turn, speed) => speed * (1 + self[id].body.dashes),
            (Allowance::Feature(Stride::Feet(feet)), _) => squares(feet),
            (Allowance::Feature(Stride::HalfSpeed), speed) => speed / 2,
            (_, speed) => speed,
        }
    }

    /// Of the ways that it has to cross dry ground.
    fn slowest_travel(&self, id: Id) -> Travel {
        let ways = [Travel::Walk, Travel::Fly, Travel::Burrow].into_iter();
        ways.filter(|it| self.speed(id, *it) > 0).min_by_key(|it| self.speed(id, *it)).unwrap_or_default()
    }
}
