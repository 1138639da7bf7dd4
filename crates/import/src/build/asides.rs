//! Rules that have no section of ours: lair actions, mythic actions, and text that no reader could place.

use highlander_statblock::{Feature, Section, slug};

use super::draft::Draft;
use super::terms::Terms;
use super::{lair, mythic};
use crate::prose::context::Context;
use crate::raw::Entry;
use crate::text::cursor::Cursor;
use crate::text::words::words;

/// More than any real list of lair or mythic actions has.
const MOST_PARAGRAPHS: usize = 16;

/// The drafts of all `asides`, given the `others` of their stat block.
pub(super) fn read(
    asides: &[(String, String)],
    others: &[Draft],
    context: &Context,
    terms: Terms,
) -> Vec<Draft> {
    let mut drafts = Vec::new();
    // A second list would give it a second lair action in each round.
    let mut has_lair = false;
    for (title, text) in asides {
        let (kind, paragraphs) = (slug(title), paragraphs(text));
        let read = match kind.split('-').next() {
            _ if paragraphs.len() > MOST_PARAGRAPHS => None,
            Some("lair") if !std::mem::replace(&mut has_lair, true) => {
                lair::read(title, &paragraphs, context, terms)
            }
            Some("mythic") => mythic::read(title, &paragraphs, others, context, terms),
            _ => None,
        };
        drafts.extend(read.unwrap_or_else(|| vec![unread(title, text, terms)]));
    }
    drafts
}

fn unread(title: &str, text: &str, terms: Terms) -> Draft {
    let mut feature = Feature::named(title);
    if slug(title).starts_with("regional") {
        feature.inert = Some("It changes the land around its lair, and not the fight.".to_owned());
    } else if slug(title).starts_with("lair") {
        feature = lair::left_out(title, text, terms);
    } else {
        feature = terms.unmodelled(feature, text);
    }
    Draft::alone(&Entry::new(Section::Trait, title, text), feature)
}

/// Bullets are gone by now, so a paragraph is a line that follows a whole sentence and does not go on about it.
fn paragraphs(text: &str) -> Vec<String> {
    const GOES_ON: &str = "(it|its|they|if|on|otherwise|this|that|while|until|<victim>|each <victims> in [that] area|effect|in addition)";
    let mut paragraphs: Vec<String> = Vec::new();
    for line in text.lines() {
        let is_new =
            |last: &str| last.ends_with(':') || last.ends_with('.') && !Cursor(&words(line)).sees(GOES_ON);
        match paragraphs.last_mut() {
            Some(last) if !is_new(last) => last.extend([" ", line]),
            _ => paragraphs.push(line.to_owned()),
        }
    }
    paragraphs
}
