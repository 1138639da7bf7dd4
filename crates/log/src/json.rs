//! A fight's JSON, written directly. Serde spends most of its time escaping keys and words that need none.
//!
//! The derived form is the one that is documented, and a test holds this one to the same bytes.

use serde::Serialize;

use crate::caveats::{DrawReason, Shortfalls};
use crate::events::{
    BrokenLaw, CreatureState, DamagePart, FightEvent, Happening, Health, Obstacle, Reshaping, Roll, Verdict,
};
use crate::fight::{Combatant, Fight, Round, Survivor};
use crate::ground::{Ground, Movement, NearestEnemy, Position, Shape};
use crate::pen::{Say, say};
use crate::words::Line;

/// More than the usual event takes, with its share of what is around it.
const BYTES_AN_EVENT: usize = 320;

/// The fields of an object that has been opened, each after a comma. `name` is short for `name: name`, and
/// `name?` is left out if it is `None`.
macro_rules! fields {
    ($out:expr $(,)?) => {{}};
    ($out:expr, $name:ident: $value:expr $(, $($rest:tt)*)?) => {{
        say!($out, concat!(",\"", stringify!($name), "\":"));
        $value.write($out);
        fields!($out $(, $($rest)*)?)
    }};
    ($out:expr, $name:ident? $(, $($rest:tt)*)?) => {{
        if let Some($name) = $name {
            fields!($out, $name);
        }
        fields!($out $(, $($rest)*)?)
    }};
    ($out:expr, $name:ident $(, $($rest:tt)*)?) => { fields!($out, $name: $name $(, $($rest)*)?) };
}

/// Opens an object with its first field, and goes on as [`fields`] does.
macro_rules! open {
    ($out:expr, kind: $kind:literal $($rest:tt)*) => {{
        say!($out, concat!("{\"kind\":\"", $kind, "\""));
        fields!($out $($rest)*)
    }};
    ($out:expr, $name:ident, $($rest:tt)*) => {{
        say!($out, concat!("{\"", stringify!($name), "\":"));
        $name.write($out);
        fields!($out, $($rest)*)
    }};
}

/// A whole object.
macro_rules! object {
    ($out:expr, $($fields:tt)+) => {{
        open!($out, $($fields)+);
        say!($out, "}")
    }};
}

/// The JSON of a fight, with each event's text made from its fields.
pub(crate) fn of(fight: &Fight<'_>) -> Vec<u8> {
    let Fight {
        id,
        fault,
        seed,
        index,
        edition,
        selector,
        ground,
        combatants,
        summoned,
        turn_order,
        opening,
        rounds,
        respite,
        winner,
        draw_reason,
        truncated,
        breach,
        summary,
        unmodelled,
        idle_in_the_pit,
        shortfalls,
        rulings,
    } = fight;
    let labels: Vec<_> = combatants.iter().chain(summoned).map(|it| &*it.label).collect();
    let events = opening.len() + rounds.iter().map(|round| round.events.len()).sum::<usize>();
    let mut json = Vec::with_capacity(BYTES_AN_EVENT * (events + labels.len() + 2));
    let out = &mut json;

    open!(out, id, fault?, seed, index, edition, selector, ground?, combatants, summoned, turn_order);
    let respite = (!respite.is_empty()).then_some(Told(respite, &labels));
    fields!(out, opening: Told(opening, &labels), rounds: Told(rounds, &labels), respite?, winner, draw_reason);
    let Shortfalls { in_part, doubts, warnings } = shortfalls;
    let [idle_in_the_pit, in_part, doubts, warnings] =
        [idle_in_the_pit, in_part, doubts, warnings].map(|it| (!it.is_empty()).then_some(it));
    let truncated = truncated.then_some(true);
    fields!(
        out,
        truncated?,
        breach?,
        summary,
        unmodelled,
        idle_in_the_pit?,
        in_part?,
        doubts?,
        warnings?,
        rulings
    );
    say!(out, "}");
    json
}

trait Json {
    fn write(&self, out: &mut Vec<u8>);
}

/// Rounds or events, with the label of each creature by its id.
struct Told<'a, T>(&'a [T], &'a [&'a str]);

impl Json for Told<'_, Round<'_>> {
    fn write(&self, out: &mut Vec<u8>) {
        list(
            out,
            self.0,
            |Round { number, events, survivors, down }, out| object!(out, number, events: Told(events, self.1), survivors, down),
        );
    }
}

impl Json for Told<'_, FightEvent<'_>> {
    fn write(&self, out: &mut Vec<u8>) {
        list(out, self.0, |event, out| {
            let FightEvent { what, health, text: _, breach } = event;
            open_event(out, what);
            fields!(out, health?, text: Quoted(Line(event, self.1)), breach?);
            say!(out, "}");
        });
    }
}

