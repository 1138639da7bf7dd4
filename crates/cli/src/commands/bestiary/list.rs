//! `highlander bestiary list`.

use clap::Args;
use highlander_bestiary::Listing;
use highlander_report::{Cell, Table};
use highlander_statblock::ChallengeRating;
use highlander_tournament::Filter;

use crate::failure::{Outcome, complain};
use crate::monsters::{Monsters, Narrowing};
use crate::output::TextOrJson;

const EXAMPLES: &str = "\
Examples:
  highlander bestiary list
  highlander bestiary list --type undead --cr 2..5
  highlander bestiary list --edition 2024 --bestiary my-monsters/ --json";

/// List the monsters
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(crate) struct List {
    #[command(flatten)]
    narrowing: Narrowing,

    #[command(flatten)]
    monsters: Monsters,

    #[command(flatten)]
    output: TextOrJson,
}

impl List {
    pub(crate) fn run(self) -> Outcome {
        let catalogue = self.monsters.catalogue()?;
        let (monsters, filter) = (catalogue.monsters()?, self.narrowing.laid_over(Filter::default()));
        let listings: Vec<_> =
            monsters.iter().filter(|it| filter.admits(it)).map(|entry| entry.listing()).collect();
        let shown = self.output.show(&listings, || table(&listings));
        // A test holds the built-in ones to it, and they are many to compile.
        let own = catalogue.added().filter_map(|block| catalogue.find(&block.slug()).ok());
        own.filter_map(|entry| entry.on_a_map().err()).for_each(complain);
        shown
    }
}

fn table(listings: &[Listing]) -> Table {
    let mut table = Table::new(["Name", "Size", "Type", "AC", "HP", "CR", "Unmodelled"]);
    for listing in listings {
        let rating = ChallengeRating::new(listing.challenge_rating).unwrap_or_default();
        table.row([
            listing.name.as_str().into(),
            listing.size.into(),
            listing.creature_type.into(),
            listing.armor_class.into(),
            listing.hit_points.into(),
            Cell::number(rating.value(), rating.to_string()),
            unmodelled(listing).into(),
        ]);
    }
    table
}

fn unmodelled(listing: &Listing) -> String {
    let only_there = listing.unmodelled_on_a_map.iter().filter(|name| !listing.unmodelled.contains(name));
    let names = listing.unmodelled.iter().cloned().chain(only_there.map(|name| format!("{name} (on a map)")));
    names.collect::<Vec<_>>().join(", ")
}
