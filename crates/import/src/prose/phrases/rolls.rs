//! A change to some rolls, in parts that combine freely: which change, which rolls, of which abilities, against what.

use highlander_statblock::{Ability, Modifier, Requirement};

use super::creatures::{described, qualifiers};
use crate::prose::lexicon::{IDLE_PURPOSE, THREATS};
use crate::text::cursor::{Cursor, substitute};

/// A modifier, and when it applies.
pub(in crate::prose) type Rule = (Modifier, Vec<Requirement>);

/// How the words of a change start, and how a monster file says it.
#[rustfmt::skip]
const CHANGES: &[(&str, &str)] = &[
    ("(<has>|giving <victim>) advantage (on|to|with)", "advantage on"),
    ("(<has>|giving <victim>|imposing) disadvantage (on|to|with)", "disadvantage on"),
    ("(<has> # bonus (to|on)|add* {dice} to|[must|can] roll* {dice} and add* [number rolled|it|result] to)", "+$1 to"),
    ("<has> # penalty (to|on)", "$1 to"),
    ("([must] subtract* {dice} from|[must] roll* {dice} and subtract* [number rolled|it|result] from)", "-$1 to"),
];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Attacks,
    Saves,
    Checks,
    Damage,
    /// One that a monster file names as it stands.
    Other(&'static str),
    /// One that no fight calls for.
    Idle,
}

#[rustfmt::skip]
const KINDS: &[(&str, Kind)] = &[
    ("(attack roll*|attacks|attack !(!(and [weapon] damage)))", Kind::Attacks),
    ("death (save|saves)", Kind::Other("death saves")),
    ("(concentration (check*|save*)|(check*|save*) [made|it makes] to maintain [its] concentration [on spell*])", Kind::Other("concentration saves")),
    ("initiative [roll*|check*]", Kind::Other("initiative")),
    ("(save|saves)", Kind::Saves),
    ("<skill> [(and|or) [{ability}] <skill>] check*", Kind::Idle),
    ("[ability|skill|athletics|acrobatics] check*", Kind::Checks),
    ("damage [roll*]", Kind::Damage),
    ("ac", Kind::Other("ac")),
];

struct Rolls {
    kind: Kind,
    abilities: Vec<Ability>,
    /// "saves against poison", where there is such a roll.
    against: Vec<(String, Vec<Requirement>)>,
    requires: Vec<Requirement>,
}

/// "has a -2 penalty to its AC, and disadvantage on checks and saves that use Wisdom".
///
/// `@` is the maker of an effect, and "it" the bearer.
pub(in crate::prose) fn changes(cursor: &mut Cursor) -> Option<Vec<Rule>> {
    let (change, rolls) = if cursor.eat("(make*|roll*) !{dice}") {
        let rolls = every_roll(cursor)?;
        let favours = cursor.eat("with advantage") || cursor.expect("with disadvantage").map(|()| false)?;
        (if favours { "advantage on" } else { "disadvantage on" }.to_owned(), rolls)
    } else {
        let (pattern, change) = cursor.candidates(CHANGES, |row| row.0).next()?;
        (substitute(change, &cursor.take(pattern)?), every_roll(cursor)?)
    };
    // These would narrow it further.
    cursor.sees("!(with|by|from|in|of|that|against|to)").then(|| rules(&change, &rolls))?
}

/// "has disadvantage on the next attack roll or saving throw that it makes".
pub(super) fn next_change(cursor: &mut Cursor) -> Option<Vec<Rule>> {
    let (pattern, change) = cursor.candidates(CHANGES, |row| row.0).next()?;
    let change = substitute(change, &cursor.take(pattern)?);
    cursor.expect("[its] next")?;
    rules(&change, &rolls(cursor)?)
}

/// Rolls in general: "on the saving throw" is about one that an earlier sentence called for.
fn every_roll(cursor: &mut Cursor) -> Option<Vec<Rolls>> {
    let start = *cursor;
    let rolls = rolls(cursor)?;
    let said = cursor.since(start);
    (said.sees("(any|each|every)") || !said.has("(save|check|roll)")).then_some(rolls)
}

fn rules(change: &str, rolls: &[Rolls]) -> Option<Vec<Rule>> {
    let mut rules = Vec::new();
    for (roll, requires) in rolls.iter().map(named).collect::<Option<Vec<_>>>()?.concat() {
        let said = match roll.as_str() {
            "ac" => format!("{} ac", change.strip_suffix(" to")?),
            _ => format!("{change} {roll}"),
        };
        let rule = (said.parse().ok()?, requires);
        rules.extend((!rules.contains(&rule)).then_some(rule));
    }
    Some(rules)
}

fn rolls(cursor: &mut Cursor) -> Option<Vec<Rolls>> {
    const ESCAPE: &str = "[made|it makes] to [avoid or] (escape|end|avoid) [or (escape|end)] [from] [being] (grapple*|restrained) [condition] [(or|and) [to] [escape|end] [being] (grapple*|restrained) [condition]]";
    let start = *cursor;
    let mut before: Option<(Kind, Vec<Ability>)> = None;
    let mut all = cursor.list("[and|or|as well as] [on|to]", |cursor| {
        let is_bare = cursor.sees("(save*|check*)");
        // In "Wisdom-based checks and attacks", nothing says which attacks those are.
        (!cursor.sees("attack*") || !cursor.since(start).has("based")).then_some(())?;
        let mut rolls = one_kind(cursor)?;
        // "Strength checks and saving throws" are all of Strength.
        if let Some((Kind::Checks | Kind::Saves, abilities)) = before.take().filter(|_| is_bare) {
            rolls.abilities = abilities;
        }
        before = Some((rolls.kind, rolls.abilities.clone()));
        Some(rolls)
    })?;
    if cursor.eat("(based on|that (use|uses|rely on|require|involve)|using|involving) !(!{ability})") {
        let used = abilities(cursor);
        all.iter_mut().filter(|it| it.abilities.is_empty()).for_each(|it| it.abilities.clone_from(&used));
    }
    let purpose = *cursor;
    if cursor.eat(ESCAPE) {
        let bonds = [("grapple*", "grappled"), ("restrained", "restrained")];
        let bonds: Vec<_> =
            bonds.iter().filter(|it| cursor.since(purpose).has(it.0)).map(|it| it.1).collect();
        for rolls in &mut all {
            matches!(rolls.kind, Kind::Checks | Kind::Saves).then_some(())?;
            rolls.requires.push(format!("self is {}", bonds.join(" or ")).parse().ok()?);
            rolls.against = bonds.iter().map(|bond| (format!("saves against {bond}"), Vec::new())).collect();
        }
    }
    cursor.eat("[that] (it makes|they make)");
    Some(all)
}

