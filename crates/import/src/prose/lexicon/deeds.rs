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
    ("[<is>] pulled to within 5 feet of (@|it)", "pull 120 ft"),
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
    ("(restor*|heal*) {dice} hp [of damage] [to <victim>]", "heal $1"),
    ("gain* {dice} temporary hp (for # <time>|that last* for # <time>)", "$1 temporary hit points"),
    ("(loses|lose) [its] concentration on [that] spell", "break concentration"),
    ("[<is>] (pushed|thrown|flung|knocked|hurled|launched) [up to] # feet [away] [from (@|it)] in (any|random) direction", "push $1 ft"),
    ("[<is>] (pulled|dragged) [up to] # feet closer [to (@|it)]", "pull $1 ft"),
    ("[<is>] pulled (into|to) [nearest] [unoccupied] space (within 5 feet of|adjacent to|next to) (@|it)", "pull 120 ft"),
    ("[<is>] pushed (out of @'s space|(into|to) [nearest] [unoccupied] space (within 5 feet of|adjacent to) (@|it))", "push 5 ft"),
    ("@ [can] (knock* <victim> prone|trip* <victim>)", "prone"),
    ("reduc* <its> hp maximum by [amount equal to] [total] damage <dealt>", "drain the damage"),
    ("(fall*|drop*) to ground prone", "prone"),
    ("(can|may) [immediately] (use* its reaction to [<move> and] make [one|single] (melee|weapon|melee weapon) attack|make [one|single] (melee|weapon|melee weapon) attack as reaction) !with !against", "make a weapon attack"),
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
    ("[can] [then|magically] (teleports|teleport) [along with ...] to [any] [unoccupied|open|empty] (space|location|point) [<seen>] <near> [<seen>]", "teleport $1 ft"),
    ("(disappear*|vanish*) ~~ and reappear* in unoccupied space [<seen>] <near> [<seen>]", "teleport $1 ft"),
    ("[magically] teleport* [itself] [along with ...|with any ...] [up to] # feet [to [unoccupied|empty|open] (space|location|spot) [<seen>]]", "teleport $1 ft"),
    ("[magically] teleport* itself to [unoccupied] (space|location|spot) [<seen>] <near> [<seen>]", "teleport $1 ft"),
    ("<move>", ""),
    ("[then] (regains|heals) <equal> damage (it deals|<victim> takes)", "heal the damage"),
    ("[then] gains temporary <equal> damage", "the damage temporary hit points"),
    ("(take*|use*) (dash|disengage|hide) [or (dash|disengage|hide)] action*", ""),
];
