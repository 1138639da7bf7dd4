//! Rolling damage, and landing it.
//!
//! The order is the SRD's: the roll; a save's halving and any reduction; then resistance; then vulnerability.

use highlander_dice::{DiceSource, Formula};
use highlander_statblock::{Bonus, DamageType, Trigger};

use super::Fight;
use crate::field::{Answer, Blow, Cast, DamageTerms, Scene, Spent};
use crate::tables::{Ends, Moments, Part, Results, Status};
use crate::{AttackOutcome, Event, Fate, Id, Observer, Referee, Rolling, Strike, Susceptibility, Via};

const BEFORE_A_WOUND: Moments = Moments::of(&[Trigger::TakingDamage]);
pub(super) const AFTER_A_WOUND: Status =
    Status::FRAGILE_EFFECTS.union(Status::CONCENTRATING).union(Status::LINGERS);

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee> Fight<'_, 'p, D, O, R> {
    /// Puts the damage at the head of `results` in flight, rolling it only if `shared` does not hold it yet.
    pub(super) fn open_blow(
        &mut self,
        scene: &mut Scene<'p>,
        results: &'p Results,
        shared: &mut Option<Blow>,
    ) {
        if results.damage.is_empty() {
            return;
        }
        match *shared {
            Some(blow) => scene.blow = blow,
            None => self.roll_damage(scene, &results.damage),
        }
        *shared = Some(scene.blow);
        scene.blow.halved |= results.halved;
    }

    /// Adds `parts` to the blow in flight. The user's modifiers apply to the first part of a blow.
    #[inline]
    pub(super) fn roll_damage(&mut self, scene: &mut Scene<'p>, parts: &[Part]) {
        let user = scene.cast.user;
        for part in parts {
            let critical = scene.via == Via::Attack(AttackOutcome::CriticalHit) && part.doubles;
            let has_rules = self.field[user].is(Status::DAMAGE_RULES | Status::WEAKENED);
            let terms = has_rules.then(|| self.damage_terms(scene, critical));
            let terms = terms.filter(|terms| *terms != DamageTerms::default());
            let damage_type = scene.type_of(part);
            scene.blow.add(damage_type, self.roll_part(user, part.dice, damage_type, critical, terms));
            scene.blow.halved |= terms.is_some_and(|terms| terms.halved);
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
    ) -> i32 {
        let doubled = || Formula {
            count: dice.count * 2,
            modifier: self.referee.critical_modifier(dice.modifier),
            ..dice
        };
        let (rolled, rolling) = (if critical { doubled() } else { dice }, self.field.options.damage);
        let total = match terms {
            None => self.table.settle(rolled, rolling),
            Some(terms) => self.roll_with_terms(rolled, terms, critical),
        };
        let plain = terms.is_none() && rolling == Rolling::Rolled;
        self.table.see(Event::DamageRoll { user, dice, damage_type, critical, plain, total });
        total.max(0)
    }

    #[cold]
    fn damage_terms(&mut self, scene: &Scene<'p>, critical: bool) -> DamageTerms {
        let (rolling, is_first) = (self.field.options.damage, !scene.blow.in_flight);
        let terms = self.field.damage_terms(scene, |Bonus { sign, dice }| {
            let count = if critical && sign > 0 { dice.count * 2 } else { dice.count };
            if is_first { i32::from(sign) * self.table.settle(Formula { count, ..dice }, rolling) } else { 0 }
        });
        if is_first {
            terms
        } else {
            DamageTerms { triple_critical: terms.triple_critical, ..DamageTerms::default() }
        }
    }

    #[cold]
    fn roll_with_terms(&mut self, mut dice: Formula, terms: DamageTerms, critical: bool) -> i32 {
        if critical && dice.count > 0 {
            dice.count +=
                terms.extra_critical_dice.min(1000) + if terms.triple_critical { dice.count / 2 } else { 0 };
        }
        if self.field.options.damage == Rolling::Average {
            // In sides² parts: each face as it counts, and the rerolled ones as the mean of all.
            let sides = i64::from(dice.sides.max(1));
            let counted = |face: u16| i64::from(face.max(terms.floor));
            let all: i64 = (1..=dice.sides).map(counted).sum();
            let one: i64 = (1..=dice.sides)
                .map(|face| if face <= terms.reroll_up_to { all } else { counted(face) * sides })
                .sum();
            return (one * i64::from(dice.count) / (sides * sides)) as i32 + dice.modifier + terms.bonus;
        }
        let mut roll = |_| match self.table.die(dice.sides) {
            low if low <= terms.reroll_up_to => self.table.die(dice.sides),
            face => face,
        };
        (0..dice.count).map(|die| i32::from(roll(die).max(terms.floor))).sum::<i32>()
            + dice.modifier
            + terms.bonus
    }

    /// Lands the blow in flight, if there is one.
    #[inline]
    pub(super) fn land(&mut self, scene: &mut Scene<'p>) {
        if std::mem::take(&mut scene.blow.in_flight) && !self.field[scene.cast.target].fate.is_gone() {
            self.take_the_blow(scene);
        }
    }

    #[inline(never)]
    fn take_the_blow(&mut self, scene: &mut Scene<'p>) {
        let Cast { user, target, .. } = scene.cast;
        let is_answered = self.field[target].moments.overlaps(BEFORE_A_WOUND);
        let mut answer = if is_answered {
            self.ask(Trigger::TakingDamage, target, user, scene, Answer::default())
        } else {
            Answer::default()
        };
        // What was passed on is untyped, so two that hold each other do not pass it back and forth.
        let is_shared = self.field[target].status.contains(Status::SHARES_DAMAGE | Status::HOLDING)
            && scene.blow.types != DamageType::Untyped.into();
        let (mut absorbed, mut passed_on, mut dealt) = (0, 0, 0);
        for damage_type in scene.blow.types.iter() {
            let rolled = scene.blow.of(damage_type);
            let mut amount = rolled >> (u8::from(scene.blow.halved) + u8::from(answer.halved));
            let reduction = answer.reduction.min(amount);
            (amount, answer.reduction) = (amount - reduction, answer.reduction - reduction);
            let susceptibility = self.field.susceptibility(scene.cast, scene.using, damage_type);
            let mut taken = susceptibility.applied_to(amount);
            absorbed += if susceptibility == Susceptibility::Absorbed { amount } else { 0 };
            if is_shared {
                passed_on += taken - taken / 2;
                taken /= 2;
            }
            if scene.using.is_nonlethal {
                let it = &self.field[target];
                taken = taken.min((it.hit_points - 1).max(0) + it.temporary - dealt);
                dealt += taken;
            }
            scene.blow.set(damage_type, taken);
            self.table.see(Event::Damage {
                strike: scene.strike(),
                via: scene.via,
                damage_type,
                rolled,
                taken,
                susceptibility,
            });
        }
        let held = if is_shared {
            self.field.made_by(target).find(|it| it.status.intersects(Status::HELD)).map(|it| it.bearer)
        } else {
            None
        };
        self.wound(scene);
        if absorbed > 0 {
            self.heal(target, target, absorbed);
        }
        if let Some(held) = held.filter(|_| passed_on > 0) {
            let mut shared = Scene::new(scene.cast.at(held), scene.using);
            shared.blow.add(DamageType::Untyped, passed_on);
            self.chained(|fight| fight.land(&mut shared));
        }
    }

    /// Takes the landed blow off the target's hit points, and sees to what follows.
    #[inline]
    fn wound(&mut self, scene: &mut Scene<'p>) {
        let it = &self.field[scene.cast.target];
        let has_aftermath = it.is(AFTER_A_WOUND) || it.moments.has(Trigger::Damaged);
        self.is_lively |= scene.blow.total > 0;
        if let Some(excess) = self.lose_hit_points(scene.strike(), scene.via, scene.blow.total) {
            self.beaten_down(scene, excess);
        }
        if has_aftermath {
            self.aftermath(scene);
        }
    }

    /// Temporary hit points go first. If the target is beaten to 0, this gives the damage left over.
    #[inline(always)]
    pub(super) fn lose_hit_points(&mut self, strike: Strike<'p>, via: Via, taken: i32) -> Option<i32> {
        let it = &mut self.field[strike.target];
        let mut felt = taken;
        if it.temporary > 0 {
            felt -= it.temporary.min(taken);
            it.temporary -= taken - felt;
        }
        let left = it.hit_points - felt;
        it.hit_points = left.max(0);
        self.table.see(Event::Wounded {
            strike,
            via,
            taken,
            hit_points: it.hit_points,
            temporary: it.temporary,
        });
        (left <= 0 && felt > 0).then_some(-left)
    }

    #[inline(never)]
    fn aftermath(&mut self, scene: &mut Scene<'p>) {
        let Cast { user, target, .. } = scene.cast;
        let it = &mut self.field[target];
        if it.fate.is_gone() {
            return;
        }
        if it.profile.passives.bane.iter().any(|bane| scene.blow.of(bane) > 0) {
            it.spent |= Spent::SEARED;
        }
        if scene.blow.total > 0 {
            self.end_own(target, Ends::DAMAGED);
            self.repeat_saves(target, |rule| rule.save_when_damaged.as_ref());
            if self.field[target].is(Status::CONCENTRATING) && self.field[target].fate == Fate::Up {
                self.keep_concentration(target, scene.blow.total);
            }
        }
        self.fire(Trigger::Damaged, target, user, scene);
    }
}
