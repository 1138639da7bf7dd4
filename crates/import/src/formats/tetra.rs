//! The `.monster` files of Tetra-cube's stat block generator, which hold what was typed and not what it came to.

use highlander_statblock::{Formula, Section};
use serde_json::Value;

use super::loose::{Loose, hit_dice, modifier, proficiency, skill_modifier};
use crate::raw::{Entry, Raw};

pub(super) const KEYS: &str = "abilities actions bonusActions reactions legendaries mythics lairs regionals specialdamage \
    legendariesDescription mythicDescription lairDescription lairDescriptionEnd regionalDescription regionalDescriptionEnd";

const ABILITIES: [&str; 6] = ["str", "dex", "con", "int", "wis", "cha"];

/// Each armor, its class, and the most that Dexterity adds to it.
#[rustfmt::skip]
const ARMOR: &[(&str, i64, Option<i64>)] = &[
    ("padded armor", 11, Some(10)), ("leather armor", 11, Some(10)), ("studded leather", 12, Some(10)),
    ("hide armor", 12, Some(2)), ("chain shirt", 13, Some(2)), ("scale mail", 14, Some(2)), ("breastplate", 14, Some(2)),
    ("half plate", 15, Some(2)), ("ring mail", 14, None), ("chain mail", 16, None), ("splint", 17, None), ("plate", 18, None),
];

struct Sheet<'v> {
    record: &'v Value,
    proficiency: i64,
}

pub(super) fn read(record: &Value) -> Raw {
    let field = |key: &str| record[key].text();
    let is_custom = record["cr"] == "*";
    let challenge = field(if is_custom { "customCr" } else { "cr" });
    let custom = record["customProf"].small().filter(|_| is_custom);
    let sheet = Sheet { record, proficiency: custom.unwrap_or_else(|| proficiency(&challenge)) };
    let scores = ABILITIES.map(|ability| record[format!("{ability}Points")].whole());
    let distances = |keys: &[&str], ending: &str| {
        keys.iter()
            .map(|key| format!("{key} {}, ", record[format!("{key}{ending}")].whole().unwrap_or(0)))
            .collect::<String>()
    };
    let defences = |kind: &str| {
        let rows = ["damagetypes", "specialdamage"].into_iter().flat_map(|key| record[key].items());
        rows.filter(|row| row["type"] == kind).map(|row| row.text() + "; ").collect::<String>()
    };
    let hover = if record["hover"] == true { "hover" } else { "" };
    let mut raw = Raw {
        name: field("name"),
        kind: format!("{} {} ({}), {}", field("size"), field("type"), field("tag"), field("alignment")),
        armor_class: sheet.armor_class(),
        hit_points: match record["customHP"] == true {
            true => field("hpText"),
            false => hit_dice(&record["hitDice"], None, &field("size"), scores[2]),
        },
        speed: match record["customSpeed"] == true {
            true => field("speedDesc"),
            false => format!(
                "walk {}, {}{hover}",
                field("speed"),
                distances(&["burrow", "climb", "swim", "fly"], "Speed")
            ),
        },
        scores,
        saves: record["sthrows"]
            .listed(|row| format!("{} {}", row.text(), sheet.modifier(&row.text()) + sheet.proficiency)),
        skills: record["skills"].listed(|row| {
            let times = if row.get("note").is_some() { 2 } else { 1 };
            format!("{} {}", row.text(), skill_modifier(&row.text(), scores) + times * sheet.proficiency)
        }),
        vulnerabilities: defences("v"),
        resistances: defences("r"),
        immunities: defences("i") + &field("conditions"),
        senses: distances(&["blindsight", "darkvision", "tremorsense", "truesight"], ""),
        challenge,
        ..Raw::default()
    };
    // A section that is switched off keeps its text, and is not printed.
    let is_on = |switch: &str| record["isLegendary"] == true && record[switch] == true;
    let mut sections = vec![
        ("abilities", Section::Trait),
        ("actions", Section::Action),
        ("bonusActions", Section::BonusAction),
        ("reactions", Section::Reaction),
    ];
    if is_on("isLegendary") {
        raw.legendary = sheet.filled(&field("legendariesDescription"));
        sections.push(("legendaries", Section::LegendaryAction));
    }
    for (key, section) in sections {
        let entry = |it: &Value| Entry::new(section, &it.text(), &sheet.filled(&it["desc"].text()));
        raw.entries.extend(record[key].items().iter().map(entry));
    }
    for (switch, key, title) in [
        ("isMythic", "mythics", "Mythic Actions"),
        ("isLair", "lairs", "Lair Actions"),
        ("isRegional", "regionals", "Regional Effects"),
    ] {
        if is_on(switch) {
            raw.set_aside(title, &sheet.filled(&record[key].paragraphs("name", "desc")));
        }
    }
    raw
}

impl Sheet<'_> {
    fn modifier(&self, ability: &str) -> i64 {
        modifier(self.record[format!("{ability}Points")].whole())
    }

    fn armor_class(&self) -> String {
        let (name, dexterity) = (self.record["armorName"].text(), self.modifier("dex"));
        let [shield, natural] =
            ["shieldBonus", "natArmorBonus"].map(|key| self.record[key].small().unwrap_or(0));
        let class = shield
            + match ARMOR.iter().find(|(known, ..)| *known == name) {
                Some((_, class, most)) => class + most.map_or(0, |most| dexterity.min(most)),
                None if name == "natural armor" => 10 + dexterity + natural,
                None if name == "none" || name == "mage armor" => 10 + dexterity,
                None => return self.record["otherArmorDesc"].text(),
            };
        let worn = if name == "mage armor" { format!("{} with {name}", class + 3) } else { name };
        format!("{class} ({worn}{})", if shield > 0 { ", shield" } else { "" })
    }

    /// `text` with its tags worked out.
    fn filled(&self, text: &str) -> String {
        let mut pieces = text.split('[');
        let opening = pieces.next().unwrap_or_default().to_owned();
        let rest = pieces.map(|piece| {
            let filled =
                piece.split_once(']').and_then(|(tag, rest)| Some(self.tag(&tag.to_lowercase())? + rest));
            filled.unwrap_or_else(|| format!("[{piece}"))
        });
        opening + &rest.collect::<String>()
    }

    /// `[MON]`, `[STR ATK]`, `[CON SAVE]`, `[STR 2D6 + 1]`.
    fn tag(&self, tag: &str) -> Option<String> {
        if let Some((_, key)) =
            [("mon", "shortName"), ("mons", "pluralName")].iter().find(|it| it.0 == tag.trim())
        {
            return [*key, "name"]
                .into_iter()
                .map(|key| self.record[key].text())
                .find(|name| !name.is_empty());
        }
        let (words, extra) = tag.split_at(tag.find(['+', '-']).unwrap_or(tag.len()));
        let extra: i16 = if extra.is_empty() { 0 } else { extra.replace(' ', "").parse().ok()? };
        let mut words = words.split_whitespace().peekable();
        let ability = words.next_if(|word| ABILITIES.contains(word)).map(|ability| self.modifier(ability));
        let bonus = ability.unwrap_or(0) + i64::from(extra);
        match (ability, words.next(), words.next()) {
            (Some(_), None, _) => Some(format!("{bonus:+}")),
            (Some(_), Some("atk"), None) => Some(format!("{:+}", bonus + self.proficiency)),
            (Some(_), Some("save"), None) => Some((8 + bonus + self.proficiency).to_string()),
            (_, Some(dice), None) if dice.contains('d') => {
                Some(format!("{dice}{bonus:+}").parse::<Formula>().ok()?.to_string())
            }
            _ => None,
        }
    }
}
