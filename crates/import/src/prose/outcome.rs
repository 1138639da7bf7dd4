//! What happens to a target: damage, saving throws, and effects with their endings.

use highlander_statblock::*;

use super::creatures::condition;
use super::lexicon::{DEEDS, ENDINGS, MODIFIERS, OWN_DEEDS, ROLLS};
use super::pattern::Cursor;
use super::steps::{block, guarded, imposes, last, table};

/// Clauses nest ("if …, it must save or …"), but never deeply in a real rule.
const DEEPEST: u8 = 4;

/// "7 (2d6) fire damage plus 3 (1d6) cold damage".
pub(super) fn damage(cursor: &mut Cursor) -> Option<Vec<Step>> {
    let mut parts = vec![damage_part(cursor)?];
    while let Some(part) =
        cursor.attempt(|cursor| cursor.expect("(plus|and)").and_then(|()| damage_part(cursor)))
    {
        parts.push(part);
    }
    Some(parts)
}

pub(super) fn damage_part(cursor: &mut Cursor) -> Option<Step> {
    cursor.attempt(|cursor| {
        cursor.eat("(extra|additional)");
        let dice: Formula = cursor.read("{dice} [points of]")?;
        let types = cursor.list("or", |cursor| cursor.read::<DamageType>("{type}"))?;
        cursor.expect("damage")?;
        let mut choices: Vec<Step> = types.into_iter().map(|kind| Deed::Damage(dice, kind).into()).collect();
        if choices.len() == 1 {
            return choices.pop();
        }
        cursor.expect("(@'s|its|~) choice")?;
        Some(block(|block| block.choose = choices.into_iter().map(|choice| vec![choice]).collect()))
    })
}

/// The captures of `<save>`, or of any pattern that gives a DC and abilities.
pub(super) fn save(cursor: &mut Cursor, pattern: &str) -> Option<Save> {
    cursor.attempt(|cursor| {
        let captures = cursor.take(pattern)?;
        let dc = captures.iter().find_map(|capture| capture.parse().ok())?;
        Some(Save::Plain(AnyOf(captures.iter().filter_map(|capture| capture.parse().ok()).collect()), dc))
    })
}

/// Reads outcomes as far as they go, and adds them to `steps`.
pub(super) fn outcomes(cursor: &mut Cursor, steps: &mut Vec<Step>, depth: u8) -> Option<()> {
    (depth < DEEPEST).then_some(())?;
    let mut read_any = false;
    while let Some(more) = cursor.attempt(|cursor| {
        cursor.eat("[and] [then]");
        let mut more = steps.clone();
        outcome(cursor, &mut more, depth).map(|()| more)
    }) {
        (*steps, read_any) = (more, true);
    }
    read_any.then_some(())
}

fn outcome(cursor: &mut Cursor, steps: &mut Vec<Step>, depth: u8) -> Option<()> {
    if let Some(requires) = condition(cursor) {
        let mut inner = Vec::new();
        outcomes(cursor, &mut inner, depth + 1)?;
        steps.extend(guarded(requires, inner));
        return Some(());
    }
    if let Some(own) = cursor.attempt(|cursor| cursor.expect("@").and_then(|()| own_deeds(cursor, steps))) {
        steps.extend(on_self(own));
        return Some(());
    }
    let bare = *cursor;
    cursor.eat("<victim> [also]");
    if let Some(throw) = cursor.attempt(|cursor| saving_throw(cursor, depth)) {
        steps.push(throw.into());
    } else if let Some(effect) = cursor.attempt(effect).or_else(|| restart(cursor, bare, effect)) {
        add_effect(steps, effect)?;
    } else if let Some(parts) =
        cursor.attempt(|cursor| cursor.expect("[<take>]").and_then(|()| damage(cursor)))
    {
        // Damage at the head is one blow, and is what "half damage" halves.
        let head = steps.iter().take_while(|step| matches!(step, Step::Deed(Deed::Damage(..)))).count();
        steps.splice(head..head, parts);
    } else {
        let deeds =
            cursor.translate::<Deed>(DEEDS).or_else(|| restart(cursor, bare, |c| c.translate(DEEDS)))?;
        let requires = trailing_condition(cursor);
        steps.extend(guarded(requires, deeds.into_iter().map(Step::from).collect()));
    }
    Some(())
}

