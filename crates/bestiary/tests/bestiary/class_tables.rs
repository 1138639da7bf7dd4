//! Every class at every level, and every weapon, armor and item, against the tables of 5e-bits.

use highlander_bestiary::{Catalogue, Found};
use highlander_statblock::Ability::{self, *};
use highlander_statblock::Edition::{self, E2014, E2024};
use highlander_statblock::{Feature, Phrase, StatBlock};
use serde_json::Value;

use crate::{feature, srd};

fn table(edition: Edition, name: &str) -> Vec<Value> {
    let file = srd(&format!("5e-bits/{edition}/5e-SRD-{name}.json"));
    serde_json::from_str(&std::fs::read_to_string(file).unwrap()).unwrap()
}

fn built(edition: Edition, keys: &str) -> StatBlock {
    let all = Found::all_in_toml(&format!("format = 2\n{keys}"), keys, edition).unwrap();
    all[0].check(edition).unwrap().written_out()
}

fn first_step(feature: &Feature) -> String {
    serde_json::to_value(feature.hit.iter().chain(&feature.steps).next())
        .unwrap()
        .as_str()
        .unwrap_or_default()
        .into()
}

/// The uses of a pool, or of the feature of that name; 0 if there is none.
fn uses(block: &StatBlock, name: &str) -> i64 {
    let drawing =
        block.features().map(|(_, it)| it).filter(|it| it.pool.as_ref().unwrap_or(&it.name).as_str() == name);
    drawing.filter_map(|it| it.uses?.in_a_fight()).max().unwrap_or(0).into()
}

#[derive(Default)]
struct Tally {
    checked: usize,
    faults: Vec<String>,
}

impl Tally {
    fn same<T: PartialEq + std::fmt::Debug>(&mut self, what: String, ours: T, theirs: T) {
        self.checked += 1;
        if ours != theirs {
            self.faults.push(format!("{what}: {ours:?}, and the SRD has {theirs:?}"));
        }
    }

    fn finish(self, at_least: usize) {
        println!("{} figures compared", self.checked);
        assert!(self.faults.is_empty() && self.checked >= at_least, "{:#?}", self.faults);
    }
}

/// Each column of the tables that is a number of uses, and what we call its pool.
const POOLS: [(&str, &str); 11] = [
    ("rage_count", "Rage"),
    ("channel_divinity_charges", "Channel Divinity"),
    ("action_surges", "Action Surge"),
    ("indomitable_uses", "Indomitable"),
    ("second_wind_uses", "Second Wind"),
    ("ki_points", "Ki"),
    ("focus_points", "Focus"),
    ("sorcery_points", "Sorcery Points"),
    ("wild_shape_uses", "Wild Shape"),
    ("favored_enemies", "Hunter's Mark"),
    ("lay_on_hands", "Lay on Hands"),
];

#[test]
#[ignore = "needs ../shared"]
fn every_class_has_the_numbers_of_its_table_at_every_level() {
    let mut tally = Tally::default();
    for edition in [E2014, E2024] {
        let rows = table(edition, "Levels");
        for class in table(edition, "Classes") {
            let mut attacks = 1;
            let own = |row: &&Value| row["class"]["index"] == class["index"] && row.get("subclass").is_none();
            for row in rows.iter().filter(own) {
                let features =
                    row["features"].as_array().unwrap().iter().filter_map(|it| it["name"].as_str());
                attacks += features.filter(|name| name.contains("Extra Attack")).count();
                compare(&mut tally, edition, &class, row, attacks);
            }
        }
    }
    tally.finish(480 * 8);
}

