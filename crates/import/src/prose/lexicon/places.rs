//! Movement, light and cover, which only a map has.

use crate::text::cursor::Glossary;

/// What can be always true of a monster on a map.
#[rustfmt::skip]
pub(in crate::prose) const GAITS: Glossary = &[
    ("[including its equipment] [can] [easily] (move*|pass*|squeez*|fit*|flow*) through [any] (space|opening|gap|spaces) (as (narrow|small) as|that is [at least]|at least|) # (inch|inches|feet) [wide] [vertical or horizontal] [at full speed] [without (squeezing|expending extra movement to do so)]", "flows through gaps"),
    ("[can] [easily] (move|squeeze) through any (opening|space) large enough for ... !(!$ !and)", "flows through gaps"),
    ("if (air|water) can pass through space (@|it) can (do so|pass through it) without squeezing", "flows through gaps"),
    ("[is weightless and] can (enter|occupy) [another|hostile] (creature's|creatures|enemy's) space [and (stop there|vice versa)]", "moves through creatures"),
    ("can move through (space|spaces) of [any] [other] [{size} or (larger|smaller)] [hostile] <victims> [and such space isn't difficult terrain for (@|it)]", "moves through creatures"),
    ("[can] (move|pass) through [other] (creatures|others) [and|or] [solid] objects [as [if they were] difficult terrain]", "moves through walls;moves through creatures"),
    ("[can] burrow* through [any] [solid] [nonmagical] [unworked] ([earth|@] [and|or] (stone|rock)) [at half its (burrow|burrowing) speed] [without disturbing (it|material it moves through)] [(and [it] leaves|leaving) ... tunnel in its wake]", "burrows through stone"),
    ("can (climb [on]|use its climb speed) [even on] [difficult|sheer] surfaces [(including|and) upside down on ceilings] [without [needing to make] [ability] check]", "climbs at full speed"),
    ("(ignores [nonmagical] difficult terrain|[moving through] difficult terrain (doesn't cost (@|it) [any]|costs (@|it) no) extra movement)", "ignores difficult terrain"),
    ("(doesn't|don't) provoke (opportunity attack*|attacks of opportunity) when (it|they) (flies|fly) [or swims] out of ~~ reach", "flies without provoking"),
    ("[(its|@'s) movement] (doesn't|don't|never) provoke* (opportunity attack*|attacks of opportunity) [when it moves out of ~~ reach]", "moves without provoking"),
    ("(gets|has|can take) # (extra|additional) reaction* [(each|per) round] that can be used only (for|to make) opportunity attacks", "$1 extra opportunity attacks"),
    ("can (move at [its] full speed (when|while) (dragging|carrying) [<size>] [grappled] <victims> [it (has grappled|is grappling)]|(drag|carry) ... at (full|its full|normal) speed)", "drags at full speed"),
    ("when ((carrying|dragging) grappled creature @ can move at [its] full speed|(@|it) moves it can (drag|carry) ... at (full|its full|normal) speed)", "drags at full speed"),
    ("magical effects can't reduce its speed or cause it to be restrained", ""),
    ("(takes no|(doesn't|don't) take|is immune to) (falling damage|damage from (falling|falls))", "falls softly"),
    ("[magically] (shed*|emit*|radiat*) bright light (in|for|to|out to) # feet [radius] [and dim light [for|in|to] (additional|another) # feet]", "sheds $1 ft of light"),
    ("shed* bright light in # to # feet radius and dim light for additional (number of feet|distance) equal to chosen radius", "sheds $2 ft of light"),
];

/// What a bonus action that it can always take comes to.
#[rustfmt::skip]
pub(in crate::prose) const QUICK_ACTIONS: Glossary = &[
    ("dash", "dashes as a bonus action"),
    ("disengage", "disengages as a bonus action"),
    ("hide", "hides as a bonus action"),
    ("(dodge|use object)", ""),
];

/// Sentences of movement and place that change nothing on a map either, or that say what its rules do anyway.
#[rustfmt::skip]
pub(in crate::prose) const MOOT: &[&str] = &[
    "<self> [magically] shed* dim light (in|for) # [to #] feet [radius] $",
    "[(when|while|if) ...] (@'s|its) stealth is # ... $",
    "[(when|while|if) ...] <self> (has|have) advantage on [dex] stealth [checks] ~~ $",
    "<self> leaves [behind] no tracks ~~ $",
    "<self> can alter radius as bonus action $",
    "<self> takes {dice} force [damage] if (@|it) ends [its] turn (in|inside) [solid] object $",
    "while doing so <self> (doesn't disturb|can choose whether to leave) material ... $",
    "[if @ burrows at half its burrowing speed] <self> can leave ... tunnel in its wake $",
    "(@'s|its) destination must still have suitable room to accommodate its volume $",
    "<self> can burrow through [nonmagical] (snow|ice) ~~ $",
    "[in addition|additionally] difficult terrain composed of (snow|ice) [or (snow|ice)] doesn't cost (@|it) extra movement $",
    "<self> can move across [and climb] icy surfaces ... check $",
    "~~ (appears|appear) at [both] [its] origin and destination ... $",
    "<victim> (that has|with|behind) total cover [from @] (isn't affected|is unaffected) $",
];

/// Words that matter on a map. A sentence that has one is named there, unless a rule accounts for it.
pub(in crate::prose) const OF_PLACE: &str = "(<move>|provok*|opportunity attack*|attacks of opportunity|difficult terrain|(dash|disengage|hide) (action*|or|as)|(can|attempt to|try to) hide|heavily obscur*|(half|quarters|total|full) cover|bright light|(in|into) [area of] (dim light|darkness|shadows)|(see|sees) [normally|clearly] (through|in) ~~ (fog|smoke|mist|obscur*)|speed* ((is|are) (doubled|increased)|increases|doubles)|(doubles|double) its speed|(gain*|has|have) (fly|flying|burrow|burrowing|climb|climbing|swim|swimming) speed|mov* (toward|in random direction|through|across)|(must|to) (move|flee|run) !at|(use*|spend*) [all] [of] its (movement|next turn (moving|fleeing|running))|can't [willingly] move (away|more)|flying <victims> [immediately] fall*|in [contact with] water|can see [conscious] (ally|allied creature)|within !5 # feet of [at least one] [conscious] ally|allies is within !5 # feet|its turn (there|(in|within|inside) [that|this|affected] (area|cloud|fog|mist|smoke|gas|pool|puddle|sphere))|(leaps|jumps) up to|moves ([to|into] [space] within # feet of (@|it)|into (its|@'s) reach)|enters (its|@'s) reach|its movement is halved|damaging terrain|without squeezing|stand [up] without|(enter|occupy) [another|hostile] (creature's|creatures) space|can (burrow|climb|jump)|(doesn't|don't) have disadvantage ... within 5 feet)";

/// Such words, where the rules that are read for the pit hold on a map too.
pub(in crate::prose) const ON_ANY_GROUND: &str = "((if|when|after|and) (@|it) [is flying and] (moves|flies|swims|jumps|leaps) [at least] # [or more] feet [or more] [straight|directly|in straight line] (toward|and|at)|total cover (against|from)|[or] (sunlight or|in) bright light|bright light or sunlight|(in|through) magical darkness|made to hide|ignores half (or|and) three quarters cover|that have swim speed|<remedy>)";
