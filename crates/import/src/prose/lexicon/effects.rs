//! What lasts, and how it ends.

use crate::text::cursor::Glossary;

#[rustfmt::skip]
pub(in crate::prose) const CONDITION_NOUNS: Glossary = &[
    ("blindness", "blinded"), ("deafness", "deafened"), ("paralysis", "paralyzed"), ("petrification", "petrified"),
    ("(poisoning|poison !damage)", "poisoned"), ("fear", "frightened"), ("charm", "charmed"), ("grapple", "grappled"),
    ("(unconsciousness|sleeping|asleep)", "unconscious"), ("stun", "stunned"),
];

/// What a creature can be left with. Conditions are read apart.
#[rustfmt::skip]
pub(in crate::prose) const MODIFIERS: Glossary = &[
    ("(can't|[<is>] unable to) (take|use) actions bonus actions or reactions", "no actions;no bonus actions;no reactions"),
    ("can't make opportunity attacks [against @]", ""),
    ("(reducing|reduces) <its> speed to 0", "speed 0"),
    ("(reducing|reduces) <its> speed by # feet", "-$1 ft speed"),
    ("((halving|halves) <its> speed|[its] speed (halved|half))", "half speed"),
    ("[<its>] speed reduced by # feet", "-$1 ft speed"),
    ("<has> # penalty to [its] attack rolls", "$1 to attacks"),
    ("[can't speak [coherently] [and]] can't cast spells with verbal components", "no spells"),
    ("(<has> vulnerability|<is> vulnerable) to all damage", "vulnerable to all damage"),
    ("(fall*|is|be) asleep [[and] remain* unconscious]", "unconscious"),
    ("(any attack roll|attack rolls|attacks) against (it|target|creature) (has|have) advantage if attacker can see it", "attackers have advantage"),
    ("can't (benefit from being|become) invisible", "immune to invisible"),
    ("deals [only] half damage with [its] weapon attacks", "half weapon damage"),
    ("(can't|[<is>] unable to) regain [any] hp", "no healing"),
    ("(can't|[<is>] unable to) (take|use) (bonus action|bonus actions) or (reaction|reactions)", "no bonus actions;no reactions"),
    ("(can't|[<is>] unable to) (take|use) (reaction|reactions) or (bonus action|bonus actions)", "no bonus actions;no reactions"),
    ("can't teleport", "no teleporting"),
    ("(can't|[<is>] unable to) stand up", "speed 0"),
    ("(can't|[<is>] unable to) ([breathe or] speak [or breathe]) !coherently !or", "no spells"),
    ("has speed [of] 0 [feet]", "speed 0"),
    ("regards @ as [its] (trusted (friend|ally)|~ friend) [to be heeded and protected]", ""),
    ("can't take hide action", ""),
    ("can't (take|use) actions or reactions", "no actions;no bonus actions;no reactions"),
    ("(can't|[<is>] unable to) (take|use) (reactions|reaction)", "no reactions"),
    ("can't (take|use) bonus actions", "no bonus actions"),
    ("can't make more than one [melee or ranged] attack (on|during) its turn", "one attack"),
    ("can (take|use) [only] [either] action or bonus action [on its turn] [but] not both", "action or bonus action"),
    ("(can't|[<is>] unable to) [speak or] cast (spells|spell) [(with|that have|that require) verbal (component|components)]", "no spells"),
    ("[<its>] [movement|walking] speed (is|becomes) [also] (halved|reduced (by|to) half)", "half speed"),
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
    ("sheds dim light in # feet radius", ""),
    ("<its> hp maximum doesn't return to normal ... rest", ""),
    // Breath outlasts any fight.
    ("[<is>] (unable to breathe|can't breathe|suffocating|at risk of suffocating)", ""),
    ("(has|have) total cover (against|from) ... outside [of] (@|it|~)", "swallowed"),
    ("gains no benefit from ... (rest|rests)", ""),
    ("<is> rattled", "no reactions"),
    ("<is> (slowed as [if by|per|by]|affected (as if|as though) by) slow spell", "half speed;-2 ac;-2 to dex saves;no reactions;action or bonus action;one attack"),
    ("<has> disadvantage on (weapon attacks|attack rolls|attacks) that use str", "disadvantage on melee attacks"),
    ("moves in random direction [when it moves]", ""),
    ("[<is>] (unable to breathe|can't breathe) unless it can breathe (water|underwater)", ""),
    ("can't (take|make) opportunity attacks", ""),
    ("<has> # penalty (to|on) [its] saves", "$1 to saves"),
    ("<has> # bonus (to|on) [its] (attack rolls|attacks)", "+$1 to attacks"),
    ("(subtracts|must subtract) {dice} from [its] attack rolls and saves", "-$1 to attacks;-$1 to saves"),
    ("(gain*|has|have) expertise die {dice} on attack rolls and saves", "+$1 to attacks;+$1 to saves"),
    ("(<its> ac is reduced|reducing its ac|<its> ac decreases) by #", "-$1 ac"),
    ("<its> ac increases by #", "+$1 ac"),
    ("(<its> [walking|movement] speed (increases by # feet|is doubled|doubles)|doubles its speed)", ""),
    ("<has> # bonus (to|on) [all] [its] saves", "+$1 to saves"),
    ("<has> # bonus (to|on) [its] [weapon] damage rolls", "+$1 to weapon damage"),
    ("add* {dice} to [its] attack rolls and saves", "+$1 to attacks;+$1 to saves"),
    ("[all] (attack rolls|attacks) [made] against (it|target|creature) (have|are made with) disadvantage", "attackers have disadvantage"),
    ("[all] (attack rolls|attacks) [made] against (it|target|creature) (have|are made with) advantage", "attackers have advantage"),
];

