//! Monster files: what is read, what is written and what is refused.

use std::path::Path;

use highlander_statblock::{Checked, Library, Problem, Section, StatBlock, Support, vocabulary_reference};

const HEAD: &str =
    "name = \"Test\"\nsize = \"medium\"\ntype = \"beast\"\narmor_class = 12\nhit_points = \"2d8\"\n";

const LIBRARY: &str = r#"
[Fireball]
spell = 3
save = "dex {dc}"
fail = ["{5+slot}d6 fire"]

[Mend]
when = "turn start"
defaults = { amount = 10 }
do = ["heal {amount}"]
"#;

fn check(features: &str) -> Result<Checked, Problem> {
    let text = format!("{HEAD}{features}");
    let mut library = Library::default();
    library.add(LIBRARY)?;
    Checked::new(StatBlock::from_toml(&text)?, &library).map_err(|problem| problem.located_in(&text))
}

fn doc(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(name)
}

#[test]
fn the_guides_examples_are_sound_and_survive_being_written_again() {
    let guide = std::fs::read_to_string(doc("game-masters/monsters.md")).unwrap();
    let examples = guide.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let block = StatBlock::from_toml(&examples.collect::<String>()).unwrap();
    assert_eq!(block.actions.len(), 7);
    assert_eq!(StatBlock::from_toml(&block.to_toml().unwrap()).unwrap(), block);
    Checked::new(block, &Library::default()).unwrap();
}

/// `UPDATE_DOCS=1 cargo test` writes them again.
#[test]
fn generated_docs_are_fresh() {
    let schema = serde_json::to_string_pretty(&StatBlock::json_schema()).unwrap() + "\n";
    for (name, text) in [("generated/vocabulary.md", vocabulary_reference()), ("monster.schema.json", schema)]
    {
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(doc(name), &text).unwrap();
        }
        assert!(
            std::fs::read_to_string(doc(name)).unwrap() == text,
            "{name} is stale: run with UPDATE_DOCS=1"
        );
    }
}

#[test]
fn a_prepared_spell_is_written_out_for_each_slot_the_strongest_first() {
    let checked =
        check("[[spellcasting]]\ndc = 14\nslots = [4, 3, 3, 0, 1]\nprepared = [\"fireball\"]").unwrap();
    let castings: Vec<_> = checked
        .features()
        .iter()
        .map(|(_, spell)| (spell.slot, toml::Value::try_from(&spell.fail).unwrap().to_string()))
        .collect();
    assert_eq!(castings, [(Some(5), r#"["10d6 fire"]"#.into()), (Some(3), r#"["8d6 fire"]"#.into())]);
}

#[test]
fn a_spell_that_the_library_lacks_is_unmodelled_by_name() {
    let checked = check("[[spellcasting]]\nat_will = [\"Hex\", \"Fireball\"]").unwrap();
    assert_eq!(checked.unmodelled().collect::<Vec<_>>(), ["Hex"]);
    assert_eq!(checked.coverage()[1].support, Support::Modelled);
}

#[test]
fn a_shared_trait_takes_the_stat_blocks_own_name_and_numbers() {
    let checked = check("[[trait]]\nname = \"Knit\"\nlike = \"Mend\"\nwith = { amount = 15 }").unwrap();
    let own = check("[[trait]]\nname = \"Knit\"\nwhen = \"turn start\"\ndo = [\"heal 15\"]").unwrap();
    assert_eq!(checked.features(), own.features());
    assert_eq!(checked.features()[0].0, Section::Trait);
}

#[test]
fn a_broken_file_is_refused_with_its_line_and_the_way_out() {
    let bite = "[[action]]\nname = \"Bite\"\nattack = \"melee +3\"\n";
    let cases = [
        (format!("{bite}hit = [\"1d6 peircing\"]"), 9, "`1d6 peircing` is not a step"),
        (format!("{bite}hits = []"), 9, "unknown field `hits`"),
        (bite.to_owned(), 7, "an `attack` needs `hit`"),
        (format!("{bite}hit = [\"parry 2\"]"), 7, "needs `when = \"being hit\"`"),
        (format!("{bite}hit = [{{ until = [\"1 min\"] }}]"), 7, "exactly one of"),
        (
            format!("{bite}hit = [\"1 fire\"]\n[[action]]\nname = \"All\"\nmultiattack = [\"2 Bight\"]"),
            11,
            "did you mean `Bite`?",
        ),
        ("[[trait]]\nlike = \"Mnd\"".to_owned(), 7, "did you mean `Mend`?"),
        ("[[trait]]\nlike = \"Mend\"\nwith = { amont = 3 }".to_owned(), 7, "no use for `amont`"),
        ("[[trait]]\nname = \"Vague\"".to_owned(), 7, "it has no rules"),
        ("abilities = { str = 0 }".to_owned(), 6, "from 1 to 30"),
        ("format = 2\nwings = 3".to_owned(), 6, "this release reads format 1"),
    ];
    for (features, line, cause) in cases {
        let problem = check(&features).unwrap_err();
        assert!(problem.message.contains(cause) && problem.line == Some(line), "{features}: {problem}");
    }
}

#[test]
fn a_fraction_of_a_challenge_rating_has_its_own_experience() {
    for (rating, experience) in
        [("\"1/8\"", 25), ("0.25", 50), ("\"1/2\"", 100), ("9", 5_000), ("30", 155_000)]
    {
        let checked = check(&format!("challenge_rating = {rating}")).unwrap();
        assert_eq!(checked.block().challenge_rating.experience(), experience);
    }
}
