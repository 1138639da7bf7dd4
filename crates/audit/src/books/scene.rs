//! What a stat block's words mean at one moment: "self", "source", "target", "it" and "the damage".

use highlander_engine::{Conditions, Edge, Id, Strike, Via};
use highlander_statblock::{DamageType, DamageTypes, Who};

use super::Move;

#[derive(Clone, Copy)]
pub(crate) struct Scene<'p> {
    pub(crate) user: Id,
    /// The user, or in an effect its bearer.
    pub(crate) me: Id,
    pub(crate) target: Id,
    pub(crate) using: Move<'p>,
    /// In a trigger, the move that set it off.
    pub(crate) it: Move<'p>,
    /// Whose move "it" is.
    pub(crate) wielder: Id,
    pub(crate) edge: Edge,
    pub(crate) is_hit: bool,
    pub(crate) is_critical: bool,
    pub(crate) is_natural_20: bool,
    pub(crate) via: Via,
    pub(crate) blow: Blow,
    pub(crate) answer: Answer,
}

/// Damage that lands together: as rolled until it lands, and then as taken.
#[derive(Clone, Copy, Default)]
pub(crate) struct Blow {
    pub(crate) amounts: [i32; DamageType::ALL.len()],
    pub(crate) types: DamageTypes,
    pub(crate) is_in_flight: bool,
    pub(crate) is_halved: bool,
}

/// What triggers have done about a roll, a spell, a blow or a fall.
#[derive(Clone, Copy, Default)]
pub(crate) struct Answer {
    /// What a parry or a boost has to add; `None` if nothing would do.
    pub(crate) needed: Option<i32>,
    /// The blow that drops it would kill a character.
    pub(crate) is_fatal: bool,
    pub(crate) is_turned: bool,
    /// The conditions that a failed save was against.
    pub(crate) against: Conditions,
    /// It is rolled again, with this added.
    pub(crate) reroll: Option<i32>,
    /// That roll has advantage; the attack has disadvantage; the attack is made a critical hit.
    pub(crate) is_favoured: bool,
    pub(crate) is_hindered: bool,
    pub(crate) is_critical: bool,
    pub(crate) is_redirected: bool,
    pub(crate) is_halved: bool,
    pub(crate) reduction: i32,
}

impl<'p> Scene<'p> {
    pub(crate) fn new(user: Id, target: Id, using: Move<'p>) -> Self {
        let (edge, is_hit, is_critical, via, blow, answer) = Default::default();
        Self {
            user,
            me: user,
            target,
            using,
            it: using,
            wielder: user,
            edge,
            is_hit,
            is_critical,
            is_natural_20: false,
            via,
            blow,
            answer,
        }
    }

    pub(crate) fn alone(id: Id) -> Self {
        Self::new(id, id, Move::nothing())
    }

    pub(crate) fn at(&self, target: Id) -> Self {
        Self { target, ..*self }
    }

    pub(crate) fn who(&self, who: Who) -> Id {
        match who {
            Who::Oneself => self.me,
            Who::Source => self.user,
            _ => self.target,
        }
    }

    /// As its target meets it: "it" is the move that is running, and damage behind a save is not a hit's.
    pub(crate) fn as_suffered(&self) -> Self {
        let is_the_hit = self.it.is(self.using) && !matches!(self.via, Via::FailedSave | Via::MadeSave);
        Self {
            it: self.using,
            wielder: self.user,
            edge: if self.it.is(self.using) { self.edge } else { Edge::None },
            is_hit: self.is_hit && is_the_hit,
            is_critical: self.is_critical && is_the_hit,
            is_natural_20: self.is_natural_20 && self.it.is(self.using),
            ..*self
        }
    }

    /// Whether an event is about this.
    pub(crate) fn is(&self, strike: Strike<'_>) -> bool {
        (strike.user, strike.target, strike.using.index()) == (self.user, self.target, self.using.index())
    }
}

impl Blow {
    pub(crate) fn add(&mut self, damage_type: DamageType, amount: i32) {
        if !self.is_in_flight {
            *self = Self { is_in_flight: true, ..Self::default() };
        }
        self.types = self.types | damage_type.into();
        self.amounts[damage_type as usize] = self.of(damage_type).saturating_add(amount).min(10_000_000);
    }

    pub(crate) fn of(&self, damage_type: DamageType) -> i32 {
        self.amounts[damage_type as usize]
    }

    pub(crate) fn total(&self) -> i32 {
        self.amounts.iter().sum()
    }
}
