//! Mythic actions: legendary actions that it has once a trait has brought it back from 0 hit points.

use highlander_statblock::{Feature, Name, Section, Step};

use super::draft::Draft;
use super::heading::{Heading, titled};
use super::terms::Terms;
use crate::prose::context::Context;
use crate::prose::features::answers::MYTHIC;
use crate::raw::Entry;
use crate::text::cursor::Cursor;
use crate::text::words::words;

/// The sentence that says how mythic actions always work.
const USUAL: &str = "[mythic actions] [.|:] if ~~ mythic trait (is active|has activated ~~) ~~ can use ~~ as legendary actions [for # hour* after ~~] (:|$)";

/// `None` if none of the `others` is a trait that opens them.
pub(super) fn read(
    title: &str,
    paragraphs: &[String],
    others: &[Draft],
    context: &Context,
    terms: Terms,
) -> Option<Vec<Draft>> {
    let is_mark = |step: &Step| matches!(step, Step::Block(block) if block.name == Some(Name::new(MYTHIC)));
    others.iter().flat_map(|draft| &draft.features).find(|(_, feature)| feature.steps.iter().any(is_mark))?;
    let mut drafts = Vec::new();
    for paragraph in paragraphs {
        // Foundry has an aside for each.
        let own = title
            .split_once(" Action ")
            .filter(|_| paragraphs.len() == 1)
            .map(|(_, name)| (name, paragraph.as_str()));
        if let Some((heading, text)) = own.or_else(|| titled(paragraph)) {
            let mut read = Heading::read(heading);
            read.feature.requires.push(format!("self is under {MYTHIC}").parse().ok()?);
            drafts.push(Draft::of(
                &Entry::new(Section::LegendaryAction, heading, text),
                read,
                context,
                terms,
            ));
        } else if !is_usual(paragraph) {
            let entry = Entry::new(Section::Trait, title, paragraph);
            drafts.push(Draft::alone(&entry, terms.unmodelled(Feature::named(title), paragraph)));
        }
    }
    Some(drafts)
}

fn is_usual(paragraph: &str) -> bool {
    let said = words(paragraph);
    let mut said = Cursor(&said);
    said.eat(USUAL) && said.is_done()
}
