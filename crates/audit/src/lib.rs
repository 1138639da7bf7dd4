//! A second opinion on a fight. The [`Auditor`] listens to the engine's events and dice, reads the stat blocks, keeps
//! books of its own, and checks each [`Law`].
//!
//! It chooses nothing and rolls nothing: it asks whether what was done was allowed, and whether what was due was done.
//! Of the engine it uses the event types alone, so that a mistake would have to be made twice to go unseen.
//!
//! | Module | Job |
//! |---|---|
//! | `tape` | what the fight reported, and the reading of it |
//! | `books` | who has what, and what the stat blocks say |
//! | `geometry` | distances, lines and shapes on a map |
//! | `laws` | a file for each family of laws |

mod auditor;
mod books;
mod findings;
mod geometry;
mod law;
mod laws;
mod tape;

pub use auditor::Auditor;
pub use findings::{Breach, Checks, Findings};
pub use law::Law;
