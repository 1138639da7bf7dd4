//! What an item does, in a stat block's words. Before dnd5e 4, an item was its own one activity.

use serde_json::Value;

use super::actor::{Actor, at, system};
use crate::formats::loose::Loose;

/// A spell list has one for each spell. A tag that names a later one is reported.
const MOST_ACTIVITIES: usize = 100;

#[derive(Clone, Copy)]
pub(super) struct Activity<'v> {
    actor: Actor<'v>,
    item: &'v Value,
    pub(super) fields: &'v Value,
}

pub(super) fn activities<'v>(actor: Actor<'v>, item: &'v Value) -> Vec<Activity<'v>> {
    let mut all: Vec<_> = match system(item)["activities"].as_object() {
        Some(all) => all.values().collect(),
        None => vec![system(item)],
    };
    // A tag that names no activity means the first, which other tags then have no need to name.
    let text = at(system(item), "description.value").as_str().unwrap_or_default();
    let named_at = |fields: &Value| text.find(&format!("activity={}", fields["_id"].as_str()?));
    all.truncate(MOST_ACTIVITIES);
    all.sort_by_cached_key(|fields| {
        let named_at = named_at(fields);
        (fields["type"] != "attack", named_at.is_some(), fields["sort"].whole(), named_at)
    });
    all.into_iter().map(|fields| Activity { actor, item, fields }).collect()
}

