//! Words that cannot change a fight in the pit: they are on some other topic, and no word of a fight is among them.

use highlander_statblock::{Name, Support};

use super::excuse::*;
use super::{gates, remote, spell};
use crate::prose::context::Context;
use crate::prose::lexicon::{ALWAYS, FIGHTING, OF_CHECKS, OF_SPELLS, OTHER_SENSES};
use crate::text::cursor::Cursor;

struct Topic {
    /// What shows that the words are about it.
    sign: &'static str,
    /// Words of a fight that mean something else here.
    pardons: &'static str,
    excuse: Excuse,
}

const fn topic(sign: &'static str, pardons: &'static str, excuse: Excuse) -> Topic {
    Topic { sign, pardons, excuse }
}

/// A pattern that nothing fits.
const NONE: &str = "!$ $";

/// The first that fits gives the reason.
#[rustfmt::skip]
const TOPICS: &[Topic] = &[
    topic("((statistics|stats|stat block) ... [ac ...] (same|unchanged|don't change)|(retains|keeps) [all] [of] its [game] (statistics|stats) [except ~~] $)", "(statistics|stat block|takes on|transform*|polymorph*|shapechang*|shapeshift*|dies|die|destroyed|killed|slain|death|ac|weapon*|equipment|becom*|turn* into|speed|can't (use|speak) ... except in ~ form|can't use its ~ [~] [attack]|(can attack only|can only attack) with|(doesn't|don't) gain|undead|(legendary|lair) actions|loses its ~ [~] [~] attack|can't use [its] ... (in|while in) (this|that|new|~) form)", Excuse::Like("Shapechanger")),
    topic("((included|factored|reflected|calculated) (in|into|below|above|already|$)|already included|ac (includes|equals 10))", "(ac|magical|(dex|con|str) modifier|below|grant*|gain*|poison*|damage|attack*|hit*|weapon*|{dice}|bonus|extra|die|dice|target*|deal*|roll*|critical)", INCLUDED),
    topic("((in|after|within|over|for) {dice} (hour*|day*|week*|month*|year*|nights)|{dice} (hour*|day*|week*) later|next (dawn|dusk|night|sunset|midnight|new moon|full moon))", "([(if|when|after) (@|it) (is|was) (destroyed|killed|slain)|destroyed @] !(damage|hp) (destroy*|kill*|slain|dies|die|death|dead)|regain* all [of] its hp|(with|at) (full|all [of] its|1) hp|(returns|return|restored) to life|(wish|remove curse|dispel evil and good|hallow|bless|gentle repose) [spell] [is cast]|curse)", LATER),
    topic("(when|if) (@|it) (dies|is (destroyed|killed|slain)) ... (body|corpse|remains|dust|ash|disintegrat*|crumbl*|melt*|dissolv*|evaporat*|dissipat*|leaving)", "(dies|destroyed|killed|slain|weapon*)", Excuse::Reason("It only changes what is left of the body.")),
    topic("(double|triple) damage (to|against) [~] (objects|structures|buildings)", "((double|triple) damage|attack*|weapon*)", UNBREAKABLE),
    topic("(while (it is|@ is|) (mounted|ridden|riding) !with|(its|@'s) (rider|mount)|(has|to) rider)", "(grant* {type} resistance to rider|(its|@'s) (rider|mount) (can't be|has|gains|is) ... [{condition} [(or|and) {condition}]|advantage ...] [damage|saves])", RIDING),
    topic("(motionless|indistinguishable|camouflag*|hide|hides|hiding|disguis*|stealth|stealthily|silent*|tracks|tracked|resembl*|looks like|appears (as|to be|like))", "(motionless (and|or) prone|dead (tree|wood|log|~) !is|(neither|not) moved nor attacked|is surprised by|[lightly|heavily] obscur*|cover|(dim light or|in|and|or) [magical] darkness)", HIDING),
    topic("((illusion|illusory) ... (appear*|look*)|(appear*|look*|cover*) ... (illusion|illusory))", "(dies|cover*|weapon*)", Excuse::Reason("A disguise fools nobody once the fight is on.")),
    topic("(telepath*|telepathy|telepathic|telepathically|communicat*|speak* !or|speech|mimic* !(can|is|has)|imitat*|language*|thoughts|emotions|lie|lies|divination|scry*|dream*)", "(has charmed|immune to [any] [effect*|spell*|magic] [and] [that would] (sens*|read*|detect*|scry*|divination)|(divination|scrying) (spell*|magic)|targeted by [any] divination)", TALKING),
    topic("(<skill>|sense* !of|detect*|know*|aware|pinpoint*|track*|scent|smell*|perceiv*|recall*|remember*|memory|recogniz*|discern*|identif*|locat*|radiates|(see|sees) (through|in|into|clearly|normally|# feet)|darkvision|tremorsense|vision|proficiency|proficient|can't be surprised)", "(without ~ [~] trait|(being|is|are) cast|proficiency bonus|see* ... [lightly|heavily] obscur*|(in|and|or) [nonmagical] darkness|can't be surprised|dead|undead|(living|wounded) <victims>|(doesn't|don't) have all [of] its hp|detect ~~ spell|spell* !(attack|save|slot*)|curse*|poison* !damage)", NOTICING),
    topic("((require*|need*) [to] [no] (air|food|drink|sleep|eat*|breath*|sustenance|water|rest)|breathe*|its breath|amphibious|suffocat* (if|after|in)|ages|aging|old age|immortal|eat*|digest*|diet|sleep* !(spell|breath))", "(die* (of|from) old age|suffocat*)", Excuse::Reason("Nobody drowns, starves or sleeps in a fight.")),
    topic("(doesn't|don't) have disadvantage ... within 5 feet", "(when (@|it) makes [ranged|~ [~] [~]] attack [with ~]|(doesn't|don't) have disadvantage on [ranged] (attack roll*|attacks) (from|for|when) being within|[though|but] it (may|can) [still] have disadvantage from other sources|provided it is grappling)", Excuse::InThePit("No ranged attack in the pit is hindered by a foe nearby.")),
    topic("(advantage|disadvantage) on opportunity attacks", "(advantage|disadvantage) on opportunity attacks", STAYING),
    topic("check* [made] to (pick|track|find|climb|swim|jump|navigate|recall|craft|repair|build|handle|forage|maintain its balance|disarm traps)", "((str|dex) [athletics|acrobatics] check* [made] to (climb|swim|jump|maintain its balance)|disarm [or set] traps|advantage on [ability] checks [made] to (pick|track|find|climb|swim|jump|navigate)|advantage on (str|dex) (athletics|acrobatics) checks [made] to (climb|swim|jump|maintain its balance))", UNASKED),
    topic("(weather|high altitude*|storm*|climate*|extreme (heat|cold))", "(obscur*|suffer* no|(resistant|immune) to [effects of] extreme)", WEATHER),
    topic("(rises|reforms|re forms|reborn|returns|regrow*|new body) ... (<time>|anniversary|dawn|dusk|midnight)", "(rise*|(under|in) ~~ control|dies|die|death|kill*|slain|destroy*|defeated|(with|regaining) all [of] its hp|becom* active|remove curse|cast*|animat*)", LATER),
    topic("(# (acid|cold|fire) damage for every # feet it moves in water|running water|(gallon*|splash*) ... water)", "({dice} {type} damage|damage)", DRY),
    topic("(shed*|glow*|emit*|radiat*) ... light", "suppress [or ~] (this|its) (light|glow|effect)", Excuse::InThePit("Everyone in the pit already has light to see by.")),
    topic("(carrying capacity|carry ... (pounds|lb|lbs)|beast of burden)", "(push*|drag*|pull*)", RIDING),
    topic("((enter*|shift*|step*|mov*|travel*) ... (ethereal|astral|plane)|transport* itself)", "((affect*|affected) [or be affected] by anything|plane shift spell|can't use (this [action|ability]|it) to banish)", Excuse::InThePit("Nobody stays out of reach in the pit.")),
    topic("(climb*|jump*|leap*|burrow*|swim*|fly|flies|flying|walk*|terrain|squeez*|step magically|opportunity|dash|disengage|glid*|fall* !prone|hover*|travel*|movement|(move*|pass*|fit*) (through|across|over|up to|on|along|at|#)|occupy*|speed|difficult terrain|contort*)", "((living|dead) tree*|trees must|(advantage|disadvantage) on opportunity attacks|opportunity attacks [made] against (@|it|them) (have|are made with) disadvantage|within 5 feet of ally that isn't incapacitated its movement|(opportunity attack*|attacks of opportunity)|((no|any|half) falling damage|falling damage|damage (from|when) fall*)|(dash|disengage|hide) action*|(drag*|carry*) ... grappled|(extra|two extra|additional) reaction* that can be used only for|(thorns|spines) ~~|(taking|take) damage from (them|it) if|(takes|take) [{dice}] force damage if it (ends|starts) its turn inside|is pushed to (closest|nearest) unoccupied space|per round|gain* (height|altitude)|subjected to strong wind|becomes [temporarily] incorporeal|taking damage from them)", Excuse::InThePit(MOVING)),
    topic("serve* [another creature|~] as familiar", "shares (its|@'s) ~ [resistance] trait", Excuse::Reason("It has no master in the fight.")),
    topic("(immune to|unaffected by|suffer* no ill effects from) [effects of|ill effects of] [~] [~] (pressure|terrain|environment*|vacuum|weather)", "(immune to|unaffected by|suffer* no ill effects from) [effects of|ill effects of] [!{type} ~] [!{type} ~] (pressure|terrain|environment*|vacuum)", WEATHER),
    topic("(extinguish*|snuff*) ~~ (candles|lamps|lanterns|torches|campfires|nonmagical (flames|fires))", "burning campfires", Excuse::Reason("No light on any ground comes from a flame that can be put out.")),
    topic("(destroy*|dissolv*|consum*|corrod*|eat* through|repair*|mend*) ... object that isn't being worn or carried", "(destroy*|round)", UNBREAKABLE),
    topic("one of (its|@'s) heads is (asleep|awake)", "asleep", Excuse::Reason("Nobody drowns, starves or sleeps in a fight.")),
    topic("can't enter (residence|home|dwelling) without invitation", NONE, Excuse::Reason("No ground is anybody's home.")),
    topic("can't wear or carry anything", NONE, RIDING),
    topic("teleport* ... (familiar with|has visited) ... # (mile|miles)", "teleport*", Excuse::InThePit("Nobody stays out of reach in the pit.")),
    topic("read* [its] surface thoughts", "(target*|concentration|as if concentrating on spell)", TALKING),
    topic("(check*|saves) [made|it makes] to (recall|remember|find|follow|identify|recognize|detect|notice|discern|determine|ascertain|disguise|impersonate|lift|avoid (becoming|getting) lost)", "((advantage|disadvantage) on [any|all] [{ability}] [athletics|acrobatics|ability] check* [and saves] [made|it makes] to (recall|remember|find|follow|identify|recognize|detect|notice|discern|determine|ascertain|disguise|impersonate|lift|avoid (becoming|getting) lost))", UNASKED),
    topic("command* any ~ [~] within # feet ... limited telepathy", "command* any", TALKING),
    topic("((transmit*|convey*|send*|project*) ~~ (messages|images|ideas|voice|what it senses)|predict* weather|answer* ... question*|fluent)", "creat*", TALKING),
    topic("(lift*|pick* up|manipulat*|interact* with|grasp) ... (objects|object|items)", "(wield* weapons|push*|pull*|drag*)", UNBREAKABLE),
    topic("(tunnel* through|rise or descend|levitat*|stand* up without)", "(rise or descend|levitate spell|concentrat*|round)", Excuse::InThePit(MOVING)),
    topic("(bound to ~~ (area|region|place|location|site|amulet)|can't (leave|move more than))", NONE, FAR),
    topic("(foretell*|prophes*|prophecy|predict*|alignment|(grows|matures|transforms) into adult)", NONE, TALKING),
    topic("(mounting and dismounting|serve* as mount|bond with ~ [~] mount)", "obey* ~~ commands", RIDING),
    topic("((itself|willing <victims>) ... to (another|different) plane|pass* from ... plane to ... plane)", "(teleport* [itself]|works like plane shift spell|dead or incorporeal|can't use this (ability|action) to banish|target* ~~ willing)", Excuse::InThePit("Nobody stays out of reach in the pit.")),
    topic("(bright light ... (becomes|is reduced to) dim light|dims ... light|radius of each light source)", "(dim light ... (becomes|to) [nonmagical] darkness|suppress* light|becom*)", LIT),
];

