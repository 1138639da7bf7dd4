//! The views that have been worked out on a map. Every fight and thread shares them, and each is the same whoever
//! works it out, so no fight depends on what is remembered.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64};

use crate::{Cover, Space, View};

/// A map of up to so many tiles has a byte for each pair of them.
const MOST_TILES: usize = 2048;
const MOST_VIEWS: usize = 1 << 19;

const KNOWN: u8 = 8;
const HANGS_ON_HEIGHT: u8 = 16;

#[derive(Debug)]
pub(crate) struct Memo {
    tiles: usize,
    /// The view between two tiles, where that is the same at any height.
    by_tiles: Box<[AtomicU8]>,
    /// Any other. Each has one place, which it may lose to another.
    by_spaces: Box<[AtomicU64]>,
}

impl View {
    #[inline(always)]
    fn code(self) -> u8 {
        (self.cover as u8) << 1 | u8::from(self.is_obscured)
    }

    #[inline(always)]
    fn of_code(code: u8) -> Self {
        let cover = [Cover::None, Cover::Half, Cover::ThreeQuarters, Cover::Total][usize::from(code / 2 % 4)];
        Self { cover, is_obscured: code % 2 == 1 }
    }
}

impl Memo {
    pub(crate) fn new(tiles: usize) -> Self {
        let pairs = tiles * tiles;
        Self {
            tiles,
            by_tiles: (0..if tiles <= MOST_TILES { pairs } else { 0 }).map(|_| AtomicU8::new(0)).collect(),
            by_spaces: (0..pairs.next_power_of_two().min(MOST_VIEWS)).map(|_| AtomicU64::new(0)).collect(),
        }
    }

    /// `work_out` gives the view unless that hangs on height, and then so does this.
    #[inline(always)]
    pub(crate) fn between_tiles(
        &self,
        from: usize,
        to: usize,
        work_out: impl FnOnce() -> Option<View>,
    ) -> Option<View> {
        let place = self.by_tiles.get(from * self.tiles + to)?;
        let mut code = place.load(Relaxed);
        if code == 0 {
            code = work_out().map_or(HANGS_ON_HEIGHT, |view| KNOWN | view.code());
            place.store(code, Relaxed);
        }
        (code != HANGS_ON_HEIGHT).then(|| View::of_code(code))
    }

    #[inline(always)]
    pub(crate) fn between_spaces(&self, from: Space, to: Space, work_out: impl FnOnce() -> View) -> View {
        let bits = |Space { corner, span }: Space| {
            u64::from(u32::from_le_bytes([corner.x as u8, corner.y as u8, corner.z as u8, span as u8 % 8]))
        };
        let key = bits(from) << 35 | bits(to) << 3;
        let scattered = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize;
        let place = &self.by_spaces[scattered & (self.by_spaces.len() - 1)];
        let known = place.load(Relaxed) ^ key;
        if known < u64::from(KNOWN) {
            return View::of_code(known as u8);
        }
        let view = work_out();
        place.store(key | u64::from(view.code()), Relaxed);
        view
    }
}
