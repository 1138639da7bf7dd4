//! Each move's best case and its price.

use highlander_statblock::{Amount, DamageTypes, Deed, Modifier, Trigger};

use super::offence::usual_damage;
use crate::tables::*;
use crate::tactics::deeds::is_worthless;
use crate::tactics::weights::*;

const UNBOUNDED: Ceiling = Ceiling {
    damage: f32::INFINITY,
    types: DamageTypes::ALL,
    control: 0.0,
    rounds: 0.0,
    healing: 0.0,
    is_all_damage: false,
    crowd: 1.0,
};
/// How deep moves that call on moves are followed.
const DEEPEST: u8 = 2;
/// Hardly any attack is surer to hit, or save to fail.
const SUREST: f32 = 0.9;

impl Ceiling {
    fn join(self, other: Self, join: impl Fn(f32, f32) -> f32) -> Self {
        Self {
            damage: join(self.damage, other.damage),
            control: join(self.control, other.control),
            healing: join(self.healing, other.healing),
            types: self.types | other.types,
            rounds: self.rounds.max(other.rounds),
            ..self
        }
    }

    fn plus(self, other: Self) -> Self {
        self.join(other, |one, other| one + other)
    }

    fn or(self, other: Self) -> Self {
        self.join(other, f32::max)
    }

    fn times(self, factor: f32) -> Self {
        self.join(self, |it, _| if it > 0.0 && factor > 0.0 { it * factor } else { 0.0 })
    }

    /// Whether it is nothing but effects, worth no more than so many rounds of a side's damage.
    pub(crate) fn is_below(self, rounds: f32) -> bool {
        self.damage == 0.0 && self.healing == 0.0 && self.control * self.rounds <= rounds
    }
}

/// What a form has to beat to be worth taking.
#[derive(Clone, Copy)]
pub(crate) struct Prowess {
    pub(crate) threat: f32,
    pub(crate) armor_class: i32,
}

impl Prowess {
    fn outdoes(self, form: &Form) -> bool {
        let is_no_better =
            form.profile.offence.threat <= self.threat && form.profile.armor_class <= self.armor_class;
        is_no_better && !form.has_own_hit_points && !form.has_own_mind
    }
}

/// The appeal of each move. What it says of slots is as compiling left it.
pub(crate) fn appeals(moves: &[Move], pools: &[Pool], passives: &Passives, prowess: Prowess) -> Vec<Appeal> {
    let riders = || moves.iter().filter(|it| it.when == Some(Trigger::Hitting));
    let (has_riders, usual) = (riders().next().is_some(), usual_damage(moves));
    let called = vec![UNBOUNDED; moves.len()];
    let mut reckoner =
        Reckoner { moves, passives, prowess, usual, has_riders, riders: Ceiling::default(), called };
    reckoner.riders = riders().map(|it| reckoner.of_move(it)).fold(Ceiling::default(), Ceiling::plus);
    for _ in 0..DEEPEST {
        reckoner.called = moves.iter().map(|using| reckoner.of_move(using)).collect();
    }
    let is_upcast = |using: &Move| {
        moves.iter().any(|it| it.name == using.name && it.slot.is_some() && it.slot < using.slot)
    };
    let harm = |using: &Move| reckoner.usual[using.index()] * using.capacity.map_or(1.0, |_| 1.0 + SPLASH);
    let mut native = [0.0_f32; 10];
    for using in moves.iter().filter(|it| it.slot >= Some(RARE_SLOT) && !is_upcast(it)) {
        let best = &mut native[usize::from(using.slot.unwrap_or(0))];
        *best = best.max(harm(using));
    }
    let appeal = |using: &Move| {
        let shortfall = (native[usize::from(using.slot.unwrap_or(0))] - harm(using)).max(0.0);
        let displaced = if shortfall > 0.0 && is_upcast(using) { DISPLACING * shortfall } else { 0.0 };
        let mut ceiling = reckoner.of_move(using);
        ceiling.is_all_damage = ceiling.control + ceiling.healing == 0.0;
        ceiling.crowd = using.capacity.unwrap_or(1).clamp(1, 256) as f32;
        let usual = reckoner.usual[using.index()].max(ceiling.healing);
        let kept = match using.pool.map(|pool| pools[usize::from(pool)].uses) {
            Some(uses) if uses.in_a_fight().is_some() => usual.max(SLIGHT),
            _ => SLOT * f32::from(using.slot.unwrap_or(0)),
        };
        let is_undone_by_attacking = |op: &Op| matches!(op, Op::Apply(rule) if rule.ends.intersects(Ends::ATTACKS | Ends::HARMS) && !rule.ends.contains(Ends::THIS_TURN));
        Appeal {
            ceiling,
            usual,
            price: THRIFT * kept + displaced,
            bonus: reckoner.bonus(using),
            sketch: reckoner.sketch(using).into(),
            stands_for: stands_for(using, moves),
            has_own_terms: !using.guard.forks.is_empty() && !using.guard.minds_the_target(),
            banishes: using.outcomes().flat_map(|results| &results.rest).any(is_a_banishment),
            hurts: reckoner.hurts(using),
            wants: if matches!(using.test, Test::None) && !using.is_hostile() {
                using.always.wants
            } else {
                Wants::NOTHING
            },
            comes_last: !using.is_hostile() && using.always.rest.iter().any(is_undone_by_attacking),
            ..using.appeal.clone()
        }
    };
    moves.iter().map(appeal).collect()
}

