//! The page that gives the state of every monster's every feature.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use highlander_statblock::{Edition, Support};

use crate::{EDITIONS, monsters};

/// `UPDATE_DOCS=1 cargo test` writes it again.
#[test]
fn the_coverage_page_is_fresh() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/coverage.md");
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

fn page() -> String {
    let surveys = EDITIONS.map(Survey::of);
    format!(
        "# Coverage\n\n\
         Every feature and spell of every monster is in one of three states. A **modelled** one is run by the\n\
         engine. An **inert** one cannot change a fight in the pit, for the reason given. An **unmodelled** one\n\
         could, and is named in every result of a fight that its owner is in.\n\n\
         This page is generated from `bestiary/` by `UPDATE_DOCS=1 cargo test -p highlander-bestiary`. A feature\n\
         counts once for each monster that has it.\n\n\
         | Edition | Monsters | With nothing unmodelled | Modelled features | Inert | Unmodelled |\n\
         |---|---|---|---|---|---|\n{}{}",
        surveys.iter().map(Survey::summary).collect::<String>(),
        surveys.iter().map(Survey::tables).collect::<String>(),
    )
}

#[derive(Default)]
struct Survey {
    edition: Edition,
    monsters: usize,
    whole: usize,
    /// The counts of modelled, inert and unmodelled features.
    counts: [usize; 3],
    unmodelled_rows: String,
    inert_by_reason: BTreeMap<String, BTreeSet<String>>,
    rulings: BTreeMap<String, BTreeSet<String>>,
    monster_rows: String,
}

impl Survey {
    fn of(edition: Edition) -> Self {
        let mut survey = Self { edition, ..Self::default() };
        for monster in monsters(edition) {
            let [mut modelled, mut inert, mut unmodelled] = [const { Vec::new() }; 3];
            for feature in monster.checked().coverage() {
                let name = feature.name.as_str();
                match &feature.support {
                    Support::Modelled => modelled.push(name),
                    Support::Inert(reason) => {
                        inert.push(name);
                        survey.inert_by_reason.entry(reason.clone()).or_default().insert(name.to_owned());
                    }
                    Support::Unmodelled(missing) => {
                        unmodelled.push(name);
                        survey.unmodelled_rows += &format!("| {} | {name} | {missing} |\n", monster.name());
                    }
                }
            }
            for (name, ruling) in monster.checked().rulings() {
                survey.rulings.entry(ruling.to_owned()).or_default().insert(name.to_owned());
            }
            survey.monsters += 1;
            survey.whole += usize::from(unmodelled.is_empty());
            let states = [modelled, inert, unmodelled];
            survey.counts = std::array::from_fn(|state| survey.counts[state] + states[state].len());
            let cells = states.map(|names| names.join(", ")).join(" | ");
            survey.monster_rows += &format!("| {} | {cells} |\n", monster.name());
        }
        survey
    }

    fn summary(&self) -> String {
        let Self { edition, monsters, whole, counts: [modelled, inert, unmodelled], .. } = self;
        let share = 100.0 * *whole as f64 / *monsters as f64;
        format!("| {edition} | {monsters} | {whole} ({share:.1}%) | {modelled} | {inert} | {unmodelled} |\n")
    }

    fn tables(&self) -> String {
        let Self { edition, monster_rows, .. } = self;
        let unmodelled = match self.unmodelled_rows.as_str() {
            "" => "Nothing.\n".to_owned(),
            rows => format!("| Monster | Feature | What is missing |\n|---|---|---|\n{rows}"),
        };
        let inert_row = |(reason, names): (&String, &BTreeSet<String>)| {
            format!("| {} | {reason} |\n", Vec::from_iter(names.iter().map(String::as_str)).join(", "))
        };
        let inert_rows: String = self.inert_by_reason.iter().map(inert_row).collect();
        let ruling_rows: String = self.rulings.iter().map(inert_row).collect();
        format!(
            "\n## {edition}\n\n### Unmodelled in {edition}\n\n{unmodelled}\n\
             ### Inert in {edition}\n\n| Features | Why |\n|---|---|\n{inert_rows}\n\
             ### Rulings in {edition}\n\n| On | Ruling |\n|---|---|\n{ruling_rows}\n\
             ### Each monster of {edition}\n\n\
             | Monster | Modelled | Inert | Unmodelled |\n|---|---|---|---|\n{monster_rows}"
        )
    }
}
