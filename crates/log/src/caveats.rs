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
    /// On a map, they kept moving and nobody got any nearer.
    Chase,
}

impl DrawReason {
    #[doc(hidden)]
    pub fn of(finish: Finish) -> Self {
        match finish {
            Finish::Wipeout => Self::Wipeout,
            Finish::Stalemate => Self::Stalemate,
            Finish::Runaway => Self::Runaway,
            Finish::Chase => Self::Chase,
            _ => Self::TimeUp,
        }
    }

    #[doc(hidden)]
    pub fn words(self) -> &'static str {
        match self {
            Self::Wipeout => "nobody is left standing",
            Self::Stalemate => "nobody can harm anybody",
            Self::TimeUp => "time is up",
            Self::Runaway => "its rules set each other off without end",
            Self::Chase => "it is a chase that nobody can end",
        }
    }
}

/// The rulings that have come into play, by feature.
#[derive(Debug, Default)]
#[doc(hidden)]
pub struct Rulings<'p>(BTreeSet<(&'p str, &'p str)>);

impl<'p> Rulings<'p> {
    pub fn meet(&mut self, creature: &'p Profile) {
        self.0.extend(creature.standing_rulings());
    }

    pub fn note(&mut self, used: &'p Move) {
        self.0.extend(used.ruling().map(|ruling| (used.name(), ruling)));
    }

    /// Each as `Feature: ruling`.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(feature, ruling)| [feature, ": ", ruling].concat())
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

/// What these creatures have that matters on a map and does nothing in the pit, as `Creature: Feature`, each once.
pub fn idle_in_the_pit<'p>(profiles: impl IntoIterator<Item = &'p Profile>) -> Vec<String> {
    let (mut features, mut seen) = (Vec::new(), BTreeSet::new());
    for profile in profiles {
        let new =
            profile.checked().idle_in_the_pit().filter(|feature| seen.insert((profile.name(), *feature)));
        features.extend(new.map(|feature| [profile.name(), ": ", feature].concat()));
    }
    features
}

/// What the stat blocks of a result's creatures leave in doubt. An empty list is not written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Shortfalls {
    /// Those of `unmodelled` that lack only some clauses. The others are left out whole.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub in_part: Vec<String>,
    /// What is unmodelled and could turn the answer, and which way the odds are off. Show these first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<String>,
    /// What looked wrong when a creature was imported, as `Creature: warning`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

impl Shortfalls {
    /// Those of these creatures, each creature once.
    pub fn of<'p>(profiles: impl IntoIterator<Item = &'p Profile>) -> Self {
        let (mut all, mut seen) = (Self::default(), BTreeSet::new());
        let is_short = |it: &&Profile| !it.unmodelled().is_empty() || !it.block().warnings.is_empty();
        for profile in profiles.into_iter().filter(is_short).filter(|it| seen.insert(it.name())) {
            let (name, checked) = (profile.name(), profile.checked());
            let in_part = checked.unmodelled().filter(|feature| checked.is_in_part(feature));
            all.in_part.extend(in_part.map(|feature| format!("{name}: {feature}")));
            let doubt = |loss| format!("{name}: {loss}. The odds of its side are likely too low.");
            all.doubts.extend(checked.grave_loss().map(doubt));
            all.warnings.extend(checked.block().warnings.iter().map(|warning| format!("{name}: {warning}")));
        }
        all
    }
}
