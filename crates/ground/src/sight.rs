//! What stands between two squares.
//!
//! Four lines go from the middle of the viewer's square to the corners of the target's. One or two that are blocked
//! give half cover, three give three-quarters, and four total cover, unless a line is clear the other way.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::{Map, Space, Square, Terrain};

/// Lines are drawn in eighths of a square.
const PARTS: i32 = 8;
/// The heights in its square of a viewer's eye, and of what it looks at.
const EYE: i32 = 6;
const CHEST: i32 = 5;
/// A thicket is so many squares high.
const THICKET: i32 = 2;
const MOST_VIEWS: usize = 1 << 18;

#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cover {
    #[default]
    None,
    Half,
    ThreeQuarters,
    Total,
}

impl Cover {
    const ALL: [Self; 4] = [Self::None, Self::Half, Self::ThreeQuarters, Self::Total];

    /// What it adds to armor class and to Dexterity saves.
    #[inline(always)]
    pub fn bonus(self) -> i32 {
        [0, 2, 5, 5][self as usize]
    }
}

/// How well a target can be got at. The lesser of two is the better.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct View {
    pub cover: Cover,
    /// Leaves hide it from the eye, though not from an arrow.
    pub is_obscured: bool,
}

/// What one line meets on its way.
#[derive(Clone, Copy, Default)]
struct Met {
    wall: bool,
    tree: bool,
    low_wall: bool,
    thicket: bool,
}

/// The views that have been worked out. Each has one place, which it may lose to another; it is the same either way.
#[derive(Debug)]
pub(crate) struct Memo(Box<[AtomicU64]>);

impl Memo {
    pub(crate) fn new(tiles: usize) -> Self {
        let places = (tiles * tiles).next_power_of_two().min(MOST_VIEWS);
        Self((0..places).map(|_| AtomicU64::new(0)).collect())
    }

    #[inline(always)]
    fn get_or(&self, from: Space, to: Space, work_out: impl FnOnce() -> View) -> View {
        let bits = |Space { corner, span }: Space| {
            u64::from(u32::from_le_bytes([corner.x as u8, corner.y as u8, corner.z as u8, span as u8 % 8]))
        };
        let key = bits(from) << 35 | bits(to) << 3;
        let place = &self.0[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize & (self.0.len() - 1)];
        let known = place.load(Relaxed) ^ key;
        if known < 8 {
            return View { cover: Cover::ALL[known as usize / 2], is_obscured: known % 2 == 1 };
        }
        let view = work_out();
        place.store(key | (view.cover as u64) << 1 | u64::from(view.is_obscured), Relaxed);
        view
    }
}

impl Map {
    /// The best view of `target` from any square of `viewer`. Both are on the map.
    #[doc(hidden)]
    #[inline(always)]
    pub fn view(&self, viewer: Space, target: Space) -> View {
        if self.has_obstacles {
            return self.views.get_or(viewer, target, || self.best_view(viewer, target));
        }
        let cover = if viewer.top().min(target.top()) < 0 { Cover::Total } else { Cover::None };
        View { cover, is_obscured: false }
    }

    #[inline(never)]
    fn best_view(&self, viewer: Space, target: Space) -> View {
        if self.is_buried(viewer) || self.is_buried(target) {
            return View { cover: Cover::Total, is_obscured: false };
        }
        let between = |from: Square, to: Square| {
            // A span of 0 keeps the view of a square apart from that of a creature there, which may be buried.
            let point = |corner| Space { corner, span: 0 };
            self.views.get_or(point(from), Space { span: 1, ..point(to) }, || self.view_of_a_square(from, to))
        };
        let (viewer, target) = (viewer.at_height(viewer.top()), target.at_height(target.top()));
        let mut best = between(
            Square { z: viewer.corner.z, ..viewer.nearest_to(target) },
            Square { z: target.corner.z, ..target.nearest_to(viewer) },
        );
        let corners = |space: Space| {
            let far = space.span - 1;
            let all = [[0, 0, 0], [far, 0, 0], [0, far, 0], [far, far, 0]];
            all.into_iter().take(if far == 0 { 1 } else { 4 }).map(move |it| space.shifted(it).corner)
        };
        if viewer.span + target.span > 2 {
            for (from, to) in corners(viewer).flat_map(|from| corners(target).map(move |to| (from, to))) {
                if best == View::default() {
                    break;
                }
                best = best.min(between(from, to));
            }
        }
        best
    }

