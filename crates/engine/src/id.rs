//! What a creature is known by.

/// A creature in a fight: its place in the line-up, or a later number if it was summoned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub(crate) u8);

impl Id {
    /// As an index, from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}
