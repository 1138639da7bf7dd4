//! The parts that lines are made of: rolls, damage, health, movement and lists.

use std::fmt;

use highlander_statblock::DamageType;

use crate::events::{DamagePart, Health, Roll};
use crate::ground::Movement;
use crate::pen::{Say, Signed, say};

pub(super) fn gait(how: Movement) -> &'static str {
    match how {
        Movement::Walk => "moves",
        Movement::Climb => "climbs",
        Movement::Swim => "swims",
        Movement::Fly => "flies",
        Movement::Burrow => "burrows",
        Movement::Pushed => "is pushed",
        Movement::Pulled => "is pulled",
        Movement::Carried => "is carried",
        Movement::Nudged => "finds room by shifting",
        Movement::Teleported => "teleports",
        Movement::Fell => "falls",
    }
}

/// `, and is 20 feet up and 35 feet from Troll`.
pub(super) fn say_whereabouts(out: &mut Vec<u8>, height: i32, rise: i32, enemy: Option<(&str, i32)>) {
    let level = match (height, rise) {
        (0, 0) => None,
        (1.., _) => Some((height, " feet up")),
        (..0, _) => Some((-height, " feet underground")),
        (0, 1..) => Some((rise, " feet higher")),
        (0, ..0) => Some((-rise, " feet lower")),
    };
    if let Some((feet, way)) = level {
        say!(out, ", and is ", feet, way);
    }
    let link = if level.is_some() { " and " } else { ", and is " };
    match enemy {
        Some((enemy, ..=5)) => say!(out, link, "next to ", enemy),
        Some((enemy, feet)) => say!(out, link, feet, " feet from ", enemy),
        None => {}
    }
}

/// `11 slashing (2d6+4) + 3 fire (2d6 = 7, resistant)`.
pub(super) fn say_damage(out: &mut Vec<u8>, lead: &str, parts: &[DamagePart]) {
    for (place, DamagePart { damage_type, dice, rolled, taken, defence }) in parts.iter().enumerate() {
        say!(out, if place == 0 { lead } else { " + " }, taken, " ", damage_type.word());
        match (dice, taken == rolled) {
            (None, true) => continue,
            (None, false) => say!(out, " (of ", rolled),
            (Some(dice), true) => say!(out, " (", dice),
            (Some(dice), false) => say!(out, " (", dice, " = ", rolled),
        }
        if let Some(defence) = defence {
            say!(out, ", ", defence);
        }
        say!(out, ")");
    }
}

/// What a blow does, by its heaviest part.
pub(super) fn verb(parts: &[DamagePart], critical: bool) -> &'static str {
    let verbs = match parts.iter().max_by_key(|part| part.taken) {
        None => return "hits",
        Some(DamagePart { taken: 0, .. }) => return "leaves no mark on",
        Some(part) => match part.damage_type {
            DamageType::Acid => ["corrodes", "dissolves"],
            DamageType::Bludgeoning => ["batters", "crushes"],
            DamageType::Cold => ["chills", "freezes"],
            DamageType::Fire => ["burns", "incinerates"],
            DamageType::Force => ["blasts", "shatters"],
            DamageType::Lightning => ["shocks", "electrifies"],
            DamageType::Necrotic => ["withers", "blights"],
            DamageType::Piercing => ["pierces", "skewers"],
            DamageType::Poison => ["sickens", "envenoms"],
            DamageType::Psychic => ["torments", "unhinges"],
            DamageType::Radiant => ["sears", "smites"],
            DamageType::Slashing => ["slashes", "cleaves"],
            DamageType::Thunder => ["rattles", "pulverizes"],
            _ => ["wounds", "ravages"],
        },
    };
    verbs[usize::from(critical)]
}

/// `grappled and restrained`.
pub(super) struct Listed<'a>(pub(super) &'a [&'a str]);

impl Say for Listed<'_> {
    fn say(&self, out: &mut Vec<u8>) {
        for (place, condition) in self.0.iter().enumerate() {
            let link = match place {
                0 => "",
                _ if place + 1 == self.0.len() => " and ",
                _ => ", ",
            };
            say!(out, link, if *condition == "exhaustion" { "exhausted" } else { condition });
        }
    }
}

impl Say for Roll {
    fn say(&self, out: &mut Vec<u8>) {
        match self.total - i32::from(self.natural) {
            0 => say!(out, self.natural),
            bonus => say!(out, self.natural, Signed(bonus), "=", self.total),
        }
        if let Some((edge, dropped)) = self.edge.zip(self.dropped) {
            say!(out, " (", edge, ", not ", dropped, ")");
        }
    }
}

impl Say for Health {
    fn say(&self, out: &mut Vec<u8>) {
        say!(out, self.hit_points, "/", self.max_hit_points);
        if self.temporary > 0 {
            say!(out, " +", self.temporary);
        }
    }
}

/// `14+7=21 (advantage, not 3)`.
impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.said())
    }
}

/// `48/59`, or `48/59 +5` with temporary hit points.
impl fmt::Display for Health {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.said())
    }
}
