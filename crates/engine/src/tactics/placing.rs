//! Where on a map to put an area.

use highlander_ground::{Area, Cover, Heading, Space, Square};
use highlander_statblock::Shape;

use super::aim::SECOND_THOUGHTS;
use super::outlook::Appraiser;
use super::weights::*;
use crate::field::{Field, Roles, Scene};
use crate::tables::{Extent, Move, Spread, Status, ZoneRule};
use crate::{Fate, Id};

/// What catching an enemy gains, and catching a friend loses.
const A_FOE: i32 = 2;
const A_FRIEND: i32 = -3;
/// In a crowd, an area is placed with an eye to so many of those near its target.
const MOST_HEEDED: usize = 24;
/// A barrier goes up less than so many squares in front of its target.
const FURTHEST_BARRIER: i16 = 6;

impl<'p> Field<'p> {
    /// The place that takes in the target with the most enemies and the fewest friends, and what that comes to.
    #[inline(never)]
    pub(crate) fn place_area(&self, spread: &Spread, roles: Roles) -> Option<(Area, i32)> {
        let (from, there) = (self.standpoint(spread, roles), self.space(roles.target));
        let is_round = !matches!(spread.shape, Shape::Cone | Shape::Line | Shape::Cube | Shape::Wall);
        if spread.range.is_none() && is_round {
            return Some((Area::Around { space: from, radius: spread.size }, i32::MAX));
        }
        let (mut near, mut count, mut most) = ([(there, 0); MOST_HEEDED], 0, 0);
        for &id in self.order.iter() {
            let space = self.space(id);
            if count < MOST_HEEDED
                && space.gap(there) <= 2 * spread.size
                && self.is_exposed(spread, roles, id)
            {
                let gain = if self.is_foe(roles.me, id) {
                    A_FOE * i32::from(self[id].fate == Fate::Up)
                } else {
                    A_FRIEND
                };
                (near[count], count, most) = ((space, gain), count + 1, most + gain.max(0));
            }
        }
        let (near, mut best) = (&near[..count], None::<(Area, i32)>);
        let mut consider = |area: Area| {
            let gain = if spread.is_a_barrier {
                near.iter()
                    .filter(|(space, _)| area.lies_between(from.corner, space.corner))
                    .map(|it| it.1.max(0))
                    .sum()
            } else {
                near.iter().filter(|(space, _)| area.touches(*space)).map(|it| it.1).sum()
            };
            self.meter.count(near.len());
            if best.is_none_or(|(_, best)| gain > best) && self.is_a_place_for(spread, area, from, roles) {
                best = Some((area, gain));
            }
            best.is_some_and(|(_, gain)| gain >= most)
        };
        let others = near.iter().filter(|(space, gain)| *gain > 0 && *space != there).map(|it| it.0);
        match spread.range {
            None if spread.shape == Shape::Cube => beside(from, there, spread.size).any(consider),
            _ => try_places(spread, from, there, others.take(SECOND_THOUGHTS), &mut consider),
        };
        best
    }

    /// Where its user is, or means to be.
    fn standpoint(&self, spread: &Spread, Roles { me, target, .. }: Roles) -> Space {
        let (here, there) = (self.space(me), self.space(target));
        if self.board.intent_of(me).is_none() {
            return here;
        }
        let gap = self.gap_when_using(me, target, &Extent::over(*spread));
        here.shifted(here.offset(there).map(|steps| steps.signum() * (steps.abs() - gap).max(0)))
    }

    fn is_a_place_for(&self, spread: &Spread, area: Area, from: Space, roles: Roles) -> bool {
        let (origin, there) = (area.origin(), self.space(roles.target));
        let is_moving = self.expects_a_clear_view(roles.me);
        let point = match area {
            Area::Sphere { .. } => Space { span: 2, ..origin.shifted([-1, -1, 0]) },
            Area::Cube(cube) => cube,
            _ => origin,
        };
        let is_in_range = spread.range.is_none_or(|range| {
            from.gap(point) <= range
                && self.board.map.has_room(origin)
                && (is_moving || self.cover_between(from, origin) != Cover::Total)
        });
        is_in_range
            && match spread.is_a_barrier {
                true => !self.formation.everyone().iter().any(|id| area.touches(self.space(*id))),
                false if is_moving => area.touches(there),
                false => self.covers(&area, there),
            }
    }

