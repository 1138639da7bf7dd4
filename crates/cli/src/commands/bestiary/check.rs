//! `highlander bestiary check`.

use std::fmt;

use clap::Args;
use highlander_bestiary::{Findings, Remark, Review};
use highlander_report::printable;
use highlander_statblock::ChallengeRating;

use super::sources::{Sources, conclude, monsters};
use crate::failure::Outcome;
use crate::output::TextOrJson;

const EXAMPLES: &str = "\
Examples:
  highlander bestiary check lurker.toml
  highlander bestiary check compendium.xml --json
  pbpaste | highlander bestiary check -";

/// How much of an unmodelled feature's text is shown; `--json` has all of it.
const EXCERPT: usize = 72;

/// Say of each monster in a file what is understood, what is not, and what looks wrong
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Check {
    #[command(flatten)]
    sources: Sources,

    #[command(flatten)]
    output: TextOrJson,
}

impl Check {
    pub(crate) fn run(self) -> Outcome {
        let findings = self.sources.read_into(Findings::new(self.sources.edition)).tried_on_a_map();
        let reviews: Vec<_> = findings.monsters().iter().map(|(_, review)| review).collect();
        conclude(&findings, self.output.show(&reviews, || Report(&findings)))
    }
}

struct Report<'f>(&'f Findings);

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reviews = || self.0.monsters().iter().map(|(_, review)| review);
        if reviews().len() == 0 {
            return Ok(());
        }
        reviews().try_for_each(|review| write_review(f, review))?;
        let whole = reviews().filter(|review| review.missing.is_empty()).count();
        let doubtful = reviews().filter(|review| !review.warnings.is_empty()).count();
        let (read, refused) = (reviews().len(), self.0.errors().len());
        writeln!(
            f,
            "{} read: {whole} wholly understood, {doubtful} with warnings. {refused} refused.",
            monsters(read)
        )
    }
}

fn write_review(f: &mut fmt::Formatter<'_>, review: &Review) -> fmt::Result {
    let listing = &review.listing;
    let rating = ChallengeRating::new(listing.challenge_rating).unwrap_or_default();
    writeln!(f, "{} ({})", printable(&listing.name), printable(&review.place()))?;
    let mut row = |label: &str, text: &str| match text {
        "" => Ok(()),
        _ => writeln!(f, "  {label:<12}{}", printable(text)),
    };
    let rank = listing.level.map_or(format!("CR {rating}"), |level| format!("level {level}"));
    let numbers = format!("AC {}, {} hit points, {rank}", listing.armor_class, listing.hit_points);
    row(
        "read as",
        &format!("{} {}, {numbers}, {} rules", listing.size, listing.creature_type, listing.edition),
    )?;
    row("understood", &review.understood.join(", "))?;
    let names = |remarks: &mut dyn Iterator<Item = &Remark>| {
        remarks.map(|it| it.name.clone()).collect::<Vec<_>>().join(", ")
    };
    let is_idle = |remark: &&Remark| listing.idle_in_the_pit.contains(&remark.name);
    let is_missing = |remark: &&Remark| listing.unmodelled_on_a_map.contains(&remark.name);
    row("on a map", &names(&mut review.inert.iter().filter(|it| is_idle(it) && !is_missing(it))))?;
    row("inert", &names(&mut review.inert.iter().filter(|it| !is_idle(it))))?;
    let here = review.missing.iter().map(|remark| (remark, ""));
    for (remark, ground) in here.chain(review.missing_on_a_map.iter().map(|remark| (remark, ", on a map"))) {
        let text = remark.text.replace('\n', " ");
        let excerpt = &text[..text.floor_char_boundary(EXCERPT)];
        let label = if review.in_part.contains(&remark.name) { "in part" } else { "left out" };
        row(label, &format!("{}{ground}: {excerpt}{}", remark.name, if excerpt == text { "" } else { "…" }))?;
    }
    review.warnings.iter().try_for_each(|warning| row("warning", warning))?;
    writeln!(f)
}
