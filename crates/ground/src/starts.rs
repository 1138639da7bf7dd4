//! Starting places for a map that marks none. Its walls do not say which side of them is a room and which is rock.

use std::cmp::Reverse;

use crate::landmarks::OUT_OF_REACH;
use crate::{Heading, Map, Terrain};

/// A fight is indoors if no less than this share of the map is.
const INDOORS: usize = 12;
/// The second side starts about so many steps from the first, if there is room.
const APART: u16 = 24;

/// What makes one tile a better start than another.
pub(crate) struct Scout<'m> {
    map: &'m Map,
    /// For each tile, whether no straight walk from it leaves the map.
    is_sheltered: Vec<bool>,
}

impl<'m> Scout<'m> {
    pub(crate) fn of(map: &'m Map) -> Self {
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
    pub(crate) fn first(&self) -> Option<u16> {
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
    pub(crate) fn next(&self, side: usize, region: &[u16], steps: impl Fn(u16) -> u16) -> u16 {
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
