//! Requests that are built to be costly: crowds of SRD monsters, and inline monsters that overdo each kind of rule.

use highlander_dice::{DiceSource, Stream};
use serde_json::{Value, json};

const LONGEST_BODY: usize = 250_000;

fn one_of<T: Copy>(lots: &mut Stream, options: &[T]) -> T {
    options[usize::from(lots.pick(options.len() as u16))]
}

pub(super) fn crowd(lots: &mut Stream, edition: &str, first: &str, slugs: &[&str]) -> Value {
    let other = one_of(lots, slugs);
    let second = one_of(lots, &[first, other]);
    json!({"sides": [format!("100 {first}"), format!("100 {second}")], "edition": edition, "seed": 1})
}

pub(super) fn on_a_map(lots: &mut Stream, crowd: &Value) -> Value {
    let mut body = crowd.clone();
    body["ground"] = one_of(lots, &["open", "open", "forest", "lake"]).into();
    body
}

pub(super) fn homebrew(lots: &mut Stream) -> Value {
    loop {
        let mut monster = json!({
            "name": "X", "size": "medium", "type": "ooze", "armor_class": 5, "hit_points": 100_000,
            "immunities": ["fire"], "action": [], "trait": [], "minion": [], "spellcasting": [],
        });
        for _ in 0..=lots.pick(3) {
            overdo(lots, &mut monster);
        }
        let size = one_of(lots, &[1, 10, 100]);
        let mut body =
            json!({"sides": [format!("{size} X"), format!("{size} X")], "monsters": [monster], "seed": 1});
        if lots.pick(6) == 0 {
            (body["sweep"], body["overrides"]) =
                ("n=1..100".into(), json!(vec!["X: ac +{n}"; one_of(lots, &[1, 64])]));
        }
        if body.to_string().len() <= LONGEST_BODY {
            return body;
        }
    }
}

fn overdo(lots: &mut Stream, monster: &mut Value) {
    let n = one_of(lots, &[5, 40, 300, 900]);
    let many = |item: &dyn Fn(usize) -> Value| Vec::from_iter((0..n).map(item));
    let nest = |wrap: &dyn Fn(Value) -> Value| (0..n.min(25)).fold(json!("1 cold"), |inner, _| wrap(inner));
    let bite = |hit: Value| json!({"name": "Bite", "attack": "melee weapon +50", "hit": hit});
    let flurry = json!({"name": "Flurry", "multiattack": [vec!["100 Bite"; n.min(12)].join(", ")]});
    let moment = one_of(lots, &["damaged", "hitting", "any turn end", "enemy turn start", "after being hit"]);
    let (section, features) = match lots.pick(14) {
        0 => ("action", vec![flurry, bite(json!(["1d4 cold"]))]),
        1 => (
            "action",
            vec![flurry, bite([vec![json!("1 cold")], many(&|_| json!("1000d1000 fire"))].concat().into())],
        ),
        2 => (
            "action",
            many(&|it| json!({"name": format!("A{it}"), "do": ["1 cold", "use A0 or A1 or A2 or A3 or A4"]})),
        ),
        3 => ("action", many(&|_| json!({"name": "Echo", "do": ["1 cold", "use Echo"]}))),
        4 => (
            "action",
            vec![json!({"name": "Spread", "do": [nest(&|it| json!({"to": "every enemy", "do": [it]}))]})],
        ),
        5 => {
            let marks =
                many(&|it| json!({"effect": ["poisoned"], "name": format!("M{it}"), "until": ["escape 30"]}));
            (
                "action",
                vec![
                    json!({"name": "Mark", "target": "every enemy", "do": ([vec![json!("1 cold")], marks].concat())}),
                ],
            )
        }
        6 => {
            let sting = json!({"name": "Sting", "when": moment, "target": "every enemy", "do": ["1 cold"]});
            ("trait", vec![sting; n.min(60)])
        }
        7 => {
            let carried =
                json!({"when": "turn start", "do": [{"to": "every enemy", "do": ["1000d1000 fire"]}]});
            let stack = json!({"effect": [], "count": 1000, "on": many(&|_| carried.clone())});
            ("trait", vec![json!({"name": "Stack", "when": "fight start", "do": [stack]})])
        }
        8 => (
            "trait",
            many(
                &|_| json!({"name": "Luck", "if": vec!["an ally is near"; 4], "passive": ["+1000d1000 to attacks"]}),
            ),
        ),
        9 => ("spellcasting", vec![json!({"slots": vec![9; 9], "prepared": vec!["Magic Missile"; n * 10]})]),
        10 => {
            let calls = |name: &str| json!([{"name": "Call", "do": vec![format!("summon 9 {name}"); 8]}]);
            let minion = |name, actions| json!({"name": name, "size": "tiny", "type": "ooze", "armor_class": 5, "hit_points": 9, "action": actions});
            let inner = minion("Z", many(&|_| bite(json!(["1 cold"]))).into());
            let mut outer = minion("Y", calls("Z"));
            outer["minion"] = json!([inner]);
            monster["minion"] = json!([outer]);
            ("action", calls("Y").as_array().cloned().unwrap_or_default())
        }
        11 => (
            "action",
            vec![
                json!({"name": "N".repeat(n * 100), "times": 255, "do": ["1 cold"], "ruling": "r".repeat(n * 100)}),
            ],
        ),
        12 => (
            "action",
            vec![json!({"name": "Pick", "do": [nest(&|it| json!({"choose": [[it], ["1 cold"]]}))]})],
        ),
        _ => (
            "action",
            many(
                &|it| json!({"name": format!("B{it}"), "times": 255, "target": "every enemy", "do": ["1 cold"]}),
            ),
        ),
    };
    monster[section].as_array_mut().unwrap().extend(features);
}
