//! The TOML files of the bestiary, embedded as text. `highlander-bestiary` reads them.

/// One embedded file.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct File {
    /// `library`, `characters` or `classes`; or one of those or `monsters` under an edition: `2014/monsters`.
    pub folder: &'static str,
    /// Its name, without `.toml`.
    pub name: &'static str,
    /// Its contents.
    pub text: &'static str,
}

static FILES: &[File] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The files of one folder, in order of name.
pub fn files_in(folder: &str) -> impl Iterator<Item = &'static File> {
    FILES.iter().filter(move |file| file.folder == folder)
}
