//! Monsters as JSON.

use highlander_statblock::{Checked, Edition, StatBlock};
use serde::Serialize;
use utoipa::ToSchema;

use crate::Entry;

/// A monster's main numbers: what `bestiary list`, `bestiary check` and `GET /monsters` give.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Listing {
    /// Its name in a side or a URL.
    #[schema(example = "troll")]
    pub slug: String,
    /// Its name.
    #[schema(example = "Troll")]
    pub name: String,
    /// From `tiny` to `gargantuan`.
    #[schema(example = "large")]
    pub size: &'static str,
    /// Its creature type.
    #[serde(rename = "type")]
    #[schema(example = "giant")]
    pub creature_type: &'static str,
    /// Its armor class.
    pub armor_class: u8,
    /// Its average hit points.
    pub hit_points: i32,
    /// Its challenge rating; 1/4 is 0.25.
    pub challenge_rating: f64,
    /// A character's level.
    #[doc(hidden)]
    #[serde(skip)]
    pub level: Option<u8>,
    /// The edition of its shared traits and spells.
    #[schema(example = "2014")]
    pub edition: &'static str,
    /// The book that it comes from.
    pub source: Option<String>,
    /// The features and spells that the engine does not follow in the pit.
    pub unmodelled: Vec<String>,
    /// Those that it does not follow on a map.
    pub unmodelled_on_a_map: Vec<String>,
    /// Those that matter only on a map.
    pub idle_in_the_pit: Vec<String>,
}

impl Listing {
    /// `edition` is for a stat block that names none.
    pub fn of(checked: &Checked, edition: Edition) -> Self {
        let block = checked.block();
        Self {
            slug: block.slug(),
            name: block.name.clone(),
            size: block.size.word(),
            creature_type: block.creature_type.word(),
            armor_class: block.armor_class,
            hit_points: block.hit_points.0.average().max(1),
            challenge_rating: block.challenge_rating.value(),
            level: block.level,
            edition: block.edition.unwrap_or(edition).word(),
            source: block.source.clone(),
            unmodelled: checked.unmodelled().map(str::to_owned).collect(),
            unmodelled_on_a_map: checked.on_a_map().unmodelled().map(str::to_owned).collect(),
            idle_in_the_pit: checked.idle_in_the_pit().map(str::to_owned).collect(),
        }
    }
}

/// A monster in full: what `bestiary show` and `GET /monsters/{slug}` give.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Detail {
    /// Its main numbers.
    #[serde(flatten)]
    pub listing: Listing,
    /// Its monster file as JSON, with shared traits and spells written out.
    #[schema(value_type = Object)]
    pub stat_block: StatBlock,
}

impl Entry {
    /// Its main numbers and its whole stat block.
    pub fn detail(&self) -> Detail {
        Detail { listing: self.listing(), stat_block: self.checked().written_out() }
    }

    /// Its main numbers.
    pub fn listing(&self) -> Listing {
        Listing::of(self.checked(), self.edition())
    }
}