/// What advantage and disadvantage can be on.
#[rustfmt::skip]
pub(in crate::prose) const ROLLS: Glossary = &[
    ("str based d20 (tests|test)", "melee attacks;str saves;checks"),
    ("[all] d20 (tests|test)", "attacks;saves;checks"),
    ("str based attack rolls", "melee attacks"),
    ("[con] saves [made] to maintain concentration", "concentration saves"),
    ("[all] [its] melee (attack rolls|attacks)", "melee attacks"),
    ("[all] [its] (attack rolls|attacks) !against !that !with", "attacks"),
    ("[all] {ability} and {ability} saves", "$1 saves;$2 saves"),
    ("[all] {ability} {ability} and {ability} saves", "$1 saves;$2 saves;$3 saves"),
    ("[all] {ability} saves", "$1 saves"),
    ("[all] saves against being {condition}", "saves against $1"),
    ("[all] [its] saves !against !made", "saves"),
    ("death saves", "death saves"),
    ("str (and|or) dex checks", "checks"),
    ("[all] (ability|str|dex) checks !based !that !made", "checks"),
    ("[all] (con|int|wis|cha) [perception|ability] checks [that rely on (sight|hearing)]", ""),
    ("initiative [rolls|checks]", "initiative"),
    ("(wis perception|dex stealth|wis insight|perception|stealth) checks [that (rely on|use) (sight|hearing|smell)]", ""),
];

#[rustfmt::skip]
pub(in crate::prose) const ENDINGS: Glossary = &[
    ("[for] [up to|next] # (minute|minutes)", "$1 min"),
    ("[for] [up to|next] # (hour|hours)", "$1 h"),
    ("[for] [up to|next] # (round|rounds)", "$1 rounds"),
    ("until end of @'s next turn", "end of source's next turn"),
    ("until start of @'s next turn", "start of source's next turn"),
    ("until end of <its> next turn", "end of its next turn"),
    ("until start of <its> next turn", "start of its next turn"),
    ("until end of (this|current) turn", "end of this turn"),
    ("until @ dies [or [until it] is on different plane ... target]", "source drops"),
    ("(until|if) @ is incapacitated", "source is incapacitated"),
    ("(until|unless|if) <victim> (receives magical healing|is magically healed)", "healed"),
    ("if <victim> falls unconscious", "it drops"),
    ("until (web|webbing) is destroyed ac # hp # [vulnerability to fire damage] [immunity to ... damage]", "destroyed ac $1 hp $2"),
    ("(for rest of|until end of) @'s turn", "end of this turn"),
    ("for next minute", "1 min"),
    ("until @ (is (destroyed|killed)|drops to 0 hp)", "source drops"),
];

/// Ends that come after any fight.
pub(in crate::prose) const LATE_ENDINGS: &str = "(for {dice} (hour|hours|day|days)|until [it is|curse is] (freed|cured|removed|lifted|ended) (by|with) <remedy>|until (disease is cured|[it is] cured|<rest> [or is subject of <remedy>]|<remedy> removes ~)|permanently)";

#[rustfmt::skip]
pub(in crate::prose) const WAKINGS: Glossary = &[
    ("(until|[which ends early] if) <victim> (takes|take) [any] damage or [until|if] <wakes>", "damaged;an action"),
    ("(until|[which ends early] if) <victim> (takes|take) [any] damage", "damaged"),
    ("(until|if) <wakes>", "an action"),
    ("(until|if) @ or (its|any of its) (allies|companions) (harm|damage) <victim>", "damaged"),
];
