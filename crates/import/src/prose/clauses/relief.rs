//! What a successful save spares its maker, whether the save is named before the harm or after it.

use highlander_statblock::{DamageType, Deed, Modifier};

use crate::prose::phrases::effect::epithet;
use crate::prose::phrases::save::save;
use crate::prose::plot::place::Arm;
use crate::prose::plot::{Node, Throw, Tie};
use crate::prose::script::Script;
use crate::text::cursor::Cursor;

/// "or half as much damage on a success", "it takes half the damage".
pub(super) fn half(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    let leads = cursor.eat("successful save");
    let alternative = cursor.eat("or");
    let start = *cursor;
    let Relief { half: Some(types), .. } = relief(cursor)? else { return None };
    if script.scope.place.arm() == Some(Arm::Success)
        && !cursor.sees("($|and|but|or|<success>)")
        && cursor.since(start).has("(and|but) [it] (isn't|doesn't)")
    {
        // The rest says more of what it is spared.
        deny(cursor)?;
    }
    let said = leads || cursor.eat("(<success>|if made)");
    (said || (!alternative && script.scope.place.arm() == Some(Arm::Success))).then_some(())?;
    let throw = script.throw().filter(|throw| !throw.halves())?;
    // "Half the fire damage" leaves the other parts unsaid.
    let mut dealt = throw.fail.iter().filter_map(Node::damage_type);
    (types.is_empty() || dealt.all(|kind| types.contains(&kind))).then_some(())?;
    throw.success.insert(0, Node::Deed(Deed::HalfDamage));
    // What follows "… on a success" is no longer part of the failure.
    let after = script.last_throw()?.place;
    if said && !leads { script.go_to(after) } else { Some(()) }
}

/// "On a success it isn't pushed", which goes without saying.
pub(super) fn spared(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    (script.scope.place.arm() == Some(Arm::Success)).then_some(())?;
    relief(cursor).filter(|relief| relief.half.is_none()).map(drop)
}

/// "… and doesn't suffer the disadvantage", after half damage: nothing of a failure reaches a success anyway.
pub(super) fn denial(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    (script.scope.place.arm() == Some(Arm::Success) && script.scope.joined).then_some(())?;
    cursor.sees("[it|its ~ [~]|~ on it] (isn't|aren't|doesn't|don't)").then(|| deny(cursor))?
}

/// Moves to the end of a sentence that only denies.
fn deny(cursor: &mut Cursor) -> Option<()> {
    let rest = cursor.this_sentence();
    (!rest.has("(but|instead|unless|if|still|again|and (is|takes|has|must|can))")).then_some(())?;
    cursor.advance(rest.0.iter().take_while(|word| *word != ".").count());
    Some(())
}

/// "… takes 7 poison damage, or half as much with a successful DC 13 Constitution saving throw."
pub(super) fn late_save(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const MADE: &str = "(with|on|if <victim> (make*|succeed* on)) <save>";
    const AVOIDED: &str = "(unless <victim> (make*|succeed* on)|if <victim> fail*) <save>";
    const LEADING: &str = "([making|with|on|<victim> (that|who) (make*|succeed* on)] <save>|dc # {ability})";
    let (terms, relief) = if cursor.eat("or") {
        let relief = relief(cursor)?;
        (save(cursor, MADE)?, relief)
    } else if let Some(terms) = save(cursor, AVOIDED).filter(|_| !script.scope.joined) {
        (!script.run().is_empty()).then_some((terms, Relief { everything: true, ..Relief::default() }))?
    } else {
        (save(cursor, LEADING)?, relief(cursor)?)
    };
    if script.run().is_empty() && script.is_home() {
        (script.scope.place, script.scope.start) = (script.earlier.place.clone(), script.earlier.start);
    }
    script.scope.tie.is_none().then_some(())?;
    let (mut throw, run) = (Throw::new(terms), script.take_run());
    run.iter().all(|node| !matches!(node, Node::Throw(_))).then_some(())?;
    let (mut blows, others): (Vec<_>, Vec<_>) = run.into_iter().partition(Node::is_damage);
    if let Some(types) = &relief.half {
        // Of an attack's own damage, the save is against the last part.
        if blows.is_empty() && script.is_attack() {
            blows.extend(script.here()?.pop());
        }
        let is_halved =
            |node: &Node| types.is_empty() || node.damage_type().is_some_and(|kind| types.contains(&kind));
        (throw.fail, blows) = blows.into_iter().partition(is_halved);
        throw.success.push(Node::Deed(Deed::HalfDamage));
    } else if relief.everything {
        throw.fail.append(&mut blows);
    }
    let named = |node: &Node| relief.spared.iter().any(|spared| spared.names(node));
    relief.spared.iter().all(|spared| others.iter().any(|node| spared.names(node))).then_some(())?;
    let (spared, certain): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|node| relief.everything || named(node));
    // One word cannot be taken to spare a creature the whole of an effect that has several parts.
    let is_covered = |node: &Node| match node {
        Node::Effect(effect) if !relief.everything => effect
            .modifiers
            .iter()
            .skip(1)
            .all(|modifier| relief.spared.contains(&Spared::Effect(Tie::Modifier(*modifier)))),
        _ => true,
    };
    spared.iter().all(is_covered).then_some(())?;
    throw.fail.extend(spared);
    script.scope.loose &= !script.is_attack();
    script.here()?.extend(blows.into_iter().chain([Node::Throw(throw)]).chain(certain));
    script.go_to(script.scope.place.clone())
}

