//! From the engine's events to a [`Fight`]: a roll is joined with its damage, and bookkeeping is dropped.

mod places;

use std::cmp::Reverse;

use highlander_audit::Breach;
use highlander_engine::{
    EffectNote, Event, Fate, Id, Lineup, Observer, Outcome, Selector, Strike, Susceptibility, Via,
};
use highlander_ground::Space;
use highlander_statblock::{DamageType, Formula, Name, Section, Trigger};

use crate::restate::{parties, restated};
use crate::*;

/// The most events that a log is made from: about 15,000 lines, where a fight of 200 goblins has 1,500.
const MOST_EVENTS: usize = 50_000;

/// The observer that keeps a fight for its JSON and its log.
#[derive(Debug)]
pub struct Recorder<'p>(Notes<'p>);

#[derive(Debug, Default)]
struct Notes<'p> {
    events: Vec<Event<'p>>,
    rulings: Rulings<'p>,
    outcome: Option<Outcome>,
    /// Those that got away, even after the log was full.
    fled: Vec<usize>,
}

impl Default for Recorder<'_> {
    fn default() -> Self {
        // Enough for most duels.
        Self(Notes { events: Vec::with_capacity(256), ..Notes::default() })
    }
}

impl<'p> Observer<'p> for Recorder<'p> {
    #[inline]
    fn see(&mut self, event: Event<'p>) {
        let Self(notes) = self;
        match event {
            Event::Enters { profile, .. } | Event::Transforms { profile, .. } => notes.rulings.meet(profile),
            Event::Uses { strike, .. } => notes.rulings.note(strike.using),
            Event::Becomes { id, fate: Fate::Fled, .. } => notes.fled.push(id.index()),
            Event::Ends { outcome, .. } => notes.outcome = Some(outcome),
            _ => {}
        }
        if notes.events.len() < MOST_EVENTS {
            notes.events.push(event);
        }
    }
}

impl<'p> Recorder<'p> {
    /// The fight that it saw between this line-up, under the seed and the index of its dice.
    pub fn finish(mut self, lineup: &Lineup<'p>, seed: u64, index: u64) -> Fight<'p> {
        self.draft(lineup, seed, index, None).worded()
    }

    /// The same, before it is put into words, with the line marked of a `breach` that an auditor found. The recorder
    /// is then ready for another fight.
    #[doc(hidden)]
    pub fn draft(
        &mut self,
        lineup: &Lineup<'p>,
        seed: u64,
        index: u64,
        breach: Option<&Breach>,
    ) -> Draft<'p> {
        let mut scribe = Scribe::with_room_for(lineup.entrants().len());
        let Notes { events, rulings, outcome, fled } = &mut self.0;
        let (rulings, outcome) = (std::mem::take(rulings), outcome.take());
        let truncated = events.len() == MOST_EVENTS;
        for (place, event) in events.iter().enumerate() {
            if let Some(breach) = breach.filter(|breach| breach.event == place) {
                scribe.breach = Some(Box::new(breach.into()));
            }
            scribe.note(event, &events[place + 1..], lineup);
        }
        if let Some((breach, last)) = scribe.breach.take().zip(scribe.events.last_mut()) {
            last.breach = Some(breach);
        }
        if !scribe.is_in_a_respite {
            scribe.close_round();
        }
        let Scribe { mut cast, opening, rounds, events: respite, .. } = scribe;

        let names: Vec<_> = cast.iter().map(|creature| creature.name).collect();
        cast.iter_mut().zip(labels(&names)).for_each(|(creature, label)| creature.label = label);
        let mut summary = words::summary(outcome, rounds.last().filter(|_| !truncated), &cast);
        summary.extend(words::escapes(&std::mem::take(fled), &cast));

        let summoned = cast.split_off(lineup.entrants().len().min(cast.len()));
        let turn_order = turn_order(&cast, events);
        events.clear();
        let map = lineup.map();
        let profiles = || {
            let given = lineup.entrants().map(|(_, entrant)| entrant.profile);
            given.map(|profile| map.and_then(|_| profile.on_a_map().ok()).unwrap_or(profile))
        };
        Draft(Fight {
            id: None,
            fault: None,
            seed,
            index,
            edition: lineup.options.edition.word(),
            selector: match cast.as_slice() {
                [_, _] => "FaceOff",
                [first, rest @ ..] if rest.iter().all(|other| other.selector == first.selector) => {
                    first.selector
                }
                _ => "Mixed",
            },
            ground: map.map(|map| Ground::new(map, lineup.distance())),
            turn_order,
            combatants: cast,
            summoned,
            opening,
            rounds,
            respite,
            winner: outcome.and_then(|outcome| outcome.winner),
            draw_reason: outcome.filter(|it| it.winner.is_none()).map(|it| DrawReason::of(it.finish)),
            truncated,
            breach: breach.map(Into::into),
            summary,
            rulings: rulings.lines().collect(),
            unmodelled: unmodelled(profiles()),
            idle_in_the_pit: if map.is_none() { idle_in_the_pit(profiles()) } else { Vec::new() },
            shortfalls: Shortfalls::of(profiles()),
        })
    }
}

