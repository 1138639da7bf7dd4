//! A list of creatures that needs no heap and no bounds checks.

use std::ops::Deref;

use crate::Id;

/// An id is a byte, so any id is an index into an array of this length.
pub(crate) const IDS: usize = 256;

#[derive(Clone, Debug)]
pub(crate) struct Ids {
    len: u8,
    ids: [Id; IDS],
}

impl Default for Ids {
    #[inline]
    fn default() -> Self {
        Self { len: 0, ids: [Id::default(); IDS] }
    }
}

impl Ids {
    #[inline(always)]
    pub(crate) fn at(&self, place: u8) -> Id {
        self.ids[usize::from(place)]
    }

    #[inline(always)]
    pub(crate) fn count(&self) -> u8 {
        self.len
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    /// Makes it the first `count` ids, in order.
    #[inline(always)]
    pub(crate) fn count_off(&mut self, count: u8) {
        const FEW: u8 = 16;
        (0..FEW).for_each(|id| self.ids[usize::from(id)] = Id(id));
        (FEW..count).for_each(|id| self.ids[usize::from(id)] = Id(id));
        self.len = count;
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, id: Id) {
        self.ids[usize::from(self.len)] = id;
        self.len += 1;
    }

    /// Lists are short, so this swaps along the list: a call to copy memory costs more.
    #[inline(always)]
    pub(crate) fn insert(&mut self, place: u8, mut id: Id) {
        (place..self.len).for_each(|later| std::mem::swap(&mut self.ids[usize::from(later)], &mut id));
        self.push(id);
    }

    #[inline(always)]
    pub(crate) fn retain(&mut self, keeps: impl Fn(Id) -> bool) {
        let mut kept = 0;
        for place in 0..self.len {
            let id = self.at(place);
            self.ids[usize::from(kept)] = id;
            kept += u8::from(keeps(id));
        }
        self.len = kept;
    }
}

impl Extend<Id> for Ids {
    #[inline(always)]
    fn extend<I: IntoIterator<Item = Id>>(&mut self, ids: I) {
        self.len = ids.into_iter().fold(self.len, |len, id| {
            self.ids[usize::from(len)] = id;
            len + 1
        });
    }
}

impl Deref for Ids {
    type Target = [Id];

    #[inline(always)]
    fn deref(&self) -> &[Id] {
        &self.ids[..usize::from(self.len)]
    }
}
