//! What tactics work out about a stat block once, before any fight.

use highlander_statblock::DamageTypes;

use super::Needs;

/// Some moves to choose among.
#[derive(Clone, Debug, Default)]
pub(crate) struct Menu {
    /// All that the rules allow.
    pub(crate) moves: Vec<u16>,
    /// Those that can be the best, the likeliest first.
    pub(crate) offers: Vec<Offer>,
    /// The place among the offers of a free one that is sure to do some damage.
    pub(crate) staple: Option<usize>,
    /// Some offer is a spell, a reaction or a bonus action.
    pub(crate) takes_time: bool,
}

/// A move on a menu. A spell is one offer, whatever its slot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offer {
    /// All but a slot.
    pub(crate) needs: Needs,
    /// The levels that it can be cast at, as bits; bit 0 if it takes no slot.
    pub(crate) levels: u16,
    /// Its move at each of those.
    pub(crate) by_level: [u16; 10],
    pub(crate) level: Level,
    pub(crate) wants: Wants,
    pub(crate) hindrances: Hindrances,
}

/// Which of the slots that are left a spell is offered with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    Lowest,
    /// If that is not also the lowest, which is an offer of its own.
    Higher,
    /// The lowest that takes in everyone, or else the highest.
    Enough,
}

bitflags::bitflags! {
    /// What a move is of no use without. Any one of them will do.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Wants: u8 {
        const NOTHING = 1;
        const A_HURT_FRIEND = 1 << 1;
        const AN_AFFLICTED_FRIEND = 1 << 2;
        const A_DEAD_FRIEND = 1 << 3;
    }
}

bitflags::bitflags! {
    /// What puts a move out of the question, though it can be paid for.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Hindrances: u8 {
        const CONCENTRATING = 1;
        const OUT_OF_ATTACKS = 1 << 1;
    }
}

/// What can be said of a move without looking at a fight.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Appeal {
    pub(crate) ceiling: Ceiling,
    /// What its slot or its use is worth if it is kept.
    pub(crate) price: f32,
    /// Roughly its worth on one target.
    pub(crate) usual: f32,
    /// The one move that it does nothing but call on, or else itself.
    pub(crate) stands_for: u16,
    /// It does damage at once.
    pub(crate) hurts: bool,
    /// It gives its user an effect that an attack would end.
    pub(crate) comes_last: bool,
    /// The slots of its spell that are lower and do as much, and those that are higher.
    pub(crate) cheaper_slots: Needs,
    pub(crate) higher_slots: Needs,
}

/// The most that a move can be worth on one target, if all goes well.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ceiling {
    pub(crate) damage: f32,
    pub(crate) types: DamageTypes,
    /// In rounds of its side's damage.
    pub(crate) control: f32,
}

/// How a creature does its harm.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Offence {
    /// Roughly the damage that it does in a round.
    pub(crate) threat: f32,
    /// The shares of that which come by attack rolls, and by spells.
    pub(crate) by_attacks: f32,
    pub(crate) by_spells: f32,
    pub(crate) types: DamageTypes,
}

/// What an effect does to its bearer in a round, in shares. A boon is a negative burden.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Burden {
    /// It loses so much of all that it does, of its attacks, and of its spells.
    pub(crate) turn: f32,
    pub(crate) attacks: f32,
    pub(crate) spells: f32,
    /// It takes so much more from attacks, from saves, and of these types of damage.
    pub(crate) from_attacks: f32,
    pub(crate) from_saves: f32,
    pub(crate) from_types: f32,
    pub(crate) types: DamageTypes,
    /// What the file says that it is worth to its maker.
    pub(crate) worth: f32,
    /// The most rounds for which it tells.
    pub(crate) rounds: f32,
    /// It has shares that hang on who is in the fight: on sight, on a charm, or on a `while`.
    pub(crate) is_particular: bool,
}
