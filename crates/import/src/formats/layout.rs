//! The printed layout of a stat block.

use highlander_statblock::{Ability, Edition, Problem, Section};

use crate::prose::pattern::Cursor;
use crate::prose::words::words;
use crate::raw::{Entry, Raw, append};

pub(super) struct Line {
    pub(super) number: usize,
    pub(super) text: String,
    pub(super) is_heading: bool,
    pub(super) lead: Option<String>,
}

pub(super) fn read(lines: &[Line]) -> Vec<Result<Raw, Problem>> {
    let starts = (0..lines.len().saturating_sub(2))
        .filter(|at| lines[*at].is_heading && lines[at + 2].text.starts_with("AC "));
    starts.map(|start| Ok(monster(&lines[start..]))).collect()
}

fn monster(lines: &[Line]) -> Raw {
    let mut raw = Raw {
        name: lines[0].text.clone(),
        line: Some(lines[0].number),
        kind: lines[1].text.clone(),
        edition: Some(Edition::E2024),
        ..Raw::default()
    };
    let (mut section, mut table) = (None, String::new());
    for line in &lines[2..] {
        if line.is_heading {
            section = Some(match line.text.as_str() {
                "Traits" => Section::Trait,
                "Actions" => Section::Action,
                "Bonus Actions" => Section::BonusAction,
                "Reactions" => Section::Reaction,
                "Legendary Actions" => Section::LegendaryAction,
                _ => break,
            });
        } else if let (Some(section), Some(lead)) = (section, &line.lead) {
            raw.entries.push(Entry::new(section, lead, line.text.strip_prefix(lead).unwrap_or(&line.text)));
        } else if let Some(section) = section {
            match raw.entries.last_mut().filter(|entry| entry.section == section) {
                Some(entry) => append(&mut entry.text, "\n", &line.text),
                None => append(&mut raw.legendary, " ", &line.text),
            }
        } else {
            let (label, rest) = line.text.split_once(' ').unwrap_or(("", ""));
            let field = match label {
                "AC" => {
                    let (class, initiative) = rest.split_once("Initiative").unwrap_or((rest, ""));
                    (raw.armor_class, raw.initiative) = (class.to_owned(), initiative.to_owned());
                    continue;
                }
                "Initiative" => &mut raw.initiative,
                "HP" => &mut raw.hit_points,
                "Speed" => &mut raw.speed,
                "Skills" => &mut raw.skills,
                "Vulnerabilities" => &mut raw.vulnerabilities,
                "Resistances" => &mut raw.resistances,
                "Immunities" => &mut raw.immunities,
                "Senses" => &mut raw.senses,
                "Gear" => &mut raw.gear,
                "CR" => &mut raw.challenge,
                _ => {
                    append(&mut table, " ", &line.text);
                    continue;
                }
            };
            append(field, "; ", rest);
        }
    }
    let table = words(&table);
    for (score, ability) in raw.scores.iter_mut().zip(Ability::ALL) {
        if let Some(row) = Cursor(&table).find(&format!("{ability} # # #")) {
            *score = row[0].parse().ok();
            append(&mut raw.saves, ", ", &format!("{ability} {}", row[2]));
        }
    }
    raw
}
