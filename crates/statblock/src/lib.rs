//! Rules as data: the vocabulary that monsters are written in, and the TOML file that holds one.
//!
//! A file is read into a [`StatBlock`]. [`Checked::new`] expands its shared traits and spells from a
//! [`Library`] and proves it sound; only a checked stat block reaches the engine.

#[doc(hidden)]
pub mod allowance;
mod block;
mod challenge;
mod check;
mod checked;
mod expansion;
mod feature;
mod file;
mod form;
mod library;
mod name;
mod on_a_map;
mod phrase;
mod problem;
mod rest;
mod shortfall;
mod table;
mod template;
mod vocabulary;

pub use block::{FORMAT, Scores, Senses, Speed, Spellcasting, StatBlock};
pub use challenge::ChallengeRating;
pub use checked::{Checked, Coverage, Support};
pub use feature::{Block, Carried, Feature, Recovery, Row, Section, Step};
pub use highlander_dice::Formula;
pub use library::Library;
pub use name::{Name, nearest, slug};
pub use phrase::{AnyOf, Form, Phrase, PhraseError};
pub use problem::Problem;
pub use template::{Parameter, Parameters, fill};
pub use vocabulary::*;