fn open_event(out: &mut Vec<u8>, what: &Happening<'_>) {
    use Happening::*;
    match what {
        Attack { actor, target, action, roll, armor_class, cover, outcome, foiled, rescued, damage } => {
            let (cover, rescued) = ((*cover != 0).then_some(cover), rescued.then_some(rescued));
            open!(out, kind: "attack", actor, target, action, roll, armor_class, cover?, outcome, foiled, rescued?, damage)
        }
        Save { actor, target, action, purpose, ability, roll, dc, saved, critical, rescued, damage } => {
            open!(out, kind: "save", actor, target, action, purpose, ability, roll, dc, saved);
            let critical = critical.then_some(true);
            fields!(out, critical?, rescued, damage)
        }
        Damage { actor, target, action, damage } => {
            open!(out, kind: "damage", actor, target, action, damage)
        }
        Use { actor, target, action, section, spell_level } => {
            open!(out, kind: "use", actor, target, action, section, spell_level)
        }
        Thwarted { actor, target, action, obstacle } => {
            open!(out, kind: "thwarted", actor, target, action, obstacle)
        }
        Heal { actor, target, action, amount } => open!(out, kind: "heal", actor, target, action, amount),
        Fortify { target } => open!(out, kind: "fortify", target),
        Reshape { target, cause } => open!(out, kind: "reshape", target, cause),
        Transform { target, form } => open!(out, kind: "transform", target, form),
        Weaken { target, strength } => open!(out, kind: "weaken", target, strength),
        Effect { actor, target, name, conditions, count, armor_class } => {
            open!(out, kind: "effect", actor, target, name, conditions, count, armor_class)
        }
        EffectEnd { actor, target, name, conditions, armor_class } => {
            open!(out, kind: "effect_end", actor, target, name, conditions, armor_class)
        }
        Immune { target, conditions } => open!(out, kind: "immune", target, conditions),
        Struggle { actor, target, name, conditions, total, dc, freed } => {
            open!(out, kind: "struggle", actor, target, name, conditions, total, dc, freed)
        }
        Check { actor, target, action, purpose, roll, dc, passed } => {
            open!(out, kind: "check", actor, target, action, purpose, roll, dc, passed)
        }
        Vanish { target } => open!(out, kind: "vanish", target),
        Aftermath {} => open!(out, kind: "aftermath"),
        Rest { is_long } => open!(out, kind: "rest", is_long),
        HitDice { actor, count } => open!(out, kind: "hit_dice", actor, count),
        Recover { actor, action, slots, uses } => open!(out, kind: "recover", actor, action, slots, uses),
        DeathSave { actor, roll, successes, failures } => {
            open!(out, kind: "death_save", actor, roll, successes, failures)
        }
        State { actor, target, state } => open!(out, kind: "state", actor, target, state),
        Summon { actor, target } => open!(out, kind: "summon", actor, target),
        Recharge { actor, action, face, ready } => open!(out, kind: "recharge", actor, action, face, ready),
        LostTurn { actor, conditions, surprised } => {
            open!(out, kind: "lost_turn", actor, conditions, surprised)
        }
        Idle { actor } => open!(out, kind: "idle", actor),
        Move { actor, how, path, feet, space, height, nearest } => {
            open!(out, kind: "move", actor, how, path, feet, space, height, nearest)
        }
        BasicAction { actor, action, bonus_action } => {
            open!(out, kind: "basic_action", actor, action, bonus_action)
        }
        Opportunity { actor, target, action, readied } => {
            open!(out, kind: "opportunity", actor, target, action, readied)
        }
        Landing { target, feet, hurt } => open!(out, kind: "landing", target, feet, hurt),
        Flee { actor } => open!(out, kind: "flee", actor),
        Area { actor, action, area } => open!(out, kind: "area", actor, action, area),
        Zone { actor, action, zone, area } => open!(out, kind: "zone", actor, action, zone, area),
        ZoneEnd { actor, action, zone } => open!(out, kind: "zone_end", actor, action, zone),
    }
}

impl Json for Combatant<'_> {
    fn write(&self, out: &mut Vec<u8>) {
        let Self {
            id,
            name,
            label,
            slug,
            side,
            size,
            challenge_rating,
            level,
            armor_class,
            hit_points,
            max_hit_points,
            initiative,
            selector,
            summoner,
            position,
            space,
        } = self;
        open!(out, id, name, label, slug, side, size, challenge_rating, level, armor_class, hit_points);
        fields!(out, max_hit_points, initiative, selector, summoner?, position?, space?);
        say!(out, "}");
    }
}

