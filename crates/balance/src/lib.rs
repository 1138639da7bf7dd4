//! Encounters that suit a party. It serves the command and the route, and promises nothing to other programs.
//!
//! | Module | Job |
//! |---|---|
//! | `wish` | what a user asks for |
//! | `aim` | how dangerous a fight should be, and which way one misses that |
//! | `recipes` | the monsters that make sense together |
//! | `search` | how many of them, from as few fights as will tell |
//! | `question` | from a wish to its finalists, fought again on fresh dice |
//! | `answer`, `show` | what they came to as JSON, and as text, a table and a chart |
#![doc(hidden)]

mod aim;
mod answer;
mod question;
mod recipes;
mod search;
mod show;
mod wish;

pub use aim::Risk;
pub use answer::{Balance, Encounter};
pub use question::BalanceQuestion;
pub use recipes::Shape;
pub use wish::{Form, Headcount, Wish};

use highlander_sim::ScenarioError;

fn invalid<T>(message: impl Into<String>) -> Result<T, ScenarioError> {
    Err(ScenarioError::Invalid(message.into()))
}
