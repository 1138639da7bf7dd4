//! `/monsters/check`.

use highlander_statblock::StatBlock;

use crate::client::Service;

const RAT: &str = "Mire Rat\nSmall beast\nArmor Class 12\nHit Points 7 (2d6)\nSpeed 30 ft.\n\
    STR 7 DEX 15 CON 11 INT 2 WIS 10 CHA 4\nChallenge 1/8\nHum. The rat hums 3 tunes.\nActions\n\
    Nip. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 9 (1d6 + 2) piercing damage.\n";

#[test]
fn posted_text_comes_back_reviewed_and_converted() {
    let broken = RAT.replace("Mire Rat", "Ghost Rat").replace("Hit Points 7 (2d6)\n", "");
    let reply = Service::start().post("/monsters/check", format!("{RAT}{broken}")).json();
    let rat = &reply["monsters"][0];
    assert_eq!(
        (&rat["slug"], &rat["understood"][0], &rat["unmodelled"][0]),
        (&"mire-rat".into(), &"Nip".into(), &"Hum".into())
    );
    assert_eq!(rat["missing"][0]["text"], "The rat hums 3 tunes.");
    assert!(rat["warnings"][0].as_str().unwrap().contains("averages 5, not 9"));
    let inline: StatBlock = serde_json::from_value(rat["stat_block"].clone()).unwrap();
    assert_eq!(StatBlock::from_toml(rat["toml"].as_str().unwrap()).unwrap(), inline);
    assert_eq!(reply["errors"][0]["line"], 11);
}

#[test]
fn text_with_no_sound_monster_is_refused_and_a_path_is_only_text() {
    let service = Service::start();
    assert!(service.post("/monsters/check", RAT.replace("CHA 4", "")).problem(422).contains("no CHA score"));
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../bestiary/2014/monsters/troll.toml");
    assert!(service.post("/monsters/check", path).problem(422).contains("no stat block was found"));
}
