//! `/openapi.json`.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::http::header;
use axum::routing::get;
use serde_json::{Value, json};
use utoipa::OpenApi;

use crate::app::{App, Routes};
use crate::http::Problem;

#[derive(OpenApi)]
#[openapi(
    info(title = "Highlander", description = "Monsters fight by the fifth-edition rules until one is left."),
    components(schemas(Problem))
)]
struct Api;

/// Adds the route that describes `routes`, and returns the description too.
pub(super) fn describe(routes: Routes) -> (Router<Arc<App>>, Value) {
    let (router, api) = Routes::with_openapi(Api::openapi()).merge(routes).split_for_parts();
    let mut description = json!(api);
    description["paths"]["/openapi.json"] = json!({ "get": {
        "tags": ["service"],
        "summary": "This description",
        "operationId": "openapi",
        "responses": { "200": { "description": "OpenAPI 3.1", "content": { "application/json": {} } } },
    }});
    for operation in values(&mut description["paths"]).flat_map(values) {
        add_problems(&mut operation["responses"]);
    }
    let reply = ([(header::CONTENT_TYPE, "application/json")], Bytes::from(description.to_string()));
    (router.route("/openapi.json", get(async || reply)), description)
}

/// Any operation can be refused, and every refusal has the same form.
fn add_problems(responses: &mut Value) {
    responses["4XX"] = json!({ "description": "The request is at fault; `detail` says how" });
    responses["503"] =
        json!({ "description": "The server is too busy; `Retry-After` says when to try again" });
    let problem = json!({ Problem::MEDIA_TYPE: { "schema": { "$ref": "#/components/schemas/Problem" } } });
    for (status, response) in responses.as_object_mut().into_iter().flatten() {
        if status.starts_with(['4', '5']) {
            response["content"] = problem.clone();
        }
    }
}

fn values(object: &mut Value) -> impl Iterator<Item = &mut Value> {
    object.as_object_mut().into_iter().flat_map(|members| members.values_mut())
}
