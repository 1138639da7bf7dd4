//! The totals that Foundry derives: hit points, armor class, saves, speeds, senses and defences.

use highlander_statblock::Ability::{self, Charisma, Constitution, Dexterity, Strength, Wisdom};
use highlander_statblock::{Defence, Edition, slug};
use serde_json::Value;

use super::actor::Actor;
use super::formula::{Sum, damage};
use super::item::{Item, weight};
use crate::json::Loose;
use crate::sheet::{Bonus, Names, Roll, SENSES, SPEEDS, Sheet, Weight, word};

const BONUSES: [(&str, Roll); 7] = [
    ("bonuses.abilities.check", Roll::Checks),
    ("bonuses.mwak.attack", Roll::MeleeAttacks),
    ("bonuses.rwak.attack", Roll::RangedAttacks),
    ("bonuses.mwak.damage", Roll::MeleeDamage),
    ("bonuses.rwak.damage", Roll::RangedDamage),
    ("bonuses.rsak.attack", Roll::SpellAttacks),
    ("bonuses.spell.dc", Roll::SpellDcs),
];

/// Whether a change to this key ends up in the sheet's numbers.
pub(super) fn takes(key: &str) -> bool {
    let groups = ["attributes.ac.", "attributes.hp.", "attributes.senses.", "Prof.value"];
    let ends = [".save", ".proficient", "init.bonus", "dr.value", "di.value", "dv.value", "ci.value"];
    groups.iter().any(|group| key.contains(group))
        || (key.contains("abilities.") && key.ends_with(".value"))
        || ends.into_iter().chain(SPEEDS).chain(BONUSES.map(|(key, _)| key)).any(|end| key.ends_with(end))
}

pub(super) fn read(actor: &Actor<'_>, classes: &[&Item<'_>], sheet: &mut Sheet) -> Result<(), String> {
    sheet.hit_points = match actor.fixed("attributes.hp.max") {
        Some(most) => most,
        None => actor.changed("attributes.hp.max", hit_points(actor, classes, sheet)?),
    };
    sheet.armor_class = armor_class(actor, sheet);
    sheet.initiative = initiative(actor, sheet);
    saves(actor, sheet);
    for (key, skill, ability) in [
        ("ath", "athletics", Strength),
        ("acr", "acrobatics", Dexterity),
        ("ste", "stealth", Dexterity),
        ("prc", "perception", Wisdom),
    ] {
        let keys = ["bonuses.abilities.skill".to_owned(), format!("skills.{key}.bonuses.check")];
        let bonus = actor.number(&format!("skills.{key}.value")) * sheet.proficiency()
            + keys.iter().map(|key| actor.number(key)).sum::<i32>();
        sheet.skills.insert(skill, sheet.modifier(ability) + bonus);
    }
    for (key, roll) in BONUSES {
        actor.terms(key).into_iter().for_each(|(source, sum)| add(sheet, &source, roll, sum));
    }
    movement(actor, sheet);
    defences(actor, sheet);
    Ok(())
}

fn hit_points(actor: &Actor<'_>, classes: &[&Item<'_>], sheet: &Sheet) -> Result<i32, String> {
    let mut total = actor.number("attributes.hp.bonuses.level") * sheet.level()
        + actor.number("attributes.hp.bonuses.overall");
    for (index, (item, class)) in classes.iter().zip(&sheet.classes).enumerate() {
        let die =
            Value::from(item.first_text(&["hd.denomination", "hitDice"]).trim_start_matches('d')).number();
        let die =
            die.ok_or_else(|| format!("it has no hit point maximum, and `{}` has no hit die", item.name))?;
        let chosen = item.advancements("HitPoints").next().map_or(&Value::Null, |it| &it["value"]);
        for level in 1..=class.level {
            let chosen = &chosen[level.to_string()];
            let is_whole = *chosen == "max" || (chosen.is_null() && index == 0 && level == 1);
            let gained = chosen.number().unwrap_or(if is_whole { die } else { die / 2 + 1 });
            total += (gained + sheet.modifier(Constitution)).max(1);
        }
    }
    Ok(total)
}

