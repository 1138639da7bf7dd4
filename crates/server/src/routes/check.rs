//! `/monsters/check`.

use axum::extract::State;
use highlander_bestiary::{Error, Findings, Found, Review};
use highlander_sim::schemas::EditionName;
use highlander_statblock::{Edition, StatBlock};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::app::{Routes, Shared};
use crate::http::{Json, Problem, Query, Text};

pub(super) fn routes() -> Routes {
    Routes::default().routes(routes!(check))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Wording {
    /// The edition of a stat block whose wording does not show it; by default the server's own.
    #[param(inline, value_type = Option<EditionName>)]
    edition: Option<Edition>,
}

/// What was made of the posted text.
#[derive(Serialize, ToSchema)]
struct Checkup {
    /// The monsters that are sound.
    monsters: Vec<Imported>,
    /// Those that cannot be used.
    errors: Vec<Refused>,
}

#[derive(Serialize, ToSchema)]
struct Imported {
    #[serde(flatten)]
    review: Review,
    /// Its stat block, which `/simulate` takes inline.
    #[schema(value_type = Object)]
    stat_block: StatBlock,
    /// The same as a monster file.
    toml: String,
}

#[derive(Serialize, ToSchema)]
struct Refused {
    /// The line at fault, from 1, when it is known.
    line: Option<usize>,
    /// The cause.
    message: String,
}

/// Read stat blocks in any format
///
/// Says of each monster what is understood, what is unmodelled and what looks wrong. Nothing is stored.
#[utoipa::path(
    post,
    path = "/monsters/check",
    tag = "bestiary",
    params(Wording),
    request_body(
        content = String,
        content_type = "text/plain",
        description = "Pasted text, Markdown, JSON, XML, YAML or a monster file",
        example = "Mire Rat\nSmall beast, unaligned\nArmor Class 12\nHit Points 7 (2d6)\nSpeed 30 ft.\n\
            STR 7 DEX 15 CON 11 INT 2 WIS 10 CHA 4\nChallenge 1/8\nActions\n\
            Nip. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage.",
    ),
    responses(
        (status = OK, description = "At least one monster is sound", body = Checkup),
        (status = UNPROCESSABLE_ENTITY, description = "None is; `detail` gives the line and the cause"),
    ),
)]
async fn check(
    State(app): Shared,
    Query(wording): Query<Wording>,
    Text(text): Text,
) -> Result<Json<Checkup>, Problem> {
    let mut findings = Findings::new(wording.edition.unwrap_or(app.settings.edition));
    let read = move |_: &_| {
        findings.read_from(text.as_bytes(), "the body");
        let findings = findings.tried_on_a_map();
        if let ([], [first, ..]) = (findings.monsters(), findings.errors()) {
            return Err(Problem::invalid(first));
        }
        let monsters = findings.monsters().iter().map(imported).collect::<Result<_, _>>()?;
        Ok(Checkup { monsters, errors: findings.errors().iter().map(refused).collect() })
    };
    app.workers.run(read).await.map(Json)
}

fn imported((found, review): &(Found, Review)) -> Result<Imported, Problem> {
    let toml = found.block.to_toml().map_err(Problem::internal)?;
    Ok(Imported { review: review.clone(), stat_block: found.block.clone(), toml })
}

fn refused(error: &Error) -> Refused {
    match error {
        Error::Unusable { problem, .. } => Refused { line: problem.line, message: problem.message.clone() },
        other => Refused { line: None, message: other.to_string() },
    }
}
