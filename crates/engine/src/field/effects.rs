//! The effects in play. Each is on two lists, its bearer's and its maker's, so that a crowd slows no look-up.

use super::{Effect, IDS, Link};
use crate::Id;
use crate::tables::Ends;

const END: Link = Link::MAX;

/// Whose effects are meant.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Among {
    BorneBy(Id),
    MadeBy(Id),
    Either(Id),
    /// Anyone's that end with this turn.
    Fleeting,
}

#[derive(Debug)]
pub(crate) struct Effects<'p> {
    /// Each with the next on its bearer's list, and on its maker's. Lists are in the order of making.
    slots: Vec<(Option<Effect<'p>>, [Link; 2])>,
    first: [[Link; 2]; IDS],
    /// Empty slots are a list too.
    free: Link,
    count: usize,
    fleeting: usize,
    escapable: usize,
}

impl<'p> Effects<'p> {
    pub(crate) fn new() -> Self {
        Self { slots: Vec::new(), first: [[END; 2]; IDS], free: END, count: 0, fleeting: 0, escapable: 0 }
    }

    /// The last fight had this many creatures.
    #[inline(always)]
    pub(crate) fn clear(&mut self, creatures: u8) {
        if !self.slots.is_empty() {
            self.slots.clear();
            self.first[..creatures.into()].fill([END; 2]);
            (self.free, self.count, self.fleeting, self.escapable) = (END, 0, 0, 0);
        }
    }

    pub(crate) fn reserve(&mut self, count: usize) {
        self.slots.reserve(count);
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Whether any ends with this turn.
    #[inline(always)]
    pub(crate) fn has_fleeting(&self) -> bool {
        self.fleeting > 0
    }

    /// Whether an action can end any.
    #[inline(always)]
    pub(crate) fn has_escapable(&self) -> bool {
        self.escapable > 0
    }

    /// In no order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Effect<'p>> {
        self.slots.iter().filter_map(|(effect, _)| effect.as_ref())
    }

    #[inline]
    pub(crate) fn borne_by(&self, id: Id) -> impl Iterator<Item = &Effect<'p>> {
        self.list(id, 0)
    }

    #[inline]
    pub(crate) fn made_by(&self, id: Id) -> impl Iterator<Item = &Effect<'p>> {
        self.list(id, 1)
    }

    #[inline]
    fn list(&self, id: Id, list: usize) -> impl Iterator<Item = &Effect<'p>> {
        let mut link = self.first[id.index()][list];
        std::iter::from_fn(move || {
            let (effect, next) = self.slots.get(usize::from(link))?;
            link = next[list];
            effect.as_ref()
        })
    }

    /// The oldest that is `wanted`.
    #[inline]
    pub(crate) fn oldest(&self, among: Among, wanted: impl Fn(&&Effect<'p>) -> bool) -> Option<&Effect<'p>> {
        match among {
            Among::BorneBy(id) => self.borne_by(id).find(wanted),
            Among::MadeBy(id) => self.made_by(id).find(wanted),
            Among::Either(id) => {
                let both = self.borne_by(id).find(&wanted).into_iter().chain(self.made_by(id).find(&wanted));
                both.min_by_key(|it| it.serial)
            }
            Among::Fleeting => {
                self.iter().filter(|it| it.ends(Ends::THIS_TURN) && wanted(it)).min_by_key(|it| it.serial)
            }
        }
    }

    /// The effect as it is now, if it is still in play.
    pub(crate) fn get_mut(&mut self, effect: &Effect<'p>) -> Option<&mut Effect<'p>> {
        self.slots.get_mut(usize::from(effect.place))?.0.as_mut().filter(|it| it.serial == effect.serial)
    }

    pub(crate) fn add(&mut self, mut effect: Effect<'p>) -> Effect<'p> {
        if self.free == END {
            self.free = self.slots.len() as Link;
            self.slots.push((None, [END; 2]));
        }
        effect.place = self.free;
        let slot = std::mem::replace(&mut self.slots[usize::from(effect.place)], (Some(effect), [END; 2]));
        self.free = slot.1[0];
        self.relink(&effect, END, [effect.place; 2]);
        self.count += 1;
        self.escapable += usize::from(!effect.rule.escapes.is_empty());
        self.fleeting += usize::from(effect.ends(Ends::THIS_TURN));
        effect
    }

    pub(crate) fn remove(&mut self, effect: &Effect<'p>) -> Option<Effect<'p>> {
        let effect = *self.get_mut(effect)?;
        let (_, next) =
            std::mem::replace(&mut self.slots[usize::from(effect.place)], (None, [self.free, END]));
        self.free = effect.place;
        self.relink(&effect, effect.place, next);
        self.count -= 1;
        self.escapable -= usize::from(!effect.rule.escapes.is_empty());
        self.fleeting -= usize::from(effect.ends(Ends::THIS_TURN));
        Some(effect)
    }

    /// On each of the effect's lists, points the link that led to `old` at another place.
    fn relink(&mut self, effect: &Effect<'p>, old: Link, new: [Link; 2]) {
        for (list, owner) in [effect.bearer, effect.source].into_iter().enumerate() {
            let mut link = &mut self.first[owner.index()][list];
            while *link != old {
                let place = usize::from(*link);
                link = &mut self.slots[place].1[list];
            }
            *link = new[list];
        }
    }
}
