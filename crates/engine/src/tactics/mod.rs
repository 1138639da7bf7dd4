//! What a creature chooses to do, and to whom. Nothing here changes the field; `docs/tactics.md` gives the policy.
//!
//! | Module | Job |
//! |---|---|
//! | `forethought` | what is worked out once, when a stat block is compiled |
//! | `chooser` | the seam, and each side's policy behind it |
//! | `target`, `choice`, `answers`, `first_aid` | whom to go for; what to do; when to react; whom to tend |
//! | `offers`, `aim` | the best of a menu, and the best target for each offer |
//! | `outlook` | how the fight stands |
//! | `sketched` | the expected damage of a move that is little else |
//! | `worth`, `deeds`, `lasting` | the expected effect of any other move, step by step |

mod aim;
mod answers;
mod choice;
mod chooser;
mod deeds;
#[cfg(test)]
mod estimates_against_samples;
mod first_aid;
pub(crate) mod forethought;
mod lasting;
mod offers;
mod outlook;
mod sketched;
mod target;
mod weights;
mod worth;

pub(crate) use chooser::{Chooser, Policies};
