//! What a stat block compiles to. Tables are built once, and only read in a fight.

mod defences;
mod effect;
mod keywords;
mod moves;
mod profile;
mod status;

pub use defences::Susceptibility;
pub(crate) use defences::{Defences, Origin};
pub(crate) use effect::{Burden, EffectRule, Ends, Passives, Rule};
pub(crate) use keywords::Keywords;
pub use moves::Move;
pub(crate) use moves::{
    AttackTest, BareAttack, Branch, Guard, Op, Part, Repeat, Results, SaveTest, Sequel, Stakes, Stroke,
    Summons, Test, is_for_enemies,
};
pub use profile::Profile;
pub(crate) use profile::{MOST_POOLS, Pool};
pub use status::Conditions;
pub(crate) use status::{Moments, Status};
