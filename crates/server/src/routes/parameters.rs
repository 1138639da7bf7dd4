//! The query parameters that several groups of routes take.

use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::{IntoResponse, Response};
use highlander_sim::fight::Draft;
use highlander_sim::schemas::EditionName;
use highlander_statblock::Edition;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use crate::http::{json_reply, prefers};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Shelf {
    /// By default the server's own.
    #[param(inline, value_type = Option<EditionName>)]
    pub(super) edition: Option<Edition>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Presentation {
    /// `text` is the combat log, and `map` draws each round's map in it. By default what `Accept` prefers, or else JSON.
    #[param(inline)]
    format: Option<Format>,
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Format {
    Json,
    Text,
    Map,
}

impl Presentation {
    /// Whether the request is a browser's that names no format.
    pub(super) fn is_for_the_page(&self, headers: &HeaderMap) -> bool {
        self.format.is_none() && prefers(headers, "text/html")
    }

    pub(super) fn show(&self, fight: Draft, headers: &HeaderMap) -> Response {
        let preferred = || if prefers(headers, "text/plain") { Format::Text } else { Format::Json };
        let mut reply = match self.format.unwrap_or_else(preferred) {
            Format::Json => json_reply(fight.json()),
            Format::Text => fight.worded().to_string().into_response(),
            Format::Map => fight.worded().drawn().to_string().into_response(),
        };
        reply.headers_mut().insert(header::VARY, HeaderValue::from_static("accept"));
        reply
    }
}
