//! What a creature chooses to do, and to whom. Nothing here changes the field; `docs/tactics.md` gives the policy.

mod aim;
mod answers;
mod choice;
mod chooser;
mod estimates;
mod first_aid;
mod lasting;
mod repertoire;
mod target;
mod worth;

use choice::Choice;
pub(crate) use chooser::{Chooser, Policies};
pub(crate) use estimates::{burden, threat};
pub(crate) use repertoire::repertoire;
