//! What holds for every command.

use crate::{highlander, refusal, stdout};

#[test]
fn the_version_is_the_package_s() {
    assert_eq!(stdout(&["--version"]), format!("highlander {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_misspelt_command_is_bad_input_and_gets_a_suggestion() {
    assert!(refusal(&["completion"]).contains("completions"));
}

#[test]
fn completions_know_the_commands() {
    assert!(stdout(&["completions", "bash"]).contains("completions"));
}

/// Clap prints `{n}` as a line break, so the help cannot use that placeholder.
#[test]
fn the_help_of_a_sweep_shows_its_placeholder() {
    for (command, mentions) in [("simulate", 2), ("day", 2), ("plan", 1), ("plan sweep", 1)] {
        let arguments: Vec<_> = command.split(' ').chain(["--help"]).collect();
        assert_eq!(stdout(&arguments).matches("{x}").count(), mentions, "{command}");
    }
}

#[test]
fn a_closed_pipe_ends_the_command_in_silence() {
    for arguments in [&["completions", "bash"][..], &["--help"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = highlander(arguments).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named_as_the_cause() {
    for arguments in [&["completions", "bash"][..], &["--help"]] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = highlander(arguments).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("No space left on device"));
    }
}

#[test]
fn scenarios_and_builds_are_read_however_they_were_saved() {
    let folder = tempfile::tempdir().unwrap();
    for (command, text) in [
        (["simulate", "--scenario"], "seed = 1\nruns = 5\nsides = ['troll', 'ogre']\n"),
        (["dpr", "--json"], "[[build]]\nname = 'axe'\nweapon = '1d12'\n"),
    ] {
        let pasted = format!("```toml\n{text}```").replace('\n', "\r").replace(' ', "\u{a0}");
        let utf_16 = pasted.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let [plain, sloppy] = [text.as_bytes().to_vec(), utf_16].map(|bytes| {
            let path = folder.path().join("file.toml");
            std::fs::write(&path, bytes).unwrap();
            stdout(&[command[0], command[1], path.to_str().unwrap()])
        });
        assert_eq!(plain, sloppy);
    }
}

/// The README starts with `cargo run`, which has to pick this binary from all those of the workspace.
#[test]
fn cargo_runs_this_binary_by_default() {
    let arguments = ["metadata", "--no-deps", "--format-version", "1"];
    let output = std::process::Command::new(env!("CARGO")).args(arguments).output().unwrap();
    let workspace: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let packages = workspace["packages"].as_array().unwrap();
    let defaults: Vec<_> = packages.iter().filter_map(|it| it["default_run"].as_str()).collect();
    assert_eq!(defaults, ["highlander"]);
}
