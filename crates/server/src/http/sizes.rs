//! What is small, and what is too large.

use axum::extract::Request;

/// The most bytes in a request's line and headers.
pub(super) const LONGEST_HEAD: usize = 32 * 1024;

/// Every connection can hold a body of this size at once. Nor is a reply this small worth compressing.
pub(super) const SMALL_REQUEST: usize = 8 * 1024;
pub(super) const SMALL_REPLY: usize = 32 * 1024;

/// The most bytes in a request's body. A party's sheets are larger than anything else that is posted.
pub(super) fn longest_body(request: &Request) -> usize {
    let takes_sheets =
        matches!(request.uri().path(), "/monsters/check" | "/simulate" | "/fight" | "/day" | "/balance");
    1024 * if takes_sheets { 2048 } else { 256 }
}
