//! Fragments of rules English, and what each is in a monster file. Longer patterns come before their prefixes.

use super::pattern::Glossary;

#[rustfmt::skip]
pub(super) const SHORTHANDS: &[(&str, &str)] = &[
    ("<victim>", "(it|they|[that|this|each|any] [{condition}|affected|cursed|swallowed|engulfed|wounded] (target|creature|victim))"),
    ("<its>", "(its|[that] (target's|creature's|victim's))"),
    ("<is>", "(is|are|be|becomes|become|falls|fall|being|becoming|has|have|gains|gain) [also] [magically|knocked]"),
    ("<take>", "(takes|take|taking|suffers|suffer)"),
    ("<save>", "dc # {ability} [or {ability}] (save|saves) [target's choice] [against (this magic|this ~|disease|poison|being [magically] {condition})]"),
    ("<failure>", "(on (failure|failed save|fail|failed one)|if (<victim>|<its> save|save) fails [save|this save])"),
    ("<success>", "(on (success|successful (save|one))|with successful save|if (<its> save|save) (is successful|succeeds)|if <victim> succeeds [on save]|if successful)"),
    ("<each-turn>", "(each of <its> turns|each of its subsequent turns|its turns|each of its turn|each turn|its turn)"),
    ("<seen>", "([that|which] (@|it) can see)"),
    ("<near>", "(within # feet [of (@|itself|it|its)])"),
    ("<someone>", "(someone [else]|another creature|any creature|(target|it|creature) or (another creature|creature|ally) [within # feet [of (it|target)]]|creature [including (target|itself)] [within # feet [of (it|target)]])"),
    ("<acts>", "(takes|uses|take|use|spends) [its] action to"),
    ("<wakes>", "<someone> <acts> (wake (it|target|them|creature) [up]|shake [or slap] (it|target|them|creature) awake)"),
    ("<this-way>", "(in this way|this way|in this manner|by this (effect|attack))"),
    ("<remedy>", "[magic such as] (lesser restoration|greater restoration|remove curse) [spell] [or (other|similar) magic]"),
    ("<rest>", "<victim> (finishes|completes|takes) (short or long|long|short) rest"),
    ("<move>", "(moves|move|flies|fly|swims|swim|burrows|burrow|climbs|jumps|leaps) up to ([half] [of] its [~] speed|# feet) [straight toward enemy <seen>] [without provoking (opportunity attacks|opportunity attack|attacks of opportunity)]"),
];

/// Words that colour cannot hold, beside numbers, dice and conditions.
#[rustfmt::skip]
pub(super) const RULE_WORDS: &[&str] = &[
    "damage", "hp", "save", "saves", "dc", "ac", "attack", "attacks", "advantage", "disadvantage", "action", "actions",
    "reaction", "reactions", "turn", "turns", "round", "speed", "check", "checks", "must", "can", "can't", "if", "unless",
    "until", "while", "when", "whenever", "after", "provided", "only", "each", "every", "immune", "resistance",
    "dies", "die", "killed", "cast", "casts", "spell", "spells", "teleports", "moves", "obscured", "cover", "cursed", "ends",
    "swallowed", "swallows", "summons", "regains", "pushed", "pulled", "terrain", "darkness", "transforms", "uses", "makes",
];

/// What a creature can be left with. Conditions are read apart.
#[rustfmt::skip]
pub(super) const MODIFIERS: Glossary = &[
    ("(can't|unable to) regain (hp|any hp)", "no healing"),
    ("can't (take|use) (bonus action|bonus actions) or (reaction|reactions)", "no bonus actions;no reactions"),
    ("can't (take|use) (reaction|reactions) or (bonus action|bonus actions)", "no bonus actions;no reactions"),
    ("can't (take|use) actions or reactions", "no actions;no bonus actions;no reactions"),
    ("(can't|unable to) (take|use) (reactions|reaction)", "no reactions"),
    ("can't (take|use) bonus actions", "no bonus actions"),
    ("can't make more than one attack (on|during) its turn", "one attack"),
    ("can (take|use) [either] action or bonus action [on its turn] [but] not both", "action or bonus action"),
    ("can't cast spells [with verbal (component|components)]", "no spells"),
    ("[<its>] [movement|walking] speed (is|becomes) (halved|reduced by half)", "half speed"),
    ("(has|have) its speed (halved|reduced by half)", "half speed"),
    ("[<its>] speed (is reduced to|becomes|drops to|is) 0 [feet]", "speed 0"),
    ("(has|have) its speed reduced to 0 [feet]", "speed 0"),
    ("([<its>] speed (decreases|is reduced)|(has|have) its speed reduced) by # feet", "-$1 ft speed"),
    ("<take> # penalty to [its] ac", "$1 ac"),
    ("gains # bonus to [its] ac", "+$1 ac"),
    ("subtracts {dice} from its damage rolls", "-$1 to damage"),
    ("(has|have|gains) (vulnerability) to {type} damage", "vulnerable to $1"),
    ("(has|have|gains) resistance to {type} damage", "resists $1"),
    ("[all] (attack rolls|attacks) against (it|target|creature) have advantage", "attackers have advantage"),
    ("[all] (attack rolls|attacks) against (it|target|creature) have disadvantage", "attackers have disadvantage"),
];

