//! Makes a map of a plan, by working out all its tables.

use crate::clearings::Clearings;
use crate::footing::{Footing, LARGEST_SPAN};
use crate::starts::find_landmarks;
use crate::{Heading, Map, MapError, Plan, Terrain};

impl Map {
    #[doc(hidden)]
    pub fn new(plan: Plan) -> Result<Self, MapError> {
        plan.check()?;
        let mut map = Self::bare(plan);
        map.footings = map.survey();
        map.clearings = Clearings::of(&map.plan);
        map.has_gaps = map.footings.iter().flatten().any(|footing| footing.is_a_gap());
        map.landmarks = find_landmarks(&map)?;
        Ok(map)
    }

    fn survey(&self) -> Vec<[Footing; LARGEST_SPAN]> {
        let width = self.plan.width;
        let corner = |place: usize| ((place % width) as i16, (place / width) as i16);
        let of_tile = |(x, y)| std::array::from_fn(|size| self.under(x, y, size as i16 + 1));
        let mut footings: Vec<_> = (0..self.plan.tiles.len()).map(corner).map(of_tile).collect();
        for (place, size) in
            (0..footings.len()).flat_map(|place| (0..LARGEST_SPAN).map(move |size| (place, size)))
        {
            let fits = |x, y| self.place_of(x, y).is_some_and(|place| footings[place][size].fits());
            // A larger space that fits on both sides of an edge has straddled it, so only one square needs to ask.
            let passes = |(x, y): (i16, i16), (east, south): (i16, i16)| {
                fits(x, y)
                    && fits(x + east, y + south)
                    && (size > 0 || !self.has_thin_wall(x, y, east, south))
            };
            let (x, y) = corner(place);
            let is_open = |heading: &Heading| match heading.step() {
                [east, south, _] if east == 0 || south == 0 => passes((x, y), (east, south)),
                // Nobody cuts a corner.
                [east, south, _] => {
                    passes((x, y), (east, 0))
                        && passes((x + east, y), (0, south))
                        && passes((x, y), (0, south))
                        && passes((x, y + south), (east, 0))
                }
            };
            footings[place][size].exits = Heading::all().filter(is_open).map(|it| 1 << it.0).sum();
        }
        footings
    }

    fn under(&self, x: i16, y: i16, span: i16) -> Footing {
        let mut footing = Footing { marks: Footing::FITS, ..Footing::NONE };
        for (east, south) in (0..span * span).map(|place| (place % span, place / span)) {
            let tile = self.tile(x + east, y + south);
            let is_split =
                (tile.has_wall_east && east + 1 < span) || (tile.has_wall_south && south + 1 < span);
            if tile.terrain.is_solid() || is_split {
                footing.marks &= !Footing::FITS;
            }
            footing.marks |= if tile.terrain.is_difficult() { Footing::DIFFICULT } else { 0 };
            footing.marks |= if tile.terrain == Terrain::Water { Footing::WATER } else { 0 };
            (footing.floor, footing.light) = (footing.floor.max(tile.height), footing.light.max(tile.light));
        }
        footing
    }
}
