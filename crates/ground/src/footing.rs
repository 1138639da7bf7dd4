//! Where each size of creature can stand, and which ways it can step from there.

use crate::{Heading, Light};

/// The squares along a side of the largest creature.
pub(crate) const LARGEST_SPAN: usize = 4;

/// What is under a space with its corner on one tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footing {
    /// A bit for each heading in which no wall is in the way.
    pub(crate) exits: u8,
    pub(crate) floor: u8,
    pub(crate) light: Light,
    pub(crate) marks: u8,
}

impl Footing {
    pub(crate) const FITS: u8 = 1;
    pub(crate) const DIFFICULT: u8 = 2;
    pub(crate) const WATER: u8 = 4;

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
