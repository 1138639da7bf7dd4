//! What a map puts between two spaces, by the four lines that the rules count.
//!
//! The engine walks along a line. Here each tile near it is asked whether the line passes through it, and when.

use highlander_ground::{Cover, Space, Square, Terrain, View};

use super::{Tiles, apart, facing, level};

/// Lines are measured in eighths of a square. One starts in the middle of its square, at the height of an eye.
const EIGHTHS: i64 = 8;
const MIDDLE: i64 = 4;
const EYE: i64 = 6;
/// It ends just inside a corner, at the height of a chest.
const CORNERS: [[i64; 2]; 4] = [[1, 1], [1, 7], [7, 1], [7, 7]];
const CHEST: i64 = 5;
/// How many squares high these are.
const LOW_WALL: i64 = 1;
const THICKET: i64 = 2;

/// A line, with a clock that runs from 0 to `end` and shows a whole number at every edge of a tile.
struct Line {
    from: Square,
    to: Square,
    /// Which way it goes on each axis, and how many ticks an eighth of a square takes there.
    way: [i16; 2],
    ticks: [i64; 2],
    end: i64,
}

/// A tile that a line passes through, other than the one that it starts in.
struct Passage {
    place: [i16; 2],
    /// The tile that it comes from, which is diagonal to it if the line goes through their corner.
    before: [i16; 2],
    times: [i64; 2],
}

impl Line {
    fn new(from: Square, to: Square, corner: [i64; 2]) -> Self {
        let squares = [to.x - from.x, to.y - from.y];
        let run = [0, 1].map(|axis| EIGHTHS * i64::from(squares[axis]) + corner[axis] - MIDDLE);
        let ticks = [run[1].abs(), run[0].abs()];
        Self { from, to, way: run.map(|it| it.signum() as i16), ticks, end: ticks[0] * ticks[1] }
    }

    /// When it enters and leaves the column (axis 0) or the row (axis 1) that is so many from its first.
    fn stay(&self, axis: usize, count: i16) -> [i64; 2] {
        [-MIDDLE, MIDDLE].map(|edge| (EIGHTHS * i64::from(count) + edge) * self.ticks[axis])
    }

    fn passages(&self) -> impl Iterator<Item = Passage> {
        let row_at = |time: i64| ((time.clamp(0, self.end) / self.ticks[1] + MIDDLE) / EIGHTHS) as i16;
        let near = (0..=(self.to.x - self.from.x).abs()).flat_map(move |column| {
            let [first, last] = self.stay(0, column).map(row_at);
            (first..=last).map(move |row| [column, row])
        });
        near.filter_map(|counts| {
            let stays = [0, 1].map(|axis| self.stay(axis, counts[axis]));
            let times = [stays[0][0].max(stays[1][0]), stays[0][1].min(stays[1][1]).min(self.end)];
            let place = [self.from.x + self.way[0] * counts[0], self.from.y + self.way[1] * counts[1]];
            let before = [0, 1].map(|it| place[it] - if stays[it][0] == times[0] { self.way[it] } else { 0 });
            (0 < times[0] && times[0] < times[1]).then_some(Passage { place, before, times })
        })
    }

    /// Whether it is then lower than so many squares.
    fn is_under(&self, squares: i64, time: i64) -> bool {
        let [start, finish] =
            [(self.from.z, EYE), (self.to.z, CHEST)].map(|(level, part)| EIGHTHS * i64::from(level) + part);
        start * (self.end - time) + finish * time < EIGHTHS * squares * self.end
    }
}

/// Whether each of these stands in a line's way.
#[derive(Clone, Copy, Default)]
struct Obstacles {
    wall: bool,
    tree: bool,
    low_wall: bool,
    thicket: bool,
}

