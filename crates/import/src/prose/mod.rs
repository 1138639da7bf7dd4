//! The English of a stat block, as rules. Each module uses only those above it:
//!
//! | Module | Knows |
//! |---|---|
//! | [`lexicon`], [`mode`], [`context`] | turns of phrase, and what the rest of the stat block says |
//! | [`plot`] | what a feature does, in a form that later words can amend |
//! | [`phrases`] | creatures, damage, effects and their endings |
//! | [`script`] | what the sentences so far have said |
//! | [`clauses`] | the parts of a sentence |
//! | [`sentences`] | which clause reads which words |
//! | [`reading`] | what is kept, and what is left out |
//! | [`recasting`] | plainer wordings of what was not understood |
//! | [`features`] | attacks, multiattacks, traits and the other kinds of feature, and what each is on a map |

mod clauses;
pub(crate) mod context;
pub(crate) mod features;
mod lexicon;
mod mode;
pub(crate) mod phrases;
mod plot;
pub(crate) mod reading;
mod recasting;
mod script;
mod sentences;