fn armor_class(actor: &Actor<'_>, sheet: &Sheet) -> i32 {
    let worn = |is_shield: bool| {
        let mut worn = actor.each("equipment").filter(|item| item.is_equipped());
        worn.find(|item| weight(item).is_some_and(|weight| (weight == Weight::Shield) == is_shield))
    };
    let value = |item: &Item<'_>| {
        let magic =
            if item.is_dormant() { 0 } else { actor.flat(item.system.at("armor.magicalBonus"), &item.name) };
        item.system.at("armor.value").number().unwrap_or(0) + magic
    };
    let (body, shield, dex) = (worn(false), worn(true).map_or(0, value), sheet.modifier(Dexterity));
    let (armor, dex_in_armor) = match body {
        None => (10, dex),
        Some(body) if weight(body) == Some(Weight::Heavy) => (value(body), 0),
        Some(body) => (value(body), body.system.at("armor.dex").number().map_or(dex, |most| dex.min(most))),
    };
    for (key, value) in [("armor", armor), ("base", armor), ("dex", dex_in_armor), ("shield", shield)] {
        actor.define(&format!("attributes.ac.{key}"), value);
    }
    let mut ways = actor.texts("attributes.ac.calc");
    ways.sort_unstable();
    ways.dedup();
    if ways.contains(&"flat")
        && let Some(flat) = actor.fixed("attributes.ac.flat")
    {
        return flat;
    }
    // Unarmored Defense is an effect that stays on under armor, unless its player remembers to switch it off.
    let base = |way: &&str| match *way {
        "natural" => actor.fixed("attributes.ac.flat"),
        "custom" => actor
            .texts("attributes.ac.formula")
            .pop()
            .map(|formula| actor.flat(&formula.into(), "its armor class")),
        "default" | "flat" => None,
        _ if body.is_some() => None,
        "mage" | "draconic" => Some(13 + dex),
        "unarmoredBarb" => Some(10 + dex + sheet.modifier(Constitution)),
        "unarmoredBard" => Some(10 + dex + sheet.modifier(Charisma)),
        "unarmoredMonk" => (shield == 0).then(|| 10 + dex + sheet.modifier(Wisdom)),
        other => {
            actor.warn(format!(
                "its armor class is worked out by `{}`, which is not known",
                Value::from(other).name()
            ));
            None
        }
    };
    let base = ways.iter().filter_map(base).filter(|base| *base > 0).max().unwrap_or(armor + dex_in_armor);
    (base + shield + actor.number("attributes.ac.bonus")).max(actor.number("attributes.ac.min"))
}

/// Without what is added to every check, as Jack of All Trades is: the fight adds that.
fn initiative(actor: &Actor<'_>, sheet: &Sheet) -> i32 {
    let ability = actor.texts("attributes.init.ability").pop().and_then(word).unwrap_or(Dexterity);
    let (proficiency, alert) = (sheet.proficiency(), i32::from(actor.flag("initiativeAlert")));
    let talent = match sheet.edition {
        Some(Edition::E2024) => alert * proficiency,
        _ if actor.flag("remarkableAthlete") => alert * 5 + (proficiency + 1) / 2,
        _ => alert * 5,
    };
    let bonuses = ["attributes.init.bonus", "attributes.init.value"];
    sheet.modifier(ability) + talent + bonuses.map(|key| actor.number(key)).iter().sum::<i32>()
}

fn saves(actor: &Actor<'_>, sheet: &mut Sheet) {
    let mut to_all = 0;
    for (source, sum) in actor.terms("bonuses.abilities.save") {
        // The aura is modelled as one, for its paladin too.
        if !source.iter().any(|name| slug(name) == "aura-of-protection") {
            to_all += sum.flat;
            add(sheet, &source, Roll::Saves, Sum { flat: 0, ..sum });
        }
    }
    for &ability in Ability::ALL {
        let is_proficient =
            actor.number(&format!("abilities.{ability}.proficient")) > 0 || actor.flag("diamondSoul");
        let own = actor.number(&format!("abilities.{ability}.bonuses.save"));
        sheet.saves.insert(
            ability,
            sheet.modifier(ability) + i32::from(is_proficient) * sheet.proficiency() + own + to_all,
        );
    }
}

