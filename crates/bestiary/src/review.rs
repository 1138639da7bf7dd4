//! What was made of a user's monster: what `bestiary check` and `POST /monsters/check` give.

use highlander_statblock::{Checked, Edition, Section, Support};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{Found, Listing};

/// A monster's main numbers, the state of each of its features, and what looks wrong.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Review {
    /// Its main numbers, and the names of what is unmodelled.
    #[serde(flatten)]
    pub listing: Listing,
    /// The file that it is in.
    pub file: String,
    /// The line that it starts on, in a format that can hold several monsters.
    pub line: Option<usize>,
    /// The features and spells that the engine follows.
    pub understood: Vec<String>,
    /// Those that cannot change a fight in the pit, each with the reason.
    pub inert: Vec<Remark>,
    /// Those that are unmodelled, each with its original text or with what is missing.
    pub missing: Vec<Remark>,
    /// Those that are unmodelled only on a map, each with what is missing.
    pub missing_on_a_map: Vec<Remark>,
    /// The names of those in `missing` that lack only some clauses. The others are left out whole.
    pub in_part: Vec<String>,
    /// What looks wrong, and what was done about it.
    pub warnings: Vec<String>,
}

/// Something said of one feature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Remark {
    /// The feature's name.
    pub name: String,
    /// What is said.
    pub text: String,
}

impl Review {
    pub(crate) fn of(found: &Found, checked: &Checked, edition: Edition) -> Self {
        let mut review = Self {
            listing: Listing::of(checked, edition),
            file: found.place.clone(),
            line: found.line,
            understood: Vec::new(),
            inert: Vec::new(),
            missing: Vec::new(),
            missing_on_a_map: missing_on_a_map(checked)
                .map(|(name, text)| Remark { name: name.to_owned(), text: text.clone() })
                .collect(),
            in_part: checked
                .unmodelled()
                .filter(|name| checked.is_in_part(name))
                .map(str::to_owned)
                .collect(),
            warnings: checked.block().warnings.clone(),
        };
        for feature in checked.coverage() {
            let name = feature.name.to_string();
            match feature.support.clone() {
                Support::Modelled => review.understood.push(name),
                Support::Inert(text) => review.inert.push(Remark { name, text }),
                Support::Unmodelled(text) => review.missing.push(Remark { name, text }),
            }
        }
        if !checked
            .features()
            .iter()
            .any(|(section, feature)| *section == Section::Action && feature.is_active())
        {
            review.warnings.push("it has no action that the engine can take".to_owned());
        }
        review.warnings.extend(checked.grave_loss().map(|loss| format!("its odds will be in doubt: {loss}")));
        review.warnings.extend(crate::loose_ends::loose_ends(checked, found.member.is_some()));
        review
    }

    /// `monsters.xml:120`.
    pub fn place(&self) -> String {
        self.line.map_or_else(|| self.file.clone(), |line| format!("{}:{line}", self.file))
    }
}

/// What a map lacks and the pit does not, by the feature's name.
pub(crate) fn missing_on_a_map(checked: &Checked) -> impl Iterator<Item = (&str, &String)> {
    let only_there = checked.on_a_map().coverage().iter().filter(|entry| !checked.coverage().contains(entry));
    only_there.filter_map(|entry| match &entry.support {
        Support::Unmodelled(missing) => Some((entry.name.as_str(), missing)),
        _ => None,
    })
}
