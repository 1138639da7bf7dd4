//! A sweep: one scenario for each value of a placeholder.

use highlander_bestiary::Catalogue;
use highlander_runs::Matchup;

use super::{Scenario, ScenarioError, invalid};
use crate::grounds::Atlas;

/// Makes a line-up or a day of a scenario, given a catalogue that has its own monsters.
pub(super) type Resolve<T> = fn(&Scenario, &Catalogue, &mut Atlas) -> Result<T, ScenarioError>;

/// The name of a placeholder, and each value with what it gives.
type Points<T> = (String, Vec<(String, T)>);

const MOST_POINTS: usize = 100;

const EXAMPLES: &str =
    "write one like `n=1..8`, `hp=10..100 by 10`, `foe=troll,ogre` or `distance=30..120 by 30`";

impl Scenario {
    /// The name of its sweep's placeholder, and each value with its line-up; `None` if it has no sweep.
    #[expect(clippy::type_complexity, reason = "a name and its points")]
    pub fn sweep_points(
        &self,
        catalogue: &Catalogue,
    ) -> Result<Option<(String, Vec<(String, Matchup)>)>, ScenarioError> {
        self.points(catalogue, super::matchup::resolve)
    }

    pub(super) fn points<T>(
        &self,
        catalogue: &Catalogue,
        resolve: Resolve<T>,
    ) -> Result<Option<Points<T>>, ScenarioError> {
        let Some(sweep) = &self.sweep else { return Ok(None) };
        let Some((name, values)) = read(sweep) else {
            return invalid(format!("`{sweep}` is not a sweep; {EXAMPLES}"));
        };
        if values.len() > MOST_POINTS {
            return invalid(format!("a sweep can have {MOST_POINTS} values at most"));
        }
        let placeholder = format!("{{{name}}}");
        let mut template = Self { monsters: Vec::new(), filed: Vec::new(), ..self.clone() };
        if !template.texts_mut().any(|text| text.contains(&placeholder)) {
            if !["distance", "ground"].contains(&name) {
                return invalid(format!(
                    "no side or override has `{placeholder}` in it, so the sweep would vary nothing"
                ));
            }
            template.overrides.push(format!("{name} {placeholder}"));
        }
        let (catalogue, mut atlas) = (self.stocked(catalogue)?, self.atlas());
        let points = values.into_iter().map(|value| {
            let mut point = template.clone();
            point.texts_mut().for_each(|text| *text = text.replace(&placeholder, &value));
            match resolve(&point, &catalogue, &mut atlas) {
                Ok(matchup) => Ok((value, matchup)),
                Err(error) => invalid(format!("with {name} = {value}: {error}")),
            }
        });
        Ok(Some((name.to_owned(), points.collect::<Result<_, _>>()?)))
    }

    fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.sides.iter_mut().flat_map(|side| side.texts_mut()).chain(&mut self.overrides)
    }
}

/// Gives one value more than a sweep can have, at most.
fn read(sweep: &str) -> Option<(&str, Vec<String>)> {
    let (name, values) = sweep.split_once('=').map(|(name, values)| (name.trim(), values.trim()))?;
    let values: Vec<_> = match values.split_once("..").filter(|_| !values.contains('/')) {
        Some((first, rest)) => {
            let (last, step) = rest.split_once("by").unwrap_or((rest, "1"));
            let [first, last] = [first, last].map(|number| number.trim().parse::<i32>().ok());
            let step = step.trim().parse().ok().filter(|step| *step > 0)?;
            (first?..=last?).step_by(step).take(MOST_POINTS + 1).map(|value| value.to_string()).collect()
        }
        None => values.split(',').take(MOST_POINTS + 1).map(|value| value.trim().to_owned()).collect(),
    };
    let is_word = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let is_sound = !values.is_empty() && values.iter().all(|value| (1..=200).contains(&value.len()));
    (is_word && is_sound).then_some((name, values))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_includes_both_ends() {
        let values = |sweep| read(sweep).unwrap().1.join(" ");
        assert_eq!(values("n=1..4"), "1 2 3 4");
        assert_eq!(values("n = -2..4 by 3"), "-2 1 4");
        assert_eq!(values("foe=troll, 2 ogre"), "troll 2 ogre");
    }

    #[test]
    fn nonsense_is_no_sweep() {
        for sweep in ["1..4", "n=", "n=4..1", "n=1..4 by 0", "n=a..b", "=1..4", "n=1,,2"] {
            assert_eq!(read(sweep), None, "{sweep}");
        }
    }
}