fn compare(tally: &mut Tally, edition: Edition, class: &Value, row: &Value, attacks: usize) {
    let (name, level) = (class["index"].as_str().unwrap(), row["level"].as_i64().unwrap() as i32);
    let what = |figure: &str| format!("{edition} {name}-{level} {figure}");
    let (prof, die) = (row["prof_bonus"].as_i64().unwrap() as i32, class["hit_die"].as_i64().unwrap() as i32);
    let ours = Catalogue::new(edition).find(&format!("{name}-{level}")).unwrap().checked().written_out();
    let modifier = |ability| ours.abilities.modifier(ability);
    let is_draconic = name == "sorcerer" && (edition == E2014 || level >= 3);

    let hit_points =
        die + (level - 1) * (die / 2 + 1) + level * (modifier(Constitution) + i32::from(is_draconic));
    tally.same(what("hit points"), ours.hit_points.0.average(), hit_points);
    for save in class["saving_throws"].as_array().unwrap() {
        let ability = Ability::read(save["index"].as_str().unwrap()).unwrap();
        tally.same(what("save"), ours.save(ability), modifier(ability) + prof);
    }

    // With no armor and a club, what is left is the class's own.
    let bare =
        built(edition, &format!("class = '{name} {level}'\narmor = []\nweapon = 'club'\noptions = []"));
    let natural = match name {
        "barbarian" => modifier(Constitution),
        "monk" => modifier(Wisdom),
        _ if is_draconic => {
            if edition == E2014 {
                3
            } else {
                modifier(Charisma)
            }
        }
        _ => 0,
    };
    tally.same(what("AC"), i32::from(bare.armor_class), 10 + modifier(Dexterity) + natural);
    let routine =
        feature(&bare, "Extra Attack").map_or("1 Club".to_owned(), |it| it.multiattack[0].to_string());
    tally.same(what("attacks"), routine, format!("{attacks} Club"));
    let ability =
        if name == "monk" { modifier(Strength).max(modifier(Dexterity)) } else { modifier(Strength) };
    let has_training = edition == E2024 || !["sorcerer", "wizard"].contains(&name);
    let to_hit = feature(&bare, "Club").unwrap().attack.unwrap().bonus().average();
    tally.same(what("to hit"), to_hit, ability + i32::from(has_training) * prof);

    let slots: Vec<_> = (1..=9)
        .map(|it| row["spellcasting"][format!("spell_slots_level_{it}")].as_u64().unwrap_or(0))
        .collect();
    tally.same(what("slots"), (1..=9).map(|it| u64::from(ours.slots(it))).collect(), slots.clone());
    if slots.iter().any(|count| *count > 0) {
        let ability =
            Ability::read(class["spellcasting"]["spellcasting_ability"]["index"].as_str().unwrap()).unwrap();
        let list = &ours.spellcasting[0];
        let numbers = [list.dc.map(i32::from), list.attack.map(i32::from)];
        tally.same(
            what("DC and spell attack"),
            numbers,
            [8, 0].map(|base| Some(base + prof + modifier(ability))),
        );
    }

    let own = &row["class_specific"];
    for (column, pool) in POOLS {
        let listed = if column == "lay_on_hands" {
            (name == "paladin").then_some(i64::from(5 * level))
        } else {
            own[column].as_i64()
        };
        // 2014's favored enemies are no pool, and its last Rage has no limit.
        let is_a_pool = |count: &i64| *count < 1000 && (edition, column) != (E2014, "favored_enemies");
        listed
            .filter(is_a_pool)
            .into_iter()
            .for_each(|count| tally.same(what(pool), uses(&ours, pool), count));
    }
    if name == "bard" {
        tally.same(what("inspirations"), uses(&ours, "Bardic Inspiration"), modifier(Charisma).max(1).into());
        let rules = serde_json::to_string(&feature(&ours, "Bardic Inspiration")).unwrap();
        tally.same(what("die"), rules.contains(&format!("1d{}", own["bardic_inspiration_die"])), true);
    }
    if let Some(dice) = own["sneak_attack"]["dice_count"].as_i64() {
        let all = ours
            .features()
            .filter(|(_, it)| it.name.as_str() == "Sneak Attack")
            .map(|(_, it)| first_step(it));
        tally.same(what("Sneak Attack"), all.collect::<Vec<_>>().contains(&format!("{dice}d6 weapon")), true);
    }
    if let Some(die) = own["martial_arts"]["dice_value"].as_i64().or(own["martial_arts_die"].as_i64()) {
        let strike = first_step(feature(&ours, "Unarmed Strike").unwrap());
        tally.same(what("Martial Arts"), strike.split(' ').next().unwrap(), &format!("1d{die}+{ability}"));
        let faster =
            own["unarmored_movement"].as_i64().or(own["unarmored_movement_bonus"].as_i64()).unwrap_or(0);
        tally.same(what("speed"), i64::from(ours.speed.walk), 30 + faster);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_weapon_and_armor_has_the_numbers_of_its_row() {
    let mut tally = Tally::default();
    for edition in [E2014, E2024] {
        for row in table(edition, "Equipment") {
            let name = row["name"].as_str().unwrap();
            let hero = |keys: String| built(edition, &format!("class = 'fighter 1'\noptions = []\n{keys}"));
            if let Some(base) = row["armor_class"]["base"].as_i64() {
                let ours = hero(format!("armor = {name:?}\nweapon = []\nscores = {{ str = 12, dex = 18 }}"));
                let dex = if row["armor_class"]["dex_bonus"] == true {
                    row["armor_class"]["max_bonus"].as_i64().unwrap_or(4)
                } else {
                    0
                };
                let speed = if row["str_minimum"].as_i64() > Some(12) { 20 } else { 30 };
                let class = base + if name == "Shield" { 14 } else { dex };
                tally.same(
                    format!("{edition} {name}"),
                    (i64::from(ours.armor_class), ours.speed.walk),
                    (class, speed),
                );
            }
            let (Some(dice), true) = (row["damage"]["damage_dice"].as_str(), row["range"].is_object()) else {
                continue;
            };
            let ours = hero(format!("weapon = {name:?}\narmor = []\nscores = {{ str = 10, dex = 10 }}"));
            let (ours, dice) =
                (&ours.actions[0], row["two_handed_damage"]["damage_dice"].as_str().unwrap_or(dice));
            let what = |figure: &str| format!("{edition} {name} {figure}");
            let damage = format!("{dice} {}", row["damage"]["damage_type"]["index"].as_str().unwrap());
            // Here 5e-bits differs from the table of SRD 5.2.1.
            let damage = match (edition, name) {
                (E2024, "Sling") => "1d4 bludgeoning".to_owned(),
                (E2024, "Trident") => "1d10 piercing".to_owned(),
                _ => damage,
            };
            tally.same(what("damage"), first_step(ours), damage);
            let listed: Vec<_> = row["properties"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| &it["index"])
                .chain([&row["mastery"]["index"]])
                .collect();
            let is_versatile = row["two_handed_damage"].is_object();
            let tags = "light heavy finesse thrown reach loading ammunition cleave graze nick push sap slow topple vex two-handed";
            for tag in tags.split(' ').filter(|tag| {
                !(is_versatile && *tag == "two-handed") && (name, *tag) != ("Lance", "two-handed")
            }) {
                tally.same(
                    what(tag),
                    ours.tags.iter().any(|it| it.as_str() == tag),
                    listed.iter().any(|it| *it == tag),
                );
            }
            let range = if row["throw_range"].is_object() { &row["throw_range"] } else { &row["range"] };
            if let (Some(long), false) = (range["long"].as_u64(), is_versatile) {
                let ours = [ours.range, ours.long_range].map(|feet| feet.map(u64::from));
                tally.same(what("range"), ours, [range["normal"].as_u64(), Some(long)]);
            }
        }
    }
    tally.finish(1000);
}

#[test]
#[ignore = "needs ../shared"]
fn every_magic_item_and_species_is_known_by_its_name() {
    let mut tally = Tally::default();
    let tables = [
        (E2014, "Races"),
        (E2014, "Subraces"),
        (E2024, "Species"),
        (E2014, "Magic-Items"),
        (E2024, "Magic-Items"),
    ];
    for (edition, kind) in tables {
        // A heading such as `Armor, +1, +2, or +3` has its variants as rows of their own.
        for row in
            table(edition, kind).iter().filter(|row| row["variants"].as_array().is_none_or(Vec::is_empty))
        {
            let (name, key) =
                (row["name"].as_str().unwrap(), if kind == "Magic-Items" { "items" } else { "species" });
            let text = format!("format = 2\nclass = 'fighter 1'\n{key} = {name:?}");
            let is_known = match Found::all_in_toml(&text, name, edition) {
                Ok(all) => !all[0]
                    .block
                    .traits
                    .iter()
                    .filter_map(|it| it.unmodelled.as_ref())
                    .any(|it| it.contains("SRD")),
                Err(error) => error.to_string().contains("say which"),
            };
            tally.same(format!("{edition} {name}"), is_known, true);
        }
    }
    tally.finish(500);
}
