//! The promised Rust items. One that has moved or been renamed holds as long as its old path is re-exported.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::promises::{Names, keep_as};

/// The path that each re-export makes, and the path of what it stands for.
type Reexports = BTreeMap<String, String>;

#[test]
#[ignore = "it documents every crate, with an unstable flag of rustdoc's"]
fn rust_items_are_kept() {
    let (mut items, mut reexports) = (Names::new(), Reexports::new());
    for file in documented() {
        let docs: Value = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
        add_reexports(&docs, &docs["root"], "", &mut reexports);
        let api = public_api::Builder::from_rustdoc_json(file).omit_blanket_impls(true);
        let api = api.omit_auto_trait_impls(true).omit_auto_derived_impls(true).build().unwrap();
        items.extend(api.items().map(|item| item.to_string().replace("highlander_", "")));
    }
    reexports.values_mut().for_each(|path| *path = without_private_modules(path, &items));
    let offered = items.iter().map(|item| each_path(item, |path| without_private_modules(path, &items)));
    keep_as("rust", &offered.collect(), |item| each_path(item, |path| followed(path, &reexports)));
}

#[test]
fn an_old_path_leads_to_the_new_one_only_through_a_reexport() {
    let reexports = Reexports::from([("sim::fight".to_owned(), "log".to_owned())]);
    let now = |item| each_path(item, |path| followed(path, &reexports));
    assert_eq!(
        now("pub sim::fight::Round::down: Vec<sim::fight::Roll>"),
        "pub log::Round::down: Vec<log::Roll>"
    );
    assert_eq!(now("pub fn sim::fighter() -> sim::Fight"), "pub fn sim::fighter() -> sim::Fight");
}

/// Rustdoc's JSON for each library of the workspace.
fn documented() -> Vec<PathBuf> {
    let target = env!("CARGO_TARGET_TMPDIR");
    // The file of a crate that is gone would keep its promises.
    let _ = std::fs::remove_dir_all(format!("{target}/doc"));
    let output = Command::new(env!("CARGO"))
        .args(["doc", "--workspace", "--lib", "--no-deps", "--locked", "--target-dir", target])
        .envs([
            ("RUSTC_BOOTSTRAP", "1"),
            ("RUSTDOCFLAGS", "-Z unstable-options --output-format json -D warnings"),
        ])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let files = std::fs::read_dir(format!("{target}/doc")).unwrap().map(|file| file.unwrap().path());
    files.filter(|file| file.extension().is_some_and(|extension| extension == "json")).collect()
}

/// Adds those of a public module and of the ones in it. `within` is the path of its parent, up to its name.
fn add_reexports(docs: &Value, module: &Value, within: &str, reexports: &mut Reexports) {
    let bare = |name: &Value| name.as_str().unwrap().replace("highlander_", "");
    let module = &docs["index"][module.to_string()];
    let within = format!("{within}{}::", bare(&module["name"]));
    for id in module["inner"]["module"]["items"].as_array().unwrap() {
        let item = &docs["index"][id.to_string()]["inner"];
        if item["module"].is_object() {
            add_reexports(docs, id, &within, reexports);
        }
        let origin = &docs["paths"][item["use"]["id"].to_string()];
        let Some(steps) = origin["path"].as_array() else { continue };
        let name = &item["use"]["name"];
        // What a crate re-exports from itself under the same name is listed under both paths.
        if origin["crate_id"] != 0 || steps.last() != Some(name) {
            let path = steps.iter().map(bare).collect::<Vec<_>>().join("::");
            reexports.insert(format!("{within}{}", bare(name)), path);
        } else if is_at_the_root(docs, &item["use"]) {
            // Other items name it by the shorter one.
            reexports
                .insert(format!("{within}{}", bare(name)), format!("{}::{}", bare(&steps[0]), bare(name)));
        }
    }
}

/// Whether the crate's root has the same re-export.
fn is_at_the_root(docs: &Value, reexport: &Value) -> bool {
    let items = &docs["index"][docs["root"].to_string()]["inner"]["module"]["items"];
    let mut uses = items.as_array().unwrap().iter().map(|id| &docs["index"][id.to_string()]["inner"]["use"]);
    uses.any(|it| it["id"] == reexport["id"] && it["name"] == reexport["name"])
}

fn each_path(item: &str, change: impl Fn(&str) -> String) -> String {
    item.split_inclusive(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter))
        .map(change)
        .collect()
}

/// `path`, with the re-export that it starts with replaced.
fn followed(path: &str, reexports: &Reexports) -> String {
    let follow = |(old, new): (&String, &String)| {
        let rest = path.strip_prefix(old)?;
        let is_whole = !rest.starts_with(|letter: char| letter.is_alphanumeric() || letter == '_');
        is_whole.then(|| format!("{new}{rest}"))
    };
    reexports.iter().find_map(follow).unwrap_or_else(|| path.to_owned())
}

/// Rustdoc names an item by the module that declares it, which is free to change unless it is public.
fn without_private_modules(path: &str, items: &Names) -> String {
    let mut steps: Vec<_> = path.split("::").collect();
    let is_module = |step: &str| step.starts_with(char::is_lowercase);
    while let Some(private) = (1..steps.len() - 1)
        .take_while(|place| steps[..=*place].iter().all(|step| is_module(step)))
        .find(|place| !items.contains(&format!("pub mod {}", steps[..=*place].join("::"))))
    {
        steps.remove(private);
    }
    steps.join("::")
}
