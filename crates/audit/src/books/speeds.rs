//! How fast a creature is on a map, and what a step costs it.

use highlander_engine::Id;
use highlander_ground::{Space, Travel};
use highlander_statblock::{Condition, Modifier, Size};

use super::Books;
use crate::geometry::{apart, axes, squares, takes_in, widened};

impl Books<'_> {
    /// Its own speed for a way of moving as it is now, in squares.
    pub(crate) fn own_speed(&self, id: Id, travel: Travel) -> i16 {
        let speed = &self[id].block.speed;
        let or_walking = |own: u16, knack| if self.has(id, knack) { own.max(speed.walk) } else { own };
        let granted = |(it, _)| if let Modifier::Flies(feet) = it { feet } else { 0 };
        let feet = match travel {
            Travel::Walk => speed.walk,
            Travel::Climb => or_walking(speed.climb, Modifier::Climbs),
            Travel::Swim => or_walking(speed.swim, Modifier::Swims),
            Travel::Fly => self.modifiers(id).map(granted).fold(speed.fly, u16::max),
            Travel::Burrow if self.tiles().0.is_earth || self.has(id, Modifier::Tunnels) => speed.burrow,
            Travel::Burrow => 0,
        };
        if feet == 0 || !self.can_move(id) || self.has(id, Modifier::Away) || self[id].body.is_inside {
            return 0;
        }
        let change =
            |(it, count)| if let Modifier::SpeedChange(feet) = it { feet.average() * count } else { 0 };
        let (tiredness, is_revised) = (self.exhaustion(id), self.is_revised());
        let feet = i32::from(feet) + self.modifiers(id).map(change).sum::<i32>()
            - if is_revised { 5 * tiredness } else { 0 };
        let is_a_load = |held: Id| self[held].size as usize + 2 > self[id].size as usize;
        let drags = !self.has(id, Modifier::Abducts)
            && self.made_by(id).any(|it| it.conditions.contains(Condition::Grappled) && is_a_load(it.bearer));
        let halvings = [self.has(id, Modifier::HalfSpeed), !is_revised && tiredness >= 2, drags];
        let doubled = feet << u8::from(self.has(id, Modifier::DoubleSpeed));
        squares(doubled >> halvings.into_iter().filter(|it| *it).count()).min(1000)
    }

    /// Without a speed for it, a creature climbs and swims out of its walking speed.
    pub(crate) fn speed(&self, id: Id, travel: Travel) -> i16 {
        match self.own_speed(id, travel) {
            0 if matches!(travel, Travel::Climb | Travel::Swim) => self.own_speed(id, Travel::Walk),
            speed => speed,
        }
    }

    /// The best of those that are of use where it is.
    pub(crate) fn best_speed(&self, id: Id) -> i16 {
        let swims = self.tiles().is_wet(self.space(id)).then_some(Travel::Swim);
        let ways = [Travel::Walk, Travel::Fly, Travel::Burrow].into_iter().chain(swims);
        ways.map(|it| self.own_speed(id, it)).max().unwrap_or(0)
    }

    fn goes_through_a_wall(&self, id: Id, to: Space) -> bool {
        let span = self.spans(id)[0];
        !self.tiles().is_passable(Space { span, ..self.space(id) }, Space { span, ..to })
    }

    /// Why it cannot take this step, if it cannot.
    pub(crate) fn bar_to(&self, id: Id, to: Space, travel: Travel) -> Option<&'static str> {
        let (from, tiles, [least, own]) = (self.space(id), self.tiles(), self.spans(id));
        let length = (0..3).map(|it| axes(from.corner)[it].abs_diff(axes(to.corner)[it])).max();
        let (level, floor, is_ghostly) = (to.corner.z, tiles.floor(to), self.has(id, Modifier::Incorporeal));
        let is_across = (from.corner.x, from.corner.y) != (to.corner.x, to.corner.y);
        let is_level = level == floor && level == from.corner.z;
        let steps_down = level == floor && level < from.corner.z;
        let is_by_a_cliff = || {
            let around = widened(Space { span: own, ..to }, 1);
            tiles.floor(around) >= level.max(from.corner.z)
        };
        let suits_the_ground = match travel {
            Travel::Walk => is_level && !tiles.is_wet(to),
            Travel::Swim => is_level && tiles.is_wet(to),
            Travel::Climb => level >= floor && level != from.corner.z && (steps_down || is_by_a_cliff()),
            Travel::Fly => {
                level == floor
                    || (level > floor && tiles.0.ceiling.is_none_or(|it| level + to.span <= it.into()))
            }
            Travel::Burrow => level <= floor.max(from.corner.z),
        };
        let bars = |other: Id| {
            let gives_way = self.is_revised() && (self[other].size == Size::Tiny || !self.is_able(other));
            self.is_foe(other, id)
                && (self[other].size as usize).abs_diff(self[id].size as usize) < 2
                && !gives_way
        };
        let is_feared = |it: Id| self.is_from(id, Condition::Frightened, it) && self.takes_up_room(it);
        let is_new = |area| takes_in(area, to) && !takes_in(area, from);
        Some(if length != Some(1) || !(least..=own).contains(&to.span) {
            "it is not to a neighbouring square"
        } else if !self.is_able(id) || self.speed(id, travel) == 0 {
            "it has no speed for it"
        } else if tiles.is_off(to) || (!is_ghostly && (!tiles.fits(to) || self.goes_through_a_wall(id, to))) {
            "a wall is in the way"
        } else if is_across && to.span < own && tiles.fits(Space { span: to.span + 1, ..to }) {
            "it squeezes where there is room"
        } else if !suits_the_ground {
            "the ground there is not crossed in that way"
        } else if !is_ghostly && !self.has(id, Modifier::SlipsPast) && self.occupants(id, to).any(bars) {
            "an enemy is in the way"
        } else if self.zones_with(Modifier::Barrier).any(|it| is_new(it.area)) {
            "a barrier is in the way"
        } else if self.ids().any(|it| is_feared(it) && apart(to, self.space(it)) < self.gap(id, it)) {
            "it is towards what it fears"
        } else {
            return None;
        })
    }

    /// What a step costs in itself, and with what is in the square that it goes to.
    pub(crate) fn cost_of(&self, id: Id, to: Space, travel: Travel) -> [u8; 2] {
        let is_on_foot = !matches!(travel, Travel::Fly | Travel::Burrow);
        let is_laboured = matches!(travel, Travel::Climb | Travel::Swim) && self.own_speed(id, travel) == 0;
        let slows = |it: Id| !self.is_revised() || (self[it].size != Size::Tiny && self.is_foe(it, id));
        let is_difficult = (is_on_foot && self.tiles().is_rough(to))
            || self.occupants(id, to).any(slows)
            || self.zones_with(Modifier::DifficultGround).any(|it| self.enfolds(it, id, to));
        let is_slowed =
            (is_difficult && !self.has(id, Modifier::SureFooted)) || self.goes_through_a_wall(id, to);
        let bare = 1 + u8::from(is_laboured) + u8::from(self.is(id, Condition::Prone));
        [bare, bare + u8::from(is_slowed) + u8::from(self.is_squeezed(id, to))]
    }
}
