//! A fight that is taken up in its middle.

use highlander_bestiary::Catalogue;
use highlander_dice::Stream;
use highlander_engine::{Arena, AskedFor, Event, Progress};
use highlander_sim::Effort;
use highlander_statblock::Condition;
use serde_json::{Value, json};

use crate::{assert_near, duelist, post, question, scenario, simulate};

/// The overrides that a game master would write down after these events.
fn state(events: &[Event<'_>], labels: &[&str]) -> Vec<String> {
    let (mut overrides, mut hit_points, mut prone) =
        (Vec::new(), vec![None; labels.len()], vec![false; labels.len()]);
    for event in events {
        match *event {
            Event::Initiative { id, total, .. } => {
                overrides.push(format!("{}: initiative {total}", labels[id.index()]))
            }
            Event::Wounded { strike, hit_points: left, .. } => hit_points[strike.target.index()] = Some(left),
            Event::Healed { id, hit_points: left, .. } => hit_points[id.index()] = Some(left),
            Event::EffectStarts { effect, .. } | Event::EffectEnds { effect, .. }
                if effect.conditions.contains(Condition::Prone) =>
            {
                prone[effect.bearer.index()] = matches!(event, Event::EffectStarts { .. });
            }
            Event::Uses { strike, .. }
                if ["Action Surge", "Second Wind", "Fire Breath"].contains(&strike.using.name()) =>
            {
                overrides.push(format!("{}: spent {}", labels[strike.user.index()], strike.using.name()));
            }
            Event::Recharge { ready: true, .. } => overrides.retain(|it| !it.ends_with("Fire Breath")),
            _ => {}
        }
    }
    for ((label, hit_points), is_prone) in labels.iter().zip(hit_points).zip(prone) {
        overrides.extend(hit_points.map(|left| format!("{label}: hp {left}")));
        overrides.extend(is_prone.then(|| format!("{label}: prone")));
    }
    overrides
}

#[test]
fn the_odds_from_a_state_are_those_of_its_copies_played_on() {
    const RUNS: u64 = 3000;
    let (sides, labels) = (
        ["fighter-4, brown bear", "hell hound, dire wolf"],
        ["fighter", "brown bear", "hell hound", "dire wolf"],
    );
    let matchup =
        scenario(json!({"sides": sides, "hit_points": "average"})).matchup(&Catalogue::default()).unwrap();
    let (lineup, mut arena, mut compared) = (matchup.lineup(), Arena::new(), 0);
    for index in 0..300 {
        // On to the fighter's action in round 2.
        let (mut dice, mut events) = (Stream::new(1, index), Vec::new());
        let mut progress = arena.start(&lineup, &mut dice, &mut events);
        while let Progress::Waiting(it) = &progress
            && !(it.chooser.index() == 0
                && it.asked_for == AskedFor::Action
                && events.iter().any(|it| matches!(it, Event::Round { number: 2, .. })))
        {
            progress = arena.update(&lineup, it, it.preferred, &mut dice, &mut events).unwrap();
        }
        let (Progress::Waiting(position), mut overrides) = (progress, state(&events, &labels)) else {
            continue;
        };
        let mut totals: Vec<_> =
            overrides.iter().filter_map(|it| it.split_once("initiative")).map(|it| it.1).collect();
        totals.sort_unstable();
        // Only a state that the overrides tell whole: nobody fallen, no tie, and nothing done yet on this turn.
        let is_told =
            matches!(events.last(), Some(Event::Turn { .. })) && totals.windows(2).all(|it| it[0] != it[1]);
        if !is_told || overrides.iter().any(|it| it.ends_with("hp 0")) || compared == 5 {
            continue;
        }
        let copies = (0..RUNS).filter(|copy| {
            arena
                .play_out(&lineup, &position, position.preferred, &mut Stream::new(2, *copy), ())
                .unwrap()
                .winner
                == Some(0)
        });
        let played = copies.count() as f64 / RUNS as f64;
        overrides.push("fighter: its turn".to_owned());
        let told = simulate(
            json!({"sides": sides, "hit_points": "average", "overrides": overrides, "runs": RUNS, "seed": 3}),
        );
        let gap = (told.sides[0].win_rate - played).abs();
        assert!(
            gap <= 4.0 * (2.0 * played.max(0.01) * (1.0 - played).max(0.01) / RUNS as f64).sqrt(),
            "{overrides:?}: {} and {played}",
            told.sides[0].win_rate
        );
        compared += 1;
    }
    assert_eq!(compared, 5);
}

fn duel(overrides: &[&str]) -> f64 {
    let monsters = [duelist("Red", 1, 0, "1 slashing"), duelist("Blue", 1, 0, "1 slashing")];
    simulate(json!({"sides": ["red", "blue"], "monsters": monsters, "overrides": overrides, "runs": 8000, "seed": 1})).sides[0].win_rate
}

#[test]
fn each_part_of_a_state_gives_its_exact_odds() {
    // Whoever starts with chance p against q wins in p / (p + q - pq).
    let starts = |p: f64, q: f64| p / (p + q - p * q);
    for (overrides, chance) in [
        (&["red: its turn"][..], starts(0.5, 0.5)),
        (&["red: initiative 5", "blue: initiative 6"], 1.0 - starts(0.5, 0.5)),
        (&["red: initiative 5, its turn", "blue: initiative 6"], starts(0.5, 0.5)),
        (&["red: its turn, poisoned"], starts(0.25, 0.5)),
        (&["red: its turn", "blue: restrained"], starts(0.75, 0.25)),
        // Blue has to hit, and then to win a fight that Red starts.
        (&["red: its turn, temp hp 1"], 1.0 - (1.0 - starts(0.5, 0.5)).powi(2)),
    ] {
        assert_near(duel(overrides), chance, 8000);
    }
}

fn log(body: Value) -> Value {
    let catalogue = Catalogue::default();
    let bout = scenario(body).bout(&catalogue).unwrap();
    assert_eq!(bout.audit(30, &Effort::default()).unwrap().broken(), 0);
    json!(bout.fight_with(&catalogue, &Effort::default()).unwrap())
}

#[test]
fn reinforcements_do_nothing_and_suffer_nothing_before_their_round() {
    for ground in ["pit", "room"] {
        let body = json!({"sides": ["troll", "post, ogre"], "monsters": [post(1)], "overrides": ["ogre: arrives in round 4"], "ground": ground, "seed": 1});
        let rounds = log(body)["rounds"].as_array().unwrap().iter().map(Value::to_string).collect::<Vec<_>>();
        assert!(
            rounds.len() >= 4
                && rounds[..3].iter().all(|it| !it.contains("with Greatclub") && !it.contains("Ogre with")),
            "{rounds:?}"
        );
        assert!(rounds[3..].iter().any(|it| it.contains("Ogre with")));
    }
}

#[test]
fn a_caster_has_only_the_slots_and_the_spell_that_it_is_given() {
    let fight = |overrides: &[&str]| {
        log(json!({"sides": ["cleric-5, wizard-5", "3 ogre"], "overrides": overrides, "seed": 1})).to_string()
    };
    assert!(fight(&[]).contains("(level 3)"));
    assert!(!fight(&["party: slots none"]).contains("(level "));
    let low = fight(&["party: slots 2/0"]);
    assert!(low.contains("(level 1)") && !low.contains("(level 2)") && !low.contains("(level 3)"));
    assert!(
        fight(&["party: slots none", "cleric: concentrating on Bless on cleric and wizard"])
            .contains("Bless")
    );
}

#[test]
fn a_creature_starts_where_it_is_put() {
    let overrides = ["ogre: at 0,0, its turn", "orc: at 2,0"];
    let fight = log(json!({"sides": ["ogre", "orc"], "ground": "open", "overrides": overrides, "seed": 1}));
    let first = fight["rounds"][0].to_string();
    assert!(first.contains("Greatclub") && !first.contains("Ogre moves"), "{first}");
}

#[test]
fn options_are_ranked_by_their_exact_win_chances() {
    let mut red = duelist("Red", 1, 0, "1 slashing");
    red["action"]
        .as_array_mut()
        .unwrap()
        .push(json!({"name": "Lunge", "uses": "1/day", "attack": "melee weapon +6", "hit": ["1 piercing"]}));
    let monsters = [red, duelist("Blue", 1, 9, "1 slashing")];
    let body = json!({"sides": ["red", "blue"], "monsters": monsters, "overrides": ["red: its turn"], "options": true, "runs": 6000, "seed": 1});
    let ranked = simulate(body).options.unwrap().ranked;
    assert_eq!([&ranked[0].name, &ranked[1].name], ["Lunge", "Sword"]);
    // Blue misses once in twenty, and then Red has its sword, after the lunge if it still has that.
    let swords = 0.5 / (1.0 - 0.5 * 0.05);
    let lunge = 0.8 + 0.2 * 0.05 * swords;
    assert_near(ranked[0].wins.rate, lunge, 6000);
    assert_near(ranked[1].wins.rate, 0.5 + 0.5 * 0.05 * lunge, 6000);
}

#[test]
fn an_override_that_changes_nothing_says_so() {
    for (given, words) in [
        ("ogre: back rank", "no front"),
        ("side 2: lair", "`lair`"),
        ("skeleton: poisoned", "oisoned"),
        ("finish downed", "no character"),
    ] {
        let notes =
            simulate(json!({"sides": ["skeleton", "ogre"], "overrides": [given], "runs": 1})).assumptions;
        assert!(
            notes.iter().any(|it| it.starts_with("An override") && it.contains(words)),
            "{given}: {notes:?}"
        );
    }
}

#[test]
fn a_state_that_cannot_be_is_refused_with_the_cause() {
    for (given, cause) in [
        ("wizard: slots 9", "4 slots of level 1 at most"),
        ("fighter: slots none", "no spell slots"),
        ("fighter: spent Second Wing", "did you mean `Second Wind`"),
        ("ogre: down", "only a character"),
        ("fighter: down 3/0", "from 0 to 2"),
        ("party: its turn", "for one creature"),
        ("ogre: at 1,1", "pit"),
        ("ogre: arrives in round 99", "12"),
    ] {
        let refusal = question(&scenario(json!({"sides": ["party-5", "ogre"], "overrides": [given]})))
            .unwrap_err()
            .to_string();
        assert!(refusal.contains(cause), "{given}: {refusal}");
    }
}

#[test]
fn a_reaction_on_every_turn_comes_back_though_it_starts_spent() {
    let body = json!({"sides": ["3 veteran", "marilith"], "overrides": ["marilith: spent reaction, initiative 1", "veteran: to hit +4"], "seed": 1});
    // It acts last, so in the first round its own turn has not yet given its reaction back.
    assert!(log(body)["rounds"][0].to_string().contains("Parry"));
}
