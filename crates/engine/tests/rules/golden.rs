//! Results of a spread of matchups, so that any change to the rules shows in a diff.
//!
//! They prove nothing right. After a change that is meant, raise `RULES_VERSION` if the engine made it, and
//! run `UPDATE_DOCS=1 cargo test -p highlander-engine golden`.

use highlander_bestiary::Catalogue;
use highlander_dice::Stream;

use crate::harness::*;

const FIGHTS: u64 = 200;
const MATCHUPS: [[&str; 2]; 16] = [
    ["troll", "2 owlbear"],
    ["6 wolf", "knight"],
    ["ogre, 4 zombie", "3 ghoul"],
    ["2 gelatinous cube", "black pudding"],
    ["hydra", "2 mage"],
    ["medusa, basilisk", "stone giant"],
    ["vampire", "2 deva"],
    ["lich", "adult silver dragon"],
    ["adult red dragon", "2 storm giant"],
    ["kraken", "2 purple worm"],
    ["balor", "planetar, priest"],
    ["aboleth", "2 chuul, water elemental"],
    ["tarrasque", "2 ancient gold dragon"],
    ["party-1", "4 skeleton"],
    ["party-5", "2 troll"],
    ["party-17", "ancient red dragon"],
];

#[test]
fn golden_results_are_unchanged() {
    let mut text = format!(
        "rules version {RULES_VERSION}; wins, wins and draws, and rounds in all, of {FIGHTS} fights\n"
    );
    for edition in [E2014, E2024] {
        let catalogue = Catalogue::new(edition);
        for names in MATCHUPS {
            let sides = names.map(|side| catalogue.side(side).unwrap());
            let mut options = Options::default();
            options.edition = edition;
            let (mut lineup, mut arena) = (Lineup::new(options), Arena::new());
            for side in &sides {
                let members = side
                    .groups
                    .iter()
                    .flat_map(|group| std::iter::repeat_n(&**group.entry.profile(), group.count as _));
                lineup.add_side(Side::default(), members).unwrap();
            }
            let (mut results, mut rounds) = ([0; 3], 0);
            for outcome in (0..FIGHTS).map(|index| arena.fight(&lineup, &mut Stream::new(1, index), ())) {
                results[outcome.winner.unwrap_or(2)] += 1;
                rounds += outcome.rounds;
            }
            text += &format!("{edition} {}: {results:?} {rounds}\n", names.join(" v "));
        }
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rules/golden.txt");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    assert_eq!(text, std::fs::read_to_string(path).unwrap());
}
