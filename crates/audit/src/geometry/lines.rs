//! The least and the most that can stand between two spaces. These bounds come from which tiles lie near the line
//! between them, and not from the four lines that the rules count.

use highlander_ground::{Cover, Space, Square, Terrain, Tile};

use super::{Tiles, apart, axes, level};

/// A line of sight starts and ends less than this far from the middle of a square.
const STRAY: f64 = 0.4;
/// It starts and ends between these heights in its squares.
const LOWEST: f64 = 0.6;
const HIGHEST: f64 = 0.8;

#[derive(Clone, Copy, Default)]
pub(crate) struct Bounds {
    pub(crate) least: Cover,
    pub(crate) most: Cover,
    pub(crate) may_be_obscured: bool,
}

impl Bounds {
    pub(crate) const TOTAL: Self = Self { least: Cover::Total, most: Cover::Total, may_be_obscured: false };

    /// Whether the cover is less than total, if they tell.
    pub(crate) fn is_clear(self) -> Option<bool> {
        (self.most < Cover::Total || self.least == Cover::Total).then_some(self.most < Cover::Total)
    }
}

/// The part of a line, from 0 to 1, that is within `half` of `middle` on each axis. That margin grows by `flare` on the way.
fn stretch<const N: usize>(run: [f64; N], middle: [f64; N], half: f64, flare: f64) -> Option<[f64; 2]> {
    let (mut first, mut last) = (0.0_f64, 1.0_f64);
    for (run, middle) in run.into_iter().zip(middle) {
        for (slope, room) in [(run - flare, half + middle), (-run - flare, half - middle)] {
            if slope > 0.0 {
                last = last.min(room / slope);
            } else if slope < 0.0 {
                first = first.max(room / slope);
            } else if room <= 0.0 {
                return None;
            }
        }
    }
    (first < last).then_some([first, last])
}

/// Whether the line between the middles of two squares goes through `space`.
pub(crate) fn is_in_the_way(space: Space, [from, to]: [Square; 2]) -> bool {
    let (from, to, low, span) = (axes(from), axes(to), axes(space.corner), f64::from(space.span));
    let middle = [0, 1, 2].map(|it| f64::from(low[it] - from[it]) + (span - 1.0) / 2.0);
    stretch([0, 1, 2].map(|it| f64::from(to[it] - from[it])), middle, span / 2.0, 0.0).is_some()
}

fn meets([from, to]: [Square; 2], [x, y]: [i16; 2], half: f64, flare: f64) -> Option<[f64; 2]> {
    stretch(
        [to.x - from.x, to.y - from.y].map(f64::from),
        [x - from.x, y - from.y].map(f64::from),
        half,
        flare,
    )
}

fn levels([from, to]: [Square; 2], part: [f64; 2]) -> [f64; 2] {
    part.map(|along| f64::from(from.z) + along * f64::from(to.z - from.z))
}

fn between(one: i16, other: i16) -> std::ops::RangeInclusive<i16> {
    one.min(other)..=one.max(other)
}

fn is_beside(square: Square, [x, y]: [i16; 2]) -> bool {
    square.x.abs_diff(x) <= 1 && square.y.abs_diff(y) <= 1
}

