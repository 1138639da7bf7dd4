//! Why a stat block has no tables.

/// A stat block that is sound, but that the engine cannot take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{monster}: {cause}")]
pub struct CompileError {
    pub(crate) monster: String,
    pub(crate) cause: String,
}
