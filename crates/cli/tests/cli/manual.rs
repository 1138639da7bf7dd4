//! The commands of the README and the docs, run as they are written, but with few fights.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::serve::Serving;
use crate::{files_under, repository};

fn pages() -> Vec<PathBuf> {
    [files_under(&repository("docs"), "md"), vec![repository("README.md")]].concat()
}

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    std::fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// The anchor that a heading gets when it is rendered.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "")
}

#[test]
fn every_link_leads_somewhere_and_every_page_is_linked() {
    let (mut dead, mut linked) = (Vec::new(), vec![repository("README.md").canonicalize().unwrap()]);
    for page in pages() {
        let text = prose(&page);
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (path, part) = link.split_once('#').unwrap_or((link, ""));
            let target = if path.is_empty() { page.clone() } else { page.with_file_name(path) };
            let has_part = |target: &PathBuf| {
                part.is_empty() || prose(target).lines().any(|it| it.starts_with('#') && anchor(it) == part)
            };
            match target.canonicalize().ok().filter(has_part) {
                Some(target) => linked.extend((!path.is_empty()).then_some(target)),
                None => dead.push(format!("{}: {link}", page.display())),
            }
        }
    }
    assert!(dead.is_empty(), "{dead:#?}");
    for page in pages() {
        assert!(linked.contains(&page.canonicalize().unwrap()), "nothing leads to {}", page.display());
    }
}

/// The commands of a page that call the binary or its service. A server is running already.
fn commands(page: &str) -> Vec<String> {
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let mut commands: Vec<String> = Vec::new();
    for (language, block) in blocks {
        let lines = block.lines().filter_map(|line| match language {
            "sh" => Some(line),
            "console" => line.strip_prefix("$ "),
            _ => None,
        });
        for line in lines.map(|line| line.split("  # ").next().unwrap()) {
            match commands.last_mut().filter(|_| line.starts_with(' ')) {
                Some(command) => *command += &format!("\n{line}"),
                None => commands.push(line.to_owned()),
            }
        }
    }
    let is_ours =
        |it: &String| it.starts_with("curl ") || (it.starts_with("highlander ") && !it.contains(" serve"));
    commands.into_iter().filter(is_ours).collect()
}

/// The same command, with little enough work for a build that is not optimised.
fn shortened(command: &str) -> String {
    let ranks = ["tournament", "highlander rate"].iter().any(|word| command.contains(word));
    let has_field = ["--cr", "--type", "homebrew/"].iter().any(|word| command.contains(word));
    let mut words: Vec<_> = command.split(' ').collect();
    if let Some(place) = words.iter().position(|word| *word == "--runs") {
        words.drain(place..place + 2);
    }
    let has_runs = ["highlander simulate", "highlander day"].iter().any(|it| command.starts_with(it));
    words.extend((ranks || has_runs).then_some("--runs 4"));
    words.extend(command.starts_with("highlander balance").then_some("--count 1"));
    words.extend((ranks && !has_field).then_some("--type giant"));
    let is_unbounded = command.starts_with("highlander audit") && !command.contains("--fights");
    words.extend(is_unbounded.then_some("--fights 50"));
    words.extend(command.starts_with("highlander baseline").then_some("troll"));
    // With a fault, an audit is meant to fail.
    words.extend(
        (command.starts_with("highlander audit") && command.contains("--fault"))
            .then_some("--seed 1; [ $? = 1 ]"),
    );
    words
        .join(" ")
        .replace("\"runs\": 10000", "\"runs\": 4")
        .replace("{\"monster\":", "{\"cr\": \"6..7\", \"runs\": 4, \"monster\":")
}

/// The files that the pages take a reader to have.
fn furnish(folder: &Path) {
    let furniture = "cp -r \"$1\"/examples . && mkdir homebrew && cp \"$1\"/promises/files/1/monster.toml homebrew \
                     && cp homebrew/monster.toml my-monster.toml";
    let status =
        Command::new("sh").args(["-c", furniture, "sh"]).arg(repository("")).current_dir(folder).status();
    assert!(status.unwrap().success());
}

#[test]
#[ignore = "it needs a shell and curl"]
fn every_command_in_the_docs_works() {
    let service =
        Serving::start(&[("HIGHLANDER_ALLOW_FAULT_SWITCH", "true"), ("HIGHLANDER_LOG_LEVEL", "info")]);
    let mut count = 0;
    for page in pages().iter().filter(|page| !page.starts_with(repository("docs/runbooks"))) {
        let folder = tempfile::tempdir().unwrap();
        furnish(folder.path());
        for command in commands(&std::fs::read_to_string(page).unwrap()) {
            let script = format!(
                "highlander() {{ \"$BINARY\" \"$@\"; }}; curl() {{ command curl --noproxy '*' -sS --fail-with-body \"$@\"; }}; {}",
                shortened(&command).replace("localhost:8280", &service.address)
            );
            let mut shell = Command::new("sh");
            shell.args(["-c", &script]).env("BINARY", env!("CARGO_BIN_EXE_highlander")).current_dir(&folder);
            let output = shell.output().unwrap();
            let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
            assert!(output.status.success(), "{}: {command}\n{said}", page.display());
            count += 1;
            // A reader is slower than this, and has autoplay on.
            (0..20).filter(|_| command.contains("-X PUT")).for_each(|_| _ = service.get("/combat/20"));
        }
    }
    assert!(count >= 50, "only {count} commands were found");
}
