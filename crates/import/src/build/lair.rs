//! Lair actions. Each is a part, and a trait takes the best of them once a round.

use highlander_statblock::*;

use super::draft::Draft;
use super::heading::{Heading, titled};
use super::terms::Terms;
use crate::prose::context::Context;
use crate::raw::Entry;
use crate::text::cursor::Cursor;
use crate::text::words::words;

const RULING: &str = "It takes its lair action at the start of its own turn, and not on count 20.";

/// The sentences that say how lair actions always work.
const USUAL: &str = "([lair actions] [.|:] [when ~~ lair] on initiative count 20 [losing [all] [initiative] ties] ~~ [can] (take*|use*) [one] lair action ~~ [~~ can't use same (effect|lair action|option) (two rounds|twice) in row] (:|$)|~~ can't use same (effect|lair action|option) (two rounds|twice) in row (:|$))";

/// `None` if not one of them can be kept.
pub(super) fn read(
    title: &str,
    paragraphs: &[String],
    context: &Context,
    terms: Terms,
) -> Option<Vec<Draft>> {
    let is_usual = |paragraph: &&String| {
        let said = words(paragraph);
        let mut said = Cursor(&said);
        said.list("", |sentence| sentence.expect(USUAL)).is_some() && said.is_done()
    };
    let (openings, options): (Vec<_>, Vec<_>) = paragraphs.iter().partition(is_usual);
    let rests = openings.iter().any(|opening| opening.contains("in a row"));
    let (mut drafts, mut picks, mut lost) = (Vec::new(), Vec::new(), Vec::new());
    for (number, option) in (1..).zip(options) {
        let numbered = format!("Lair Action {number}");
        let (heading, text) = titled(option).unwrap_or((&numbered, option));
        let entry = Entry::new(Section::Part, heading, text);
        let mut draft = Draft::of(&entry, Heading::read(heading), context, terms);
        match &mut draft.features[..] {
            [(Section::Part, part), ..] if part.is_active() && part.multiattack.is_empty() => {
                part.unmodelled_damage = None;
                if rests {
                    rest_after(part)?;
                }
                picks.push(Pick::Named(part.name.clone()));
                drafts.push(draft);
            }
            [(_, idle)] if idle.inert.is_some() => drafts.push(draft),
            _ => lost.push(option.as_str()),
        }
    }
    (!picks.is_empty()).then_some(())?;
    let mut lair =
        if lost.is_empty() { Feature::named(title) } else { left_out(title, &lost.join("\n"), terms) };
    (lair.when, lair.target, lair.ruling) =
        (Some(Trigger::TurnStart), Some(Target::Enemy), Some(RULING.to_owned()));
    lair.requires.push(AnyOf(vec![Fact::InLair]));
    lair.unless.push("self is incapacitated or surprised".parse().ok()?);
    lair.steps.push(Deed::Use(AnyOf(picks)).into());
    drafts.push(Draft::alone(&Entry::new(Section::Trait, title, &paragraphs.join("\n")), lair));
    Some(drafts)
}

pub(super) fn left_out(title: &str, text: &str, terms: Terms) -> Feature {
    let mut feature = terms.unmodelled(Feature::named(title), text);
    // Most fights are not in its lair, so they lose nothing by this.
    feature.unmodelled_damage = None;
    feature
}

/// Keeps `part` from being used two rounds in a row.
fn rest_after(part: &mut Feature) -> Option<()> {
    let spent = Name::new(&format!("{} Spent", part.name));
    part.unless.push(format!("self is under {spent}").parse().ok()?);
    let mut mark = Block::default();
    (mark.to, mark.effect, mark.name, mark.until) =
        (Some(Target::Oneself), Some(Vec::new()), Some(spent), vec![Ending::TurnEnd]);
    part.steps.push(mark.into());
    Some(())
}