    /// Whether an area can do anything to `id`, if it gets there.
    #[inline(always)]
    fn is_exposed(&self, spread: &Spread, Roles { me, .. }: Roles, id: Id) -> bool {
        let is_spared = match id == me {
            true => spread.range.is_none() || spread.spares_friends,
            false => spread.spares_friends && !self.is_foe(me, id),
        };
        let is_cut_off = (self[id].status | self[me].status).intersects(Status::AWAY | Status::SWALLOWED)
            && (id == me || !self.is_in_touch(me, id) || self.owes(id, Status::SWALLOWED, me));
        !is_spared && !is_cut_off && !self[id].fate.is_gone()
    }

    /// Everyone in an area, from the target outwards. The dying are caught too.
    pub(crate) fn caught_in(&self, area: Area, spread: &Spread, roles: Roles) -> impl Iterator<Item = Id> {
        let is_moving = self.expects_a_clear_view(roles.me);
        self.around(roles.target).filter(move |id| {
            let space = self.space(*id);
            self.is_exposed(spread, roles, *id)
                && if is_moving { area.touches(space) } else { self.covers(&area, space) }
        })
    }
}

/// The cubes that stand against a face of `from`, towards `there`.
fn beside(from: Space, there: Space, span: i16) -> impl Iterator<Item = Area> {
    let [east, south, _] = from.offset(there);
    let ahead = move |steps: i16| if steps > 0 { from.span } else { -span };
    let z = there.corner.z.clamp(from.corner.z - span + 1, from.top());
    (1 - span..from.span).map(move |along| {
        let shift =
            if east.abs() >= south.abs() { [ahead(east), along, 0] } else { [along, ahead(south), 0] };
        Area::Cube(Space { span, ..from.shifted(shift).at_height(z) })
    })
}

/// Tries the likeliest places for an area that has a point or a direction, until one `is_perfect`.
#[inline(always)]
fn try_places(
    spread: &Spread,
    from: Space,
    there: Space,
    mut others: impl Iterator<Item = Space>,
    is_perfect: &mut impl FnMut(Area) -> bool,
) -> bool {
    let (size, aim, start) = (spread.size, there.nearest_to(from), from.nearest_to(there));
    let at = |point: Square| match spread.shape {
        Shape::Cone => Area::Cone { from: start, toward: point, length: size },
        Shape::Line => Area::Line { from: start, toward: point, length: size, width: spread.width },
        Shape::Cube => Area::Cube(Space { span: size, ..point.space().shifted([-size / 2, -size / 2, 0]) }),
        Shape::Wall => Area::Wall { middle: point, facing: start, length: size },
        _ => Area::Sphere { centre: point, radius: size },
    };
    let off = |east: i16, south: i16| aim.space().shifted([east, south, 0]).corner;
    let away = Heading::between(from, there);
    if spread.is_a_barrier {
        let [east, south, _] = away.turned(4).step();
        return (1..from.gap(there).min(FURTHEST_BARRIER))
            .any(|steps| is_perfect(at(off(east * steps, south * steps))));
    }
    let with_another = |other: Square| {
        let (east, south) = (other.x - aim.x, other.y - aim.y);
        match spread.shape {
            Shape::Cone | Shape::Line => {
                at(other.space().shifted([aim.x - start.x, aim.y - start.y, aim.z - start.z]).corner)
            }
            Shape::Wall => Area::Wall { middle: aim, facing: off(south, -east), length: size },
            _ => at(off((east + 1).div_euclid(2), (south + 1).div_euclid(2))),
        }
    };
    // With the target at its very edge, it may spare those who are fighting that.
    let at_the_edge = |turn: i8| {
        let [east, south, _] = away.turned(turn).step();
        let steps = match spread.shape {
            Shape::Cone => from.gap(there) / 3,
            Shape::Cube => (size - 1) / 2,
            _ if east * south == 0 => size - 1,
            _ => (7 * size - 4) / 10,
        };
        // A sphere's centre is on a square's north-western corner.
        let along = |step: i16| step * steps + i16::from(step > 0 && spread.shape == Shape::Radius);
        at(off(along(east), along(south)))
    };
    let turns: &[i8] = match spread.shape {
        Shape::Cone => &[2, -2],
        Shape::Line | Shape::Wall => &[],
        _ => &[0, 1, -1, 2, -2, 4],
    };
    is_perfect(at(aim))
        || turns.iter().any(|turn| is_perfect(at_the_edge(*turn)))
        || others.any(|other| is_perfect(with_another(other.nearest_to(from))))
}

