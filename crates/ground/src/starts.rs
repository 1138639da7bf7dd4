//! Where each side starts on a map, and how far each tile is from there.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::landmarks::{Landmarks, OUT_OF_REACH, enemy_of};
use crate::{Heading, MOST_STARTS, Map, MapError, Terrain, Tile};

/// A fight is indoors if no less than this share of the map is.
const INDOORS: usize = 12;
/// The second side starts about so many steps from the first, if there is room.
const APART: u16 = 24;

pub(crate) fn find_landmarks(map: &Map) -> Result<Landmarks, MapError> {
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
            (!kinds.contains(&kind(place)), near, if near == 0 { from_the_enemy } else { -from_the_enemy })
        });
        tiles
    };
    let is_hard =
        |tile: &Tile| tile.height > 0 || tile.terrain.is_difficult() || tile.terrain == Terrain::Water;
    let mut toil = if map.plan.tiles.iter().any(is_hard) { steps.clone() } else { Vec::new() };
    for (side, marks) in starts.iter().enumerate().filter(|_| map.plan.tiles.iter().any(is_hard)) {
        toil.iter_mut().zip(map.toil_from(marks[0])).for_each(|(all, from_it)| all[side] = from_it);
    }
    Ok(Landmarks { musters: starts.iter().enumerate().map(muster).collect(), steps, toil })
}

/// Finds the starts that a map does not mark. Its walls do not say which side of them is a room and which is rock.
struct Scout<'m> {
    map: &'m Map,
    /// For each tile, whether no straight walk from it leaves the map.
    is_sheltered: Vec<bool>,
}

impl<'m> Scout<'m> {
    fn of(map: &'m Map) -> Self {
        let count = map.plan.tiles.len();
        let (mut is_sheltered, mut leaves) = (vec![true; count], vec![false; count]);
        for heading in Heading::all() {
            let [east, south, _] = heading.step();
            // Each tile comes after the one that it leads to.
            for place in
                (0..count).map(|place| if (south, east) > (0, 0) { count - 1 - place } else { place })
            {
                let here = map.space_at(place as u16, 1);
                let next = map.place_of(here.corner.x + east, here.corner.y + south);
                leaves[place] = next.is_none_or(|next| map.footing(here).leads(heading) && leaves[next]);
                is_sheltered[place] &= !leaves[place];
            }
        }
        Self { map, is_sheltered }
    }

    /// A far end of the part that is most indoors, or else of the largest.
    fn first(&self) -> Option<u16> {
        let map = self.map;
        let mut steps = vec![OUT_OF_REACH; map.plan.tiles.len()];
        let open = (0..steps.len() as u16).filter(|place| map.has_room(map.space_at(*place, 1)));
        let regions = open.map(|place| map.flood(&[place], &mut steps)).filter(|region| region.len() > 1);
        let region = regions.max_by_key(|region| {
            // The rock between rooms is sheltered too, but it reaches the edge.
            let is_enclosed = !region.iter().any(|place| map.is_at_the_edge(map.space_at(*place, 1)));
            (self.indoors(region) << u8::from(is_enclosed), region.len())
        })?;
        let is_indoors = self.indoors(&region) > 0;
        region.into_iter().max_by_key(|place| self.merit(*place, is_indoors))
    }

    /// The start of a later `side`, given the steps from a tile to the nearest earlier one.
    fn next(&self, side: usize, region: &[u16], steps: impl Fn(u16) -> u16) -> u16 {
        let is_indoors = self.indoors(region) > 0;
        let worth = |place: &u16| {
            let steps = steps(*place);
            let remoteness = if side == 1 { u16::MAX - steps.abs_diff(APART) } else { steps };
            (steps > 1, self.merit(*place, is_indoors), remoteness, Reverse(*place))
        };
        region.iter().copied().max_by_key(worth).unwrap_or_default()
    }

    /// The sheltered tiles of a region, or 0 if they are too few to count.
    fn indoors(&self, region: &[u16]) -> usize {
        let count = region.iter().filter(|place| self.is_sheltered[usize::from(**place)]).count();
        if count * INDOORS >= self.is_sheltered.len() { count } else { 0 }
    }

    /// Whether it is dry, under the same roof, and has room all round it.
    fn merit(&self, place: u16, is_indoors: bool) -> [bool; 3] {
        [
            self.map.plan.tiles[usize::from(place)].terrain != Terrain::Water,
            is_indoors && self.is_sheltered[usize::from(place)],
            self.map.has_room(self.map.space_at(place, 3).shifted([-1, -1, 0])),
        ]
    }
}
