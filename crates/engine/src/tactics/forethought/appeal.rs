//! Each move's best case, its price, and what it is of no use without.

use highlander_statblock::{Amount, DamageTypes, Deed, Trigger, Uses};

use super::offence::usual_damage;
use crate::tables::*;
use crate::tactics::deeds::is_worthless;
use crate::tactics::weights::*;

const UNBOUNDED: Ceiling = Ceiling { damage: f32::INFINITY, types: DamageTypes::ALL, control: 0.0 };
/// How deep, and how wide, moves that call on moves are followed.
const DEEPEST: u8 = 2;
const WIDEST: usize = 8;
/// What a trait that adds to damage is taken to add at most.
const MOST_BONUS: f32 = 5.0;

impl Ceiling {
    fn plus(self, other: Self) -> Self {
        Self {
            damage: self.damage + other.damage,
            types: self.types | other.types,
            control: self.control + other.control,
        }
    }

    fn or(self, other: Self) -> Self {
        let (damage, control) = (self.damage.max(other.damage), self.control.max(other.control));
        Self { damage, types: self.types | other.types, control }
    }

    fn times(self, factor: f32) -> Self {
        if factor > 0.0 {
            Self { damage: self.damage * factor, control: self.control * factor, ..self }
        } else {
            Self::default()
        }
    }

    pub(super) fn is_nothing(self) -> bool {
        self.damage == 0.0 && self.control == 0.0
    }
}

/// The appeal of each move. Their slots are as compiling left them.
pub(crate) fn appeals(moves: &[Move], pools: &[Pool], passives: &Passives) -> Vec<Appeal> {
    let bonus = if passives.occasions.intersects(Occasions::ANY_DAMAGE) { MOST_BONUS } else { 0.0 };
    let mut reckoner = Reckoner { moves, bonus, riders: Ceiling::default() };
    let riders =
        moves.iter().filter(|it| it.when == Some(Trigger::Hitting)).map(|it| reckoner.of_move(it, 0));
    reckoner.riders = riders.fold(Ceiling::default(), Ceiling::plus);
    let appeal = |using: &Move| {
        let damage = usual_damage(using, moves);
        let usual = damage.max(healing(&using.always));
        let kept = match using.pool.map(|pool| pools[usize::from(pool)].uses) {
            Some(Uses::PerDay(_) | Uses::PerRest(_)) => usual,
            _ => SLOT * f32::from(using.slot.unwrap_or(0)),
        };
        let stands_for = match (&using.test, using.always.damage.as_slice(), using.always.rest.as_slice()) {
            (Test::None, [], [Op::Use(picks)])
                if using.aim.is_none() && !using.is_choosy && using.times == 1 =>
            {
                if let [only] = picks.moves[..] { only } else { using.index }
            }
            _ => using.index,
        };
        let (ceiling, price) = (reckoner.of_move(using, DEEPEST), THRIFT * kept);
        let is_undone =
            |op: &Op| matches!(op, Op::Apply(rule) if rule.ends.intersects(Ends::ATTACKS | Ends::HARMS));
        let comes_last = !using.is_hostile() && using.always.rest.iter().any(|op| is_undone(op) && lasts(op));
        Appeal { ceiling, price, usual, stands_for, comes_last, hurts: damage > 0.0, ..using.appeal }
    };
    moves.iter().map(appeal).collect()
}

/// Whether it is an effect that outlasts the turn.
fn lasts(op: &Op) -> bool {
    matches!(op, Op::Apply(rule) if !rule.ends.contains(Ends::THIS_TURN))
}

fn healing(results: &Results) -> f32 {
    let of = |op: &Op| match op {
        Op::Deed(Deed::Heal(Amount::Rolled(dice)) | Deed::HealToHalf(Amount::Rolled(dice))) => {
            dice.mean() as f32
        }
        _ => 0.0,
    };
    results.rest.iter().map(of).sum()
}

struct Reckoner<'m> {
    moves: &'m [Move],
    /// What its traits can add to any damage, and to a hit.
    bonus: f32,
    riders: Ceiling,
}

