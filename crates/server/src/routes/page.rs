//! `/`: the page, and its files under `/page/`.

use axum::extract::RawQuery;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;

use crate::app::Routes;
use crate::http::{Path, Problem};

/// The page may load its own files and ask its own server. Trusted types forbid it to turn text into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

struct File {
    path: &'static str,
    media_type: &'static str,
    /// Its `ETag`.
    tag: &'static str,
    text: &'static str,
}

static FILES: &[File] = include!(concat!(env!("OUT_DIR"), "/page.rs"));

pub(super) fn routes() -> Routes {
    Routes::default()
        .route("/", get(async |headers: HeaderMap| file("index.html", &headers)))
        .route(
            "/page/{*name}",
            get(async |Path(name): Path<String>, headers: HeaderMap| file(&name, &headers)),
        )
        .route("/replay/{id}/", get(without_slash))
}

fn file(name: &str, request: &HeaderMap) -> Result<Response, Problem> {
    let file = FILES.iter().find(|file| file.path.strip_prefix("page/") == Some(name));
    let file = file.ok_or_else(|| Problem::not_found(format_args!("the page has no file `{name}`")))?;
    let headers = [
        (header::CONTENT_TYPE, file.media_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // A browser asks each time, so it never mixes the files of two releases.
        (header::CACHE_CONTROL, "no-cache"),
        (header::ETAG, file.tag),
    ];
    let known = request.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
    Ok(if known.is_some_and(|tags| tags.contains(file.tag)) {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else {
        (headers, file.text).into_response()
    })
}

/// Sends a browser from `/replay/{id}` to that fight on the page. The address is relative, so it also holds
/// behind a proxy's prefix.
pub(super) fn watch(id: &str) -> Response {
    let id = escaped(id);
    ([(header::VARY, "accept")], Redirect::to(&format!("../#/fight?replay={id}"))).into_response()
}

/// A link often gains a slash on its way from one person to another.
async fn without_slash(Path(id): Path<String>, RawQuery(query): RawQuery) -> Redirect {
    let query = query.map(|query| format!("?{query}")).unwrap_or_default();
    Redirect::permanent(&format!("../{}{query}", escaped(&id)))
}

fn escaped(id: &str) -> String {
    form_urlencoded::byte_serialize(id.as_bytes()).collect()
}
