//! Who a rule is about: "one Large or smaller creature", "each enemy in a 30-foot cone", "if it is prone".

use highlander_statblock::{AnyOf, Fact, Feature, Phrase, Requirement, Shape, Target};

use crate::prose::lexicon::{ADJECTIVES, AREAS, FACTS, NOUNS, QUALIFIERS};
use crate::text::cursor::Cursor;

/// Whom a feature is aimed at.
#[derive(Clone, Debug, Default)]
pub(in crate::prose) struct Aim {
    pub(in crate::prose) target: Option<Target>,
    pub(in crate::prose) range: Option<u16>,
    pub(in crate::prose) requires: Vec<Requirement>,
    pub(in crate::prose) unless: Vec<Requirement>,
    /// "Each creature in that area": an earlier sentence must have said which.
    pub(in crate::prose) refers_back: bool,
    /// It speaks of allies.
    pub(in crate::prose) is_friendly: bool,
    /// "Of its choice".
    pub(in crate::prose) is_choosy: bool,
    /// "Within 10 feet", of nobody in particular.
    pub(in crate::prose) vicinity: Option<u16>,
}

impl Aim {
    /// Both, unless they disagree.
    pub(in crate::prose) fn with(mut self, more: Self) -> Option<Self> {
        let clash =
            self.target.is_some() && more.target.is_some() || self.range.is_some() && more.range.is_some();
        self.requires.extend(more.requires);
        self.unless.extend(more.unless);
        self.is_friendly |= more.is_friendly;
        self.is_choosy |= more.is_choosy;
        (self.target, self.range) = (self.target.or(more.target), self.range.or(more.range));
        (!clash).then_some(self)
    }

    pub(in crate::prose) fn apply(self, feature: &mut Feature) -> Option<()> {
        (!self.refers_back || feature.target.is_some()).then_some(())?;
        // "Each creature that can see it" is everyone, unless an earlier sentence has said where.
        let target = self.target.filter(|target| *target != Target::EveryEnemy || feature.target.is_none());
        (target.is_none() || feature.target.is_none() || target == feature.target).then_some(())?;
        feature.target = target.or(feature.target);
        feature.range = self.range.or(feature.range);
        feature.unless.extend(self.unless);
        for requirement in self.requires {
            if !feature.requires.contains(&requirement) {
                feature.requires.push(requirement);
            }
        }
        Some(())
    }
}

/// "a 30-foot cone", with the distance to its centre.
pub(in crate::prose) fn area(cursor: &mut Cursor) -> Option<Aim> {
    let target = cursor.translate::<Target>(AREAS)?.pop();
    let range = cursor.read(
        "(centered on|around|at|(originating|emanating) from) point [on ground] [<seen>] <near> [<seen>]",
    );
    cursor.eat("(centered on|around|originating from) (@|itself|it|[that] point !on !within !it !@)");
    Some(Aim { target, range, ..Aim::default() })
}

