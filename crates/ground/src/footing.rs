//! Where each size of creature can stand, and which ways it can step from there.

use crate::{Heading, Light, Map, Terrain};

/// The squares along a side of the largest creature.
pub(crate) const LARGEST_SPAN: usize = 4;

/// What is under a space with its corner on one tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footing {
    /// A bit for each heading in which no wall is in the way.
    exits: u8,
    pub(crate) floor: u8,
    pub(crate) light: Light,
    marks: u8,
}

impl Footing {
    const FITS: u8 = 1;
    const DIFFICULT: u8 = 2;
    const WATER: u8 = 4;

    pub(crate) const NONE: Self = Self { exits: 0, floor: 0, light: Light::Dark, marks: 0 };
    pub(crate) const OPEN: Self = Self { exits: u8::MAX, floor: 0, light: Light::Bright, marks: Self::FITS };

    #[inline(always)]
    pub(crate) fn fits(self) -> bool {
        self.marks & Self::FITS != 0
    }

    #[inline(always)]
    pub(crate) fn is_difficult(self) -> bool {
        self.marks & Self::DIFFICULT != 0
    }

    #[inline(always)]
    pub(crate) fn is_water(self) -> bool {
        self.marks & Self::WATER != 0
    }

    /// It leads east and west alone, or north and south.
    #[inline(always)]
    pub(crate) fn is_a_gap(self) -> bool {
        matches!(self.exits, 0b0001_0001 | 0b0100_0100)
    }

    #[inline(always)]
    pub(crate) fn leads(self, heading: Heading) -> bool {
        self.exits >> heading.0 & 1 == 1
    }
}

impl Map {
    pub(crate) fn survey(&self) -> Vec<[Footing; LARGEST_SPAN]> {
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

    /// Whether a thin wall is in the way of one step that is not diagonal.
    #[inline(always)]
    pub(crate) fn has_thin_wall(&self, x: i16, y: i16, east: i16, south: i16) -> bool {
        let tile = self.tile(x + east.min(0), y + south.min(0));
        if east == 0 { tile.has_wall_south } else { tile.has_wall_east }
    }
}
