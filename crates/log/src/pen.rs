//! Writing words and numbers into one buffer. With `format!`, a log takes as long as its fight.

use std::fmt::Display;
use std::io::Write;

use highlander_statblock::Formula;

/// Something that has one way to be written in a sentence.
pub(crate) trait Say {
    fn say(&self, out: &mut Vec<u8>);

    /// The same, as a text of its own.
    fn said(&self) -> String {
        let mut text = Vec::with_capacity(128);
        self.say(&mut text);
        // It is made of whole strings.
        String::from_utf8(text).unwrap_or_default()
    }
}

/// Writes each part in turn.
macro_rules! say {
    ($out:expr, $($part:expr),+ $(,)?) => {{ $($crate::pen::Say::say(&$part, $out);)+ }};
}

pub(crate) use say;

impl Say for str {
    #[inline(always)]
    fn say(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.as_bytes());
    }
}

impl<T: Say + ?Sized> Say for &T {
    #[inline(always)]
    fn say(&self, out: &mut Vec<u8>) {
        (**self).say(out);
    }
}

macro_rules! numbers {
    ($($number:ty),+) => {$(
        impl Say for $number {
            #[inline(never)]
            fn say(&self, out: &mut Vec<u8>) {
                let Some(digits) = TryInto::<usize>::try_into(*self).ok().and_then(|it| DIGITS.get(it)) else {
                    return say_any(self, out);
                };
                let end = out.len() + usize::from(digits[3]);
                out.extend_from_slice(digits);
                out.truncate(end);
            }
        }
    )+};
}

numbers!(u8, u16, u32, u64, usize, i32);

/// The digits of each number below 1000, which is nearly every one in a fight, and last how many they are.
static DIGITS: [[u8; 4]; 1000] = {
    let (mut all, mut number) = ([[0; 4]; 1000], 0);
    while number < 1000 {
        let [hundreds, tens, ones] = [(number / 100) as u8, (number / 10 % 10) as u8, (number % 10) as u8];
        all[number] = match number {
            ..10 => [b'0' + ones, 0, 0, 1],
            10..100 => [b'0' + tens, b'0' + ones, 0, 2],
            _ => [b'0' + hundreds, b'0' + tens, b'0' + ones, 3],
        };
        number += 1;
    }
    all
};

#[cold]
fn say_any(number: &dyn Display, out: &mut Vec<u8>) {
    // Writing to a vector cannot fail.
    let _ = write!(out, "{number}");
}

/// `+3` or `-1`.
pub(crate) struct Signed(pub(crate) i32);

impl Say for Signed {
    fn say(&self, out: &mut Vec<u8>) {
        if self.0 < 0 { say!(out, self.0) } else { say!(out, "+", self.0) }
    }
}

impl Say for Formula {
    fn say(&self, out: &mut Vec<u8>) {
        match *self {
            Self { count: 0, modifier, .. } => say!(out, modifier),
            Self { count, sides, modifier: 0 } => say!(out, count, "d", sides),
            Self { count, sides, modifier } => say!(out, count, "d", sides, Signed(modifier)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_dice_are_said_as_they_are_displayed() {
        for number in (-1100..1100).chain([i32::MIN, 65_536, i32::MAX]) {
            assert_eq!((number.said(), Signed(number).said()), (number.to_string(), format!("{number:+}")));
        }
        assert_eq!(u64::MAX.said(), u64::MAX.to_string());
        for dice in ["7", "-1", "1d4", "2d6+4", "1000d1000-100000"] {
            assert_eq!(dice.parse::<Formula>().unwrap().said(), dice);
        }
    }
}
