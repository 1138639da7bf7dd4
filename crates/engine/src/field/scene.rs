//! What is being resolved at this moment.

use highlander_statblock::{DamageType, DamageTypes};

use crate::tables::{Move, Part};
use crate::{Conditions, Edge, Id, Strike, Via};

/// Who plays each part in a rule.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Roles {
    /// Gets the credit, and is the `source` of effects.
    pub(crate) user: Id,
    /// `self`: the user, except in an effect, where it is the bearer.
    pub(crate) me: Id,
    pub(crate) target: Id,
}

impl Roles {
    #[inline]
    pub(crate) fn new(user: Id, target: Id) -> Self {
        Self { user, me: user, target }
    }

    #[inline]
    pub(crate) fn at(self, target: Id) -> Self {
        Self { target, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scene<'p> {
    pub(crate) roles: Roles,
    /// The move whose steps are running.
    pub(crate) using: &'p Move,
    /// The move that facts call "it": in a trigger, the one that set it off.
    pub(crate) it: &'p Move,
    /// Whose move "it" is.
    pub(crate) wielder: Id,
    pub(crate) edge: Edge,
    /// "It" is an attack that has hit, and the damage in question is that hit's.
    pub(crate) is_hit: bool,
    pub(crate) critical: bool,
    pub(crate) is_natural_20: bool,
    pub(crate) via: Via,
    pub(crate) blow: Blow,
    pub(crate) answer: Answer,
}

impl<'p> Scene<'p> {
    #[inline]
    pub(crate) fn new(roles: Roles, using: &'p Move) -> Self {
        let (blow, answer) = Default::default();
        Self {
            roles,
            using,
            it: using,
            wielder: roles.user,
            edge: Edge::None,
            is_hit: false,
            critical: false,
            is_natural_20: false,
            via: Via::NoRoll,
            blow,
            answer,
        }
    }

    /// A trigger's scene, which can still ask about this one.
    pub(crate) fn answered_by(&self, roles: Roles, using: &'p Move) -> Self {
        Self { roles, using, via: Via::NoRoll, blow: Blow { in_flight: false, ..self.blow }, ..*self }
    }

    /// The scene as its target meets it: "it" is the move that is running, whatever set that off.
    pub(crate) fn as_suffered(&self) -> Self {
        if std::ptr::eq(self.it, self.using) {
            let is_rider = matches!(self.via, Via::FailedSave | Via::MadeSave);
            return Self { is_hit: self.is_hit && !is_rider, critical: self.critical && !is_rider, ..*self };
        }
        Self { via: self.via, blow: self.blow, answer: self.answer, ..Self::new(self.roles, self.using) }
    }

    /// Extra damage with no type of its own has that of the attack.
    #[inline]
    pub(crate) fn type_of(&self, part: &Part) -> DamageType {
        part.damage_type.unwrap_or(self.it.weapon_type)
    }

    #[inline]
    pub(crate) fn strike(&self) -> Strike<'p> {
        Strike { user: self.roles.user, target: self.roles.target, using: self.using }
    }
}

/// Damage that lands together: as rolled while it is in flight, and afterwards as taken.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Blow {
    amounts: [i32; DamageType::ALL.len()],
    pub(crate) total: i32,
    pub(crate) types: DamageTypes,
    pub(crate) in_flight: bool,
    pub(crate) halved: bool,
}

impl Blow {
    /// More than any creature can bear, and little enough that sums of it cannot overflow.
    const HEAVIEST: i32 = 10_000_000;

    #[inline]
    pub(crate) fn add(&mut self, damage_type: DamageType, amount: i32) {
        if !self.in_flight && !self.types.is_empty() {
            *self = Self::default();
        }
        self.in_flight = true;
        self.types = self.types | damage_type.into();
        self.set(damage_type, (self.of(damage_type) + amount).min(Self::HEAVIEST));
    }

    #[inline]
    pub(crate) fn of(&self, damage_type: DamageType) -> i32 {
        self.amounts[damage_type as usize]
    }

    #[inline]
    pub(crate) fn set(&mut self, damage_type: DamageType, amount: i32) {
        self.total += amount - self.of(damage_type);
        self.amounts[damage_type as usize] = amount;
    }
}

/// What a trigger is asked, and what its steps reply.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Answer {
    /// How much a parry or a boost must add to turn the roll.
    pub(crate) needed: i32,
    /// Failing this save would be serious.
    pub(crate) grave: bool,
    pub(crate) against: Conditions,
    /// The fall would be a death.
    pub(crate) fatal: bool,
    /// The roll, spell or fall has been turned.
    pub(crate) turned: bool,
    /// It is rolled again, with this added.
    pub(crate) rerolled: Option<u8>,
    pub(crate) favoured: bool,
    /// The attack has disadvantage; or it is turned into a critical hit.
    pub(crate) hindered: bool,
    pub(crate) critical: bool,
    pub(crate) halved: bool,
    pub(crate) reduction: i32,
    pub(crate) stand_in: Option<Id>,
}
