//! Whom an override is for.

use highlander_bestiary::Catalogue;
use highlander_runs::{Matchup, Member};
use highlander_statblock::{nearest, slug};

use super::numbers::Refusal;

/// Whether `who` names a side, and not creatures. A side of one goblin is called `Goblin`, which is the creature.
pub(super) fn is_a_side(who: &str, matchup: &Matchup) -> bool {
    let wanted = slug(who);
    let is_named = matchup.teams.iter().any(|team| slug(&team.name) == wanted)
        && matchup.members.iter().all(|member| member.entry.slug() != wanted);
    is_named
        || wanted == "party"
        || wanted.strip_prefix("side-").is_some_and(|it| it.parse::<usize>().is_ok())
}

/// The places of the creatures that `who` means: `troll`, `goblin 2`, `party`, `side 1` or `side 2 troll`.
pub(super) fn choose(who: &str, matchup: &Matchup, catalogue: &Catalogue) -> Result<Vec<usize>, Refusal> {
    let wanted = slug(who);
    let numbered = wanted.strip_prefix("side-").map(|rest| rest.split_once('-').unwrap_or((rest, "")));
    let (side, name) = match numbered.and_then(|(number, name)| Some((number.parse::<usize>().ok()?, name))) {
        Some((number, name)) if (1..=matchup.teams.len()).contains(&number) => (Some(number - 1), name),
        Some(_) => return Err(format!("the sides are numbered from 1 to {}", matchup.teams.len())),
        None => (None, wanted.as_str()),
    };
    let singular = catalogue.find(name).ok();
    let is_meant = |member: &Member| {
        let own = member.entry.slug();
        let class =
            own.rsplit_once('-').filter(|(_, level)| level.parse::<u8>().is_ok()).map(|(class, _)| class);
        (name.is_empty() && side.is_some())
            || [own, &slug(&member.label), &slug(&matchup.teams[member.side].name)].contains(&name)
            || singular.as_ref().is_some_and(|entry| entry.slug() == own)
            || (member.is_character() && (name == "party" || class == Some(name)))
    };
    let present =
        || matchup.members.iter().enumerate().filter(|(_, it)| side.is_none_or(|side| it.side == side));
    let chosen: Vec<_> = present().filter(|(_, member)| is_meant(member)).map(|(place, _)| place).collect();
    if chosen.is_empty() {
        let near = nearest(name, present().map(|(_, member)| member.entry.slug())).join("` or `");
        return Err(format!(
            "`{who}` is nobody in this fight; did you mean `{near}`? `party` and `side 1` work too"
        ));
    }
    Ok(chosen)
}
