//! The sections and features of a printed stat block.

use highlander_statblock::{Section, slug};

use super::lines::{Gap, Line, join};
use crate::raw::{Entry, Raw};
use crate::text::cursor::Cursor;
use crate::text::markup::SMALL_WORDS;
use crate::text::words::words;

/// A title inside a stat block.
#[derive(Clone, Copy)]
pub(super) enum Title {
    Section(Section),
    /// Rules that have no section of ours.
    Aside(&'static str),
}

/// The title that `lines` start with, and how many of them it takes.
pub(super) fn title(lines: &[&Line]) -> Option<(Title, usize)> {
    (1..=lines.len().min(2)).rev().find_map(|length| {
        (lines[0].text.len() < 40).then_some(())?;
        let text: Vec<_> = lines[..length].iter().map(|line| line.text.as_str()).collect();
        let text = Some(text.join(" ")).filter(|text| text.len() < 40 && !text.ends_with(['.', ',']))?;
        let title = match slug(text.split('(').next()?).replace('-', "").trim_end_matches('s') {
            "trait" | "specialtrait" | "specialabilitie" | "feature" => Title::Section(Section::Trait),
            "action" => Title::Section(Section::Action),
            "bonusaction" => Title::Section(Section::BonusAction),
            "reaction" => Title::Section(Section::Reaction),
            "legendaryaction" => Title::Section(Section::LegendaryAction),
            "lairaction" => Title::Aside("Lair Actions"),
            "mythicaction" => Title::Aside("Mythic Actions"),
            "villainaction" => Title::Aside("Villain Actions"),
            "regionaleffect" => Title::Aside("Regional Effects"),
            _ => return None,
        };
        Some((title, length))
    })
}

/// Words that open a sentence or a clause of a rule, and never a name.
const OPENERS: &str = "(it|its|if|on|each|one|this|that|these|when|whenever|while|until|as|at|in|for|and|or|otherwise|any|half|to|of|with|by|hit $|hit :|hit or miss|miss|failure|success|(first|second|subsequent) (failure|failures)|trigger|response|cantrips|{ability} save|(melee|ranged) (or|weapon|spell|attack)|reach $|range $|dc|feet|target $|constant)";

/// A heading, how many lines it runs over, and the text after it on the last.
type Heading<'l> = (String, usize, &'l str);

fn heading<'l>(lines: &[&'l Line]) -> Option<Heading<'l>> {
    let first = lines.first()?;
    stopped_heading(lines).or_else(|| {
        first.text.starts_with(char::is_uppercase).then_some(())?;
        limited_heading(first).or_else(|| bare_heading(first))
    })
}

fn stopped_heading<'l>(lines: &[&'l Line]) -> Option<Heading<'l>> {
    let first = lines.first()?;
    let is_name = |name: &str| {
        let said = words(&format!("{name}."));
        !Cursor(&said).sees(OPENERS) && name.starts_with(char::is_alphabetic)
    };
    if let Some(lead) = &first.lead {
        let rest = first.text.strip_prefix(lead.as_str())?.trim_start_matches(['.', ':', ' ']);
        let labels = lead.ends_with(':') && !is_name(lead)
            || Cursor(&words(lead)).sees("(at will|# [per] day|# level|cantrips)");
        if !labels && !rest.starts_with('(') {
            return Some((lead.clone(), 1, rest));
        }
    }
    let (mut text, mut depth) = (String::new(), 0);
    for (index, line) in lines.iter().take(8).enumerate() {
        (index == 0 || depth > 0 || title(&lines[index..]).is_none()).then_some(())?;
        for (at, letter) in line.text.char_indices().take(100) {
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            if depth == 0 && matches!(letter, '.' | ':' | '!' | '?') {
                let name = text.split('(').next().unwrap_or_default().trim();
                let rest = line.text[at + 1..].trim_start_matches(['.', ' ']);
                let follows = if rest.is_empty() { &lines.get(index + 1)?.text } else { rest };
                let is_of_attack = letter == ':' && (name.contains(" Melee ") || name.contains(" Ranged "));
                let ends_there = !is_of_attack && (!text.contains('(') || text.trim_end().ends_with(')'));
                return (ends_there && looks_like_a_name(name, follows) && is_name(name)).then_some((
                    text,
                    index + 1,
                    rest,
                ));
            }
            text.push(letter);
        }
        text.push(' ');
        (text.len() < 120).then_some(())?;
    }
    None
}

