//! The public names. Each is a line of a list in `promises/`, and a line is never taken out.
//!
//! `UPDATE_DOCS=1` adds the new ones.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::Value;

use crate::serve::Serving;
use crate::{repository, stdout};

type Names = BTreeSet<String>;

#[track_caller]
fn keep(list: &str, offered: &Names) {
    let path = repository(&format!("promises/{list}.txt"));
    let text = std::fs::read_to_string(&path).unwrap_or_default();
    let promised: Names = text.lines().map(str::to_owned).collect();
    let broken: Vec<_> = promised.difference(offered).collect();
    assert!(broken.is_empty(), "{list}: these were promised, and are gone: {broken:#?}");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(path, offered.iter().flat_map(|name| [name, "\n"]).collect::<String>())
            .unwrap();
    }
    let new: Vec<_> = offered.difference(&promised).collect();
    assert!(new.is_empty(), "{list}: hide these, or promise them with UPDATE_DOCS=1: {new:#?}");
}

#[test]
fn commands_flags_and_variables_are_kept() {
    fn visit(command: &[&str], names: &mut Names) {
        let help = stdout(&[command, &["-h"]].concat());
        let path = [&["highlander"], command].concat().join(" ");
        for line in help.lines().take_while(|line| *line != "Examples:") {
            let flags = line.split_whitespace().take_while(|word| word.starts_with('-'));
            names.extend(flags.map(|flag| format!("{path} {}", flag.trim_end_matches([',', '.']))));
        }
        let variables = help.split([' ', '\n', '=']).filter(|word| word.starts_with("HIGHLANDER_"));
        names.extend(variables.map(|variable| format!("{path} ${variable}")));
        let listed =
            help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let children =
            listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
        children
            .filter(|child| *child != "help")
            .for_each(|child| visit(&[command, &[child]].concat(), names));
    }
    let mut names = Names::new();
    visit(&[], &mut names);
    keep("commands", &names);
}

/// Each field of a schema, and each word that it can be, by its path.
fn add_fields(path: &str, schema: &Value, names: &mut Names) {
    let listed = |key: &str| schema[key].as_array().into_iter().flatten();
    for (name, field) in schema["properties"].as_object().into_iter().flatten() {
        names.insert(format!("{path}.{name}"));
        add_fields(&format!("{path}.{name}"), field, names);
    }
    names.extend(listed("enum").map(|word| format!("{path} = {word}")));
    let parts = ["allOf", "anyOf", "oneOf"].into_iter().flat_map(listed).chain(schema.get("items"));
    parts.for_each(|part| add_fields(path, part, names));
}

#[test]
fn routes_parameters_and_json_fields_are_kept() {
    let description: Value = serde_json::from_str(&Serving::start(&[]).get("/openapi.json")).unwrap();
    let mut names = Names::new();
    for (path, methods) in description["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            let route = format!("{} {path}", method.to_uppercase());
            for parameter in operation["parameters"].as_array().into_iter().flatten() {
                let name = format!("{route} {}", parameter["name"].as_str().unwrap());
                add_fields(&name, &parameter["schema"], &mut names);
                names.insert(name);
            }
            names.insert(route);
        }
    }
    for (name, schema) in description["components"]["schemas"].as_object().unwrap() {
        add_fields(name, schema, &mut names);
    }
    keep("routes", &names);
}

#[test]
fn metrics_and_their_labels_are_kept() {
    let service = Serving::start(&[]);
    service.get("/combat/20?seed=1");
    let metrics = service.get("/metrics");
    let series = metrics.lines().filter(|line| !line.starts_with('#') && !line.starts_with("process_"));
    let with_labels = |line: &str| {
        let (name, labels) = line.split_once(['{', ' ']).unwrap();
        let labels = labels.split("\",").filter_map(|pair| Some(pair.split_once("=\"")?.0));
        format!("{name}{{{}}}", labels.collect::<Vec<_>>().join(","))
    };
    keep("metrics", &series.map(with_labels).collect());
}

/// Rustdoc names an item by the module that declares it, which is free to change unless it is public.
fn without_private_modules(item: &str, items: &Names) -> String {
    let is_in_a_path = |letter: char| letter.is_alphanumeric() || "_:".contains(letter);
    let shorten = |path: &str| {
        let mut steps: Vec<_> = path.split("::").collect();
        let is_module = |step: &str| step.starts_with(char::is_lowercase);
        while let Some(private) = (1..steps.len() - 1)
            .take_while(|place| steps[..=*place].iter().all(|step| is_module(step)))
            .find(|place| !items.contains(&format!("pub mod {}", steps[..=*place].join("::"))))
        {
            steps.remove(private);
        }
        steps.join("::")
    };
    item.split_inclusive(|letter| !is_in_a_path(letter)).map(shorten).collect()
}

#[test]
#[ignore = "it documents every crate, with an unstable flag of rustdoc's"]
fn rust_items_are_kept() {
    let output = Command::new(env!("CARGO"))
        .args([
            "doc",
            "--workspace",
            "--lib",
            "--no-deps",
            "--locked",
            "--target-dir",
            env!("CARGO_TARGET_TMPDIR"),
        ])
        .envs([
            ("RUSTC_BOOTSTRAP", "1"),
            ("RUSTDOCFLAGS", "-Z unstable-options --output-format json -D warnings"),
        ])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut names = Names::new();
    for file in std::fs::read_dir(concat!(env!("CARGO_TARGET_TMPDIR"), "/doc")).unwrap() {
        let path = file.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "json") {
            let items = public_api::Builder::from_rustdoc_json(path).omit_blanket_impls(true);
            let items = items.omit_auto_trait_impls(true).omit_auto_derived_impls(true).build().unwrap();
            names.extend(items.items().map(|item| item.to_string().replace("highlander_", "")));
        }
    }
    keep("rust", &names.iter().map(|item| without_private_modules(item, &names)).collect());
}
