//! Whether a creature stands on the straight line between two others.

use highlander_ground::{Space, Square};

use super::axes;

/// Whether the line between the middles of two squares goes through `space`.
pub(crate) fn is_in_the_way(space: Space, [from, to]: [Square; 2]) -> bool {
    let (from, to, low, half) = (axes(from), axes(to), axes(space.corner), f64::from(space.span) / 2.0);
    // The part of the line, from 0 to 1, that is within the space on every axis so far.
    let (mut first, mut last) = (0.0_f64, 1.0_f64);
    for axis in 0..3 {
        let (run, middle) =
            (f64::from(to[axis] - from[axis]), f64::from(low[axis] - from[axis]) + half - 0.5);
        for (slope, room) in [(run, half + middle), (-run, half - middle)] {
            if slope > 0.0 {
                last = last.min(room / slope);
            } else if slope < 0.0 {
                first = first.max(room / slope);
            } else if room <= 0.0 {
                return false;
            }
        }
    }
    first < last
}
