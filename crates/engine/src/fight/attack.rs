//! Attack rolls.

use highlander_dice::DiceSource;
use highlander_statblock::{Ability, Modifier, Trigger};

use super::LiveFight;
use crate::field::{Among, Answer, AttackTerms, Roles, Scene, Spent};
use crate::tables::{AttackTest, Ends, Moments, Status};
use crate::tactics::Chooser;
use crate::{AttackOutcome, AttackRoll, Beat, Event, Id, Observer, Referee, Via};

/// A target with any of these has something to do about an attack roll.
const AROUND_THE_ROLL: Moments = Moments::of(&[Trigger::BeingAttacked, Trigger::BeingHit]);
const AFTER_A_MISS: Moments = Moments::of(&[Trigger::AfterMissing, Trigger::BeingMissed]);

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    /// Makes one attack, and says whether it hit.
    #[inline(never)]
    pub(super) fn attack(&mut self, scene: &mut Scene<'p>, attack: &'p AttackTest) -> bool {
        let user = scene.roles.user;
        self.field[user].spent |= Spent::ATTACK;
        self.field[user].last_attack = scene.using.index;
        let (me, it) = (&self.field[user], &self.field[scene.roles.target]);
        let is_contested = me.moments.has(Trigger::Missing)
            || it.moments.overlaps(AROUND_THE_ROLL)
            || it.is(Status::MIRRORED)
            || self.field.watched.overlaps(Moments::AROUND_AN_ALLY);
        let Some(is_hindered) = (if is_contested { self.gets_through(scene) } else { Some(false) }) else {
            return false;
        };
        let mut terms = self.field.attack_terms(scene, attack, |bonus| self.table.bonus(bonus));
        terms.leaning.disadvantage |= is_hindered;
        scene.edge = terms.leaning.edge();
        (scene.via, scene.is_hit, scene.critical) = (Via::NoRoll, false, false);
        let mut is_hit = true;
        if !terms.always_hits {
            let decoy = if is_contested { self.decoy_before_the_roll(scene) } else { None };
            let armor_class = decoy.unwrap_or(self.field[scene.roles.target].armor_class);
            let mut roll = self.table.roll_to_hit(terms, armor_class);
            self.table.beat(Beat::AttackRolled(scene.strike(), roll));
            scene.is_natural_20 = roll.d20.natural == 20;
            if is_contested {
                self.contest(scene, &mut roll, terms, decoy.is_some());
            }
            self.table.see(Event::Attack { strike: scene.strike(), roll });
            (scene.via, scene.critical) =
                (Via::Attack(roll.outcome), roll.outcome == AttackOutcome::CriticalHit);
            is_hit = roll.outcome.is_hit();
        }
        self.end_own(user, Ends::ATTACKS | Ends::HARMS);
        let target = scene.roles.target;
        if self.field[target].ends.intersects(Ends::ATTACKED | Ends::SOURCE_ATTACKS) {
            self.end_where(Among::BorneBy(target), |it| {
                it.ends(Ends::ATTACKED) || (it.ends(Ends::SOURCE_ATTACKS) && it.source == user)
            });
        }
        if is_hit {
            self.hit(scene, attack);
        } else {
            self.miss(scene, attack);
        }
        if self.field[user].is(Status::CHARGER | Status::PLACED) && attack.is_melee {
            self.field.engage(user, scene.roles.target);
        }
        is_hit
    }

    #[inline]
    fn hit(&mut self, scene: &mut Scene<'p>, attack: &'p AttackTest) {
        let Roles { user, target, .. } = scene.roles;
        scene.is_hit = true;
        self.roll_damage(scene, &attack.hit.damage);
        if self.field[user].moments.has(Trigger::Hitting) {
            self.hit_with_riders(scene, &attack.hit);
        } else if !attack.hit.rest.is_empty() {
            self.run_ops(scene, &attack.hit.rest);
        }
        self.land(scene);
        if self.field[target].moments.has(Trigger::AfterBeingHit) {
            self.fire(Trigger::AfterBeingHit, target, user, scene);
        }
    }

    #[inline]
    fn miss(&mut self, scene: &mut Scene<'p>, attack: &'p AttackTest) {
        self.table.see(Event::Spared {
            strike: scene.strike(),
            via: scene.via,
            damage_types: attack.hit.damage_types,
        });
        if !attack.miss.is_empty() {
            scene.via = Via::NoRoll;
            self.run_results(scene, &attack.miss);
            self.land(scene);
        } else if self.field.makes_up_with(Modifier::Potent, scene) {
            scene.via = Via::NoRoll;
            self.half_all_the_same(scene, &attack.hit, &mut None);
            self.land(scene);
        }
        let Roles { user, target, .. } = scene.roles;
        if self.field[user].moments.with(self.field[target].moments).overlaps(AFTER_A_MISS) {
            self.fire(Trigger::AfterMissing, user, target, scene);
            self.fire(Trigger::BeingMissed, target, user, scene);
        }
    }

    /// Lets the target ward the attack off, or put another in its way. If it goes ahead, this says whether it is hindered.
    #[cold]
    fn gets_through(&mut self, scene: &mut Scene<'p>) -> Option<bool> {
        let Roles { user, target, .. } = scene.roles;
        let answer = self.ask(Trigger::BeingAttacked, target, user, scene, Answer::default());
        let answer = self.ask_its_friends(Trigger::AllyAttacked, user, scene, answer);
        if answer.turned {
            self.table.see(Event::Cancelled { strike: scene.strike() });
        }
        scene.roles.target = answer.stand_in.unwrap_or(target);
        let goes_ahead = self.field[user].is_able() && !self.field[scene.roles.target].fate.is_gone();
        (goes_ahead && !answer.turned).then_some(answer.hindered)
    }

    /// What the attacker makes of a roll that would miss. Nobody answers that in turn.
    fn rescue(&mut self, scene: &mut Scene<'p>, roll: &AttackRoll, mut terms: AttackTerms) -> AttackOutcome {
        let (Roles { user, target, .. }, natural) = (scene.roles, i32::from(roll.d20.natural));
        let needed = if natural == 1 { i32::MAX } else { roll.armor_class - natural - roll.bonus };
        let answer = self.ask(
            Trigger::Missing,
            user,
            target,
            scene,
            Answer { needed, grave: true, ..Answer::default() },
        );
        let is_critical = (answer.critical || terms.any_hit_is_critical) && !terms.is_never_critical;
        match answer.rerolled {
            _ if answer.turned && is_critical => AttackOutcome::CriticalHit,
            _ if answer.turned => AttackOutcome::Hit,
            Some(more) => {
                terms.leaning.bonus += i32::from(more);
                let again = self.table.roll_to_hit(terms, roll.armor_class - i32::from(roll.cover));
                scene.is_natural_20 = again.d20.natural == 20;
                if again.outcome.is_hit() { again.outcome } else { roll.outcome }
            }
            None => roll.outcome,
        }
    }

    /// Reactions to the roll, and duplicates.
    #[cold]
    fn contest(
        &mut self,
        scene: &mut Scene<'p>,
        roll: &mut AttackRoll,
        terms: AttackTerms,
        is_at_decoy: bool,
    ) {
        let Roles { user, target, .. } = scene.roles;
        if !roll.outcome.is_hit() {
            roll.outcome = if is_at_decoy { roll.outcome } else { self.rescue(scene, roll, terms) };
            roll.rescued = roll.outcome.is_hit();
            return;
        }
        scene.critical = roll.outcome == AttackOutcome::CriticalHit;
        if is_at_decoy || self.decoy_after_a_hit(scene) {
            self.lose_duplicate(target);
            roll.foiled = true;
        } else {
            let margin = i32::from(roll.d20.natural) + roll.bonus - roll.armor_class;
            let needed = if roll.d20.natural >= roll.critical_on { i32::MAX } else { margin + 1 };
            let answer =
                self.ask(Trigger::BeingHit, target, user, scene, Answer { needed, ..Answer::default() });
            roll.foiled = self.ask_its_friends(Trigger::AllyHit, user, scene, answer).turned;
        }
        roll.outcome = if roll.foiled { AttackOutcome::Miss } else { roll.outcome };
    }

    /// How many duplicates stand between the attacker and its target.
    fn duplicates(&self, scene: &Scene<'p>, answer_hits: bool) -> i32 {
        let (me, it) = (&self.field[scene.roles.user], &self.field[scene.roles.target]);
        let is_fooled =
            !me.is(Status::BLINDED | Status::BLINDSIGHT) && me.profile.block.senses.truesight == 0;
        let images =
            self.field.borne_by(scene.roles.target).filter(|effect| effect.status.contains(Status::MIRRORED));
        if is_fooled && it.profile.ruleset.images_answer_hits == answer_hits {
            images.map(|effect| effect.count).sum()
        } else {
            0
        }
    }

    /// The armor class of the duplicate that draws the attack, if one does.
    #[cold]
    fn decoy_before_the_roll(&mut self, scene: &Scene<'p>) -> Option<i32> {
        let lowest = match self.duplicates(scene, false) {
            0 => return None,
            1 => 11,
            2 => 8,
            _ => 6,
        };
        let dexterity = self.field[scene.roles.target].profile.block.abilities.modifier(Ability::Dexterity);
        (self.table.die(20) >= lowest).then_some(10 + dexterity)
    }

    fn decoy_after_a_hit(&mut self, scene: &Scene<'p>) -> bool {
        (0..self.duplicates(scene, true)).filter(|_| self.table.die(6) >= 3).count() > 0
    }

    fn lose_duplicate(&mut self, id: Id) {
        self.wear_down(id, 1, |effect| effect.status.contains(Status::MIRRORED));
    }
}
