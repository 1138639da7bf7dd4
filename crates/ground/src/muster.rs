//! Where the sides start.

use crate::{Cover, FEET, Heading, Map, Space, Square};

/// The furthest apart that sides can start, in feet.
pub const FURTHEST_START: u32 = 600;
/// The same on open ground, when nothing is said.
const USUAL_START: u32 = 60;
/// A side on open ground stands in ranks of so many squares, or more if it is large.
const NARROWEST_RANK: i16 = 6;
/// The empty squares between its front and its back rank.
const BEHIND: i16 = 2;
/// A creature squeezes in rather than stand further than so many tiles down its side's muster, for each creature.
const ELBOW_ROOM: usize = 40;

/// What the map has to know of a creature to find it a place.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Recruit {
    pub side: u8,
    /// Its own span, and the least that it can squeeze into.
    pub span: i16,
    pub least_span: i16,
    pub is_in_the_back_rank: bool,
    /// It swims, and hardly walks.
    pub needs_water: bool,
}

/// Sides that cannot take their places.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MusterError {
    /// The distance is out of range.
    #[error("a distance is a multiple of 5 feet from 5 to {FURTHEST_START}, not {0}")]
    Distance(u32),
    /// No place is left for the creature with this index, even squeezed in.
    #[error("there is no room for it, even if it squeezes")]
    NoRoom(usize),
    /// The map has no place at that distance.
    #[error("the map has no place that is {0} feet from where the first side starts")]
    NoPlaceAt(u32),
}

/// A place that is not taken yet.
const NOWHERE: Space = Space { corner: Square { x: -1000, y: -1000, z: 0 }, span: 0 };

impl Map {
    /// Fills `places` with one for each recruit. Those of a side come together, and the sides in order.
    #[doc(hidden)]
    pub fn muster(
        &self,
        recruits: &[Recruit],
        feet: Option<u32>,
        places: &mut Vec<Space>,
    ) -> Result<(), MusterError> {
        if let Some(feet) =
            feet.filter(|feet| !(1..=FURTHEST_START).contains(feet) || feet % FEET as u32 != 0)
        {
            return Err(MusterError::Distance(feet));
        }
        let squares = |feet: u32| feet as i16 / FEET;
        places.clear();
        places.resize(recruits.len(), NOWHERE);
        if self.is_boundless() {
            face_off(recruits, squares(feet.unwrap_or(USUAL_START)), places);
            return Ok(());
        }
        let mut first = 0;
        for side in recruits.chunk_by(|one, next| one.side == next.side) {
            let (mut leader, mut front) = (None, None);
            for (place, recruit) in front_first(side) {
                let taken = &places[..first + side.len()];
                let found = match feet.filter(|_| first > 0) {
                    Some(feet) => self.place_apart(recruit, taken, first, squares(feet), leader),
                    None => self.place_near_its_start(recruit, taken, front),
                };
                places[first + place] = found.ok_or_else(|| match feet {
                    Some(feet) if self.place_near_its_start(recruit, taken, None).is_some() => {
                        MusterError::NoPlaceAt(feet)
                    }
                    _ => MusterError::NoRoom(first + place),
                })?;
                leader = leader.or(found);
                if !recruit.is_in_the_back_rank {
                    front =
                        front.max(found.map(|space| self.steps_from_the_enemy(recruit.side, space.corner)));
                }
            }
            first += side.len();
        }
        Ok(())
    }

    /// Each place that a recruit fits in, down its side's muster.
    fn places_for(&self, recruit: Recruit) -> impl Iterator<Item = Space> + Clone {
        let muster = &self.landmarks.musters[usize::from(recruit.side) % self.landmarks.musters.len()];
        muster.iter().filter_map(move |place| {
            let spaces = (recruit.least_span..=recruit.span).rev().map(|span| self.space_at(*place, span));
            spaces.into_iter().find(|space| self.has_room(*space))
        })
    }

    /// The last of its side's `front` rank stands so many steps from the enemy.
    fn place_near_its_start(&self, recruit: Recruit, taken: &[Space], front: Option<u16>) -> Option<Space> {
        let (places, is_free) = (self.places_for(recruit), |space: &Space| is_free(*space, taken));
        let is_roomy = |space: &Space| space.span == recruit.span && is_free(space);
        let wet = places.clone().take_while(|_| recruit.needs_water).filter(|it| self.is_in_water(*it));
        let near = places.clone().take(ELBOW_ROOM * taken.len()).filter(|it| self.is_on_even_ground(*it));
        let is_behind = |space: &Space| Some(self.steps_from_the_enemy(recruit.side, space.corner)) > front;
        let behind =
            near.clone().take(if recruit.is_in_the_back_rank { ELBOW_ROOM + taken.len() } else { 0 });
        wet.chain(behind.filter(is_behind))
            .chain(near)
            .find(is_roomy)
            .or_else(|| places.clone().find(is_free))
    }

