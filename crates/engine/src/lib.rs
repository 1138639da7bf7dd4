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

mod beat;
mod compile;
mod editions;
mod event;
mod field;
mod fight;
mod lineup;
mod motion;
mod position;
mod referee;
mod reserves;
mod straits;
mod tables;
mod tactics;

#[doc(hidden)]
pub use beat::{Beat, Phase};
pub use compile::CompileError;
pub use event::{
    AttackOutcome, AttackRoll, CheckPurpose, D20, Edge, EffectNote, Event, Id, Observer, SavePurpose,
    SaveRoll, Strike, Via,
};
#[doc(hidden)]
pub use field::{Choice, Goal};
pub use field::{Fate, Standing};
pub use fight::{Arena, Finish, Outcome, ROUND_LIMIT, STACK};
pub use lineup::{Entrant, Lineup, LineupError, MOST_CREATURES, Options, Policy, Rolling, Selector, Side};
pub use motion::Basic;
#[doc(hidden)]
pub use motion::Motion;
#[doc(hidden)]
pub use position::{AskedFor, Position, Progress, ResumeError};
pub use referee::{Fair, Referee};
#[doc(hidden)]
pub use reserves::{Remains, Reserves, Respite};
#[doc(hidden)]
pub use straits::{Fall, Given, Straits};
pub use tables::{Conditions, Move, Profile, Susceptibility};
#[doc(hidden)]
pub use tactics::Opening;

/// Rises with every change that can give the same line-up and dice another fight. Replay ids carry it.
pub const RULES_VERSION: u8 = 4;
