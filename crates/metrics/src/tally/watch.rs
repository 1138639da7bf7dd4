//! What each event adds to a tally.

use highlander_dice::Stream;
use highlander_engine::{
    Arena, AttackRoll, Conditions, EffectNote, Event, Fate, Lineup, Observer, Outcome, SavePurpose, SaveRoll,
    Strike, Via,
};
use highlander_statblock::DamageType;

use super::counts::ConditionCounts;
use super::exemplars::Topic;
use super::observations::Observations;
use crate::labels::{Anomaly, LostTo, Measure, Verdict};

impl<'p> Observations<'p> {
    /// Fights once, with itself as the observer. The loop is compiled here, so its caller needs no optimising.
    #[doc(hidden)]
    #[inline(never)]
    pub fn watch(&mut self, arena: &mut Arena<'p>, lineup: &Lineup<'p>, mut dice: Stream) -> Outcome {
        arena.fight(lineup, &mut dice, self)
    }
}

impl<'p> Observer<'p> for Observations<'p> {
    #[inline(always)]
    fn see(&mut self, event: Event<'p>) {
        match event {
            Event::Enters { id, profile, .. } => self.attackers.enter(id, profile),
            Event::Transforms { id, profile, form: Some(_), .. } => self.attackers.transform(id, profile),
            Event::Attack { strike, roll, .. } => self.attack(&strike, &roll),
            Event::Save { strike, roll, .. } => self.save(&strike, &roll),
            Event::DamageRoll { dice, critical, plain: true, total, .. } => {
                let possible = self.odds.damage(dice, critical, total);
                self.expect(possible, Anomaly::DamageOutOfRange);
            }
            Event::Damage { strike, via, damage_type, taken, .. } => {
                self.damage(&strike, via, damage_type, taken.max(0) as u64);
            }
            Event::Spared { via, damage_types, .. } => {
                if let Some(verdict) = self.verdict(via) {
                    damage_types.iter().for_each(|it| self.damage[it as usize][verdict as usize].count += 1);
                }
            }
            Event::EffectStarts { effect, renewed: false, .. } => {
                self.each_condition(effect.conditions, |counts| counts.applied += 1);
            }
            Event::EffectEnds { effect, rounds, .. } => self.effect_ends(&effect, rounds),
            Event::Resists { conditions, .. } => self.each_condition(conditions, |counts| counts.immune += 1),
            Event::TurnLost { conditions, surprised, .. } => {
                self.counts.lost_turns[LostTo::of(conditions, surprised) as usize] += 1;
                self.fight.measures[Measure::LostTurns as usize] += 1;
            }
            Event::Steps { motion, .. } => self.on_the_map.step(motion),
            Event::Seizes { is_readied, .. } => {
                self.on_the_map.opportunity_attacks[usize::from(is_readied)] += 1
            }
            Event::Becomes { fate: Fate::Fled, .. } => self.on_the_map.escapes += 1,
            _ => {}
        }
    }

    #[inline(always)]
    fn die(&mut self, sides: u16, face: u16) {
        if !self.odds.faces.count(sides, face) {
            self.rare_face(sides, face);
        }
    }
}

impl Observations<'_> {
    #[inline(always)]
    fn attack(&mut self, strike: &Strike, roll: &AttackRoll) {
        let possible = self.odds.attack(roll);
        self.expect(possible, Anomaly::WrongAttackOutcome);
        self.roll(self.attackers.row_of(strike, false), Verdict::of_attack(roll.outcome), roll.armor_class);
        let measure = if roll.outcome.is_hit() { Measure::Hits } else { Measure::Misses };
        self.fight.measures[measure as usize] += 1;
    }

    fn save(&mut self, strike: &Strike, roll: &SaveRoll) {
        if let Some(d20) = roll.d20 {
            let possible = self.odds.save(roll, d20);
            self.expect(possible, Anomaly::WrongSaveOutcome);
        }
        self.expect(!roll.critical, Anomaly::CriticalSave);
        if roll.purpose == SavePurpose::Forced {
            (self.fight.critical_save, self.fight.rider) = (roll.critical, roll.is_rider);
            self.roll(self.attackers.row_of(strike, roll.is_rider), Verdict::of_save(roll), roll.dc);
            if roll.saved {
                self.each_condition(roll.against, |counts| counts.saved_against += 1);
            }
        }
    }

    /// An attack roll or a forced save. Its damage comes in later events.
    #[inline(always)]
    fn roll(&mut self, row: usize, verdict: Verdict, difficulty: i32) {
        self.difficulty[verdict as usize].observe(difficulty.max(0) as u64);
        self.fight.blow = (row, 0);
        if let Some(cell) = self.attackers.cell(row, verdict) {
            cell.count += 1;
        }
    }

    /// Both damage families are fed from this one event, so that their sums agree.
    #[inline(always)]
    fn damage(&mut self, strike: &Strike, via: Via, damage_type: DamageType, taken: u64) {
        self.fight.measures[Measure::Damage as usize] += taken;
        let Some(verdict) = self.verdict(via) else {
            self.counts.unrolled_damage[damage_type as usize] += taken;
            return;
        };
        self.damage[damage_type as usize][verdict as usize].observe(taken);
        let row = self.attackers.row_of(strike, self.fight.rider && !matches!(via, Via::Attack(_)));
        let so_far = if self.fight.blow.0 == row { self.fight.blow.1 + taken } else { taken };
        self.fight.blow = (row, so_far);
        if let Some(cell) = self.attackers.cell(row, verdict) {
            cell.sum += taken;
            cell.max = cell.max.max(so_far);
        }
    }

    #[inline(always)]
    fn verdict(&self, via: Via) -> Option<Verdict> {
        match via {
            Via::NoRoll => None,
            Via::Attack(outcome) => Some(Verdict::of_attack(outcome)),
            Via::FailedSave => Some(Verdict::FailedSave),
            Via::MadeSave if self.fight.critical_save => Some(Verdict::CriticalSave),
            Via::MadeSave => Some(Verdict::MadeSave),
        }
    }

    fn effect_ends(&mut self, effect: &EffectNote, rounds: u32) {
        let in_time = effect.conditions.is_empty() || effect.longest.is_none_or(|longest| rounds <= longest);
        self.expect(in_time, Anomaly::OverdueCondition);
        self.each_condition(effect.conditions, |counts| {
            counts.ended += 1;
            counts.rounds += u64::from(rounds);
        });
    }

    #[inline(always)]
    fn each_condition(&mut self, conditions: Conditions, count: impl Fn(&mut ConditionCounts)) {
        conditions.iter().for_each(|condition| count(&mut self.counts.conditions[condition as usize]));
    }

    #[inline(always)]
    fn expect(&mut self, possible: bool, otherwise: Anomaly) {
        if !possible {
            self.anomaly(otherwise);
        }
    }

    #[cold]
    fn anomaly(&mut self, anomaly: Anomaly) {
        self.counts.anomalies[anomaly as usize] += 1;
        self.fight.anomalies |= Topic::Anomaly(anomaly).bit();
    }

    #[cold]
    fn rare_face(&mut self, sides: u16, face: u16) {
        *self.rare_faces.entry((sides, face)).or_default() += 1;
        self.expect((1..=sides).contains(&face), Anomaly::ImpossibleFace);
    }
}
