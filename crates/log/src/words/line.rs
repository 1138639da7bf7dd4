//! Each event's line.

use super::phrases::{Listed, gait, say_damage, say_whereabouts, verb};
use crate::events::{CreatureState, FightEvent, Happening, Obstacle, Reshaping, Verdict};
use crate::ground::Movement;
use crate::pen::{Say, say};

/// An event's line, with the label of each creature by its id.
pub(crate) struct Line<'a>(pub(crate) &'a FightEvent<'a>, pub(crate) &'a [&'a str]);

impl Say for Line<'_> {
    fn say(&self, out: &mut Vec<u8>) {
        let Self(FightEvent { what, health, .. }, labels) = self;
        say_what(out, what, labels);
        if let Some(health) = health.filter(|_| !matches!(what, Happening::State { .. })) {
            say!(out, ". ", labels[health.id], " ", health);
        }
    }
}

fn say_what(out: &mut Vec<u8>, what: &Happening<'_>, labels: &[&str]) {
    let name = |id: &usize| labels[*id];
    match what {
        Happening::Attack {
            actor,
            target,
            action,
            roll,
            armor_class,
            cover,
            outcome,
            foiled,
            rescued,
            damage,
        } => {
            let verb = match outcome {
                Verdict::CriticalMiss => "fumbles against",
                Verdict::Miss if *foiled => "very nearly hits",
                Verdict::Miss => "misses",
                Verdict::Hit => verb(damage, false),
                Verdict::CriticalHit => verb(damage, true),
            };
            say!(out, name(actor), " ", verb, " ", name(target), " with ", action);
            say!(out, ": ", roll, " vs AC ", armor_class);
            match cover {
                0 => {}
                ..5 => say!(out, " (half cover)"),
                _ => say!(out, " (three-quarters cover)"),
            }
            match outcome {
                Verdict::Miss if *foiled => say!(out, ", but it is turned aside"),
                _ if *rescued => say!(out, ", but it is made good"),
                _ => {}
            }
            say_damage(out, ", ", damage)
        }
        Happening::Save {
            actor,
            target,
            action,
            purpose,
            ability,
            roll,
            dc,
            saved,
            critical,
            rescued,
            damage,
        } => {
            let (actor, target) = (name(actor), name(target));
            match (*purpose, *saved) {
                ("concentration", true) => say!(out, target, " keeps concentrating"),
                ("concentration", false) => say!(out, target, " loses concentration"),
                ("repeated", true) => say!(out, target, " shakes off ", actor, "'s ", action),
                ("repeated", false) => say!(out, target, " cannot shake off ", actor, "'s ", action),
                ("own", true) => say!(out, target, " makes its ", action, " save"),
                ("own", false) => say!(out, target, " fails its ", action, " save"),
                (_, true) if damage.is_empty() => say!(out, target, " withstands ", actor, "'s ", action),
                (_, true) => say!(out, actor, " grazes ", target, " with ", action),
                (_, false) if damage.is_empty() => {
                    say!(out, target, " succumbs to ", actor, "'s ", action)
                }
                (_, false) => say!(out, actor, " ", verb(damage, false), " ", target, " with ", action),
            }
            say!(out, ": ");
            out.extend(ability.bytes().map(|letter| letter.to_ascii_uppercase()));
            match roll {
                Some(roll) => say!(out, " save ", roll, " vs DC ", dc),
                None => say!(out, " save vs DC ", dc, ", without a roll"),
            }
            if *critical {
                say!(out, ", a critical save");
            }
            if *rescued {
                say!(out, ", turned into a success");
            }
            say_damage(out, ", ", damage)
        }
        Happening::Damage { actor, target, action, damage } => {
            match (actor == target, *action) {
                (_, "") => say!(out, name(target), " is hurt"),
                (true, _) => say!(out, name(target), " suffers from its ", action),
                (false, _) => {
                    say!(out, name(actor), " ", verb(damage, false), " ", name(target), " with ", action)
                }
            }
            say_damage(out, ": ", damage)
        }
        Happening::Use { actor, action, section, spell_level, .. } => {
            let verb = match (*section, spell_level) {
                ("reaction", _) => "reacts with",
                ("legendary_action", _) => "takes a legendary action:",
                (_, Some(_)) => "casts",
                _ => "uses",
            };
            say!(out, name(actor), " ", verb, " ", action);
            if let Some(level @ 1..) = spell_level {
                say!(out, " (level ", level, ")");
            }
        }
        Happening::Thwarted { actor, target, action, obstacle } => {
            let (actor, target) = (name(actor), name(target));
            match obstacle {
                Obstacle::Cancelled => say!(out, actor, "'s ", action, " comes to nothing"),
                Obstacle::Unaffected => say!(out, target, " is unaffected by ", actor, "'s ", action),
                Obstacle::Reflected => say!(out, target, " turns ", action, " back on ", actor),
            }
        }
        Happening::Heal { actor, target, action, amount } => {
            match actor == target {
                true => say!(out, name(target), " regains ", amount, " hit point"),
                false => say!(out, name(actor), " heals ", name(target), " for ", amount, " hit point"),
            }
            say!(out, if *amount == 1 { "" } else { "s" });
            if let Some(action) = action {
                say!(out, " (", action, ")");
            }
        }
        Happening::Fortify { target } => say!(out, name(target), " gains temporary hit points"),
        Happening::Reshape { target, cause } => match cause {
            Reshaping::Drained => say!(out, name(target), "'s hit point maximum is drained"),
            Reshaping::Endures => say!(out, name(target), " refuses to fall"),
            Reshaping::Fades => say!(out, name(target), " loses its temporary hit points"),
            Reshaping::Splits => say!(out, name(target), " splits in two"),
        },
        Happening::Transform { target, form: Some(form) } => {
            say!(out, name(target), " takes the form of the ", form)
        }
        Happening::Transform { target, form: None } => say!(out, name(target), " is in its own form again"),
        Happening::Weaken { target, strength } => {
            say!(out, name(target), "'s Strength falls to ", strength)
        }
        Happening::Effect { actor, target, name: effect, conditions, count, .. } => {
            match conditions.as_slice() {
                [] if actor == target => say!(out, name(target), " has ", effect),
                [] => say!(out, name(target), " is under ", name(actor), "'s ", effect),
                _ => say!(out, name(target), " is ", Listed(conditions)),
            }
            if *count > 1 {
                say!(out, " (×", count, ")");
            }
        }
        Happening::EffectEnd { target, name: effect, conditions, .. } => match conditions.as_slice() {
            [] => say!(out, effect, " ends for ", name(target)),
            ["prone"] => say!(out, name(target), " stands up"),
            _ => say!(out, name(target), " is no longer ", Listed(conditions)),
        },
        Happening::Immune { target, conditions } => {
            say!(out, name(target), " cannot be ", Listed(conditions))
        }
        Happening::Struggle { actor, target, name: effect, conditions, total, dc, freed } => {
            let (actor, friend) = (name(actor), (actor != target).then(|| name(target)));
            let is_asleep = conditions.iter().any(|it| matches!(*it, "unconscious" | "incapacitated"));
            match (friend, *freed) {
                (Some(friend), _) if is_asleep => say!(out, actor, " wakes ", friend, " from ", effect),
                (Some(friend), _) => say!(out, actor, " rids ", friend, " of ", effect),
                (None, true) if dc.is_none() => say!(out, actor, " spends its action to end ", effect),
                (None, true) => say!(out, actor, " breaks free of ", effect),
                (None, false) => say!(out, actor, " struggles in vain against ", effect),
            }
            if let Some((total, dc)) = total.zip(*dc) {
                say!(out, ": ", total, " vs DC ", dc);
            }
        }
        Happening::Check { actor, target, action, purpose, roll, dc, passed } => {
            let (actor, target) = (name(actor), name(target));
            match (*purpose, *passed) {
                ("medicine", true) => say!(out, actor, " gives ", target, " first aid: Medicine"),
                ("medicine", false) => say!(out, actor, " fails to stabilise ", target, ": Medicine"),
                ("stealth", true) => say!(out, actor, " slips out of sight: Stealth"),
                ("stealth", false) => say!(out, actor, " fails to hide: Stealth"),
                (_, true) => say!(out, actor, "'s ", action, " overcomes a higher spell: spellcasting"),
                (_, false) => {
                    say!(out, actor, "'s ", action, " fails against a higher spell: spellcasting")
                }
            }
            say!(out, " check ", roll, " vs DC ", dc)
        }
        Happening::Vanish { target } => say!(out, "Nothing is left of ", name(target)),
        Happening::Rest { is_long } => {
            say!(out, "The party takes a ", if *is_long { "long" } else { "short" }, " rest")
        }
        Happening::HitDice { actor, count } => {
            say!(out, name(actor), " spends ", count, if *count == 1 { " hit die" } else { " hit dice" })
        }
        Happening::Recover { actor, action, slots, uses } => {
            say!(out, name(actor), " uses ", action, ", and regains");
            let before_uses = if slots.iter().any(|count| *count > 0) { " and " } else { " " };
            let slots = (1..=9_u8).zip(slots).filter(|(_, count)| **count > 0);
            for (place, (level, count)) in slots.enumerate() {
                say!(
                    out,
                    if place == 0 { " " } else { " and " },
                    count,
                    if *count == 1 { " slot" } else { " slots" },
                    " of level ",
                    level
                );
            }
            if *uses > 0 {
                say!(out, before_uses, uses, if *uses == 1 { " use" } else { " uses" });
            }
        }
        Happening::Aftermath {} => say!(out, "The fighting is over, and some are still dying"),
        Happening::DeathSave { actor, roll, successes, failures } => {
            say!(
                out,
                name(actor),
                " makes a death save: ",
                roll,
                " vs DC 10, ",
                successes,
                " passed and ",
                failures,
                " failed"
            )
        }
        Happening::State { target, state, .. } => {
            let news = match state {
                CreatureState::Up => "is back in the fight!",
                CreatureState::Down => "goes down!",
                CreatureState::Stable => "is stable",
                CreatureState::Dead => "dies!",
                CreatureState::Out => "is out of the fight!",
                CreatureState::Fled => "gets away!",
            };
            say!(out, name(target), " ", news)
        }
        Happening::Summon { actor, target: Some(target) } => {
            say!(out, name(target), " joins ", name(actor))
        }
        Happening::Summon { actor, target: None } => {
            say!(out, name(actor), " calls for help, but there is no room for more")
        }
        Happening::Recharge { actor, action, face, ready } => {
            let verb = if *ready { "recharges" } else { "does not recharge" };
            say!(out, name(actor), "'s ", action, " ", verb, ": rolled ", face)
        }
        Happening::LostTurn { actor, surprised: true, .. } => {
            say!(out, name(actor), " is caught by surprise")
        }
        Happening::LostTurn { actor, conditions, .. } => match conditions.as_slice() {
            [] => say!(out, name(actor), " cannot act"),
            _ => say!(out, name(actor), " is ", Listed(conditions), ", and cannot act"),
        },
        Happening::Idle { actor } => say!(out, name(actor), " finds nothing worth doing"),
        Happening::Move { actor, feet: 0, space, .. } => {
            say!(out, name(actor), " now takes up a ", space, "-foot space")
        }
        Happening::Move { actor, how, path, feet, height, nearest, .. } => {
            say!(out, name(actor), " ", gait(*how), " ", feet, " feet");
            if !matches!(how, Movement::Fell | Movement::Nudged) {
                let rise = path.last().zip(path.first()).map_or(0, |(end, start)| end.z - start.z);
                say_whereabouts(out, *height, rise, nearest.map(|it| (name(&it.id), it.feet)));
            }
        }
        Happening::BasicAction { actor, action, bonus_action } => {
            let deed = match *action {
                "Dash" => "dashes",
                "Disengage" => "disengages",
                "Dodge" => "dodges",
                "Hide" => "tries to hide",
                _ => "readies an attack",
            };
            say!(out, name(actor), " ", deed, if *bonus_action { " as a bonus action" } else { "" })
        }
        Happening::Opportunity { actor, target, readied: true, .. } => {
            say!(out, name(actor), " is ready for ", name(target), ", and strikes as it comes within reach")
        }
        Happening::Opportunity { actor, target, .. } => {
            say!(out, name(actor), " makes an opportunity attack as ", name(target), " leaves its reach")
        }
        Happening::Landing { target, hurt, .. } => {
            say!(out, name(target), if *hurt { " hits the ground hard" } else { " lands unhurt" })
        }
        Happening::Flee { actor } => say!(out, name(actor), " loses heart, and flees"),
        Happening::Area { actor, action, area } => {
            say!(out, name(actor), "'s ", action);
            match area.shape {
                "emanation" => say!(out, " reaches ", area.size, " feet all round"),
                "sphere" => say!(out, " fills a ", area.size, "-foot radius"),
                "wall" => say!(out, " forms a wall ", area.size, " feet long"),
                shape => say!(out, " fills a ", area.size, "-foot ", shape),
            }
        }
        Happening::Zone { actor, action, .. } => say!(out, name(actor), "'s ", action, " stays where it is"),
        Happening::ZoneEnd { actor, action, .. } => say!(out, name(actor), "'s ", action, " is gone"),
    }
}

