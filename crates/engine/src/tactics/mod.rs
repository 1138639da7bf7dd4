//! What a creature chooses to do, and to whom. Nothing here changes the field; `docs/rules/tactics.md` gives the policy.
//!
//! | Module | Job |
//! |---|---|
//! | `forethought` | what is worked out once, when a stat block is compiled |
//! | `chooser`, `blindly`, `bidding` | the seam; the policy that picks at random; a turn that is dictated |
//! | `target`, `choice`, `answers`, `first_aid`, `mending` | whom to go for; what to do; when to react; whom to tend after a fight, and between fights |
//! | `staples`, `offers`, `aim` | what needs no weighing; the best of a menu; the best target for each offer |
//! | `footwork`, `stands`, `distance`, `placing` | on a map: where to go; where to act from; whether to keep away, wait or run; where to put an area |
//! | `outlook`, `weights` | how the fight stands, and what is made of that |
//! | `sketched` | the expected damage of a move that is little else |
//! | `worth`, `steps`, `wounds`, `deeds`, `lasting` | the expected effect of any other move, step by step |

mod aim;
mod answers;
mod bidding;
mod blindly;
mod chances;
mod choice;
mod chooser;
mod deeds;
mod distance;
#[cfg(test)]
mod estimates_against_samples;
mod first_aid;
mod footwork;
pub(crate) mod forethought;
mod lasting;
mod mending;
mod offers;
mod outlook;
mod placing;
mod sketched;
mod stands;
mod staples;
mod steps;
mod target;
mod weights;
mod worth;
mod wounds;

pub use bidding::Opening;
pub(crate) use chooser::{Chooser, Policies};
