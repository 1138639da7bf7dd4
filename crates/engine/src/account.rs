//! What the engine holds to be so, for an auditor to set beside its own books.
//!
//! Events show a creature that does more than it may. They never show one that has lost a slot or a speed, and so does less.

use highlander_statblock::Modifier;

use crate::{Id, Move};

/// One line of the engine's books.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Account<'p> {
    /// Everyone has been placed, and the map chose where: so many feet apart, if that was asked for.
    Muster(Option<u32>),
    /// As a turn on a map begins.
    Bearings(Bearings),
    /// What a creature has left when the last round ends.
    Slots { id: Id, level: u8, left: u8 },
    /// The same.
    Uses { id: Id, of: &'p Move, left: u8 },
}

/// What a creature's choice of a move rests on.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Bearings {
    /// In squares, by [`Travel`](highlander_ground::Travel).
    pub speeds: [i16; 5],
    /// Which of [`Self::KNACKS`] it has.
    pub knacks: [bool; 10],
    /// An enemy would strike it if it left.
    pub is_guarded: bool,
    /// Whether it could hide where it is, if it can do that as a bonus action.
    pub is_concealed: Option<bool>,
}

impl Bearings {
    /// Those that give a mover more choices.
    pub const KNACKS: [Modifier; 10] = {
        use Modifier::*;
        [
            QuickDash,
            QuickDisengage,
            QuickHide,
            HidesInShadows,
            NeverProvokes,
            Flyby,
            SureFooted,
            Amorphous,
            SlipsPast,
            Incorporeal,
        ]
    };
}
