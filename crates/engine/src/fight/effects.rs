//! Starting and ending effects.

use highlander_dice::DiceSource;

use super::LiveFight;
use super::limits::MOST_EFFECTS;
use crate::field::{Among, Course, Effect, Field, Roles, Scene};
use crate::tables::{EffectRule, Ends, Results};
use crate::tactics::Chooser;
use crate::{Beat, Event, Fate, Id, Observer, Referee};

/// The level of exhaustion that kills, and the one at which the 2014 rules halve the hit point maximum.
const FATAL_EXHAUSTION: u8 = 6;
const WASTING_EXHAUSTION: u8 = 4;

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    pub(super) fn apply(&mut self, scene: &Scene<'p>, rule: &'p EffectRule) {
        let Roles { user, target, .. } = scene.roles;
        let maker = &self.field[user];
        let is_unsustained = (rule.ends.contains(Ends::SOURCE_INCAPACITATED) && !maker.is_able())
            || (rule.ends.contains(Ends::SOURCE_DROPS) && maker.fate != Fate::Up);
        let is_unfit = !self.field.fits_the_form(rule, scene.roles);
        if self.field[target].fate.is_gone()
            || is_unsustained
            || is_unfit
            || self.field.is_at_limit(rule, scene)
        {
            return;
        }
        self.spend(1);
        if self.field.effects.len() >= MOST_EFFECTS {
            self.fuel = 0;
        }
        if self.fuel == 0 && !self.is_decided {
            return;
        }
        let resisted = self.field.proof(target, user, scene) & rule.passives.status;
        if !resisted.is_empty() {
            self.table.see(Event::Resists { id: target, conditions: resisted.conditions() });
        }
        let count = rule.count.as_ref().map_or(1, |count| self.amount(scene, count));
        if resisted.intersects(rule.essence) || count <= 0 {
            return;
        }

        let field = &mut *self.field;
        let exhaustion = field[target].exhaustion;
        let twin = field.twin(rule, scene.roles).copied().and_then(|twin| field.effects.remove(&twin));
        let count =
            (count + twin.filter(|_| rule.count.is_some()).map_or(0, |twin| twin.count)).min(rule.most);
        let course =
            Course { status: rule.passives.status - resisted, count, ..field.next_course(target, user) };
        let effect = field.effects.add(Effect { rule, using: scene.using, course });
        rule.form.iter().for_each(|form| field.take_form(target, form));
        match twin {
            None => field.take_on(&effect),
            Some(twin) => [target, user, twin.source].into_iter().for_each(|id| field.refresh(id)),
        }
        let armor_class = field[target].armor_class;
        self.table.see(Event::EffectStarts { effect: effect.note(), renewed: twin.is_some(), armor_class });
        rule.form.iter().for_each(|form| self.announce_form(target, Some(&form.name)));
        self.succumb(effect, exhaustion);
        if self.field.is_placed(target) {
            self.feel_on_a_map(&effect);
        }
    }

    /// What a new effect does to its bearer at once.
    fn succumb(&mut self, effect: Effect<'p>, exhaustion_before: u8) {
        let (id, me) = (effect.bearer, &self.field[effect.bearer]);
        if effect.rule.is_final() {
            return self.become_(id, Fate::Out, effect.source);
        }
        if me.exhaustion >= FATAL_EXHAUSTION {
            return self.become_(id, Fate::Dead, effect.source);
        }
        if !self.field.ruleset.exhaustion_is_a_penalty
            && (exhaustion_before + 1..=me.exhaustion).contains(&WASTING_EXHAUSTION)
        {
            self.drain(id, effect.source, me.maximum - me.maximum / 2);
        }
        if !self.field[id].is_able() {
            self.end_where(Among::MadeBy(id), |made| made.ends(Ends::SOURCE_INCAPACITATED));
        }
    }

    /// Acts on each effect that is `wanted`, of those in play now, even as acting starts and ends others.
    pub(super) fn for_effects(
        &mut self,
        among: Among,
        wanted: impl Fn(&Effect<'p>) -> bool,
        mut act: impl FnMut(&mut Self, Effect<'p>),
    ) {
        let (mut last, newest) = (0, self.field.effects_made);
        loop {
            let Field { effects, meter, .. } = &*self.field;
            let next = effects.oldest(among, |it| meter.spend(1) && it.serial > last && wanted(it));
            let Some(&effect) = next.filter(|it| it.serial <= newest) else { return };
            last = effect.serial;
            act(self, effect);
        }
    }

    #[inline(never)]
    pub(super) fn end_where(&mut self, among: Among, wanted: impl Fn(&Effect<'p>) -> bool) {
        self.for_effects(among, wanted, |fight, effect| fight.end_effect(&effect));
    }

    /// Ends effects whose time is up, and runs their `then`.
    pub(super) fn expire(&mut self, among: Among, is_up: impl Fn(&Effect<'p>) -> bool) {
        self.for_effects(among, is_up, |fight, effect| {
            if fight.table.referee.lets_end(effect.status.conditions()) {
                fight.end_effect(&effect);
                fight.follow(effect, &effect.rule.then);
            }
        });
    }

    /// Ends the effects on `id` that one of these events ends.
    #[inline(always)]
    pub(super) fn end_own(&mut self, id: Id, events: Ends) {
        if self.field[id].ends.intersects(events) {
            self.end_where(Among::BorneBy(id), |effect| effect.ends(events));
        }
    }

    pub(super) fn lose_concentration(&mut self, id: Id) {
        if self.field[id].ends.contains(Ends::CONCENTRATION) {
            self.end_where(Among::MadeBy(id), |effect| effect.ends(Ends::CONCENTRATION));
        }
    }

    #[inline(never)]
    pub(super) fn end_effect(&mut self, effect: &Effect<'p>) {
        let Some(effect) = self.lift(effect, self.field[effect.bearer].fate.is_gone()) else { return };
        if self.field.is_placed(effect.bearer) {
            self.feel_on_a_map(&effect);
        }
        self.follow(effect, &effect.rule.after);
    }

    /// Takes an effect out of play, with its form and its temporary hit points, and gives it as it last was.
    #[inline(always)]
    pub(super) fn lift(&mut self, effect: &Effect<'p>, cut_short: bool) -> Option<Effect<'p>> {
        let field = &mut *self.field;
        let effect = field.effects.remove(effect)?;
        if effect.rule.form.is_some() {
            field.leave_form(effect.bearer);
        }
        field.refresh(effect.bearer);
        self.table.see(Event::EffectEnds {
            effect: effect.note(),
            rounds: field.round - effect.round,
            cut_short,
            armor_class: field[effect.bearer].armor_class,
        });
        if effect.source != effect.bearer {
            field.refresh(effect.source);
        }
        if effect.rule.form.is_some() {
            self.announce_form(effect.bearer, None);
        }
        if effect.ends(Ends::UNFORTIFIED) && std::mem::take(&mut self.field[effect.bearer].temporary) > 0 {
            self.table.see(Event::Fortified { id: effect.bearer, temporary: 0 });
        }
        Some(effect)
    }

    fn follow(&mut self, effect: Effect<'p>, steps: &'p Results) {
        if !steps.is_empty() {
            self.chained(|fight| {
                let mut scene = effect.scene();
                fight.table.beat(Beat::Follows);
                fight.run_results(&mut scene, steps);
                fight.land(&mut scene);
                fight.table.beat(Beat::Done);
            });
        }
    }

    /// Lowers the count of the first effect that is `wanted`. At 0 it ends.
    pub(super) fn wear_down(&mut self, id: Id, by: i32, wanted: impl Fn(&Effect<'p>) -> bool) {
        let first = self.field.borne_by(id).copied().find(wanted);
        let Some(effect) = first.and_then(|first| self.field.effects.get_mut(&first)) else { return };
        effect.count -= by;
        let effect = *effect;
        if effect.count <= 0 {
            return self.end_effect(&effect);
        }
        self.field.refresh(effect.bearer);
        let armor_class = self.field[effect.bearer].armor_class;
        self.table.see(Event::EffectStarts { effect: effect.note(), renewed: true, armor_class });
    }
}
