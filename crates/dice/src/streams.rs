//! The streams of runs in a row. A short fight would spend a fifth of its time on its cipher, so the first
//! words of several runs are worked out side by side, in vector registers.

use multiversion::multiversion;

use crate::Stream;
use crate::stream::HEAD;

const RUNS: usize = 8;
const BLOCK: usize = 16;
const BLOCKS: usize = HEAD / BLOCK;
const LANES: usize = RUNS * BLOCKS;

/// By word, and then by lane.
type Blocks = [[u32; LANES]; BLOCK];

/// Gives the same dice as [`Stream::new`], and sooner if it is asked for runs in order.
#[derive(Clone, Debug)]
pub struct Streams {
    seed: u64,
    /// The first of the runs whose heads are ready.
    first: u64,
    heads: Blocks,
    stream: Stream,
}

impl Streams {
    /// The streams of `seed`.
    pub fn new(seed: u64) -> Self {
        let mut streams = Self { seed, first: 0, heads: [[0; LANES]; BLOCK], stream: Stream::new(seed, 0) };
        fill(&mut streams.heads, seed, 0);
        streams
    }

    /// The stream of run `index`.
    #[inline(always)]
    pub fn get(&mut self, index: u64) -> &mut Stream {
        let place = index % RUNS as u64;
        if index - place != self.first {
            self.first = index - place;
            fill(&mut self.heads, self.seed, self.first);
        }
        let word = |word: usize| self.heads[word % BLOCK][place as usize * BLOCKS + word / BLOCK];
        self.stream.restart(self.seed, index, word);
        &mut self.stream
    }
}

/// The compiler turns the loop over the lanes into the widest vectors that the processor has.
#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
fn fill(heads: &mut Blocks, seed: u64, first: u64) {
    for lane in 0..LANES as u32 {
        let key =
            [seed as u32, (seed >> 32) as u32, first as u32 + lane / BLOCKS as u32, (first >> 32) as u32];
        for (word, lanes) in block(key, lane % BLOCKS as u32).into_iter().zip(&mut *heads) {
            lanes[lane as usize] = word;
        }
    }
}

/// One block of Bernstein's ChaCha8, for a key whose second half is 0.
#[inline(always)]
fn block([a, b, c, d]: [u32; 4], counter: u32) -> [u32; BLOCK] {
    let start =
        [0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574, a, b, c, d, 0, 0, 0, 0, counter, 0, 0, 0];
    let end = double_round(double_round(double_round(double_round(start))));
    std::array::from_fn(|word| start[word].wrapping_add(end[word]))
}

#[inline(always)]
fn double_round(mut state: [u32; BLOCK]) -> [u32; BLOCK] {
    quarter_round(&mut state, [0, 4, 8, 12]);
    quarter_round(&mut state, [1, 5, 9, 13]);
    quarter_round(&mut state, [2, 6, 10, 14]);
    quarter_round(&mut state, [3, 7, 11, 15]);
    quarter_round(&mut state, [0, 5, 10, 15]);
    quarter_round(&mut state, [1, 6, 11, 12]);
    quarter_round(&mut state, [2, 7, 8, 13]);
    quarter_round(&mut state, [3, 4, 9, 14]);
    state
}

#[inline(always)]
fn quarter_round(state: &mut [u32; BLOCK], [a, b, c, d]: [usize; 4]) {
    let mut mix = |sum: usize, term: usize, mixed: usize, turn| {
        state[sum] = state[sum].wrapping_add(state[term]);
        state[mixed] = (state[mixed] ^ state[sum]).rotate_left(turn);
    };
    // A loop here is unrolled too late for the lanes to become vectors.
    mix(a, b, d, 16);
    mix(c, d, b, 12);
    mix(a, b, d, 8);
    mix(c, d, b, 7);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::DiceSource;

    /// A lone stream's words come from `rand_chacha`. A large die shows most of each, and is often drawn again.
    #[test]
    fn runs_get_the_dice_of_lone_streams_in_any_order() {
        let rolls = |stream: &mut Stream| (0..300).map(|_| stream.roll(60_000)).collect::<Vec<_>>();
        for seed in [0, 1, u64::MAX - 6] {
            let mut streams = Streams::new(seed);
            for index in (0..20).chain([u64::MAX, 3, 1 << 32, (1 << 32) - 1]) {
                assert_eq!(rolls(streams.get(index)), rolls(&mut Stream::new(seed, index)), "{seed} {index}");
            }
        }
    }
}
