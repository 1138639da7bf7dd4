//! The commonest turn: a few bare attacks on a target that nothing protects.
//!
//! It rolls to hit, rolls damage and takes hit points with the same functions as any attack. It only leaves
//! out the questions about rare rules, having asked them all at once. A test holds the two ways to the same events.

use highlander_dice::DiceSource;
use highlander_statblock::Trigger;

use super::Fight;
use super::attack::{AFTER_THE_ROLL, AROUND_THE_ROLL};
use super::damage::AFTER_A_WOUND;
use crate::field::{AttackTerms, Cast, Scene, Spent};
use crate::tables::{BareAttack, Moments, Move, Status};
use crate::{AttackOutcome, Event, Id, Observer, Referee, Strike, Susceptibility, Via};

const RARE_IN_ATTACKER: Status = AttackTerms::ATTACKER
    .union(AFTER_THE_ROLL)
    .union(Status::REACH.difference(Status::BACK_RANK))
    .union(Status::DAMAGE_RULES)
    .union(Status::INCAPACITATED)
    .union(Status::NO_ACTIONS)
    .union(Status::ONE_ATTACK);
const RARE_IN_TARGET: Status = AttackTerms::TARGET
    .union(AFTER_THE_ROLL.difference(Status::CHARGER))
    .union(AFTER_A_WOUND)
    .union(Status::REACH)
    .union(Status::WARD_RULES)
    .union(Status::DEFENCE_EFFECTS)
    .union(Status::SHARES_DAMAGE);
const ATTACKERS_MOMENTS: Moments = Moments::of(&[Trigger::Hitting, Trigger::Missing]);
const TARGETS_MOMENTS: Moments =
    AROUND_THE_ROLL.with(Moments::of(&[Trigger::AfterBeingHit, Trigger::TakingDamage, Trigger::Damaged]));

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee> Fight<'_, 'p, D, O, R> {
    /// Whether `using` is bare attacks alone, and no rare rule bears on `user` making them at `target`.
    #[inline(always)]
    pub(super) fn is_straightforward(&self, user: Id, using: &Move, target: Id) -> bool {
        let (me, it) = (&self.field[user], &self.field[target]);
        let is_rare = me.is(RARE_IN_ATTACKER)
            || it.is(RARE_IN_TARGET)
            || me.moments.overlaps(ATTACKERS_MOMENTS)
            || it.moments.overlaps(TARGETS_MOMENTS);
        !is_rare && !using.volley.is_empty() && !using.sure_damage.overlaps(it.profile.guarded_damage)
    }

    /// Uses a move that [`Self::is_straightforward`], and says whether its last attack hit.
    #[inline(always)]
    pub(super) fn volley(&mut self, user: Id, using: &'p Move, target: Id) -> bool {
        let (armor_class, profile) = (self.field[target].armor_class, self.field[user].profile);
        self.field[user].spent |= Spent::ATTACK;
        if using.is_multiattack() {
            self.table.see(Event::Uses { strike: Strike { user, target, using } });
        }
        let (mut attacks, mut has_hit) = (using.volley.iter(), false);
        while let Some(&BareAttack { index, bonus, dice, damage_type }) = attacks.next() {
            let strike = Strike { user, target, using: profile.move_at(index) };
            self.table.see(Event::Uses { strike });
            let roll = self.roll_to_hit(AttackTerms::plain(bonus), armor_class);
            self.table.see(Event::Attack { strike, roll });
            let (via, critical) = (Via::Attack(roll.outcome), roll.outcome == AttackOutcome::CriticalHit);
            has_hit = roll.outcome.is_hit();
            if !has_hit {
                self.table.see(Event::Spared { strike, via, damage_types: damage_type.into() });
                continue;
            }
            let taken = self.roll_part(user, dice, damage_type, critical, None);
            let susceptibility = Susceptibility::Plain;
            self.table.see(Event::Damage { strike, via, damage_type, rolled: taken, taken, susceptibility });
            if let Some(excess) = self.lose_hit_points(strike, via, taken) {
                return self.fell(strike, critical, [taken, excess], attacks.as_slice());
            }
        }
        has_hit
    }

    /// Once the target is beaten down anything can happen, so the attacks that are `left` go the long way.
    #[inline(never)]
    fn fell(
        &mut self,
        strike: Strike<'p>,
        critical: bool,
        [taken, excess]: [i32; 2],
        left: &[BareAttack],
    ) -> bool {
        let mut scene = Scene { critical, ..Scene::new(Cast::new(strike.user, strike.target), strike.using) };
        scene.blow.add(strike.using.weapon_type, taken);
        scene.blow.in_flight = false;
        self.beaten_down(&mut scene, excess);
        self.is_over() || self.finish_volley(strike.user, left, strike.target)
    }
}
