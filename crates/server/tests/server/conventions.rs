//! What holds for every route.

use crate::client::Service;

/// The method, path and description of each operation. Any path parameter is `2`.
fn operations(service: &Service) -> Vec<(String, String, serde_json::Value)> {
    let description = service.get("/openapi.json").json();
    let mut operations = Vec::new();
    for (path, item) in description["paths"].as_object().unwrap() {
        let path: Vec<_> =
            path.split('/').map(|part| if part.starts_with('{') { "2" } else { part }).collect();
        for (method, operation) in item.as_object().unwrap() {
            operations.push((method.to_uppercase(), path.join("/"), operation.clone()));
        }
    }
    assert!(operations.len() >= 5);
    operations
}

#[test]
fn the_probes_answer() {
    let service = Service::start();
    assert_eq!(service.get("/healthz").text(), "ok\n");
    assert_eq!(service.get("/readyz").text(), "ready\n");
}

#[test]
fn every_route_names_a_parameter_that_it_does_not_know() {
    let service = Service::start();
    for (method, path, _) in operations(&service) {
        let detail = service.send(&method, &format!("{path}?colour=red"), &[], "").problem(400);
        assert!(detail.contains("unknown parameter `colour`"), "{method} {path}: {detail}");
    }
}

#[test]
fn every_json_body_names_a_field_that_it_does_not_know() {
    let service = Service::with(|settings| settings.allow_fault_switch = true);
    let is_json = |forms: &serde_json::Map<_, _>| forms.keys().eq(["application/json"]);
    let mut operations = operations(&service);
    operations.retain(|(.., it)| it["requestBody"]["content"].as_object().is_some_and(is_json));
    assert!(!operations.is_empty());
    for (method, path, _) in operations {
        let detail = service.send(&method, &path, &[], r#"{"colour": "red"}"#).problem(400);
        assert!(detail.contains("unknown field `colour`"), "{method} {path}: {detail}");
    }
}

#[test]
fn a_whole_number_can_be_written_as_a_float() {
    let service = Service::start();
    let simulate =
        |runs| service.post("/simulate", format!(r#"{{"sides": ["rat", "rat"], "runs": {runs}}}"#));
    assert_eq!(simulate("1e2").json()["runs"], 100);
    assert!(simulate("1.5").problem(400).contains("`runs`"));
}

#[test]
fn a_value_of_the_wrong_kind_is_refused_in_plain_words() {
    let service = Service::start();
    for (body, detail) in [
        (
            r#"{"builds": [{}, {"attacks": "two"}]}"#,
            "`builds[1].attacks`: expected a whole number, not `two`",
        ),
        (r#"{"turns": "2"}"#, "`turns`: expected a whole number, not the text `2`"),
        (r#"{"turns": 1.5}"#, "`turns`: expected a whole number, not `1.5`"),
        (r#"{"turns": -9999999999}"#, "`turns`: `-9999999999` is too small"),
        (r#"{"builds": {}}"#, "`builds`: expected a list, not an object"),
        ("{\n\n\"explain\": 1}", "`explain`: expected `true` or `false`, not `1`, on line 3"),
    ] {
        assert_eq!(service.post("/dpr", body).problem(400), format!("field {detail}"));
    }
    for (seed, cause) in
        [("x", "expected a whole number, in digits"), (&"9".repeat(20), "the number is too large")]
    {
        assert_eq!(
            service.get(&format!("/combat/2?seed={seed}")).problem(400),
            format!("parameter `seed`: {cause}")
        );
    }
}

#[test]
fn an_unknown_route_or_method_is_a_problem_too() {
    let service = Service::start();
    assert!(service.get("/dungeon").problem(404).contains("/openapi.json"));
    let reply = service.post("/monsters", "{}");
    assert_eq!(reply.header("allow"), "GET,HEAD");
    assert!(reply.problem(405).contains("POST"));
}
