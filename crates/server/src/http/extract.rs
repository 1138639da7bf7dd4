//! Extractors that refuse with a [`Problem`] that names the place and the cause.

use std::sync::Arc;

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::Body;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Number, Value};

use super::Problem;
use super::misfit::misfit;
use super::sizes::{LONGEST_BODY, SMALL_REPLY, longest_body, structure};
use crate::app::App;

/// The parameters in a route's path.
pub(crate) struct Path<T>(pub(crate) T);

impl<T: DeserializeOwned + Send, S: Sync + Send> FromRequestParts<S> for Path<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        let path = axum::extract::Path::from_request_parts(parts, state).await;
        path.map(|path| Self(path.0)).map_err(|refusal| Problem::malformed(refusal.body_text()))
    }
}

/// The query string. [`Parameters`](super::Parameters) has refused any name that the route does not describe.
pub(crate) struct Query<T>(pub(crate) T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let pairs = form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes());
        let query = serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(pairs));
        query.map(Self).map_err(|error| misfit("the query", "parameter", &error))
    }
}

/// A body of UTF-8 text, whatever its `Content-Type`.
pub(crate) struct Text(pub(crate) String);

impl FromRequest<Arc<App>> for Text {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Problem> {
        let longest = longest_body(&request);
        let too_long = || {
            let detail = format!("a body can have {} KiB at most", longest / 1024);
            Problem::new(StatusCode::PAYLOAD_TOO_LARGE, detail)
        };
        if request.body().size_hint().lower() > longest as u64 {
            return Err(too_long());
        }
        let patience = app.settings.client_timeout;
        let body = Limited::new(request.into_body(), longest).collect();
        match tokio::time::timeout(patience, body).await {
            Ok(Ok(body)) => String::from_utf8(body.to_bytes().into())
                .map(Self)
                .map_err(|cause| Problem::malformed(format!("the body is not UTF-8: {cause}"))),
            Ok(Err(cause)) if cause.is::<LengthLimitError>() => Err(too_long()),
            Ok(Err(cause)) => Err(Problem::malformed(format!("cannot read the body: {cause}"))),
            Err(_) => {
                let detail = format!("the body did not arrive in {patience:?}");
                Err(Problem::new(StatusCode::REQUEST_TIMEOUT, detail))
            }
        }
    }
}

/// A JSON reply, or a body that is a JSON object. The body's `Content-Type` is not asked for, so that a
/// plain `curl -d` works. Give its type `#[serde(deny_unknown_fields)]`.
pub(crate) struct Json<T>(pub(crate) T);

impl<T: DeserializeOwned> FromRequest<Arc<App>> for Json<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Problem> {
        let Text(text) = Text::from_request(request, app).await?;
        let text = text.trim_start_matches('\u{feff}');
        // Serde would also take an array, as the fields in order.
        if !text.trim_start().starts_with('{') {
            return Err(Problem::malformed("the body must be a JSON object; /openapi.json has its fields"));
        }
        if text.len() > LONGEST_BODY && structure(text) > LONGEST_BODY {
            let detail = format!(
                "a body can have {} KiB outside its strings; send a large file as a string",
                LONGEST_BODY / 1024
            );
            return Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, detail));
        }
        let mut json: Value =
            serde_json::from_str(text).map_err(|cause| Problem::malformed(format!("the body: {cause}")))?;
        // Only the text can say on which line a field is wrong, or that it comes twice.
        let value = if make_whole(&mut json) {
            serde_path_to_error::deserialize(json)
        } else {
            serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text))
        };
        value.map(Self).map_err(|error| misfit("the body", "field", &error))
    }
}

/// To JSON Schema `3.0` and `1e6` are integers, and to serde they are not. Returns whether there were any.
fn make_whole(json: &mut Value) -> bool {
    match json {
        Value::Array(items) => items.iter_mut().fold(false, |any, item| make_whole(item) | any),
        Value::Object(fields) => fields.values_mut().fold(false, |any, field| make_whole(field) | any),
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|number| number.fract() == 0.0);
            let whole = whole.and_then(|whole| Number::from_i128(whole as i128));
            whole.map(|whole| *number = whole).is_some()
        }
        _ => false,
    }
}

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        serde_json::to_vec(&self.0).map_or_else(|cause| Problem::internal(cause).into_response(), json_reply)
    }
}

/// A reply of JSON that has been written.
pub(crate) fn json_reply(mut json: Vec<u8>) -> Response {
    // A large reply is charged for its length, so it must hold no more.
    json.shrink_to(SMALL_REPLY);
    let mut reply = Response::new(json.into());
    reply.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
    reply
}
