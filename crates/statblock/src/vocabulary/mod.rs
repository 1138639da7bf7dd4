//! The closed vocabulary that every rule is written in. `docs/generated/vocabulary.md` is made from it.

mod deed;
mod ending;
mod fact;
mod modifier;
mod quantity;
mod reference;
mod terms;
mod usage;

pub use deed::*;
pub use ending::*;
pub use fact::*;
pub use modifier::*;
pub use quantity::*;
pub use reference::vocabulary_reference;
pub use terms::*;
pub use usage::*;
