//! Asking an instance for what it must have.

use serde_json::Value;

use crate::rig::CLIENT;

pub(crate) fn text(url: &str) -> String {
    let reply = CLIENT.get(url).call().unwrap();
    assert_eq!(reply.status(), 200, "{url}");
    reply.into_body().read_to_string().unwrap()
}

pub(crate) fn get(url: &str) -> Value {
    serde_json::from_str(&text(url)).unwrap()
}
