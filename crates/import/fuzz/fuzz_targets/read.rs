//! Any bytes, through every reader. The first byte can put the rest in a feature, to reach the prose parser.

#![no_main]

#[path = "../../tests/import/shelf.rs"]
mod shelf;

const MONSTER: &str = include_str!("../../tests/samples/lurker.txt");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = highlander_import::decode(bytes) else { return };
    let head = MONSTER.split("Knitting").next().unwrap_or_default();
    let bite = "Bite. Melee Weapon Attack: +6 to hit. Hit: 4 (1d8) piercing damage.";
    match text.split_at_checked(1) {
        Some(("%", action)) => shelf::read_and_save(&format!("{head}Actions\n{bite}\n{action}")),
        Some(("^", feature)) => shelf::read_and_save(&format!("{head}{feature}\nActions\n{bite}")),
        _ => shelf::read_and_save(&text),
    };
});