fn abilities(cursor: &mut Cursor) -> Vec<Ability> {
    cursor.list("(and|or)", |cursor| cursor.read("{ability}")).unwrap_or_default()
}

fn one_kind(cursor: &mut Cursor) -> Option<Rolls> {
    cursor.eat("[all|any|each|every] [of] [its]");
    let abilities = abilities(cursor);
    cursor.eat("based");
    let mut requires = Vec::new();
    cursor.eat("melee (and|or) ranged");
    for (word, fact) in [
        ("melee", "it is melee"),
        ("ranged", "it is ranged"),
        ("weapon", "it is a weapon"),
        ("spell !save", "it is a spell"),
    ] {
        requires.extend(cursor.eat(word).then(|| fact.parse::<Requirement>().ok()).flatten());
    }
    let mut kind = KINDS.iter().find(|(pattern, _)| cursor.eat(pattern))?.1;
    (requires.is_empty() || matches!(kind, Kind::Attacks | Kind::Damage)).then_some(())?;
    let mut against = Vec::new();
    if matches!(kind, Kind::Checks | Kind::Idle) && cursor.eat(IDLE_PURPOSE) {
        kind = Kind::Idle;
    } else if kind == Kind::Attacks && cursor.eat("[[that] it makes|made] against [any|all|each]") {
        let maker = cursor.translate(&[("@", "target is source")]);
        requires.extend(maker.or_else(|| Some([described(cursor)?, qualifiers(cursor)].concat()))?);
    } else if kind == Kind::Saves
        && cursor.eat("[[that] it makes|made] (against|to (resist|avoid) [or (end|escape)])")
    {
        against = threats(cursor)?;
        kind = if against.is_empty() { Kind::Idle } else { kind };
    }
    Some(Rolls { kind, abilities, against, requires })
}

/// What saves are against, as rolls and when each applies. Those that no fight has are passed over.
pub(in crate::prose) fn threats(cursor: &mut Cursor) -> Option<Vec<(String, Vec<Requirement>)>> {
    let threats = cursor.list("[or|and|as well as] [against|to (resist|avoid)]", |cursor| {
        let fits = cursor.candidates(THREATS, |row| row.0).filter_map(|(pattern, roll, requires)| {
            let mut rest = *cursor;
            rest.take(pattern).map(|captures| (rest, substitute(roll, &captures), *requires))
        });
        let (rest, roll, requires) = fits.min_by_key(|(rest, ..)| rest.0.len())?;
        *cursor = rest;
        Some((roll, requires.split_terminator(';').map(|fact| fact.parse().ok()).collect::<Option<_>>()?))
    })?;
    Some(threats.into_iter().filter(|(roll, _)| !roll.is_empty()).collect())
}

/// The rolls as a monster file names them, and when each applies.
fn named(rolls: &Rolls) -> Option<Vec<(String, Vec<Requirement>)>> {
    use Ability::{Dexterity, Strength};
    let Rolls { kind, abilities, against, requires } = rolls;
    let just = |roll: &str| Some(vec![(roll.to_owned(), requires.clone())]);
    let with = |roll: String, fact: &str| Some((roll, [&requires[..], &[fact.parse().ok()?]].concat()));
    match (kind, &abilities[..], &against[..]) {
        (Kind::Idle, ..) => Some(Vec::new()),
        (Kind::Other(roll), ..) => just(roll),
        (Kind::Attacks, [], _) => just("attacks"),
        (Kind::Attacks, [Strength], _) => just("melee attacks"),
        (Kind::Attacks, [Strength, Dexterity] | [Dexterity, Strength], _) if requires.is_empty() => {
            Some(vec![with("attacks".to_owned(), "it is a weapon")?])
        }
        (Kind::Damage, [], _) => just("damage"),
        // A fight's checks are escapes and initiative.
        (Kind::Checks, [], _) => just("checks"),
        (Kind::Checks, ..) if abilities.contains(&Strength) || abilities.contains(&Dexterity) => {
            just("checks")
        }
        (Kind::Checks, ..) => Some(Vec::new()),
        (Kind::Saves, [], []) => just("saves"),
        (Kind::Saves, [], _) => Some(against.clone()),
        (Kind::Saves, _, []) => {
            Some(abilities.iter().map(|it| (format!("{it} saves"), Vec::new())).collect())
        }
        (Kind::Saves, _, [(roll, _)]) => {
            let facts = [("saves against magic", "it is magical"), ("saves against spells", "it is a spell")];
            let (_, fact) = facts.iter().find(|(known, _)| known == roll)?;
            abilities.iter().map(|it| with(format!("{it} saves"), fact)).collect()
        }
        _ => None,
    }
}