/// What advantage and disadvantage can be on.
#[rustfmt::skip]
pub(super) const ROLLS: Glossary = &[
    ("str based d20 tests", "melee attacks;str saves;checks"),
    ("[all] (d20|1d20) tests", "attacks;saves;checks"),
    ("str based attack rolls", "melee attacks"),
    ("saves to maintain concentration", "concentration saves"),
    ("[all] [its] melee (attack rolls|attacks)", "melee attacks"),
    ("[all] [its] (attack rolls|attacks)", "attacks"),
    ("[all] {ability} saves", "$1 saves"),
    ("[all] [its] saves", "saves"),
    ("[all] (ability|str|dex) checks", "checks"),
    ("[all] (con|int|wis|cha) [perception] checks", ""),
];

#[rustfmt::skip]
pub(super) const ENDINGS: Glossary = &[
    ("(for|for up to) # (minute|minutes)", "$1 min"),
    ("for # (hour|hours)", "$1 h"),
    ("for {dice} (hour|hours|day|days)", ""),
    ("for # (round|rounds)", "$1 rounds"),
    ("until end of @'s next turn", "end of source's next turn"),
    ("until (start|beginning) of @'s next turn", "start of source's next turn"),
    ("until end of <its> next turn", "end of its next turn"),
    ("until (start|beginning) of <its> next turn", "start of its next turn"),
    ("until end of (this|current) turn", "end of this turn"),
    ("(until|if) <victim> takes [any] damage or [until] <wakes>", "damaged;an action"),
    ("which ends early if <victim> takes [any] damage or <wakes>", "damaged;an action"),
    ("(until|which ends early if) <victim> takes [any] damage", "damaged"),
    ("until <wakes>", "an action"),
    ("until @ dies [or [until it] is on different plane of existence from target]", "source drops"),
    ("until @ is incapacitated", "source is incapacitated"),
    ("until (web|webbing) is destroyed ac # hp # [vulnerability to fire damage] [immunity to [bludgeoning] poison and psychic damage]", "destroyed ac $1 hp $2"),
    ("until (freed|cured|removed) by <remedy>", ""),
    ("until (disease is cured|cured|it is cured)", ""),
    ("until <rest>", ""),
    ("[and] [<victim>] (can repeat|repeats|may repeat|repeating) (save|this save) at end of <each-turn> [ending [this] (effect|condition|{condition} condition|effects) [on itself] [early] <success>]", "save con 0"),
];

