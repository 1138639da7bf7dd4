//! A question about a fight, as a scenario file or a request asks it.

mod definition;
mod error;
mod file;
mod itinerary;
mod matchup;
mod overrides;
mod placing;
mod precision;
mod side;
mod stock;
mod subject;
mod sweep;

pub use definition::Scenario;
pub use error::ScenarioError;
pub(crate) use error::invalid;
pub use file::read_file;
pub(crate) use itinerary::Plan;
pub use overrides::changed;
pub use precision::{Precision, PrecisionError};
pub use side::{SideSpec, SideTable};
pub(crate) use subject::Subject;
