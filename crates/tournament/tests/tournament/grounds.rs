//! Tournaments, appraisals and plans on maps.

use std::fs;

use highlander_bestiary::Catalogue;
use highlander_sim::grounds::Atlas;
use highlander_sim::{Ground, Scenario};
use highlander_tournament::Terms;
use highlander_tournament::rate::{Candidate, Yardstick};
use highlander_tournament::shards::{Job, Plan};
use serde_json::json;

use crate::{club, json, monster, prepared, srd, threads, tournament};

const LANE: &str = "format = 1\nname = 'lane'\nnotes = ['no torches']\nmap = '1........2'";

fn ground(given: &str, distance: Option<u32>) -> Ground {
    Atlas::default().ground(given, &[], distance).unwrap()
}

#[test]
fn a_tournament_names_those_that_do_not_fit() {
    // A Large creature squeezes into 5 feet, and a Huge one does not.
    let entered = tournament(srd("orc ogre hill-giant tarrasque rat"), 2).on(ground(LANE, None)).unwrap();
    let ladder = entered.ladder(&threads(1)).unwrap();
    assert_eq!(Vec::from_iter(ladder.left_out.iter().map(|it| &it.slug)), ["hill-giant", "tarrasque"]);
    assert_eq!((ladder.pairs, ladder.fights), (3, 6));
    let text = ladder.text(5).to_string();
    assert!(text.contains("on the map `lane`") && text.contains("no torches"), "{text}");
    assert!(text.contains("Left out, as they do not fit (2): Hill Giant, Tarrasque"), "{text}");
}

#[test]
fn a_tournament_that_nobody_can_start_is_refused() {
    let refusal =
        |names, distance| tournament(srd(names), 1).on(ground(LANE, distance)).unwrap_err().to_string();
    assert!(refusal("orc goblin rat", Some(50)).contains("cannot start that far apart on `lane`"));
    assert!(refusal("orc tarrasque", None).contains("Tarrasque does not fit"));
}

#[test]
fn range_decides_on_a_map_what_it_does_not_in_the_pit() {
    // The brute kills with one blow, but cannot move.
    let bolt = "[[action]]\nname = \"Bolt\"\nrange = 100\ntarget = \"enemy\"\ndo = [\"10 force\"]\n";
    let brute = monster("Brute", 1, 300, &format!("speed = {{ walk = 0 }}\n{}", club(100)));
    let entered = tournament(prepared([monster("Archer", 1, 10, bolt), brute]), 20);
    let best = |ground| {
        let best = entered.clone().on(ground).unwrap().ladder(&threads(2)).unwrap().monsters.remove(0);
        (best.slug, best.wins)
    };
    assert_eq!(best(Ground::default()), ("brute".to_owned(), 20));
    assert_eq!(best(ground("open", Some(60))), ("archer".to_owned(), 20));
}

#[test]
fn a_ladder_counts_its_chases() {
    let proof = "[[trait]]\nname = \"Proof\"\npassive = [\"immune to all damage\"]\n";
    let golem = monster("Golem", 1, 100, &format!("speed = {{ walk = 20 }}\n{proof}{}", club(10)));
    let entered = tournament([prepared([golem]), srd("goblin")].concat(), 5).on(ground("open", None));
    let ladder = entered.unwrap().ladder(&threads(1)).unwrap();
    assert_eq!((ladder.draws, ladder.chases), (5, 5));
}

#[test]
fn a_plan_holds_its_map_and_merges_to_the_same_ladder() {
    let (folder, effort) = (tempfile::tempdir().unwrap(), threads(1));
    let entered = tournament(srd("orc ogre hill-giant rat"), 6).on(ground(LANE, Some(20))).unwrap();
    let plan = Plan::create(folder.path(), &Job::tournament(entered.clone(), &Catalogue::default()), Some(2))
        .unwrap();
    (0..2).for_each(|shard| plan.run(shard, &effort).unwrap());
    let merged = Plan::open(folder.path()).unwrap().merge().unwrap();
    assert_eq!(json(&merged), json(&entered.ladder(&effort).unwrap()));
    assert!(json!(merged)["map"].as_str().unwrap().contains("1........2"));
}

#[test]
fn a_sweep_needs_no_map_file_once_it_is_planned() {
    let folder = tempfile::tempdir().unwrap();
    let (map, work) = (folder.path().join("lane.map.toml"), folder.path().join("work"));
    fs::write(&map, LANE).unwrap();
    let mut scenario = Scenario::between(["orc", "goblin"]).allowing_paths();
    (scenario.ground, scenario.runs) = (Some(map.display().to_string()), Some(4));
    scenario.sweep = Some("distance=10,30".to_owned());
    Plan::create(&work, &Job::sweep(&scenario, &Catalogue::default()).unwrap(), Some(1)).unwrap();
    fs::remove_file(map).unwrap();

    let plan = Plan::open(&work).unwrap();
    plan.run(0, &threads(1)).unwrap();
    let merged = json!(plan.merge().unwrap());
    assert_eq!(
        [&merged["points"][1]["ground"], &merged["points"][1]["distance"]],
        [&json!("lane"), &json!(30)]
    );
    assert!(merged["map"].as_str().unwrap().contains("1........2"));
}

#[test]
fn results_on_different_grounds_never_merge() {
    let job =
        |ground| Job::tournament(tournament(srd("orc rat"), 2).on(ground).unwrap(), &Catalogue::default());
    let first = tempfile::tempdir().unwrap();
    Plan::create(first.path(), &job(ground(LANE, None)), None).unwrap().run(0, &threads(1)).unwrap();
    let namesake = LANE.replace("1..", "1.:");
    for other in [Ground::default(), ground(LANE, Some(10)), ground(&namesake, None)] {
        let refusal = Plan::create(first.path(), &job(other.clone()), None).unwrap_err();
        assert!(refusal.to_string().contains("another ground or distance"), "{refusal}");

        let second = tempfile::tempdir().unwrap();
        let plan = Plan::create(second.path(), &job(other), None).unwrap();
        fs::create_dir(second.path().join("shards")).unwrap();
        fs::copy(first.path().join("shards/00000.json"), second.path().join("shards/00000.json")).unwrap();
        assert!(plan.merge().unwrap_err().to_string().contains("is of another plan"));
    }
}

#[test]
fn an_appraisal_on_a_map_leaves_out_what_does_not_fit() {
    let (lane, effort) = (ground(LANE, None), threads(1));
    let candidate = |name| Candidate::new(srd(name).remove(0), &Catalogue::default(), 1, 1).unwrap();
    let field = srd("rat kobold orc bugbear ogre veteran hill-giant");
    let yardstick = Yardstick::on(lane.clone(), field, Terms::default(), &effort).unwrap();
    let appraisal = candidate("gnoll").rate(&yardstick, &effort).unwrap();
    assert_eq!((&*appraisal.venue.ground, appraisal.opponents), ("lane", 6));
    assert_eq!(appraisal.left_out[0].name, "Hill Giant");
    for refusal in
        [candidate("treant").check_fit(&lane), candidate("treant").rate(&yardstick, &effort).map(drop)]
    {
        assert!(refusal.unwrap_err().to_string().contains("Treant does not fit"));
    }
}
