//! Fragments of rules English, and what each is in a monster file. Longer patterns come before their prefixes.

use super::pattern::Glossary;

#[rustfmt::skip]
pub(super) const SHORTHANDS: &[(&str, &str)] = &[
    ("<victim>", "(it|they|[that|this|each|any|such] [{condition}|affected|cursed|diseased|swallowed|engulfed|wounded|bleeding|bitten|targeted|struck|slowed|sleeping|burning] (target creature|targets|target|creatures|creature|victim) [hit [by (this attack|~)]])"),
    ("<its>", "(its|[that] (target's|creature's|victim's))"),
    ("<is>", "(is|are|be|becomes|become|falls|fall|being|becoming|falling|has|have|gains|gain) [also|then|immediately] [magically|knocked|rendered]"),
    ("<take>", "(takes|take|taking|suffers|suffer)"),
    ("<has>", "(has|have|gains|gain|suffers|suffer|takes|take)"),
    ("<save>", "[successful|separate] dc # {ability} [or {ability}] (save|saves) [target's choice] [against (this magic|this ~|disease|poison|fear|being [magically] {condition})]"),
    ("<must-save>", "(must [then|also|immediately|each] (succeed [on|at|in]|make [on]|pass|attempt)|makes|make)"),
    ("<failure>", "(on (failure|failed save|fail|failed one)|if (<victim>|<its> save|save) (fails|fail) [save|this save|its save])"),
    ("<success>", "((on|with) (success|successful (save|one))|if (<its> save|save) (is successful|succeeds)|once <its> save is successful|if <victim> (succeeds|succeed) [on (save|this save)]|if successful)"),
    ("<failers>", "((<victim>|those) (that|who|which) (fails|fail) [save|this save|its save])"),
    ("<savers>", "((<victim>|those) (that|who) (succeeds|succeed|[successfully] (saves|save)) [on (save|this save|its save)] [against (this effect|~)])"),
    ("<each-turn>", "(each of <its> [subsequent] (turns|turn)|<its> turns|each turn|<its> turn)"),
    ("<seen>", "([that|which] (@|it) can (see|sense) [or (hear|sense)])"),
    ("<near>", "((within|up to) # feet [of (@|itself|it|its)|away])"),
    ("<someone>", "(someone [else]|(target|it|creature) or (another creature|creature|ally|adjacent creature) [within (# feet|reach) [of (it|target)]]|[another|any|adjacent] creature [including (target|itself|<victim>)] [within # feet [of (it|target)]]|<victim>)"),
    ("<acts>", "([can|may] (takes|uses|take|use|spends|spend) [its] action [on its turn] to)"),
    ("<wakes>", "<someone> <acts> (wake [<victim>|them|sleeper] [up]|(shake|slap) [or slap] (<victim>|them|sleeper) awake)"),
    ("<this-way>", "(in this way|this way|in this manner|by this (effect|attack))"),
    ("<remedy>", "([magic such as] (lesser restoration|greater restoration|remove curse) [spell] [or (other|similar|comparable) magic])"),
    ("<rest>", "(<victim> (finishes|completes|takes) [its next] (short or long|long|short) rest)"),
    ("<move>", "([can] [then|immediately] (moves|move|flies|fly|swims|swim|burrows|burrow|climbs|jumps|leaps) [or ~] [up to] ([half] [of] its [~] speed|# feet) [or [it] [~ up to] [half] its [~] speed [if in water]] [straight toward enemy <seen>] [without provoking (opportunity attacks|opportunity attack|attacks of opportunity)])"),
    ("<maximum>", "(<its> (hp maximum|maximum hp) (is reduced|decreases|is also reduced|are reduced)|(has|have) its (hp maximum|maximum hp) reduced|(reduce|reduces) its hp maximum)"),
    ("<equal>", "([number of] hp equal to [amount of] [total])"),
    ("<dealt>", "(taken|dealt|it (takes|took)|(target|creature) (takes|took)|inflicted|caused) [(from|by) (this|its) attack]"),
    ("<victims>", "(creatures|creature|targets|target|foes|foe|enemies)"),
    ("<at-once>", "(at [one|same|single] time|at once|simultaneously)"),
];