/// The engine breaks ties at random, and only the turns show how.
fn turn_order(cast: &[Combatant<'_>], events: &[Event<'_>]) -> Vec<usize> {
    let mut order: Vec<_> = (0..cast.len()).collect();
    order.sort_by_cached_key(|&ours| {
        let is_its_turn = |event: &Event<'_>| matches!(event, Event::Turn { id, .. } if id.index() == ours);
        (Reverse(cast[ours].initiative), events.iter().position(is_its_turn).unwrap_or(usize::MAX))
    });
    order
}

#[derive(Default)]
struct Scribe<'p> {
    cast: Vec<Combatant<'p>>,
    bodies: Vec<Body>,
    effects: Vec<EffectNote<'p>>,
    opening: Vec<FightEvent<'p>>,
    rounds: Vec<Round<'p>>,
    /// The number of the round that is being written, and its events so far.
    round: u32,
    events: Vec<FightEvent<'p>>,
    /// The last plain damage rolls: who rolled, the type, the total and the dice.
    rolls: Vec<(Id, DamageType, i32, Formula)>,
    /// The parts of blows that have not yet landed, with their targets.
    parts: Vec<(Id, DamagePart)>,
    /// The feature behind the healing that comes next.
    remedy: Option<&'p str>,
    /// It goes on the next line that is written, or added to.
    breach: Option<Box<BrokenLaw>>,
    /// The number, the maker and the name of each zone.
    zones: Vec<(u32, usize, &'p str)>,
    /// The next step can be part of the last move.
    is_moving: bool,
    /// The last round is closed, and the events from there on stay in `events`.
    is_in_a_respite: bool,
}

struct Body {
    health: Health,
    state: CreatureState,
    space: Space,
}

impl<'p> Scribe<'p> {
    fn with_room_for(creatures: usize) -> Self {
        let (cast, bodies) = (Vec::with_capacity(creatures), Vec::with_capacity(creatures));
        Self {
            cast,
            bodies,
            rounds: Vec::with_capacity(12),
            rolls: Vec::with_capacity(16),
            ..Self::default()
        }
    }

