//! The embedded classes, species, feats and gear of an edition, each read when it is first asked for.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use highlander_data::{File, files_in};
use highlander_statblock::{Ability, Edition, Problem, slug};
use serde::Deserialize;
use toml::{Table, Value};

use crate::layers::merge;
use crate::names::{Words, title};
use crate::written::{read, take};

/// `barbarian`, `bard` and so on.
pub fn classes(edition: Edition) -> impl Iterator<Item = &'static str> {
    Book::of(edition).classes.keys().copied()
}

/// A class file.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Class {
    pub(crate) hit_die: u8,
    pub(crate) saves: Vec<Ability>,
    pub(crate) casting: Option<Casting>,
    #[serde(default)]
    pub(crate) back_rank: bool,
    pub(crate) standard: Table,
    pub(crate) from: Table,
    #[serde(default)]
    pub(crate) subclass: BTreeMap<String, Table>,
    #[serde(default)]
    option: Table,
    #[serde(skip)]
    pub(crate) options: Shelf,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Casting {
    pub(crate) ability: Ability,
    pub(crate) slots: Progression,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Progression {
    Full,
    Half,
    Pact,
}

/// What the files of `characters` hold. A file's name starts with the word for its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Species,
    Feat,
    Feature,
    Weapon,
    Armor,
    Item,
    Training,
}

const FILE_NAMES: [&str; 7] = ["species", "feats", "features", "weapons", "armor", "items", "training"];

/// One thing that a character can have.
#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) name: String,
    /// Its name without its kind: `Elf` for a wood elf.
    pub(crate) family: String,
    /// Those that it goes by, its own first.
    names: Vec<Words>,
    pub(crate) rules: Table,
}

impl Entry {
    pub(crate) fn text(&self, key: &str) -> Option<&str> {
        self.rules.get(key)?.as_str()
    }

    /// Whether it is a magic weapon or armor.
    pub(crate) fn is_wielded_or_worn(&self) -> bool {
        self.rules.contains_key("weapon") || self.rules.contains_key("armor")
    }

    pub(crate) fn is_called(&self, words: &Words) -> bool {
        !words.is_empty() && self.names.contains(words)
    }

    /// The longest of its names that is among these words.
    pub(crate) fn name_among(&self, words: &Words) -> Option<&Words> {
        self.names.iter().filter(|name| words.includes(name)).max_by_key(|name| name.len())
    }
}

/// The entries of one kind.
#[derive(Debug, Default)]
pub(crate) struct Shelf(pub(crate) Vec<Entry>);

impl Shelf {
    /// An entry with `kinds` stands for one entry of each kind.
    fn new(entries: Table) -> Result<Self, Problem> {
        let mut shelf = Vec::new();
        for (family, rules) in entries {
            let mut rules: Table = read(&family, rules)?;
            let aliases: Vec<String> = take(&mut rules, "aliases")?.unwrap_or_default();
            let kinds: Vec<(String, Table)> = match rules.remove("kinds") {
                None => vec![Default::default()],
                Some(Value::Table(kinds)) => read::<BTreeMap<_, _>>(&family, kinds)?.into_iter().collect(),
                Some(kinds) => {
                    read::<Vec<String>>(&family, kinds)?.into_iter().map(|it| (it, Table::new())).collect()
                }
            };
            for (kind, mut more) in kinds {
                let own: Vec<String> = take(&mut more, "aliases")?.unwrap_or_default();
                let names =
                    [&family].into_iter().chain(&aliases).map(|name| format!("{name} {kind}")).chain(own);
                let name =
                    if kind.is_empty() { family.clone() } else { format!("{family} ({})", title(&kind)) };
                let names = names.map(|name| Words::of(&name)).collect();
                let (mut rules, called) = (rules.clone(), name.as_str());
                merge(&mut rules, &toml::toml! { with = { name = called, kind = kind } });
                merge(&mut rules, &more);
                shelf.push(Entry { name, family: family.clone(), names, rules });
            }
        }
        Ok(Self(shelf))
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Entry> {
        self.called(&Words::of(name))
    }

    pub(crate) fn called(&self, words: &Words) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.is_called(words))
    }

    /// The entry that most of these words name, and the words that are left.
    pub(crate) fn among(&self, words: &Words) -> Option<(&Entry, Words)> {
        let named = self.0.iter().filter_map(|entry| Some((entry, entry.name_among(words)?)));
        named.max_by_key(|(_, name)| name.len()).map(|(entry, name)| (entry, words.without(name)))
    }

    /// The names of the kinds of what is called this, if it has to be one of them.
    pub(crate) fn kinds_of(&self, name: &str) -> Vec<&str> {
        let words = Words::of(name);
        self.0.iter().filter(|it| Words::of(&it.family) == words).map(|it| it.name.as_str()).collect()
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|entry| entry.name.as_str())
    }
}

type Once<T> = OnceLock<Result<T, Problem>>;

pub(crate) struct Book {
    pub(crate) edition: Edition,
    classes: BTreeMap<&'static str, (&'static File, Once<Class>)>,
    shelves: [Once<Shelf>; FILE_NAMES.len()],
}

impl Book {
    pub(crate) fn of(edition: Edition) -> &'static Self {
        static BOOKS: LazyLock<Vec<Book>> =
            LazyLock::new(|| Edition::ALL.iter().copied().map(Book::new).collect());
        &BOOKS[edition as usize]
    }

    fn new(edition: Edition) -> Self {
        let folder = format!("{edition}/classes");
        let classes = files_in(&folder).map(|file| (file.name, (file, Once::new()))).collect();
        Self { edition, classes, shelves: Default::default() }
    }

    pub(crate) fn class(&self, name: &str) -> Result<Option<&Class>, Problem> {
        let Some((file, class)) = self.classes.get(slug(name).as_str()) else { return Ok(None) };
        let class = class.get_or_init(|| {
            let mut class: Class = parse(file)?;
            class.options = Shelf::new(std::mem::take(&mut class.option))?;
            Ok(class)
        });
        class.as_ref().map(Some).map_err(Problem::clone)
    }

    /// An edition's own files come last, so that their entries win.
    pub(crate) fn shelf(&self, kind: Kind) -> Result<&Shelf, Problem> {
        let shelf = self.shelves[kind as usize].get_or_init(|| {
            let own = format!("{}/characters", self.edition);
            let mut entries = Table::new();
            for file in files_in("characters").chain(files_in(&own)) {
                if file.name.split('-').next() == Some(FILE_NAMES[kind as usize]) {
                    entries.extend(parse::<Table>(file)?);
                }
            }
            Shelf::new(entries)
        });
        shelf.as_ref().map_err(Problem::clone)
    }
}

fn parse<T: serde::de::DeserializeOwned>(file: &File) -> Result<T, Problem> {
    toml::from_str(file.text).map_err(|error| {
        Problem::new(format!(
            "in bestiary/{}/{}.toml, {}",
            file.folder,
            file.name,
            Problem::of_toml(&error, file.text)
        ))
    })
}
