//! Terms that were asked for, and can change nothing in this fight.

use highlander_statblock::Fact;

use super::features::{asks, has, has_lair};
use crate::Matchup;

pub(crate) fn idle_overrides(matchup: &Matchup) -> Vec<String> {
    let mut reasons = Vec::new();
    let is_asked = |change: &str| matchup.overrides.iter().any(|it| it.to_lowercase().contains(change));
    for (side, team) in matchup.teams.iter().enumerate() {
        let (name, members) = (&team.name, matchup.members_of(side));
        if is_asked("back rank") && members.clone().all(|it| it.back_rank) {
            reasons.push(format!("`back rank`, since {name} has no front to stand behind"));
        }
        if team.terms.in_lair && !members.clone().any(|it| has_lair(&it.entry)) {
            reasons.push(format!("`lair`, since nobody of {name} fights otherwise in one"));
        }
        let enemies = matchup.members.iter().filter(|it| it.side != side).collect::<Vec<_>>();
        if is_asked("selector")
            && team.terms.selector.is_some()
            && matches!(enemies[..], [only] if !only.entry.profile().calls_others())
        {
            reasons.push(format!("`selector`, since {name} has one enemy to choose from"));
        }
    }
    let minds_the_sun = || matchup.entries().any(|it| has(it, |feature| asks(feature, &Fact::Sunlight)));
    if matchup.options.sunlight && matchup.ground.map().is_none() && !minds_the_sun() {
        reasons.push("`sunlight`, since nobody here minds it".to_owned());
    }
    if matchup.options.finish_downed && !matchup.members.iter().any(|it| it.is_character()) {
        reasons.push("`finish downed`, since there is no character".to_owned());
    }
    let derived = reasons.into_iter().map(|reason| format!("An override changes nothing: {reason}."));
    derived.chain(matchup.notes.iter().cloned()).collect()
}
