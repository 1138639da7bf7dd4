//! HTTP itself. Nothing here knows of fights.

mod connections;
mod extract;
mod impatient;
mod parameters;
mod problem;
mod supervise;

pub(crate) use connections::serve;
#[allow(unused_imports, reason = "for the routes that take a body")]
pub(crate) use extract::{Json, Path, Query, Text};
pub(crate) use parameters::Parameters;
pub(crate) use problem::Problem;
pub(crate) use supervise::{Supervisor, supervise};
