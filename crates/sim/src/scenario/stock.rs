//! A scenario's own monsters, put into a catalogue.

use highlander_bestiary::{Catalogue, Findings, Found};
use highlander_engine::MOST_CREATURES;
use highlander_statblock::Edition;

use super::definition::{FORMAT, newer_format};
use super::{Scenario, ScenarioError, invalid};

impl Scenario {
    /// `catalogue` with the scenario's own monsters in it.
    pub fn stocked(&self, catalogue: &Catalogue) -> Result<Catalogue, ScenarioError> {
        if let Some(format) = self.format.filter(|format| *format != FORMAT) {
            return invalid(newer_format(format));
        }
        if !self.bestiary.is_empty() {
            return invalid("only a scenario file can have `bestiary`; put the stat blocks in `monsters`");
        }
        if let Some(edition) = self.edition.filter(|edition| *edition != catalogue.edition()) {
            return invalid(format!(
                "the scenario is for {edition}, and the monsters are of {}",
                catalogue.edition()
            ));
        }
        let mut own = Vec::new();
        for (place, monster) in self.monsters.iter().enumerate() {
            own.extend(inline(monster, &format!("monsters[{place}]"), catalogue.edition())?);
            if own.len() > MOST_CREATURES {
                return invalid(format!("`monsters` can hold {MOST_CREATURES} stat blocks at most"));
            }
        }
        let mut catalogue = catalogue.clone();
        catalogue.add(self.filed.iter().cloned())?;
        catalogue.add(own)?;
        Ok(catalogue)
    }
}

fn inline(monster: &toml::Value, place: &str, edition: Edition) -> Result<Vec<Found>, ScenarioError> {
    match monster {
        toml::Value::String(text) => {
            let mut findings = Findings::new(edition);
            findings.read_from(text.as_bytes(), place);
            sound(findings)
        }
        toml::Value::Table(table) => match Found::all_in_toml(&table.to_string(), place, edition) {
            Ok(all) => Ok(all.into_iter().map(Found::without_lines).collect()),
            Err(highlander_bestiary::Error::Unusable { problem, .. }) => {
                invalid(format!("{place}: {}", problem.message))
            }
            Err(error) => Err(error.into()),
        },
        _ => invalid(format!("{place} must be a stat block: the text of a file, or an object")),
    }
}

pub(super) fn sound(findings: Findings) -> Result<Vec<Found>, ScenarioError> {
    let (monsters, errors) = findings.into_parts();
    errors.into_iter().next().map_or(Ok(monsters), |error| Err(error.into()))
}
