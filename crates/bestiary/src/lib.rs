//! The catalogue: the embedded monsters of one edition and a user's own, found by name.
//!
//! An embedded monster is read when it is first asked for, and once in a process.

mod catalogue;
mod characters;
mod describe;
mod embedded;
mod entry;
mod error;
mod files;
mod fingerprint;
mod format_1;
mod found;
mod listing;
mod loose_ends;
mod review;
mod shelf;
mod side;

pub use catalogue::Catalogue;
pub use embedded::library;
pub use entry::Entry;
pub use error::Error;
pub use files::Findings;
pub use found::{Found, Member};
pub use listing::{Detail, Listing};
pub use review::{Remark, Review};
pub use side::{Group, MOST_IN_A_SIDE, Side};
