use std::sync::atomic::AtomicBool;

use highlander_bestiary::Catalogue;
use highlander_statblock::StatBlock;
use highlander_tournament::rate::{Appraisal, Candidate, Verdict, Yardstick};
use highlander_tournament::{Error, Terms};

use crate::{club, json, monster, prepared, threads};

/// A monster whose true challenge rating is `worth`.
fn brute(name: &str, printed: u32, worth: u32) -> StatBlock {
    monster(name, printed, 15 * worth * worth, &club(5 * worth * worth))
}

fn field() -> Vec<StatBlock> {
    (1..=4).flat_map(|cr| (0..3).map(move |n| brute(&format!("Brute {cr} {n}"), cr, cr))).collect()
}

fn yardstick(field: Vec<StatBlock>) -> Yardstick {
    Yardstick::new(prepared(field), Terms::default(), &threads(2)).unwrap()
}

fn rate(block: StatBlock, yardstick: &Yardstick, runs: u64) -> Appraisal {
    let candidate = Candidate::new(prepared([block]).remove(0), &Catalogue::default(), 1, runs).unwrap();
    candidate.rate(yardstick, &threads(2)).unwrap()
}

#[test]
fn the_rating_of_a_monster_that_lost_its_only_attack_is_in_doubt() {
    let text = rate(crate::disarmed(), &yardstick(field()), 2).to_string();
    assert!(text.starts_with("IN DOUBT. Witch: it can do no damage without its Hex"), "{text}");
    assert!(text.contains("Warnings from the import: Witch: it has no speed"), "{text}");
}

#[test]
fn a_copy_of_a_known_monster_is_rated_as_that_whatever_it_claims() {
    let appraisal = rate(brute("Impostor", 1, 3), &yardstick(field()), 60);
    for reading in [&appraisal.against_monsters, &appraisal.against_party] {
        assert!((reading.challenge_rating - 3.0).abs() < 0.4, "{reading:?}");
        assert!(reading.ci95[0] < 3.05 && 2.95 < reading.ci95[1] && reading.ci95[0] > 1.5, "{reading:?}");
        assert_eq!((reading.verdict, reading.off_the_scale), (Verdict::Stronger, false));
    }
    assert_eq!(appraisal.equals[0].challenge_rating, 3.0);
    assert!(
        appraisal.changes.len() == 3 && appraisal.changes.iter().all(|it| it.rating_gain > 0.0),
        "{appraisal:?}"
    );
    assert!(appraisal.party[0].win_rate < appraisal.party[9].win_rate);
}

#[test]
fn a_monster_beyond_the_scale_is_said_to_be() {
    let appraisal = rate(brute("Colossus", 9, 9), &yardstick(field()), 2);
    assert!(appraisal.against_monsters.off_the_scale);
    assert!(appraisal.to_string().contains("CR 4.0 or more"));
}

#[test]
fn a_monster_has_no_part_in_its_own_scale() {
    let all = yardstick(field());
    let inside = rate(brute("Brute 2 0", 2, 2), &all, 3);
    let others = field().into_iter().filter(|block| block.name != "Brute 2 0");
    assert_eq!(json(&inside), json(&rate(brute("Brute 2 0", 2, 2), &yardstick(others.collect()), 3)));

    let audit = all.audit(1, 3, &threads(1)).unwrap();
    let audited = audit.monsters.iter().find(|it| it.slug == "brute-2-0").unwrap();
    assert_eq!(audited.against_monsters, inside.against_monsters.challenge_rating);
    assert_eq!(audited.against_party, inside.against_party.challenge_rating);
}

#[test]
fn the_work_can_be_stopped() {
    let is_stopped = AtomicBool::new(true);
    let stopped = Yardstick::new(prepared(field()), Terms::default(), &threads(1).until(&is_stopped));
    assert!(matches!(stopped, Err(Error::Stopped(_))));
}

#[test]
fn a_target_is_reached_by_changes_that_hold_when_they_are_rated() {
    let (yardstick, monster) = (yardstick(field()), prepared([brute("Upstart", 2, 2)]).remove(0));
    let rate = |overrides: &[String], target: &str, seed| {
        let candidate =
            Candidate::changed(monster.clone(), overrides, &Catalogue::default(), seed, 30).unwrap();
        candidate.aiming_at(target.parse().ok()).rate(&yardstick, &threads(2)).unwrap().target.unwrap()
    };
    assert!(rate(&[], "2", 1).proposals.is_empty());
    let proposals = rate(&[], "3", 1).proposals;
    // Hit points times damage is its worth to the fourth power, so hit points alone must grow about fivefold.
    let hit_points = proposals.iter().find_map(|it| it.change.strip_prefix("max hp ")?.parse::<u32>().ok());
    assert!((180..450).contains(&hit_points.unwrap()), "{proposals:?}");
    assert!(proposals.iter().any(|it| it.change.starts_with("to hit") && !it.gets_there), "{proposals:?}");
    let last = proposals.iter().rfind(|it| it.gets_there).unwrap();
    assert!(rate(std::slice::from_ref(&last.change), "3", 2).proposals.is_empty());
}
