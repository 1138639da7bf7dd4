//! The `Accept` headers.

use axum::http::{HeaderMap, header};
use highlander_metrics::weight;

/// The header's text, or nothing.
pub(crate) fn accept(headers: &HeaderMap) -> &str {
    headers.get(header::ACCEPT).and_then(|accept| accept.to_str().ok()).unwrap_or_default()
}

/// Whether the client names `media_type`, and would rather have it than JSON.
pub(crate) fn prefers(headers: &HeaderMap, media_type: &str) -> bool {
    let weight = |wanted| weight(accept(headers), wanted);
    weight(media_type).is_some_and(|named| named > weight("application/json").unwrap_or(0.0))
}

pub(crate) fn wants_gzip(headers: &HeaderMap) -> bool {
    let encodings = headers.get(header::ACCEPT_ENCODING).and_then(|encodings| encodings.to_str().ok());
    encodings.and_then(|encodings| weight(encodings, "gzip")).is_some_and(|weight| weight > 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_must_be_named_and_outweigh_json() {
        let wants_text = |accept: &str| {
            prefers(&HeaderMap::from_iter([(header::ACCEPT, accept.parse().unwrap())]), "text/plain")
        };
        assert!(
            ["text/plain", "Text/Plain; charset=utf-8, */*", "application/json;q=0.5, text/plain"]
                .map(wants_text)
                == [true; 3]
        );
        assert!(
            ["*/*", "application/json, text/plain, */*", "text/plain;q=0", ""].map(wants_text) == [false; 4]
        );
    }
}