/// Circumstances that never hold in the pit. What hangs on one changes nothing, whatever it says.
#[rustfmt::skip]
const ELSEWHERE: &[(&str, Excuse)] = &[
    ("(while|when|if|as long as) [<self> (is|are|remains)] [fully|completely] (underwater|(submerged|immersed) [in water] !in) !or", SUBMERGED),
    ("(while|when|if|as long as) [<self> (is|are|remains)] [fully|completely|at least partially] (underwater|(submerged|immersed) [in water] !in|in [body of] (water|contact with water|running water)|swimming) !or", DRY),
    ("((while|when|if|as long as) [<self> (is|are|remains)] in [area of]|in) (dim light or [in] darkness|darkness or dim light|shadows dim light [or] darkness|moonlight)", LIT),
    ("((while|when|if|as long as) ([<self> (is|are)] (mounted|riding|being ridden)|(@|it) has rider) !or|[any] creature riding [willing] @|if @'s rider)", RIDING),
    ("(while|when|if|as long as) [<self> (is|are|remains|starts its turn)] [standing|moving] (in|on|within) [area of] (<wilds> [(or|and) <wilds>] [terrain|environment]) !or !and", BARE),
    ("when ((@|it) is hit by opportunity attack|creature (makes opportunity attack|(leaves|moves out of) (its|@'s) reach)) !or", STAYING),
    ("(during [~] storm* !or|(while|when|if) [<self> is] in [~] storm !or)", WEATHER),
    ("((when|if) (@|it) (attacks|hits) [<victims>] (from hiding|while hidden)|(while|when|if) (@|it) is hidden !or)", Excuse::InThePit("Nobody hides in the pit.")),
    ("(if|when) (@|it) (becomes|is) (entirely|fully|completely) (submerged|immersed) in water !or", SUBMERGED),
    ("(while|when|if) [<self> (is|are)] in area (with|of) (below freezing|freezing|extreme) (temperature*|cold|heat) !or", WEATHER),
    ("if ... is driven into @'s heart while @ is incapacitated in its resting place", Excuse::Reason("No fight finds it asleep in its resting place.")),
];

