//! The start of an effect, and who is proof against one.

use std::sync::LazyLock;

use highlander_engine::{Conditions, Event, Fate};
use highlander_statblock::{Block, Condition, Deed, Ending, Modifier, Name, Step};

use super::Case;
use crate::Law;
use crate::books::{Effect, Role, Scene, effect_of};
use crate::tape::{Mark, Reading, due};

/// An audit's work grows with the marks, the creatures and the effects in play. This much is a tenth of a second.
const MOST_WORK: usize = 1 << 29;
const HIGHEST_COUNT: u16 = 1000;

impl<'p> Case<'p> {
    pub(super) fn knocked_prone(&mut self, scene: &Scene<'p>) -> Reading {
        static PRONE: LazyLock<Step> = LazyLock::new(|| Deed::Impose(Condition::Prone).into());
        self.impose(scene, &PRONE)
    }

    /// The conditions among those `threatened` that the scene's target is proof against.
    pub(super) fn resists(
        &mut self,
        scene: &Scene<'p>,
        threatened: impl Fn(Condition) -> bool,
    ) -> Reading<Conditions> {
        let is_resisted = |it: &Condition| threatened(*it) && self.books.is_proof(scene.target, *it, scene);
        let Some(first) = Condition::ALL.iter().find(|it| is_resisted(it)) else {
            return Ok(Conditions::default());
        };
        Ok(due!(
            self.tape,
            Law::Immunities,
            Mark::Event(Event::Resists { id, conditions, .. })
                if id == scene.target && Condition::ALL.iter().all(|it| conditions.contains(*it) == is_resisted(it)) => conditions,
            "{} cannot be {first}",
            self.books.name(scene.target)
        ))
    }

    pub(super) fn impose(&mut self, scene: &Scene<'p>, step: &'p Step) -> Reading {
        let Some((name, block)) = effect_of(step) else { return Ok(()) };
        self.start(scene, name.unwrap_or(scene.using.name()), block, &block.until, Role::Plain).map(drop)
    }

    /// Reads the start of an effect, and gives its serial if it takes hold.
    pub(super) fn start(
        &mut self,
        scene: &Scene<'p>,
        name: &'p Name,
        block: &'p Block,
        until: &'p [Ending],
        role: Role,
    ) -> Reading<Option<u32>> {
        let (Scene { user, target, using, .. }, turn, round) = (*scene, self.books.turn, self.books.round);
        let (serial, conditions, count, caught) = Default::default();
        let mut effect = Effect {
            serial,
            name,
            block,
            until,
            role,
            using,
            bearer: target,
            source: user,
            conditions,
            count,
            caught,
            turn,
            round,
            minutes: 0,
        };
        if !self.can_take_hold(&effect) {
            return Ok(None);
        }
        let imposed = effect.imposed();
        let resisted = self.resists(scene, |condition| imposed.has(condition as u32))?;
        let count =
            block.count.as_ref().map_or(Ok(1), |count| self.amount(Law::EffectsStart, scene, count))?;
        if count <= 0 || Effect::essence(block).is_some_and(|it| resisted.contains(it)) {
            return Ok(None);
        }
        let is_twin = |it: &Effect<'p>| {
            it.bearer == target && it.is_like(&effect) && (it.source == user || !effect.is_personal())
        };
        let tiredness = self.books.exhaustion(target);
        let twin = self.books.remove_effect(is_twin);
        let had = twin.map(|it| it.count).filter(|_| effect.stacks());
        effect.count =
            (count + had.unwrap_or(0)).min(block.most.unwrap_or(HIGHEST_COUNT).min(HIGHEST_COUNT).into());
        let is_given = |it: Condition| imposed.has(it as u32) && !resisted.contains(it);
        let note = due!(
            self.tape,
            Law::EffectsStart,
            Mark::Event(Event::EffectStarts { effect: it, renewed, .. })
                if (it.name, it.bearer, it.source, it.count, renewed) == (name, target, user, effect.count, twin.is_some())
                    && Condition::ALL.iter().all(|any| it.conditions.contains(*any) == is_given(*any)) => it,
            "{} was to come under {name}",
            self.books.name(target)
        );
        (effect.serial, effect.conditions) = (note.serial, note.conditions);
        self.books.add_effect(effect);
        if self.books.effects.len() > MOST_WORK / (self.tape.marks.len() * self.books.creatures.len()) {
            return Err(self.tape.give_up(Law::EffectsStart));
        }
        block.form.iter().try_for_each(|form| self.take_form(&effect, form))?;
        self.succumb(&effect, tiredness)?;
        if self.books.is_on_a_map() {
            self.feel_on_a_map(&effect)?;
        }
        Ok(Some(effect.serial))
    }

    fn can_take_hold(&self, effect: &Effect<'p>) -> bool {
        let (books, Effect { bearer, source, using, block, .. }) = (&self.books, *effect);
        let others = || books.made_by(source).filter(|it| it.bearer != bearer && it.is_like(effect)).count();
        let can_change = || {
            books[bearer].is_up()
                && books[bearer].former.is_none()
                && (bearer == source || effect.has(Modifier::FormsMind))
        };
        !books[bearer].is_gone()
            && (block.form.is_none() || can_change())
            && (!effect.needs_its_source_up() || books[source].is_up())
            && (!effect.needs_its_source_able() || books.is_able(source))
            && (!effect.is_hold() || books.has_a_limb_for(source, bearer, using))
            && block.limit.is_none_or(|limit| others() < limit.into())
    }

    /// What an effect does to its bearer at once.
    fn succumb(&mut self, effect: &Effect<'p>, was_tired: i32) -> Reading {
        let (Effect { bearer, source, .. }, tired) = (*effect, self.books.exhaustion(effect.bearer));
        if effect.is_final() || tired >= 6 {
            return self.becomes(bearer, if effect.is_final() { Fate::Out } else { Fate::Dead }, source);
        }
        if was_tired < 4 && tired >= 4 && !self.books.is_revised() {
            self.drain(bearer, source, (self.books[bearer].maximum + 1) / 2)?;
        }
        let is_able = self.books.is_able(bearer);
        self.end_all(|it| !is_able && it.source == bearer && it.needs_its_source_able())
    }
}