impl<'p> Appraiser<'_, 'p> {
    /// The enemy around which an area does most, and how much.
    #[inline(never)]
    pub(super) fn aim_an_area(&self, using: &'p Move, spread: &Spread, roles: Roles) -> Option<(Id, f32)> {
        let field = self.field;
        let most = A_FOE * i32::from(field.formation.enemy_count(field[roles.me].side));
        let mut best: Option<(Id, Area, i32)> = None;
        for target in
            field.foes_from(roles).filter(|id| field.qualifies(using, roles.at(*id))).take(SECOND_THOUGHTS)
        {
            if best.is_some_and(|(_, area, gain)| {
                gain >= most || (gain > A_FOE && area.touches(field.space(target)))
            }) {
                continue;
            }
            if let Some((area, gain)) = field.place_area(spread, roles.at(target)) {
                best = best.filter(|best| best.2 >= gain).or(Some((target, area, gain)));
            }
        }
        let (target, area, gain) = best?;
        let zone = using.afterwards.as_ref().and_then(|it| it.zone.as_ref());
        if let Some(zone) = zone.filter(|_| spread.is_a_barrier) {
            return Some((target, self.of_a_barrier(zone, roles, gain / A_FOE)));
        }
        let mut pool = using.hit_point_pool.map(super::aim::HitPointPool::new);
        let mut share = 1.0;
        let mut on = |id: Id| {
            let (roles, chance) =
                (roles.at(id), pool.as_mut().map_or(1.0, |pool| pool.take(field[id].hit_points)));
            let lasting = zone.map_or(0.0, |zone| self.of_a_zone(using, zone, roles));
            let worth = chance * (self.on_one(using, roles) + lasting);
            if field.is_foe(roles.me, id) {
                std::mem::replace(&mut share, SPLASH) * self.less_what_it_frees(using, id, worth)
            } else {
                // A friend is not helped by being in the way of an attack, and the dying are nearer to death.
                FRIENDLY_FIRE * worth.min(0.0)
                    - f32::from(field[id].fate.is_down()) * field[id].profile.offence.threat
            }
        };
        let caught =
            field.caught_in(area, spread, roles.at(target)).filter(|id| field.suits(using, roles.at(*id)));
        Some((target, caught.map(&mut on).sum()))
    }

    /// Whoever is caught walks out before long.
    fn of_a_zone(&self, using: &'p Move, zone: &'p ZoneRule, roles: Roles) -> f32 {
        let rounds = self.outlook().rounds.max(1.0);
        let is_a_friend = !self.field.is_foe(roles.me, roles.target);
        let own = if is_a_friend { 2.0 * zone.within.burden.worth * rounds } else { 0.0 };
        (self.effect(&Scene::new(roles, using), &zone.within) - own) * LINGERING / rounds
    }

    fn of_a_barrier(&self, zone: &ZoneRule, roles: Roles, cut_off: i32) -> f32 {
        let leaves_others = cut_off < self.field.formation.enemy_count(self.field[roles.me].side).into();
        f32::from(leaves_others) * cut_off as f32 * zone.within.burden.worth * LINGERING
    }
}
