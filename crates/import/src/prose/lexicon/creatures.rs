//! Who a rule is about, and where they are.

use crate::text::cursor::Glossary;

#[rustfmt::skip]
pub(in crate::prose) const ADJECTIVES: Glossary = &[
    ("up to {size}", "target is $1 or smaller"),
    ("(large medium or small|small medium or large)", "target is small or larger;target is large or smaller"),
    ("{size} [size|sized] (or|and) smaller [size|sized]", "target is $1 or smaller"),
    ("{size} or larger", "target is $1 or larger"),
    ("(small or medium|medium or small)", "target is small or larger;target is medium or smaller"),
    ("tiny", "target is tiny or smaller"),
    ("non {kind} [and] non {kind}", "target is not $1 or $2"),
    ("non {kind}", "target is not $1"),
    ("living", "target is not undead or construct"),
    ("{condition} (by @|by it)", "target is $1 by self"),
    ("{condition} or {condition} by @", "target is $1 by self or $2 by self"),
    ("{condition} {condition} or {condition}", "target is $1 or $2 or $3"),
    ("{condition} or {condition}", "target is $1 or $2"),
    ("{condition}", "target is $1"),
    ("bloodied", "target is bloodied"),
    ("surprised", "target is surprised"),
    ("(hostile|targeted|chosen)", ""),
    ("injured", "target is hurt"),
    ("breathing", "target is not undead or construct"),
    ("sighted", "target is not blinded"),
    ("huge or gargantuan", "target is huge or larger"),
    ("{condition} {condition} {condition} or {condition}", "target is $1 or $2 or $3 or $4"),
    ("(unconscious or sleeping|sleeping or unconscious|sleeping)", "target is unconscious"),
    ("willing or {condition}", "target is $1"),
    ("(conscious|awake)", "target is not unconscious"),
    ("attached", "target is held by self"),
    ("(unwilling|nearby)", ""),
    ("non {kind} non {kind} [and] non {kind}", "target is not $1 or $2 or $3"),
];

#[rustfmt::skip]
pub(in crate::prose) const NOUNS: Glossary = &[
    ("willing creature or creature that is grappled by @ incapacitated or restrained", "target is grappled by self or incapacitated or restrained"),
    ("willing creature or creature", ""),
    ("(creature|target) or (object|flammable object [that isn't being worn or carried])", ""),
    ("object held [or] creature", ""),
    ("(target creature|<victims>|enemy|opponents) [and objects]", ""),
    ("shapechanger*", "target is tagged shapechanger"),
    ("{kind} {kind} (or|and) {kind}", "target is $1 or $2 or $3"),
    ("{kind} (or|and) {kind} [creature|creatures]", "target is $1 or $2"),
    ("{kind} [creature|target|creatures]", "target is $1"),
    ("([attacking|triggering] attacker|(attacking|triggering) creature|its attacker)", ""),
    ("spellcaster*", "target is a spellcaster"),
    ("creature or plant", ""),
    ("{kind} {kind} {kind} (or|and) {kind}", "target is $1 or $2 or $3 or $4"),
    ("devil*", "target is tagged devil"),
    ("demon*", "target is tagged demon"),
    ("willing creature or creature that is {condition} [by @] {condition} or {condition}", "target is $1 or $2 or $3"),
    ("{kind} {kind} {kind} {kind} (or|and) {kind}", "target is $1 or $2 or $3 or $4 or $5"),
    ("opponent", ""),
];

