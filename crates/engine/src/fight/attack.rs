//! Attack rolls.

use highlander_dice::DiceSource;
use highlander_statblock::{Ability, Trigger};

use super::LiveFight;
use crate::field::{Answer, Roles, Scene, Spent};
use crate::tables::{AttackTest, Ends, Moments, Status};
use crate::tactics::Chooser;
use crate::{AttackOutcome, AttackRoll, Beat, Event, Id, Observer, Referee, Via};

/// A target with any of these has something to do about an attack roll.
const AROUND_THE_ROLL: Moments = Moments::of(&[Trigger::BeingAttacked, Trigger::BeingHit]);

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
            || it.is(Status::MIRRORED);
        if is_contested && !self.gets_through(scene) {
            return false;
        }
        let terms = self.field.attack_terms(scene, attack, |bonus| self.table.bonus(bonus));
        scene.edge = terms.leaning.edge();
        (scene.via, scene.is_hit, scene.critical) = (Via::NoRoll, false, false);
        let mut is_hit = true;
        if !terms.always_hits {
            let decoy = if is_contested { self.decoy_before_the_roll(scene) } else { None };
            let armor_class = decoy.unwrap_or(self.field[scene.roles.target].armor_class);
            let mut roll = self.table.roll_to_hit(terms, armor_class);
            self.table.beat(Beat::AttackRolled(scene.strike(), roll));
            if is_contested {
                self.contest(scene, &mut roll, decoy.is_some());
            }
            self.table.see(Event::Attack { strike: scene.strike(), roll });
            (scene.via, scene.critical) =
                (Via::Attack(roll.outcome), roll.outcome == AttackOutcome::CriticalHit);
            is_hit = roll.outcome.is_hit();
        }
        self.end_own(user, Ends::ATTACKS | Ends::HARMS);
        self.end_own(scene.roles.target, Ends::ATTACKED);
        if is_hit {
            self.hit(scene, attack);
        } else {
            self.miss(scene, attack);
        }
        if self.field[user].is(Status::CHARGER) && attack.is_melee {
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
        }
    }

    /// Lets the target ward the attack off, or put another in its way.
    #[cold]
    fn gets_through(&mut self, scene: &mut Scene<'p>) -> bool {
        let Roles { user, target, .. } = scene.roles;
        let answer = self.ask(Trigger::BeingAttacked, target, user, scene, Answer::default());
        if answer.turned {
            self.table.see(Event::Cancelled { strike: scene.strike() });
        }
        scene.roles.target = answer.stand_in.unwrap_or(target);
        !answer.turned && self.field[user].is_able() && !self.field[scene.roles.target].fate.is_gone()
    }

    /// Reactions to the roll, and duplicates.
    #[cold]
    fn contest(&mut self, scene: &mut Scene<'p>, roll: &mut AttackRoll, is_at_decoy: bool) {
        let Roles { user, target, .. } = scene.roles;
        if !roll.outcome.is_hit() {
            roll.rescued =
                !is_at_decoy && self.ask(Trigger::Missing, user, target, scene, Answer::default()).turned;
            roll.outcome = if roll.rescued { AttackOutcome::Hit } else { roll.outcome };
            return;
        }
        scene.critical = roll.outcome == AttackOutcome::CriticalHit;
        if is_at_decoy || self.decoy_after_a_hit(scene) {
            self.lose_duplicate(target);
            roll.foiled = true;
        } else {
            let margin = i32::from(roll.d20.natural) + roll.bonus - roll.armor_class;
            let needed = if roll.d20.natural >= roll.critical_on { i32::MAX } else { margin + 1 };
            roll.foiled = self
                .ask(Trigger::BeingHit, target, user, scene, Answer { needed, ..Answer::default() })
                .turned;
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
