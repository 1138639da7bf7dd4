//! The statistics, against duels that are solved exactly.

use std::sync::atomic::AtomicBool;

use highlander_sim::odds::Difficulty;
use highlander_sim::{ForeignTally, RunTally, Stopped};

use super::*;

/// The plain duel, solved in rational arithmetic.
const TROLL_WINS: f64 = 0.958_774_232_208_696;
const ROUNDS: f64 = 3.104_410_716_294_71;
const ROUNDS_SD: f64 = 0.6866;
const ATTACKS: f64 = 13.586_07;

fn plain_duel() -> Value {
    let file =
        |name| std::fs::read_to_string(format!("{}/../../examples/{name}.toml", env!("CARGO_MANIFEST_DIR")));
    let sides = ["plain-troll", "plain-owlbear"];
    json!({"sides": sides, "monsters": sides.map(|name| file(name).unwrap())})
}

/// The first hit wins. A hits on half of its attacks, and B on three in ten.
fn first_blood() -> Value {
    json!({"sides": ["A", "B"], "monsters": [duelist("A", 1, 0, "1 slashing"), duelist("B", 1, -4, "1 slashing")]})
}

/// The chance that A wins at first blood, and the mean rounds. Either goes first half of the time.
fn first_blood_solved(a: f64, b: f64) -> (f64, f64) {
    let ends = 1.0 - (1.0 - a) * (1.0 - b);
    ((a + (1.0 - b) * a) / 2.0 / ends, 1.0 / ends)
}

/// Of 1,000 intervals 950 should cover, give or take 7; Wilson's also swings by about 5 with the run count.
#[track_caller]
fn assert_covers(intervals: impl Iterator<Item = [f64; 2]>, truth: f64) {
    let covering = intervals.filter(|[low, high]| (*low..=*high).contains(&truth)).count();
    println!("{covering} of 1000 intervals cover {truth}");
    assert!((928..=972).contains(&covering));
}

#[test]
#[ignore = "needs a minute in a debug build"]
fn the_plain_duel_is_within_four_standard_errors_at_a_million_runs() {
    let runs = 1_000_000;
    let odds = simulate(with(plain_duel(), json!({"runs": runs, "seed": 1})));
    assert_near(odds.sides[0].win_rate, TROLL_WINS, runs);
    assert!((odds.rounds.mean - ROUNDS).abs() < 4.0 * ROUNDS_SD / 1000.0, "{}", odds.rounds.mean);
    assert!((odds.rounds.sd - ROUNDS_SD).abs() < 0.003, "{}", odds.rounds.sd);
    // A round has five attacks, so they are spread no more than five times as widely as rounds are.
    assert!((odds.attacks as f64 / runs as f64 - ATTACKS).abs() < 4.0 * 5.0 * ROUNDS_SD / 1000.0);
    assert_eq!((odds.draws, odds.sides[0].wins + odds.sides[1].wins), (0, runs));
}

#[track_caller]
fn assert_intervals_cover(duel: Value, wins: f64, rounds: f64) {
    let matchup = scenario(duel).matchup(&Catalogue::default()).unwrap();
    let odds = |seed| Simulation::new(&matchup, seed, &matchup.tally(seed, 0..250, &threads(1)).unwrap());
    let odds: Vec<_> = (0..1000).map(|seed| odds(seed).unwrap()).collect();
    assert_covers(odds.iter().map(|odds| odds.sides[0].win_rate_ci95), wins);
    assert_covers(odds.iter().map(|odds| odds.rounds.mean_ci95), rounds);
}

#[test]
fn intervals_cover_the_truth_95_times_in_100() {
    let (wins, rounds) = first_blood_solved(0.5, 0.3);
    assert_intervals_cover(first_blood(), wins, rounds);
}

#[test]
#[ignore = "needs a quarter of a minute in a debug build"]
fn intervals_cover_the_truth_of_a_lopsided_duel() {
    assert_intervals_cover(plain_duel(), TROLL_WINS, ROUNDS);
}

#[test]
fn a_differences_interval_covers_the_truth_95_times_in_100() {
    let differences = |seed| match answer(with(
        first_blood(),
        json!({"what_if": ["A: to hit +4"], "runs": 250, "seed": seed}),
    )) {
        Answer::Comparison(comparison) => comparison.differences,
        other => panic!("not a comparison: {other:?}"),
    };
    let differences: Vec<_> = (0..1000).map(differences).collect();
    let (before, after) = (first_blood_solved(0.5, 0.3), first_blood_solved(0.7, 0.3));
    assert_covers(differences.iter().map(|figures| figures[0].ci95), after.0 - before.0);
    assert_covers(differences.iter().map(|figures| figures[1].ci95), after.1 - before.1);
}

#[test]
fn the_bytes_are_the_same_for_any_thread_count() {
    let fight = json!({"sides": ["party-3", "2 ogre, 2 goblin"], "seed": 5, "runs": 600});
    let questions = [
        fight.clone(),
        with(fight, json!({"what_if": ["party: ac +1"], "runs": 300})),
        with(first_blood(), json!({"seed": 5, "precision": "1%"})),
    ];
    for question in questions.map(|body| question(&scenario(body)).unwrap()) {
        let bytes = |count| serde_json::to_string(&question.answer(&threads(count)).unwrap()).unwrap();
        let alone = bytes(1);
        assert!([2, 7].into_iter().all(|count| bytes(count) == alone));
    }
}

