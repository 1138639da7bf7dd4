//! What a result must own up to: why nobody won, and which rules were simplified or left out.

use std::collections::BTreeSet;

use highlander_engine::{Finish, Move, Profile};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Why nobody won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DrawReason {
    /// The last of each side fell together.
    Wipeout,
    /// Nobody could harm anybody.
    Stalemate,
    /// It reached the limit on rounds.
    TimeUp,
    /// Rules set each other off without end.
    Runaway,
}

impl DrawReason {
    pub(crate) fn of(finish: Finish) -> Self {
        match finish {
            Finish::Wipeout => Self::Wipeout,
            Finish::Stalemate => Self::Stalemate,
            Finish::Runaway => Self::Runaway,
            _ => Self::TimeUp,
        }
    }

    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Wipeout => "nobody is left standing",
            Self::Stalemate => "nobody can harm anybody",
            Self::TimeUp => "time is up",
            Self::Runaway => "its rules set each other off without end",
        }
    }
}

/// The rulings that have come into play, by feature.
#[derive(Debug, Default)]
pub(crate) struct Rulings<'p>(BTreeSet<(&'p str, &'p str)>);

impl<'p> Rulings<'p> {
    pub(crate) fn meet(&mut self, creature: &'p Profile) {
        self.0.extend(creature.standing_rulings());
    }

    pub(crate) fn note(&mut self, used: &'p Move) {
        self.0.extend(used.ruling().map(|ruling| (used.name(), ruling)));
    }

    /// Each as `Feature: ruling`.
    pub(crate) fn lines(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(feature, ruling)| format!("{feature}: {ruling}"))
    }
}

/// What the engine does not follow in these creatures, each feature once.
pub fn unmodelled<'p>(profiles: impl IntoIterator<Item = &'p Profile>) -> Vec<String> {
    let (mut features, mut seen) = (Vec::new(), BTreeSet::new());
    for profile in profiles {
        let new = profile.unmodelled().iter().filter(|feature| seen.insert((profile.name(), *feature)));
        features.extend(new.map(|feature| format!("{}: {feature}", profile.name())));
    }
    features
}
