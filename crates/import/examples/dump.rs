#![allow(warnings)]
#[path = "../tests/import/shelf.rs"]
mod shelf;
fn main() {
    for path in std::env::args().skip(1) {
        let text = highlander_import::decode(&std::fs::read(&path).unwrap()).unwrap();
        for m in shelf::importer().read(&text) {
            match m {
                Ok(m) => {
                    let un: Vec<_> = m
                        .checked
                        .coverage()
                        .iter()
                        .filter_map(|c| match &c.support {
                            highlander_statblock::Support::Unmodelled(t) => Some((
                                c.name.to_string(),
                                t.clone(),
                                m.checked.features().iter().any(|(_, f)| {
                                    f.name == c.name && (f.is_active() || !f.passive.is_empty())
                                }),
                            )),
                            _ => None,
                        })
                        .collect();
                    let inert: Vec<_> = m
                        .checked
                        .coverage()
                        .iter()
                        .filter(|c| matches!(&c.support, highlander_statblock::Support::Inert(_)))
                        .map(|c| c.name.to_string())
                        .collect();
                    println!(
                        "{}",
                        serde_json::json!({"book": path, "block": m.checked.block(), "un": un, "inert": inert, "warn": m.warnings})
                    )
                }
                Err(e) => println!("{}", serde_json::json!({"book": path, "error": e.to_string()})),
            }
        }
    }
}
