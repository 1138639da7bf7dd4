//! Attack rolls, and what a hit brings.

use highlander_engine::{AttackOutcome, Beat, Event, Via};
use highlander_statblock::{Ability, Attack, Condition, Ending, Modifier, Roll, Trigger};

use super::Case;
use super::d20::Lean;
use super::triggers::{Waiting, carried_by};
use crate::Law;
use crate::books::{Answer, Effect, Move, Scene, Steps};
use crate::tape::{Mark, Reading, due, require};

impl<'p> Case<'p> {
    /// Reads one attack, and says whether it hit.
    pub(super) fn attack(&mut self, scene: &mut Scene<'p>, attack: Attack) -> Reading<bool> {
        let user = scene.user;
        (scene.it, scene.wielder, self.books[user].spent.last_attack) =
            (scene.using, user, Some(scene.using));
        let Some(is_hindered) = self.gets_through(scene)? else { return Ok(false) };
        let mut lean = self.lean_of_attack(scene, attack)?;
        lean.disadvantage |= is_hindered;
        let (is_unerring, needs) = (self.has_in(scene, Modifier::AlwaysHits), self.needs(scene));
        (scene.edge, scene.via, scene.is_hit, scene.is_critical) = (lean.edge(), Via::NoRoll, false, false);
        let outcome = if is_unerring { None } else { Some(self.attack_roll(scene, lean, needs)?) };
        (scene.via, scene.is_critical) =
            (outcome.map_or(Via::NoRoll, Via::Attack), outcome == Some(AttackOutcome::CriticalHit));
        self.end_at(user, &[Ending::Attacks, Ending::Harms])?;
        let is_over = |it: &Effect<'p>| {
            it.ends(&Ending::Attacked) || (it.source == user && it.ends(&Ending::SourceAttacks))
        };
        self.end_all(|it| it.bearer == scene.target && is_over(it))?;
        let is_hit = outcome.is_none_or(AttackOutcome::is_hit);
        if is_hit {
            self.hit(scene)?
        } else {
            self.miss(scene)?
        }
        if attack.is_melee() {
            self.books[user].engage(scene.target);
        }
        Ok(is_hit)
    }

    /// Whether someone hinders it, if it goes ahead.
    fn gets_through(&mut self, scene: &mut Scene<'p>) -> Reading<Option<bool>> {
        let Scene { user, target, .. } = *scene;
        let answer = self.ask(Trigger::BeingAttacked, target, user, scene, Answer::default())?;
        let answer = self.ask_its_friends(Trigger::AllyAttacked, user, scene, answer)?;
        if answer.is_turned {
            due!(self.tape, Law::Triggers, Mark::Event(Event::Cancelled { strike, .. }) if scene.is(strike), "the attack was lost");
            return Ok(None);
        }
        if answer.is_redirected {
            let Mark::Beat(Beat::AttackRolled(strike, _)) = *self.tape.after_dice() else {
                return Err(self.tape.give_up(Law::Targets));
            };
            require!(
                self.tape,
                Law::Targets,
                self.books.comrades(target).any(|id| id == strike.target),
                "an ally was to take the attack"
            );
            scene.target = strike.target;
        }
        Ok((self.books.is_able(user) && !self.books[scene.target].is_gone()).then_some(answer.is_hindered))
    }

    fn lean_of_attack(&mut self, scene: &Scene<'p>, attack: Attack) -> Reading<Lean> {
        use Condition::*;
        let Scene { user, target, using, .. } = *scene;
        let kinds = |roll| roll == Roll::Attacks || (roll == Roll::MeleeAttacks && attack.is_melee());
        let mut lean = self.lean(Law::AttackBonus, [user, target], scene, kinds)?;
        let books = &self.books;
        lean.bonus += attack.bonus().average();
        lean.bonus -= if let Attack::MeleeWeapon(_) = attack { books[user].melee_weakness() } else { 0 };
        let (is_prone, is_beside) = (books.is(target, Prone), books.is_beside(user, target, using));
        let target_has = |modifier| books.has_in(target, user, scene, modifier);
        if books.is_on_a_map() {
            lean.advantage |= books.is_cramped(target);
            lean.disadvantage |= using.normal_range().is_some_and(|it| books.gap(user, target) > it)
                || books.is_cramped(user)
                || (books.is_dodging(target) && books.sees(target, user));
        }
        lean.advantage |= !books.sees(target, user)
            || books.is_helpless(target)
            || books.is(target, Restrained)
            || (is_prone && is_beside)
            || target_has(Modifier::Exposed);
        lean.advantage = lean.advantage && !target_has(Modifier::NeverExposed);
        lean.disadvantage |= !books.sees(user, target)
            || [Poisoned, Restrained, Prone].into_iter().any(|it| books.is(user, it))
            || books.is_afraid(user)
            || (is_prone && !is_beside)
            || (!attack.is_melee() && books.is_harried(user))
            || (books.is_revised() && books.is(user, Grappled) && !books.is_from(user, Grappled, target))
            || target_has(Modifier::Elusive);
        Ok(lean)
    }

    #[inline]
    fn has_in(&self, scene: &Scene<'p>, modifier: Modifier) -> bool {
        self.books.has_in(scene.user, scene.target, scene, modifier)
    }

    /// The lowest face that is a critical hit, and whether any hit is one.
    fn needs(&self, scene: &Scene<'p>) -> (u8, bool) {
        let (books, Scene { user, target, using, .. }) = (&self.books, *scene);
        let keen = books.modifiers_in(user, target, scene, |it| matches!(it, Modifier::CriticalOn(_)));
        let lowest =
            keen.fold(
                20,
                |lowest, (it, _)| {
                    if let Modifier::CriticalOn(face) = it { face.clamp(2, lowest) } else { lowest }
                },
            );
        let is_defenceless =
            books.is(target, Condition::Paralyzed) || books.is(target, Condition::Unconscious);
        (
            lowest,
            (is_defenceless && books.is_beside(user, target, using))
                || self.has_in(scene, Modifier::HitsAreCritical),
        )
    }

    fn attack_roll(
        &mut self,
        scene: &mut Scene<'p>,
        lean: Lean,
        (critical_on, is_any_critical): (u8, bool),
    ) -> Reading<AttackOutcome> {
        let Scene { user, target, using, .. } = *scene;
        let is_at_duplicate = match self.duplicates(scene) {
            count @ 1.. if !self.books[target].is_revised() => {
                self.tape.die(Law::ArmorClass, 20)? >= [11, 8, 6][count.min(3) as usize - 1]
            }
            _ => false,
        };
        let mut armor_class = match is_at_duplicate {
            true => 10 + self.books[target].block.abilities.modifier(Ability::Dexterity),
            false => self.books.armor_class(target),
        };
        let natural = self.d20(Law::AttackEdge, lean)?;
        let roll = due!(self.tape, Law::Steps, Mark::Beat(Beat::AttackRolled(strike, roll)) if scene.is(strike) => roll, "{} was to be rolled", using.name());
        self.confirm(Law::AttackEdge, roll.d20, lean, natural)?;
        let cover = if self.books.is_on_a_map() { self.cover_from_an_attack(scene) } else { 0 };
        armor_class += cover;
        require!(
            self.tape,
            Law::AttackBonus,
            roll.bonus == lean.bonus,
            "{} is at {:+} to hit",
            using.name(),
            lean.bonus
        );
        require!(
            self.tape,
            Law::ArmorClass,
            (roll.armor_class, roll.cover.into()) == (armor_class, cover),
            "it was to be rolled against AC {armor_class}"
        );
        let margin = i32::from(natural) + lean.bonus - armor_class;
        let is_never_critical = self.books.has_in(target, user, scene, Modifier::Uncritical);
        let a_hit = |is_critical: bool| match (is_critical || is_any_critical) && !is_never_critical {
            true => AttackOutcome::CriticalHit,
            false => AttackOutcome::Hit,
        };
        let outcome_of = |natural: u8, bonus: i32| match natural {
            1 => AttackOutcome::CriticalMiss,
            _ if natural >= critical_on || i32::from(natural) + bonus >= armor_class => {
                a_hit(natural >= critical_on)
            }
            _ => AttackOutcome::Miss,
        };
        let rolled = outcome_of(natural, lean.bonus);
        require!(
            self.tape,
            Law::AttackOutcome,
            roll.outcome == rolled,
            "{natural}{:+} against AC {armor_class} is {}",
            lean.bonus,
            in_words(rolled)
        );
        scene.is_critical = rolled == AttackOutcome::CriticalHit;
        scene.is_natural_20 = natural == 20;
        let outcome = if !rolled.is_hit() {
            let question = Answer { needed: (natural > 1).then_some(-margin), ..Answer::default() };
            let answer = if is_at_duplicate {
                question
            } else {
                self.ask(Trigger::Missing, user, target, scene, question)?
            };
            match answer.reroll {
                _ if answer.is_turned => a_hit(answer.is_critical),
                Some(more) => {
                    let again = self.d20(Law::AttackEdge, lean)?;
                    scene.is_natural_20 = again == 20;
                    Some(outcome_of(again, lean.bonus + more)).filter(|it| it.is_hit()).unwrap_or(rolled)
                }
                None => rolled,
            }
        } else if is_at_duplicate || self.strikes_a_duplicate(scene)? {
            self.wear_down(target, 1, |it| it.has(Modifier::MirrorImages)).map(|()| AttackOutcome::Miss)?
        } else {
            let question =
                Answer { needed: (natural < critical_on).then_some(margin + 1), ..Answer::default() };
            let answer = self.ask(Trigger::BeingHit, target, user, scene, question)?;
            if self.ask_its_friends(Trigger::AllyHit, user, scene, answer)?.is_turned {
                AttackOutcome::Miss
            } else {
                rolled
            }
        };
        due!(self.tape, Law::AttackOutcome, Mark::Event(Event::Attack { strike, roll, .. }) if scene.is(strike) && roll.outcome == outcome, "the attack is {}", in_words(outcome));
        Ok(outcome)
    }

    /// The duplicates of its target that fool the attacker.
    fn duplicates(&self, scene: &Scene<'p>) -> i32 {
        let (books, user) = (&self.books, scene.user);
        let count =
            books.borne_by(scene.target).filter(|it| it.has(Modifier::MirrorImages)).map(|it| it.count).sum();
        let is_undeceived = || {
            books.is(user, Condition::Blinded)
                || books.has_blindsight(user)
                || books[user].block.senses.truesight > 0
        };
        if count > 0 && is_undeceived() { 0 } else { count }
    }

    /// Under the 2024 rules, each duplicate rolls to take a hit.
    fn strikes_a_duplicate(&mut self, scene: &Scene<'p>) -> Reading<bool> {
        let count = if self.books[scene.target].is_revised() { self.duplicates(scene) } else { 0 };
        (0..count).try_fold(false, |any, _| Ok(self.tape.die(Law::AttackOutcome, 6)? >= 3 || any))
    }

    /// The riders' damage joins the attack's blow, and their other steps follow the attack's own.
    fn hit(&mut self, scene: &mut Scene<'p>) -> Reading {
        let Scene { user, target, using, .. } = *scene;
        scene.is_hit = true;
        let (head, rest) = using.outcome().split_head();
        self.damage_dice(scene, head, &[])?;
        let (opening, rest) = rest.split_at(usize::from(head.is_empty() && !rest.opening_types().is_empty()));
        self.each_step(scene, opening)?;

        let is_extra_damage =
            |it: Move<'p>| !it.has_a_roll() && it.aim().is_none() && !it.steps().split_head().0.is_empty();
        if !self.books.is_awaited_by(Trigger::Hitting, user) {
            self.each_step(scene, rest)?;
            self.land(scene)?;
            return self.moment(Trigger::AfterBeingHit, target, user, scene);
        }
        let own = self.own_triggers(Trigger::Hitting, user);
        let carried = |case: &Self| {
            Vec::from_iter(case.books.borne_by(user).flat_map(|effect| carried_by(*effect, Trigger::Hitting)))
        };
        // One hit takes one slot for a rider, whichever its user chooses.
        let slotted = |it: Move<'p>| it.fresh().and_then(|it| it.slot).map(|_| it.name());
        let (mut joined, mut paid) = (Vec::new(), Vec::new());
        for rider in own.iter().copied().chain(carried(self)).filter(|it| is_extra_damage(it.using)) {
            if slotted(rider.using).is_some_and(|name| paid.contains(&name)) {
                continue;
            }
            let Some(its) = self.firing(rider, target, scene)? else { continue };
            paid.extend(slotted(rider.using));
            let goes_ahead = self.payment(&its)?;
            self.tape.close(Law::Triggers)?;
            if goes_ahead {
                self.damage_dice(scene, rider.using.steps().split_head().0, rider.using.terms()[0])?;
                joined.push(rider.using);
            }
        }
        self.each_step(scene, rest)?;
        self.land(scene)?;
        let mut follow = |case: &mut Self, rider: Waiting<'p>| -> Reading {
            if joined.iter().any(|it| it.is(rider.using)) {
                let mut its = rider.scene(target, scene);
                case.each_step(&mut its, rider.using.steps().split_head().1)?;
                case.land(&mut its)?;
            } else if !is_extra_damage(rider.using)
                && slotted(rider.using).is_none_or(|name| !paid.contains(&name))
                && case.trigger(rider, target, scene)?
            {
                paid.extend(slotted(rider.using));
            }
            Ok(())
        };
        own.into_iter().try_for_each(|rider| follow(self, rider))?;
        // What has happened since may have started or ended effects.
        self.each_effect(
            |it| it.bearer == user && !it.block.on.is_empty(),
            |case, effect| carried_by(effect, Trigger::Hitting).try_for_each(|rider| follow(case, rider)),
        )?;
        self.moment(Trigger::AfterBeingHit, target, user, scene)
    }

    fn miss(&mut self, scene: &mut Scene<'p>) -> Reading {
        let feature = scene.using.feature;
        self.spared(scene, &feature.hit)?;
        scene.via = Via::NoRoll;
        if feature.miss.is_empty() && self.has_in(scene, Modifier::Potent) {
            self.half_of(scene, &feature.hit, &mut None)?;
        }
        self.lesser(scene, &feature.miss, &feature.hit, &mut None)?;
        self.land(scene)?;
        self.moment(Trigger::AfterMissing, scene.user, scene.target, scene)?;
        self.moment(Trigger::BeingMissed, scene.target, scene.user, scene)
    }
}

fn in_words(outcome: AttackOutcome) -> &'static str {
    match outcome {
        AttackOutcome::CriticalMiss | AttackOutcome::Miss => "a miss",
        AttackOutcome::Hit => "a hit",
        AttackOutcome::CriticalHit => "a critical hit",
    }
}
