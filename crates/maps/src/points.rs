//! Thin walls and starting places, as lists of points such as `3,0 3,5`.

use highlander_ground::Plan;

/// A corner of the grid, or the square south-east of it: a column and a row from 0.
pub(crate) type Point = (usize, usize);

pub(crate) fn parse(list: &str) -> Result<Vec<Point>, String> {
    let point = |word: &str| {
        let numbers = word.split_once(',').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
        numbers.ok_or_else(|| {
            format!("{word:?} is not a point; write a column and a row with no space, as in 3,5")
        })
    };
    list.split_whitespace().map(point).collect()
}

pub(crate) fn print(points: &[Point]) -> String {
    points.iter().map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
}

/// Puts a thin wall along the grid, from corner to corner.
pub(crate) fn build_wall(plan: &mut Plan, corners: &[Point]) -> Result<(), String> {
    let (width, depth) = (plan.width, plan.tiles.len() / plan.width);
    if corners.len() < 2 {
        return Err("a wall needs two corners or more, as in \"3,0 3,5\"".to_owned());
    }
    if let Some((x, y)) = corners.iter().find(|(x, y)| *x > width || *y > depth) {
        return Err(format!("{x},{y} is off the map, whose corners go from 0,0 to {width},{depth}"));
    }
    for (&(x, y), &(to_x, to_y)) in corners.iter().zip(&corners[1..]) {
        // The northern and western edges of the map have no tile to hold a wall, and need none.
        if x == to_x {
            let rows = (y.min(to_y)..y.max(to_y)).filter(|_| x > 0);
            rows.for_each(|row| plan.tiles[row * width + x - 1].has_wall_east = true);
        } else if y == to_y {
            let columns = (x.min(to_x)..x.max(to_x)).filter(|_| y > 0);
            columns.for_each(|column| plan.tiles[(y - 1) * width + column].has_wall_south = true);
        } else {
            return Err(format!(
                "the wall from {x},{y} to {to_x},{to_y} slants; draw it in steps along the grid"
            ));
        }
    }
    Ok(())
}

/// The two ends of each straight run of thin wall.
pub(crate) fn walls(plan: &Plan) -> Vec<[Point; 2]> {
    let (width, depth) = (plan.width, plan.tiles.len() / plan.width.max(1));
    let tile = |x, y| plan.tiles[y * width + x];
    let down = (0..width).flat_map(|x| (0..depth).map(move |y| (x, y)));
    let down = down.filter(|&(x, y)| tile(x, y).has_wall_east).map(|(x, y)| [(x + 1, y), (x + 1, y + 1)]);
    let across = (0..depth).flat_map(|y| (0..width).map(move |x| (x, y)));
    let across =
        across.filter(|&(x, y)| tile(x, y).has_wall_south).map(|(x, y)| [(x, y + 1), (x + 1, y + 1)]);
    [joined(down), joined(across)].concat()
}

fn joined(edges: impl Iterator<Item = [Point; 2]>) -> Vec<[Point; 2]> {
    let mut runs: Vec<[Point; 2]> = Vec::new();
    for [from, to] in edges {
        match runs.last_mut() {
            Some([_, end]) if *end == from => *end = to,
            _ => runs.push([from, to]),
        }
    }
    runs
}
