//! The structure of a fight, between its events: what an auditor needs, and a log does not.

use highlander_ground::Map;

use crate::{Account, AttackRoll, Given, Goal, Id, Options, SaveRoll, Side, Strike};

/// One mark in the structure of a fight.
///
/// [`Event::Uses`](crate::Event::Uses), `Aims`, `Spreads`, `Follows` and a landing that hurts each open a bracket, which `Done` closes.
/// So does the passing of time in a respite.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Beat<'p> {
    /// A fight starts.
    Begins(Options),
    /// The creature that enters next has these terms.
    Joins {
        terms: Side,
        back_rank: bool,
    },
    /// This creature is next in the order of turns, which has just been settled.
    Ranks(Id),
    /// The creature whose turn it is has closed with this one, and has no run at it left.
    Engages(Id),
    /// A turn reaches a phase. The dead have turns too, for as long as effects of theirs last.
    Turn(Id, Phase),
    /// The trigger that fires next is this one of those that an effect carries.
    Carries {
        effect: u32,
        place: usize,
    },
    /// What is being used comes to one of its targets.
    Aims(Id),
    /// A step goes to targets of its own.
    Spreads,
    /// The steps that follow an effect's end are taken.
    Follows,
    /// Of several lists of steps, this one is chosen.
    Chooses(usize),
    /// An attack is rolled, and nobody has answered it yet.
    AttackRolled(Strike<'p>, AttackRoll),
    /// The same for a saving throw.
    SaveRolled(Strike<'p>, SaveRoll),
    /// The innermost bracket closes.
    Done,
    /// The fight is on this map. Everyone who has entered is placed next.
    Ground(&'p Map),
    /// It starts to move by its own choice, and then stops.
    SetsOut(Id, Goal),
    Halts(Id),
    /// The line-up says this of it.
    Given(Id, Given<'p>),
    /// Only for an observer that [takes stock](crate::Observer::takes_stock).
    Account(Account<'p>),
}

/// A part of a turn.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Recharges, auras, and what runs out at its start.
    Start,
    /// A death save, an action and a bonus action.
    Main,
    /// Repeated saves, and what runs out at its end.
    End,
    /// Legendary actions.
    After,
}
