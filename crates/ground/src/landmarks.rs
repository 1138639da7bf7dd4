//! How far each square is on foot from each start. That puts a floor under the way between any two, which is
//! what leads a search round a wall.

use std::collections::BTreeSet;

use crate::starts::Scout;
use crate::{Heading, MOST_STARTS, Map, MapError, Space, Square, Terrain};

pub(crate) const OUT_OF_REACH: u16 = u16::MAX;

#[derive(Debug, Default)]
pub(crate) struct Landmarks {
    /// For each tile.
    steps: Vec<[u16; MOST_STARTS]>,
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
        Ok(Self { musters: starts.iter().enumerate().map(muster).collect(), steps })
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
        let steps = |square: Square| self.landmarks.steps.get(self.place_of(square.x, square.y)?);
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
