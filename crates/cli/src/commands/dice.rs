//! `highlander dice`.

use clap::Args;
use highlander_damage::dice::DiceRequest;

use crate::failure::{Failure, Outcome};
use crate::output::Formats;

const EXAMPLES: &str = "\
Notation:
  2d6+1d4-1  d%         sums and differences; d% is d100
  4d6kh3  2d20kl1       keep the highest or the lowest; dl and dh drop
  2d6ro1  2d6ro<=2      reroll those faces once
  2d6min3               count a lower face as 3
  1d6!                  on the highest face, roll again and add

Examples:
  highlander dice 4d6kh3
  highlander dice \"2d20kh1 + 5\" --at-least 17
  highlander dice 8d6 --svg fireball.svg
  highlander dice 4d6kh3 --roll --times 6";

/// The exact distribution of some dice, or a roll of them
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Dice {
    /// The dice, such as `4d6kh3` or `2d6 + 3`
    #[arg(required = true, allow_negative_numbers = true)]
    expression: Vec<String>,

    #[command(flatten)]
    request: DiceRequest,

    #[command(flatten)]
    output: Formats,
}

impl Dice {
    pub(crate) fn run(mut self) -> Outcome {
        self.request.expression = self.expression.join(" ");
        let report = self.request.solve().map_err(Failure::bad_input)?;
        self.output.show(&report, || &report)
    }
}
