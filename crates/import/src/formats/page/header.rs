//! The labelled lines of a printed stat block, down to its challenge rating.

use std::collections::VecDeque;

use highlander_statblock::Ability;

use super::body;
use super::lines::{Gap, Line, join};
use crate::raw::{Raw, append};
use crate::text::words::has_a_rule;

/// A header with a word or a table cell to a line is still shorter than this.
const MOST_LINES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Kind,
    ArmorClass,
    Initiative,
    HitPoints,
    Speed,
    Scores,
    Saves,
    Skills,
    Vulnerabilities,
    Resistances,
    Immunities,
    Senses,
    Gear,
    Challenge,
    /// Nothing in the pit depends on it.
    Other,
}

#[rustfmt::skip]
const LABELS: &[(Field, &[&str])] = &[
    (Field::ArmorClass, &["armor class", "armour class", "ac"]),
    (Field::Initiative, &["initiative"]),
    (Field::HitPoints, &["hit points", "hp"]),
    (Field::Speed, &["speed"]),
    (Field::Saves, &["saving throws", "saves"]),
    (Field::Skills, &["skills"]),
    (Field::Vulnerabilities, &["damage vulnerabilities", "damage vulnerability", "vulnerabilities", "vulnerable"]),
    (Field::Resistances, &["damage resistances", "damage resistance", "resistances", "resistant"]),
    (Field::Immunities, &["damage immunities", "damage immunity", "condition immunities", "condition immunity", "immunities", "immune"]),
    (Field::Senses, &["senses"]),
    (Field::Gear, &["gear"]),
    (Field::Challenge, &["challenge rating", "challenge", "cr"]),
    (Field::Other, &["languages", "proficiency bonus", "habitat", "treasure", "environment"]),
];

/// The label at the head of `text`, and the text after it. PDFs lose the space after a long label.
fn label(text: &str) -> Option<(Field, &str)> {
    let text = text.trim_start();
    // Every word of a header is tried, and two letters rule out most.
    let [first, second, ..] = *text.as_bytes() else { return None };
    let opening = (first.to_ascii_lowercase(), second.to_ascii_lowercase());
    for (field, labels) in LABELS {
        for label in *labels {
            if matches!(*label.as_bytes(), [first, second, ..] if (first, second) == opening)
                && let Some(value) = value_after(label, *field, text)
            {
                return Some((*field, value));
            }
        }
    }
    None
}

fn value_after<'t>(label: &str, field: Field, text: &'t str) -> Option<&'t str> {
    let rest = label.split(' ').try_fold(text, |rest, word| {
        let (said, rest) = rest.trim_start().split_at_checked(word.len())?;
        said.eq_ignore_ascii_case(word).then_some(rest)
    })?;
    let value = rest.trim_start_matches([':', '.', ' ', '\n']);
    let figured =
        matches!(field, Field::ArmorClass | Field::HitPoints | Field::Challenge | Field::Initiative);
    let has_figure = value.starts_with(|c: char| c.is_numeric() || "+-—".contains(c));
    let sound = if figured {
        has_figure || (label.len() > 9 && !rest.starts_with('.'))
    } else {
        label.len() > 4 || !rest.starts_with(char::is_lowercase)
    };
    sound.then_some(value)
}

/// The field that the first of `lines` opens.
pub(super) fn field_at(lines: &[&Line]) -> Option<Field> {
    let text: Vec<_> =
        lines.iter().take(3).map(|line| &line.text[..line.text.floor_char_boundary(32)]).collect();
    label(&text.join(" ")).map(|(field, _)| field)
}

/// How many of `lines` the header takes.
pub(super) fn length(lines: &[&Line]) -> usize {
    let lines = &lines[..lines.len().min(MOST_LINES)];
    let is_field = |at: usize| field_at(&lines[at..]).is_some();
    let opens_body = |at: &usize| {
        let rest = &lines[*at..];
        body::title(rest).is_some()
            || if is_field(*at) { body::heads_a_feature(rest) } else { body::opens_a_feature(rest) }
    };
    let mut end = (1..lines.len()).find(opens_body).unwrap_or(lines.len());
    // With no features, whatever follows the challenge rating is not part of the stat block.
    if let Some(rating) = (0..end).find(|at| field_at(&lines[*at..]) == Some(Field::Challenge)) {
        let after = |at: usize| {
            lines[at].is_heading || (lines[at].text.starts_with(char::is_alphabetic) && !is_field(at))
        };
        let is_late = (0..rating).any(|at| field_at(&lines[at..]) == Some(Field::Senses));
        let closed = |at: usize| {
            lines[at - 1].text.ends_with(')')
                || (lines[at].gap != Gap::None
                    && !lines[rating..at].iter().any(|line| line.text.contains('(')))
        };
        end = (rating + 1..end).find(|at| is_late && closed(*at) && after(*at)).unwrap_or(end);
    }
    end
}

/// "Bog Lurker CR 4" as its name and its rating.
pub(super) fn without_rating(name: &str) -> (&str, &str) {
    let rated = name.match_indices([' ', '(']).find_map(|(at, _)| match label(&name[at + 1..]) {
        Some((Field::Challenge, rating)) if rating.starts_with(char::is_numeric) => {
            Some((name[..at].trim_end_matches([' ', ',', '-']), rating))
        }
        _ => None,
    });
    rated.unwrap_or((name, ""))
}

