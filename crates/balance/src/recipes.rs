//! The monsters that make sense together.

use std::ops::RangeInclusive;
use std::sync::Arc;

use highlander_bestiary::Entry;
use highlander_statblock::{CreatureType, Section, StatBlock};
use serde::Serialize;
use utoipa::ToSchema;

use crate::Headcount;

/// Words that monsters can share without being kin.
const EPITHETS: [&str; 9] = ["giant", "young", "adult", "ancient", "swarm", "of", "any", "race", "dragon"];
/// The least Intelligence with which a monster leads others than its kin.
const LEADS: u8 = 8;

/// The form of an encounter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = balance::Shape)]
pub enum Shape {
    /// One monster.
    Solo,
    /// One monster, with followers of a lower challenge rating.
    Leader,
    /// Six or more of a kind.
    Horde,
    /// Two to five of a kind.
    Pack,
}

impl Shape {
    pub(crate) const ALL: [Self; 4] = [Self::Solo, Self::Leader, Self::Horde, Self::Pack];

    pub(crate) fn word(self) -> &'static str {
        ["solo", "leader", "horde", "pack"][self as usize]
    }
}

/// An encounter but for the number in its troop.
#[derive(Clone, Debug)]
pub(crate) struct Recipe<'m> {
    pub(crate) shape: Shape,
    pub(crate) leader: Option<&'m Arc<Entry>>,
    pub(crate) troop: &'m Arc<Entry>,
    pub(crate) counts: RangeInclusive<usize>,
    /// How little a game master would expect it, as a factor of XP would count in logarithms.
    pub(crate) oddness: f64,
}

impl<'m> Recipe<'m> {
    pub(crate) fn creatures(&self, count: usize) -> impl Iterator<Item = &'m Arc<Entry>> {
        self.leader.into_iter().chain(std::iter::repeat_n(self.troop, count))
    }

    pub(crate) fn xp(&self, count: usize) -> f64 {
        let worth = |monster: &Arc<Entry>| f64::from(monster.block().challenge_rating.experience().max(10));
        self.leader.map_or(0.0, worth) + worth(self.troop) * count as f64
    }

    /// As `simulate` takes it.
    pub(crate) fn side(&self, count: usize) -> String {
        let leader = self.leader.map(|it| format!("{}, ", it.slug())).unwrap_or_default();
        // A name can start with a number.
        let is_plain = count == 1 && !self.troop.slug().starts_with(|c: char| c.is_ascii_digit());
        format!("{leader}{}{}", if is_plain { String::new() } else { format!("{count} ") }, self.troop.slug())
    }
}

/// What decides whom a monster goes with.
struct Nature<'m> {
    monster: &'m Arc<Entry>,
    /// The words of its name and its tags.
    kin: Vec<String>,
    /// 1 if it is good, and -1 if it is evil.
    morals: i8,
    oddness: f64,
    /// Such a monster seldom has peers, or a leader.
    is_legendary: bool,
    is_required: bool,
}

/// Every recipe from `pool` that has `required` in it. It need not be in the pool itself.
pub(crate) fn recipes<'m>(
    pool: &'m [Arc<Entry>],
    required: Option<&'m Arc<Entry>>,
    Headcount(number): &Headcount,
) -> Vec<Recipe<'m>> {
    let others = pool.iter().filter(|it| required.is_none_or(|required| required.slug() != it.slug()));
    let natures: Vec<_> = required
        .map(|it| Nature::of(it, true))
        .into_iter()
        .chain(others.map(|it| Nature::of(it, false)))
        .collect();
    let (least, most) = (*number.start(), *number.end());
    let mut recipes = Vec::new();
    for first in natures.iter().filter(|it| it.is_required || required.is_none()) {
        for (shape, fewest, utmost) in [(Shape::Solo, 1, 1), (Shape::Pack, 2, 5), (Shape::Horde, 6, most)] {
            let oddness = first.oddness + if first.is_legendary && shape != Shape::Solo { 3.0 } else { 0.0 };
            let counts = fewest.max(least)..=utmost.min(most);
            recipes.push(Recipe { shape, leader: None, troop: first.monster, counts, oddness });
        }
        let reversed = natures.iter().filter(|_| first.is_required).map(|other| (other, first));
        for (leader, follower) in natures.iter().map(|other| (first, other)).chain(reversed) {
            let Some(oddness) = leader.oddness_of_leading(follower) else { continue };
            let counts =
                least.saturating_sub(1).max(if most > 2 { 2 } else { 1 })..=(most - 1).min(least + 8);
            let (leader, troop) = (Some(leader.monster), follower.monster);
            recipes.push(Recipe { shape: Shape::Leader, leader, troop, counts, oddness });
        }
    }
    recipes.retain(|recipe| !recipe.counts.is_empty());
    recipes
}

impl<'m> Nature<'m> {
    fn of(monster: &'m Arc<Entry>, is_required: bool) -> Self {
        let block = monster.block();
        let tags = block.tags.iter().map(|tag| highlander_statblock::slug(tag.as_str()));
        let words = tags.chain([monster.slug().to_owned()]).collect::<Vec<_>>().join("-");
        let kin = words.split('-').filter(|word| !EPITHETS.contains(word)).map(str::to_owned).collect();
        let alignment = block.alignment.as_deref().unwrap_or_default().to_lowercase();
        let morals = match (alignment.contains("good"), alignment.contains("evil")) {
            (true, false) if !alignment.contains("non-") => 1,
            (false, true) => -1,
            _ => 0,
        };
        let quirks = [morals == 1, is_stranded(block), block.challenge_rating.value() == 0.0];
        let oddness =
            if is_required { 0.0 } else { 2.0 * quirks.into_iter().filter(|it| *it).count() as f64 };
        let is_legendary =
            monster.checked().features().iter().any(|(section, _)| *section == Section::LegendaryAction);
        Self { monster, kin, morals, oddness, is_legendary, is_required }
    }

    /// None if it would never lead that follower. Only a monster that must be there goes with one of another type.
    fn oddness_of_leading(&self, follower: &Self) -> Option<f64> {
        let (own, other) = (self.monster.block(), follower.monster.block());
        let is_alike = own.creature_type == other.creature_type;
        let ratio = own.challenge_rating.value() / other.challenge_rating.value().max(0.1);
        if !(is_alike || self.is_required || follower.is_required)
            || ratio < 2.0
            || self.morals * follower.morals < 0
        {
            return None;
        }
        let is_kin = self.kin.iter().any(|word| follower.kin.contains(word));
        let is_a_people = [CreatureType::Undead, CreatureType::Humanoid].contains(&own.creature_type);
        let doubts = [
            (!is_kin, if is_a_people { 0.3 } else { 0.6 }),
            (!is_kin && own.abilities.int < LEADS.max(other.abilities.int.saturating_sub(2)), 1.0),
            (self.morals != follower.morals, 0.3),
            (!is_alike, 1.0),
            // Followers who are far beneath their leader are only in the way.
            (ratio > 16.0, 0.7),
            (follower.is_legendary, 3.0),
        ];
        let doubts = doubts.into_iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight);
        Some(self.oddness + follower.oddness + doubts.sum::<f64>())
    }
}

/// It is at home only in the water, or cannot move at all.
fn is_stranded(block: &StatBlock) -> bool {
    block.speed.fly == 0 && (block.speed.walk == 0 || block.speed.swim >= 3 * block.speed.walk)
}
