//! The features of a stat block, compared by the figures in them.

use std::collections::BTreeSet;

use highlander_bestiary::Entry;
use highlander_statblock::{Coverage, Feature, Name, Spellcasting, Support};
use regex_lite::Regex;

use super::text::{Printed, letters, pattern, squeeze};

pub(super) type Figures = BTreeSet<String>;

/// Each figure of a printed feature must be in the feature of that name, and no file may invent one.
pub(super) fn faults(monster: &Entry, printed: &Printed) -> Vec<String> {
    let mut faults = Vec::new();
    let printed_features = printed_features(printed);
    let checked = monster.checked();
    let features = || checked.features().iter().map(|(_, feature)| feature);

    let is_spell = |name: &Name| features().any(|feature| feature.name == *name && feature.spell.is_some());
    let written = written_figures(features().filter(|feature| !is_spell(&feature.name)));
    let invented = beyond(&written, &printed_figures(&printed.body.concat()));
    let invented = invented.iter().filter(|figure| !figure.ends_with("weapon"));
    faults.extend(invented.map(|figure| format!("invents {figure}")));

    // A file can split a feature, and give a piece a name of its own.
    let is_printed = |name: &Name| printed_features.iter().any(|(heading, _)| Name::new(heading) == *name);
    let is_piece = |feature: &Feature| !is_printed(&feature.name) && !is_spell(&feature.name);
    for (heading, text) in &printed_features {
        let name = Name::new(heading);
        let is_own = |feature: &Feature| feature.name == name || feature.pool.as_ref() == Some(&name);
        let is_run = |each: &Coverage| each.name != name || each.support == Support::Modelled;
        if heading.ends_with("Spellcasting") && !features().any(is_own) {
            faults.extend(spell_faults(monster, text));
        } else if !features().any(is_own) {
            faults.push(format!("lacks {heading}"));
        } else if checked.coverage().iter().all(is_run) {
            let own = written_figures(features().filter(|feature| is_own(feature) || is_piece(feature)));
            faults.extend(missing(text, &own).iter().map(|figure| format!("{heading} lacks {figure}")));
        }
    }
    faults
}

/// The figures of `these` that `those` lack. Damage stands for its dice too.
fn beyond(these: &Figures, those: &Figures) -> Figures {
    let mut figures = these - those;
    for figure in figures.clone() {
        figures.remove(&format!("dice {}", first_word(&figure)));
    }
    figures
}

fn first_word(figure: &str) -> &str {
    figure.split(' ').next().unwrap_or("")
}

fn missing(text: &str, written: &Figures) -> Figures {
    let mut missing = beyond(&printed_figures(text), written);
    let text = squeeze(text);
    if text.contains("includedintheattack") {
        missing.clear();
    }
    // A file has one grip of a versatile weapon, and extra damage can take its type from the attack.
    missing.retain(|figure| {
        let is_grip = text.contains("withtwohands") && pattern!(r"^\d+d").is_match(figure);
        !is_grip && !written.contains(&format!("{} weapon", first_word(figure)))
    });
    missing.retain(|figure| !(figure == "1/day" && text.contains("/dayinlair")));
    missing
}

/// The text under each heading, with its limits on use.
pub(super) fn printed_features(printed: &Printed) -> Vec<(String, String)> {
    let heading =
        pattern!(r"^((?:[A-Z][\w’'-]*)(?: +(?:[A-Z][\w’'-]*|of|the|and|or|to|with|a))*) ?(?:\([^)]*\))?\.");
    let mut features: Vec<(String, String)> = Vec::new();
    for line in &printed.body {
        match (heading.captures(line), features.last_mut()) {
            (Some(found), _) => features.push((found[1].to_owned(), line.clone())),
            (None, Some((_, text))) => text.push_str(line),
            (None, None) => {}
        }
    }
    features
}

fn spell_faults(monster: &Entry, text: &str) -> Vec<String> {
    let text = squeeze(text);
    let lists = &monster.block().spellcasting;
    let number = |pattern: &Regex| pattern.captures(&text).map(|found| found[1].parse::<i8>().unwrap());
    let (dc, attack) = (number(pattern!(r"savedc(\d+)")), number(pattern!(r"(\+\d+)tohit")));
    let slots: Vec<u8> =
        pattern!(r"\((\d)slots?\)").captures_iter(&text).map(|found| found[1].parse().unwrap()).collect();
    let agrees = |list: &Spellcasting| {
        let names = list.prepared.iter().chain(&list.at_will).chain(list.daily.values().flatten());
        dc.is_none_or(|dc| list.dc == dc.try_into().ok())
            && attack.is_none_or(|attack| list.attack.or(dc.map(|dc| dc - 8)) == Some(attack))
            && list.slots == slots
            && names.into_iter().all(|spell| {
                letters(&text).contains(&letters(spell.name().as_str().split(" into ").next().unwrap()))
            })
    };
    if lists.iter().any(agrees) { Vec::new() } else { vec!["its spell list differs".to_owned()] }
}

