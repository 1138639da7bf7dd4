//! What the binary carries, read on first use.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, OnceLock};

use highlander_data::{File, files_in};
use highlander_statblock::{Checked, Edition, Library, allowance};

use crate::character::{LEVELS, classes, standard};
use crate::fingerprint::Fingerprint;
use crate::{Entry, Error, Found};

/// The shared traits and spells of an edition.
pub fn library(edition: Edition) -> Result<&'static Library, Error> {
    let read = Shelf::of(edition).library.get_or_init(|| {
        let mut library = Library::default();
        for file in library_files(edition) {
            library.add(file.text).map_err(|problem| Error::at(path(file), problem))?;
        }
        Ok(library)
    });
    read.as_ref().map_err(Error::clone)
}

/// An edition's own files come last, so that their entries win.
fn library_files(edition: Edition) -> Vec<&'static File> {
    files_in("library").chain(files_in(&format!("{edition}/library"))).collect()
}

pub(crate) fn path(file: &File) -> String {
    format!("bestiary/{}/{}.toml", file.folder, file.name)
}

/// One of our characters, by a slug like `fighter-5`.
pub(crate) fn character(slug: &str) -> Option<Result<Arc<Entry>, Error>> {
    type Read = OnceLock<Result<Arc<Entry>, Error>>;
    static CHARACTERS: LazyLock<BTreeMap<(&str, u8), Read>> = LazyLock::new(|| {
        classes().flat_map(|class| LEVELS.map(move |level| ((class, level), Read::new()))).collect()
    });

    let (class, level) = slug.rsplit_once('-')?;
    let (class, level) = (classes().find(|known| *known == class)?, level.parse().ok()?);
    let entry = CHARACTERS.get(&(class, level))?.get_or_init(|| {
        let block = standard(class, level).map_err(|problem| Error::at(slug, problem))?;
        Shelf::of(Edition::E2014).entry(&block.into())
    });
    Some(entry.clone())
}

/// The embedded monsters of one edition. A file is named after its monster's slug.
pub(crate) struct Shelf {
    edition: Edition,
    library: OnceLock<Result<Library, Error>>,
    monsters: BTreeMap<&'static str, Unread>,
    fingerprint: OnceLock<Fingerprint>,
}

struct Unread {
    file: &'static File,
    checked: OnceLock<Option<Checked>>,
    entry: OnceLock<Result<Arc<Entry>, Error>>,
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
        Self { edition, library: OnceLock::new(), monsters: monsters.collect(), fingerprint: OnceLock::new() }
    }

    pub(crate) fn slugs(&self) -> impl Iterator<Item = &'static str> {
        self.monsters.keys().copied()
    }

    pub(crate) fn get(&self, slug: &str) -> Option<Result<Arc<Entry>, Error>> {
        let monster = self.monsters.get(slug)?;
        Some(monster.entry.get_or_init(|| self.entry(&monster.read()?)).clone())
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
        allowance::waived(|| Entry::new(found, found.check(self.edition)?, &|slug| self.checked(slug)))
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        *self.fingerprint.get_or_init(|| {
            let monsters = self.monsters.values().map(|monster| monster.file);
            // A user's monster brings its own edition's library to either.
            let libraries = Edition::ALL.iter().copied().flat_map(library_files);
            let files = monsters.chain(libraries).chain(files_in("classes"));
            files.fold(Fingerprint::EMPTY.with(self.edition.word()), |so_far, file| so_far.with(file.text))
        })
    }
}
