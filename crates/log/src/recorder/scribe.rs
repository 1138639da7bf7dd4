//! What is known of a fight while its log is being written.

use highlander_engine::{EffectNote, Id};
use highlander_ground::Space;
use highlander_statblock::{DamageType, Formula};

use crate::events::{BrokenLaw, CreatureState, DamagePart, FightEvent, Happening, Health};
use crate::fight::{Combatant, Round, Survivor};

/// A log, as far as it has been written. The files beside this one each note a kind of event in it.
#[derive(Default)]
pub(super) struct Scribe<'p> {
    pub(super) cast: Vec<Combatant<'p>>,
    pub(super) bodies: Vec<Body>,
    pub(super) effects: Vec<EffectNote<'p>>,
    pub(super) opening: Vec<FightEvent<'p>>,
    pub(super) rounds: Vec<Round<'p>>,
    /// The number of the round that is being written, and its events so far.
    pub(super) round: u32,
    pub(super) events: Vec<FightEvent<'p>>,
    /// The last plain damage rolls: who rolled, the type, the total and the dice.
    pub(super) rolls: Vec<(Id, DamageType, i32, Formula)>,
    /// The parts of blows that have not yet landed, with their targets.
    pub(super) parts: Vec<(Id, DamagePart)>,
    /// The feature behind the healing that comes next.
    pub(super) remedy: Option<&'p str>,
    /// It goes on the next line that is written, or added to.
    pub(super) breach: Option<Box<BrokenLaw>>,
    /// The number, the maker and the name of each zone.
    pub(super) zones: Vec<(u32, usize, &'p str)>,
    /// The next step can be part of the last move.
    pub(super) is_moving: bool,
    /// The last round is closed, and the events from there on stay in `events`.
    pub(super) is_in_a_respite: bool,
}

/// How a creature stands now.
pub(super) struct Body {
    pub(super) health: Health,
    pub(super) state: CreatureState,
    pub(super) space: Space,
}

impl<'p> Scribe<'p> {
    pub(super) fn with_room_for(creatures: usize) -> Self {
        let (cast, bodies) = (Vec::with_capacity(creatures), Vec::with_capacity(creatures));
        Self {
            cast,
            bodies,
            rounds: Vec::with_capacity(12),
            rolls: Vec::with_capacity(16),
            ..Self::default()
        }
    }

    pub(super) fn close_round(&mut self) {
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

    pub(super) fn write(&mut self, what: Happening<'p>, health: Option<Health>) {
        self.events.push(FightEvent { what, health, text: String::new(), breach: self.breach.take() });
    }

    pub(super) fn change(&mut self, id: Id, changed: impl FnOnce(Health) -> Health) -> Health {
        let id = id.index();
        self.bodies[id].health = changed(self.bodies[id].health);
        self.bodies[id].health
    }
}

fn distinct(mut names: Vec<&str>) -> Vec<&str> {
    names.sort_unstable();
    names.dedup();
    names
}

/// Its conditions, after any plight that is no condition.
pub(super) fn afflictions(effect: &EffectNote<'_>) -> impl Iterator<Item = &'static str> + use<> {
    effect.plight.into_iter().chain(effect.conditions.iter().map(|condition| condition.word()))
}
