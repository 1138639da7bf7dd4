//! Why a file gives no map.

use highlander_ground::MapError;

/// A file that gives no map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Something is wrong on one line of a map file.
    #[error("line {line}: {cause}")]
    Line {
        /// It counts from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// It is not a map file at all.
    #[error("a map file starts with `format = 1`, and draws its squares in `map = '''…'''`")]
    NotAMap,
    /// It is JSON, but no Universal VTT file that can be used.
    #[error("not a usable Universal VTT file: {0}")]
    Vtt(String),
    /// A starting place that was given as a column and a row from 0 cannot be used.
    #[error("the starting place {column},{row} {cause}")]
    Start {
        /// From the west.
        column: usize,
        /// From the north.
        row: usize,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// It was read, but cannot be fought on.
    #[error(transparent)]
    Map(#[from] MapError),
}

impl Error {
    /// A fault at a byte of `text`.
    pub(crate) fn at(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        Self::Line { line: line_of(text, offset), cause: cause.into() }
    }

    /// Names a starting place by the numbers that it was given with.
    pub(crate) fn counting_from_0(error: MapError) -> Self {
        let (column, row, cause) = match error {
            MapError::BlockedStart(column, row) => (column, row, "is off the map, or in a wall or a tree"),
            MapError::CutOff(column, row) => {
                (column, row, "is walled off from the first, so the sides cannot meet")
            }
            other => return other.into(),
        };
        Self::Start { column: column - 1, row: row - 1, cause }
    }
}

pub(crate) fn line_of(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}
