//! The files that the binary carries, and the library of traits and spells among them.

use std::sync::OnceLock;

use highlander_data::{File, files_in};
use highlander_statblock::{Edition, Library};

use crate::Error;

/// The shared traits and spells of an edition.
pub fn library(edition: Edition) -> Result<&'static Library, Error> {
    static LIBRARIES: [OnceLock<Result<Library, Error>>; Edition::ALL.len()] = [const { OnceLock::new() }; _];
    let read = LIBRARIES[edition as usize].get_or_init(|| {
        let mut library = Library::default();
        for file in library_files(edition) {
            library.add(file.text).map_err(|problem| Error::at(path(file), problem))?;
        }
        Ok(library)
    });
    read.as_ref().map_err(Error::clone)
}

/// An edition's own files come last, so that their entries win.
pub(crate) fn library_files(edition: Edition) -> Vec<&'static File> {
    files_in("library").chain(files_in(&format!("{edition}/library"))).collect()
}

/// The folders that characters are built from, those of format 1 among them.
pub(crate) fn character_folders() -> Vec<String> {
    let editions = Edition::ALL.iter().map(|edition| format!("{edition}/")).chain([String::new()]);
    editions.flat_map(|above| ["characters", "classes"].map(|folder| format!("{above}{folder}"))).collect()
}

pub(crate) fn path(file: &File) -> String {
    format!("bestiary/{}/{}.toml", file.folder, file.name)
}
