//! From bytes to words, and the patterns that words are matched against. Nothing here knows a rule.

pub(crate) mod aliases;
pub(crate) mod cursor;
pub(crate) mod encoding;
mod lexer;
mod lookahead;
pub(crate) mod markup;
mod memo;
mod pattern;
pub(crate) mod rewriting;
mod shorthands;
pub(crate) mod spelling;
pub(crate) mod word;
pub(crate) mod words;
