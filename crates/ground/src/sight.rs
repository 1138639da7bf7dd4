//! What stands between two squares.
//!
//! Four lines go from the middle of the viewer's square to the corners of the target's. One or two that are blocked
//! give half cover, three give three-quarters, and four total cover, unless a line is clear the other way.

use crate::{Cover, Map, Space, Square, Terrain, View};

/// Lines are drawn in eighths of a square.
const PARTS: i32 = 8;
/// The heights in its square of a viewer's eye, and of what it looks at.
const EYE: i32 = 6;
const CHEST: i32 = 5;
/// A thicket is so many squares high.
const THICKET: i32 = 2;

/// What one line meets on its way.
#[derive(Clone, Copy, Default)]
struct Met {
    wall: bool,
    tree: bool,
    low_wall: bool,
    thicket: bool,
    /// It passed something that a line at another height might have met otherwise.
    something_low: bool,
}

impl Map {
    /// The best view of `target` from any square of `viewer`. Both are on the map.
    #[doc(hidden)]
    #[inline(always)]
    pub fn view(&self, viewer: Space, target: Space) -> View {
        if self.has_obstacles && !self.is_clear_around(viewer, target) {
            return self.view_past_obstacles(viewer, target);
        }
        let cover = if viewer.top().min(target.top()) < 0 { Cover::Total } else { Cover::None };
        View { cover, is_obscured: false }
    }

    #[inline(never)]
    fn view_past_obstacles(&self, viewer: Space, target: Space) -> View {
        if self.is_buried(viewer) || self.is_buried(target) {
            return View { cover: Cover::Total, is_obscured: false };
        }
        let top = |space: Space, other: Space| Square { z: space.top(), ..space.nearest_to(other) };
        let nearest = self.view_between(top(viewer, target), top(target, viewer));
        if viewer.span + target.span == 2 || nearest == View::default() {
            return nearest;
        }
        self.views.between_spaces(viewer, target, || self.best_of_the_corners(viewer, target, nearest))
    }

    #[inline(never)]
    fn best_of_the_corners(&self, viewer: Space, target: Space, mut best: View) -> View {
        let corners = |space: Space| {
            let far = space.span - 1;
            let all = [[0, 0, far], [far, 0, far], [0, far, far], [far, far, far]];
            all.into_iter().take(if far == 0 { 1 } else { 4 }).map(move |it| space.shifted(it).corner)
        };
        for from in corners(viewer) {
            for to in corners(target) {
                best = best.min(self.view_between(from, to));
                if best == View::default() {
                    return best;
                }
            }
        }
        best
    }

    #[inline(always)]
    fn view_between(&self, from: Square, to: Square) -> View {
        let at_any_height = || {
            let (view, hangs_on_height) = self.work_out_a_view(from, to);
            (!hangs_on_height).then_some(view)
        };
        let tiles = self.place_of(from.x, from.y).zip(self.place_of(to.x, to.y));
        let known = tiles.and_then(|(one, other)| self.views.between_tiles(one, other, at_any_height));
        known.unwrap_or_else(|| {
            self.views.between_spaces(from.space(), to.space(), || self.work_out_a_view(from, to).0)
        })
    }

    /// The view between two squares, and whether it could be otherwise at other heights.
    #[inline(never)]
    fn work_out_a_view(&self, from: Square, to: Square) -> (View, bool) {
        const CORNERS: [[i32; 2]; 4] = [[1, 1], [7, 7], [1, 7], [7, 1]];
        let there = CORNERS.map(|corner| self.trace(from, to, corner));
        let mut hangs_on_height = there.iter().any(|met| met.something_low);
        let is_walled = there.iter().all(|met| met.wall);
        let mut is_walled_back = |corner: &[i32; 2]| {
            let met = self.trace(to, from, *corner);
            hangs_on_height |= met.something_low;
            met.wall
        };
        let cover = match there.iter().filter(|met| met.wall || met.tree).count() {
            4 if is_walled && CORNERS.iter().all(&mut is_walled_back) => Cover::Total,
            3.. => Cover::ThreeQuarters,
            0 if !there.iter().any(|met| met.low_wall) => Cover::None,
            _ => Cover::Half,
        };
        let is_obscured = !is_walled && there.iter().all(|met| met.wall || met.thicket);
        (View { cover, is_obscured }, hangs_on_height)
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
            let ahead = (x + east * i16::from(across), y + south * i16::from(down));
            if across != down && self.is_clear(ahead.0, ahead.1) {
                ((x, y), next) =
                    (ahead, [next[0] + stride[0] * i64::from(across), next[1] + stride[1] * i64::from(down)]);
                continue;
            }
            let is_under = |x, y| {
                i64::from(eye - PARTS * i32::from(self.tile(x, y).height)) * length + i64::from(rise) * entry
                    < 0
            };
            met.something_low |=
                across && down && self.tile(x + east, y).height.max(self.tile(x, y + south).height) > 0;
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
            (x, y) = ahead;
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
            met.something_low |= tile.height > 0
                || tile.terrain == Terrain::Thicket
                || (tile.terrain == Terrain::LowWall && is_beside(to));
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
