//! The squares by which a creature gets where it has chosen to go.

use highlander_ground::{Cover, Errand, Route, Router, Space, Toll, Travel};

use super::Pace;
use super::board::{Impasse, Scratch};
use super::meeting::{Meeting, Other};
use crate::field::Field;
use crate::tables::Status;
use crate::{Goal, Id};

/// It looks no further for a place to hide.
const TO_COVER: i16 = 2;
/// Once no way at all has been found, it does not search in full for so many rounds.
const BAFFLED: u32 = 3;
/// A flyer that keeps out of reach is at least so many squares above its enemy.
const CLEARANCE: i16 = 3;

/// The steps that a creature will take.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Journey {
    pub(crate) route: Route,
    /// It would go further if it had the movement.
    pub(crate) is_short: bool,
    /// What is then left of its way.
    pub(crate) left: Option<u16>,
    /// A bit for each step that leaves an enemy's reach.
    pub(crate) provoking: u64,
    /// The same for each that a creature or a zone makes difficult.
    hindered: u64,
    /// Somebody near has readied an attack.
    pub(crate) is_awaited: bool,
}

impl Field<'_> {
    #[inline(never)]
    pub(crate) fn plan_journey(&mut self, id: Id, goal: Goal, pace: &Pace, journey: &mut Journey) {
        let (mut body, travel) = (self.board[id], self.travel_for(id, goal, pace));
        // Nobody walks on air. One that hovers can be left there with no flying speed.
        if travel != Travel::Fly && self.is_aloft(id) && !body.is_clinging {
            return;
        }
        body.is_thorough |= self.board.lull.is_impatient && self.round >= body.baffled_until.into();
        let impasse = self.impasse(id, goal, (pace, travel));
        if impasse.is_some() && impasse == body.impasse && !body.is_thorough {
            return;
        }
        let Some(mut scratch) = self.board.scratch.take() else { return };
        let Scratch { router, others } = &mut *scratch;
        let minds_reach = pace.provokes_by(travel) && !matches!(goal, Goal::Flight { .. });
        journey.is_awaited = self.list_others(id, pace, others);
        router.work = others.len();
        let minded = if minds_reach { Meeting::all() } else { Meeting::all() - Meeting::AN_ATTACK };
        let toll = |from, to| (self.meeting(id, others, from, to) & minded).toll();
        loop {
            (router.is_hasty, router.has_given_up) = (!body.is_thorough, false);
            self.find_route(id, goal, (pace, travel), router, &toll, &mut journey.route);
            let is_lost = matches!(goal, Goal::Near { .. }) && journey.route.length.is_none();
            body.impasse = impasse.filter(|_| is_lost && journey.route.is_empty());
            self.cut_to_size(id, pace, others, journey);
            if is_lost && body.is_thorough {
                (body.is_thorough, body.baffled_until) = (false, (self.round + BAFFLED) as u8);
            } else if is_lost
                && router.has_given_up
                && journey.route.is_empty()
                && !journey.is_short
                && self.round >= body.baffled_until.into()
            {
                body.is_thorough = true;
                continue;
            }
            break;
        }
        self.board[id] = body;
        if let Goal::Flight { .. } = goal {
            let cost: i16 = journey.route.iter().map(|step| i16::from(step.cost)).sum();
            journey.is_short |= cost > 0 && cost >= pace.left();
        } else if let Goal::Gap { .. } = goal {
            let is_free = |space| !self.meeting(id, others, space, space).contains(Meeting::SOMEBODY);
            let gap =
                journey.route.iter().position(|step| self.board.map.is_a_gap(step.to) && is_free(step.to));
            journey.route.truncate(gap.map_or(0, |last| last + 1));
            (journey.is_short, journey.left) = (false, None);
        }
        self.meter.count(router.work * (1 + others.len() / 8));
        self.board.scratch = Some(scratch);
    }

    /// After something has happened on the way: whether the steps that are left can still be taken as they were
    /// planned. Who would strike at each is worked out afresh.
    #[inline(never)]
    pub(crate) fn review_journey(
        &mut self,
        id: Id,
        pace: &Pace,
        journey: &mut Journey,
        steps_taken: usize,
    ) -> bool {
        let Some(mut scratch) = self.board.scratch.take() else { return false };
        (journey.is_awaited, journey.provoking) = (self.list_others(id, pace, &mut scratch.others), 0);
        let (mut here, mut met) = (self.space(id), Meeting::empty());
        let is_as_planned = journey.route.iter().enumerate().skip(steps_taken).all(|(place, step)| {
            met = self.meeting(id, &scratch.others, std::mem::replace(&mut here, step.to), step.to);
            journey.provoking |= u64::from(met.contains(Meeting::AN_ATTACK)) << place;
            !met.intersects(Meeting::A_BARRING_FOE | Meeting::A_BAN)
                && met.contains(Meeting::DIFFICULTY) == (journey.hindered >> place & 1 == 1)
        });
        self.board.scratch = Some(scratch);
        is_as_planned && !met.contains(Meeting::SOMEBODY)
    }

    /// All that finding no way to its goal would hang on, unless that is more than the map.
    fn impasse(&self, id: Id, goal: Goal, (pace, travel): (&Pace, Travel)) -> Option<Impasse> {
        let Goal::Near { target, within, is_aloof: false } = goal else { return None };
        let is_free = self.board.zones.is_empty() && !self[id].is(Status::FRIGHTENED | Status::TRANSFORMED);
        let (mover, standing) = (self.mover(id, pace, travel, 0), self.formation.everyone().len() as u8);
        is_free.then(|| Impasse { from: self.space(id), to: self.space(target), within, mover, standing })
    }

    fn travel_for(&self, id: Id, goal: Goal, pace: &Pace) -> Travel {
        let (walk, here) = (pace.speed(Travel::Walk), self.space(id));
        let is_swimming =
            self.board.map.is_in_water(here) && pace.speed(Travel::Swim) > pace.speed(Travel::Fly);
        let (is_up_there, is_a_long_way) = match goal {
            Goal::Near { target, is_aloof, within } => (
                is_aloof || self.space(target).corner.z > here.corner.z,
                self.gap(id, target) - i16::from(within) > pace.left()
                    && self[target].profile.style.ranged > 0.0,
            ),
            Goal::Away { .. } | Goal::Flight { .. } => (true, false),
            Goal::Gap { .. } | Goal::Safety | Goal::Cover => (false, false),
        };
        let burrow = pace.speed(Travel::Burrow);
        let is_hovering = self.is_aloft(id) && !self.board[id].is_clinging;
        let flies = self.is_aloft(id) || is_up_there || (pace.speed(Travel::Fly) >= walk && !is_swimming);
        if here.corner.z < self.board.map.floor(here) {
            Travel::Burrow
        } else if pace.has(Travel::Fly) && flies && (is_hovering || !self[id].is(Status::PRONE)) {
            Travel::Fly
        } else if matches!(goal, Goal::Near { .. })
            && burrow > 0
            && !self.is_aloft(id)
            && (burrow > walk || (burrow == walk && is_a_long_way))
        {
            Travel::Burrow
        } else {
            Travel::Walk
        }
    }

    fn find_route(
        &self,
        id: Id,
        goal: Goal,
        (pace, travel): (&Pace, Travel),
        router: &mut Router,
        toll: &dyn Fn(Space, Space) -> Option<Toll>,
        route: &mut Route,
    ) {
        let (map, from, left) = (self.board.map, self.space(id), pace.left_by(travel));
        let above = |foe: Id| self.space(foe).top() + CLEARANCE.max(self[foe].profile.style.guard + 1);
        let errand = |height, movement: i16, suits| Errand {
            mover: self.mover(id, pace, travel, height),
            from,
            movement: movement.cast_unsigned(),
            toll,
            suits,
        };
        match goal {
            Goal::Near { target, within, is_aloof } => {
                let (there, within) = (self.space(target), i16::from(within));
                let surface = there.at_height(there.corner.z.max(map.floor(there)));
                let height =
                    if is_aloof { above(target).min(there.top() + within) } else { surface.corner.z };
                let suits = |space: Space| {
                    let (gap, view) = (space.gap(surface), || map.view(space, surface));
                    gap <= within
                        && self.cover_between(space, surface) != Cover::Total
                        && (gap <= 1 || !view().is_obscured)
                };
                router.approach(map, &errand(height, left, &suits), surface, route);
            }
            Goal::Gap { facing } => {
                let there = self.space(facing);
                router.approach(map, &errand(0, left, &|space| space.gap(there) <= 1), there, route);
            }
            Goal::Away { from: foe, up_to } => {
                let there = self.space(foe);
                let is_enough_to_rise = travel == Travel::Fly
                    && self[foe].profile.block.speed.fly == 0
                    && map.headroom(from) - there.top() > self[foe].profile.style.guard;
                let suits = |space: Space| {
                    !is_enough_to_rise
                        && space.gap(there) <= up_to.into()
                        && self.cover_between(space, there) != Cover::Total
                };
                let height = if is_enough_to_rise { above(foe).max(from.corner.z) } else { from.corner.z };
                router.retreat(map, &errand(height, left, &suits), there, route);
            }
            Goal::Flight { from: foe } => {
                let height = if self[foe].profile.block.speed.fly == 0 { above(foe) } else { 0 };
                router.retreat(
                    map,
                    &errand(height.max(from.corner.z), left, &|_| true),
                    self.space(foe),
                    route,
                );
            }
            Goal::Safety => {
                router.seek(map, &errand(from.corner.z, left, &|space| !self.is_hazardous(id, space)), route);
            }
            Goal::Cover => {
                if let Some(spot) = self.hiding_place(id, left.min(TO_COVER)) {
                    let suits = |space: Space| space.at_height(spot.corner.z) == spot;
                    router.seek(map, &errand(from.corner.z, left.min(from.gap(spot) + 1), &suits), route);
                }
            }
        }
    }

    /// Adds what creatures, zones and crawling cost, and ends the route at the last square that it can pay for and stay in.
    fn cut_to_size(&self, id: Id, pace: &Pace, others: &[Other], journey: &mut Journey) {
        let (mut spent, mut here, mut kept) = (pace.spent, self.space(id), (0, 0));
        let crawls = u8::from(self[id].is(Status::PRONE));
        (journey.is_short, journey.provoking, journey.hindered) = (false, 0, 0);
        for (place, step) in journey.route.iter_mut().enumerate() {
            let met = self.meeting(id, others, here, step.to);
            if met.intersects(Meeting::A_BARRING_FOE | Meeting::A_BAN) {
                break;
            }
            step.cost += crawls + u8::from(met.contains(Meeting::DIFFICULTY) && !step.counts_terrain);
            journey.provoking |= u64::from(met.contains(Meeting::AN_ATTACK)) << place;
            journey.hindered |= u64::from(met.contains(Meeting::DIFFICULTY)) << place;
            (spent, here) = (spent + i16::from(step.cost), step.to);
            if spent > pace.speed(step.travel) {
                journey.is_short = true;
                break;
            }
            if !met.contains(Meeting::SOMEBODY) && self.board.map.has_room(step.to) {
                kept = (place + 1, spent - pace.spent);
            }
        }
        journey.route.truncate(kept.0);
        journey.left = journey.route.length.map(|length| length.saturating_sub(kept.1.cast_unsigned()));
    }
}