fn restart<'w, T>(
    cursor: &mut Cursor<'w>,
    mut from: Cursor<'w>,
    read: fn(&mut Cursor) -> Option<T>,
) -> Option<T> {
    let found = read(&mut from)?;
    *cursor = from;
    Some(found)
}

/// An "if" that closes its clause, and so is about what came before it.
fn trailing_condition(cursor: &mut Cursor) -> Vec<Requirement> {
    cursor.attempt(|cursor| condition(cursor).filter(|_| cursor.sees("($|and)"))).unwrap_or_default()
}

fn own_deeds(cursor: &mut Cursor, before: &[Step]) -> Option<Vec<Deed>> {
    if cursor.eat("regains hp equal to that amount") {
        let Step::Deed(Deed::Drain(amount)) = before.last()? else { return None };
        return Some(vec![Deed::Heal(amount.clone())]);
    }
    cursor.translate(OWN_DEEDS)
}

pub(super) fn on_self(deeds: Vec<Deed>) -> Option<Step> {
    let steps: Vec<Step> = deeds.into_iter().map(Step::from).collect();
    (!steps.is_empty()).then(|| block(|block| (block.to, block.steps) = (Some(Target::Oneself), steps)))
}

/// "must succeed on a DC 13 Constitution saving throw or …", and its kin. Later sentences may fill it in.
pub(super) fn saving_throw(cursor: &mut Cursor, depth: u8) -> Option<Block> {
    let mut throw = Block::default();
    cursor.eat("(is subjected to following effect|must make following save) (.|:)");
    throw.save = save(cursor, "{ability} save : dc #");
    if throw.save.is_some() {
        return Some(throw);
    }
    throw.save = Some(save(
        cursor,
        "(must [then|also] (succeed [on|at|in]|make [on] [successful]|pass)|makes) <save>",
    )?);
    if cursor.eat("or") {
        outcomes(cursor, &mut throw.fail, depth + 1)?;
    } else if cursor.sees("(taking|and take)") {
        outcomes(cursor, &mut throw.fail, depth + 1)?;
        cursor.expect("<failure>")?;
        if cursor.eat("(or|and) [taking] half [as much|that] [damage] <success>") {
            throw.success.push(Deed::HalfDamage.into());
        }
    }
    Some(throw)
}

/// A lasting effect, and the condition of an earlier effect that it lasts as long as.
pub(super) struct Lasting {
    pub(super) effect: Block,
    pub(super) tied_to: Option<Condition>,
}

pub(super) fn add_effect(steps: &mut Vec<Step>, Lasting { effect, tied_to }: Lasting) -> Option<()> {
    match tied_to.filter(|condition| !imposes(&effect, *condition)) {
        Some(condition) => merge(last(steps, &|block| imposes(block, condition))?, effect),
        None => {
            steps.push(effect.into());
            Some(())
        }
    }
}

pub(super) fn merge(into: &mut Block, more: Block) -> Option<()> {
    (more.until.is_empty() && more.requires.is_empty()).then_some(())?;
    into.effect.get_or_insert_default().extend(more.effect.unwrap_or_default());
    into.on.extend(more.on);
    Some(())
}