    fn note(&mut self, event: &Event<'p>, later: &[Event<'p>], lineup: &Lineup<'p>) {
        match *event {
            Event::Enters { id, profile, side, hit_points, maximum, summoner, .. } => {
                let (ours, summoner) = (id.index(), summoner.map(Id::index));
                let chosen = lineup.sides().get(side).and_then(|side| side.selector);
                self.cast.push(Combatant {
                    id: ours,
                    name: profile.name(),
                    label: profile.name().into(),
                    slug: profile.slug(),
                    side,
                    size: profile.block().size.word(),
                    challenge_rating: profile.block().challenge_rating.value(),
                    level: profile.block().level,
                    armor_class: profile.armor_class(),
                    hit_points,
                    max_hit_points: maximum,
                    initiative: None,
                    selector: chosen.unwrap_or_else(|| Selector::usual_for(profile)).name(),
                    summoner,
                    position: None,
                    space: None,
                });
                let health = Health { id: ours, hit_points, max_hit_points: maximum, temporary: 0 };
                self.bodies.push(Body { health, state: CreatureState::Up, space: Space::default() });
                if let Some(actor) = summoner {
                    self.write(Happening::Summon { actor, target: Some(ours) }, Some(health));
                }
            }
            Event::Initiative { id, total, .. } => {
                let id = id.index();
                self.cast[id].initiative = Some(total);
            }
            Event::Round { number, .. } => {
                self.close_round();
                self.round = number;
            }
            Event::Respite { .. } => {
                self.close_round();
                self.is_in_a_respite = true;
            }
            Event::Turn { .. } => {
                self.rolls.clear();
                self.is_moving = false;
            }
            Event::Uses { strike, .. } => self.note_use(strike, later),
            Event::DamageRoll { user, mut dice, damage_type, critical, plain: true, total, .. } => {
                dice.count = dice.count.saturating_mul(1 + u16::from(critical));
                // A homebrew attack can have thousands of parts, and each looks back for its roll.
                self.rolls.drain(..self.rolls.len().saturating_sub(32));
                self.rolls.extend((dice.count > 0).then_some((user, damage_type, total, dice)));
            }
            Event::Damage { strike, damage_type, rolled, taken, susceptibility, .. } => {
                let wanted = (strike.user, damage_type, rolled);
                let roll = self.rolls.iter().rfind(|roll| (roll.0, roll.1, roll.2) == wanted);
                let (dice, defence) = (roll.map(|roll| roll.3), defence(susceptibility));
                self.parts.push((strike.target, DamagePart { damage_type, dice, rolled, taken, defence }));
            }
            Event::Wounded { strike, via, hit_points, temporary, .. } => {
                let health = self.change(strike.target, |health| Health { hit_points, temporary, ..health });
                self.land(strike, via, health);
            }
            Event::Healed { id, by, amount, hit_points, .. } => {
                let (health, action) =
                    (self.change(id, |health| Health { hit_points, ..health }), self.remedy.take());
                if amount > 0 {
                    self.write(
                        Happening::Heal { actor: by.index(), target: health.id, action, amount },
                        Some(health),
                    );
                }
            }
            Event::Fortified { id, temporary, .. } => {
                let health = self.change(id, |health| Health { temporary, ..health });
                let target = health.id;
                let fades = Happening::Reshape { target, cause: Reshaping::Fades };
                self.write(if temporary > 0 { Happening::Fortify { target } } else { fades }, Some(health));
            }
            Event::Reshaped { id, hit_points, maximum, .. } => {
                let cause = match later.first() {
                    Some(Event::Enters { .. }) => Reshaping::Splits,
                    _ if hit_points > self.bodies[id.index()].health.hit_points => Reshaping::Endures,
                    _ => Reshaping::Drained,
                };
                let health =
                    self.change(id, |health| Health { hit_points, max_hit_points: maximum, ..health });
                self.write(Happening::Reshape { target: health.id, cause }, Some(health));
            }
            Event::Transforms { id, form, hit_points, maximum, .. } => {
                let health =
                    self.change(id, |health| Health { hit_points, max_hit_points: maximum, ..health });
                self.write(
                    Happening::Transform { target: health.id, form: form.map(Name::as_str) },
                    Some(health),
                );
            }
            Event::Becomes { id, fate, by, .. } => {
                let (actor, target, state) = (by.index(), id.index(), fate.into());
                let body = &mut self.bodies[target];
                let is_felled =
                    !matches!(state, CreatureState::Up | CreatureState::Fled) && body.health.hit_points != 0;
                body.state = state;
                if is_felled && self.round == 0 && by == id {
                    // It came to the fight so.
                    self.cast[target].hit_points = 0;
                }
                let health = is_felled.then(|| self.change(id, |health| Health { hit_points: 0, ..health }));
                self.write(Happening::State { actor, target, state }, health);
            }
            Event::EffectStarts { effect, renewed, armor_class, .. } if !effect.is_mark => {
                self.note_effect(effect, renewed, armor_class)
            }
            Event::EffectEnds { effect, cut_short, armor_class, .. } if !effect.is_mark => {
                self.note_end(effect, cut_short, armor_class, later)
            }
            _ => {
                if let Some(what) = restated(event) {
                    self.write(what, None);
                } else if let Some(map) = lineup.map() {
                    self.note_place(event, later, map);
                }
            }
        }
    }

    /// A use gets a line only if it says something that the lines after it do not.
    fn note_use(&mut self, strike: Strike<'p>, later: &[Event<'p>]) {
        let Strike { user, using, .. } = strike;
        if using.is_attack() {
            // An earlier blow's dice may have come to the same total.
            self.rolls.retain(|roll| roll.0 != user);
        }
        let next = later.iter().find(|event| !is_bookkeeping(event));
        let is_costly = using.cast_at().is_some()
            || matches!(using.section(), Section::Reaction | Section::LegendaryAction);
        let is_chosen = using.trigger().is_none() && using.section() != Section::Part;
        let is_told = match next {
            Some(Event::Healed { by, .. }) if *by == user && !is_costly => {
                self.remedy = Some(using.name());
                false
            }
            _ if using.is_attack() || using.is_multiattack() => {
                using.cast_at().is_some_and(|level| level > 0) || using.section() == Section::LegendaryAction
            }
            _ if is_costly || is_chosen => true,
            Some(Event::DamageRoll { .. }) => using.trigger() == Some(Trigger::Hitting),
            _ if matches!(using.trigger(), Some(Trigger::Casting | Trigger::Missing)) => true,
            Some(Event::Save { roll, .. }) => roll.rescued,
            Some(Event::Attack { roll, .. }) => roll.foiled,
            Some(Event::Uses { strike: next, .. }) => {
                next.user == user
                    && next.using.trigger().is_none()
                    && using.trigger() != Some(Trigger::TurnStart)
            }
            Some(
                Event::Fortified { .. }
                | Event::Reshaped { .. }
                | Event::Enters { .. }
                | Event::Cancelled { .. }
                | Event::Check { .. }
                | Event::Steps { .. }
                | Event::Provokes { .. },
            ) => true,
            _ => false,
        };
        if is_told {
            let (actor, target, action) = parties(strike);
            let (section, spell_level) = (using.section().word(), using.cast_at());
            self.write(Happening::Use { actor, target, action, section, spell_level }, None);
        }
    }

    /// An effect that someone else renews stays under its first maker, so that its end matches its start.
    fn as_first_noted(&self, mut effect: EffectNote<'p>) -> EffectNote<'p> {
        let is_twin = |known: &&EffectNote<'p>| {
            (known.name, known.bearer, known.conditions) == (effect.name, effect.bearer, effect.conditions)
        };
        if !self.effects.iter().any(|known| is_same(known, &effect)) {
            effect.source = self.effects.iter().find(is_twin).map_or(effect.source, |known| known.source);
        }
        effect
    }

    fn note_effect(&mut self, effect: EffectNote<'p>, renewed: bool, armor_class: i32) {
        let effect = if renewed { self.as_first_noted(effect) } else { effect };
        match self.effects.iter_mut().find(|known| is_same(known, &effect)) {
            Some(known) if known.count == effect.count => return,
            Some(known) => *known = effect,
            None => self.effects.push(effect),
        }
        let EffectNote { name, bearer, source, count, .. } = effect;
        let (actor, target, conditions) = (source.index(), bearer.index(), afflictions(&effect).collect());
        self.write(
            Happening::Effect { actor, target, name: name.as_str(), conditions, count, armor_class },
            None,
        );
    }

    fn note_end(&mut self, effect: EffectNote<'p>, cut_short: bool, armor_class: i32, later: &[Event<'p>]) {
        let effect = self.as_first_noted(effect);
        let target = effect.bearer.index();
        // The last round's survivors keep what they had when the fight ended.
        let is_last = |event: &Event<'_>| matches!(event, Event::EffectEnds { .. } | Event::Ends { .. });
        if cut_short && self.bodies[target].state == CreatureState::Up && later.iter().all(is_last) {
            return;
        }
        if let Some(place) = self.effects.iter().position(|known| is_same(known, &effect)) {
            self.effects.remove(place);
        }
        if !cut_short {
            let (actor, name, conditions) =
                (effect.source.index(), effect.name.as_str(), afflictions(&effect).collect());
            self.write(Happening::EffectEnd { actor, target, name, conditions, armor_class }, None);
        }
    }

    /// Gives a blow's damage to the roll that led to it, or else a line of its own.
    fn land(&mut self, strike: Strike<'p>, via: Via, health: Health) {
        let mut parts = Vec::with_capacity(self.parts.len());
        parts.extend(self.parts.extract_if(.., |(target, _)| *target == strike.target).map(|(_, part)| part));
        parts.sort_by_key(|part| -part.taken);
        let parties = parties(strike);
        // A health bar must move in the order of the events, so the search stops at the target's last change.
        let unhurt =
            self.events.iter_mut().rev().take_while(|event| event.health.is_none_or(|it| it.id != health.id));
        for FightEvent { what, health: left, breach, .. } in unhurt {
            if let (Happening::Attack { actor, target, action, damage, .. }, Via::Attack(_))
            | (Happening::Save { actor, target, action, damage, .. }, Via::FailedSave | Via::MadeSave) =
                (what, via)
                && (*actor, *target, *action) == parties
            {
                (*damage, *left) = (parts, Some(health));
                *breach = breach.take().or(self.breach.take());
                return;
            }
        }
        let (actor, target, action) = parties;
        self.write(Happening::Damage { actor, target, action, damage: parts }, Some(health));
    }

    fn close_round(&mut self) {
        let standing = self.bodies.iter().filter(|body| body.state == CreatureState::Up).count();
        let events = std::mem::replace(&mut self.events, Vec::with_capacity(4 * standing + 4));
        if self.round == 0 {
            self.opening = events;
            return;
        }
        let fallen = self
            .bodies
            .iter()
            .filter(|body| matches!(body.state, CreatureState::Down | CreatureState::Stable));
        let mut survivors = Vec::with_capacity(standing);
        for body in self.bodies.iter().filter(|body| body.state == CreatureState::Up) {
            survivors.push(self.survivor(body.health));
        }
        let down = fallen.map(|body| body.health.id).collect();
        self.rounds.push(Round { number: self.round, events, survivors, down });
    }

    fn survivor(&self, health: Health) -> Survivor<'p> {
        let (mut conditions, mut effects) = (Vec::new(), Vec::new());
        for effect in self.effects.iter().filter(|effect| effect.bearer.index() == health.id) {
            let before = conditions.len();
            conditions.extend(afflictions(effect));
            effects.extend((conditions.len() == before).then(|| effect.name.as_str()));
        }
        Survivor {
            name: self.cast[health.id].name,
            health,
            conditions: distinct(conditions),
            effects: distinct(effects),
        }
    }

    fn write(&mut self, what: Happening<'p>, health: Option<Health>) {
        self.events.push(FightEvent { what, health, text: String::new(), breach: self.breach.take() });
    }

    fn change(&mut self, id: Id, changed: impl FnOnce(Health) -> Health) -> Health {
        let id = id.index();
        self.bodies[id].health = changed(self.bodies[id].health);
        self.bodies[id].health
    }
}