/// What a success brings.
#[derive(Default)]
struct Relief {
    /// Half damage: of these types, or of any.
    half: Option<Vec<DamageType>>,
    spared: Vec<Spared>,
    /// It is spared whatever is not halved.
    everything: bool,
}

#[derive(PartialEq)]
enum Spared {
    Effect(Tie),
    Deed(&'static str),
    Speed,
}

impl Spared {
    fn read(cursor: &mut Cursor) -> Option<Self> {
        const DEEDS: &[(&str, &str)] = &[
            ("(push*|flung|thrown|knocked (back|away)) [back|away] [from @]", "push"),
            ("pull*", "pull"),
            ("[knocked|fall*] prone", "prone"),
            ("[gain*|suffer*] [[one] level of] exhaustion", "exhaustion"),
            ("[its] (hp maximum|str loss) [reduction]", "drain"),
        ];
        cursor.eat("[<victim> from] [being|becoming|become|be|have|suffer]");
        if cursor.eat("([its] speed [not] [reduced|halved|reduction]|reduction (in|to) speed)") {
            return Some(Self::Speed);
        }
        let deed = DEEDS.iter().find(|(pattern, _)| cursor.eat(pattern)).map(|(_, deed)| Self::Deed(deed));
        let is_verb = cursor.sees("(halve*|reduce*|negate*|prevent*|isn't|doesn't|suffer*|are)");
        let spared = deed.or_else(|| epithet(cursor).filter(|_| !is_verb).map(Self::Effect))?;
        cursor.eat("(condition|effect)");
        Some(spared)
    }

    fn names(&self, node: &Node) -> bool {
        let slows = |modifier: &Modifier| {
            matches!(modifier, Modifier::HalfSpeed | Modifier::SpeedChange(_) | Modifier::Immobile)
        };
        match (self, node) {
            (_, Node::If(fork)) => fork.then.iter().all(|node| self.names(node)),
            (Self::Effect(tie), Node::Effect(effect)) => tie.holds(effect),
            (Self::Speed, Node::Effect(effect)) => effect.modifiers.iter().any(slows),
            (Self::Deed(word), Node::Deed(deed)) => deed.to_string().starts_with(word),
            _ => false,
        }
    }
}

/// "takes half damage and isn't pushed or blinded", "halves the damage and negates the blindness".
fn relief(cursor: &mut Cursor) -> Option<Relief> {
    const NOTHING: &str = "((suffer*|take*|has) no [other|additional|further] (effect*|damage)|(avoid*|negate*|prevent*) [all|both|this|these] [other] effect*|is unaffected|no [other] effect*)";
    const NOT: &str =
        "(isn't|aren't|not|doesn't|don't|(is|are) neither|avoid*|[suffer*|take*] no|negate*|prevent*)";
    let mut relief = Relief::default();
    cursor.list("(and|but)", |cursor| {
        cursor.eat("<victim>");
        if let Some(types) = cursor.attempt(halving) {
            return relief.half.replace(types).is_none().then_some(());
        }
        if cursor.eat(NOTHING) || cursor.attempt(bare_negation).is_some() {
            relief.everything = true;
        } else if cursor.eat("[its] speed (isn't|not) (reduced|halved)") {
            relief.spared.push(Spared::Speed);
        } else if cursor.eat("its (hp maximum|str [score]) isn't reduced") {
            relief.spared.push(Spared::Deed("drain"));
        } else {
            cursor.expect(NOT)?;
            let item = |cursor: &mut Cursor| {
                cursor.eat("this");
                Spared::read(cursor)
            };
            relief.spared.extend(cursor.list("(or|nor|and)", item)?);
        }
        Some(())
    })?;
    Some(relief)
}

/// "(DC 13 Con negates)", with nothing named.
fn bare_negation(cursor: &mut Cursor) -> Option<()> {
    cursor.expect("negates").filter(|()| cursor.sees("($|and|can|by)"))
}

fn halving(cursor: &mut Cursor) -> Option<Vec<DamageType>> {
    let types =
        |cursor: &mut Cursor| cursor.list("[damage] and", |cursor| cursor.read("{type}")).unwrap_or_default();
    if cursor.eat("reduce* [this]") {
        let types = types(cursor);
        return cursor.expect("damage (by|to) half").map(|()| types);
    }
    cursor.expect("([<take>] [only] [one] half [as much|that|of] [of] [this|that]|halve* [this])")?;
    let types = types(cursor);
    cursor.eat("[damage] [only]");
    Some(types)
}
