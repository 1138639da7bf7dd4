//! The embedded monsters and standard characters, each compiled on first use.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, OnceLock};

use highlander_characters::{Character, LEVELS, classes};
use highlander_data::{File, files_in};
use highlander_statblock::{Checked, Edition, allowance};

use crate::embedded::{character_folders, library_files, path};
use crate::fingerprint::Fingerprint;
use crate::{Entry, Error, Found};

/// Makes a creature ready to fight. `summoned` finds the monsters that it calls into a fight.
pub(crate) fn compile<'b>(
    found: &Found,
    checked: Checked,
    summoned: &dyn Fn(&str) -> Option<&'b Checked>,
) -> Result<Arc<Entry>, Error> {
    // A character's forms and summons are those of its own rules, whatever the fight's.
    let own = found.block.edition.filter(|_| found.member.is_some()).map(Shelf::of);
    Entry::new(found, checked, &|slug| own.and_then(|shelf| shelf.checked(slug)).or_else(|| summoned(slug)))
}

type Read = OnceLock<Result<Arc<Entry>, Error>>;

/// The embedded monsters and standard characters of one edition. A file is named after its monster's slug.
pub(crate) struct Shelf {
    edition: Edition,
    monsters: BTreeMap<&'static str, Unread>,
    characters: BTreeMap<(&'static str, u8), Read>,
    fingerprint: OnceLock<Fingerprint>,
}

struct Unread {
    file: &'static File,
    checked: OnceLock<Option<Checked>>,
    entry: Read,
}

impl Unread {
    fn new(file: &'static File) -> Self {
        Self { file, checked: OnceLock::new(), entry: OnceLock::new() }
    }

    fn read(&self) -> Result<Found, Error> {
        Found::from_toml(self.file.text, &path(self.file))
    }
}

impl Shelf {
    pub(crate) fn of(edition: Edition) -> &'static Self {
        static SHELVES: LazyLock<Vec<Shelf>> =
            LazyLock::new(|| Edition::ALL.iter().copied().map(Shelf::new).collect());
        &SHELVES[edition as usize]
    }

    fn new(edition: Edition) -> Self {
        let folder = format!("{edition}/monsters");
        let monsters = files_in(&folder).map(|file| (file.name, Unread::new(file)));
        let characters =
            classes(edition).flat_map(|class| LEVELS.map(move |level| ((class, level), Read::new())));
        Self {
            edition,
            monsters: monsters.collect(),
            characters: characters.collect(),
            fingerprint: OnceLock::new(),
        }
    }

    pub(crate) fn slugs(&self) -> impl Iterator<Item = &'static str> {
        self.monsters.keys().copied()
    }

    pub(crate) fn get(&self, slug: &str) -> Option<Result<Arc<Entry>, Error>> {
        let monster = self.monsters.get(slug)?;
        Some(monster.entry.get_or_init(|| self.entry(&monster.read()?)).clone())
    }

    /// A standard build, by a slug like `fighter-5`. It has no rank of its own: a side gives it one.
    pub(crate) fn character(&self, slug: &str) -> Option<Result<Arc<Entry>, Error>> {
        let (class, level) = slug.rsplit_once('-')?;
        let (class, level) = (classes(self.edition).find(|known| *known == class)?, level.parse().ok()?);
        let entry = self.characters.get(&(class, level))?.get_or_init(|| {
            let mut character = Character::standard(class, level);
            let source = if self.edition == Edition::E2014 { "SRD 5.1" } else { "SRD 5.2.1" };
            (character.source, character.back_rank) = (Some(source.to_owned()), Some(false));
            self.entry(&Found::from_character(&character, self.edition, slug)?)
        });
        Some(entry.clone())
    }

    /// A monster as its summoner needs it. This compiles nothing, so two can summon each other.
    pub(crate) fn checked(&self, slug: &str) -> Option<&Checked> {
        let monster = self.monsters.get(slug)?;
        monster
            .checked
            .get_or_init(|| allowance::waived(|| monster.read().ok()?.check(self.edition).ok()))
            .as_ref()
    }

    fn entry(&self, found: &Found) -> Result<Arc<Entry>, Error> {
        allowance::waived(|| compile(found, found.check(self.edition)?, &|slug| self.checked(slug)))
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        *self.fingerprint.get_or_init(|| {
            let monsters = self.monsters.values().map(|monster| monster.file);
            // A user's monster brings its own edition's library to either.
            let libraries = Edition::ALL.iter().copied().flat_map(library_files);
            let folders = character_folders();
            let files = monsters.chain(libraries).chain(folders.iter().flat_map(|folder| files_in(folder)));
            files.fold(Fingerprint::EMPTY.with(self.edition.word()), |so_far, file| so_far.with(file.text))
        })
    }
}
