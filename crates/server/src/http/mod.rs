//! HTTP itself. Nothing here knows of fights.

mod bulk;
mod connections;
mod extract;
mod impatient;
mod misfit;
mod negotiate;
mod parameters;
mod problem;
mod sizes;
mod supervise;

pub(crate) use bulk::{Room, Urgent, gzipped};
pub(crate) use connections::serve;
pub(crate) use extract::{Json, Path, Query, Text, json_reply};
pub(crate) use negotiate::{accept, prefers, wants_gzip};
pub(crate) use parameters::Parameters;
pub(crate) use problem::Problem;
pub(crate) use supervise::{Supervisor, supervise};
