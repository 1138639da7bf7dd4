//! The laws, a family to a file. Each function reads one thing off the tape, holds it to the books, and enters it.

mod accounts;
mod actions;
mod area;
mod arrivals;
mod attacks;
mod case;
mod checks;
mod d20;
mod damage;
mod deeds;
mod displacement;
mod distance;
mod dying;
mod effects;
mod endings;
mod falling;
mod fight_end;
mod forms;
mod headway;
mod healing;
mod idling;
mod map_turn;
mod provocation;
mod rests;
mod resuming;
mod saves;
mod speed;
mod steps;
mod targets;
mod triggers;
mod turns;
mod zones;

pub(crate) use case::Case;
