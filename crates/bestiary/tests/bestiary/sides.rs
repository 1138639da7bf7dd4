//! Names, sides and users' files.

use highlander_bestiary::{Catalogue, Found};

fn monster(name: &str, armor_class: u8) -> String {
    format!(
        "name = \"{name}\"\nsize = \"small\"\ntype = \"fey\"\narmor_class = {armor_class}\nhit_points = 7\n"
    )
}

fn with(names: &[&str]) -> Catalogue {
    let mut catalogue = Catalogue::default();
    catalogue.add(names.iter().map(|name| Found::from_toml(&monster(name, 12), name).unwrap())).unwrap();
    catalogue
}

#[test]
fn a_side_is_read_as_people_write_it() {
    let catalogue = with(&["Bog Wolf", "Jelly", "Swarm of Imps", "Ox, Mad", "7 League Boot", "Xorn Cub"]);
    let cases = [
        ("BOG wolf", "Bog Wolf"),
        (" 2 bog-wolves ,3x jellies,", "2 Bog Wolf, 3 Jelly"),
        ("2 x swarms of imps, jelly x4", "2 Swarm of Imps, 4 Jelly"),
        ("2 xorn cubs", "2 Xorn Cub"),
        ("2 ox, mad", "2 Ox, Mad"),
        ("7 league boot", "7 League Boot"),
        ("2 Fighter 3, wizard-20", "2 Fighter 3, Wizard 20"),
    ];
    for (text, expected) in cases {
        assert_eq!(catalogue.side(text).unwrap().to_string(), expected);
    }
}

#[test]
fn a_party_is_one_of_each_class_with_its_wizard_behind() {
    let party = Catalogue::default().side("Party 5").unwrap();
    let ranks: Vec<_> = party.creatures().map(|group| (group.entry.slug(), group.back_rank)).collect();
    assert_eq!(ranks, [("fighter-5", false), ("rogue-5", false), ("cleric-5", false), ("wizard-5", true)]);
}

#[test]
fn a_bad_side_is_refused_with_the_way_out() {
    let cases = [
        ("2 bog wlof", "no monster is called `bog wlof`; did you mean `bog-wolf`"),
        ("figter-7", "did you mean `fighter-7`"),
        ("party-21", "from 1 to 20"),
        ("rogue", "write `rogue-5`"),
        (" , ", "a side is empty"),
        ("0 bog wolf", "from 1 to 1000"),
        ("-2 bog wolf", "from 1 to 1000"),
        ("99999999999999999999999 bog wolf", "from 1 to 1000"),
        ("600 bog wolf, 600 bog wolf", "1000 creatures at most"),
    ];
    let catalogue = with(&["Bog Wolf"]);
    for (text, complaint) in cases {
        let error = catalogue.side(text).unwrap_err().to_string();
        assert!(error.contains(complaint), "{text}: {error}");
    }
}

#[test]
fn only_the_command_line_s_sides_can_be_paths() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("pixie.toml");
    std::fs::write(&file, monster("Moss Pixie", 12)).unwrap();
    let (catalogue, text) = (Catalogue::default(), format!("2 {}, rogue-1", file.display()));
    assert_eq!(catalogue.side_or_path(&text).unwrap().to_string(), "2 Moss Pixie, Rogue 1");
    assert!(catalogue.side(&text).unwrap_err().to_string().starts_with("no monster is called"));
    assert!(catalogue.side_or_path("./rogue-1").unwrap_err().to_string().contains("no file or folder"));
}

#[test]
fn a_folder_is_added_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.toml"), monster("Moss Pixie", 12)).unwrap();
    std::fs::write(folder.path().join("b.toml"), monster("Reed Pixie", 99)).unwrap();
    let mut catalogue = Catalogue::default();
    let error = catalogue.add_path(folder.path()).unwrap_err().to_string();
    assert!(error.contains("b.toml:4: `armor_class` must be"), "{error}");
    assert!(catalogue.find("moss pixie").is_err());

    std::fs::write(folder.path().join("b.toml"), monster("moss pixie", 13)).unwrap();
    assert!(catalogue.add_path(folder.path()).unwrap_err().to_string().contains("is also in"));
}

#[test]
fn a_user_s_monster_replaces_ours_and_changes_the_fingerprint() {
    let fingerprint = |text: &str| {
        let mut catalogue = Catalogue::default();
        catalogue.add([Found::from_toml(text, "troll.toml").unwrap()]).unwrap();
        assert_eq!(catalogue.find("troll").unwrap().listing().hit_points, 7);
        catalogue.fingerprint()
    };
    let troll = monster("Troll", 12);
    assert_ne!(fingerprint(&troll), Catalogue::default().fingerprint());
    assert_ne!(fingerprint(&troll), fingerprint(&monster("Troll", 13)));
    assert_eq!(fingerprint(&troll), fingerprint(&format!("# Small.\n{troll}").replace('\n', "\r\n")));
}
