//! The head of a stat block: size to challenge rating.

use std::collections::BTreeSet;
use std::fmt::Display;

use highlander_bestiary::Entry;
use highlander_statblock::{Ability, Condition, CreatureType, DamageType, Edition, Phrase, StatBlock};
use regex_lite::Regex;

use super::text::{Printed, pattern, squeeze};

pub(super) fn faults(monster: &Entry, printed: &Printed) -> Vec<String> {
    let (block, head) = (monster.block(), printed.head.as_str());
    let mut faults = Vec::new();
    let mut check = |what: &str, written: &dyn Display, printed: &dyn Display| {
        if squeeze(&written.to_string()) != printed.to_string() {
            faults.push(format!("{what} is {written}, not {printed}"));
        }
    };
    let field = |pattern: &Regex| pattern.captures(head).map_or("", |found| found.get(1).unwrap().as_str());

    check("size", &block.size, &field(pattern!("^(tiny|small|medium|large|huge|gargantuan)")));
    let kind = words::<CreatureType>(field(pattern!("^([^(,|]*)")));
    check("type", &block.creature_type, &kind);
    // A lycanthrope's second armor class is that of the form that it fights in.
    let armor = pattern!(r"\|(?:armorclass|ac)(?:\d+inhumanoidform,)?(\d+)");
    check("armor class", &block.armor_class, &field(armor));
    check("hit dice", &block.hit_points, &field(pattern!(r"(?:hitpoints|hp)\d+\((.*?)\)")));
    check("hit points", &block.hit_points.0.average(), &field(pattern!(r"(?:hitpoints|hp)(\d+)")));
    check("challenge", &block.challenge_rating, &field(pattern!(r"(?:challenge|\|cr)([\d/]+)")));
    if monster.edition() == Edition::E2024 {
        check(
            "initiative",
            &format!("{:+}", block.initiative_bonus()),
            &field(pattern!(r"initiative(.\d+)")),
        );
    }

    let listed = |line: &str, label: &str| {
        let after = line.split_once(label).map_or("", |(_, after)| after);
        pattern!(r"^[+-]?\d+").find(after).map(|number| number.as_str().parse::<i32>().unwrap())
    };
    let (speed, senses) = (block.speed, block.senses);
    let speeds = field(pattern!(r"(speed[^|]*)"));
    let sight = field(pattern!(r"senses(.*?)passive"));
    for (line, label, feet) in [
        (speeds, "speed", speed.walk),
        (speeds, "burrow", speed.burrow),
        (speeds, "climb", speed.climb),
        (speeds, "fly", speed.fly),
        (speeds, "swim", speed.swim),
        (sight, "blindsight", senses.blindsight),
        (sight, "darkvision", senses.darkvision),
        (sight, "tremorsense", senses.tremorsense),
        (sight, "truesight", senses.truesight),
    ] {
        check(label, &feet, &listed(line, label).unwrap_or(0));
    }
    check("hover", &speed.hover, &speeds.contains("hover"));

    let scores: Vec<_> =
        pattern!(r"(\d+)\([+-]\d+\)").captures_iter(head).map(|found| found[1].to_owned()).collect();
    for (index, ability) in Ability::ALL.iter().copied().enumerate() {
        let modifier = block.abilities.modifier(ability);
        let (score, save) = if monster.edition() == Edition::E2014 {
            let save = listed(field(pattern!(r"savingthrows([^|]*)")), &ability.to_string());
            (scores[index].clone(), save.unwrap_or(modifier).to_string())
        } else {
            let row = head.split_once(&format!("|{ability}|")).map_or("", |(_, row)| row);
            let cell = |index| row.split('|').nth(index).unwrap_or("").trim_start_matches('+').to_owned();
            (cell(0), cell(2))
        };
        if save.parse::<i32>().is_err() || score.parse::<u8>().is_err() {
            check("its ability table", &"whole", &"garbled as printed");
            break;
        }
        check(&ability.to_string(), &block.abilities.score(ability), &score);
        check(&format!("{ability} save"), &block.save(ability), &save);
    }
    for (skill, ability) in [("athletics", Ability::Strength), ("acrobatics", Ability::Dexterity)] {
        let bonus = listed(head, skill).unwrap_or(block.abilities.modifier(ability));
        check(skill, &block.skill(skill, ability), &bonus);
    }

    let lines = head.replace('|', "");
    for (label, written) in defences(block) {
        let next_label = pattern!("vulnerabilities|resistance|immunities|gear|senses");
        let printed = lines.split(label).skip(1).filter_map(|rest| next_label.split(rest).next());
        check(label, &defence_words(&squeeze(&written)), &defence_words(&printed.collect::<String>()));
    }
    faults
}

fn defences(block: &StatBlock) -> [(&'static str, String); 3] {
    fn joined<T: ToString>(items: &[T]) -> String {
        items.iter().map(T::to_string).collect()
    }
    [
        ("vulnerabilities", joined(&block.vulnerabilities)),
        ("resistance", joined(&block.resistances)),
        ("immunities", joined(&block.immunities) + &joined(&block.condition_immunities)),
    ]
}

fn defence_words(text: &str) -> String {
    let exceptions = ["nonmagical", "silvered", "adamantine", "spells", "good"];
    let exceptions: String = exceptions.into_iter().filter(|word| text.contains(word)).collect();
    let damage = words::<DamageType>(&text.replace("poisoned", ""));
    format!("{damage};{};{exceptions}", words::<Condition>(text))
}

/// The words of one kind that are in `text`, in order.
fn words<T: Phrase>(text: &str) -> String {
    let found: BTreeSet<_> =
        T::FORMS.iter().map(|form| form.pattern).filter(|word| text.contains(word)).collect();
    Vec::from_iter(found).join(",")
}
