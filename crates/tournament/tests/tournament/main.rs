//! Ladders, appraisals and shards, on made-up monsters whose results can be worked out.

#![allow(clippy::expect_used, clippy::unwrap_used, reason = "a test's helper fails by panicking")]

mod grounds;
mod ladder;
mod rate;
mod shards;

use std::num::NonZeroUsize;
use std::sync::Arc;

use highlander_bestiary::{Catalogue, Entry};
use highlander_sim::Effort;
use highlander_statblock::StatBlock;
use highlander_tournament::{Terms, Tournament};

fn threads(count: usize) -> Effort<'static> {
    Effort::new(NonZeroUsize::new(count).unwrap())
}

/// A monster with AC 12, and `rest` as the end of its file.
fn monster(name: &str, challenge: u32, hit_points: u32, rest: &str) -> StatBlock {
    let head = format!(
        "format = 1\nname = {name:?}\nsize = \"medium\"\ntype = \"beast\"\nchallenge_rating = \"{challenge}\"\n\
         armor_class = 12\nhit_points = \"{hit_points}\"\n"
    );
    StatBlock::from_toml(&(head + rest)).unwrap()
}

/// Hits AC 12 on an 11 or better.
fn club(damage: u32) -> String {
    format!("[[action]]\nname = \"Club\"\nattack = \"melee weapon +1\"\nhit = [\"{damage} bludgeoning\"]\n")
}

/// Its only action is left out, so it does no harm.
fn disarmed() -> StatBlock {
    let rest = "warnings = [\"it has no speed\"]\n[[action]]\nname = \"Hex\"\nunmodelled = \"It hexes.\"\n";
    monster("Witch", 2, 30, rest)
}

fn prepared(blocks: impl IntoIterator<Item = StatBlock>) -> Vec<Arc<Entry>> {
    Catalogue::default().prepare(blocks).unwrap()
}

fn srd(names: &str) -> Vec<Arc<Entry>> {
    names.split(' ').map(|name| Catalogue::default().find(name).unwrap()).collect()
}

fn tournament(monsters: Vec<Arc<Entry>>, runs: u64) -> Tournament {
    Tournament::new(monsters, Terms::default(), 1, runs).unwrap()
}

fn json(result: &impl serde::Serialize) -> String {
    serde_json::to_string(result).unwrap()
}