#[cfg(test)]
mod tests {
    use highlander_ground::Square;

    use super::*;
    use crate::ground::{NearestEnemy, Position, Shape};

    fn moved(how: Movement, feet: i32, rise: i32, height: i32, gap: i32) -> Happening<'static> {
        let path = vec![Position { x: 0, y: 0, z: 20 }, Position { x: feet, y: 0, z: 20 + rise }];
        let nearest = Some(NearestEnemy { id: 1, feet: gap });
        Happening::Move { actor: 0, how, path, feet, space: 5, height, nearest }
    }

    #[test]
    fn what_happens_on_a_map_is_said_as_at_a_table() {
        use {Happening::*, Movement::*};
        let (actor, target, action) = (0, 1, "Web");
        let area = Shape::of(highlander_ground::Area::Cone {
            from: Square::default(),
            toward: Square::default(),
            length: 6,
        });
        for (what, words) in [
            (moved(Walk, 30, 0, 0, 5), "Imp moves 30 feet, and is next to Orc"),
            (moved(Fly, 40, 15, 15, 35), "Imp flies 40 feet, and is 15 feet up and 35 feet from Orc"),
            (moved(Climb, 20, 20, 0, 10), "Imp climbs 20 feet, and is 20 feet higher and 10 feet from Orc"),
            (
                moved(Burrow, 10, -10, -10, 10),
                "Imp burrows 10 feet, and is 10 feet underground and 10 feet from Orc",
            ),
            (moved(Pushed, 10, 0, 0, 15), "Imp is pushed 10 feet, and is 15 feet from Orc"),
            (moved(Fell, 20, -20, 0, 5), "Imp falls 20 feet"),
            (Landing { target, feet: 5, hurt: false }, "Orc lands unhurt"),
            (BasicAction { actor, action: "Dash", bonus_action: true }, "Imp dashes as a bonus action"),
            (BasicAction { actor, action: "Ready", bonus_action: false }, "Imp readies an attack"),
            (
                Opportunity { actor, target, action, readied: false },
                "Imp makes an opportunity attack as Orc leaves its reach",
            ),
            (Flee { actor }, "Imp loses heart, and flees"),
            (State { actor, target: actor, state: CreatureState::Fled }, "Imp gets away!"),
            (Area { actor, action, area }, "Imp's Web fills a 30-foot cone"),
            (ZoneEnd { actor, action, zone: 1 }, "Imp's Web is gone"),
        ] {
            let event = FightEvent { what, health: None, text: String::new(), breach: None };
            assert_eq!(Line(&event, &["Imp", "Orc"]).said(), words);
        }
    }

    #[test]
    fn slots_and_uses_that_come_back_together_are_told_apart() {
        for (slots, gains) in [(vec![1, 0], "1 slot of level 1 and 2 uses"), (vec![0, 0], "2 uses")] {
            let what = Happening::Recover { actor: 0, action: "Nap", slots, uses: 2 };
            let event = FightEvent { what, health: None, text: String::new(), breach: None };
            assert_eq!(Line(&event, &["Imp"]).said(), format!("Imp uses Nap, and regains {gains}"));
        }
    }
}