/// "one creature it can see within 30 feet", "each creature in that line".
pub(in crate::prose) fn aim(cursor: &mut Cursor) -> Option<Aim> {
    const THERE: &str = "[that is] [caught|standing] (in|within|inside) [that|this|its|@'s] [affected|{type}|~] (area [of effect|of (cone|line|cloud)]|aura|storm|spray|eruption|whirlwind|vortex|swarm|shockwave|breath|wake|jet|stream|gust|spores|flames|column|square|light|line|cone|cube|sphere|cylinder|radius|cloud|blast|burst|spray|gas|smoke|fog|mist|explosion|wave|ring|beam|path [of [this] ~]) [of (~|{type}) [!must !takes !take !makes !is !are !that !who !and !can ~] !(!<must-save>)] [when (it|~) appears]";
    // Whatever a radius is around, it catches as many.
    const AROUND: &str = "within # feet of ([~] where ~ [~] (lands|landed)|(space|spot) (it|@) (left|vacated)|[that] !@ !@'s !it !its !itself !them !<victims> ~)";
    let radius = |feet| Some(Target::Area(feet, Shape::Radius));
    cursor.attempt(|cursor| {
        let (mut aim, start) = (Aim::default(), *cursor);
        let mut everyone = cursor.eat(
            "([target and|@ and] each [of (those|these)] [other]|every [other]|all [other]|any [number of])",
        ) || cursor.sees("[~] [~] (creatures|targets|enemies|allies)");
        if cursor.eat("one or more") {
            everyone = true;
        } else if let Some(count) = cursor.read::<u8>("[up to] #") {
            (aim.target, everyone) = ((count > 1).then_some(Target::Enemies(count)), false);
        }
        aim.is_friendly = cursor.eat("@ or");
        cursor.eat("(single|that)");
        if cursor.eat("([of its] (allies|ally)|(friendly|allied|willing|nonhostile) <victims> !or)") {
            aim.is_friendly = true;
        } else if let Some(requires) = cursor.attempt(|cursor| {
            cursor.expect("(friendly|allied|willing) !(creature|or)").and_then(|()| described(cursor))
        }) {
            (aim.is_friendly, aim.requires) = (true, requires);
        } else if cursor.eat("those") || everyone && cursor.sees("(in|it picks|within)") {
            everyone = true;
        } else {
            aim.requires = described(cursor)?;
        }
        loop {
            if let Some(feet) = cursor
                .read("[that is|that are] within # feet of [that|this|target] (point|spot) !<seen> !within")
            {
                aim.target = Some(radius(feet).filter(|_| everyone)?);
            } else if let Some(feet) =
                cursor.take("within # feet of point [on ground] [<seen>] <near> [<seen>]")
            {
                aim.target = Some(radius(feet.first()?.parse().ok()?).filter(|_| everyone)?);
                aim.range = feet.last()?.parse().ok();
            } else if let Some(feet) = cursor.attempt(|cursor| cursor.read(AROUND).filter(|_| everyone)) {
                aim.target = radius(feet);
                aim.requires.extend(
                    cursor.translate(&[("that can see it", "target is not blinded")]).unwrap_or_default(),
                );
            } else if let Some(feet) = cursor.read("[that is|that are] <near>") {
                if everyone { aim.target = radius(feet) } else { aim.range = Some(feet) }
            } else if let Some(area) =
                cursor.attempt(|cursor| cursor.expect("(in|within|inside)").and_then(|()| area(cursor)))
            {
                (aim.target, aim.range) = (Some(area.target.filter(|_| everyone)?), area.range);
            } else if everyone && cursor.eat("in (@'s|its) space") {
                let beyond = cursor.read("(and|or) <near>");
                aim.target = beyond.map_or(Some(Target::Area(5, Shape::Cube)), radius);
            } else if let Some(more) = qualifier(cursor) {
                aim.requires.extend(more);
            } else if let Some(least) =
                cursor.take("(that has|with) {ability} [score] of # or (higher|greater|more)")
            {
                let below = least.get(1)?.parse::<u8>().ok()?.checked_sub(1)?;
                aim.unless.push(format!("target has {} at most {below}", least.first()?).parse().ok()?);
            } else if cursor.eat(THERE) {
                aim.refers_back = true;
            } else {
                break;
            }
        }
        aim.is_choosy = cursor.since(start).has("of (@'s|its) (choice|choosing)");
        if everyone && aim.target.is_none() {
            let picks_out = |fact| Requirement::read(fact).is_ok_and(|fact| aim.requires.contains(&fact));
            let is_said = !aim.refers_back
                && ["target is grappled by self", "target sees self"].into_iter().any(picks_out);
            (aim.target, aim.refers_back) = (is_said.then_some(Target::EveryEnemy), !is_said);
        }
        Some(aim)
    })
}

/// Adjectives and a noun.
pub(in crate::prose) fn described(cursor: &mut Cursor) -> Option<Vec<Requirement>> {
    cursor.attempt(|cursor| {
        let adjective =
            |cursor: &mut Cursor| cursor.translate(ADJECTIVES).or_else(|| cursor.attempt(not_of_a_people));
        let adjectives = cursor.list("", adjective).unwrap_or_default().concat();
        let is_noun = !adjectives.is_empty() && cursor.sees("(in|within|that (starts|ends))");
        Some([adjectives, cursor.translate(NOUNS).or(is_noun.then(Vec::new))?].concat())
    })
}

/// "non-goblin".
fn not_of_a_people(cursor: &mut Cursor) -> Option<Vec<Requirement>> {
    cursor.expect("[and] non").and_then(|()| people(cursor))
}

/// The name of a people that is spared.
fn people(cursor: &mut Cursor) -> Option<Vec<Requirement>> {
    let people = cursor
        .0
        .first()
        .filter(|word| !word.ends_with("ing") && !word.ends_with("ed") || word.ends_with("ling"))?;
    cursor.expect(
        "!good !evil !lawful !chaotic !neutral !friendly !hostile !ally !aware !within !in !that !and !it !its !on !@ !{kind} !{size} ~",
    )?;
    Some(vec![format!("target is not tagged {}", people.as_str()).parse().ok()?])
}

