#![allow(warnings)]
#[path = "../tests/import/shelf.rs"]
mod shelf;
// scratch: one JSON line for each monster
fn main() {
    for path in std::env::args().skip(1) {
        let text = highlander_import::decode(&std::fs::read(&path).unwrap()).unwrap();
        for m in shelf::importer().read(&text) {
            match m {
                Ok(m) => {
                    let un: Vec<_> = m.checked.coverage().iter().filter_map(|c| match &c.support { highlander_statblock::Support::Unmodelled(t) => Some((c.name.to_string(), t.clone())), _ => None }).collect();
                    println!("{}", serde_json::json!({"book": path, "block": m.checked.block(), "un": un, "warn": m.warnings}))
                }
                Err(e) => println!("{}", serde_json::json!({"book": path, "error": e.to_string()})),
            }
        }
    }
}
