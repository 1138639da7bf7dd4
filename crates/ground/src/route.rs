//! The way to somewhere: straight where that is free, and by a search where it is not.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::legs::Leg;
use crate::search::{Node, Search};
use crate::{Errand, Heading, Map, Route, Space, Square, Travel};

/// The search works in a window of this many squares each way, which holds the largest map.
const WINDOW: i16 = 256;
const NODES: usize = 1 << 16;
/// A straight way may cost so many squares more than the distance. One that is spent on this turn counts double.
const MOST_WASTE: u16 = 4;
const WASTE_NOW: u16 = 2;
/// On ground with no edge, no search looks at more squares than this.
const FAR_ENOUGH: usize = 2_400;
/// A hasty one looks at so many, and so many more for each square of the way.
const A_GLANCE: usize = 120;
const GLANCES_A_SQUARE: usize = 16;

/// Marks a place on the frontier whose steps ahead have been taken.
const SECOND_LOOK: u64 = 1 << 31;

/// Finds routes. It takes all its memory at once.
#[doc(hidden)]
#[derive(Debug)]
pub struct Router {
    nodes: Vec<Node>,
    frontier: BinaryHeap<Reverse<u64>>,
    trail: Vec<Heading>,
    stamp: u16,
    /// The squares that it has looked at.
    pub work: usize,
    /// It soon gives up a search for a target, and goes to the nearest place that it has found.
    pub is_hasty: bool,
    /// Its last search was given up so.
    pub has_given_up: bool,
}

impl Default for Router {
    fn default() -> Self {
        Self {
            nodes: vec![Node::default(); NODES],
            frontier: BinaryHeap::with_capacity(NODES),
            trail: Vec::with_capacity(NODES),
            stamp: 0,
            work: 0,
            is_hasty: false,
            has_given_up: false,
        }
    }
}

impl Router {
    /// Goes towards `target` as far as the first place that suits, or else as near as it can.
    pub fn approach(&mut self, map: &Map, errand: &Errand<'_>, target: Space, route: &mut Route) {
        if !self.go_straight(map, errand, target, route) {
            self.search(map, errand, Some(target), route);
        }
    }

    /// Goes to the nearest place that suits, if its movement can take it to one.
    pub fn seek(&mut self, map: &Map, errand: &Errand<'_>, route: &mut Route) {
        self.search(map, errand, None, route);
    }

    /// Goes away from `threat` for as long as places suit.
    pub fn retreat(&mut self, map: &Map, errand: &Errand<'_>, threat: Space, route: &mut Route) {
        let remoteness = |space: Space| {
            let (ours, theirs) = (space.middle(), threat.middle());
            (ours[0] - theirs[0]).pow(2) + (ours[1] - theirs[1]).pow(2)
        };
        let (mut here, mut spent) = (errand.from, 0);
        route.clear();
        while spent < errand.movement && !route.is_full() {
            let is_better = |leg: &Leg| {
                remoteness(leg.step.to) > remoteness(here)
                    && map.has_room(leg.step.to)
                    && (errand.suits)(leg.step.to)
                    && (errand.toll)(here, leg.step.to).is_some_and(|toll| toll.detour == 0)
            };
            let away = Heading::between(threat, here);
            let legs = [0, 1, -1, 2, -2]
                .into_iter()
                .filter_map(|turn| map.leg(&errand.mover, here, away.turned(turn)));
            let Some(leg) = legs.inspect(|_| self.work += 1).find(is_better) else { break };
            route.add(here, leg);
            (here, spent) = (leg.step.to, spent + leg.cost);
        }
        if errand.mover.travel == Travel::Fly {
            errand.come_to_rest(map, here, route);
        }
    }

    /// Takes the cheapest step that comes nearer, and says whether that is good enough: the way is as short as any
    /// can be, or ends within its movement, or is too long for that anyway and wastes little.
    #[inline(always)]
    fn go_straight(&mut self, map: &Map, errand: &Errand<'_>, target: Space, route: &mut Route) -> bool {
        let (mut here, mut spent, mut wasted) = (errand.from, 0, 0);
        route.clear();
        while !errand.ends_at(map, spent, here) {
            let gap = here.gap_on_the_plan(target);
            if spent > errand.movement && !map.has_obstacles && wasted == 0 {
                route.length = Some(spent + gap.cast_unsigned());
                return true;
            }
            let Some(leg) = errand.next_leg(map, here, target, spent) else { return false };
            let (nearer, is_now) = (leg.step.to.gap_on_the_plan(target) < gap, spent < errand.movement);
            wasted += (leg.cost - u16::from(nearer)) * if is_now { WASTE_NOW } else { 1 };
            if wasted > MOST_WASTE {
                return false;
            }
            route.add(here, leg);
            (here, spent, self.work) = (leg.step.to, spent + leg.cost, self.work + 1);
        }
        spent += errand.come_to_rest(map, here, route);
        route.length = Some(spent);
        spent <= errand.movement || wasted == 0 || spent.saturating_sub(wasted) > errand.movement
    }

