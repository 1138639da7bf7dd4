//! The public names. Each is a line of a list in `promises/`, and a line is never taken out.
//!
//! `UPDATE_DOCS=1` adds the new ones.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::serve::Serving;
use crate::{repository, stdout};

pub(crate) type Names = BTreeSet<String>;

#[track_caller]
fn keep(list: &str, offered: &Names) {
    keep_as(list, offered, str::to_owned);
}

/// A promised name also holds if what it now `leads_to` is offered.
#[track_caller]
pub(crate) fn keep_as(list: &str, offered: &Names, leads_to: impl Fn(&str) -> String) {
    let path = repository(&format!("promises/{list}.txt"));
    let text = std::fs::read_to_string(&path).unwrap_or_default();
    let promised: Names = text.lines().map(str::to_owned).collect();
    let broken: Vec<_> =
        promised.difference(offered).filter(|name| !offered.contains(&leads_to(name))).collect();
    assert!(broken.is_empty(), "{list}: these were promised, and are gone: {broken:#?}");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        let lines: String = promised.union(offered).flat_map(|name| [name, "\n"]).collect();
        return std::fs::write(path, lines).unwrap();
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
            names.extend(flags.map(|flag| format!("{path} {}", flag.trim_end_matches([',', '.', ']']))));
        }
        let aliases = help.split("[alias:").skip(1).filter_map(|rest| rest.split(']').next());
        names.extend(aliases.map(|alias| format!("{path} {}", alias.trim())));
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
    // Some aliases are listed with the bracket that follows them in the help.
    keep_as("commands", &names, |name| name.trim_end_matches(']').to_owned());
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
    service.get("/combat/20?seed=1&ground=open");
    let metrics = service.get("/metrics");
    let series = metrics.lines().filter(|line| !line.starts_with('#') && !line.starts_with("process_"));
    let with_labels = |line: &str| {
        let (name, labels) = line.split_once(['{', ' ']).unwrap();
        let labels = labels.split("\",").filter_map(|pair| Some(pair.split_once("=\"")?.0));
        format!("{name}{{{}}}", labels.collect::<Vec<_>>().join(","))
    };
    keep("metrics", &series.map(with_labels).collect());
}
