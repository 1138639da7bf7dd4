//! Traits and reactions that fire by themselves.

use highlander_dice::DiceSource;
use highlander_statblock::{Target, Trigger};

use super::LiveFight;
use crate::field::{About, Among, Answer, Creature, Effect, Roles, Scene};
use crate::tables::{Hints, Move, Needs, Results, Test};
use crate::tactics::Chooser;
use crate::{Beat, Choice, Fate, Id, Observer, Referee};

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    /// Acts for each creature that is waiting for a moment of another's turn.
    #[inline(always)]
    pub(super) fn for_watchers(&mut self, moment: Trigger, act: impl FnMut(&mut Self, Id)) {
        self.for_watchers_who(|me| me.moments.has(moment), act);
    }

    #[inline(always)]
    pub(super) fn for_watchers_who(
        &mut self,
        is_due: impl Fn(&Creature<'p>) -> bool,
        mut act: impl FnMut(&mut Self, Id),
    ) {
        let mut place = 0;
        while let Some(&watcher) = self.field.watchers.get(place) {
            if is_due(&self.field[watcher]) && !self.field[watcher].fate.is_gone() && !self.is_over() {
                act(self, watcher);
                // Acting can add to the list.
                place += self.field.watchers[place..].iter().take_while(|other| **other < watcher).count();
            }
            place += 1;
        }
    }

    /// Fires the triggers of a moment that has no other party.
    #[inline(always)]
    pub(super) fn fire_alone(&mut self, moment: Trigger, id: Id) {
        if self.field[id].moments.has(moment) {
            self.fire_on_itself(moment, id);
        }
    }

    #[inline(never)]
    fn fire_on_itself(&mut self, moment: Trigger, id: Id) {
        self.fire(moment, id, id, &mut self.field.alone(id));
    }

    /// Puts a question to the triggers of `owner`, and gives their answer.
    #[inline(always)]
    pub(super) fn ask(
        &mut self,
        moment: Trigger,
        owner: Id,
        other: Id,
        scene: &Scene<'p>,
        question: Answer,
    ) -> Answer {
        if !self.field[owner].moments.has(moment) {
            return question;
        }
        let mut asked = Scene { answer: question, ..scene.as_suffered() };
        self.fire(moment, owner, other, &mut asked);
        asked.answer
    }

    /// Puts a question to those on the side of the scene's target, unless that has settled it.
    #[inline(always)]
    pub(super) fn ask_its_friends(
        &mut self,
        moment: Trigger,
        other: Id,
        scene: &Scene<'p>,
        answer: Answer,
    ) -> Answer {
        if self.field.watched.has(moment) { self.ask_around(moment, other, scene, answer) } else { answer }
    }

    #[inline(never)]
    fn ask_around(&mut self, moment: Trigger, other: Id, scene: &Scene<'p>, answer: Answer) -> Answer {
        let (friend, mut asked) = (scene.roles.target, Scene { answer, ..scene.as_suffered() });
        self.for_watchers(moment, |fight, id| {
            let field = &*fight.field;
            let is_a_friend = id != friend && id != other && field[id].side == field[friend].side;
            if is_a_friend && !asked.answer.turned && field.is_open_to(id, friend) {
                fight.fire(moment, id, other, &mut asked);
            }
        });
        asked.answer
    }

    /// Fires the triggers that `owner` has for `moment`: its own, and then those of the effects on it.
    #[inline(never)]
    pub(super) fn fire(&mut self, moment: Trigger, owner: Id, other: Id, scene: &mut Scene<'p>) {
        if !self.field[owner].moments.has(moment) {
            return;
        }
        let mut lacks = None;
        for using in self.field[owner].profile.triggered_by(moment) {
            let lacking = if using.needs.is_empty() {
                Needs::all()
            } else {
                *lacks.get_or_insert_with(|| self.field.lacks(owner))
            };
            // No spell is cast with a slot while a lower one would do as much.
            let is_due = !using.needs.intersects(lacking) && lacking.contains(using.appeal.cheaper_slots);
            if is_due
                && self.field.has_the_uses(owner, using)
                && self.try_trigger(using, None, Roles::new(owner, other), scene)
            {
                lacks = None;
            }
        }
        self.for_carriers(owner, moment, |fight, effect| fight.fire_carried(moment, effect, other, scene));
    }

    /// Acts on each effect on `bearer` that has a trigger for `moment`.
    #[inline(always)]
    fn for_carriers(&mut self, bearer: Id, moment: Trigger, act: impl FnMut(&mut Self, Effect<'p>)) {
        if self.field[bearer].has(Hints::CARRIES_TRIGGERS) {
            self.for_effects(Among::BorneBy(bearer), |effect| effect.rule.moments.has(moment), act);
        }
    }

    /// Fires the triggers of the effects that `source` has made.
    #[inline(always)]
    pub(super) fn fire_for_source(&mut self, moment: Trigger, source: Id) {
        if self.field[source].moments.has(moment) {
            self.fire_made(moment, source);
        }
    }

    #[inline(never)]
    fn fire_made(&mut self, moment: Trigger, source: Id) {
        self.for_effects(
            Among::MadeBy(source),
            |effect| effect.rule.moments.has(moment),
            |fight, effect| fight.fire_carried(moment, effect, effect.bearer, &mut fight.field.alone(source)),
        );
    }

    fn fire_carried(&mut self, moment: Trigger, effect: Effect<'p>, other: Id, scene: &mut Scene<'p>) {
        for (using, carrier) in carried(effect, moment) {
            let has_room = using.capacity.is_none_or(|room| usize::from(effect.caught) < room);
            let fired = (0..effect.count)
                .take_while(|_| has_room && self.try_trigger(using, carrier, effect.roles(other), scene))
                .count();
            if fired > 0 && using.aim.is_some() {
                self.field
                    .effects
                    .get_mut(&effect)
                    .into_iter()
                    .for_each(|it| it.caught = it.caught.saturating_add(1));
            }
        }
    }

    /// Fires a trigger that can be paid for, if it should, and says whether it did.
    fn try_trigger(
        &mut self,
        using: &'p Move,
        carrier: Option<Beat<'p>>,
        roles: Roles,
        outer: &mut Scene<'p>,
    ) -> bool {
        let Some(roles) = self.aim_trigger(using, roles, outer) else { return false };
        let mut scene = outer.answered_by(roles, using);
        self.chained(|fight| {
            carrier.into_iter().for_each(|beat| fight.table.beat(beat));
            fight.carry_out(&mut scene);
        });
        outer.answer = scene.answer;
        true
    }

    /// Whom a trigger acts on, if it fires now.
    fn aim_trigger(&mut self, using: &'p Move, roles: Roles, scene: &Scene<'p>) -> Option<Roles> {
        let field = &*self.field;
        // A dead creature still burns the hand that slew it.
        let is_posthumous = matches!(using.when, Some(Trigger::Death | Trigger::AfterBeingHit));
        if field[roles.me].fate.is_gone() && !is_posthumous {
            return None;
        }
        let is_aura = using.when == Some(Trigger::EnemyTurnStart);
        let is_several = !is_aura && using.capacity.is_some();
        let is_open = !is_aura
            || (field.is_open_to(roles.me, roles.target)
                && field.memory(roles.user, roles.target) & using.memory == 0);
        let is_for_an_ally = || matches!(using.when, Some(Trigger::AllyAttacked | Trigger::AllyHit));
        let measured = || if is_for_an_ally() { roles.at(scene.roles.target) } else { roles };
        if !is_open
            || (field.is_placed(roles.me) && !field.sets_off(using, measured()))
            || !(is_several || field.allows(&using.guard, roles, scene))
            || !field.would_tell(using, roles, scene)
            || (using.is_optional
                && self.decide(roles.user, None, About::Trigger(using, roles, scene)) == Choice::Pass)
        {
            return None;
        }
        let field = &*self.field;
        let has_foe = field[roles.target].fate == Fate::Up && field.is_foe(roles.me, roles.target);
        match using.aim {
            None => Some(roles),
            Some(Target::Oneself) => Some(roles.at(roles.me)),
            Some(_) if is_aura => Some(roles),
            Some(_) if using.extent.spread.is_some() => self.anchor(using, roles),
            Some(Target::Enemy) if has_foe => Some(roles),
            Some(Target::Enemy) => {
                let target = self.next_target(roles.me)?;
                self.field.is_in_range(roles.me, target, &using.extent).then(|| roles.at(target))
            }
            Some(_) if is_several => field.caught_by(using, roles).next().map(|target| roles.at(target)),
            Some(aim) => {
                let is_near = |id: &Id| field.is_in_range(roles.me, *id, &using.extent);
                field.candidates(aim, roles).find(is_near).map(|target| roles.at(target))
            }
        }
    }

    /// Somebody whom a trigger's area would catch on a map, an enemy if there is one.
    #[inline(never)]
    fn anchor(&self, using: &'p Move, roles: Roles) -> Option<Roles> {
        let (field, spread) = (&*self.field, using.extent.spread.as_ref()?);
        let is_caught = |id: &Id| {
            let roles = roles.at(*id);
            let area = || field.place_area(spread, roles);
            field.is_in_range(roles.me, *id, &using.extent)
                && field.suits(using, roles)
                && area().is_some_and(|(area, _)| field.caught_in(area, spread, roles).next() == Some(*id))
        };
        let caught = field.foes_from(roles).chain(field.around(roles.me).skip(1)).find(is_caught);
        // A zone is laid whether or not anyone is there.
        caught.or(using.afterwards.as_ref().map(|_| roles.me)).map(|id| roles.at(id))
    }

    /// The rest of a hit by a creature with `hitting` triggers. Their damage joins the attack's blow, and
    /// their other steps follow the attack's own.
    #[inline(never)]
    pub(super) fn hit_with_riders(&mut self, scene: &mut Scene<'p>, hit: &'p Results) {
        let Roles { user, target, .. } = scene.roles;
        let riders = self.field[user].profile.triggered_by(Trigger::Hitting);
        let is_extra_damage = |rider: &Move| {
            !rider.always.damage.is_empty() && matches!(rider.test, Test::None) && rider.aim.is_none()
        };
        // A hit whose damage depends on something opens the blow first, so that the riders join it.
        let opening = usize::from(hit.damage.is_empty() && !hit.damage_types.is_empty());
        self.run_ops(scene, &hit.rest[..opening]);
        let (mut joined, mut latest) = (0u64, None);
        for (place, rider) in riders.clone().enumerate().filter(|(_, rider)| is_extra_damage(rider)) {
            if !rider.repeats(latest) && self.join(rider, None, scene.roles, scene) {
                (joined, latest) = (joined | 1 << place, Some(rider));
            }
        }
        self.for_carriers(user, Trigger::Hitting, |fight, effect| {
            for (rider, carrier) in carried(effect, Trigger::Hitting).filter(|it| is_extra_damage(it.0)) {
                fight.join(rider, carrier, effect.roles(target), scene);
            }
        });
        self.run_ops(scene, &hit.rest[opening..]);
        self.land(scene);

        for (place, rider) in riders.enumerate() {
            if !is_extra_damage(rider) {
                let is_due = self.field.can_pay(user, rider) && !rider.repeats(latest);
                if is_due && self.try_trigger(rider, None, Roles::new(user, target), scene) {
                    latest = Some(rider);
                }
            } else if joined >> place & 1 == 1 {
                self.finish_rider(rider, scene.roles, scene);
            }
        }
        self.for_carriers(user, Trigger::Hitting, |fight, effect| {
            for (rider, carrier) in carried(effect, Trigger::Hitting) {
                if !is_extra_damage(rider) {
                    fight.try_trigger(rider, carrier, effect.roles(target), scene);
                } else if fight.field.allows(&rider.guard, effect.roles(target), scene) {
                    fight.finish_rider(rider, effect.roles(target), scene);
                }
            }
        });
    }

    /// Adds a rider's damage to the blow in flight, if it applies.
    fn join(
        &mut self,
        rider: &'p Move,
        carrier: Option<Beat<'p>>,
        roles: Roles,
        scene: &mut Scene<'p>,
    ) -> bool {
        if !self.field.can_pay(roles.user, rider) || self.aim_trigger(rider, roles, scene).is_none() {
            return false;
        }
        carrier.into_iter().for_each(|beat| self.table.beat(beat));
        let joins = self.begin(&scene.answered_by(roles, rider));
        self.table.beat(Beat::Done);
        if joins {
            self.roll_damage(scene, &rider.always.damage);
        }
        joins
    }

    fn finish_rider(&mut self, rider: &'p Move, roles: Roles, outer: &Scene<'p>) {
        if rider.always.rest.is_empty() {
            return;
        }
        let mut scene = outer.answered_by(roles, rider);
        self.chained(|fight| {
            fight.run_ops(&mut scene, &rider.always.rest);
            fight.land(&mut scene);
        });
    }
}

/// The triggers that an effect has for a moment, each with the beat that announces it.
fn carried<'p>(effect: Effect<'p>, moment: Trigger) -> impl Iterator<Item = (&'p Move, Option<Beat<'p>>)> {
    let timely = effect.rule.carried.iter().enumerate().filter(move |(_, using)| using.when == Some(moment));
    timely.map(move |(place, using)| (using, Some(Beat::Carries { effect: effect.serial, place })))
}
