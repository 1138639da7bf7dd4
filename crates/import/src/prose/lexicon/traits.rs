//! What traits say.

use crate::text::cursor::Glossary;

/// What can be always true of a monster: a pattern, its modifiers, and when they apply.
#[rustfmt::skip]
pub(in crate::prose) const STANDING: &[(&str, &str, &str)] = &[
    ("[all] [@'s|its] [melee] [weapon|natural weapon] attacks (are|count as|are considered|are treated as) (magical|magic) [for purpose* of overcoming ~~ [resistance ...]]", "magical weapons", ""),
    ("<self> can't regain hp or gain temporary hp", "no healing;no temporary hit points", ""),
    ("<self> can't (regain hp|be healed)", "no healing", ""),
    ("<self> can (occupy|enter) [another] (creature's|creatures) space [and vice versa]", "", ""),
    ("<self> can move through [any] (opening|space) ~~ !and", "", ""),
    ("(magical darkness doesn't (impede|hinder|impair|block) (@'s|its) (darkvision|vision|sight)|(@'s|its) darkvision (penetrates|pierces|works in|isn't impeded by) magical darkness|<self> (can see|sees) [normally|perfectly] (in|through) [both] [nonmagical and|normal and] magical [and (nonmagical|normal)] darkness [(out to|up to|to) [distance of] # feet])", "sees in darkness", ""),
    ("<self> (can see|sees) invisible creatures [and objects] [as if they were visible]", "sees invisible", ""),
    ("<self> is [naturally|permanently|always] invisible", "invisible", ""),
    ("<self> can't use [its] (blindsight|keensense) (while|when|if) [it is] deafened", "blindsight needs hearing", ""),
    ("magic can't put (@|it|them) to sleep", "unaffected", "it is named Sleep"),
    ("<self> can't be [magically] put to sleep [by magic|magically]", "unaffected", "it is named Sleep"),
    ("<self> [is] immune (to|:) ([any|all] [spell* (or|and)] effect* (that|which) [would] (alter*|chang*) its (form|shape)|form altering spells [and|or] effects)", "unaffected", "it is tagged transformation"),
    ("<self> (is immune to (effects|features|any effect) that turn* undead|can't be turned)", "unaffected", "it is named Turn Undead"),
    ("<self> (is immune to|can't be (affected|affected or detected) by) spells of # level or lower [unless it (wishes|chooses|wants) [to be] [affected]]", "unaffected", "it is a spell up to level $1"),
    ("<self> is immune to (spell|magic missile spell) magic missile", "unaffected", "it is named Magic Missile"),
    ("<self> ignores [all|any] movement restrictions (caused|imposed) by (webbing|webs)", "immune to restrained", "it is named Web or named Web Strand"),
    ("(magical effects|magic) can't reduce its speed or cause it to be restrained", "immune to restrained", "it is magical"),
    ("<self> ignores difficult terrain", "", ""),
    ("<self> (is|are) immune to (disease|diseases)", "", ""),
    ("advantage : (spell|spells) (magic|magical) (effect|effects) saves", "advantage on saves against magic", ""),
    ("[all] (attack rolls|attacks) [made] against (@|it) (have|are made with|are at|suffer) disadvantage", "attackers have disadvantage", ""),
    ("[all] ranged (attack rolls|attacks) [made] against (@|it) (have|are made with|are at) disadvantage", "attackers have disadvantage", "it is ranged"),
    ("[all] ranged weapon (attack rolls|attacks) [made] against (@|it) (have|are made with|are at) disadvantage", "attackers have disadvantage", "it is ranged;it is a weapon"),
    ("[all] melee (attack rolls|attacks) [made] against (@|it) (have|are made with|are at) disadvantage", "attackers have disadvantage", "it is melee"),
    ("[all] spell (attack rolls|attacks) [made] against (@|it) (have|are made with|are at) disadvantage", "attackers have disadvantage", "it is a spell"),
    ("(creatures|attackers|enemies) have disadvantage on (attack rolls|attacks) [made] against (@|it)", "attackers have disadvantage", ""),
    ("[all] (attack rolls|attacks) [made] against (@|it) have advantage", "attackers have advantage", ""),
    ("(no attack roll has advantage against (@|it)|(attack rolls|attacks) against (@|it) (can't|never|don't) (have|gain) advantage)", "attackers never have advantage", ""),
    ("((@'s|its) [weapon] attacks score critical hit*|<self> scores critical hit*) on [roll of] # [or|to|and] [#|higher]", "critical on $1", ""),
    ("[any] hit (@|it) scores against (surprised creature|creature that is surprised) is critical hit", "hits are critical", "target is surprised"),
    ("<self> can take (one reaction (on|per) (every|each) turn|reaction on every turn) [in combat]", "a reaction every turn", ""),
    ("<self> adds # to [its] initiative [rolls]", "+$1 to initiative", ""),
    ("<self> <has> # bonus (to|on) [its] initiative [rolls|checks]", "+$1 to initiative", ""),
    ("(when|if) @ (is subjected to|would be subjected to|takes|would take|is dealt) {type} [damage] (it|@) (takes no damage and [instead]|instead) [it] (regains|heals) <equal> [{type}] [damage] <dealt> [instead]", "absorbs $1", ""),
    ("(its|@'s) <skill> is # [(when|while) ~~ (sight|hearing|smell)]", "", ""),
];