/// Words that colour cannot hold, beside numbers, dice and conditions.
#[rustfmt::skip]
pub(super) const RULE_WORDS: &[&str] = &[
    "damage", "hp", "save", "saves", "dc", "ac", "attack", "attacks", "advantage", "disadvantage", "action", "actions",
    "reaction", "reactions", "turn", "turns", "round", "speed", "check", "checks", "must", "can", "can't", "if", "unless",
    "until", "while", "when", "whenever", "after", "provided", "only", "each", "every", "immune", "resistance",
    "dies", "die", "killed", "cast", "casts", "spell", "spells", "teleports", "moves", "obscured", "cover", "cursed", "ends",
    "swallowed", "swallows", "summons", "regains", "pushed", "pulled", "terrain", "darkness", "transforms", "uses", "makes",
    "underwater", "grappling", "engulfed", "engulfs", "attached", "concentration", "lasts", "twice", "automatically",
];

/// Words that `...` does not pass over, beside dice and conditions.
pub(super) const WEIGHTY_WORDS: &[&str] =
    &["damage", "hp", "dc", "save", "saves", "must", "unless", "advantage", "disadvantage", "ac", "can't"];

/// What a creature can be left with. Conditions are read apart.
#[rustfmt::skip]
pub(super) const MODIFIERS: Glossary = &[
    ("(can't|[<is>] unable to) regain [any] hp", "no healing"),
    ("(can't|[<is>] unable to) (take|use) (bonus action|bonus actions) or (reaction|reactions)", "no bonus actions;no reactions"),
    ("(can't|[<is>] unable to) (take|use) (reaction|reactions) or (bonus action|bonus actions)", "no bonus actions;no reactions"),
    ("can't teleport", "no teleporting"),
    ("can't (take|use) actions or reactions", "no actions;no bonus actions;no reactions"),
    ("(can't|[<is>] unable to) (take|use) (reactions|reaction)", "no reactions"),
    ("can't (take|use) bonus actions", "no bonus actions"),
    ("can't make more than one [melee or ranged] attack (on|during) its turn", "one attack"),
    ("can (take|use) [only] [either] action or bonus action [on its turn] [but] not both", "action or bonus action"),
    ("(can't|[<is>] unable to) [speak or] cast (spells|spell) [(with|that have|that require) verbal (component|components)]", "no spells"),
    ("[<its>] [movement|walking] speed (is|becomes) (halved|reduced (by|to) half)", "half speed"),
    ("(has|have) its [movement|walking] speed (halved|reduced by half)", "half speed"),
    ("[<its>] speed (is reduced to|becomes|drops to|is) 0 [feet]", "speed 0"),
    ("(has|have) its speed reduced to 0 [feet]", "speed 0"),
    ("([<its>] [movement] speed (decreases|is reduced)|(has|have) its [movement] speed reduced) by # [feet]", "-$1 ft speed"),
    ("<has> # penalty to [its] ac", "$1 ac"),
    ("<has> # bonus to [its] ac", "+$1 ac"),
    ("subtracts {dice} from its damage rolls", "-$1 to damage"),
    ("(<has> vulnerability|<is> vulnerable) to {type} damage", "vulnerable to $1"),
    ("<has> resistance to {type} damage", "resists $1"),
    ("[all] (attack rolls|attacks) against (it|target|creature) have advantage", "attackers have advantage"),
    ("[all] (attack rolls|attacks) against (it|target|creature) have disadvantage", "attackers have disadvantage"),
    ("<its> hp maximum (decreases|is reduced) by {dice} [for] every # hours [that elapse]", ""),
    ("<its> hp maximum doesn't return to normal ... rest", ""),
    // Breath outlasts any fight, and nothing outside reaches what is swallowed.
    ("[<is>] (unable to breathe|can't breathe|suffocating|at risk of suffocating)", ""),
    ("(has|have) total cover (against|from) ... outside [of] @", ""),
    ("gains no benefit from ... (rest|rests)", ""),
];

/// What advantage and disadvantage can be on.
#[rustfmt::skip]
pub(super) const ROLLS: Glossary = &[
    ("str based d20 (tests|test)", "melee attacks;str saves;checks"),
    ("[all] d20 (tests|test)", "attacks;saves;checks"),
    ("str based attack rolls", "melee attacks"),
    ("[con] saves [made] to maintain concentration", "concentration saves"),
    ("[all] [its] melee (attack rolls|attacks)", "melee attacks"),
    ("[all] [its] (attack rolls|attacks)", "attacks"),
    ("[all] {ability} and {ability} saves", "$1 saves;$2 saves"),
    ("[all] {ability} saves", "$1 saves"),
    ("[all] [its] saves", "saves"),
    ("[all] (ability|str|dex) checks", "checks"),
    ("[all] (con|int|wis|cha) [perception] checks [that rely on (sight|hearing)]", ""),
];

