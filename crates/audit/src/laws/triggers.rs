//! Traits, riders and reactions: each fires when it is due, and only then.

use highlander_engine::{Beat, Event, Id, Via};
use highlander_ground::Area;
use highlander_statblock::{Deed, Feature, Section, Step, Target, Trigger, Uses};

use super::Case;
use crate::Law;
use crate::books::{Answer, Blow, Books, Effect, Move, Outline, Scene, room_in};
use crate::tape::{Mark, Reading, require};

/// A trigger that someone has: its own, or one that an effect carries.
#[derive(Clone, Copy)]
pub(super) struct Waiting<'p> {
    pub(super) using: Move<'p>,
    user: Id,
    owner: Id,
    /// The effect's serial, and the trigger's place in it.
    carrier: Option<(u32, usize)>,
}

impl<'p> Waiting<'p> {
    fn own(using: Move<'p>, owner: Id) -> Self {
        Self { using, user: owner, owner, carrier: None }
    }

    /// Its own scene, which can still ask about the one that sets it off.
    pub(super) fn scene(self, other: Id, outer: &Scene<'p>) -> Scene<'p> {
        let blow = Blow { is_in_flight: false, ..outer.blow };
        Scene {
            user: self.user,
            me: self.owner,
            target: other,
            using: self.using,
            via: Via::NoRoll,
            blow,
            ..*outer
        }
    }
}

pub(super) fn carried_by<'p>(effect: Effect<'p>, moment: Trigger) -> impl Iterator<Item = Waiting<'p>> {
    let timely = effect.block.on.iter().enumerate().filter(move |(_, it)| it.when == Some(moment));
    timely.map(move |(place, it)| Waiting {
        using: effect.using.later(Some(it)),
        user: effect.source,
        owner: effect.bearer,
        carrier: Some((effect.serial, place)),
    })
}

