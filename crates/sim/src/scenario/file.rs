//! The scenario file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use highlander_bestiary::Findings;
use highlander_statblock::{Edition, Problem};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::definition::{FORMAT, newer_format};
use super::stock::sound;
use super::{Scenario, ScenarioError, invalid};

const MOST_BYTES: u64 = 16 << 20;

/// Reads the file of a scenario, or of another question.
pub fn read_file<T: DeserializeOwned>(path: &Path) -> Result<T, ScenarioError> {
    let place = path.display();
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes)) {
        Err(cause) => return invalid(format!("{place}: {cause}")),
        Ok(length) if length as u64 > MOST_BYTES => {
            return invalid(format!("{place}: it is too large for a scenario"));
        }
        Ok(_) => {}
    }
    highlander_import::decode(&bytes).and_then(|text| from_toml(&text)).or_else(
        |Problem { line, message, .. }| {
            invalid(format!("{place}{}: {message}", line.map(|line| format!(":{line}")).unwrap_or_default()))
        },
    )
}

fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }

    // A newer format explains any other error, so it is reported first.
    if let Ok(Version { format }) = toml::from_str(text)
        && format != FORMAT
    {
        return Err(Problem::new(newer_format(format)));
    }
    toml::from_str(text).map_err(|error| Problem::of_toml(&error, text))
}

impl Scenario {
    /// Reads a scenario file, and the monster files that its `bestiary` names, which are relative to it,
    /// as its maps are. An `edition` takes the place of the file's.
    pub fn read(path: &Path, edition: Option<Edition>) -> Result<Self, ScenarioError> {
        let scenario: Self = read_file(path)?;
        if scenario.sides.is_empty() {
            let example = r#"`sides = ["party-5", "2 troll"]`"#;
            return invalid(format!("{}: a scenario needs `sides`, such as {example}", path.display()));
        }
        scenario.filed_at(path, edition)
    }

    /// Reads the files that it names, as if it had come from the file at `path`.
    #[doc(hidden)]
    pub fn filed_at(mut self, path: &Path, edition: Option<Edition>) -> Result<Self, ScenarioError> {
        self.edition = edition.or(self.edition);
        self.load_bestiary(path.parent().unwrap_or(Path::new("")), Edition::default())?;
        Ok(self)
    }

    fn load_bestiary(&mut self, folder: &Path, inherited: Edition) -> Result<(), ScenarioError> {
        let edition = self.edition.unwrap_or(inherited);
        let mut findings = Findings::new(edition);
        self.bestiary.drain(..).for_each(|path| findings.read_path(&folder.join(path)));
        (self.filed, self.folder) = (sound(findings)?, Some(folder.to_owned()));
        self.compare.as_mut().map_or(Ok(()), |other| other.load_bestiary(folder, edition))
    }
}
