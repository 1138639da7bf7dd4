//! CritterDB's creatures.

use highlander_statblock::Section;
use serde_json::Value;

use super::loose::{ABILITIES, Loose, hit_dice, modifier, skill_modifier};
use crate::raw::{Entry, Raw};

/// Of its `stats`. Exports repeat some of them as HTML.
pub(super) const KEYS: &str = "additionalAbilities actions bonusActions reactions legendaryActions \
    legendaryActionsDescription legendaryActionsDescriptionHtml damageResistances damageImmunities damageVulnerabilities";

pub(super) fn read(record: &Value) -> Raw {
    let stats = &record["stats"];
    let field = |key: &str| stats[key].text();
    let scores = ABILITIES.map(|ability| stats["abilityScores"][ability].whole());
    let bonus = |row: &Value, name: String, modifier: i64| {
        let proficiency = stats["proficiencyBonus"].whole().filter(|_| row["proficient"] == true);
        format!(
            "{name} {}",
            row["value"].whole().unwrap_or(modifier.saturating_add(proficiency.unwrap_or(0)))
        )
    };
    let mut raw = Raw {
        name: record["name"].text(),
        kind: format!("{} {}, {}", field("size"), field("race"), field("alignment")),
        armor_class: format!("{} ({})", field("armorClass"), field("armorType")),
        hit_points: hit_dice(&stats["numHitDie"], stats["hitDieSize"].whole(), &field("size"), scores[2]),
        speed: field("speed"),
        scores,
        saves: stats["savingThrows"].listed(|row| {
            let ability = row["ability"].text();
            bonus(row, ability.clone(), modifier(stats["abilityScores"][&ability].whole()))
        }),
        skills: stats["skills"]
            .listed(|row| bonus(row, row["name"].text(), skill_modifier(&row["name"].text(), scores))),
        vulnerabilities: stats["damageVulnerabilities"].listed(Value::text),
        resistances: stats["damageResistances"].listed(Value::text),
        immunities: format!(
            "{}; {}",
            stats["damageImmunities"].listed(Value::text),
            field("conditionImmunities")
        ),
        senses: field("senses"),
        challenge: field("challengeRating"),
        ..Raw::default()
    };
    if !stats["legendaryActions"].items().is_empty() {
        let uses = stats["legendaryActionsPerRound"].whole().unwrap_or(3);
        raw.legendary = format!("Legendary Action Uses: {uses}. {}", field("legendaryActionsDescription"));
    }
    for (key, section) in [
        ("additionalAbilities", Section::Trait),
        ("actions", Section::Action),
        ("bonusActions", Section::BonusAction),
        ("reactions", Section::Reaction),
        ("legendaryActions", Section::LegendaryAction),
    ] {
        let entry = |it: &Value| Entry::new(section, &it["name"].text(), &it["description"].text());
        raw.entries.extend(stats[key].items().iter().map(entry));
    }
    raw
}