impl Tiles<'_> {
    /// What the map gives `target` against `viewer`, each of which has the use of its best square.
    pub(crate) fn bounds(self, viewer: Space, target: Space) -> Bounds {
        if apart(viewer, target) == 0 {
            return Bounds::default();
        } else if self.is_buried(viewer) || self.is_buried(target) {
            return Bounds::TOTAL;
        } else if self.is_open() {
            return Bounds::default();
        }
        let top = |space: Space| level(space, space.span - 1);
        let corners = |space: Space| {
            let is_an_end = move |at: i16, low: i16| at == low || at == low + space.span - 1;
            top(space).filter(move |it| is_an_end(it.x, space.corner.x) && is_an_end(it.y, space.corner.y))
        };
        let mut bounds = Bounds::TOTAL;
        for line in corners(viewer).flat_map(|from| corners(target).map(move |to| [from, to])) {
            match self.at_most(line) {
                (Cover::None, false) => return Bounds::default(),
                (cover, has_leaves) => {
                    (bounds.most, bounds.may_be_obscured) =
                        (bounds.most.min(cover), bounds.may_be_obscured || has_leaves)
                }
            }
        }
        bounds.least = bounds.most;
        for line in top(viewer).flat_map(|from| top(target).map(move |to| [from, to])) {
            if bounds.least > Cover::None {
                bounds.least = bounds.least.min(self.at_least(line));
            }
        }
        // Another square than a corner may give the best view, and have leaves in it.
        bounds.may_be_obscured |= viewer.span + target.span > 2 && bounds.least < Cover::Total;
        bounds
    }

    /// The tiles of the rectangle round a line that are more than level floor.
    fn features(self, [from, to]: [Square; 2]) -> impl Iterator<Item = ([i16; 2], Tile)> {
        let is_bare = |it: &Tile| {
            matches!(it.terrain, Terrain::Floor | Terrain::Rough | Terrain::Water)
                && (it.height, it.has_wall_east, it.has_wall_south) == (0, false, false)
        };
        let all = between(from.x, to.x).flat_map(move |x| between(from.y, to.y).map(move |y| [x, y]));
        all.map(move |[x, y]| ([x, y], self.at(x, y))).filter(move |(_, tile)| !is_bare(tile))
    }

    /// As if all that is near the line were in the way; and whether a thicket is.
    fn at_most(self, line @ [from, to]: [Square; 2]) -> (Cover, bool) {
        let (mut most, mut has_leaves) = (Cover::None, false);
        for (place, tile) in self.features(line) {
            let Some(part) = meets(line, place, 0.5, STRAY) else { continue };
            let is_an_end = place == [from.x, from.y] || place == [to.x, to.y];
            let is_high = levels(line, part).iter().any(|level| level + LOWEST < tile.height.into());
            most = most.max(match tile.terrain {
                _ if tile.has_wall_east || tile.has_wall_south || (is_high && !is_an_end) => Cover::Total,
                Terrain::Wall => Cover::Total,
                Terrain::Tree => Cover::ThreeQuarters,
                Terrain::LowWall if is_beside(to, place) && !is_beside(from, place) => Cover::Half,
                _ => Cover::None,
            });
            has_leaves |= tile.terrain == Terrain::Thicket;
        }
        (most, has_leaves)
    }

    /// Half for a thing squarely on the line, and total for a row or a column that is solid wherever a line could cross it.
    fn at_least(self, line @ [from, to]: [Square; 2]) -> Cover {
        let is_shut = |place @ [x, y]: [i16; 2]| {
            let tile = self.at(x, y);
            let is_low = |level: &f64| level + HIGHEST < tile.height.into();
            tile.terrain == Terrain::Wall
                || meets(line, place, 0.5 + STRAY, 0.0)
                    .is_none_or(|part| levels(line, part).iter().all(is_low))
        };
        let inside = |one: i16, other: i16| one.min(other) + 1..one.max(other);
        if inside(from.x, to.x).any(|x| between(from.y, to.y).all(|y| is_shut([x, y])))
            || inside(from.y, to.y).any(|y| between(from.x, to.x).all(|x| is_shut([x, y])))
        {
            return Cover::Total;
        }
        let shields = |(place, tile): ([i16; 2], Tile)| {
            let is_an_obstacle = match tile.terrain {
                Terrain::Wall | Terrain::Tree => place != [from.x, from.y] && place != [to.x, to.y],
                Terrain::LowWall => {
                    is_beside(to, place) && !is_beside(from, place) && from.z.max(to.z) <= tile.height.into()
                }
                _ => false,
            };
            is_an_obstacle && meets(line, place, STRAY, 0.0).is_some()
        };
        if self.features(line).any(shields) { Cover::Half } else { Cover::None }
    }
}

#[cfg(test)]
mod tests {
    use highlander_dice::{DiceSource, Stream};
    use highlander_ground::{Map, Plan};

    use super::*;

    #[test]
    fn the_bounds_hold_the_view_of_any_two_spaces_and_often_tell_it() {
        use Terrain::*;
        let (mut dice, mut told) = (Stream::new(1, 0), [0; 4]);
        for _ in 0..40 {
            let mut tile = |_| Tile {
                terrain: *[LowWall, Thicket, Tree, Wall, Wall]
                    .get(usize::from(dice.pick(30)))
                    .unwrap_or(&Floor),
                height: dice.pick(40).saturating_sub(36) as u8,
                has_wall_east: dice.pick(50) == 0,
                has_wall_south: dice.pick(50) == 0,
                ..Tile::default()
            };
            let plan = Plan { width: 12, tiles: (0..144).map(&mut tile).collect(), ..Plan::default() };
            let (tiles, Ok(map)) = (Tiles(&plan), Map::new(plan.clone())) else { continue };
            for _ in 0..1000 {
                let [from, to] = [(); 2].map(|()| {
                    let [x, y, up, span] = [12, 12, 6, 6].map(|count| dice.pick(count).cast_signed());
                    let space = Space { corner: Square { x, y, z: 0 }, span: (span - 2).max(1) };
                    space.at_height(tiles.floor(space) + (up - 3).max(0))
                });
                if tiles.fits(from) && tiles.fits(to) && apart(from, to) > 0 {
                    let (Bounds { least, most, may_be_obscured }, view) =
                        (tiles.bounds(from, to), map.view(from, to));
                    assert!(
                        (least..=most).contains(&view.cover),
                        "{from:?} {to:?}: {view:?}, not {least:?} to {most:?}"
                    );
                    assert!(may_be_obscured || !view.is_obscured || least == Cover::Total, "{from:?} {to:?}");
                    told[least as usize] += u32::from(least == most);
                }
            }
        }
        assert!(
            [Cover::None, Cover::Half, Cover::Total].iter().all(|it| told[*it as usize] > 20),
            "{told:?}"
        );
    }
}
