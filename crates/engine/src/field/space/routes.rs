//! The squares by which a creature gets where it has chosen to go.

use highlander_ground::{Cover, Errand, Heading, Route, Router, Space, Toll, Travel};
use highlander_statblock::Size;

use super::Pace;
use crate::Id;
use crate::field::{Fate, Field, Goal, Spent};
use crate::tables::{Knacks, Status};

/// How many squares a creature goes out of its way to pass an enemy that bars it, an enemy's reach, or a harmful zone.
const ROUND_A_FOE: u16 = 8;
const ROUND_A_REACH: u16 = 10;
const ROUND_A_HAZARD: u16 = 6;
/// It looks no further for a place to hide.
const TO_COVER: i16 = 3;
/// A flyer that keeps out of reach is at least so many squares above its enemy.
const CLEARANCE: i16 = 3;

/// The memory that finding a route takes.
#[derive(Debug)]
pub(super) struct Scratch {
    router: Router,
    others: Vec<Other>,
}

impl Default for Scratch {
    fn default() -> Self {
        Self { router: Router::default(), others: Vec::with_capacity(crate::field::IDS) }
    }
}

/// Somebody whom a mover may come across.
#[derive(Clone, Copy, Debug)]
struct Other {
    space: Space,
    bars_the_way: bool,
    /// Its space is difficult terrain.
    slows: bool,
    /// The reach that it would strike the mover for leaving; 0 if it would not.
    reach: i16,
    /// The mover cannot bring itself to come any nearer.
    is_feared: bool,
}

/// The steps that a creature will take.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Journey {
    pub(crate) route: Route,
    /// It would go further if it had the movement.
    pub(crate) is_short: bool,
    /// What is then left of its way.
    pub(crate) left: Option<u16>,
}

