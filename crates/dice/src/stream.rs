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

/// Each ChaCha word is cut in two, so that one refill lasts a short fight.
const DRAWS_PER_REFILL: usize = 128;

/// The dice of one fight: a ChaCha8 stream whose key is a seed and the fight's index.
///
/// The mapping from words to faces is ours, and so never changes with a dependency.
#[derive(Clone, Debug)]
pub struct Stream {
    draws: [u16; DRAWS_PER_REFILL],
    next: usize,
    cipher: ChaCha8Core,
}

impl Stream {
    /// The stream of run `index` under `seed`.
    #[inline]
    pub fn new(seed: u64, index: u64) -> Self {
        Self::for_purpose(seed, index, 0)
    }

    /// A stream for something beside the run's dice, such as drawing its line-up. Purpose 0 is the dice.
    #[inline]
    pub fn for_purpose(seed: u64, index: u64, purpose: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&index.to_le_bytes());
        key[16..24].copy_from_slice(&purpose.to_le_bytes());
        Self { draws: [0; DRAWS_PER_REFILL], next: DRAWS_PER_REFILL, cipher: ChaCha8Core::from_seed(key) }
    }

    #[cold]
    fn refill(&mut self) {
        let mut words = [0; DRAWS_PER_REFILL / 2];
        self.cipher.generate(&mut words);
        for (pair, word) in self.draws.chunks_exact_mut(2).zip(words) {
            pair[0] = word as u16;
            pair[1] = (word >> 16) as u16;
        }
    }

    #[inline]
    fn draw(&mut self) -> u16 {
        let next = if self.next < DRAWS_PER_REFILL {
            self.next
        } else {
            self.refill();
            0
        };
        self.next = next + 1;
        self.draws[next]
    }
}

/// Lemire's multiply-and-shift. `None` is one of the few draws that would favour an outcome.
#[inline]
fn scale(draw: u16, count: u16) -> Option<u16> {
    let product = u32::from(draw) * u32::from(count);
    let low = product as u16;
    (low >= count || !is_surplus(low, count)).then_some((product >> 16) as u16)
}

#[cold]
fn is_surplus(low: u16, count: u16) -> bool {
    low < count.wrapping_neg() % count
}

impl DiceSource for Stream {
    #[inline]
    fn roll(&mut self, sides: u16) -> u16 {
        self.pick(sides) + 1
    }

    #[inline]
    fn pick(&mut self, count: u16) -> u16 {
        loop {
            if let Some(index) = scale(self.draw(), count) {
                return index;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_face_has_the_same_number_of_draws() {
        for sides in [1, 2, 3, 4, 6, 8, 10, 12, 20, 100, 322, 1000] {
            let mut faces = vec![0u32; usize::from(sides)];
            for face in (0..=u16::MAX).filter_map(|draw| scale(draw, sides)) {
                faces[usize::from(face)] += 1;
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