    #[cold]
    fn view_of_a_square(&self, from: Square, to: Square) -> View {
        let lines = |from, to| [[1, 1], [1, 7], [7, 1], [7, 7]].map(|corner| self.trace(from, to, corner));
        let there = lines(from, to);
        let is_walled = |lines: [Met; 4]| lines.iter().all(|met| met.wall);
        let cover = match there.iter().filter(|met| met.wall || met.tree).count() {
            4 if is_walled(there) && is_walled(lines(to, from)) => Cover::Total,
            3.. => Cover::ThreeQuarters,
            0 if !there.iter().any(|met| met.low_wall) => Cover::None,
            _ => Cover::Half,
        };
        let is_obscured = !is_walled(there) && there.iter().all(|met| met.wall || met.thicket);
        View { cover, is_obscured }
    }

    /// Follows the line from the middle of `from` to a point in `to`, square by square.
    fn trace(&self, from: Square, to: Square, point: [i32; 2]) -> Met {
        let run = [(to.x - from.x, point[0]), (to.y - from.y, point[1])]
            .map(|(squares, point)| PARTS * i32::from(squares) + point - PARTS / 2);
        let (east, south) = (run[0].signum() as i16, run[1].signum() as i16);
        let (eye, rise) = (PARTS * i32::from(from.z) + EYE, PARTS * i32::from(to.z - from.z) + CHEST - EYE);
        // The line is measured so that each crossing of an edge comes at a whole number.
        let length = i64::from(run[0].abs() * run[1].abs());
        let stride = [run[1], run[0]].map(|across| i64::from(PARTS * across.abs()));
        let (mut next, mut met, mut x, mut y) = (stride.map(|it| it / 2), Met::default(), from.x, from.y);
        let is_closed = |x, y, east, south| {
            self.has_thin_wall(x, y, east, south) || self.tile(x + east, y + south).terrain == Terrain::Wall
        };
        while (x, y) != (to.x, to.y) {
            let entry = next[0].min(next[1]);
            let (across, down) = (next[0] == entry, next[1] == entry);
            let is_under = |x, y| {
                i64::from(eye - PARTS * i32::from(self.tile(x, y).height)) * length + i64::from(rise) * entry
                    < 0
            };
            met.wall |= match (across, down) {
                // It goes through a corner, and is stopped only if both ways round that are closed.
                (true, true) => {
                    (is_closed(x, y, east, 0) || is_closed(x + east, y, 0, south) || is_under(x + east, y))
                        && (is_closed(x, y, 0, south)
                            || is_closed(x, y + south, east, 0)
                            || is_under(x, y + south))
                }
                (true, false) => is_closed(x, y, east, 0),
                (false, _) => is_closed(x, y, 0, south),
            };
            (x, y) = (x + east * i16::from(across), y + south * i16::from(down));
            next = [next[0] + stride[0] * i64::from(across), next[1] + stride[1] * i64::from(down)];
            let (tile, lowest_at) =
                (self.tile(x, y), if rise < 0 { next[0].min(next[1]).min(length) } else { entry });
            let is_below = |squares: i32| {
                i64::from(eye - PARTS * (i32::from(tile.height) + squares)) * length
                    + i64::from(rise) * lowest_at
                    < 0
            };
            let is_beside = |end: Square| (x - end.x).abs().max((y - end.y).abs()) <= 1;
            met.wall |= (x, y) != (to.x, to.y) && is_below(0);
            met.tree |= tile.terrain == Terrain::Tree;
            met.low_wall |=
                tile.terrain == Terrain::LowWall && is_beside(to) && !is_beside(from) && is_below(1);
            met.thicket |= tile.terrain == Terrain::Thicket && is_below(THICKET);
            if met.wall {
                break;
            }
        }
        met
    }
}
