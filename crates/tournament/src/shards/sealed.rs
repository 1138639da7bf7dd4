//! Files that are written whole or not at all, and that show any later damage.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

use crate::{Error, FORMAT};

/// Why a file cannot be used.
#[derive(Debug)]
pub(super) enum Flaw {
    Missing,
    Damaged(String),
    Format(u32),
    Foreign,
    /// It holds this shard, under another name than that shard's.
    Duplicate(u32),
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => write!(f, "is missing"),
            Self::Damaged(how) => write!(f, "is damaged ({how})"),
            Self::Format(format) => write!(f, "has format {format}, and this release reads format {FORMAT}"),
            Self::Foreign => write!(f, "is of another plan"),
            Self::Duplicate(index) => write!(f, "is a duplicate of shard {index}"),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope<'t> {
    format: u32,
    /// Of the text of `content`.
    sha256: String,
    #[serde(borrow)]
    content: &'t RawValue,
}

fn hash(content: &RawValue) -> String {
    Sha256::digest(content.get()).iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(super) fn write(path: &Path, content: &impl Serialize) -> Result<(), Error> {
    // Two nodes may run the same shard at once, so each has a draft of its own.
    let name = path.file_name().unwrap_or_default().display();
    let draft = path.with_file_name(format!(".{name}.{:x}.part", highlander_sim::fresh_seed()));
    let written = (|| {
        let content = serde_json::value::to_raw_value(content)?;
        let mut text =
            serde_json::to_vec(&Envelope { format: FORMAT, sha256: hash(&content), content: &content })?;
        text.push(b'\n');
        let mut file = File::create_new(&draft)?;
        file.write_all(&text)?;
        file.sync_all()?;
        fs::rename(&draft, path)
    })();
    written.map_err(|cause| {
        // A draft that stays is harmless: nothing reads it.
        let _ = fs::remove_file(&draft);
        failure("write", path, &cause)
    })
}

/// A file's content and its hash, or what is wrong with it.
pub(super) fn read<T: DeserializeOwned>(path: &Path) -> Result<Result<(T, String), Flaw>, Error> {
    match fs::read(path) {
        Ok(bytes) => Ok(unseal(&bytes)),
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(Err(Flaw::Missing))
        }
        Err(cause) => Err(failure("read", path, &cause)),
    }
}

fn unseal<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, String), Flaw> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }

    let damaged = |error: serde_json::Error| Flaw::Damaged(error.to_string());
    let Version { format } = serde_json::from_slice(bytes).map_err(damaged)?;
    if format != FORMAT {
        return Err(Flaw::Format(format));
    }
    let Envelope { sha256, content, .. } = serde_json::from_slice(bytes).map_err(damaged)?;
    if hash(content) != sha256 {
        return Err(Flaw::Damaged("its content does not match its hash".to_owned()));
    }
    Ok((serde_json::from_str(content.get()).map_err(damaged)?, sha256))
}

pub(super) fn failure(verb: &str, path: &Path, cause: &io::Error) -> Error {
    let message = format!("cannot {verb} {}: {cause}", path.display());
    match cause.kind() {
        ErrorKind::AlreadyExists | ErrorKind::IsADirectory | ErrorKind::NotADirectory => {
            Error::Invalid(message)
        }
        _ => Error::Io(message),
    }
}