    /// Whether a large creature has no foot in the water, or over a drop.
    fn is_on_even_ground(&self, space: Space) -> bool {
        let under = |square: Square| (self.footing(square.space()).is_water(), self.floor(square.space()));
        space.squares().all(|square| under(square) == under(space.corner))
    }

    /// A side's leader stands at just that `gap` from the `enemies` before it, and the others as near to it as they can.
    fn place_apart(
        &self,
        recruit: Recruit,
        taken: &[Space],
        enemies: usize,
        gap: i16,
        leader: Option<Space>,
    ) -> Option<Space> {
        let nearest =
            |space: Space| taken[..enemies].iter().map(|enemy| enemy.gap(space)).min().unwrap_or(gap);
        let is_out_of_its_element = |space: &Space| recruit.needs_water != self.is_in_water(*space);
        let (mut best, mut least) = (None, (true, true, i32::MAX));
        for space in self.places_for(recruit) {
            let cost = match leader {
                Some(leader) => {
                    let behind = leader.shifted(Heading::between(taken[0], leader).step());
                    let round_a_wall = i32::from(self.least_steps(space.corner, leader.corner)).pow(2);
                    space.straight_gap_squared(behind).max(round_a_wall)
                }
                None if nearest(space) != gap => continue,
                None => i32::from(self.view(space, taken[0]).cover == Cover::Total),
            };
            let cost = (is_out_of_its_element(&space), space.span < recruit.span, cost);
            if cost < least && nearest(space) >= gap && is_free(space, taken) {
                (best, least) = (Some(space), cost);
            }
            if least == (false, false, 0) {
                break;
            }
        }
        best
    }
}

fn is_free(space: Space, taken: &[Space]) -> bool {
    taken.iter().all(|other| other.gap(space) > 0)
}

fn front_first(side: &[Recruit]) -> impl Iterator<Item = (usize, Recruit)> {
    let rank = move |is_back| {
        side.iter().copied().enumerate().filter(move |(_, it)| it.is_in_the_back_rank == is_back)
    };
    rank(false).chain(rank(true))
}

/// On open ground the sides face each other in pairs, west against east, with one pair south of another.
fn face_off(recruits: &[Recruit], gap: i16, places: &mut [Space]) {
    let (mut first, mut north) = (0, 0);
    let mut sides = recruits.chunk_by(|one, next| one.side == next.side);
    while let Some(west) = sides.next() {
        let east = sides.next().unwrap_or_default();
        let (western, eastern) = places[first..first + west.len() + east.len()].split_at_mut(west.len());
        let widths = [form_ranks(west, western), form_ranks(east, eastern)];
        let widest = widths[0].max(widths[1]);
        for space in western {
            space.corner.x = 1 - space.corner.x - space.span;
            space.corner.y += north + widest / 2;
        }
        eastern.iter_mut().for_each(|space| *space = space.shifted([gap, north + widest / 2, 0]));
        if east.is_empty() && first > 0 {
            close_up(places, first, gap);
        }
        (first, north) = (first + west.len() + east.len(), north + widest - 1 + gap);
    }
}

/// Moves a last side that nobody faces, from `first` on, north until it is at `gap` from the others.
fn close_up(places: &mut [Space], first: usize, gap: i16) {
    let (others, side) = places.split_at_mut(first);
    while side.iter().all(|space| others.iter().all(|other| other.gap(*space) > gap)) {
        side.iter_mut().for_each(|space| space.corner.y -= 1);
    }
}

/// Puts a side in ranks, with its front at `x` 0 and the middle of each rank at `y` 0, and gives their width.
fn form_ranks(side: &[Recruit], places: &mut [Space]) -> i16 {
    let squares: i32 = side.iter().map(|it| i32::from(it.span * it.span)).sum();
    let room = NARROWEST_RANK.max((2 * squares).isqrt() as i16);
    let (mut x, mut deepest, mut width, mut widest, mut was_back) = (0, 0, 0, 0, false);
    let centre = |places: &mut [Space], x: i16, width: i16| {
        places
            .iter_mut()
            .filter(|it| it.span > 0 && it.corner.x == x)
            .for_each(|it| it.corner.y -= width / 2);
    };
    for (place, Recruit { span, is_in_the_back_rank, .. }) in front_first(side) {
        let falls_back = is_in_the_back_rank && !was_back;
        if width > 0 && (width + span > room || falls_back) {
            centre(places, x, width);
            (x, deepest, width) = (x + deepest + if falls_back { BEHIND } else { 0 }, 0, 0);
        }
        places[place] = Space { corner: Square { x, y: width, z: 0 }, span };
        (deepest, width, was_back) = (deepest.max(span), width + span, is_in_the_back_rank);
        widest = widest.max(width);
    }
    centre(places, x, width);
    widest
}
