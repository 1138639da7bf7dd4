//! The modules depend one way.

use std::path::Path;

/// Each may use those before it.
#[rustfmt::skip]
const LAYERS: &[&str] = &[
    "text", "raw", "formats", "prose::lexicon", "prose::mode", "prose::context", "prose::plot", "prose::phrases",
    "prose::script", "prose::clauses", "prose::sentences", "prose::reading", "prose::recasting",
    "prose::features", "build",
];

/// Every source file at `path`, with its module's path.
fn sources(path: &Path, module: &str) -> Vec<(String, String)> {
    let Ok(entries) = std::fs::read_dir(path) else {
        return vec![(module.to_owned(), std::fs::read_to_string(path).unwrap())];
    };
    let inner = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_none_or(|it| it == "rs"));
    inner
        .flat_map(|path| sources(&path, &format!("{module}::{}", path.file_stem().unwrap().display())))
        .collect()
}

#[test]
fn no_layer_uses_a_later_one() {
    let layer = |path: &str| LAYERS.iter().position(|layer| path.starts_with(&format!("crate::{layer}")));
    let mut uses = 0;
    for (module, text) in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "crate") {
        let parent = module.trim_end_matches("::mod").rsplit_once("::").unwrap().0;
        let text = text.replace("super::", &format!("{parent}::"));
        for used in text.match_indices("crate::").filter_map(|(at, _)| layer(&text[at..])) {
            assert!(layer(&module).is_none_or(|own| used <= own), "{module} uses {}", LAYERS[used]);
            uses += 1;
        }
    }
    assert!(uses > 100, "only {uses} uses were found");
}
