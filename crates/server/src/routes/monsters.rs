//! `/monsters`.

use axum::extract::State;
use highlander_bestiary::{Detail, Listing};
use highlander_tournament::Filter;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::parameters::Shelf;
use crate::app::{Routes, Shared};
use crate::http::{Json, Path, Problem, Query};

pub(super) fn routes() -> Routes {
    Routes::default().routes(routes!(monsters)).routes(routes!(monster))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Narrowing {
    /// Only monsters of these challenge ratings: `5`, `1/4..2`, `10..` or `..1`.
    cr: Option<String>,
    /// Only monsters of these types: `dragon`, or `fiend,undead`.
    #[serde(rename = "type")]
    types: Option<String>,
    /// Only monsters whose source has this text in it.
    source: Option<String>,
}

impl Narrowing {
    fn filter(self) -> Result<Filter, Problem> {
        let mut filter = Filter::default();
        let challenge = self.cr.map(|range| range.parse()).transpose();
        filter.challenge = challenge.map_err(|cause| Problem::invalid(format!("parameter `cr`: {cause}")))?;
        let types = self.types.iter().flat_map(|types| types.split(',')).map(|it| it.trim().parse());
        filter.types = types
            .collect::<Result<_, _>>()
            .map_err(|cause| Problem::invalid(format!("parameter `type`: {cause}")))?;
        filter.sources.extend(self.source);
        Ok(filter)
    }
}

/// Every monster's main numbers
#[utoipa::path(
    get,
    path = "/monsters",
    tag = "bestiary",
    params(Shelf, Narrowing),
    responses((status = OK, description = "The monsters, in order of slug", body = [Listing])),
)]
async fn monsters(
    State(app): Shared,
    Query(shelf): Query<Shelf>,
    Query(narrowing): Query<Narrowing>,
) -> Result<Json<Vec<Listing>>, Problem> {
    let (filter, monsters) = (narrowing.filter()?, app.catalogue(shelf.edition).monsters()?);
    Ok(Json(monsters.iter().filter(|it| filter.admits(it)).map(|monster| monster.listing()).collect()))
}

/// One monster or character in full
#[utoipa::path(
    get,
    path = "/monsters/{slug}",
    tag = "bestiary",
    params(("slug" = String, Path, description = "Its slug or its name", example = "troll"), Shelf),
    responses(
        (status = OK, description = "Its main numbers and its stat block", body = Detail),
        (status = NOT_FOUND, description = "Nothing has that name; `detail` suggests the nearest"),
    ),
)]
async fn monster(
    State(app): Shared,
    Path(slug): Path<String>,
    Query(shelf): Query<Shelf>,
) -> Result<Json<Detail>, Problem> {
    Ok(Json(app.catalogue(shelf.edition).find(&slug).map_err(Problem::not_found)?.detail()))
}
