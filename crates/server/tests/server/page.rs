//! How the page is served. What it does in a browser is tested in `e2e/`.

use crate::client::Service;

const BROWSER: (&str, &str) = ("accept", "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8");

#[test]
fn the_page_has_a_strict_policy_and_all_that_it_names_is_served() {
    let service = Service::start();
    let page = service.get("/");
    assert_eq!(page.header("content-type"), "text/html; charset=utf-8");
    let policy = page.header("content-security-policy");
    assert!(policy.starts_with("default-src 'none';") && !policy.contains("unsafe"), "{policy}");

    let html = page.text();
    let named: Vec<_> = html.split('"').filter(|value| value.starts_with("page/")).collect();
    assert!(named.contains(&"page/main.js"));
    for path in named {
        assert!(!service.get(&format!("/{path}")).text().is_empty(), "{path}");
    }
}

#[test]
fn a_file_that_the_browser_has_is_not_sent_again() {
    let service = Service::start();
    let script = service.get("/page/main.js");
    let known = [("if-none-match", script.header("etag"))];
    let again = service.send("GET", "/page/main.js", &known, "");
    assert_eq!((again.status, again.body.as_str()), (304, ""));
    assert_eq!(service.send("GET", "/page/icon.svg", &known, "").status, 200);
}

#[test]
fn only_the_pages_own_files_are_served() {
    let service = Service::start();
    for path in ["/page/nothing.js", "/page/lib", "/page/lib/replies.d.ts", "/page/..%2FCargo.toml"] {
        assert!(service.get(path).problem(404).contains("no file"), "{path}");
    }
}

#[test]
fn a_browser_that_follows_a_replay_link_is_sent_to_the_page() {
    let service = Service::start();
    let fight = service.get("/combat/2?seed=1").json();
    let id = fight["id"].as_str().unwrap();
    let follow = |path: &str| service.send("GET", path, &[BROWSER], "");

    let reply = follow(&format!("/replay/{id}"));
    assert_eq!((reply.status, reply.header("location")), (303, &*format!("../#/fight?replay={id}")));
    assert_eq!(follow("/replay/a%0Ab").header("location"), "../#/fight?replay=a%0Ab");
    assert_eq!(follow(&format!("/replay/{id}?format=json")).json(), fight);
}

#[test]
fn a_replay_link_outlives_a_trailing_slash_and_a_chat_program_s_query() {
    let service = Service::start();
    let follow = |path: &str| service.send("GET", path, &[BROWSER], "");
    assert_eq!(follow("/replay/abc?utm_source=chat").header("location"), "../#/fight?replay=abc");
    assert_eq!(follow("/replay/abc/?format=text").header("location"), "../abc?format=text");
    assert_eq!(service.get("/replay/abc/").header("location"), "../abc");
    assert!(service.get("/replay/abc?utm_source=chat").problem(400).contains("unknown parameter"));
}