    #[inline(never)]
    fn search(&mut self, map: &Map, errand: &Errand<'_>, target: Option<Space>, route: &mut Route) {
        let Square { x, y, .. } = errand.from.corner;
        let origin = if map.is_boundless() { [x - WINDOW / 2, y - WINDOW / 2] } else { [0, 0] };
        let mut search = Search { map, errand, target, origin, is_greedy: false };
        // A way that is too long for this turn need not be the very shortest.
        search.is_greedy = self.is_hasty && search.left(errand.from) > u32::from(errand.movement) + 1;
        self.begin();
        self.reach(&search, errand.from, Node::default());
        let most_work = match target {
            Some(_) if self.is_hasty => {
                self.work + A_GLANCE + GLANCES_A_SQUARE * search.left(errand.from) as usize
            }
            _ if map.is_boundless() => self.work + FAR_ENOUGH,
            _ => usize::MAX,
        };
        let (mut nearest, mut patience) = ((u32::MAX, errand.from), u32::MAX);
        let (mut has_arrived, mut is_on_the_way, mut may_stop_short) = (false, false, true);
        while let Some(Reverse(key)) = self.frontier.pop() {
            let (estimate, node) = ((key >> 32) as u32, self.nodes[usize::from(key as u16)]);
            let here = search.space_of(key as u16, node);
            if estimate > patience || self.work > most_work {
                break;
            } else if key & SECOND_LOOK != 0 {
                self.expand(&search, here, node, &[2, -2, 3, -3, 4]);
                continue;
            }
            let left = search.left(here);
            if estimate > search.estimate(node.price, left) {
                continue;
            }
            has_arrived = errand.ends_at(map, node.spent.into(), here);
            if may_stop_short && !has_arrived && search.is_well_on_the_way(node, here) {
                is_on_the_way = search.has_a_straight_way(errand.from) && search.has_a_straight_way(here);
                // That walks all the way, so it is tried once.
                may_stop_short = false;
            }
            if has_arrived || is_on_the_way {
                nearest = (left, here);
                break;
            }
            nearest = if left < nearest.0 { (left, here) } else { nearest };
            patience = patience.min(search.patience(estimate, here));
            // Most ways lead ahead, so the steps aside and back wait until those are used up.
            if target.is_some() && self.is_hasty && self.frontier.len() < NODES {
                self.frontier.push(Reverse((key + (1 << 32)) | SECOND_LOOK));
                self.expand(&search, here, node, &[0, 1, -1]);
            } else {
                self.expand(&search, here, node, &[0, 1, -1, 2, -2, 3, -3, 4]);
            }
        }
        self.has_given_up = self.work > most_work && patience == u32::MAX;
        route.clear();
        let end = if has_arrived || target.is_some() { nearest.1 } else { errand.from };
        let (end, mut spent) = self.retrace(&search, end, route);
        let is_beside = target.is_some_and(|target| end.gap_on_the_plan(target) <= 1);
        if has_arrived || is_beside || errand.mover.travel == Travel::Fly {
            spent = spent.saturating_add(errand.come_to_rest(map, end, route));
        }
        let left = if has_arrived { 0 } else { nearest.0 as u16 };
        route.length = (has_arrived || is_on_the_way).then_some(spent.saturating_add(left));
    }

    fn begin(&mut self) {
        self.frontier.clear();
        self.stamp = self.stamp.wrapping_add(1);
        if self.stamp == 0 {
            self.nodes.fill(Node::default());
            self.stamp = 1;
        }
    }

    /// Takes the steps that are so many eighths of a turn from straight ahead.
    #[inline(never)]
    fn expand(&mut self, search: &Search<'_>, here: Space, node: Node, turns: &[i8]) {
        let [east, south, _] = search.target.map_or([0; 3], |target| here.offset(target));
        let ahead = Heading::along(east.into(), south.into());
        self.work += turns.len();
        for heading in turns.iter().map(|turn| ahead.turned(*turn)) {
            let known =
                search.place_of(here.shifted(heading.step())).map(|place| self.nodes[usize::from(place)]);
            if known
                .is_none_or(|known| known.stamp == self.stamp && known.price <= node.price.saturating_add(1))
            {
                continue;
            }
            let Some(leg) = search.map.leg(&search.errand.mover, here, heading) else { continue };
            let spent = u16::from(node.spent) + leg.cost;
            if search.target.is_none() && spent > search.errand.movement {
                continue;
            }
            let Some(toll) = search.errand.toll(node.spent.into(), here, leg.step.to) else { continue };
            let price = node.price.saturating_add(leg.cost).saturating_add(toll.detour);
            self.reach(
                search,
                leg.step.to,
                Node { price, spent: spent.min(255) as u8, came_by: heading, ..node },
            );
        }
    }

    #[inline(always)]
    fn reach(&mut self, search: &Search<'_>, space: Space, node: Node) {
        let Some(place) = search.place_of(space) else { return };
        let known = &mut self.nodes[usize::from(place)];
        if (known.stamp == self.stamp && known.price <= node.price) || self.frontier.len() == NODES {
            return;
        }
        *known = Node { stamp: self.stamp, z: space.corner.z as i8, span: space.span as u8, ..node };
        // Of equals, the nearest as the crow flies is looked at first.
        let straight =
            search.target.map_or(0, |target| space.straight_gap_squared(target).min(0x7fff)) as u64;
        let estimate = u64::from(search.estimate(node.price, search.left(space)));
        self.frontier.push(Reverse(estimate << 32 | straight << 16 | u64::from(place)));
    }

    /// Gives where the way ends, which for a flyer may be at another level than `end`, and what it costs.
    fn retrace(&mut self, search: &Search<'_>, end: Space, route: &mut Route) -> (Space, u16) {
        let (mut here, start) = (end, search.place_of(search.errand.from));
        self.trail.clear();
        while let Some(place) = search.place_of(here).filter(|place| Some(*place) != start) {
            let came_by = self.nodes[usize::from(place)].came_by;
            self.trail.push(came_by);
            here = here.shifted(came_by.turned(4).step());
        }
        let (mut here, mut spent) = (search.errand.from, 0_u16);
        for heading in self.trail.iter().rev() {
            let Some(leg) = search.map.leg(&search.errand.mover, here, *heading) else { break };
            route.add(here, leg);
            (here, spent) = (leg.step.to, spent.saturating_add(leg.cost));
        }
        (here, spent)
    }
}
