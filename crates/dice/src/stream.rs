//! Where rolls come from.

use rand_chacha::ChaCha8Core;
use rand_chacha::rand_core::SeedableRng;
use rand_chacha::rand_core::block::Generator;

/// A source of chance. Fights use a [`Stream`]; a test scripts the rolls, and a drill loads them.
pub trait DiceSource {
    /// Rolls one die and returns its face, from 1 to `sides`.
    fn roll(&mut self, sides: u16) -> u16;

    /// Picks an index below `count` evenly. This breaks a tie or chooses a target: it is no die.
    fn pick(&mut self, count: u16) -> u16;
}

/// A seed for someone who gave none. It is below 2^53, so that JavaScript reads it whole.
#[doc(hidden)]
pub fn fresh_seed() -> u64 {
    rand::random::<u64>() >> 11
}

/// Each ChaCha word is cut in two, so that one refill lasts a short fight.
const DRAWS_PER_REFILL: usize = 128;

/// The words of a stream that can be worked out ahead: two ChaCha blocks, or half of a refill.
pub(crate) const HEAD: usize = 32;

/// The dice of one fight: a ChaCha8 stream whose key is a seed and the fight's index.
///
/// The mapping from words to faces is ours, and so never changes with a dependency.
#[derive(Clone, Debug)]
pub struct Stream {
    words: [u32; DRAWS_PER_REFILL / 2],
    next: usize,
    key: [u64; 4],
    cipher: Option<ChaCha8Core>,
    /// The draws at the start of the next refill that have been used already.
    spent: usize,
}

impl Stream {
    /// The stream of run `index` under `seed`.
    #[inline(always)]
    pub fn new(seed: u64, index: u64) -> Self {
        Self::for_purpose(seed, index, 0)
    }

    /// A stream for something beside the run's dice, such as drawing its line-up. Purpose 0 is the dice.
    #[inline(always)]
    pub fn for_purpose(seed: u64, index: u64, purpose: u64) -> Self {
        Self { words: [0; _], next: DRAWS_PER_REFILL, key: [seed, index, purpose, 0], cipher: None, spent: 0 }
    }

    /// Starts again as [`Self::new`] would, given each of the first words.
    #[inline(always)]
    pub(crate) fn restart(&mut self, seed: u64, index: u64, head: impl Fn(usize) -> u32) {
        (0..HEAD).for_each(|word| self.words[HEAD + word] = head(word));
        (self.next, self.spent, self.key, self.cipher) = (2 * HEAD, 2 * HEAD, [seed, index, 0, 0], None);
    }

    /// The next draw, unless a refill is due. A word's low half comes first.
    #[inline(always)]
    fn peek(&self) -> Option<u16> {
        let draws: &[u16; DRAWS_PER_REFILL] = bytemuck::cast_ref(&self.words);
        draws.get(self.next ^ usize::from(cfg!(target_endian = "big"))).copied()
    }

    fn refill(&mut self) {
        let seeded = || ChaCha8Core::from_seed(bytemuck::cast(self.key.map(u64::to_le_bytes)));
        self.cipher.get_or_insert_with(seeded).generate(&mut self.words);
        self.next = std::mem::take(&mut self.spent);
    }

    /// Lemire's method: the next fair draw times `count`, whose upper half is an index below `count`.
    #[inline(always)]
    fn scaled(&mut self, count: u16) -> u32 {
        let product = match self.peek() {
            Some(draw) if times(draw, count) as u16 >= count => times(draw, count),
            _ => self.seek_fair_draw(count),
        };
        self.next += 1;
        product
    }

    /// Gives the product, and leaves `next` at the draw that made it.
    #[cold]
    #[inline(never)]
    fn seek_fair_draw(&mut self, count: u16) -> u32 {
        loop {
            match self.peek() {
                Some(draw) if is_fair(draw, count) => return times(draw, count),
                Some(_) => self.next += 1,
                None => self.refill(),
            }
        }
    }
}

#[inline(always)]
fn times(draw: u16, count: u16) -> u32 {
    u32::from(draw) * u32::from(count)
}

/// A few draws would favour some outcomes. There are fewer than `count` of them.
fn is_fair(draw: u16, count: u16) -> bool {
    times(draw, count) as u16 >= count.wrapping_neg().checked_rem(count).unwrap_or(0)
}

impl DiceSource for Stream {
    #[inline(always)]
    fn roll(&mut self, sides: u16) -> u16 {
        ((self.scaled(sides) + (1 << 16)) >> 16) as u16
    }

    #[inline(always)]
    fn pick(&mut self, count: u16) -> u16 {
        (self.scaled(count) >> 16) as u16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_face_has_the_same_number_of_draws() {
        for sides in [1, 2, 3, 4, 6, 8, 10, 12, 20, 100, 322, 1000] {
            let mut faces = vec![0u32; usize::from(sides)];
            for draw in (0..=u16::MAX).filter(|draw| is_fair(*draw, sides)) {
                faces[(times(draw, sides) >> 16) as usize] += 1;
            }
            assert_eq!(faces, vec![65_536 / u32::from(sides); usize::from(sides)], "d{sides}");
        }
    }

    /// The published ChaCha8 keystream for a zero key starts 3e 00 ef 2f 89 5f 40 d6 7f 5b b8 e8.
    #[test]
    fn faces_follow_the_published_keystream() {
        let mut stream = Stream::new(0, 0);
        for draw in [0x003e_u32, 0x2fef, 0x5f89, 0xd640, 0x5b7f, 0xe8b8] {
            assert_eq!(u32::from(stream.roll(20)), draw * 20 / 65_536 + 1);
        }
    }

    #[test]
    fn seed_index_and_purpose_each_give_other_dice() {
        let rolls = |(seed, index, purpose)| {
            let mut stream = Stream::for_purpose(seed, index, purpose);
            (0..300).map(|_| stream.roll(20)).collect::<Vec<_>>()
        };
        let streams = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)].map(rolls);
        assert_eq!(streams.iter().collect::<std::collections::HashSet<_>>().len(), 4);
    }
}