/// What can limit such a rule, beside a plain "if".
#[rustfmt::skip]
pub(in crate::prose) const CIRCUMSTANCES: Glossary = &[
    ("[while|when|if] [@ is|it is] (in|exposed to) [direct] (sunlight|bright light|daylight) [or (bright light|sunlight)]", "there is sunlight"),
    ("(while|when|if|as long as) [@|it] ([is] bloodied|(has|is at|is below|has less than|has fewer than) half [of] its [maximum|total] hp [maximum] [or (fewer|less)])", "self is bloodied"),
    ("(while|when|if) (@|it) has # hp or (fewer|less)", "self has at most $1 hit points"),
    ("(while|when|if) (@|it) (doesn't have all [of] its hp|is below its hp maximum)", "self is hurt"),
    ("(in|during|on) first round of [each|any] combat", "it is the first round"),
    ("(during|on) (its|@'s) first turn [(of|in) combat]", "it is the first round;self is taking its turn"),
    ("(unless (@|it) is|(while|if|as long as) (@|it) isn't) incapacitated", "self is not incapacitated"),
    ("(while|when|if|as long as) (@|it) is within # feet of [at least one] [conscious] ally [that isn't incapacitated]", "an ally is near"),
    ("(while|when) [@ is|it is] {condition}", "self is $1"),
];

/// What a save can be against: a pattern, the roll, and when it applies.
#[rustfmt::skip]
pub(in crate::prose) const THREATS: &[(&str, &str, &str)] = &[
    ("[all] [other] (spells [and|or] [other] (magical|magic) effects|magic|magical effects)", "saves against magic", ""),
    ("spells", "saves against spells", ""),
    ("(poison|poisons) [damage]", "saves against poison", ""),
    ("[being|becoming] [knocked] {condition} [condition|conditions]", "saves against $1", ""),
    ("[spells (and|or)] effects that [would] (knock it prone|cause it to (be knocked|fall) prone)", "saves against prone", ""),
    ("(fear|fear effects)", "saves against frightened", ""),
    ("(charm|charms|charm effects)", "saves against charmed", ""),
    ("(disease|diseases|[being] put to sleep)", "", ""),
    ("paralysis", "saves against paralyzed", ""),
    ("([any] (effect*|features) that turn* undead|being turned)", "saves", "it is named Turn Undead"),
    ("[spells (and|or)] effects that would alter its form", "saves", "it is tagged transformation"),
];

