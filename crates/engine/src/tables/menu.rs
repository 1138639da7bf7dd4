//! What tactics work out about a stat block once, before any fight.

use highlander_statblock::DamageTypes;

use super::{Keywords, Needs, Occasions, Origin, SaveRule};

/// Some moves to choose among.
#[derive(Clone, Debug, Default)]
pub(crate) struct Menu {
    /// All that the rules allow.
    pub(crate) moves: Vec<u16>,
    /// Those that can be the best, the likeliest first.
    pub(crate) offers: Vec<Offer>,
    /// Only so many of them can be against an ordinary target: one that stands, and has no ward and no
    /// defence against this damage.
    pub(crate) usual_offers: usize,
    pub(crate) rival_damage: DamageTypes,
    /// Its usual blows are made in person, so on a map they are the best against a neighbour.
    pub(crate) is_best_up_close: bool,
    pub(crate) staple: Staple,
    /// Some offer, as a bonus action, may be better after the action than before it.
    pub(crate) may_wait: bool,
    /// Some offer has wants.
    pub(crate) tends_friends: bool,
    /// Some offer is a spell, a reaction or a bonus action.
    pub(crate) takes_time: bool,
}

/// A usual offer that is free and sure to do some damage, and so needs no weighing when there is no other.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Staple {
    pub(crate) using: u16,
    /// None at all, if the menu has no staple.
    pub(crate) damage: DamageTypes,
    pub(crate) keywords: Keywords,
    /// There is no other offer for a creature that lacks all of this.
    pub(crate) rivals: Needs,
    /// It is no plain attack: it has an `if`, say, or takes a bonus action.
    pub(crate) has_terms: bool,
}

/// A move on a menu. A spell is one offer, whatever its slot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offer {
    /// All but a slot.
    pub(crate) needs: Needs,
    pub(crate) wants: Wants,
    /// The levels that it can be cast at, as bits; bit 0 if it takes no slot.
    pub(crate) levels: u16,
    /// Its move at each of those.
    pub(crate) by_level: [u16; 16],
    pub(crate) level: Level,
}

impl Offer {
    #[inline(always)]
    pub(crate) fn at(&self, level: u32) -> u16 {
        self.by_level[level as usize % 16]
    }
}

/// Which of the slots that are left a spell is weighed with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    Lowest,
    /// And then the lowest, if that might do as well.
    Highest,
    /// The lowest that takes in everyone, or else the highest.
    Enough,
}

bitflags::bitflags! {
    /// What a move is of no use to a friend without, or what a friend has. Any one of them will do.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Wants: u32 {
        const CONDITIONS = (1 << 16) - 1;
        const NOTHING = 1 << 16;
        const WOUNDS = 1 << 17;
        const DEATH = 1 << 18;
        const A_HOLD = 1 << 19;
        const A_SPELL = 1 << 20;
        /// An effect of a certain name.
        const NAMES = 0xff << 24;
    }
}

/// What can be said of a move without looking at a fight.
#[derive(Clone, Debug, Default)]
pub(crate) struct Appeal {
    pub(crate) ceiling: Ceiling,
    /// The rolls that it comes to, if it is nearly all damage.
    pub(crate) sketch: Box<[Line]>,
    /// What its slot or its use is worth if it is kept.
    pub(crate) price: f32,
    /// Roughly its worth on one target.
    pub(crate) usual: f32,
    /// What its user's traits add to its damage.
    pub(crate) bonus: f32,
    pub(crate) wants: Wants,
    /// The one attack that it does nothing but call on, or else itself.
    pub(crate) stands_for: u16,
    /// Its `if` has a chart, which is about its user alone.
    pub(crate) has_own_terms: bool,
    /// It puts its targets out of reach.
    pub(crate) banishes: bool,
    /// It does damage.
    pub(crate) hurts: bool,
    /// It gives its user an effect that an attack would end.
    pub(crate) comes_last: bool,
    /// The slots of its spell that are lower and do as much, and those that are higher.
    pub(crate) cheaper_slots: Needs,
    pub(crate) higher_slots: Needs,
}

/// The most that a move can be worth, if all goes well.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ceiling {
    /// To each target.
    pub(crate) damage: f32,
    pub(crate) healing: f32,
    pub(crate) types: DamageTypes,
    /// Its effects, as a share of its side's damage, and the rounds that they last.
    pub(crate) control: f32,
    pub(crate) rounds: f32,
    pub(crate) is_all_damage: bool,
    /// How many it takes in.
    pub(crate) crowd: f32,
}

/// One blow of a sketch, and the rolls that it hangs on.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Line {
    /// The move that strikes it.
    pub(crate) using: u16,
    pub(crate) count: f32,
    /// The bonus of its attack roll.
    pub(crate) attack: Option<i32>,
    pub(crate) save: Option<(SaveRule, Occasions)>,
    pub(crate) mean: f32,
    /// What a critical hit adds, and the share that is left after a save.
    pub(crate) critical: f32,
    pub(crate) if_saved: f32,
    pub(crate) types: DamageTypes,
    /// The share of each of those.
    pub(crate) parts: [(DamageTypes, f32); 2],
    pub(crate) origin: Origin,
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
