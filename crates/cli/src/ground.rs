//! The arguments that say where a fight is.

use clap::Args;
use highlander_sim::grounds::{Atlas, GroundError};
use highlander_sim::{Ground, Scenario};

use crate::failure::{Failure, Outcome};

/// The flags of a command that can fight on a map.
#[derive(Args, Debug)]
#[command(next_help_heading = "Ground")]
pub(crate) struct Site {
    /// Where the fight is: pit, open, room, corridor, rampart, forest, lake, or the path of a map file or a
    /// Universal VTT file [default: pit]
    #[arg(long, value_name = "NAME|PATH")]
    ground: Option<String>,

    /// On a map, the feet between the sides' nearest creatures at the start, from 5 (adjacent) to 600
    /// [default: the map's own starting places]
    #[arg(long, value_name = "FEET", value_parser = distance, allow_negative_numbers = true)]
    distance: Option<Distance>,

    /// A side's starting places, as columns and rows from 0: "1,4 1,5". Repeat it for each side
    #[arg(long = "start", value_name = "SQUARES")]
    starts: Vec<String>,
}

#[derive(Clone, Debug)]
enum Distance {
    Feet(u32),
    /// `{d}`, for a sweep to fill.
    Placeholder(String),
}

fn distance(text: &str) -> Result<Distance, &'static str> {
    match text.parse() {
        Ok(feet) => Ok(Distance::Feet(feet)),
        Err(_) if text.starts_with('{') && text.ends_with('}') => Ok(Distance::Placeholder(text.to_owned())),
        Err(_) => Err("write a number of feet, such as 60"),
    }
}

impl Site {
    pub(crate) fn ground(&self) -> Outcome<Ground> {
        let feet = match &self.distance {
            Some(Distance::Feet(feet)) => Some(*feet),
            Some(Distance::Placeholder(text)) => {
                return Err(Failure::bad_input(format!("no sweep fills `{text}`; write a number of feet")));
            }
            None => None,
        };
        Ok(Atlas::with_files_in("").ground(
            self.ground.as_deref().unwrap_or(Ground::PIT),
            &self.starts,
            feet,
        )?)
    }

    /// Puts what was given in place of the scenario's own.
    pub(crate) fn lay_over(&self, scenario: &mut Scenario) -> Outcome {
        match &self.ground {
            Some(text) if text.starts_with('{') => scenario.overrides.push(format!("ground {text}")),
            // A path here is not relative to a scenario file, so the map goes in as text.
            Some(given) => {
                let ground = Atlas::with_files_in("").ground(given, &self.starts, None)?;
                scenario.distance = scenario.distance.filter(|_| ground.map().is_some());
                (scenario.ground, scenario.starts) = (Some(ground.written_out()), Vec::new());
            }
            None if self.starts.is_empty() => {}
            None => scenario.starts.clone_from(&self.starts),
        }
        match &self.distance {
            Some(Distance::Feet(feet)) => scenario.distance = Some(*feet),
            Some(Distance::Placeholder(text)) => scenario.overrides.push(format!("distance {text}")),
            None => {}
        }
        Ok(())
    }

    /// Each flag that was given, without its dashes, and its value.
    pub(crate) fn flags(&self) -> impl Iterator<Item = (&'static str, String)> {
        let distance = self.distance.as_ref().map(|distance| match distance {
            Distance::Feet(feet) => feet.to_string(),
            Distance::Placeholder(text) => text.clone(),
        });
        (self.ground.iter().map(|it| ("ground", it.clone())))
            .chain(distance.map(|it| ("distance", it)))
            .chain(self.starts.iter().map(|it| ("start", it.clone())))
    }
}

impl From<GroundError> for Failure {
    fn from(error: GroundError) -> Self {
        Self::bad_input(error)
    }
}
