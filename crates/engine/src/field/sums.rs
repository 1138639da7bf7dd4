//! What a creature's stat block and effects add up to.

use highlander_statblock::{DamageTypes, Trigger};

use super::creature::any_damage;
use super::{Creature, Effect, Field};
use crate::tables::{Ends, Hints, Keywords, Moments, Occasions, Status, Wants};
use crate::{Fate, Id};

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
    Trigger::Casting,
    Trigger::AllyAttacked,
    Trigger::AllyHit,
    Trigger::AllyFailingSave,
]));
const OF_AN_ATTACKER: Moments = Moments::of(&[Trigger::Hitting, Trigger::Missing, Trigger::AfterMissing]);
const OF_A_TARGET: Moments = Moments::of(&[
    Trigger::BeingAttacked,
    Trigger::BeingHit,
    Trigger::AfterBeingHit,
    Trigger::BeingMissed,
    Trigger::TakingDamage,
    Trigger::Damaged,
]);

impl Creature<'_> {
    #[inline(always)]
    fn count_as_maker(&mut self, effect: &Effect<'_>) {
        self.hints |= Hints::HAS_EFFECTS;
        self.ends |= effect.rule.ends & Ends::BY_THE_SOURCE;
        self.moments = self.moments.with(effect.rule.moments.only(Moments::OF_THE_SOURCE));
        self.status |= if effect.status.intersects(Status::HELD) { Status::HOLDING } else { Status::empty() };
        self.status |= if effect.ends(Ends::CONCENTRATION) { Status::CONCENTRATING } else { Status::empty() };
    }

    #[inline(always)]
    fn count_as_bearer(&mut self, effect: &Effect<'_>) {
        let rule = effect.rule;
        self.status |= effect.status;
        self.hints |= rule.hints;
        self.ends |= rule.ends - Ends::BY_THE_SOURCE;
        self.moments = self.moments.with(rule.moments.without(Moments::OF_THE_SOURCE));
        (self.rules, self.wards) =
            (self.rules | rule.passives.occasions, self.wards.with(rule.passives.wards));
        self.afflictions |= if effect.is_hostile { rule.affliction } else { Wants::empty() };
    }

    /// Works out whether bare attacks by it, and at it, can skip the questions about rare rules, and which are sure to hurt.
    #[inline]
    pub(crate) fn note_plainness(&mut self) {
        let moments = self.moments.without(AWAY_FROM_ATTACKS);
        let attacks = IDLE_IN_AN_ATTACKER.contains(self.status)
            && moments.without(OF_A_TARGET) == Moments::default()
            && !self
                .rules
                .intersects(Occasions::ANY_ATTACK | Occasions::ANY_DAMAGE | Occasions::FALLING_SHORT)
            && !self.ends.intersects(Ends::ATTACKS | Ends::HARMS);
        let is_attacked = IDLE_IN_A_TARGET.contains(self.status)
            && moments.without(OF_AN_ATTACKER) == Moments::default()
            && !self.rules.intersects(Occasions::BEING_ATTACKED)
            && !self.ends.intersects(Ends::ATTACKED | Ends::SOURCE_ATTACKS | Ends::AT_A_WOUND);
        let is_bare = self.guarded.is_empty() && self.wards == Keywords::default();
        let is_open = !self.is((Status::REACH - Status::PLACED) | Status::UNCONSCIOUS);
        self.doubtful =
            if is_open { self.profile.doubtful_damage | self.guarded_by_effects } else { any_damage() };
        self.hints.set(Hints::PLAIN_ATTACKER, attacks);
        self.hints.set(Hints::PLAIN_TARGET, is_attacked);
        self.hints.set(Hints::DEFENCELESS, is_attacked && is_bare);
    }
}

impl<'p> Field<'p> {
    /// Works out again all that follows from the effects that `id` bears and has made.
    #[inline(never)]
    pub(crate) fn refresh(&mut self, id: Id) {
        let (effects, me) = (&self.effects, &mut self.creatures[id.index()]);
        let (profile, innate) = (me.profile, &me.profile.passives);
        (me.status, me.hints, me.ends) =
            (innate.status | (me.status & ITS_OWN), Hints::empty(), Ends::empty());
        (me.moments, me.rules, me.wards) = (profile.moments, innate.occasions, innate.wards);
        (me.afflictions, me.guarded, me.armor_class, me.exhaustion) =
            (Wants::empty(), profile.guarded_damage, profile.armor_class, 0);
        me.guarded_by_effects = DamageTypes::default();
        let (mut alters_numbers, mut looked_at) = (me.side != me.home, 0);
        for effect in effects.made_by(id) {
            me.count_as_maker(effect);
            looked_at += 1;
        }
        for effect in effects.borne_by(id) {
            me.count_as_bearer(effect);
            (alters_numbers, looked_at) = (alters_numbers | effect.rule.alters_numbers, looked_at + 1);
        }
        self.meter.count(looked_at);
        if alters_numbers {
            self.work_out_numbers(id);
        }
        self.sum_up(id);
    }

    /// The same for both parties to a new effect, which can only add to what they were.
    #[inline(never)]
    pub(crate) fn take_on(&mut self, effect: &Effect<'p>) {
        self[effect.bearer].count_as_bearer(effect);
        self[effect.source].count_as_maker(effect);
        if effect.rule.alters_numbers {
            self.refresh(effect.bearer);
        } else {
            self.sum_up(effect.bearer);
        }
        if effect.source != effect.bearer {
            self[effect.source].note_plainness();
            self.watched = self.watched.with(self[effect.source].moments);
        }
    }

    #[inline(always)]
    fn sum_up(&mut self, id: Id) {
        let me = &self[id];
        let status =
            self.implied(me.status | if me.fate == Fate::Up { Status::empty() } else { Status::UNCONSCIOUS });
        self[id].status = status;
        self[id].note_plainness();
        self.enlist_watcher(id);
    }

    /// Its armor class, its defences, its speed, its exhaustion and its side.
    #[inline(never)]
    fn work_out_numbers(&mut self, id: Id) {
        let me = &self[id];
        let mut armor_bonus = me.profile.passives.armor_bonus;
        let (mut armor, mut guarded) = (me.profile.armor_class - armor_bonus, DamageTypes::default());
        let (mut speed, mut side, mut exhaustion) = (me.profile.speed, me.home, 0);
        for effect in self.borne_by(id).filter(|it| it.rule.alters_numbers) {
            let passives = &effect.rule.passives;
            (guarded, armor) = (guarded | passives.guarded, armor.max(passives.armor_floor));
            armor_bonus += passives.armor_bonus * effect.count;
            speed += passives.speed_change * effect.count;
            exhaustion += if effect.status.contains(Status::EXHAUSTED) { effect.count } else { 0 };
            side = if effect.status.contains(Status::DOMINATED) { self[effect.source].home } else { side };
        }
        let too_tired =
            if self.ruleset.exhaustion_is_a_penalty { speed <= 5 * exhaustion } else { exhaustion >= 5 };
        if side != me.side && me.fate == Fate::Up {
            self.change_sides(id, side);
        }
        let me = &mut self[id];
        me.status |= if speed <= 0 || too_tired { Status::IMMOBILE } else { Status::empty() };
        (me.guarded, me.guarded_by_effects) = (me.guarded | guarded, guarded);
        (me.side, me.armor_class, me.exhaustion) = (side, armor + armor_bonus, exhaustion.min(6) as u8);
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
