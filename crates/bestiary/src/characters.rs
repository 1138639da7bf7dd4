//! Character files, party files and sheets as stat blocks, and the telling of those from monster files.

use highlander_characters::{Character, Party};
use highlander_statblock::{Edition, Problem, StatBlock};
use toml::Table;

use crate::{Error, Found, Member, format_1, library};

impl Found {
    /// Reads the text of a monster file or a character file. `place` is what errors call it.
    ///
    /// A character that names no edition is of 2014. [`Findings`](crate::Findings) takes an edition, and reads parties too.
    pub fn from_toml(text: &str, place: &str) -> Result<Self, Error> {
        let [found] = Self::all_in_toml(text, place, Edition::default())?
            .try_into()
            .map_err(|_| Error::at(place, Problem::new("it is a party, and one creature is wanted")))?;
        Ok(found)
    }

    /// Builds a character by the rules of its own edition, or else of this one. `place` is what errors call it.
    #[doc(hidden)]
    pub fn from_character(character: &Character, edition: Edition, place: &str) -> Result<Self, Error> {
        let block = character.build(edition, library(character.edition.unwrap_or(edition))?);
        let block = block.map_err(|problem| Error::at(place, problem))?;
        let member =
            Member { slug: block.slug(), back_rank: character.is_in_the_back_rank(edition), party: None };
        Ok(Self { place: place.to_owned(), member: Some(member), ..block.into() })
    }

    /// Reads a monster file, a character file or a party file. `edition` is for characters that name none.
    #[doc(hidden)]
    pub fn all_in_toml(text: &str, place: &str, edition: Edition) -> Result<Vec<Self>, Error> {
        let here = |problem| Error::at(place, problem);
        let whole =
            |block: StatBlock| vec![Self { place: place.to_owned(), text: text.into(), ..block.into() }];
        // Most files are monsters', which this spares a second reading.
        let mut starts = text.lines().map(|line| line.trim_start_matches([' ', '\t', '[', '"', '\'']));
        if !starts.any(|line| line.starts_with("class") || line.starts_with("character")) {
            return StatBlock::from_toml(text).map(whole).map_err(here);
        }
        let keys: Table = text.parse().map_err(|error| here(Problem::of_toml(&error, text)))?;
        if keys.contains_key("character") {
            let party = Party::from_toml(text).map_err(here)?;
            let starts =
                text.lines().enumerate().filter(|(_, line)| line.trim_start().starts_with("[[character]]"));
            let starts = starts.map(|(index, _)| Some(index + 1)).chain(std::iter::repeat(None));
            let members = party.characters.iter().zip(starts).map(|(character, line)| {
                let mut found = Self::written_in(text, line, character, edition, place)?;
                found.member.iter_mut().for_each(|member| member.party.clone_from(&party.name));
                Ok(found)
            });
            members.collect()
        } else if !keys.contains_key("class") {
            StatBlock::from_toml(text).map(whole).map_err(here)
        } else if format_1::is_meant(&keys) {
            format_1::read_file(keys).map(whole).map_err(|problem| here(located(problem, text, None)))
        } else {
            Ok(vec![Self::written_in(
                text,
                None,
                &Character::from_toml(text).map_err(here)?,
                edition,
                place,
            )?])
        }
    }

    fn written_in(
        text: &str,
        line: Option<usize>,
        character: &Character,
        edition: Edition,
        place: &str,
    ) -> Result<Self, Error> {
        match Self::from_character(character, edition, place) {
            Ok(found) => Ok(Self { line, text: text.into(), ..found }),
            Err(Error::Unusable { place, problem }) => Err(Error::at(place, located(problem, text, line))),
            Err(error) => Err(error),
        }
    }
}

/// Building a character loses its lines, so this looks, from its `start`, for the first thing that the message quotes.
fn located(mut problem: Problem, text: &str, start: Option<usize>) -> Problem {
    let mut quoted = problem.message.split('`').skip(1).step_by(2);
    let lines = || text.lines().enumerate().skip(start.unwrap_or(0));
    let own =
        || lines().take_while(|(_, line)| start.is_none() || !line.trim_start().starts_with("[[character]]"));
    let found = quoted.find_map(|words| own().find(|(_, line)| line.contains(words)));
    problem.line = found.map(|(index, _)| index + 1).or(start);
    problem
}
