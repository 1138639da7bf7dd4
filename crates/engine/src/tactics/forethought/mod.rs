//! What does not change in a fight, worked out once when a stat block is compiled.

mod appeal;
mod burden;
mod menus;
mod offence;
mod sketch;
mod wants;

pub(crate) use appeal::{Prowess, appeals};
pub(crate) use burden::burden;
pub(crate) use menus::{action_menu, menu};
pub(crate) use offence::{offence, style};
pub(crate) use wants::{affliction, wants};
