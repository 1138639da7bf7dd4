//! Why a name, a side or a file was refused.

use highlander_statblock::Problem;

/// Bad input, with its place and its cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Nothing has this name.
    #[error("no monster is called `{name}`; {}", advice(.nearest))]
    Unknown {
        /// What was asked for.
        name: String,
        /// The slugs that it could be a slip for.
        nearest: Vec<String>,
    },
    /// A side is not written as one.
    #[error("{0}")]
    Side(String),
    /// A file or a stat block cannot be used.
    #[error("{place}{}: {}", .problem.line.map(|line| format!(":{line}")).unwrap_or_default(), .problem.message)]
    Unusable {
        /// The file's path, or the stat block's name.
        place: String,
        /// What is wrong, and on which line.
        problem: Problem,
    },
}

impl Error {
    pub(crate) fn at(place: impl ToString, problem: Problem) -> Self {
        Self::Unusable { place: place.to_string(), problem }
    }
}

fn advice(nearest: &[String]) -> String {
    match nearest {
        [] => "`highlander bestiary list` names them all".to_owned(),
        _ => format!("did you mean `{}`?", nearest.join("` or `")),
    }
}
