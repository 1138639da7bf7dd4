//! Files as people save, type and mangle them.

use highlander_import::decode;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::shelf::read_and_save;
use crate::{PASTED, PASTED_2024, SAMPLES, lurker, only};

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

#[track_caller]
fn assert_lurker(text: &str) {
    assert_eq!(only(text).checked.block().to_toml(), lurker().to_toml(), "{text}");
}

#[test]
fn encodings_and_line_endings_do_not_matter() {
    for (_, text) in SAMPLES {
        let utf16 = |bytes: fn(u16) -> [u8; 2], mark: &str| {
            format!("{mark}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
        };
        let saved = [
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            utf16(u16::to_le_bytes, "\u{feff}"),
            utf16(u16::to_be_bytes, "\u{feff}"),
            utf16(u16::to_le_bytes, ""),
            utf16(u16::to_be_bytes, ""),
        ];
        saved.iter().for_each(|bytes| assert_eq!(decode(bytes).unwrap(), text));
    }
    let windows = encoding_rs::WINDOWS_1252.encode(&PASTED.replace('−', "–")).0.into_owned();
    assert_lurker(&decode(&windows).unwrap());
    assert_eq!(decode(b"name = 'Fa\xe7ade'").unwrap(), "name = 'Façade'");
}

#[test]
fn letter_case_spacing_and_titles_do_not_matter() {
    assert_lurker(&PASTED.to_lowercase());
    assert_lurker(&PASTED.to_uppercase());
    assert_lurker(&PASTED.replace(' ', " \u{a0}\t").replace('\n', "  \n\n"));
    assert_lurker(&PASTED.replace(" + ", "+").replace(" ft.", "ft.").replace("DC ", "DC"));
    assert_lurker(&format!("MY CAMPAIGN\nSession 4, the fen\n\n{PASTED}\nPage 12\n"));
    assert_lurker(
        &PASTED.replace("Armor Class", "AC:").replace("Hit Points 85", "HP: 85").replace("Bite.", "Bite:"),
    );
    assert_lurker(&PASTED.replace("bludgeoning damage", "bludgeon-\ning dam\u{ad}age"));
}

#[test]
fn a_name_can_wrap_and_a_title_is_not_part_of_it() {
    let named = |name: &str| PASTED.replacen("Bog Lurker", name, 1);
    for (wrapped, name) in [
        ("Lurker of the\nDeep Fen", "Lurker of the Deep Fen"),
        ("Ancient Bog\nLurker", "Ancient Bog Lurker"),
        ("Lurker\nMatriarch", "Lurker Matriarch"),
        ("Bog Lur-\nker", "Bog Lurker"),
    ] {
        assert_eq!(crate::outcomes(&named(wrapped)), [name]);
        let both = crate::importer().read(&format!("{PASTED}{}", named(wrapped)));
        assert_eq!(both[0].as_ref().unwrap().checked.block().to_toml(), lurker().to_toml());
    }
    let titled = only(&named("Fen Dwellers\nBog Lurker"));
    assert_eq!(titled.checked.block().name, "Bog Lurker");
    assert!(titled.warnings[0].contains("`Fen Dwellers`"), "{:?}", titled.warnings);
}

#[test]
fn json_can_come_with_a_fence_or_a_comment() {
    let json = crate::sample("5etools.json");
    assert_lurker(&format!("```json\n{json}```\n"));
    assert_lurker(&format!("// from the fen\n{json}"));
}

#[test]
fn a_fence_and_no_break_spaces_from_a_web_page_do_not_matter() {
    let toml = include_str!("../samples/lurker.toml");
    let copied = format!("```toml\n{}```\n", toml.replace(" = ", "\u{a0}= "));
    assert_eq!(decode(copied.as_bytes()).unwrap(), format!("\n{toml}"));
    let yaml = crate::sample("obsidian.md").split("```").nth(1).unwrap().replacen("statblock", "yaml", 1);
    assert_lurker(&decode(format!("```{yaml}```").as_bytes()).unwrap());
}

#[test]
fn whole_numbers_can_have_a_point() {
    fn with_points(value: &mut serde_json::Value) {
        match value {
            serde_json::Value::Number(number) => *value = number.as_f64().into(),
            serde_json::Value::Array(items) => items.iter_mut().for_each(with_points),
            serde_json::Value::Object(fields) => fields.values_mut().for_each(with_points),
            _ => {}
        }
    }
    for (_, text) in SAMPLES.iter().filter(|(name, _)| name.ends_with(".json")) {
        let mut file = serde_json::from_str(text).unwrap();
        with_points(&mut file);
        assert_lurker(&file.to_string());
    }
}

#[test]
fn a_row_that_belongs_to_no_creature_is_reported() {
    let mut rows: serde_json::Value = serde_json::from_str(crate::sample("open5e-v2-fixture.json")).unwrap();
    rows[1]["fields"]["parent"] = rows[0]["pk"].as_str().unwrap().to_uppercase().into();
    assert_lurker(&rows.to_string());
    rows[1]["fields"]["parent"] = "nobody".into();
    assert!(crate::outcomes(&rows.to_string())[1].contains("belongs to `nobody`"));
}

#[test]
fn scores_can_be_in_a_row_a_column_or_alternate() {
    let row = "STR DEX CON INT WIS CHA\n18 (+4) 12 (+1) 16 (+3) 5 (−3) 12 (+1) 6 (−2)";
    for scores in [
        "STR\nDEX\nCON\nINT\nWIS\nCHA\n18 (+4)\n12 (+1)\n16 (+3)\n5 (−3)\n12 (+1)\n6 (−2)",
        "STR\n18 (+4)\nDEX\n12 (+1)\nCON\n16 (+3)\nINT\n5 (−3)\nWIS\n12 (+1)\nCHA\n6 (−2)",
        "STR DEX CON\n18 12 16\nINT WIS CHA\n5 12 6",
        "Strength: 18, Dexterity: 12, Constitution: 16, Intelligence: 5, Wisdom: 12, Charisma: 6",
    ] {
        assert!(PASTED.contains(row));
        assert_lurker(&PASTED.replace(row, scores));
    }
}

/// `text` with a line break at each place that `breaks` picks: in place of a space, or inside dice.
fn broken(text: &str, breaks: &[Index]) -> String {
    let (name, rest) = text.split_once('\n').unwrap();
    let mut letters: Vec<_> = rest.chars().map(String::from).collect();
    let in_dice = |at: usize| {
        [at.saturating_sub(1), at]
            .iter()
            .any(|at| letters[*at] == "d" && letters[at + 1].parse::<u8>().is_ok())
    };
    let places: Vec<_> = (0..letters.len() - 1).filter(|at| letters[*at] == " " || in_dice(*at)).collect();
    for place in breaks {
        let letter = &mut letters[*place.get(&places)];
        *letter = format!("\n{}", letter.trim());
    }
    format!("{name}\n{}", letters.concat())
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn lines_can_break_anywhere(text in select(&[PASTED, PASTED_2024][..]), breaks in prop::collection::vec(any::<Index>(), 1..150)) {
        prop_assert_eq!(only(&broken(text, &breaks)).checked.block().to_toml(), only(text).checked.block().to_toml());
    }

    #[test]
    fn a_mangled_file_never_panics_and_whatever_it_gives_can_be_saved(
        (_, text) in select(&SAMPLES[..]),
        edits in prop::collection::vec((any::<Index>(), 0..12_usize, "[-+(){}<>&\"'|*:.,@\n é0-9d]{0,6}"), 1..6),
    ) {
        let mut letters: Vec<_> = text.chars().collect();
        for (place, length, new) in edits {
            let start = place.index(letters.len());
            letters.splice(start..(start + length).min(letters.len()), new.chars());
        }
        read_and_save(&letters.into_iter().collect::<String>());
    }
}