/// The library's traits as other books word them: an entry, the placeholders that are captured, and a pattern.
#[rustfmt::skip]
pub(in crate::prose) const LIKENESSES: &[(&str, &str, &str)] = &[
    ("Legendary Resistance", "", "(if|when) @ (fails|fail) save <self> can [choose to] (succeed instead|instead succeed|succeed|count it as success instead) $"),
    ("Evasion", "", "(if|when) @ (is subjected to effect that allows (it|them) to make|makes) dex save (to take [only] half damage|against effect that deals half damage on success) <self> [instead] take* no damage (if (it|they) succeed* [on save]|on success) and [only] half [damage] (if (it|they) fail*|on failure) $"),
    ("Reckless", "", "at start of (its|@'s) turn <self> can (gain|choose to (have|gain)) advantage on [all] melee [weapon] attack rolls [it makes] (during|for) that turn but attack rolls against (it|them) have advantage until start of its next turn $"),
    ("Sneak Attack", "dice", "[once per turn] <self> (deal*|does) extra {dice} damage when (it|they) hit* [target] with [weapon] attack (and [it] (has|have)|while (they have|it has)) advantage [on attack [roll]] or when target is within 5 feet of ... ally ... [incapacitated] [and|while] <self> (doesn't|don't) have disadvantage [on attack [roll]] $"),
    ("Martial Advantage", "dice", "once per turn <self> (can deal|deals) extra {dice} damage to creature it hits with weapon attack if that creature is within 5 feet of ... ally ... incapacitated $"),
    ("Surprise Attack", "dice", "if @ surprises creature and hits it with attack during first round of combat target takes extra {dice} damage [from attack] $"),
    ("Relentless", "n", "if @ takes # damage or (less|fewer) that would reduce it to 0 hp it is reduced to 1 hp instead $"),
    ("Undead Fortitude", "", "if damage reduces @ to 0 hp <self> (must make|makes|can make) con save with dc (of|equal to) 5 [plus] damage taken unless damage is radiant or from critical hit . on success (@|it) drops to 1 hp instead $"),
    ("Sunlight Hypersensitivity", "", "@ takes 20 radiant damage when it starts its turn in sunlight . while in sunlight it has disadvantage on attack rolls and ability checks $"),
    ("Turning Defiance", "", "@ and (any|all) ~~ within # feet of it have advantage on saves against (effects|features) that turn undead $"),
    ("Slipping Free", "", "<self> can spend 5 feet of movement to [automatically] escape from nonmagical restraints or being grappled $"),
    ("Leadership", "", "for 1 minute @ can utter special command or warning when nonhostile creature <seen> <near> makes attack roll or save . creature can add d4 to its roll provided it can hear and understand @ . creature can benefit from only one ~ die at time . this effect ends if @ is incapacitated $"),
    ("Flyby", "", "<self> (doesn't|don't) provoke (opportunity attack*|attacks of opportunity) when (it flies|they fly|flying) out of ~~ reach $"),
    ("Agile", "", "<self> (doesn't|don't) provoke (opportunity attack*|attacks of opportunity) [when it moves out of ~~ reach] $"),
    ("Aggressive", "", "[as bonus action] <self> [can] move* up to its speed toward (hostile creature|enemy) <seen> $"),
    ("Nimble Escape", "", "<self> [can] take* (disengage or hide|hide or disengage) action* [as bonus action] [on each of its turns] $"),
    ("Cunning Action", "", "[on each of its turns] <self> [can] [use bonus action to] take* dash disengage [or] hide [or use object] action* [as bonus action] $"),
    ("Spider Climb", "", "<self> [can climb [even] [on]] difficult surfaces ... ceilings [... check] $"),
    ("Amorphous", "", "<self> [can] (move|pass) through [any] (space|opening|gap) [as narrow as] # (inch|feet) ~~ squeezing $"),
    ("Incorporeal Movement", "", "<self> can (move|pass) through [other] creatures and [solid] objects [as if they were difficult terrain] . <self> takes {dice} force damage if it ends its turn inside [solid] object $"),
    ("Earth Glide", "", "<self> can burrow through nonmagical unworked earth [and] stone [. while doing so <self> doesn't disturb|without disturbing] material it moves through $"),
    ("Ice Walk", "", "<self> can move across [and climb] icy surfaces ... check . [additionally|in addition] difficult terrain ~~ extra (movement|moment) $"),
    ("Reel", "", "<self> pulls [each|one] creature (grappled by (it|its)|it has grappled|it is grappling) up to # feet straight toward (it|its|itself) $"),
    ("Pack Tactics", "", "<self> (has|have) advantage [on] [its] (attack roll*|attacks) [roll] against <victims> (if|while|when) ... (allies|ally) (is|are) within 5 feet of [that] (<victims>|it) [and [that] ally (isn't incapacitated|is capable of attacking)] $"),
    ("Legendary Resistance", "", "[can] choose to succeed [on] failed save $"),
    ("Evasion", "", "if (subject|subjected) to effect that allows dex save for half damage takes no damage on success and only half if it fails $"),
];
