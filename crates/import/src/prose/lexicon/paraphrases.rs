//! Other ways of saying what the rest of the lexicon knows. A row changes the words, and never the rule.

use crate::text::rewriting::Rewrites;

#[rustfmt::skip]
pub(in crate::prose) const PARAPHRASES: Rewrites = &[
    // Slips, and lost apostrophes.
    ("", "dc dc", "dc"),
    ("dc # {ability}", "saving !throw", "save"),
    ("damage", "of !(!(failure|success))", "on"),
    ("half as", "damage much", "much damage"),
    ("(start|end) of", "is !(!next)", "its"),
    ("", "(creatures|humanoid's|beast's|victim's|attacker's) !(!(save (is|succeeds|fails)|ac|str score|next turn|hp maximum))", "creature's"),
    ("", "targets !(!(save (is|succeeds|fails)|ac|str score|next turn|head|possession))", "target's"),

    // Words that add nothing.
    ("", "in addition to ((other|its other|normal|usual) (effects|damage)|taking damage)", ""),
    ("", "no action required", ""),
    ("damage", "(with no save|as normal|as well) !as", ""),
    ("{condition}", "as well !as", ""),
    ("", "(if it (isn't|wasn't) already|unless it already is) !(!$)", ""),
    ("^", "(however|furthermore|moreover|lastly)", ""),
    ("# feet", "[of it] in (all directions|every direction)", ""),
    ("teleport*", "[itself] [along] (with|and) [any|all] [its] (equipment|items|gear|objects) [[that] it is (wearing or carrying|carrying or wearing)|it (wears or carries|carries)|worn [or] carried]", ""),
    ("destination", "when (it|@) uses this [bonus] [action|trait|ability|reaction]", ""),
    ("", "(it|@) (is aware of|can perceive|can detect)", ""),
    ("(total cover ... (@|it))", "including @'s ~ [~] !(!and)", ""),
    ("", "regardless of (its size|size|distance)", ""),

    // One word for another.
    ("", "(provided|so long as|assuming) [that] !(!(<victim>|@))", "if"),
    ("", "(any time|every time) !(!(<victim>|@))", "when"),
    ("", "(at|under) !(!(advantage|disadvantage))", "with"),
    ("", "(receives|receive|gets|get|enjoys) !(!(advantage|disadvantage|# (bonus|penalty)|{dice} temporary|resistance|immunity))", "gains"),
    ("", "(sustains|sustain|receives|receive|is dealt|be dealt) !(!([extra|additional] {dice} {type}))", "takes"),
    ("", "(inflicts|causes) !(!([extra|additional] {dice} {type}))", "deals"),
    ("", "(inflicting|causing) !(!({dice} {type}))", "dealing"),
    ("", "(recovers|recover) !(!({dice} hp|hp equal))", "regains"),
    ("", "(further|more) !(!({dice} {type}))", "extra"),
    ("", "(opponent|foe) !(!(that|within|it|@))", "creature"),
    ("", "(opponents|foes|enemies) of (@|it)", "enemies"),
    ("", "(bursts|burst) into (flame|flames)", "catches fire"),
    ("", "<is> knocked (down|to ground|off its feet) [prone]", "falls prone"),
    ("", "(<is> put to sleep|(falls|fall) into [~] (sleep|slumber))", "falls asleep"),
    ("", "in lieu of", "instead of"),
    ("", "(no (larger|bigger) than|up to) {size} [size] !(!(<must-save>|within|that|it|@|$))", "that is $1 or smaller"),
    ("<victims>", "of {size} size or smaller", "that is $1 or smaller"),
    ("", "(of|with|that has) (cr|challenge rating) [of] # (or|and) (lower|less|below)", "with challenge rating of $1 or lower"),
    ("", "{ability} [score] of # or (above|better)", "$1 of $2 or higher"),
    ("{condition}", "(by|from) @'s ~ [!@ !must !takes !is !has !within !and !or ~] [attack|trait|action] !(!(<must-save>|<fails>|within|that|$))", "by @"),
    ("(it|@|creature|target|that)", "(has|is at|is below|has less than|has fewer than|is at or below) half [of] its [total|maximum] hp [maximum] [or (fewer|less)] [remaining]", "is bloodied"),
    ("", "surprises creature and hits it", "hits surprised creature"),
    ("", "(against|to) being (affected by|subjected to) !(!(spells|magic))", "against"),
    ("", "resistance against", "resistance to"),

    // Who does what to whom, as what befalls the target.
    ("", "(causing|forcing) <victim> to !(!(take|fall|be|become|have|lose|suffer|gain|catch))", "and target"),
    ("", "@ [can] (cause|causes) <victim> to !(!(take|fall|be|become|have|lose|suffer|gain|catch))", "target"),
    ("", "(leaving|rendering|making|knocking) <victim> !(!{condition})", "and target is"),
    ("", "@ [can] (renders|render|leaves|knocks|knock) <victim> !(!{condition})", "target is"),
    ("", "pushing <victim> !(!([back|away] [up to] # feet))", "and target is pushed"),
    ("", "pulling <victim> !(!([up to] # feet))", "and target is pulled"),
    ("", "blinding <victim> !(!(for|until))", "and target is blinded"),
    ("", "deafening <victim> !(!(for|until))", "and target is deafened"),
    ("", "stunning <victim> !(!(for|until))", "and target is stunned"),
    ("", "poisoning <victim> !(!(for|until))", "and target is poisoned"),
    ("", "paralyzing <victim> !(!(for|until))", "and target is paralyzed"),
    ("", "restraining <victim> !(!(for|until|$))", "and target is restrained"),
    ("", "grappling <victim> !(!(escape dc))", "and target is grappled"),
    ("", "@ [can] (blinds|blind|blinded) <victim> !(!(for|until))", "target is blinded"),
    ("", "@ [can] (stuns|stun) <victim> !(!(for|until))", "target is stunned"),
    ("", "@ [can] (restrains|restrain) <victim> !(!(for|until))", "target is restrained"),
    ("", "(granting|giving) (it|itself|@) !(!(advantage|resistance|# bonus|{dice} temporary))", "and @ gains"),
    ("@ [~] [~] [~] [~] [~] [~]", "gaining !(!(advantage|resistance|# bonus|{dice} temporary))", "and @ gains"),
    ("@ [~] [~] [~] [~] [~] [~]", "regaining !(!({dice} hp))", "and @ regains"),
    ("", "(heals|heal|healing) @ (by|for) (equal|same|that) amount", "@ regains hp equal to that amount"),
    ("", "@ (heals|is healed) (for|by) !(!{dice})", "@ regains"),
    ("", "@ can choose for <victim> to be", "target is"),
    ("{ability} save", "on !(!(fall|be|become|take))", "or"),
    ("or", "have its speed reduced to half", "its speed is halved"),

    // Saves, and how they are made again.
    ("", "(has|needs) to !(!((make|succeed on) <save>))", "must"),
    ("", "must (roll|take) !(!<save>)", "must make"),
    ("", "(if|when) (it|<victim>) fails (to save|this roll)", "on failure"),
    ("^", "(failing|failure on) [this|that] save (means|causes <victim> to)", "on failure target"),
    ("^", "if (successful|it is successful)", "on success"),
    ("", "(with|on) (successful|passed) (save|attempt)", "on success"),
    ("", "(shaking|shrugging|throwing) off !(!<effect>)", "ending"),
    ("", "(can|may) (attempt|try|retry|remake) [this|that] save again", "can repeat save"),
    ("", "(gets|is allowed) (new|another) save", "can repeat save"),
    ("at (start|end) of", "(every one of its|each of its following|each of its next|all its) turns", "each of its turns"),
    ("ending", "{condition} (effect|state)", "$1 condition"),
    ("ending (effect|condition) on itself", "and ~ ~~ !(!(on success))", ""),
    ("half [as much] damage", "(and|but) can still (breathe|speak|move|see|hear)", ""),
    ("isn't {condition}", "but [it] (remains|is still) grappled [until it escapes]", ""),

    // Ways out.
    ("can", "(try|attempt) to (escape|break free|free itself) by (taking|using) [its] action to make", "use its action to escape with"),
    ("check", ". <success> (<victim> (escapes|is freed|breaks free|frees itself)|effect ends) [and (enters|appears in|moves to) ~~] !(!$)", "escaping on success"),
    ("", "check to (escape|break free) [from ~ [~]] !(!$)", "check escaping on success"),
    ("check", "or by (dealing|doing) # slashing damage to ~ ac #", ". dealing $1 slashing damage to net ac $2 frees target"),
    ("", "(vomits up|regurgitates|expels) all swallowed creatures !(!$)", "vomits up creature"),
    ("until", "(creature|someone) [including <victim>] (takes|uses) [its] action to", "creature takes action to"),

    // An "or" whose other half no fight has.
    ("damage", "or (is|it is) (doused|splashed|soaked|submerged|immersed) (with|in) [at least] [#] [gallon* of] water", ""),
    ("", "or (running water|holy water)", ""),
    ("", "(and|or) (objects|structures) [(and|or) (objects|structures)] !(!(in|within|<must-save>))", ""),
    ("creature", "or [metal|wooden|nonmagical|unattended] object !(!that)", ""),

    // Longer ways round.
    ("half [of]", "@'s !(!([maximum|total] hp))", "its"),
    ("", "(enters|moves into) (space|area) within # feet of (@|it) [for first time on [its] turn] or starts its turn there", "starts its turn within $1 feet of @"),
    ("starts its turn within # feet of (@|it)", "or moves within # feet of it for first time on [its] turn", ""),
    ("", "@ or [any of|one of] [@'s|its] (ally|allies|companions) (harms|harm|damages|deals damage to) <victim> [or if @ commands it to take suicidal action]", "target takes damage"),
    ("(# feet|(see|hear) (@|it)|of (@|it))", "to make (one|single) (melee|weapon|melee weapon) attack as reaction !(!$)", ". target can make one weapon attack as reaction"),
    ("", "ending its turn (when|if) it (comes|is|gets) within # feet of @", ""),
    ("away from @", "to maximum of # feet away", ""),
    ("", "(follows|obeys) (@'s|its) [verbal|spoken] (orders|commands)", "obeys @'s commands"),
    ("", "(if|when) (it|@) is in (sunlight|direct sunlight) !(!(it|@))", "while in sunlight"),
    ("@ (dies|is destroyed)", "(becoming|leaving [behind]|crumbling (to|into)|collapsing into) ~~ !(!$)", ""),
    ("in any direction", "including (upward|upwards|up)", ""),
    ("checks", "that (require|rely on) manual dex", "that rely on touch"),
    ("", "(become|becomes|be|is) (turned|transformed) (to|into) stone", "is petrified"),
    ("", "(become|becomes|be|is) frightened of (@|it)", "is frightened"),
    ("", "for (next|following) # !(!<time>)", "for $1"),
    ("", "until end of (following|its following|its subsequent) turn", "until end of its next turn"),
    ("", "if (this|that|its|@'s) attack (is successful|succeeds)", "if attack hits"),
    ("", "(both|each) of (these|those|its) attacks hit", "both attacks hit"),
    ("immune to any spell or effect", "other than its ~ [~] (trait|action)", ""),
];

