//! Users' files and folders, in any format, as stat blocks.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use highlander_import::{Format, Importer, companions, text_of};
use highlander_statblock::{Checked, Edition, Problem};

use crate::entry::unsound_on_a_map;
use crate::{Catalogue, Entry, Error, Found, Review, library};

/// The files of a folder that are read. A file that is named is read whatever its name.
const EXTENSIONS: [&str; 8] = ["toml", "json", "xml", "yaml", "yml", "md", "markdown", "txt"];

const NOTHING_FOUND: &str = "no stat block was found. One needs a name, a line like `Medium humanoid`, an \
    armor class, hit points and six scores; docs/game-masters/importing.md lists the formats. Nor is it a character \
    sheet (docs/game-masters/sheets.md)";

/// The monsters of some files. One that is bad does not hide the others.
#[derive(Debug, Default)]
pub struct Findings {
    edition: Edition,
    without_text: bool,
    monsters: Vec<(Found, Review)>,
    errors: Vec<Error>,
    passed_over: Vec<PathBuf>,
    by_slug: HashMap<String, usize>,
}

impl Findings {
    /// None yet. `edition` is for stat blocks that neither name their own nor show it in their wording.
    pub fn new(edition: Edition) -> Self {
        Self { edition, ..Self::default() }
    }

    /// Leaves the original text out of what cannot be modelled.
    pub fn without_text(self) -> Self {
        Self { without_text: true, ..self }
    }

    /// Reads a file, or the files of a folder and of the folders in it.
    pub fn read_path(&mut self, path: &Path) {
        let before = self.count();
        let read = if path.is_dir() { self.read_folder(path) } else { self.read_file(path) };
        if let Err(cause) = read {
            self.refuse(path.display(), cause);
        } else if self.count() == before {
            self.refuse(path.display(), NOTHING_FOUND);
        }
    }

    /// Reads a stream, or text that was posted. `place` is what errors call it.
    pub fn read_from(&mut self, source: impl Read, place: &str) {
        let before = self.count();
        match text_of(source) {
            Ok(text) => self.read_text(&text, &[], place),
            Err(cause) => self.refuse(place, cause),
        }
        if self.count() == before {
            self.refuse(place, NOTHING_FOUND);
        }
    }

    /// Compiles each monster for a map, and refuses those that only the pit can take.
    #[must_use]
    pub fn tried_on_a_map(mut self) -> Self {
        let blocks: Vec<_> = self.monsters.iter().map(|(found, _)| found.clone()).collect();
        let mut entries = Catalogue::new(self.edition).prepare_each(&blocks).unwrap_or_default().into_iter();
        // One that does not compile at all may only lack what it summons, which can be in another file.
        self.monsters.retain(|(found, _)| {
            let unsound = entries.next().and_then(|entry| entry.ok()?.profile().on_a_map().err());
            self.errors.extend(unsound.iter().map(|error| found.error(unsound_on_a_map(error))));
            unsound.is_none()
        });
        self.by_slug = self.monsters.iter().map(|(found, _)| found.block.slug()).zip(0..).collect();
        self
    }

    /// The monsters that are sound, each with what was made of it.
    pub fn monsters(&self) -> &[(Found, Review)] {
        &self.monsters
    }

    /// The monsters and files that cannot be used.
    pub fn errors(&self) -> &[Error] {
        &self.errors
    }

    /// The files of a folder that hold no stat block.
    pub fn passed_over(&self) -> &[PathBuf] {
        &self.passed_over
    }

    /// The sound monsters, and the errors.
    pub fn into_parts(self) -> (Vec<Found>, Vec<Error>) {
        (self.monsters.into_iter().map(|(found, _)| found).collect(), self.errors)
    }

    fn count(&self) -> usize {
        self.monsters.len() + self.errors.len()
    }

    fn refuse(&mut self, place: impl ToString, cause: impl ToString) {
        self.errors.push(Error::at(place, Problem::new(cause.to_string())));
    }