/// A heading that has lost its stop or a bracket, and ends at its limits: "Snap (Costs 2 Actions) It bites."
fn limited_heading(line: &Line) -> Option<Heading<'_>> {
    let end = 1 + line.text.bytes().take(100).position(|byte| matches!(byte, b')' | b']'))?;
    let (heading, rest) = (&line.text[..end], line.text[end..].trim_start_matches(['.', ':', ' ']));
    let said = words(heading);
    let limits =
        Cursor(&said).seek("((costs|cost) #|# (actions|action|day|rest|turn)|recharge|recharges)")?;
    let name = heading[..limits.0[0].place.start].trim_end_matches(['(', '[', ' ']);
    let is_name = !Cursor(&said).sees(OPENERS) && !name.contains(['.', ':']) && is_titled(name);
    (is_name && !rest.starts_with(char::is_lowercase)).then(|| (heading.to_owned(), 1, rest))
}

/// A heading with no stop, before words that only open a feature: "Bite Melee Weapon Attack".
fn bare_heading(line: &Line) -> Option<Heading<'_>> {
    let opening = &line.text[..line.text.floor_char_boundary(60)];
    let end = [" Melee ", " Ranged ", " The "].iter().filter_map(|word| opening.find(word)).min()?;
    let name = opening[..end].trim_end_matches([' ', '-', '—']);
    let is_name = is_titled(name)
        && !name.contains(['.', ':', ','])
        && !Cursor(&words(&format!("{name}."))).sees(OPENERS);
    is_name.then(|| (name.to_owned(), 1, &line.text[end + 1..]))
}

fn is_titled(name: &str) -> bool {
    let capital = |word: &str| word.starts_with(char::is_uppercase) || SMALL_WORDS.contains(&word);
    name.starts_with(char::is_uppercase)
        && name.split_whitespace().all(capital)
        && name.contains(char::is_lowercase)
}

/// Whether `lines` start a feature in either of the ways below.
pub(super) fn opens_a_feature(lines: &[&Line]) -> bool {
    heading(lines).is_some_and(|it| is_stopped_name(lines, &it) || is_plain_start(lines, &it))
}

/// Whether `lines` start with a name in title case, a full stop and a sentence.
pub(super) fn heads_a_feature(lines: &[&Line]) -> bool {
    lines.first().is_some_and(|line| line.text.contains('.'))
        && heading(lines).is_some_and(|it| is_stopped_name(lines, &it))
}

fn is_stopped_name(lines: &[&Line], &(ref name, length, rest): &Heading) -> bool {
    let is_stopped = length == 1
        && (name.ends_with('.')
            || lines[0].text.get(name.len()..).is_some_and(|after| after.starts_with('.')));
    is_stopped
        && is_titled(name.split('(').next().unwrap_or_default())
        && rest.starts_with(char::is_uppercase)
        && rest.contains(' ')
}

/// Title case is a name. Without it, a name is short and says nothing.
fn looks_like_a_name(name: &str, follows: &str) -> bool {
    let parts: Vec<_> = name.split_whitespace().collect();
    let titled = is_titled(name);
    let one_case = follows.contains(char::is_lowercase) != follows.contains(char::is_uppercase);
    let opens =
        |text: &str, word: &str| text.get(..word.len()).is_some_and(|head| head.eq_ignore_ascii_case(word));
    let attacks = opens(follows, "melee") || opens(follows, "ranged");
    let terse = parts.len() <= 4 && !["the ", "a ", "an "].iter().any(|article| opens(name, article));
    let plausible = name.starts_with(char::is_uppercase) || one_case || attacks;
    !name.contains(|c: char| c.is_ascii_digit() || c == ';')
        && ((titled && parts.len() <= 8) || (terse && plausible && !name.contains(',')))
}

/// Whether a feature starts here, whatever came before.
pub(super) fn starts_plainly(lines: &[&Line]) -> bool {
    heading(lines).is_some_and(|it| is_plain_start(lines, &it))
}

fn is_plain_start(lines: &[&Line], &(ref name, length, rest): &Heading) -> bool {
    let follows = if rest.is_empty() { lines.get(length).map_or("", |line| &line.text) } else { rest };
    let on_one_line = length == 1 || lines[0].text.contains('(');
    let sentence = Cursor(&words(follows))
        .sees("(melee|ranged|if|while|when|whenever|as|at|once|any|each|{ability} save)")
        || ["the", "a", "this"]
            .contains(&follows.split(' ').next().unwrap_or_default().to_lowercase().as_str());
    let scores = name
        .split(' ')
        .next()
        .is_some_and(|word| word.len() == 3 && word.parse::<highlander_statblock::Ability>().is_ok());
    !scores && (lines[0].lead.as_ref().is_some_and(|lead| lead.ends_with('.')) || (on_one_line && sentence))
}

