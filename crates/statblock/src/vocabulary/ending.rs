//! How an effect ends.

use super::{Ability, Save};
use crate::phrase::phrases;

phrases! {
    /// One way for an effect to end; the first to happen ends it. A grapple also ends when its maker is
    /// incapacitated; any hold or domination, when its maker drops; and every effect of a feature with
    /// `concentration`, when that is lost.
    pub enum Ending = "an ending" {
        /// When the turn in progress ends.
        ThisTurn = "end of this turn",
        /// When its bearer's next turn starts.
        TurnStart = "start of its next turn",
        /// When its bearer's next turn ends.
        TurnEnd = "end of its next turn",
        /// When its maker's next turn starts.
        SourceTurnStart = "start of source's next turn",
        /// When its maker's next turn ends.
        SourceTurnEnd = "end of source's next turn",
        /// At the start of its maker's turn, this many rounds on.
        Rounds(n: u16) = "{n} rounds" | "{n} round",
        /// Ten rounds to the minute.
        Minutes(n: u16) = "{n} min" | "{n} minutes" | "{n} minute",
        /// Longer than any fight.
        Hours(n: u16) = "{n} h" | "{n} hours" | "{n} hour",
        /// A save each time its bearer takes damage.
        SaveWhenDamaged(save: Save) = "save {save} when damaged",
        /// A save at the end of each of its bearer's turns.
        Save(save: Save) = "save {save}",
        /// Its bearer takes damage.
        Damaged = "damaged",
        /// Its bearer regains hit points.
        Healed = "healed",
        /// Its bearer drops to 0 hit points.
        Dropped = "it drops",
        /// Its bearer makes an attack roll.
        Attacks = "it attacks",
        /// Its bearer casts another spell.
        Casts = "it casts",
        /// Its bearer does anything to an enemy.
        Harms = "it harms",
        /// An attack roll is made against its bearer.
        Attacked = "it is attacked",
        /// An action, and an Athletics or Acrobatics check.
        Escape(dc: u8) = "escape {dc}",
        /// The same, with disadvantage.
        HardEscape(dc: u8) = "escape {dc} with disadvantage",
        /// An action, and an ability check.
        Check(ability: Ability, dc: u8) = "{ability} check {dc}",
        /// An action, by its bearer or an ally: putting out a fire, or waking a sleeper.
        Action = "an action",
        /// Attacks that destroy the web or tendril that it is.
        Destroyed(ac: u8, hp: u16) = "destroyed ac {ac} hp {hp}",
        /// Its maker drops to 0 hit points or dies.
        SourceDrops = "source drops",
        /// Its maker is incapacitated.
        SourceIncapacitated = "source is incapacitated",
        /// Its maker makes an attack roll against its bearer, which has it from each maker apart.
        SourceAttacks = "source attacks it",
        /// Its maker's spell has been cast and settled.
        SpellOver = "the spell is over",
        /// Its bearer has no temporary hit points left. If it ends otherwise, they go with it.
        Unfortified = "its temporary hit points run out",
    }
}