impl<'v> Activity<'v> {
    pub(super) fn get(self, path: &str) -> &'v Value {
        at(self.fields, path)
    }

    /// A field of its item.
    fn shared(self, path: &str) -> &'v Value {
        at(system(self.item), path)
    }

    fn has_property(self, property: &str) -> bool {
        let properties = self.shared("properties");
        properties[property] == true || properties.items().iter().any(|it| it == property)
    }

    pub(super) fn is_attack(self) -> bool {
        self.fields["type"] == "attack" || self.fields["actionType"].text().ends_with("ak")
    }

    fn is_ranged(self) -> bool {
        match self.get("attack.type.value").as_str().or(self.fields["actionType"].as_str()) {
            Some(kind) if !kind.is_empty() => kind.starts_with('r'),
            _ => self.shared("type.value").text().ends_with('R'),
        }
    }

    fn is_spell(self) -> bool {
        self.get("attack.type.classification") == "spell" || self.fields["actionType"].text().ends_with("sak")
    }

    fn modifier(self) -> i64 {
        let of = |ability| self.actor.modifier(ability);
        let is_natural = self.fields.get("attack").is_some() && self.shared("type.value") == "natural";
        match self.get("attack.ability").as_str().or(self.fields["ability"].as_str()) {
            Some(ability) if !ability.is_empty() => of(ability),
            _ if self.is_spell() => of("spellcasting"),
            _ if self.has_property("fin") || is_natural => of("str").max(of("dex")),
            _ => of(if self.is_ranged() { "dex" } else { "str" }),
        }
    }

    fn magic(self) -> i64 {
        self.shared("magicalBonus").small().unwrap_or(0)
    }

    pub(super) fn attack_bonus(self) -> Option<i64> {
        let extra = self.get("attack.bonus").text() + &self.fields["attackBonus"].text();
        let extra: i64 = self.actor.sum(&extra, self.modifier())?.parse().ok()?;
        let is_untrained = *self.shared("proficient") == 0 || *self.shared("proficient") == false;
        let usual = self.modifier() + self.magic() + if is_untrained { 0 } else { self.actor.proficiency };
        Some(extra + if *self.get("attack.flat") == true { 0 } else { usual })
    }

    /// "Melee Weapon Attack: +5 to hit, reach 5 ft., one target".
    pub(super) fn attack_line(self) -> Option<String> {
        let range =
            if *self.get("range.override") == true { self.get("range") } else { self.shared("range") };
        let [near, far, reach] =
            ["value", "long", "reach"].map(|key| range[key].small().filter(|feet| *feet > 0));
        let ranged = near
            .map(|near| format!("range {near}{} ft.", far.map(|far| format!("/{far}")).unwrap_or_default()));
        let melee = |feet: Option<i64>| {
            format!("reach {} ft.", feet.unwrap_or(if self.has_property("rch") { 10 } else { 5 }))
        };
        let (kind, distance) = match ranged {
            Some(ranged) if self.has_property("thr") && !self.is_ranged() || reach.is_some() => {
                ("Melee or Ranged", format!("{} or {ranged}", melee(reach)))
            }
            ranged if self.is_ranged() => ("Ranged", ranged.unwrap_or_default()),
            Some(ranged) if near > Some(30) || far.is_some() => ("Ranged", ranged),
            _ => ("Melee", melee(reach.or(near))),
        };
        let (bonus, means) = (self.attack_bonus()?, if self.is_spell() { "Spell" } else { "Weapon" });
        Some(match self.actor.get("source.rules") == "2024" {
            true => format!("{kind} Attack Roll: {bonus:+}, {distance}"),
            false => format!("{kind} {means} Attack: {bonus:+} to hit, {distance}, one target"),
        })
    }

    /// "2d6+4 slashing damage plus 1d8 acid", without its last word.
    pub(super) fn damage(self, in_two_hands: bool) -> Option<String> {
        let mut parts = Vec::new();
        if self.is_attack() && *self.get("damage.includeBase") == true && self.item["type"] == "weapon" {
            let base = self.shared("damage.base");
            let mut formula = formula(base);
            if in_two_hands {
                let sides = base["denomination"].small()?;
                let wider = self
                    .shared("damage.versatile.denomination")
                    .small()
                    .filter(|it| *it > 0)
                    .unwrap_or(sides + 2);
                formula = formula.replacen(&format!("d{sides}"), &format!("d{wider}"), 1);
            }
            let is_bare = !formula.contains('d')
                || formula.contains("@mod")
                || self.is_spell() && self.shared("type.value") == "natural";
            let more = format!("{} + {}", if is_bare { "" } else { "+ @mod" }, self.magic());
            parts.extend((!formula.is_empty()).then(|| (formula + &more, &base["types"])));
        }
        parts.extend(self.get("damage.parts").items().iter().map(|part| match part {
            Value::Array(_) => (part[0].text(), &part[1]),
            _ => (formula(part), &part["types"]),
        }));
        let parts = parts.into_iter().map(|(formula, types)| {
            Some(format!(
                "{} {}",
                self.actor.sum(&formula, self.modifier())?,
                types.text().replace(';', " or")
            ))
        });
        Some(parts.collect::<Option<Vec<_>>>()?.join(" damage plus ")).filter(|damage| !damage.is_empty())
    }

    pub(super) fn healing(self) -> Option<String> {
        let healing = self.fields.get("healing")?;
        let kind = if healing["types"][0] == "temphp" { "temporary hit points" } else { "hit points" };
        Some(format!("{} {kind}", self.actor.sum(&formula(healing), self.modifier())?))
    }

    /// The DC of its `save` or its `check`.
    pub(super) fn dc(self, roll: &str) -> Option<i64> {
        let dc = &self.fields.get(roll)?["dc"];
        match dc["calculation"].text().as_str() {
            "" | "flat" => self.actor.sum(&dc["formula"].text(), 0)?.parse().ok().filter(|dc| *dc > 0),
            ability => Some(self.actor.dc(ability)),
        }
    }
}

fn formula(part: &Value) -> String {
    let bonus = part["bonus"].text();
    match (part["number"].small(), part["denomination"].small()) {
        _ if *at(part, "custom.enabled") == true => at(part, "custom.formula").text(),
        (Some(count @ 1..), Some(sides @ 1..)) => format!("{count}d{sides} + {bonus}"),
        _ => bonus,
    }
}
