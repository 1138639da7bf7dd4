use std::fs;
use std::path::{Path, PathBuf};

use highlander_bestiary::Catalogue;
use highlander_sim::{Question, Scenario};
use highlander_tournament::shards::{Job, Merged, Plan};
use highlander_tournament::{Terms, Tournament};
use tempfile::{TempDir, tempdir};

use crate::{json, srd, threads, tournament};

fn job(seed: u64) -> Job {
    let tournament = Tournament::new(srd("troll ogre goblin orc"), Terms::default(), seed, 10).unwrap();
    Job::tournament(tournament, &Catalogue::default())
}

fn finished(job: &Job, shards: u32) -> (TempDir, Plan) {
    let folder = tempdir().unwrap();
    Plan::create(folder.path(), job, Some(shards)).unwrap();
    let plan = Plan::open(folder.path()).unwrap();
    (0..shards).rev().for_each(|index| plan.run(index, &threads(2)).unwrap());
    (folder, plan)
}

fn shard(folder: &TempDir, index: u32) -> PathBuf {
    folder.path().join(format!("shards/{index:05}.json"))
}

fn edit(path: &Path, from: &str, to: &str) {
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains(from));
    fs::write(path, text.replacen(from, to, 1)).unwrap();
}

#[test]
fn any_number_of_shards_merge_to_the_unsplit_ladder() {
    let whole = tournament(srd("troll ogre goblin orc"), 10).ladder(&threads(1)).unwrap();
    for shards in [1, 4, 13] {
        assert_eq!(json(&finished(&job(1), shards).1.merge().unwrap()), json(&whole));
    }
}

#[test]
fn a_user_s_monsters_fight_the_same_from_the_manifest() {
    let mut catalogue = Catalogue::default();
    let mut blocks: Vec<_> = srd("lich vampire hydra treant").iter().map(|it| it.block().clone()).collect();
    // Under their own names the built-in ones could stand in for them.
    blocks.iter_mut().for_each(|block| block.name = format!("Our {}", block.name));
    let own = catalogue.add(blocks).unwrap();
    let whole = tournament(own, 10);
    let merged = finished(&Job::tournament(whole.clone(), &catalogue), 2).1.merge().unwrap();
    assert_eq!(json(&merged), json(&whole.ladder(&threads(1)).unwrap()));
}

#[test]
fn a_sweep_merges_to_what_simulate_answers() {
    let mut scenario = Scenario::between(["fighter-3", "{n} goblin"]);
    (scenario.sweep, scenario.seed, scenario.runs) = (Some("n=1..3".to_owned()), Some(4), Some(50));
    scenario.overrides.push("fighter: ac +1".to_owned());
    let whole = Question::new(&scenario, |_| Ok(Catalogue::default())).unwrap().answer(&threads(1)).unwrap();
    let merged = finished(&Job::sweep(&scenario, &Catalogue::default()).unwrap(), 5).1.merge().unwrap();
    let Merged::Odds(odds) = merged else { panic!() };
    assert_eq!(json(&odds.answer), json(&whole));
}

#[test]
fn merge_names_every_flaw_and_what_to_run_again() {
    let ((folder, plan), (other, _)) = (finished(&job(1), 8), finished(&job(2), 8));
    let sound = json(&plan.merge().unwrap());
    fs::remove_file(shard(&folder, 0)).unwrap();
    edit(&shard(&folder, 1), "\"rounds\":", "\"rounds\":1");
    fs::write(shard(&folder, 2), &fs::read(shard(&folder, 2)).unwrap()[..90]).unwrap();
    fs::copy(shard(&other, 4), shard(&folder, 4)).unwrap();
    fs::copy(shard(&folder, 3), shard(&folder, 5)).unwrap();
    fs::copy(shard(&folder, 6), folder.path().join("shards/copy.json")).unwrap();
    edit(&shard(&folder, 7), "\"format\":1", "\"format\":2");
    fs::write(folder.path().join("shards/.00003.json.1.part"), "{").unwrap();

    let refusal = plan.merge().unwrap_err().to_string();
    for line in [
        "missing: 0\n",
        "00001.json is damaged (its content does not match its hash)\n",
        "00002.json is damaged (EOF",
        "00004.json is of another plan; move it away",
        "00005.json is a duplicate of shard 3\n",
        "copy.json is a duplicate of shard 6; move it away",
        "00007.json has format 2",
        "shards to run again: 0-2,4-5,7\n",
    ] {
        assert!(refusal.contains(line), "{line}: {refusal}");
    }

    assert!(plan.run(4, &threads(1)).unwrap_err().to_string().contains("another plan"));
    for path in [shard(&folder, 4), shard(&folder, 7), folder.path().join("shards/copy.json")] {
        fs::remove_file(path).unwrap();
    }
    assert_eq!(plan.pending().unwrap(), [0, 1, 2, 4, 5, 7]);
    let effort = threads(1);
    (0..8).for_each(|index| plan.run(index, &effort).unwrap());
    assert_eq!(effort.progress().0, 60 - plan.fights_in(3) - plan.fights_in(6));
    assert_eq!(json(&plan.merge().unwrap()), sound);
}

#[test]
fn a_folder_keeps_the_plan_that_it_has() {
    let (folder, plan) = finished(&job(1), 2);
    assert_eq!(Plan::create(folder.path(), &job(1), None).unwrap().hash(), plan.hash());
    assert!(Plan::create(folder.path(), &job(2), None).unwrap_err().to_string().contains("with seed 1"));
    assert!(Plan::create(folder.path(), &job(1), Some(3)).unwrap_err().to_string().contains("with 2 shards"));
    assert!(plan.run(2, &threads(1)).unwrap_err().to_string().contains("0 to 1"));

    edit(&folder.path().join("manifest.json"), "\"runs\":10", "\"runs\":11");
    assert!(Plan::open(folder.path()).unwrap_err().to_string().contains("manifest.json is damaged"));
}