/// Things that happen to the target at once.
#[rustfmt::skip]
pub(super) const DEEDS: Glossary = &[
    ("(<is>|knocked|falling) prone [condition]", "prone"),
    ("[<is>] (pushed|thrown|flung|knocked|hurled|shoved) [back|away] [up to] # feet [straight|directly] [away|back|backward] [from (@|it)]", "push $1 ft"),
    ("@ pushes (target|it|creature) [up to] # feet [straight] away [from (itself|it)]", "push $1 ft"),
    ("[<is>] (pulled|dragged) [up to] # feet [straight|directly] (toward|closer to) (@|it)", "pull $1 ft"),
    ("@ (pulls|moves) (target|it|creature) [up to] # feet [straight] toward (itself|it)", "pull $1 ft"),
    ("(<its> hp maximum (is reduced|decreases)|(has|have) its hp maximum reduced) by [amount equal to] {type} damage (taken|dealt|it takes)", "drain the $1 damage"),
    ("(<its> hp maximum (is reduced|decreases)|(has|have) its hp maximum reduced) by [amount equal to] damage (taken|dealt|it takes)", "drain the damage"),
    ("(<its> hp maximum (is reduced|decreases)|(has|have) its hp maximum reduced) by {dice}", "drain $1"),
    ("(<its> str [score] (is reduced|decreases)|(has|have) its str [score] reduced) by {dice}", "drain $1 strength"),
    ("(gains|gain|suffers|suffer|takes|take) (one|1) (level of exhaustion|exhaustion level)", "exhaustion"),
    ("(gains|gain|suffers|suffer) level of exhaustion", "exhaustion"),
    ("(drop|drops|<is> reduced) to 0 hp", "drop to 0"),
    ("(die|dies)", "die"),
    ("(loses|lose) {dice} hp", "$1 untyped"),
];

/// Things that the monster does for itself as part of another rule.
#[rustfmt::skip]
pub(super) const OWN_DEEDS: Glossary = &[
    ("(regains|heals) [number of] hp equal to {type} damage (taken|dealt)", "heal the $1 damage"),
    ("(regains|heals) [number of] hp equal to half [of] damage (taken|dealt)", "heal half the damage"),
    ("(regains|heals) [number of] hp equal to damage (taken|dealt|creature takes)", "heal the damage"),
    ("gains temporary hp equal to {type} damage (taken|dealt)", "the $1 damage temporary hit points"),
    ("gains temporary hp equal to damage (taken|dealt)", "the damage temporary hit points"),
    ("[magically] regains {dice} hp", "heal $1"),
    ("gains {dice} temporary hp", "$1 temporary hit points"),
    ("[can] [magically] (teleports|teleport) [along with any equipment it is wearing or carrying] up to # feet to unoccupied space [<seen>]", "teleport $1 ft"),
    ("[can] [then] <move>", ""),
];

/// What can follow "if".
#[rustfmt::skip]
pub(super) const FACTS: Glossary = &[
    ("@ (is bloodied|has half [of] its hp or (fewer|less))", "self is bloodied"),
    ("(@ (had|has) advantage on attack [roll]|attack [roll] (had|was made with|is made with) advantage)", "it is made with advantage"),
    ("@ (moved|moves) [at least] # feet straight toward (it|target) immediately before (hit|attack)", "self charges $1 ft"),
    ("@ (isn't|doesn't) [already] (grappling|constricting|have) [another] (creature|target) [grappled]", "self is not holding anyone"),
    ("@ is grappling creature", "self is holding anyone"),
    ("<victim> (has|have) # hp or (fewer|less)", "target has at most $1 hit points"),
    ("<victim> doesn't have all its hp", "target is hurt"),
    ("<victim> can see (@|it)", "target sees self"),
    ("<victim> has {condition} condition", "target is $1"),
];

/// Sentences that change nothing in the pit, or that repeat what the rule before them already does.
#[rustfmt::skip]
pub(super) const ASIDES: &[&str] = &[
    "<victim> dies if (this [effect|attack]|reduction|it) reduces (its hp maximum|its str [score]|that score) to 0",
    "[otherwise] [this] reduction [to <its> hp maximum] lasts until (<rest>|removed by <remedy>)",
    "(poison|curse|effect|condition|petrification) lasts until [it is] (removed|lifted|cured) by <remedy>",
    "if @ sees its reflection in cone @ must make this save",
    "being underwater doesn't grant resistance (to|against) this [fire] damage",
    "if target is flammable object [that isn't being worn or carried] it [also] (catches fire|starts burning|ignites)",
    "(fire|flames) (ignites|ignite) [any] flammable objects in area that aren't being worn or carried",
    "hit or miss : ~ [~] magically returns to @'s hand [or hovers <near>] immediately after ranged attack",
    "(@|it) [can] [then] <move>",
    "any equipment [that] (@|it) (wears or carries|is wearing or carrying) is invisible with (it|its)",
    "[if] [non evil] humanoid (slain|is slain|dies|killed) (by this attack|from this attack|<this-way>) [new] [~] rises [from corpse] {dice} hours later",
];
