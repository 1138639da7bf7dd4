//! How far a creature can go on a map, and in what way.

use highlander_ground::{FEET, Heading, Mover, Space, Travel};
use highlander_statblock::{Size, Stride};

use crate::Id;
use crate::field::{Field, Spent};
use crate::tables::{Hints, Knacks, Mobility, Status, squares};

/// No speed counts for more than so many squares.
const FASTEST: u16 = 1000;

/// The squares along a side of its space. A Tiny creature has a square to itself.
#[inline(always)]
pub(crate) fn span_of(size: Size) -> i16 {
    (size as i16 - Size::Medium as i16).max(0) + 1
}

/// A creature can squeeze into the space of one that is a size smaller.
#[inline(always)]
pub(crate) fn least_span(size: Size, knacks: Knacks) -> i16 {
    if knacks.contains(Knacks::AMORPHOUS) { 1 } else { (span_of(size) - 1).max(1) }
}

/// Where movement comes from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Allowance {
    OwnTurn,
    /// A feature.
    Stride {
        stride: Stride,
        provokes: bool,
    },
}

/// Movement that a creature has to spend, in squares.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pace {
    /// By [`Travel`]. What it has `spent` by any counts against each.
    speeds: [i16; 5],
    pub(crate) spent: i16,
    pub(crate) knacks: Knacks,
    pub(crate) provokes: bool,
    /// The most of it that is of any use where it stands.
    best: i16,
}

impl Pace {
    #[inline(always)]
    pub(crate) fn has(&self, travel: Travel) -> bool {
        self.speeds[travel as usize] > 0
    }

    /// Without a speed for it, a creature climbs and swims out of its walking speed.
    #[inline(always)]
    pub(crate) fn speed(&self, travel: Travel) -> i16 {
        let is_on_foot = matches!(travel, Travel::Climb | Travel::Swim) && !self.has(travel);
        self.speeds[if is_on_foot { Travel::Walk } else { travel } as usize]
    }

    #[inline(always)]
    pub(crate) fn left(&self) -> i16 {
        (self.best - self.spent).max(0)
    }

    /// Whether a route that was found for one would do for the other.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let on_the_way = Knacks::FLYBY
            | Knacks::SURE_FOOTED
            | Knacks::AMORPHOUS
            | Knacks::SLIPS_PAST
            | Knacks::INCORPOREAL;
        (self.speeds, self.provokes) == (other.speeds, other.provokes)
            && !(self.knacks ^ other.knacks).intersects(on_the_way)
    }

    /// The most squares that it could go by flying, by burrowing, or on foot.
    #[inline(always)]
    pub(super) fn left_by(&self, travel: Travel) -> i16 {
        let on_foot =
            || self.speed(Travel::Walk).max(self.speed(Travel::Climb)).max(self.speed(Travel::Swim));
        (if travel == Travel::Walk { on_foot() } else { self.speed(travel) } - self.spent).max(0)
    }

    /// The most squares that it could go, wherever they are.
    #[inline(always)]
    pub(super) fn furthest(&self) -> i16 {
        self.speeds.iter().fold(0, |most, speed| most.max(speed - self.spent))
    }

    #[inline(always)]
    pub(crate) fn provokes_by(&self, travel: Travel) -> bool {
        self.provokes && !(travel == Travel::Fly && self.knacks.contains(Knacks::FLYBY))
    }

    #[inline(always)]
    fn map(self, change: impl Fn(i16) -> i16) -> Self {
        let changed = |speed: i16| if speed > 0 { change(speed) } else { 0 };
        let mut speeds = self.speeds;
        speeds.iter_mut().for_each(|speed| *speed = changed(*speed));
        Self { speeds, best: changed(self.best), ..self }
    }
}