impl<'p> Case<'p> {
    pub(super) fn own_triggers(&self, moment: Trigger, owner: Id) -> Vec<Waiting<'p>> {
        let timely = self.books[owner].moves.iter().filter(|it| it.when() == Some(moment));
        timely.map(|using| Waiting::own(*using, owner)).collect()
    }

    /// A moment comes for `owner`, with `other` as the other party.
    #[inline]
    pub(super) fn moment(&mut self, moment: Trigger, owner: Id, other: Id, scene: &mut Scene<'p>) -> Reading {
        if self.books.is_awaited_by(moment, owner) {
            self.triggers(moment, owner, other, scene)
        } else {
            Ok(())
        }
    }

    fn triggers(&mut self, moment: Trigger, owner: Id, other: Id, scene: &mut Scene<'p>) -> Reading {
        for using in self.books[owner].moves.clone().iter().filter(|it| it.when() == Some(moment)) {
            self.trigger(Waiting::own(*using, owner), other, scene)?;
        }
        self.each_effect(
            |it| it.bearer == owner && it.block.on.iter().any(|carried| carried.when == Some(moment)),
            |case, effect| case.carried(moment, effect, other, scene),
        )
    }

    pub(super) fn moment_alone(&mut self, moment: Trigger, id: Id) -> Reading {
        self.moment_in(moment, id, id, || Scene::alone(id))
    }

    /// The same, in a scene that is made only if a trigger will look at it.
    pub(super) fn moment_in(
        &mut self,
        moment: Trigger,
        owner: Id,
        other: Id,
        scene: impl FnOnce() -> Scene<'p>,
    ) -> Reading {
        if self.books.is_awaited_by(moment, owner) {
            self.triggers(moment, owner, other, &mut scene())
        } else {
            Ok(())
        }
    }

    pub(super) fn moment_of_source(&mut self, moment: Trigger, source: Id) -> Reading {
        if !self.books.awaits(moment) {
            return Ok(());
        }
        self.each_effect(
            |it| it.source == source && !it.block.on.is_empty(),
            |case, effect| case.carried(moment, effect, effect.bearer, &mut Scene::alone(source)),
        )
    }

    /// Reads a moment that can come for anyone who is still in the fight.
    pub(super) fn moment_of_all(
        &mut self,
        moment: Trigger,
        read: impl FnMut(&mut Self, Id) -> Reading,
    ) -> Reading {
        if self.books.awaits(moment) { self.each_present(read) } else { Ok(()) }
    }

    /// A moment at which triggers can change what is happening.
    #[inline]
    pub(super) fn ask(
        &mut self,
        moment: Trigger,
        owner: Id,
        other: Id,
        scene: &Scene<'p>,
        answer: Answer,
    ) -> Reading<Answer> {
        if self.books.is_awaited_by(moment, owner) {
            self.answer(moment, [owner, other], scene, answer)
        } else {
            Ok(answer)
        }
    }

    #[inline(never)]
    fn answer(
        &mut self,
        moment: Trigger,
        [owner, other]: [Id; 2],
        scene: &Scene<'p>,
        answer: Answer,
    ) -> Reading<Answer> {
        let mut asked = Scene { answer, ..scene.as_suffered() };
        self.triggers(moment, owner, other, &mut asked)?;
        Ok(asked.answer)
    }

    /// The same for the others on the side of the scene's target, until one of them settles it.
    #[inline]
    pub(super) fn ask_its_friends(
        &mut self,
        moment: Trigger,
        other: Id,
        scene: &Scene<'p>,
        mut answer: Answer,
    ) -> Reading<Answer> {
        self.moment_of_all(moment, |case, id| {
            let (books, friend) = (&case.books, scene.target);
            let is_a_friend = ![friend, other].contains(&id) && books.side(id) == books.side(friend);
            if is_a_friend && !answer.is_turned && books.is_open_to(id, friend) {
                answer = case.ask(moment, id, other, scene, answer)?;
            }
            Ok(())
        })?;
        Ok(answer)
    }

    fn carried(&mut self, moment: Trigger, effect: Effect<'p>, other: Id, scene: &mut Scene<'p>) -> Reading {
        for trigger in carried_by(effect, moment) {
            let has_room = self.books.is_on_a_map()
                || trigger.using.aim().and_then(room_in).is_none_or(|room| effect.caught < room);
            let mut fired = 0;
            while has_room && fired < effect.count && self.trigger(trigger, other, scene)? {
                fired += 1;
            }
            if let Some(effect) = self.books.effect(effect.serial) {
                effect.caught += usize::from(fired > 0 && trigger.using.aim().is_some());
            }
        }
        Ok(())
    }

    /// Reads all of one trigger if it fires, and says whether it did.
    pub(super) fn trigger(
        &mut self,
        trigger: Waiting<'p>,
        other: Id,
        outer: &mut Scene<'p>,
    ) -> Reading<bool> {
        let Some(mut scene) = self.firing(trigger, other, outer)? else { return Ok(false) };
        self.use_of(&mut scene)?;
        outer.answer = scene.answer;
        Ok(true)
    }

    /// Reads the announcement of a trigger that is due, or that is allowed and was chosen.
    pub(super) fn firing(
        &mut self,
        trigger: Waiting<'p>,
        other: Id,
        outer: &Scene<'p>,
    ) -> Reading<Option<Scene<'p>>> {
        let (using, mut scene) = (trigger.using, trigger.scene(other, outer));
        // One that fires all the same breaks the law of the price that it cannot pay.
        if !self.may_fire(&scene, outer.target)
            || (!self.books.can_pay(scene.user, using) && self.announced(trigger).is_none())
        {
            return Ok(None);
        }
        let books = &self.books;
        let outline = using.outline().filter(|_| books.is_on_a_map() && !using.is_aura());
        let due = match using.aim() {
            Some(_) if outline.is_some() => None,
            None => Some(other),
            Some(_) if using.is_aura() => Some(other),
            Some(Target::Enemy) => {
                Some(other).filter(|_| books[other].is_up() && books.is_foe(scene.me, other))
            }
            Some(Target::Allies(_)) => None,
            Some(aim) => {
                let first = if using.room().is_some() {
                    books.open_to(&scene).next()
                } else {
                    books.meant_by(aim, &scene).find(|id| books.is_in_range(scene.me, *id, using))
                };
                let Some(first) = first else { return Ok(None) };
                Some(first)
            }
        };
        match self.announced(trigger) {
            Some(target) => {
                let aim = using.aim().unwrap_or(Target::Enemy);
                let is_meant = due.map_or_else(
                    || {
                        outline.is_some()
                            || (books.is_meant_by(aim, &scene.at(target))
                                && books.is_in_range(scene.me, target, using))
                    },
                    |due| due == target,
                );
                if trigger.carrier.is_some() {
                    self.tape.pass();
                }
                self.tape.pass();
                require!(
                    self.tape,
                    Law::Triggers,
                    is_meant,
                    "{} was to fall on another creature",
                    using.name()
                );
                scene.target = target;
                Ok(Some(scene))
            }
            None if (due.is_none() && !outline.is_some_and(|it| books.is_sure_to_catch(&scene, it)))
                || is_a_choice(using) =>
            {
                Ok(None)
            }
            None => {
                let due = format!("{}'s {} was to fire", books.name(scene.user), using.name());
                Err(self.tape.missed(Law::Triggers, due))
            }
        }
    }

    /// `sufferer` is the target of what sets it off.
    fn may_fire(&self, scene: &Scene<'p>, sufferer: Id) -> bool {
        let (books, Scene { user, me, target, using, answer, .. }) = (&self.books, *scene);
        let is_posthumous = matches!(using.when(), Some(Trigger::Death | Trigger::AfterBeingHit));
        let is_exposed =
            || books.is_open_to(me, target) && !books[user].grown_immune.contains(&(target, using.name()));
        let is_wasted = |step: &Step| match step {
            Step::Deed(Deed::Parry(more) | Deed::Boost(more)) => {
                answer.is_turned || answer.needed.is_none_or(|needed| needed > (*more).into())
            }
            Step::Deed(Deed::Sharpen(dice) | Deed::Inspire(dice) | Deed::Blunt(dice)) => {
                answer.is_turned
                    || answer.reroll.is_some()
                    || answer.needed.is_none_or(|needed| needed > dice.max())
            }
            Step::Deed(
                Deed::Hit
                | Deed::CriticalHit
                | Deed::Endure
                | Deed::Succeed
                | Deed::Reroll
                | Deed::RerollAdding(_)
                | Deed::RerollWell,
            ) => answer.is_turned,
            Step::Deed(Deed::Hinder) => answer.is_hindered,
            _ => false,
        };
        let is_for_an_ally = matches!(using.when(), Some(Trigger::AllyAttacked | Trigger::AllyHit));
        !books.is_hushed
            && (is_posthumous || !books[me].is_gone())
            && (!books.is_on_a_map()
                || books.is_near_enough(&scene.at(if is_for_an_ally { sufferer } else { target })))
            && (!using.is_aura() || is_exposed())
            && (using.room().is_some() || books.allow(using.terms(), scene))
            && !using.steps().iter().any(is_wasted)
    }

    /// The target of `trigger`, if the tape announces it next.
    fn announced(&self, trigger: Waiting<'p>) -> Option<Id> {
        let carrier = match *self.tape.next() {
            Mark::Beat(Beat::Carries { effect, place }) => Some((effect, place)),
            Mark::Event(_) => None,
            _ => return None,
        };
        let Event::Uses { strike, .. } = self.tape.events().next()? else { return None };
        let seen = (carrier, strike.user, strike.using.index(), strike.using.trigger());
        (seen == (trigger.carrier, trigger.user, trigger.using.index(), trigger.using.when()))
            .then_some(strike.target)
    }
}

