//! A stat block's entries taken together, before each is read: which belong to which, and what looks wrong.

use highlander_statblock::{Edition, Name, Section};

use super::heading::Heading;
use crate::raw::{Entry, Raw, append};
use crate::text::cursor::Cursor;
use crate::text::word::among;
use crate::text::words::words;

/// The edition whose wording it uses, if that shows.
pub(crate) fn edition(raw: &Raw) -> Option<Edition> {
    let texts: Vec<_> = raw.entries.iter().map(|entry| entry.text.as_str()).collect();
    let text = texts.join("|").to_ascii_lowercase().replace('\n', " ");
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    if says(&["attack roll:", "failure:"]) {
        Some(Edition::E2024)
    } else {
        says(&["weapon attack:", "spell attack:"]).then_some(Edition::E2014)
    }
}

/// The entries to read, each with the pool of uses that it shares. And the paragraph over its legendary actions.
pub(crate) fn arrange(raw: &Raw, warnings: &mut Vec<String>) -> (Vec<(Entry, Option<Name>)>, String) {
    let mut legendary = raw.legendary.clone();
    let mut entries: Vec<Entry> = Vec::new();
    let mut offer: Option<bool> = None;
    for entry in &raw.entries {
        let whole = || format!("{}. {}", entry.heading.trim_end_matches('.'), entry.text);
        let is_repeated =
            entries.iter().any(|other| (other.section, &other.heading) == (entry.section, &entry.heading));
        let mut parent = entries.last_mut().filter(|last| last.section == entry.section);
        let titled =
            entry.heading.to_lowercase().starts_with("legendary action") || entry.heading.ends_with("Uses");
        let counts = || Cursor(&words(&whole())).find("can take # legendary").is_some();
        if entry.section == Section::LegendaryAction
            && (titled || (parent.is_none() && (entry.heading.is_empty() || counts())))
        {
            append(&mut legendary, " ", &whole());
        } else if let Some(parent) =
            parent.take_if(|parent| is_broken_off(entry, parent) || is_repeated && is_variant(parent))
        {
            append(&mut parent.text, " ", &whole());
        } else if let Some(parent) = parent.filter(|parent| {
            entry.heading.is_empty() || is_sentence(&entry.heading) || is_option(entry, parent, &mut offer)
        }) {
            append(
                &mut parent.text,
                "\n",
                &match entry.heading.as_str() {
                    "" => entry.text.clone(),
                    heading if is_sentence(heading) && entry.text.starts_with(char::is_lowercase) => {
                        format!("{heading} {}", entry.text)
                    }
                    heading if is_sentence(heading) => whole(),
                    _ => format!("\u{2022}{}", whole()),
                },
            );
        } else {
            offer = None;
            entries.push(moved(entry));
        }
    }
    // Text from a PDF can lose the title over its actions.
    let acts = |entry: &Entry| {
        entry.heading.to_lowercase().starts_with("multiattack")
            || Cursor(&words(&entry.text)).sees("(melee|ranged) ... attack [roll] :")
    };
    if !entries.iter().any(|entry| entry.section == Section::Action)
        && let Some(first) = entries.iter().position(acts)
    {
        warnings.push(format!(
            "it has no `Actions` title; its actions are taken to start at `{}`",
            entries[first].heading
        ));
        entries[first..]
            .iter_mut()
            .filter(|entry| entry.section == Section::Trait)
            .for_each(|entry| entry.section = Section::Action);
    }
    (entries.into_iter().flat_map(choices).collect(), legendary)
}

/// A quick look, which spares most texts from being parted into words.
fn mentions(text: &str, word: &str) -> bool {
    text.to_ascii_lowercase().contains(word)
}

/// Some exports take the first sentence of a second paragraph for a heading.
fn is_sentence(heading: &str) -> bool {
    let name = heading.split('(').next().unwrap_or_default();
    name.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count() > 4
}

/// A sidebar that offers a variant goes on to give a feature of the stat block anew.
fn is_variant(entry: &Entry) -> bool {
    entry.heading.starts_with("Variant") || entry.text.contains("Variant:")
}

/// Some exports take a capital in the middle of a sentence for the start of a heading.
fn is_broken_off(entry: &Entry, parent: &Entry) -> bool {
    let last = parent.text.rsplit(' ').next().unwrap_or_default();
    among("a the its of to with and or one two three", last) && entry.heading.contains(' ')
}

