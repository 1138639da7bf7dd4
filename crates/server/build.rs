//! Lists the files of `page/` for `src/routes/page.rs` to embed.

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=page");
    let mut rows = Vec::new();
    list("page", &mut rows)?;
    rows.sort();
    let out = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    fs::write(Path::new(&out).join("page.rs"), format!("&[\n{}]", rows.concat()))
}

fn list(folder: &str, rows: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let path = format!("{folder}/{name}");
        if entry.file_type()?.is_dir() {
            list(&path, rows)?;
        } else if let Some(media_type) = media_type(&name) {
            let mut hasher = DefaultHasher::new();
            hasher.write(&fs::read(&path)?);
            let tag = format!("\"{:016x}\"", hasher.finish());
            let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))");
            rows.push(format!(
                "File {{ path: {path:?}, media_type: {media_type:?}, tag: {tag:?}, text: {text} }},\n"
            ));
        }
    }
    Ok(())
}

/// A file of any other kind, such as the type checker's, is not served.
fn media_type(name: &str) -> Option<&'static str> {
    match name.rsplit('.').next()? {
        "html" => Some("text/html; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        "LICENSE" => Some("text/plain; charset=utf-8"),
        _ => None,
    }
}
