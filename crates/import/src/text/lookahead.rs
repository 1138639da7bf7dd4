//! What the first few words of a pattern can be, which turns most text away at once.

use super::word::{Class, Word, key};

/// How many words are looked at.
const DEPTH: usize = 3;

/// The end of the words counts as a full stop.
const STOP: u64 = key(".");

#[derive(Clone, Copy)]
pub(super) struct Lookahead {
    /// Bit `n` is set if the pattern can end after `n` words, where `n` is less than the depth.
    lengths: u8,
    places: [Place; DEPTH],
}

/// The words that can be at one place, and a few that share their bits.
#[derive(Clone, Copy, Default)]
struct Place {
    keys: [u64; 4],
    classes: Class,
}

impl Place {
    const ANY: Self = Self { keys: [u64::MAX; 4], classes: Class::empty() };

    fn bit(key: u64) -> (usize, u64) {
        ((key >> 38 & 3) as usize, 1 << (key >> 32 & 63))
    }

    fn has(&self, key: u64) -> bool {
        let (at, bit) = Self::bit(key);
        self.keys[at] & bit != 0
    }

    fn add(&mut self, other: &Self) {
        self.keys.iter_mut().zip(other.keys).for_each(|(own, more)| *own |= more);
        self.classes |= other.classes;
    }
}

impl Lookahead {
    /// Of no words at all.
    pub(super) fn empty() -> Self {
        Self { lengths: 1, places: Default::default() }
    }

    /// Of any number of any words.
    pub(super) fn gap() -> Self {
        Self { lengths: (1 << DEPTH) - 1, places: [Place::ANY; DEPTH] }
    }

    /// Of one word that has one of these keys or classes.
    pub(super) fn word(keys: &[u64], classes: Class) -> Self {
        let mut first = Place { classes, ..Place::default() };
        keys.iter().map(|key| Place::bit(*key)).for_each(|(at, bit)| first.keys[at] |= bit);
        Self::one(first)
    }

    pub(super) fn any_word() -> Self {
        Self::one(Place::ANY)
    }

    pub(super) fn stop() -> Self {
        Self::word(&[STOP], Class::empty())
    }

    fn one(first: Place) -> Self {
        let mut one = Self { lengths: 1 << 1, ..Self::empty() };
        one.places[0] = first;
        one
    }

    pub(super) fn or(mut self, other: &Self) -> Self {
        self.lengths |= other.lengths;
        self.places.iter_mut().zip(&other.places).for_each(|(own, more)| own.add(more));
        self
    }

    pub(super) fn then(mut self, next: &Self) -> Self {
        let lengths = std::mem::take(&mut self.lengths);
        for length in (0..DEPTH).filter(|length| lengths >> length & 1 != 0) {
            self.lengths |= next.lengths << length & ((1 << DEPTH) - 1);
            self.places[length..].iter_mut().zip(&next.places).for_each(|(own, more)| own.add(more));
        }
        self
    }

    /// False only if the pattern cannot fit `words`.
    #[inline]
    pub(super) fn admits(&self, words: &[Word]) -> bool {
        for (at, place) in self.places.iter().enumerate() {
            if self.lengths >> at & 1 != 0 {
                break;
            }
            let (key, class) = words.get(at).map_or((STOP, Class::empty()), |word| (word.key, word.class));
            if !place.has(key) && !place.classes.intersects(class) {
                return false;
            }
        }
        true
    }
}