#[rustfmt::skip]
pub(super) const ENDINGS: Glossary = &[
    ("for [up to|next] # (minute|minutes)", "$1 min"),
    ("for [up to|next] # (hour|hours)", "$1 h"),
    ("for [up to|next] # (round|rounds)", "$1 rounds"),
    ("until end of @'s next turn", "end of source's next turn"),
    ("until (start|beginning) of @'s next turn", "start of source's next turn"),
    ("until end of <its> next turn", "end of its next turn"),
    ("until (start|beginning) of <its> next turn", "start of its next turn"),
    ("until end of (this|current) turn", "end of this turn"),
    ("until @ dies [or [until it] is on different plane ... target]", "source drops"),
    ("until @ is incapacitated", "source is incapacitated"),
    ("(until|unless) <victim> receives magical healing", "healed"),
    ("until <someone> <acts> (douse|extinguish|put out|wipe|scrape|wash|remove) [off|away] [~] [~] [off|away]", "an action"),
    ("until (web|webbing) is destroyed ac # hp # [vulnerability to fire damage] [immunity to ... damage]", "destroyed ac $1 hp $2"),
];

/// Ends that come after any fight.
pub(super) const LATE_ENDINGS: &str = "(for {dice} (hour|hours|day|days)|until [it is] (freed|cured|removed|lifted) by <remedy>|until (disease is cured|[it is] cured|<rest>|<remedy> removes ~)|permanently)";

#[rustfmt::skip]
pub(super) const WAKINGS: Glossary = &[
    ("(until|[which ends early] if) <victim> (takes|take) [any] damage or [until|if] <wakes>", "damaged;an action"),
    ("(until|[which ends early] if) <victim> (takes|take) [any] damage", "damaged"),
    ("until <wakes>", "an action"),
];

/// Things that happen to the target at once.
#[rustfmt::skip]
pub(super) const DEEDS: Glossary = &[
    ("[<is>|knocked] prone [condition]", "prone"),
    ("[<is>] (pushed|thrown|flung|knocked|hurled|shoved|blown) [back|away|backward] [up to] # feet [straight|directly] [away|back|backward] [from (@|it|its)] [in (straight line|random direction)]", "push $1 ft"),
    ("@ [can] (pushes|push) <victim> [up to] # feet [straight] away [from (itself|it|@)]", "push $1 ft"),
    ("[<is>] (pulled|dragged|drawn) [up to] # feet [straight|directly] (toward|closer to) (@|it)", "pull $1 ft"),
    ("@ [can] (pulls|pull|moves) <victim> [up to] # feet [straight] toward (itself|it)", "pull $1 ft"),
    ("<maximum> by [amount equal to] {type} damage <dealt>", "drain the $1 damage"),
    ("<maximum> by [amount equal to] [total] damage <dealt>", "drain the damage"),
    ("<maximum> by [amount equal to] half [of] damage <dealt>", "drain half the damage"),
    ("<maximum> by {dice}", "drain $1"),
    ("(<its> str [score] (is reduced|decreases)|(has|have) its str [score] reduced) by {dice}", "drain $1 strength"),
    ("(<has>|gaining|suffering) [one|1] (level of exhaustion|exhaustion level)", "exhaustion"),
    ("<has> (two|2) levels of exhaustion", "exhaustion;exhaustion"),
    ("(drop|drops|<is> reduced) to 0 hp", "drop to 0"),
    ("(die|dies) [instantly]", "die"),
    ("(loses|lose) {dice} hp", "$1 untyped"),
    ("(loses|lose) [its] concentration", "break concentration"),
];

