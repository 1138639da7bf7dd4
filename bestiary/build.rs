//! Lists the TOML files of this folder for `src/lib.rs` to embed.

use std::path::Path;
use std::{env, fs, io};

const FOLDERS: [&str; 11] = [
    "2014/characters",
    "2014/classes",
    "2014/library",
    "2014/monsters",
    "2024/characters",
    "2024/classes",
    "2024/library",
    "2024/monsters",
    "characters",
    "classes",
    "library",
];

fn main() -> io::Result<()> {
    let mut rows = Vec::new();
    for folder in FOLDERS {
        println!("cargo::rerun-if-changed={folder}");
        for file in fs::read_dir(folder)? {
            let file = file?.file_name();
            let Some(name) = file.to_str().and_then(|file| file.strip_suffix(".toml")) else { continue };
            let path = format!("/{folder}/{name}.toml");
            let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))");
            rows.push(format!("File {{ folder: {folder:?}, name: {name:?}, text: {text} }},\n"));
        }
    }
    rows.sort();
    let out = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    fs::write(Path::new(&out).join("files.rs"), format!("&[\n{}]", rows.concat()))
}
