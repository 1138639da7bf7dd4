//! What an aim says by itself.

use highlander_statblock::{Shape, Target};

/// How many creatures an aim at several has room for.
pub(crate) fn room_in(aim: Target) -> Option<usize> {
    let count = match aim {
        Target::Area(feet, Shape::Cone) => feet.div_ceil(10).max(1),
        Target::Area(feet, Shape::Line) => feet.div_ceil(30).max(1),
        Target::Area(feet, _) => feet.div_ceil(5).max(1),
        Target::Enemies(count) | Target::Allies(count) => count.into(),
        Target::EveryEnemy | Target::EveryAlly => u16::MAX,
        _ => return None,
    };
    Some(count.into())
}

pub(crate) fn is_hostile(aim: Target) -> bool {
    matches!(aim, Target::Enemy | Target::Enemies(_) | Target::EveryEnemy | Target::Area(..))
}
