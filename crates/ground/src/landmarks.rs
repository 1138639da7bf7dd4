//! How far each square is on foot from each start. That puts a floor under the way between any two, which is
//! what leads a search round a wall.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use crate::starts::Scout;
use crate::{Heading, MOST_STARTS, Map, MapError, Mover, Space, Square, Terrain, Tile, Travel};

pub(crate) const OUT_OF_REACH: u16 = u16::MAX;

#[derive(Debug, Default)]
pub(crate) struct Landmarks {
    /// For each tile.
    steps: Vec<[u16; MOST_STARTS]>,
    /// The same in movement, for one that only walks. Empty where that is no different.
    toil: Vec<[u16; MOST_STARTS]>,
    /// For each start, every tile that can be reached, in the order in which a side fills them.
    pub(crate) musters: Vec<Vec<u16>>,
}

impl Landmarks {
    pub(crate) fn of(map: &Map) -> Result<Self, MapError> {
        let (width, scout) = (map.plan.width, Scout::of(map));
        let mut starts: Vec<Vec<u16>> = (map.plan.starts.iter())
            .map(|marks| marks.iter().map(|(x, y)| (y * width + x) as u16).collect())
            .collect();
        if starts.is_empty() {
            starts.push(vec![scout.first().ok_or(MapError::NoRoom)?]);
        }
        let (region, from_the_first) = map.spread(&starts[0][..1]);
        let mut marks = starts.iter().flatten().map(|place| usize::from(*place));
        if let Some(place) = marks.find(|place| from_the_first[*place] == OUT_OF_REACH) {
            return Err(MapError::CutOff(place % width + 1, place / width + 1));
        }
        let mut steps = vec![[OUT_OF_REACH; MOST_STARTS]; map.plan.tiles.len()];
        for side in 0..MOST_STARTS {
            if side == starts.len() {
                let to_the_nearest =
                    |place: u16| steps[usize::from(place)].into_iter().fold(OUT_OF_REACH, u16::min);
                starts.push(vec![scout.next(side, &region, to_the_nearest)]);
            }
            let (_, from_it) = map.spread(&starts[side][..1]);
            steps.iter_mut().zip(from_it).for_each(|(all, from_it)| all[side] = from_it);
        }
        let muster = |(side, marks): (usize, &Vec<u16>)| {
            let (mut tiles, from_the_marks) = map.spread(marks);
            let kind = |place: &u16| {
                let tile = map.plan.tiles[usize::from(*place)];
                (tile.terrain == Terrain::Water, tile.height)
            };
            let kinds: BTreeSet<_> = marks.iter().map(kind).collect();
            // The marks that are nearest to the enemy are filled first, and after them the squares that are furthest.
            // A large side spills into the water, or off its wall, only when nothing else is left.
            tiles.sort_by_cached_key(|place| {
                let near = from_the_marks[usize::from(*place)];
                let from_the_enemy = i32::from(steps[usize::from(*place)][enemy_of(side)]);
                (
                    !kinds.contains(&kind(place)),
                    near,
                    if near == 0 { from_the_enemy } else { -from_the_enemy },
                )
            });
            tiles
        };
        let is_hard =
            |tile: &Tile| tile.height > 0 || tile.terrain.is_difficult() || tile.terrain == Terrain::Water;
        let mut toil = if map.plan.tiles.iter().any(is_hard) { steps.clone() } else { Vec::new() };
        for (side, marks) in starts.iter().enumerate().filter(|_| map.plan.tiles.iter().any(is_hard)) {
            toil.iter_mut().zip(map.toil_from(marks[0])).for_each(|(all, from_it)| all[side] = from_it);
        }
        Ok(Self { musters: starts.iter().enumerate().map(muster).collect(), steps, toil })
    }
}

/// The side that another one faces.
fn enemy_of(side: usize) -> usize {
    usize::from(side == 0)
}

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
    fn toil_from(&self, source: u16) -> Vec<u16> {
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

    #[inline]
    pub(crate) fn space_at(&self, place: u16, span: i16) -> Space {
        let width = self.plan.width as u16;
        let space =
            Space { corner: Square { x: (place % width) as i16, y: (place / width) as i16, z: 0 }, span };
        space.at_height(self.floor(space))
    }

    /// The tiles that can be walked to from `sources`, the nearest first, and the steps to each.
    fn spread(&self, sources: &[u16]) -> (Vec<u16>, Vec<u16>) {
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
