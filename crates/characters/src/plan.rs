//! A character with every choice made: its own, or else the standard build's.

use highlander_statblock::{Ability, Problem, Scores};
use toml::Table;

use crate::Character;
use crate::book::{Book, Entry, Kind};
use crate::classes::Career;
use crate::gear::Gear;
use crate::names::{refuse_a_slip, same};

/// A second class asks this much of its main ability.
const MULTICLASS_SCORE: u8 = 13;

/// A feat, or an option of the class with this index.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub(crate) entry: &'static Entry,
    pub(crate) career: Option<usize>,
}

pub(crate) struct Plan<'c> {
    pub(crate) character: &'c Character,
    pub(crate) book: &'static Book,
    pub(crate) careers: Vec<Career>,
    /// Each class's standard build: its choices, and the rules that come with it.
    pub(crate) standards: Vec<(Character, Table)>,
    pub(crate) species: Option<&'static Entry>,
    pub(crate) choices: Vec<Choice>,
    pub(crate) gear: Gear,
    /// Names that the SRD lacks, each with what it is.
    pub(crate) unknown: Vec<(String, &'static str)>,
    pub(crate) warnings: Vec<String>,
}

impl Plan<'_> {
    pub(crate) fn level(&self) -> u8 {
        self.careers.iter().map(|career| career.level).sum()
    }

    /// A list that it gives, or else that of every class's standard build.
    pub(crate) fn listed(&self, key: fn(&Character) -> &Option<Vec<String>>) -> Vec<String> {
        let usual =
            || self.standards.iter().flat_map(|(standard, _)| key(standard).clone()).flatten().collect();
        key(self.character).clone().unwrap_or_else(usual)
    }

    pub(crate) fn is_unwanted(&self, name: &str) -> bool {
        self.character.without.iter().any(|unwanted| same(unwanted, name))
    }

    /// Before magic items.
    pub(crate) fn scores(&self) -> Scores {
        let score = |ability: &Ability| {
            let mut usual = self.standards.iter().map(|(standard, _)| &standard.scores);
            let first = usual.next().and_then(|scores| scores.get(ability)).map_or(10, |score| *score);
            let is_needed =
                usual.any(|scores| scores.get(ability).is_some_and(|it| Some(it) == scores.values().max()));
            let usual = if is_needed { first.max(MULTICLASS_SCORE) } else { first };
            self.character.scores.get(ability).map_or(usual, |score| *score)
        };
        std::array::from_fn(|index| score(&Ability::ALL[index])).into()
    }

    /// Notes a name that is not among `known`, or refuses it if it looks like a person's slip.
    pub(crate) fn lacks<'k>(
        &mut self,
        kind: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Result<(), Problem> {
        if !self.character.sheet {
            refuse_a_slip(kind.split_once(' ').map_or(kind, |(_, noun)| noun), name, known)?;
        }
        self.unknown.push((name.to_owned(), kind));
        Ok(())
    }

    /// The option of one of its classes, or else the feat, that has exactly this name.
    pub(crate) fn choice(&self, name: &str) -> Result<Option<Choice>, Problem> {
        let mut careers = self.careers.iter().enumerate();
        let option = careers.find_map(|(at, career)| Some((career.class?.options.find(name)?, Some(at))));
        let feat = self.book.shelf(Kind::Feat)?.find(name).map(|entry| (entry, None));
        Ok(option.or(feat).map(|(entry, career)| Choice { entry, career }))
    }

    pub(crate) fn take(&mut self, choice: Choice) {
        let is_new = !self.choices.iter().any(|it| std::ptr::eq(it.entry, choice.entry));
        if is_new && !self.is_unwanted(&choice.entry.name) {
            self.choices.push(choice);
        }
    }
}