fn is_a_banishment(op: &Op) -> bool {
    match op {
        Op::Apply(rule) => rule.passives.status.contains(Status::AWAY) && !rule.is_final(),
        Op::Branch(branch) => {
            [&branch.then, &branch.otherwise].iter().flat_map(|it| &it.rest).any(is_a_banishment)
        }
        _ => false,
    }
}

fn stands_for(using: &Move, moves: &[Move]) -> u16 {
    let is_bare =
        using.aim.is_none() && !using.is_choosy && using.times == 1 && using.always.damage.is_empty();
    match (&using.test, using.always.rest.as_slice()) {
        (Test::None, [Op::Use(picks)]) if is_bare => match picks.moves[..] {
            [only] if moves[usize::from(only)].is_plain_attack => only,
            _ => using.index,
        },
        _ => using.index,
    }
}

pub(super) struct Reckoner<'m> {
    pub(super) moves: &'m [Move],
    passives: &'m Passives,
    prowess: Prowess,
    /// It has traits that fire on a hit, and what they can add.
    pub(super) has_riders: bool,
    riders: Ceiling,
    /// The usual damage of each move, and its ceiling as far as that is known yet.
    pub(super) usual: Vec<f32>,
    called: Vec<Ceiling>,
}

impl Reckoner<'_> {
    pub(super) fn hurts(&self, using: &Move) -> bool {
        self.usual[using.index()] > 0.0
    }

    /// Whether a trait may give the move half damage where it fails.
    pub(super) fn is_potent(&self, using: &Move) -> bool {
        let mut rules = self.passives.rules.iter();
        rules.any(|it| it.modifier == Modifier::Potent && it.guard.is_met_by(using) != Some(false))
    }

    /// What its traits add to a move's damage. One that hangs on the fight counts half.
    pub(super) fn bonus(&self, using: &Move) -> f32 {
        let is_weapon = using.qualities.contains(Qualities::WEAPON);
        let occasions = if is_weapon { Occasions::ANY_DAMAGE } else { Occasions::DAMAGE };
        let of = |rule: &Rule| match rule.modifier {
            Modifier::Add(bonus, _) if rule.occasions.intersects(occasions) => {
                bonus.average() as f32 * rule.guard.is_met_by(using).map_or(0.5, f32::from)
            }
            _ => 0.0,
        };
        self.passives.rules.iter().map(of).sum()
    }

    fn of_move(&self, using: &Move) -> Ceiling {
        let tested = match &using.test {
            Test::None => Ceiling::default(),
            Test::Attack(attack) => {
                self.of_results(&attack.hit).plus(self.riders).or(self.of_results(&attack.miss))
            }
            Test::Save(test) => self.of_save(test),
            Test::Routine(strokes) => {
                let count = |stroke: &Stroke| match stroke.repeat {
                    Repeat::Times(_) => stroke.usual_count(),
                    Repeat::Per(_) => f32::INFINITY,
                };
                let each = strokes.iter().map(|stroke| self.of_picks(&stroke.picks).times(count(stroke)));
                each.fold(Ceiling::default(), Ceiling::plus)
            }
        };
        if using.afterwards.as_ref().is_some_and(|it| it.zone.is_some()) {
            return UNBOUNDED;
        }
        let damage = if using.damage_types.is_empty() { 0.0 } else { self.bonus(using).max(0.0) };
        let bonus = Ceiling { damage, ..Ceiling::default() };
        tested.plus(bonus).plus(self.of_results(&using.always)).times(using.times.into())
    }

    fn of_picks(&self, picks: &Picks) -> Ceiling {
        let of = |pick: usize| match self.called[pick] {
            ceiling if self.moves[pick].capacity.is_some() && ceiling.damage + ceiling.healing > 0.0 => {
                UNBOUNDED
            }
            ceiling => ceiling,
        };
        picks.moves.iter().map(|pick| of(usize::from(*pick))).fold(Ceiling::default(), Ceiling::or)
    }

    fn of_save(&self, test: &SaveTest) -> Ceiling {
        let [fail, fail_by_5, success] =
            [&test.fail, &test.fail_by_5, &test.success].map(|it| self.of_results(it));
        let success = success.times(if test.success.halved { 0.5 } else { 1.0 });
        fail.plus(fail_by_5).times(SUREST).plus(success.times(1.0 - SUREST)).or(success)
    }

    pub(super) fn of_results(&self, results: &Results) -> Ceiling {
        let blow = Ceiling { damage: results.mean, types: results.possible_types, ..Ceiling::default() };
        results.rest.iter().map(|op| self.of_op(op)).fold(blow, Ceiling::plus)
    }

    pub(super) fn of_op(&self, op: &Op) -> Ceiling {
        let (none, of) = (Ceiling::default(), |results| self.of_results(results));
        match op {
            Op::Damage(part) => Ceiling { damage: part.mean, types: DamageTypes::ALL, ..none },
            Op::Deed(deed) if is_worthless(deed) => none,
            Op::Deed(Deed::Heal(Amount::Rolled(dice)) | Deed::HealToHalf(Amount::Rolled(dice))) => {
                Ceiling { healing: dice.mean().max(1.0) as f32, ..none }
            }
            Op::Deed(Deed::Drain(Amount::Damage | Amount::DamageOf(_))) => none,
            Op::Shift(Deed::Push(_)) => none,
            Op::Deed(_) | Op::Shift(_) | Op::Summon(_) => UNBOUNDED,
            Op::Save(test) => self.of_save(test),
            Op::Branch(branch) => match of(&branch.then).or(of(&branch.otherwise)) {
                either if (branch.to.is_none() && branch.per.is_none()) || either.is_below(0.0) => either,
                _ => UNBOUNDED,
            },
            Op::Choose(options) => options.iter().map(of).fold(none, Ceiling::or),
            Op::Roll(_, rows) => rows.iter().map(|(_, row)| of(row)).fold(none, Ceiling::or),
            Op::Use(picks) => self.of_picks(picks),
            Op::Apply(rule)
                if rule.is_idle || rule.form.as_ref().is_some_and(|it| self.prowess.outdoes(it)) =>
            {
                none
            }
            Op::Apply(rule)
                if rule.is_final()
                    || !rule.carried.is_empty()
                    || rule.form.is_some()
                    || rule.burden.worth > 0.0 =>
            {
                UNBOUNDED
            }
            Op::Apply(rule) => {
                let Burden { turn, attacks, spells, from_attacks, from_saves, from_types, rounds, .. } =
                    rule.burden;
                let lost = turn.abs() + attacks.abs().max(spells.abs());
                let taken = from_attacks.abs().max(from_saves.abs()) + from_types.abs();
                // One that takes its bearer away also shelters it.
                let shares = if turn > 0.0 && from_attacks < 0.0 { lost } else { lost + taken };
                let control = shares
                    + f32::from(
                        rule.passives
                            .status
                            .intersects(Status::CHARMED | (Status::SIGHT - Status::UNCONSCIOUS)),
                    );
                Ceiling { control, rounds: rounds.min(HORIZON), ..none }.plus(of(&rule.then))
            }
        }
    }
}