#[test]
fn swapping_the_sides_changes_nothing_beyond_noise() {
    let runs = 1500;
    for [one, other] in [["ogre", "3 orc"], ["party-2", "5 gnoll"], ["2 ghoul, wolf", "owlbear"]] {
        let there = simulate(json!({"sides": [one, other], "runs": runs, "seed": 1})).sides[0].win_rate;
        let back = simulate(json!({"sides": [other, one], "runs": runs, "seed": 2})).sides[1].win_rate;
        // The difference of two samples is as noisy as one of half their size.
        assert_near(there, back, runs / 2);
    }
    let mirror = simulate(json!({"sides": ["3 goblin", "3 goblin"], "runs": 6000, "seed": 3}));
    assert_near(mirror.sides[0].win_rate, 0.5, mirror.runs);
}

#[test]
fn shards_merge_to_the_whole_in_any_order_and_through_a_file() {
    let matchup = Scenario::between(["party-1", "4 goblin"]).matchup(&Catalogue::default()).unwrap();
    let tally = |runs| matchup.tally(9, runs, &threads(1)).unwrap();
    let mut merged = RunTally::empty(&matchup);
    for runs in [400..600, 0..1, 1..400] {
        merged.merge(&serde_json::from_str(&serde_json::to_string(&tally(runs)).unwrap()).unwrap()).unwrap();
    }
    assert_eq!((merged.runs(), &merged), (600, &tally(0..600)));

    let other = Scenario::between(["troll", "ogre"]).matchup(&Catalogue::default()).unwrap();
    assert_eq!(merged.merge(&RunTally::empty(&other)), Err(ForeignTally));
    assert!(Simulation::new(&other, 9, &merged).is_err());
}

#[test]
fn a_precision_is_reached_with_few_runs_to_spare() {
    let odds = simulate(with(first_blood(), json!({"precision": "0.5%", "seed": 1})));
    let ([low, high], (wins, _)) = (odds.sides[0].win_rate_ci95, first_blood_solved(0.5, 0.3));
    let needed = wins * (1.0 - wins) * (1.96_f64 / 0.005).powi(2);
    assert!(high - low <= 0.01 && (odds.runs as f64) < 1.1 * needed, "{} runs", odds.runs);

    let cut_short = simulate(with(first_blood(), json!({"precision": "0.5%", "runs": 1500, "seed": 1})));
    assert_eq!(cut_short.runs, 1500);
    assert_eq!(cut_short.assumptions, ["The limit of 1500 runs came before the precision of 0.5%."]);
}

#[test]
fn work_stops_when_it_is_told_to() {
    let question = question(&scenario(with(first_blood(), json!({"runs": 100_000_000_000_u64})))).unwrap();
    let stop = AtomicBool::new(false);
    let effort = threads(2).until(&stop);
    std::thread::scope(|scope| {
        let work = scope.spawn(|| question.answer(&effort));
        while effort.progress().0 == 0 {
            std::thread::yield_now();
        }
        stop.store(true, std::sync::atomic::Ordering::Relaxed);
        assert_eq!(work.join().unwrap().unwrap_err(), Stopped);
    });
}

#[test]
fn the_xp_budget_agrees_with_the_examples_of_the_rules() {
    let budget = |party, enemies| {
        let odds = simulate(json!({"sides": [enemies, party], "edition": 2024, "runs": 1}));
        odds.sides[1]
            .party
            .unwrap()
            .xp_budget
            .map(|it| (it.xp, [it.low, it.moderate, it.high], it.difficulty))
    };
    assert_eq!(budget("party-1", "bugbear warrior"), Some((200, [200, 300, 400], Difficulty::Low)));
    let five = "party-3, fighter-3";
    assert_eq!(budget(five, "2 druid, 9 stirge"), Some((1125, [750, 1125, 2000], Difficulty::Moderate)));
    assert_eq!(budget(five, "2 druid, 10 stirge").unwrap().2, Difficulty::High);
    assert_eq!(
        budget("fighter-1, wizard-20", "tarrasque"),
        Some((155_000, [6450, 13_275, 22_100], Difficulty::Deadly))
    );
    assert_eq!(budget("party-1", "rogue-2"), None);
}

#[test]
fn assumptions_are_named_only_where_they_bite() {
    let notes = |sides: [&str; 2]| simulate(json!({"sides": sides, "runs": 1})).assumptions.join("\n");
    assert_eq!(notes(["ogre", "owlbear"]), "");
    assert_eq!(notes(["ogre", "griffon"]), "A flyer never leaves reach (Griffon).");
    assert_eq!(notes(["hippogriff", "griffon"]), "");
    assert!(notes(["party-1", "kobold"]).contains("no sunlight unless `sunlight` is set (Kobold)"));
}