impl Json for Survivor<'_> {
    fn write(&self, out: &mut Vec<u8>) {
        let Self { name, health: Health { id, hit_points, max_hit_points, temporary }, conditions, effects } =
            self;
        let temporary = (*temporary != 0).then_some(temporary);
        object!(out, name, id, hit_points, max_hit_points, temporary?, conditions, effects);
    }
}

impl Json for Health {
    fn write(&self, out: &mut Vec<u8>) {
        let Self { id, hit_points, max_hit_points, temporary } = self;
        let temporary = (*temporary != 0).then_some(temporary);
        object!(out, id, hit_points, max_hit_points, temporary?);
    }
}

impl Json for Position {
    fn write(&self, out: &mut Vec<u8>) {
        let Self { x, y, z } = self;
        object!(out, x, y, z);
    }
}

impl Json for Roll {
    fn write(&self, out: &mut Vec<u8>) {
        let Self { natural, total, edge, dropped } = self;
        object!(out, natural, total, edge?, dropped?);
    }
}

impl Json for DamagePart {
    fn write(&self, out: &mut Vec<u8>) {
        let Self { damage_type, dice, rolled, taken, defence } = self;
        say!(out, "{\"type\":\"", damage_type.word(), "\"");
        if let Some(dice) = dice {
            say!(out, ",\"dice\":\"", dice, "\"");
        }
        fields!(out, rolled, taken, defence?);
        say!(out, "}");
    }
}

/// Words as a string. Only a name from someone's file can need escaping, so they are written first and looked at after.
struct Quoted<T>(T);

impl<T: Say> Json for Quoted<T> {
    fn write(&self, out: &mut Vec<u8>) {
        let start = out.len();
        say!(out, "\"", self.0);
        let end = out.len();
        // Spaces fill up the last block.
        out.extend_from_slice(&[b' '; BLOCK]);
        if needs_escaping(out[start + 1..].as_chunks().0) {
            out.truncate(start);
            return by_serde(&self.0.said(), out);
        }
        out[end] = b'"';
        out.truncate(end + 1);
    }
}

/// The bytes that one vector instruction looks at.
const BLOCK: usize = 16;

fn needs_escaping(blocks: &[[u8; BLOCK]]) -> bool {
    let is_special = |byte: u8| (byte < b' ') | (byte == b'"') | (byte == b'\\');
    blocks.iter().any(|block| block.iter().fold(false, |any, byte| any | is_special(*byte)))
}

impl Json for str {
    fn write(&self, out: &mut Vec<u8>) {
        Quoted(self).write(out);
    }
}

impl Json for &str {
    fn write(&self, out: &mut Vec<u8>) {
        str::write(self, out);
    }
}

impl Json for String {
    fn write(&self, out: &mut Vec<u8>) {
        str::write(self, out);
    }
}

impl Json for bool {
    #[inline]
    fn write(&self, out: &mut Vec<u8>) {
        if *self { say!(out, "true") } else { say!(out, "false") }
    }
}

impl<T: Json> Json for Option<T> {
    fn write(&self, out: &mut Vec<u8>) {
        match self {
            Some(value) => value.write(out),
            None => say!(out, "null"),
        }
    }
}

impl<T: Json> Json for [T] {
    fn write(&self, out: &mut Vec<u8>) {
        list(out, self, T::write);
    }
}

fn list<T>(out: &mut Vec<u8>, items: &[T], write: impl Fn(&T, &mut Vec<u8>)) {
    say!(out, "[");
    for (place, item) in items.iter().enumerate() {
        if place > 0 {
            say!(out, ",");
        }
        write(item, out);
    }
    say!(out, "]");
}

macro_rules! written {
    ($how:path: $($type:ty),+) => {$(
        impl Json for $type {
            #[inline]
            fn write(&self, out: &mut Vec<u8>) {
                $how(self, out);
            }
        }
    )+};
}

written!(Say::say: u8, u16, u32, u64, usize, i32);
written!(by_serde: f64, BrokenLaw, CreatureState, DrawReason, Obstacle, Reshaping, Verdict);
written!(by_serde: Ground<'_>, Movement, NearestEnemy, Shape);

fn by_serde(value: &impl Serialize, out: &mut Vec<u8>) {
    // Writing to a vector cannot fail.
    let _ = serde_json::to_writer(out, value);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_character_at_any_place_is_escaped_as_serde_does() {
        for letter in ('\0'..='\u{a0}').chain(['’', '🐉']) {
            for (before, after) in (0..36).flat_map(|before| [0, 1, 5, 17].map(|after| (before, after))) {
                let (text, mut json) =
                    (format!("{}{letter}{}", "a".repeat(before), "b".repeat(after)), Vec::new());
                text.write(&mut json);
                assert_eq!(json, serde_json::to_vec(&text).unwrap());
            }
        }
    }
}
