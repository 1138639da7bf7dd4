//! What a stat block compiles to. Tables are built once, and only read in a fight.

mod defences;
mod effect;
mod ends;
mod error;
mod extent;
mod guard;
mod hints;
mod keywords;
mod kinds;
mod menu;
mod moves;
mod parts;
mod passives;
mod profile;
mod save;
mod status;
mod steps;
mod supplies;
mod tree;

pub use defences::Susceptibility;
pub(crate) use defences::{Defence, Defences, Origin};
pub(crate) use ends::Ends;
pub use error::CompileError;
pub(crate) use extent::{ANYWHERE, Extent, Knacks, Mobility, Spread, Style, squares};
pub(crate) use guard::{Fork, Guard, Measure, Question};
pub(crate) use hints::{Hints, Moments, Occasions};
pub(crate) use keywords::Keywords;
pub(crate) use kinds::{Nature, Qualities};
pub(crate) use menu::{Appeal, Burden, Ceiling, Level, Line, Menu, Offence, Offer, Staple, Wants};
pub(crate) use moves::is_for_enemies;
pub(crate) use parts::{Guise, Part, Picks, Repeat, Sequel, Stroke};
pub(crate) use passives::{Passives, Rule};
pub(crate) use save::SaveRule;
pub use status::Conditions;
pub(crate) use status::Status;
pub(crate) use supplies::{FORM_POOLS, MOST_POOLS, Needs, Pool, Stock, Supply};
pub(crate) use tree::{
    Aftermove, AttackTest, BareAttack, Branch, EffectRule, Form, Op, Results, SaveTest, Summons, Test,
    ZoneRule,
};
pub use tree::{Move, Profile};
