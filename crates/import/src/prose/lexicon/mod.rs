//! Fragments of rules English, and what each is in a monster file. Longer patterns come before their prefixes.

mod asides;
mod creatures;
mod deeds;
mod effects;

pub(super) use asides::ASIDES;
pub(super) use creatures::{ADJECTIVES, AREAS, FACTS, NOUNS, QUALIFIERS};
pub(super) use deeds::{DEEDS, OWN_DEEDS};
pub(super) use effects::{CONDITION_NOUNS, ENDINGS, LATE_ENDINGS, MODIFIERS, ROLLS, WAKINGS};

#[rustfmt::skip]
pub(super) const SHORTHANDS: &[(&str, &str)] = &[
    ("<victim>", "(it|they|[that|this|each|any|such] [{condition}|affected|cursed|diseased|swallowed|engulfed|wounded|bleeding|bitten|targeted|struck|slowed|sleeping|burning] (target creature|targets|target|creatures|creature|victim) [hit [by (this attack|~)]])"),
    // As a subject, "a poisoned target" is not just any.
    ("<subject>", "(it|they|[that|this|each|any|such] [affected|bitten|targeted|struck] (target creature|targets|target|creatures|creature|victim) [hit [by (this attack|~)]])"),
    ("<narrowed>", "(({condition}|swallowed|cursed|wounded) [(and|or) {condition}] (<victims>|{kind}|target's|creature's))"),
    ("<it>", "([this|that|@'s] ~ [!has !doesn't !also ~])"),
    ("<size>", "({size} [size|sized] [or smaller])"),
    ("<another>", "((another|other|different|any other|second) <victims>|anyone else|another|others)"),
    ("<blow>", "([this|that] [{type}] (damage|attack|effect))"),
    ("<start>", "(start|beginning)"),
    ("<moment>", "(at (<start>|end) of)"),
    ("<fails>", "(fail* [on] [this|that|its] [save])"),
    ("<succeeds>", "((succeed* [(on|against) [this|that|its] save]|[successfully] save* [successfully]|make* [this|its] save [successfully]) [against (this effect|this ~|@'s ~ [~]|~)])"),
    ("<confused>", "([<is>] (confused as [per|if by] [confusion] spell|affected as (if|though) (by|it failed save against) confusion spell))"),
    ("<its>", "(its|[that] (target's|creature's|victim's))"),
    ("<is>", "(is|are|be|becomes|become|falls|fall|being|becoming|falling|has|have|gains|gain) [also|then|immediately] [magically|knocked|rendered|made]"),
    ("<take>", "(take*|suffer*)"),
    ("<has>", "(has|have|having|gain*|suffer*|take*)"),
    ("<save>", "[successful|separate|second] dc # {ability} [or {ability}] (save|saves) [target's choice] [against (this magic|this ~|disease|poison|fear|being [magically] {condition})]"),
    ("<must-save>", "(must [then|also|immediately|each] (succeed [on|at|in]|make [on]|pass|attempt)|[also|then] (makes|make))"),
    ("<failure>", "(on (failure|failed save|fail|failed one)|if (<victim>|<its> save|[this] save) <fails>)"),
    ("<success>", "((on|with) (success|successful (save|one))|(if|once) (<its> save|[this] save) (is successful|succeeds)|if <victim> <succeeds>|if successful)"),
    ("<each-turn>", "(each of <its> [subsequent] (turns|turn)|<its> turns|each turn|<its> turn)"),
    ("<seen>", "([that|which] (@|it|they) can (see|sense) [or (hear|sense)])"),
    ("<near>", "((within|up to) # feet !radius !cone !cube !line !long [of (@|itself|it|its|them)|away [from (@|it)]])"),
    ("<someone>", "(someone [else]|another !creature|<victim> or (another creature|creature|[adjacent] ally|adjacent creature) [within (# feet|reach) [of (it|target)]|adjacent to it]|[another|any|adjacent] creature [including (itself|<victim>|~ <victims>)] [within # feet [of (it|target)]]|<victim> [including <victim>])"),
    ("<acts>", "([can|may|must] [also] (take*|use*|spend*) [its] action [on its turn] to)"),
    ("<wakes>", "(<someone> <acts> (wake [<victim>|them|sleeper] [up]|(shake|slap) [or slap] (<victim>|them|sleeper) (awake|out of its ~))|[it] is shaken awake)"),
    ("<this-way>", "(in this way|this way|in this manner|by this (effect|attack))"),
    ("<remedy>", "([magic such as] (lesser restoration|greater restoration|remove curse) [spell] [or (other|similar|comparable) (magic|spell)])"),
    ("<rest>", "(<victim> (finishes|completes|takes) [its next] (short [or] long|long or short|long|short) rest)"),
    ("<move>", "([can|may] [then|immediately] (moves|move|flies|fly|swims|swim|burrows|burrow|climbs|jumps|leaps) [or ~] [up to] ([half] [of] its [~] speed|# feet) [or [it] [~ up to] [half] [its] [~] speed [if in water]] [straight toward enemy <seen>] [without provoking (opportunity attacks|opportunity attack|attacks of opportunity)])"),
    ("<maximum>", "([<its>] (hp maximum|maximum hp) (is reduced|decreases|is also reduced|are reduced|reduced)|(has|have) its (hp maximum|maximum hp) reduced|reduce* <its> hp maximum)"),
    ("<equal>", "([number of] hp equal to [amount of] [total])"),
    ("<dealt>", "[taken|dealt|it (takes|took|deals|dealt)|(target|creature) (takes|took)|inflicted|caused] [(from|by) (this|its) attack]"),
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
    "sidebar", "trait", "drops", "flees", "obeys", "loses", "described", "except", "instead",
];

/// Words that `...` does not pass over, beside dice and conditions.
pub(super) const WEIGHTY_WORDS: &[&str] =
    &["damage", "hp", "dc", "save", "saves", "must", "unless", "advantage", "disadvantage", "ac", "can't"];
