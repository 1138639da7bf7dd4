//! What a creature's stat block and effects add up to.

use highlander_statblock::{DamageTypes, Trigger};

use super::{Creature, Fate, Field};
use crate::Id;
use crate::tables::{Ends, Hints, Keywords, Moments, Occasions, Status};

/// What a creature has that is no effect's doing.
const ITS_OWN: Status = Status::SURPRISED.union(Status::BACK_RANK).union(Status::WEAKENED);

/// The status that has no bearing on a bare attack. Whatever is not listed sends the attack the long way.
const BESIDE_THE_POINT: Status = Status::DEAFENED
    .union(Status::NO_BONUS_ACTIONS)
    .union(Status::NO_REACTIONS)
    .union(Status::NO_SPELLS)
    .union(Status::NO_HEALING)
    .union(Status::NO_TEMPORARY)
    .union(Status::IMMOBILE)
    .union(Status::REACTIVE)
    .union(Status::BLINDSIGHT)
    .union(Status::ECHOLOCATES)
    .union(Status::SEES_INVISIBLE)
    .union(Status::SEES_IN_DARKNESS)
    .union(Status::MAGIC_WEAPONS);
const IDLE_IN_AN_ATTACKER: Status =
    BESIDE_THE_POINT.union(Status::CONCENTRATING).union(Status::LINGERS).union(Status::BACK_RANK);
const IDLE_IN_A_TARGET: Status = BESIDE_THE_POINT
    .union(Status::POISONED)
    .union(Status::FRIGHTENED)
    .union(Status::GRAPPLED)
    .union(Status::HOLDING)
    .union(Status::CHARGER);

/// The same for triggers. Those of a fall are looked at when somebody falls.
const AWAY_FROM_ATTACKS: Moments = Moments::OF_THE_SOURCE.with(Moments::of(&[
    Trigger::FightStart,
    Trigger::TurnStart,
    Trigger::TurnEnd,
    Trigger::EnemyTurnStart,
    Trigger::AnyTurnEnd,
    Trigger::EnemyCasting,
    Trigger::Healing,
    Trigger::FailingSave,
    Trigger::Felling,
    Trigger::Dropping,
    Trigger::Death,
]));
const OF_AN_ATTACKER: Moments = Moments::of(&[Trigger::Hitting, Trigger::Missing]);
const OF_A_TARGET: Moments = Moments::of(&[
    Trigger::BeingAttacked,
    Trigger::BeingHit,
    Trigger::AfterBeingHit,
    Trigger::TakingDamage,
    Trigger::Damaged,
]);

impl Creature<'_> {
    /// Works out whether bare attacks by it, and at it, can skip the questions about rare rules.
    #[inline]
    pub(crate) fn note_plainness(&mut self) {
        let moments = self.moments.without(AWAY_FROM_ATTACKS);
        let attacks = IDLE_IN_AN_ATTACKER.contains(self.status)
            && moments.without(OF_A_TARGET) == Moments::default()
            && !self.rules.intersects(Occasions::ANY_ATTACK | Occasions::ANY_DAMAGE)
            && !self.ends.intersects(Ends::ATTACKS | Ends::HARMS);
        let is_attacked = IDLE_IN_A_TARGET.contains(self.status)
            && moments.without(OF_AN_ATTACKER) == Moments::default()
            && !self.rules.intersects(Occasions::BEING_ATTACKED)
            && !self.ends.intersects(Ends::ATTACKED | Ends::DAMAGED | Ends::SAVE_WHEN_DAMAGED);
        let is_bare = self.guarded.is_empty() && self.wards == Keywords::default();
        self.hints.set(Hints::PLAIN_ATTACKER, attacks);
        self.hints.set(Hints::PLAIN_TARGET, is_attacked);
        self.hints.set(Hints::DEFENCELESS, is_attacked && is_bare);
    }
}

