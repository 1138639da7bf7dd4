//! Monster Combat's conclusions, each as figures and what it says of them.

use crate::scrape::{Filter, Scrape};

pub(crate) struct Claim {
    pub(crate) title: &'static str,
    /// What the rules have to do with it. It must be true whatever the figures are.
    pub(crate) note: &'static str,
    pub(crate) figures: Vec<Figure>,
}

pub(crate) struct Figure {
    pub(crate) name: String,
    pub(crate) claimed: Option<Claimed>,
    pub(crate) read: Box<dyn Fn(&Scrape) -> f64>,
}

#[derive(Clone, Copy)]
pub(crate) enum Claimed {
    Above(f64),
    Below(f64),
    /// Within a twentieth of this.
    Near(f64),
}

use Claimed::{Above, Below, Near};

fn figure(
    name: impl Into<String>,
    claimed: impl Into<Option<Claimed>>,
    read: impl Fn(&Scrape) -> f64 + 'static,
) -> Figure {
    Figure { name: name.into(), claimed: claimed.into(), read: Box::new(read) }
}

const SELECTORS: [&str; 5] = ["BiggestFirst", "HighestHealth", "LowestHealth", "Random", "SmallestFirst"];
const LANDED: (&str, &[&str]) = ("hitOrMiss", &["hit", "critical hit", "saved hit"]);

fn rolls(scrape: &Scrape, attack_type: &str, outcomes: &[&str]) -> f64 {
    scrape.count("attack_success", &[("attackType", &[attack_type]), ("hitOrMiss", outcomes)])
}

fn damage(scrape: &Scrape, attack_type: &str, outcome: &str) -> f64 {
    scrape.mean("round_attacks", &[("attackType", &[attack_type]), ("hitOrMiss", &[outcome])])
}

fn rounds(scrape: &Scrape, combatants: u8, filter: Filter) -> f64 {
    let combatants = format!("{combatants:02}");
    scrape.mean("encounter_rounds", &[&[("numCombatants", &[combatants.as_str()][..])], filter].concat())
}

fn rounds_with(scrape: &Scrape, selector: &str) -> f64 {
    scrape.mean("encounter_rounds", &[("targetSelector", &[selector])])
}

/// By how many rounds fights with `selector` outlast those of the other selector that `pick` chooses.
fn lead(scrape: &Scrape, selector: &str, pick: fn(f64, f64) -> f64) -> f64 {
    let others = SELECTORS.iter().filter(|other| **other != selector).map(|other| rounds_with(scrape, other));
    rounds_with(scrape, selector) - others.fold(f64::NAN, pick)
}

pub(crate) fn all() -> Vec<Claim> {
    let claim = |title, note, figures| Claim { title, note, figures };
    vec![
        claim(
            "Hits outnumber misses",
            "An attack hits when it meets the armor class. Strong monsters live longer, and so make more of the attacks.",
            vec![figure("Hits per miss", Above(1.0), |it| {
                rolls(it, "attack-ac", &["hit", "critical hit"])
                    / rolls(it, "attack-ac", &["miss", "critical miss"])
            })],
        ),
        claim(
            "The two criticals are equally common",
            "One d20 shows 1 as often as 20. But advantage nearly doubles the 20s and all but removes the 1s, \
             disadvantage does the reverse, and any melee hit on a paralyzed or unconscious target is critical.",
            vec![figure("Critical hits per critical miss", Near(1.0), |it| {
                rolls(it, "attack-ac", &["critical hit"]) / rolls(it, "attack-ac", &["critical miss"])
            })],
        ),
        claim(
            "Saves succeed more often than not",
            "A save adds the target's bonus to a d20, against the DC of the monster that forces it.",
            vec![figure("Successes per failure", Above(1.0), |it| {
                rolls(it, "attack-dc", &["saved hit"]) / rolls(it, "attack-dc", &["hit"])
            })],
        ),
        claim(
            "A critical hit does double damage, and a save half",
            "A critical hit doubles the dice but not the modifier. Some saves avoid all damage, and the hardest \
             saves guard against the most.",
            vec![
                figure("Damage of a critical hit over that of a hit", Near(2.0), |it| {
                    damage(it, "attack-ac", "critical hit") / damage(it, "attack-ac", "hit")
                }),
                figure("Damage after a save over that after a failure", Near(0.5), |it| {
                    damage(it, "attack-dc", "saved hit") / damage(it, "attack-dc", "hit")
                }),
            ],
        ),
        claim(
            "Poison and lightning are rare but heavy",
            "Rare is taken as under one in ten of the damage parts that land, and heavy as above their mean.",
            ["poison", "lightning"].into_iter().flat_map(rare_but_heavy).collect(),
        ),
        claim(
            "Fights grow longer with more combatants",
            "Each combatant adds hit points to get through, and attacks to get through them with.",
            (2..=6)
                .map(|count| figure(format!("Rounds with {count}"), None, move |it| rounds(it, count, &[])))
                .chain([figure("The least that one more combatant adds", Above(0.0), |it| {
                    (2..6)
                        .map(|count| rounds(it, count + 1, &[]) - rounds(it, count, &[]))
                        .fold(f64::NAN, f64::min)
                })])
                .collect(),
        ),
        claim(
            "Fights grow shorter with a size gap",
            "The gap is the largest size less the smallest, from Tiny 0 to Gargantuan 5.",
            [2, 4].into_iter().flat_map(size_gap).collect(),
        ),
        claim(
            "BiggestFirst is the slowest selector, and Random the quickest",
            "These are the fights of 3 to 6 combatants, in which everyone uses the same selector.",
            (SELECTORS.into_iter())
                .map(|name| figure(format!("Rounds with {name}"), None, move |it| rounds_with(it, name)))
                .chain([
                    figure("BiggestFirst less the slowest other", Above(0.0), |it| {
                        lead(it, "BiggestFirst", f64::max)
                    }),
                    figure("Random less the quickest other", Below(0.0), |it| lead(it, "Random", f64::min)),
                ])
                .collect(),
        ),
    ]
}

fn rare_but_heavy(name: &'static str) -> [Figure; 2] {
    let over_all = move |read: fn(&Scrape, &str, Filter) -> f64| {
        move |it: &Scrape| {
            read(it, "round_attacks", &[LANDED, ("damageType", &[name])])
                / read(it, "round_attacks", &[LANDED])
        }
    };
    [
        figure(format!("Share of parts that are {name}"), Below(0.1), over_all(Scrape::count)),
        figure(format!("Mean {name} damage over the mean of all"), Above(1.0), over_all(Scrape::mean)),
    ]
}

fn size_gap(count: u8) -> [Figure; 3] {
    let narrow = move |it: &Scrape| rounds(it, count, &[("sizeDelta", &["00", "01"])]);
    let wide = move |it: &Scrape| rounds(it, count, &[("sizeDelta", &["03", "04", "05"])]);
    [
        figure(format!("Rounds with {count}, at a gap of 0 or 1"), None, narrow),
        figure(format!("Rounds with {count}, at a gap of 3 to 5"), None, wide),
        figure(format!("What the wider gap adds with {count}"), Below(0.0), move |it| wide(it) - narrow(it)),
    ]
}
