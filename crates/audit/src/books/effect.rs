//! An effect in play, and what its stat block says of its end.

use highlander_engine::{Conditions, Id, ROUND_LIMIT};
use highlander_statblock::{Block, Condition, Ending, Modifier, Name};

use super::{Bits, Move, Scene};

/// What an effect is there for. Only a map has any but the first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    /// A zone lasts for as long as its maker bears this.
    Upkeep,
    /// Its bearer is in a zone.
    Zone,
    Hiding,
}

#[derive(Clone, Copy)]
pub(crate) struct Effect<'p> {
    pub(crate) serial: u32,
    pub(crate) name: &'p Name,
    pub(crate) block: &'p Block,
    pub(crate) until: &'p [Ending],
    pub(crate) role: Role,
    /// The move that made it.
    pub(crate) using: Move<'p>,
    pub(crate) bearer: Id,
    pub(crate) source: Id,
    /// Those that its bearer did not resist.
    pub(crate) conditions: Conditions,
    pub(crate) count: i32,
    /// How many its aura has caught since its bearer's turn started.
    pub(crate) caught: usize,
    pub(crate) turn: u32,
    pub(crate) round: u32,
    /// Those that have gone by between fights since it was made.
    pub(crate) minutes: u32,
}

impl<'p> Effect<'p> {
    pub(crate) fn modifiers(&self) -> &'p [Modifier] {
        self.block.effect.as_deref().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn has(&self, modifier: Modifier) -> bool {
        // Comparing places first spares most calls of `eq`.
        self.modifiers().iter().any(|it| it.place() == modifier.place() && *it == modifier)
    }

    pub(crate) fn imposes(&self, condition: Condition) -> bool {
        self.modifiers().iter().any(|it| matches!(it, Modifier::Suffers(it) if *it == condition))
    }

    /// Every condition that it imposes.
    pub(crate) fn imposed(&self) -> Bits {
        let condition = |it: &Modifier| if let Modifier::Suffers(it) = it { Some(*it as u32) } else { None };
        self.modifiers().iter().filter_map(condition).collect()
    }

    /// The condition without which it fails whole.
    pub(crate) fn essence(block: &Block) -> Option<Condition> {
        if let Some([Modifier::Suffers(first), ..]) = block.effect.as_deref() { Some(*first) } else { None }
    }

    pub(crate) fn is_hold(&self) -> bool {
        self.imposes(Condition::Grappled) || self.has(Modifier::Swallowed) || self.has(Modifier::Attached)
    }

    pub(crate) fn stacks(&self) -> bool {
        self.block.count.is_some() || self.imposes(Condition::Exhaustion)
    }

    /// Whether the two are one effect, on whomever and from whomever.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let is_named = self.block.name.is_some();
        self.name == other.name
            && self.role == other.role
            && (self.role != Role::Plain
                || (is_named == other.block.name.is_some()
                    && (is_named || self.modifiers() == other.modifiers())))
    }

    /// Whether it is had from each source apart.
    pub(crate) fn is_personal(&self) -> bool {
        let is_condition =
            self.modifiers().iter().any(|it| matches!(it, Modifier::Suffers(_) | Modifier::Averted));
        let is_a_quarry =
            self.modifiers().is_empty() && self.block.on.is_empty() && self.needs_concentration();
        (is_condition || is_a_quarry || self.is_hold() || self.ends(&Ending::SourceAttacks))
            && !self.stacks()
            && !self.is_a_fall()
            && self.role == Role::Plain
    }

    /// Whether it is only being prone, which standing up ends.
    pub(crate) fn is_a_fall(&self) -> bool {
        self.modifiers() == [Modifier::Suffers(Condition::Prone)] && self.has_no_ending()
    }

    /// Whether it takes its bearer out of the fight for good.
    pub(crate) fn is_final(&self) -> bool {
        let is_removed = self.imposes(Condition::Petrified) || self.has(Modifier::Away);
        is_removed && self.has_no_ending() && !self.needs_its_source_up()
    }

    fn has_no_ending(&self) -> bool {
        self.until.iter().all(|ending| rounds_of(ending).is_some_and(|rounds| rounds >= ROUND_LIMIT))
    }

    #[inline]
    pub(crate) fn ends(&self, ending: &Ending) -> bool {
        self.until.iter().any(|it| it.place() == ending.place() && it == ending)
    }

    /// How many rounds it lasts, if a fight can outlast it.
    pub(crate) fn rounds(&self) -> Option<u32> {
        self.until.iter().filter_map(rounds_of).min().filter(|rounds| *rounds < ROUND_LIMIT)
    }

    pub(crate) fn minutes_in_all(&self) -> Option<u32> {
        self.until.iter().filter_map(rounds_of).min().map(|rounds| rounds / 10)
    }

    /// Whether time, a save or an action can end it.
    pub(crate) fn can_pass(&self) -> bool {
        use Ending::*;
        let is_timed =
            |it: &Ending| matches!(it, ThisTurn | TurnStart | TurnEnd | SourceTurnStart | SourceTurnEnd);
        let comes = |it: &Ending| is_timed(it) || matches!(it, Save(_));
        self.is_a_fall() || self.rounds().is_some() || self.is_escapable() || self.until.iter().any(comes)
    }

    pub(crate) fn is_escapable(&self) -> bool {
        use Ending::*;
        self.until
            .iter()
            .any(|it| matches!(it, Escape(_) | HardEscape(_) | Check(..) | Action | Destroyed(..)))
    }

    /// A fall or fatigue outlasts the spell that caused it.
    pub(crate) fn needs_concentration(&self) -> bool {
        self.using.needs_concentration() && !self.is_a_fall() && !self.imposes(Condition::Exhaustion)
    }

    pub(crate) fn needs_its_source_able(&self) -> bool {
        self.ends(&Ending::SourceIncapacitated)
            || self.imposes(Condition::Grappled)
            || self.needs_concentration()
    }

    pub(crate) fn needs_its_source_up(&self) -> bool {
        let is_mastery = self.is_hold() || self.has(Modifier::Dominated);
        is_mastery || self.ends(&Ending::SourceDrops) || self.needs_its_source_able()
    }

    /// The scene in which it acts on its bearer.
    pub(crate) fn scene(&self) -> Scene<'p> {
        Scene { me: self.bearer, ..Scene::new(self.source, self.bearer, self.using) }
    }
}

fn rounds_of(ending: &Ending) -> Option<u32> {
    match *ending {
        Ending::Rounds(rounds) => Some(rounds.into()),
        Ending::Minutes(minutes) => Some(u32::from(minutes) * 10),
        Ending::Hours(hours) => Some(u32::from(hours) * 600),
        _ => None,
    }
}
