//! `/combat/…` and `/replay/{id}`.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::Response;
use highlander_engine::{Finish, Rolling, Selector};
use highlander_metrics::Draw;
use highlander_sim::combat::{Cast, Ground, GroundError, MOST_COMBATANTS, ReplayId};
use highlander_sim::schemas::{EditionName, RollingName, SelectorName};
use highlander_sim::{Fight, Named, fresh_seed};
use highlander_statblock::Edition;
use serde::Deserialize;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};
use utoipa::{IntoParams, PartialSchema, ToSchema};
use utoipa_axum::routes;

use super::parameters::Presentation;
use crate::app::{App, Routes, Shared};
use crate::http::{Path, Problem, Query};

pub(super) fn routes() -> Routes {
    Routes::default()
        .routes(routes!(combat))
        .routes(routes!(faceoff))
        .routes(routes!(melee))
        .routes(routes!(any))
        .routes(routes!(replay))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Terms {
    /// The same seed gives the same fight. By default a fresh one.
    #[param(format = "uint64", maximum = 18446744073709551615u64)]
    seed: Option<u64>,
    /// By default the server's own.
    #[param(inline, value_type = Option<EditionName>)]
    edition: Option<Edition>,
    /// Who fights, in place of random monsters: as many as the route takes, with commas between.
    #[param(example = "troll,owlbear")]
    monsters: Option<String>,
    /// How targets are chosen. By default one of the first five, drawn evenly.
    #[param(inline, value_type = Option<SelectorName>)]
    selector: Option<Named<Selector>>,
    /// By default rolled.
    #[param(inline, value_type = Option<RollingName>)]
    hit_points: Option<Named<Rolling>>,
    /// By default rolled.
    #[param(inline, value_type = Option<RollingName>)]
    damage: Option<Named<Rolling>>,
    /// The pit, or a built-in map. By default the server's own, at its own distance.
    #[param(inline, value_type = Option<GroundName>)]
    ground: Option<String>,
    /// On a map, the feet between the sides' nearest creatures at the start. By default the map decides.
    #[param(minimum = 5, maximum = 600, multiple_of = 5)]
    distance: Option<u32>,
}

struct GroundName;

impl PartialSchema for GroundName {
    fn schema() -> RefOr<Schema> {
        ObjectBuilder::new().schema_type(Type::String).enum_values(Some(Ground::names())).into()
    }
}

impl ToSchema for GroundName {}

fn ground_of(name: Option<&str>, distance: Option<u32>, usual: Ground) -> Result<Ground, GroundError> {
    match (name, distance) {
        (None, None) => Ok(usual),
        _ => Ground::new(name.unwrap_or(usual.name()), distance),
    }
}

async fn stage(
    app: &Arc<App>,
    room: Cast,
    terms: Terms,
    shown: Presentation,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let Terms { seed, edition, monsters, selector, hit_points, damage, ground, distance } = terms;
    let edition = edition.unwrap_or(app.settings.edition);
    let named = monsters.map(|names| app.roster(Some(edition)).cast(&names)).transpose();
    let named = named.map_err(|cause| Problem::invalid(format_args!("parameter `monsters`: {cause}")))?;
    if let Some(count) = named.map(|cast| *cast.size().start()).filter(|count| !room.size().contains(count)) {
        let detail = format!(
            "parameter `monsters` names {count}, which this route does not take; use /combat/{count}"
        );
        return Err(Problem::invalid(detail));
    }

    let mut combat = app.new_combat(edition, named.unwrap_or(room), seed.unwrap_or_else(fresh_seed), 0);
    combat.ground = ground_of(ground.as_deref(), distance, combat.ground)?;
    combat.selector = selector.map(|named| named.0);
    (combat.hit_points, combat.damage) = (hit_points.unwrap_or_default().0, damage.unwrap_or_default().0);
    let is_averaged = [combat.hit_points, combat.damage].contains(&Rolling::Average);
    let draw = match seed {
        Some(_) => Draw::Seeded,
        None if named.is_some() || selector.is_some() || is_averaged => Draw::Chosen,
        None => Draw::Random,
    };
    let fight = app.in_a_pit(edition, move |app, pit| match pit.check(&combat) {
        Ok(()) => Some(Ok(shown.show(app.stage(&combat, draw, pit)?, &headers))),
        Err(cause) => Some(Err(cause)),
    });
    let mut reply = fight.await??;
    // Each request is a new fight, and counts as one.
    reply.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    Ok(reply)
}

/// A free-for-all of `n` random monsters, until one is left
///
/// The fight is in /metrics before the reply is sent.
#[utoipa::path(
    get,
    path = "/combat/{n}",
    tag = "fights",
    params(("n" = u8, Path, description = "How many monsters", minimum = 2, maximum = 20, example = 2), Terms, Presentation),
    responses((status = OK, description = "The fight", content((Fight = "application/json"), (str = "text/plain")))),
)]
async fn combat(
    State(app): Shared,
    Path(n): Path<String>,
    Query(terms): Query<Terms>,
    Query(shown): Query<Presentation>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let room = n.parse().ok().and_then(|count| Cast::drawn(count).ok()).ok_or_else(|| {
        Problem::malformed(format_args!(
            "a combat has 2 to {MOST_COMBATANTS} monsters, not `{n}`; write a number, or faceoff, melee or any"
        ))
    })?;
    stage(&app, room, terms, shown, headers).await
}

/// Declares a route that is `/combat/{n}` with `n` drawn for it.
#[rustfmt::skip]
macro_rules! drawn {
    ($name:ident, $path:literal, $room:expr, $summary:literal) => {
        #[utoipa::path(
            get,
            path = $path,
            tag = "fights",
            summary = $summary,
            params(Terms, Presentation),
            responses((status = OK, description = "The fight", content((Fight = "application/json"), (str = "text/plain")))),
        )]
        async fn $name(
            State(app): Shared,
            Query(terms): Query<Terms>,
            Query(shown): Query<Presentation>,
            headers: HeaderMap,
        ) -> Result<Response, Problem> {
            stage(&app, $room, terms, shown, headers).await
        }
    };
}

drawn!(faceoff, "/combat/faceoff", Cast::FACEOFF, "A duel of two random monsters");
drawn!(melee, "/combat/melee", Cast::MELEE, "A free-for-all of three to six random monsters");
drawn!(any, "/combat/any", Cast::ANY, "A free-for-all of two to six random monsters");

/// A fight again
///
/// The id holds all that decided the fight, so any instance can replay it. It feeds no combat metric.
#[utoipa::path(
    get,
    path = "/replay/{id}",
    tag = "fights",
    params(("id" = String, Path, description = "The `id` of a fight"), Presentation),
    responses(
        (status = OK, description = "The fight", content((Fight = "application/json"), (str = "text/plain"))),
        (status = SEE_OTHER, description = "A browser is sent to the page, which plays the fight"),
        (status = NOT_FOUND, description = "It is not a replay id"),
        (status = CONFLICT, description = "The fight is from other rules or another bestiary"),
    ),
)]
async fn replay(
    State(app): Shared,
    Path(id): Path<String>,
    Query(shown): Query<Presentation>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    if shown.is_for_the_page(&headers) {
        return Ok(super::page::watch(&id));
    }
    let id: ReplayId = id.parse()?;
    let combat = id.combat(app.roster(Some(id.edition())))?;
    app.in_a_pit(combat.edition, move |_, pit| {
        let (fight, outcome) = pit.draft(&combat, (), true);
        (outcome.finish != Finish::Interrupted).then(|| shown.show(fight, &headers))
    })
    .await
}