impl Field<'_> {
    /// Works out again all that follows from the effects that `id` bears and has made.
    pub(crate) fn refresh(&mut self, id: Id) {
        let me = &self[id];
        let innate = &me.profile.passives;
        let mut status = innate.status | (me.status & ITS_OWN);
        let (mut hints, mut ends, mut moments) = (Hints::empty(), Ends::empty(), me.profile.moments);
        let (mut rules, mut wards) = (innate.occasions, innate.wards);
        let (mut armor, mut armor_bonus) = (me.profile.armor_class - innate.armor_bonus, innate.armor_bonus);
        let (mut speed, mut side, mut exhaustion) = (me.profile.speed, me.home, 0);
        let mut guarded = me.profile.guarded_damage;
        for effect in self.made_by(id) {
            hints |= Hints::HAS_EFFECTS;
            ends |= effect.rule.ends & Ends::BY_THE_SOURCE;
            moments = moments.with(effect.rule.moments.only(Moments::OF_THE_SOURCE));
            status |= if effect.status.intersects(Status::HELD) { Status::HOLDING } else { Status::empty() };
        }
        status.set(Status::CONCENTRATING, ends.contains(Ends::CONCENTRATION));
        for effect in self.borne_by(id) {
            let (rule, passives) = (effect.rule, &effect.rule.passives);
            status |= effect.status;
            hints |= rule.hints;
            hints |= if self[effect.source].home == me.home { Hints::empty() } else { Hints::AFFLICTED };
            ends |= rule.ends - Ends::BY_THE_SOURCE;
            moments = moments.with(rule.moments.without(Moments::OF_THE_SOURCE));
            (rules, wards) = (rules | passives.occasions, wards.with(passives.wards));
            if rule.alters_numbers {
                guarded = guarded | if passives.defences.is_empty() { guarded } else { DamageTypes::ALL };
                armor = armor.max(passives.armor_floor);
                armor_bonus += passives.armor_bonus * effect.count;
                speed += passives.speed_change * effect.count;
                exhaustion += if effect.status.contains(Status::EXHAUSTED) { effect.count } else { 0 };
                side =
                    if effect.status.contains(Status::DOMINATED) { self[effect.source].home } else { side };
            }
        }
        let too_tired =
            if self.ruleset.exhaustion_is_a_penalty { speed <= 5 * exhaustion } else { exhaustion >= 5 };
        status |= if me.fate == Fate::Up { Status::empty() } else { Status::UNCONSCIOUS };
        status =
            self.implied(status) | if speed <= 0 || too_tired { Status::IMMOBILE } else { Status::empty() };

        if side != me.side && me.fate == Fate::Up {
            self.change_sides(id, side);
        }
        let me = &mut self[id];
        (me.status, me.hints, me.ends, me.moments) = (status, hints, ends, moments);
        (me.rules, me.wards, me.guarded, me.side) = (rules, wards, guarded, side);
        (me.armor_class, me.exhaustion) = (armor + armor_bonus, exhaustion.min(6) as u8);
        me.note_plainness();
        self.enlist_watcher(id);
    }

    #[cold]
    fn change_sides(&mut self, id: Id, side: u8) {
        self.formation.remove(id, &self.creatures[id.index()]);
        self[id].side = side;
        self.formation.add(id, &self.creatures[id.index()]);
    }

    /// Some conditions include others.
    #[inline(always)]
    fn implied(&self, mut status: Status) -> Status {
        if !status.intersects(Status::CONDITIONS) {
            return status;
        }
        let mut rooted = (Status::HELPLESS | Status::GRAPPLED | Status::RESTRAINED) - Status::STUNNED;
        rooted.set(Status::STUNNED, self.ruleset.stun_stops_movement);
        for (cause, consequence) in [
            (Status::HELPLESS, Status::INCAPACITATED),
            (Status::UNCONSCIOUS, Status::PRONE),
            (rooted, Status::IMMOBILE),
        ] {
            status |= if status.intersects(cause) { consequence } else { Status::empty() };
        }
        if status.contains(Status::DEAFENED | Status::ECHOLOCATES) {
            status.remove(Status::BLINDSIGHT);
        }
        status
    }
}
