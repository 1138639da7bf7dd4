//! The worst finds of the search for costly requests, held to their counted work.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use highlander_bestiary::Catalogue;
use highlander_dice::Stream;
use highlander_engine::{Arena, Event, Finish, Observer, STACK};
use highlander_statblock::allowance;
use serde_json::{Value, json};

use crate::{post, scenario};

fn work(body: Value, limit: u64) -> (Finish, u32, u64) {
    let fight = move || {
        let matchup = scenario(body).matchup(&Catalogue::default()).unwrap();
        let mut arena = Arena::new().limited_to(limit);
        let outcome = arena.fight(&matchup.lineup(), &mut Stream::new(1, 0), ());
        (outcome.finish, outcome.rounds, arena.work())
    };
    std::thread::Builder::new().stack_size(STACK).spawn(fight).unwrap().join().unwrap()
}

#[test]
fn a_spell_list_that_is_too_long_to_fight_is_refused() {
    let spells = ["'Magic Missile'"; 400].join(", ");
    let file = format!(
        "name = 'X'\nsize = 'tiny'\ntype = 'ooze'\narmor_class = 5\nhit_points = 9\n\
         [[spellcasting]]\nslots = [1, 1, 1, 1, 1, 1, 1, 1, 1]\nprepared = [{spells}]"
    );
    let block = highlander_statblock::StatBlock::from_toml(&file).unwrap();
    let error = Catalogue::default().prepare([block]).unwrap_err().to_string();
    assert!(error.contains("3000 spells at most"), "{error}");
}

#[test]
fn titans_that_can_only_grapple_each_other_give_up_after_a_round() {
    for titan in ["tarrasque", "kraken"] {
        let of = |count| {
            work(json!({"sides": [format!("{count} {titan}"), format!("{count} {titan}")]}), u64::MAX)
        };
        let (few, many) = (of(2), of(8));
        assert_eq!([few, many].map(|(finish, rounds, _)| (finish, rounds)), [(Finish::Stalemate, 1); 2]);
        // Each of four times as many looks over four times as many enemies, after four times as many turns.
        assert!(many.2 <= 4 * 4 * 4 * 2 * few.2, "{titan}: {few:?} and {many:?}");
    }
}

#[test]
fn a_slim_chance_is_not_hopeless() {
    let mut gnat = post(2);
    gnat["armor_class"] = 50.into();
    gnat["action"] = json!([{"name": "Nip", "attack": "melee weapon +0", "hit": ["1 piercing"], "if": ["self sees target"]}]);
    let (finish, rounds, _) = work(json!({"sides": ["post", "post"], "monsters": [gnat]}), u64::MAX);
    assert!(finish == Finish::Victory && rounds > 1, "{finish:?} in {rounds}");
}

fn overdone(section: &str, features: Value) -> Value {
    let mut monster = post(100_000);
    (monster["immunities"], monster[section]) = (json!(["fire"]), features);
    json!({"sides": ["20 post", "20 post"], "monsters": [monster]})
}

#[test]
fn each_kind_of_excess_stops_soon_after_its_work_runs_out() {
    const LIMIT: u64 = 100_000;
    let mut heavy = vec!["1000d1000 fire"; 100];
    heavy.push("1 cold");
    let bite = json!({"name": "Bite", "attack": "melee weapon +50", "hit": heavy});
    let marks: Vec<_> =
        (0..300).map(|it| json!({"effect": ["poisoned"], "name": format!("M{it}")})).collect();
    let spread = (0..20).fold(json!("1 cold"), |inner, _| json!({"to": "every enemy", "do": [inner]}));
    let luck = json!({"name": "Luck", "passive": vec!["+1000d1000 to attacks"; 100]});
    let mut lucky = overdone("trait", json!([luck]));
    lucky["monsters"][0]["action"] = json!([{"name": "Nip", "attack": "melee weapon +0", "hit": ["1 cold"]}]);
    let bodies = [
        lucky,
        overdone("action", json!([{"name": "Flurry", "multiattack": ["100 Bite"]}, bite])),
        overdone("action", json!(vec![json!({"name": "Echo", "do": ["1 cold", "use Echo"]}); 300])),
        overdone("action", json!([{"name": "Spread", "do": [spread]}])),
        overdone(
            "action",
            json!([{"name": "Mark", "target": "every enemy", "do": ([vec![json!("1 cold")], marks].concat())}]),
        ),
        overdone(
            "action",
            json!([{"name": "Hail", "times": 255, "target": "every enemy", "do": ["1 cold"]}]),
        ),
        overdone(
            "trait",
            json!([{"name": "Sting", "when": "any turn end", "target": "every enemy", "do": ["1 cold"]}]),
        ),
        json!({"sides": ["100 kraken", "100 ancient red dragon"]}),
    ];
    for (place, body) in bodies.into_iter().enumerate() {
        let (finish, _, work) = work(body, LIMIT);
        assert!(finish == Finish::Interrupted && work < 3 * LIMIT, "{place}: {finish:?} after {work}");
    }
}

#[test]
fn a_flag_stops_a_fight_in_the_middle_of_a_turn() {
    struct Leaver<'f>(&'f AtomicBool, u32);

    impl Observer<'_> for Leaver<'_> {
        fn see(&mut self, event: Event<'_>) {
            self.1 += u32::from(matches!(event, Event::Attack { .. }));
            self.0.store(self.1 >= 5, Relaxed);
        }
    }

    let bite = json!({"name": "Bite", "attack": "melee weapon +50", "hit": ["1 cold"]});
    let body = overdone("action", json!([{"name": "Flurry", "multiattack": ["100 Bite"]}, bite]));
    let (matchup, has_left) =
        (scenario(body).matchup(&Catalogue::default()).unwrap(), AtomicBool::new(false));
    let (mut leaver, mut dice) = (Leaver(&has_left, 0), Stream::new(1, 0));
    let outcome = Arena::new().until(&has_left).fight(&matchup.lineup(), &mut dice, &mut leaver);
    assert!(outcome.finish == Finish::Interrupted && leaver.1 <= 6, "{} attacks", leaver.1);
}

#[test]
fn spells_and_sweeps_count_against_an_allowance() {
    let fits = |body| {
        let points = || scenario(body).sweep_points(&Catalogue::default()).map(drop);
        allowance::within(1_000, Default::default(), points).is_some()
    };
    let sweep = |last| json!({"sides": ["wizard-9", "troll"], "overrides": ["wizard: ac +{n}"], "sweep": format!("n=1..{last}")});
    assert_eq!([fits(sweep(2)), fits(sweep(100))], [true, false]);
}
