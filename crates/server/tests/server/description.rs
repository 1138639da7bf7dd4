//! `/openapi.json`, against what the routes really do.

use crate::client::Service;

#[test]
fn every_reference_leads_to_a_schema_and_no_two_operations_share_an_id() {
    let text = Service::start().get("/openapi.json").text();
    let description: serde_json::Value = serde_json::from_str(&text).unwrap();
    let after = |start| text.split(start).skip(1).map(|rest| rest.split_once('"').unwrap().0);
    let references: Vec<_> = after(r##""$ref":"#"##).collect();
    assert!(references.len() > 10);
    for reference in references {
        assert!(description.pointer(reference).is_some(), "{reference}");
    }
    let mut ids: Vec<_> = after(r#""operationId":""#).collect();
    ids.sort_unstable();
    assert!(ids.len() > 10 && ids.is_sorted_by(|a, b| a < b), "{ids:?}");
}
