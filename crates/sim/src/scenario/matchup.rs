//! A scenario with its names looked up and its overrides applied.

use highlander_bestiary::{Catalogue, Error};
use highlander_engine::{MOST_CREATURES, Options, Side};
use highlander_log::labels;
use highlander_runs::{Ground, Matchup, Member, Team};

use super::placing::Placing;
use super::{Scenario, ScenarioError, SideSpec, invalid, overrides};
use crate::grounds::Atlas;

impl Scenario {
    /// Its one line-up, from the monsters of `catalogue` and its own. What it asks about it is ignored.
    pub fn matchup(&self, catalogue: &Catalogue) -> Result<Matchup, ScenarioError> {
        resolve(self, &self.stocked(catalogue)?, &mut self.atlas())
    }
}

/// `catalogue` has the scenario's own monsters in it.
pub(super) fn resolve(
    scenario: &Scenario,
    catalogue: &Catalogue,
    atlas: &mut Atlas,
) -> Result<Matchup, ScenarioError> {
    if scenario.sides.len() < 2 {
        return invalid("a fight needs two sides or more, such as `troll` and `2 owlbear`");
    }
    let (mut matchup, mut placing) =
        (muster(scenario, &scenario.sides, catalogue)?, Placing::of(scenario, atlas)?);
    let expected = overrides::apply(&scenario.overrides, &mut matchup, &mut placing, catalogue)?;
    overrides::settle(&mut matchup, placing, &expected)?;
    Ok(matchup)
}

/// These sides on the scenario's terms, in the pit and before any override.
pub(super) fn muster(
    scenario: &Scenario,
    sides: &[SideSpec],
    catalogue: &Catalogue,
) -> Result<Matchup, ScenarioError> {
    let mut options = Options::default();
    options.edition = catalogue.edition();
    (options.hit_points, options.damage) = (scenario.hit_points.0, scenario.damage.0);
    (options.sunlight, options.finish_downed) = (scenario.sunlight, scenario.finish_downed);

    let (mut teams, mut members) = (Vec::new(), Vec::new());
    for (side, spec) in sides.iter().enumerate() {
        let table = spec.to_table();
        let mut names = Vec::new();
        for (text, behind) in
            [(&table.creatures, false)].into_iter().chain(table.back_rank.iter().zip([true]))
        {
            let rank = look_up(text, catalogue, scenario.allows_paths)?;
            if members.len() + rank.size() > MOST_CREATURES {
                return invalid(format!("a fight can have {MOST_CREATURES} creatures at most"));
            }
            members.extend(
                rank.creatures().map(|it| Member::new(it.entry.clone(), side, behind || it.back_rank)),
            );
            let party = catalogue.party_called(text).map(str::to_owned).or_else(|| party_name(text));
            names.push(party.unwrap_or_else(|| rank.to_string()));
        }
        let mut terms = Side::default();
        terms.selector = table.selector.or(scenario.selector).map(|selector| selector.0);
        (terms.surprised, terms.in_lair) = (table.surprised, table.lair);
        teams.push(Team { name: table.name.unwrap_or_else(|| names.join(", ")), terms });
    }
    label(&mut members);
    let (name, overrides) = (scenario.name.clone(), scenario.overrides.clone());
    Ok(Matchup { name, options, teams, members, overrides, ground: Ground::default(), notes: Vec::new() })
}

pub(super) fn label(members: &mut [Member]) {
    let names: Vec<_> = members.iter().map(|member| member.entry.name()).collect();
    let labels: Vec<String> = labels(&names).map(Into::into).collect();
    members.iter_mut().zip(labels).for_each(|(member, label)| member.label = label);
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
