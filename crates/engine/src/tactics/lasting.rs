//! What an effect is worth over the rounds that it lasts.

use highlander_statblock::{Deed, Ending, Trigger};

use super::worth::{Appraiser, DEEPEST, chance_of, with_edge};
use crate::field::{Effect, Fate, Roles, Scene, pit};
use crate::tables::{Burden, EffectRule, Ends, Move, Status};
use crate::{Edge, Id};

/// No plan looks further ahead than this many rounds.
const HORIZON: f32 = 3.0;
/// A turn that an enemy loses brings the end no nearer, so a creature that could stall or strike, strikes.
const STALLING: f32 = 0.7;

impl<'p> Appraiser<'_, 'p> {
    /// How many more rounds `user` expects the fight to last.
    pub(super) fn rounds_left(self, user: Id) -> f32 {
        let (formation, side) = (&self.field.formation, self.field[user].side);
        let enemies = formation.enemies(side).take(8).map(|id| self.field[id].hit_points as f32);
        (enemies.sum::<f32>() / formation.threats(side).0).clamp(0.5, HORIZON)
    }

    #[inline(never)]
    pub(super) fn effect(self, scene: &Scene<'p>, rule: &'p EffectRule) -> f32 {
        let field = self.field;
        let Roles { user, target, .. } = scene.roles;
        let bearer = &field[target];
        let is_resisted =
            !rule.essence.is_empty() && field.proof(target, user, scene).intersects(rule.essence);
        let is_redundant =
            rule.count.is_none() && (field.twin(rule, scene.roles).is_some() || bearer.is(rule.essence));
        let is_spent = rule.count.is_some()
            && field.count(target, &rule.name) >= if rule.most > 100 { 6 } else { rule.most };
        if is_resisted
            || is_redundant
            || (is_spent && !rule.is_mark)
            || bearer.fate != Fate::Up
            || field.is_at_limit(rule, scene)
        {
            return 0.0;
        }
        if rule.is_final() {
            return self.deed(scene, &Deed::Die);
        }
        let rounds = self.duration(scene, rule);
        let has_more = !rule.carried.is_empty() || !rule.then.is_empty();
        let later = self.deeper().filter(|_| has_more).map_or(0.0, |deeper| {
            let scene = Scene::new(Roles { me: target, ..scene.roles }, scene.using);
            let ongoing: f32 = rule.carried.iter().map(|carried| deeper.carried(&scene, carried)).sum();
            ongoing * rounds + 0.8 * deeper.results(&scene, &rule.then)
        });
        // A meal that cannot be digested is out of its swallower's reach, and fights on from inside.
        if rule.passives.status.contains(Status::SWALLOWED)
            && !rule.carried.is_empty()
            && later <= 0.0
            && self.depth < DEEPEST
        {
            return -(bearer.hit_points as f32);
        }
        (self.by_round(user, target, rule) * self.enmity(scene.roles) + rule.burden.worth) * rounds + later
    }

    /// What a trigger in an effect is worth in a round.
    fn carried(self, scene: &Scene<'p>, carried: &'p Move) -> f32 {
        let field = self.field;
        let side = field[scene.roles.me].side;
        match carried.when {
            Some(
                Trigger::TurnStart | Trigger::TurnEnd | Trigger::SourceTurnStart | Trigger::SourceTurnEnd,
            ) => self.results(scene, &carried.always),
            Some(Trigger::EnemyTurnStart | Trigger::Hitting | Trigger::AfterBeingHit)
                if field.formation.enemy_count(side) > 0 =>
            {
                let reach = carried
                    .aim
                    .and_then(pit::capacity)
                    .unwrap_or(1)
                    .min(field.formation.enemy_count(side).into());
                let scene = Scene { roles: scene.roles.at(field.formation.enemy(side, 0)), ..*scene };
                self.results(&scene, &carried.always) * reach as f32
            }
            _ => 0.0,
        }
    }

    /// How many rounds an effect is likely to tell.
    fn duration(self, scene: &Scene<'p>, rule: &EffectRule) -> f32 {
        let field = self.field;
        let Roles { user, target, .. } = scene.roles;
        let mut rounds = self.rounds_left(user).min(rule.longest().map_or(HORIZON, |rounds| rounds as f32));
        if let Some(save) = &rule.save {
            let stays = field.failure_chance(scene, save, rule.occasions());
            rounds = rounds.min(1.0 + stays + stays * stays);
        }
        let is_only_enemy = field.is_foe(user, target) && field.formation.enemy_count(field[user].side) <= 1;
        if (rule.ends.contains(Ends::DAMAGED) || rule.save_when_damaged.is_some()) && is_only_enemy {
            rounds = rounds.min(0.5);
        }
        if rule.ends.intersects(Ends::ATTACKS | Ends::ATTACKED | Ends::HARMS | Ends::STANDS) {
            rounds = rounds.min(0.7);
        }
        if rule.escapes.is_empty() { rounds } else { rounds.min(2.0) }
    }

    /// The harm that an effect's modifiers do to `bearer` in a round, as `judge` sees it.
    ///
    /// Denying an enemy its turn is worth that enemy's share of a round of the judge's own side. So in a
    /// duel, giving up a turn to cost the other one turn gains nothing.
    fn by_round(self, judge: Id, bearer: Id, rule: &EffectRule) -> f32 {
        let (formation, it, side) = (&self.field.formation, &self.field[bearer], self.field[judge].side);
        let (ours, theirs) = formation.threats(side);
        let Burden { hindrance, exposure, .. } = rule.burden;
        if it.side == side {
            return hindrance * it.profile.threat
                + exposure * ours / formation.allies(side).len().max(1) as f32;
        }
        let hindrance = if it.is_able() && !it.is(Status::NO_ACTIONS) { hindrance * STALLING } else { 0.0 };
        let exposure = if it.is(Status::HELPLESS) { exposure.min(0.0) } else { exposure };
        let share = hindrance * (it.profile.threat / theirs).min(1.0)
            + exposure / formation.enemy_count(side).max(1) as f32;
        // Hindering an enemy is never worth as much as ending it.
        (share * ours).min(it.hit_points as f32 * STALLING * hindrance.max(0.5))
    }

    /// The harm that an effect in play has yet to do to its bearer.
    pub(super) fn weight(self, judge: Id, effect: &Effect<'p>) -> f32 {
        if !self.field.meter.spend(1) {
            return 0.0;
        }
        let scene = effect.scene();
        let ongoing = self
            .deeper()
            .map_or(0.0, |deeper| effect.rule.carried.iter().map(|it| deeper.carried(&scene, it)).sum());
        let for_maker = (ongoing * effect.count as f32 + effect.rule.burden.worth) * self.enmity(scene.roles);
        (self.by_round(judge, effect.bearer, effect.rule) + for_maker)
            * effect.rule.longest().map_or(2.0, |rounds| rounds.min(2) as f32)
    }

    /// The chance that one action ends an effect in this way.
    pub(super) fn escape_chance(self, id: Id, way: &Ending) -> f32 {
        match (self.field.escape_check(id, way), way) {
            (Some((bonus, dc)), Ending::HardEscape(_)) => {
                with_edge(chance_of(dc - bonus), Edge::Disadvantage)
            }
            (Some((bonus, dc)), _) => chance_of(dc - bonus),
            (None, Ending::Destroyed(_, hit_points)) => {
                (self.field[id].profile.threat / f32::from(*hit_points).max(1.0)).min(0.7)
            }
            (None, _) => 1.0,
        }
    }
}
