//! The page that gives the state of every monster's every feature.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use highlander_statblock::{Edition, Support};

use crate::{EDITIONS, monsters};

/// `UPDATE_DOCS=1 cargo test` writes it again.
#[test]
fn the_coverage_page_is_fresh() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/generated/coverage.md");
    let page = page();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == page, "coverage.md is stale: run with UPDATE_DOCS=1");
}

#[test]
fn nine_monsters_in_ten_have_nothing_unmodelled() {
    for survey in EDITIONS.map(Survey::of) {
        assert!(survey.whole * 10 >= survey.monsters * 9, "{}", survey.summary());
    }
}

#[test]
fn nineteen_monsters_in_twenty_run_whole_on_a_map() {
    for survey in EDITIONS.map(Survey::of) {
        assert!(survey.whole_on_a_map * 100 >= survey.monsters * 95, "{}", survey.summary());
    }
}

fn page() -> String {
    let surveys = EDITIONS.map(Survey::of);
    format!(
        "# Coverage\n\n\
         Every feature and spell of every monster is in one of three states. A **modelled** one is run by the\n\
         engine. An **inert** one cannot change a fight, for the reason given. An **unmodelled** one could, and\n\
         is named in every result of a fight that its owner is in.\n\n\
         A feature that is **idle in the pit** is inert there and matters on a map; the pit's results name it. A\n\
         monster runs **whole** on a ground if nothing of it, or of what it summons, is unmodelled there.\n\n\
         This page is generated from `bestiary/` by `UPDATE_DOCS=1 cargo test -p highlander-bestiary`. A feature\n\
         counts once for each monster that has it.\n\n\
         | Edition | Monsters | Whole in the pit | Whole on a map | Features modelled in the pit | Idle in the pit | \
         Inert everywhere | Unmodelled in the pit | Unmodelled on a map |\n\
         |---|---|---|---|---|---|---|---|---|\n{}{}",
        surveys.iter().map(Survey::summary).collect::<String>(),
        surveys.iter().map(Survey::tables).collect::<String>(),
    )
}

#[derive(Default)]
struct Survey {
    edition: Edition,
    monsters: usize,
    whole: usize,
    whole_on_a_map: usize,
    /// The counts of features, in the order of the page's columns.
    counts: [usize; 5],
    unmodelled_rows: String,
    inert_by_reason: BTreeMap<String, BTreeSet<String>>,
    idle_by_reason: BTreeMap<String, BTreeSet<String>>,
    rulings: BTreeMap<String, BTreeSet<String>>,
    monster_rows: String,
}

impl Survey {
    fn of(edition: Edition) -> Self {
        let mut survey = Self { edition, ..Self::default() };
        for monster in monsters(edition) {
            let [mut modelled, mut inert, mut unmodelled] = [const { Vec::new() }; 3];
            let (idle, there) =
                (Vec::from_iter(monster.checked().idle_in_the_pit()), monster.on_a_map().unwrap());
            for feature in monster.checked().coverage() {
                let name = feature.name.as_str();
                match &feature.support {
                    Support::Modelled => modelled.push(name),
                    Support::Inert(reason) if idle.contains(&name) => {
                        survey.idle_by_reason.entry(reason.clone()).or_default().insert(name.to_owned());
                    }
                    Support::Inert(reason) => {
                        inert.push(name);
                        survey.inert_by_reason.entry(reason.clone()).or_default().insert(name.to_owned());
                    }
                    Support::Unmodelled(missing) => {
                        unmodelled.push(name);
                        let place = if there.checked().coverage().contains(feature) {
                            "everywhere"
                        } else {
                            "in the pit"
                        };
                        survey.unmodelled_rows +=
                            &format!("| {} | {name} | {place} | {missing} |\n", monster.name());
                    }
                }
            }
            for feature in
                there.checked().coverage().iter().filter(|it| !monster.checked().coverage().contains(it))
            {
                if let Support::Unmodelled(missing) = &feature.support {
                    survey.unmodelled_rows +=
                        &format!("| {} | {} | on a map | {missing} |\n", monster.name(), feature.name);
                }
            }
            for (name, ruling) in
                there.checked().rulings().filter(|it| monster.checked().rulings().all(|own| own != *it))
            {
                survey.rulings.entry(format!("On a map: {ruling}")).or_default().insert(name.to_owned());
            }
            for (name, ruling) in monster.checked().rulings() {
                survey.rulings.entry(ruling.to_owned()).or_default().insert(name.to_owned());
            }
            survey.monsters += 1;
            survey.whole += usize::from(monster.profile().unmodelled().is_empty());
            survey.whole_on_a_map += usize::from(there.unmodelled().is_empty());
            let states = [modelled, idle, inert, unmodelled, there.checked().unmodelled().collect()];
            survey.counts = std::array::from_fn(|state| survey.counts[state] + states[state].len());
            let cells = states.map(|names| names.join(", ")).join(" | ");
            survey.monster_rows += &format!("| {} | {cells} |\n", monster.name());
        }
        survey
    }

    fn summary(&self) -> String {
        let Self { edition, monsters, .. } = self;
        let share = |whole: usize| format!("{whole} ({:.1}%)", 100.0 * whole as f64 / *monsters as f64);
        let [in_the_pit, on_a_map] = [self.whole, self.whole_on_a_map].map(share);
        let counts = self.counts.map(|count| count.to_string()).join(" | ");
        format!("| {edition} | {monsters} | {in_the_pit} | {on_a_map} | {counts} |\n")
    }

    fn tables(&self) -> String {
        let Self { edition, monster_rows, .. } = self;
        let unmodelled = match self.unmodelled_rows.as_str() {
            "" => "Nothing.\n".to_owned(),
            rows => format!("| Monster | Feature | Where | What is missing |\n|---|---|---|---|\n{rows}"),
        };
        let inert_row = |(reason, names): (&String, &BTreeSet<String>)| {
            format!("| {} | {reason} |\n", Vec::from_iter(names.iter().map(String::as_str)).join(", "))
        };
        let inert_rows: String = self.inert_by_reason.iter().map(inert_row).collect();
        let idle_rows: String = self.idle_by_reason.iter().map(inert_row).collect();
        let ruling_rows: String = self.rulings.iter().map(inert_row).collect();
        format!(
            "\n## {edition}\n\n### Unmodelled in {edition}\n\n{unmodelled}\n\
             ### Idle in the pit in {edition}\n\n| Features | Why |\n|---|---|\n{idle_rows}\n\
             ### Inert in {edition}\n\n| Features | Why |\n|---|---|\n{inert_rows}\n\
             ### Rulings in {edition}\n\n| On | Ruling |\n|---|---|\n{ruling_rows}\n\
             ### Each monster of {edition}\n\n\
             | Monster | Modelled in the pit | Idle in the pit | Inert everywhere | Unmodelled in the pit | \
             Unmodelled on a map |\n|---|---|---|---|---|---|\n{monster_rows}"
        )
    }
}