/// Words that bring in the other case, or another rule.
const CONTRAST: &str = "(otherwise|in addition|additionally|also|(bright|direct) (light|sunlight)|sunlight|out of (water|it)|on land|isn't (in|underwater|mounted)|dies|unless|and (it|@) (has|is|can|gains)|(and|but|or) (while|when|if))";

/// Why a whole feature changes nothing, if it does not.
pub(in crate::prose) fn excuse(mut words: Cursor, context: &Context) -> Option<Excuse> {
    words.eat("@ has following (flaws|weaknesses) :");
    as_one(words, context)
        .or_else(|| remote::reason(words).map(Excuse::Reason))
        .or_else(|| one_by_one(words, context))
}

/// The excuse of a feature whose sentences are each behind a gate that never opens, go on about one that is, or are
/// harmless by themselves.
fn one_by_one(words: Cursor, context: &Context) -> Option<Excuse> {
    const GOES_ON: &str = "(if (@|it) takes ~~ damage this trait doesn't function|(@|it) dies only if it starts its turn with 0 hp|<failure>|<success>|if it does [so]|(target|that (creature|target)) (must|takes|is|can repeat)|each <victims> in [that] area|this (effect|~) (lasts|ends))";
    if let Some(excuse) = words
        .sentences()
        .find_map(needs_the_impossible)
        .filter(|_| words.sentences().count() < 4 && !words.has("(otherwise|in addition|additionally)"))
    {
        return Some(excuse);
    }
    let (mut excuses, mut is_shut) = (Vec::new(), false);
    for sentence in words.sentences() {
        let gate = gates::closed(sentence);
        is_shut = gate.is_some() || is_shut && sentence.sees(GOES_ON);
        // A lone sentence has been tried as a whole.
        let own = (sentence.0.len() < words.0.len()).then(|| as_one(sentence, context)).flatten();
        match own.or(gate).or_else(|| gates::is_of_things(sentence).then_some(UNBREAKABLE)) {
            Some(Excuse::Like(_)) => return None,
            Some(excuse) => excuses.push(excuse),
            None => (is_shut || only_limits(sentence) || is_peaceful(sentence, context)).then_some(())?,
        }
    }
    excuses.iter().find(|excuse| matches!(excuse, Excuse::InThePit(_))).or(excuses.first()).copied()
}

