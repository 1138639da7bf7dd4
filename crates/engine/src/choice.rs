//! What a creature can choose.

use crate::{Basic, Id};

/// One answer to a decision.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Choice {
    /// It does nothing, or lets the moment go by.
    Pass,
    /// It uses one of its [moves](crate::Profile::moves). One of several targets spreads from `target`.
    Use { using: u16, target: Id },
    /// It spends its action on ending an effect, in one of the ways that the effect allows.
    Escape { bearer: Id, effect: u32, way: u16 },
    /// It takes one of several lists of steps.
    Steps(u16),
    /// It gives a step to this friend.
    Help(Id),
    /// It moves on a map.
    Go(Goal),
    /// It takes an action that anyone on a map can, with a bonus action if it `is_quick`.
    Take { basic: Basic, is_quick: bool },
}

/// Where a creature makes for. The route there follows from that.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// Within so many squares of `target`, with a line to it. A flyer that `is_aloof` stays above its reach.
    Near { target: Id, within: u8, is_aloof: bool },
    /// The first narrow place on the way to an enemy, if there is one in reach.
    Gap { facing: Id },
    /// Up to so many squares from an enemy, with a line to it still, and out of nobody's reach on the way.
    Away { from: Id, up_to: u8 },
    /// As far as it can get.
    Flight { from: Id },
    /// Out of the zones that harm it.
    Safety,
    /// Somewhere to hide.
    Cover,
}
