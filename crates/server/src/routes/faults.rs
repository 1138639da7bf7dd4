//! `/faults`: the drills.

use axum::extract::State;
use axum::http::StatusCode;
use highlander_sim::faults::{Drill, Fault, MYSTERY};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa::openapi::{Object, ObjectBuilder, Type};
use utoipa_axum::routes;

use crate::app::{App, Routes, Shared};
use crate::http::{Json, Problem};

pub(super) fn routes() -> Routes {
    Routes::default().routes(routes!(faults)).routes(routes!(start_drill, end_drill)).routes(routes!(guess))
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
    #[schema(schema_with = names_or_mystery, required)]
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
    one_of(None)
}

fn names_or_mystery() -> Object {
    one_of(Some(MYSTERY))
}

fn one_of(another: Option<&str>) -> Object {
    let names = Fault::ALL.iter().map(|fault| fault.name()).chain(another);
    ObjectBuilder::new().schema_type(Type::String).enum_values(Some(names)).build()
}

/// What the mystery's fault is thought to be.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Guess {
    #[schema(schema_with = names, required)]
    name: String,
}

/// What it was.
#[derive(Serialize, ToSchema)]
struct Solution {
    /// Whether the guess was right.
    correct: bool,
    fault: KnownFault,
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

impl KnownFault {
    fn of(fault: Fault) -> Self {
        Self { name: fault.name(), description: fault.description(), alert: fault.alert() }
    }
}

impl Faults {
    fn of(app: &App) -> Json<Self> {
        Json(Self {
            switchable: app.settings.allow_fault_switch,
            active: app
                .drill
                .get()
                .map(|drill| ActiveFault { name: drill.name().to_owned(), share: drill.share() }),
            faults: Fault::ALL.iter().copied().map(KnownFault::of).collect(),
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
    let drill = match name.eq_ignore_ascii_case(MYSTERY) {
        true => Drill::mystery(share),
        false => Drill::new(name.parse().map_err(Problem::invalid)?, share),
    };
    app.drill.set(Some(drill.map_err(Problem::invalid)?));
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

/// Guess the fault of a mystery drill
///
/// Right or wrong, the fault is named from then on. The drill goes on.
#[utoipa::path(
    post,
    path = "/faults/guess",
    tag = "drills",
    request_body = Guess,
    responses(
        (status = OK, description = "Whether the guess was right, and what the fault is", body = Solution),
        (status = CONFLICT, description = "No mystery drill is on"),
    ),
)]
async fn guess(State(app): Shared, Json(Guess { name }): Json<Guess>) -> Result<Json<Solution>, Problem> {
    let guessed: Fault = name.parse().map_err(Problem::invalid)?;
    let drill = app.drill.get().filter(|drill| drill.is_mystery());
    let drill = drill
        .ok_or_else(|| Problem::new(StatusCode::CONFLICT, "no mystery drill is on; /faults says what is"))?;
    app.drill.set(Some(drill.hidden(false)));
    Ok(Json(Solution { correct: guessed == drill.fault(), fault: KnownFault::of(drill.fault()) }))
}