/// Whether `sentence` only says when the feature stops working, which is nothing if it does nothing.
fn only_limits(sentence: Cursor) -> bool {
    const STOPS: &str = "((@|it) (loses|can't use|can end|can dismiss) this [bonus] (trait|action|ability|effect|reaction)|this (trait|ability|effect) (doesn't (function|work)|ends|lasts))";
    let Some(mut rest) = sentence.seek(STOPS) else { return false };
    let before = rest.since(sentence);
    let is_all = before.is_done() || before.sees("(if|when|while)") && !before.has("(and|but)");
    is_all && rest.eat(STOPS) && !rest.has("(and|but|{dice} [{type}] damage|dc)")
}

/// "It can use this only in a forest", "both spaces must be in water": why that keeps the whole feature out of use.
fn needs_the_impossible(mut sentence: Cursor) -> Option<Excuse> {
    if sentence.sees("[as [bonus] action] @ [can] [magically] teleport* ... (to|into|between) (shadow|shadows|area* of dim light) ... $") {
        return Some(LIT);
    }
    const NEEDS: &str = "((@|it) (can (use|take) this [bonus] [action|reaction|ability] only|can only (use|take) this [bonus] [action|reaction|ability])|(@|it) must !(!(be ... to (use|take) this))|~~ (origin|destination|location|spaces) ~~ must)";
    sentence.expect(NEEDS)?;
    let gate = sentence.seek("to (use|take) this").map_or(sentence, |rest| rest.since(sentence));
    gates::never(gate).filter(|excuse| *excuse != SLOW)
}

