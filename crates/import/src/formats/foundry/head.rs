//! An actor's fields, as the head of a stat block.

use serde_json::Value;

use super::actor::{Actor, at, system};
use crate::formats::loose::{Loose, size};
use crate::raw::Raw;

const ABILITIES: [&str; 6] = ["str", "dex", "con", "int", "wis", "cha"];

/// The skills that a fight can call for.
const SKILLS: [(&str, &str); 4] =
    [("acr", "acrobatics"), ("ath", "athletics"), ("prc", "perception"), ("ste", "stealth")];

pub(super) fn read(actor: Actor) -> Raw {
    let field = |path: &str| actor.get(path).text();
    let distances = |group: &Value, keys: &[&str]| {
        keys.iter().filter_map(|key| Some(format!("{key} {}, ", group[key].whole()?))).collect::<String>()
    };
    let (movement, senses) = (actor.get("attributes.movement"), actor.get("attributes.senses"));
    let hover = if movement["hover"] == true { "hover" } else { "" };
    let save = |ability: &str| {
        let own = &actor.system["abilities"][ability];
        let proficiency = own["proficient"].small().unwrap_or(0) * actor.proficiency;
        format!(
            "{ability} {}, ",
            actor.modifier(ability) + proficiency + actor.bonus(at(own, "bonuses.save"))
        )
    };
    let trained =
        SKILLS.iter().filter(|(key, _)| actor.system["skills"][key]["value"].text().parse().ok() > Some(0.0));
    let mut raw = Raw {
        name: actor.record.text(),
        kind: kind(actor),
        armor_class: armor_class(actor),
        initiative: (actor.modifier("dex") + actor.bonus(actor.get("attributes.init.bonus"))).to_string(),
        hit_points: format!("{} ({})", field("attributes.hp.max"), field("attributes.hp.formula")),
        speed: distances(movement, &["walk", "burrow", "climb", "swim", "fly"])
            + hover
            + &field("attributes.speed.value"),
        scores: ABILITIES.map(|ability| actor.system["abilities"][ability]["value"].whole()),
        saves: ABILITIES.map(save).concat(),
        skills: trained.map(|(key, name)| format!("{name} {}, ", actor.skill(key))).collect(),
        vulnerabilities: defences(actor.get("traits.dv")),
        resistances: defences(actor.get("traits.dr")),
        immunities: format!("{}; {}", defences(actor.get("traits.di")), defences(actor.get("traits.ci"))),
        senses: distances(
            senses.get("ranges").unwrap_or(senses),
            &["blindsight", "darkvision", "tremorsense", "truesight"],
        ) + &senses["special"].text()
            + &field("traits.senses"),
        challenge: field("details.cr"),
        ..Raw::default()
    };
    if let Some(uses @ 1..) = actor.get("resources.legact.max").small() {
        let in_lair = actor.get("resources.lair.value") == true && actor.get("source.rules") == "2024";
        let more = if in_lair { format!(" ({} in Lair)", uses + 1) } else { String::new() };
        raw.legendary = format!("Legendary Action Uses: {uses}{more}.");
    }
    let effects = actor.record["effects"]
        .items()
        .iter()
        .filter(|it| it["disabled"] != true && !it["changes"].items().is_empty());
    raw.warnings.extend(
        effects.map(|it| format!("its active effect `{}` is not applied", it.any(&["name", "label"]).text())),
    );
    if [movement, senses]
        .iter()
        .any(|group| group["units"].as_str().is_some_and(|units| !["ft", ""].contains(&units)))
    {
        raw.warnings.push("its distances are not in feet, and are taken as if they were".to_owned());
    }
    raw
}

fn kind(actor: Actor) -> String {
    let given = actor.get("traits.size").text();
    let short = ["sm", "med", "lg", "grg"].contains(&given.as_str());
    let kind = actor.get("details.type");
    let [value, custom, subtype] = ["value", "custom", "subtype"].map(|key| kind[key].text());
    let swarm = if kind["swarm"].text().is_empty() { "" } else { "swarm of" };
    let (size, alignment) =
        (size(if short { &given[..1] } else { &given }), actor.get("details.alignment").text());
    format!("{size} {swarm} {} {value} {custom} ({subtype}), {alignment}", kind.text())
}

/// Empty where it depends on a formula that is not understood.
fn armor_class(actor: Actor) -> String {
    let (given, dexterity) = (actor.get("attributes.ac"), actor.modifier("dex"));
    let (mut armor, mut shield, mut worn) = (10 + dexterity, 0, String::new());
    for item in
        actor.items().iter().filter(|item| item["type"] == "equipment" && system(item)["equipped"] == true)
    {
        let own = |path: &str| at(system(item), path);
        let class = own("armor.value").small().unwrap_or(0) + own("armor.magicalBonus").small().unwrap_or(0);
        match own("type.value").as_str().or(own("armor.type").as_str()) {
            Some("shield") => shield = class,
            Some("heavy") => armor = class,
            Some("light" | "medium") => {
                armor = class + own("armor.dex").small().map_or(dexterity, |most| most.min(dexterity))
            }
            _ => continue,
        }
        worn += &format!("{}, ", item.text());
    }
    let flat = given["flat"].small().or(given["value"].small());
    let class = match given["calc"].as_str() {
        Some("flat") | None => flat,
        Some("natural") => flat.map(|flat| flat + shield),
        Some("default") => Some(armor + shield),
        Some("mage" | "draconic") => Some(13 + dexterity + shield),
        Some("unarmoredMonk") => Some(10 + dexterity + actor.modifier("wis") + shield),
        Some("unarmoredBarb") => Some(10 + dexterity + actor.modifier("con") + shield),
        Some(_) => {
            actor.sum(&given["formula"].text(), 0).and_then(|sum| Some(sum.parse::<i64>().ok()? + shield))
        }
    };
    class.map(|class| format!("{class} ({worn})")).unwrap_or_default()
}

fn defences(given: &Value) -> String {
    const WEAPONS: [&str; 4] = ["bludgeoning", "piercing", "slashing", "physical"];
    let (weapons, others): (Vec<_>, Vec<_>) =
        given["value"].items().iter().map(Value::text).partition(|kind| WEAPONS.contains(&kind.as_str()));
    let bypasses = given["bypasses"].items().iter().filter(|_| !weapons.is_empty());
    let mut limits: Vec<_> = bypasses
        .map(|bypass| match bypass.as_str() {
            Some("mgc") => "from nonmagical attacks",
            Some("sil") => "that aren't silvered",
            Some("ada") => "that aren't adamantine",
            _ => "with exceptions",
        })
        .collect();
    limits.sort_unstable();
    let weapons = weapons.join(", ").replace("physical", "damage from nonmagical attacks");
    format!("{}; {weapons} {}; {}", others.join(", "), limits.join(" "), given["custom"].text())
}
