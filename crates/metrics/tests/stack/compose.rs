//! What Compose makes of its files.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::{root, run};

const WITH_CANARY: &str = "--profile canary";

fn services(flags: &str, variables: &[(&str, &str)]) -> Value {
    let mut command = Command::new("docker-compose");
    command.args(flags.split_whitespace()).args(["config", "--format", "json"]);
    command.env_remove("CANARY_CHECKOUT").envs(variables.iter().copied());
    serde_json::from_str::<Value>(&run(&mut command)).unwrap()["services"].take()
}

fn is_built_from(service: &Value, folder: &Path) -> bool {
    let context = Path::new(service["build"]["context"].as_str().unwrap());
    context.canonicalize().unwrap() == folder.canonicalize().unwrap()
}

#[test]
#[ignore = "needs docker-compose"]
fn it_mounts_what_exists_and_listens_on_loopback_only() {
    assert!(services("", &[])["canary"].is_null());
    let services = services(WITH_CANARY, &[]);
    assert_eq!(services.as_object().unwrap().len(), 4);
    for (name, service) in services.as_object().unwrap() {
        assert!(
            service["ports"].as_array().unwrap().iter().all(|port| port["host_ip"] == "127.0.0.1"),
            "{name}"
        );
        for volume in service["volumes"].as_array().into_iter().flatten() {
            assert!(Path::new(volume["source"].as_str().unwrap()).exists(), "{volume}");
        }
    }
}

#[test]
#[ignore = "needs docker-compose"]
fn its_prometheus_serves_the_runbooks() {
    let prometheus = &services("", &[])["prometheus"];
    let mut volumes = prometheus["volumes"].as_array().unwrap().iter();
    let runbooks = volumes.find(|it| it["source"].as_str().unwrap().ends_with("docs/runbooks")).unwrap();
    let flag = format!("--web.user-assets={}", runbooks["target"].as_str().unwrap());
    assert!(prometheus["command"].as_array().unwrap().contains(&flag.into()));
}

#[test]
#[ignore = "needs docker-compose"]
fn the_canary_can_come_from_another_checkout_or_image_while_stable_stays() {
    let plain = services(WITH_CANARY, &[]);
    assert!(is_built_from(&plain["highlander"], &root()) && is_built_from(&plain["canary"], &root()));

    let checkout = services(WITH_CANARY, &[("CANARY_CHECKOUT", "..")]);
    assert!(is_built_from(&checkout["canary"], &root().join("..")));
    assert_eq!(checkout["highlander"], plain["highlander"]);

    let flags = format!("-f docker-compose.yml -f deploy/canary-image.yml {WITH_CANARY}");
    let image = services(&flags, &[("CANARY_IMAGE", "highlander:next")]);
    assert_eq!(image["canary"]["image"], "highlander:next");
    assert!(image["canary"]["build"].is_null());
    assert_eq!(image["canary"]["ports"], plain["canary"]["ports"]);
    assert_eq!(image["highlander"], plain["highlander"]);
}