fn as_one(words: Cursor, context: &Context) -> Option<Excuse> {
    if let Some(excuse) = elsewhere(words) {
        return Some(excuse);
    }
    if is_of_rebirth(words) {
        return Some(LATER);
    }
    if words.has("(origin and destination spaces must (contain|be)|transport must (begin|start) and end in|locations must be connected by|while standing in fire|from one (shadow|tree|beam) ~~ to another)") && !words.has("(damage|dc|attack*)") {
        return Some(Excuse::InThePit("The pit is bare and brightly lit."));
    }
    // No topic pardons a saving throw, and most of what is not understood has one.
    (!words.has("<must-save> <save>")).then_some(())?;
    let topics: Vec<_> = TOPICS.iter().filter(|topic| words.has(topic.sign)).collect();
    let of_spells = || {
        words
            .sentences()
            .any(|it| names_only_idle_spells(it, context))
            .then_some(Excuse::Reason("Its spells cannot change a fight."))
    };
    let excuse = topics.first().map(|topic| topic.excuse).or_else(of_spells)?;
    is_pardoned(words, &topics, context).then_some(())?;
    let is_spell_of_a_map = |at| {
        let spell = spell::named(&mut Cursor(&words.0[at..]), context);
        spell.is_some_and(|spell| spell::needs_a_map(spell.name(), context.library))
    };
    let casts = matches!(excuse, Excuse::Reason(_)) && words.has(OF_SPELLS);
    Some(match casts && (0..words.0.len()).any(is_spell_of_a_map) {
        true => Excuse::InThePit("Its spells cannot change a fight in the pit."),
        false => excuse,
    })
}

/// Why the circumstance that all of `words` hang on never holds in the pit, if there is one.
fn elsewhere(words: Cursor) -> Option<Excuse> {
    const ONLY: &str = "(@|it) (can (use|take) this [bonus] (action|attack|reaction|~) only|can only (use|take) this [bonus] (action|attack|reaction|~))";
    const NEEDS: [(&str, Excuse); 3] = [
        ("(@|it) must be (in|on) <wilds> [terrain] to (use|take) this", BARE),
        ("(@|it) must be (underwater|in water) to (use|take) this", DRY),
        ("(@|it) must be in [area of] dim light or darkness to (use|take) this", LIT),
    ];
    // These only say more about what the first sentence limits.
    const REGROWTH: &str = "(if (@|it) takes ~~ damage this trait doesn't function|(@|it) [only] dies [only] if it starts its turn with 0 hp|[this] (invisibility|effect|cloak of ~) (lasts|ends) (until|when|if)|any equipment ~~ is invisible with it)";
    let first = words.this_sentence();
    let is_alone = words.sentences().skip(1).all(|more| more.sees(REGROWTH));
    let rule = if is_alone { first } else { words };
    let is_gate = |gate| rule.sees(gate) || is_alone && first.has(gate);
    let limit = words.seek(ONLY).and_then(|mut limit| limit.expect(ONLY).map(|()| limit));
    let gated = ELSEWHERE.iter().find(|(gate, _)| {
        is_gate(gate) && !rule.has(CONTRAST) || limit.is_some_and(|mut it| it.eat(gate) && it.sees("$"))
    });
    gated.or_else(|| NEEDS.iter().find(|(need, _)| words.has(need))).map(|(_, reason)| *reason)
}

