//! `/rate`.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use axum::extract::State;
use highlander_bestiary::{Catalogue, Entry, Findings};
use highlander_sim::grounds::{Atlas, BUILT_IN};
use highlander_sim::schemas::EditionName;
use highlander_sim::{Effort, Ground, fresh_seed};
use highlander_statblock::{ChallengeRating, Edition, StatBlock};
use highlander_tournament::rate::{Appraisal, Candidate, USUAL_RUNS, Yardstick};
use highlander_tournament::{Error, Filter, Terms};
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::budget::{LONG_TIME_LIMIT, one_thread};
use crate::app::{Routes, Shared};
use crate::http::{Json, Problem};
use crate::workers::TIME_LIMIT;

const MOST_RUNS: u64 = 1000;

pub(super) fn routes() -> Routes {
    Routes::default().routes(routes!(rate))
}

/// A monster to rate: give `monster` or `stat_block`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = rate::Request, example = json!({"monster": "troll", "cr": "4..6", "seed": 1}))]
struct Request {
    /// The name of a monster in the bestiary.
    monster: Option<String>,
    /// A monster of your own: the text of a file in any format, or a monster file as an object.
    stat_block: Option<Value>,
    /// Changes to rate it with, such as `ac +2`.
    #[serde(default)]
    overrides: Vec<String>,
    /// A challenge rating, such as `4` or `"1/2"`: the answer also has the smallest changes that get there.
    target: Option<Value>,
    /// By default the server's own.
    #[schema(inline, value_type = Option<EditionName>)]
    edition: Option<Edition>,
    /// Measure it only against monsters of these challenge ratings, such as `2..8`.
    cr: Option<String>,
    /// `pit` (the default), `open`, `room`, `corridor`, `rampart`, `forest`, `lake`, or the text of a map file or a
    /// Universal VTT file.
    #[schema(example = "open")]
    ground: Option<String>,
    /// On a map, the feet between the sides' nearest creatures at the start; by default the map decides.
    #[schema(minimum = 5, maximum = 600, multiple_of = 5)]
    distance: Option<u32>,
    /// Each side's starting places, in place of the map's own: columns and rows from 0, like `1,4 1,5`.
    #[serde(default)]
    starts: Vec<String>,
    /// How many times it fights each opponent; by default 100.
    #[schema(minimum = 1, maximum = 1000)]
    runs: Option<u64>,
    /// The seed of the dice; by default a new one.
    #[schema(format = "uint64", maximum = 18446744073709551615u64)]
    seed: Option<u64>,
}

/// The challenge rating at which a monster really fights
///
/// The first request for an edition and a ground also fights the SRD's monsters against each other, and takes longer.
#[utoipa::path(
    post,
    path = "/rate",
    tag = "odds",
    request_body = Request,
    responses((status = OK, description = "Its ratings, its equals and what one change would do", body = Appraisal)),
)]
async fn rate(State(app): Shared, Json(request): Json<Request>) -> Result<Json<Appraisal>, Problem> {
    let runs = request.runs.unwrap_or(USUAL_RUNS);
    if !(1..=MOST_RUNS).contains(&runs) {
        return Err(Problem::malformed(format!(
            "`runs` must be from 1 to {MOST_RUNS}; `highlander rate` can do more"
        )));
    }
    let target = request.target.as_ref().map(ChallengeRating::deserialize).transpose();
    let target = target.map_err(|cause| Problem::invalid(format!("field `target`: {cause}")))?;
    let catalogue = app.catalogue(request.edition).clone();
    let given = request.ground.clone().unwrap_or_else(|| Ground::PIT.to_owned());
    // Fights on a map take several times as long, and a target takes many more of them.
    let limit = if given.eq_ignore_ascii_case(Ground::PIT) && target.is_none() {
        TIME_LIMIT
    } else {
        LONG_TIME_LIMIT
    };
    let job = move |cancelled: &AtomicBool| {
        let effort = one_thread(cancelled);
        let seed = request.seed.unwrap_or_else(fresh_seed);
        let candidate =
            Candidate::changed(request.monster(&catalogue)?, &request.overrides, &catalogue, seed, runs)?
                .aiming_at(target);
        let ground =
            Atlas::default().ground(&given, &request.starts, request.distance).map_err(Problem::invalid)?;
        candidate.check_fit(&ground)?;
        let yardstick = yardstick(catalogue.edition(), ground, request.cr.as_deref(), &effort)?;
        Ok(candidate.rate(&yardstick, &effort)?)
    };
    app.workers.run_or_move(&app.slow_workers, limit, job).await.map(Json)
}

impl Request {
    fn monster(&self, catalogue: &Catalogue) -> Result<Arc<Entry>, Problem> {
        let found = match (&self.monster, &self.stat_block) {
            (Some(name), None) => return Ok(catalogue.find(name)?),
            (None, Some(Value::String(text))) => {
                let mut findings = Findings::new(catalogue.edition());
                findings.read_from(text.as_bytes(), "stat_block");
                let (monsters, errors) = findings.into_parts();
                errors.into_iter().next().map_or(Ok(monsters), Err)?
            }
            (None, Some(object)) => {
                let block = StatBlock::deserialize(object);
                vec![block.map_err(|error| Problem::invalid(format!("stat_block: {error}")))?.into()]
            }
            _ => {
                return Err(Problem::invalid(
                    "give either `monster`, a name, or `stat_block`, a monster of your own",
                ));
            }
        };
        match found.len() {
            1 => Ok(catalogue.prepare(found)?.remove(0)),
            count => {
                Err(Problem::invalid(format!("`stat_block` holds {count} monsters; rate one at a time")))
            }
        }
    }
}

/// A whole edition's yardstick on a built-in ground depends on nothing but this build, so it is fought once.
fn yardstick(
    edition: Edition,
    ground: Ground,
    range: Option<&str>,
    effort: &Effort,
) -> Result<Arc<Yardstick>, Error> {
    type ByGround = [OnceLock<Arc<Yardstick>>; 1 + BUILT_IN.len()];
    static WHOLE: [ByGround; Edition::ALL.len()] = [const { [const { OnceLock::new() }; _] }; _];

    let mut filter = Filter::default();
    filter.challenge = range.map(str::parse).transpose()?;
    let is_usual = range.is_none() && ground.distance().is_none() && ground.map_file().is_none();
    let place = BUILT_IN.iter().position(|name| *name == ground.name()).map_or(0, |place| place + 1);
    let kept = is_usual.then_some(&WHOLE[edition as usize][place]);
    if let Some(yardstick) = kept.and_then(OnceLock::get) {
        return Ok(yardstick.clone());
    }
    let mut monsters = Catalogue::new(edition).monsters()?;
    monsters.retain(|monster| filter.admits(monster));
    let yardstick = Arc::new(Yardstick::on(ground, monsters, Terms::of(edition), effort)?);
    kept.map(|kept| kept.set(yardstick.clone()));
    Ok(yardstick)
}
