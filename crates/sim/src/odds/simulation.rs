//! The odds of one line-up.

use highlander_dice::Stream;
use highlander_engine::{Arena, Lineup, Profile, Selector};
use highlander_log::{DrawReason, Shortfalls, unmodelled};
use highlander_runs::{ActionTally, Blows, CreatureTally, Member, SideTally};
use highlander_statblock::Section;
use serde::Serialize;
use utoipa::ToSchema;

use super::assumptions::assumptions;
use super::estimate::Mean;
use super::{Chance, Difficulty, Options, XpBudget};
use crate::grounds::Venue;
use crate::{Choice, ForeignTally, Matchup, RunTally};

/// What many fights of one line-up came to. A figure without a count is a mean over all runs.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Simulation {
    /// The scenario's name.
    pub name: Option<String>,
    /// The seed of the dice.
    pub seed: u64,
    /// How many fights there were; their indices start at 0.
    pub runs: u64,
    /// Whose rules they followed.
    pub edition: &'static str,
    /// `rolled` or `average`.
    pub hit_points: &'static str,
    /// `rolled` or `average`.
    pub damage: &'static str,
    /// Where they were fought.
    #[serde(flatten)]
    pub venue: Venue,
    /// The scenario's overrides.
    pub overrides: Vec<String>,
    /// Each side.
    pub sides: Vec<SideOdds>,
    /// How many fights nobody won.
    pub draws: u64,
    /// Why they were draws, the commonest reason first.
    pub draw_reasons: Vec<Draws>,
    /// How long they took.
    pub rounds: Rounds,
    /// The attack rolls of all the runs together.
    pub attacks: u64,
    /// Runs to look at.
    pub notable: NotableRuns,
    /// The options of the creature whose turn it is, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<Options>,
    /// Overrides that change nothing, and where the ground's assumptions bite.
    pub assumptions: Vec<String>,
    /// The features that the engine does not follow, as `Creature: Feature`.
    pub unmodelled: Vec<String>,
    /// What the creatures' stat blocks leave in doubt.
    #[serde(flatten)]
    pub shortfalls: Shortfalls,
    /// The simplifications that came into play in any run, as `Feature: ruling`.
    pub rulings: Vec<String>,
}

/// The draws that have one reason.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Draws {
    /// The reason.
    pub reason: DrawReason,
    /// The same in words.
    pub text: &'static str,
    /// How many.
    pub count: u64,
}

/// How one side fared.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct SideOdds {
    /// Its name, or its creatures.
    pub name: String,
    /// How it chose targets; `Mixed` if its characters and its monsters each did as they usually do.
    pub selector: &'static str,
    /// It was surprised.
    pub surprised: bool,
    /// It was in its lair.
    pub lair: bool,
    /// How many fights it won.
    pub wins: u64,
    /// Their share of all runs.
    pub win_rate: f64,
    /// The 95% interval (Wilson's) of that, low and high.
    pub win_rate_ci95: [f64; 2],
    /// What its creatures had left between them.
    pub hit_points_left: HitPointsLeft,
    /// The risk to its characters, if it has any.
    pub party: Option<PartyRisk>,
    /// Each of its starting creatures.
    pub creatures: Vec<CreatureOdds>,
}

/// The hit points of a side at the end.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct HitPointsLeft {
    /// Over all runs.
    pub mean: f64,
    /// Over those that it won; null if there were none.
    pub when_winning: Option<f64>,
    /// Its hit point maximum at the start.
    pub maximum: f64,
}

/// The risk to a side's player characters.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct PartyRisk {
    /// At least one is at some time not standing.
    pub someone_drops: Chance,
    /// At least one is dead at the end.
    pub someone_dies: Chance,
    /// At least one is alive but lost: petrified, banished, or left senseless among the winners.
    pub someone_lost: Chance,
    /// At least one flees, and gets away. That is neither a death nor a loss.
    pub someone_escapes: Chance,
    /// The side loses the ground, and at least one gets away.
    pub driven_off: Chance,
    /// The side loses, or none of them is left standing, and none gets away.
    pub all_fall: Chance,
    /// Someone dies or is lost, or all fall.
    pub any_loss: Chance,
    /// Our verdict, from `someone_drops`, `driven_off` and `any_loss`.
    pub difficulty: Difficulty,
    /// The verdict of the 2024 rules; null if an enemy is a character.
    pub xp_budget: Option<XpBudget>,
}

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

