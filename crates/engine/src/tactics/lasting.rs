//! What an effect is worth over the rounds that it lasts.

use highlander_statblock::{Ability, Deed, Ending, Trigger};

use super::chances::{chance_of, with_edge};
use super::outlook::Appraiser;
use super::weights::*;
use crate::field::{Effect, Roles, Scene};
use crate::tables::{Burden, EffectRule, Ends, Form, Hints, Move, Rule, Status};
use crate::{Edge, Fate, Id};

/// An effect that stacks without end is worth adding to so many times.
const MOST_STACKS: i32 = 6;

impl<'p> Appraiser<'_, 'p> {
    #[inline(never)]
    pub(super) fn effect(&self, scene: &Scene<'p>, rule: &'p EffectRule) -> f32 {
        let bearer = &self.field[scene.roles.target];
        if rule.is_idle || bearer.fate != Fate::Up || self.is_wasted(scene, rule) {
            return 0.0;
        }
        if rule.is_final() {
            return self.deed(scene, &Deed::Die);
        }
        let enmity = self.enmity(scene.roles);
        let rounds = self.duration(scene, rule, enmity);
        let worth = (self.by_round(scene, rule, true) * enmity + rule.burden.worth) * rounds
            - rule.form.as_ref().map_or(0.0, |form| self.hit_points_of(form, scene.roles.target) * enmity);
        if rule.carried.is_empty() && rule.then.is_empty() {
            worth
        } else {
            self.with_what_comes_later(scene, rule, rounds, worth)
        }
    }

    /// What a form's own hit points are worth: those that the enemy would get through.
    #[cold]
    fn hit_points_of(&self, form: &Form, bearer: Id) -> f32 {
        let (outlook, it) = (self.outlook(), &self.field[bearer]);
        let hit_points = if form.has_own_hit_points { form.profile.hit_points.mean() as f32 } else { 0.0 };
        if self.field.is_foe(self.judge, bearer) {
            return hit_points;
        }
        hit_points.min(self.incoming(it) * outlook.rounds) * HEALING * outlook.recovery
    }

    /// Whether the target cannot be given the effect, or has it already.
    #[inline(always)]
    fn is_wasted(&self, scene: &Scene<'p>, rule: &'p EffectRule) -> bool {
        let (field, Roles { user, target, .. }) = (self.field, scene.roles);
        let has_it = || match rule.count {
            None => field[target].is(rule.essence) || field.twin(rule, scene.roles).is_some(),
            Some(_) => {
                !rule.is_mark
                    && field.count(target, &rule.name)
                        >= if rule.most > 100 { MOST_STACKS } else { rule.most }
            }
        };
        (!rule.essence.is_empty() && field.proof(target, user, scene).intersects(rule.essence))
            || rule.form.as_ref().is_some_and(|form| {
                !field.fits_the_form(rule, scene.roles)
                    || !field.has_room_to_grow(target, form.profile.block.size)
            })
            || (field[target].has(Hints::HAS_EFFECTS) && has_it())
            || (field[user].has(Hints::HAS_EFFECTS) && field.is_at_limit(rule, scene))
    }

    /// Adds the effect's triggers and the steps at its end to the `worth` of its modifiers.
    #[inline(never)]
    fn with_what_comes_later(&self, scene: &Scene<'p>, rule: &'p EffectRule, rounds: f32, worth: f32) -> f32 {
        let scene = Scene::new(Roles { me: scene.roles.target, ..scene.roles }, scene.using);
        let Some((ongoing, then)) = self.deeper(|| {
            let ongoing: f32 = rule.carried.iter().map(|carried| self.carried(&scene, carried)).sum();
            Some((ongoing, if rule.then.is_empty() { 0.0 } else { self.steps(&scene, &rule.then) }))
        }) else {
            return worth;
        };
        let it = &self.field[scene.roles.me];
        // A meal that cannot be digested is out of its swallower's reach, and fights on from inside.
        if rule.passives.status.contains(Status::SWALLOWED)
            && !rule.carried.is_empty()
            && ongoing + then <= 0.0
        {
            return -(it.hit_points as f32);
        }
        let most =
            if self.enmity(scene.roles) > 0.0 { it.hit_points as f32 + self.finishing(it) } else { f32::MAX };
        worth + (ONGOING * ongoing * rounds + LATER * self.outlook().rounds.min(1.0) * then).min(most)
    }

    /// What a trigger in an effect is worth in a round.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn carried(&self, scene: &Scene<'p>, carried: &'p Move) -> f32 {
        use Trigger::*;
        let (field, side) = (self.field, self.field[scene.roles.me].side);
        let enemies = usize::from(field.formation.enemy_count(side));
        let on_enemies = |times: usize| {
            let scene = Scene { roles: scene.roles.at(field.formation.enemy(side, 0)), ..*scene };
            if enemies == 0 { 0.0 } else { self.steps(&scene, &carried.always) * times.min(enemies) as f32 }
        };
        let is_usual = || field.allows(&carried.guard, scene.roles, scene);
        match carried.when.unwrap_or(FightStart) {
            TurnStart | TurnEnd | SourceTurnStart | SourceTurnEnd | AnyTurnEnd if is_usual() => {
                self.steps(scene, &carried.always)
            }
            TurnStart | TurnEnd | SourceTurnStart | SourceTurnEnd | AnyTurnEnd => 0.0,
            Damaged if is_usual() => {
                self.steps(scene, &carried.always) / field.formation.allies(side).len().max(1) as f32
            }
            EnemyTurnStart | Hitting => {
                on_enemies(carried.extent.spread.map_or(carried.capacity.unwrap_or(1), |it| it.size as usize))
            }
            AfterBeingHit => {
                on_enemies(1) * (enemies as f32 / field.formation.allies(side).len().max(1) as f32).min(1.0)
            }
            BeingAttacked | BeingHit | TakingDamage => {
                let (outlook, it) = (self.outlook(), &field[scene.roles.me]);
                -WARDING
                    * self.incoming(it)
                    * outlook.foes.by_attacks
                    * outlook.exchange
                    * self.enmity(scene.roles)
            }
            // It turns one miss, or one failed save, now and then.
            Missing | FailingSave => {
                -INSPIRING * field[scene.roles.me].profile.offence.threat * self.enmity(scene.roles)
            }
            // These are too rare, or answer a question that nobody has asked yet.
            FightStart | EnemyCasting | Healing | Felling | Damaged | Dropping | Death | Entering
            | Casting | AfterMissing | BeingMissed | AllyAttacked | AllyHit | AllyFailingSave => 0.0,
            Stepping => WADING * self.steps(scene, &carried.always),
            _ => 0.0,
        }
    }

    /// How many rounds an effect is likely to tell.
    #[inline(always)]
    fn duration(&self, scene: &Scene<'p>, rule: &EffectRule, enmity: f32) -> f32 {
        let outlook = self.outlook();
        let left =
            if enmity > 0.0 { outlook.rounds } else { (outlook.rounds - LAG).max(outlook.rounds * 0.1) };
        let mut rounds = left.min(rule.burden.rounds);
        if let Some(save) = &rule.save {
            let stays = self.field.failure_chance(scene, save, rule.occasions());
            rounds = rounds.min(1.0 + stays * (1.0 + stays * (1.0 + stays)));
        }
        if rule.ends.contains(Ends::CONCENTRATION) {
            let caster = &self.field[scene.roles.user];
            let composure = COMPOSURE
                * (1.0 + STEADINESS * caster.profile.saves[Ability::Constitution as usize].max(0) as f32);
            let breaks =
                self.incoming(caster) * (1.0 / composure + 1.0 / (caster.hit_points as f32).max(1.0));
            rounds /= 1.0 + breaks * rounds / 2.0;
        }
        // It lasts only while its bearer is left alone, which the last enemy is not, nor one inside an aura.
        let is_fragile = rule.ends.intersects(Ends::DAMAGED | Ends::SAVE_WHEN_DAMAGED) && enmity > 0.0;
        if is_fragile
            && (outlook.friends.hints.contains(Hints::AURA) || !self.has_others_to_fight(scene.roles.target))
        {
            rounds = rounds.min(if rule.ends.contains(Ends::DAMAGED) { 0.3 } else { 0.7 });
        }
        rounds
    }

    /// The judge's standing enemies beside `id` that are neither subdued nor out of reach.
    #[inline(always)]
    fn others_to_fight(&self, id: Id) -> impl Iterator<Item = Id> {
        let field = self.field;
        let is_free = |other: &Id| !field[*other].has(Hints::SUBDUED) && !field[*other].is(Status::AWAY);
        field.formation.enemies(field[self.judge].side).filter(move |other| *other != id).filter(is_free)
    }

    #[inline(never)]
    fn has_others_to_fight(&self, id: Id) -> bool {
        self.others_to_fight(id).next().is_some()
    }

    /// The harm that an effect's modifiers do to the target in a round, as the judge sees it.
    ///
    /// Denying an enemy its turn is worth that enemy's share of a round of the judge's own side. So in a
    /// duel, giving up a turn to cost the other one turn gains nothing.
    #[inline(always)]
    fn by_round(&self, &Scene { roles, using, .. }: &Scene<'p>, rule: &EffectRule, is_new: bool) -> f32 {
        let (outlook, it) = (self.outlook(), &self.field[roles.target]);
        let burden = &if rule.burden.is_particular { self.particular(roles, rule) } else { rule.burden };
        let offence = &it.profile.offence;
        let is_a_friend = it.home == self.field[self.judge].home;
        let others = if is_a_friend { &outlook.foes } else { &outlook.friends };
        let mut lost = burden.turn + burden.attacks * offence.by_attacks + burden.spells * offence.by_spells;
        let mut taken = burden.from_saves + (burden.from_attacks - burden.from_saves) * others.by_attacks;
        taken += if burden.types.overlaps(others.types) { burden.from_types } else { 0.0 };
        if is_a_friend {
            let harm =
                lost * offence.threat + taken * outlook.friends.threat / outlook.friends.count.max(1.0);
            return if harm < 0.0 { harm * BOON } else { harm };
        }
        if is_new && it.is(Status::INCAPACITATED | Status::NO_ACTIONS) {
            (lost, taken) = (0.0, if it.is(Status::HELPLESS) { taken.min(0.0) } else { taken });
        }
        // Nobody misses a foe that is out of reach, or wakes one that sleeps, while there are others to strike.
        let also_taken =
            if is_new && taken < 0.0 { using.capacity.map_or(0, |room| room.saturating_sub(1)) } else { 0 };
        if (taken < 0.0 || rule.hints.contains(Hints::SUBDUED))
            && self.others_to_fight(roles.target).nth(also_taken).is_some()
        {
            taken = 0.0;
        }
        let its_share = 1.0 / (1.0 + SPREAD * (outlook.foes.count - 1.0).max(0.0));
        let harm =
            STALLING * lost * offence.threat * outlook.exchange + taken * its_share * outlook.friends.threat;
        // Hindering an enemy is never worth as much as ending it.
        harm.min(STALLING * (it.hit_points as f32 * lost.max(0.5)))
    }

    /// An effect's burden, given who can see whom, who else there is to strike, and whether its `while` is so.
    #[inline(never)]
    fn particular(&self, roles: Roles, rule: &EffectRule) -> Burden {
        let (field, status) = (self.field, rule.passives.status);
        let it = &field[roles.target];
        let mut burden = rule.burden;
        let is_guarded = |rule: &&Rule| !rule.guard.is_open();
        if let Some(guarded) = rule.passives.rules.iter().find(is_guarded) {
            let enemy = field.formation.enemies(it.side).next().unwrap_or(roles.user);
            let profile = field[if guarded.is_about_its_own_rolls() { roles.target } else { enemy }].profile;
            let roles = Roles { user: roles.user, me: roles.target, target: enemy };
            if !field.allows(&guarded.guard, roles, &Scene::new(roles, profile.usual_move())) {
                burden = Burden { worth: burden.worth, ..Burden::default() };
            }
        }
        let fooled = |can_see: Status| {
            let (mut fooled, mut all) = (0.0, SLIGHT);
            for enemy in field.formation.enemies(it.side).take(8).map(|id| &field[id]) {
                all += enemy.profile.offence.threat;
                fooled += if enemy.is(can_see) { 0.0 } else { enemy.profile.offence.threat };
            }
            fooled / all
        };
        if let Some(form) = &rule.form {
            let own = field.own_profile(roles.target);
            burden.turn += 1.0 - form.profile.offence.threat / own.offence.threat;
            burden.from_attacks += POINT * (own.armor_class - form.profile.armor_class) as f32;
        }
        let rest = (1.0 - burden.turn).max(0.0);
        let mut sight =
            if status.contains(Status::BLINDED) && !it.is(Status::BLINDSIGHT) { EDGE } else { 0.0 };
        if status.contains(Status::INVISIBLE) {
            sight -= EDGE * fooled(Status::BLINDSIGHT | Status::SEES_INVISIBLE);
        }
        let piercing = if status.contains(Status::IN_FOG) {
            Status::BLINDSIGHT
        } else {
            Status::BLINDSIGHT | Status::SEES_IN_DARKNESS
        };
        if status.intersects(Status::IN_DARKNESS | Status::IN_FOG) && it.is(piercing) {
            sight -= EDGE * fooled(piercing);
        }
        // Many a spell needs its target seen.
        burden.from_saves += sight.min(0.0) / 2.0;
        burden.attacks = (burden.attacks + sight * rest).min(1.5 * EDGE);
        burden.from_attacks = (burden.from_attacks + sight).min(burden.from_attacks.max(EDGE));
        if status.contains(Status::CHARMED) {
            burden.turn +=
                rest * if field.formation.allies(field[roles.user].side).len() <= 1 { 1.0 } else { CHARM };
        }
        burden
    }

    /// The harm that an effect in play has yet to do to its bearer.
    #[inline(never)]
    pub(super) fn weight(&self, effect: &Effect<'p>) -> f32 {
        if effect.rule.is_idle || !self.field.meter.spend(1) {
            return 0.0;
        }
        let (scene, rule) = (effect.scene(), effect.rule);
        let ongoing: f32 = self.deeper(|| rule.carried.iter().map(|it| self.carried(&scene, it)).sum());
        let is_against_us = self.field[effect.source].home != self.field[self.judge].home;
        let rate = if is_against_us { self.outlook().exchange } else { 1.0 };
        let for_maker = (ongoing * effect.count as f32 + rule.burden.worth) * self.enmity(scene.roles) * rate;
        let mut rounds =
            self.outlook().rounds.max(1.0).min(rule.longest().map_or(f32::MAX, |rounds| rounds as f32));
        if let Some(save) = &rule.save {
            let stays = self.field.failure_chance(&scene, save, rule.occasions());
            rounds = rounds.min(1.0 + stays * (1.0 + stays));
        }
        (self.by_round(&scene, rule, false) + for_maker) * rounds
    }

    /// What is lost if a blow of this worth ends the effects that subdue `id`.
    #[cold]
    pub(super) fn subdual(&self, id: Id, blow: f32) -> f32 {
        let it = &self.field[id];
        if blow >= it.hit_points as f32 || !self.has_others_to_fight(id) {
            return 0.0;
        }
        // A thrall's hit points are its master's own.
        let is_a_thrall = it.side == self.field[self.judge].side;
        let own_loss = if is_a_thrall { blow } else { 0.0 };
        let ended = |it: &Effect<'p>| if it.ends(Ends::DAMAGED) { 1.0 } else { 0.5 };
        let subduing = self.field.borne_by(id).filter(|it| it.ends(Ends::DAMAGED | Ends::SAVE_WHEN_DAMAGED));
        own_loss + subduing.map(|it| ended(it) * self.weight(it)).sum::<f32>()
    }

    /// The chance that one action ends an effect in this way.
    pub(super) fn escape_chance(&self, id: Id, way: &Ending) -> f32 {
        match (self.field.escape_check(id, way), way) {
            (Some((bonus, dc)), Ending::HardEscape(_)) => {
                with_edge(chance_of(dc - bonus), Edge::Disadvantage)
            }
            (Some((bonus, dc)), _) => chance_of(dc - bonus),
            (None, Ending::Destroyed(_, hit_points)) => {
                (self.field[id].profile.offence.threat / f32::from(*hit_points).max(1.0)).min(0.7)
            }
            (None, _) => 1.0,
        }
    }
}