impl Field<'_> {
    #[inline(always)]
    pub(crate) fn mobility(&self, id: Id) -> Mobility {
        let innate = self[id].profile.passives.mobility;
        if !self[id].has(Hints::HAS_EFFECTS) {
            return innate;
        }
        self.borne_by(id).fold(innate, |all, effect| all.with(effect.rule.passives.mobility, effect.count))
    }

    /// Its speeds as they are now, with none of them spent.
    pub(crate) fn speeds(&self, id: Id) -> Pace {
        let (me, Mobility { knacks, fly, .. }) = (&self[id], self.mobility(id));
        let provokes = !knacks.contains(Knacks::NEVER_PROVOKES);
        if me.is(Status::IMMOBILE | Status::AWAY) || self.board[id].is_inside {
            return Pace { knacks, provokes, ..Pace::default() };
        }
        let speed = &me.profile.block.speed;
        let or_walking = |own: u16, knack| if knacks.contains(knack) { own.max(speed.walk) } else { own };
        let is_earth = self.board.map.plan().is_earth || knacks.contains(Knacks::TUNNELS);
        let feet = [
            speed.walk,
            or_walking(speed.climb, Knacks::CLIMBS),
            or_walking(speed.swim, Knacks::SWIMS),
            speed.fly.max(fly),
            if is_earth { speed.burrow } else { 0 },
        ];
        let (change, factor, halvings) = self.speed_changes(id, knacks);
        let mut speeds = [0; 5];
        for (speed, feet) in speeds.iter_mut().zip(feet) {
            *speed = (feet / FEET.cast_unsigned()).min(FASTEST) as i16;
        }
        if (change, factor, halvings) != (0, 1, 0) {
            for (speed, feet) in speeds.iter_mut().zip(feet).filter(|(_, feet)| *feet > 0) {
                *speed = squares(((i32::from(feet) + change) * factor) >> halvings).min(FASTEST as i16);
            }
        }
        let [walk, _, swim, fly, burrow] = speeds;
        let swim = if swim > 0 && self.board.map.is_in_water(self.space(id)) { swim } else { 0 };
        Pace { speeds, spent: 0, knacks, provokes, best: walk.max(swim).max(fly).max(burrow) }
    }

    /// What is added to each speed, and what that is then multiplied by, and how often it is halved.
    #[inline(always)]
    fn speed_changes(&self, id: Id, knacks: Knacks) -> (i32, i32, u32) {
        let me = &self[id];
        let mut change = me.profile.passives.speed_change;
        let mut halvings = u32::from(knacks.contains(Knacks::HALF_SPEED));
        if me.has(Hints::HAS_EFFECTS) {
            change += self.borne_by(id).map(|it| it.rule.passives.speed_change * it.count).sum::<i32>();
            if self.ruleset.exhaustion_is_a_penalty {
                change -= 5 * i32::from(me.exhaustion);
            } else {
                halvings += u32::from(me.exhaustion >= 2);
            }
            let is_a_load = |bearer: Id| self[bearer].size as u8 + 2 > me.size as u8;
            let mut held = self.made_by(id).filter(|it| it.status.contains(Status::GRAPPLED));
            halvings += u32::from(!knacks.contains(Knacks::ABDUCTS) && held.any(|it| is_a_load(it.bearer)));
        }
        (change, 1 + i32::from(knacks.contains(Knacks::DOUBLE_SPEED)), halvings)
    }

    /// What is left to it of its turn's movement.
    #[inline]
    pub(crate) fn pace(&self, id: Id) -> Pace {
        let (body, pace) = (&self.board[id], self.speeds(id));
        let provokes = pace.provokes && !self[id].spent.contains(Spent::DISENGAGED);
        let pace =
            if body.dashes > 0 { pace.map(|speed| speed * (1 + i16::from(body.dashes))) } else { pace };
        Pace { spent: body.moved, provokes, ..pace }
    }

    /// What is left to it of an allowance, once so much is `spent`.
    #[inline(always)]
    pub(crate) fn pace_for(&self, id: Id, allowance: Allowance, spent: i16) -> Pace {
        let Allowance::Stride { stride, provokes } = allowance else {
            return Pace { spent, ..self.pace(id) };
        };
        let pace = self.pace_of(id, stride);
        Pace {
            spent,
            provokes: provokes && pace.provokes && !self[id].spent.contains(Spent::DISENGAGED),
            ..pace
        }
    }

    /// The movement that a feature gives it.
    pub(crate) fn pace_of(&self, id: Id, stride: Stride) -> Pace {
        let is_a_leap = matches!(stride, Stride::Feet(_)) && self.board.map.is_buried(self.space(id));
        self.speeds(id).map(|speed| match stride {
            _ if is_a_leap => 0,
            Stride::Feet(feet) => squares(feet),
            Stride::HalfSpeed => speed / 2,
            _ => speed,
        })
    }

    /// Whether it is above the ground.
    #[inline(always)]
    pub(crate) fn is_aloft(&self, id: Id) -> bool {
        self.space(id).corner.z > self.board.map.floor(self.space(id))
    }

    /// Whether `space` is off the ground, with a cliff beside it to hold on to.
    pub(crate) fn is_on_a_cliff(&self, space: Space) -> bool {
        let (map, level) = (self.board.map, space.corner.z);
        level > map.floor(space) && Heading::all().any(|it| map.floor(space.shifted(it.step())) > level)
    }

    /// Whether anything keeps it from falling.
    pub(crate) fn is_held_up(&self, id: Id) -> bool {
        let (me, mobility) = (&self[id], self.mobility(id));
        let is_carried = me.is(Status::GRAPPLED | Status::SWALLOWED | Status::AWAY)
            || self.made_by(id).any(|it| it.status.contains(Status::ATTACHED));
        let has_wings = me.profile.block.speed.fly > 0;
        let hovers = mobility.knacks.contains(Knacks::HOVERS) || (has_wings && me.profile.block.speed.hover);
        let is_limp = me.is(Status::PRONE | Status::IMMOBILE)
            || (me.is(Status::INCAPACITATED) && self.ruleset.incapacitated_flyers_fall);
        is_carried
            || (hovers && me.fate == crate::Fate::Up)
            || (has_wings && !is_limp && self.speeds(id).has(Travel::Fly))
            || (self.board[id].is_clinging && !me.is(Status::PRONE | Status::INCAPACITATED))
    }

    pub(super) fn mover(&self, id: Id, pace: &Pace, travel: Travel, height: i16) -> Mover {
        let size = self[id].size;
        Mover {
            span: span_of(size),
            least_span: least_span(size, pace.knacks),
            travel,
            walks: pace.has(Travel::Walk),
            climbs: pace.has(Travel::Climb),
            swims: pace.has(Travel::Swim),
            ignores_difficult_terrain: pace.knacks.contains(Knacks::SURE_FOOTED),
            squeezes_freely: pace.knacks.contains(Knacks::AMORPHOUS),
            is_incorporeal: pace.knacks.contains(Knacks::INCORPOREAL),
            height,
        }
    }
}
