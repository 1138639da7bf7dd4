//! No source files import one another in a circle. Tests are not counted, nor is a re-export that its file does not use.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::{files_under, repository};

static COMMENT: LazyLock<Regex> = LazyLock::new(|| Regex::new("//.*").unwrap());
static USE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^ *(pub\S* )?use ([^;]+);").unwrap());

type ItemPath = Vec<String>;

struct Import {
    is_public: bool,
    path: ItemPath,
    name: String,
}

struct Module {
    imports: Vec<Import>,
    /// Every word and path outside its `use` lines.
    mentions: BTreeSet<ItemPath>,
}

/// A crate's files, by their modules' paths.
struct Crate(BTreeMap<ItemPath, Module>);

fn segments(path: &str) -> ItemPath {
    path.split("::").map(|segment| segment.trim().to_owned()).collect()
}

/// `a::{b, c::{d}}` is `a::b` and `a::c::d`.
fn leaves(tree: &str) -> Vec<String> {
    let (mut stems, mut leaves) = (Vec::new(), Vec::new());
    for piece in tree.split_inclusive(['{', ',', '}']) {
        match piece.trim_end_matches(['{', ',', '}']).trim() {
            stem if piece.ends_with('{') => stems.push(stem),
            "" => {}
            leaf => leaves.push(stems.concat() + leaf),
        }
        if piece.ends_with('}') {
            stems.pop();
        }
    }
    leaves
}

impl Module {
    fn read(source: &str) -> Self {
        let source = COMMENT.replace_all(source.split("#[cfg(test)]\nmod tests {").next().unwrap(), "");
        let mut imports = Vec::new();
        for line in USE.captures_iter(&source) {
            imports.extend(leaves(&line[2]).iter().map(|leaf| Import {
                is_public: line.get(1).is_some(),
                path: segments(leaf.split(" as ").next().unwrap()),
                name: leaf.rsplit([' ', ':']).next().unwrap().to_owned(),
            }));
        }
        let body = USE.replace_all(&source, "");
        let paths = body.split(|it: char| !it.is_alphanumeric() && !"_:$".contains(it));
        Self { imports, mentions: paths.map(|path| segments(path.trim_end_matches(':'))).collect() }
    }

    fn paths(&self) -> impl Iterator<Item = &ItemPath> {
        let is_used =
            |import: &&Import| !import.is_public || self.mentions.iter().any(|it| it[0] == import.name);
        let imported = self.imports.iter().filter(is_used).map(|import| &import.path);
        imported.chain(self.mentions.iter().filter(|path| path.len() > 1))
    }
}

impl Crate {
    fn of<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let path = |file: &str| {
            let folders = file.trim_end_matches(".rs").split('/');
            folders.filter(|it| !["mod", "lib", "main"].contains(it)).map(str::to_owned).collect()
        };
        Self(files.into_iter().map(|(file, source)| (path(file), Module::read(source))).collect())
    }

    /// The module that defines what `path` names in `module`, if it is of this crate.
    fn home(&self, module: &[String], path: &[String]) -> Option<ItemPath> {
        let mut home = module.to_vec();
        for (depth, segment) in path.iter().enumerate() {
            let child = [&home[..], std::slice::from_ref(segment)].concat();
            match segment.as_str() {
                "crate" => home.clear(),
                "super" => _ = home.pop(),
                "self" => {}
                _ if self.0.contains_key(&child) => home = child,
                _ if depth == 0 => return None,
                _ => {
                    let import = self.0[&home].imports.iter().find(|import| import.name == *segment);
                    return import.map_or(Some(home.clone()), |import| self.home(&home, &import.path));
                }
            }
        }
        Some(home)
    }

    /// The modules that are on a circle, or between two.
    fn circles(&self) -> Vec<String> {
        let imported = |(path, module): (&ItemPath, &Module)| {
            let homes = module.paths().filter_map(|it| self.home(path, it));
            homes.filter(|home| home != path).map(|home| (path.clone(), home)).collect::<Vec<_>>()
        };
        let mut edges: BTreeSet<_> = self.0.iter().flat_map(imported).collect();
        loop {
            let (importers, imported): (BTreeSet<_>, BTreeSet<_>) = edges.iter().cloned().unzip();
            if importers == imported {
                return importers.iter().map(|path| path.join("::")).collect();
            }
            edges.retain(|(from, to)| imported.contains(from) && importers.contains(to));
        }
    }
}

#[test]
fn a_circle_is_found_through_a_reexport() {
    let circles = |axe| {
        let (root, smith) =
            ("pub use axe::Axe;\nfn f() { smith::forge() }", "use crate::{Axe, ore::{self}};");
        Crate::of([("lib.rs", root), ("smith/mod.rs", smith), ("ore.rs", ""), ("axe.rs", axe)]).circles()
    };
    assert_eq!(circles("pub struct Axe(super::ore::Iron); // crate::smith::Mark"), [""; 0]);
    assert_eq!(circles("pub struct Axe(crate::smith::Mark);"), ["axe", "smith"]);
}

#[test]
fn no_files_import_one_another_in_a_circle() {
    let mut circles = BTreeMap::new();
    for entry in std::fs::read_dir(repository("crates")).unwrap() {
        let (folder, name) = entry.map(|it| (it.path().join("src"), it.file_name())).unwrap();
        let files = files_under(&folder, "rs");
        let sources: Vec<_> = files.iter().map(|file| std::fs::read_to_string(file).unwrap()).collect();
        let names = files.iter().map(|file| file.strip_prefix(&folder).unwrap().to_str().unwrap());
        circles.insert(name, Crate::of(names.zip(sources.iter().map(String::as_str))).circles());
    }
    circles.retain(|_, modules| !modules.is_empty());
    assert!(circles.is_empty(), "{circles:#?}");
}