impl Tiles<'_> {
    /// What the map gives `target` against `viewer`. Each uses the best of its top corners and its nearest square.
    /// `work` grows by about as many squares as the lines cross.
    pub(crate) fn view(self, viewer: Space, target: Space, work: &mut usize) -> View {
        let mut best = View { cover: Cover::Total, is_obscured: false };
        if apart(viewer, target) > 0 && (self.is_buried(viewer) || self.is_buried(target)) {
            return best;
        } else if apart(viewer, target) == 0 || self.is_open() {
            return View::default();
        }
        let corners = |space: Space| {
            let is_an_end = move |at: i16, low: i16| at == low || at == low + space.span - 1;
            level(space, space.span - 1)
                .filter(move |it| is_an_end(it.x, space.corner.x) && is_an_end(it.y, space.corner.y))
        };
        let on_top = |square: Square, space: Space| Square { z: space.corner.z + space.span - 1, ..square };
        let [ours, theirs] = facing(viewer, target);
        let nearest = (viewer.span + target.span > 2).then(|| [on_top(ours, viewer), on_top(theirs, target)]);
        let others = corners(viewer).flat_map(|from| corners(target).map(move |to| [from, to]));
        for [from, to] in nearest.into_iter().chain(others) {
            *work += CORNERS.len() * usize::from(1 + from.x.abs_diff(to.x) + from.y.abs_diff(to.y));
            best = best.min(self.view_between(from, to));
            if best == View::default() {
                break;
            }
        }
        best
    }

    fn view_between(self, from: Square, to: Square) -> View {
        let lines = |from, to| CORNERS.map(|corner| self.obstacles(&Line::new(from, to, corner)));
        let there = lines(from, to);
        let is_walled = there.iter().all(|it| it.wall);
        let cover = match there.iter().filter(|it| it.wall || it.tree).count() {
            _ if is_walled && lines(to, from).iter().all(|it| it.wall) => Cover::Total,
            3.. => Cover::ThreeQuarters,
            1.. => Cover::Half,
            0 if there.iter().any(|it| it.low_wall) => Cover::Half,
            0 => Cover::None,
        };
        View { cover, is_obscured: !is_walled && there.iter().all(|it| it.wall || it.thicket) }
    }

    fn obstacles(self, line: &Line) -> Obstacles {
        let mut met = Obstacles::default();
        for passage in line.passages() {
            let ([x, y], tile) = (passage.place, self.at(passage.place[0], passage.place[1]));
            let is_under =
                |squares| passage.times.iter().any(|it| line.is_under(squares + i64::from(tile.height), *it));
            let gap = |end: Square| x.abs_diff(end.x).max(y.abs_diff(end.y));
            if self.is_shut(line, &passage) || (gap(line.to) > 0 && is_under(0)) {
                return Obstacles { wall: true, ..met };
            }
            match tile.terrain {
                Terrain::Tree => met.tree = true,
                Terrain::LowWall => {
                    met.low_wall |= gap(line.to) <= 1 && gap(line.from) > 1 && is_under(LOW_WALL)
                }
                Terrain::Thicket => met.thicket |= is_under(THICKET),
                _ => {}
            }
        }
        met
    }

    /// Whether a wall keeps a line out of a tile. At a corner, both ways round have to be shut.
    fn is_shut(self, line: &Line, &Passage { place, before, times }: &Passage) -> bool {
        let is_barred = |from: [i16; 2], to: [i16; 2]| {
            let owner = self.at(from[0].min(to[0]), from[1].min(to[1]));
            self.at(to[0], to[1]).terrain == Terrain::Wall
                || if from[1] == to[1] { owner.has_wall_east } else { owner.has_wall_south }
        };
        if place[0] == before[0] || place[1] == before[1] {
            return is_barred(before, place);
        }
        [[place[0], before[1]], [before[0], place[1]]].into_iter().all(|by| {
            is_barred(before, by)
                || is_barred(by, place)
                || line.is_under(self.at(by[0], by[1]).height.into(), times[0])
        })
    }
}

#[cfg(test)]
mod tests {
    use highlander_dice::{DiceSource, Stream};
    use highlander_ground::{Map, Plan, Tile};

    use super::*;

    #[test]
    fn the_auditor_and_the_map_have_the_same_view_of_any_two_spaces() {
        use Terrain::*;
        let (mut dice, mut seen) = (Stream::new(1, 0), std::collections::BTreeMap::<View, u32>::new());
        for _ in 0..40 {
            let mut tile = |_| Tile {
                terrain: *[LowWall, Thicket, Thicket, Tree, Wall, Wall]
                    .get(usize::from(dice.pick(30)))
                    .unwrap_or(&Floor),
                height: dice.pick(40).saturating_sub(36) as u8,
                has_wall_east: dice.pick(50) == 0,
                has_wall_south: dice.pick(50) == 0,
                ..Tile::default()
            };
            let plan = Plan { width: 12, tiles: (0..144).map(&mut tile).collect(), ..Plan::default() };
            let (tiles, Ok(map)) = (Tiles(&plan), Map::new(plan.clone())) else { continue };
            for _ in 0..2000 {
                let [from, to] = [(); 2].map(|()| {
                    let [x, y, up, span] = [12, 12, 6, 6].map(|count| dice.pick(count).cast_signed());
                    let space = Space { corner: Square { x, y, z: 0 }, span: (span - 2).max(1) };
                    space.at_height(tiles.floor(space) + (up - 3).max(0))
                });
                if !tiles.is_off(from) && !tiles.is_off(to) && apart(from, to) > 0 {
                    let view = tiles.view(from, to, &mut 0);
                    assert_eq!(view, map.view(from, to), "{from:?} {to:?}");
                    *seen.entry(view).or_default() += 1;
                }
            }
        }
        // Every degree of cover, and all but the last with leaves too.
        assert!(seen.len() == 7 && seen.values().all(|count| *count > 20), "{seen:?}");
    }
}