impl<'p> Books<'p> {
    /// Whether the other party of a trigger is near enough. An aura is for friends too if it is an area that does not spare them.
    fn is_near_enough(&self, scene: &Scene<'p>) -> bool {
        let Scene { me, target, using, .. } = *scene;
        let (is_foe, is_near) = (self.is_foe(me, target), self.is_in_range(me, target, using));
        match using.aim() {
            _ if using.is_aura() => is_near && (is_foe || using.outline().is_some_and(|it| !it.is_selective)),
            None => is_near,
            Some(Target::Enemy) => is_near || !is_foe,
            Some(_) => true,
        }
    }

    /// Whether a trigger's area has only one place to be, and someone in it.
    fn is_sure_to_catch(&self, scene: &Scene<'p>, outline: Outline) -> bool {
        let area = Area::Around { space: self.space(scene.me), radius: outline.size };
        outline.is_around_its_user()
            && self.ids().any(|id| self.catches(scene.me, outline, area, id) && self.suits(scene, id))
    }
}

/// Whether its owner may keep it for a better moment.
fn is_a_choice(using: Move<'_>) -> bool {
    use Deed::*;
    let runs_out = |it: &Feature| it.slot.is_some() || it.uses.and_then(Uses::in_a_fight).is_some();
    let is_a_gamble = |step: &Step| matches!(step, Step::Deed(Sharpen(_) | Inspire(_) | Blunt(_)));
    let is_kept = matches!(using.when(), Some(Trigger::Hitting | Trigger::Casting))
        || using.steps().iter().any(is_a_gamble);
    let is_a_reaction = using.section == Section::Reaction && using.steps().iter().any(is_a_gamble);
    using.when() == Some(Trigger::EnemyCasting)
        || is_a_reaction
        || (matches!(using.when(), Some(Trigger::Damaged | Trigger::AfterBeingHit))
            && using.fresh().is_some_and(|it| it.slot.is_some()))
        || matches!(using.steps().first(), Some(Step::Deed(Regain(..) | RegainSlot(_))))
        || (is_kept && using.fresh().is_some_and(runs_out))
        || using.steps().iter().any(|step| {
            matches!(
                step,
                Step::Deed(Succeed | Reroll | RerollAdding(_) | RerollWell | Act | Redirect | Counter)
            )
        })
}