#[rustfmt::skip]
pub(in crate::prose) const QUALIFIERS: Glossary = &[
    ("(that is|that are) [not] neither {kind} nor {kind}", "target is not $1 or $2"),
    ("(other than|[that|and] isn't) (elf or undead|undead or elf)", "target is not undead or tagged elf"),
    ("(other than|[and] [that] isn't|that aren't|that is neither) {kind} (or|nor) {kind}", "target is not $1 or $2"),
    ("(other than|[and] [that] isn't|that aren't) {kind}", "target is not $1"),
    ("[that is] grappled by (@|it) incapacitated or restrained", "target is grappled by self or incapacitated or restrained"),
    ("[and] [that] [is|are] [already|currently] (grappled by (@|it|its)|(@|it) (is [currently] grappling|has grappled !condition !escape))", "target is grappled by self"),
    ("that is {condition} or {condition} by @", "target is $1 by self or $2 by self"),
    ("[that is] {condition} by (@|it)", "target is $1 by self"),
    ("((not|that isn't) grappled by @|@ isn't grappling)", "target is not grappled by self"),
    ("that is {size} [size] or smaller", "target is $1 or smaller"),
    ("that is {condition} or {condition}", "target is $1 or $2"),
    ("([that is] below half its hp maximum|that has half [of] its hp or (fewer|less))", "target is bloodied"),
    ("that doesn't have all [of] its hp", "target is hurt"),
    ("(that has|with) {ability} [score] of # or (lower|less)", "target has $1 at most $2"),
    ("that (has {condition} condition|is {condition})", "target is $1"),
    ("(that has|with) # hp or (fewer|less)", "target has at most $1 hit points"),
    ("(and|that|who|and that) can see and hear (@|it)", "target sees self;target is not deafened"),
    ("(and|that|who|and that) can (see or hear|hear or see) (@|it)", "target sees self or target is not deafened"),
    ("(and|that|who|and that) can see (@'s ~|@|it|them|its [~]|light)", "target sees self"),
    ("that can't see (@|it)", "target is blinded or self is invisible"),
    ("made of (inorganic material such as stone crystal or metal|stone metal or other inorganic material)", "target is construct"),
    ("[and] ([that|who] can|[who are|that is] able to) hear (@'s ~|@|it|them|its !must ~|magical ~|its|!take !takes !make ~|)", "target is not deafened"),
    ("(and|who are) able to see (@|it)", "target sees self"),
    ("[and] in [its|direct] line of sight [of @]", "self sees target"),
    ("[and] <seen>", "self sees target"),
    ("(and each object that isn't being worn or carried|that isn't currently affected by this breath|of (@'s|its) (choice|choosing)|it picks|[and] on same plane of existence|[and] [is|that is] aware of (it|its|@)|other than (@|itself)|except @|in (@'s|its|swarm's) space)", ""),
    ("(that (hasn't taken turn|hasn't acted) [yet] [in [this] combat] [yet])", "target is yet to act"),
    ("((it|@) has surprised|that is surprised)", "target is surprised"),
    ("that (isn't|aren't) {condition}", "target is not $1"),
    ("that is (below|missing any of) its hp [maximum]", "target is hurt"),
    ("([that is] (in contact with|touching|standing on|on) [same] ground|[and] [that is] (within|in) [its] (reach|range))", ""),
    ("(that (needs|need) to breathe|that (breathes|breathe))", "target is not undead or construct"),
    ("([that] (@|it) is attached to|to which (@|it) is attached)", "target is held by self"),
    ("([that is] hostile to (@|it)|that (isn't|aren't) (@'s|its) (ally|allies)|when (@|it) (dies|is destroyed))", ""),
    ("(other than|[and] [that] isn't|that aren't) {kind} {kind} (or|nor) {kind}", "target is not $1 or $2 or $3"),
    ("(other than|[and] [that] isn't) elf", "target is not tagged elf"),
    ("((with|that has) blood|that (has|have) flesh and blood)", "target is not undead or construct or elemental or ooze or plant"),
    ("(that|who) (hear|hears) (@|it|this ~|~)", "target is not deafened"),
    ("(that|who) (see|sees) (@|it)", "target sees self"),
    ("[and] (that|who) can see (@'s|its) (eyes|face|true form)", "target sees self"),
    ("[and] [that|who] can hear and understand (@|it|them)", "target is not deafened"),
    ("[and] (that|who) can hear (@'s|its) (voice|song)", "target is not deafened"),
    ("that (isn't|aren't) immune to (being {condition}|{condition} condition)", "target is not immune to $1"),
    ("[that is] concentrating [on spell]", "target is concentrating"),
    ("[and] (with|that has|that have) challenge rating of # or (lower|less)", "target has cr at most $1"),
    ("(with|that has) # or (fewer|less) hp", "target has at most $1 hit points"),
    ("that (isn't at (maximum|full) hp|is missing [any] hp)", "target is hurt"),
    ("that (has all [of] its hp|is at (maximum|full) hp)", "target is not hurt"),
    ("that isn't grappled by it", "target is not grappled by self"),
    ("(that|who) can hear its magical ~", "target is not deafened"),
    ("(that|who) can hear and see (@|it)", "target sees self;target is not deafened"),
    ("(that has|with) {ability} [score] # or (lower|less)", "target has $1 at most $2"),
    ("[and] (that|who) (see*|view*|witness*) (this|@'s) ~ [!must !makes !takes !is ~]", "target sees self"),
    ("[and] (that|who) (can see|sees) (light pattern|pattern|flash|glow|display|dance|illusion*|lights|image|mask)", "target is not blinded"),
    ("[and] (that|who) meets (@'s|its) gaze", "target sees self"),
    ("with hearing", "target is not deafened"),
    ("(that|who) can't hear [@|it|~]", "target is deafened"),
    ("(that|who) (is|are) visible to (@|it)", "self sees target"),
    ("[that is|that are] (on|touching|in contact with) (ground|floor)", ""),
    ("(other than|except [for]) @'s (creator|master|rider|mount|summoner|controller)", ""),
    ("[that (is|are)] immune to (being {condition}|{condition} condition)", "target is immune to $1"),
    ("(that|who) (doesn't|don't) (need to breathe|breathe)", "target is undead or construct"),
    ("(without blood|(that|who) (doesn't|don't) have blood)", "target is undead or construct or elemental or ooze or plant"),
    ("(that is|that are) {kind} (or|and) {kind}", "target is $1 or $2"),
    ("(that is|that are) {kind} !or !and", "target is $1"),
    ("that is {size} [size] or larger", "target is $1 or larger"),
    ("that is {condition} {condition} or {condition}", "target is $1 or $2 or $3"),
    ("[that is] wearing [nonmagical] metal armor !or", "target is tagged metal armor"),
    ("[that is] swallowed by (@|it)", "target is swallowed by self"),
    ("(that|who) (can cast spells|is spellcaster)", "target is a spellcaster"),
    ("(that isn't|that aren't|other than) devil*", "target is not tagged devil"),
    ("(that isn't|that aren't|other than) demon*", "target is not tagged demon"),
    ("(that isn't|that aren't) {condition} or {condition}", "target is not $1 or $2"),
    ("(that is|that are) (bloodied|at or below half [of] its hp [maximum])", "target is bloodied"),
    ("(that has|with) (less|fewer) than half [of] its [maximum|total] hp [maximum]", "target is bloodied"),
    ("(or willing creature|including ones behind barriers and around corners)", ""),
    ("[that (is|are)] frightened of (@|it)", "target is frightened by self"),
    ("that are {condition} !or !by", "target is $1"),
    ("that are {condition} or {condition} !by", "target is $1 or $2"),
    ("that (don't|doesn't) have all [of] its hp", "target is hurt"),
    ("(that|who) (haven't|have not) (taken turn|acted) [yet] [in [this] combat] [yet]", "target is yet to act"),
];

