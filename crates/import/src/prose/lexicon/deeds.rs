//! What happens at once.

use crate::text::cursor::Glossary;

/// Things that happen to the target at once.
#[rustfmt::skip]
pub(in crate::prose) const DEEDS: Glossary = &[
    ("[<is>|knocked] prone [condition]", "prone"),
    ("[<is>] (pushed|thrown|flung|knocked|hurled|shoved|blown) [back|away|backward|only] [up] [to] # feet [straight|directly] [away|back|backward] [from (@|it|its)] [in (straight line|random direction|direction of @'s choice)|to unoccupied space <seen>]", "push $1 ft"),
    ("[@] [can] [choose to] push* <victim> [up to] # feet [straight] [away|back] [from (itself|it|@)] [in straight line]", "push $1 ft"),
    ("[<is>] (pulled|dragged|drawn) [up to] # feet [straight|directly] (toward|closer to|to) (@|it)", "pull $1 ft"),
    ("@ [can] (pulls|pull|moves) <victim> [up to] # feet [straight] toward (itself|it|@)", "pull $1 ft"),
    ("<is> teleported (up to # feet to unoccupied space [<seen>]|to unoccupied space [<seen>] <near> [<seen>])", "teleport $1 ft"),
    ("[<is>] pulled to within 5 feet of (@|it)", ""),
    ("<maximum> by [amount equal to] {type} [damage] <dealt>", "drain the $1 damage"),
    ("<maximum> by [amount equal to] [total] damage <dealt>", "drain the damage"),
    ("<maximum> by [amount equal to] half [of] damage <dealt>", "drain half the damage"),
    ("<maximum> by {dice}", "drain $1"),
    ("(<its> str [score] (is reduced|decreases)|(has|have) its str [score] reduced) by {dice}", "drain $1 strength"),
    ("(<has>|gaining|suffering) [one|1] (level of exhaustion|exhaustion level)", "exhaustion"),
    ("<has> (two|2) levels of exhaustion", "exhaustion;exhaustion"),
    ("(drop|drops|<is> reduced) to 0 hp", "drop to 0"),
    ("(die|dies) [instantly]", "die"),
    ("<is> [unconscious (and|but)] stable", "stabilize"),
    ("(loses|lose) {dice} hp", "$1 untyped"),
    ("(loses|lose) [its] concentration", "break concentration"),
    ("[<is>] (pushed|shoved|thrown) [up to] # feet in [any] direction [of @'s choice]", "push $1 ft"),
    ("(regain*|heal*) {dice} hp", "heal $1"),
    ("gain* {dice} temporary hp", "$1 temporary hit points"),
    ("(<take>|lose*) {dice} str [damage]", "drain $1 strength"),
];

/// Things that the monster does for itself.
#[rustfmt::skip]
pub(in crate::prose) const OWN_DEEDS: Glossary = &[
    ("[then] (regains|heals) <equal> {type} [damage] <dealt>", "heal the $1 damage"),
    ("[then] (regains|heals) <equal> half [of] damage <dealt>", "heal half the damage"),
    ("[then] (regains|heals) <equal> damage <dealt>", "heal the damage"),
    ("[then] gains temporary <equal> {type} [damage] <dealt>", "the $1 damage temporary hit points"),
    ("[then] gains temporary <equal> half [of] damage <dealt>", "half the damage temporary hit points"),
    ("[then] gains temporary <equal> damage <dealt>", "the damage temporary hit points"),
    ("[then|magically] regains {dice} hp", "heal $1"),
    ("[then] gains {dice} temporary hp [for # <time>]", "$1 temporary hit points"),
    ("[can] [then|magically] (teleports|teleport) [along with ...] up to # feet to unoccupied space [<seen>]", "teleport $1 ft"),
    ("[can] [then|magically] (teleports|teleport) [along with ...] to [any] (unoccupied|open) space [<seen>] <near> [<seen>]", "teleport $1 ft"),
    ("(disappear*|vanish*) ~~ and reappear* in unoccupied space [<seen>] <near> [<seen>]", "teleport $1 ft"),
    ("[magically] teleport* [itself] [along with ...|with any ...] [up to] # feet [to [unoccupied] (space|location|spot) [<seen>]]", "teleport $1 ft"),
    ("[magically] teleport* itself to [unoccupied] (space|location|spot) [<seen>] <near> [<seen>]", "teleport $1 ft"),
    ("<move>", ""),
];