/// "is blinded and can't take reactions until the end of its next turn".
pub(super) fn effect(cursor: &mut Cursor) -> Option<Lasting> {
    let mut effect = Block::default();
    if let Some(dc) = cursor.read("[<is>] grappled [condition] [by @] escape dc #") {
        effect.effect = Some(vec![Modifier::Suffers(Condition::Grappled)]);
        effect.until.push(Ending::Escape(dc));
        effect.requires = trailing_condition(cursor);
        return Some(Lasting { effect, tied_to: None });
    }
    if cursor.eat("(starts burning|ignites|catches fire)") {
        let burning = "{ name = 'Burning', effect = [], until = ['an action'], on = [{ when = 'turn start', do = ['1d4 fire'] }] }";
        cursor.sees("$").then_some(())?;
        return Some(Lasting {
            effect: burning.parse::<toml::Value>().ok()?.try_into().ok()?,
            tied_to: None,
        });
    }
    if cursor
        .eat("(has|have) disadvantage on [its] next attack [roll] [it makes] before end of its next turn")
    {
        effect.effect = Some(vec!["disadvantage on attacks".parse().ok()?]);
        effect.until = vec!["it attacks".parse().ok()?, "end of its next turn".parse().ok()?];
        return Some(Lasting { effect, tied_to: None });
    }
    effect.until = endings(cursor).unwrap_or_default();
    let states = cursor.list("[and] [<victim>] [also]", |cursor| {
        cursor.eat("<victim>");
        state(cursor)
    })?;
    for (modifiers, carried) in states {
        effect.effect.get_or_insert_default().extend(modifiers);
        effect.on.extend(carried);
    }
    let tied_to = tie(cursor);
    effect.until.extend(endings(cursor).unwrap_or_default());
    effect.requires = trailing_condition(cursor);
    Some(Lasting { effect, tied_to })
}

/// "until this grapple ends", "while poisoned in this way".
pub(super) fn tie(cursor: &mut Cursor) -> Option<Condition> {
    if cursor.eat("(until [this|that] grapple ends|while grappling (target|it))") {
        return Some(Condition::Grappled);
    }
    if cursor.eat("until [this] poison ends") {
        return Some(Condition::Poisoned);
    }
    cursor.read("while [it is|target is|creature is] {condition} [<this-way>|by @]")
}

pub(super) fn endings(cursor: &mut Cursor) -> Option<Vec<Ending>> {
    Some(cursor.list("or", |cursor| cursor.translate(ENDINGS))?.concat())
}

fn state(cursor: &mut Cursor) -> Option<(Vec<Modifier>, Option<Carried>)> {
    if let Some(carried) = cursor.attempt(recurring) {
        return Some((Vec::new(), Some(carried)));
    }
    let modifiers = cursor.translate(MODIFIERS).or_else(|| cursor.attempt(roll_modifiers)).or_else(|| {
        // Breath outlasts any fight.
        if cursor.eat("[is] (unable to breathe|can't breathe|suffocating|at risk of suffocating)") {
            return Some(Vec::new());
        }
        // Prone ends by standing, and a grapple by escaping, so neither shares the others' ending.
        let lasting = |condition: &Condition| !matches!(condition, Condition::Prone | Condition::Grappled);
        let condition =
            cursor.read("[<is>] {condition} [by (@|webbing)] [condition|conditions]").filter(lasting)?;
        Some(vec![Modifier::Suffers(condition)])
    })?;
    Some((modifiers, None))
}

fn roll_modifiers(cursor: &mut Cursor) -> Option<Vec<Modifier>> {
    cursor.expect("(has|have|gains|gain|suffers|suffer)")?;
    let modifier = if cursor.eat("advantage on") {
        Modifier::Advantage
    } else {
        cursor.expect("disadvantage on")?;
        Modifier::Disadvantage
    };
    let rolls = cursor.list("and [on]", |cursor| cursor.translate::<Roll>(ROLLS))?;
    Some(rolls.concat().into_iter().map(modifier).collect())
}

/// "takes 7 (2d6) acid damage at the start of each of its turns".
fn recurring(cursor: &mut Cursor) -> Option<Carried> {
    const MOMENTS: super::pattern::Glossary = &[
        ("at (start|beginning) of each of @'s turns", "source's turn start"),
        ("at end of each of @'s turns", "source's turn end"),
        ("at (start|beginning) of <each-turn>", "turn start"),
        ("at end of <each-turn>", "turn end"),
    ];
    let early = cursor.translate::<Trigger>(MOMENTS);
    cursor.eat("<victim>");
    let steps = match cursor.read("(loses|lose) {dice} hp") {
        Some(dice) => vec![Deed::Damage(dice, DamageType::Untyped).into()],
        None => cursor.expect("<take>").and_then(|()| damage(cursor))?,
    };
    let when = early.or_else(|| cursor.translate(MOMENTS))?.pop();
    Some(table(|carried: &mut Carried| (carried.when, carried.steps) = (when, steps)))
}