#[rustfmt::skip]
pub(in crate::prose) const AREAS: Glossary = &[
    ("# feet long [and|by] # feet wide (line|~ bolt|stream|beam|bolt)", "$1 ft line"),
    ("# feet wide [and|by] # feet long (line|jet|beam|stream|bolt)", "$2 ft line"),
    ("# feet [long] [by # feet [wide]] line [of ~ [~]] [that is] # feet wide", "$1 ft line"),
    ("# feet [long] [by # feet [wide]] line", "$1 ft line"),
    ("[line [of ~ [~]]] [that is] [up to] # feet long [and|by] # feet wide", "$1 ft line"),
    ("[line [of ~ [~]]] [that is] # feet wide (and|by) [up to] # feet long", "$2 ft line"),
    ("radius of # feet", "$1 ft radius"),
    ("# feet [long] cone", "$1 ft cone"),
    ("# feet (cube|square) [originating from @]", "$1 ft cube"),
    ("# feet (high|tall) # feet radius [cylinder]", "$2 ft radius"),
    ("# feet radius [# feet (high|tall)] [sphere|cylinder|cloud|burst]", "$1 ft radius"),
    ("# feet (emanation|sphere) [originating from @]", "$1 ft radius"),
    ("# feet [long] line [that is] # feet (high|tall) and # feet wide", "$1 ft line"),
    ("cone [of ~ [~]] [that is] # feet long", "$1 ft cone"),
    ("# feet radius (blast|circle|area|aura)", "$1 ft radius"),
    ("# feet [long] line [of ~] (by|x|and) # feet wide", "$1 ft line"),
    ("line [of ~ [~]] [that is] # feet long !and !by !#", "$1 ft line"),
    ("# feet radius # feet (high|tall) (column|pillar)", "$1 ft radius"),
];