/// Things that the monster does for itself.
#[rustfmt::skip]
pub(super) const OWN_DEEDS: Glossary = &[
    ("[then] (regains|heals) <equal> {type} damage <dealt>", "heal the $1 damage"),
    ("[then] (regains|heals) <equal> half [of] damage <dealt>", "heal half the damage"),
    ("[then] (regains|heals) <equal> damage <dealt>", "heal the damage"),
    ("[then] gains temporary <equal> {type} damage <dealt>", "the $1 damage temporary hit points"),
    ("[then] gains temporary <equal> half [of] damage <dealt>", "half the damage temporary hit points"),
    ("[then] gains temporary <equal> damage <dealt>", "the damage temporary hit points"),
    ("[then|magically] regains {dice} hp", "heal $1"),
    ("[then] gains {dice} temporary hp", "$1 temporary hit points"),
    ("[can] [then|magically] (teleports|teleport) [along with ...] up to # feet to unoccupied space [<seen>]", "teleport $1 ft"),
    ("[can] [then|magically] (teleports|teleport) [along with ...] to [any] (unoccupied|open) space [<seen>] <near> [<seen>]", "teleport $1 ft"),
    ("<move>", ""),
];

/// What can follow "if".
#[rustfmt::skip]
pub(super) const FACTS: Glossary = &[
    ("@ (is bloodied|has half [of] its [total] hp or (fewer|less)|has half or fewer [of its] hp)", "self is bloodied"),
    ("(@ (had|has) advantage on attack [roll]|attack [roll] (had|was made with|is made with) advantage)", "it is made with advantage"),
    ("@ (moved|moves) [at least] # feet straight toward (it|target) immediately before (hit|attack)", "self charges $1 ft"),
    ("@ (isn't|doesn't) [already] (grappling|constricting|have) [another|any other] (creature|target) [grappled]", "self is not holding anyone"),
    ("@ is grappling creature", "self is holding anyone"),
    ("<victim> (has|have) # hp or (fewer|less)", "target has at most $1 hit points"),
    ("<victim> doesn't have all its hp", "target is hurt"),
    ("<victim> can see (@|it)", "target sees self"),
    ("<victim> can hear (@|it)", "target is not deafened"),
    ("<victim> has {condition} condition", "target is $1"),
    ("<victim> is wearing [nonmagical] metal armor", "target is tagged metal armor"),
    ("<victim> (isn't|is neither) {kind} (or|nor) {kind}", "target is not $1 or $2"),
    ("<victim> isn't {kind}", "target is not $1"),
    ("<victim> isn't [already] {condition}", "target is not $1"),
    ("<victim> is already {condition}", "target is $1"),
];

/// Sentences that change nothing in the pit, or that repeat what the rule before them already does.
#[rustfmt::skip]
pub(super) const ASIDES: &[&str] = &[
    "<victim> dies if ... (reduces|drops) (its hp maximum|its str [score]|that score) to 0",
    "if ... (reduces <its> hp maximum|<its> hp maximum (drops|is reduced|reaches)) [to] 0 ... dies ...",
    "[otherwise] [this] [hp] reduction [to <its> hp maximum] (lasts|remains) until ...",
    "(poison|curse|effect|condition|petrification|disease) (lasts|remains) until [it is] (removed|lifted|cured) ...",
    "... (rises|rise) ... [{dice} (hour|hours|day|days)] (later|following night|next night) ... [unless ...]",
    "(poison|curse|effect|[{condition}] condition|petrification|disease|paralysis) can [also|only] be (ended|removed|cured|lifted) [early] (by|with) <remedy>",
    "~~ (flames|fires) ~~ (are extinguished|have # percent chance of being extinguished)",
    "[nonmagical] (object|objects) ... worn or carried [also] (takes|take) [this] damage ...",
    "@ can have no more than # ~ under its control ...",
    "being underwater doesn't grant resistance ... damage",
    "if target is flammable object ...",
    "[in area] [any|all] [unattended|nonmagical] [flammable] objects ... (ignite|ignited|catch fire|catches fire) [in area]",
    "~~ (ignites|ignite) [any|all] [unattended] flammable objects ...",
    "[this] ~~ (becomes|become|is|are|is considered) [~] difficult terrain [for # ~|until ... next turn] [then ~~]",
    "~~ [spreads around corners and] ~~ is lightly obscured",
    "hit or miss : ~~ returns to @'s hand ...",
    "if @ sees its reflection ... must make this save",
    "(@|it) <move>",
    "this movement doesn't provoke opportunity attacks",
    "(when|if) @ moves ... [(grappled|restrained) ...] (moves|move) with it [costing it no extra movement]",
    "if @ dies ... no longer [has] restrained ... escape ... [prone]",
    "any equipment ... is invisible with (it|its)",
];
