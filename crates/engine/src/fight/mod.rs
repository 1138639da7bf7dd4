//! The rules. One loop runs every fight, for any dice, observer and referee.

mod aftermath;
mod arena;
mod arrivals;
mod attack;
mod casting;
mod damage;
mod deeds;
mod displacement;
mod effects;
mod forms;
mod life;
mod limits;
mod live;
mod map_turn;
mod morale;
mod movement;
mod perform;
mod plain_turns;
mod respite;
mod resuming;
mod rounds;
mod save;
mod steps;
mod stocktaking;
mod struggle;
mod table;
mod triggers;
mod turn;
mod upkeep;
mod volley;
mod zones;

pub use arena::Arena;
pub use limits::STACK;
use live::LiveFight;
use table::Table;
