//! `highlander balance`.

use clap::Args;
use highlander_balance::{BalanceQuestion, Form, Headcount, Risk, Wish};
use highlander_sim::odds::Difficulty;

use crate::failure::Outcome;
use crate::monsters::{Narrowing, look_up_one};
use crate::session::Session;

const EXAMPLES: &str = r#"Examples:
  highlander balance party-5 --difficulty high
  highlander balance party-3 --difficulty moderate --type undead --ground room
  highlander balance party-5 --death 10% --number 3..6
  highlander balance party-7 --difficulty deadly --including vampire-spawn
  highlander balance --scenario examples/crypt-boss.toml"#;

/// Encounters that are as hard for a party as you ask
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("sides", |it| it.value_name("PARTY").help("The party: `party-5`, `\"paladin-6, wizard-6\"`, or the path of a party")))]
#[command(mut_arg("scenario", |it| it.help("Take the party, the terms and the wishes from a file; flags add to it")))]
pub(crate) struct Balance {
    /// The verdict that they should earn
    #[arg(long, value_name = "low|moderate|high|deadly", required_unless_present_any = ["death", "scenario"])]
    difficulty: Option<Difficulty>,

    /// Or how often someone should die: 10%
    #[arg(long, value_name = "PERCENT", conflicts_with = "difficulty")]
    death: Option<Risk>,

    /// How many enemies: 4, 3..6 or 10.. [default: 1..20]
    #[arg(long, value_name = "RANGE")]
    number: Option<Headcount>,

    /// A monster that each must have: a name, or the path of a monster file
    #[arg(long, value_name = "MONSTER")]
    including: Option<String>,

    /// How many encounters to find [default: 5]
    #[arg(long, value_name = "N")]
    count: Option<usize>,

    #[command(flatten)]
    narrowing: Narrowing,

    #[command(flatten)]
    session: Session,
}

impl Balance {
    pub(crate) fn run(self) -> Outcome {
        let mut wish = Wish::default();
        let terms = self.session.setup.scenario_from(|path, edition| {
            let terms;
            (terms, wish) = Form::read(path, edition)?;
            Ok(terms)
        })?;
        if self.difficulty.is_some() || self.death.is_some() {
            (wish.difficulty, wish.death) = (self.difficulty, self.death);
        }
        (wish.number, wish.count) = (self.number.or(wish.number), self.count.or(wish.count));
        wish.filter = self.narrowing.laid_over(wish.filter);
        let mut catalogue = self.session.setup.whole_catalogue(terms.edition)?;
        if let Some(name) = &self.including {
            // The file's own monsters are not in the catalogue yet.
            let is_filed = terms.stocked(&catalogue)?.find(name).is_ok();
            wish.including = Some(if is_filed {
                name.clone()
            } else {
                look_up_one(name, &mut catalogue)?.slug().to_owned()
            });
        }
        let question = BalanceQuestion::new(&terms, &wish, &catalogue)?;
        self.session.answer(|effort| question.answer(effort), |answer| answer.text().to_string())
    }
}
