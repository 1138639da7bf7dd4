//! Who a rule is about: "one Large or smaller creature", "each enemy in a 30-foot cone", "if it is prone".

use highlander_statblock::{Feature, Phrase, Requirement, Target};

use super::lexicon::FACTS;
use super::pattern::{Cursor, Glossary};

#[rustfmt::skip]
const ADJECTIVES: Glossary = &[
    ("{size} [size|sized] or smaller", "target is $1 or smaller"),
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
    ("(hostile|other)", ""),
];

#[rustfmt::skip]
const NOUNS: Glossary = &[
    ("willing creature or creature that is grappled by @ incapacitated or restrained", "target is grappled by self or incapacitated or restrained"),
    ("(creature|target) or (object|flammable object [that isn't being worn or carried])", ""),
    ("(creature|creatures|target|targets|enemy|enemies|foe)", ""),
    ("{kind} (or|and) {kind}", "target is $1 or $2"),
    ("{kind} [creature|target]", "target is $1"),
];

#[rustfmt::skip]
const QUALIFIERS: Glossary = &[
    ("(other than|[that|and] isn't) (elf or undead|undead or elf)", "target is not undead or tagged elf"),
    ("(other than|[that|and] isn't|that aren't) {kind} or {kind}", "target is not $1 or $2"),
    ("(other than|[and] [that] isn't|that aren't) {kind}", "target is not $1"),
    ("[that is|that are] (grappled by (@|it)|(@|it) is grappling)", "target is grappled by self"),
    ("that is {condition} or {condition} by @", "target is $1 by self or $2 by self"),
    ("[that is] {condition} by @", "target is $1 by self"),
    ("that is grappled by @ incapacitated or restrained", "target is grappled by self or incapacitated or restrained"),
    ("(not|that isn't) grappled by @", "target is not grappled by self"),
    ("that (has {condition} condition|is {condition})", "target is $1"),
    ("(that has|with) # hp or (fewer|less)", "target has at most $1 hit points"),
    ("[and] (that|who) can see (@|it|its)", "target sees self"),
    ("[and] (that can|who can|able to) hear (@|it|its ~|magical ~|~)", "target is not deafened"),
    ("[and] <seen>", "self sees target"),
    ("(and each object that isn't being worn or carried|that isn't currently affected by this breath|of (@'s|its) choice|[and] [is] aware of (it|its|@)|other than (@|itself)|except @|in (@'s|its) space)", ""),
];

#[rustfmt::skip]
const AREAS: Glossary = &[
    ("# feet long # feet wide line", "$1 ft line"),
    ("# feet [long] [by # feet [wide]] line [of ~ [~]] [that is] # feet wide", "$1 ft line"),
    ("# feet [long] [by # feet [wide]] line", "$1 ft line"),
    ("line [of ~ [~]] [that is] # feet long [and] # feet wide", "$1 ft line"),
    ("# feet cone", "$1 ft cone"),
    ("# feet (cube|square)", "$1 ft cube"),
    ("# feet radius [# feet (high|tall)] [sphere|cylinder]", "$1 ft radius"),
    ("# feet (emanation|sphere) [originating from @]", "$1 ft radius"),
];

/// Whom a feature is aimed at.
#[derive(Clone, Debug, Default)]
pub(super) struct Aim {
    pub(super) target: Option<Target>,
    pub(super) range: Option<u16>,
    pub(super) requires: Vec<Requirement>,
}

impl Aim {
    pub(super) fn apply(self, feature: &mut Feature) {
        feature.target = self.target.or(feature.target);
        feature.range = self.range.or(feature.range);
        for requirement in self.requires {
            if !feature.requires.contains(&requirement) {
                feature.requires.push(requirement);
            }
        }
    }
}

/// "a 30-foot cone", with the distance to its centre.
pub(super) fn area(cursor: &mut Cursor) -> Option<Aim> {
    let target = cursor.translate::<Target>(AREAS)?.pop();
    let range = cursor.read("(centered on|around|at|originating from) point [<seen>] <near> [<seen>]");
    cursor.eat("(centered on|around) (@|itself|it|that point|it)");
    Some(Aim { target, range, requires: Vec::new() })
}

/// "one creature it can see within 30 feet", "each creature in that line".
pub(super) fn aim(cursor: &mut Cursor) -> Option<Aim> {
    cursor.attempt(|cursor| {
        let mut aim = Aim::default();
        let everyone = cursor.eat("(each|every|all|any)") || cursor.sees("creatures");
        if !everyone {
            let count: u8 = cursor.read("[up to] #").unwrap_or(1);
            aim.target = (count > 1).then_some(Target::Enemies(count));
        }
        aim.requires = described(cursor)?;
        let mut placed = !everyone;
        loop {
            if let Some(feet) = cursor.read("[that is|that are] within # feet of (that point|point|target)") {
                aim.target = Some(Target::Area(feet, "radius".parse().ok()?)).filter(|_| everyone);
                aim.target?;
            } else if let Some(feet) = cursor.read("[that is|that are] <near>") {
                match everyone {
                    true => aim.target = Some(Target::Area(feet, "radius".parse().ok()?)),
                    false => aim.range = Some(feet),
                }
            } else if let Some(area) =
                cursor.attempt(|cursor| cursor.expect("(in|within)").and_then(|()| area(cursor)))
            {
                (aim.target, aim.range) = (area.target.filter(|_| everyone), area.range);
            } else if everyone && cursor.eat("in (@'s|its) space") {
                aim.target = "5 ft cube".parse().ok();
            } else if let Some(more) = cursor.translate(QUALIFIERS) {
                aim.requires.extend(more);
                continue;
            } else if !cursor
                .eat("[caught] (in|within) [that|this] (area|line|cone|cube|sphere|radius|cloud|blast)")
            {
                break;
            }
            placed = true;
        }
        if !placed {
            let held = Requirement::read("target is grappled by self").ok()?;
            aim.requires.contains(&held).then_some(())?;
            aim.target = Some(Target::EveryEnemy);
        }
        Some(aim)
    })
}

/// Adjectives and a noun.
fn described(cursor: &mut Cursor) -> Option<Vec<Requirement>> {
    let mut requires = cursor.list("", |cursor| cursor.translate(ADJECTIVES)).unwrap_or_default().concat();
    requires.extend(cursor.translate(NOUNS)?);
    Some(requires)
}

/// "if the target is a Large or smaller creature and it is prone".
pub(super) fn condition(cursor: &mut Cursor) -> Option<Vec<Requirement>> {
    cursor.attempt(|cursor| {
        cursor.expect("if")?;
        let mut requires = fact(cursor)?;
        while let Some(more) = cursor.attempt(|cursor| cursor.expect("and [if]").and_then(|()| fact(cursor)))
        {
            requires.extend(more);
        }
        Some(requires)
    })
}

fn fact(cursor: &mut Cursor) -> Option<Vec<Requirement>> {
    cursor.translate(FACTS).or_else(|| {
        cursor.expect("<victim> is")?;
        let Some(mut requires) = cursor.attempt(described) else { return cursor.translate(ADJECTIVES) };
        requires.extend(cursor.list("", |cursor| cursor.translate(QUALIFIERS)).unwrap_or_default().concat());
        Some(requires)
    })
}
