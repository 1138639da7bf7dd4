//! How far it is on foot from one square to another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::landmarks::{Landmarks, OUT_OF_REACH, enemy_of};
use crate::{Heading, MOST_STARTS, Map, Mover, Square, Travel};

impl Map {
    /// How far back in its side's ranks a square is.
    pub(crate) fn steps_from_the_enemy(&self, side: u8, square: Square) -> u16 {
        let enemy = enemy_of(usize::from(side) % MOST_STARTS);
        self.place_of(square.x, square.y).map_or(0, |place| self.landmarks.steps[place][enemy])
    }

    /// Nobody walks between the two corners in fewer steps.
    #[doc(hidden)]
    #[inline(always)]
    pub fn least_steps(&self, from: Square, to: Square) -> i16 {
        self.least(&self.landmarks.steps, from, to)
    }

    /// About the least movement that it takes `mover` to get between the two.
    #[inline(always)]
    pub(crate) fn least_toil(&self, mover: &Mover, from: Square, to: Square) -> i16 {
        let has_a_knack =
            mover.travel != Travel::Walk || mover.climbs || mover.swims || mover.ignores_difficult_terrain;
        let Landmarks { steps, toil, .. } = &self.landmarks;
        self.least(if has_a_knack || toil.is_empty() { steps } else { toil }, from, to)
    }

    /// The movement that a walker of one square needs from `source` to each tile.
    pub(crate) fn toil_from(&self, source: u16) -> Vec<u16> {
        let walker = Mover { span: 1, least_span: 1, walks: true, ..Mover::default() };
        let mut toil = vec![OUT_OF_REACH; self.plan.tiles.len()];
        let mut frontier = BinaryHeap::from([Reverse((0, source))]);
        toil[usize::from(source)] = 0;
        while let Some(Reverse((so_far, place))) = frontier.pop() {
            let (here, is_stale) = (self.space_at(place, 1), so_far > toil[usize::from(place)]);
            for leg in
                Heading::all().filter(|_| !is_stale).filter_map(|heading| self.leg(&walker, here, heading))
            {
                let (cost, Square { x, y, .. }) =
                    (so_far.saturating_add(leg.cost).min(OUT_OF_REACH - 1), leg.step.to.corner);
                if let Some(there) = self.place_of(x, y).filter(|there| cost < toil[*there]) {
                    toil[there] = cost;
                    frontier.push(Reverse((cost, there as u16)));
                }
            }
        }
        toil
    }

    #[inline(always)]
    fn least(&self, table: &[[u16; MOST_STARTS]], from: Square, to: Square) -> i16 {
        let steps = |square: Square| table.get(self.place_of(square.x, square.y)?);
        match (steps(from), steps(to)) {
            (Some(from), Some(to)) if from[0].max(to[0]) != OUT_OF_REACH => {
                let most = from.iter().zip(to).map(|(from, to)| from.abs_diff(*to)).fold(0, u16::max);
                most.min(i16::MAX as u16) as i16
            }
            _ => 0,
        }
    }

    /// The tiles that can be walked to from `sources`, the nearest first, and the steps to each.
    pub(crate) fn spread(&self, sources: &[u16]) -> (Vec<u16>, Vec<u16>) {
        let mut steps = vec![OUT_OF_REACH; self.plan.tiles.len()];
        (self.flood(sources, &mut steps), steps)
    }

    pub(crate) fn flood(&self, sources: &[u16], steps: &mut [u16]) -> Vec<u16> {
        let is_new = |place: &&u16| std::mem::replace(&mut steps[usize::from(**place)], 0) == OUT_OF_REACH;
        let (mut reached, mut next) = (sources.iter().filter(is_new).copied().collect::<Vec<_>>(), 0);
        while let Some(&place) = reached.get(next) {
            let here = self.space_at(place, 1);
            let exits = Heading::all().filter(|heading| self.footing(here).leads(*heading));
            for there in exits.map(|heading| here.shifted(heading.step()).corner) {
                if let Some(there) = self.place_of(there.x, there.y).filter(|it| steps[*it] == OUT_OF_REACH) {
                    steps[there] = steps[usize::from(place)] + 1;
                    reached.push(there as u16);
                }
            }
            next += 1;
        }
        reached
    }
}