/// What can follow "if".
#[rustfmt::skip]
pub(in crate::prose) const FACTS: Glossary = &[
    ("@ (is bloodied|has half [of] its [total] hp or (fewer|less)|has half or fewer [of its] hp)", "self is bloodied"),
    ("(@ (had|has) advantage on attack [roll]|attack [roll] (had|was made with|is made with) advantage)", "it is made with advantage"),
    ("@ move* [at least] # [or more] feet [or more] [straight|in straight line] toward [its] (it|target) [immediately] before [making] [this] (hit*|attack*) [it]", "self charges $1 ft"),
    ("([this] attack (is|scores|scored)|@ scores) critical hit", "it is critical"),
    ("[@ is] within 5 feet of ally that isn't incapacitated", "an ally is near"),
    ("<blow> reduces <victim> to 0 hp", "target is down"),
    ("<victim> is creature that is surprised or that can't see @", "target is surprised or blinded or self is invisible"),
    ("<victim> (is|was) [already] grappled by @", "target is grappled by self"),
    ("(@|it) (isn't|doesn't) [already] (grappling|constricting|have) [another|any other] (creature|target) [grappled] !#", "self is not holding anyone"),
    ("(@|it) isn't already grappling !# !another", "self is not holding anyone"),
    ("@ (has not|hasn't) swallowed (anyone else|another creature)", "self is not swallowing anyone"),
    ("{size} or smaller [creature]", "target is $1 or smaller"),
    ("@ is grappling creature", "self is holding anyone"),
    ("<victim> (has|have) # hp or (fewer|less)", "target has at most $1 hit points"),
    ("<victim> (doesn't have all [of] its hp|is missing any [of its] hp|is below its hp maximum)", "target is hurt"),
    ("<victim> can (see or hear|hear or see) (@|it)", "target sees self or target is not deafened"),
    ("<victim> can see (@'s eyes|@|it|its)", "target sees self"),
    ("<victim> can hear (@|it)", "target is not deafened"),
    ("<victim> has {condition} condition", "target is $1"),
    ("<victim> is wearing [nonmagical] metal armor", "target is tagged metal armor"),
    ("<victim> (isn't|is neither) {kind} (or|nor) {kind}", "target is not $1 or $2"),
    ("<victim> isn't {kind}", "target is not $1"),
    ("<victim> isn't [already] {condition}", "target is not $1"),
    ("<victim> is already {condition}", "target is $1"),
    ("<victim> is wearing no armor", "target is not tagged armored"),
    ("(@|it) has (creature|target) grappled", "self is holding anyone"),
    ("@ (has less than half|is below half) [of] its [total|maximum] hp [maximum|remaining]", "self is bloodied"),
    ("(@|it) has no (creature|target) grappled", "self is not holding anyone"),
    ("(@|it) has [at least one] swallowed creature [inside it]", "self is swallowing anyone"),
    ("<victim> is wearing [nonmagical] armor", "target is tagged armored"),
    ("<victim> is {size} [size] or larger", "target is $1 or larger"),
    ("<victim> (is|was) below half its hp maximum", "target is bloodied"),
    ("<victim> (is|was) concentrating [on spell]", "target is concentrating"),
    ("<victim> (is reduced|drops) to 0 hp (by|from) <blow>", "target is down"),
    ("<victim> (uses|relies on) sight [to perceive @]", "target is not proof against illusions"),
    ("<victim> (needs to breathe|is breathing creature)", "target is not undead or construct"),
    ("<victim> (is|was) knocked prone [<this-way>]", "target is prone"),
    ("target prone", "target is prone"),
    ("@ started its turn at least # feet above <victim>", "self charges $1 ft"),
    ("@ (moves|moved|flies|flew|swims|swam) at least # feet [straight] toward [its] (it|target|creature) (on|during|this) [same|this|its] turn !and", "self charges $1 ft"),
    ("<victim> (doesn't|don't) have blood", "target is undead or construct or elemental or ooze or plant"),
    ("<victim> has blood", "target is not undead or construct or elemental or ooze or plant"),
    ("<victim> (doesn't|don't) (need to breathe|breathe)", "target is undead or construct"),
    ("<victim> can't see (@|it)", "target is blinded or self is invisible"),
    ("<victim> can't hear (@|it)", "target is deafened"),
    ("<victim> can see and hear (@|it)", "target sees self;target is not deafened"),
    ("<victim> has (less|fewer) than half [of] its [total|maximum] hp [maximum|remaining]", "target is bloodied"),
    ("<victim> has half [of] its hp [maximum] or (fewer|less)", "target is bloodied"),
    ("<victim> (has|have) {ability} [score] [of] # or (lower|less)", "target has $1 at most $2"),
    ("<victim> hasn't (taken turn|acted) [yet] [in [this] combat] [yet]", "target is yet to act"),
    ("<victim> is immune to (being {condition}|{condition} condition)", "target is immune to $1"),
    ("<victim> (can cast spells|is spellcaster)", "target is a spellcaster"),
    ("@ (has|is at) # hp or (fewer|less)", "self has at most $1 hit points"),
    ("@ (has (less|fewer) than|is below) half [of] its (hp maximum|maximum hp)", "self is bloodied"),
    ("@ (doesn't have all [of] its hp|is below its hp maximum)", "self is hurt"),
    ("@ (has all [of] its hp|is at (full|maximum) hp)", "self is not hurt"),
    ("@ is {condition} !by !or", "self is $1"),
    ("@ isn't {condition} !or !and", "self is not $1"),
    ("@ is attached to <victim>", "target is held by self"),
    ("@ is in [direct] sunlight !or", "there is sunlight"),
    ("@ can see <victim> !within !that", "self sees target"),
    ("@ has advantage against <victim>", "it is made with advantage"),
    ("<victim> is wearing armor made of metal", "target is tagged metal armor"),
];

