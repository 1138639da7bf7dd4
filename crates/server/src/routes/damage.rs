//! `/dice`, `/dpr` and `/nethack`: the exact calculators.

use std::fmt::Display;

use axum::extract::{RawQuery, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use highlander_bestiary::Entry;
use highlander_damage::Refusal;
use highlander_damage::dice::{DiceReport, DiceRequest};
use highlander_damage::dpr::{Budget, Build, DprReport, DprRequest, Preset};
use highlander_nethack::{NethackReport, NethackRequest, NethackTables, RolesReport, RolesRequest, Version};
use highlander_report::Tabulated;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::app::{App, Routes, Shared};
use crate::http::{Json, Problem, Query};

pub(super) fn routes() -> Routes {
    Routes::default()
        .routes(routes!(dice))
        .routes(routes!(dpr))
        .routes(routes!(dpr_presets))
        .routes(routes!(nethack))
        .routes(routes!(nethack_roles))
        .routes(routes!(nethack_tables))
}

#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Format {
    #[default]
    Json,
    Csv,
    Svg,
    Text,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Wanted {
    /// The form of the reply; `json` by default.
    #[serde(default)]
    #[param(inline)]
    format: Format,
}

impl Wanted {
    /// Solves and writes out on a worker: a large distribution takes as long to print as to find.
    async fn reply<Report: Serialize + Tabulated + Display>(
        self,
        app: &App,
        solve: impl FnOnce() -> Result<Report, Refusal> + Send + 'static,
    ) -> Result<Response, Problem> {
        let job = move |_: &_| {
            let report = solve().map_err(Problem::invalid)?;
            let (media_type, body) = match self.format {
                Format::Json => return Ok(Json(report).into_response()),
                Format::Csv => ("text/csv; charset=utf-8", report.table().to_csv()),
                Format::Svg => ("image/svg+xml", report.chart().map_err(Problem::internal)?),
                Format::Text => ("text/plain; charset=utf-8", report.to_string()),
            };
            Ok(([(CONTENT_TYPE, media_type)], body).into_response())
        };
        app.workers.run(job).await
    }
}

/// The exact distribution of some dice, or rolls of them
#[utoipa::path(
    get,
    path = "/dice",
    tag = "exact damage",
    params(DiceRequest, Wanted),
    responses((status = OK, description = "The distribution, or the rolls", content(
        (DiceReport = "application/json"), (String = "text/csv"), (String = "image/svg+xml"), (String = "text/plain"),
    ))),
)]
async fn dice(
    State(app): Shared,
    Query(request): Query<DiceRequest>,
    Query(wanted): Query<Wanted>,
    RawQuery(query): RawQuery,
) -> Result<Response, Problem> {
    let mut as_typed = request.clone();
    as_typed.expression = query.as_deref().and_then(with_plus_signs).unwrap_or(as_typed.expression);
    // A form writes `4d6 kh3` with a `+` too.
    wanted.reply(&app, move || as_typed.solve().or_else(|refusal| request.solve().map_err(|_| refusal))).await
}

/// The expression with each bare `+` as a plus, as `?expression=2d6+3` means it. A client that escapes its plus
/// signs means a space by a bare one, and `%20` is always a space.
fn with_plus_signs(query: &str) -> Option<String> {
    let pair = query.split('&').find(|pair| pair.starts_with("expression="))?;
    let escaped = (!pair.to_uppercase().contains("%2B")).then(|| pair.replace('+', "%2B"))?;
    form_urlencoded::parse(escaped.as_bytes()).next().map(|(_, expression)| expression.into_owned())
}

/// Exact damage per turn for fifth-edition builds
#[utoipa::path(
    post,
    path = "/dpr",
    tag = "exact damage",
    params(Wanted),
    request_body(content = DprRequest, example = json!({"preset": "level5", "ac": "10-20", "target": "troll"})),
    responses((status = OK, description = "Each build against each armor class", content(
        (DprReport = "application/json"), (String = "text/csv"), (String = "image/svg+xml"), (String = "text/plain"),
    ))),
)]
async fn dpr(
    State(app): Shared,
    Query(wanted): Query<Wanted>,
    Json(mut request): Json<DprRequest>,
) -> Result<Response, Problem> {
    let catalogue = app.catalogue(request.edition);
    request.edition = Some(catalogue.edition());
    let target = request.target.as_deref().map(|name| catalogue.find(name)).transpose()?;
    wanted.reply(&app, move || request.solve(target.as_deref().map(Entry::checked), Budget::Route)).await
}

/// A preset, written out.
#[derive(Serialize, ToSchema)]
struct PresetBuilds {
    name: Preset,
    builds: Vec<Build>,
}

/// The builds of each preset
#[utoipa::path(
    get,
    path = "/dpr/presets",
    tag = "exact damage",
    responses((status = OK, description = "Builds that `POST /dpr` takes as they are", body = [PresetBuilds])),
)]
async fn dpr_presets() -> Result<Json<Vec<PresetBuilds>>, Problem> {
    let presets =
        Preset::all().map(|name| Build::read_file(name.file()).map(|builds| PresetBuilds { name, builds }));
    presets.collect::<Result<_, _>>().map(Json).map_err(Problem::internal)
}

/// Exact physical damage for a NetHack hero
#[utoipa::path(
    post,
    path = "/nethack",
    tag = "exact damage",
    params(Wanted),
    request_body(content = NethackRequest, example = json!({"weapon": "Excalibur", "level": 14, "target": "Orcus"})),
    responses((status = OK, description = "Damage per hit, action and turn, and the time to kill", content(
        (NethackReport = "application/json"), (String = "text/csv"), (String = "image/svg+xml"), (String = "text/plain"),
    ))),
)]
async fn nethack(
    State(app): Shared,
    Query(wanted): Query<Wanted>,
    Json(request): Json<NethackRequest>,
) -> Result<Response, Problem> {
    wanted.reply(&app, move || request.solve()).await
}

/// NetHack's roles and their usual loadouts, compared
#[utoipa::path(
    get,
    path = "/nethack/roles",
    tag = "exact damage",
    params(RolesRequest, Wanted),
    responses((status = OK, description = "Mean damage per action, from the strongest down", content(
        (RolesReport = "application/json"), (String = "text/csv"), (String = "image/svg+xml"), (String = "text/plain"),
    ))),
)]
async fn nethack_roles(
    State(app): Shared,
    Query(request): Query<RolesRequest>,
    Query(wanted): Query<Wanted>,
) -> Result<Response, Problem> {
    wanted.reply(&app, move || request.solve()).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Rules {
    /// 3.4.3 by default.
    #[param(inline)]
    version: Option<Version>,
}

/// NetHack's weapons, artifacts, roles and targets
#[utoipa::path(
    get,
    path = "/nethack/tables",
    tag = "exact damage",
    params(Rules),
    responses((status = OK, description = "All that `POST /nethack` can name", body = NethackTables)),
)]
async fn nethack_tables(Query(rules): Query<Rules>) -> Result<Json<NethackTables>, Problem> {
    NethackTables::new(rules.version).map(Json).map_err(Problem::internal)
}
