//! A sample's numbers by the SRD's tables. Of the sheet it takes only names, levels and unmodified scores,
//! so it shares nothing with the reader, which takes the sheet's own armor, dice and effects.

use std::path::PathBuf;

use highlander_statblock::slug;
use serde_json::Value;

pub(crate) fn shared(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(path)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn number(value: &Value) -> i32 {
    value.as_i64().unwrap_or(0) as i32
}

fn name(value: &Value) -> &str {
    value["name"].as_str().unwrap()
}

pub(crate) struct Derivation<'s> {
    actor: &'s Value,
    is_2024: bool,
    /// The SRD's rows for its class and its level.
    class: Value,
    level: Value,
    equipment: Vec<Value>,
}

impl<'s> Derivation<'s> {
    pub(crate) fn of(actor: &'s Value, edition: &str) -> Self {
        let table = |name: &str| -> Vec<Value> {
            let path = shared(&format!("srd/5e-bits/{edition}/5e-SRD-{name}.json"));
            serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
        };
        let row =
            |name: &str, index: String| table(name).into_iter().find(|row| row["index"] == index).unwrap();
        let own = list(&actor["items"]).iter().find(|item| item["type"] == "class").unwrap();
        let level = row("Levels", format!("{}-{}", slug(name(own)), own["system"]["levels"]));
        let class = row("Classes", slug(name(own)));
        Self { actor, is_2024: edition == "2024", class, level, equipment: table("Equipment") }
    }

    fn has(&self, wanted: &str) -> bool {
        list(&self.actor["items"]).iter().any(|item| name(item) == wanted)
    }

    /// The items of a type that the SRD has a row for, with that row.
    fn gear(&self, kind: &str) -> impl Iterator<Item = (&Value, &Value)> {
        let items = list(&self.actor["items"]).iter().filter(move |item| item["type"] == kind);
        items.filter_map(|item| {
            let plain = slug(name(item)).replace("-of-lightning", "");
            let index = if plain == "staff" { "quarterstaff" } else { &plain };
            Some((item, self.equipment.iter().find(|row| row["index"] == index)?))
        })
    }

    /// By the name of its enchantment: `Weapon +1`, `Shield +2`, `Elven Chain`.
    fn magic(item: &Value) -> i32 {
        let bonus =
            |name: &str| if name == "Elven Chain" { Some(1) } else { name.split_once(" +")?.1.parse().ok() };
        list(&item["effects"]).iter().filter_map(|effect| bonus(name(effect))).sum()
    }

    fn modifier(&self, ability: &str) -> i32 {
        let score = number(&self.actor["system"]["abilities"][ability]["value"]);
        let score = match ability {
            "con" if self.has("Amulet of Health") => score.max(19),
            "con" if self.has("Belt of Dwarvenkind") => (score + 2).min(20),
            _ => score,
        };
        score / 2 - 5
    }

    pub(crate) fn hit_points(&self) -> i32 {
        let (die, level) = (number(&self.class["hit_die"]), number(&self.level["level"]));
        let tough =
            ["Dwarven Toughness", "Draconic Resilience"].into_iter().filter(|it| self.has(it)).count();
        die + (level - 1) * (die / 2 + 1) + level * (self.modifier("con") + tough as i32)
    }

    fn worn(&self, is_shield: bool) -> Option<(&Value, &Value)> {
        let mut worn = self.gear("equipment").filter(|(item, _)| item["system"]["equipped"] == true);
        worn.find(|(_, row)| row["armor_class"].is_object() && (row["index"] == "shield") == is_shield)
    }

    pub(crate) fn armor_class(&self) -> i32 {
        let dex = self.modifier("dex");
        let given = |(item, row): (&Value, &Value)| {
            let rule = &row["armor_class"];
            let most = rule.get("max_bonus").map_or(dex, number);
            number(&rule["base"])
                + Self::magic(item)
                + if rule["dex_bonus"] == true { dex.min(most) } else { 0 }
        };
        let (armor, shield) = (self.worn(false).map(given), self.worn(true).map(given));
        let innate = match name(&self.class) {
            "Barbarian" => self.modifier("con"),
            "Monk" => self.modifier("wis"),
            _ if self.has("Draconic Resilience") => self.modifier("cha"),
            _ => 0,
        };
        let bonuses = [
            (armor.is_some() && self.has("Defense"), 1),
            (self.has("Cloak of Protection"), 1),
            (armor.or(shield).is_none() && self.has("Bracers of Defense"), 2),
        ];
        let bonus: i32 = bonuses.into_iter().filter(|(applies, _)| *applies).map(|(_, bonus)| bonus).sum();
        armor.unwrap_or(10 + dex + innate) + shield.unwrap_or(0) + bonus
    }

    pub(crate) fn slots(&self) -> Vec<u8> {
        (1..=9)
            .map(|level| number(&self.level["spellcasting"][format!("spell_slots_level_{level}")]) as u8)
            .collect()
    }

    /// How many attacks its Attack action makes. The samples are of levels 1 and 11.
    pub(crate) fn attacks(&self) -> usize {
        match (name(&self.class), number(&self.level["level"])) {
            ("Fighter", 11) => 3,
            ("Barbarian" | "Monk" | "Paladin" | "Ranger", 11) => 2,
            _ => 1,
        }
    }

    /// Each weapon's name, whether it is equipped, and its attack before any fighting style.
    pub(crate) fn weapons(&self) -> Vec<(&str, bool, String)> {
        let weapons = self.gear("weapon").map(|(item, row)| {
            let is = |property: &str| list(&row["properties"]).iter().any(|it| it["index"] == property);
            let art =
                self.level["class_specific"].get("martial_arts_die").map(number).filter(|_| self.is_2024);
            let (str, dex) = (self.modifier("str"), self.modifier("dex"));
            let (kind, ability) = match (is("ammunition"), is("finesse") || art.is_some()) {
                (true, _) => ("ranged", dex),
                (false, is_deft) => ("melee", if is_deft { str.max(dex) } else { str }),
            };
            let damage =
                row.get("two_handed_damage").filter(|_| self.worn(true).is_none()).unwrap_or(&row["damage"]);
            let (count, faces) = damage["damage_dice"].as_str().unwrap().split_once('d').unwrap();
            // 5e-bits gives the 2024 trident the dice of 2014's, a size too small.
            let slip = if self.is_2024 && row["index"] == "trident" { 2 } else { 0 };
            let faces = (faces.parse::<i32>().unwrap() + slip).max(art.unwrap_or(0));
            // Every sample is proficient with what it carries.
            let (bonus, proficiency) = (ability + Self::magic(item), number(&self.level["prof_bonus"]));
            let plus = if bonus == 0 { String::new() } else { format!("{bonus:+}") };
            let damage =
                format!("{count}d{faces}{plus} {}", damage["damage_type"]["index"].as_str().unwrap());
            (
                name(item),
                item["system"]["equipped"] == true,
                format!("{kind} weapon {:+}: {damage}", bonus + proficiency),
            )
        });
        weapons.collect()
    }
}
