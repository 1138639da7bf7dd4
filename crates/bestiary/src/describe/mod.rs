//! A stat block for people to read: what the engine will do, with shared traits and spells written out.

mod outline;

use std::fmt::{self, Display};

use highlander_statblock::{Ability, Checked, Edition, Feature, Section, StatBlock, Support};

use crate::Entry;
use crate::review::missing_on_a_map;
use outline::{Outline, joined};

const HEADINGS: [(Section, &str); 6] = [
    (Section::Trait, "Traits"),
    (Section::Action, "Actions"),
    (Section::BonusAction, "Bonus actions"),
    (Section::Reaction, "Reactions"),
    (Section::LegendaryAction, "Legendary actions"),
    (Section::Part, "Used by other features"),
];

impl Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut outline = Outline::default();
        creature(&mut outline, self.checked(), self.edition());
        outline.fmt(f)
    }
}

fn creature(outline: &mut Outline, checked: &Checked, edition: Edition) {
    head(outline, checked.block(), edition);
    for (section, heading) in HEADINGS {
        let features =
            checked.features().iter().filter(|(home, _)| *home == section).map(|(_, feature)| feature);
        let features: Vec<_> =
            features.filter(|feature| feature.is_active() || !feature.passive.is_empty()).collect();
        if features.is_empty() {
            continue;
        }
        outline.line("");
        let heading = match section {
            Section::LegendaryAction => {
                format!("{heading} ({} a round)", checked.block().legendary_uses.unwrap_or(3))
            }
            _ => heading.to_owned(),
        };
        outline.under(heading, |outline| {
            for castings in features.chunk_by(|a, b| a.name == b.name && a.slot.is_some() && b.slot.is_some())
            {
                weakest_casting(outline, castings);
            }
        });
    }
    let idle: Vec<_> = checked.idle_in_the_pit().collect();
    let (mut inert, mut missing) = (Vec::new(), Vec::new());
    for entry in checked.coverage() {
        match &entry.support {
            Support::Inert(reason) => inert.push((entry.name.as_str(), reason)),
            Support::Unmodelled(what) => missing.push((entry.name.as_str(), what)),
            Support::Modelled => {}
        }
    }
    let (idle, inert): (Vec<_>, Vec<_>) = inert.into_iter().partition(|(name, _)| idle.contains(name));
    excuses(outline, "No effect in the pit or on a map", inert);
    excuses(outline, "No effect in the pit, but matters on a map", idle);
    excuses(outline, "Not modelled", missing);
    excuses(outline, "Not modelled on a map", missing_on_a_map(checked));
    let here: Vec<_> = checked.rulings().collect();
    let there = checked.on_a_map().rulings().filter(|ruling| !here.contains(ruling));
    let there = there.map(|(name, ruling)| format!("{name}, on a map: {ruling}"));
    let mut rulings: Vec<_> =
        here.iter().map(|(name, ruling)| format!("{name}: {ruling}")).chain(there).collect();
    rulings.dedup();
    if !rulings.is_empty() {
        outline.line("");
        outline.under("Rulings", |outline| rulings.iter().for_each(|ruling| outline.line(ruling)));
    }
    for minion in checked.minions() {
        outline.line("");
        outline.under("It can summon", |outline| creature(outline, minion, edition));
    }
}

fn head(outline: &mut Outline, block: &StatBlock, edition: Edition) {
    outline.line(&block.name);
    let tags =
        if block.tags.is_empty() { String::new() } else { format!(" ({})", joined(&block.tags, ", ")) };
    let rank = block.level.map_or(format!("CR {}", block.challenge_rating), |level| format!("level {level}"));
    let kind =
        [format!("{} {}{tags}", block.size, block.creature_type)].into_iter().chain(block.alignment.clone());
    outline.line(joined(kind.chain([rank, format!("{edition} rules")]).chain(block.source.clone()), ", "));
    outline.line("");

    let (dice, speed, senses) = (block.hit_points.0, block.speed, block.senses);
    let hit_dice = if dice.count == 0 { String::new() } else { format!(" ({dice})") };
    let scores = Ability::ALL.iter().map(|&ability| format!("{ability} {}", block.abilities.score(ability)));
    let saves = Ability::ALL.iter().map(|&ability| format!("{ability} {:+}", block.save(ability)));
    let flight = if speed.hover { "hover" } else { "fly" };
    let slots = (1..=9).filter(|&level| block.slots(level) > 0);
    let rows = [
        ("Armor class", block.armor_class.to_string()),
        ("Hit points", format!("{}{hit_dice}", dice.average().max(1))),
        ("Initiative", format!("{:+}", block.initiative_bonus())),
        (
            "Speed",
            distances(&[
                ("walk", speed.walk),
                ("burrow", speed.burrow),
                ("climb", speed.climb),
                (flight, speed.fly),
                ("swim", speed.swim),
            ]),
        ),
        ("Abilities", joined(scores, ", ")),
        ("Saves", joined(saves, ", ")),
        ("Skills", joined(block.skills.iter().map(|(skill, bonus)| format!("{skill} {bonus:+}")), ", ")),
        (
            "Senses",
            distances(&[
                ("blindsight", senses.blindsight),
                ("darkvision", senses.darkvision),
                ("tremorsense", senses.tremorsense),
                ("truesight", senses.truesight),
            ]),
        ),
        ("Vulnerable to", joined(&block.vulnerabilities, "; ")),
        ("Resists", joined(&block.resistances, "; ")),
        ("Immune to", joined(&block.immunities, "; ")),
        ("Cannot be", joined(&block.condition_immunities, ", ")),
        ("Spell slots", joined(slots.map(|level| format!("{} of level {level}", block.slots(level))), ", ")),
    ];
    for (label, value) in rows.iter().filter(|(_, value)| !value.is_empty()) {
        outline.line(format!("{label:15}{value}"));
    }
}

fn distances(all: &[(&str, u16)]) -> String {
    joined(all.iter().filter(|(_, feet)| *feet > 0).map(|(what, feet)| format!("{what} {feet} ft")), ", ")
}

/// A spell is written out for each slot that can pay for it; the reader needs only the first.
fn weakest_casting(outline: &mut Outline, castings: &[&Feature]) {
    let Some(weakest) = castings.iter().min_by_key(|casting| casting.slot) else { return };
    let grows = castings.iter().any(|casting| {
        let mut lowered = (*casting).clone();
        (lowered.slot, lowered.spell) = (weakest.slot, weakest.spell);
        lowered != **weakest
    });
    outline.feature(weakest, grows.then_some("stronger with a higher slot"));
}

/// Lists features under the reason that they share.
fn excuses<'c>(
    outline: &mut Outline,
    heading: &str,
    features: impl IntoIterator<Item = (&'c str, &'c String)>,
) {
    let mut groups: Vec<(&String, Vec<&str>)> = Vec::new();
    for (name, reason) in features {
        match groups.iter_mut().find(|(known, _)| *known == reason) {
            Some((_, names)) => names.push(name),
            None => groups.push((reason, vec![name])),
        }
    }
    if !groups.is_empty() {
        outline.line("");
        outline.under(heading, |outline| {
            groups.iter().for_each(|(reason, names)| outline.line(format!("{}: {reason}", names.join(", "))));
        });
    }
}