    fn read_folder(&mut self, folder: &Path) -> io::Result<()> {
        let mut items = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
        items.retain(|item| !item.file_name().as_encoded_bytes().starts_with(b"."));
        items.sort_by_key(fs::DirEntry::file_name);
        let attached: Vec<_> =
            items.iter().flat_map(|item| companions(&item.file_name().to_string_lossy())).collect();
        for item in items.iter().filter(|item| !attached.iter().any(|name| item.file_name() == ***name)) {
            let (path, before) = (item.path(), self.count());
            let extension = path.extension().unwrap_or_default();
            // A link to a folder is not followed, so a loop of links cannot trap the walk.
            let read = if item.file_type()?.is_dir() {
                self.read_folder(&path)
            } else if EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
                self.read_file(&path)
            } else {
                Ok(())
            };
            match read {
                Err(cause) => self.refuse(path.display(), cause),
                Ok(()) if self.count() == before && !item.file_type()?.is_dir() => {
                    self.passed_over.push(path)
                }
                Ok(()) => {}
            }
        }
        Ok(())
    }

    fn read_file(&mut self, path: &Path) -> io::Result<()> {
        let (text, place) = (text_of(File::open(path)?)?, path.display().to_string());
        let beside = companions(&path.file_name().unwrap_or_default().to_string_lossy()).iter();
        let beside = beside.map(|name| path.with_file_name(name)).filter(|companion| companion.exists());
        let beside =
            beside.map(|companion| text_of(File::open(companion)?)).collect::<io::Result<Vec<_>>>()?;
        let before = self.count();
        self.read_text(&text, &beside, &place);
        // What is called TOML and is nothing else gets TOML's own error, with its line.
        if self.count() == before && path.extension().is_some_and(|extension| extension == "toml") {
            self.keep_toml(&text, &place);
        }
        Ok(())
    }

    fn read_text(&mut self, text: &str, companions: &[String], place: &str) {
        if Format::of(text) == Format::Toml {
            return self.keep_toml(text, place);
        }
        if let Some(character) = highlander_sheets::read(text) {
            let character = character.map_err(|problem| Error::at(place, problem));
            let found = character.and_then(|it| Found::from_character(&it, self.edition, place));
            return self.check_and_keep(found);
        }
        let importer = match (library(Edition::E2014), library(Edition::E2024)) {
            (Ok(older), Ok(newer)) => Importer::new(older, newer, self.edition),
            (Err(error), _) | (_, Err(error)) => return self.errors.push(error),
        };
        let importer = if self.without_text { importer.without_text() } else { importer };
        for monster in importer.read_with(text, companions) {
            match monster {
                Ok(monster) => {
                    let (line, warnings) = (monster.line, monster.warnings);
                    let found = Found {
                        place: place.to_owned(),
                        line,
                        warnings,
                        ..monster.checked.block().clone().into()
                    };
                    self.keep(found, &monster.checked);
                }
                Err(problem) => self.errors.push(Error::at(place, problem)),
            }
        }
    }

    fn keep_toml(&mut self, text: &str, place: &str) {
        match Found::all_in_toml(text, place, self.edition) {
            Ok(all) => all.into_iter().for_each(|found| self.check_and_keep(Ok(found))),
            Err(error) => self.errors.push(error),
        }
    }

    fn check_and_keep(&mut self, found: Result<Found, Error>) {
        match found.and_then(|found| Ok((found.check(self.edition)?, found))) {
            Ok((checked, found)) => self.keep(found, &checked),
            Err(error) => self.errors.push(error),
        }
    }

    fn keep(&mut self, found: Found, checked: &Checked) {
        let first = *self.by_slug.entry(found.block.slug()).or_insert(self.monsters.len());
        if let Some((_, earlier)) = self.monsters.get(first) {
            let message =
                format!("`{}` is also in {}; rename one of them", found.block.name, earlier.place());
            return self.errors.push(found.error(Problem::new(message)));
        }
        let review = Review::of(&found, checked, self.edition);
        self.monsters.push((found, review));
    }
}

impl Catalogue {
    /// Adds the monsters of a file or a folder, as [`Catalogue::add`] does.
    pub fn add_path(&mut self, path: &Path) -> Result<Vec<Arc<Entry>>, Error> {
        self.add(read_path(path, self.edition())?)
    }

    /// Adds the monsters of a file or a folder that are sound. Gives them, and what is wrong with the others.
    pub fn salvage(&mut self, path: &Path) -> (Vec<Arc<Entry>>, Vec<Error>) {
        let (blocks, mut errors) = findings_at(path, self.edition());
        let mut entries = Vec::new();
        for entry in self.prepare_each(&blocks).unwrap_or_else(|error| vec![Err(error)]) {
            entry.map_or_else(|error| errors.push(error), |entry| entries.push(entry));
        }
        self.keep(&entries);
        (entries, errors)
    }

    /// The same, but none is compiled until it is asked for. Gives how many there are.
    #[doc(hidden)]
    pub fn shelve(&mut self, path: &Path) -> (usize, Vec<Error>) {
        let (blocks, errors) = findings_at(path, self.edition());
        let count = blocks.len();
        self.keep_shelved(blocks);
        (count, errors)
    }
}

/// The sound stat blocks at `path`, and what is wrong with the others.
fn findings_at(path: &Path, edition: Edition) -> (Vec<Found>, Vec<Error>) {
    let mut findings = Findings::new(edition);
    findings.read_path(path);
    findings.into_parts()
}

/// Every stat block at `path`, or the first thing wrong there.
pub(crate) fn read_path(path: &Path, edition: Edition) -> Result<Vec<Found>, Error> {
    let (monsters, errors) = findings_at(path, edition);
    errors.into_iter().next().map_or(Ok(monsters), Err)
}