fn add(sheet: &mut Sheet, source: &Names, to: Roll, sum: Sum) {
    let is_damage = matches!(to, Roll::MeleeDamage | Roll::RangedDamage);
    let dice =
        sum.dice.into_iter().map(|dice| if is_damage { damage(&dice) } else { format!("+{}", dice.0) });
    let amounts = dice.chain((sum.flat != 0).then(|| format!("{:+}", sum.flat)));
    sheet.bonuses.extend(amounts.map(|amount| Bonus { source: source.clone(), to, amount }));
}

/// `distance` in feet, by the game's own rate of 1.5 metres to 5 feet.
pub(super) fn feet(distance: &Value, units: &Value) -> Option<i32> {
    let metres = || distance.as_f64().or_else(|| distance.text().parse().ok());
    if *units == "m" { Value::from((metres()? / 0.3).round()).number() } else { distance.number() }
}

/// A speed or a sense is the actor's own if it has one, and otherwise its species'.
fn movement(actor: &Actor<'_>, sheet: &mut Sheet) {
    let owners =
        [actor.system.at("attributes")].into_iter().chain(actor.each("race").map(|item| &item.system));
    let owners: Vec<_> = owners.take(2).collect();
    let distance = |group: &str, key: &str, usual: i32| {
        let mut groups = owners.iter().map(|owner| &owner[group]);
        let own = groups.find_map(|group| feet(&group.get("ranges").unwrap_or(group)[key], &group["units"]));
        actor.changed(&format!("attributes.{group}.{key}"), own.unwrap_or(usual))
    };
    for key in SPEEDS {
        let speed = distance("movement", key, if key == "walk" { 30 } else { 0 });
        actor.define(&format!("attributes.movement.{key}"), speed);
        if key == "walk" {
            actor.define("attributes.movement.speed", speed);
        }
        sheet.speed.insert(key, speed);
    }
    let bonus = actor.number("attributes.movement.bonus");
    sheet.speed.values_mut().filter(|speed| **speed > 0).for_each(|speed| *speed += bonus);
    sheet.senses = SENSES.map(|key| (key, distance("senses", key, 0))).into();
}

fn defences(actor: &Actor<'_>, sheet: &mut Sheet) {
    let read = |key: &str| -> Vec<Defence> {
        let bypasses = actor.words(&format!("traits.{key}.bypasses"));
        let unless = [
            ("sil", " from nonmagical attacks not silvered"),
            ("ada", " from nonmagical attacks not adamantine"),
            ("mgc", " from nonmagical attacks"),
        ];
        let unless =
            unless.into_iter().find(|(key, _)| bypasses.iter().any(|it| it == key)).map_or("", |it| it.1);
        let phrase = |kind: String| match kind.as_str() {
            "bludgeoning" | "piercing" | "slashing" => word(&format!("{kind}{unless}")),
            "physical" => word("bludgeoning, piercing, slashing from nonmagical attacks"),
            "all" => word("all damage"),
            _ => word(&kind),
        };
        actor.words(&format!("traits.{key}.value")).into_iter().filter_map(phrase).collect()
    };
    (sheet.resistances, sheet.immunities, sheet.vulnerabilities) = (read("dr"), read("di"), read("dv"));
    let conditions = actor.words("traits.ci.value").into_iter();
    sheet.condition_immunities =
        conditions.filter_map(|it| word(if it == "poison" { "poisoned" } else { &it })).collect();
    for (key, what) in [
        ("dr", "resistances"),
        ("di", "immunities"),
        ("dv", "vulnerabilities"),
        ("ci", "condition immunities"),
    ] {
        if !actor.texts(&format!("traits.{key}.custom")).is_empty() {
            actor.warn(format!("the {what} that are written on its sheet in words are not read"));
        }
    }
    if actor.system.at("traits.dm.amount").each().any(|amount| !amount.text().is_empty()) {
        actor.warn("the damage modifications on its sheet are not read".to_owned());
    }
}
