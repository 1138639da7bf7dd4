//! `/faults`: the drills.

use axum::extract::State;
use axum::http::StatusCode;
use highlander_sim::faults::{Drill, Fault};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa::openapi::{Object, ObjectBuilder, Type};
use utoipa_axum::routes;

use super::Routes;
use crate::app::{App, Shared};
use crate::http::{Json, Problem};

pub(super) fn routes() -> Routes {
    Routes::default().routes(routes!(faults)).routes(routes!(start_drill, end_drill))
}

/// The faults, and which is on.
#[derive(Serialize, ToSchema)]
struct Faults {
    /// Whether the server was started with `--allow-fault-switch`.
    switchable: bool,
    active: Option<ActiveFault>,
    faults: Vec<KnownFault>,
}

/// A fault that is put into new combats.
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ActiveFault {
    #[schema(schema_with = names, required)]
    name: String,
    /// The share of combats that get it.
    #[serde(default = "every_combat")]
    #[schema(minimum = 0, maximum = 1, default = 1)]
    share: f64,
}

fn every_combat() -> f64 {
    1.0
}

fn names() -> Object {
    let names = Fault::ALL.iter().map(|fault| fault.name());
    ObjectBuilder::new().schema_type(Type::String).enum_values(Some(names)).build()
}

/// A fault that a drill can inject.
#[derive(Serialize, ToSchema)]
struct KnownFault {
    name: &'static str,
    /// What goes wrong.
    description: &'static str,
    /// The Prometheus alert that catches it.
    alert: &'static str,
}

impl Faults {
    fn of(app: &App) -> Json<Self> {
        let known = |fault: &Fault| KnownFault {
            name: fault.name(),
            description: fault.description(),
            alert: fault.alert(),
        };
        Json(Self {
            switchable: app.settings.allow_fault_switch,
            active: app
                .drill
                .get()
                .map(|drill| ActiveFault { name: drill.fault().to_string(), share: drill.share() }),
            faults: Fault::ALL.iter().map(known).collect(),
        })
    }
}

fn check_switchable(app: &App) -> Result<(), Problem> {
    let detail = "this server's fault cannot be switched; start it with --allow-fault-switch";
    if app.settings.allow_fault_switch { Ok(()) } else { Err(Problem::new(StatusCode::FORBIDDEN, detail)) }
}

/// The faults that a drill can inject
#[utoipa::path(
    get,
    path = "/faults",
    tag = "drills",
    responses((status = OK, description = "The faults, and which is on", body = Faults)),
)]
async fn faults(State(app): Shared) -> Json<Faults> {
    Faults::of(&app)
}

/// Start a drill, in place of any other
#[utoipa::path(
    put,
    path = "/faults/active",
    tag = "drills",
    request_body = ActiveFault,
    responses(
        (status = OK, description = "The faults, and which is on now", body = Faults),
        (status = FORBIDDEN, description = "The server was started without `--allow-fault-switch`"),
    ),
)]
async fn start_drill(
    State(app): Shared,
    wanted: Result<Json<ActiveFault>, Problem>,
) -> Result<Json<Faults>, Problem> {
    check_switchable(&app)?;
    let Json(ActiveFault { name, share }) = wanted?;
    let fault = name.parse().map_err(Problem::invalid)?;
    app.drill.set(Some(Drill::new(fault, share).map_err(Problem::invalid)?));
    Ok(Faults::of(&app))
}

/// End the drill
#[utoipa::path(
    delete,
    path = "/faults/active",
    tag = "drills",
    responses(
        (status = OK, description = "The faults, of which none is on now", body = Faults),
        (status = FORBIDDEN, description = "The server was started without `--allow-fault-switch`"),
    ),
)]
async fn end_drill(State(app): Shared) -> Result<Json<Faults>, Problem> {
    check_switchable(&app)?;
    app.drill.set(None);
    tracing::info!("no drill is on");
    Ok(Faults::of(&app))
}