pub(super) fn read(mut lines: &[&Line], raw: &mut Raw) {
    let mut place = Title::Section(Section::Trait);
    // Where the lines go: the text of the last entry or aside, or the opening of a section.
    let mut entries: Vec<(Title, String, String)> = vec![(place, String::new(), String::new())];
    let mut last: Option<&Line> = None;
    while let Some(line) = lines.first() {
        let finished = last.is_none_or(|last| ends_sentence(&last.text));
        // A list of spells has no full stop at its end.
        let lists_spells =
            entries.last().is_some_and(|(_, name, _)| name.to_lowercase().contains("spellcasting"));
        let apart = line.gap != Gap::None && line.text.starts_with(char::is_uppercase);
        let fresh = finished || lists_spells || apart;
        let dangling = last.is_some_and(|last| last.text.ends_with([',', ':', ';']));
        let next_title = title(lines).filter(|(_, length)| {
            fresh
                || line.is_heading
                || (line.text.starts_with(char::is_uppercase) && starts_plainly(&lines[*length..]))
        });
        let mut taken = 1;
        if let Some((title, length)) = next_title {
            (place, taken) = (title, length);
            let limits = line.text.find('(').map_or("", |open| &line.text[open..]);
            entries.push((place, String::new(), limits.to_owned()));
            last = None;
            lines = &lines[taken..];
            continue;
        }
        if finished
            && matches!(place, Title::Section(Section::Action | Section::Reaction))
            && offers_legendary(line)
        {
            place = Title::Section(Section::LegendaryAction);
            entries.push((place, String::new(), String::new()));
        }
        // Some books set a feature's name as a heading.
        if line.is_heading && !(ends_sentence(&line.text) && heading(lines).is_some()) {
            break;
        }
        let starts = matches!(place, Title::Section(_))
            && (finished
                || line.lead.is_some()
                || (!dangling && starts_plainly(lines))
                || (dangling && lists_options(&entries)));
        if let Some((name, length, rest)) = starts.then(|| heading(lines)).flatten() {
            entries.push((place, name, rest.to_owned()));
            taken = length;
        } else if finished && last.is_some() && is_afterword(lines) {
            break;
        } else if let Some((.., text)) = entries.last_mut() {
            join(text, &line.text);
        }
        last = lines
            .get(taken - 1)
            .copied()
            .filter(|_| entries.last().is_none_or(|(.., text)| !text.is_empty()))
            .or(Some(&OPEN));
        lines = &lines[taken..];
    }
    for (place, name, text) in
        entries.into_iter().filter(|(_, name, text)| !(name.is_empty() && text.is_empty()))
    {
        match place {
            Title::Section(section) => raw.entries.push(Entry::new(section, &name, &text)),
            Title::Aside(title) => raw.set_aside(title, &text),
        }
    }
}

/// Stands for the line before, when a heading has had no text yet.
static OPEN: Line =
    Line { number: 0, text: String::new(), is_heading: false, is_framed: false, lead: None, gap: Gap::None };

/// Whether `line` opens legendary actions, which can have lost their title.
fn offers_legendary(line: &Line) -> bool {
    line.text.contains("can take")
        && Cursor(&words(&line.text)).sees("~~ can take # legendary actions choosing")
}

fn lists_options(entries: &[(Title, String, String)]) -> bool {
    entries.last().is_some_and(|(.., text)| {
        text.ends_with(':') && text.contains("following") && !text.contains("spells")
    })
}

fn ends_sentence(text: &str) -> bool {
    text.trim_end_matches([')', '"', '\'']).ends_with(['.', '!', '?'])
}

/// Whether the rest is a title over the next monster, or a description: it has no rule in it.
fn is_afterword(lines: &[&Line]) -> bool {
    const RULE: &str =
        "(damage|hp|save|dc|advantage|disadvantage|action|turn|target|targets|attack|{condition})";
    let is_title =
        |line: &Line| line.text.len() < 60 && !ends_sentence(&line.text) && !line.text.contains([':', ',']);
    let apart = lines[0].gap != Gap::None || lines[0].text.len() > 120;
    if lines.len() <= 3
        && lines.iter().all(|line| is_title(line))
        && lines.iter().all(|line| Cursor(&words(&line.text)).find(RULE).is_none())
    {
        return true;
    }
    // Only so far is looked ahead, so that a book's worth of text takes linear time.
    let ahead = &lines[..lines.len().min(40)];
    let continues = |at: usize| title(&lines[at..]).is_some();
    let paragraph =
        1 + ahead[1..].iter().take_while(|line| line.gap == Gap::None && ahead[0].text.len() <= 120).count();
    let has_rule =
        |line: &Line| line.text.contains(char::is_numeric) || Cursor(&words(&line.text)).find(RULE).is_some();
    let later_rule = |at: usize| continues(at) || (heading(&lines[at..]).is_some() && has_rule(lines[at]));
    apart && !ahead[..paragraph].iter().any(|line| has_rule(line)) && !(0..ahead.len()).any(later_rule)
}