/// Whether `words` say only how it comes back, hours after its death.
fn is_of_rebirth(words: Cursor) -> bool {
    const AT_ONCE: &str = "({dice} [{type}] damage|dc|{condition}|immun*|resist*|advantage|disadvantage|round*|turn*|minute*|immediately|explod*|attack*|action*|reaction|unless (it|@)|while)";
    let first = words.this_sentence();
    first.sees("[unless] ~~ [if|when|after] ~~ (dies|destroyed|slain|killed)")
        && first.has("(return*|rise*|reform*|reborn|restored|reviv*|regrow*|grow*|gains new body|reappear*|re forms|reconstitut*|reassembl*)")
        && first.has("((in|after|within) {dice} (hour*|day*|week*|month*|year*)|{dice} (hour*|day*) later|within (week|day|month|year)|next (dawn|dusk|sundown|sunset|midnight|night))")
&& !words.has(AT_ONCE)
}

/// Whether the only words of a fight among `words` are those that `pardons` fits.
pub(in crate::prose) fn has_only(words: Cursor, pardons: &'static str, context: &Context) -> bool {
    is_pardoned(words, &[&topic(NONE, pardons, LATER)], context)
}

/// Whether no word of a fight is among `words`.
pub(in crate::prose) fn is_peaceful(words: Cursor, context: &Context) -> bool {
    const VAGUE: &str = "(<someone-else>|{type}|{dice} !<time>|action*|turn*|can't|same as|as ~ ~ $|equal*|instead|ignor*|double*|effect*|rules|properties|abilities)";
    !words.has(VAGUE) && is_pardoned(words, &[], context)
}

fn is_pardoned(words: Cursor, topics: &[&Topic], context: &Context) -> bool {
    let is_included = topics.iter().any(|topic| topic.excuse == INCLUDED);
    // No figure of an attack says that it is magical.
    if is_included && words.has("(is|are|count* as|considered) magical") {
        return false;
    }
    let names_a_feature = |words: Cursor| {
        let is_named = |name: &Name| words.0.first().is_some_and(|word| Name::new(word) == *name);
        words.sees("~ (action|attack)") && context.callable.iter().any(|callable| is_named(&callable.name))
    };
    words.sentences().all(|mut sentence| {
        let is_of_checks = sentence.has("(<skill>|(int|wis|cha|skill) check*|(without|no) ... [ability] check*|check* made (to|with) !(escape|grappl*|avoid|maintain))")
            && !sentence.has("(attack* !(is|and)|save|saves|initiative|athletics|acrobatics|escape*)");
        let is_of_spells = names_only_idle_spells(sentence, context);
        while !sentence.is_done() {
            let is_pardoned = sentence.eat(ALWAYS) || sentence.eat(OTHER_SENSES)
                || topics.iter().any(|topic| sentence.eat(topic.pardons))
                || is_of_checks && sentence.eat(OF_CHECKS)
                || is_of_spells && (sentence.eat(OF_SPELLS) || spell::named(&mut sentence, context).is_some());
            if !is_pardoned {
                if sentence.sees(FIGHTING) || !is_included && names_a_feature(sentence) {
                    return false;
                }
                sentence.advance(1);
            }
        }
        true
    })
}

/// Whether `sentence` casts spells or works like them, and none of them can change a fight.
fn names_only_idle_spells(sentence: Cursor, context: &Context) -> bool {
    let Some(from) = sentence.seek("(cast* !spell|works like|as [per|if by] ~ [~] [~] spell)") else {
        return false;
    };
    let (mut rest, mut any) = (from, false);
    while !rest.is_done() {
        match spell::named(&mut rest, context) {
            Some(spell)
                if matches!(spell::support(spell.name(), context.library), Some(Support::Inert(_))) =>
            {
                any = true
            }
            Some(_) => return false,
            None => drop(rest.advance(1)),
        }
    }
    // A spell that the library lacks would pass for colour.
    any && !from.has("(and|or) ~ ~ (spell|spells|cantrips)")
}
