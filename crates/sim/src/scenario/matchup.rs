//! A scenario with its names looked up and its overrides applied.

use std::sync::Arc;

use highlander_bestiary::{Catalogue, Entry, Error};
use highlander_engine::{Entrant, Lineup, MOST_CREATURES, Options, Side};
use highlander_log::{Fight, labels};

use super::{Scenario, ScenarioError, invalid, overrides};

/// Sides that are ready to fight, any number of times.
#[derive(Clone, Debug)]
pub struct Matchup {
    pub(crate) name: Option<String>,
    pub(crate) options: Options,
    pub(crate) teams: Vec<Team>,
    /// In the order of their sides.
    pub(crate) members: Vec<Member>,
    pub(crate) overrides: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Team {
    pub(crate) name: String,
    pub(crate) terms: Side,
}

#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub(crate) entry: Arc<Entry>,
    pub(crate) label: String,
    pub(crate) side: usize,
    pub(crate) back_rank: bool,
    pub(crate) hit_points: Option<u32>,
}

impl Member {
    pub(crate) fn is_character(&self) -> bool {
        self.entry.block().level.is_some()
    }
}

impl Matchup {
    pub(super) fn new(scenario: &Scenario, catalogue: &Catalogue) -> Result<Self, ScenarioError> {
        if scenario.sides.len() < 2 {
            return invalid("a fight needs two sides or more, such as `troll` and `2 owlbear`");
        }
        let mut options = Options::default();
        options.edition = catalogue.edition();
        (options.hit_points, options.damage) = (scenario.hit_points.0, scenario.damage.0);
        (options.sunlight, options.finish_downed) = (scenario.sunlight, scenario.finish_downed);

        let (mut teams, mut members) = (Vec::new(), Vec::new());
        for (side, spec) in scenario.sides.iter().enumerate() {
            let table = spec.to_table();
            let mut names = Vec::new();
            for (text, behind) in
                [(&table.creatures, false)].into_iter().chain(table.back_rank.iter().zip([true]))
            {
                let rank = look_up(text, catalogue, scenario.allows_paths)?;
                if members.len() + rank.size() > MOST_CREATURES {
                    return invalid(format!("a fight can have {MOST_CREATURES} creatures at most"));
                }
                members.extend(rank.creatures().map(|group| Member {
                    entry: group.entry.clone(),
                    label: String::new(),
                    side,
                    back_rank: behind || group.back_rank,
                    hit_points: None,
                }));
                names.push(party_name(text).unwrap_or_else(|| rank.to_string()));
            }
            let mut terms = Side::default();
            terms.selector = table.selector.or(scenario.selector).map(|selector| selector.0);
            (terms.surprised, terms.in_lair) = (table.surprised, table.lair);
            teams.push(Team { name: table.name.unwrap_or_else(|| names.join(", ")), terms });
        }
        let names: Vec<_> = members.iter().map(|member| member.entry.name()).collect();
        let labels: Vec<String> = labels(&names).map(Into::into).collect();
        members.iter_mut().zip(labels).for_each(|(member, label)| member.label = label);

        let mut matchup = Self {
            name: scenario.name.clone(),
            options,
            teams,
            members,
            overrides: scenario.overrides.clone(),
        };
        overrides::apply(&scenario.overrides, &mut matchup, catalogue)?;
        Ok(matchup)
    }

    /// The line-up, as the engine takes it.
    pub fn lineup(&self) -> Lineup<'_> {
        let mut lineup = Lineup::new(self.options);
        for (side, team) in self.teams.iter().enumerate() {
            let entrants = self.members_of(side).map(|member| {
                let mut entrant = Entrant::from(&**member.entry.profile());
                (entrant.back_rank, entrant.hit_points) = (member.back_rank, member.hit_points);
                entrant
            });
            let added = lineup.add_side(team.terms, entrants);
            debug_assert!(added.is_ok(), "`Matchup::new` has refused empty sides and crowds");
        }
        lineup
    }

    /// Run `index` of `seed`, blow by blow.
    pub fn fight(&self, seed: u64, index: u64) -> Fight<'_> {
        Fight::run(&self.lineup(), seed, index)
    }

    /// Each creature, with the overrides in its stat block.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = &Arc<Entry>> {
        self.members.iter().map(|member| &member.entry)
    }

    pub(crate) fn members_of(&self, side: usize) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().filter(move |member| member.side == side)
    }

    /// The side for which a run is good or bad: the first with a character in it, or else the first.
    pub(crate) fn viewpoint(&self) -> usize {
        self.members.iter().find(|member| member.is_character()).map_or(0, |member| member.side)
    }
}

fn look_up(
    text: &str,
    catalogue: &Catalogue,
    allows_paths: bool,
) -> Result<highlander_bestiary::Side, ScenarioError> {
    if text.contains('{') && text.contains('}') {
        return invalid(format!(
            "`{text}` has a placeholder that no sweep fills; a sweep is written `n=1..8`"
        ));
    }
    match if allows_paths { catalogue.side_or_path(text) } else { catalogue.side(text) } {
        Err(Error::Unknown { name, .. }) if !allows_paths && name.contains(['/', '.', '\\']) => {
            invalid(format!(
                "no monster is called `{name}`, and a side here is never a path; bring your own in `monsters`, or in \
             a scenario file's `bestiary`, and use its name"
            ))
        }
        side => Ok(side?),
    }
}

/// `party-5` reads better than its four members.
fn party_name(text: &str) -> Option<String> {
    let level: u8 = highlander_statblock::slug(text).strip_prefix("party-")?.parse().ok()?;
    Some(format!("Party {level}"))
}