/// Whether `entry` is one of the options that `parent` offers: "Fire Breath" after "Breath Weapons".
/// `offer` remembers whether the first option echoed the parent's name.
fn is_option(entry: &Entry, parent: &Entry, offer: &mut Option<bool>) -> bool {
    let opening = parent.text.split('\u{2022}').next().unwrap_or_default().trim_end();
    if !(opening.ends_with(':') || mentions(opening, "following") || mentions(opening, "below")) {
        return false;
    }
    let said = words(opening);
    let last_sentence =
        said[..said.len().saturating_sub(1)].rsplit(|word| word == ".").next().unwrap_or_default();
    let below = Cursor(&said).find("as (detailed|described|listed) below").is_some();
    let offers = below
        || Cursor(&said).find("uses one of following [~] [~] :").is_some()
        || opening.ends_with(':')
        || Cursor(last_sentence)
            .find("(one|two|three) of following")
            .is_some_and(|_| !Cursor(last_sentence).has(":"));
    if !offers || entry.heading.contains('(') {
        return false;
    }
    let stems = |heading: &str| {
        words(heading.split('(').next().unwrap_or_default())
            .into_iter()
            .filter(|word| word.len() > 2)
            .map(|word| word.trim_end_matches('s').to_owned())
            .collect::<Vec<_>>()
    };
    let echoes = stems(&entry.heading).iter().any(|stem| stems(&parent.heading).contains(stem));
    // Options that do not echo it run to the end of the section, which errs towards "unmodelled".
    let attacks = Cursor(&words(&entry.text)).sees("(melee|ranged)");
    // A choice has two options at least, whatever the second is called.
    let lacks_a_second = !below && !attacks && parent.text.matches('\u{2022}').count() == 1;
    if below || *offer.get_or_insert(echoes) {
        echoes || lacks_a_second
    } else {
        !attacks && parent.section != Section::Trait
    }
}

/// Some formats have no section for bonus actions, and say so in the heading.
fn moved(entry: &Entry) -> Entry {
    let mut entry = entry.clone();
    for (remark, section) in [("(bonus action)", Section::BonusAction), ("(reaction)", Section::Reaction)] {
        if let Some(at) = entry.heading.to_ascii_lowercase().find(remark) {
            entry.heading.replace_range(at..at + remark.len(), "");
            entry.section = section;
        }
    }
    entry
}

/// An entry, or each of the breath weapons that it offers.
fn choices(mut entry: Entry) -> Vec<(Entry, Option<Name>)> {
    const OFFER: &str = "(uses|exhales) one of following [~] [~] [options] (.|:)";
    entry.text = entry.text.replace('\u{2022}', "");
    if !mentions(&entry.text, "following") {
        return vec![(entry, None)];
    }
    let (opening, options) = titled_parts(&entry.text);
    let opening = words(opening);
    if options.len() < 2 || opening.len() >= 12 || Cursor(&opening).find(OFFER).is_none() {
        return vec![(entry, None)];
    }
    let limits = entry.heading.find('(').map_or("", |start| &entry.heading[start..]);
    let heading = Heading::read(&entry.heading).feature;
    let pool = heading.uses.map(|_| heading.name);
    let option = |(name, text)| (Entry::new(entry.section, &format!("{name} {limits}"), text), pool.clone());
    options.into_iter().map(option).collect()
}

/// What comes before the first title in `text`, and each title with the text under it.
fn titled_parts(text: &str) -> (&str, Vec<(&str, &str)>) {
    let is_title = |title: &str| {
        let is_capital = |word: &str| word.starts_with(char::is_uppercase) || word == "of";
        let is_rule =
            Cursor(&words(title)).find("(attack|roll|save|hit|failure|fail|success|effect)").is_some();
        (1..=4).contains(&title.split_whitespace().count())
            && title.split_whitespace().all(is_capital)
            && !is_rule
    };
    let (mut titles, mut start) = (Vec::new(), 0);
    for piece in text.split_inclusive(['.', ':']) {
        let title = piece.trim_matches(|letter: char| !letter.is_alphanumeric());
        titles.extend((start > 0 && is_title(title)).then_some((title, start, start + piece.len())));
        start += piece.len();
    }
    let end = |next: usize| titles.get(next).map_or(text.len(), |(_, start, _)| *start);
    let parts = titles.iter().zip(1..).map(|((title, _, body), next)| (*title, &text[*body..end(next)]));
    (&text[..end(0)], parts.collect())
}
