//! What a stat block compiles to. Tables are built once, and only read in a fight.

mod defences;
mod effect;
mod extent;
mod guard;
mod hints;
mod keywords;
mod menu;
mod moves;
mod profile;
mod status;
mod steps;
mod supplies;

pub use defences::Susceptibility;
pub(crate) use defences::{Defence, Defences, Origin};
pub(crate) use effect::{EffectRule, Ends, Form, Passives, Rule};
pub(crate) use extent::{ANYWHERE, Aftermove, Extent, Knacks, Mobility, Spread, Style, ZoneRule, squares};
pub(crate) use guard::{Fork, Guard, Measure, Nature, Qualities, Question};
pub(crate) use hints::{Hints, Moments, Occasions};
pub(crate) use keywords::Keywords;
pub(crate) use menu::{Appeal, Burden, Ceiling, Level, Line, Menu, Offence, Offer, Staple, Wants};
pub use moves::Move;
pub(crate) use moves::{AttackTest, BareAttack, Repeat, Sequel, Stroke, Test, is_for_enemies};
pub(crate) use profile::Guise;
pub use profile::Profile;
pub use status::Conditions;
pub(crate) use status::Status;
pub(crate) use steps::{Branch, Op, Part, Picks, Results, SaveRule, SaveTest, Summons};
pub(crate) use supplies::{FORM_POOLS, MOST_POOLS, Needs, Pool, Stock, Supply};
