//! The speed limit: the plain duel with every number written into the code.

use std::hint::black_box;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::{Fallible, Runner};

/// Each attack as its number of dice, their sides, and its modifier. All are at +7.
const TROLL: [(u32, u32, u32); 3] = [(1, 6, 4), (2, 6, 4), (2, 6, 4)];
const OWLBEAR: [(u32, u32, u32); 2] = [(1, 10, 5), (2, 8, 5)];

/// Takes a die off the top of a random word, and leaves the rest for the next die.
#[inline(always)]
fn die(word: &mut u32, sides: u32) -> u32 {
    let product = u64::from(*word) * u64::from(sides);
    *word = product as u32;
    (product >> 32) as u32 + 1
}

/// Says whether the target drops. One word gives an attack's d20 and its damage.
#[inline(always)]
fn turn<const N: usize>(
    rng: &mut ChaCha8Rng,
    attacks: [(u32, u32, u32); N],
    armor_class: u32,
    hit_points: &mut i32,
) -> bool {
    attacks.into_iter().any(|(count, sides, modifier)| {
        let mut word = rng.next_u32();
        let d20 = die(&mut word, 20);
        if d20 + 7 >= armor_class {
            let dice = if d20 == 20 { 2 * count } else { count };
            *hit_points -= ((0..dice).map(|_| die(&mut word, sides)).sum::<u32>() + modifier) as i32;
        }
        *hit_points <= 0
    })
}

pub(crate) fn runner() -> Fallible<Runner> {
    Ok(Box::new(|fights| _ = black_box(fights.filter(|index| troll_wins(*index)).count())))
}

/// Whether the troll wins duel number `index`, on a ChaCha8 stream of its own.
fn troll_wins(index: u64) -> bool {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&index.to_le_bytes());
    let mut rng = ChaCha8Rng::from_seed(key);
    let mut word = rng.next_u32();
    let (troll_roll, owlbear_roll) = (die(&mut word, 20), die(&mut word, 20));
    let mut is_trolls_turn =
        troll_roll > owlbear_roll || (troll_roll == owlbear_roll && die(&mut word, 2) == 1);
    let (mut troll, mut owlbear) = (84, 59);
    loop {
        if is_trolls_turn && turn(&mut rng, TROLL, 13, &mut owlbear) {
            return true;
        }
        if turn(&mut rng, OWLBEAR, 15, &mut troll) {
            return false;
        }
        is_trolls_turn = true;
    }
}
