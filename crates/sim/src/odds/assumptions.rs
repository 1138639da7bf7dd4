//! The assumptions of the pit or a map, each named only where it could change this fight.

use highlander_engine::Straits;
use highlander_runs::{Itinerary, Member};
use highlander_statblock::{DamageType, Edition, Fact, Target};

use super::features::{asks, bane, deals, has, has_lair, is_stealthy, shoots_far};
use super::idle_overrides;
use crate::Matchup;

pub(super) fn assumptions(matchup: &Matchup) -> Vec<String> {
    let is_fresh =
        matchup.members.iter().all(|it| it.hit_points.is_none() && it.straits == Straits::default());
    of_a_fight(matchup, if is_fresh { "start fully rested" } else { "have all that no override takes away" })
}

pub(crate) fn assumptions_of_a_day(Itinerary { legs }: &Itinerary) -> Vec<String> {
    let mut notes: Vec<_> = legs
        .iter()
        .flat_map(|leg| of_a_fight(&leg.matchup, "carry what they have from fight to fight"))
        .collect();
    // What one fight has no use for, another may.
    notes.retain(|note| {
        legs.iter().all(|leg| idle_overrides(&leg.matchup).contains(note)) || !note.starts_with("An override")
    });
    notes.extend(legs.iter().any(|leg| leg.respite.is_some()).then(|| {
        "Ten minutes pass between fights. The party heals those at half their hit points or less, and goes on whatever it has left."
            .to_owned()
    }));
    let party = legs.iter().take(1).flat_map(|leg| leg.matchup.members_of(0));
    for member in party {
        let features = member.entry.checked().features().iter().map(|(_, feature)| feature);
        let unused = features.filter(|it| it.recovery.as_ref().is_some_and(|it| it.unmodelled));
        notes.extend(
            unused.map(|it| format!("Nothing is made of {} between fights ({}).", it.name, member.label)),
        );
    }
    notes
}

/// `start` says how its characters do.
fn of_a_fight(matchup: &Matchup, start: &str) -> Vec<String> {
    let mut notes = idle_overrides(matchup);
    let mut note = |about: &dyn Fn(&Member) -> bool, text: &str| {
        let mut names: Vec<_> =
            matchup.members.iter().filter(|it| about(it)).map(|it| it.entry.name()).collect();
        names.sort_unstable();
        names.dedup();
        notes.extend((!names.is_empty()).then(|| format!("{text} ({}).", names.join(", "))));
    };
    let enemies = |member: &Member| {
        let side = member.side;
        matchup.members.iter().filter(move |other| other.side != side)
    };
    let speed = |member: &Member| member.entry.block().speed;
    let in_the_pit = matchup.ground.map().is_none();

    note(
        &|it| in_the_pit && speed(it).fly > 0 && enemies(it).any(|enemy| speed(enemy).fly == 0),
        "A flyer never leaves reach",
    );
    note(&|it| in_the_pit && speed(it).burrow > 0, "A burrower never goes to ground");
    note(
        &|it| in_the_pit && speed(it).swim > 0 && speed(it).walk <= 10 && speed(it).fly == 0,
        "The pit is dry, and a swimmer fights in it unhindered",
    );
    note(
        &|it| {
            in_the_pit
                && shoots_far(&it.entry)
                && enemies(it).any(|enemy| !has(&enemy.entry, |feature| feature.range.is_some()))
        },
        "Range gives no free shots before the enemy closes in",
    );
    note(
        &|it| {
            in_the_pit
                && has(&it.entry, |feature| matches!(feature.target, Some(Target::Area(..))))
                && enemies(it).count() > 1
        },
        "An area catches a number of enemies set by its size, and never an ally",
    );
    note(
        &|it| is_stealthy(&it.entry) && !enemies(it).any(|enemy| matchup.teams[enemy.side].terms.surprised),
        match in_the_pit {
            true => "Nobody hides, or surprises a side that is not set `surprised`",
            false => "Nobody starts hidden, or surprises a side that is not set `surprised`",
        },
    );
    note(
        &|it| !matchup.options.sunlight && has(&it.entry, |feature| asks(feature, &Fact::Sunlight)),
        "There is no sunlight unless `sunlight` is set",
    );
    note(
        &|it| !matchup.teams[it.side].terms.in_lair && has_lair(&it.entry),
        "Nobody is in a lair unless its side is set `lair`",
    );
    note(
        &|it| in_the_pit && it.back_rank,
        "Melee attackers that cannot fly do not reach a back rank while its front stands",
    );

    for member in &matchup.members {
        let stops = |bane| enemies(member).any(|enemy| deals(&enemy.entry, bane));
        let Some(bane) = bane(&member.entry).filter(|bane| !stops(*bane)) else { continue };
        let (name, bane) = (member.entry.name(), bane.iter().map(DamageType::word).collect::<Vec<_>>());
        let note = format!(
            "Nobody here can keep a {name} down, which takes {} damage. It counts as beaten once its whole side \
             is down, though it would get up again.",
            bane.join(" or ")
        );
        notes.extend((!notes.contains(&note)).then_some(note));
    }
    if matchup.members.iter().any(Member::is_character) {
        let morale = if in_the_pit { "never flee" } else { "flee only if `flees at` is set" };
        let follows =
            |edition| matchup.members.iter().any(|it| it.is_character() && it.entry.edition() == edition);
        let books = [(Edition::E2014, "SRD 5.1"), (Edition::E2024, "SRD 5.2.1")];
        let books: Vec<_> =
            books.into_iter().filter(|(edition, _)| follows(*edition)).map(|(_, book)| book).collect();
        let books = books.join(" or ");
        notes.push(format!("Characters follow the {books} classes and spells, {start}, and {morale}."));
        notes.push(match matchup.options.finish_downed {
            true => "Downed characters are attacked until they are dead.".to_owned(),
            false => "Nobody attacks a downed character unless `finish downed` is set.".to_owned(),
        });
        notes.push(
            "After the fight the winners tend their dying but raise no dead, and the losers' dying die."
                .to_owned(),
        );
    }
    notes
}