/// How long the fights took.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Rounds {
    /// The mean.
    pub mean: f64,
    /// Its 95% interval, low and high.
    pub mean_ci95: [f64; 2],
    /// The standard deviation.
    pub sd: f64,
    /// The median.
    pub median: u32,
    /// Each length that occurred, the shortest first.
    pub distribution: Vec<RoundShare>,
}

/// The fights of one length.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct RoundShare {
    /// The length.
    pub rounds: u32,
    /// How many.
    pub count: u64,
    /// Their share of all runs.
    pub share: f64,
}

/// Three runs, judged for one side: first by the result, then by characters dead or lost, then by hit points.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct NotableRuns {
    /// The index of that side: the first with a character in it, or else the first.
    pub side: usize,
    /// One with the median margin of victory, and the median length for that margin.
    pub typical: NotableRun,
    /// The best.
    pub best: NotableRun,
    /// The worst.
    pub worst: NotableRun,
}

/// One run.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct NotableRun {
    /// What `POST /fight` and `fight --index` take, with the simulation's seed.
    pub index: u64,
    /// The index of the side that won; null for a draw.
    pub winner: Option<usize>,
    /// How long it took.
    pub rounds: u32,
}

impl Simulation {
    /// The answer that a tally of the first runs of `seed` gives.
    pub fn new(matchup: &Matchup, seed: u64, tally: &RunTally) -> Result<Self, ForeignTally> {
        tally.is_of(matchup).then(|| Self::of(matchup, seed, tally, Arena::new())).ok_or(ForeignTally)
    }

    /// The notable runs are fought again in `arena`.
    pub(super) fn of<'p>(matchup: &'p Matchup, seed: u64, tally: &RunTally, arena: Arena<'p>) -> Self {
        let runs = tally.runs();
        let draws = |(&reason, &count): (&DrawReason, &u64)| Draws { reason, text: reason.words(), count };
        let mut draw_reasons: Vec<_> = tally.draws.iter().map(draws).collect();
        draw_reasons.sort_by_key(|draws| std::cmp::Reverse(draws.count));
        let mut rows = tally.actions.as_slice();
        let members = matchup.members.iter().zip(matchup.profiles());
        let mut creatures = members.zip(&tally.creatures).map(|((member, profile), counts)| {
            let own = rows.split_off(..=profile.moves().len()).unwrap_or_default();
            (CreatureOdds::new(member, profile, counts, own, runs), counts)
        });
        let sides = tally.sides.iter().enumerate().map(|(side, counts)| {
            let members = creatures.by_ref().take(matchup.members_of(side).count()).collect();
            SideOdds::new(matchup, side, counts, members, runs)
        });
        let sides: Vec<_> = sides.collect();
        let mut lineup = matchup.lineup();
        Self {
            name: matchup.name.clone(),
            seed,
            runs,
            edition: matchup.options.edition.word(),
            hit_points: matchup.options.hit_points.name(),
            damage: matchup.options.damage.name(),
            venue: Venue::of(&matchup.ground, &mut lineup),
            overrides: matchup.overrides.clone(),
            draws: runs - sides.iter().map(|side| side.wins).sum::<u64>(),
            draw_reasons,
            sides,
            rounds: Rounds::new(tally, runs),
            attacks: tally.attacks,
            notable: NotableRuns::new(matchup, &lineup, seed, tally, arena),
            options: None,
            rulings: tally.rulings.iter().cloned().collect(),
            assumptions: assumptions(matchup),
            unmodelled: unmodelled(matchup.profiles()),
            shortfalls: Shortfalls::of(matchup.profiles()),
        }
    }

    /// The side that the answer is for: the first with a character in it, or else the first.
    pub fn viewpoint(&self) -> &SideOdds {
        &self.sides[self.notable.side]
    }
}

