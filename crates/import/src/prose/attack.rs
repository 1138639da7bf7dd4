//! Attack rolls, in both editions' wording.

use highlander_statblock::*;

use super::creatures::{aim, condition};
use super::outcome::{damage, damage_part};
use super::pattern::Cursor;
use super::script::Script;
use super::steps::{block, guarded};
use super::{Context, Reading};

pub(super) fn read(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    let mut reading = Reading::of(feature);
    let melee = cursor.sees("(melee|ranged or melee)");
    cursor.expect("(melee|ranged) [weapon|spell] [attack] [or (melee|ranged)]")?;
    let spell = cursor.eat("(spell|magic|magical)");
    cursor.eat("[weapon] [attack] [roll] [:|.]");
    let bonus: i8 = cursor.read("# [to hit]")?;
    let kind = [["ranged weapon", "ranged spell"], ["melee weapon", "melee spell"]][usize::from(melee)]
        [usize::from(spell)];
    reading.main.attack = format!("{kind} {bonus:+}").parse().ok();

    let edge = cursor.attempt(|cursor| {
        cursor.expect("with advantage")?;
        match cursor.eat("during first round of each combat") {
            true => Some(vec!["it is the first round".parse().ok()?]),
            false => condition(cursor),
        }
    });
    if let Some(mut requires) = edge {
        requires.insert(0, format!("it is named {}", feature.name).parse().ok()?);
        let mut passive = Feature::named(feature.name.as_str());
        (passive.requires, passive.passive) = (requires, vec![Modifier::Advantage(Roll::Attacks)]);
        reading.traits.push(passive);
    }
    distances(cursor, &mut reading.main);
    if let Some(aim) = aim(cursor) {
        aim.apply(&mut reading.main);
    }
    // Whatever else the line says is not understood, but the damage after it still is.
    if !cursor.eat("[.] hit [:|.]") {
        reading.whole = false;
        cursor.0 = &cursor.0[cursor.0.windows(2).position(|pair| pair == ["hit", ":"])? + 2..];
    }

    let mut script = Script::default();
    script.steps = hit_damage(cursor, context).unwrap_or_default();
    cursor.eat("$");
    reading.absorb(script, cursor, |feature, steps| feature.hit = steps)?;
    Some(reading)
}

fn distances(cursor: &mut Cursor, feature: &mut Feature) {
    loop {
        if let Some(reach) = cursor.read("[or|and] reach # [feet]") {
            feature.reach = Some(reach).filter(|reach| *reach != 5);
        } else if let Some(feet) = cursor.take("[or|and] (range|ranged) # [feet] [#] [feet]") {
            let mut feet = feet.iter().map(|feet| feet.parse().ok());
            (feature.range, feature.long_range) = (feet.next().flatten(), feet.next().flatten());
        } else {
            return;
        }
    }
}

/// The damage at the head of a hit, with its alternatives.
fn hit_damage(cursor: &mut Cursor, context: &Context) -> Option<Vec<Step>> {
    let mut steps = vec![damage_part(cursor)?];
    loop {
        if let Some(two_handed) = cursor.attempt(two_handed) {
            if !context.has_shield {
                steps.splice(..two_handed.len().min(steps.len()), two_handed);
            }
        } else if cursor.attempt(at_range).is_some() {
            // In the pit, what can be used in melee is.
        } else if let Some((other, requires)) = cursor.attempt(|cursor| conditional(cursor, "or")) {
            let usual = std::mem::take(&mut steps);
            steps.push(block(|block| {
                (block.requires, block.steps, block.otherwise) = (requires, other, usual)
            }));
        } else if let Some((extra, requires)) = cursor.attempt(|cursor| conditional(cursor, "(plus|and)")) {
            steps.extend(guarded(requires, extra));
        } else if let Some(part) =
            cursor.attempt(|cursor| cursor.expect("(plus|and)").and_then(|()| damage_part(cursor)))
        {
            steps.push(part);
        } else {
            return Some(steps);
        }
    }
}

fn two_handed(cursor: &mut Cursor) -> Option<Vec<Step>> {
    cursor.expect("or")?;
    let steps = damage(cursor)?;
    cursor.expect("(if|when) (used|wielded) (with|in) (two|both) hands [to make melee attack|in melee]")?;
    Some(steps)
}

fn at_range(cursor: &mut Cursor) -> Option<()> {
    cursor.expect("in melee or")?;
    damage(cursor)?;
    cursor.expect("at range")
}

fn conditional(cursor: &mut Cursor, joint: &str) -> Option<(Vec<Step>, Vec<Requirement>)> {
    cursor.expect(joint)?;
    let steps = damage(cursor)?;
    let requires = condition(cursor)?;
    cursor.sees("($|plus|and)").then_some((steps, requires))
}
