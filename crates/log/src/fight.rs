//! A fight, its creatures and its rounds.

use std::borrow::Cow;

use serde::Serialize;
use utoipa::ToSchema;

use crate::caveats::{DrawReason, Shortfalls};
use crate::events::{BrokenLaw, FightEvent, Health};
use crate::ground::{Ground, Position};
use crate::safe::Safe;

/// One fight, blow by blow. `Display` gives its combat log.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Fight<'p> {
    /// What `/replay/{id}` takes; null for a fight that only its scenario can bring back.
    pub id: Option<String>,
    /// The bug that a drill put into it on purpose.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(example = "short-d12")]
    pub fault: Option<&'static str>,
    /// The seed of its dice.
    pub seed: u64,
    /// Which run of that seed it is.
    pub index: u64,
    /// Whose rules it follows.
    #[schema(example = "2014")]
    pub edition: &'static str,
    /// How targets are chosen: a selector, `FaceOff` between two, or `Mixed` if each combatant has its own.
    #[schema(example = "LowestHealth")]
    pub selector: &'static str,
    /// The map that it is on; absent in the pit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ground: Option<Ground<'p>>,
    /// The starting line-up.
    pub combatants: Vec<Combatant<'p>>,
    /// Those that came later.
    pub summoned: Vec<Combatant<'p>>,
    /// The ids of the starting line-up in the order of their turns. In a tie, one that never had a turn comes last.
    pub turn_order: Vec<usize>,
    /// What happened before the first round.
    pub opening: Vec<FightEvent<'p>>,
    /// Each round, the last of which may be cut short.
    pub rounds: Vec<Round<'p>>,
    /// In a day, the party's healing and rests before its next fight; absent if there were none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    pub respite: Vec<FightEvent<'p>>,
    /// The index of the side that won; null for a draw.
    pub winner: Option<usize>,
    /// Why nobody did; null if somebody did.
    pub draw_reason: Option<DrawReason>,
    /// The fight was too long for a log, which stops early. The winner and the summary are of the whole fight.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schema(required = false)]
    pub truncated: bool,
    /// The law that it broke, if the auditor found one. The event at which it did so has the same field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub breach: Option<BrokenLaw>,
    /// How it ended, in a sentence.
    pub summary: String,
    /// The features that the engine does not follow, as `Creature: Feature`.
    pub unmodelled: Vec<String>,
    /// In the pit, the features that would matter on a map, as `Creature: Feature`; absent if there are none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    pub idle_in_the_pit: Vec<String>,
    /// What the creatures' stat blocks leave in doubt.
    #[serde(flatten)]
    pub shortfalls: Shortfalls,
    /// The simplifications that came into play, as `Feature: ruling`.
    pub rulings: Vec<String>,
}

impl Fight<'_> {
    /// The creature that events call `id`.
    pub fn creature(&self, id: usize) -> Option<&Combatant<'_>> {
        self.combatants.get(id).or_else(|| self.summoned.get(id - self.combatants.len()))
    }

    /// Every event, from before the first round to the end.
    pub fn events(&self) -> impl Iterator<Item = &FightEvent<'_>> {
        self.opening.iter().chain(self.rounds.iter().flat_map(|round| &round.events)).chain(&self.respite)
    }

    pub(crate) fn label(&self, id: usize) -> Safe<'_> {
        Safe(self.creature(id).map_or("", |creature| &creature.label))
    }
}

/// A creature as it entered the fight.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Combatant<'p> {
    /// What events call it.
    pub id: usize,
    /// The name in its stat block.
    pub name: &'p str,
    /// Its name in the log, where namesakes are numbered.
    #[schema(value_type = String, example = "Goblin 2")]
    pub label: Cow<'p, str>,
    /// Its name in a side or a URL.
    pub slug: &'p str,
    /// The index of its side.
    pub side: usize,
    /// From `tiny` to `gargantuan`.
    pub size: &'static str,
    /// Its challenge rating; 1/4 is 0.25.
    pub challenge_rating: f64,
    /// Its level, if it is a player character.
    pub level: Option<u8>,
    /// Its armor class, before any effect.
    pub armor_class: i32,
    /// The hit points that it started with.
    pub hit_points: i32,
    /// Its hit point maximum.
    pub max_hit_points: i32,
    /// Its initiative, if it rolled any.
    pub initiative: Option<i32>,
    /// How it chooses its targets.
    pub selector: &'static str,
    /// The creature that summoned it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summoner: Option<usize>,
    /// On a map, where it first stood.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<Position>,
    /// On a map, the side in feet of the cube that it took up there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub space: Option<i32>,
}

/// One round.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Round<'p> {
    /// From 1.
    pub number: u32,
    /// What happened, in order.
    pub events: Vec<FightEvent<'p>>,
    /// Who is standing at its end.
    pub survivors: Vec<Survivor<'p>>,
    /// Who is then at 0 hit points, but may yet get up.
    pub down: Vec<usize>,
}

/// A standing creature at the end of a round.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Survivor<'p> {
    /// The name in its stat block.
    pub name: &'p str,
    /// Its id and its hit points.
    #[serde(flatten)]
    pub health: Health,
    /// Its conditions.
    pub conditions: Vec<&'static str>,
    /// The names of its effects that give no condition.
    pub effects: Vec<&'p str>,
}

/// The labels of these creatures: their names, numbered where several share one.
#[doc(hidden)]
pub fn labels<'p>(names: &[&'p str]) -> impl Iterator<Item = Cow<'p, str>> {
    names.iter().enumerate().map(|(place, &name)| {
        let before = names[..place].iter().filter(|other| **other == name).count();
        let is_alone = before == 0 && !names[place + 1..].contains(&name);
        // `Fighter 5 2` would be hard to read.
        let sign = if name.ends_with(|c: char| c.is_ascii_digit()) { "#" } else { "" };
        if is_alone { name.into() } else { format!("{name} {sign}{}", before + 1).into() }
    })
}
