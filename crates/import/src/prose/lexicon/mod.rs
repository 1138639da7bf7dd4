//! Fragments of rules English, and what each is in a monster file. The longest fit is taken.

mod asides;
mod creatures;
mod deeds;
mod effects;
mod fighting;
mod paraphrases;
mod places;
mod spells;
mod traits;

pub(super) use asides::ASIDES;
pub(super) use creatures::{ADJECTIVES, AREAS, CAPACITY, FACTS, HELPERS, NOUNS, QUALIFIERS};
pub(super) use deeds::{DEEDS, OWN_DEEDS};
pub(super) use effects::{
    BANS, COMPULSIONS, CONDITION_NOUNS, ENDINGS, IDLE_PURPOSE, LATE_ENDINGS, MADNESS, MODIFIERS,
    NARROW_MODIFIERS, ROLLS, SLOW_DISEASES, WAKINGS,
};
pub(super) use fighting::{ALWAYS, FIGHTING, OF_CHECKS, OF_SPELLS, OTHER_SENSES};
pub(super) use paraphrases::{PARAPHRASES, TELLING, TELLING_ADVERBS};
pub(super) use places::{GAITS, MOOT, OF_PLACE, ON_ANY_GROUND, QUICK_ACTIONS};
pub(super) use spells::idle_spell;
pub(super) use traits::{CIRCUMSTANCES, LIKENESSES, STANDING, THREATS};
