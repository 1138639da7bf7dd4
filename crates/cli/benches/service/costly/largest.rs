//! The largest request of each route that needs no search.

use serde_json::{Value, json};

/// Of the routes that take character sheets.
const LONGEST_BODY: usize = 2 << 20;
const WIDEST_MAP: usize = 250;

pub(super) fn requests() -> Vec<(String, String)> {
    let gets = [
        "/combat/20?monsters=20+kraken",
        "/combat/20?monsters=20+lich",
        "/combat/20?monsters=20+lich&ground=forest",
        "/dice?expression=100d100kh80",
        "/dice?expression=50d1000&format=svg",
    ];
    let attacks = json!({"name": "A", "attacks": 20, "to_hit": 9, "weapon": "10d19"});
    let sheet: Value = serde_json::from_str(include_str!("../../../../../examples/ysolde.json")).unwrap();
    // A parsed number takes many times the room of its digit.
    let digits = vec![0; (LONGEST_BODY - 2 * sheet.to_string().len()) / 2];
    let mut padded = sheet.clone();
    padded["flags"] = json!({"digits": digits});
    let posts = [
        ("/dpr", json!({"builds": [attacks], "ac": "1-50"})),
        ("/nethack", json!({"weapon": "dagger", "target": "Demogorgon"})),
        ("/rate", json!({"monster": "lich", "runs": 1000})),
        ("/rate", json!({"monster": "lich", "runs": 1000, "ground": "forest", "target": "10"})),
        ("/simulate", json!({"sides": ["party-20", "{n} lich"], "sweep": "n=1..40", "runs": 100})),
        ("/simulate", json!({"sides": ["100 orc", "100 scout"], "ground": maze(), "runs": 4000})),
        ("/fight", json!({"sides": ["100 orc", "100 scout"], "ground": maze()})),
        ("/day", json!({"party": "party-20", "steps": vec!["100 goblin"; 30], "runs": 10_000})),
        ("/day", json!({"party": "party-20", "steps": vec!["9 ogre"; 30], "ground": maze(), "runs": 10_000})),
        ("/balance", json!({"party": "50 wizard-20, 50 druid-20", "difficulty": "high", "count": 20})),
        ("/balance", json!({"party": "party-20", "difficulty": "high", "count": 20, "ground": maze()})),
        (
            "/simulate",
            json!({"sides": [sheet["name"], "ogre"], "monsters": [padded.to_string()], "runs": 10_000_000}),
        ),
        ("/simulate", json!({"sides": ["ogre", "ogre"], "monsters": [{"name": digits}]})),
        ("/monsters/check", padded),
    ];
    let posts = posts.map(|(route, body)| (format!("POST {route}"), body.to_string()));
    gets.map(|route| (format!("GET {route}"), String::new())).into_iter().chain(posts).collect()
}

/// The largest map, with walls that make the way from one side to the other wind through all of it.
fn maze() -> String {
    let row = |y: usize| match (y, y % 20) {
        (0, _) => format!("1{:.<1$}", "", WIDEST_MAP - 1),
        _ if y == WIDEST_MAP - 1 => format!("{:.>WIDEST_MAP$}", "2"),
        (_, 5) => format!("{:#>WIDEST_MAP$}", "...."),
        (_, 15) => format!("{:#<WIDEST_MAP$}", "...."),
        _ => ".".repeat(WIDEST_MAP),
    };
    format!("format = 1\nmap = '''\n{}\n'''\n", (0..WIDEST_MAP).map(row).collect::<Vec<_>>().join("\n"))
}
