//! An effect in play.

use std::ops::{Deref, DerefMut};

use super::{Roles, Scene};
use crate::tables::{EffectRule, Ends, Move, Status};
use crate::{EffectNote, Id};

/// A place in the [store](super::Effects).
pub(crate) type Link = u16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Effect<'p> {
    pub(crate) rule: &'p EffectRule,
    /// The move that made it.
    pub(crate) using: &'p Move,
    pub(crate) course: Course,
}

/// Whose an effect is, and how far it has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Course {
    /// The rule's status, less the conditions that its bearer resisted.
    pub(crate) status: Status,
    pub(crate) bearer: Id,
    pub(crate) source: Id,
    /// Its maker came with another side than its bearer.
    pub(crate) is_hostile: bool,
    pub(crate) count: i32,
    /// Damage done to the web or tendril that it is.
    pub(crate) wear: i32,
    /// How many its aura has caught since its bearer's turn started.
    pub(crate) caught: u16,
    /// Its number among the effects of this fight.
    pub(crate) serial: u32,
    pub(crate) place: Link,
    pub(crate) turn: u32,
    pub(crate) round: u32,
    /// The minutes that have gone by between fights since it was made.
    pub(crate) age: u16,
}

impl Deref for Effect<'_> {
    type Target = Course;

    #[inline(always)]
    fn deref(&self) -> &Course {
        &self.course
    }
}

impl DerefMut for Effect<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Course {
        &mut self.course
    }
}

impl<'p> Effect<'p> {
    #[inline]
    pub(crate) fn note(&self) -> EffectNote<'p> {
        let (rule, Course { bearer, source, count, .. }) = (self.rule, self.course);
        let (conditions, longest) = (self.status.conditions(), rule.longest());
        EffectNote {
            name: &rule.name,
            bearer,
            source,
            conditions,
            plight: rule.plight,
            count,
            is_mark: rule.is_mark,
            longest,
            serial: self.serial,
        }
    }

    pub(crate) fn roles(&self, target: Id) -> Roles {
        Roles { user: self.source, me: self.bearer, target }
    }

    /// The scene in which it acts on its bearer.
    pub(crate) fn scene(&self) -> Scene<'p> {
        Scene::new(self.roles(self.bearer), self.using)
    }

    /// Whether teleporting leaves it behind.
    pub(crate) fn is_slippable(&self) -> bool {
        let is_hold = self.status.intersects(Status::HELD)
            || (self.status.contains(Status::RESTRAINED) && !self.rule.escapes.is_empty());
        is_hold && !self.status.contains(Status::ANCHORED)
    }

    #[inline]
    pub(crate) fn ends(&self, ends: Ends) -> bool {
        self.rule.ends.intersects(ends)
    }
}
