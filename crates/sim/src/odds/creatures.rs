//! How one creature fared over many fights.

use highlander_engine::Profile;
use highlander_runs::{ActionTally, CreatureTally, Member};
use highlander_statblock::Section;
use serde::Serialize;
use utoipa::ToSchema;

use super::Chance;

/// How one creature fared.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct CreatureOdds {
    /// Its name; namesakes are numbered.
    pub name: String,
    /// Its name in a side or a URL.
    pub slug: String,
    /// It stood in the back rank.
    pub back_rank: bool,
    /// It is alive at the end, and standing or escaped unless its side won or drew.
    pub survives: Chance,
    /// It is at some time not standing.
    pub drops: Chance,
    /// It is dead at the end.
    pub dies: Chance,
    /// It flees, gets away, and so survives.
    pub escapes: Chance,
    /// It neither survives nor dies: it is petrified or banished, say, or down on a side that lost.
    pub lost: Chance,
    /// Its hit points at the end.
    pub hit_points_left: f64,
    /// The damage that it and what it summoned did, after defences.
    pub damage_dealt: f64,
    /// The damage that it took.
    pub damage_taken: f64,
    /// The hit points that it restored, to itself or to others.
    pub healing: f64,
    /// What it did, the most damaging first.
    pub actions: Vec<ActionOdds>,
}

/// What one feature of a creature did in a fight.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct ActionOdds {
    /// Its name, or `Summoned creatures`.
    pub name: String,
    /// How often it was used.
    pub uses: f64,
    /// The damage that it did.
    pub damage: f64,
}

impl CreatureOdds {
    /// `rows` are those of its moves, and then that of its summons.
    pub(super) fn new(
        member: &Member,
        profile: &Profile,
        counts: &CreatureTally,
        rows: &[ActionTally],
        runs: u64,
    ) -> Self {
        let mean = |sum: u64| sum as f64 / runs as f64;
        let mut named: Vec<(&str, ActionTally)> = Vec::new();
        for (feature, row) in profile.moves().iter().zip(rows) {
            // A trait can fire on every turn and do nothing, and a multiattack's parts have rows of their own.
            let is_chosen =
                !matches!(feature.section(), Section::Trait | Section::Part) && !feature.is_multiattack();
            if row.damage > 0 || (is_chosen && row.uses > 0) {
                match named.iter_mut().find(|(name, _)| *name == feature.name()) {
                    Some((_, sum)) => sum.add(row),
                    None => named.push((feature.name(), *row)),
                }
            }
        }
        let others = if profile.calls_others() { "Summoned creatures" } else { "In another form" };
        named.extend(rows.last().filter(|row| row.damage > 0).map(|row| (others, *row)));
        named.sort_by_key(|(name, row)| (std::cmp::Reverse((row.damage, row.uses)), *name));
        let action = |(name, row): (&str, ActionTally)| ActionOdds {
            name: name.to_owned(),
            uses: mean(row.uses),
            damage: mean(row.damage),
        };
        Self {
            name: member.label.clone(),
            slug: member.entry.slug().to_owned(),
            back_rank: member.back_rank,
            survives: Chance::new(counts.survives, runs),
            drops: Chance::new(counts.drops, runs),
            dies: Chance::new(counts.dies, runs),
            escapes: Chance::new(counts.escapes, runs),
            lost: Chance::new(runs.saturating_sub(counts.survives).saturating_sub(counts.dies), runs),
            hit_points_left: mean(counts.hit_points),
            damage_dealt: mean(rows.iter().fold(0, |sum, row| sum.saturating_add(row.damage))),
            damage_taken: mean(counts.damage_taken),
            healing: mean(counts.healing),
            actions: named.into_iter().map(action).collect(),
        }
    }
}