impl Reckoner<'_> {
    fn of_move(&self, using: &Move, depth: u8) -> Ceiling {
        let tested = match &using.test {
            Test::None => Ceiling::default(),
            Test::Attack(attack) => {
                self.of_results(&attack.hit, depth).plus(self.riders).or(self.of_results(&attack.miss, depth))
            }
            Test::Save(test) => self.of_save(test, depth),
            Test::Routine(strokes) => {
                let count = |stroke: &Stroke| match stroke.repeat {
                    Repeat::Times(_) => stroke.usual_count(),
                    Repeat::Per(_) => f32::INFINITY,
                };
                let each =
                    strokes.iter().map(|stroke| self.of_picks(&stroke.picks, depth).times(count(stroke)));
                if strokes.len() > WIDEST { UNBOUNDED } else { each.fold(Ceiling::default(), Ceiling::plus) }
            }
        };
        let bonus = Ceiling {
            damage: if using.damage_types.is_empty() { 0.0 } else { self.bonus },
            ..Ceiling::default()
        };
        let all = tested.plus(bonus).plus(self.of_results(&using.always, depth)).times(using.times.into());
        if all.damage.is_nan() || all.control.is_nan() { UNBOUNDED } else { all }
    }

    fn of_picks(&self, picks: &Picks, depth: u8) -> Ceiling {
        let each = picks.moves.iter().map(|pick| &self.moves[usize::from(*pick)]);
        if depth == 0 || picks.moves.len() > WIDEST || each.clone().any(|it| it.capacity.is_some()) {
            return UNBOUNDED;
        }
        each.map(|using| self.of_move(using, depth - 1)).fold(Ceiling::default(), Ceiling::or)
    }

    fn of_save(&self, test: &SaveTest, depth: u8) -> Ceiling {
        let [fail, fail_by_5, success] =
            [&test.fail, &test.fail_by_5, &test.success].map(|it| self.of_results(it, depth));
        fail.plus(fail_by_5).or(success)
    }

    fn of_results(&self, results: &Results, depth: u8) -> Ceiling {
        let blow = Ceiling { damage: results.mean, types: results.possible_types, control: 0.0 };
        results.rest.iter().map(|op| self.of_op(op, depth)).fold(blow, Ceiling::plus)
    }

    fn of_op(&self, op: &Op, depth: u8) -> Ceiling {
        let (none, of) = (Ceiling::default(), |results| self.of_results(results, depth));
        match op {
            Op::Damage(part) => Ceiling { damage: part.mean, types: DamageTypes::ALL, control: 0.0 },
            Op::Deed(deed) if is_worthless(deed) => none,
            Op::Deed(_) | Op::Summon(_) => UNBOUNDED,
            Op::Save(test) => self.of_save(test, depth),
            Op::Branch(branch) => match of(&branch.then).or(of(&branch.otherwise)) {
                either if (branch.to.is_none() && branch.per.is_none()) || either.is_nothing() => either,
                _ => UNBOUNDED,
            },
            Op::Choose(options) => options.iter().map(of).fold(none, Ceiling::or),
            Op::Roll(_, rows) => rows.iter().map(|(_, row)| of(row)).fold(none, Ceiling::or),
            Op::Use(picks) => self.of_picks(picks, depth),
            Op::Apply(rule) if rule.is_idle => none,
            Op::Apply(rule) if rule.is_final() || !rule.carried.is_empty() || rule.burden.worth > 0.0 => {
                UNBOUNDED
            }
            Op::Apply(rule) => {
                let Burden { turn, attacks, spells, from_attacks, from_saves, from_types, .. } = rule.burden;
                let shares = turn.abs()
                    + attacks.abs().max(spells)
                    + from_attacks.abs().max(from_saves.abs())
                    + from_types.abs();
                let shares = shares + f32::from(rule.burden.is_particular);
                Ceiling { control: shares * rule.burden.rounds.min(HORIZON), ..none }.plus(of(&rule.then))
            }
        }
    }
}

/// What these steps are of no use without.
pub(crate) fn wants(results: &Results) -> Wants {
    let of = |op: &Op| match op {
        Op::Deed(Deed::Heal(_) | Deed::HealToHalf(_) | Deed::Stabilize) => Wants::A_HURT_FRIEND,
        Op::Deed(Deed::Cure(_) | Deed::End(_) | Deed::Teleport(_) | Deed::Dispel) => {
            Wants::AN_AFFLICTED_FRIEND
        }
        Op::Deed(Deed::Revive) => Wants::A_DEAD_FRIEND,
        Op::Deed(deed) if is_worthless(deed) => Wants::empty(),
        Op::Branch(branch) => branch.then.wants | branch.otherwise.wants,
        Op::Choose(options) => options.iter().map(|option| option.wants).collect(),
        _ => Wants::NOTHING,
    };
    results.rest.iter().map(of).chain((!results.damage.is_empty()).then_some(Wants::NOTHING)).collect()
}