impl SideOdds {
    fn new(
        matchup: &Matchup,
        side: usize,
        counts: &SideTally,
        members: Vec<(CreatureOdds, &CreatureTally)>,
        runs: u64,
    ) -> Self {
        let (team, won) = (&matchup.teams[side], Chance::new(counts.wins, runs));
        let mean = |figure: fn(&CreatureTally) -> u64| {
            members.iter().map(|(_, counts)| figure(counts) as f64).sum::<f64>() / runs as f64
        };
        let selector =
            |member: &Member| team.terms.selector.unwrap_or(Selector::usual_for(member.entry.profile()));
        let selectors = matchup.members_of(side).map(|member| selector(member).name());
        let party = matchup
            .members_of(side)
            .any(Member::is_character)
            .then(|| PartyRisk::new(counts, runs, XpBudget::of(matchup, side)));
        Self {
            name: team.name.clone(),
            selector: selectors
                .reduce(|one, other| if one == other { one } else { "Mixed" })
                .unwrap_or_default(),
            surprised: team.terms.surprised,
            lair: team.terms.in_lair,
            wins: won.count,
            win_rate: won.rate,
            win_rate_ci95: won.ci95,
            hit_points_left: HitPointsLeft {
                mean: mean(|counts| counts.hit_points),
                when_winning: (won.count > 0).then(|| counts.hit_points_in_wins as f64 / won.count as f64),
                maximum: mean(|counts| counts.starting_maximum),
            },
            party,
            creatures: members.into_iter().map(|(creature, _)| creature).collect(),
        }
    }

    /// Its wins.
    pub fn won(&self) -> Chance {
        Chance { count: self.wins, rate: self.win_rate, ci95: self.win_rate_ci95 }
    }
}

impl PartyRisk {
    #[doc(hidden)]
    pub fn new(counts: &SideTally, runs: u64, xp_budget: Option<XpBudget>) -> Self {
        // A shard of rules version 1 did not count the losses together.
        let any_loss = counts.any_loss.max(counts.someone_dies).max(counts.all_fall);
        let [someone_drops, someone_dies, someone_lost, all_fall, any_loss] =
            [counts.someone_drops, counts.someone_dies, counts.someone_lost, counts.all_fall, any_loss]
                .map(|count| Chance::new(count, runs));
        let driven_off = Chance::new(counts.driven_off, runs);
        // To be driven off costs no life, but a fight that often ends so is no easy one.
        let difficulty = Difficulty::of_risk(someone_drops.rate.max(driven_off.rate), any_loss.rate);
        Self {
            someone_drops,
            someone_dies,
            someone_lost,
            someone_escapes: Chance::new(counts.someone_escapes, runs),
            driven_off,
            all_fall,
            any_loss,
            difficulty,
            xp_budget,
        }
    }
}

impl CreatureOdds {
    /// `rows` are those of its moves, and then that of its summons.
    fn new(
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

impl Rounds {
    fn new(tally: &RunTally, runs: u64) -> Self {
        let lengths = (0..).zip(&tally.rounds).filter(|(_, count)| **count > 0);
        let distribution: Vec<_> = lengths
            .map(|(rounds, &count)| RoundShare { rounds, count, share: count as f64 / runs as f64 })
            .collect();
        let moment =
            |power| distribution.iter().map(|it| f64::from(it.rounds.pow(power)) * it.count as f64).sum();
        let mean = Mean::new(moment(1), moment(2), runs);
        Self {
            mean: mean.value,
            mean_ci95: mean.ci95,
            sd: mean.deviation,
            median: tally.median_rounds(),
            distribution,
        }
    }
}

impl NotableRuns {
    fn new<'p>(
        matchup: &Matchup,
        lineup: &Lineup<'p>,
        seed: u64,
        tally: &RunTally,
        mut arena: Arena<'p>,
    ) -> Self {
        let indices =
            [tally.typical(), tally.best.map(|mark| mark.index), tally.worst.map(|mark| mark.index)];
        let [typical, best, worst] = indices.map(Option::unwrap_or_default).map(|index| {
            let outcome = Blows::default().watch(&mut arena, lineup, Stream::new(seed, index));
            NotableRun { index, winner: outcome.winner, rounds: outcome.rounds }
        });
        Self { side: matchup.viewpoint(), typical, best, worst }
    }
}
