//! The rules and the fight loop. There is no I/O and no clock here: a fight is a pure function of its
//! [`Lineup`] and its dice, and all that it has to say goes to an [`Observer`].
//!
//! | Module | Job |
//! |---|---|
//! | `tables` | what a stat block compiles to |
//! | `compile` | checked stat block → tables |
//! | `field` | the state of a fight, and every question that can be asked of it; `field::space` is the pit and the map |
//! | `tactics` | what a creature chooses; it only reads the field |
//! | `fight` | the rules; only they change the field |
//! | `position` | a fight as a value, which can be stopped at a decision, copied and resumed |
//!
//! The files beside them hold the types that go in and come out.

mod account;
mod beat;
mod choice;
mod compile;
mod editions;
mod event;
mod field;
mod fight;
mod id;
mod lineup;
mod motion;
mod observer;
mod outcome;
mod position;
mod referee;
mod reserves;
mod rolls;
mod straits;
mod tables;
mod tactics;
mod terms;

#[doc(hidden)]
pub use account::{Account, Bearings};
#[doc(hidden)]
pub use beat::{Beat, Phase};
#[doc(hidden)]
pub use choice::{Choice, Goal};
pub use event::{EffectNote, Event, Strike};
pub use field::Standing;
pub use fight::{Arena, STACK};
pub use id::Id;
pub use lineup::{Entrant, Lineup, LineupError, MOST_CREATURES};
pub use motion::Basic;
#[doc(hidden)]
pub use motion::Motion;
pub use observer::Observer;
pub use outcome::{Fate, Finish, Outcome, ROUND_LIMIT};
#[doc(hidden)]
pub use position::{AskedFor, Position, Progress, ResumeError};
pub use referee::{Fair, Referee};
#[doc(hidden)]
pub use reserves::{Remains, Reserves, Respite};
pub use rolls::{AttackOutcome, AttackRoll, CheckPurpose, D20, Edge, SavePurpose, SaveRoll, Via};
#[doc(hidden)]
pub use straits::{Fall, Given, Straits};
pub use tables::{CompileError, Conditions, Move, Profile, Susceptibility};
#[doc(hidden)]
pub use tactics::Opening;
pub use terms::{Options, Policy, Rolling, Selector, Side};

/// Rises with every change that can give the same line-up and dice another fight. Replay ids carry it.
pub const RULES_VERSION: u8 = 4;