fn is_bookkeeping(event: &Event<'_>) -> bool {
    matches!(event, Event::EffectStarts { effect, .. } | Event::EffectEnds { effect, .. } if effect.is_mark)
        || matches!(event, Event::Covers { .. })
}

fn is_same(one: &EffectNote<'_>, other: &EffectNote<'_>) -> bool {
    (one.name, one.bearer, one.source, one.conditions)
        == (other.name, other.bearer, other.source, other.conditions)
}

fn distinct(mut names: Vec<&str>) -> Vec<&str> {
    names.sort_unstable();
    names.dedup();
    names
}

/// Its conditions, after any plight that is no condition.
fn afflictions(effect: &EffectNote<'_>) -> impl Iterator<Item = &'static str> + use<> {
    effect.plight.into_iter().chain(effect.conditions.iter().map(|condition| condition.word()))
}

fn defence(susceptibility: Susceptibility) -> Option<&'static str> {
    match susceptibility {
        Susceptibility::Resistant => Some("resistant"),
        Susceptibility::Vulnerable => Some("vulnerable"),
        Susceptibility::ResistantAndVulnerable => Some("resistant and vulnerable"),
        Susceptibility::Immune => Some("immune"),
        Susceptibility::Absorbed => Some("absorbed"),
        _ => None,
    }
}
