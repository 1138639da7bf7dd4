//! A character's levels in each of its classes, and its subclasses.

use std::ops::RangeInclusive;

use highlander_statblock::{Edition, Problem, slug};

use crate::Character;
use crate::book::{Book, Casting, Class, classes};
use crate::names::{Words, title, unknown};

/// The levels that a character can have.
pub const LEVELS: RangeInclusive<u8> = 1..=20;

/// What the names of subclasses have in common.
const HEADINGS: &str = "path college domain circle way warrior oath patron school archetype";

/// Its levels in one class.
pub(crate) struct Career {
    /// `Paladin`.
    pub(crate) name: String,
    pub(crate) level: u8,
    /// `None` for a sheet's class that the SRD lacks.
    pub(crate) class: Option<&'static Class>,
    /// As the class file names it.
    pub(crate) subclass: Option<&'static str>,
}

impl Career {
    pub(crate) fn casting(&self) -> Option<Casting> {
        self.class?.casting
    }

    /// Its subclass that goes by `name`. A class has one in each edition, and either's name will do.
    pub(crate) fn subclass_called(&self, name: &str) -> Option<&'static str> {
        let common = Words::of(&format!("{HEADINGS} {}", self.name));
        let wanted = Words::of(name.split(['(', ':']).next()?).without(&common);
        let mut own = self.class?.subclass.keys().map(String::as_str);
        let is_it = |known: &str| Words::of(known).includes(&wanted);
        own.clone().find(|known| is_it(known)).or_else(|| {
            let twins =
                Edition::ALL.iter().filter_map(|edition| Book::of(*edition).class(&self.name).ok()?);
            twins.flat_map(|class| class.subclass.keys()).find(|known| is_it(known)).and(own.next())
        })
    }
}

/// Reads `class` and `level`.
pub(crate) fn careers(character: &Character, book: &'static Book) -> Result<Vec<Career>, Problem> {
    let parts: Vec<_> =
        character.class.split([',', '/']).map(str::trim).filter(|it| !it.is_empty()).collect();
    if parts.is_empty() {
        return Err(Problem::new("a character needs a `class`, such as \"paladin 6\""));
    }
    let mut careers: Vec<Career> = Vec::new();
    for part in &parts {
        let name = part.trim_end_matches(|c: char| c.is_ascii_digit());
        let level = match &part[name.len()..] {
            "" => character.level.filter(|_| parts.len() == 1),
            digits => digits.parse().ok(),
        };
        let name = name.trim_end_matches([' ', '-']);
        let class = book.class(name)?;
        if class.is_none() && (!character.sheet || slug(name).is_empty()) {
            return Err(unknown("class", name, classes(book.edition)));
        }
        let level = level.filter(|level| LEVELS.contains(level)).ok_or_else(|| {
            Problem::new(format!("`{part}` needs a level from 1 to 20: write `class = \"{name} 5\"`"))
        })?;
        let name = title(&name.to_lowercase());
        if careers.iter().any(|career| career.name == name) {
            return Err(Problem::new(format!("`class` has {name} twice")));
        }
        careers.push(Career { name, level, class, subclass: None });
    }
    let total: u32 = careers.iter().map(|career| u32::from(career.level)).sum();
    if total > u32::from(*LEVELS.end()) {
        return Err(Problem::new(format!("the levels in `class` come to {total}, and can be 20 at most")));
    }
    if let Some(level) = character.level.filter(|level| u32::from(*level) != total) {
        return Err(Problem::new(format!("`level` is {level}, but the levels in `class` come to {total}")));
    }
    Ok(careers)
}