impl Field<'_> {
    /// The reach of the opportunity attack that `foe` is ready to make on `id`, if any.
    #[inline(always)]
    pub(crate) fn guard_against(&self, foe: Id, id: Id) -> Option<i16> {
        let it = &self[foe];
        let has_a_reaction = || {
            let has_more = self.board[foe].extra_opportunities < self.mobility(foe).extra_opportunities;
            it.can_react()
                || (has_more && !it.is(Status::INCAPACITATED | Status::SURPRISED | Status::NO_REACTIONS))
        };
        let reach = it.profile.style.guard;
        (reach > 0 && it.fate == Fate::Up && self.is_foe(foe, id) && has_a_reaction()).then_some(reach)
    }

    /// The enemies who would strike it if it left.
    pub(crate) fn guards_of(&self, id: Id) -> impl Iterator<Item = Id> {
        self.formation.enemies(self[id].side).filter(move |foe| {
            self.gap(*foe, id) <= self[*foe].profile.style.guard
                && self.guard_against(*foe, id).is_some()
                && self.is_open_to(*foe, id)
                && self.sees(*foe, id)
        })
    }

    /// Whether a zone would do it harm at `space`.
    pub(crate) fn is_hazardous(&self, id: Id, space: Space) -> bool {
        self.zones().any(|(zone, rule)| rule.within.is_a_hazard() && self.would_enfold(zone, id, space))
    }

    /// Whether walls leave only one way in and one way out.
    pub(crate) fn is_a_gap(&self, space: Space) -> bool {
        let map = self.board.map;
        map.can_conceal()
            && Heading::all().filter(|heading| map.shoved(space, *heading).is_some()).count() <= 2
    }

    #[inline(never)]
    pub(crate) fn plan_journey(&mut self, id: Id, goal: Goal, pace: &Pace, journey: &mut Journey) {
        let Some(mut scratch) = self.board.scratch.take() else { return };
        let Scratch { router, others } = &mut *scratch;
        let travel = self.travel_for(id, goal, pace);
        let minds_reach = pace.provokes_by(travel) && !matches!(goal, Goal::Flight { .. });
        self.list_others(id, pace, minds_reach, others);
        router.work = others.len();
        let toll = |from, to| self.toll(id, others, from, to);
        self.find_route(id, goal, (pace, travel), router, &toll, &mut journey.route);
        self.cut_to_size(id, pace, others, journey);
        if let Goal::Gap { .. } = goal {
            let gap =
                journey.route.iter().position(|step| self.is_a_gap(step.to) && !is_taken(others, step.to));
            journey.route.truncate(gap.map_or(0, |last| last + 1));
            (journey.is_short, journey.left) = (false, None);
        }
        self.meter.count(router.work * (1 + others.len() / 8));
        self.board.scratch = Some(scratch);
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
        let flies = self.is_aloft(id) || is_up_there || (pace.speed(Travel::Fly) >= walk && !is_swimming);
        if here.corner.z < self.board.map.floor(here) {
            Travel::Burrow
        } else if pace.has(Travel::Fly) && flies && !self[id].is(Status::PRONE) {
            Travel::Fly
        } else if matches!(goal, Goal::Near { .. })
            && burrow > 0
            && (burrow > walk || (burrow == walk && is_a_long_way))
        {
            Travel::Burrow
        } else {
            Travel::Walk
        }
    }

    fn list_others(&self, id: Id, pace: &Pace, minds_reach: bool, others: &mut Vec<Other>) {
        let (me, here) = (&self[id], self.space(id));
        let is_slippery = pace.knacks.intersects(Knacks::SLIPS_PAST | Knacks::INCORPOREAL);
        others.clear();
        for &other in self.formation.everyone() {
            let (it, space) = (&self[other], self.space(other));
            let is_feared = self.owes(id, Status::FRIGHTENED, other);
            let is_near = space.gap(here) <= pace.left() + it.profile.style.guard + here.span + 1;
            if other == id || !(is_near || is_feared) || !self.takes_up_room(other) {
                continue;
            }
            let (is_foe, is_tiny) = (self.is_foe(other, id), it.size == Size::Tiny);
            let gives_way = self.ruleset.friends_give_way && (is_tiny || !it.is_able());
            let is_of_a_size = (it.size as u8).abs_diff(me.size as u8) < 2;
            others.push(Other {
                space,
                bars_the_way: is_foe && is_of_a_size && !gives_way && !is_slippery,
                slows: !(self.ruleset.friends_give_way && (is_tiny || !is_foe)),
                reach: self.guard_against(other, id).filter(|_| minds_reach).unwrap_or(0),
                is_feared,
            });
        }
    }

    #[inline(always)]
    fn toll(&self, id: Id, others: &[Other], from: Space, to: Space) -> Option<Toll> {
        let mut toll = Toll::default();
        for other in others {
            let gap = other.space.gap(to);
            if gap == 0 {
                toll.is_taken = true;
                toll.detour += if other.bars_the_way { ROUND_A_FOE } else { 1 };
            } else if gap > other.reach && other.reach > 0 && other.space.gap(from) <= other.reach {
                toll.detour += ROUND_A_REACH;
            }
            if other.is_feared && gap < other.space.gap(from) {
                return None;
            }
        }
        if self.board.zones.is_empty() { Some(toll) } else { self.with_zones(id, toll, from, to) }
    }

    #[inline(never)]
    fn with_zones(&self, id: Id, mut toll: Toll, from: Space, to: Space) -> Option<Toll> {
        for (zone, rule) in self.zones() {
            let knacks = rule.within.passives.mobility.knacks;
            if knacks.contains(Knacks::BARRIER) && zone.area.touches(to) && !zone.area.touches(from) {
                return None;
            }
            if self.would_enfold(zone, id, to) {
                let is_new = !zone.area.touches(from);
                toll.detour += u16::from(knacks.contains(Knacks::DIFFICULT_GROUND) && is_new);
                toll.detour += if rule.within.is_a_hazard() && is_new { ROUND_A_HAZARD } else { 0 };
            }
        }
        Some(toll)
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
        let (map, from) = (self.board.map, self.space(id));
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
                router.approach(map, &errand(height, pace.left(), &suits), surface, route);
            }
            Goal::Gap { facing } => {
                let there = self.space(facing);
                router.approach(map, &errand(0, pace.left(), &|space| space.gap(there) <= 1), there, route);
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
                router.retreat(map, &errand(height, pace.left(), &suits), there, route);
            }
            Goal::Flight { from: foe } => {
                let height = if self[foe].profile.block.speed.fly == 0 { above(foe) } else { 0 };
                router.retreat(
                    map,
                    &errand(height.max(from.corner.z), pace.left(), &|_| true),
                    self.space(foe),
                    route,
                );
            }
            Goal::Safety => {
                router.seek(
                    map,
                    &errand(from.corner.z, pace.left(), &|space| !self.is_hazardous(id, space)),
                    route,
                );
            }
            Goal::Cover => {
                let suits = |space| self.is_concealed_at(id, space);
                router.seek(map, &errand(from.corner.z, pace.left().min(TO_COVER), &suits), route);
            }
        }
    }

    /// Adds what creatures, zones and crawling cost, and ends the route at the last square that it can pay for and stay in.
    fn cut_to_size(&self, id: Id, pace: &Pace, others: &[Other], journey: &mut Journey) {
        let (mut spent, mut here, mut kept) = (pace.spent, self.space(id), (0, 0));
        let crawls = u8::from(self[id].is(Status::PRONE));
        journey.is_short = false;
        for (place, step) in journey.route.iter_mut().enumerate() {
            let met = || others.iter().filter(|other| other.space.gap(step.to) == 0);
            let is_rough = |(zone, rule): (_, &crate::tables::ZoneRule)| {
                rule.within.passives.mobility.knacks.contains(Knacks::DIFFICULT_GROUND)
                    && self.would_enfold(zone, id, step.to)
            };
            let is_slowed = met().any(|other| other.slows) || self.zones().any(is_rough);
            step.cost += crawls + u8::from(is_slowed && !step.counts_terrain);
            if met().any(|other| other.bars_the_way) || self.toll(id, others, here, step.to).is_none() {
                break;
            }
            (spent, here) = (spent + i16::from(step.cost), step.to);
            if spent > pace.speed(step.travel) {
                journey.is_short = true;
                break;
            }
            if met().next().is_none() && self.board.map.has_room(step.to) {
                kept = (place + 1, spent - pace.spent);
            }
        }
        journey.route.truncate(kept.0);
        journey.left = journey.route.length.map(|length| length.saturating_sub(kept.1.cast_unsigned()));
    }

    /// Whether it has readied an attack for whoever comes within its reach.
    #[inline(always)]
    pub(crate) fn is_lying_in_wait(&self, id: Id) -> bool {
        self[id].spent.contains(Spent::READIED) && self[id].can_react()
    }
}

fn is_taken(others: &[Other], space: Space) -> bool {
    others.iter().any(|other| other.space.gap(space) == 0)
}
