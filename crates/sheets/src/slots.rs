//! Spell slots, which neither program writes down.

use highlander_characters::slots_at;

/// A class that casts with slots.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Caster {
    pub(crate) level: u8,
    /// How many of its levels make one of a full caster: 1, 2 or 3.
    pub(crate) divisor: u8,
    /// It casts from level 1, and rounds up beside other classes.
    pub(crate) rounds_up: bool,
}

/// The slots of these classes together, from level 1 up.
pub(crate) fn of(casters: &[Caster]) -> Vec<u8> {
    let casting: Vec<_> = casters.iter().filter(|it| it.rounds_up || it.level >= it.divisor).collect();
    // The table of a class on its own is that of a full caster, rounded up.
    let share = |it: &&Caster| match it.rounds_up || casting.len() == 1 {
        true => it.level.div_ceil(it.divisor),
        false => it.level / it.divisor,
    };
    slots_at(casting.iter().map(share).sum())
}

/// How many slots Pact Magic gives at a level, and their level.
pub(crate) fn pact(level: u8) -> Option<(u8, u8)> {
    highlander_characters::PactSlots::at(level).map(|slots| (slots.count, slots.level))
}
