//! Who a rule is about: "one Large or smaller creature", "each enemy in a 30-foot cone", "if it is prone".

use highlander_statblock::{Feature, Phrase, Requirement, Shape, Target};

use super::lexicon::FACTS;
use super::pattern::{Cursor, Glossary};

#[rustfmt::skip]
const ADJECTIVES: Glossary = &[
    ("{size} [size|sized] or smaller [size|sized]", "target is $1 or smaller"),
    ("{size} or larger", "target is $1 or larger"),
    ("(small or medium|medium or small)", "target is small or larger;target is medium or smaller"),
    ("tiny", "target is tiny or smaller"),
    ("non {kind}", "target is not $1"),
    ("living", "target is not undead or construct"),
    ("{condition} (by @|by it)", "target is $1 by self"),
    ("{condition} or {condition} by @", "target is $1 by self or $2 by self"),
    ("{condition} {condition} or {condition}", "target is $1 or $2 or $3"),
    ("{condition} or {condition}", "target is $1 or $2"),
    ("{condition}", "target is $1"),
    ("bloodied", "target is bloodied"),
    ("(hostile|other|targeted|chosen)", ""),
];

#[rustfmt::skip]
const NOUNS: Glossary = &[
    ("willing creature or creature that is grappled by @ incapacitated or restrained", "target is grappled by self or incapacitated or restrained"),
    ("(creature|target) or (object|flammable object [that isn't being worn or carried])", ""),
    ("(target creature|<victims>|enemy|opponents)", ""),
    ("{kind} (or|and) {kind}", "target is $1 or $2"),
    ("{kind} [creature|target]", "target is $1"),
];

#[rustfmt::skip]
const QUALIFIERS: Glossary = &[
    ("(other than|[that|and] isn't) (elf or undead|undead or elf)", "target is not undead or tagged elf"),
    ("(other than|[that|and] isn't|that aren't|that is neither) {kind} (or|nor) {kind}", "target is not $1 or $2"),
    ("(other than|[and] [that] isn't|that aren't) {kind}", "target is not $1"),
    ("that is grappled by @ incapacitated or restrained", "target is grappled by self or incapacitated or restrained"),
    ("[that] [is|are] [already] (grappled by (@|it|its)|(@|it) (is grappling|has grappled !condition !escape))", "target is grappled by self"),
    ("that is {condition} or {condition} by @", "target is $1 by self or $2 by self"),
    ("[that is] {condition} by @", "target is $1 by self"),
    ("(not|that isn't) grappled by @", "target is not grappled by self"),
    ("that is {size} or smaller", "target is $1 or smaller"),
    ("that (has {condition} condition|is {condition})", "target is $1"),
    ("(that has|with) # hp or (fewer|less)", "target has at most $1 hit points"),
    ("[and] (that|who) can see (@|it|its [~]|light)", "target sees self"),
    ("[and] ([that|who] can|[who are] able to) hear (@|it|its ~|magical ~|~)", "target is not deafened"),
    ("(and|who are) able to see (@|it)", "target sees self"),
    ("[and] in [its|direct] line of sight [of @]", "self sees target"),
    ("[and] <seen>", "self sees target"),
    ("(and each object that isn't being worn or carried|that isn't currently affected by this breath|of (@'s|its) choice|[and] [is] aware of (it|its|@)|other than (@|itself)|except @|in (@'s|its) space)", ""),
];

#[rustfmt::skip]
const AREAS: Glossary = &[
    ("# feet long # feet wide line", "$1 ft line"),
    ("# feet [long] [by # feet [wide]] line [of ~ [~]] [that is] # feet wide", "$1 ft line"),
    ("# feet [long] [by # feet [wide]] line", "$1 ft line"),
    ("line [of ~ [~]] [that is] # feet long [and] # feet wide", "$1 ft line"),
    ("line [that is] # feet wide and [up to] # feet long", "$2 ft line"),
    ("radius of # feet", "$1 ft radius"),
    ("# feet [long] cone", "$1 ft cone"),
    ("# feet cube [originating from @]", "$1 ft cube"),
    ("# feet radius [# feet (high|tall)] [sphere|cylinder|cloud|burst]", "$1 ft radius"),
    ("# feet (emanation|sphere) [originating from @]", "$1 ft radius"),
];

/// Whom a feature is aimed at.
#[derive(Clone, Debug, Default)]
pub(super) struct Aim {
    pub(super) target: Option<Target>,
    pub(super) range: Option<u16>,
    pub(super) requires: Vec<Requirement>,
    /// "Each creature in that area": an earlier sentence must have said which.
    pub(super) refers_back: bool,
}