/// Words that may bring a rule with them, though they are not words of the rules. Colour has none.
pub(in crate::prose) const TELLING: &str = "({ability}|{size}|damag*|heal*|regain*|gain*|lose*|lost|loss|reduc*|increas*|decreas*|rais*|lower*|halv*|half|doubl*|tripl*|add*|subtract*|bonus|penalty|maximum|minimum|extra|additional|temporary|again|another|other|others|no|not|none|never|neither|unable|isn't|doesn't|don't|aren't|won't|hasn't|longer|prevent*|allow*|let*|ignor*|negat*|forc* (<victim>|them)|compel*|requir*|need*|render*|end*|stop*|remov*|free*|escap*|kill*|slay*|slain|dying|dead|destroy*|sever*|decapitat*|behead*|amputat*|off|disarm*|steal*|drop*|fall*|trip*|knock*|push*|pull*|drag*|shov*|thrown|flung|hurled|lift*|launched|carr*|carries|carrying|mov*|flee*|run*|fly|flies|flying|teleport*|banish*|vanish*|disappear*|reappear*|swap*|swallow*|engulf*|envelop*|absorb*|devour*|trap*|pin*|bind*|bound|bury|buries|buried|burying|entangl*|ensnar*|encas*|stuck|stick*|adher*|attach*|latch*|immobiliz*|restrain*|grappl*|grab*|seiz*|blinds|deafens|stun*|paralyz*|petrif*|poisons|poisoning|charm*|frighten*|incapacitat*|slow*|sleep*|asleep|wake*|awaken*|daze*|confus*|disorient*|rattled|strife|doomed|mad|madness|insane|berserk|mark*|curs*|infect*|infest*|disease*|contract*|succumb*|afflict*|suffocat*|chok*|drown*|ignit*|ablaze|alight|on fire|catch*|bleed*|frozen|freezes|solid|transform*|polymorph*|revert*|turn*|becom*|summon*|conjur*|animat*|spawn*|rise*|control*|obey*|possess*|dominat*|dispel*|suppress*|counter*|reflect*|redirect*|deflect*|protect*|obscur*|conceal*|hide*|hidden|shrink*|grow*|weapon*|armor|see|seen|below|above|following|table|level*|ally|allies|friendly|enemies|creatures|targets|includ*|affect*|unaffected|effect*|subject*|trigger*|activat*|works|function*|count*|treat*|consider*|roll*|hit*|miss*|fail*|succe*|success|successful|critical|choos*|choice|random*|same|cumulative|permanent*|permanently|sunlight|form|rest|use*|ability|minute*|hour*|reload*|expend*|appropriate|determin*|depend*|defin*|noted|normal|usual|long as|result*|per)";

/// Adverbs that are part of a rule. Any other only says how it looks.
pub(in crate::prose) const TELLING_ADVERBS: &str = "only magically permanently automatically friendly lightly heavily \
    partially randomly willingly fully completely normally early additionally finally alternatively previously \
    telepathically psionically innately successfully equally simultaneously nearly daily hourly weekly apply \
    supply belly jelly rally vertically horizontally directly mostly typically usually rarely recently initially \
    originally consecutively separately individually immediately";
