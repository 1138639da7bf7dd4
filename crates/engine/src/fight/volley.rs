//! The commonest turn: a few bare attacks on a target that nothing protects.
//!
//! It rolls to hit, rolls damage and takes hit points with the same functions as any attack. It only leaves
//! out the questions about rare rules, having asked them all at once. A test holds the two ways to the same events.

use highlander_dice::DiceSource;

use super::life::AT_A_FALL;
use super::{LiveFight, Table};
use crate::field::{AttackTerms, Creature, Field, Roles, Scene, Spent};
use crate::tables::{BareAttack, Hints, Moments, Move};
use crate::tactics::Chooser;
use crate::{AttackOutcome, Beat, Event, Id, Observer, Referee, Rolling, Strike, Susceptibility, Via};

/// A volley has beaten its target to 0 hit points.
pub(super) struct Felling<'p> {
    pub(super) strike: Strike<'p>,
    critical: bool,
    taken: i32,
    excess: i32,
    /// The attacks that it has yet to make.
    left: &'p [BareAttack],
    is_multiattack: bool,
}

impl<'p> Felling<'p> {
    fn scene(&self) -> Scene<'p> {
        let Strike { user, target, using } = self.strike;
        let via = Via::Attack(if self.critical { AttackOutcome::CriticalHit } else { AttackOutcome::Hit });
        let mut scene = Scene {
            is_hit: true,
            critical: self.critical,
            via,
            ..Scene::new(Roles::new(user, target), using)
        };
        scene.blow.add(using.weapon_type, self.taken);
        scene.blow.in_flight = false;
        scene
    }
}

/// Whether no rare rule bears on this volley at `it`.
#[inline(always)]
pub(super) fn is_plain_target(it: &Creature<'_>, volley: &Move) -> bool {
    it.has(Hints::DEFENCELESS)
        || (it.has(Hints::PLAIN_TARGET)
            && !volley.sure_damage.overlaps(it.guarded)
            && !volley.keywords.overlaps(it.wards))
}

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee> Table<'_, D, O, R> {
    /// Makes the volley of a plain attacker at a plain target, and says whether its last attack hit.
    #[inline(always)]
    pub(super) fn volley(
        &mut self,
        field: &mut Field<'p>,
        user: Id,
        using: &'p Move,
        target: Id,
        rolling: Rolling,
    ) -> Result<bool, Felling<'p>> {
        field[user].spent |= Spent::ATTACK;
        field[user].last_attack = using.last_attack;
        if using.is_multiattack() {
            self.see(Event::Uses { strike: Strike { user, target, using } });
        }
        let (it, mut attacks, mut has_hit) = (&mut field[target], using.volley.iter(), false);
        while let Some(attack) = attacks.next() {
            let strike = Strike { user, target, using: &attack.using };
            self.see(Event::Uses { strike });
            self.beat(Beat::Aims(target));
            let roll = self.roll_to_hit(AttackTerms::plain(attack.bonus), it.armor_class);
            self.beat(Beat::AttackRolled(strike, roll));
            self.see(Event::Attack { strike, roll });
            let (via, damage_type) = (Via::Attack(roll.outcome), attack.damage_type);
            has_hit = roll.outcome.is_hit();
            if !has_hit {
                self.see(Event::Spared { strike, via, damage_types: damage_type.into() });
                self.finish_strike();
                continue;
            }
            let critical = roll.outcome == AttackOutcome::CriticalHit;
            let taken = self.roll_part(user, attack.dice, damage_type, critical, None, rolling);
            let susceptibility = Susceptibility::Plain;
            self.see(Event::Damage { strike, via, damage_type, rolled: taken, taken, susceptibility });
            if let Some(excess) = self.lose_hit_points(it, strike, via, taken) {
                let (left, is_multiattack) = (attacks.as_slice(), using.is_multiattack());
                return Err(Felling { strike, critical, taken, excess, left, is_multiattack });
            }
            self.finish_strike();
        }
        if using.is_multiattack() {
            self.beat(Beat::Done);
        }
        Ok(has_hit)
    }
}

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    /// Uses a move as a volley if it can be, and then says whether its last attack hit.
    #[inline(always)]
    pub(super) fn try_volley(&mut self, Strike { user, target, using }: Strike<'p>) -> Option<bool> {
        let (me, it) = (&self.field[user], &self.field[target]);
        let is_volley = self.table.referee.allows_shortcuts() && !using.volley.is_empty();
        let is_unwatched = || !self.field.watched.overlaps(Moments::AROUND_AN_ALLY);
        (is_volley && me.has(Hints::PLAIN_ATTACKER) && is_plain_target(it, using) && is_unwatched()).then(
            || {
                self.table
                    .volley(self.field, user, using, target, self.field.options.damage)
                    .unwrap_or_else(|felling| self.fell(&felling))
            },
        )
    }

    /// Once the target is beaten down anything can happen, so the attacks that are left go the long way.
    #[inline(always)]
    pub(super) fn fell(&mut self, felling: &Felling<'p>) -> bool {
        let Felling { strike: Strike { user, target, .. }, critical, excess, left, .. } = *felling;
        if self.field[user].moments.with(self.field[target].moments).overlaps(AT_A_FALL) {
            self.beaten_down(&mut felling.scene(), excess);
        } else {
            self.go_down(target, user, excess, critical);
        }
        self.table.finish_strike();
        let has_hit = self.is_over() || self.finish_volley(user, left, target);
        if felling.is_multiattack {
            self.table.beat(Beat::Done);
        }
        has_hit
    }
}
