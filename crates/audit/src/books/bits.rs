//! A small set.

/// A set of numbers. Past 63 they share their bits, so only its "no" is sure of those.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bits(u64);

impl Bits {
    pub(super) fn add(&mut self, number: u32) {
        self.0 |= 1 << (number % 64);
    }

    pub(super) fn add_all(&mut self, more: Self) {
        self.0 |= more.0;
    }

    pub(crate) fn has(self, number: u32) -> bool {
        self.0 >> (number % 64) & 1 == 1
    }
}

impl FromIterator<u32> for Bits {
    fn from_iter<I: IntoIterator<Item = u32>>(numbers: I) -> Self {
        let mut bits = Self::default();
        numbers.into_iter().for_each(|number| bits.add(number));
        bits
    }
}
