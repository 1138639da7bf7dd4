//! What happened in a fight.

use highlander_audit::Breach;
use highlander_engine::*;
use highlander_statblock::Condition;

/// A breach, after the events that led to it.
pub(crate) fn in_context(breach: &Breach, events: &[Event<'_>]) -> String {
    let before = events.iter().take(breach.event + 1).skip(breach.event.saturating_sub(9));
    before.fold(format!("{}: {}", breach.law.name(), breach.due), |story, event| {
        format!("{story}\n  {event:?}")
    })
}

/// What happened. `println!("{log}")` shows it.
pub(crate) struct Log {
    pub(crate) outcome: Outcome,
    pub(crate) standings: Vec<Standing<'static>>,
    pub(crate) events: Vec<Event<'static>>,
}

/// Collects `$value` from each event that matches.
macro_rules! each {
    ($log:expr, $pattern:pat $(if $guard:expr)? => $value:expr) => {
        $log.events.iter().filter_map(|event| match *event {
            $pattern $(if $guard)? => Some($value),
            _ => None,
        }).collect::<Vec<_>>()
    };
}

pub(crate) use each;

impl Log {
    /// By anyone, to anyone.
    pub(crate) fn damage_dealt(&self) -> i32 {
        each!(self, Event::Wounded { taken, .. } => taken).iter().sum()
    }

    /// Each blow that `who` took.
    pub(crate) fn wounds(&self, who: usize) -> Vec<i32> {
        each!(self, Event::Wounded { strike, taken, .. } if strike.target.index() == who => taken)
    }

    pub(crate) fn hit_points(&self, who: usize) -> i32 {
        self.standings[who].hit_points
    }

    pub(crate) fn fate(&self, who: usize) -> Fate {
        self.standings[who].fate
    }

    pub(crate) fn attacks(&self) -> Vec<AttackRoll> {
        each!(self, Event::Attack { roll, .. } => roll)
    }

    pub(crate) fn outcomes(&self) -> Vec<AttackOutcome> {
        self.attacks().iter().map(|roll| roll.outcome).collect()
    }

    /// The target of each attack.
    pub(crate) fn targets(&self) -> Vec<usize> {
        each!(self, Event::Attack { strike, .. } => strike.target.index())
    }

    /// Whether each attack had advantage or disadvantage.
    pub(crate) fn edges(&self) -> Vec<Edge> {
        self.attacks().iter().map(|roll| roll.d20.edge).collect()
    }

    /// Whether each saving throw succeeded.
    pub(crate) fn saves(&self) -> Vec<bool> {
        each!(self, Event::Save { roll, .. } => roll.saved)
    }

    pub(crate) fn dcs(&self) -> Vec<i32> {
        each!(self, Event::Save { roll, .. } => roll.dc)
    }

    /// Whether each saving throw had advantage or disadvantage.
    pub(crate) fn save_edges(&self) -> Vec<Edge> {
        each!(self, Event::Save { roll, .. } => roll.d20.map_or(Edge::None, |d20| d20.edge))
    }

    /// Who was healed each time, and by how much.
    pub(crate) fn heals(&self) -> Vec<(usize, i32)> {
        each!(self, Event::Healed { id, amount, .. } => (id.index(), amount))
    }

    /// How often `who` used this feature.
    pub(crate) fn times(&self, who: usize, feature: &str) -> usize {
        self.used(who).iter().filter(|name| **name == feature).count()
    }

    /// The names of the moves that `who` used, and of the triggers that fired for it.
    pub(crate) fn used(&self, who: usize) -> Vec<&'static str> {
        each!(self, Event::Uses { strike, .. } if strike.user.index() == who => strike.using.name())
    }

    /// The effects that are on `who` when the fight stops.
    pub(crate) fn effects(&self, who: usize) -> Vec<EffectNote<'static>> {
        each!(self, Event::EffectEnds { effect, cut_short: true, .. } if effect.bearer.index() == who => effect)
    }

    /// Whether an effect gives `who` this condition when the fight stops.
    pub(crate) fn is(&self, who: usize, condition: Condition) -> bool {
        self.effects(who).iter().any(|effect| effect.conditions.contains(condition))
    }

    /// Whether an effect of this name is on `who` when the fight stops.
    pub(crate) fn is_under(&self, who: usize, name: &str) -> bool {
        self.effects(who).iter().any(|effect| effect.name.as_str() == name)
    }

    /// How many turns `who` lost.
    pub(crate) fn turns_lost(&self, who: usize) -> usize {
        each!(self, Event::TurnLost { id, .. } if id.index() == who => ()).len()
    }
}

impl std::fmt::Display for Log {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.events.iter().take(200).try_for_each(|event| writeln!(f, "{event:?}"))
    }
}
