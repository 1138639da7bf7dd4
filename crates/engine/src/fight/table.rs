//! The dice, the observer who sees each one fall, and the rolls that need nothing else.

use highlander_dice::{DiceSource, Formula};
use highlander_statblock::{Bonus, DamageType};

use crate::field::{AttackTerms, Creature, DamageTerms, Leaning};
use crate::{AttackOutcome, AttackRoll, Beat, D20, Edge, Event, Id, Observer, Referee, Rolling, Strike, Via};

pub(super) struct Table<'f, D, O, R> {
    pub(super) dice: &'f mut D,
    pub(super) observer: O,
    pub(super) referee: R,
}

#[inline(always)]
fn of_two(first: u8, second: u8, edge: Edge) -> D20 {
    let (natural, dropped) =
        if (second > first) == (edge == Edge::Advantage) { (second, first) } else { (first, second) };
    D20 { natural, dropped: Some(dropped), edge }
}

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee> Table<'_, D, O, R> {
    #[inline(always)]
    pub(super) fn see(&mut self, event: Event<'p>) {
        self.observer.see(event);
    }

    #[inline(always)]
    pub(super) fn beat(&mut self, beat: Beat<'p>) {
        self.observer.beat(beat);
    }

    /// Closes the brackets of a move that had one target.
    #[inline(always)]
    pub(super) fn finish_strike(&mut self) {
        self.beat(Beat::Done);
        self.beat(Beat::Done);
    }

    #[inline(always)]
    pub(super) fn die(&mut self, sides: u16) -> u16 {
        let face = self.dice.roll(sides);
        self.observer.die(sides, face);
        face
    }

    #[inline(always)]
    pub(super) fn d20(&mut self, edge: Edge) -> D20 {
        let first = self.die(20) as u8;
        if edge == Edge::None {
            return D20 { natural: first, dropped: None, edge };
        }
        of_two(first, self.die(20) as u8, edge)
    }

    /// The same, and luck rerolls one die that shows 1.
    #[inline(always)]
    pub(super) fn leaning_d20(&mut self, leaning: Leaning) -> D20 {
        let d20 = self.d20(leaning.edge());
        if leaning.is_lucky { self.with_luck(d20) } else { d20 }
    }

    #[cold]
    fn with_luck(&mut self, d20: D20) -> D20 {
        match (d20.natural, d20.dropped) {
            (1, None) => D20 { natural: self.die(20) as u8, ..d20 },
            (1, Some(other)) | (other, Some(1)) => of_two(other, self.die(20) as u8, d20.edge),
            _ => d20,
        }
    }

    #[inline(always)]
    pub(super) fn roll(&mut self, formula: Formula) -> i32 {
        let mut total = formula.modifier;
        for _ in 0..formula.count {
            total += i32::from(self.die(formula.sides));
        }
        total
    }

    #[inline(always)]
    pub(super) fn settle(&mut self, formula: Formula, rolling: Rolling) -> i32 {
        if rolling == Rolling::Rolled { self.roll(formula) } else { formula.average() }
    }

    pub(super) fn bonus(&mut self, bonus: Bonus) -> i32 {
        i32::from(bonus.sign) * self.roll(bonus.dice)
    }

    #[inline(always)]
    pub(super) fn roll_to_hit(&mut self, terms: AttackTerms, armor_class: i32) -> AttackRoll {
        let AttackTerms { leaning, critical_on, any_hit_is_critical, is_never_critical, cover, .. } = terms;
        let armor_class = armor_class + i32::from(cover);
        let (d20, bonus) = (self.leaning_d20(leaning), leaning.bonus);
        let outcome = match d20.natural {
            1 => AttackOutcome::CriticalMiss,
            natural if natural >= critical_on && is_never_critical => AttackOutcome::Hit,
            natural if natural >= critical_on => AttackOutcome::CriticalHit,
            natural if !self.referee.hits(i32::from(natural) + bonus, armor_class) => AttackOutcome::Miss,
            _ if any_hit_is_critical && !is_never_critical => AttackOutcome::CriticalHit,
            _ => AttackOutcome::Hit,
        };
        AttackRoll {
            d20,
            bonus,
            armor_class,
            cover,
            critical_on,
            any_hit_is_critical,
            is_never_critical,
            foiled: false,
            rescued: false,
            outcome,
        }
    }

    /// One roll of damage. A critical hit doubles its dice.
    #[inline(always)]
    pub(super) fn roll_part(
        &mut self,
        user: Id,
        dice: Formula,
        damage_type: DamageType,
        critical: bool,
        terms: Option<DamageTerms>,
        rolling: Rolling,
    ) -> i32 {
        let doubled = || Formula {
            count: dice.count * 2,
            modifier: self.referee.critical_modifier(dice.modifier),
            ..dice
        };
        let rolled = if critical { doubled() } else { dice };
        let total = match terms {
            None => self.settle(rolled, rolling),
            Some(terms) => self.roll_with_terms(rolled, terms, critical, rolling),
        };
        let plain = terms.is_none() && rolling == Rolling::Rolled;
        self.see(Event::DamageRoll { user, dice, damage_type, critical, plain, total });
        total.max(0)
    }

    #[cold]
    fn roll_with_terms(
        &mut self,
        mut dice: Formula,
        terms: DamageTerms,
        critical: bool,
        rolling: Rolling,
    ) -> i32 {
        if critical && dice.count > 0 {
            dice.count +=
                terms.extra_critical_dice.min(1000) + if terms.triple_critical { dice.count / 2 } else { 0 };
        }
        if terms.is_greatest {
            return dice.max() + terms.bonus;
        }
        if rolling == Rolling::Average {
            return mean_with_terms(dice, terms) + terms.bonus;
        }
        let mut low_rerolls = terms.low_rerolls;
        let mut roll = |_| match self.die(dice.sides) {
            low if low <= terms.reroll_up_to => self.die(dice.sides),
            low if low_rerolls > 0 && 2 * low <= dice.sides => {
                low_rerolls -= 1;
                self.die(dice.sides)
            }
            face => face,
        };
        let throw = |_| (0..dice.count).map(|die| i32::from(roll(die).max(terms.floor))).sum::<i32>();
        (0..=u8::from(terms.is_rolled_twice)).map(throw).max().unwrap_or(0) + dice.modifier + terms.bonus
    }

    /// Temporary hit points go first. If the target is beaten to 0, this gives the damage left over.
    #[inline(always)]
    pub(super) fn lose_hit_points(
        &mut self,
        it: &mut Creature<'p>,
        strike: Strike<'p>,
        via: Via,
        taken: i32,
    ) -> Option<i32> {
        if it.temporary == 0 && taken < it.hit_points {
            it.hit_points -= taken;
            self.see(Event::Wounded { strike, via, taken, hit_points: it.hit_points, temporary: 0 });
            return None;
        }
        let felt = (taken - it.temporary).max(0);
        let left = it.hit_points - felt;
        (it.hit_points, it.temporary) = (left.max(0), it.temporary - (taken - felt));
        self.see(Event::Wounded { strike, via, taken, hit_points: it.hit_points, temporary: it.temporary });
        (left <= 0 && felt > 0).then_some(-left)
    }
}

/// Rounded down. It is exact but for a second roll and for low rerolls, whose gains are close estimates.
fn mean_with_terms(dice: Formula, terms: DamageTerms) -> i32 {
    // In sides² parts: each face as it counts, and the rerolled ones as the mean of all.
    let (sides, count) = (i64::from(dice.sides.max(1)), i64::from(dice.count));
    let counted = |face: u16| i64::from(face.max(terms.floor));
    let all: i64 = (1..=dice.sides).map(counted).sum();
    let one: i64 = (1..=dice.sides)
        .map(|face| if face <= terms.reroll_up_to { all } else { counted(face) * sides })
        .sum();
    let rerolls = i64::from(terms.low_rerolls).min(count / 2) * sides.pow(3) / 4;
    // The better of two is the spread over the root of pi above their mean.
    let spread = ((count * (sides * sides - 1)) as f64 / (12.0 * std::f64::consts::PI)).sqrt();
    let second = if terms.is_rolled_twice { (spread * (sides * sides) as f64) as i64 } else { 0 };
    ((one * count + rerolls + second) / (sides * sides)) as i32 + dice.modifier
}
