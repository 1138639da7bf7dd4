//! Files that are too large, too deep or not text.

use highlander_import::decode;

use crate::{PASTED, only, outcomes, sample, unmodelled};

#[test]
fn deep_nesting_is_refused_without_exhausting_the_stack() {
    let deep = |open: &str, close: &str| open.repeat(30_000) + &close.repeat(30_000);
    assert!(outcomes(&format!("[{{\"hp\": {}}}]", deep("[", "]")))[0].contains("recursion limit"));
    assert!(outcomes(&format!("<monster>{}</monster>", deep("<a>", "</a>")))[0].contains("64 deep"));
    assert!(outcomes(&format!("stats:\n  {}", deep("[", "]")))[0].contains("not YAML"));
    let tags = sample("5etools.json").replace("teleports", &deep("{@b ", "}"));
    assert_eq!(unmodelled(&only(&tags)), ["Sink"]);
}

#[test]
fn an_entity_is_neither_fetched_nor_expanded() {
    let declared = concat!(
        "<!DOCTYPE compendium [<!ENTITY name SYSTEM \"file://",
        env!("CARGO_MANIFEST_DIR"),
        "/Cargo.toml\">]>\n<compendium"
    );
    let text = sample("compendium.xml").replace("<compendium", declared).replace("Bog Lurker", "&name;");
    assert_eq!(outcomes(&text), ["line 6: this is not XML: unknown entity reference 'name'"]);
}

#[test]
fn a_yaml_alias_bomb_is_refused() {
    let levels: String =
        (1..12).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9))).collect();
    assert!(outcomes(&format!("stats: &a0 [1]\n{levels}"))[0].contains("not YAML"));
}

#[test]
fn too_many_features_are_refused_and_an_endless_one_is_unmodelled() {
    assert!(
        outcomes(&format!("{PASTED}{}", "Wait. The lurker waits 3 days.\n".repeat(200)))[0]
            .contains("the limit is 200")
    );
    let endless = format!("{PASTED}Flit. {}", "The lurker moves up to its speed. ".repeat(200));
    assert_eq!(unmodelled(&only(&endless)), ["Flit"]);
}

#[test]
fn an_endless_name_is_cut_so_that_the_file_can_be_read_again() {
    assert_eq!(crate::shelf::read_and_save(&format!("{PASTED}***{}.*** It hums.", "Long ".repeat(50))), 1);
}

#[test]
fn what_is_not_text_is_named() {
    assert!(decode(b"%PDF-1.7").unwrap_err().message.contains("a PDF"));
    assert!(decode(b"\x89PNG\r\n\x1a\n\0\0\0").unwrap_err().message.contains("not text"));
}

#[test]
fn a_feature_with_endless_outcomes_is_unmodelled() {
    let with = |count| {
        crate::prose::with_action(
            "Test",
            &format!("{}. {}", crate::prose::STRIKE, "It falls prone. ".repeat(count)),
        )
    };
    assert_eq!(crate::unmodelled(&with(11)), [""; 0]);
    assert_eq!(crate::unmodelled(&with(12)), ["Test"]);
}