pub(super) fn collect(text: &str, patterns: &[(&Regex, &str)]) -> Figures {
    let mut figures = Figures::new();
    for (pattern, form) in patterns {
        for found in pattern.captures_iter(text) {
            let mut figure = String::new();
            found.expand(form, &mut figure);
            figures.insert(figure);
        }
    }
    figures
}

fn printed_figures(text: &str) -> Figures {
    let damage = pattern!(
        r"(\d+d\d+(?:[+-]\d+)?|\d+)\)?(acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder)"
    );
    collect(
        &squeeze(text),
        &[
            (damage, "$1 $2"),
            (pattern!(r"(\d+d\d+(?:[+-]\d+)?)"), "dice $1"),
            (pattern!(r"attack(?:roll)?:([+-]\d+)"), "attack $1"),
            (pattern!(r"reach(\d+)"), "reach $1"),
            (pattern!(r"ranged?(\d+)"), "range $1"),
            (pattern!(r"dc(\d+)(?:strengthor)?(str|dex|con|int|wis|cha)[a-z]+?savingthrow"), "save $2 $1"),
            (
                pattern!(
                    r"(str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)savingthrow:dc(\d+)"
                ),
                "save $1 $2",
            ),
            (pattern!(r"escapedc(\d+)"), "escape $1"),
            (pattern!(r"\(recharge(\d)"), "recharge $1"),
            (pattern!(r"\((\d)/day"), "$1/day"),
            (pattern!(r"/dayinlair"), "1/day"),
            (pattern!(r"(?:rollad|rollsad|addad)(\d+)"), "dice 1d$1"),
            (pattern!(r"dc(?:of)?5(?:\+|plus)thedamage"), "save con 5"),
            (pattern!(r"\(costs(\d)"), "cost $1"),
            (pattern!(r"(\d+)-foot(?:-long,\d+-foot-wide)?(cone|line)"), "$1 ft $2"),
            (pattern!(r"line(?:of[a-z]+)?thatis(\d+)feetlong"), "$1 ft line"),
            (
                pattern!(r"halfasmuch|success:halfdamage|halfthe(?:bludgeoning)?damage(?:and|,isn)"),
                "half damage",
            ),
        ],
    )
}

fn written_figures<'f>(features: impl Iterator<Item = &'f Feature>) -> Figures {
    let damage = pattern!(
        r#""([\dd+-]+) (acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder|weapon)""#
    );
    let patterns = [
        (damage, "$1 $2"),
        (pattern!(r"(\d+d\d+(?:[+-]\d+)?)"), "dice $1"),
        (pattern!(r"(?:weapon|spell) ([+-]\d+)"), "attack $1"),
        (pattern!(r#"(?:save = "|save )(?:str or )?(str|dex|con|int|wis|cha) (\d+)"#), "save $1 $2"),
        (pattern!(r"(?:escape|grapple) (\d+)"), "escape $1"),
        (pattern!(r"(?:roll = |reflects on )(\d+)"), "dice 1d$1"),
        (pattern!(r"recharge (\d)"), "recharge $1"),
        (pattern!(r"(\d+)/day"), "$1/day"),
        (pattern!(r"cost = ([23])"), "cost $1"),
        (pattern!(r"(\d+) ft (cone|line)"), "$1 ft $2"),
        (pattern!(r#""half damage""#), "half damage"),
    ];
    let figures = |feature: &Feature| {
        let mut in_the_pit = feature.clone();
        in_the_pit.on_a_map = None;
        let mut figures = collect(&toml::Value::try_from(in_the_pit).unwrap().to_string(), &patterns);
        if let Some(attack) = feature.attack {
            figures.extend(feature.range.map(|feet| format!("range {feet}")));
            figures.extend(attack.is_melee().then(|| format!("reach {}", feature.reach.unwrap_or(5))));
        }
        figures
    };
    features.flat_map(figures).collect()
}
