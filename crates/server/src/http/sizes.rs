//! What is small, and what is too large.

use axum::extract::Request;

/// The most bytes in a request's line and headers.
pub(super) const LONGEST_HEAD: usize = 32 * 1024;

/// Every connection can hold a body of this size at once. Nor is a reply this small worth compressing.
pub(super) const SMALL_REQUEST: usize = 8 * 1024;
pub(super) const SMALL_REPLY: usize = 32 * 1024;

/// The most bytes in an ordinary body, and in the [`structure`] of any.
pub(super) const LONGEST_BODY: usize = 256 * 1024;

/// The most bytes in a request's body. A party's sheets are larger than anything else that is posted.
pub(super) fn longest_body(request: &Request) -> usize {
    let takes_sheets =
        matches!(request.uri().path(), "/monsters/check" | "/simulate" | "/fight" | "/day" | "/balance");
    if takes_sheets { 2048 * 1024 } else { LONGEST_BODY }
}

/// The bytes of `json` that are neither in a string nor blank. Parsed, each can take a hundred times its room.
pub(super) fn structure(json: &str) -> usize {
    let (mut is_in_a_string, mut is_escaped) = (false, false);
    let is_structure = |byte: &u8| {
        is_in_a_string ^= *byte == b'"' && !is_escaped;
        is_escaped = *byte == b'\\' && !is_escaped;
        !is_in_a_string && !byte.is_ascii_whitespace()
    };
    json.bytes().filter(is_structure).count()
}