impl Aim {
    pub(super) fn apply(self, feature: &mut Feature) -> Option<()> {
        (!self.refers_back || feature.target.is_some()).then_some(())?;
        (self.target.is_none() || feature.target.is_none() || self.target == feature.target).then_some(())?;
        feature.target = self.target.or(feature.target);
        feature.range = self.range.or(feature.range);
        for requirement in self.requires {
            if !feature.requires.contains(&requirement) {
                feature.requires.push(requirement);
            }
        }
        Some(())
    }
}

/// "a 30-foot cone", with the distance to its centre.
pub(super) fn area(cursor: &mut Cursor) -> Option<Aim> {
    let target = cursor.translate::<Target>(AREAS)?.pop();
    let range = cursor.read("(centered on|around|at|originating from) point [<seen>] <near> [<seen>]");
    cursor.eat("(centered on|around|originating from) (@|itself|it|that point|it)");
    Some(Aim { target, range, ..Aim::default() })
}

/// "one creature it can see within 30 feet", "each creature in that line".
pub(super) fn aim(cursor: &mut Cursor) -> Option<Aim> {
    const THERE: &str = "[caught|standing] (in|within|inside) [that|this|its] [affected|{type}|~] (area [of effect]|line|cone|cube|sphere|cylinder|radius|cloud|blast|burst|spray|gas|path [of [this] ~])";
    let radius = |feet| Some(Target::Area(feet, Shape::Radius));
    cursor.attempt(|cursor| {
        let mut aim = Aim::default();
        let mut everyone = cursor.eat("(each [of (those|these)]|every|all|any)")
            || cursor.sees("[~] [~] (creatures|targets|enemies)");
        if cursor.eat("one or more") {
            everyone = true;
        } else if let Some(count) = cursor.read::<u8>("[up to] #") {
            (aim.target, everyone) = ((count > 1).then_some(Target::Enemies(count)), false);
        }
        cursor.eat("(single|that)");
        if cursor.eat("those") {
            everyone = true;
        } else {
            aim.requires = described(cursor)?;
        }
        loop {
            if let Some(feet) = cursor.read("[that is|that are] within # feet of [that|this] (point|spot)") {
                aim.target = Some(radius(feet).filter(|_| everyone)?);
            } else if let Some(feet) = cursor.read("[that is|that are] <near>") {
                if everyone { aim.target = radius(feet) } else { aim.range = Some(feet) }
            } else if let Some(area) =
                cursor.attempt(|cursor| cursor.expect("(in|within|inside)").and_then(|()| area(cursor)))
            {
                (aim.target, aim.range) = (Some(area.target.filter(|_| everyone)?), area.range);
            } else if everyone && cursor.eat("in (@'s|its) space") {
                aim.target = Some(Target::Area(5, Shape::Cube));
            } else if let Some(more) = cursor.translate(QUALIFIERS) {
                aim.requires.extend(more);
            } else if cursor.eat(THERE) {
                aim.refers_back = true;
            } else {
                break;
            }
        }
        if everyone && aim.target.is_none() {
            let held = aim.requires.contains(&Requirement::read("target is grappled by self").ok()?);
            (aim.target, aim.refers_back) = (held.then_some(Target::EveryEnemy), !held);
        }
        Some(aim)
    })
}

/// Adjectives and a noun.
pub(super) fn described(cursor: &mut Cursor) -> Option<Vec<Requirement>> {
    let mut requires = cursor.list("", |cursor| cursor.translate(ADJECTIVES)).unwrap_or_default().concat();
    requires.extend(cursor.translate(NOUNS)?);
    Some(requires)
}

/// "if the target is a Large or smaller creature and it is prone".
pub(super) fn condition(cursor: &mut Cursor) -> Option<Vec<Requirement>> {
    cursor.attempt(|cursor| {
        cursor.expect("if")?;
        let mut requires = fact(cursor)?;
        while let Some(more) = cursor.attempt(|cursor| {
            cursor.expect("and [if]").and_then(|()| fact(cursor)).filter(|_| !cursor.sees("(until|for)"))
        }) {
            requires.extend(more);
        }
        Some(requires)
    })
}

fn fact(cursor: &mut Cursor) -> Option<Vec<Requirement>> {
    cursor.translate(FACTS).or_else(|| {
        cursor.expect("<victim> (is|are)")?;
        let Some(mut requires) = cursor.attempt(described) else { return cursor.translate(ADJECTIVES) };
        requires.extend(cursor.list("", |cursor| cursor.translate(QUALIFIERS)).unwrap_or_default().concat());
        Some(requires)
    })
}