/// How many creatures it can swallow.
pub(in crate::prose) const CAPACITY: &str = "(@|it|~) can [only] (have|hold|swallow) [only|up to|no more than] # [<size>] [swallowed|~] <victims> [swallowed|engulfed|~] <at-once>";

/// The monsters that can be called into a fight. Both editions must ship each, or its summoner would not load.
pub(in crate::prose) const HELPERS: &str = "Air Elemental, Ape, Awakened Shrub, Awakened Tree, Baboon, Bat, Bearded Devil, \
    Black Bear, Blood Hawk, Boar, Brown Bear, Cat, Constrictor Snake, Crocodile, Dire Wolf, Dretch, Dust Mephit, Eagle, \
    Earth Elemental, Elk, Fire Elemental, Ghast, Ghoul, Giant Bat, Giant Centipede, Giant Constrictor Snake, Giant Crab, \
    Giant Eagle, Giant Frog, Giant Owl, Giant Rat, Giant Scorpion, Giant Spider, Giant Toad, Giant Vulture, Giant Wasp, \
    Giant Weasel, Giant Wolf Spider, Hawk, Hell Hound, Hunter Shark, Hyena, Ice Mephit, Imp, Jackal, Lemure, Lion, \
    Magma Mephit, Magmin, Mastiff, Owl, Panther, Polar Bear, Quasit, Rat, Raven, Reef Shark, Shadow, Skeleton, Specter, \
    Steam Mephit, Swarm of Bats, Swarm of Insects, Swarm of Rats, Swarm of Ravens, Tiger, Vulture, Water Elemental, Wight, \
    Winter Wolf, Wolf, Worg, Wraith, Zombie";

#[cfg(test)]
mod tests {
    use highlander_statblock::slug;

    #[test]
    fn both_editions_ship_every_helper() {
        for folder in ["2014/monsters", "2024/monsters"] {
            for helper in super::HELPERS.split(", ") {
                assert!(highlander_data::files_in(folder).any(|file| file.name == slug(helper)), "{helper}");
            }
        }
    }
}
