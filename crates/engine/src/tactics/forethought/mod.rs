//! What does not change in a fight, worked out once when a stat block is compiled.

mod appeal;
mod burden;
mod menus;
mod offence;

pub(crate) use appeal::{appeals, wants};
pub(crate) use burden::burden;
pub(crate) use menus::{action_menus, menu};
pub(crate) use offence::offence;