/// What follows a noun and narrows it: "that can see it".
pub(in crate::prose) fn qualifiers(cursor: &mut Cursor) -> Vec<Requirement> {
    cursor.list("", qualifier).unwrap_or_default().concat()
}

fn qualifier(cursor: &mut Cursor) -> Option<Vec<Requirement>> {
    let joined =
        |cursor: &mut Cursor| cursor.expect("and !(!that)").and_then(|()| cursor.translate(QUALIFIERS));
    cursor.translate(QUALIFIERS).or_else(|| cursor.attempt(joined)).or_else(|| cursor.attempt(relative)).or_else(|| {
        cursor.attempt(|cursor| {
            cursor.expect("(that (isn't|aren't)|other than)")?;
            Some(
                cursor
                    .list("", |cursor| {
                        people(cursor).filter(|_| cursor.eat("or") || !cursor.sees("!within !in !it ~"))
                    })?
                    .concat(),
            )
            .filter(|_| cursor.sees("(<near>|(in|within) [that|this] (area|cone|line|ring|cloud|radius|sphere)|[it] <must-save>)"))
        })
    })
}

/// "that is bloodied", "who isn't surprised": any word for a creature, said or denied.
fn relative(cursor: &mut Cursor) -> Option<Vec<Requirement>> {
    cursor.expect("[and] (that|who|which)").and_then(|()| predicate(cursor))
}

fn predicate(cursor: &mut Cursor) -> Option<Vec<Requirement>> {
    let is_denied = cursor.eat("(isn't|aren't)") || cursor.expect("(is|are)").map(|()| false)?;
    cursor.eat("(already|currently)");
    let facts: Vec<Requirement> =
        cursor.translate(ADJECTIVES).filter(|_| !cursor.sees("(by|or|with|from|<this-way>)"))?;
    match &facts[..] {
        [] => None,
        _ if !is_denied => Some(facts),
        [AnyOf(one)] => match &one[..] {
            [Fact::Is(who, states)] => Some(vec![Fact::IsNot(*who, states.clone()).into()]),
            [Fact::IsNot(who, states)] => Some(vec![Fact::Is(*who, states.clone()).into()]),
            _ => None,
        },
        _ => None,
    }
}

/// "If it hits a prone creature with both", as far as the names of the attacks. The creature can come later.
pub(in crate::prose) fn pair(cursor: &mut Cursor) -> Option<Option<Vec<Requirement>>> {
    cursor.attempt(|cursor| {
        cursor.expect("if")?;
        let struck = cursor.attempt(|cursor| {
            cursor.expect("(@|it) hits").and_then(|()| the_same(cursor)).filter(|_| cursor.eat("with"))
        });
        cursor.expect("(both|two|2) [or more] [of] [its|these|those|@'s]").map(|()| struck)
    })
}

/// "the same Medium or smaller creature".
pub(in crate::prose) fn the_same(cursor: &mut Cursor) -> Option<Vec<Requirement>> {
    cursor.eat("[one|1|same|single]");
    Some([described(cursor)?, qualifiers(cursor)].concat())
}

/// "if the target is a Large or smaller creature and it is prone".
pub(in crate::prose) fn condition(cursor: &mut Cursor) -> Option<Vec<Requirement>> {
    cursor.attempt(|cursor| {
        cursor.expect("if")?;
        let mut requires = fact(cursor)?;
        while let Some(more) = cursor.attempt(|cursor| {
            cursor
                .expect("and [if]")
                .and_then(|()| fact(cursor))
                .filter(|_| !cursor.sees("(until|for|escape)"))
        }) {
            requires.extend(more);
        }
        Some(requires)
    })
}

fn fact(cursor: &mut Cursor) -> Option<Vec<Requirement>> {
    let denied = |cursor: &mut Cursor| cursor.expect("<victim> !(!isn't)").and_then(|()| predicate(cursor));
    cursor.translate(FACTS).or_else(|| cursor.attempt(denied)).or_else(|| {
        cursor.expect("(<victim> (is|are|was) [already]|its)")?;
        let requires = described(cursor).or_else(|| cursor.translate(ADJECTIVES))?;
        Some([requires, qualifiers(cursor)].concat())
    })
}