pub(super) fn read(lines: &[&Line], raw: &mut Raw) {
    let mut text = String::new();
    lines.iter().for_each(|line| join(&mut text, &line.text));
    let (mut field, mut start, mut at, mut depth) = (Field::Kind, 0, 0, 0_u32);
    let mut scores = String::new();
    let mut close = |field, value: &str| {
        let value = value.replace('\n', " ");
        let place = match field {
            Field::Kind => &mut raw.kind,
            Field::ArmorClass => &mut raw.armor_class,
            Field::Initiative => &mut raw.initiative,
            Field::HitPoints => &mut raw.hit_points,
            Field::Speed => &mut raw.speed,
            Field::Scores => &mut scores,
            Field::Saves => &mut raw.saves,
            Field::Skills => &mut raw.skills,
            Field::Vulnerabilities => &mut raw.vulnerabilities,
            Field::Resistances => &mut raw.resistances,
            Field::Immunities => &mut raw.immunities,
            Field::Senses => &mut raw.senses,
            Field::Gear => &mut raw.gear,
            Field::Challenge => &mut raw.challenge,
            Field::Other => &mut raw.unused,
        };
        append(place, "; ", value.trim_matches([' ', ',', ';']));
    };
    while let Some(letter) = text[at..].chars().next() {
        let starts_word = letter.is_alphabetic() && !text[..at].ends_with(char::is_alphabetic);
        let opened = (starts_word && (depth == 0 || text[..at].ends_with('\n'))).then(|| {
            let scored = !matches!(field, Field::Scores | Field::Saves) && starts_scores(&text[at..]);
            label(&text[at..])
                .filter(|(field, _)| depth == 0 || *field != Field::ArmorClass)
                .or(scored.then_some((Field::Scores, &text[at..])))
        });
        if let Some((next, rest)) = opened.flatten() {
            close(field, &text[start..at]);
            (field, start, depth) = (next, text.len() - rest.len(), 0);
            at = start;
            continue;
        }
        depth = (depth + u32::from(letter == '(')).saturating_sub(u32::from(letter == ')'));
        at += letter.len_utf8();
    }
    close(field, &text[start..]);
    read_scores(&scores, raw);
    if has_a_rule(&scores) {
        append(&mut raw.unused, "; ", &scores);
    }
}

fn starts_scores(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).next().is_some_and(|word| word.parse() == Ok(Ability::Strength))
}

/// Names and scores pair off in order, so a row, a column and "STR 18 DEX 14" are all the same.
/// In the 2024 layout the second signed number after a score is the saving throw.
fn read_scores(text: &str, raw: &mut Raw) {
    let outside = text.split('(').map(|piece| piece.split_once(')').map_or(piece, |(_, after)| after));
    let mut spaced = String::new();
    for letter in
        outside.collect::<Vec<_>>().join(" ").replace('—', "-").replace("+ ", "+").replace("- ", "-").chars()
    {
        let parts = "+-".contains(letter) || spaced.ends_with(char::is_alphabetic) != letter.is_alphabetic();
        spaced.extend((parts && !spaced.ends_with(['+', '-'])).then_some(' '));
        spaced.push(if letter.is_alphanumeric() || "+-".contains(letter) { letter } else { ' ' });
    }
    let (mut waiting, mut scored, mut bonuses) = (VecDeque::new(), None, 0);
    let mut saves = [None; 6];
    for word in spaced.split_whitespace() {
        match (word.parse::<Ability>(), word.parse::<i64>()) {
            (Ok(ability), _) if !waiting.contains(&ability) => waiting.push_back(ability),
            (_, Ok(score)) if !word.starts_with(['+', '-']) && !waiting.is_empty() => {
                (scored, bonuses) = (waiting.pop_front(), 0);
                scored.iter().for_each(|ability| raw.scores[*ability as usize] = Some(score));
            }
            (_, Ok(modifier))
                if waiting.len() == 1
                    && (scored.is_none() || bonuses >= 2)
                    && raw.scores[waiting[0] as usize].is_none() =>
            {
                (scored, bonuses) = (waiting.pop_front(), 1);
                let Some(ability) = scored else { continue };
                let score = (10 + 2 * modifier.clamp(-5, 10)).max(1);
                raw.scores[ability as usize] = Some(score);
                raw.warnings.push(format!(
                    "its {} has a modifier and no score; {score} is used",
                    ability.word().to_uppercase()
                ));
            }
            (_, Ok(bonus)) => {
                bonuses += 1;
                let Some(ability) = scored.filter(|_| bonuses == 2) else { continue };
                saves[ability as usize] = Some(bonus);
                if !word.starts_with(['+', '-', '0']) {
                    raw.warnings.push(format!(
                        "its {} save has no sign; +{bonus} is used",
                        ability.word().to_uppercase()
                    ));
                }
            }
            _ => {}
        }
    }
    for (ability, bonus) in Ability::ALL.iter().zip(saves) {
        append(&mut raw.saves, ", ", &bonus.map(|bonus| format!("{ability} {bonus}")).unwrap_or_default());
    }
}
